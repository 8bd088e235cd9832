//! Labelled messages and their SHA-256 hashes.

use serde::Serialize;
use sha2::{Digest as _, Sha256};
use std::fmt::{Display, Write};

super::hex_bytes!(
    /// A hash, or 32 derived bytes.
    Digest, 32
);
super::hex_bytes!(
    /// Random, so that nothing signed for one game counts in another.
    GameId, 16
);

impl Digest {
    pub fn of(message: &str) -> Digest {
        Digest(Sha256::digest(message).into())
    }
}

impl GameId {
    /// What is hashed or signed: the kind's label, the game and the parts, a line each. Only the last part may
    /// hold a line feed, so no two messages have the same bytes.
    pub fn message(self, kind: &str, parts: &[&dyn Display]) -> String {
        let mut message = format!("estafette/v1/{kind}\n{self}\n");
        for part in parts {
            writeln!(message, "{part}").expect("a string can be written to");
        }
        message
    }

    pub fn hash(self, kind: &str, parts: &[&dyn Display]) -> Digest {
        Digest::of(&self.message(kind, parts))
    }

    /// Enough of the id to tell a player's games apart.
    pub fn short(self) -> String {
        hex::encode(&self.0[..4])
    }
}

/// JSON with sorted keys and no white space. For our data (integers, ASCII keys) this is RFC 8785.
pub fn canonical(value: &impl Serialize) -> String {
    let mut value = serde_json::to_value(value).expect("our data has only strings and numbers as keys");
    value.sort_all_objects();
    value.to_string()
}
