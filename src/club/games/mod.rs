//! The club's games: finding one, opening it and saving it.
//!
//! `index` has a `summary` of each `file` in `games/`, and `by_game` sorts those by game. `history` picks the one to
//! play on, by what is `known` of the game and by the club's `own_copy`. Where it can't, the game is held, and the
//! moderator may `resume` it. `direct` sends a direct game's record again.

mod by_game;
mod direct;
mod error;
mod file;
mod history;
mod index;
mod known;
mod own_copy;
mod resume;
mod summary;

pub use direct::{resend_record, resend_records};
pub use file::OpenGame;
pub use index::GameIndex;
pub use known::{FileFault, FileFaultKind, KnownGames};
pub use resume::{restart_clocks, resume_held, resume_unheld};
pub use summary::{GameSummary, RunningClock, Wait};

use super::Club;
use super::outbox::Outbox;
use super::time::Now;
use crate::adjudicator::Game;
use crate::engine::crypto::GameId;
use crate::engine::record::{GameFile, Player};
use crate::error::Result;
use crate::league::Finish;
use error::{FailedChange, GamesError};
use file::{SavedGame, file_of};
use index::FileContent;
use known::KnownGame;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Games<'a> {
    pub(super) club: &'a Club,
    pub(super) now: Now,
    pub(super) known: KnownGames,
    index: GameIndex,
    /// By code. A game with a fault has the summary of the best copy at hand, if there is any.
    summaries: BTreeMap<String, Arc<GameSummary>>,
    public_copies: BTreeMap<GameId, Arc<GameSummary>>,
}

/// A player's place in a game that this club referees.
#[derive(Clone)]
pub struct SeatOnFile {
    pub game: Arc<GameSummary>,
    pub player: Player,
}

