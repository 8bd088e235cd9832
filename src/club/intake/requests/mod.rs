//! Requests to the club by mail, and who may make them.
//!
//! A From address proves nothing. So a request that changes anything is carried out at once only if it quotes a game's
//! token; otherwise it is read back to the address, with a code that a reply must quote.
//!
//! This file finds a mail's requests and whose they are. `confirm` reads them back, and `execute` carries them out,
//! with `leave` for the one that takes most work.

mod confirm;
mod error;
mod execute;
mod leave;

pub use confirm::PendingRequests;

use super::MOST_TOKENS;
use super::answer::{AnswerKind, Recipient, answer};
use super::arrival::Arrival;
use super::classify::ClaimedSender;
use super::player::{doubt_of_sender, is_from_opponent};
use super::route::is_referee;
use crate::club::games::Games;
use crate::club::outbox::{Message, bullets};
use crate::club::state::Disposition;
use crate::club::{ACTS, ClubContext};
use crate::error::Result;
use crate::mail::{ModeratorMailError, Origin, Reply, ReplyCommand, Request, Trust};
use crate::text::{join, start};
use confirm::{answers_read_back, confirm_requests, confirmed_code, read_back};
use execute::execute_all;

const MOST_REQUESTS: usize = 20;
/// A stranger's mail through a list that is longer than this is a newsletter, whatever its lines say.
const MOST_NEWCOMER_LINES: usize = 10;
const MOST_KEY_BYTES: usize = 200;

/// As they are listed for the moderator, before the acts on a game.
const MODERATORS_COMMANDS: [&str; 6] = [
    "status",
    "standings",
    "approve MEMBER",
    "reject MEMBER",
    "withdraw MEMBER because REASON",
    "announce, then the text, then a line \"end\"",
];

/// Deals with whatever the mail asks of the club; `None` if it asks nothing of it.
pub fn handle(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    reply: &Reply,
) -> Result<Option<Disposition>> {
    let Some(from) = &arrival.mail.from else {
        return Ok(None);
    };
    if !is_referee(context) && context.club.config.moderator.is_none() {
        return Ok(None);
    }
    if let Some(code) = confirmed_code(arrival, reply) {
        return confirm_requests(context, arrival, sender, code);
    }
    let commands = match moderators_requests(sender, reply) {
        Ok(commands) => commands,
        Err(cause) => return refuse_all(context, arrival, sender, &cause.to_string()).map(Some),
    };
    let is_moderating = !commands.is_empty();
    let requests = all_requests(commands, arrival, reply);
    if requests.is_empty() {
        return prompt_moderator(context, arrival, sender);
    }
    // A game's token speaks for its player, but never for the moderator; and nobody withdraws by a slip.
    let may_use_token = !is_moderating && !requests.contains(&Request::Withdraw);
    let holder = if may_use_token {
        holder_of_token(arrival, &requests, &context.games)?
    } else {
        None
    };
    if holder.is_none()
        && sender == ClaimedSender::Stranger
        && !is_newcomer(arrival, reply, &requests)
    {
        // Answering strangers would only send our mail to wherever spam claims to come from.
        return Ok(None);
    }
    if requests.len() > MOST_REQUESTS {
        let cause = format!("a mail may make {MOST_REQUESTS} requests");
        return refuse_all(context, arrival, sender, &cause).map(Some);
    }
    let disposition = match holder {
        Some(holder) => handle_with_token(context, arrival, &holder, requests)?,
        None => handle_without_token(context, arrival, sender, from, requests)?,
    };
    Ok(Some(disposition))
}

/// From any address but the holder's, a request that changes anything is read back to it.
fn handle_with_token(
    context: &mut ClubContext,
    arrival: &Arrival,
    holder: &Recipient,
    requests: Vec<Request>,
) -> Result<Disposition> {
    let address = holder.to.clone().unwrap_or_default();
    let is_surely_theirs = doubt_of_sender(&arrival.mail, Some(&address)).is_none();
    if is_surely_theirs || requests.iter().all(Request::is_query) {
        return execute_all(context, arrival, holder, &requests);
    }
    let on_file = Recipient::at(address, Trust::Claimed);
    read_back(context, arrival, &on_file, requests)
}

/// Only queries are answered on the word of the From address.
fn handle_without_token(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    from: &str,
    requests: Vec<Request>,
) -> Result<Disposition> {
    if requests.iter().all(Request::is_query) {
        let recipient = Recipient::at(from.to_owned(), Trust::Claimed);
        return execute_all(context, arrival, &recipient, &requests);
    }
    let recipient = Recipient::sender(arrival, sender);
    read_back(context, arrival, &recipient, requests)
}

fn answer_requests(
    context: &mut ClubContext,
    arrival: &Arrival,
    recipient: &Recipient,
    message: Message,
) -> Result<Disposition> {
    let outbox = &mut context.outbox;
    answer(outbox, arrival, recipient, message, AnswerKind::Requests)
}

fn refuse_all(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
    cause: &str,
) -> Result<Disposition> {
    let recipient = Recipient::sender(arrival, sender);
    answer_requests(context, arrival, &recipient, Message::refusal(cause))
}

