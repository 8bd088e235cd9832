//! A direct player's memory, outside the game file, of the entries that they have signed.
//!
//! If only the game file is restored from a backup, this is how a second history can be stopped before it is signed.

use super::files::{self, Secrecy, Staged};
use crate::error::{Result, refuse};
use crate::record::{GameFile, Holder};
use std::collections::BTreeSet;
use std::path::Path;

/// The memory with this copy's own entries added; `None` if it has nothing new. Refuses an entry that contradicts it.
pub(super) fn stage(game: &Path, file: &GameFile) -> Result<Option<Staged>> {
    let own = file
        .entries
        .iter()
        .filter(|entry| file.holder.player().is_some() && file.holder == Holder::Party(entry.by));
    let path = files::folder_of(game).join(format!(
        ".{}.signed",
        game.file_name().unwrap_or_default().display()
    ));
    let text = files::read_text(&path, crate::record::MOST_BYTES).unwrap_or_default();
    let mut lines: BTreeSet<_> = text.lines().map(str::to_owned).collect();
    let before = lines.len();
    for entry in own {
        // The same parent and other steps is what proves a take-back.
        let (place, hash) = (
            format!("{} ", entry.parent),
            entry.hash(file.terms.id).to_string(),
        );
        if lines
            .range(place.clone()..)
            .next()
            .and_then(|line| line.strip_prefix(&place))
            .is_some_and(|known| known != hash)
        {
            return refuse(format!(
                "you have signed a different entry {} already, so this game file must be an old backup, and going on would be a take-back. \
                 To catch up, `resolve` the latest record that you sent or received. Only if that entry never left this machine, delete {}",
                entry.number,
                path.display()
            ));
        }
        lines.insert(place + &hash);
    }
    (lines.len() > before)
        .then(|| {
            Staged::new(
                &path,
                crate::text::join(lines, "\n").as_bytes(),
                Secrecy::OwnerOnly,
            )
        })
        .transpose()
}
