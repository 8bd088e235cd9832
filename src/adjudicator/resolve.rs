//! Carrying out an input, and signing what came of it.

use super::Game;
use crate::crypto::Key;
use crate::error::{Error, Result, refuse};
use crate::record::*;
use crate::view::Status;

pub enum Input {
    /// A text with signed orders in it.
    Signed(String),
    /// Orders that came with a keyless player's token, which the referee has signed for them.
    Vouched(OrderFile),
    /// The opponent's record, in a direct game.
    Record(Box<GameFile>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resolution {
    Orders(Player),
    /// These orders had been taken in already.
    Repeat(Player),
    Record,
    /// The record holds nothing that this copy lacks. It is `behind` if this copy has more.
    OldRecord {
        behind: bool,
    },
}

impl Game {
    /// A refusal changes nothing.
    pub fn resolve(&mut self, input: &Input, key: &Key, now: Time) -> Result<Resolution> {
        let by = self.keeper(key)?;
        let mut next = self.clone();
        let resolution = match input {
            Input::Signed(text) => next.take_orders(&self.authenticate(text)?.1, by, key, now),
            Input::Vouched(file) => next.take_orders(file, by, key, now),
            Input::Record(theirs) => next.take_record(theirs, by, key, now),
        }?;
        *self = next;
        Ok(resolution)
    }

    fn take_orders(&mut self, file: &OrderFile, by: Party, key: &Key, now: Time) -> Result<Resolution> {
        let (header, orders) = file.read().or_else(refuse)?;
        let (player, hash) = (header.player, file.hash(self.terms().id));
        // A restored backup may have what came of a file from the opponent's record, without the file itself.
        let recorded = self.play.ledger.join(player) == Some(hash)
            || self.file.notes.iter().any(|note| note.player == player && note.order_file() == Some(hash));
        if recorded || self.has_taken(player, file) {
            return Ok(Resolution::Repeat(player));
        }
        let written = self.admit(header, &orders)?.program;
        let filed = self.filed(file, &written);
        // Play from the stored reading, exactly as every replay will.
        let (program, unread) = crate::play::program(&filed.reading.join("\n"), &self.terms().scenario);
        if !unread.0.is_empty()
            || !program.lines.iter().map(|line| &line.line).eq(written.lines.iter().map(|line| &line.line))
        {
            return refuse(
                "these orders can't be stored exactly as they were read: write them more briefly, with locale numbers",
            );
        }
        let before = (self.file.entries.len(), self.file.notes.len());
        for note in self.file.seats.iter_mut().filter(|note| note.player == player) {
            if let NoteBody::Seat(seat) = &mut note.says {
                seat.files.push(filed.clone());
            }
        }
        self.play.sittings[player]
            .iter_mut()
            .for_each(|sitting| sitting.take(&program, hash, header.signed, &self.play.ledger.table));
        if !program.messages.is_empty() {
            self.play.say(player, &program.messages);
            self.add_note(by, player, NoteBody::Message { file: hash, lines: program.messages.clone() }, key);
        }
        if program.resign {
            self.play.resign(player);
            self.add_note(by, player, NoteBody::Resignation { file: hash }, key);
        }
        self.advance(by, key, now)?;
        self.owe(player, Letter::Receipt, now);
        // The opponent isn't told even that standing orders have changed.
        if before != (self.file.entries.len(), self.file.notes.len()) {
            self.owe(player.other(), if by == Party::Referee { Letter::View } else { Letter::Record }, now);
        }
        Ok(Resolution::Orders(player))
    }

    /// Runs the seats that `by` holds, and signs their entry and the seats themselves. At the end it discloses them.
    pub(super) fn advance(&mut self, by: Party, key: &Key, now: Time) -> Result<()> {
        let game = self.terms().id;
        let steps = self
            .play
            .run(by)
            .map_err(|flaw| Error::Unusable(format!("a fault in Estafette: {}", flaw.describe(&self.file.terms))))?;
        if !steps.is_empty() {
            let (number, parent, time) =
                (self.file.entries.len() + 1, self.play.ledger.head(), (by == Party::Referee).then_some(now));
            let entry = Entry { number, by, parent, time, steps, signature: None }.signed(game, key);
            self.play.ledger.close(&entry, entry.hash(game));
            self.file.entries.push(entry);
        }
        for note in std::mem::take(&mut self.file.seats) {
            match note.says {
                NoteBody::Seat(seat) if self.play.status() == Status::Finished => {
                    self.add_note(by, note.player, NoteBody::Disclosure(seat), key)
                }
                says => self.file.seats.push(self.note(by, note.player, says, key)),
            }
        }
        Ok(())
    }

    pub(super) fn note(&self, by: Party, player: Player, says: NoteBody, key: &Key) -> Note {
        Note { by, player, after: self.file.entries.len(), head: self.play.ledger.head(), signature: None, says }
            .signed(self.terms().id, key)
    }

    fn add_note(&mut self, by: Party, player: Player, says: NoteBody, key: &Key) {
        self.file.notes.push(self.note(by, player, says, key));
        self.file.sort_notes();
    }

    /// A mail needs both ends' addresses. A later mail to a player holds all that an earlier one would have.
    pub(super) fn owe(&mut self, to: Player, letter: Letter, date: Time) {
        let from = self.terms().keeper(self.file.holder.player().unwrap_or(to));
        if self.file.mail.of(Party::Player(to)).and(self.file.mail.of(from)).is_some() {
            self.file.owed.retain(|owed| owed.to != to);
            self.file.owed.push(Owed { to, letter, date });
        }
    }
}
