//! Giving the club a new key, and signing it into the running games.
//!
//! Nothing records how far a change has got. A game that could take the present key and still has an old one is given
//! it, by this command or by any poll.

use super::{holders_fingerprint, old_key_lines};
use crate::adjudicator::check_reason;
use crate::club::games::{FileFaultKind, GameSummary, Games};
use crate::club::outbox::Outbox;
use crate::club::{Club, ClubContext, Reporter};
use crate::engine::crypto::Key;
use crate::engine::record::Time;
use crate::error::Result;
use crate::text::{count, one_line};
use std::sync::Arc;

/// What the first half of the command found to do.
enum Begun {
    NewKey,
    /// An earlier change has still to reach some games.
    Earlier,
}

impl Club {
    /// Makes a new key and gives it to the running games, or finishes a change that was cut short. Gives what it did.
    pub fn rekey(&mut self, reason: &str, reading: Time, report: Reporter) -> Result<String> {
        let reason = one_line(reason);
        check_reason(&reason)?;
        let begun = self.work(reading, report, |context| begin(context, &reason))?;
        self.follow_key_change()?;
        self.work(reading, report, |context| {
            let changed = rekey_games(&mut context.games, &mut context.outbox)?;
            Ok(describe(&begun, changed, &context.games))
        })
    }
}

fn begin(context: &mut ClubContext, reason: &str) -> Result<Begun> {
    if !games_to_rekey(&context.games).is_empty() {
        return Ok(Begun::Earlier);
    }
    let club = context.club;
    let new = Key::new(club.random());
    let files = club
        .key_files
        .replacement(&club.folder, &club.config, &club.key, &new, reason)?;
    club.folder.disk.write(&files)?;
    Ok(Begun::NewKey)
}

fn games_to_rekey(games: &Games) -> Vec<Arc<GameSummary>> {
    let key_files = &games.club.key_files;
    let has_old_key = |game: &GameSummary| key_files.with_fingerprint(&game.key).is_some();
    games
        .all_sound()
        .filter(|game| game.can_rekey && has_old_key(game))
        .cloned()
        .collect()
}

/// Signs the present key into each game that can take it and has an old one, and gives how many those were. A game in
/// which that fails is held, so that no deadline runs against reply codes that no longer count.
pub fn rekey_games(games: &mut Games, outbox: &mut Outbox) -> Result<usize> {
    let club = games.club;
    if club.key_files.old.is_empty() {
        return Ok(0);
    }
    let now = games.now.earliest();
    let due = games_to_rekey(games);
    let signed = games.change_each(&due, |_, game| {
        // Another command may have changed the game meanwhile.
        let Some(old) = club.key_files.with_fingerprint(&holders_fingerprint(game)) else {
            return Ok(false);
        };
        let old_key = club.key_for(game);
        game.rekey(Some(&old.reason), old_key, &club.key, now)?;
        Ok(true)
    });
    for game in games_to_rekey(games) {
        let cause = "the club's new key could not be signed into it".to_owned();
        games.set_fault(&game.code, FileFaultKind::Unreadable(cause), outbox);
    }
    signed?;
    club.key_files
        .mend_public_half(&club.folder, &club.config, club.key.public())?;
    Ok(due.len())
}

fn describe(begun: &Begun, changed: usize, games: &Games) -> String {
    let fingerprint = &games.club.key_files.fingerprint;
    let mut lines = vec![match begun {
        Begun::NewKey => format!("The club's new key is {fingerprint}."),
        Begun::Earlier => format!(
            "Finished the earlier change to the key {fingerprint}. For yet another key, run this again."
        ),
    }];
    if changed > 0 {
        lines.push(format!(
            "It is signed into {}. The next poll sends the players their views, with new reply codes and fresh deadlines.",
            count(changed, "running game")
        ));
    }
    lines.extend(old_key_lines(games));
    lines.push("Back up the club's folder now: no earlier backup has this key.".to_owned());
    lines.join("\n")
}
