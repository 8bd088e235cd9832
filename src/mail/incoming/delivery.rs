//! Reading a bounce: whether a mail has failed or is only late, and which mail it was.

use super::body::MOST_BODY_BYTES;
use super::{Incoming, Origin};
use crate::adjudicator::Token;
use crate::text::{one_line, start};

/// A report about a mail that we may have sent. Nothing in it is ever taken as orders.
pub struct Delivery {
    /// Whether it was given up, and not only delayed.
    pub has_failed: bool,
    /// The Message-IDs that it quotes, the returned mail's own first.
    pub message_ids: Vec<String>,
    /// The reply codes that it quotes, the latest first. They tell the mail if our provider replaced its Message-ID.
    pub tokens: Vec<Token>,
}

const MOST_QUOTED: usize = 50;

/// Where a report ends, and the mail that it returns begins.
const RETURNED_MAIL: [&str; 5] = [
    "message/rfc822",
    "text/rfc822-headers",
    "\nreceived:",
    "\nmessage-id:",
    "\nreturn-path:",
];
const GIVEN_UP: [&str; 7] = [
    "permanent",
    "given up",
    "giving up",
    "not be retried",
    "not going to try",
    "expired",
    "too long",
];
const STILL_TRYING: [&str; 7] = [
    "delay",
    "warning",
    "not yet been delivered",
    "keep trying",
    "still being retried",
    "will retry",
    "will continue",
];

impl Delivery {
    /// Whether a mail is a report, or a daemon's mail that may be one.
    pub fn may_be(mail: &Incoming) -> bool {
        let is_mail_system =
            |from: &String| from.starts_with("mailer-daemon") || from.starts_with("postmaster@");
        mail.origin == Origin::Report || mail.from.as_ref().is_none_or(is_mail_system)
    }

    /// `None` for a report that all went well, or that a mail was read.
    pub fn read(mail: &Incoming, raw: &[u8]) -> Option<Delivery> {
        let raw = String::from_utf8_lossy(&raw[..raw.len().min(MOST_BODY_BYTES)]).replace('\r', "");
        let (headers, body) = raw.split_once("\n\n").unwrap_or((&raw, ""));
        if headers
            .to_ascii_lowercase()
            .contains("disposition-notification")
        {
            return None;
        }
        let has_failed = has_failed(mail, &own_words(body))?;
        // The returned mail's own Message-ID comes before the ones that it refers to.
        let own_id_at = body
            .to_ascii_lowercase()
            .rfind("\nmessage-id:")
            .unwrap_or(0);
        let texts = [&body[own_id_at..], &raw, &mail.body];
        let mut tokens: Vec<_> = texts
            .into_iter()
            .flat_map(Token::all_in)
            .take(MOST_QUOTED)
            .collect();
        tokens.sort_by_key(|token| std::cmp::Reverse(token.after));
        Some(Delivery {
            has_failed,
            message_ids: texts
                .into_iter()
                .flat_map(bracketed)
                .take(MOST_QUOTED)
                .collect(),
            tokens,
        })
    }
}

/// In lower case, and without the returned mail, in which a player's message could pass for a field.
fn own_words(text: &str) -> String {
    let mut text = text.to_ascii_lowercase();
    let end = RETURNED_MAIL
        .iter()
        .filter_map(|mark| text.find(mark))
        .min();
    text.truncate(end.unwrap_or(text.len()));
    text
}

/// RFC 3464 has the fields `Action` and `Status`. Many servers leave out one or both, and some make up values.
fn has_failed(mail: &Incoming, report: &str) -> Option<bool> {
    let field = |name: &str| {
        report
            .lines()
            .find_map(|line| Some(line.strip_prefix(name)?.trim()))
    };
    let action = field("action:").and_then(|value| value.split_whitespace().next());
    match action {
        Some("failed" | "failure" | "expired") => return Some(true),
        Some("delayed") => return Some(false),
        Some("delivered" | "relayed" | "expanded") => return None,
        _ => {}
    }
    let class = field("status:").and_then(|status| status.chars().next());
    match class {
        Some('5') => return Some(true),
        Some('2') => return None,
        _ => {}
    }
    let subject = mail.subject.to_lowercase();
    let words = one_line(&format!(
        "{subject} {}",
        start(&own_words(&mail.body), 2000)
    ));
    let says = |signs: &[&str], text: &str| signs.iter().any(|sign| text.contains(sign));
    if says(&STILL_TRYING, &subject) {
        return Some(false);
    }
    Some(says(&GIVEN_UP, &words) || !says(&STILL_TRYING, &words))
}

fn bracketed(text: &str) -> impl Iterator<Item = String> {
    let insides = text
        .split('<')
        .skip(1)
        .filter_map(|rest| rest.split_once('>'));
    insides
        .map(|(inside, _)| inside.to_owned())
        .filter(|id| id.starts_with("estafette."))
}
