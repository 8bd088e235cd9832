//! What a poll needs to know of each game without opening it. It is disposable, and rebuilt from the game files.

use super::journal::Kept;
use super::{Club, Poll, contained, file_name, listing};
use crate::adjudicator::Game;
use crate::audit::Verdict;
use crate::crypto::GameId;
use crate::error::Result;
use crate::league::Finish;
use crate::record::{ByPlayer, Holder, Kind, Party, Player, Time};
use crate::render::Page;
use crate::scenario::Side;
use crate::store::{self, Held};
use crate::view::Status;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

pub(super) struct Index(Kept<BTreeMap<String, Summary>>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Summary {
    /// The file's size and time when this was made.
    stamp: Option<(u64, SystemTime)>,
    pub file: String,
    /// The start of the game's id.
    pub id: String,
    /// Whether it is only a copy of a game that this club doesn't run.
    foreign: bool,
    /// The players' addresses in lower case, if this club is their referee.
    pub addresses: ByPlayer<Option<String>>,
    pub finished: bool,
    /// A public line on how the game stands.
    pub status: String,
    /// In a direct game that waits for the opponent: how many entries and notes it has.
    pub waiting_at: Option<(usize, usize)>,
    pub game: Option<GameId>,
    pub names: ByPlayer<String>,
    /// The hour, or the result.
    pub stage: String,
    /// It changes when a spectator's page of the game would.
    pub public_stamp: String,
    pub clocked: bool,
    pub waits: Vec<Wait>,
    /// The result, if the game is over and has passed the audit.
    pub finish: Option<Finish>,
}

/// A player for whom a game with a clock is waiting.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Wait {
    pub player: Player,
    pub side: Side,
    pub name: String,
    pub unsent: bool,
    pub deadline: Option<Time>,
    pub reminder: Option<Time>,
    pub expiry: Option<Time>,
}

impl Summary {
    /// Whether its file could be opened when it was last looked at.
    pub fn is_sound(&self) -> bool {
        self.stamp.is_some()
    }
}

impl Index {
    pub fn load(club: &Club) -> Index {
        Index(Kept::load(club.state("index.json")))
    }

    pub fn games(&self) -> impl Iterator<Item = &Summary> {
        self.0.value.values().filter(|game| !game.id.is_empty() && !game.foreign)
    }

    /// The game whose id starts so.
    pub fn find(&self, id: &str) -> Option<&Summary> {
        self.games().find(|game| id.starts_with(&game.id))
    }

    /// Also a game that was imported.
    pub fn with_id(&self, id: GameId) -> Option<&Summary> {
        self.0.value.values().find(|game| game.game == Some(id))
    }

    /// The audited result of each game, as things stand now.
    pub fn results(&self) -> impl Fn(GameId) -> Option<Finish> + use<> {
        let sound = self.0.value.values().filter(|game| game.is_sound());
        let results: BTreeMap<_, _> = sound.filter_map(|game| game.game.zip(game.finish.clone())).collect();
        move |id| results.get(&id).cloned()
    }

    /// The refereed games, and the seats in them, that have this address on file.
    pub fn seats_of(&self, address: &str) -> Vec<(Summary, Player)> {
        let seats = self.games().flat_map(|game| Player::BOTH.map(|player| (game, player)));
        seats
            .filter(|(game, player)| game.addresses[*player].as_deref() == Some(address))
            .map(|(game, player)| (game.clone(), player))
            .collect()
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)))
}

