use super::common::clubs::{NamedClub, work};
use super::common::flags::Clock;
use super::common::output::{Output, log, print};
use super::common::terms::Terms;
use crate::club::NewSeason;
use crate::error::{Result, unusable};
use crate::league::{Member, Membership, Standings, System, read_roster};
use crate::mail::mailbox;
use crate::record::{Period, Zone};
use crate::store::{self, files};
use crate::text::join;
use std::path::PathBuf;

/// Run a club's league: members, seasons, standings and the site
#[derive(clap::Args)]
#[command(after_help = "Example: estafette league standings club")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    clock: Clock,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Add a member or a list of them, or bring them up to date
    #[command(
        after_help = r#"Example: estafette league add club "Ann Sample <ann@example.org>" --zone Europe/Vienna"#
    )]
    Add(Add),
    /// List the members, and those who have asked to join
    #[command(after_help = "Example: estafette league members club")]
    Members(NamedClub),
    /// Admit someone who has asked to join
    #[command(after_help = "Example: estafette league approve club ann@example.org")]
    Approve {
        #[command(flatten)]
        club: NamedClub,
        /// Their name, number or address
        member: String,
    },
    /// Turn down someone who has asked to join
    #[command(after_help = "Example: estafette league reject club ann@example.org")]
    Reject {
        #[command(flatten)]
        club: NamedClub,
        /// Their name, number or address
        member: String,
    },
    /// Start a season. Its rounds then open by themselves
    #[command(
        after_help = r#"Example: estafette league start club "Spring 2027" --system swiss --reply-time 3d --bid"#
    )]
    Start(Box<Start>),
    /// Take a member out of the season. Their remaining games are forfeited
    #[command(
        after_help = r#"Example: estafette league withdraw club "Ann Sample" --reason "Moving house""#
    )]
    Withdraw {
        #[command(flatten)]
        club: NamedClub,
        /// Their name, number or address
        member: String,
        /// Why. It is public
        #[arg(long)]
        reason: String,
        /// Take them out of the club too
        #[arg(long)]
        for_good: bool,
    },
    /// Give a member's place, with its points and running games, to another
    #[command(
        after_help = r#"Example: estafette league replace club "Ann Sample" "Bob Sample" --reason "Ann is ill""#
    )]
    Replace {
        #[command(flatten)]
        club: NamedClub,
        /// Their name, number or address
        member: String,
        /// The member who takes the place
        replacement: String,
        /// Why. It is public
        #[arg(long)]
        reason: String,
    },
    /// Take in a finished game that was played direct, or under a deputy's referee
    #[command(after_help = "Example: estafette league import club finished.toml")]
    Import {
        #[command(flatten)]
        club: NamedClub,
        /// The finished game
        game: PathBuf,
    },
    /// Give the result of a pairing that has no game to give one
    #[command(
        after_help = r#"Example: estafette league award club "Ann Sample" "Bob Sample" 1-0 --reason "Bob never began""#
    )]
    Award {
        #[command(flatten)]
        club: NamedClub,
        /// Their name, number or address
        member: String,
        /// The other member of the pairing
        opponent: String,
        /// With the first member's score first
        #[arg(value_parser = ["1-0", "0-1", "draw", "0-0"])]
        result: String,
        /// Why. It is public
        #[arg(long)]
        reason: String,
    },
    /// Print a season's standings and ratings
    #[command(
        after_help = "Example: estafette league standings club --format csv -o standings.csv"
    )]
    Standings {
        #[command(flatten)]
        club: NamedClub,
        /// Its name or number [default: the latest]
        #[arg(long)]
        season: Option<String>,
        /// For people, spreadsheets or programs
        #[arg(long, value_enum, default_value = "text", ignore_case = true)]
        format: Format,
        #[command(flatten)]
        output: Output,
    },
    /// Write CLUB/site afresh. Each poll keeps it up to date
    #[command(after_help = "Example: estafette league site club")]
    Site(NamedClub),
}

#[derive(clap::Args)]
struct Add {
    #[command(flatten)]
    club: NamedClub,
    /// As "Name <address>"
    #[arg(required_unless_present = "csv")]
    member: Option<String>,
    /// A list with the columns Name and Email, and perhaps Zone and Key
    #[arg(long, value_name = "FILE", conflicts_with_all = ["member", "key", "zone", "runs_referee"])]
    csv: Option<PathBuf>,
    /// Their public key. A member with none plays by reply
    #[arg(long, value_name = "FILE.pub")]
    key: Option<PathBuf>,
    /// Their time zone, such as Europe/Vienna [default: UTC]
    #[arg(long)]
    zone: Option<Zone>,
    /// They can read the club's folder, so their games are played elsewhere
    #[arg(long)]
    runs_referee: bool,
}

