//! The club's league: its files, members, rounds and site. The pairings and standings themselves are in `league`.

pub mod friendly;
pub mod import;
pub mod members;
pub mod places;
pub mod rounds;
mod season_page;
pub mod site;
pub mod store;

use super::{Context, contained};
use crate::error::Result;

/// A fault in the league is the moderator's to mend, and must not stop the games.
pub fn tend(context: &mut Context) -> Result<()> {
    if let Err(error) = contained(|| rounds::advance(context, context.now.believed())) {
        context.outbox.alert(
            &format!("league {error}"),
            "The league can't go on",
            &error.to_string(),
        );
    }
    Ok(())
}

/// The site comes after the mail, which people are waiting for.
pub fn publish(context: &mut Context) -> Result<()> {
    if context.league.members().is_err() || context.league.seasons().is_err() {
        return Ok(());
    }
    if let Err(error) = contained(|| site::write_site(&context.league, &context.games)) {
        context.outbox.alert(
            &format!("site {error}"),
            "The site can't be written",
            &error.to_string(),
        );
    }
    Ok(())
}
