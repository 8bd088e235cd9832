//! `estafette league end`: ending a season before its time.

use crate::cli::flags::{NamedClub, run_task};
use crate::club::tasks::{self, OpenPairings};
use crate::engine::record::Time;
use crate::error::Result;

/// End a season early. No further round opens
#[derive(clap::Args)]
#[command(after_help = r#"Example: estafette league end club --reason "Too few are left""#)]
pub struct Args {
    #[command(flatten)]
    club: NamedClub,
    /// Its name or number, if several are running
    #[arg(long)]
    season: Option<String>,
    /// Why. The players see it, and the site doesn't
    #[arg(long)]
    reason: String,
    /// Annul its open games too, for good. Otherwise they go on, and count
    #[arg(long)]
    annul: bool,
}

impl Args {
    pub fn run(self, now: Time) -> Result<()> {
        let open_pairings = if self.annul {
            OpenPairings::Annul
        } else {
            OpenPairings::PlayOn
        };
        run_task(&self.club.open()?, now, |context| {
            tasks::end_season(context, self.season.as_deref(), open_pairings, &self.reason)
        })
    }
}
