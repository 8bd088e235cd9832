//! Deciding what an incoming mail is, and doing what it asks.

use super::answer::{Answer, Caller, Standing};
use super::index::Summary;
use super::{Poll, file_name};
use crate::adjudicator::{Game, Input, Moment, Resolution};
use crate::error::{Error, Result};
use crate::mail::{Command, Incoming, Reply, address};
use crate::orders::{Problems, looks_like_order};
use crate::record::{GameFile, Holder, Kind, Time, Unverified};
use crate::store::LockedGame;
use crate::store::files::{self, Secrecy};

pub(super) struct Arrival {
    pub mail: Incoming,
    pub raw: Vec<u8>,
    /// The same for a second delivery of the same mail.
    pub tag: String,
    pub received: Time,
    /// If so, only its headers were fetched.
    pub too_large: bool,
}

impl Arrival {
    /// When its orders count as written. It is the same for a second copy, so that one is known as a repeat.
    pub fn written(&self) -> Time {
        self.mail.date.map_or(self.received, |date| {
            date.min(self.received + chrono::TimeDelta::days(1))
        })
    }

    /// Deadlines go by the mailbox's time, never by the sender's or the poll's.
    pub fn moment(&self, now: Time) -> Moment {
        Moment {
            arrived: self.received.min(now),
            now,
        }
    }
}

/// A game that is locked and open.
pub(super) struct Opened {
    pub held: LockedGame,
    pub game: Game,
}

