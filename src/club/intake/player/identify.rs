//! Finding whose seat a mail is for: by its signature, by its reply code, or as a hint by its address.

use super::contents::{contents_of, holds_private_key};
use super::{
    PlayerMail, answers_lost_turn, is_from_opponent, no_seat, old_code, orders, own_key, queries,
    talk, undo,
};
use crate::adjudicator::{Input, OrdersError, Token};
use crate::club::ClubContext;
use crate::club::games::{Games, SeatOnFile};
use crate::club::intake::MOST_TOKENS;
use crate::club::intake::answer::{AnswerKind, Recipient, answer};
use crate::club::intake::arrival::Arrival;
use crate::club::intake::classify::{ClaimedSender, is_from_person};
use crate::club::intake::route::is_referee;
use crate::club::outbox::Message;
use crate::club::state::Disposition;
use crate::engine::record::Unverified;
use crate::error::Result;
use crate::mail::{Contents, Incoming, Origin, Reply, ReplyCommand, Trust};

fn answer_sender(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    message: Message,
) -> Result<Disposition> {
    let recipient = Recipient::sender(arrival, sender);
    answer(
        &mut context.outbox,
        arrival,
        &recipient,
        message,
        AnswerKind::Main,
    )
}

pub fn handle_letter(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    reply: &Reply,
) -> Result<Disposition> {
    let mail = &arrival.mail;
    // Signed orders that a fresh request merely quotes are not what the mail is about.
    let has_request = !reply.commands.iter().all(ReplyCommand::is_key);
    let asks_afresh = has_request && !reply.commands.contains(&ReplyCommand::Check);
    match mail.signed_orders() {
        Some(text) if !(asks_afresh && text == mail.text()) => {
            handle_signed(context, arrival, sender, text)
        }
        _ => handle_unsigned(context, arrival, sender, reply),
    }
}

pub fn handle_signed(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    text: &str,
) -> Result<Disposition> {
    let code = match Unverified::find(text).map(|found| found.header.game.short()) {
        Ok(code) if context.games.get(&code).is_some() => code,
        Ok(code) if is_referee(context) => {
            let cause = format!("these orders are for game {code}, which is not played here");
            return answer_for_gone_game(context, arrival, sender, &code, &cause);
        }
        Err(cause) if is_referee(context) => {
            let cause = OrdersError::NotSigned(cause).to_string();
            return answer_sender(context, arrival, sender, Message::refusal(&cause));
        }
        _ => return Ok(Disposition::Ignored("it is for no game here".to_owned())),
    };
    let open = context.games.open(&code)?;
    let player = match open.game.authenticate(text) {
        Ok(signed) => signed.header.player,
        Err(refusal) => {
            return answer_sender(context, arrival, sender, Message::of_error(&refusal));
        }
    };
    let recipient = Recipient::player(&open.game, player, Trust::Proven, &context.outbox);
    let mail = PlayerMail {
        arrival,
        open,
        player,
        recipient,
    };
    serve_signed(context, mail, sender, text)
}

fn serve_signed(
    context: &mut ClubContext,
    mut mail: PlayerMail,
    sender: ClaimedSender,
    text: &str,
) -> Result<Disposition> {
    let arrival = mail.arrival;
    mail.recipient.gains_no_time = undo::signed_only_ask_to_undo(text, &mail.open.game);
    let reply = Reply::read(&arrival.mail);
    if reply.commands.contains(&ReplyCommand::Check) {
        let game = &mail.open.game;
        let checked = game.check(game.terms().side(mail.player), text);
        let then =
            "To have them carried out, send the signed file again without the word \"check\".";
        return mail.answer(context, Message::reading(game, checked, then));
    }
    let disposition = mail.submit(context, &Input::Signed(text.to_owned()), arrival.arrived)?;
    if holds_private_key(arrival, &reply) {
        let also = "The signed orders in it are answered in a mail of their own.";
        own_key::answer_about_key(context, &mail, own_key::private_key_warning(also))?;
    } else if is_from_person(arrival.mail.origin, sender) {
        let contents = reply
            .contents(&mail.open.game.terms().scenario)
            .unwrap_or_default();
        talk::offer_apart(context, &mail, &contents.prose)?;
        if let Some(offered) = reply.offered_key() {
            own_key::handle_offer(context, &mail, offered, &[])?;
        }
    }
    Ok(disposition)
}

