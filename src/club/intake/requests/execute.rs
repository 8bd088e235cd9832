//! Carrying out requests to the club, once it is known whose they are.

use super::answer_requests;
use super::error::RequestError;
use super::leave::take_leave;
use crate::adjudicator::Moment;
use crate::club::intake::answer::Recipient;
use crate::club::intake::arrival::Arrival;
use crate::club::intake::retry::{Doing, should_keep_mail};
use crate::club::league::{friendly, members, places, seasons};
use crate::club::moderation::{self, Grounds};
use crate::club::outbox::{Message, bullets};
use crate::club::state::Disposition;
use crate::club::{ClubContext, status};
use crate::engine::record::Zone;
use crate::error::Result;
use crate::mail::{AttachedFile, Request};

/// Carries out each request of the recipient, and sends them one answer.
pub fn execute_all(
    context: &mut ClubContext,
    arrival: &Arrival,
    recipient: &Recipient,
    requests: &[Request],
) -> Result<Disposition> {
    let address = recipient.to.as_deref().unwrap_or_default();
    let mut message = Message::headed("At your request");
    let when = arrival.moment(context.now);
    for (number, request) in requests.iter().enumerate() {
        let name = format!("{}-{number}", arrival.short_tag());
        match execute(context, request, address, &name, when) {
            Ok(part) => message.append(part),
            Err(error) if should_keep_mail(&error, Doing::Request) => return Err(error),
            Err(cause) => {
                let notice = format!("NOT done: [{}]: {cause}.", request.words());
                message.notice.push(notice);
                message.is_refusal = true;
            }
        }
    }
    answer_requests(context, arrival, recipient, message)
}

/// `name` is the same if the mail is tried again after a crash, and so nothing is done twice.
fn execute(
    context: &mut ClubContext,
    request: &Request,
    address: &str,
    name: &str,
    when: Moment,
) -> Result<Message> {
    let grounds = |reason| Grounds {
        reason,
        when: Some(when),
    };
    let done = match request {
        Request::Standings => return Ok(Message::standings(&seasons::standings(context, None)?)),
        Request::File(code) => return game_file(context, address, code),
        Request::Status => return club_status(context),
        Request::Leave(length) => take_leave(context, address, *length, when)?,
        Request::Zone(typed) => set_zone(context, address, typed)?,
        Request::Challenge(typed) => friendly::challenge(context, address, typed, name)?,
        Request::Practice(typed) => friendly::practice(context, address, typed, name)?,
        Request::Rematch(code) => friendly::rematch(context, address, code.as_deref())?,
        Request::Withdraw => withdraw_at_own_wish(context, address, name, when)?,
        Request::Register(member, key) => {
            members::register(context, address, member, key.as_deref(), name)?
        }
        Request::Act(code, act, reason) => {
            moderation::moderate(context, code, act, grounds(reason.as_deref()))?
        }
        Request::Approve(who, true) => members::approve(context, who)?,
        Request::Approve(who, false) => members::reject(context, who)?,
        Request::Exclude(who, reason) => {
            places::withdraw_from_seasons(context, who, grounds(Some(reason)))?
        }
        Request::Announce(text) => members::announce(context, name, text)?,
    };
    Ok(Message::paragraph(&done))
}

fn club_status(context: &ClubContext) -> Result<Message> {
    Ok(Message {
        details: bullets(status::status(context)?),
        ..Message::default()
    })
}

/// The moderator counts as one.
fn check_is_member(context: &ClubContext, address: &str) -> Result<()> {
    let is_member = context.league.active_member_at(address)?.is_some();
    if !is_member && !context.club.config.is_own(address) {
        return Err(RequestError::NotAMember.into());
    }
    Ok(())
}

/// The site leaves out a file that holds people's own words. A member may have it.
fn game_file(context: &ClubContext, address: &str, code: &str) -> Result<Message> {
    check_is_member(context, address)?;
    let in_seasons = context.league.game_ids();
    let id = in_seasons.into_iter().find(|id| id.short() == code);
    let summary = match id.and_then(|id| context.games.with_id(id)) {
        Some(game) if game.is_finished && context.games.fault(code).is_none() => game,
        _ => return Err(RequestError::NoSuchFinishedGame.into()),
    };
    let copy = context.games.read(summary)?.export(None)?;
    let file = AttachedFile {
        name: format!("{code}.toml"),
        text: copy.to_string(),
    };
    let notice = format!(
        "The file of game {code}, {}, is attached. `estafette verify` checks it.",
        summary.players()
    );
    Ok(Message {
        files: vec![file],
        ..Message::paragraph(&notice)
    })
}

fn withdraw_at_own_wish(
    context: &mut ClubContext,
    address: &str,
    name: &str,
    when: Moment,
) -> Result<String> {
    let grounds = Grounds {
        reason: Some("The player has withdrawn from the season."),
        when: Some(when),
    };
    let done = places::withdraw_from_seasons(context, address, grounds)?;
    let notice = format!("{done} They asked to by mail, and their remaining games are forfeited.");
    let message = Message::new("A withdrawal", &notice);
    context
        .outbox
        .tell_moderator(&format!("withdrawal-{name}"), message)?;
    Ok(done)
}

/// In their membership, and in each of their running games.
fn set_zone(context: &mut ClubContext, address: &str, typed: &str) -> Result<String> {
    let zone: Zone = typed
        .parse()
        .map_err(|cause| RequestError::UnknownZone { cause })?;
    if let Some(mut member) = context.league.members()?.at(address).cloned() {
        member.zone = Some(zone);
        context.league.save_member(member)?;
    }
    for seat in context.games.running_seats_of(address) {
        if context.games.fault(&seat.game.code).is_none() {
            context.games.change(&seat.game.code, |game| {
                game.set_zone(seat.player, Some(zone));
                Ok(())
            })?;
        }
    }
    Ok(format!(
        "Your times will be shown for {zone}, where it is now {}.",
        zone.show(context.now.reading)
    ))
}
