//! All the ways in which the adjudicator turns something down. In each case the game stays as it was.
//!
//! What is wrong with one line of orders is a [`Problem`] of the order language or the rules, and is not listed here.

use super::quota::{MOST_FILES_WITHOUT_EFFECT, MOST_MESSAGES};
use crate::engine::crypto::GameId;
use crate::engine::orders::{Problem, TOO_LARGE};
use crate::engine::record::{
    ActError, Damage, DescribedFlaw, OrderFileError, TermsError, UndoError, WordsError,
};
use crate::engine::scenario::Side;
use crate::error::{Cause, Class};

/// Why this copy of a game can't be used, or not for that, or not with that key.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error("{0}. `estafette verify` tells more")]
    Flawed(DescribedFlaw),
    /// Found on going through its past again.
    #[error(transparent)]
    FlawedPast(DescribedFlaw),
    #[error("this copy of the game doesn't hold the {} seat", .0.adjective())]
    NoSeat(Side),
    #[error("only the referee's copy of this game can resolve orders: send them to the referee")]
    NotTheReferees,
    #[error("this is a public record: `estafette accept` starts your own copy from it")]
    PublicRecord,
    #[error("this key, {fingerprint}, is not the key of {holder}, whose copy this is")]
    NotTheHoldersKey { fingerprint: String, holder: String },
    #[error(
        "this key, {fingerprint}, is not the key of either player in this game. If the key is new to it, use the game file of your latest mail"
    )]
    NotAPlayersKey { fingerprint: String },
}

impl Cause for CopyError {
    fn class(&self) -> Class {
        match self {
            CopyError::Flawed(_)
            | CopyError::FlawedPast(_)
            | CopyError::NotTheReferees
            | CopyError::PublicRecord => Class::Unusable,
            CopyError::NoSeat(_)
            | CopyError::NotTheHoldersKey { .. }
            | CopyError::NotAPlayersKey { .. } => Class::Refused,
        }
    }
}

/// Why a game is not created, or an invitation to one not accepted.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{scenario} has no such optional rule to leave out")]
    NoSuchOptionalRule { scenario: String },
    #[error(
        "in a direct game you are one of the players: say which, with --as austrian or --as french"
    )]
    CreatorIsNoPlayer,
    #[error(transparent)]
    Terms(TermsError),

    #[error("this is a refereed game: there is nothing to accept. Send `join` to its referee")]
    NothingToAccept,
    #[error("this key, {fingerprint}, is not the key that the invitation gives {invited}")]
    NotInvited {
        fingerprint: String,
        invited: String,
    },
    #[error("this invitation is your own: it is your friend who accepts it")]
    OwnInvitation,
    #[error(
        "this game's creator must join, with their bid, before it can be accepted. Wait for their next mail"
    )]
    CreatorHasNotJoined,
    #[error(
        "somebody with another key has accepted this invitation. Ask its creator for a new game"
    )]
    AcceptedByAnother,
    #[error(
        "you have joined this game already. Go on with that copy: a new one would not have your seed{}",
        if *.can_recover { ". If it is lost, `estafette recover` makes it again" } else { "" }
    )]
    AcceptedAlready { can_recover: bool },
    #[error(transparent)]
    Flawed(DescribedFlaw),
}

impl Cause for StartError {
    fn class(&self) -> Class {
        match self {
            StartError::NoSuchOptionalRule { .. }
            | StartError::CreatorIsNoPlayer
            | StartError::Terms(_) => Class::Unusable,
            StartError::NothingToAccept
            | StartError::NotInvited { .. }
            | StartError::OwnInvitation
            | StartError::CreatorHasNotJoined
            | StartError::AcceptedByAnother
            | StartError::AcceptedAlready { .. }
            | StartError::Flawed(_) => Class::Refused,
        }
    }
}

