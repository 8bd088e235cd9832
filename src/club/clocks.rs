//! Keeping the games' clocks: downtime, missed deadlines, reminders, and starting time once a mail has gone out.

use super::index::Summary;
use super::journal::{Kept, Log};
use super::{Poll, contained, file_name, listing};
use crate::adjudicator::Game;
use crate::crypto::{GameId, Key};
use crate::error::Result;
use crate::parallel;
use crate::record::Time;
use crate::scenario::Side;
use crate::store::files;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

impl Poll<'_> {
    /// Changes each of these games and saves it. One that fails is reported, and doesn't stop the rest.
    pub(super) fn for_games(
        &mut self,
        games: Vec<Summary>,
        change: impl Fn(&Summary, &mut Game, &Key) -> Result<bool> + Sync,
    ) -> Result<()> {
        let (club, key) = (self.club, &self.club.key);
        let apply = |summary| {
            let mut held = club.hold(summary)?;
            let mut game = held.open(key)?;
            if change(summary, &mut game, key)? {
                held.save(&mut game, key)
            } else {
                Ok(())
            }
        };
        for (summary, changed) in games.iter().zip(parallel::map(games.len(), |i| {
            contained(|| apply(&games[i]))
        })) {
            if let Err(error) = changed {
                self.healthy = false;
                let heading = format!("The clock of {} can't be kept", summary.file);
                self.trouble(
                    &format!("clock {} {error}", summary.id),
                    &heading,
                    &error.to_string(),
                );
            }
        }
        if games.is_empty() {
            Ok(())
        } else {
            self.finish_games()
        }
    }

    fn clocked(&self, wanted: impl Fn(&super::index::Wait) -> bool) -> Vec<Summary> {
        self.index
            .games()
            .filter(|game| game.is_sound() && game.waits.iter().any(&wanted))
            .cloned()
            .collect()
    }

    /// Until when the club's time is accounted for: it was working, or the games have been told that it wasn't.
    fn accounted(&self) -> Kept<Option<Time>> {
        Kept::load(self.club.state("uptime.json"))
    }

    /// While the club was down nobody could be reminded, or told of a mistake in their orders, so that time is given back.
    pub(super) fn credit_downtime(&mut self) -> Result<()> {
        self.credit_damage()?;
        let (mut accounted, now) = (self.accounted(), self.now);
        if accounted
            .value
            .is_some_and(|until| now - until <= self.club.config.down_after.delta())
        {
            return Ok(());
        }
        let (games, until) = (
            self.clocked(|wait| wait.deadline.is_some()),
            accounted.value,
        );
        if let Some(until) = until.filter(|_| !games.is_empty()) {
            (self.log)(format!(
                "the club was down since {until}: that time counts against nobody"
            ));
        }
        // With no note of its own, the club can vouch only for the time up to a game's last entry.
        let since = |game: &Game| {
            until
                .or(game.file().entries.last().and_then(|entry| entry.time))
                .unwrap_or(now)
        };
        let healthy = std::mem::replace(&mut self.healthy, true);
        self.for_games(games, |_, game, key| {
            game.credit_downtime(since(game), key, now)
        })?;
        let credited = std::mem::replace(&mut self.healthy, healthy);
        self.up_to_date &= credited;
        accounted.value = if credited { Some(now) } else { until };
        accounted.save()
    }

    /// For a game whose file couldn't be opened, the club was down until it was mended.
    fn credit_damage(&mut self) -> Result<()> {
        let (mut damaged, now) = (
            Kept::<BTreeMap<String, Time>>::load(self.club.state("damaged.json")),
            self.now,
        );
        let (before, since) = (damaged.value.clone(), self.accounted().value.unwrap_or(now));
        let mended = self.clocked(|wait| wait.deadline.is_some());
        let mended = mended
            .into_iter()
            .filter(|game| before.contains_key(&game.id))
            .collect();
        self.for_games(mended, |summary, game, key| {
            game.credit_downtime(before[&summary.id], key, now)
        })?;
        for game in self.index.games() {
            match game.is_sound() {
                true => drop(damaged.value.remove(&game.id)),
                false => drop(damaged.value.entry(game.id.clone()).or_insert(since)),
            }
        }
        if damaged.value == before {
            Ok(())
        } else {
            damaged.save()
        }
    }

    pub(super) fn keep_clocks(&mut self) -> Result<()> {
        let now = self.now;
        // An order may be waiting in a mailbox that we couldn't read, or in `inbox/`.
        if !self.up_to_date {
            self.healthy = false;
            return Ok(());
        }
        let games = self.clocked(|wait| {
            wait.expiry.is_some_and(|at| at < now) || wait.reminder.is_some_and(|at| at <= now)
        });
        games
            .iter()
            .for_each(|game| (self.log)(format!("{}: a reminder or a deadline is due", game.id)));
        self.for_games(games, |_, game, key| {
            Ok(game.enforce_deadline(key, now.into())? || game.remind(key, now)?)
        })
    }

    /// The mails that have not gone out: those in the outbox, and those that were refused for good.
    pub(super) fn unsent(&self) -> Result<Vec<PathBuf>> {
        let outbox = self.club.outbox();
        Ok([
            listing(&outbox, "eml")?,
            listing(&outbox.join("failed"), "eml").unwrap_or_default(),
        ]
        .concat())
    }

    /// A player's mail has gone out once the outbox has none for them, unless their latest was refused for good.
    pub(super) fn start_clocks(&mut self) -> Result<()> {
        let (mut games, now, mut gone) =
            (self.clocked(|wait| wait.unsent), self.now, BTreeSet::new());
        let mut unsent: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for path in self.unsent()? {
            unsent
                .entry(
                    GameId::start_of(&file_name(&path))
                        .unwrap_or_default()
                        .to_owned(),
                )
                .or_default()
                .push(path);
        }
        let tried = LazyCell::new(|| Log::load(self.club.state("sent.log")));
        for game in &games {
            for wait in game.waits.iter().filter(|wait| wait.unsent) {
                let entry = |name: &str| entry_of(name, game, wait.side);
                let latest = || {
                    tried
                        .notes()
                        .filter_map(|note| entry(note.split(' ').next()?))
                        .max()
                };
                let overtaken = |path: &PathBuf| {
                    files::folder_of(path).ends_with("failed") && entry(&file_name(path)) < latest()
                };
                if unsent
                    .get(&game.id)
                    .into_iter()
                    .flatten()
                    .filter(|path| entry(&file_name(path)).is_some())
                    .all(overtaken)
                {
                    gone.insert((game.id.clone(), wait.player));
                }
            }
        }
        games.retain(|game| {
            game.waits
                .iter()
                .any(|wait| gone.contains(&(game.id.clone(), wait.player)))
        });
        self.for_games(games, |summary, game, key| {
            game.mails_sent(
                |player| gone.contains(&(summary.id.clone(), player)),
                key,
                now,
            )
        })
    }

    /// The last stage of a poll in which all went well.
    pub(super) fn note_uptime(&mut self) -> Result<()> {
        let mut accounted = self.accounted();
        if self.healthy && accounted.value < Some(self.now) {
            accounted.value = Some(self.now);
            accounted.save()?;
        }
        Ok(())
    }
}

/// If a mail's file name is that of a view or notice for this seat, the entry after which it was written.
fn entry_of(name: &str, game: &Summary, side: Side) -> Option<usize> {
    name.strip_prefix(&game.id)?
        .strip_suffix(&format!("-{side}.eml"))?
        .split('-')
        .nth(1)?
        .parse()
        .ok()
}
