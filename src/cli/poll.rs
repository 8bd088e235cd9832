use super::common::clubs::ClubOrHome;
use super::common::flags::Clock;
use super::common::output::log;
use crate::error::Result;

/// One pass over a club: fetch the mail, resolve it, and send the answers
#[derive(clap::Args)]
#[command(after_help = "Example: estafette poll club")]
pub struct Args {
    #[command(flatten)]
    club: ClubOrHome,
    #[command(flatten)]
    clock: Clock,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.club.open()?.poll(self.clock.now(), &log)
    }
}
