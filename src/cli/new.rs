use super::options::{Clock, Mailing, club_of, read_scenario, tell};
use super::terms::Terms;
use crate::adjudicator::{Entrant, Game, NewGame};
use crate::club::{Config, check_may_play};
use crate::crypto::random;
use crate::error::Result;
use crate::league::GameTerms;
use crate::post::mailbox;
use crate::record::{Kind, Zone};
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
    #[command(flatten)]
    terms: Terms,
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
    /// The time zone of their deadlines, such as Europe/Vienna [default: UTC]
    #[arg(long, value_name = "ZONE")]
    austrian_zone: Option<Zone>,
    #[arg(long, value_name = "ZONE")]
    french_zone: Option<Zone>,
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
        let austrian = entrant(&self.austrian, self.austrian_key.as_deref(), self.austrian_zone, "Austrian player")?;
        let french = entrant(&self.french, self.french_key.as_deref(), self.french_zone, "French player")?;
        let mut referee = PLACEHOLDER.to_owned();
        if let Some(club) = club_of(&self.game).filter(|_| !self.direct) {
            let config = Config::read(&club)?;
            [&self.austrian, &self.french].into_iter().try_for_each(|player| check_may_play(&club, &config, player))?;
            referee = config.address;
        }
        let GameTerms { scenario, rules, without, bidding, clock } = self.terms.terms();
        let new = NewGame {
            board: Arc::new(read_scenario(&scenario)?),
            rules,
            without,
            bidding,
            clock,
            bot: None,
            kind: if self.direct { Kind::Direct } else { Kind::Refereed },
            entrants: BySide { austrian, french },
            referee: Some(mailbox(self.referee.as_ref().unwrap_or(&referee))?.to_string()),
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
fn entrant(text: &str, key: Option<&Path>, zone: Option<Zone>, nameless: &str) -> Result<Entrant> {
    let mailbox = mailbox(text)?;
    let name = mailbox.name.clone().filter(|name| !name.contains('@')).unwrap_or_else(|| nameless.to_owned());
    Ok(Entrant { name, mailbox: Some(mailbox.to_string()), key: key.map(files::read_public_key).transpose()?, zone })
}
