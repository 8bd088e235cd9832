//! Sending what is in `outbox/`: retries, the provider's limits, and what becomes of mail that can't be delivered.

use super::desk::Arrival;
use super::journal::{Kept, Log, tag};
use super::{Poll, file_name, listing, remove};
use crate::error::{Error, Result};
use crate::mail::{Envelope, MOST_MAIL_BYTES, Smtp, Undelivered};
use crate::record::Time;
use crate::store::files;
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// With the waits below, about ten days of trying.
const MOST_TRIES: u32 = 50;
const LONGEST_WAIT: TimeDelta = TimeDelta::hours(6);

#[derive(Default, Serialize, Deserialize)]
struct Queue {
    /// By file name: the tries made, and when the next may be.
    tries: BTreeMap<String, (u32, Option<Time>)>,
    /// When each mail of the last day was handed over.
    sent: Vec<Time>,
}

impl Poll<'_> {
    pub(super) fn send(&mut self) -> Result<()> {
        let (club, now) = (self.club, self.now);
        let Some(account) = &club.config.smtp else {
            return Ok(());
        };
        let mut queue = Kept::<Queue>::load(club.state("queue.json"));
        let waiting = listing(&club.outbox(), "eml")?;
        queue
            .value
            .sent
            .retain(|&time| now - time < TimeDelta::days(1));
        queue
            .value
            .tries
            .retain(|name, _| club.outbox().join(name).exists());
        let mut connection = None;
        for (i, path) in waiting.iter().enumerate() {
            let name = file_name(path);
            let (tries, due) = queue.value.tries.get(&name).copied().unwrap_or_default();
            if due.is_some_and(|due| now < due) {
                continue;
            }
            let full = |limit: Option<usize>, span| {
                limit.is_some_and(|limit| {
                    queue
                        .value
                        .sent
                        .iter()
                        .filter(|&&time| now - time < span)
                        .count()
                        >= limit
                })
            };
            if full(account.mails_per_minute, TimeDelta::minutes(1))
                || full(account.mails_per_day, TimeDelta::days(1))
            {
                (self.log)(format!(
                    "{} will wait, to keep within the provider's limit",
                    crate::text::count(waiting.len() - i, "mail")
                ));
                break;
            }
            let message = files::read(path, MOST_MAIL_BYTES).unwrap_or_default();
            let Some(envelope) = Envelope::of(&message) else {
                self.give_up(path, "nobody", "it is not a mail")?;
                continue;
            };
            // A server that can't be reached is no mail's fault, so it uses up none of their tries.
            let mut smtp = connection
                .take()
                .map_or_else(|| Smtp::connect(account, club.ca.as_deref()), Ok)
                .map_err(|cause| Error::Refused(format!("SMTP: {cause}")))?;
            // All is noted before the try, since we may not live to note it afterwards.
            queue.value.tries.insert(name.clone(), (tries + 1, None));
            queue.value.sent.push(now);
            queue.save()?;
            Log::append(
                &club.state("sent.log"),
                &tag(&envelope.id),
                &format!("{name} {}", envelope.to),
            )?;
            match smtp.send(&envelope, &message) {
                Ok(()) => {
                    remove(path)?;
                    (self.log)(format!("sent {name} to {}", envelope.to));
                    connection = Some(smtp);
                }
                Err(Undelivered::ForNow(cause)) if tries + 1 < MOST_TRIES => {
                    let wait = TimeDelta::minutes((1 << tries.min(10)) - 1).min(LONGEST_WAIT);
                    queue
                        .value
                        .tries
                        .insert(name.clone(), (tries + 1, Some(now + wait)));
                    queue.save()?;
                    (self.log)(format!("{name} will be tried again: {cause}"));
                }
                Err(Undelivered::ForNow(cause) | Undelivered::ForGood(cause)) => {
                    self.give_up(path, &envelope.to, &cause)?
                }
            }
        }
        Ok(())
    }

    fn give_up(&mut self, path: &Path, to: &str, cause: &str) -> Result<()> {
        let (name, failed) = (file_name(path), self.club.outbox().join("failed"));
        self.undelivered(
            &name,
            to,
            &format!(
                "{cause}. The mail is kept in outbox/failed; move it back into outbox to try again."
            ),
        );
        files::create_folder(&failed)?;
        std::fs::rename(path, failed.join(&name)).map_err(|error| Error::file("move", path, error))
    }

    /// A bounce counts only if it quotes a Message-ID that we sent. Nothing else is taken from it.
    pub(super) fn bounce(&mut self, arrival: &Arrival) -> Result<()> {
        let (sent, raw) = (
            Log::load(self.club.state("sent.log")),
            String::from_utf8_lossy(&arrival.raw),
        );
        let lower = raw.to_lowercase();
        let says = |action| {
            lower.lines().any(|line| {
                line.strip_prefix("action:")
                    .is_some_and(|value| value.trim().starts_with(action))
            })
        };
        // The returned mail's own Message-ID comes before the ones that it refers to.
        let own = lower
            .rfind("\nmessage-id:")
            .and_then(|at| raw.get(at..))
            .unwrap_or_default();
        let mut ids = [own, &raw].into_iter().flat_map(|text| {
            text.split('<')
                .filter_map(|rest| rest.split_once('>'))
                .map(|(id, _)| id)
        });
        let failed = says("failed") || !says("delayed") && !arrival.mail.is_report;
        if let Some((name, to)) = ids
            .find_map(|id| sent.get(&tag(id))?.split_once(' '))
            .filter(|_| failed)
        {
            self.undelivered(name, to, "It came back from the recipient's mail system. Check the address with the player; the word \"resend\" from them brings their view again.");
        }
        Ok(())
    }

    fn undelivered(&mut self, name: &str, to: &str, cause: &str) {
        let heading = format!("The mail {name} to {to} was not delivered");
        // The status would only lack a line.
        self.note_bounce(to).ok();
        // Telling the moderator that they can't be told would never end.
        if name.starts_with("trouble-") {
            (self.log)(format!("TROUBLE: {heading}: {cause}"))
        } else {
            self.trouble(&format!("undelivered {name}"), &heading, cause)
        }
    }
}
