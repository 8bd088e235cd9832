//! Orders that come by reply: carried out at once, or read back first and kept until the player confirms them.

use super::Poll;
use super::answer::{Answer, Caller};
use super::desk::{Arrival, Opened};
use super::journal::Kept;
use crate::adjudicator::{Game, Input, Token};
use crate::error::{Error, Result};
use crate::mail::Command;
use crate::record::Time;
use serde::{Deserialize, Serialize};

/// What the club keeps for one player of one game.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tray {
    pub always_confirm: bool,
    draft: Option<Draft>,
}

#[derive(Serialize, Deserialize)]
struct Draft {
    /// It stands in the mail that read the orders back, so that `confirm` can only mean what that mail said.
    code: String,
    /// The entry that the player's token was for.
    after: usize,
    written: Time,
    orders: String,
}

const NO_TOKEN: &str = "this mail has no valid reply code, and an address alone proves nothing. Send your orders as a reply to the latest mail of your game; the word \"resend\" brings it again";

impl Poll<'_> {
    /// A player's tray, with any `confirm always` or `confirm never` among the commands applied.
    pub(super) fn tray(
        &self,
        game: &Game,
        token: &Token,
        commands: &[Command],
    ) -> Result<Kept<Tray>> {
        let mut tray = Kept::<Tray>::load(self.club.state(&format!(
            "drafts-{}-{}.json",
            game.terms().id,
            token.player
        )));
        for command in commands {
            if let Command::AlwaysConfirm(always) = command {
                tray.value.always_confirm = *always;
                tray.save()?;
            }
        }
        Ok(tray)
    }

    pub(super) fn plain_orders(
        &mut self,
        arrival: &Arrival,
        opened: &mut Opened,
        caller: &Caller,
        orders: &str,
        commands: &[Command],
    ) -> Result<()> {
        let refuse = |cause: &str| Answer::refusal(&Error::Refused(cause.to_owned()));
        let Some(token) = &caller.token else {
            return self.answer(arrival, caller, refuse(NO_TOKEN));
        };
        if commands.iter().any(|command| {
            !matches!(
                command,
                Command::Check | Command::AlwaysConfirm(_) | Command::Club(_)
            )
        }) {
            return self.answer(arrival, caller, refuse("this mail has orders and also a request such as \"confirm\", \"status\" or \"map\". Nothing was done: send them in separate mails"));
        }
        let (game, written) = (&opened.game, arrival.written());
        let (mut tray, has_key) = (
            self.tray(game, token, commands)?,
            game.terms().players[token.player].key.is_some(),
        );
        if !commands.contains(&Command::Check) && (has_key || !tray.value.always_confirm) {
            return self.sign_for_keyless(arrival, opened, caller, token, orders, written);
        }
        let checked = game.check_reply(token, orders, written, &self.club.key);
        let code = format!("draft{}", &arrival.tag[..12]);
        let answer = match checked {
            Ok(_) if has_key => Answer::reading(
                game,
                checked,
                "To have them carried out, sign them and send the signed file.",
            ),
            Ok(_) => {
                tray.value.draft = Some(Draft {
                    code: code.clone(),
                    after: token.after,
                    written,
                    orders: orders.to_owned(),
                });
                Answer {
                    code: Some(code),
                    ..Answer::reading(
                        game,
                        checked,
                        "To have them carried out, reply to this mail with the one word \"confirm\". To change them, send new orders.",
                    )
                }
            }
            Err(refusal) => {
                tray.value.draft = None;
                Answer::refusal(&refusal)
            }
        };
        tray.save()?;
        self.answer(arrival, caller, answer)
    }

    pub(super) fn confirm(
        &mut self,
        arrival: &Arrival,
        opened: &mut Opened,
        caller: &Caller,
    ) -> Result<()> {
        let Some(token) = &caller.token else {
            return self.answer(
                arrival,
                caller,
                Answer::refusal(&Error::Refused(NO_TOKEN.to_owned())),
            );
        };
        let mail = &arrival.mail;
        let draft = self.tray(&opened.game, token, &[])?.value.draft;
        match draft.filter(|draft| {
            mail.thread
                .first()
                .filter(|parent| parent.contains("draft"))
                .unwrap_or(&mail.body)
                .contains(&draft.code)
        }) {
            Some(draft) => {
                let token = opened.game.token(
                    token.player,
                    draft.after.min(opened.game.file().entries.len()),
                    &self.club.key,
                );
                self.sign_for_keyless(
                    arrival,
                    opened,
                    caller,
                    &token,
                    &draft.orders,
                    draft.written,
                )
            }
            None => {
                let notice = "Nothing was done. The word \"confirm\" must be a reply to the latest mail that read your orders back. To get one, send your orders with the word \"check\".";
                self.answer(
                    arrival,
                    caller,
                    Answer::new("There is nothing to confirm", notice),
                )
            }
        }
    }

    fn sign_for_keyless(
        &mut self,
        arrival: &Arrival,
        opened: &mut Opened,
        caller: &Caller,
        token: &Token,
        orders: &str,
        written: Time,
    ) -> Result<()> {
        match opened
            .game
            .sign_for_keyless(token, orders, written, &self.club.key)
        {
            Ok(file) => self.submit(arrival, opened, caller, &Input::Vouched(file)),
            Err(refusal) => self.answer(arrival, caller, Answer::refusal(&refusal)),
        }
    }
}
