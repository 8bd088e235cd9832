//! What a poll needs to know of each game without opening it. It is disposable, and rebuilt from the game files.

use super::journal::Kept;
use super::{Club, Poll, contained, file_name, listing};
use crate::adjudicator::Game;
use crate::audit::Verdict;
use crate::crypto::GameId;
use crate::error::{Error, Result};
use crate::league::Finish;
use crate::parallel;
use crate::record::{ByPlayer, Holder, Kind, Party, Player, Time};
use crate::render::Page;
use crate::scenario::Side;
use crate::store::{self, LockedGame};
use crate::view::Status;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) struct Index {
    by_file: Kept<BTreeMap<String, Summary>>,
    /// The files that have each short id.
    by_id: BTreeMap<String, Vec<String>>,
}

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

    /// Whether this club is its referee, and not one of its players.
    pub fn is_refereed(&self) -> bool {
        self.addresses != ByPlayer::default()
    }
}

impl Index {
    pub fn load(club: &Club) -> Index {
        let mut index = Index {
            by_file: Kept::load(club.state("index.json")),
            by_id: BTreeMap::new(),
        };
        index
            .take()
            .into_values()
            .for_each(|game| index.insert(game));
        index
    }

    fn take(&mut self) -> BTreeMap<String, Summary> {
        self.by_id.clear();
        std::mem::take(&mut self.by_file.value)
    }

    fn insert(&mut self, game: Summary) {
        self.by_id
            .entry(game.id.clone())
            .or_default()
            .push(game.file.clone());
        self.by_file.value.insert(game.file.clone(), game);
    }

    fn starting(&self, id: &str) -> impl Iterator<Item = &Summary> + use<'_> {
        let files = GameId::start_of(id).and_then(|short| self.by_id.get(short));
        files
            .into_iter()
            .flatten()
            .map(|file| &self.by_file.value[file])
    }

    pub fn games(&self) -> impl Iterator<Item = &Summary> {
        self.by_file
            .value
            .values()
            .filter(|game| !game.id.is_empty() && !game.foreign)
    }

    /// The game whose id starts so.
    pub fn find(&self, id: &str) -> Option<&Summary> {
        self.starting(id).find(|game| !game.foreign)
    }

    /// Also a game that was imported.
    pub fn with_id(&self, id: GameId) -> Option<&Summary> {
        self.starting(&id.short())
            .find(|game| game.game == Some(id))
    }

    /// The audited result of each game, as things stand now.
    pub fn results(&self) -> impl Fn(GameId) -> Option<Finish> + use<> {
        let sound = self.by_file.value.values().filter(|game| game.is_sound());
        let results: BTreeMap<_, _> = sound
            .filter_map(|game| game.game.zip(game.finish.clone()))
            .collect();
        move |id| results.get(&id).cloned()
    }

    /// The refereed games, and the seats in them, that have this address on file.
    pub fn seats_of(&self, address: &str) -> Vec<(Summary, Player)> {
        let seats = self
            .games()
            .flat_map(|game| Player::BOTH.map(|player| (game, player)));
        seats
            .filter(|(game, player)| game.addresses[*player].as_deref() == Some(address))
            .map(|(game, player)| (game.clone(), player))
            .collect()
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata()
        .ok()
        .and_then(|file| Some((file.len(), file.modified().ok()?)))
}

impl Club {
    pub(super) fn hold(&self, game: &Summary) -> Result<LockedGame> {
        LockedGame::new(
            &self.folder.join("games").join(&game.file),
            Some(&self.outbox()),
        )
    }

    fn look_at(&self, path: &Path) -> Result<Summary> {
        let blank = Summary {
            file: file_name(path),
            ..Summary::default()
        };
        let (mut held, file) = (
            LockedGame::new(path, Some(&self.outbox()))?,
            store::read(path)?,
        );
        // A spectator's copy, or a player's copy of a refereed game, is none of this club's business.
        if !Player::BOTH
            .into_iter()
            .any(|player| file.holder == Holder::Party(file.terms.keeper(player)))
        {
            let blank = Summary {
                stamp: stamp(path),
                foreign: true,
                ..blank
            };
            return Ok(if blank.file.starts_with("imported-") {
                summary(&Game::open(file)?, blank)
            } else {
                blank
            });
        }
        let game = held.take_up(file, &self.key)?;
        Ok(Summary {
            stamp: stamp(path),
            ..summary(&game, blank)
        })
    }
}

