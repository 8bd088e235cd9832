//! Orders that come by reply: carried out at once, read back and kept until the player confirms them, or refused.

use super::pending::{CODE_PREFIX, PendingOrders, UnconfirmedOrders};
use super::{PlayerMail, answers_lost_turn, old_code, own_key, talk, undo};
use crate::adjudicator::{Input, Token, Understood};
use crate::club::ClubContext;
use crate::club::intake::retry::{Doing, should_keep_mail};
use crate::club::keys::has_rekeyed_since;
use crate::club::outbox::Message;
use crate::club::state::Disposition;
use crate::engine::crypto::Digest;
use crate::engine::record::Time;
use crate::error::Result;
use crate::mail::{Contents, ReplyCommand, Trust};
use crate::text::{capital, one_line};

const HOW_TO_CONFIRM: &str = "To have them carried out, reply to this mail with the one word \"confirm\". To change them, send new orders.";
const OVERTAKEN: &str = "The orders below reached the referee late, and are not used. Reply \"confirm\" to the mail that read back your later ones. To have these instead, send them again.";

const OLDER_MAIL: &str = "you have answered an older mail, and the game has moved on since. This asks to take back your last turn as things stand now";

const SENT_BEFORE: &str =
    "you have sent the same before, and this mail doesn't show which request it is about";

/// Orders in a mail that has its player's reply code.
struct TypedOrders<'a> {
    token: Token,
    text: &'a str,
    /// All that the mail holds.
    contents: &'a Contents,
    /// Whether the mail says `check`.
    is_dry_run: bool,
    /// The mail that they answer, if they are about a take-back. One position can see several requests and answers,
    /// and all its mails have the same reply code.
    undo_answers: Option<&'a str>,
    /// Whether they are like orders that were carried out, and yet may be new.
    may_be_repeat: bool,
}

impl TypedOrders<'_> {
    /// The same for a mail that is sent a second time.
    fn fingerprint(&self) -> Digest {
        let answered = self.undo_answers.unwrap_or_default();
        Digest::of(&format!("{}{answered} {}", self.token, one_line(self.text)))
    }
}

