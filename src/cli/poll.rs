use super::options::{Clock, print};
use crate::club::Club;
use crate::error::Result;
use std::path::PathBuf;

/// One pass over a club: fetch the mail, resolve it, and send the answers
#[derive(clap::Args)]
#[command(after_help = "Example: estafette poll club")]
pub struct Args {
    /// The folder that holds club.toml
    club: PathBuf,
    #[command(flatten)]
    clock: Clock,
}

impl Args {
    pub fn run(self) -> Result<()> {
        Club::open(&self.club)?.poll(self.clock.now(), &mut log)
    }
}

/// Trouble goes to standard error, where cron mails it to the owner. A log that can't be written stops no game.
pub fn log(line: String) {
    if line.starts_with("TROUBLE") { eprintln!("{line}") } else { drop(print(line + "\n")) }
}