impl Poll<'_> {
    /// An error leaves the mail in `inbox/`, to be tried again.
    pub(super) fn attend(&mut self, arrival: &Arrival) -> Result<()> {
        let mail = &arrival.mail;
        if mail.is_bounce() {
            return self.bounce(arrival);
        }
        let record = mail.game_file().and_then(|text| GameFile::parse(text).ok());
        if let Some(record) =
            record.filter(|file| file.holder == Holder::Public && file.terms.kind == Kind::Direct)
        {
            return self.take_record(arrival, record);
        }
        let own = address(&self.club.config.address)?;
        if mail.automatic || mail.from.as_ref() == Some(&own) {
            // Its text may quote our own mail, token and all, so only a signed attachment counts.
            return mail
                .attachments
                .iter()
                .find(|text| Unverified::is_in(text))
                .map_or(Ok(()), |text| self.take_signed(arrival, text));
        }
        let reply = Reply::read(&mail.body);
        if self.take_requests(arrival, &reply)? {
            return Ok(());
        }
        // Signed orders that a fresh request merely quotes are not what the mail is about.
        let quoted = |text: &&str| {
            *text == mail.body
                && !reply.commands.is_empty()
                && !reply.commands.contains(&Command::Check)
        };
        match mail.signed_orders().filter(|text| !quoted(text)) {
            Some(text) => self.take_signed(arrival, text),
            None => self.take_reply(arrival, &reply),
        }
    }

    /// Tells the sender once if the game can't be opened; their mail is kept for when it can.
    fn open_game(&mut self, arrival: &Arrival, summary: &Summary) -> Result<Opened> {
        let opened = self.club.hold(summary).and_then(|mut held| {
            let mut game = held.open(&self.club.key)?;
            // Mail is taken in the order of its arrival, so a deadline that had passed by then was truly missed.
            if self.up_to_date && game.enforce_deadline(&self.club.key, arrival.moment(self.now))? {
                held.save(&mut game, &self.club.key)?;
            }
            Ok(Opened { game, held })
        });
        if opened.is_err() && self.first_time(&format!("kept {}", arrival.tag))? {
            let notice = "Its game can't be opened just now. The moderator has been told. Your mail is kept, and will be carried out when the game is mended.";
            self.answer(
                arrival,
                &Caller::sender(arrival),
                Answer {
                    variant: "kept",
                    ..Answer::new("Your mail has to wait", notice)
                },
            )?;
        }
        opened
    }

    fn take_record(&mut self, arrival: &Arrival, record: GameFile) -> Result<()> {
        let id = record.terms.id;
        let Some(summary) = self.index.find(&id.to_string()).cloned() else {
            if record.terms.players[crate::record::Player::Two].key == Some(self.club.key.public())
            {
                let path = self
                    .club
                    .folder
                    .join(format!("invitations/{}.eml", id.short()));
                files::create_folder(files::folder_of(&path))?;
                files::write(&path, &arrival.raw, Secrecy::Public)?;
                (self.log)(format!(
                    "an invitation is waiting in invitations/{}: `estafette accept` takes it up",
                    file_name(&path)
                ));
            }
            return Ok(());
        };
        let Opened { mut held, mut game } = self.open_game(arrival, &summary)?;
        match held.resolve(
            &mut game,
            &Input::Record(Box::new(record)),
            &self.club.key,
            self.now,
        ) {
            Ok(Resolution::OldRecord { behind: true }) => {
                return self.resend_record(&game, &arrival.tag[..12]);
            }
            Ok(Resolution::Record) => {
                (self.log)(format!("{}: took in the opponent's record", summary.file))
            }
            Ok(_) => {}
            Err(error @ Error::Unusable(_)) => return Err(error),
            Err(refusal) => self.trouble(
                &format!("{id} {refusal}"),
                &format!("A record for {} was refused", summary.file),
                &refusal.to_string(),
            ),
        }
        Ok(())
    }

    fn take_signed(&mut self, arrival: &Arrival, text: &str) -> Result<()> {
        let refused = |cause: String| Answer::refusal(&Error::Refused(cause));
        let found = Unverified::find(text)
            .map_err(|cause| format!("this is not a signed order file: {cause}"));
        let summary = found.and_then(|found| {
            let summary = self.index.find(&found.header.game.to_string()).cloned();
            summary.ok_or_else(|| {
                format!(
                    "these orders are for game {}, which is not played here",
                    found.header.game.short()
                )
            })
        });
        let mut opened = match summary {
            Ok(summary) => self.open_game(arrival, &summary)?,
            // A player's own mailbox is not for us to answer from.
            Err(_) if !self.referees() => return Ok(()),
            Err(cause) => return self.answer(arrival, &Caller::sender(arrival), refused(cause)),
        };
        let player = match opened.game.authenticate(text) {
            Ok((header, _)) => header.player,
            Err(refusal) => {
                return self.answer(arrival, &Caller::sender(arrival), Answer::refusal(&refusal));
            }
        };
        let caller = Caller::player(&opened.game, player, Standing::Proven, None, self.now);
        if Reply::read(&arrival.mail.body)
            .commands
            .contains(&Command::Check)
        {
            let checked = opened.game.check(opened.game.terms().side(player), text);
            let then =
                "To have them carried out, send the signed file again without the word \"check\".";
            return self.answer(
                arrival,
                &caller,
                Answer::reading(&opened.game, checked, then),
            );
        }
        self.submit(
            arrival,
            &mut opened,
            &caller,
            &Input::Signed(text.to_owned()),
        )
    }

    /// Resolves orders. The game's own mail is the answer if they are accepted.
    pub(super) fn submit(
        &mut self,
        arrival: &Arrival,
        opened: &mut Opened,
        caller: &Caller,
        input: &Input,
    ) -> Result<()> {
        let answer = match opened
            .game
            .resolve(input, &self.club.key, arrival.moment(self.now))
        {
            Ok(Resolution::Orders(player)) => {
                // Drawing the maps is most of a poll's work, so it is left to `finish_games`, which uses every core.
                opened.held.save_owing(&opened.game)?;
                let terms = opened.game.terms();
                (self.log)(format!(
                    "{}: accepted {} orders",
                    terms.id.short(),
                    terms.side(player).adjective()
                ));
                return Ok(());
            }
            Ok(_) => Answer::new(
                "Already received",
                "These orders were accepted earlier, and nothing has been done twice. The word \"resend\" brings your latest view.",
            ),
            Err(error @ Error::Unusable(_)) => return Err(error),
            Err(refusal) => Answer::refusal(&refusal),
        };
        self.answer(arrival, caller, answer)
    }

    pub(super) fn referees(&self) -> bool {
        self.index.games().any(|game| game.is_refereed())
            || self.club.folder.join("members.toml").exists()
    }

    /// A mail with no signature: a token proves whose it is, and the From address only hints.
    fn take_reply(&mut self, arrival: &Arrival, reply: &Reply) -> Result<()> {
        let mail = &arrival.mail;
        let tokens: Vec<_> = mail
            .tokens()
            .take(20)
            .filter_map(|token| Some((self.index.find(&token.game)?.clone(), token)))
            .collect();
        for (summary, token) in tokens
            .into_iter()
            .filter(|(summary, _)| summary.is_refereed())
        {
            let opened = self.open_game(arrival, &summary)?;
            if opened.game.verify_token(&token, &self.club.key) {
                let caller = Caller::player(
                    &opened.game,
                    token.player,
                    Standing::Proven,
                    Some(token),
                    self.now,
                );
                return self.serve_player(arrival, reply, opened, &caller);
            }
        }
        let mut seats = self
            .index
            .seats_of(mail.from.as_deref().unwrap_or_default());
        let known = !seats.is_empty();
        for narrower in [
            &(|game: &Summary| mail.subject.contains(&game.id)) as &dyn Fn(&Summary) -> bool,
            &|game| !game.finished,
        ] {
            if seats.iter().any(|(game, _)| narrower(game)) {
                seats.retain(|(game, _)| narrower(game));
            }
        }
        match &seats[..] {
            [(summary, player)] => {
                let opened = self.open_game(arrival, summary)?;
                let caller =
                    Caller::player(&opened.game, *player, Standing::Claimed, None, self.now);
                self.serve_player(arrival, reply, opened, &caller)
            }
            _ if reply.commands.contains(&Command::Help) && self.referees() => {
                self.answer(arrival, &Caller::sender(arrival), Answer::help())
            }
            _ if known => {
                let notice = "For anything about one game, reply to its latest mail, or put its code (the eight letters and figures) in the subject.";
                let details = seats.iter().map(|(game, _)| game.status.clone()).collect();
                self.answer(
                    arrival,
                    &Caller::sender(arrival),
                    Answer {
                        details,
                        ..Answer::new("Your games", notice)
                    },
                )
            }
            // Answering strangers would only send our mail to wherever spam claims to come from.
            _ => Ok(()),
        }
    }

    fn serve_player(
        &mut self,
        arrival: &Arrival,
        reply: &Reply,
        mut opened: Opened,
        caller: &Caller,
    ) -> Result<()> {
        let board = opened.game.terms().scenario.clone();
        let attached = || {
            arrival
                .mail
                .attachments
                .iter()
                .find(|text| {
                    !text.starts_with("# Estafette")
                        && text
                            .lines()
                            .take(200)
                            .any(|line| looks_like_order(line, &board))
                })
                .cloned()
        };
        let answer = match reply.orders(&board).map(|orders| (orders, attached())) {
            _ if arrival.too_large => Answer::refusal(&Error::Refused(
                "this mail is larger than 25 MiB, so it was not read. Send it again without the large attachments"
                    .to_owned(),
            )),
            Err(problems) => Answer::refusal(&Problems(problems).into()),
            Ok((Some(_), Some(_))) => Answer::refusal(&Error::Refused(
                "this mail has orders both in its text and in an attachment: send one or the other".to_owned(),
            )),
            Ok((Some(orders), _) | (_, Some(orders))) => {
                return self.plain_orders(arrival, &mut opened, caller, &orders, &reply.commands);
            }
            Ok(_) if reply.commands.contains(&Command::Confirm) => return self.confirm(arrival, &mut opened, caller),
            Ok(_) => return self.query(arrival, &opened.game, caller, &reply.commands),
        };
        self.answer(arrival, caller, answer)
    }
}
