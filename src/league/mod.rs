//! Leagues: members, seasons, pairings, standings and ratings. It touches no disk and no mail; `club` does that.
//!
//! `member` and `season` are the two stored files, and `roster` reads members from a spreadsheet. All else is worked
//! out afresh from a season and its games' results: `attendance`, the points and tie-breaks (`tally`), `ratings`, and
//! from those the `standings`, which `export` writes out. `rounds` opens the next round, with a `draw` that comes from
//! `round_robin` or `swiss`.

mod attendance;
mod draw;
mod error;
mod export;
mod member;
mod ratings;
mod roster;
mod round_robin;
mod rounds;
mod season;
mod standings;
mod swiss;
mod tally;

#[cfg(feature = "unstable")]
pub use draw::Draw;
pub use member::{Member, MemberId, Members, Membership, NamesTaken};
#[cfg(feature = "unstable")]
pub use ratings::Rating;
pub use ratings::ratings;
pub use roster::{ListedMember, read_roster};
pub use season::{
    Award, Finish, GameTerms, Pairing, Results, Score, Season, SeasonPlace, System, current_season,
};
pub use standings::{Standings, StandingsRow};
pub use swiss::most_swiss_rounds;
#[cfg(feature = "unstable")]
pub use swiss::swiss;

/// Of `members.toml` and the season files.
pub const FORMAT: u32 = 1;