impl Poll<'_> {
    /// Looks at each game file that has changed, and writes any mails that it still owes.
    pub(super) fn finish_games(&mut self) -> Result<()> {
        let (club, paths) = (self.club, listing(&self.club.folder.join("games"), "toml")?);
        let mut old = self.index.take();
        let has_changed = |path: &&PathBuf| {
            old.get(&file_name(path))
                .is_none_or(|known| !known.is_sound() || known.stamp != stamp(path))
        };
        let changed: Vec<_> = paths.iter().filter(has_changed).collect();
        let looks = parallel::map(changed.len(), |i| contained(|| club.look_at(changed[i])));
        let mut looks: BTreeMap<_, _> = changed.iter().copied().zip(looks).collect();
        for path in &paths {
            let summary = match (old.remove(&file_name(path)), looks.remove(path)) {
                (known, Some(Err(error))) => self.damaged(path, known, &error),
                (_, Some(Ok(summary))) | (Some(summary), None) => summary,
                (None, None) => continue,
            };
            let file = &summary.file;
            match self
                .index
                .find(&summary.id)
                .filter(|_| !summary.foreign)
                .map(|twin| twin.file.clone())
            {
                Some(twin) => self.trouble(
                    &format!("{twin} {file}"),
                    &format!("{twin} and {file} are the same game"),
                    &format!("Only {twin} is played on. Move one of them out of the games folder."),
                ),
                None => self.index.insert(summary),
            }
        }
        if changed.is_empty() && old.is_empty() {
            Ok(())
        } else {
            self.index.by_file.save()
        }
    }

    /// It keeps its id, so that its mail is kept for it, and is looked at again next time.
    fn damaged(&mut self, path: &Path, known: Option<Summary>, error: &Error) -> Summary {
        let file = file_name(path);
        let heading = format!("The game {file} can't be played on");
        self.trouble(
            &format!("{file} {:?}", stamp(path)),
            &heading,
            &error.to_string(),
        );
        Summary {
            stamp: None,
            file,
            ..known.unwrap_or_else(|| Summary {
                id: id_of_damaged(path),
                ..Summary::default()
            })
        }
    }
}

/// The id in a game file's first line, which may be all that can be read of it.
fn id_of_damaged(path: &Path) -> String {
    let text = store::files::read_text(path, crate::record::MOST_BYTES).unwrap_or_default();
    text.strip_prefix("# Estafette game ")
        .and_then(GameId::start_of)
        .unwrap_or_default()
        .to_owned()
}

fn summary(game: &Game, blank: Summary) -> Summary {
    let (file, view) = (game.file(), game.public_view());
    let (page, finished) = (Page::of(&view), view.status == Status::Finished);
    let (terms, outcome) = (game.terms(), view.table.outcome());
    let address = |player| crate::mail::address(file.mail.of(Party::Player(player))?).ok();
    let wait = |player: Player| {
        let clock = game
            .timekeeper()
            .filter(|clock| clock.is_unsent(player) || clock.deadline(player).is_some())?;
        let (side, name, unsent) = (
            terms.side(player),
            terms.players[player].name.clone(),
            clock.is_unsent(player),
        );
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
    let finish = outcome
        .filter(|_| game.audit().verdict == Verdict::Verified)
        .map(|outcome| Finish {
            winner: outcome.winner.map(|side| terms.player(side)),
            by: outcome.by,
            rated: view.table.turn().round > 0 && !game.changed_hands(),
        });
    let opponent_owes = |me: Player| match finished {
        true => file.disclosure(me.other()).is_none(),
        false => {
            view.waiting_for == [terms.side(me.other())]
                || view.waiting_for.is_empty()
                    && file
                        .entries
                        .last()
                        .is_some_and(|entry| entry.by == Party::Player(me))
        }
    };
    Summary {
        id: file.terms.id.short(),
        addresses: ByPlayer::new(|player| {
            address(player).filter(|_| file.terms.kind == Kind::Refereed)
        }),
        finished,
        game: Some(terms.id),
        names: ByPlayer::new(|player| terms.players[player].name.clone()),
        stage: crate::text::capital(
            &outcome.map_or(page.moment.clone(), |outcome| outcome.to_string()),
        ),
        public_stamp: format!(
            "{} {} {}",
            view.position,
            view.history.len(),
            finish.is_some()
        ),
        clocked: terms.clock.is_some(),
        waits: Player::BOTH.into_iter().filter_map(wait).collect(),
        finish,
        status: format!(
            "{}, {}: {}. {}",
            page.game, page.players, page.moment, page.ask.headline
        ),
        waiting_at: file
            .holder
            .player()
            .filter(|&me| opponent_owes(me))
            .map(|_| (file.entries.len(), file.notes.len())),
        ..blank
    }
}
