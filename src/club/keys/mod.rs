//! The club's key, and those that it had before.
//!
//! The key that `club.toml` names is always the present one. This file finds the key for a game, `stored` reads and
//! writes the files, and `change` gives the club a new key and its games too.

mod change;
mod error;
mod stored;

pub use change::rekey_games;
pub use stored::{KeyFiles, KeysRead};

use super::Club;
use super::games::{GameSummary, Games};
use crate::adjudicator::{Bookmark, Game, Token};
use crate::engine::crypto::{Key, PublicKey};
use crate::engine::record::{Act, Party};
use crate::engine::view::Status;
use crate::error::Result;
use crate::text::{count, list};
use error::KeyChangeError;
use stored::OldKey;

impl Club {
    /// The key that this club signs with in a game: an old one if the game has that, and else the present one.
    pub fn key_for(&self, game: &Game) -> &Key {
        let mut old_keys = self.key_files.usable();
        old_keys.find(|key| fits(key, game)).unwrap_or(&self.key)
    }

    /// The same, for a command that needs nothing else of the club.
    pub fn into_key_for(self, game: &Game) -> Key {
        let mut old_keys = self.key_files.old.into_iter().filter_map(|old| old.key);
        old_keys.find(|key| fits(key, game)).unwrap_or(self.key)
    }

    /// Whether it is the club's key, or ever was.
    pub(super) fn has_had_key(&self, key: PublicKey) -> bool {
        key == self.key.public() || self.key_files.old.iter().any(|old| old.public == key)
    }

    /// Fails unless the game is this club's to keep. One that is over stays so when its old key is deleted.
    pub(super) fn check_keeps(&self, game: &Game) -> Result<()> {
        let Err(failure) = game.keeper(self.key_for(game)) else {
            return Ok(());
        };
        match self.key_files.with_fingerprint(&holders_fingerprint(game)) {
            Some(_) if game.public_view().status == Status::Finished => Ok(()),
            Some(old) => {
                let file = old.file.clone();
                Err(KeyChangeError::OldKeyMissing { file }.into())
            }
            None => Err(failure),
        }
    }

    /// The same by its summary, which may have been made when the club had other keys.
    pub(super) fn keeps(&self, game: &GameSummary) -> bool {
        match self.key_files.with_fingerprint(&game.key) {
            Some(old) => old.key.is_some() || game.is_finished,
            None => game.key == self.key_files.fingerprint,
        }
    }

    /// An old key may have been stolen, so its reply codes count only in a game that can take no other key.
    pub(super) fn honours(&self, token: &Token, game: &Game) -> bool {
        if game.terms().revision.reseeds() {
            game.verify_token(token, &self.key)
        } else {
            game.verify_token(token, self.key_for(game))
        }
    }

    /// Such a bookmark proves nothing.
    pub(super) fn has_old_key_of(&self, bookmark: &Bookmark) -> bool {
        let mut old_keys = self.key_files.usable();
        old_keys.any(|key| bookmark.is_made_by(key))
    }

    /// Fails if another command has changed the key since this one read it.
    pub(super) fn check_key_is_present(&self) -> Result<()> {
        if self.key_files.have_changed(&self.folder, &self.config)? {
            return Err(KeyChangeError::ChangedMeanwhile.into());
        }
        Ok(())
    }

    /// For a process that keeps running: reads the keys again, if another command has changed them.
    pub fn follow_key_change(&mut self) -> Result<()> {
        if self.key_files.have_changed(&self.folder, &self.config)? {
            let read = self.key_files.read_again(&self.folder, &self.config)?;
            self.key = read.present;
            self.key_files = read.files;
        }
        Ok(())
    }
}

fn fits(key: &Key, game: &Game) -> bool {
    game.keeper(key).is_ok() || game.signer(key).is_ok()
}

/// Of the key that signs for whoever holds this copy. A public copy has none.
pub fn holders_fingerprint(game: &Game) -> String {
    let holder = match game.file().holder.player() {
        Some(player) => Party::Player(player),
        None => Party::Referee,
    };
    let key = game.terms().key(holder);
    key.map(PublicKey::fingerprint).unwrap_or_default()
}

/// Whether the referee has changed its key since the game had so many entries.
pub fn has_rekeyed_since(game: &Game, entries: usize) -> bool {
    let mut later = game.file().entries.iter().skip(entries);
    later.any(|entry| matches!(entry.act, Some(Act::Rekey { .. })))
}

/// Whether the present key made it, or the old key that its game still has. Whoever has stolen an old key must not be
/// able to have any other game held.
pub fn is_genuine(bookmark: &Bookmark, games: &Games) -> bool {
    let club = games.club;
    let game = games.get(&bookmark.game);
    let old = game.and_then(|game| club.key_files.with_fingerprint(&game.key));
    let old_key = old.and_then(|old| old.key.as_ref());
    bookmark.is_made_by(&club.key) || old_key.is_some_and(|key| bookmark.is_made_by(key))
}

/// For the moderator: a line for each old key that is still there, on what needs it.
pub fn old_key_lines(games: &Games) -> Vec<String> {
    let old_keys = games.club.key_files.old.iter();
    old_keys
        .filter(|old| old.key.is_some())
        .map(|old| old_key_line(old, games))
        .collect()
}

fn old_key_line(old: &OldKey, games: &Games) -> String {
    let mut running = Vec::new();
    let mut finished = 0;
    for (code, known) in &games.known.by_code {
        match games.get(code) {
            Some(game) if game.key != old.fingerprint => {}
            Some(game) if game.is_finished => finished += 1,
            Some(_) => running.push(code.clone()),
            // Nothing tells which key a game has whose file can't be read.
            None if !known.is_gone && !known.is_over => running.push(code.clone()),
            None => {}
        }
    }
    let file = &old.file;
    if !running.is_empty() {
        let codes = list(running, "and");
        return format!("The old key {file} is still NEEDED, by {codes}.");
    }
    if finished == 0 {
        return format!("The old key {file} is needed by no game. You may delete it.");
    }
    format!(
        "The old key {file} is needed by no running game. Without it you can't change the result of {}.",
        count(finished, "finished game")
    )
}
