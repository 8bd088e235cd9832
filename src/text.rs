//! Small helpers for the words that people type and read.

use std::fmt::{Display, Write};

/// Makes serde write a type with `Display` and read it with `FromStr`.
macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use serde_as_text;

/// The text of a file, without its byte order mark; `None` if the bytes aren't text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// A name as orders match it: lower case, no accents or punctuation, single spaces.
pub fn fold(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    join(
        plain
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty()),
        " ",
    )
}

/// Somebody's text, safe to put on one line of a terminal or in a mail header.
pub fn one_line(text: &str) -> String {
    join(
        text.split(|c: char| c.is_control() || c.is_whitespace())
            .filter(|word| !word.is_empty()),
        " ",
    )
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (i, item) in items.into_iter().enumerate() {
        text += if i > 0 { separator } else { "" };
        write!(text, "{item}").expect("a string takes any text");
    }
    text
}

/// As many whole characters as fit in so many bytes.
pub fn start(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// "a", "a or b", "a, b or c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", join(rest, ", "))
        }
        _ => join(items, ""),
    }
}

/// "1 block", "2 blocks".
pub fn count(n: impl TryInto<u64>, noun: &str) -> String {
    let n = n.try_into().unwrap_or(0);
    match noun.strip_suffix("ry") {
        _ if n == 1 => format!("1 {noun}"),
        Some(stem) => format!("{n} {stem}ries"),
        None => format!("{n} {noun}s"),
    }
}

/// The text with a capital first letter.
pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_uppercase().chain(chars).collect())
        .unwrap_or_default()
}

/// The number, from 1, of the line that holds a byte offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

/// Whether parsing a TOML text would take too much memory, which its length doesn't tell: the parser spends up to a
/// hundred bytes on a token, and eight times that on a table or an array.
pub fn too_many_values(text: &str, most_tokens: usize) -> bool {
    use toml_parser::lexer::TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket};
    const NESTING: usize = 8;
    let weights = toml_parser::Source::new(text)
        .lex()
        .map(|token| match token.kind() {
            Dot | LeftCurlyBracket | LeftSquareBracket => NESTING,
            _ => 1,
        });
    text.len() > most_tokens / NESTING && weights.sum::<usize>() > most_tokens
}

/// The line and the cause of an error in a TOML file that a person wrote. The line's text may hold a password, and
/// is left out.
pub fn toml_fault(text: &str, error: &toml::de::Error) -> (usize, String) {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let hint = match text.lines().nth(line - 1).unwrap_or_default() {
        // Word processors and web pages put these in, and they are hard to see.
        row if row.contains(['\u{a0}', '“', '”', '‘', '’']) => {
            " (this line has a curly quote or a no-break space: TOML needs plain ones)".to_owned()
        }
        row if row.contains('\\') && row.contains('"') => format!(" ({BACKSLASHES})"),
        _ => String::new(),
    };
    (line, format!("{}{hint}", error.message()))
}

pub const BACKSLASHES: &str = r"between double quotes a backslash starts an escape: put a Windows path in single quotes, as 'C:\club\club.key'";

/// The lines of a text, whichever line ends it has.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        line.trim_end_matches('\r')
            .split(['\r', '\u{2028}', '\u{2029}', '\u{85}'])
    })
}

/// The text without the characters that mail programs and editors slip in unseen.
pub fn visible(text: &str) -> String {
    text.replace(
        [
            '\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}',
            '\u{ad}',
        ],
        "",
    )
}
