//! Finding a mail's text and attachments.
//!
//! Given a whole mail, `mail_parser` builds every part, header and enclosed message, at up to a hundred times their
//! size and to any depth. Anyone can write to a club, so it is given one part at a time, and only so many.

use mail_parser::decoders::base64::base64_decode;
use mail_parser::parsers::MessageStream;
use mail_parser::{
    Encoding, GetHeader, HeaderName, MessageParser, MessagePart, MimeHeaders, PartType,
};

/// For the headers of a mail and of all its parts together.
pub const MOST_HEADER_BYTES: usize = 256 << 10;
const MOST_PARTS: usize = 200;
const DEEPEST: usize = 10;

#[derive(Default)]
pub struct Parts<'a> {
    pub bodies: Vec<MessagePart<'a>>,
    /// The HTML forms of those that have a plainer one.
    pub rich_bodies: Vec<MessagePart<'a>>,
    /// Without any mails that are enclosed.
    pub attachments: Vec<MessagePart<'a>>,
    seen: usize,
    header_bytes: usize,
}

impl<'a> Parts<'a> {
    pub fn of(mail: &'a [u8]) -> Parts<'a> {
        let mut parts = Parts::default();
        parts.read(mail, "", true, 0);
        parts
    }

    /// `within` is the subtype of the multipart that holds it.
    fn read(&mut self, part: &'a [u8], within: &str, is_first: bool, depth: usize) {
        let (parser, mut headers) = (MessageParser::default(), Vec::new());
        let mut stream =
            MessageStream::new(&part[..part.len().min(MOST_HEADER_BYTES - self.header_bytes)]);
        let has_body = stream.parse_headers(&parser, &mut headers);
        self.header_bytes = MOST_HEADER_BYTES.min(self.header_bytes + stream.offset());
        let kind = headers
            .header_value(&HeaderName::ContentType)
            .and_then(|value| value.as_content_type());
        match kind.map_or(
            if within == "digest" {
                "message"
            } else {
                "text"
            },
            |kind| kind.ctype(),
        ) {
            _ if !has_body || depth > DEEPEST => {}
            "message" => {}
            "multipart" => {
                let Some((kind, boundary)) =
                    kind.and_then(|kind| Some((kind, kind.attribute("boundary")?)))
                else {
                    return;
                };
                self.read_each(
                    &part[stream.offset()..],
                    boundary,
                    kind.subtype().unwrap_or_default(),
                    depth + 1,
                )
            }
            _ => {
                let Some(mut message) = parser.parse(part) else {
                    return;
                };
                let (is_text, leaf) = (!message.text_body.is_empty(), message.parts.swap_remove(0));
                let is_named = leaf
                    .content_type()
                    .is_some_and(|kind| kind.has_attribute("name"));
                let is_body =
                    is_text && leaf.is_text() && (is_first || within != "related" && !is_named);
                if is_body {
                    self.bodies.push(leaf)
                } else {
                    self.attachments.push(with_own_encoding(leaf, part))
                }
            }
        }
    }

    fn read_each(&mut self, body: &'a [u8], boundary: &str, subtype: &str, depth: usize) {
        let start = self.bodies.len();
        for (i, part) in split(body, boundary).into_iter().enumerate() {
            if self.seen == MOST_PARTS {
                return;
            }
            self.seen += 1;
            let before = self.bodies.len();
            self.read(part, subtype, i == 0, depth);
            // RFC 2046: the plainest of the alternatives comes first.
            if subtype == "alternative" && before > start {
                let richer = self.bodies.split_off(before);
                self.rich_bodies
                    .extend(richer.into_iter().filter(MessagePart::is_text_html));
            }
        }
    }
}

/// A byte order mark outranks the part's charset, which mail programs only guess. Notepad writes one in UTF-16.
fn with_own_encoding<'a>(mut leaf: MessagePart<'a>, raw: &[u8]) -> MessagePart<'a> {
    if leaf.is_text() && leaf.encoding == Encoding::Base64 {
        let bytes = raw.get(leaf.offset_body as usize..).and_then(base64_decode);
        if let Some(bytes) = bytes.filter(|bytes| encoding_rs::Encoding::for_bom(bytes).is_some()) {
            leaf.body = PartType::Binary(bytes.into());
        }
    }
    leaf
}

/// The first parts of a multipart's body. The last may have been cut off.
fn split<'a>(body: &'a [u8], boundary: &str) -> Vec<&'a [u8]> {
    let (mut parts, mut start, mut at) = (Vec::new(), None, 0);
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        let after = line
            .strip_prefix(b"--")
            .and_then(|line| line.strip_prefix(boundary.as_bytes()));
        if let Some(end @ (b"" | b"--")) = after.map(<[u8]>::trim_ascii_end) {
            // The line break before a boundary belongs to it.
            let parted = start.map(|start| &body[start..at]).map(|part: &[u8]| {
                part.strip_suffix(b"\r\n")
                    .or(part.strip_suffix(b"\n"))
                    .unwrap_or(part)
            });
            parts.extend(parted);
            if end == b"--" || parts.len() == MOST_PARTS {
                return parts;
            }
            start = Some(at + line.len());
        }
        at += line.len();
    }
    parts.extend(start.map(|start| &body[start..]));
    parts
}
