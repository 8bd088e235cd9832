//! Sorting the rows of a reply into commands, fences and the rest. It needs no board.

use super::command::ReplyCommand;
use super::fence::Fence;
use super::rows::{self, ReplyRow};
use super::shape;
use crate::adjudicator::{Bookmark, Token};
use crate::mail::incoming::{Incoming, without_links};
use crate::mail::outgoing::hints::is_sheet_comment;
use crate::mail::request::Request;
use crate::text::fold;

/// In bytes. A line that is as long is more than `orders` or `end` with some marks around it.
const TOO_LONG_FOR_ONE_WORD: usize = 16;

pub struct Reply {
    pub commands: Vec<ReplyCommand>,
    /// The sender's own lines, without what they quote.
    pub typed: Vec<String>,
    pub(super) fences: Vec<Fence>,
    /// The other rows that the player may have typed.
    pub(super) outside: Vec<ReplyRow>,
    /// Whether it has a line `Reply code` of its own, as the mails have that the page writes.
    pub(super) is_from_page: bool,
}

impl Reply {
    pub fn read(mail: &Incoming) -> Reply {
        let mut reply = Reply::of_text(mail.text(), mail.may_be_wrapped);
        let says_nothing = reply.commands.is_empty() && reply.fences.iter().all(Fence::is_blank);
        if says_nothing && reply.has_no_own_words() {
            reply
                .commands
                .extend(ReplyCommand::in_subject(&mail.subject));
        }
        reply
    }

    pub fn of_text(text: &str, may_be_wrapped: bool) -> Reply {
        let mut rows = rows::read(&without_links(text), may_be_wrapped);
        let answers_own_mail = rows.iter().any(|row| row.in_dispatch && row.depth > 1)
            && !rows.iter().any(|row| row.in_dispatch && row.depth == 1);
        rows.retain(|row| row.depth <= 1);
        let is_from_page = rows.iter().any(is_own_reply_code);
        rows.retain(|row| !is_own_reply_code(row) && !is_own_bookmark(row));
        if is_from_page {
            // The page writes no command among its orders, so a last "Rematch?" belongs to the message above.
            for row in &mut rows {
                row.follows_sentence = false;
            }
        }
        let own = rows.iter().filter(|row| !row.is_quoted());
        let reply = Reply {
            typed: own.map(|row| row.text.clone()).collect(),
            commands: Vec::new(),
            fences: Vec::new(),
            outside: Vec::new(),
            is_from_page,
        };
        let mut sorter = RowSorter {
            reply,
            open: None,
            answers_own_mail,
            has_content: false,
            has_signed_off: false,
        };
        for (at, row) in rows.iter().enumerate() {
            sorter.add(row.clone(), &rows[at + 1..]);
        }
        sorter.leave_fence();
        sorter.reply.leave_key_to_register();
        sorter.reply
    }

    /// The key in a mail that asks to register is for the club, and for no game.
    fn leave_key_to_register(&mut self) {
        let registers = |command: &_| matches!(command, ReplyCommand::Club(Request::Register(..)));
        if self.commands.iter().any(registers) {
            self.commands.retain(|command| !command.is_key());
        }
    }

    /// What stands after the word `key`, if the mail brings one.
    pub fn offered_key(&self) -> Option<&str> {
        self.commands.iter().find_map(|command| match command {
            ReplyCommand::Key(key) => Some(key.as_str()),
            _ => None,
        })
    }

    /// Whether it has a set of orders that is more than a quote.
    pub fn has_orders(&self) -> bool {
        let is_typed = |fence: &Fence| !fence.is_blank() && !fence.is_all_quoted();
        self.fences.iter().any(is_typed)
    }

    /// Then all that the player typed lies within the quote, or in the subject.
    fn has_no_own_words(&self) -> bool {
        self.typed.iter().all(|line| shape::is_sign_off(line))
    }
}

struct RowSorter {
    reply: Reply,
    open: Option<Fence>,
    /// Whether the mail of ours that it quotes lies inside another quoted mail.
    answers_own_mail: bool,
    /// Whether more than a greeting has come.
    has_content: bool,
    has_signed_off: bool,
}

