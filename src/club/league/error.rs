//! What the club's league turns down, and why.

use crate::error::{Cause, Class, Failure};
use crate::league::MemberId;
use crate::text::{count, join};
use std::fmt;

/// Of adding members, and writing to them.
#[derive(Debug, thiserror::Error)]
pub enum MembershipError {
    #[error("that is the referee's own key")]
    RefereesKey,
    #[error("nobody has been added\n{}", join(.0, "\n"))]
    NobodyAdded(Vec<BadEnrolment>),
    #[error("you are a member already")]
    AlreadyMember,
    #[error("too many requests are waiting for the moderator: try again later")]
    TooManyAsking,
    #[error("{name} has not asked to join")]
    NotAsking { name: String },
    #[error("{name} has that address already")]
    SameAddress { name: String },
    #[error("the announcement has no text")]
    EmptyAnnouncement,
    #[error(
        "whoever runs a referee can see both armies, and so can't play under it: play direct, or under a deputy's referee"
    )]
    RunsReferee,
}

impl Cause for MembershipError {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// One member who can't be added.
#[derive(Debug)]
pub struct BadEnrolment {
    /// Their line in a list.
    pub line: Option<usize>,
    pub failure: Failure,
}

impl fmt::Display for BadEnrolment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}", self.failure)
    }
}

/// Of starting, finding and running a season.
#[derive(Debug, thiserror::Error)]
pub enum SeasonError {
    #[error("a season needs a name of its own, of 1 to {most} characters")]
    BadName { most: usize },
    #[error(
        "a season needs two members or more, all of them active: `estafette league members` shows who is"
    )]
    BadField,
    #[error("a Swiss round is paired on the results of the last, so it can't open by the calendar")]
    SwissByCalendar,
    #[error("{} can have 1 to {most} Swiss rounds without risking a rematch; for more, play a round robin", count(*.players, "player"))]
    SwissRounds { players: usize, most: usize },
    #[error("a round robin has as many rounds as it needs")]
    RoundRobinRounds,
    #[error("there is no such season")]
    NoSuchSeason,
    #[error("there is no season")]
    NoSeason,
    #[error("members.toml has no member {number}")]
    UnknownMember { number: MemberId },
}

impl Cause for SeasonError {
    fn class(&self) -> Class {
        match self {
            SeasonError::BadName { .. }
            | SeasonError::BadField
            | SeasonError::SwissRounds { .. }
            | SeasonError::NoSuchSeason
            | SeasonError::NoSeason => Class::Refused,
            SeasonError::SwissByCalendar
            | SeasonError::RoundRobinRounds
            | SeasonError::UnknownMember { .. } => Class::Unusable,
        }
    }
}

/// Of changing a season's places and results.
#[derive(Debug, thiserror::Error)]
pub enum SeasonChangeError {
    #[error("{name} has no place in a running season")]
    NoPlace { name: String },
    #[error("that takes an active member with no place in the season, and {name} is not")]
    NoNewcomer { name: String },
    #[error("{name} has had another place in this season, and has seen its armies")]
    HadAnotherPlace { name: String },
    #[error(
        "no Swiss season is running. A round robin has no room for more, but `league replace` hands on a place"
    )]
    NoSwissSeason,
    #[error("the last round of {season} has opened")]
    LastRoundOpened { season: String },
    #[error(
        "those two have no pairing that lacks both a result and a running game. For a running game, use `estafette moderate`"
    )]
    NothingToAward,
    #[error("no such season is running")]
    NotRunning,
    #[error("{} are running: say which with --season", crate::text::list(.names, "and"))]
    SeveralSeasons { names: Vec<String> },
}

impl Cause for SeasonChangeError {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// Of taking in a game that was played elsewhere.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("only a finished game that passes its audit counts. This one is {conclusion}")]
    NotVerified { conclusion: String },
    #[error("this club refereed that game itself")]
    OwnGame,
    #[error("a game that is played here has that game's code")]
    CodeTaken,
    #[error("a player's name in that game holds an address, which would stand on the site")]
    AddressInName,
    #[error(
        "no pairing waits for a game between those players, on those sides. A player is known by the key that \
         the club has for them, or under a deputy's referee by their name if it has none"
    )]
    NoPairing,
    #[error("that game doesn't have the scenario, rules, bidding and take-backs of {season}")]
    OtherTerms { season: String },
    #[error(
        "nothing in that game shows that {name} played it: it has no join signed with the key that the club has \
         for them. If you trust its referee, who must be neither player, list its key under `deputies` in \
         club.toml"
    )]
    Unproved { name: String },
}

impl Cause for ImportError {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// Of a challenge, a practice game or a rematch.
#[derive(Debug, thiserror::Error)]
pub enum FriendlyError {
    #[error("only a member can ask for that. To become one, send a line `register` with your name")]
    NotAMember,
    #[error("say whom: write it like `challenge Ann Sample at Leipzig`")]
    NoOpponent,
    #[error("you have started {most} such games that are not finished: finish or resign one first")]
    TooManyUnfinished { most: usize },
    #[error("you can't challenge yourself")]
    SelfChallenge,
    #[error("you have no such finished game here")]
    NoSuchGame,
    #[error("this game is not over yet")]
    NotOver,
}

impl Cause for FriendlyError {
    fn class(&self) -> Class {
        Class::Refused
    }
}