/// Why orders are not signed, or not taken in, whatever their lines say.
#[derive(Debug, thiserror::Error)]
pub enum OrdersError {
    // Signing them.
    #[error("{TOO_LARGE}")]
    TooLarge,
    #[error("this file can't be signed: {0}")]
    Unsignable(OrderFileError),
    #[error(
        "these orders can't be read for certain:{}\nIf this is what you mean, put it in their place:\n\n{}",
        indented(.doubts),
        .clean.trim_end()
    )]
    Uncertain { doubts: Vec<String>, clean: String },

    // Signing them for a player who plays by reply.
    #[error("the reply code in this mail is not one of this game's")]
    BadToken,
    #[error(
        "you play this game with a key, so your orders must be signed: use `estafette sign`, and attach the file"
    )]
    SignatureNeeded,
    #[error("these orders can't be taken: {0}")]
    UnsignableReply(OrderFileError),

    // Whose they are.
    #[error("this is not a signed order file: {0}")]
    NotSigned(OrderFileError),
    #[error(
        "the signature doesn't match: these orders were altered after they were signed. Sign them again, and attach the file"
    )]
    Altered,
    #[error("these orders are for another game, {}; this is game {}", .named.short(), .this.short())]
    OtherGame { named: GameId, this: GameId },
    #[error("{player} has no key in this game, and plays by reply")]
    PlayerHasNoKey { player: String },
    #[error(
        "these orders are signed with the wrong key, {fingerprint}: it is not the key of {player}"
    )]
    WrongKey { fingerprint: String, player: String },
    #[error(transparent)]
    Unreadable(OrderFileError),
    #[error("this order file is not whole: {0}")]
    Words(#[from] WordsError),
    #[error("these are not the {} player's orders", .expected.adjective())]
    OtherSide { expected: Side },
    #[error("these are the {} player's orders, and this copy doesn't hold that seat", .0.adjective())]
    SeatNotHeld(Side),

    // When they come.
    #[error("these orders have been taken in already")]
    TakenAlready,
    #[error("the game is over, so it takes no more orders")]
    GameOver,
    #[error("the moderator has paused the game. Send these orders again when it is resumed")]
    Paused,
    #[error(
        "these orders were signed for a position that this copy of the game doesn't have. If this copy is an old backup, bring it up to date first"
    )]
    UnknownPosition,
    #[error(
        "these orders are stale: they were written for another position than the present one. Start again from the latest mail"
    )]
    Stale,
    #[error(
        "this copy was recovered, and may lack a turn that you have played. It can't play until your opponent has had its record, and you have taken in their answer"
    )]
    Recovering,
    #[error(
        "you have recovered this game into another file since, and only that one may play. If it is lost too, run \
         `estafette recover` again with your opponent's latest record"
    )]
    Superseded,

    // Storing them.
    #[error(
        "these orders can't be stored exactly as they were read: write them more briefly, with locale numbers"
    )]
    Unstorable,
}

impl Cause for OrdersError {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// Each on a line of its own, below what stands before.
fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {line}")).collect()
}

/// What is wrong with a file of orders as a whole. It is listed with the problems of its lines.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FileProblem {
    #[error("there are no orders in this file")]
    Empty,
    #[error("there are no orders in this file, and your opponent waits for an answer")]
    EmptyAnswerToUndo,
    #[error("you have joined already")]
    JoinedAlready,
    #[error("a bid goes with `join`, in a game whose sides are by bid")]
    StrayBid,
    #[error("in this game the sides go by sealed bid")]
    BidMissing,
    #[error("you have not joined yet")]
    NotJoined,
    #[error("the game has not begun")]
    NotBegun,
    #[error("this file both resigns and plays on")]
    ResignsAndPlays,

    // Take-backs.
    #[error("no turn can be taken back: {0}")]
    CannotUndo(UndoError),
    #[error("you have asked for a take-back already")]
    UndoAskedAlready,
    #[error("your opponent has no request for a take-back that waits for your answer")]
    NoUndoToAnswer,
    #[error("this file both goes back and plays on")]
    UndoesAndPlays,

    // The player's quota.
    #[error("a player may send {MOST_MESSAGES} messages in a game")]
    TooManyMessages,
    #[error(
        "a player may send {MOST_FILES_WITHOUT_EFFECT} files in a game that neither play nor answer"
    )]
    TooManyFiles,
    #[error("your order files have filled their 1 MiB of the game file")]
    TooManyBytes,
}

impl FileProblem {
    fn hint(self) -> &'static str {
        match self {
            FileProblem::Empty => "to end your turn without doing anything, write `pass`",
            FileProblem::EmptyAnswerToUndo => {
                "to let them take their turn back, write `allow undo`; to decline, `no undo`"
            }
            FileProblem::JoinedAlready => "leave out `join`",
            FileProblem::StrayBid => "leave out `bid`",
            FileProblem::BidMissing => "add a line such as `bid 0 for french`",
            FileProblem::NotJoined => "start with the line `join`",
            FileProblem::NotBegun => {
                "until both have joined, send only `join`, standing orders and `say`"
            }
            FileProblem::ResignsAndPlays => "send one or the other",
            FileProblem::CannotUndo(_) => "play on from the position as it stands",
            FileProblem::UndoAskedAlready => "wait for your opponent's answer, or play on",
            FileProblem::NoUndoToAnswer => {
                "a request lapses when the game moves on. To ask for one yourself, write `undo`"
            }
            FileProblem::UndoesAndPlays => {
                "send the line about the take-back alone: new orders come once the turn is taken back"
            }
            FileProblem::TooManyMessages
            | FileProblem::TooManyFiles
            | FileProblem::TooManyBytes => "you can still play and resign, in files of up to 2 KiB",
        }
    }

    pub(super) fn to_problem(self) -> Problem {
        Problem::new(self.to_string()).hint(self.hint())
    }
}

