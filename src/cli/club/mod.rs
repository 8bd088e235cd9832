mod init;

use super::common::clubs::{ClubOrHome, NamedClub, SETTINGS, work};
use super::common::flags::Clock;
use super::common::output::print;
use crate::club::Club;
use crate::error::{Result, refuse};

/// Set up your mail or a club's, test its logins, see how its games stand, or write to its players
#[derive(clap::Args)]
#[command(after_help = "Example: estafette club init --address me@gmail.com --provider gmail")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    clock: Clock,
}

#[derive(clap::Subcommand)]
enum Task {
    Init(Box<init::Args>),
    /// Log in to both servers, and say what is wrong
    #[command(after_help = "Example: estafette club test")]
    Test(ClubOrHome),
    /// Show every game, who is awaited, what is late and what has bounced. It shows no hidden face
    #[command(after_help = "Example: estafette club status club")]
    Status(ClubOrHome),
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
        match self.task {
            Task::Init(args) => args.run(),
            Task::Test(club) => test(&club.open()?),
            Task::Status(club) => work(&club.open()?, now, |poll| Ok(poll.status()?.join("\n"))),
            Task::Announce { club, text } => work(&club.open()?, now, |poll| {
                poll.announce(&now.timestamp_millis().to_string(), &text)
            }),
        }
    }
}

fn test(club: &Club) -> Result<()> {
    let results = club.test_logins();
    for (name, result) in ["IMAP", "SMTP"].into_iter().zip(&results) {
        print(match result {
            Ok(done) => format!("{name} works: {done}.\n"),
            Err(cause) => format!("{name} FAILS: {cause}.\n"),
        })?;
    }
    if results.iter().all(Result::is_ok) {
        Ok(())
    } else {
        refuse(format!(
            "mend {}, and test again",
            club.folder.join(SETTINGS).display()
        ))
    }
}
