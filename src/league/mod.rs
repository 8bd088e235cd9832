//! Leagues: members, seasons, pairings, standings and ratings. It touches no disk and no mail; `club` does that.

mod attendance;
mod export;
mod member;
mod pairing;
mod ratings;
mod roster;
mod season;
mod standings;

pub use member::{Member, MemberId, Members, Membership};
#[cfg(feature = "unstable")]
pub use pairing::swiss;
pub use pairing::{Draw, most_swiss_rounds};
#[cfg(feature = "unstable")]
pub use ratings::Rating;
pub use ratings::ratings;
pub use roster::read_roster;
pub use season::{Award, Finish, GameTerms, Pairing, Place, Results, Score, Season, System};
pub use standings::{Row, Standings};

/// Of `members.toml` and the season files.
pub const FORMAT: u32 = 1;