/// Why the opponent's record is not taken in.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("this is a game file, and a referee takes only order files")]
    GameIsRefereed,
    #[error("this record can't be taken in: {0}. Ask your opponent to send theirs again")]
    Damaged(Damage),
    /// It is this copy's own holder who has signed two histories.
    #[error(
        "{0}. Your copy has left the history that your opponent holds, most likely because it was restored from a backup. \
         Restore that backup again, and resolve this record with it before you give any orders"
    )]
    OwnCopyForked(DescribedFlaw),
    #[error(
        "a recovery has put another copy in this one's place, and any turn played here since is void. If you have recovered the game into another file, go on with \
         that one. Otherwise move this one aside, and run `estafette recover` with this record alone"
    )]
    Superseded,
    #[error(
        "this invitation has been accepted twice, and its creator's copy has taken the other acceptance. If that was \
         your friend's own, or yours, `estafette recover` makes that copy again from the creator's record. If it was a \
         stranger's, make a new game"
    )]
    AcceptedTwice,
    #[error("this record is false: {0}")]
    False(DescribedFlaw),
}

impl Cause for RecordError {
    fn class(&self) -> Class {
        match self {
            RecordError::GameIsRefereed
            | RecordError::Damaged(_)
            | RecordError::Superseded
            | RecordError::AcceptedTwice
            | RecordError::OwnCopyForked(_) => Class::Refused,
            RecordError::False(_) => Class::Lie,
        }
    }
}

/// Why a lost game file is not made again.
#[derive(Debug, thiserror::Error)]
pub enum RecoveryError {
    #[error("there is no copy of the game to recover it from")]
    NoCopy,
    #[error("these files don't make one game: {0}")]
    Flawed(DescribedFlaw),

    #[error(
        "this key, {fingerprint}, is not the referee's. A player has nothing to recover: each of the referee's mails has their copy, and `resend` brings the latest"
    )]
    NotTheRefereesKey { fingerprint: String },
    #[error(
        "the copy of {player} is needed too. It is attached to the latest mail that they had from the referee"
    )]
    CopyMissing { player: String },
    #[error(
        "the copy of {player} is too old. Ask them for the one in the latest mail that they had from the referee"
    )]
    CopyTooOld { player: String },
    #[error("no mail has the bot's seat, so a practice game can't be recovered")]
    BotsSeat,

    #[error("this key, {fingerprint}, is not the key of either player in this game")]
    NotAPlayersKey { fingerprint: String },
    #[error(
        "this direct game was begun under revision 1, in which a seed is kept nowhere but in the game file. Only a backup can bring it back"
    )]
    OldRevision,
    #[error(
        "this record is from before you accepted. Ask your opponent for their latest, and if that is no later, use `estafette accept` again"
    )]
    NotAccepted,
    #[error(
        "this record is from before your copy took up the acceptance. Ask your opponent for their latest, and if that is no later, make a new game: nothing has been played"
    )]
    NotTakenUp,
}

impl Cause for RecoveryError {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// Why a moderator's act, a player's leave or news for the clock is not signed.
#[derive(Debug, thiserror::Error)]
pub enum ModerationError {
    #[error("a game with no referee has no moderator")]
    GameIsDirect,
    #[error("a reason is public, so it can't hold an address")]
    AddressInReason,
    #[error("that is the opponent's address, and would show them both armies")]
    OpponentsAddress,
    /// The protocol doesn't allow the act at this point.
    #[error(transparent)]
    Act(ActError),
}

impl Cause for ModerationError {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// What no input should be able to bring about.
#[derive(Debug, thiserror::Error)]
pub enum InternalError {
    #[error("a fault in Estafette: {0}")]
    OwnEntryIsFalse(DescribedFlaw),
    /// It has no cause, whose words would show the bot's blocks to its opponent.
    #[error("a fault in Estafette: the bot's orders were not carried out")]
    BotStuck,
}

impl Cause for InternalError {
    fn class(&self) -> Class {
        Class::Unusable
    }
}
