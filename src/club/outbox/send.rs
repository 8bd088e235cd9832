//! Sending what waits, and acting on whose fault a failure is.
//!
//! | At fault | Then |
//! |---|---|
//! | The recipient, for good | The mail goes to `failed/` |
//! | The recipient, for now | Their mail waits, in order, and the rest goes |
//! | The sender or the network | All mail waits. Nothing is ever given up for that |
//!
//! A server may refuse one mail in words that sound like our fault. That shows when other mail goes through.
//! If there is no other, a report to the moderator serves.

use super::backoff::{FailedTry, SendingOutage, Tries};
use super::error::{Deferral, OutboxError};
use super::shares::{Correspondence, Priority, Shares};
use super::{Outbox, QueuedMail};
use crate::club::state::{DeliveryFailure, MailEvent};
use crate::club::time::show_time;
use crate::error::{Failure, Result};
use crate::mail::{Blame, Envelope, MOST_MAIL_BYTES, MailKind, SendFailure, Sender, Servers};
use crate::text::count;
use chrono::TimeDelta;
use std::collections::{BTreeMap, VecDeque};

/// Refusals of so many mails in a row are about us.
const MOST_IN_A_ROW: usize = 2;
/// Longer than a provider's block for a day's limit lasts.
const REPORTED_AFTER: TimeDelta = TimeDelta::days(2);

/// One poll's sending.
struct SendingPass<'s> {
    servers: &'s dyn Servers,
    connection: Option<Box<dyn Sender + 's>>,
    shares: Shares,
    /// The mails that may yet go in this pass, each correspondence in order.
    due: BTreeMap<Correspondence, VecDeque<QueuedMail>>,
    /// The failures since the last success that may be our own fault.
    suspicions: Vec<String>,
    /// The failures that were one mail's.
    deferrals: Vec<Deferral>,
}

/// Of a correspondence. The least goes first, compared field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    /// Of its first mail. They count only while all mail is failing.
    failures: Option<u32>,
    priority: Priority,
    /// Its first mail's place in the order of writing.
    number: u64,
}

/// An error means that mail is waiting because it could not be sent.
pub fn send(outbox: &mut Outbox) -> Result<()> {
    let club = outbox.club;
    let (Some(servers), Some(account)) = (&club.servers, &club.config.smtp) else {
        return Ok(());
    };
    if outbox.queue.waiting.is_empty() {
        return Ok(());
    }
    if let Some(outage) = &outbox.queue.outage
        && let Some(wait) = outage.wait(outbox.now.reading)
    {
        let cause = outage.cause.clone();
        return Err(OutboxError::BackingOff { cause, wait }.into());
    }
    let mut pass = SendingPass {
        servers: servers.as_ref(),
        connection: None,
        shares: Shares::new(account, &outbox.log, outbox.now.reading),
        due: due_mail(outbox),
        suspicions: Vec::new(),
        deferrals: Vec::new(),
    };
    while pass.suspicions.len() < MOST_IN_A_ROW {
        let Some(waiting) = pass.next(outbox)? else {
            break;
        };
        pass.try_one(outbox, waiting)?;
    }
    pass.finish(outbox)
}

/// Leaves out each correspondence whose first mail is not yet to be tried again.
fn due_mail(outbox: &Outbox) -> BTreeMap<Correspondence, VecDeque<QueuedMail>> {
    let mut all: Vec<_> = outbox.waiting().cloned().collect();
    all.sort_by_key(|waiting| waiting.number);
    let mut due = BTreeMap::<_, VecDeque<_>>::new();
    for waiting in all {
        let correspondence = Correspondence::of(&waiting.mail);
        due.entry(correspondence).or_default().push_back(waiting);
    }
    let reading = outbox.now.reading;
    due.retain(|_, mails| mails[0].tries.is_none_or(|tries| tries.is_due(reading)));
    due
}

