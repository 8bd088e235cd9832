//! Answering a mail: to whom, and with which codes.

use super::arrival::Arrival;
use super::classify::{ClaimedSender, is_from_person};
use crate::adjudicator::{Bookmark, Game, Token};
use crate::club::clocks::AwaitedPlayer;
use crate::club::games::GameSummary;
use crate::club::outbox::{Message, Outbox};
use crate::club::state::Disposition;
use crate::engine::record::{Party, Player};
use crate::error::Result;
use crate::mail::{
    Addressee, Answered, MailBuilder, MailKind, MailLabel, Origin, Trust, address, addressee,
    blank_sheet, mailbox,
};
use crate::report::Page;

/// In bytes. A Message-ID of this length or more is not repeated.
const OVERLONG_ID: usize = 250;

/// Whom an answer goes to.
#[derive(Clone)]
pub struct Recipient {
    /// A player's address on file, whoever wrote. Only what holds no secret goes to the sender as such.
    pub to: Option<String>,
    pub trust: Trust,
    /// The one that the mail came with. The answer repeats it, so a reply can't reach a position that its writer
    /// hasn't seen.
    pub token: Option<Token>,
    pub bookmark: Option<Bookmark>,
    pub seat: Option<RecipientSeat>,
    /// Whether the mail only asked for a take-back, or brought a key. That stops no clock, and neither does any answer to it.
    pub gains_no_time: bool,
}

/// What an answer to a player says of their game.
#[derive(Clone)]
pub struct RecipientSeat {
    pub addressee: Addressee,
    title: String,
    is_keyless: bool,
    deadline: Option<String>,
    is_running: bool,
}

/// One mail can get an answer of each kind.
#[derive(Clone, Copy)]
pub enum AnswerKind {
    /// To its orders or questions.
    Main,
    /// To its requests to the club.
    Requests,
    /// An offer to pass its prose on.
    Talk,
    /// About a key that it holds.
    Key,
    /// That it has to wait.
    Kept,
    /// That it has been given up.
    Failed,
}

impl AnswerKind {
    /// It tells the answers' names and Message-IDs apart.
    fn suffix(self) -> &'static str {
        match self {
            AnswerKind::Main => "",
            AnswerKind::Requests => "-club",
            AnswerKind::Talk => "-talk",
            AnswerKind::Key => "-key",
            AnswerKind::Kept => "-kept",
            AnswerKind::Failed => "-failed",
        }
    }
}

impl Recipient {
    /// A program is never answered (RFC 3834).
    pub fn sender(arrival: &Arrival, sender: ClaimedSender) -> Recipient {
        let is_personal = is_from_person(arrival.mail.origin, sender);
        let to = if is_personal {
            arrival.mail.from.clone()
        } else {
            None
        };
        Recipient {
            to,
            trust: sender.trust(),
            token: None,
            bookmark: None,
            seat: None,
            gains_no_time: false,
        }
    }

    /// For an answer that is about no game.
    pub fn at(address: String, trust: Trust) -> Recipient {
        Recipient {
            to: Some(address),
            trust,
            token: None,
            bookmark: None,
            seat: None,
            gains_no_time: false,
        }
    }

    pub fn player(game: &Game, player: Player, trust: Trust, outbox: &Outbox) -> Recipient {
        let seat = RecipientSeat {
            addressee: addressee(game, player),
            title: Page::of(&game.public_view()).game,
            is_keyless: game.terms().players[player].key.is_none(),
            deadline: deadline_words(game, player, outbox),
            is_running: game
                .timekeeper()
                .is_some_and(|clock| clock.deadline(player).is_some()),
        };
        let on_file = game.file().mail.of(Party::Player(player));
        Recipient {
            to: on_file.map(str::to_owned),
            trust,
            token: None,
            bookmark: Some(game.bookmark(player, outbox.club.key_for(game))),
            seat: Some(seat),
            gains_no_time: false,
        }
    }

    /// In lower case, and without the name.
    pub fn bare_address(&self) -> Option<String> {
        address(self.to.as_deref()?).ok()
    }

    pub fn label(&self, kind: MailKind, arrival: &Arrival) -> MailLabel {
        MailLabel {
            kind,
            seat: self.seat.as_ref().map(|seat| seat.addressee.clone()),
            answers: Some(Answered {
                arrived: arrival.arrived,
                trust: self.trust,
                gains_no_time: self.gains_no_time,
                is_read_back: false,
            }),
        }
    }
}

/// Once the deadline has passed, they say until when orders still count.
pub fn deadline_words(game: &Game, player: Player, outbox: &Outbox) -> Option<String> {
    let Some(now) = outbox.now.believed() else {
        return game.time_left_words(player);
    };
    let deadline = game.timekeeper()?.deadline(player);
    if deadline.is_none_or(|deadline| deadline >= now) {
        return game.deadline_words(player, now);
    }
    let summary = GameSummary::of(game, "");
    let all_awaited = AwaitedPlayer::all(&summary, outbox);
    let awaited = all_awaited
        .iter()
        .find(|awaited| awaited.wait.player == player)?;
    let until = awaited.counts_until(summary.running(player)?);
    game.deadline_words_until(player, now, Some(until))
}

