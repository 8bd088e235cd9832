//! A reply to a game's mail, with no good reply code, from an address that has no seat in that game.
//!
//! Its sender has been replaced, or has changed their address, or took the seat in turns that a restore has lost.

use crate::club::ClubContext;
use crate::club::intake::classify::ClaimedSender;
use crate::club::keys::is_genuine;
use crate::club::outbox::Message;
use crate::error::Result;
use crate::mail::Incoming;

/// `None` for any other mail.
pub fn answer(
    context: &mut ClubContext,
    mail: &Incoming,
    sender: ClaimedSender,
) -> Result<Option<Message>> {
    let games = &context.games;
    let (Some(from), Some(bookmark)) = (&mail.from, mail.bookmarks().next()) else {
        return Ok(None);
    };
    let code = &bookmark.game;
    let Some(summary) = games.sound(code).filter(|game| game.is_refereed()) else {
        return Ok(None);
    };
    let has_seat = games
        .seats_of(from)
        .iter()
        .any(|seat| seat.game.code == *code);
    if has_seat || !is_genuine(&bookmark, games) {
        return Ok(None);
    }
    let is_lost = !games.read(summary)?.has_reached(&bookmark);
    if is_lost {
        let heading = format!("{from} has no seat in game {code}");
        let text = "They have answered a mail of it that the restore has lost. If you replaced a player or changed an \
                    address after the backup, do so again.";
        let key = format!("no seat {code} {}", bookmark.reader);
        context.outbox.alert(&key, &heading, text);
    } else if sender != ClaimedSender::Known {
        return Ok(None);
    }
    let why = if is_lost {
        "The mail that you answered was lost when the referee's files were restored from a backup, and the moderator \
         has been told"
    } else {
        "The seat has gone to another player, or to another address. If that is wrong, ask the moderator"
    };
    let cause =
        format!("this address has no seat in game {code}, so nothing in your mail was done. {why}");
    Ok(Some(Message::refusal(&cause)))
}
