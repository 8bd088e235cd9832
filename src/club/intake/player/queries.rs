//! A player's questions by mail. None changes the game, and all are answered to the address on file.

use super::{PendingOrders, PlayerMail, orders, talk};
use crate::club::ClubContext;
use crate::club::games::Games;
use crate::club::intake::answer::{AnswerKind, Recipient, answer, deadline_words};
use crate::club::outbox::{Message, Outbox, bullets};
use crate::club::state::Disposition;
use crate::engine::orders::parse_locale;
use crate::engine::record::{Letter, Owed};
use crate::engine::scenario::LocaleId;
use crate::engine::view::{OpenOrder, Status, View};
use crate::error::Result;
use crate::mail::{
    AttachedMap, Length, MailKind, ReplyCommand, Trust, dispatch_on_request, replay_file,
};
use crate::map::{self, Frame};
use crate::report::{Page, ground};
use crate::text::{capital, count};

/// So that one mail can't ask for an answer too large to send.
const MOST_REQUESTS: usize = 4;
/// 1.1, 1.2
const GROUND_KEY: &str = "\"Holds\" is how many blocks of a side fit. On a border, \"inf1\" is no block, but a penalty of 1 \
                          for infantry that attacks it.";

const ABOUT_QUESTIONS: &str = "The referee is a program, and answers only to certain words, each on a line of its own: \
    \"rule victory\" tells how to win, \"rule retreat\" and the like look up a rule, and \"help\" lists the rest.";

/// All the requests of one mail get one answer.
pub fn handle(
    context: &mut ClubContext,
    mail: &mut PlayerMail,
    commands: &[ReplyCommand],
    prose: &[String],
) -> Result<Disposition> {
    orders::apply_choices(context, mail, commands)?;
    if commands.contains(&ReplyCommand::Full) || commands.contains(&ReplyCommand::Resend) {
        talk::offer_apart(context, mail, prose)?;
        return resend(mail, commands, &mut context.outbox);
    }
    let mut message = reply_to_all(commands, mail, &context.games)?;
    if message.is_empty() {
        return answer_idle_mail(context, mail, prose);
    }
    talk::offer(context, mail, prose, &mut message)?;
    mail.answer(context, message)
}

fn reply_to_all(commands: &[ReplyCommand], mail: &PlayerMail, games: &Games) -> Result<Message> {
    let game = &mail.open.game;
    let view = game.view(Some(game.terms().side(mail.player)))?;
    let mut message = Message::headed("At your request");
    let mut asked: Vec<&ReplyCommand> = Vec::new();
    for command in commands.iter().take(MOST_REQUESTS) {
        if !asked.contains(&command) {
            message.append(reply_to(command, &view, mail, games)?);
            asked.push(command);
        }
    }
    if commands.len() > MOST_REQUESTS {
        message.notice.push(format!(
            "Only the first {MOST_REQUESTS} requests of a mail are answered."
        ));
    }
    Ok(message)
}

/// For a mail with neither orders nor questions.
fn answer_idle_mail(
    context: &mut ClubContext,
    mail: &PlayerMail,
    prose: &[String],
) -> Result<Disposition> {
    let notice = if mail.arrival.mail.has_winmail {
        "Your mail program packed its attachments into winmail.dat, which can't be read. Send the mail as plain text or HTML, not as Rich Text."
    } else {
        "Nothing was done. Orders stand between a line \"orders\" and a line \"end\", and a line that starts with # is no order. The word \"help\" alone brings instructions."
    };
    let idle = Recipient {
        trust: Trust::Idle,
        ..mail.recipient.clone()
    };
    let mut message = Message::not_done("No orders were found in your mail", notice);
    let game = &mail.open.game;
    let view = game.view(Some(game.terms().side(mail.player)))?;
    message
        .notice
        .extend(PendingOrders::of(context, mail).reminder());
    if view.status == Status::Joining && view.is_asked() && !mail.has_key() {
        let how = "You have not joined yet. To join, reply with the three lines \"orders\", \"join\" and \"end\".";
        message.notice.push(how.to_owned());
    }
    if view.undo_to_answer().is_some() {
        let how = "Your opponent has asked to take back a turn. To agree, send the order \"allow undo\". To decline, send \"no undo\".";
        message.notice.push(how.to_owned());
    }
    if prose.iter().any(|paragraph| paragraph.contains('?')) {
        message.notice.insert(0, ABOUT_QUESTIONS.to_owned());
    }
    talk::offer(context, mail, prose, &mut message)?;
    let message = mail.with_board(context, message);
    answer(
        &mut context.outbox,
        mail.arrival,
        &idle,
        message,
        AnswerKind::Main,
    )
}

