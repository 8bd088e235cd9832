//! A mark in the Message-ID, the last lines and the link of a referee's mail, which says how far the game had got.
//!
//! A reply brings it back in its thread or its quote, and the page puts it into the mail that it writes. The referee
//! can check one with its key alone, so a referee whose files have been restored from a backup learns that it has
//! mailed a later history, and no player can make it believe that falsely.
//! Each player gets their own, so it also shows whose reply that is, when the reply code can no longer be checked.

use super::Game;
use crate::engine::crypto::{Digest, GameId, Key};
use crate::engine::record::Player;
use crate::text::{from_hex, hex};
use serde::{Deserialize, Serialize};
use std::fmt;
use subtle::ConstantTimeEq;

const PREFIX: &str = "at";

/// The start of a hash.
type Short = [u8; 8];

/// Written `at-GAME-READER-ENTRIES-HEAD-SEAL`. It gives its holder no power over the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The start of the game's id.
    pub game: String,
    pub reader: Player,
    entries: usize,
    /// Of the last entry.
    head: Short,
    seal: Short,
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Bookmark {
            game,
            reader,
            entries,
            head,
            seal,
        } = self;
        let reader = u8::from(*reader);
        let head = hex(head);
        let seal = hex(seal);
        write!(f, "{PREFIX}-{game}-{reader}-{entries}-{head}-{seal}")
    }
}

impl Bookmark {
    /// What stands before it in a mail's text.
    pub const LABEL: &str = "Bookmark";

    /// As it stands in a mail's text.
    pub fn line(&self) -> String {
        format!("{} {self}", Bookmark::LABEL)
    }

    /// Every one in a text or a Message-ID, whoever made it.
    pub fn all_in(text: &str) -> impl Iterator<Item = Bookmark> {
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
            .filter_map(Bookmark::parse)
    }

    pub fn is_made_by(&self, key: &Key) -> bool {
        self.seal.ct_eq(&self.true_seal(key)).into()
    }

    pub fn parse(word: &str) -> Option<Bookmark> {
        let parts: Vec<_> = word.split('-').collect();
        let [PREFIX, game, reader, entries, head, seal] = parts[..] else {
            return None;
        };
        Some(Bookmark {
            game: game.to_owned(),
            reader: reader.parse::<u8>().ok()?.try_into().ok()?,
            entries: entries.parse().ok()?,
            head: from_hex(head)?,
            seal: from_hex(seal)?,
        })
    }

    /// It is derived for no game, since the referee may have lost the game and so its whole id.
    fn true_seal(&self, key: &Key) -> Short {
        let secrets = key.secrets(GameId([0; 16]));
        let reader = u8::from(self.reader);
        let head = hex(&self.head);
        short(secrets.derive("bookmark", &[&self.game, &reader, &self.entries, &head]))
    }
}

fn short(Digest(bytes): Digest) -> Short {
    std::array::from_fn(|i| bytes[i])
}

impl Game {
    pub fn bookmark(&self, reader: Player, key: &Key) -> Bookmark {
        let mut bookmark = Bookmark {
            game: self.terms().id.short(),
            reader,
            entries: self.file.entries.len(),
            head: short(self.head()),
            seal: Short::default(),
        };
        bookmark.seal = bookmark.true_seal(key);
        bookmark
    }

    /// Whether this copy's history holds the entry that a bookmark names.
    pub fn has_reached(&self, bookmark: &Bookmark) -> bool {
        let hash = self.play.ledger.hashes().get(bookmark.entries);
        hash.is_some_and(|&hash| short(hash) == bookmark.head)
    }
}
