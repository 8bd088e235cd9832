use super::common::clubs;
use super::common::flags::{Clock, Mailing, must_exist};
use super::common::keys::Chosen;
use super::common::output::tell;
use crate::club::{Club, read_act, tasks};
use crate::error::{Result, unusable};
use crate::store::{self, files};
use std::path::PathBuf;

/// Step into a refereed game. Each act is signed, told to both players, and shown by `verify`
#[derive(clap::Args)]
#[command(
    after_help = r#"Acts (PLAYER is a side, a word of a name, player1 or player2; KEY is a .pub file):
  extend PLAYER 2 days                    more time for this deadline
  leave PLAYER 5 days                     leave, out of the player's allowance
  pause, resume                           stop play and both clocks, and go on
  replace PLAYER "Name <address>" [KEY]   give the seat to someone else
  key PLAYER KEY|none                     after a lost key; with none they play by reply
  address PLAYER ADDRESS
  rule PLAYER|draw, forfeit PLAYER, annul give the result, even of a finished game
  clock                                   outside a club: start the time
                                          once the mails are sent; remind;
                                          deal with a missed deadline

Example: estafette moderate club/games/first.toml extend french 2 days --reason "In hospital""#
)]
pub struct Args {
    /// The referee's copy of the game
    game: PathBuf,
    /// One of the listed acts
    #[arg(required = true)]
    act: Vec<String>,
    /// Why. It is public
    #[arg(long)]
    reason: Option<String>,
    /// The referee's private key, for a game in no club [default: your home's]
    #[arg(long)]
    key: Option<PathBuf>,
    #[command(flatten)]
    mailing: Mailing,
    #[command(flatten)]
    clock: Clock,
}

impl Args {
    pub fn run(self) -> Result<()> {
        must_exist(&self.game)?;
        let word = |word: &String| match word.ends_with(".pub") && !word.contains('@') {
            true => files::read_public_key(word.as_ref()).map(|key| key.to_string()),
            false => Ok(word.clone()),
        };
        let (act, now) = (
            self.act
                .iter()
                .map(word)
                .collect::<Result<Vec<_>>>()?
                .join(" "),
            self.clock.now(),
        );
        let keeps_clock = act.eq_ignore_ascii_case("clock");
        if let Some(club) = store::club_of(&self.game) {
            if keeps_clock {
                return unusable("a club's clocks are kept by `estafette poll`");
            }
            let id = store::read(&self.game)?.terms.id.to_string();
            let grounds = tasks::Grounds {
                reason: self.reason.as_deref(),
                when: None,
            };
            return clubs::work(&Club::open(&club)?, now, |context| {
                Ok(tasks::moderate(context, &id, &act, grounds)?
                    + " The next poll sends the mails.")
            });
        }
        let chosen = Chosen::for_game(&self.game, self.key)?;
        let ((mut locked, mut game), key) = (self.mailing.open(&self.game, &chosen)?, chosen.key);
        let done = if !keeps_clock {
            let act = read_act(&act, game.terms())?;
            game.moderate(&act, self.reason.as_deref(), &key, now.into())?;
            format!("Done: {}.", game.last_act_words().unwrap_or_default())
        } else if game.enforce_deadline(&key, now.into())? {
            format!(
                "A deadline was missed: {}.",
                game.last_act_words().unwrap_or_default()
            )
        } else if game.mails_sent(|_| true, &key, now)? {
            "The clock has started.".to_owned()
        } else if game.remind(&key, now)? {
            "A reminder is due.".to_owned()
        } else {
            "Nothing is due.".to_owned()
        };
        locked.save(&mut game, &key)?;
        tell(&done, &game, &locked)
    }
}