/// Its tokens and signatures can no longer be checked. The first reply to each of our mails of it still counts as
/// proved, so that no flood crowds out its answer.
fn answer_for_gone_game(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    code: &str,
    cause: &str,
) -> Result<Disposition> {
    let mut recipient = Recipient::sender(arrival, sender);
    if let Some(bookmark) = arrival.mail.bookmarks().next()
        && bookmark.is_made_by(&context.club.key)
        && bookmark.game == code
        && sender == ClaimedSender::Known
        && context.outbox.first_time(&format!("gone {bookmark}"))?
    {
        recipient.trust = Trust::Proven;
    }
    let message = Message::refusal(cause);
    answer(
        &mut context.outbox,
        arrival,
        &recipient,
        message,
        AnswerKind::Main,
    )
}

/// What the reply codes in a mail come to.
enum ByToken<'a> {
    /// One is good, and proves whose the mail is.
    Proved(Box<PlayerMail<'a>>),
    /// None is good but one that the sender's opponent was sent.
    Opponents,
    NoneGood,
}

/// A token proves whose a mail is, and the From address only hints.
fn handle_unsigned(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    reply: &Reply,
) -> Result<Disposition> {
    let tokens: Vec<_> = arrival.mail.tokens().take(MOST_TOKENS).collect();
    match try_tokens(context, arrival, &tokens)? {
        ByToken::Proved(mail) => return serve_unsigned(context, *mail, reply),
        ByToken::Opponents => {
            let cause = "this mail answers one that was meant for your opponent, so nothing in it was done. To play, reply to \
                         your own latest mail; the word \"resend\" in a fresh mail brings it again";
            return answer_sender(context, arrival, sender, Message::refusal(cause));
        }
        ByToken::NoneGood => {}
    }
    let quoted_game = tokens.first().map(|token| token.game.as_str());
    if let Some(code) = quoted_game
        && is_gone(context, code, sender)
    {
        let cause =
            format!("game {code} is no longer played here, so nothing in your mail was done");
        return answer_for_gone_game(context, arrival, sender, code, &cause);
    }
    let seats = match old_code::seat_by_old_bookmark(context, &arrival.mail) {
        Some(seat) => vec![seat],
        None => {
            if let Some(message) = no_seat::answer(context, &arrival.mail, sender)? {
                return answer_sender(context, arrival, sender, message);
            }
            likely_seats(&context.games, &arrival.mail, quoted_game)
        }
    };
    if let [seat] = &seats[..]
        && context.games.fault(&seat.game.code).is_none()
    {
        let mail = claim_seat(context, arrival, seat)?;
        return serve_unsigned(context, mail, reply);
    }
    if let Some(message) = general_answer(context, arrival, sender, reply) {
        return answer_sender(context, arrival, sender, message);
    }
    if seats.is_empty() {
        // Answering strangers would only send our mail to wherever spam claims to come from.
        let why = "it is from no player, and asks for nothing";
        return Ok(Disposition::Ignored(why.to_owned()));
    }
    let message = which_game(&seats, &context.games);
    answer_sender(context, arrival, sender, message)
}

fn try_tokens<'a, 'club: 'a>(
    context: &mut ClubContext<'club>,
    arrival: &'a Arrival,
    tokens: &[Token],
) -> Result<ByToken<'a>> {
    let mut found = ByToken::NoneGood;
    for token in tokens {
        let summary = context.games.sound(&token.game);
        let Some(summary) = summary.filter(|game| game.is_refereed()) else {
            continue;
        };
        let player = token.player;
        let is_opponents = is_from_opponent(&arrival.mail, summary, player);
        let open = context.games.open(&token.game)?;
        if !context.club.honours(token, &open.game) {
            continue;
        }
        if is_opponents {
            found = ByToken::Opponents;
            continue;
        }
        let mut recipient = Recipient::player(&open.game, player, Trust::Proven, &context.outbox);
        recipient.token = Some(token.clone());
        let mail = PlayerMail {
            arrival,
            open,
            player,
            recipient,
        };
        return Ok(ByToken::Proved(Box::new(mail)));
    }
    Ok(found)
}

/// Whether this club once refereed a game, and no longer does.
fn is_gone(context: &ClubContext, code: &str, sender: ClaimedSender) -> bool {
    match context.games.known.get(code) {
        Some(known) => known.is_gone && !known.is_direct,
        // A game that was started after the backup from which the club was restored.
        None => sender == ClaimedSender::Known && is_referee(context),
    }
}

