//! `estafette league standings` and `site`: how a season stands.

use crate::cli::flags::{NamedClub, OutputFlag, run_task};
use crate::cli::terminal::log;
use crate::club::tasks;
use crate::engine::record::Time;
use crate::error::Result;
use crate::league::Standings;
use crate::store::files::Secrecy;

/// Of the paragraph below the table.
const WIDTH: usize = 100;

/// Print a season's standings and ratings
#[derive(clap::Args)]
#[command(after_help = "Example: estafette league standings club --format csv -o standings.csv")]
pub struct StandingsArgs {
    #[command(flatten)]
    club: NamedClub,
    /// Its name or number [default: the latest that is running, or else that has a result]
    #[arg(long)]
    season: Option<String>,
    /// For people, spreadsheets or programs [default: what the name of the output ends in, or text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<StandingsFormat>,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StandingsFormat {
    Text,
    Csv,
    Json,
}

impl StandingsArgs {
    pub fn run(self, now: Time) -> Result<()> {
        let club = self.club.open()?;
        let season = self.season.as_deref();
        let standings = club.work(now, &log, |context| tasks::standings(context, season))?;
        let format = self.format.or(self.output.format_by_name());
        let text = match format.unwrap_or(StandingsFormat::Text) {
            StandingsFormat::Text => standings_text(&standings),
            StandingsFormat::Csv => standings.csv(),
            StandingsFormat::Json => standings.json(),
        };
        self.output.write(text, Secrecy::Public, &[])
    }
}

pub fn standings_text(standings: &Standings) -> String {
    let heading = standings.heading();
    let table = standings.lines().join("\n");
    let method = textwrap::fill(&standings.method(), WIDTH);
    format!("{heading}\n\n{table}\n\n{method}\n")
}

/// Write CLUB/site afresh. Each poll keeps it up to date
#[derive(clap::Args)]
#[command(after_help = "Example: estafette league site club")]
pub struct SiteArgs {
    #[command(flatten)]
    club: NamedClub,
}

impl SiteArgs {
    pub fn run(self, now: Time) -> Result<()> {
        let club = self.club.open()?;
        let index = club.folder.site().join("index.html");
        run_task(&club, now, |context| {
            // This refuses a club that has no season to show.
            tasks::standings(context, None)?;
            tasks::rebuild_site(context)?;
            Ok(format!("Wrote {}.", index.display()))
        })
    }
}
