//! Keeping the games' clocks: downtime, missed deadlines, reminders, and starting time once a mail has gone out.

use super::index::Summary;
use super::journal::Kept;
use super::{Poll, contained, file_name, listing};
use crate::adjudicator::Game;
use crate::crypto::Key;
use crate::error::Result;
use crate::record::{Player, Time};

impl Poll<'_> {
    /// Changes each of these games and saves it. One that fails is reported, and doesn't stop the rest.
    pub(super) fn for_games(
        &mut self,
        games: Vec<Summary>,
        change: impl Fn(&Summary, &mut Game, &Key) -> Result<bool>,
    ) -> Result<()> {
        for summary in &games {
            let changed = contained(|| {
                let mut held = self.hold(summary)?;
                let mut game = held.open(&self.club.key)?;
                if change(summary, &mut game, &self.club.key)? { held.save(&mut game, &self.club.key) } else { Ok(()) }
            });
            if let Err(error) = changed {
                self.healthy = false;
                let heading = format!("The clock of {} can't be kept", summary.file);
                self.trouble(&format!("clock {} {error}", summary.id), &heading, &error.to_string());
            }
        }
        if games.is_empty() { Ok(()) } else { self.finish_games() }
    }

    fn clocked(&self, wanted: impl Fn(&super::index::Wait) -> bool) -> Vec<Summary> {
        self.index.games().filter(|game| game.is_sound() && game.waits.iter().any(&wanted)).cloned().collect()
    }

    /// Until when the club's time is accounted for: it was working, or the games have been told that it wasn't.
    fn accounted(&self) -> Kept<Option<Time>> {
        Kept::load(self.club.state("uptime.json"))
    }

    /// While the club was down nobody could be reminded, or told of a mistake in their orders, so that time is given back.
    pub(super) fn credit_downtime(&mut self) -> Result<()> {
        let (mut accounted, now) = (self.accounted(), self.now);
        if accounted.value.is_some_and(|until| now - until <= self.club.config.down_after.delta()) {
            return Ok(());
        }
        let (games, until) = (self.clocked(|wait| wait.deadline.is_some()), accounted.value);
        if let Some(until) = until.filter(|_| !games.is_empty()) {
            (self.log)(format!("the club was down since {until}: that time counts against nobody"));
        }
        // With no note of its own, the club can vouch only for the time up to a game's last entry.
        let since = |game: &Game| until.or(game.file().entries.last().and_then(|entry| entry.time)).unwrap_or(now);
        let healthy = std::mem::replace(&mut self.healthy, true);
        self.for_games(games, |_, game, key| game.credit_downtime(since(game), key, now))?;
        let credited = std::mem::replace(&mut self.healthy, healthy);
        self.up_to_date &= credited;
        accounted.value = if credited { Some(now) } else { until };
        accounted.save()
    }

    pub(super) fn keep_clocks(&mut self) -> Result<()> {
        let now = self.now;
        // An order may be waiting in a mailbox that we couldn't read, or in `inbox/`.
        let stuck =
            !listing(&self.club.folder.join("inbox"), "eml")?.is_empty() && self.index.games().all(Summary::is_sound);
        if !self.up_to_date || stuck {
            self.healthy = false;
            return Ok(());
        }
        let games =
            self.clocked(|wait| wait.expiry.is_some_and(|at| at < now) || wait.reminder.is_some_and(|at| at <= now));
        games.iter().for_each(|game| (self.log)(format!("{}: a reminder or a deadline is due", game.id)));
        self.for_games(games, |_, game, key| Ok(game.enforce_deadline(key, now.into())? || game.remind(key, now)?))
    }

    /// A mail has gone out once the outbox no longer has one of that game for that player.
    pub(super) fn start_clocks(&mut self) -> Result<()> {
        let (outbox, now) = (self.club.outbox(), self.now);
        let queued = [listing(&outbox, "eml")?, listing(&outbox.join("failed"), "eml").unwrap_or_default()].concat();
        let queued: Vec<_> = queued.iter().map(|path| file_name(path)).collect();
        let gone = |game: &Summary, player: Player| {
            let ending = game.waits.iter().find(|wait| wait.player == player).map(|wait| format!("-{}.eml", wait.side));
            ending
                .is_some_and(|ending| !queued.iter().any(|name| name.starts_with(&game.id) && name.ends_with(&ending)))
        };
        let mut games = self.clocked(|wait| wait.unsent);
        games.retain(|game| game.waits.iter().any(|wait| wait.unsent && gone(game, wait.player)));
        self.for_games(games, |summary, game, key| game.mails_sent(|player| gone(summary, player), key, now))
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