/// Applies any `confirm always`, `full always` and their opposites, if it is sure who asks.
pub fn apply_choices(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    commands: &[ReplyCommand],
) -> Result<()> {
    if !mail.is_surely_players() {
        return Ok(());
    }
    for command in commands {
        match *command {
            ReplyCommand::AlwaysConfirm(is_wanted) => {
                let mut pending = PendingOrders::of(context, mail);
                pending.always_confirm = is_wanted;
                pending.store(context, mail)?;
            }
            ReplyCommand::AlwaysFull(is_wanted) => {
                mail.open.game.set_full_views(mail.player, is_wanted);
                context.games.save(&mail.open)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn refuse_unproved(context: &mut ClubContext, mail: &mut PlayerMail) -> Result<Disposition> {
    if old_code::has_old_code(mail) {
        return refuse_old_code(context, mail);
    }
    let key = context.club.key_for(&mail.open.game);
    let cause = if answers_lost_turn(&mail.arrival.mail, &mail.open.game, mail.player, key) {
        "you have answered the mail of a turn that was lost when the referee's files were restored. Start again from \
         the latest mail of your game; the word \"resend\" brings it again"
    } else if mail.has_key() {
        "this mail has no valid reply code, and you play this game with a key, so your orders must be signed. Start \
         again from the latest mail of your game; the word \"resend\" brings it again"
    } else {
        "this mail has no valid reply code, and an address alone proves nothing. Send your orders as a reply to the \
         latest mail of your game; the word \"resend\" brings it again. It is the one with the map, and \"Reply code\" \
         at its foot"
    };
    mail.answer(context, Message::refusal(cause))
}

/// A seat's first such answer counts as proved, so that no flood crowds it out.
fn refuse_old_code(context: &mut ClubContext, mail: &mut PlayerMail) -> Result<Disposition> {
    let game = mail.open.game.terms().id;
    let key = context.club.key.public();
    let first = format!("old code {game} {} {key}", mail.player);
    if context.outbox.first_time(&first)? {
        mail.recipient.trust = Trust::Proven;
    }
    mail.answer(context, Message::refusal(old_code::REFUSAL))
}

pub fn handle_orders(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    text: &str,
    contents: &Contents,
    commands: &[ReplyCommand],
) -> Result<Disposition> {
    let board = mail.open.game.terms().scenario.clone();
    mail.recipient.gains_no_time = undo::only_asks_to_undo(text, &board);
    let Some(token) = mail.recipient.token.clone() else {
        return refuse_unproved(context, mail);
    };
    if !commands.iter().all(ReplyCommand::goes_with_orders) {
        let cause = "this mail has orders and also a request such as \"confirm\", \"status\" or \"map\". Nothing was done: send them in separate mails";
        return mail.answer(context, Message::refusal(cause));
    }
    apply_choices(context, mail, commands)?;
    let answered = mail.arrival.mail.answered_id();
    let is_about_undo = undo::is_about_undo(text, &board);
    let mut typed = TypedOrders {
        token,
        text,
        contents,
        is_dry_run: commands.contains(&ReplyCommand::Check),
        undo_answers: answered.filter(|_| is_about_undo),
        may_be_repeat: false,
    };
    let pending = PendingOrders::of(context, mail);
    if pending.has_carried_out(typed.fingerprint(), mail.order_files()) {
        // The page's mail answers none of ours, so its second `no undo` looks just like its first.
        typed.may_be_repeat =
            is_about_undo && answered.is_none() && is_legal(context, mail, &typed);
        if !typed.may_be_repeat {
            let message = mail.already_done(context);
            return mail.answer(context, message);
        }
    }
    if mail.has_key() && !typed.is_dry_run {
        // The referee can't sign for them, and the refusal says so.
        return carry_out_now(context, mail, &typed.token, text);
    }
    handle_new_orders(context, mail, &typed, pending)
}

fn is_legal(context: &ClubContext, mail: &PlayerMail, typed: &TypedOrders) -> bool {
    let game = &mail.open.game;
    let key = context.club.key_for(game);
    let header = game.header_for(&typed.token, mail.arrival.written(), key);
    header.is_ok_and(|header| game.understand(header, typed.text).is_ok())
}

/// They are carried out at once only if nothing about them is in doubt.
fn handle_new_orders(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    typed: &TypedOrders,
    mut pending: PendingOrders,
) -> Result<Disposition> {
    let game = &mail.open.game;
    let contents = typed.contents;
    let key = context.club.key_for(game);
    let mut header = game.header_for(&typed.token, mail.arrival.written(), key)?;
    let mut after = typed.token.after;
    let mut doubts = Vec::from_iter(mail.doubt_of_sender());
    if typed.may_be_repeat {
        doubts.push(SENT_BEFORE.to_owned());
    }

    // Whoever sees their slip may well reply to the mail that they made it in. They are asked about the present.
    let present = game.header(mail.player, header.signed);
    if header != present && undo::only_asks_to_undo(typed.text, &game.terms().scenario) {
        header = present;
        after = game.file().entries.len();
        doubts.push(OLDER_MAIL.to_owned());
    }
    // New orders take the place of any that wait, whatever comes of them. A mail that was fetched late is not new.
    let is_overtaken = pending.has_later_unconfirmed(mail.arrival.arrived);
    if !is_overtaken {
        pending.unconfirmed = None;
    }
    let understood = match game.understand(header, typed.text) {
        Ok(understood) => understood,
        Err(error) if should_keep_mail(&error, Doing::Play) => return Err(error),
        Err(refusal) => {
            pending.store(context, mail)?;
            return answer_with_prose(context, mail, Message::of_error(&refusal), contents);
        }
    };
    doubts.extend_from_slice(&contents.doubts);
    doubts.extend_from_slice(&understood.doubts);
    if doubts.is_empty() && !typed.is_dry_run && !pending.always_confirm {
        pending.expect_carried_out(typed.fingerprint(), mail.order_files());
        pending.store(context, mail)?;
        let disposition = carry_out_now(context, mail, &typed.token, &understood.clean)?;
        talk::offer_apart(context, mail, &contents.prose)?;
        return Ok(disposition);
    }
    if is_overtaken {
        let mut message = Message::not_done("Your later orders stand", OVERTAKEN);
        message.details = understood.clean.lines().map(str::to_owned).collect();
        return answer_with_prose(context, mail, message, contents);
    }
    let read_back = ReadBack {
        understood,
        doubts,
        after,
    };
    ask_to_confirm(context, mail, typed, read_back, pending)
}

struct ReadBack {
    understood: Understood,
    doubts: Vec<String>,
    /// How many entries the game had in the position that the orders are for.
    after: usize,
}

/// Reads orders back. Those of a player with no key are kept, with the code that confirms them.
fn ask_to_confirm(
    context: &mut ClubContext,
    mail: &PlayerMail,
    typed: &TypedOrders,
    read_back: ReadBack,
    mut pending: PendingOrders,
) -> Result<Disposition> {
    let ReadBack {
        understood,
        doubts,
        after,
    } = read_back;
    let then = if mail.has_key() {
        "To have them carried out, sign them and send the signed file.".to_owned()
    } else if doubts.is_empty() && !typed.is_dry_run {
        format!(
            "{HOW_TO_CONFIRM} To have orders carried out at once from now on, send \"confirm never\"."
        )
    } else {
        HOW_TO_CONFIRM.to_owned()
    };
    let mut message = Message::reading(&mail.open.game, Ok(understood.checked), &then);
    if !doubts.is_empty() {
        message.details.push(String::new());
        message.details.push("Why you are asked first:".to_owned());
        let reasons = doubts.iter().map(|doubt| format!("- {}.", capital(doubt)));
        message.details.extend(reasons);
    }
    if !mail.has_key() {
        // A request for a take-back that is fetched again is asked about the present, where its old `confirm` must not count.
        let purpose = format!("orders {after}");
        let orders = UnconfirmedOrders::new(context, mail, after, understood.clean, &purpose);
        message.code = Some(orders.code.clone());
        pending.unconfirmed = Some(orders);
    }
    pending.store(context, mail)?;
    answer_with_prose(context, mail, message, typed.contents)
}

fn answer_with_prose(
    context: &mut ClubContext,
    mail: &PlayerMail,
    mut message: Message,
    contents: &Contents,
) -> Result<Disposition> {
    message.notice.extend(talk::mention(&contents.prose));
    mail.answer(context, message)
}

pub fn handle_confirmation(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
) -> Result<Disposition> {
    let arrival = mail.arrival;
    let incoming = &arrival.mail;
    let answered = incoming.answered_id().filter(|id| id.contains(CODE_PREFIX));
    let quoted = answered.unwrap_or(incoming.text());
    if let Some(disposition) = own_key::handle_confirmation(context, mail, quoted)? {
        return Ok(disposition);
    }
    if mail.recipient.token.is_none() {
        return refuse_unproved(context, mail);
    }
    let mut pending = PendingOrders::of(context, mail);
    // Orders that came with an old key's reply code may be a thief's.
    let reminder = pending.reminder();
    let waiting = pending.with_code_in(quoted);
    let reminder = reminder.filter(|_| waiting.is_none());
    let game = &mail.open.game;
    let Some(waiting) = waiting.filter(|orders| !has_rekeyed_since(game, orders.after)) else {
        let notice = "Nothing was done. The word \"confirm\" must be a reply to the latest mail that read your orders back. To get one, send your orders with the word \"check\".";
        let mut message = Message::not_done("There is nothing to confirm", notice);
        message.notice.extend(reminder);
        return mail.answer(context, message);
    };
    let board = &game.terms().scenario;
    mail.recipient.gains_no_time = undo::only_asks_to_undo(&waiting.orders, board);
    let tag = &mail.arrival.tag;
    if waiting
        .confirmed_by
        .as_ref()
        .is_some_and(|other| other != tag)
    {
        let notice = "That mail has been confirmed already, and nothing has been done twice. The word \"resend\" brings your latest view.";
        return mail.answer(context, Message::new("Already confirmed", notice));
    }
    waiting.confirmed_by = Some(tag.clone());
    let orders = waiting.clone();
    pending.expect_other(mail.order_files());
    pending.store(context, mail)?;

    let game = &mail.open.game;
    let after = orders.after.min(game.file().entries.len());
    let token = game.token(mail.player, after, context.club.key_for(game));
    let arrived = orders.arrived.unwrap_or(mail.arrival.arrived);
    carry_out(
        context,
        mail,
        &token,
        &orders.orders,
        orders.written,
        arrived,
    )
}

/// For orders that came in this very mail.
fn carry_out_now(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    token: &Token,
    orders: &str,
) -> Result<Disposition> {
    let written = mail.arrival.written();
    let arrived = mail.arrival.arrived;
    carry_out(context, mail, token, orders, written, arrived)
}

fn carry_out(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    token: &Token,
    orders: &str,
    written: Time,
    arrived: Time,
) -> Result<Disposition> {
    let game = &mail.open.game;
    match game.sign_for_keyless(token, orders, written, context.club.key_for(game)) {
        Ok(file) => mail.submit(context, &Input::SignedForKeyless(file), arrived),
        Err(refusal) => mail.answer(context, Message::of_error(&refusal)),
    }
}
