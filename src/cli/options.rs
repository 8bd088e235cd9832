//! The flags and habits that several commands share.

use crate::adjudicator::Game;
use crate::error::{Error, Result, refuse, unusable};
use crate::record::Time;
use crate::scenario::Side;
use crate::store::Held;
use crate::store::files::{self, Secrecy};
pub use crate::store::read_scenario;
use chrono::SubsecRound;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Clock {
    /// Act as if it were this time, such as 2026-06-14T09:00:00Z
    #[arg(long, value_name = "RFC3339", global = true)]
    now: Option<Time>,
}

impl Clock {
    pub fn now(&self) -> Time {
        self.now.unwrap_or_else(|| chrono::Utc::now().trunc_subsecs(3))
    }
}

#[derive(clap::Args)]
pub struct Mailing {
    /// Where the mails go [default: the club's outbox, or `outbox` beside the game]
    #[arg(long, value_name = "DIR")]
    outbox: Option<PathBuf>,
    /// Write no mails
    #[arg(long)]
    no_mail: bool,
}

impl Mailing {
    pub fn hold(&self, game: &Path) -> Result<Held> {
        let beside = || club_of(game).unwrap_or_else(|| game.parent().unwrap_or(game).to_owned()).join("outbox");
        Held::new(game, (!self.no_mail).then(|| self.outbox.clone().unwrap_or_else(beside)).as_deref())
    }
}

/// The club whose `games` folder holds this game.
pub fn club_of(game: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(files::folder_of(game)).ok().filter(|folder| folder.ends_with("games"))?;
    folder.parent().filter(|club| club.join("club.toml").is_file()).map(Path::to_owned)
}

/// Says what the game waits for, and which mails were written. All of it is public.
pub fn tell(done: &str, game: &Game, held: &Held) -> Result<()> {
    let page = crate::render::Page::of(&game.public_view());
    let mails: String = held.written.iter().map(|path| format!("Mail: {}\n", path.display())).collect();
    print(format!("{done}\n{}: {}. {}\n{mails}", page.game, page.moment, page.ask.headline))
}

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// `inputs` are the files that must not be overwritten by a slip.
    pub fn write(&self, bytes: impl AsRef<[u8]>, secrecy: Secrecy, inputs: &[&Path]) -> Result<()> {
        let Some(path) = self.output.as_deref().filter(|path| *path != Path::new("-")) else { return print(bytes) };
        if path
            .canonicalize()
            .is_ok_and(|path| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path)))
        {
            return unusable(format!("{} is one of this command's own inputs: give -o another name", path.display()));
        }
        if path.is_symlink() || path.exists() && !path.is_file() {
            return std::fs::write(path, bytes).map_err(|error| Error::file("write", path, error));
        }
        files::write(path, bytes.as_ref(), secrecy)
    }
}

/// A reader that stops early, as `head` does, is no error.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            unusable(format!("can't write the output: {error}"))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Reader {
    Austrian,
    French,
    Public,
}

impl Reader {
    pub fn side(self) -> Option<Side> {
        Side::BOTH.get(self as usize).copied()
    }
}

/// The side named, or else the one whose copy this is.
pub fn side(named: Option<Side>, game: &Game) -> Result<Side> {
    named
        .or(game.own_side())
        .map_or_else(|| unusable("this is not a player's copy: say which side with --as austrian or --as french"), Ok)
}

pub fn read_orders(path: &Path) -> Result<String> {
    if path.metadata().is_ok_and(|file| file.len() > files::SMALL) {
        return refuse("an order file may have 64 KiB, and this one is larger");
    }
    files::read_text(path, files::SMALL)
}
