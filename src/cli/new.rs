use super::options::{Clock, Mailing, club_of, read_scenario, tell};
use crate::adjudicator::{Entrant, Game, NewGame};
use crate::club::Config;
use crate::crypto::random;
use crate::error::Result;
use crate::post::mailbox;
use crate::record::Kind;
use crate::rules::{Optional, RuleSet};
use crate::scenario::BySide;
use crate::store::files;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const PLACEHOLDER: &str = "Estafette referee <referee@estafette.invalid>";

/// Start a game, and write the invitations
#[derive(clap::Args)]
#[command(after_help = "Example: estafette new game.toml --scenario marengo --key referee.key \\
           --austrian 'Ann Sample <ann@example.org>' --austrian-key ann.key.pub --french 'Bob Sample <bob@example.org>'")]
pub struct Args {
    /// The game file to create
    game: PathBuf,
    /// A built-in scenario's name, or a scenario file
    #[arg(long, value_name = "NAME|FILE", default_value = "marengo")]
    scenario: String,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: RuleSet,
    /// An optional rule of the scenario to leave out
    #[arg(long, value_enum, value_name = "RULE", value_delimiter = ',', ignore_case = true)]
    without: Vec<Optional>,
    /// The referee's private key; with --direct, your own
    #[arg(long)]
    key: PathBuf,
    /// Play with no referee
    #[arg(long)]
    direct: bool,
    #[arg(long, value_name = "'NAME <ADDRESS>'")]
    austrian: String,
    /// A player with no key plays by reply
    #[arg(long, value_name = "FILE.pub")]
    austrian_key: Option<PathBuf>,
    #[arg(long, value_name = "'NAME <ADDRESS>'")]
    french: String,
    #[arg(long, value_name = "FILE.pub")]
    french_key: Option<PathBuf>,
    /// Whom the mails come from [default: the club's address, or a placeholder]
    #[arg(long, value_name = "'NAME <ADDRESS>'", conflicts_with = "direct")]
    referee: Option<String>,
    #[command(flatten)]
    mailing: Mailing,
    #[command(flatten)]
    clock: Clock,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let austrian = entrant(&self.austrian, self.austrian_key.as_deref(), "Austrian player")?;
        let of_club = || {
            club_of(&self.game)
                .map_or(Ok(PLACEHOLDER.to_owned()), |club| Config::read(&club).map(|config| config.address))
        };
        let new = NewGame {
            board: Arc::new(read_scenario(&self.scenario)?),
            rules: self.rules,
            without: self.without.clone(),
            kind: if self.direct { Kind::Direct } else { Kind::Refereed },
            entrants: BySide { austrian, french: entrant(&self.french, self.french_key.as_deref(), "French player")? },
            referee: Some(mailbox(&self.referee.clone().map_or_else(of_club, Ok)?)?.to_string()),
        };
        let key = files::read_key(&self.key)?;
        let mut game = Game::create(new, &key, &mut random, self.clock.now())?;
        files::create_folder(files::folder_of(&self.game))?;
        let mut held = self.mailing.hold(&self.game)?;
        held.create(&mut game, &key)?;
        tell(&format!("Created {}.", self.game.display()), &game, &held)
    }
}

/// The name is public, so a player who gives only an address isn't named after it.
fn entrant(text: &str, key: Option<&Path>, nameless: &str) -> Result<Entrant> {
    let mailbox = mailbox(text)?;
    let name = mailbox.name.clone().filter(|name| !name.contains('@')).unwrap_or_else(|| nameless.to_owned());
    Ok(Entrant { name, mailbox: Some(mailbox.to_string()), key: key.map(files::read_public_key).transpose()? })
}
