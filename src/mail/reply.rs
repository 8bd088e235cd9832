//! Finding what a player typed in a reply, among greetings, signatures and the quoted mails below.

use super::request::{Request, may_be_wrapped};
use crate::orders::{Body, Line, Order, Problem, looks_like_order, parse_line};
use crate::render::{CLOSING, OPENING};
use crate::scenario::Board;
use crate::text::{self, fold, one_line, visible};

/// A reply's own words come first, so lines past this are not read.
const MOST_LINES: usize = 5000;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Help,
    Status,
    Resend,
    /// With a locale, as typed.
    Map(String),
    Moves(String),
    Check,
    Confirm,
    /// Whether orders are always to be read back first.
    AlwaysConfirm(bool),
    Club(Request),
}

impl Command {
    fn parse(line: &str) -> Option<Command> {
        if let Some(request) = Request::parse(line) {
            return Some(Command::Club(request));
        }
        let words = Some(line)
            .filter(|line| line.len() < 100 && !line.starts_with('#'))
            .map(fold)?;
        let words = words
            .strip_prefix("please ")
            .or(words.strip_suffix(" please"))
            .unwrap_or(&words);
        Some(match words.split_once(' ').unwrap_or((words, "")) {
            ("help", "") => Command::Help,
            ("status", "") => Command::Status,
            ("resend", "") => Command::Resend,
            ("check", "") => Command::Check,
            ("confirm", "") => Command::Confirm,
            ("confirm", "always") | ("always", "confirm") => Command::AlwaysConfirm(true),
            ("confirm", "never") | ("never", "confirm") => Command::AlwaysConfirm(false),
            ("map", locale) if locale.split(' ').count() <= 4 => Command::Map(locale.to_owned()),
            ("moves", locale) if locale.split(' ').count() <= 4 => {
                Command::Moves(locale.to_owned())
            }
            _ => return None,
        })
    }
}

struct Row {
    text: String,
    /// 0 for the player's own words, 1 for the mail that they answer, and more for older ones.
    depth: usize,
    /// Whether it lies within the first of our own mails that is quoted.
    in_dispatch: bool,
}

pub struct Reply {
    pub commands: Vec<Command>,
    /// The sender's own lines, without what they quote.
    pub typed: Vec<String>,
    /// Each set of orders that stands between `orders` and `end`.
    sets: Vec<Vec<String>>,
    /// The other lines that the player may have typed.
    outside: Vec<Row>,
    unclosed: bool,
}

impl Reply {
    pub fn read(body: &str) -> Reply {
        let rows = rows(body);
        let typed = rows
            .iter()
            .filter(|row| row.depth == 0)
            .map(|row| row.text.clone())
            .collect();
        let mut reply = Reply {
            typed,
            commands: Vec::new(),
            sets: Vec::new(),
            outside: Vec::new(),
            unclosed: false,
        };
        // The depth of the open line `orders`, whether its quoted lines count, and what stands below it.
        let mut open: Option<(usize, bool, Vec<String>)> = None;
        for row in rows
            .into_iter()
            .filter(|row| row.depth <= 1 && !row.text.is_empty())
        {
            // Our own sentences can wrap to leave "orders." alone on a line, so a quoted line must be the bare word.
            let typed = row.depth == 0 && row.text.len() < 16 && !row.text.starts_with('#');
            let word = if typed {
                fold(&row.text)
            } else {
                row.text.to_lowercase()
            };
            match (&mut open, word.as_str()) {
                (Some(_), "end") => reply.sets.extend(open.take().map(|(.., lines)| lines)),
                (_, "orders") => {
                    reply.unclosed |= open.is_some_and(|(.., lines)| !lines.is_empty());
                    open = Some((row.depth, row.in_dispatch, Vec::new()));
                }
                // Our sheet is known by its comments, even if the rest of our mail has been cut away.
                (Some((1, is_sheet, _)), _) if row.text.starts_with('#') => *is_sheet = true,
                (Some((0, ..)), _) if row.depth > 0 => (reply.unclosed, open) = (true, None),
                (Some((_, false, _)), _) if row.depth > 0 => {}
                (Some((.., lines)), _) => match Command::parse(&row.text) {
                    Some(command) => reply.commands.push(command),
                    None => lines.push(row.text),
                },
                (None, _) => match Command::parse(&row.text).filter(|_| row.depth == 0) {
                    Some(command) => reply.commands.push(command),
                    None => reply.outside.push(row),
                },
            }
        }
        reply.unclosed |= open.is_some_and(|(.., lines)| !lines.is_empty());
        reply
            .sets
            .retain(|lines| lines.iter().any(|line| !line.starts_with('#')));
        reply.sets.dedup();
        reply
    }

