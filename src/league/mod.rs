//! Leagues: members, seasons, pairings, standings and ratings. It touches no disk and no mail; `club` does that.

mod export;
mod member;
mod pairing;
mod ratings;
mod roster;
mod season;
mod standings;

pub use member::{Member, MemberId, Members, Membership};
pub use pairing::{Draw, most_swiss_rounds, round_robin, round_robin_rounds, swiss};
pub use ratings::{Rating, ratings};
pub use roster::read_roster;
pub use season::{Award, Finish, GameTerms, Pairing, Place, Results, Round, Score, Season, System};
pub use standings::{Row, Standings};

/// Of `members.toml` and the season files.
pub const FORMAT: u32 = 1;
