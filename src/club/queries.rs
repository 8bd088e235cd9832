//! `help`, `status`, `resend`, `map` and `moves` by mail. None changes the game, and all go to the address on file.

use super::Poll;
use super::answer::{Answer, Caller, Standing};
use super::desk::Arrival;
use crate::adjudicator::Game;
use crate::error::Result;
use crate::mail::{Command, dispatch};
use crate::orders::parse_locale;
use crate::record::{Letter, Owed};
use crate::render::map::{self, Frame};
use crate::render::{Page, ground};
use crate::text::count;
use crate::view::View;

/// So that one mail can't ask for an answer too large to send.
const MOST_REQUESTS: usize = 4;

impl Poll<'_> {
    /// All the requests of one mail get one answer.
    pub(super) fn query(
        &mut self,
        arrival: &Arrival,
        game: &Game,
        caller: &Caller,
        commands: &[Command],
    ) -> Result<()> {
        let Some(player) = caller.player else {
            return Ok(());
        };
        if let Some(token) = &caller.token {
            self.tray(game, token, commands)?;
        }
        if commands.contains(&Command::Resend) {
            let mut draft = dispatch(
                game,
                Owed {
                    to: player,
                    letter: Letter::View,
                    date: self.now,
                },
                &self.club.key,
            )?;
            // Some providers drop a mail whose Message-ID they have seen.
            (draft.name, draft.id, draft.is_answer) = (
                format!("resend-{}", arrival.tag),
                format!("{}.{}", draft.id, &arrival.tag[..12]),
                true,
            );
            return self.queue_answer(draft, caller.standing);
        }
        let view = game.view(Some(game.terms().side(player)))?;
        let mut answer = Answer {
            heading: "At your request".to_owned(),
            ..Answer::default()
        };
        for command in commands.iter().take(MOST_REQUESTS) {
            match command {
                Command::Help => answer.details.extend(Answer::help().details),
                Command::Status => {
                    answer.notice.push(Page::of(&view).ask.headline);
                    let address = caller
                        .to
                        .as_deref()
                        .and_then(|to| crate::mail::address(to).ok());
                    answer.details.extend(
                        self.index
                            .seats_of(&address.unwrap_or_default())
                            .into_iter()
                            .map(|(game, _)| game.status),
                    );
                }
                Command::Map(locale) | Command::Moves(locale) => look(
                    &view,
                    locale,
                    matches!(command, Command::Moves(_)),
                    &mut answer,
                ),
                Command::AlwaysConfirm(_) if caller.token.is_none() => answer.notice.push(
                    "To change how your orders are confirmed, reply to a mail of your game."
                        .to_owned(),
                ),
                Command::AlwaysConfirm(true) => answer.notice.push(
                    "From now on your orders are read back first, and wait for your \"confirm\"."
                        .to_owned(),
                ),
                Command::AlwaysConfirm(false) => answer
                    .notice
                    .push("From now on your orders are carried out at once.".to_owned()),
                Command::Check | Command::Confirm | Command::Resend | Command::Club(_) => {}
            }
        }
        if commands.len() > MOST_REQUESTS {
            answer.notice.push(format!(
                "Only the first {MOST_REQUESTS} requests of a mail are answered."
            ));
        }
        if answer.notice.is_empty() && answer.details.is_empty() && answer.pictures.is_empty() {
            let winmail = "Your mail program packed its attachments into winmail.dat, which can't be read. Send the mail as plain text or HTML, not as Rich Text.";
            let nothing = "Nothing was done. Orders stand between a line \"orders\" and a line \"end\". The word \"help\" alone brings instructions.";
            let answer = Answer::new(
                "No orders were found in your mail",
                if arrival.mail.has_winmail {
                    winmail
                } else {
                    nothing
                },
            );
            return self.answer(
                arrival,
                &Caller {
                    standing: Standing::Idle,
                    ..caller.clone()
                },
                answer,
            );
        }
        self.answer(arrival, caller, answer)
    }
}

/// A close-up of a locale and its borders, or the orders open to its blocks.
fn look(view: &View, typed: &str, moves: bool, answer: &mut Answer) {
    let board = &view.table.board;
    let locale = match parse_locale(typed, board) {
        Ok(locale) => locale,
        Err(_) if typed.is_empty() && !moves && board.has_outlines() => {
            return answer
                .pictures
                .extend(map::position(view, Frame::Whole).map(|svg| ("The battlefield", svg)));
        }
        Err(problem) => {
            return answer
                .details
                .extend(problem.to_string().lines().map(crate::text::capital));
        }
    };
    if !moves {
        let borders = ground(view, locale);
        answer.details.extend(
            [borders.heading]
                .into_iter()
                .chain(borders.lines.iter().map(|line| format!("- {line}"))),
        );
        return answer
            .pictures
            .extend(map::position(view, Frame::Around(locale)).map(|svg| ("The close-up", svg)));
    }
    let orders = view
        .sight()
        .map(|sight| sight.moves(locale))
        .unwrap_or_default();
    let price = |cost: u8| {
        if cost == 0 {
            "free".to_owned()
        } else {
            count(cost, "command")
        }
    };
    answer.details.push(match orders.is_empty() {
        true => format!("You have no block in {} that could act.", board.called(locale)),
        false => format!("In your turn, a block in {} could do this; others of its arm can do the same, and a group can move together:", board.called(locale)),
    });
    answer.details.extend(
        orders
            .into_iter()
            .map(|(order, cost)| format!("- {order}  # {}", price(cost))),
    );
}
