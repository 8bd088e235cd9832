use super::common::clubs::ClubOrHome;
use super::common::flags::Clock;
use super::common::output::log;
use crate::error::Result;
use std::time::Duration;

/// Poll a club again and again, until stopped. It is safe to stop at any moment
#[derive(clap::Args)]
#[command(after_help = "Example: estafette serve club --every 120")]
pub struct Args {
    #[command(flatten)]
    club: ClubOrHome,
    /// The pause between passes
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

/// Providers lock an account that keeps failing to log in, so each failure in a row doubles the pause, this many times.
const MOST_DOUBLINGS: u32 = 4;

impl Args {
    pub fn run(self) -> Result<()> {
        let (club, mut failures) = (self.club.open()?, 0);
        log(format!(
            "serving {} as {}",
            club.folder.path.display(),
            club.config.address
        ));
        loop {
            let outcome = club.poll(Clock::default().now(), &log);
            failures = outcome.map_or_else(
                |error| {
                    eprintln!("error: {error}");
                    MOST_DOUBLINGS.min(failures + 1)
                },
                |()| 0,
            );
            std::thread::sleep(Duration::from_secs(u64::from(self.every) << failures));
        }
    }
}
