//! A mail that has come in, as plain data.

use super::body::{has_soft_breaks, shows_typing_better, text_of};
use super::headers::{Origin, fails_dmarc, is_mail, origin, thread};
use super::parts::{MOST_HEADER_BYTES, Parts};
use crate::adjudicator::{Bookmark, Token};
use crate::engine::record::{Time, Unverified};
use crate::mail::outgoing::compose::ID_PREFIX;
use crate::text::{self, one_line};
use mail_parser::{Address, MessageParser, MessagePart, MimeHeaders};

pub const MOST_MAIL_BYTES: u64 = 25 << 20;

#[derive(Clone)]
pub struct Incoming {
    pub id: Option<String>,
    /// In lower case.
    pub from: Option<String>,
    pub to: Option<String>,
    pub subject: String,
    pub date: Option<Time>,
    /// The Message-IDs of its thread, the parent first.
    pub thread: Vec<String>,
    pub origin: Origin,
    /// As plain text, with soft line breaks undone, and without the players' messages that it quotes from our reports.
    pub body: String,
    /// The same from the HTML part, if that has the same words and so shows the line breaks that were typed.
    pub rich_body: Option<String>,
    /// Whether the line breaks of [`Incoming::text`] may be a mail program's.
    pub may_be_wrapped: bool,
    /// Whether a receiving server reports that the From address is forged (RFC 7489).
    pub fails_dmarc: bool,
    /// The attachments that are text.
    pub attachments: Vec<String>,
    /// Outlook's wrapper, which swallows attachments.
    pub has_winmail: bool,
}

impl Incoming {
    /// `None` if the bytes are no mail.
    pub fn parse(bytes: &[u8]) -> Option<Incoming> {
        let head = &bytes[..bytes.len().min(MOST_HEADER_BYTES)];
        let headers = MessageParser::default().parse_headers(head)?;
        if !is_mail(&headers) {
            return None;
        }
        let from = first_address(headers.from()).map(str::to_lowercase);
        let origin = origin(&headers, from.as_deref());
        let timestamp = headers.date().map(|date| date.to_timestamp());
        let parts = Parts::of(bytes);
        let attachments = parts.attachments.iter();
        let attachments = attachments.filter_map(|part| text::decode(part.contents()));
        let mut mail = Incoming {
            id: headers.message_id().map(one_line),
            from,
            to: first_address(headers.to()).map(str::to_owned),
            subject: one_line(headers.subject().unwrap_or_default()),
            date: timestamp.and_then(|seconds| Time::from_timestamp(seconds, 0)),
            thread: thread(&headers),
            origin,
            body: text_of(&parts.bodies),
            rich_body: None,
            may_be_wrapped: !parts.bodies.iter().all(has_soft_breaks),
            fails_dmarc: fails_dmarc(&headers),
            attachments: attachments.collect(),
            has_winmail: parts.attachments.iter().any(is_winmail),
        };
        mail.consider_rich_body(text_of(&parts.rich_bodies));
        Some(mail)
    }

    fn consider_rich_body(&mut self, rich: String) {
        if !shows_typing_better(&rich, &self.body) {
            return;
        }
        self.may_be_wrapped = false;
        if self.body.trim().is_empty() {
            self.body = rich;
        } else {
            self.rich_body = Some(rich);
        }
    }

    /// The body that shows best what was typed.
    pub fn text(&self) -> &str {
        self.rich_body.as_ref().unwrap_or(&self.body)
    }

    /// The id of the latest mail of ours in its thread.
    pub fn answered_id(&self) -> Option<&str> {
        self.thread
            .iter()
            .map(String::as_str)
            .find(|id| id.starts_with(ID_PREFIX))
    }

    /// The first signed orders: an attachment's before the body's.
    pub fn signed_orders(&self) -> Option<&str> {
        let attachments = self.attachments.iter().map(String::as_str);
        let attachments = attachments.filter(|text| !is_game_file(text));
        let mut texts = attachments.chain([self.text()]);
        texts.find(|text| Unverified::is_in(text))
    }

    /// The text of an attached game file.
    pub fn game_file(&self) -> Option<&str> {
        self.attachments
            .iter()
            .find(|text| is_game_file(text))
            .map(String::as_str)
    }

    /// The tokens that it quotes, the likeliest first: that of the mail which it answers.
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        self.texts_with_codes().flat_map(Token::all_in)
    }

    /// In the same order, and whoever made them.
    pub fn bookmarks(&self) -> impl Iterator<Item = Bookmark> {
        self.texts_with_codes().flat_map(Bookmark::all_in)
    }

    fn texts_with_codes(&self) -> impl Iterator<Item = &str> {
        let (parent, earlier) = self.thread.split_at(self.thread.len().min(1));
        let body = self.rich_body.as_ref().unwrap_or(&self.body);
        let texts = parent.iter().chain([body]).chain(earlier);
        texts.map(String::as_str)
    }
}

fn first_address<'a>(addresses: Option<&'a Address>) -> Option<&'a str> {
    addresses?.first()?.address()
}

fn is_winmail(part: &MessagePart) -> bool {
    part.is_content_type("application", "ms-tnef") || part.attachment_name() == Some("winmail.dat")
}

pub fn is_game_file(text: &str) -> bool {
    text.starts_with("# Estafette game") || text.lines().any(|line| line.trim() == "[terms]")
}
