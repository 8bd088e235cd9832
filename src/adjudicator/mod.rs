//! The adjudicator: (game file, input, key, time) gives a new game file, with the mails that are owed written in it.
//!
//! It keeps no state and touches no disk, and the same inputs give the same file, byte for byte.
//!
//! This file opens a [`Game`]. Each of the others adds what can be done with one, and `error` lists all that is refused.
//!
//! - Starting: `create`, and `recover` for a copy that was lost.
//! - Before orders are signed: `desk` reads free words and checks them, `seal` puts hashes in the place of messages, and `token` stands in for a player's key.
//! - Taking an input: `resolve`, with `validate` and `quota` for orders, `undo` for those about a take-back, and `direct`
//!   for an opponent's record. `practice` plays the bot's seat.
//! - The referee's acts: `moderate` and `clock`.
//! - After any change: `keeper` signs what came of it, and `letters` notes the mails owed.
//! - For readers: `redact`, `deadline` and `bookmark`.

mod bookmark;
mod clock;
mod create;
mod deadline;
mod desk;
mod direct;
mod error;
mod keeper;
mod letters;
mod moderate;
mod practice;
mod quota;
mod recover;
mod redact;
mod resolve;
mod seal;
mod token;
mod undo;
mod validate;

pub use bookmark::Bookmark;
pub use create::{BotSeat, DirectMailboxes, Entrant, NewGame, built_in_doctrines};
pub use desk::{Checked, Desk, Diagnosis, Procedure, Understood};
pub use error::{
    CopyError, FileProblem, InternalError, ModerationError, OrdersError, RecordError,
    RecoveryError, StartError,
};
pub use moderate::{Moderation, check_public, check_reason};
pub use resolve::{Input, Moment, Resolution};
pub use seal::Sealer;
pub use token::Token;
pub use validate::SignedOrders;

use crate::engine::audit::Audit;
use crate::engine::crypto::{Digest, Key};
use crate::engine::play::Play;
use crate::engine::record::{
    ByPlayer, Damage, Flaw, GameFile, Header, Holder, Player, StoredOrders, Terms, Time,
};
use crate::engine::scenario::Side;
use crate::engine::view::View;
use crate::error::Result;

/// One copy of a game, replayed to its present state.
#[derive(Clone)]
pub struct Game {
    file: GameFile,
    play: Play,
}

impl Game {
    /// Checks the file's signatures, and replays it.
    pub fn open(file: GameFile) -> Result<Game> {
        let flawed = |flaw: Flaw| CopyError::Flawed(flaw.describe(&file.terms));
        for player in Player::BOTH {
            if file.holder.may_see(player) && file.seat(player).is_none() {
                return Err(flawed(Damage::HoldersSeatMissing.into()).into());
            }
        }
        let play = replay(&file).map_err(flawed)?;
        Ok(Game { file, play })
    }

    pub fn file(&self) -> &GameFile {
        &self.file
    }

    /// As they stand, after any bids and replacements.
    pub fn terms(&self) -> &Terms {
        &self.play.ledger.terms
    }

    /// The side of a player's copy.
    pub fn own_side(&self) -> Option<Side> {
        let player = self.file.holder.player()?;
        Some(self.terms().side(player))
    }

    /// The player of a side whose seat this copy has.
    fn seated(&self, side: Side) -> Result<Player> {
        let player = self.terms().player(side);
        match self.play.runners[player] {
            Some(_) => Ok(player),
            None => Err(CopyError::NoSeat(side).into()),
        }
    }

    /// The same for a reader, who with `None` is a spectator and needs no seat.
    fn reader(&self, side: Option<Side>) -> Result<Option<Player>> {
        side.map(|side| self.seated(side)).transpose()
    }

    /// What a side may know, or with `None` what a spectator may.
    pub fn view(&self, side: Option<Side>) -> Result<View> {
        Ok(self.play.view(self.reader(side)?))
    }

    pub fn public_view(&self) -> View {
        self.play.view(None)
    }

    /// A side's copy of the game file, or with `None` a spectator's.
    pub fn export(&self, side: Option<Side>) -> Result<GameFile> {
        let holder = match self.reader(side)? {
            Some(player) => Holder::from(player),
            None => Holder::Public,
        };
        Ok(self.file.copy_for(holder))
    }

    /// Its signatures were checked when it was opened, and any later ones are its holder's own.
    pub fn audit(&self) -> Audit {
        Audit::after(&self.file, Ok(self.play.ledger.hashes()))
    }

    /// The order files that a player's seat has taken in, if this copy has it.
    pub fn files(&self, player: Player) -> &[StoredOrders] {
        match self.file.seat(player) {
            Some(seat) => seat.stored_files(),
            None => &[],
        }
    }

    /// Whether this was ever a position of the game.
    pub fn had_position(&self, position: Digest) -> bool {
        let ledger = &self.play.ledger;
        ledger.had_position(position, ledger.entries())
    }

    /// The hash of the last entry, or of the terms.
    pub fn head(&self) -> Digest {
        self.play.ledger.head()
    }

    /// The hash of the order file by which a player joined, once they have.
    pub fn join_of(&self, player: Player) -> Option<Digest> {
        self.play.ledger.join(player)
    }

    /// The header for orders of this player in the present position.
    pub fn header(&self, player: Player, signed: Time) -> Header {
        Header {
            game: self.terms().id,
            player,
            position: self.play.ledger.present_position(),
            signed,
        }
    }

    /// The player whose key this is.
    pub fn signer(&self, key: &Key) -> Result<Player> {
        let key = key.public();
        for player in Player::BOTH {
            if self.terms().players[player].key == Some(key) {
                return Ok(player);
            }
        }
        let fingerprint = key.fingerprint();
        Err(CopyError::NotAPlayersKey { fingerprint }.into())
    }

    /// Signs orders for the present position. It doesn't validate them, and changes nothing.
    pub fn sign(&self, orders: &str, key: &Key, now: Time) -> Result<String> {
        let header = self.header(self.signer(key)?, now);
        Ok(self.sealer(key).armoured(header, orders)?)
    }
}

/// Authenticates a file, and replays it with every seat that it has.
fn replay(file: &GameFile) -> Result<Play, Flaw> {
    let hashes = file.authenticate()?;
    let mut seats = ByPlayer::new(|player| file.seat(player));
    if let Ok(play) = Play::replay(file, &hashes, &seats) {
        return Ok(play);
    }
    // A false disclosure by someone else is a matter for the audit, and must not stop the holder seeing the game.
    for player in Player::BOTH {
        let is_holders = file.secret_seat(player).is_some() || file.holder == Holder::from(player);
        if !is_holders {
            seats[player] = None;
        }
    }
    Play::replay(file, &hashes, &seats)
}
