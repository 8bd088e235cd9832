//! Reading requests back to an address, and carrying them out when a reply confirms them.

use super::answer_requests;
use super::execute::execute_all;
use crate::club::ClubContext;
use crate::club::intake::answer::Recipient;
use crate::club::intake::arrival::Arrival;
use crate::club::intake::classify::ClaimedSender;
use crate::club::outbox::{Message, bullets};
use crate::club::state::Disposition;
use crate::engine::record::Time;
use crate::error::Result;
use crate::mail::{Reply, ReplyCommand, Request, Trust};
use crate::text::hex;
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

const CODE_LASTS: TimeDelta = TimeDelta::days(7);
const CODE_PREFIX: &str = "request";
const CODE_BYTES: usize = 12;

/// What one mail asked for, until it is confirmed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PendingRequests {
    address: String,
    asked: Time,
    requests: Vec<Request>,
    /// The tag of the mail that confirmed it. A code works for one mail, though that may be tried again.
    confirmed_by: Option<String>,
}

impl PendingRequests {
    fn may_be_confirmed_by(&self, arrival: &Arrival) -> bool {
        let is_unused = self
            .confirmed_by
            .as_ref()
            .is_none_or(|tag| *tag == arrival.tag);
        is_unused && arrival.arrived - self.asked < CODE_LASTS
    }
}

/// Nothing is stored unless it is read back, so the limit on answers also limits what forged mail can pile up.
pub fn read_back(
    context: &mut ClubContext,
    arrival: &Arrival,
    recipient: &Recipient,
    requests: Vec<Request>,
) -> Result<Disposition> {
    let address = recipient.to.clone().unwrap_or_default();
    let notice = "Nothing has been done yet. To have what is listed below carried out, reply to this mail with the one word \"confirm\". If you didn't ask for it, do nothing.";
    let secret = hex(&context.club.random()[..CODE_BYTES]);
    let code = format!("{CODE_PREFIX}{secret}");
    let message = Message {
        details: bullets(requests.iter().map(Request::words)),
        code: Some(code.clone()),
        ..Message::new("Please confirm", notice)
    };
    if context.outbox.may_answer(&address, recipient.trust) {
        let asked = arrival.arrived;
        let new = PendingRequests {
            address,
            asked,
            requests,
            confirmed_by: None,
        };
        let all_pending = &mut context.intake.requests;
        all_pending.retain(|_, pending| asked - pending.asked < CODE_LASTS * 2);
        all_pending.insert(code, new);
        context.save_intake()?;
    }
    answer_requests(context, arrival, recipient, message)
}

/// The code of the mail that a `confirm` answers, if that read requests back.
pub fn confirmed_code<'a>(arrival: &'a Arrival, reply: &Reply) -> Option<&'a str> {
    if !reply.commands.contains(&ReplyCommand::Confirm) {
        return None;
    }
    let mail = &arrival.mail;
    mail.answered_id()
        .and_then(code_in)
        .or_else(|| code_in(mail.text()))
}

pub fn answers_read_back(arrival: &Arrival) -> bool {
    arrival.mail.thread.iter().any(|id| code_in(id).is_some())
}

fn code_in(text: &str) -> Option<&str> {
    let length = CODE_PREFIX.len() + 2 * CODE_BYTES;
    for (at, _) in text.match_indices(CODE_PREFIX) {
        let Some(code) = text.get(at..at + length) else {
            continue;
        };
        let secret = &code[CODE_PREFIX.len()..];
        if secret.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Some(code);
        }
    }
    None
}

/// `None` if the code is no good and the mail is a stranger's.
pub fn confirm_requests(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    code: &str,
) -> Result<Option<Disposition>> {
    let pending = context.intake.requests.get_mut(code);
    let Some(pending) = pending.filter(|pending| pending.may_be_confirmed_by(arrival)) else {
        if sender == ClaimedSender::Stranger {
            return Ok(None);
        }
        let notice = "Nothing was done. That mail has been confirmed already, or is more than a week old. If need be, ask again.";
        let message = Message::not_done("There is nothing to confirm", notice);
        let recipient = Recipient::sender(arrival, sender);
        return answer_requests(context, arrival, &recipient, message).map(Some);
    };
    pending.confirmed_by = Some(arrival.tag.clone());
    let PendingRequests {
        address, requests, ..
    } = pending.clone();
    context.save_intake()?;
    let recipient = Recipient::at(address, Trust::Proven);
    execute_all(context, arrival, &recipient, &requests).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_its_prefix_and_24_hex_digits() {
        let code = "request0123456789abcdef01234567";
        let text = format!("Your request has the reply code {code}.");
        assert_eq!(code_in(&text), Some(code));
        assert_eq!(code_in(&code[..code.len() - 1]), None);
    }
}