/// Whether a mail that made requests of the club also has something for a game.
pub fn has_more(arrival: &Arrival, sender: ClaimedSender, reply: &Reply) -> bool {
    let is_for_club = |command: &ReplyCommand| match command {
        ReplyCommand::Club(_) => true,
        ReplyCommand::Status => sender == ClaimedSender::Moderator,
        ReplyCommand::Confirm => confirmed_code(arrival, reply).is_some(),
        _ => false,
    };
    let has_orders = reply.has_orders() || arrival.mail.signed_orders().is_some();
    let has_questions = !reply.commands.iter().all(is_for_club);
    has_orders || (has_questions && sender != ClaimedSender::Moderator)
}

fn moderators_requests(
    sender: ClaimedSender,
    reply: &Reply,
) -> Result<Vec<Request>, ModeratorMailError> {
    if sender != ClaimedSender::Moderator {
        return Ok(Vec::new());
    }
    let requests = Request::moderators(&reply.typed, &ACTS)?;
    // It may stand in the subject.
    if requests.is_empty() && reply.commands.contains(&ReplyCommand::Status) {
        return Ok(vec![Request::Status]);
    }
    Ok(requests)
}

/// Adds what anyone may ask to the moderator's own commands. The text of an announcement asks nothing.
fn all_requests(mut requests: Vec<Request>, arrival: &Arrival, reply: &Reply) -> Vec<Request> {
    if requests
        .iter()
        .any(|request| matches!(request, Request::Announce(_)))
    {
        return requests;
    }
    for command in &reply.commands {
        match command {
            ReplyCommand::Club(Request::Register(name, _)) => {
                requests.push(Request::Register(name.clone(), key_in(arrival, reply)))
            }
            ReplyCommand::Club(Request::Rematch(None)) => {
                let code = arrival.mail.tokens().next().map(|token| token.game);
                requests.push(Request::Rematch(code));
            }
            ReplyCommand::Club(request) => requests.push(request.clone()),
            _ => {}
        }
    }
    requests
}

/// A public key that is attached or pasted in.
fn key_in(arrival: &Arrival, reply: &Reply) -> Option<String> {
    let typed = reply.typed.join(" ");
    let mut texts = arrival.mail.attachments.iter().chain([&typed]);
    let from_key_on = texts.find_map(|text| text.find("ssh-").map(|at| &text[at..]))?;
    // Its kind and its bytes, without the comment.
    let key = join(from_key_on.split_whitespace().take(2), " ");
    Some(start(&key, MOST_KEY_BYTES).to_owned())
}

fn is_newcomer(arrival: &Arrival, reply: &Reply, requests: &[Request]) -> bool {
    let is_newsletter =
        arrival.mail.origin == Origin::List && reply.typed.len() > MOST_NEWCOMER_LINES;
    !is_newsletter
        && requests
            .iter()
            .all(|request| matches!(request, Request::Register(..)))
}

/// A mistyped command must not meet with silence.
fn prompt_moderator(
    context: &mut ClubContext,
    arrival: &Arrival,
    sender: ClaimedSender,
) -> Result<Option<Disposition>> {
    let is_for_a_game =
        arrival.mail.signed_orders().is_some() || arrival.mail.tokens().next().is_some();
    if sender != ClaimedSender::Moderator || !is_referee(context) || is_for_a_game {
        return Ok(None);
    }
    let mut details = bullets(MODERATORS_COMMANDS);
    details.extend(bullets(ACTS.map(act_by_mail)));
    let notice = "Nothing was done. These are the moderator's commands, each on a line of its own. GAME is a game's code: eight letters and figures, which \"status\" lists.";
    let mut message = Message {
        details,
        ..Message::not_done("No command was found in your mail", notice)
    };
    if answers_read_back(arrival) {
        let how = "To have what was read back to you carried out, reply to the mail \"Please confirm\" with the one word \"confirm\".";
        message.notice.insert(0, how.to_owned());
    }
    let idle = Recipient {
        trust: Trust::Idle,
        ..Recipient::sender(arrival, sender)
    };
    answer_requests(context, arrival, &idle, message).map(Some)
}

/// In a mail, an act names its game after the verb, and ends with its reason. Leave needs none.
fn act_by_mail(act: &str) -> String {
    let (verb, rest) = act.split_at(act.find(' ').unwrap_or(act.len()));
    let reason = if verb == "leave" {
        ""
    } else {
        " because REASON"
    };
    format!("{verb} GAME{rest}{reason}")
}

/// The player whose token the mail quotes, at their address on file. A game's last mail is no secret, so its token
/// is good only for a rematch.
fn holder_of_token(
    arrival: &Arrival,
    requests: &[Request],
    games: &Games,
) -> Result<Option<Recipient>> {
    let is_rematch = requests
        .iter()
        .all(|request| matches!(request, Request::Rematch(_)));
    for token in arrival.mail.tokens().take(MOST_TOKENS) {
        let Some(summary) = games.sound(&token.game) else {
            continue;
        };
        let may_count = summary.is_refereed()
            && (is_rematch || !summary.is_finished)
            && !is_from_opponent(&arrival.mail, summary, token.player);
        if !may_count {
            continue;
        }
        let game = games.read(summary)?;
        if !games.club.honours(&token, &game) {
            continue;
        }
        let Some(address) = summary.addresses[token.player].clone() else {
            return Ok(None);
        };
        let mut holder = Recipient::at(address, Trust::Proven);
        // People reply to the club's latest mail with their orders, whatever it was about.
        if !summary.is_finished {
            holder.bookmark = Some(game.bookmark(token.player, games.club.key_for(&game)));
            holder.token = Some(token);
        }
        return Ok(Some(holder));
    }
    Ok(None)
}
