//! Finding what a player typed in a reply, among greetings, signatures and the quoted mails below.
//!
//! `rows` tells the player's own lines from quoted ones. This file sorts them into commands and sets of orders, with no
//! board. `contents` then finds the orders and the prose, and `wrap` undoes the line breaks that a mail program made.

mod command;
mod contents;
mod rows;
mod shape;
mod wrap;

pub use command::Command;
pub use contents::Contents;

use super::Incoming;
use super::hints::is_sheet_comment;
use crate::text::fold;
use rows::Row;

pub struct Reply {
    pub commands: Vec<Command>,
    /// The sender's own lines, without what they quote.
    pub typed: Vec<String>,
    fences: Vec<Fence>,
    /// The other rows that the player may have typed.
    outside: Vec<Row>,
}

/// What stands below a line `orders`.
struct Fence {
    opening: Row,
    rows: Vec<Row>,
    /// The number of the row `end`.
    end: Option<usize>,
    /// Whether it is the order sheet of a mail of ours.
    is_sheet: bool,
}

impl Fence {
    /// Whether it is a set of orders from the player's earlier mail.
    fn is_quoted(&self) -> bool {
        self.opening.depth > 0 && !self.is_sheet
    }

    fn is_blank(&self) -> bool {
        self.rows.iter().all(|row| row.text.starts_with('#'))
    }

    fn is_all_quoted(&self) -> bool {
        self.is_quoted() && self.rows.iter().all(|row| row.depth > 0)
    }
}

impl Reply {
    pub fn read(mail: &Incoming) -> Reply {
        let mut reply = Reply::of_text(mail.text(), mail.may_be_wrapped);
        let says_nothing = reply.commands.is_empty() && reply.fences.iter().all(Fence::is_blank);
        if says_nothing && reply.typed.iter().all(|line| shape::is_sign_off(line)) {
            reply.commands.extend(Command::in_subject(&mail.subject));
        }
        reply
    }

    pub fn of_text(text: &str, may_be_wrapped: bool) -> Reply {
        let mut rows = rows::read(text, may_be_wrapped);
        let answers_own_mail = rows.iter().any(|row| row.in_dispatch && row.depth > 1)
            && !rows.iter().any(|row| row.in_dispatch && row.depth == 1);
        rows.retain(|row| row.depth <= 1);
        let own = rows.iter().filter(|row| row.depth == 0);
        let mut reader = Reader {
            reply: Reply {
                typed: own.map(|row| row.text.clone()).collect(),
                commands: Vec::new(),
                fences: Vec::new(),
                outside: Vec::new(),
            },
            open: None,
            answers_own_mail,
            has_content: false,
            has_signed_off: false,
        };
        for (i, row) in rows.iter().enumerate() {
            reader.add(row.clone(), &rows[i + 1..]);
        }
        reader.leave_fence();
        reader.reply
    }

    /// Whether it has a set of orders that is more than a quote.
    pub fn has_orders(&self) -> bool {
        let is_typed = |fence: &Fence| !fence.is_blank() && !fence.is_all_quoted();
        self.fences.iter().any(is_typed)
    }
}

struct Reader {
    reply: Reply,
    open: Option<Fence>,
    /// Whether the mail of ours that it quotes lies inside another quoted mail.
    answers_own_mail: bool,
    /// Whether more than a greeting has come.
    has_content: bool,
    has_signed_off: bool,
}

impl Reader {
    fn add(&mut self, row: Row, below: &[Row]) {
        let is_open = self.open.is_some();
        if is_word(&row, "orders") && !(is_open && row.may_be_tail() && !self.is_open_blank()) {
            self.leave_fence();
            self.open = Some(Fence {
                is_sheet: row.in_dispatch && row.depth > 0,
                opening: row,
                rows: Vec::new(),
                end: None,
            });
        } else if is_open && is_word(&row, "end") && !(row.may_be_tail() && ends_later(below)) {
            self.open
                .iter_mut()
                .for_each(|fence| fence.end = Some(row.number));
            self.has_content = true;
            self.leave_fence();
        } else if self
            .open
            .as_ref()
            .is_some_and(|fence| row.depth > fence.opening.depth)
        {
            self.leave_fence();
            self.add_outside(row);
        } else if is_open {
            self.add_inside(row);
        } else {
            self.add_outside(row);
        }
    }

    fn is_open_blank(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|fence| fence.rows.is_empty())
    }

    fn leave_fence(&mut self) {
        self.reply.fences.extend(self.open.take());
    }

    fn add_inside(&mut self, row: Row) {
        let Some(fence) = &mut self.open else {
            return;
        };
        // Our sheet is known by its comments, even if the rest of our mail has been cut away.
        if row.depth > 0 && !self.answers_own_mail && is_sheet_comment(&row.text) {
            fence.is_sheet = true;
        }
        match command_in(&row) {
            Some(command) if row.depth == 0 || fence.is_sheet => self.reply.commands.push(command),
            Some(_) => {}
            None => fence.rows.push(row),
        }
    }

    fn add_outside(&mut self, row: Row) {
        if row.depth > 0 {
            // Our own mails have that word only in a sentence, or between quotes.
            let is_check = row
                .text
                .trim_end_matches(['.', '!'])
                .eq_ignore_ascii_case("check");
            if is_check && !self.answers_own_mail && (row.in_dispatch || self.has_no_own_words()) {
                self.reply.commands.push(Command::Check);
            } else {
                self.reply.outside.push(row);
            }
            return;
        }
        // A signature may well have a line "Practice Manager".
        let is_meant = |command: &Command| !(self.has_signed_off && command.takes_any_words());
        match command_in(&row).filter(is_meant) {
            Some(command) => {
                self.has_content = true;
                self.reply.commands.push(command);
            }
            None => {
                let is_sign_off = shape::is_sign_off(&row.text);
                self.has_signed_off |= is_sign_off && self.has_content;
                self.has_content |= !is_sign_off;
                self.reply.outside.push(row);
            }
        }
    }

    /// Then all that the player typed lies within the quote.
    fn has_no_own_words(&self) -> bool {
        self.reply.typed.iter().all(|line| shape::is_sign_off(line))
    }
}

fn command_in(row: &Row) -> Option<Command> {
    if row.is_signature || row.text.contains('|') {
        return None;
    }
    // To miss a `check` would carry orders out. To miss any other command does no harm.
    let is_own_line = |command: &Command| !row.may_be_tail() || *command == Command::Check;
    Command::parse(&row.text).filter(is_own_line)
}

/// Our own sentences can wrap to leave "orders." alone on a line, so a quoted line must be the bare word.
fn is_word(row: &Row, word: &str) -> bool {
    if row.depth == 0 && row.text.len() < 16 && !row.text.starts_with('#') {
        fold(&row.text) == word
    } else {
        row.text.trim_end_matches(':').eq_ignore_ascii_case(word)
    }
}

/// Whether another `end` comes before any other set of orders.
fn ends_later(below: &[Row]) -> bool {
    let next = below
        .iter()
        .find(|row| is_word(row, "end") || is_word(row, "orders") && !row.may_be_tail());
    next.is_some_and(|row| is_word(row, "end"))
}
