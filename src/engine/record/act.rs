//! What a referee's entry can record besides play: a moderator's act, or news for the clock.

use super::{Party, Period, Player, Terms, TermsError, Time};
use crate::engine::crypto::PublicKey;
use crate::text::list;
use serde::{Deserialize, Serialize};

/// In characters.
pub const LONGEST_REASON: usize = 500;
/// For one player in one game.
pub(super) const MOST_LEAVES: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
pub enum Act {
    /// The mail that asks for this player's orders has gone out.
    Sent {
        player: Player,
    },
    Remind {
        player: Player,
    },
    /// The referee was down.
    Down {
        from: Time,
        to: Time,
    },
    Leave {
        player: Player,
        length: Period,
    },
    /// These players have missed their deadline.
    Timeout {
        players: Vec<Player>,
    },

    Extend {
        player: Player,
        by: Period,
    },
    Pause,
    Resume,
    Replace {
        player: Player,
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<PublicKey>,
    },
    /// With no key, the player goes on by reply.
    Key {
        player: Player,
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<PublicKey>,
    },
    /// The address itself is not in the record.
    Address {
        player: Player,
    },
    /// The referee's key from the next entry on.
    Rekey {
        key: PublicKey,
    },
    /// With no winner, a draw.
    Rule {
        #[serde(skip_serializing_if = "Option::is_none")]
        winner: Option<Player>,
    },
    Forfeit {
        player: Player,
    },
    Annul,
}

/// Why an act can't be done.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ActError {
    #[error("only a referee can do that, once the game is set up")]
    NoReferee,
    #[error(
        "it needs a reason, of up to {LONGEST_REASON} characters: give --reason, or `because` in a mail"
    )]
    BadReason,
    #[error("the game is over")]
    GameOver,
    #[error("this game has no clock")]
    NoClock,
    #[error("no mail of that player's was waiting to go out")]
    NoMailWaiting,
    #[error("no reminder is owed")]
    NoReminderOwed,
    #[error("that downtime makes no difference")]
    NeedlessDowntime,
    #[error("the leave that is left is {}", .left.words())]
    BadLengthOfLeave { left: Period },
    #[error("leave may be taken {MOST_LEAVES} times in a game")]
    TooManyLeaves,
    #[error("that deadline has not been missed")]
    NotOverdue,
    #[error("that is no time at all")]
    EmptyExtension,
    #[error("the game is paused already")]
    PausedAlready,
    #[error("the game is not paused")]
    NotPaused,
    #[error("in a game of revision 1 the referee keeps its key to the end")]
    NoRekeying,
    #[error("that is the referee's key already")]
    SameKey,
    /// A new player or key would leave terms that no game could be played on.
    #[error(transparent)]
    Terms(#[from] TermsError),
}

impl Act {
    /// Whether it is the moderator's, and so needs a reason.
    pub fn is_moderators(&self) -> bool {
        !matches!(
            self,
            Act::Sent { .. }
                | Act::Remind { .. }
                | Act::Down { .. }
                | Act::Leave { .. }
                | Act::Timeout { .. }
        )
    }

    /// Whether it gives the result. Only such an act may follow the end of a game.
    pub fn decides(&self) -> bool {
        matches!(self, Act::Rule { .. } | Act::Forfeit { .. } | Act::Annul)
    }

    /// The players whose seat, key or address changes hands. With the referee's key, both seats do.
    pub fn handovers(&self) -> Vec<Player> {
        match *self {
            Act::Replace { player, .. } | Act::Key { player, .. } | Act::Address { player } => {
                vec![player]
            }
            Act::Rekey { .. } => Player::BOTH.into(),
            _ => Vec::new(),
        }
    }

    /// In the past tense, by the terms as they stood before it. `None` for the clock's routine.
    pub fn words(&self, terms: &Terms) -> Option<String> {
        let name = |player: &Player| terms.name(Party::Player(*player));
        let words = match self {
            Act::Sent { .. } | Act::Remind { .. } => return None,
            Act::Down { from, to } => {
                let length = Period::of(*to - *from).words();
                format!("The referee was down for {length}, which counted against nobody")
            }
            Act::Leave { player, length } => {
                format!("{} took {} of leave", name(player), length.words())
            }
            Act::Timeout { players } => {
                let names = list(players.iter().map(name), "and");
                format!("{names} missed the deadline")
            }
            Act::Extend { player, by } => {
                format!("The moderator gave {} {} more", name(player), by.words())
            }
            Act::Pause => "The moderator paused the game".to_owned(),
            Act::Resume => "The moderator resumed the game".to_owned(),
            Act::Replace {
                player,
                name: successor,
                key,
            } => {
                let former = name(player);
                let key = key_words(*key);
                format!("The moderator replaced {former} with {successor}, who has {key}")
            }
            Act::Key { player, key } => {
                let key = key_words(*key);
                // A player may bring in a key of their own, with no moderator.
                format!("The referee let {} go on with {key}", name(player))
            }
            Act::Address { player } => {
                format!("The moderator changed the address of {}", name(player))
            }
            Act::Rekey { key } => {
                let key = key_words(Some(*key));
                format!("The moderator gave the referee {key}")
            }
            Act::Rule { winner } => match winner {
                Some(winner) => format!("The moderator ruled that {} had won", name(winner)),
                None => "The moderator ruled the game a draw".to_owned(),
            },
            Act::Forfeit { player } => {
                format!("The moderator recorded a forfeit by {}", name(player))
            }
            Act::Annul => "The moderator annulled the game".to_owned(),
        };
        Some(words)
    }
}

fn key_words(key: Option<PublicKey>) -> String {
    match key {
        Some(key) => format!("the key {}", key.fingerprint()),
        None => "no key".to_owned(),
    }
}
