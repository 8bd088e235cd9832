//! What reaches the terminal, or the file that `-o` names.

use crate::adjudicator::Game;
use crate::error::{Error, Result, refuse, unusable};
use crate::store::LockedGame;
use crate::store::files::{self, Secrecy};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// `inputs` are the files that must not be overwritten by a slip.
    pub fn write(&self, bytes: impl AsRef<[u8]>, secrecy: Secrecy, inputs: &[&Path]) -> Result<()> {
        let Some(path) = self
            .output
            .as_deref()
            .filter(|path| *path != Path::new("-"))
        else {
            return print(bytes);
        };
        if path.canonicalize().is_ok_and(|path| {
            inputs
                .iter()
                .any(|input| input.canonicalize().is_ok_and(|input| input == path))
        }) {
            return unusable(format!(
                "{} is one of this command's own inputs: give -o another name",
                path.display()
            ));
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
    match stdout
        .write_all(bytes.as_ref())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            unusable(format!("can't write the output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Says what the game waits for, and which mails were written. All of it is public.
pub fn tell(done: &str, game: &Game, locked: &LockedGame) -> Result<()> {
    let page = crate::render::Page::of(&game.public_view());
    let mails: String = locked
        .written
        .iter()
        .map(|path| format!("Mail: {}\n", path.display()))
        .collect();
    print(format!(
        "{done}\n{}: {}. {}\n{mails}",
        page.game, page.moment, page.ask.headline
    ))
}

/// Trouble goes to standard error, where cron mails it to the owner. A log that can't be written stops no game.
pub fn log(line: String) {
    if line.starts_with("TROUBLE") {
        eprintln!("{line}")
    } else {
        drop(print(line + "\n"))
    }
}

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub fn progress(unit: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{bar:32}} {unit} {{pos}} of {{len}}"));
    ProgressBar::new(total)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// A map, if its scenario could be drawn.
pub fn drawn(svg: Option<String>) -> Result<String> {
    svg.map_or_else(
        || refuse("this scenario has no outlines, so it has no picture"),
        Ok,
    )
}
