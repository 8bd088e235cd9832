//! A player whom a game is waiting for, and what has become of the club's mail to them. Nothing here changes anything.

use super::condition::{ForfeitCondition, Hold};
use crate::club::games::{GameSummary, Wait};
use crate::club::outbox::{Outbox, QueuedMail};
use crate::club::state::{DeliveryFailure, LogLine, MailEvent, Outgoing};
use crate::engine::record::Time;
use crate::mail::MailKind;
use chrono::TimeDelta;

/// From when the moderator is told of a bounce.
const BOUNCE_HOLD: TimeDelta = TimeDelta::days(14);
/// A server that has warned of a delay gives up within about this long (RFC 5321, 4.5.4.1).
const DELAY_HOLD: TimeDelta = TimeDelta::days(5);
/// A last call and three answers after it. A player can forge a warning, so more would let them stall for ever.
const MOST_DELAYED_IN_GRACE: usize = 4;

/// One awaited player, and the club's records of its mail to them.
pub struct AwaitedPlayer<'a> {
    pub game: &'a GameSummary,
    pub wait: &'a Wait,
    pub(super) address: &'a str,
    pub(super) outbox: &'a Outbox<'a>,
}

/// What is to be done about a clock that has not started.
pub enum ClockStart {
    At(Time),
    Held(Hold),
    /// Nothing shows that the player's view ever went out.
    SendView,
}

impl<'a> AwaitedPlayer<'a> {
    /// A player with no address can't be called, and so is left out.
    pub fn all(game: &'a GameSummary, outbox: &'a Outbox<'a>) -> Vec<AwaitedPlayer<'a>> {
        let mut all = Vec::new();
        for wait in &game.waits {
            if let Some(address) = &game.addresses[wait.player] {
                all.push(AwaitedPlayer {
                    game,
                    wait,
                    address,
                    outbox,
                });
            }
        }
        all
    }

    pub(super) fn requires(&self, condition: ForfeitCondition) -> bool {
        self.outbox.club.requires(condition)
    }

    fn is_for_seat(&self, mail: &Outgoing) -> bool {
        mail.label.is_for(&self.game.code, self.wait.player)
    }

    /// Whether a mail is of the position that they are asked about.
    fn is_current(&self, mail: &Outgoing) -> bool {
        let Some(seat) = &mail.label.seat else {
            return false;
        };
        let entries = self.wait.asked_in..=self.game.progress.entries;
        self.is_for_seat(mail) && entries.contains(&seat.entry)
    }

    /// Whether a mail is the view that asks them.
    fn is_asking(&self, mail: &Outgoing) -> bool {
        mail.label.kind == MailKind::View && self.is_current(mail)
    }

    fn is_last_call(&self, mail: &Outgoing) -> bool {
        matches!(mail.label.kind, MailKind::LastCall(_)) && self.is_current(mail)
    }

    fn log_lines(&self) -> impl DoubleEndedIterator<Item = &'a LogLine> + use<'a> {
        self.outbox.log.to(self.address)
    }

    pub fn queued_mail(&self) -> Vec<&'a QueuedMail> {
        self.outbox.waiting_for(&self.game.code, self.wait.player)
    }

