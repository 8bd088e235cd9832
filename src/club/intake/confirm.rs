//! Orders that come by reply: carried out at once, or read back first and kept until the player confirms them.

use super::orders::PlayerMail;
use crate::adjudicator::{Bookmark, Input, Token};
use crate::club::Context;
use crate::club::games::Games;
use crate::club::outbox::Message;
use crate::club::state::Disposition;
use crate::crypto::GameId;
use crate::error::Result;
use crate::mail::Command;
use crate::record::{Player, Time};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What the club keeps for one player of one game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PendingOrders {
    always_confirm: bool,
    #[serde(rename = "draft")]
    unconfirmed: Option<UnconfirmedOrders>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct UnconfirmedOrders {
    /// It stands in the mail that read the orders back, so that `confirm` can only mean what that mail said.
    code: String,
    /// The entry that the player's token was for.
    after: usize,
    written: Time,
    orders: String,
}

const CODE_PREFIX: &str = "draft";

impl PendingOrders {
    pub fn always_confirming() -> PendingOrders {
        PendingOrders {
            always_confirm: true,
            unconfirmed: None,
        }
    }
}

fn seat_key(game: GameId, player: Player) -> String {
    format!("{game}-{player}")
}

pub fn confirm_all(pending: &mut BTreeMap<String, PendingOrders>, games: &Games) {
    for game in games
        .all()
        .filter(|game| game.is_refereed() && !game.is_finished)
    {
        for player in Player::BOTH {
            pending.insert(
                seat_key(game.id, player),
                PendingOrders::always_confirming(),
            );
        }
    }
}

fn pending_of(context: &Context, mail: &PlayerMail) -> PendingOrders {
    let key = seat_key(mail.open.game.terms().id, mail.player);
    context.intake.orders.get(&key).cloned().unwrap_or_default()
}

/// It is saved before any answer tells of it.
fn store(context: &mut Context, mail: &PlayerMail, pending: PendingOrders) -> Result<()> {
    context
        .intake
        .orders
        .insert(seat_key(mail.open.game.terms().id, mail.player), pending);
    context.save_intake()
}

/// Applies any `confirm always` or `confirm never`.
pub fn apply_choice(context: &mut Context, mail: &PlayerMail, commands: &[Command]) -> Result<()> {
    for command in commands {
        if let Command::AlwaysConfirm(always_confirm) = *command {
            store(
                context,
                mail,
                PendingOrders {
                    always_confirm,
                    ..pending_of(context, mail)
                },
            )?;
        }
    }
    Ok(())
}

fn refuse_unproved(context: &mut Context, mail: &PlayerMail) -> Result<Disposition> {
    let game = &mail.open.game;
    let bookmark = mail
        .arrival
        .mail
        .thread
        .first()
        .and_then(|id| Bookmark::find(id, &context.club.key));
    let cause = if bookmark.is_some_and(|bookmark| !game.has_reached(&bookmark)) {
        "you have answered the mail of a turn that was lost when the referee's files were restored. Start again from \
         the latest mail of your game; the word \"resend\" brings it again"
    } else {
        "this mail has no valid reply code, and an address alone proves nothing. Send your orders as a reply to the \
         latest mail of your game; the word \"resend\" brings it again"
    };
    mail.answer(context, Message::refusal(cause))
}

pub fn handle_orders(
    context: &mut Context,
    mail: &mut PlayerMail,
    orders: &str,
    commands: &[Command],
) -> Result<Disposition> {
    let Some(token) = mail.recipient.token.clone() else {
        return refuse_unproved(context, mail);
    };
    let goes_with_orders = |command: &Command| {
        matches!(
            command,
            Command::Check | Command::AlwaysConfirm(_) | Command::Club(_)
        )
    };
    if !commands.iter().all(goes_with_orders) {
        let cause = "this mail has orders and also a request such as \"confirm\", \"status\" or \"map\". Nothing was done: send them in separate mails";
        return mail.answer(context, Message::refusal(cause));
    }
    apply_choice(context, mail, commands)?;
    let mut pending = pending_of(context, mail);
    let written = mail.arrival.written();
    let has_key = mail.open.game.terms().players[mail.player].key.is_some();
    let is_dry_run = commands.contains(&Command::Check);
    if !is_dry_run && (has_key || !pending.always_confirm) {
        return carry_out(context, mail, &token, orders, written);
    }
    let game = &mail.open.game;
    let checked = game.check_reply(&token, orders, written, &context.club.key);
    if has_key {
        return mail.answer(
            context,
            Message::reading(
                game,
                checked,
                "To have them carried out, sign them and send the signed file.",
            ),
        );
    }
    let code = checked
        .is_ok()
        .then(|| format!("{CODE_PREFIX}{}", &mail.arrival.tag[..12]));
    pending.unconfirmed = code.clone().map(|code| UnconfirmedOrders {
        code,
        after: token.after,
        written,
        orders: orders.to_owned(),
    });
    let mut then = "To have them carried out, reply to this mail with the one word \"confirm\". To change them, send new orders.".to_owned();
    if !is_dry_run {
        then += " To have orders carried out at once from now on, send \"confirm never\".";
    }
    let message = Message {
        code,
        ..Message::reading(game, checked, &then)
    };
    store(context, mail, pending)?;
    mail.answer(context, message)
}

pub fn handle_confirmation(context: &mut Context, mail: &mut PlayerMail) -> Result<Disposition> {
    if mail.recipient.token.is_none() {
        return refuse_unproved(context, mail);
    }
    let incoming = &mail.arrival.mail;
    let parent = incoming
        .thread
        .first()
        .filter(|parent| parent.contains(CODE_PREFIX));
    let quoted = parent.unwrap_or(&incoming.body);
    let Some(orders) = pending_of(context, mail)
        .unconfirmed
        .filter(|orders| quoted.contains(&orders.code))
    else {
        let notice = "Nothing was done. The word \"confirm\" must be a reply to the latest mail that read your orders back. To get one, send your orders with the word \"check\".";
        return mail.answer(
            context,
            Message::not_done("There is nothing to confirm", notice),
        );
    };
    let game = &mail.open.game;
    let token = game.token(
        mail.player,
        orders.after.min(game.file().entries.len()),
        &context.club.key,
    );
    carry_out(context, mail, &token, &orders.orders, orders.written)
}

fn carry_out(
    context: &mut Context,
    mail: &mut PlayerMail,
    token: &Token,
    orders: &str,
    written: Time,
) -> Result<Disposition> {
    match mail
        .open
        .game
        .sign_for_keyless(token, orders, written, &context.club.key)
    {
        Ok(file) => mail.submit(context, &Input::Vouched(file)),
        Err(refusal) => mail.answer(context, Message::of_error(&refusal)),
    }
}