#[derive(clap::Args)]
struct Start {
    #[command(flatten)]
    club: NamedClub,
    /// The season's name
    name: String,
    /// How the players are paired
    #[arg(long, value_enum, default_value = "round-robin", ignore_case = true)]
    system: System,
    /// For Swiss [default: enough to leave one player unbeaten]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// For a round robin: open a round this long after the last, even if games are still running
    #[arg(long, value_name = "TIME")]
    every: Option<Period>,
    /// Who plays; give it once for each [default: every active member]
    #[arg(long = "player", value_name = "MEMBER")]
    players: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let now = self.clock.now();
        match self.task {
            Task::Add(add) => work(&add.club.open()?, now, |poll| poll.enrol(add.members()?)),
            Task::Members(club) => print(join(
                club.open()?.members()?.all.iter().map(member_line),
                "",
            )),
            Task::Approve { club, member } => {
                work(&club.open()?, now, |poll| poll.approve(&member, true))
            }
            Task::Reject { club, member } => {
                work(&club.open()?, now, |poll| poll.approve(&member, false))
            }
            Task::Start(start) => {
                let Start {
                    club,
                    name,
                    system,
                    rounds,
                    every,
                    players,
                    terms,
                } = *start;
                let new = NewSeason {
                    name,
                    system,
                    rounds,
                    every,
                    players,
                    games: terms.terms(),
                };
                work(&club.open()?, now, |poll| {
                    Ok(format!(
                        "{}. The next poll sends the invitations.",
                        poll.start_season(new)?.heading()
                    ))
                })
            }
            Task::Withdraw {
                club,
                member,
                reason,
                for_good,
            } => work(&club.open()?, now, |poll| {
                poll.withdraw(&member, &reason, for_good, now.into())
            }),
            Task::Replace {
                club,
                member,
                replacement,
                reason,
            } => work(&club.open()?, now, |poll| {
                poll.substitute(&member, &replacement, &reason, now.into())
            }),
            Task::Import { club, game } => {
                work(&club.open()?, now, |poll| poll.import(store::read(&game)?))
            }
            Task::Award {
                club,
                member,
                opponent,
                result,
                reason,
            } => {
                let halves = if result == "draw" {
                    [1, 1]
                } else {
                    [result.starts_with('1'), result.ends_with('1')].map(|won| 2 * u8::from(won))
                };
                work(&club.open()?, now, |poll| {
                    poll.award([&member, &opponent], halves, &reason)
                })
            }
            Task::Standings {
                club,
                season,
                format,
                output,
            } => {
                let standings = club
                    .open()?
                    .work(now, &mut log, |poll| poll.standings(season.as_deref()))?;
                let text = [text, Standings::csv, Standings::json][format as usize](&standings);
                output.write(text, files::Secrecy::Public, &[])
            }
            Task::Site(club) => {
                let club = club.open()?;
                work(&club, now, |poll| {
                    poll.standings(None).and_then(|_| poll.rebuild_site())?;
                    Ok(format!(
                        "Wrote {}.",
                        club.folder.join("site").join("index.html").display()
                    ))
                })
            }
        }
    }
}

pub fn text(standings: &Standings) -> String {
    format!(
        "{}\n\n{}\n\n{}\n",
        standings.heading(),
        standings.lines().join("\n"),
        textwrap::fill(&standings.method(), 100)
    )
}

fn member_line(member: &Member) -> String {
    let notes = [
        (member.status == Membership::Requested).then(|| "ASKS TO JOIN".to_owned()),
        (member.status == Membership::Left).then(|| "has left".to_owned()),
        Some(
            member
                .key
                .map_or("by reply".to_owned(), |key| key.fingerprint()),
        ),
        member.zone.map(|zone| zone.to_string()),
        member.runs_referee.then(|| "runs the referee".to_owned()),
    ];
    format!(
        "{}. {} <{}>: {}\n",
        member.number,
        member.name,
        member.address,
        join(notes.into_iter().flatten(), ", ")
    )
}

impl Add {
    fn members(&self) -> Result<Vec<(Option<usize>, Member)>> {
        if let Some(path) = &self.csv {
            let members = read_roster(&files::read_text(path, files::SMALL)?)?;
            return Ok(members
                .into_iter()
                .map(|(line, member)| (Some(line), member))
                .collect());
        }
        let mailbox = mailbox(self.member.as_deref().unwrap_or_default())?;
        let Some(name) = &mailbox.name else {
            return unusable(
                r#"a member needs a name: write it like "Ann Sample <ann@example.org>""#,
            );
        };
        let key = self
            .key
            .as_deref()
            .map(files::read_public_key)
            .transpose()?;
        Ok(vec![(
            None,
            Member {
                key,
                zone: self.zone,
                runs_referee: self.runs_referee,
                ..Member::new(name, mailbox.email.as_ref())?
            },
        )])
    }
}