    /// The mails to this seat that have left the outbox, whether or not the server took them.
    pub(super) fn attempts(&self) -> impl DoubleEndedIterator<Item = DeliveryAttempt<'a>> {
        self.log_lines()
            .filter_map(DeliveryAttempt::in_line)
            .filter(|attempt| self.is_for_seat(attempt.mail))
    }

    /// Tells apart the names of the mails that the club writes to this seat of its own accord.
    pub fn mails_so_far(&self) -> usize {
        self.attempts().count()
    }

    pub fn has_had(&self, kind: MailKind) -> bool {
        self.attempts()
            .any(|attempt| attempt.mail.label.kind == kind)
    }

    /// The first failure of this kind since they were asked. An address that is dead for one game is dead for all.
    fn first_failure(
        &self,
        is_kind: impl Fn(DeliveryFailure) -> bool,
    ) -> Option<DeliveryAttempt<'a>> {
        let since = self.wait.running.as_ref().map(|running| running.since);
        let mut failures: Vec<DeliveryAttempt> = Vec::new();
        for line in self.log_lines() {
            match &line.event {
                MailEvent::Undelivered { mail, failure } if is_kind(*failure) => {
                    let is_since_asked =
                        since.is_some_and(|since| line.time.is_none_or(|time| time >= since));
                    if self.is_current(mail) || (is_since_asked && !self.is_for_seat(mail)) {
                        failures.push(DeliveryAttempt::of(mail, line));
                    }
                }
                // The moderator has put it back into the outbox.
                MailEvent::Sent(mail) => failures.retain(|failed| failed.mail.id != mail.id),
                _ => {}
            }
        }
        failures.into_iter().next()
    }

    fn first_bounce(&self) -> Option<DeliveryAttempt<'a>> {
        self.first_failure(DeliveryFailure::is_for_good)
    }

    /// When a bounce stops holding the game. `None` if nothing has bounced, or the moderator is still to be told.
    pub(super) fn bounce_end(&self) -> Option<Time> {
        let bounce = self.first_bounce()?;
        let told = self.outbox.failure_told_at(bounce.mail, bounce.time?)?;
        Some(told + BOUNCE_HOLD)
    }

    /// The first warning of delay about each of the first few mails from their latest last call on.
    fn warnings_in_grace(&self) -> Vec<DeliveryAttempt<'a>> {
        let mut is_called = false;
        let mut warnings: Vec<DeliveryAttempt> = Vec::new();
        for line in self.log_lines() {
            match &line.event {
                MailEvent::Sent(mail) if self.is_last_call(mail) => {
                    is_called = true;
                    warnings.clear();
                }
                MailEvent::Undelivered {
                    mail,
                    failure: DeliveryFailure::Delayed,
                } if is_called && self.is_current(mail) => {
                    let is_repeat = warnings.iter().any(|warning| warning.mail.id == mail.id);
                    if !is_repeat {
                        warnings.push(DeliveryAttempt::of(mail, line));
                    }
                }
                _ => {}
            }
        }
        warnings.truncate(MOST_DELAYED_IN_GRACE);
        warnings
    }

    /// The warning of delay that holds the game longest. The mails of the grace may be slow long after the first was.
    fn latest_warning(&self) -> Option<DeliveryAttempt<'a>> {
        let first = self.first_failure(|failure| failure == DeliveryFailure::Delayed);
        self.warnings_in_grace().pop().or(first)
    }

    /// What speaks against their mail having reached them by this time.
    pub(super) fn delivery_holds(&self, at: Time) -> Vec<Hold> {
        let lasts = |until: Option<Time>| until.is_none_or(|until| at <= until);
        let mut holds = Vec::new();
        if self.first_bounce().is_some() && lasts(self.bounce_end()) {
            holds.push(Hold::Bounced {
                until: self.bounce_end(),
            });
        }
        if let Some(warning) = self.latest_warning() {
            let until = warning.time.map(|time| time + DELAY_HOLD);
            if lasts(until) {
                holds.push(Hold::Delayed { until });
            }
        }
        if self.game.owes_mail || !self.queued_mail().is_empty() {
            holds.push(Hold::MailWaiting);
        }
        holds
    }

    /// Time runs from when the player's view went out.
    pub fn clock_start(&self) -> ClockStart {
        let now = self.outbox.now;
        let needs_delivery = self.requires(ForfeitCondition::MailDelivered);
        if needs_delivery && self.is_view_still_to_go() {
            return ClockStart::Held(Hold::MailWaiting);
        }
        let Some(time) = now.believed() else {
            return ClockStart::Held(Hold::TimeDoubted);
        };
        if !needs_delivery {
            return ClockStart::At(time);
        }
        match self.latest_news_of_view() {
            Some(line) if matches!(line.event, MailEvent::Sent(_)) => {
                let sent = line.time.unwrap_or(time);
                let asked = self.wait.asked_at.min(time);
                ClockStart::At(sent.max(asked))
            }
            Some(_bounce) => match self.bounce_end() {
                Some(until) if until < now.witnessed => ClockStart::At(time),
                until => ClockStart::Held(Hold::Bounced { until }),
            },
            // Another program may have taken it out before any poll saw it.
            None if self.outbox.club.config.offline => ClockStart::At(time),
            None => ClockStart::SendView,
        }
    }

    fn is_view_still_to_go(&self) -> bool {
        self.game.owes_mail
            || self
                .queued_mail()
                .iter()
                .any(|queued| self.is_asking(&queued.mail))
    }

    /// The last line of the log which says that the view that asks them went out, or failed for good.
    fn latest_news_of_view(&self) -> Option<&'a LogLine> {
        self.log_lines().rfind(|line| match &line.event {
            MailEvent::Sent(mail) => self.is_asking(mail),
            MailEvent::Undelivered { mail, failure } => {
                self.is_asking(mail) && failure.is_for_good()
            }
            _ => false,
        })
    }
}

/// A mail that has left the outbox.
pub(super) struct DeliveryAttempt<'a> {
    pub mail: &'a Outgoing,
    /// `None` while the host's clock is in doubt.
    pub time: Option<Time>,
    /// What that clock said.
    pub reading: Time,
}

impl<'a> DeliveryAttempt<'a> {
    /// Its time is only the latest at which it can have gone.
    pub fn may_precede(&self, time: Time) -> bool {
        let earliest = self.time.unwrap_or(self.reading).min(self.reading);
        earliest < time
    }

    /// `None` if the line is not of a mail leaving the outbox.
    fn in_line(line: &'a LogLine) -> Option<DeliveryAttempt<'a>> {
        match &line.event {
            MailEvent::Sent(mail)
            | MailEvent::Undelivered {
                mail,
                failure: DeliveryFailure::Refused,
            } => Some(DeliveryAttempt::of(mail, line)),
            _ => None,
        }
    }

    fn of(mail: &'a Outgoing, line: &LogLine) -> DeliveryAttempt<'a> {
        DeliveryAttempt {
            mail,
            time: line.time,
            reading: line.reading,
        }
    }
}
