//! `help`, `status`, `resend`, `map` and `moves` by mail. None changes the game, and all go to the address on file.

use super::answer::{Recipient, answer, deadline_words};
use super::confirm;
use super::orders::PlayerMail;
use crate::club::Context;
use crate::club::games::Games;
use crate::club::outbox::{Message, Outbox};
use crate::club::state::Disposition;
use crate::error::Result;
use crate::mail::{Command, MailKind, Trust, address, dispatch};
use crate::orders::parse_locale;
use crate::record::{Letter, Owed};
use crate::render::map::{self, Frame};
use crate::render::{Page, ground};
use crate::scenario::LocaleId;
use crate::text::{capital, count};
use crate::view::View;

/// So that one mail can't ask for an answer too large to send.
const MOST_REQUESTS: usize = 4;

/// All the requests of one mail get one answer.
pub fn handle(
    context: &mut Context,
    mail: &PlayerMail,
    commands: &[Command],
) -> Result<Disposition> {
    if mail.recipient.token.is_some() {
        confirm::apply_choice(context, mail, commands)?;
    }
    if commands.contains(&Command::Resend) {
        return resend(mail, &mut context.outbox);
    }
    let game = &mail.open.game;
    let view = game.view(Some(game.terms().side(mail.player)))?;
    let mut message = Message::headed("At your request");
    for command in commands.iter().take(MOST_REQUESTS) {
        message.append(reply_to(command, &view, &mail.recipient, &context.games));
    }
    if commands.len() > MOST_REQUESTS {
        message.notice.push(format!(
            "Only the first {MOST_REQUESTS} requests of a mail are answered."
        ));
    }
    if !message.is_empty() {
        return mail.answer(context, message);
    }
    let notice = if mail.arrival.mail.has_winmail {
        "Your mail program packed its attachments into winmail.dat, which can't be read. Send the mail as plain text or HTML, not as Rich Text."
    } else {
        "Nothing was done. Orders stand between a line \"orders\" and a line \"end\". The word \"help\" alone brings instructions."
    };
    let idle = Recipient {
        trust: Trust::Idle,
        ..mail.recipient.clone()
    };
    answer(
        &mut context.outbox,
        mail.arrival,
        &idle,
        Message::not_done("No orders were found in your mail", notice),
        "",
    )
}

fn resend(mail: &PlayerMail, outbox: &mut Outbox) -> Result<Disposition> {
    let game = &mail.open.game;
    let owed = Owed {
        to: mail.player,
        letter: Letter::View,
        date: outbox.now.reading,
    };
    let mut builder = dispatch(game, owed, &outbox.club.key)?;
    builder.name = format!("resend-{}", mail.arrival.tag);
    // Some providers drop a mail whose Message-ID they have seen.
    builder.id += &format!(".{}", &mail.arrival.tag[..12]);
    builder.is_answer = true;
    builder.label = mail.recipient.label(MailKind::View, mail.arrival);
    builder.cover.deadline = deadline_words(game, mail.player, outbox);
    if outbox.answer(builder, mail.recipient.trust)? {
        return Ok(Disposition::Done("sent the view again".to_owned()));
    }
    Ok(Disposition::Ignored(
        "it asks for the view once too often".to_owned(),
    ))
}

fn reply_to(command: &Command, view: &View, recipient: &Recipient, games: &Games) -> Message {
    let says = |notice: &str| Message::new("", notice);
    match command {
        Command::Help => Message::help(),
        Command::Status => {
            let address = recipient.to.as_deref().and_then(|to| address(to).ok());
            let seats = games.seats_of(&address.unwrap_or_default());
            Message {
                details: seats.iter().map(|seat| seat.game.status.clone()).collect(),
                ..says(&Page::of(view).ask.headline)
            }
        }
        Command::Map(typed) if typed.is_empty() && view.table.board.has_outlines() => {
            picture("The battlefield", view, Frame::Whole)
        }
        Command::Map(typed) => with_locale(typed, view, close_up),
        Command::Moves(typed) => with_locale(typed, view, moves),
        Command::AlwaysConfirm(_) if recipient.token.is_none() => {
            says("To change how your orders are confirmed, reply to a mail of your game.")
        }
        Command::AlwaysConfirm(true) => {
            says("From now on your orders are read back first, and wait for your \"confirm\".")
        }
        Command::AlwaysConfirm(false) => says("From now on your orders are carried out at once."),
        Command::Check | Command::Confirm | Command::Resend | Command::Club(_) => {
            Message::default()
        }
    }
}

fn with_locale(typed: &str, view: &View, reply: fn(&View, LocaleId) -> Message) -> Message {
    match parse_locale(typed, &view.table.board) {
        Ok(locale) => reply(view, locale),
        Err(problem) => Message {
            details: problem.to_string().lines().map(capital).collect(),
            ..Message::default()
        },
    }
}

fn picture(caption: &'static str, view: &View, frame: Frame) -> Message {
    let svg = map::position(view, frame);
    Message {
        pictures: svg.into_iter().map(|svg| (caption, svg)).collect(),
        ..Message::default()
    }
}

fn close_up(view: &View, locale: LocaleId) -> Message {
    let borders = ground(view, locale);
    let mut details = vec![borders.heading];
    details.extend(borders.lines.iter().map(|line| format!("- {line}")));
    Message {
        details,
        ..picture("The close-up", view, Frame::Around(locale))
    }
}

fn moves(view: &View, locale: LocaleId) -> Message {
    let name = view.table.board.called(locale);
    let orders = view
        .sight()
        .map(|sight| sight.moves(locale))
        .unwrap_or_default();
    let mut details = vec![if orders.is_empty() {
        format!("You have no block in {name} that could act.")
    } else {
        format!(
            "In your turn, a block in {name} could do this; others of its arm can do the same, and a group can move together:"
        )
    }];
    for (order, cost) in orders {
        let price = if cost == 0 {
            "free".to_owned()
        } else {
            count(cost, "command")
        };
        details.push(format!("- {order}  # {price}"));
    }
    Message {
        details,
        ..Message::default()
    }
}
