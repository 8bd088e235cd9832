//! The moderator's view of the whole club. It is made from the index, which holds nothing hidden.

use super::index::{Summary, Wait};
use super::journal::Kept;
use super::{Poll, listing};
use crate::error::Result;
use crate::league::{Membership, Score};
use crate::record::{Period, Time};
use crate::text::{count, join};
use chrono::TimeDelta;
use std::collections::BTreeMap;

/// How long a bounce is shown.
const REMEMBERED: TimeDelta = TimeDelta::days(30);

impl Poll<'_> {
    /// By address: when mail last failed to reach it.
    fn bounces(&self) -> Kept<BTreeMap<String, Time>> {
        let mut bounces = Kept::<BTreeMap<String, Time>>::load(self.club.state("bounces.json"));
        bounces
            .value
            .retain(|_, &mut at| self.now - at < REMEMBERED);
        bounces
    }

    pub(super) fn note_bounce(&self, address: &str) -> Result<()> {
        let mut bounces = self.bounces();
        bounces.value.insert(address.to_lowercase(), self.now);
        bounces.save()
    }

    /// Late games come first, and finished ones last.
    pub fn status(&self) -> Result<Vec<String>> {
        let mut games: Vec<_> = self.index.games().collect();
        games.sort_by_key(|game| {
            (
                game.finished,
                game.waits
                    .iter()
                    .filter_map(|wait| wait.deadline)
                    .min()
                    .unwrap_or(Time::MAX_UTC),
            )
        });
        let running = games.iter().filter(|game| !game.finished).count();
        let late = games
            .iter()
            .filter(|game| {
                game.waits
                    .iter()
                    .any(|wait| wait.deadline.is_some_and(|at| at < self.now))
            })
            .count();
        let mut lines = vec![format!(
            "{}: {running} running, of which {late} late. Times are UTC.",
            count(games.len(), "game")
        )];
        lines.extend(games.iter().map(|game| self.game_line(game)));

        let members = self.club.members()?;
        for (address, at) in &self.bounces().value {
            let seats = self
                .index
                .seats_of(address)
                .into_iter()
                .filter(|(game, _)| !game.finished)
                .map(|(game, _)| game.id);
            let whose: Vec<_> = members
                .at(address)
                .map(|member| member.name.clone())
                .into_iter()
                .chain(seats)
                .collect();
            lines.extend((!whose.is_empty()).then(|| {
                format!(
                    "BOUNCED: mail to {address} ({}) on {}.",
                    join(whose, ", "),
                    show(*at)
                )
            }));
        }
        for (folder, state) in [
            ("inbox", "not yet dealt with"),
            ("outbox", "waiting to go out"),
            ("outbox/failed", "refused for good"),
        ] {
            let mails = listing(&self.club.folder.join(folder), "eml")
                .unwrap_or_default()
                .len();
            lines.extend(
                (mails > 0).then(|| format!("In {folder}: {}, {state}.", count(mails, "mail"))),
            );
        }
        for member in members
            .all
            .iter()
            .filter(|member| member.status == Membership::Requested)
        {
            lines.push(format!(
                "Asks to join: member {}, {}.",
                member.number,
                member.mailbox()
            ));
        }
        let results = self.index.results();
        for season in self
            .club
            .seasons()?
            .iter()
            .filter(|season| !season.is_over(&results))
        {
            let pending: Vec<_> = season
                .pairings()
                .filter(|pairing| pairing.score(&results) == Score::Pending)
                .collect();
            let (round, left) = (season.rounds.len(), count(pending.len(), "result"));
            lines.push(format!(
                "Season {}, {}: round {round} of {}, with {left} to come.",
                season.number, season.name, season.last_round
            ));
            for pairing in pending {
                let [one, other] = pairing.members.map(|member| members.name(member));
                match pairing.game.map(|id| self.index.with_id(id)) {
                    None => lines.push(format!(
                        "To be played elsewhere, and imported: {one} against {other}."
                    )),
                    Some(None) => {
                        lines.push(format!("MISSING from games/: {one} against {other}."))
                    }
                    Some(Some(_)) => {}
                }
            }
        }
        Ok(lines)
    }

    fn game_line(&self, game: &Summary) -> String {
        let wait = |wait: &Wait| match wait.deadline {
            Some(at) if at < self.now => format!(
                " LATE: {}, by {}.",
                wait.name,
                Period::of(self.now - at).words()
            ),
            Some(at) => format!(" Due from {} by {}.", wait.name, show(at)),
            None if wait.unsent => format!(" The mail to {} has not gone out.", wait.name),
            None => String::new(),
        };
        let flag = match () {
            _ if !game.is_sound() => " DAMAGED: it can't be opened.",
            _ if game.finished && game.finish.is_none() => " It has NOT passed the audit.",
            _ => "",
        };
        format!(
            "{}: {}{}{flag}",
            game.file,
            game.status,
            join(game.waits.iter().map(wait), "")
        )
    }
}

fn show(time: Time) -> impl std::fmt::Display {
    time.format("%Y-%m-%d %H:%M")
}