fn resend(
    mail: &PlayerMail,
    commands: &[ReplyCommand],
    outbox: &mut Outbox,
) -> Result<Disposition> {
    let game = &mail.open.game;
    let owed = Owed {
        to: mail.player,
        letter: Letter::View,
        date: outbox.now.reading,
    };
    let key = outbox.club.key_for(game);
    let length = if commands.contains(&ReplyCommand::Full) {
        Length::Full
    } else {
        Length::chosen_by(game, mail.player)
    };
    let mut builder = dispatch_on_request(game, owed, length, key, outbox.club.page())?;
    builder.name = format!("resend-{}", mail.arrival.tag);
    // Some providers drop a mail whose Message-ID they have seen.
    builder.id += &format!(".{}", mail.arrival.short_tag());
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

fn reply_to(
    command: &ReplyCommand,
    view: &View,
    mail: &PlayerMail,
    games: &Games,
) -> Result<Message> {
    let message = match command {
        ReplyCommand::Help => Message::help(),
        ReplyCommand::Status => status_of_games(view, mail, games),
        ReplyCommand::Map(typed) if typed.is_empty() && view.table.board.has_outlines() => {
            picture("The battlefield", view, Frame::Whole)
        }
        ReplyCommand::Map(typed) => with_locale(typed, view, close_up),
        ReplyCommand::Moves(typed) => with_locale(typed, view, moves),
        ReplyCommand::Rule(what) => Message::rule(what, Some(&view.table.board)),
        ReplyCommand::Replay => replay(view, mail)?,
        ReplyCommand::AlwaysConfirm(_) | ReplyCommand::AlwaysFull(_)
            if !mail.is_surely_players() =>
        {
            Message::paragraph(
                "Nothing was changed. For that, reply to a mail of your game from your own address.",
            )
        }
        ReplyCommand::AlwaysConfirm(true) => Message::paragraph(
            "From now on your orders are read back first, and wait for your \"confirm\".",
        ),
        ReplyCommand::AlwaysConfirm(false) => {
            Message::paragraph("From now on your orders are carried out at once.")
        }
        ReplyCommand::AlwaysFull(true) => {
            Message::paragraph("From now on the mails of this game have the terrain and the roads.")
        }
        ReplyCommand::AlwaysFull(false) => {
            Message::paragraph("From now on the mails of this game are short.")
        }
        ReplyCommand::Check
        | ReplyCommand::Confirm
        | ReplyCommand::Resend
        | ReplyCommand::Full
        | ReplyCommand::Key(_)
        | ReplyCommand::Club(_) => Message::default(),
    };
    Ok(message)
}

fn status_of_games(view: &View, mail: &PlayerMail, games: &Games) -> Message {
    let seats = games.seats_of(&mail.recipient.bare_address().unwrap_or_default());
    Message {
        details: seats.iter().map(|seat| seat.game.status.clone()).collect(),
        ..Message::paragraph(&Page::of(view).ask.headline)
    }
}

fn replay(view: &View, mail: &PlayerMail) -> Result<Message> {
    if view.table.turn().round == 0 {
        let notice = "The battle has not begun, so there is nothing to replay.";
        return Ok(Message::paragraph(notice));
    }
    let game = &mail.open.game;
    let file = replay_file(game, game.terms().side(mail.player))?;
    let notice = "The replay is attached. Open it in a browser. While the game runs, it is for your eyes alone.";
    Ok(Message {
        files: vec![file],
        ..Message::paragraph(notice)
    })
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
    let mut message = Message::default();
    if let Some(svg) = map::position(view, frame) {
        message.maps.push(AttachedMap { caption, svg });
    }
    message
}

fn close_up(view: &View, locale: LocaleId) -> Message {
    let borders = ground(view, locale);
    let mut details = vec![borders.heading];
    details.extend(bullets(&borders.lines));
    details.push(GROUND_KEY.to_owned());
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
    let heading = if orders.is_empty() {
        format!("You have no block in {name} that could act.")
    } else {
        format!(
            "In your turn, a block in {name} could do this; others of its arm can do the same, and a group can move together:"
        )
    };
    let mut details = vec![heading];
    for OpenOrder { text, cost } in orders {
        let price = if cost == 0 {
            "free".to_owned()
        } else {
            count(cost, "command")
        };
        details.push(format!("- {text}  # {price}"));
    }
    Message {
        details,
        ..Message::default()
    }
}