    pub fn has_orders(&self) -> bool {
        self.unclosed || !self.sets.is_empty()
    }

    /// The orders, a line each; `None` if there are none.
    pub fn orders(&self, board: &Board) -> Result<Option<String>, Vec<Problem>> {
        let stray = |row: &&Row| {
            if row.depth == 0 {
                looks_like_order(&row.text, board)
            } else {
                row.in_dispatch && typed_into_quote(&row.text, board)
            }
        };
        let outside = |row: &Row| {
            let line = text::start(&row.text, 100);
            Problem::new(format!(
                "[{line}] looks like an order, but it stands outside the lines `orders` and `end`"
            ))
            .hint("put it between them, or delete it")
        };
        let mut problems: Vec<_> = self.outside.iter().filter(stray).map(outside).collect();
        if self.unclosed {
            problems.push(
                Problem::new("the line `orders` has no `end` below your orders")
                    .hint("add a line `end`"),
            );
        }
        if self.sets.len() > 1 {
            problems.push(
                Problem::new("this mail has more than one set of orders")
                    .hint("keep one, and delete the other"),
            );
        }
        if problems.is_empty() {
            Ok(self.sets.first().map(|lines| unwrapped(lines, board)))
        } else {
            Err(problems)
        }
    }
}

/// Our own mail shows turn orders only in lists, comments or quotes, so a bare one in it was typed by the player.
fn typed_into_quote(line: &str, board: &Board) -> bool {
    let moves = |order: &Order| {
        order.step().is_some() && !matches!(order, Order::Fire { .. } | Order::Cancel { .. })
    };
    line.starts_with(char::is_alphabetic)
        && !line.contains('`')
        && matches!(parse_line(line, board), Ok(Some(Line::Step { body: Some(Body::Order { order, .. }), .. })) if moves(&order))
}

/// Joins again a long order that the mail program broke in two. A message or comment never takes in the next line,
/// since that would hide a mistyped order.
fn unwrapped(lines: &[String], board: &Board) -> String {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        let stands_alone =
            || parse_line(line, board).is_ok() && !line.to_lowercase().starts_with("else ");
        let whole = joined
            .last()
            .filter(|last| may_be_wrapped(last, line) && !last.contains('#') && !stands_alone());
        match whole
            .map(|last| format!("{last} {line}"))
            .filter(|whole| matches!(parse_line(whole, board), Ok(Some(line)) if !matches!(line, Line::Say(_))))
        {
            Some(whole) => drop(joined.splice(joined.len() - 1.., [whole])),
            None => joined.push(line.clone()),
        }
    }
    joined.join("\n")
}

/// Outlook quotes with no marks, below a rule or a block of headers. Those, or our own first line, start a level too.
fn rows(body: &str) -> Vec<Row> {
    let lines: Vec<_> = text::lines(body)
        .take(MOST_LINES)
        .map(|line| one_line(&visible(line)))
        .filter(|line| !line.is_empty())
        .collect();
    let is_header = |line: &String, names: &[&str]| {
        names
            .iter()
            .any(|name| line.trim_start_matches('*').starts_with(name))
    };
    let (mut rows, mut unmarked, mut dispatches, mut in_dispatch) = (Vec::new(), 0, 0, false);
    for (i, line) in lines.iter().enumerate() {
        let text = line.trim_start_matches(['>', ' ']);
        let marks = line[..line.len() - text.len()].matches('>').count();
        let headers = is_header(line, &["From:"])
            && lines[i..]
                .iter()
                .take(4)
                .any(|line| is_header(line, &["Sent:", "Date:", "To:"]));
        if text == OPENING {
            dispatches += 1;
            in_dispatch = dispatches == 1;
        }
        if headers || text == OPENING && marks + unmarked == 0 {
            unmarked += 1;
        }
        rows.push(Row {
            text: text.to_owned(),
            depth: marks + unmarked,
            in_dispatch,
        });
        in_dispatch &= text != CLOSING;
    }
    rows
}
