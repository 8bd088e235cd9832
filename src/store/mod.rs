//! Games on disk. A crash at any instant loses nothing, and running the command again finishes the job.

pub mod files;
pub mod home;
mod signed;

use crate::adjudicator::{Game, Input, Moment, Resolution};
use crate::crypto::{Digest, Key};
use crate::error::{Error, Result, unusable};
use crate::mail::{Mail, dispatch};
use crate::record::{self, GameFile, Holder};
use crate::scenario::{self, Board};
use crate::text::too_many_values;
use files::{Secrecy, Staged};
use std::fs::File;
use std::path::{Path, PathBuf};

pub fn read(path: &Path) -> Result<GameFile> {
    GameFile::parse(&files::read_text(path, record::MOST_BYTES)?)
        .map_err(|cause| Error::file("read", path, cause))
}

pub fn open(path: &Path) -> Result<Game> {
    Game::open(read(path)?).map_err(|error| Error::file("use", path, error))
}

/// The text of a built-in scenario by its name, or of a file.
pub fn scenario_text(name: &str) -> Result<String> {
    match scenario::built_in(name) {
        Some(text) => Ok(text.to_owned()),
        None if Path::new(name).exists() => {
            files::read_text(Path::new(name), record::MOST_BYTES / 4)
        }
        None => unusable(format!(
            "{name} is neither a file nor a built-in scenario: `estafette scenario list` shows those"
        )),
    }
}

pub fn read_scenario(name: &str) -> Result<Board> {
    scenario::read(&scenario_text(name)?)
        .map_err(|faults| Error::faulty_scenario(&format!("{name}: "), &faults))
}

pub fn secrecy(file: &GameFile) -> Secrecy {
    if file.holder == Holder::Public {
        Secrecy::Public
    } else {
        Secrecy::OwnerOnly
    }
}

/// A game file that this process alone may change, for as long as this value lives.
pub struct LockedGame {
    path: PathBuf,
    /// `None` waives the mails.
    outbox: Option<PathBuf>,
    /// The mails that have been put into it.
    pub written: Vec<PathBuf>,
    _lock: File,
}

impl LockedGame {
    /// Waits for any other process that is changing the game.
    pub fn new(path: &Path, outbox: Option<&Path>) -> Result<LockedGame> {
        // Through a symbolic link, the file itself is locked and replaced.
        let path = if path.is_symlink() {
            path.canonicalize()
                .map_err(|error| Error::file("read", path, error))?
        } else {
            path.to_owned()
        };
        Ok(LockedGame {
            _lock: files::lock(&path)?,
            path,
            outbox: outbox.map(Path::to_owned),
            written: Vec::new(),
        })
    }

    /// Writes a new game, and never over another.
    pub fn create(&mut self, game: &mut Game, key: &Key) -> Result<()> {
        if self.path.exists() {
            return unusable(format!(
                "{} exists already, and a game is never overwritten",
                self.path.display()
            ));
        }
        self.save(game, key)
    }

    /// Opens the game, and writes any mails that an interrupted run still owes.
    pub fn open(&mut self, key: &Key) -> Result<Game> {
        self.take_up(read(&self.path)?, key)
    }

    /// The same, for a file that was read while it was held.
    pub fn take_up(&mut self, file: GameFile, key: &Key) -> Result<Game> {
        let mut game = Game::open(file).map_err(|error| Error::file("use", &self.path, error))?;
        game.keeper(key)?;
        if !game.file().owed.is_empty() {
            self.save(&mut game, key)?;
        }
        Ok(game)
    }

    pub fn resolve(
        &mut self,
        game: &mut Game,
        input: &Input,
        key: &Key,
        when: impl Into<Moment>,
    ) -> Result<Resolution> {
        match (game.resolve(input, key, when), input) {
            (Ok(resolution @ (Resolution::Orders(_) | Resolution::Record)), _) => {
                self.save(game, key).map(|()| resolution)
            }
            (Err(Error::Lie(what)), Input::Record(theirs)) => {
                let text = theirs.copy_for(Holder::Public).to_string();
                let proof = self
                    .path
                    .with_added_extension(format!("lie-{}", &Digest::of(&text).to_string()[..8]));
                files::write(&proof, text.as_bytes(), Secrecy::Public)?;
                Err(Error::Lie(format!(
                    "{what}. The proof is saved as {0}: anyone can check it with `estafette verify {1} --against {0}`",
                    proof.display(),
                    self.path.display()
                )))
            }
            (outcome, _) => outcome,
        }
    }

    /// Everything is written beside its place first, so a full disk changes nothing. Then the game is replaced with its
    /// mails marked as owed, the mails enter the outbox, and the marks go.
    pub fn save(&mut self, game: &mut Game, key: &Key) -> Result<()> {
        let memory = signed::stage(&self.path, game.file())?;
        let mut staged = Vec::new();
        let mut mails = Vec::new();
        if let Some(outbox) = self
            .outbox
            .as_ref()
            .filter(|_| !game.file().owed.is_empty())
        {
            staged.push(self.stage(game.file())?);
            for &owed in &game.file().owed {
                let Mail { name, bytes } = dispatch(game, owed, key)?.finish()?;
                mails.push(outbox.join(name));
                files::create_folder(outbox)?;
                staged.push(Staged::new(
                    &mails[mails.len() - 1],
                    &bytes,
                    Secrecy::OwnerOnly,
                )?);
            }
        }
        game.clear_owed();
        staged.push(self.stage(game.file())?);
        // The memory follows the game and comes before any mail, so it never holds an entry that was lost.
        staged.splice(1..1, memory);
        staged.into_iter().try_for_each(Staged::commit)?;
        self.written.extend(mails);
        Ok(())
    }

    /// Saves the game with its mails still owed. Whoever opens it next writes them.
    pub fn save_owing(&self, game: &Game) -> Result<()> {
        let memory = signed::stage(&self.path, game.file())?;
        std::iter::once(self.stage(game.file())?)
            .chain(memory)
            .try_for_each(Staged::commit)
    }

    fn stage(&self, file: &GameFile) -> Result<Staged> {
        match file.to_string() {
            text if text.len() as u64 > record::MOST_BYTES
                || too_many_values(&text, record::MOST_TOKENS) =>
            {
                unusable("the game file would pass its limit of 16 MiB, or have too many values")
            }
            text => Staged::new(&self.path, text.as_bytes(), secrecy(file)),
        }
    }
}