impl Poll<'_> {
    pub(super) fn hold(&self, game: &Summary) -> Result<Held> {
        Held::new(&self.club.folder.join("games").join(&game.file), Some(&self.club.outbox()))
    }

    /// Looks at each game file that has changed, and writes any mails that it still owes.
    pub(super) fn finish_games(&mut self) -> Result<()> {
        let paths = listing(&self.club.folder.join("games"), "toml")?;
        let (mut old, mut changed) = (std::mem::take(&mut self.index.0.value), false);
        for path in paths {
            let (file, stamp) = (file_name(&path), stamp(&path));
            let summary = match old.remove(&file) {
                Some(known) if known.stamp.is_some() && known.stamp == stamp => known,
                known => {
                    changed = true;
                    contained(|| self.look_at(&path)).unwrap_or_else(|error| {
                        self.trouble(
                            &format!("{file} {stamp:?}"),
                            &format!("The game {file} can't be played on"),
                            &error.to_string(),
                        );
                        // It keeps its id, so that its mail is kept for it, and is looked at again next time.
                        Summary {
                            stamp: None,
                            file: file.clone(),
                            ..known.unwrap_or_else(|| Summary { id: id_of_damaged(&path), ..Summary::default() })
                        }
                    })
                }
            };
            match self.index.find(&summary.id).filter(|_| !summary.foreign).map(|twin| twin.file.clone()) {
                Some(twin) => self.trouble(
                    &format!("{twin} {file}"),
                    &format!("{twin} and {file} are the same game"),
                    &format!("Only {twin} is played on. Move one of them out of the games folder."),
                ),
                None => drop(self.index.0.value.insert(file, summary)),
            }
        }
        if changed || !old.is_empty() { self.index.0.save() } else { Ok(()) }
    }

    fn look_at(&self, path: &Path) -> Result<Summary> {
        let mut held = Held::new(path, Some(&self.club.outbox()))?;
        let file = store::read(path)?;
        let blank = Summary { file: file_name(path), ..Summary::default() };
        // A spectator's copy, or a player's copy of a refereed game, is none of this club's business.
        if !Player::BOTH.into_iter().any(|player| file.holder == Holder::Party(file.terms.keeper(player))) {
            let blank = Summary { stamp: stamp(path), foreign: true, ..blank };
            return Ok(if blank.file.starts_with("imported-") { summary(&Game::open(file)?, blank) } else { blank });
        }
        let game = held.open(&self.club.key)?;
        Ok(Summary { stamp: stamp(path), ..summary(&game, blank) })
    }
}

/// The id in a game file's first line, which may be all that can be read of it.
fn id_of_damaged(path: &Path) -> String {
    let text = store::files::read_text(path, crate::record::MOST_BYTES).unwrap_or_default();
    text.strip_prefix("# Estafette game ").and_then(|rest| rest.get(..8)).unwrap_or_default().to_owned()
}

fn summary(game: &Game, blank: Summary) -> Summary {
    let (file, view) = (game.file(), game.public_view());
    let (page, finished) = (Page::of(&view), view.status == Status::Finished);
    let (terms, outcome) = (game.terms(), view.table.outcome());
    let address = |player| crate::post::address(file.mail.of(Party::Player(player))?).ok();
    let wait = |player: Player| {
        let clock = game.timekeeper().filter(|clock| clock.is_unsent(player) || clock.deadline(player).is_some())?;
        let (side, name, unsent) = (terms.side(player), terms.players[player].name.clone(), clock.is_unsent(player));
        Some(Wait {
            player,
            side,
            name,
            unsent,
            deadline: clock.deadline(player),
            reminder: clock.reminder(player),
            expiry: clock.expiry(player),
        })
    };
    let finish = outcome.filter(|_| game.audit().verdict == Verdict::Verified).map(|outcome| Finish {
        winner: outcome.winner.map(|side| terms.player(side)),
        by: outcome.by,
        rated: view.table.turn().round > 0 && !game.changed_hands(),
    });
    let opponent_owes = |me: Player| match finished {
        true => file.disclosure(me.other()).is_none(),
        false => {
            view.waiting_for == [terms.side(me.other())]
                || view.waiting_for.is_empty() && file.entries.last().is_some_and(|entry| entry.by == Party::Player(me))
        }
    };
    Summary {
        id: file.terms.id.short(),
        addresses: ByPlayer::new(|player| address(player).filter(|_| file.terms.kind == Kind::Refereed)),
        finished,
        game: Some(terms.id),
        names: ByPlayer::new(|player| terms.players[player].name.clone()),
        stage: crate::text::capital(&outcome.map_or(page.moment.clone(), |outcome| outcome.to_string())),
        public_stamp: format!("{} {} {}", view.position, view.history.len(), finish.is_some()),
        clocked: terms.clock.is_some(),
        waits: Player::BOTH.into_iter().filter_map(wait).collect(),
        finish,
        status: format!("{}, {}: {}. {}", page.game, page.players, page.moment, page.ask.headline),
        waiting_at: file
            .holder
            .player()
            .filter(|&me| opponent_owes(me))
            .map(|_| (file.entries.len(), file.notes.len())),
        ..blank
    }
}
