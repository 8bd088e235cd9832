//! The club's league. The pairings and standings themselves are in [`crate::league`], which does no I/O.
//!
//! | Part | Job |
//! |---|---|
//! | `store`, `file` | The league's files, and mending one from the club's own copy |
//! | `members` | Adding members, and writing to them |
//! | `seasons`, `rounds`, `round_mail` | Starting a season, running its rounds, and what its players are told |
//! | `places`, `results`, `import`, `ending` | What a moderator changes in a season |
//! | `friendly` | Games outside any season |
//! | `new_game` | Making a game between members |
//! | `site` | The static site |

pub mod ending;
mod error;
mod file;
pub mod friendly;
pub mod import;
pub mod members;
mod new_game;
pub mod places;
pub mod results;
mod round_mail;
pub mod rounds;
pub mod seasons;
pub mod site;
pub mod store;

use super::{ClubContext, catch_panic};
use crate::error::Result;

/// A fault in the league is the moderator's to mend, and must not stop the games.
pub fn advance_seasons(context: &mut ClubContext) -> Result<()> {
    if let Err(error) = catch_panic(|| rounds::advance(context, context.now.believed())) {
        let key = format!("league {error}");
        let heading = "The league can't go on";
        context.outbox.alert(&key, heading, &error.to_string());
    }
    Ok(())
}

/// The site comes after the mail, which people are waiting for.
pub fn publish(context: &mut ClubContext) -> Result<()> {
    if context.league.members().is_err() || context.league.seasons().is_err() {
        return Ok(());
    }
    if let Err(error) = catch_panic(|| site::write_site(&context.league, &context.games)) {
        let key = format!("site {error}");
        let heading = "The site can't be written";
        context.outbox.alert(&key, heading, &error.to_string());
    }
    Ok(())
}