/// The seats of the From address that the mail is most likely about.
fn likely_seats(games: &Games, mail: &Incoming, quoted_game: Option<&str>) -> Vec<SeatOnFile> {
    let mut seats = games.seats_of(mail.from.as_deref().unwrap_or_default());
    narrow(&mut seats, |seat| {
        quoted_game == Some(seat.game.code.as_str())
    });
    narrow(&mut seats, |seat| mail.subject.contains(&seat.game.code));
    narrow(&mut seats, |seat| !seat.game.is_finished);
    seats
}

/// Takes a mail for a seat's on the word of its address. That is enough for questions, but not for orders.
fn claim_seat<'a, 'club: 'a>(
    context: &mut ClubContext<'club>,
    arrival: &'a Arrival,
    seat: &SeatOnFile,
) -> Result<PlayerMail<'a>> {
    let player = seat.player;
    let open = context.games.open(&seat.game.code)?;
    // No forger may crowd out the answer that tells a player of their lost turn.
    let key = context.club.key_for(&open.game);
    let has_lost_turn = answers_lost_turn(&arrival.mail, &open.game, player, key);
    let trust = if has_lost_turn {
        Trust::Proven
    } else {
        Trust::Claimed
    };
    let recipient = Recipient::player(&open.game, player, trust, &context.outbox);
    Ok(PlayerMail {
        arrival,
        open,
        player,
        recipient,
    })
}

/// The answer to a question that needs no game.
fn general_answer(
    context: &ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    reply: &Reply,
) -> Option<Message> {
    let is_stranger = sender == ClaimedSender::Stranger;
    // A newsletter may well have a line "Help".
    let is_newsletter = is_stranger && arrival.mail.origin == Origin::List;
    if is_newsletter || !is_referee(context) {
        return None;
    }
    reply.commands.iter().find_map(|command| match command {
        ReplyCommand::Help => Some(Message::help()),
        ReplyCommand::Rule(what) if !is_stranger => Some(Message::rule(what, None)),
        _ => None,
    })
}

/// For a player whose mail could be about any of these seats.
fn which_game(seats: &[SeatOnFile], games: &Games) -> Message {
    let notice = "Nothing was done. For anything about one game, reply to its latest mail, or put its code (the eight letters and figures) in the subject.";
    let mut message = Message::not_done("Your games", notice);
    for seat in seats {
        let mut line = seat.game.status.clone();
        if games.fault(&seat.game.code).is_some() {
            line += " It is held, and the moderator has been told.";
        }
        message.details.push(line);
    }
    message
}

/// Keeps those that fit, if any does.
fn narrow(seats: &mut Vec<SeatOnFile>, fits: impl Fn(&SeatOnFile) -> bool) {
    if seats.iter().any(&fits) {
        seats.retain(fits);
    }
}

fn serve_unsigned(
    context: &mut ClubContext,
    mut mail: PlayerMail,
    reply: &Reply,
) -> Result<Disposition> {
    if holds_private_key(mail.arrival, reply) {
        let also = "Nothing in your mail was done. Send any orders again, without the key.";
        return own_key::answer_about_key(context, &mail, own_key::private_key_warning(also));
    }
    let board = mail.open.game.terms().scenario.clone();
    let contents = match contents_of(mail.arrival, reply, &board) {
        Ok(contents) => contents,
        Err(refusal) => return mail.answer(context, Message::of_error(&refusal)),
    };
    let Some(offered) = reply.offered_key() else {
        return serve_contents(context, &mut mail, reply, &contents);
    };
    if contents.orders.is_none() && reply.commands.iter().all(ReplyCommand::is_key) {
        return own_key::handle_offer(context, &mail, offered, &contents.prose);
    }
    // The key waits for its `confirm`, so the orders beside it are still those of a player who has none.
    let had_key = mail.has_key();
    let disposition = serve_contents(context, &mut mail, reply, &contents)?;
    if mail.has_key() == had_key {
        own_key::handle_offer(context, &mail, offered, &[])?;
    }
    Ok(disposition)
}

fn serve_contents(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    reply: &Reply,
    contents: &Contents,
) -> Result<Disposition> {
    match &contents.orders {
        Some(text) => orders::handle_orders(context, mail, text, contents, &reply.commands),
        None if reply.commands.contains(&ReplyCommand::Confirm) => {
            let disposition = orders::handle_confirmation(context, mail)?;
            talk::offer_apart(context, mail, &contents.prose)?;
            Ok(disposition)
        }
        None => queries::handle(context, mail, &reply.commands, &contents.prose),
    }
}