/// Where the first mail stands that is no answer to an unproved one.
fn first_proved(mails: &VecDeque<QueuedMail>) -> Option<usize> {
    mails
        .iter()
        .position(|waiting| !waiting.mail.label.is_unproved())
}

impl SendingPass<'_> {
    /// The most urgent of the mails that head their correspondences, if the limits let it go.
    fn next(&mut self, outbox: &mut Outbox) -> Result<Option<QueuedMail>> {
        if self.shares.is_minute_full() {
            return Ok(None);
        }
        self.drop_what_holds_others_up(outbox)?;
        let allowed = self.due.iter().filter_map(|(correspondence, mails)| {
            Some((self.urgency(mails, outbox)?, correspondence))
        });
        let Some((_, most_urgent)) = allowed.min() else {
            return Ok(None);
        };
        let most_urgent = most_urgent.clone();
        Ok(self.due.get_mut(&most_urgent).and_then(VecDeque::pop_front))
    }

    /// `None` if there is no mail, or the limits leave no room for it.
    fn urgency(&self, mails: &VecDeque<QueuedMail>, outbox: &Outbox) -> Option<Urgency> {
        let head = mails.front()?;
        // An answer that proved nothing is as urgent as the real mail that waits behind it.
        let deciding = &mails[first_proved(mails).unwrap_or(0)];
        let priority = self.shares.priority(&deciding.mail);
        if !self.shares.has_room_for(priority) {
            return None;
        }
        // While all is failing, the mail that has been tried least tells best whose fault that is.
        let is_all_failing = outbox.queue.outage.is_some() || !self.suspicions.is_empty();
        let failures = if is_all_failing {
            head.tries.map(Tries::failures)
        } else {
            None
        };
        Some(Urgency {
            failures,
            priority,
            number: head.number,
        })
    }

    /// An answer that a forger may have asked for must not keep a player's real mail waiting behind it.
    fn drop_what_holds_others_up(&mut self, outbox: &mut Outbox) -> Result<()> {
        if !self.shares.is_flooded() {
            return Ok(());
        }
        for mails in self.due.values_mut() {
            let Some(proved) = first_proved(mails) else {
                continue;
            };
            for waiting in mails.drain(..proved) {
                outbox.discard(&waiting.mail.name)?;
            }
        }
        Ok(())
    }

    fn try_one(&mut self, outbox: &mut Outbox, waiting: QueuedMail) -> Result<()> {
        let folder = &outbox.club.folder;
        let path = folder.outbox().join(&waiting.mail.name);
        let message = folder
            .disk
            .read(&path, MOST_MAIL_BYTES)?
            .unwrap_or_default();
        let Some(envelope) = Envelope::of(&message) else {
            // It has changed since the folder was looked at. The next poll sees what it is now.
            outbox.queue.waiting.remove(&waiting.mail.name);
            return Ok(());
        };
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self
                .servers
                .sender()
                .map_err(|error| note_outage(outbox, error.to_string()))?,
        };
        match connection.send(&envelope, &message) {
            Ok(()) => {
                self.connection = Some(connection);
                self.sent(outbox, waiting)
            }
            Err(failure) => self.failed(outbox, waiting, failure),
        }
    }

    /// The log comes before the removal, so a crash may send a mail twice but never hides that it went.
    fn sent(&mut self, outbox: &mut Outbox, waiting: QueuedMail) -> Result<()> {
        let mail = waiting.mail;
        self.suspicions.clear();
        self.shares.count(&mail);
        outbox.queue.outage = None;
        outbox.queue.sent += 1;
        outbox.report(format!("sent {} to {}", mail.name, mail.to));
        outbox.record(MailEvent::Sent(mail.clone()))?;
        outbox.discard(&mail.name)
    }

    fn failed(
        &mut self,
        outbox: &mut Outbox,
        mut waiting: QueuedMail,
        failure: SendFailure,
    ) -> Result<()> {
        let SendFailure { blame, cause } = failure;
        let FailedTry { tries, is_hopeless } =
            FailedTry::new(waiting.tries, blame, outbox.queue.sent, outbox.now);
        if is_hopeless {
            self.hand_on(tries, &waiting);
        }
        if blame == Blame::RecipientForGood || is_hopeless {
            return give_up(outbox, waiting, &cause);
        }
        self.due.remove(&Correspondence::of(&waiting.mail));
        if tries.has_strikes() {
            let to = waiting.mail.to.clone();
            self.deferrals.push(Deferral { to, cause });
        } else {
            self.suspicions.push(cause);
        }
        waiting.tries = Some(tries);
        let name = waiting.mail.name.clone();
        outbox.queue.waiting.insert(name, waiting);
        Ok(())
    }

    /// The next mail has waited behind the same trouble.
    fn hand_on(&mut self, tries: Tries, hopeless: &QueuedMail) {
        let mails = self.due.get_mut(&Correspondence::of(&hopeless.mail));
        if let Some(next) = mails.and_then(VecDeque::front_mut) {
            next.tries = Some(tries.handed_on(next.since));
        }
    }

    fn finish(mut self, outbox: &mut Outbox) -> Result<()> {
        if let Some(cause) = self.suspicions.pop() {
            report_long_refusal(outbox, &cause);
            let cause = format!("no mail can be sent just now: {cause}");
            return Err(note_outage(outbox, cause));
        }
        let limited: usize = self.due.values().map(VecDeque::len).sum();
        if limited > 0 {
            outbox.report(format!(
                "{} will wait, to keep within the provider's limit",
                count(limited, "mail")
            ));
        }
        if self.deferrals.is_empty() {
            return Ok(());
        }
        Err(OutboxError::Deferred(self.deferrals).into())
    }
}

