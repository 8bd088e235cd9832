//! Replaying a record. Each seat that is at hand runs again, and must take the very steps recorded for it.

use super::{Play, Sitting, program};
use crate::crypto::Digest;
use crate::record::{ByPlayer, Entry, Filed, Flaw, GameFile, Kind, Ledger, Note, NoteBody, Player, Step};
use crate::rules::Action;
use crate::seat::read_doctrines;
use std::sync::Arc;

impl Play {
    /// `hashes` come from authenticating the file, and `seats` are notes of it.
    pub fn replay(file: &GameFile, hashes: &[Digest], seats: &ByPlayer<Option<&Note>>) -> Result<Play, Flaw> {
        let terms = &file.terms;
        let texts: Vec<_> = terms.doctrines.iter().map(|(name, lines)| (name.as_str(), lines.join("\n"))).collect();
        let doctrines = read_doctrines(texts.iter().map(|(name, text)| (*name, text.as_str())), &terms.scenario);
        let doctrines = Arc::new(
            doctrines.map_err(|problem| Flaw::Damage(format!("a doctrine can't be read: {}", problem.cause)))?,
        );
        if let Some(note) = file.notes.iter().chain(&file.seats).find(|note| note.by != terms.keeper(note.player)) {
            return Err(Flaw::lie(note.by, None, "it speaks for a seat that the signer doesn't hold"));
        }
        let sitting = |player| Some(Sitting::new(terms, player, &seats[player]?.seat()?.seed, doctrines.clone()));
        let mut play = Play {
            ledger: Ledger::new(terms.clone(), hashes[0]),
            sittings: ByPlayer::new(sitting),
            history: Vec::new(),
        };
        let mut files = ByPlayer::new(|player| seats[player].and_then(Note::seat).map_or(&[][..], |seat| &seat.files));
        for after in 0..=file.entries.len() {
            for player in Player::BOTH {
                while let Some(filed) = files[player].first().filter(|filed| filed.after == after) {
                    play.check_idle(player)?;
                    play.refile(player, filed)?;
                    files[player] = &files[player][1..];
                }
            }
            for note in file.notes.iter().filter(|note| note.after == after) {
                if let NoteBody::Message { lines, .. } = &note.says {
                    play.say(note.player, lines);
                }
            }
            if let Some(entry) = file.entries.get(after) {
                entry.steps.iter().try_for_each(|step| play.retrace(entry, step, seats))?;
                play.ledger.close(entry, hashes[after + 1]);
            }
        }
        if let Some(player) = Player::BOTH.into_iter().find(|&player| !files[player].is_empty()) {
            return Err(Flaw::lie(terms.keeper(player), None, "a seat's order files are out of sequence"));
        }
        let resignations = file.notes.iter().filter(|note| matches!(note.says, NoteBody::Resignation { .. }));
        match resignations.min_by_key(|note| (note.after, note.player)) {
            Some(note) => play.resign(note.player),
            // A seat says nothing of the orders that came after it was signed.
            None => Player::BOTH
                .into_iter()
                .filter(|&player| {
                    seats[player].is_some_and(|seat| seat.after == file.entries.len() && !file.entries.is_empty())
                })
                .try_for_each(|player| play.check_idle(player))?,
        }
        Ok(play)
    }

    fn refile(&mut self, player: Player, filed: &Filed) -> Result<(), Flaw> {
        let (terms, order_file) = (&self.ledger.terms, filed.order_file());
        let unreadable = || Flaw::lie(terms.keeper(player), None, "a seat holds an order file that can't be read");
        let (header, _) = order_file.read().map_err(|_| unreadable())?;
        let (program, problems) = program(&filed.reading.join("\n"), &terms.scenario);
        if !problems.0.is_empty() {
            return Err(unreadable());
        }
        if let Some(sitting) = &mut self.sittings[player] {
            sitting.take(&program, order_file.hash(terms.id), header.signed, &self.ledger.table);
        }
        Ok(())
    }

    /// A referee's seat acts as soon as it can, so one that has stopped must have nothing to do.
    fn check_idle(&mut self, player: Player) -> Result<(), Flaw> {
        let terms = self.ledger.terms.clone();
        if terms.kind == Kind::Direct {
            // Only to bring the seat up to date: it is its player's own business whether it acts.
            let mut probe = self.clone();
            if probe.propose(player).is_none() {
                *self = probe;
            }
        } else if self.propose(player).is_some() {
            let what =
                format!("play stops to ask the {}, though their orders give the answer", terms.side(player).people());
            return Err(Flaw::lie(terms.keeper(player), Some(self.ledger.entries()), what));
        }
        Ok(())
    }

    /// Follows a recorded step, and holds it against what its seat would do.
    fn retrace(&mut self, entry: &Entry, step: &Step, seats: &ByPlayer<Option<&Note>>) -> Result<(), Flaw> {
        let (player, terms) = (step.player(), self.ledger.terms.clone());
        let expected = match (step, &self.sittings[player]) {
            (_, None) => return self.follow(entry.by, step),
            (Step::Commit { .. }, Some(sitting)) => Some(sitting.commit(&terms)),
            _ => self.propose(player),
        };
        // What anyone can see to be false comes first.
        self.follow(entry.by, step)?;
        if expected.as_ref() == Some(step) {
            return Ok(());
        }
        let who = terms.side(player).people();
        let lie = |block, what: String| Err(Flaw::Lie { by: entry.by, entry: Some(entry.number), block, what });
        match (step, expected) {
            (Step::Commit { .. }, _) => {
                let by = seats[player].map_or(entry.by, |seat| seat.by);
                Err(Flaw::lie(
                    by,
                    Some(entry.number),
                    format!("the {who} are bound to a seed that is not the one given for them"),
                ))
            }
            (
                Step::Play { action: action @ (Action::Deal | Action::Shuffle), seal, .. },
                Some(Step::Play { seal: fair, .. }),
            ) => {
                let block = seal.keys().find(|label| seal.get(label) != fair.get(label)).copied();
                let (label, mixing) =
                    (crate::text::join(block, ""), if *action == Action::Deal { "deal" } else { "shuffle" });
                lie(
                    block,
                    format!(
                        "block {label} is not sealed with the face that a fair {mixing} of the {who}' blocks gives it"
                    ),
                )
            }
            // A direct player signs their own actions, so no order file need stand behind them.
            _ if terms.kind == Kind::Direct => {
                self.sittings[player].iter_mut().for_each(|sitting| sitting.seat.drop_orders());
                Ok(())
            }
            (Step::Play { action, .. }, _) => {
                lie(action.labels().next(), format!("the {who} are made to do what their orders don't say"))
            }
            _ => lie(None, format!("the {who} are made to join without their signed `join`")),
        }
    }
}
