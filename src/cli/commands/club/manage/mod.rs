//! `estafette club`: its subcommands. `init` writes a club's settings, with the presets of `providers`.

mod init;
mod providers;

use crate::cli::error::MailSetupError;
use crate::cli::flags::{ClockFlag, ClubOrHome, NamedClub, run_task};
use crate::cli::terminal::{log, print};
use crate::club::{Club, tasks};
use crate::engine::record::Time;
use crate::error::Result;
use crate::store::CLUB_SETTINGS;

/// Set up your mail or a club's, test its logins, see how its games stand, or write to its players
#[derive(clap::Args)]
#[command(after_help = "Example: estafette club init --address me@gmail.com --provider gmail")]
pub struct Args {
    #[command(subcommand)]
    command: ClubCommand,
    #[command(flatten)]
    clock: ClockFlag,
}

#[derive(clap::Subcommand)]
enum ClubCommand {
    Init(Box<init::Args>),
    /// Log in to both servers, and say what is wrong
    #[command(after_help = "Example: estafette club test")]
    Test(ClubOrHome),
    /// Show every game, who is awaited, what is late or held, and what has bounced. It shows no hidden face
    #[command(after_help = "Example: estafette club status club")]
    Status(ClubOrHome),
    /// Go on from the game files as they are, after a restore or a loss. It can mean a second history
    #[command(after_help = "Example: estafette club resume club")]
    Resume {
        #[command(flatten)]
        club: ClubOrHome,
        /// The whole club was restored from a backup: tell the players of every game, and give fresh deadlines
        #[arg(long)]
        restored: bool,
    },
    /// Give the club a new key, and its running games too. If it was cut short, run it again
    #[command(after_help = r#"Example: estafette club rekey club --reason "A backup was lost""#)]
    Rekey {
        #[command(flatten)]
        club: ClubOrHome,
        /// Why. The players are told
        #[arg(long)]
        reason: String,
    },
    /// Write to every member, and every player of a running game
    #[command(
        after_help = r#"Example: estafette club announce club "The referee is away next week.""#
    )]
    Announce {
        #[command(flatten)]
        club: NamedClub,
        /// What to say, a paragraph for each argument
        #[arg(required = true)]
        text: Vec<String>,
    },
}

impl Args {
    pub fn run(self) -> Result<()> {
        let now = self.clock.now();
        match self.command {
            ClubCommand::Init(args) => args.run(),
            ClubCommand::Test(club) => test_logins(&club.open()?, now),
            ClubCommand::Status(club) => status(&club.open()?, now),
            ClubCommand::Resume { club, restored } => {
                let task = if restored {
                    tasks::resume_restored_club
                } else {
                    tasks::resume_club
                };
                run_task(&club.open()?, now, task)
            }
            ClubCommand::Rekey { club, reason } => {
                let done = club.open()?.rekey(&reason, now, &log)?;
                print(done + "\n")
            }
            ClubCommand::Announce { club, text } => announce(&club.open()?, &text, now),
        }
    }
}

fn test_logins(club: &Club, now: Time) -> Result<()> {
    if club.config.offline {
        return Err(MailSetupError::Offline.into());
    }
    let reading = club.test_reading();
    let sending = club.test_sending();
    for (protocol, outcome) in [("IMAP", &reading), ("SMTP", &sending)] {
        match outcome {
            Ok(done) => print(format!("{protocol} works: {done}.\n"))?,
            Err(cause) => print(format!("{protocol} FAILS: {cause}.\n"))?,
        }
    }
    if reading.is_err() || sending.is_err() {
        let settings = club.folder.path.join(CLUB_SETTINGS);
        return Err(MailSetupError::LoginFailed { settings }.into());
    }
    club.send_at_next_poll(now, &log)
}

fn status(club: &Club, now: Time) -> Result<()> {
    run_task(club, now, |context| {
        let lines = tasks::status(context)?;
        Ok(lines.join("\n"))
    })
}

fn announce(club: &Club, paragraphs: &[String], now: Time) -> Result<()> {
    let name = now.timestamp_millis().to_string();
    run_task(club, now, |context| {
        tasks::announce(context, &name, paragraphs)
    })
}
