//! What one of our mails is, in a header of its own. A club's outbox goes by this, whichever command wrote the mail.

use crate::adjudicator::Token;
use crate::engine::record::{Player, Time};
use serde::{Deserialize, Serialize};

pub const HEADER: &str = "X-Estafette";

/// It holds nothing that the mail's reader may not know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MailLabel {
    pub kind: MailKind,
    /// The seat whose holder it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Addressee>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answered>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MailKind {
    /// A player's whole view, which asks for their orders if any are due.
    View,
    /// Any other mail of a game: a notice, an answer, a record or signed orders.
    Game,
    /// With the deadline that it tells of.
    Reminder(Time),
    LastCall(Time),
    /// To the moderator.
    Report,
    /// To a member or a stranger, about no game of theirs.
    #[default]
    Club,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Addressee {
    /// The start of the game's id.
    pub game: String,
    pub player: Player,
    /// How many entries the game had.
    pub entry: usize,
    /// Orders the mails of one entry: its notes, and the reader's own order files.
    pub part: usize,
}

/// The mail that this one answers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    pub arrived: Time,
    pub trust: Trust,
    /// It only asked for a take-back or brought a key, so its answer earns no time back and starts no grace again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gains_no_time: bool,
    /// Its answer asks for a `confirm`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_read_back: bool,
}

/// What a mail has shown of its sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trust {
    /// The club doesn't know the address.
    Stranger,
    /// It asked for nothing, and may be an away message that doesn't say so.
    Idle,
    /// Only its From address speaks for it.
    Claimed,
    /// By a signature or a secret code.
    Proven,
}

impl MailLabel {
    pub fn of_kind(kind: MailKind) -> MailLabel {
        MailLabel {
            kind,
            ..MailLabel::default()
        }
    }

    /// A header may be folded only at a space, so there is one after each comma.
    pub(super) fn header(&self) -> String {
        let json = serde_json::to_string(self).expect("a label can be written");
        json.replace(',', ", ")
    }

    pub(super) fn read(headers: &mail_parser::Message) -> MailLabel {
        let own = headers
            .header_raw(HEADER)
            .and_then(|json| serde_json::from_str(json).ok());
        own.unwrap_or_else(|| MailLabel::guess(headers))
    }

    /// An outbox may still hold mail from before there were labels. A game's has its reply code in its Message-ID.
    fn guess(headers: &mail_parser::Message) -> MailLabel {
        let id = headers.message_id().unwrap_or_default();
        let Some(token) = Token::all_in(id).next() else {
            return MailLabel::default();
        };
        let is_answer = headers
            .header_raw("Auto-Submitted")
            .is_some_and(|value| value.contains("auto-replied"));
        let kind = if is_answer {
            MailKind::Game
        } else {
            MailKind::View
        };
        MailLabel::for_token(kind, &token)
    }

    /// The label of a mail that carried this token.
    pub fn for_token(kind: MailKind, token: &Token) -> MailLabel {
        let seat = Addressee {
            game: token.game.clone(),
            player: token.player,
            entry: token.after,
            part: 0,
        };
        MailLabel {
            kind,
            seat: Some(seat),
            answers: None,
        }
    }

    pub fn is_for(&self, game: &str, player: Player) -> bool {
        self.seat
            .as_ref()
            .is_some_and(|seat| seat.game == game && seat.player == player)
    }

    /// Whether anyone could have brought it about, by forging an address.
    pub fn is_unproved(&self) -> bool {
        self.answers
            .is_some_and(|answered| answered.trust != Trust::Proven)
    }
}
