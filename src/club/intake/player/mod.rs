//! A player's mail about one game.
//!
//! `identify` finds whose seat it is for, and carries out signed orders. For any other mail, `contents` finds what it
//! holds. Orders go to `orders`, which may keep them `pending` until they are confirmed; questions go to `queries`;
//! and prose to `talk`. `old_code` knows a reply from before a change of key, and `undo` orders about a take-back.
//! `own_key` answers a player who brings in a key, and `key_change` signs that into the game. `no_seat` answers
//! someone who was sent a game's mail, and has no seat in it now.

mod contents;
mod identify;
mod key_change;
mod no_seat;
mod old_code;
mod orders;
mod own_key;
mod pending;
mod queries;
mod talk;
mod undo;

pub use identify::{handle_letter, handle_signed};
pub use pending::{PendingOrders, confirm_all};

use super::answer::{AnswerKind, Recipient, answer};
use super::arrival::Arrival;
use super::retry::{Doing, should_keep_mail};
use crate::adjudicator::{Game, Input, Moment, Resolution};
use crate::club::ClubContext;
use crate::club::games::{GameSummary, OpenGame};
use crate::club::outbox::Message;
use crate::club::state::Disposition;
use crate::engine::crypto::Key;
use crate::engine::record::{Player, Time};
use crate::error::Result;
use crate::mail::{Incoming, asks_something};

/// A mail, and the seat that it is from or claims to be.
pub struct PlayerMail<'a> {
    pub arrival: &'a Arrival,
    pub open: OpenGame<'a>,
    pub player: Player,
    pub recipient: Recipient,
}

impl PlayerMail<'_> {
    pub fn has_key(&self) -> bool {
        self.open.game.terms().players[self.player].key.is_some()
    }

    /// How many order files the game has of this player.
    pub fn order_files(&self) -> usize {
        self.open.game.files(self.player).len()
    }

    /// Whether it has their reply code, and comes from their address.
    pub fn is_surely_players(&self) -> bool {
        self.recipient.token.is_some() && self.doubt_of_sender().is_none()
    }

    /// Why someone else may have written it, even though it has the player's reply code.
    pub fn doubt_of_sender(&self) -> Option<String> {
        let on_file = self.recipient.bare_address();
        doubt_of_sender(&self.arrival.mail, on_file.as_deref())
    }

    /// Gives a refusal the link to the board, so that its reader can try again. No other answer has one, since a
    /// player may well pass on a rule or the help.
    pub fn with_board(&self, context: &ClubContext, mut message: Message) -> Message {
        if message.is_refusal {
            message.board_link = self.link_if_asked(context);
        }
        message
    }

    fn link_if_asked(&self, context: &ClubContext) -> Option<String> {
        let page = context.club.page()?;
        let game = &self.open.game;
        let view = game.view(Some(game.terms().side(self.player))).ok()?;
        if !asks_something(&view) {
            return None;
        }
        page.link(game, self.player, context.club.key_for(game))
    }

    /// Whoever sends the same again from an old link needs the present one.
    pub fn already_done(&self, context: &ClubContext) -> Message {
        Message {
            board_link: self.link_if_asked(context),
            ..Message::already_done()
        }
    }

    pub fn answer(&self, context: &mut ClubContext, message: Message) -> Result<Disposition> {
        let mut message = self.with_board(context, message);
        if message.is_refusal {
            self.point_to_running_games(context, &mut message);
        }
        answer(
            &mut context.outbox,
            self.arrival,
            &self.recipient,
            message,
            AnswerKind::Main,
        )
    }

    /// Whoever writes to a game that is over may mean another, in which their clock runs.
    fn point_to_running_games(&self, context: &ClubContext, message: &mut Message) {
        let game = context.games.with_id(self.open.game.terms().id);
        let is_over = game.is_some_and(|game| game.is_finished);
        let address = self.recipient.bare_address().unwrap_or_default();
        let seats = context.games.running_seats_of(&address);
        if !is_over || seats.is_empty() {
            return;
        }
        let notice = "If you meant one of your running games, reply to its latest mail:";
        message.notice.push(notice.to_owned());
        let statuses = seats.iter().map(|seat| seat.game.status.clone());
        message.details.extend(statuses);
    }

    /// Resolves orders. The game's own mail is the answer if they are accepted.
    pub fn submit(
        &mut self,
        context: &mut ClubContext,
        input: &Input,
        arrived: Time,
    ) -> Result<Disposition> {
        let when = Moment {
            arrived,
            ..self.arrival.moment(context.now)
        };
        let key = context.club.key_for(&self.open.game);
        let message = match self.open.game.resolve(input, key, when) {
            Ok(Resolution::Orders(player)) => {
                context.games.save(&self.open)?;
                let terms = self.open.game.terms();
                let side = terms.side(player).adjective();
                return Ok(Disposition::Done(format!(
                    "{}: accepted {side} orders",
                    terms.id.short()
                )));
            }
            Ok(_) => self.already_done(context),
            Err(error) if should_keep_mail(&error, Doing::Play) => return Err(error),
            Err(refusal) => Message::of_error(&refusal),
        };
        self.answer(context, message)
    }
}

/// Why a mail may not be from the address on file.
pub fn doubt_of_sender(mail: &Incoming, on_file: Option<&str>) -> Option<String> {
    if mail.from.as_deref() != on_file {
        Some("the mail did not come from your address".to_owned())
    } else if mail.fails_dmarc {
        Some("the referee's mail server reports that its sender may be forged".to_owned())
    } else {
        None
    }
}

/// Whether a reply code comes from the opponent's address. A reply to all hands it to everyone who is copied.
pub fn is_from_opponent(mail: &Incoming, game: &GameSummary, player: Player) -> bool {
    let is_from = |player: Player| mail.from.is_some() && game.addresses[player] == mail.from;
    is_from(player.other()) && !is_from(player)
}

/// Whether it replies to a mail that this player was sent before the club was restored to an earlier turn.
pub fn answers_lost_turn(mail: &Incoming, game: &Game, player: Player, key: &Key) -> bool {
    let Some(bookmark) = mail.bookmarks().next() else {
        return false;
    };
    let is_theirs = bookmark.game == game.terms().id.short() && bookmark.reader == player;
    is_theirs && bookmark.is_made_by(key) && !game.has_reached(&bookmark)
}
