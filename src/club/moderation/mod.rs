//! A moderator's acts on a game, carried through the club.
//!
//! `parse` reads an act, and this signs it. A new address or key bears on more than one game, and `contact` sees to
//! that.

mod contact;
mod parse;

pub use contact::{Contact, change_contact};
pub use parse::{ACTS, read_act, read_key, read_mailbox};

use super::ClubContext;
use super::games::{self, Games, SeatOnFile};
use super::league::store::LeagueStore;
use super::time::Now;
use crate::adjudicator::{Entrant, Game, Moderation, Moment};
use crate::engine::crypto::GameId;
use crate::engine::record::{Act, Entry, Time};
use crate::error::Result;
use crate::mail::address;
use crate::text::count;
use chrono::TimeDelta;
use contact::change_contact_of_seat;

/// An act's reason, and when it was asked for. With no time it is a command, which is done now.
#[derive(Clone, Copy)]
pub struct Grounds<'a> {
    pub reason: Option<&'a str>,
    pub when: Option<Moment>,
}

impl Grounds<'_> {
    fn moment_in(self, game: &Game, now: Now) -> Moment {
        match self.when {
            Some(when) => when,
            None => command_time(game, self.reason, now).into(),
        }
    }
}

/// An act is known for a repeat by its time, and the safe time stands still while the clock is in doubt. So then a
/// command's act is put just after the latest that has its reason.
fn command_time(game: &Game, reason: Option<&str>, now: Now) -> Time {
    let alike = game
        .file()
        .entries
        .iter()
        .filter(|entry| is_act_with_reason(game, entry, reason));
    match alike.filter_map(|entry| entry.time).max() {
        Some(latest) if !now.is_believed && latest >= now.earliest() => {
            latest + TimeDelta::milliseconds(1)
        }
        _ => now.earliest(),
    }
}

fn is_act_with_reason(game: &Game, entry: &Entry, reason: Option<&str>) -> bool {
    match entry.act {
        None | Some(Act::Sent { .. }) => false,
        Some(_) => game.reason_of(entry).as_deref() == reason,
    }
}

/// Signs an act, and gives what it did in words that name whom it hit.
pub fn sign_act(
    games: &mut Games,
    code: &str,
    act: &Moderation,
    grounds: Grounds,
) -> Result<String> {
    let club = games.club;
    let now = games.now;
    games.change(code, |game| {
        let when = grounds.moment_in(game, now);
        let key = club.key_for(game);
        game.moderate(act, grounds.reason, key, when)?;
        let words = game.last_act_words().unwrap_or_default();
        Ok(format!("Done in game {code}: {words}."))
    })
}

/// Carries out an act on the game whose id starts so. A player's new address or key also goes into their other
/// running games, and their membership.
pub fn moderate(
    context: &mut ClubContext,
    id: &str,
    act: &str,
    grounds: Grounds,
) -> Result<String> {
    let code = GameId::start_of(id).unwrap_or(id).to_lowercase();
    let mut act = read_act(act, context.games.open(&code)?.game.terms())?;
    if let Moderation::Replace(_, newcomer) = &mut act {
        complete_newcomer(newcomer, &context.league)?;
    }
    let game = context
        .games
        .get(&code)
        .cloned()
        .expect("the game was opened");
    let done = match act {
        Moderation::Address(player, mailbox) => {
            let seat = SeatOnFile { game, player };
            change_contact_of_seat(context, seat, &Contact::Address(mailbox), grounds)?.join(" ")
        }
        Moderation::Key(player, key) => {
            let seat = SeatOnFile { game, player };
            change_contact_of_seat(context, seat, &Contact::Key(key), grounds)?.join(" ")
        }
        Moderation::Replace(..) if game.file.starts_with("season-") => {
            let done = sign_act(&mut context.games, &code, &act, grounds)?;
            done + " That is for this game alone, whose result still goes to the former player. For their place in the \
                    season, use `estafette league replace`."
        }
        _ => sign_act(&mut context.games, &code, &act, grounds)?,
    };
    Ok(done + " The players are told.")
}

/// Checks that a replacement may play. One who is a member brings their key and their zone.
fn complete_newcomer(newcomer: &mut Entrant, league: &LeagueStore) -> Result<()> {
    let address = address(newcomer.mailbox.as_deref().unwrap_or_default())?;
    league.check_may_play(&address)?;
    let member = league.members()?.at(&address);
    newcomer.key = newcomer.key.or(member.and_then(|member| member.key));
    newcomer.zone = member.and_then(|member| member.zone);
    Ok(())
}

/// Goes on from the game files as they are now.
pub fn resume_club(context: &mut ClubContext) -> Result<String> {
    if context.games.known.show_a_restore() {
        return resume_restored_club(context);
    }
    let lines = games::resume_held(&mut context.games)?;
    if lines.is_empty() {
        return Ok("No game is held for its files, so nothing has changed. If you have restored the club from a \
                   backup, add --restored."
            .to_owned());
    }
    Ok(lines.join("\n"))
}

/// The same after a restore of the whole club, whether or not the club has noticed it.
pub fn resume_restored_club(context: &mut ClubContext) -> Result<String> {
    // These come first, so that after a crash the held games still show the restore.
    let unheld = games::resume_unheld(&mut context.games)?;
    let mut lines = games::resume_held(&mut context.games)?;
    if unheld > 0 {
        lines.push(format!(
            "The players of {} that showed no loss get their views and fresh deadlines.",
            count(unheld, "running game")
        ));
    }
    lines.push(
        "Do again whatever you did after the backup, such as adding a member, replacing a player or changing an address."
            .to_owned(),
    );
    Ok(lines.join("\n"))
}
