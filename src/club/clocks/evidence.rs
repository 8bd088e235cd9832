//! Whether a player's deadline may be enforced: the time that they are owed, their last call, and all that holds the
//! game. Nothing here changes anything.

use super::awaited::{AwaitedPlayer, DeliveryAttempt};
use super::condition::{ForfeitCondition, Hold};
use crate::club::games::{GameSummary, RunningClock};
use crate::club::intake::Backlog;
use crate::club::outbox::Outbox;
use crate::club::state::Outgoing;
use crate::club::time::CLOSE;
use crate::engine::record::Time;
use crate::mail::{Answered, MailKind, Trust};
use chrono::TimeDelta;

/// A last call gives at least this long, whatever the game's grace.
const LEAST_GRACE: TimeDelta = TimeDelta::hours(12);
/// For one deadline, so that nobody can put it off for ever by writing to a club that is slow to answer. Answers to
/// proved mail are counted apart from the others, so that a forger can't use them up.
const MOST_WAITS: usize = 3;
/// A longer wait is more likely a wrong clock, and would put the deadline off for good. The last call covers it.
const LONGEST_WAIT: TimeDelta = TimeDelta::days(45);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LastCall {
    /// None has gone out that counts.
    Needed,
    RunsUntil(Time),
    HasRun,
}

/// Time for which a player waited on the club.
#[derive(Clone, Copy)]
pub struct Delay {
    pub from: Time,
    pub to: Time,
    /// Whether the mail that waited was surely theirs.
    is_proved: bool,
}

impl Delay {
    /// Whether it still counts after these.
    fn has_room_after(self, earlier: &[Delay]) -> bool {
        let is_alike = |other: &&Delay| other.is_proved == self.is_proved;
        earlier.iter().filter(is_alike).count() < MOST_WAITS
    }
}

impl<'a> AwaitedPlayer<'a> {
    /// The waits for an answer that count, since their time began to run.
    fn delays(&self, running: &RunningClock) -> Vec<Delay> {
        let delay = |attempt: DeliveryAttempt| self.delay(attempt.mail, attempt.time?, running);
        let mut delays = Vec::new();
        for delay in self.attempts().filter_map(delay) {
            if delay.has_room_after(&delays) {
                delays.push(delay);
            }
        }
        delays
    }

    /// The wait for an answer that goes out at `sent`, if it is one that counts.
    fn delay(&self, answer: &Outgoing, sent: Time, running: &RunningClock) -> Option<Delay> {
        let answered = answer.label.answers?;
        if answered.trust == Trust::Stranger || answered.gains_no_time {
            return None;
        }
        let from = answered.arrived.max(running.since);
        let waited = sent - from;
        let counts = self.outbox.club.config.down_after.delta() < waited && waited < LONGEST_WAIT;
        counts.then_some(Delay {
            from,
            to: sent,
            is_proved: answered.trust == Trust::Proven,
        })
    }

    /// The time that they are owed, and that the game doesn't yet know of.
    pub fn owed_time(&self) -> Vec<Delay> {
        let Some(running) = &self.wait.running else {
            return Vec::new();
        };
        let mut delays = self.delays(running);
        delays.retain(|delay| running.credited_until.is_none_or(|until| until < delay.to));
        delays
    }

    /// Whether a mail that tells of their deadline had better wait: an earlier one is stuck, or is about to move it.
    pub fn is_unsettled(&self, running: &RunningClock) -> bool {
        let now = self.outbox.now.safe;
        let earlier = self.delays(running);
        for queued in self.queued_mail() {
            let delay = self.delay(&queued.mail, now, running);
            let will_move_deadline = delay.is_some_and(|delay| delay.has_room_after(&earlier));
            if self.outbox.is_left_over(queued) || will_move_deadline {
                return true;
            }
        }
        !self.owed_time().is_empty()
    }

    /// The last moment at which orders count, if a last call goes out then.
    pub fn grace_end(&self, running: &RunningClock, called: Time) -> Time {
        let grace = self.game.grace.unwrap_or_default().delta().max(LEAST_GRACE);
        running.own_time.after(called, grace).max(running.expiry)
    }

