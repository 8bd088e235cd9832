//! Healing lost mail in a direct game: while a seat waits, it sends its record again, ever less often.

use super::Poll;
use super::answer::Standing;
use super::journal::Kept;
use crate::adjudicator::Game;
use crate::error::Result;
use crate::mail::dispatch;
use crate::record::{Letter, Owed, Party, Time};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FIRST_WAIT: TimeDelta = TimeDelta::days(1);
/// The last comes about two months after the record was first sent.
const MOST_RESENDS: u32 = 6;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Wait {
    /// The entries and notes that were sent.
    at: (usize, usize),
    last_sent: Time,
    resends: u32,
}

impl Poll<'_> {
    pub(super) fn resend_records(&mut self) -> Result<()> {
        let mut kept = Kept::<BTreeMap<String, Wait>>::load(self.club.state("waits.json"));
        let mut waits = BTreeMap::new();
        for (summary, at) in self
            .index
            .games()
            .filter_map(|game| Some((game.clone(), game.waiting_at?)))
            .collect::<Vec<_>>()
        {
            let mut wait = kept
                .value
                .get(&summary.id)
                .copied()
                .filter(|wait| wait.at == at)
                .unwrap_or(Wait {
                    at,
                    last_sent: self.now,
                    resends: 0,
                });
            if wait.resends < MOST_RESENDS
                && self.now - wait.last_sent >= FIRST_WAIT * (1 << wait.resends)
            {
                wait = Wait {
                    at,
                    last_sent: self.now,
                    resends: wait.resends + 1,
                };
                let game = self
                    .club
                    .hold(&summary)
                    .and_then(|mut held| held.open(&self.club.key));
                if let Err(error) =
                    game.and_then(|game| self.resend_record(&game, &wait.resends.to_string()))
                {
                    self.trouble(
                        &format!("resend {}", summary.id),
                        &format!("The record of {} can't be sent again", summary.file),
                        &error.to_string(),
                    );
                }
            }
            waits.insert(summary.id, wait);
        }
        if std::mem::replace(&mut kept.value, waits) == kept.value {
            Ok(())
        } else {
            kept.save()
        }
    }

    /// `again` makes its Message-ID a new one, since some providers drop a mail whose id they have seen.
    pub(super) fn resend_record(&mut self, game: &Game, again: &str) -> Result<()> {
        let file = game.file();
        let known = |player| file.mail.of(Party::Player(player)).is_some();
        let Some(me) = file
            .holder
            .player()
            .filter(|&me| known(me) && known(me.other()))
        else {
            return Ok(());
        };
        let mut draft = dispatch(
            game,
            Owed {
                to: me.other(),
                letter: Letter::Record,
                date: self.now,
            },
            &self.club.key,
        )?;
        (draft.name, draft.id) = (
            format!("{}-again-{again}", draft.name),
            format!("{}.{again}", draft.id),
        );
        self.queue_answer(draft, Standing::Claimed)
    }
}
