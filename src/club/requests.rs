//! Requests to the club by mail, and who may make them.
//!
//! A From address proves nothing. So a request that changes anything is carried out at once only if it quotes a game's
//! token; otherwise it is read back to the address, with a code that a reply must quote.

use super::answer::{Answer, Caller, Standing};
use super::desk::Arrival;
use super::journal::Kept;
use super::{ACTS, Poll};
use crate::error::{Error, Result};
use crate::league::Membership;
use crate::mail::{Command, Reply, Request, address};
use crate::record::{Party, Time};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const CODE_LASTS: TimeDelta = TimeDelta::days(7);
const MOST_REQUESTS: usize = 20;
/// For one address, so that forged mail can't pile them up.
const MOST_PENDING: usize = 20;
const CODE: &str = "request";

#[derive(Clone, Serialize, Deserialize)]
struct Pending {
    address: String,
    asked: Time,
    requests: Vec<Request>,
    /// The tag of the mail that confirmed it. A code works for one mail, though that may be tried again.
    confirmed_by: Option<String>,
}

impl Poll<'_> {
    /// Deals with whatever the mail asks of the club. Gives whether that was all that it held.
    pub(super) fn take_requests(&mut self, arrival: &Arrival, reply: &Reply) -> Result<bool> {
        let mail = &arrival.mail;
        let Some(from) = mail.from.clone() else {
            return Ok(false);
        };
        let mut pending = Kept::<BTreeMap<String, Pending>>::load(self.club.state("requests.json"));
        pending
            .value
            .retain(|_, pending| arrival.received - pending.asked < CODE_LASTS);
        let quoted = mail
            .thread
            .first()
            .filter(|parent| parent.contains(CODE))
            .unwrap_or(&mail.body);
        if reply.commands.contains(&Command::Confirm) && quoted.contains(CODE) {
            let mut open = pending.value.iter_mut().filter(|(_, pending)| {
                pending
                    .confirmed_by
                    .as_ref()
                    .is_none_or(|tag| *tag == arrival.tag)
            });
            if let Some((_, confirmed)) = open.find(|(code, _)| quoted.contains(code.as_str())) {
                confirmed.confirmed_by = Some(arrival.tag.clone());
                let Pending {
                    address, requests, ..
                } = confirmed.clone();
                pending.save()?;
                return self
                    .grant_all(arrival, &address, &requests, Standing::Proven)
                    .map(|()| true);
            } else if has_code(quoted) && self.knows(&from)? {
                let notice = "Nothing was done. That mail has been confirmed already, or is more than a week old. If need be, ask again.";
                let answer = Answer::new("There is nothing to confirm", notice);
                return self
                    .answer(arrival, &Caller::sender(arrival), answer)
                    .map(|()| true);
            }
        }
        let (requests, by_moderator) = match self.requests_in(arrival, reply, &from) {
            Ok((requests, _)) if requests.is_empty() => {
                return self.prompt_moderator(arrival, &from);
            }
            Ok(found) => found,
            Err(cause) => {
                return self
                    .answer(
                        arrival,
                        &Caller::sender(arrival),
                        Answer::refusal(&Error::Refused(cause)),
                    )
                    .map(|()| true);
            }
        };
        // A game's token speaks for its player, but never for the moderator; and nobody withdraws by a slip.
        let proven = if by_moderator || requests.contains(&Request::Withdraw) {
            None
        } else {
            self.holder_of_token(arrival)?
        };
        let registers = |request: &Request| matches!(request, Request::Register(..));
        match proven {
            Some(address) => self.grant_all(arrival, &address, &requests, Standing::Proven)?,
            // Answering strangers would only send our mail to wherever spam claims to come from.
            None if !self.knows(&from)? && !requests.iter().all(registers) => return Ok(false),
            None if requests.iter().all(Request::is_query) => {
                self.grant_all(arrival, &from, &requests, Standing::Claimed)?
            }
            None => self.read_back(
                arrival,
                pending,
                Pending {
                    address: from,
                    asked: arrival.received,
                    requests,
                    confirmed_by: None,
                },
            )?,
        }
        let for_a_game = |command: &Command| {
            !(matches!(command, Command::Club(_)) || by_moderator && *command == Command::Status)
        };
        Ok(!reply.has_orders()
            && mail.signed_orders().is_none()
            && !reply.commands.iter().any(for_a_game))
    }

    /// The requests, and whether any is one that only the moderator may make.
    fn requests_in(
        &self,
        arrival: &Arrival,
        reply: &Reply,
        from: &str,
    ) -> Result<(Vec<Request>, bool), String> {
        let own = reply.commands.iter().filter_map(|command| {
            if let Command::Club(request) = command {
                Some(request.clone())
            } else {
                None
            }
        });
        let mut requests = if self.is_moderator(from) {
            Request::moderators(&reply.typed, &ACTS)?
        } else {
            Vec::new()
        };
        let by_moderator = !requests.is_empty();
        let announced = requests
            .iter()
            .any(|request| matches!(request, Request::Announce(_)));
        requests.extend(own.filter(|_| !announced));
        for request in &mut requests {
            if let Request::Register(_, key) = request {
                let texts = arrival
                    .mail
                    .attachments
                    .iter()
                    .cloned()
                    .chain([reply.typed.join(" ")]);
                let key_in = |text: String| {
                    Some(
                        text[text.find("ssh-")?..]
                            .split_whitespace()
                            .take(2)
                            .collect::<Vec<_>>()
                            .join(" "),
                    )
                };
                *key = texts
                    .filter_map(key_in)
                    .next()
                    .map(|key| key.chars().take(200).collect());
            }
        }
        if requests.len() > MOST_REQUESTS {
            Err(format!("a mail may make {MOST_REQUESTS} requests"))
        } else {
            Ok((requests, by_moderator))
        }
    }

    fn is_moderator(&self, from: &str) -> bool {
        self.club
            .config
            .moderator
            .as_deref()
            .is_some_and(|moderator| address(moderator).is_ok_and(|own| own == from))
    }

    /// A mistyped command must not meet with silence. Gives whether the mail was the moderator's, and nothing else.
    fn prompt_moderator(&mut self, arrival: &Arrival, from: &str) -> Result<bool> {
        let mail = &arrival.mail;
        if !(self.is_moderator(from) && self.referees())
            || mail.signed_orders().is_some()
            || mail.tokens().next().is_some()
        {
            return Ok(false);
        }
        let act = |form: &str| {
            let (verb, rest) = form.split_at(form.find(' ').unwrap_or(form.len()));
            format!(
                "{verb} GAME{rest}{}",
                if verb == "leave" {
                    ""
                } else {
                    " because REASON"
                }
            )
        };
        let others = [
            "status",
            "standings",
            "approve MEMBER",
            "reject MEMBER",
            "withdraw MEMBER because REASON",
            "announce, then the text, then a line \"end\"",
        ];
        let details = others
            .map(str::to_owned)
            .into_iter()
            .chain(ACTS.map(act))
            .map(|form| format!("- {form}"))
            .collect();
        let notice = "Nothing was done. These are the moderator's commands, each on a line of its own. GAME is a game's code: eight letters and figures.";
        let caller = Caller {
            standing: Standing::Idle,
            ..Caller::sender(arrival)
        };
        self.answer(
            arrival,
            &caller,
            Answer {
                details,
                ..Answer::new("No command was found in your mail", notice)
            },
        )
        .map(|()| true)
    }

    fn knows(&self, from: &str) -> Result<bool> {
        let is_member = self
            .club
            .members()?
            .at(from)
            .is_some_and(|member| member.status == Membership::Active);
        Ok(is_member || self.club.config.is_own(from) || !self.index.seats_of(from).is_empty())
    }

    /// The address on file of the player whose token the mail quotes. A game's last mail is no secret, so its token
    /// proves nothing.
    fn holder_of_token(&mut self, arrival: &Arrival) -> Result<Option<String>> {
        for token in arrival.mail.tokens().take(20) {
            let Some(summary) = self
                .index
                .find(&token.game)
                .filter(|game| game.is_sound() && !game.finished && game.is_refereed())
            else {
                continue;
            };
            let game = self.club.hold(summary)?.open(&self.club.key)?;
            if game.verify_token(&token, &self.club.key) {
                return game
                    .file()
                    .mail
                    .of(Party::Player(token.player))
                    .map(address)
                    .transpose();
            }
        }
        Ok(None)
    }

    fn read_back(
        &mut self,
        arrival: &Arrival,
        mut all: Kept<BTreeMap<String, Pending>>,
        pending: Pending,
    ) -> Result<()> {
        if all
            .value
            .values()
            .filter(|other| other.address == pending.address && other.confirmed_by.is_none())
            .count()
            >= MOST_PENDING
        {
            let oldest = all
                .value
                .iter()
                .filter(|(_, other)| other.address == pending.address)
                .min_by_key(|(_, other)| other.asked);
            let oldest = oldest.map(|(code, _)| code.clone()).unwrap_or_default();
            all.value.remove(&oldest);
        }
        let code = format!("{CODE}{}", hex::encode(crate::crypto::random::<12>()));
        let notice = "Nothing has been done yet. To have what is listed below carried out, reply to this mail with the one word \"confirm\". If you didn't ask for it, do nothing.";
        let details = pending
            .requests
            .iter()
            .map(|request| format!("- {}", request.words()))
            .collect();
        let answer = Answer {
            details,
            code: Some(code.clone()),
            variant: "-club",
            ..Answer::new("Please confirm", notice)
        };
        all.value.insert(code, pending);
        all.save()?;
        self.answer(arrival, &Caller::sender(arrival), answer)
    }

    /// Carries out each request of the owner of an address, and sends them one answer.
    fn grant_all(
        &mut self,
        arrival: &Arrival,
        address: &str,
        requests: &[Request],
        standing: Standing,
    ) -> Result<()> {
        let mut answer = Answer {
            heading: "At your request".to_owned(),
            variant: "-club",
            ..Answer::default()
        };
        for (number, request) in requests.iter().enumerate() {
            match self.grant(
                arrival,
                address,
                request,
                &format!("{}-{number}", &arrival.tag[..12]),
            ) {
                Ok(part) => {
                    answer.notice.extend(part.notice);
                    answer.details.extend(part.details);
                    answer.files.extend(part.files);
                }
                Err(Error::Refused(cause)) => answer
                    .notice
                    .push(format!("NOT done: [{}]: {cause}.", request.words())),
                Err(error) => return Err(error),
            }
        }
        self.finish_games()?;
        self.answer(
            arrival,
            &Caller {
                to: Some(address.to_owned()),
                standing,
                ..Caller::sender(arrival)
            },
            answer,
        )
    }
}

fn has_code(text: &str) -> bool {
    text.split(CODE)
        .skip(1)
        .any(|rest| rest.bytes().take_while(u8::is_ascii_hexdigit).count() == 24)
}
