//! Going on from the files as they are, which only the moderator may choose: it can mean a second history.

use super::by_game::{FilesOfGame, files_by_game, have_one_history};
use super::file::bytes_of;
use super::known::FileFaultKind;
use super::own_copy::own_copy_path;
use super::{Games, history};
use crate::adjudicator::{Game, Moderation};
use crate::engine::crypto::Key;
use crate::engine::record::{Player, Time};
use crate::error::{Cause, Class, Result};
use crate::store::disk::NewFile;

/// It is signed into the game, and told to both players.
const REASON: &str = "The referee's files were restored from an older copy, so later turns or leave may be lost. If \
                      this mail asks for orders that you have sent, and no receipt follows it, send them again";

/// Why the club can't go on with a game.
#[derive(Debug, thiserror::Error)]
enum StillHeld {
    #[error("{}", .0.words())]
    Unreadable(FileFaultKind),
    #[error("it has no file")]
    NoFile,
    #[error("its files hold two histories. Leave only one of them in games/")]
    TwoHistories,
}

impl Cause for StillHeld {
    fn class(&self) -> Class {
        Class::Refused
    }
}

/// After a restore of the whole club, a game that isn't held may have lost turns too. Gives how many were restarted.
pub fn resume_unheld(games: &mut Games) -> Result<usize> {
    let club = games.club;
    let now = games.now.earliest();
    let running = games
        .all_sound()
        .filter(|game| game.is_refereed() && !game.is_finished);
    let running: Vec<_> = running.cloned().collect();
    games.change_each(&running, |_, game| {
        let key = club.key_for(game);
        restart_clocks(game, REASON, key, now)?;
        Ok(true)
    })?;
    for game in &running {
        games.known.get_or_add(&game.code).resumed = Some(now);
    }
    Ok(running.len())
}

/// Gives a line for each game that was held for its files.
pub fn resume_held(games: &mut Games) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (code, files) in files_by_game(games) {
        let Some(fault) = games.fault(&code).cloned() else {
            continue;
        };
        let done = match fault.kind {
            FileFaultKind::Unreadable(_) => Err(StillHeld::Unreadable(fault.kind).into()),
            FileFaultKind::Missing | FileFaultKind::NeverSeen => {
                history::let_go(games, &code).map(|()| "is no longer played here".to_owned())
            }
            FileFaultKind::Forked(_) | FileFaultKind::Behind | FileFaultKind::Restored => {
                resume(games, &files)
            }
        };
        lines.push(match done {
            Ok(what) => format!("Game {code} {what}."),
            Err(cause) => format!("Game {code} is STILL held: {cause}."),
        });
    }
    Ok(lines)
}

fn resume(games: &mut Games, files: &FilesOfGame) -> Result<String> {
    let club = games.club;
    let Some(best) = files.sound.first() else {
        return Err(StillHeld::NoFile.into());
    };
    if !have_one_history(games, &files.sound)? {
        return Err(StillHeld::TwoHistories.into());
    }
    let now = games.now.earliest();
    if best.is_refereed() {
        let bytes = bytes_of(club, best)?;
        let own_copy = NewFile::private(own_copy_path(club, &best.code), bytes);
        club.folder.disk.write(&[own_copy])?;
    }
    games.accept(best);
    let known = games.known.get_or_add(&best.code);
    known.resumed = Some(now);
    known.is_over = best.is_finished;
    if best.is_refereed() && !best.is_finished {
        games.change(&best.code, |game| {
            let key = club.key_for(game);
            restart_clocks(game, REASON, key, now)
        })?;
    }
    Ok(format!("goes on from {}: {}", best.file, best.stage))
}

/// Sends both players their views, and starts the clock afresh with the time that was left when they were last asked.
pub fn restart_clocks(game: &mut Game, reason: &str, key: &Key, now: Time) -> Result<()> {
    if game.public_view().admin.paused {
        return Ok(());
    }
    let clock = game.timekeeper();
    let starts = Player::BOTH
        .into_iter()
        .filter_map(|player| clock?.running_since(player));
    if let Some(since) = starts.min() {
        game.credit_downtime(since, key, now)?;
    }
    game.moderate(&Moderation::Pause, Some(reason), key, now.into())?;
    game.moderate(&Moderation::Resume, Some(reason), key, now.into())
}
