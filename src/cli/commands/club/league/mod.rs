//! `estafette league`: its subcommands, by topic.
//!
//! `add` and `members` keep the list of members. `start` begins a season, `end` cuts it short, `places` changes who
//! plays in it, and `results` takes in what no game of the club decides. `standings` shows how it stands.

mod add;
mod end;
mod members;
mod places;
mod results;
mod standings;
mod start;

pub use standings::standings_text;

use crate::cli::flags::ClockFlag;
use crate::error::Result;

/// Run a club's league: members, seasons, standings and the site
#[derive(clap::Args)]
#[command(after_help = "Example: estafette league standings club")]
pub struct Args {
    #[command(subcommand)]
    command: LeagueCommand,
    #[command(flatten)]
    clock: ClockFlag,
}

#[derive(clap::Subcommand)]
enum LeagueCommand {
    Add(add::Args),
    Members(members::MembersArgs),
    Approve(members::ApproveArgs),
    Reject(members::RejectArgs),
    Address(members::AddressArgs),
    Enter(places::EnterArgs),
    Start(Box<start::Args>),
    Withdraw(places::WithdrawArgs),
    Replace(places::ReplaceArgs),
    End(end::Args),
    Import(results::ImportArgs),
    Award(results::AwardArgs),
    Standings(standings::StandingsArgs),
    Site(standings::SiteArgs),
}

impl Args {
    pub fn run(self) -> Result<()> {
        let now = self.clock.now();
        match self.command {
            LeagueCommand::Add(args) => args.run(now),
            LeagueCommand::Members(args) => args.run(now),
            LeagueCommand::Approve(args) => args.run(now),
            LeagueCommand::Reject(args) => args.run(now),
            LeagueCommand::Address(args) => args.run(now),
            LeagueCommand::Enter(args) => args.run(now),
            LeagueCommand::Start(args) => args.run(now),
            LeagueCommand::Withdraw(args) => args.run(now),
            LeagueCommand::Replace(args) => args.run(now),
            LeagueCommand::End(args) => args.run(now),
            LeagueCommand::Import(args) => args.run(now),
            LeagueCommand::Award(args) => args.run(now),
            LeagueCommand::Standings(args) => args.run(now),
            LeagueCommand::Site(args) => args.run(now),
        }
    }
}
