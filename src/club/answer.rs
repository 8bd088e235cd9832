//! The club's own mails: one answer to each real mail, and word of trouble for the moderator.

use super::Poll;
use super::desk::Arrival;
use super::journal::{Kept, Log, tag};
use crate::adjudicator::{Checked, Game, Token};
use crate::error::{Error, Result};
use crate::league::{Member, Standings};
use crate::mail::{MailBuilder, mailbox, order_sheet};
use crate::record::{Party, Player, Time};
use crate::render::{self, Page};
use crate::text::{capital, one_line};
use chrono::TimeDelta;
use std::collections::BTreeMap;

/// What a mail has shown of its sender. Each kind has its own daily limit of answers, so that an away message which
/// doesn't say what it is can't start a loop, and a forger can't use up a player's answers.
#[derive(Clone, Copy, Debug)]
pub(super) enum Standing {
    /// It asked for nothing.
    Idle = 5,
    /// Only its From address speaks for it.
    Claimed = 20,
    /// By a signature or a token.
    Proven = 200,
}

/// Whom an answer goes to.
#[derive(Clone)]
pub(super) struct Caller {
    /// A player's address on file, whoever wrote. Only what holds no secret goes to the sender as such.
    pub to: Option<String>,
    pub player: Option<Player>,
    pub standing: Standing,
    /// The one that the mail came with. The answer repeats it, so a reply can't reach a position that its writer hasn't seen.
    pub token: Option<Token>,
    /// The game's name, for the subject.
    pub game: Option<String>,
    pub keyless: bool,
    pub deadline: Option<String>,
}

impl Caller {
    pub fn sender(arrival: &Arrival) -> Caller {
        Caller {
            to: arrival.mail.from.clone(),
            player: None,
            standing: Standing::Claimed,
            token: None,
            game: None,
            keyless: false,
            deadline: None,
        }
    }

    pub fn player(
        game: &Game,
        player: Player,
        standing: Standing,
        token: Option<Token>,
        now: Time,
    ) -> Caller {
        let (to, keyless) = (
            game.file()
                .mail
                .of(Party::Player(player))
                .map(str::to_owned),
            game.terms().players[player].key.is_none(),
        );
        Caller {
            to,
            player: Some(player),
            standing,
            token,
            game: Some(Page::of(&game.public_view()).game),
            keyless,
            deadline: game.deadline_words(player, now),
        }
    }
}

#[derive(Default)]
pub(super) struct Answer {
    pub heading: String,
    pub notice: Vec<String>,
    pub details: Vec<String>,
    pub pictures: Vec<(&'static str, String)>,
    pub files: Vec<(String, String)>,
    /// A draft's code, for `confirm` to quote.
    pub code: Option<String>,
    /// Tells apart two answers to one mail.
    pub variant: &'static str,
}

impl Answer {
    pub fn new(heading: &str, notice: &str) -> Answer {
        Answer {
            heading: heading.to_owned(),
            notice: vec![notice.to_owned()],
            ..Answer::default()
        }
    }

    pub fn refusal(error: &Error) -> Answer {
        let text = error.to_string();
        let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
        let again = if rest.is_empty() {
            ""
        } else {
            " Mend what is listed below, and send all of them again."
        };
        Answer {
            details: rest.lines().map(str::to_owned).collect(),
            ..Answer::new("Refused", &format!("{}.{again}", capital(first)))
        }
    }

    /// A dry run. `then` says how to go on.
    pub fn reading(game: &Game, checked: Result<Checked>, then: &str) -> Answer {
        match checked.and_then(|checked| {
            Ok(render::reading(
                &game.view(Some(checked.side))?,
                &checked.program,
                &checked.review,
            ))
        }) {
            Ok(details) => Answer {
                details,
                ..Answer::new(
                    "Checked, but NOT yet carried out",
                    &format!("Your orders are legal, and are read back below. {then}"),
                )
            },
            Err(refusal) => Answer::refusal(&refusal),
        }
    }

    pub fn standings(standings: &Standings) -> Answer {
        let files = vec![
            ("standings.csv".to_owned(), standings.csv()),
            ("standings.json".to_owned(), standings.json()),
        ];
        let notice = vec![format!("{}.", standings.heading())];
        let details = [standings.lines(), vec![standings.method()]].concat();
        Answer {
            heading: "Standings".to_owned(),
            notice,
            details,
            files,
            ..Answer::default()
        }
    }

    fn fill(self, draft: &mut MailBuilder, about: &str) {
        (draft.subject, draft.pictures, draft.files) = (
            format!("[{about}] {}", self.heading),
            self.pictures,
            self.files,
        );
        (draft.cover.heading, draft.cover.notice, draft.cover.details) =
            (self.heading, self.notice, self.details);
    }