impl<'a> Games<'a> {
    /// Finds the file to play on for each game. `in_seasons` are the games whose results a season needs.
    pub fn load(
        club: &'a Club,
        now: Now,
        known: KnownGames,
        stored_index: GameIndex,
        in_seasons: &BTreeSet<GameId>,
        outbox: &mut Outbox,
    ) -> Result<Games<'a>> {
        let index = stored_index.brought_up_to_date(club)?;
        let mut public_copies = BTreeMap::new();
        let mut plays_direct = known.by_code.values().any(|known| known.is_direct);
        for indexed in index.files.values() {
            match &indexed.content {
                FileContent::Public(summary) => {
                    public_copies.insert(summary.id, summary.clone());
                }
                FileContent::Ours(summary) => plays_direct |= !summary.is_refereed(),
                FileContent::Other | FileContent::Unreadable(_) => {}
            }
        }
        // A direct player is their own moderator.
        if plays_direct && outbox.moderator.is_none() {
            outbox.moderator = Some(club.config.address.clone());
        }
        let mut games = Games {
            club,
            now,
            known,
            index,
            summaries: BTreeMap::new(),
            public_copies,
        };
        history::settle_all(&mut games, in_seasons, outbox);
        Ok(games)
    }

    pub fn save_index(&mut self) -> Result<()> {
        self.index.save(self.club)
    }

    /// With or without a fault.
    pub fn all(&self) -> impl Iterator<Item = &Arc<GameSummary>> {
        self.summaries.values()
    }

    /// Those that can be played on.
    pub fn all_sound(&self) -> impl Iterator<Item = &Arc<GameSummary>> {
        self.all().filter(|game| self.fault(&game.code).is_none())
    }

    pub fn get(&self, code: &str) -> Option<&Arc<GameSummary>> {
        self.summaries.get(code)
    }

    /// The game, if it can be played on.
    pub fn sound(&self, code: &str) -> Option<&Arc<GameSummary>> {
        match self.fault(code) {
            Some(_) => None,
            None => self.get(code),
        }
    }

    pub fn fault(&self, code: &str) -> Option<&FileFault> {
        self.known.by_code.get(code)?.fault.as_ref()
    }

    /// Also a game that was imported.
    pub fn with_id(&self, id: GameId) -> Option<&Arc<GameSummary>> {
        let ours = self.get(&id.short()).filter(|game| game.id == id);
        ours.or(self.public_copies.get(&id))
    }

    /// The audited result of each game, as things stand now.
    pub fn results(&self) -> impl Fn(GameId) -> Option<Finish> + use<> {
        let mut results = BTreeMap::new();
        for game in self.public_copies.values() {
            results.insert(game.id, game.finish.clone());
        }
        for game in self.all() {
            results.insert(game.id, game.finish.clone());
        }
        move |id| results.get(&id).cloned().flatten()
    }

    /// The seats that have this address on file.
    pub fn seats_of(&self, address: &str) -> Vec<SeatOnFile> {
        let mut seats = Vec::new();
        for game in self.all() {
            for player in Player::BOTH {
                if game.addresses[player].as_deref() == Some(address) {
                    let game = game.clone();
                    seats.push(SeatOnFile { game, player });
                }
            }
        }
        seats
    }

    /// The same, in the games that are not finished.
    pub fn running_seats_of(&self, address: &str) -> Vec<SeatOnFile> {
        let mut seats = self.seats_of(address);
        seats.retain(|seat| !seat.game.is_finished);
        seats
    }

    /// Marks a game as one not to be played on, and tells the moderator if that is news.
    pub fn set_fault(&mut self, code: &str, kind: FileFaultKind, outbox: &mut Outbox) {
        let known = self.known.get_or_add(code);
        let since = match &known.fault {
            Some(earlier) if earlier.kind.is_like(&kind) => earlier.since,
            _ => self.now.safe,
        };
        let file = if known.file.is_empty() {
            String::new()
        } else {
            format!(" ({})", known.file)
        };
        let heading = format!("The game {code}{file} can't be played on");
        let text = format!(
            "{}. No deadline is enforced in it. {}",
            kind.words(),
            kind.advice()
        );
        let key = format!("{code} {since} {}", kind.advice());
        outbox.alert(&key, &heading, &text);
        known.fault = Some(FileFault { kind, since });
    }

    /// Reads a game without locking it, or writing the mails that it owes.
    pub fn read(&self, summary: &GameSummary) -> Result<Game> {
        Game::open(self.read_file(summary)?)
    }

    pub fn read_file(&self, summary: &GameSummary) -> Result<GameFile> {
        file_of(self.club, summary)
    }

    /// Locks a game and loads it, which writes the mails that it owes.
    pub fn open(&mut self, code: &str) -> Result<OpenGame<'a>> {
        if let Some(fault) = self.fault(code) {
            let error = GamesError::Held {
                code: code.to_owned(),
                fault: fault.kind.clone(),
            };
            return Err(error.into());
        }
        let Some(summary) = self.get(code) else {
            let code = code.to_owned();
            return Err(GamesError::NoSuchCode { code }.into());
        };
        let open = OpenGame::load(self.club, self.now, &summary.file)?;
        if summary.owes_mail || summary.head != open.game.head() {
            self.note(&open);
        }
        Ok(open)
    }

    /// Drawing the maps is most of a poll's work, so the mails are left to [`write_owed_mails`], which uses every core.
    pub fn save(&mut self, open: &OpenGame) -> Result<()> {
        let saved = open.locked.save_owing(&open.game);
        match saved {
            Ok(()) => self.note(open),
            Err(_) => self.look_again(&open.file),
        }
        saved
    }

    /// After a save that failed, the file may be either the old one or the new.
    fn look_again(&mut self, file: &str) {
        self.index.look_again(self.club, file);
        if let FileContent::Ours(summary) = &self.index.files[file].content {
            self.summaries.insert(summary.code.clone(), summary.clone());
        }
    }

    /// Takes note of a game that has been saved.
    pub fn note(&mut self, open: &OpenGame) {
        self.note_saved(open.saved(self.club));
    }

    fn note_saved(&mut self, saved: SavedGame) {
        self.index.note(saved.summary.clone(), saved.info);
        self.play_on(saved.summary);
    }

    /// Plays on a file that has been found to be the latest, and clears its game's fault.
    fn accept(&mut self, summary: &Arc<GameSummary>) {
        self.index.mark_latest(&summary.file);
        self.play_on(summary.clone());
        let known = self.known.get_or_add(&summary.code);
        // It may be a recovered copy, whose record is as long as the lost one's and has never been sent.
        if known.fault.take().is_some() {
            known.resends = None;
        }
    }

    /// Takes a file for the game's latest.
    fn play_on(&mut self, summary: Arc<GameSummary>) {
        // The end of a game that was over before the club knew of it is no news.
        let first_sight = KnownGame {
            is_over: summary.is_finished,
            ..KnownGame::default()
        };
        let known = self
            .known
            .by_code
            .entry(summary.code.clone())
            .or_insert(first_sight);
        known.file = summary.file.clone();
        known.is_direct = !summary.is_refereed();
        known.progress = summary.progress;
        known.head = Some(summary.head);
        known.is_gone = false;
        self.summaries.insert(summary.code.clone(), summary);
    }

    /// Opens a game, changes it and saves it.
    pub fn change<T>(
        &mut self,
        code: &str,
        change: impl FnOnce(&mut Game) -> Result<T>,
    ) -> Result<T> {
        let mut open = self.open(code)?;
        let done = change(&mut open.game)?;
        self.save(&open)?;
        Ok(done)
    }

    /// The same for many games, on every core. `change` gives whether it changed anything. A game that fails doesn't
    /// stop the rest.
    pub fn change_each(
        &mut self,
        games: &[Arc<GameSummary>],
        change: impl Fn(&GameSummary, &mut Game) -> Result<bool> + Sync,
    ) -> Result<()> {
        let club = self.club;
        let now = self.now;
        let outcomes = club.map_in_parallel(games, |summary| {
            let mut open = OpenGame::load(club, now, &summary.file)?;
            if change(summary, &mut open.game)? {
                let key = club.key_for(&open.game);
                open.locked.save(&mut open.game, key)?;
            }
            Ok(open.saved(club))
        });
        let mut failures = Vec::new();
        for (summary, outcome) in games.iter().zip(outcomes) {
            match outcome {
                Ok(saved) => self.note_saved(saved),
                Err(failure) => {
                    self.look_again(&summary.file);
                    let code = summary.code.clone();
                    failures.push(FailedChange { code, failure });
                }
            }
        }
        if failures.is_empty() {
            Ok(())
        } else {
            Err(GamesError::SomeFailed(failures).into())
        }
    }

    /// Writes `games/FILE`, unless an interrupted run has done so.
    pub fn start(&mut self, file: &str, create: impl FnOnce() -> Result<Game>) -> Result<GameId> {
        match self.index.files.get(file).map(|indexed| &indexed.content) {
            Some(FileContent::Ours(summary)) => return Ok(summary.id),
            Some(_) => {
                let file = file.to_owned();
                return Err(GamesError::FileInTheWay { file }.into());
            }
            None => {}
        }
        let game = create()?;
        let open = OpenGame::new(self.club, self.now, file, game)?;
        open.locked.save_owing(&open.game)?;
        self.note(&open);
        Ok(open.game.terms().id)
    }

    /// Takes note of a public copy that has been put into `games/`.
    pub fn note_public_copy(&mut self, file: &str) {
        self.index.look_again(self.club, file);
        if let FileContent::Public(summary) = &self.index.files[file].content {
            self.known.by_code.remove(&summary.code);
            self.public_copies.insert(summary.id, summary.clone());
        }
    }
}

/// Loading a game writes the mails that it owes.
pub fn write_owed_mails(games: &mut Games) -> Result<()> {
    let owing: Vec<_> = games
        .all_sound()
        .filter(|game| game.owes_mail)
        .cloned()
        .collect();
    games.change_each(&owing, |_, _| Ok(false))
}