    /// The latest last call for this deadline.
    fn latest_call(&self, running: &RunningClock) -> Option<DeliveryAttempt<'a>> {
        let kind = MailKind::LastCall(running.deadline);
        let latest = self
            .attempts()
            .rfind(|attempt| attempt.mail.label.kind == kind)?;
        // One that a fast clock sent came too early, or named a false time.
        if let Some(time) = latest.time
            && (time < running.deadline || latest.reading > time + CLOSE)
        {
            return None;
        }
        Some(latest)
    }

    /// An answer may ask for more, as a refusal does. So the grace starts again with each of the first few.
    fn grace_start(&self, called: Time) -> Time {
        let is_proved = |answered: Answered| answered.trust == Trust::Proven;
        let by_proved = self.last_restart(called, is_proved);
        let by_unproved = self.last_restart(called, |answered| !is_proved(answered));
        // Orders that came in time must not fail for want of time to confirm them, however many refusals came first.
        let by_read_back = self.last_restart(called, |answered| {
            is_proved(answered) && answered.is_read_back
        });
        let restarts = [by_proved, by_unproved, by_read_back];
        restarts.into_iter().flatten().max().unwrap_or(called)
    }

    /// The time of the last of the first few such answers since the call.
    fn last_restart(&self, called: Time, is_such: impl Fn(Answered) -> bool) -> Option<Time> {
        let is_such_answer = |attempt: &DeliveryAttempt| {
            attempt
                .mail
                .label
                .answers
                .is_some_and(|answered| is_such(answered) && !answered.gains_no_time)
        };
        self.attempts()
            .filter(is_such_answer)
            .map(|answer| answer.time.unwrap_or(self.outbox.now.safe))
            .filter(|&time| time > called)
            .take(MOST_WAITS)
            .last()
    }

    /// Until when their orders will count, at the least.
    pub fn counts_until(&self, running: &RunningClock) -> Time {
        let start = match self.latest_call(running).and_then(|call| call.time) {
            Some(called) => self.grace_start(called),
            None => self.outbox.now.safe,
        };
        self.grace_end(running, start)
    }

    /// `at` is a time that has surely come.
    pub fn last_call(&self, running: &RunningClock, backlog: &Backlog, at: Time) -> LastCall {
        if !self.requires(ForfeitCondition::LastCall) {
            return if at > running.expiry {
                LastCall::HasRun
            } else {
                LastCall::RunsUntil(running.expiry)
            };
        }
        let Some(call) = self.latest_call(running) else {
            return LastCall::Needed;
        };
        let called = call.time.unwrap_or(self.outbox.now.safe);
        let end = self.grace_end(running, self.grace_start(called));
        if at <= end {
            return LastCall::RunsUntil(end);
        }
        let setbacks = self.setbacks(backlog, at);
        if setbacks.into_iter().any(|time| call.may_precede(time)) {
            return LastCall::Needed;
        }
        LastCall::HasRun
    }

    /// The times after which the player is owed one more last call: a bounce stopped holding the game, a mail could not
    /// be fetched, or the log has a gap.
    fn setbacks(&self, backlog: &Backlog, at: Time) -> Vec<Time> {
        let mut times = Vec::new();
        if self.requires(ForfeitCondition::MailDelivered) {
            times.extend(self.bounce_end().filter(|&until| until < at));
        }
        if self.requires(ForfeitCondition::MailboxRead) {
            times.extend(backlog.unfetched_since);
        }
        times.extend(self.outbox.log.whole_since());
        times
    }

    /// All that speaks against enforcing their deadline at this time, but for the last call.
    pub fn holds(&self, running: &RunningClock, backlog: &Backlog, at: Time) -> Vec<Hold> {
        let now = self.outbox.now;
        let mut holds = self.delivery_holds(at.min(now.witnessed));
        if !backlog.is_read {
            holds.push(Hold::MailboxUnread);
        }
        if backlog.may_hold_mail_of(&self.game.code, self.address, at) {
            holds.push(Hold::MailKept);
        }
        if let Some(call) = self.latest_call(running)
            && let Some(noticed) = backlog.unfetched_since
            && call.may_precede(noticed)
        {
            holds.push(Hold::MailUnfetched);
        }
        if backlog.may_be_lost {
            holds.push(Hold::Restored);
        }
        if !now.is_believed {
            holds.push(Hold::TimeDoubted);
        }
        holds.retain(|hold| self.requires(hold.condition()));
        holds
    }

    fn is_proved_late(&self, running: &RunningClock, backlog: &Backlog, at: Time) -> bool {
        let surely_come = at.min(self.outbox.now.witnessed);
        self.last_call(running, backlog, surely_come) == LastCall::HasRun
            && self.holds(running, backlog, at).is_empty()
            && self.owed_time().is_empty()
    }
}

/// Whether a timeout may be signed at this time. It must name exactly those who are overdue by the record, so it needs
/// the evidence on each of them.
pub fn may_time_out(game: &GameSummary, outbox: &Outbox, backlog: &Backlog, at: Time) -> bool {
    let clocks = game.waits.iter().filter_map(|wait| wait.running.as_ref());
    let overdue = clocks.filter(|running| at > running.expiry).count();
    if overdue == 0 {
        return false;
    }
    let mut proved = 0;
    for awaited in AwaitedPlayer::all(game, outbox) {
        if let Some(running) = &awaited.wait.running
            && at > running.expiry
            && awaited.is_proved_late(running, backlog, at)
        {
            proved += 1;
        }
    }
    proved == overdue
}