impl RowSorter {
    fn add(&mut self, row: ReplyRow, below: &[ReplyRow]) {
        if self.opens_fence(&row) {
            self.leave_fence();
            self.open = Some(Fence::opened_by(row));
            return;
        }
        let Some(fence) = &mut self.open else {
            self.add_outside(row);
            return;
        };
        if closes_fence(&row, below) {
            fence.end = Some(row.number);
            self.has_content = true;
            self.leave_fence();
        } else if row.depth > fence.opening.depth {
            self.leave_fence();
            self.add_outside(row);
        } else {
            self.add_inside(row);
        }
    }

    /// Inside a fence, the word may be the tail of a wrapped line.
    fn opens_fence(&self, row: &ReplyRow) -> bool {
        let follows_orders = self
            .open
            .as_ref()
            .is_some_and(|fence| !fence.rows.is_empty());
        is_word(row, "orders") && !(follows_orders && row.may_be_tail())
    }

    fn leave_fence(&mut self) {
        self.reply.fences.extend(self.open.take());
    }

    fn add_inside(&mut self, row: ReplyRow) {
        let Some(fence) = &mut self.open else {
            return;
        };
        // Our sheet is known by its comments, even if the rest of our mail has been cut away.
        if row.is_quoted() && !self.answers_own_mail && is_sheet_comment(&row.text) {
            fence.is_sheet = true;
        }
        match command_in(&row) {
            Some(command) if !row.is_quoted() || fence.is_sheet => {
                self.reply.commands.push(command)
            }
            Some(_) => {}
            None => fence.rows.push(row),
        }
    }

    fn add_outside(&mut self, row: ReplyRow) {
        if row.is_quoted() {
            self.add_quoted(row);
            return;
        }
        if let Some(command) = command_in(&row) {
            // A signature may well have a line "Practice Manager".
            let may_be_signature = self.has_signed_off && command.takes_any_words();
            if !may_be_signature {
                self.has_content = true;
                self.reply.commands.push(command);
                return;
            }
        }
        if !shape::is_sign_off(&row.text) {
            self.has_content = true;
        } else if self.has_content {
            self.has_signed_off = true;
        }
        self.reply.outside.push(row);
    }

    fn add_quoted(&mut self, row: ReplyRow) {
        // Our own mails have that word only in a sentence, or between quotes.
        let word = row.text.trim_end_matches(['.', '!']);
        let is_typed_check = word.eq_ignore_ascii_case("check")
            && !self.answers_own_mail
            && (row.in_dispatch || self.reply.has_no_own_words());
        if is_typed_check {
            self.reply.commands.push(ReplyCommand::Check);
        } else {
            self.reply.outside.push(row);
        }
    }
}

/// It is neither an order nor talk, and must never be offered to the opponent.
fn is_own_reply_code(row: &ReplyRow) -> bool {
    let code = row.text.strip_prefix("Reply code ").unwrap_or(&row.text);
    let first_word = code.split(' ').next().unwrap_or_default();
    !row.is_quoted() && first_word.parse::<Token>().is_ok() && code.split(' ').count() <= 2
}

fn is_own_bookmark(row: &ReplyRow) -> bool {
    let word = row.text.strip_prefix(Bookmark::LABEL).unwrap_or(&row.text);
    !row.is_quoted() && Bookmark::parse(word.trim()).is_some()
}

fn command_in(row: &ReplyRow) -> Option<ReplyCommand> {
    if row.is_signature || row.text.contains('|') {
        return None;
    }
    // To miss a `check` would carry orders out. To miss any other command does no harm.
    let is_own_line =
        |command: &ReplyCommand| !row.may_be_tail() || *command == ReplyCommand::Check;
    ReplyCommand::parse(&row.text).filter(is_own_line)
}

/// Our own sentences can wrap to leave "orders." alone on a line, so a quoted line must be the bare word.
fn is_word(row: &ReplyRow, word: &str) -> bool {
    if !row.is_quoted() && row.text.len() < TOO_LONG_FOR_ONE_WORD && !row.text.starts_with('#') {
        fold(&row.text) == word
    } else {
        row.text.trim_end_matches(':').eq_ignore_ascii_case(word)
    }
}

/// An `end` that may be the tail of a wrapped line counts only if no other is to come.
fn closes_fence(row: &ReplyRow, below: &[ReplyRow]) -> bool {
    is_word(row, "end") && !(row.may_be_tail() && ends_later(below))
}

/// Whether another `end` comes before any other set of orders.
fn ends_later(below: &[ReplyRow]) -> bool {
    let next = below
        .iter()
        .find(|row| is_word(row, "end") || is_word(row, "orders") && !row.may_be_tail());
    next.is_some_and(|row| is_word(row, "end"))
}