/// Queues an answer if one may go, and gives what has thereby become of the mail.
pub fn answer(
    outbox: &mut Outbox,
    arrival: &Arrival,
    recipient: &Recipient,
    message: Message,
    kind: AnswerKind,
) -> Result<Disposition> {
    let heading = message.heading.clone();
    let is_refusal = message.is_refusal;
    let is_answered = queue_answer(outbox, arrival, recipient, message, kind)?;
    let words = if is_answered {
        format!("answered {heading:?}")
    } else {
        format!("not answered {heading:?}")
    };
    if is_refusal {
        Ok(Disposition::Refused(words))
    } else if is_answered {
        Ok(Disposition::Done(words))
    } else {
        Ok(Disposition::Ignored(words))
    }
}

/// Gives whether it is on its way.
fn queue_answer(
    outbox: &mut Outbox,
    arrival: &Arrival,
    recipient: &Recipient,
    message: Message,
    kind: AnswerKind,
) -> Result<bool> {
    let Some(to) = recipient.to.as_deref().and_then(|to| mailbox(to).ok()) else {
        return Ok(false);
    };
    // A list's mail that asks for nothing is most likely the list's own.
    if arrival.mail.origin == Origin::List && recipient.trust == Trust::Idle {
        return Ok(false);
    }
    let name = format!("answer-{}{}", arrival.tag, kind.suffix());
    let from = mailbox(&outbox.club.config.address)?;
    let blank = MailBuilder::new(name, String::new(), from, to, outbox.now.reading);
    let is_read_back = message.code.is_some();
    let mut builder = compose(blank, arrival, recipient, message, outbox);
    if let Some(answered) = &mut builder.label.answers {
        answered.is_read_back = is_read_back;
    }
    outbox.answer(builder, recipient.trust)
}

fn compose(
    mut builder: MailBuilder,
    arrival: &Arrival,
    recipient: &Recipient,
    message: Message,
    outbox: &Outbox,
) -> MailBuilder {
    let seat = recipient.seat.as_ref();
    let mut codes = Vec::new();
    codes.extend(recipient.token.as_ref().map(Token::to_string));
    codes.extend(message.code.clone());

    let mut id_parts = codes.clone();
    id_parts.push(builder.name.clone());
    id_parts.extend(recipient.bookmark.as_ref().map(Bookmark::to_string));
    builder.id = id_parts.join(".");
    builder.is_answer = true;
    builder.thread = thread(arrival, recipient);
    let kind = if seat.is_some() {
        MailKind::Game
    } else {
        MailKind::Club
    };
    builder.label = recipient.label(kind, arrival);
    message.fill(&mut builder, seat.map_or("Estafette", |seat| &seat.title));

    builder.cover.deadline = deadline_for_answer(recipient, arrival, outbox);
    if !codes.is_empty() {
        let is_keyless = seat.is_some_and(|seat| seat.is_keyless);
        builder.cover.sheet = is_keyless.then(blank_sheet);
        builder.has_code_in_id = true;
        let footer = format!("Reply code {}", codes.join(" "));
        builder.cover.footer.push(footer);
    }
    let bookmark = recipient.bookmark.as_ref().map(Bookmark::line);
    builder.cover.footer.extend(bookmark);
    builder
}

fn deadline_for_answer(
    recipient: &Recipient,
    arrival: &Arrival,
    outbox: &Outbox,
) -> Option<String> {
    let seat = recipient.seat.as_ref()?;
    let mut words = seat.deadline.clone()?;
    let waited = outbox.now.reading - arrival.arrived;
    let may_gain_time = seat.is_running && !recipient.gains_no_time;
    if may_gain_time && waited > outbox.club.config.down_after.delta() {
        words += " The time that you have waited for this answer is added to it, up to three times a turn.";
    }
    Some(words)
}

/// The Message-IDs that the answer refers to.
fn thread(arrival: &Arrival, recipient: &Recipient) -> Vec<String> {
    let mut ids = Vec::new();
    // A Message-ID of ours holds a token, which only its own player may be sent.
    if recipient.token.is_some() {
        ids.extend(arrival.mail.thread.last());
    }
    ids.extend(arrival.mail.id.as_ref());
    ids.retain(|id: &&String| is_fit_for_header(id));
    ids.iter().map(|id| format!("<{id}>")).collect()
}

fn is_fit_for_header(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"<>".contains(&byte);
    id.len() < OVERLONG_ID && id.bytes().all(is_plain)
}