/// The report is the next mail to be tried. If it goes, the fault was with the mails that were refused.
fn report_long_refusal(outbox: &mut Outbox, cause: &str) {
    let is_report = |waiting: &QueuedMail| waiting.mail.label.kind == MailKind::Report;
    if outbox.waiting().any(is_report) {
        return;
    }
    let is_in_doubt =
        |waiting: &&QueuedMail| waiting.tries.is_some_and(|tries| !tries.has_strikes());
    let in_doubt = outbox.waiting().filter(is_in_doubt);
    let Some(oldest) = in_doubt.min_by_key(|waiting| waiting.number) else {
        return;
    };
    if !outbox.now.has_passed(REPORTED_AFTER, oldest.since) {
        return;
    }
    let key = format!("refused {}", oldest.mail.id);
    let text = format!(
        "A mail to {} has waited since {}: {cause}. It is tried again by itself, and nobody forfeits meanwhile. \
         `estafette club status` shows whether any mail still waits.",
        oldest.mail.to,
        show_time(oldest.since)
    );
    outbox.alert(&key, "The mail server has not taken a mail", &text);
}

/// Makes all mail wait, and gives the error that says so.
fn note_outage(outbox: &mut Outbox, cause: String) -> Failure {
    let earlier = outbox.queue.outage.as_ref();
    let outage = SendingOutage::after(earlier, cause.clone(), outbox.now.reading);
    outbox.queue.outage = Some(outage);
    OutboxError::Outage { cause }.into()
}

fn give_up(outbox: &mut Outbox, waiting: QueuedMail, cause: &str) -> Result<()> {
    let folder = &outbox.club.folder;
    let name = waiting.mail.name.clone();
    let cause = format!(
        "The server said: {cause}. The mail is kept as outbox/failed/{name}: move it back to try again."
    );
    outbox.note_undelivered(waiting.mail, DeliveryFailure::Refused, &cause)?;
    folder
        .disk
        .rename(&folder.outbox().join(&name), &folder.failed().join(&name))?;
    outbox.queue.waiting.remove(&name);
    outbox.queue.failed.insert(name);
    Ok(())
}