    pub fn help() -> Answer {
        let details = include_str!("../../templates/help.txt")
            .lines()
            .map(str::to_owned)
            .collect();
        Answer {
            heading: "How to play by mail".to_owned(),
            details,
            ..Answer::default()
        }
    }
}

impl Poll<'_> {
    pub(super) fn answer(
        &mut self,
        arrival: &Arrival,
        caller: &Caller,
        answer: Answer,
    ) -> Result<()> {
        let Some(to) = caller
            .to
            .as_deref()
            .and_then(|to| mailbox(to).ok())
            .filter(|_| !arrival.mail.automatic)
        else {
            return Ok(());
        };
        let name = format!("answer-{}{}", arrival.tag, answer.variant);
        let codes: Vec<_> = caller
            .token
            .iter()
            .map(Token::to_string)
            .chain(answer.code.clone())
            .collect();
        let mut draft = MailBuilder::new(
            name.clone(),
            [&codes[..], &[name]].concat().join("."),
            mailbox(&self.club.config.address)?,
            to,
            self.now,
        );
        let plain = |id: &&String| {
            id.len() < 250
                && id
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte))
        };
        // A Message-ID of ours holds a token, which only its own player may be sent.
        let earlier = arrival
            .mail
            .thread
            .last()
            .filter(|_| caller.token.is_some());
        draft.thread = earlier
            .into_iter()
            .chain(&arrival.mail.id)
            .filter(plain)
            .map(|id| format!("<{id}>"))
            .collect();
        answer.fill(&mut draft, caller.game.as_deref().unwrap_or("Estafette"));
        (draft.is_answer, draft.cover.deadline) = (true, caller.deadline.clone());
        if !codes.is_empty() {
            draft.cover.sheet = caller
                .keyless
                .then(|| order_sheet(&["New orders go here, if you have any."]));
            draft
                .cover
                .footer
                .push(format!("Reply code {}", codes.join(" ")));
        }
        self.queue_answer(draft, caller.standing)
    }

    /// Writes a mail that answers none, once for each `name`.
    pub(super) fn tell(&self, name: &str, to: &str, text: Answer) -> Result<()> {
        if Log::load(self.club.state("told.log"))
            .get(&tag(name))
            .is_some()
        {
            return Ok(());
        }
        // The key makes the Message-ID this club's own, as some providers drop a mail whose id they have seen.
        let id = format!("{name}.{}", &tag(&self.club.key.public().to_string())[..8]);
        let mut draft = MailBuilder::new(
            name.to_owned(),
            id,
            mailbox(&self.club.config.address)?,
            mailbox(to)?,
            self.now,
        );
        text.fill(&mut draft, "Estafette");
        self.club.queue(draft.finish()?)?;
        self.first_time(name).map(drop)
    }

    pub(super) fn tell_member(&self, about: &str, member: &Member, text: Answer) -> Result<()> {
        self.tell(
            &format!("{about}-member-{}", member.number),
            &member.mailbox(),
            text,
        )
    }

    pub(super) fn queue_answer(&mut self, draft: MailBuilder, standing: Standing) -> Result<()> {
        let mut answered =
            Kept::<BTreeMap<String, Vec<Time>>>::load(self.club.state("answered.json"));
        answered.value.retain(|_, times| {
            times.retain(|&time| self.now - time < TimeDelta::days(1));
            !times.is_empty()
        });
        let to = draft.to.email.to_string().to_lowercase();
        let times = answered
            .value
            .entry(format!("{standing:?} {to}"))
            .or_default();
        if times.len() >= standing as usize {
            (self.log)(format!(
                "not answering {to}, who has had {} such answers in a day",
                times.len()
            ));
            return Ok(());
        }
        times.push(self.now);
        (self.log)(format!("answering {to}: {}", one_line(&draft.subject)));
        self.club.queue(draft.finish()?)?;
        answered.save()
    }

    /// Whether this is new, and notes it if so.
    pub(super) fn first_time(&self, what: &str) -> Result<bool> {
        let mut told = Log::load(self.club.state("told.log"));
        let new = told.get(&tag(what)).is_none();
        if new {
            told.add(&tag(what), "-").map(|()| true)
        } else {
            Ok(false)
        }
    }

    /// Logs trouble, and mails the moderator once for each `subject`. Neither text may hold a secret.
    pub(super) fn trouble(&mut self, subject: &str, heading: &str, cause: &str) {
        (self.log)(format!("TROUBLE: {heading}: {cause}"));
        let config = &self.club.config;
        // A direct player is their own moderator.
        let to = config.moderator.as_ref().or(self
            .index
            .games()
            .any(|game| !game.is_refereed() && !game.status.is_empty())
            .then_some(&config.address));
        let tell = |to: &String| {
            self.tell(
                &format!("trouble-{}", tag(subject)),
                to,
                Answer::new(heading, &capital(cause)),
            )
        };
        if let Some(Err(error)) = to.map(tell) {
            (self.log)(format!("TROUBLE: the moderator can't be told: {error}"));
        }
    }
}
