//! The mails that the club writes to an awaited player of its own accord: a reminder, a last call, or their view again.

use super::awaited::AwaitedPlayer;
use super::evidence::LastCall;
use crate::adjudicator::Game;
use crate::club::games::{GameSummary, Games};
use crate::club::intake::Backlog;
use crate::club::outbox::{Outbox, QueuedMail};
use crate::engine::record::{Letter, Missed, Owed, Player, Time};
use crate::error::Result;
use crate::mail::{MailBuilder, MailKind, dispatch};
use std::sync::Arc;

/// One such mail, which is still to be written.
pub struct Call {
    game: Arc<GameSummary>,
    player: Player,
    kind: MailKind,
    /// Makes its name and Message-ID new ones.
    number: usize,
    /// For a last call: the end of the grace, if it goes out now.
    grace_end: Option<Time>,
}

impl Call {
    pub fn new(game: &Arc<GameSummary>, awaited: &AwaitedPlayer, kind: MailKind) -> Call {
        Call {
            game: game.clone(),
            player: awaited.wait.player,
            kind,
            number: awaited.mails_so_far(),
            grace_end: None,
        }
    }
}

/// The reminder or last call that is due at `now`, a time that is believed.
pub fn due_call(
    game: &Arc<GameSummary>,
    awaited: &AwaitedPlayer,
    backlog: &Backlog,
    now: Time,
) -> Option<Call> {
    let running = awaited.wait.running.as_ref()?;
    if now < running.reminder.unwrap_or(running.deadline) {
        return None;
    }
    let is_on_its_way = awaited
        .queued_mail()
        .into_iter()
        .any(is_reminder_or_last_call);
    // Their orders may lie in the mailbox, or in files that are yet to be put back, and a call would only confuse them.
    let may_have_answered = !backlog.is_read || backlog.may_be_lost;
    if may_have_answered || is_on_its_way || game.owes_mail || awaited.is_unsettled(running) {
        return None;
    }
    if now < running.deadline {
        let kind = MailKind::Reminder(running.deadline);
        if awaited.has_had(kind) {
            return None;
        }
        return Some(Call::new(game, awaited, kind));
    }
    if awaited.last_call(running, backlog, awaited.outbox.now.witnessed) != LastCall::Needed {
        return None;
    }
    let mut call = Call::new(game, awaited, MailKind::LastCall(running.deadline));
    call.grace_end = Some(awaited.grace_end(running, now));
    Some(call)
}

fn is_reminder_or_last_call(queued: &QueuedMail) -> bool {
    matches!(
        queued.mail.label.kind,
        MailKind::Reminder(_) | MailKind::LastCall(_)
    )
}

/// One that can't be written doesn't stop the rest.
pub fn make_calls(calls: &[Call], games: &Games, outbox: &mut Outbox) -> Result<()> {
    let mails = games.club.map_in_parallel(calls, |call| {
        let game = games.read(&call.game)?;
        write_call(call, &game, games)?.finish()
    });
    let mut outcome = Ok(());
    for mail in mails {
        let queued = mail.and_then(|mail| outbox.queue(mail));
        outcome = outcome.and(queued);
    }
    outcome
}

/// A last call has the whole view, so that it is enough for a player who never got the first.
fn write_call(call: &Call, game: &Game, games: &Games) -> Result<MailBuilder> {
    let (letter, word) = match call.kind {
        MailKind::Reminder(_) => (Letter::Reminder, "reminder"),
        MailKind::LastCall(_) => (Letter::View, "last-call"),
        _ => (Letter::View, "again"),
    };
    let owed = Owed {
        to: call.player,
        letter,
        date: games.now.safe,
    };
    let club = games.club;
    let mut builder = dispatch(game, owed, club.key_for(game), club.page())?;
    builder.label.kind = call.kind;
    builder.name += &format!("-{word}-{}", call.number);
    builder.id += &format!(".{word}{}", call.number);
    if let Some(end) = call.grace_end {
        builder.subject = builder.subject.replacen("] ", "] LAST CALL. ", 1);
        builder.cover.deadline = Some(last_call_words(game, call.player, end));
    }
    Ok(builder)
}

fn last_call_words(game: &Game, player: Player, end: Time) -> String {
    let zone = game.file().mail.zone(player).unwrap_or_default();
    let has_begun = game.public_view().table.turn().round > 0;
    let missed = game.terms().clock.map(|clock| clock.missed);
    let passes = has_begun && missed == Some(Missed::Pass);
    let penalty = if passes {
        "the referee passes for you"
    } else {
        "you forfeit the game"
    };
    format!(
        "LAST CALL: your deadline has passed. Your orders still count until {}; after that {penalty}. If you have sent \
         them already, the referee doesn't have them: send them again.",
        zone.show(end)
    )
}
