//! A club: a folder of games that is played through one mailbox. A referee and a direct player both use one.
//!
//! A poll records before it acts: mail is fetched into `inbox/`, resolved into `games/` and `outbox/`, and then sent.
//! Each stage can be repeated after a crash without losing or doubling anything.

mod answer;
mod config;
mod desk;
mod drafts;
mod inbox;
mod index;
mod journal;
mod outbox;
mod queries;
mod resend;

pub use config::Config;

use crate::crypto::Key;
use crate::error::{Error, Result};
use crate::post::{Imap, Mail, Smtp};
use crate::record::Time;
use crate::store::files::{self, Secrecy};
use index::Index;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

pub struct Club {
    pub folder: PathBuf,
    pub config: Config,
    pub key: Key,
    /// A private certificate authority, in PEM.
    ca: Option<Vec<u8>>,
}

/// One pass over a club.
struct Poll<'a> {
    club: &'a Club,
    now: Time,
    index: Index,
    /// Takes a line for each thing done. No line holds a secret.
    log: &'a mut dyn FnMut(String),
}

impl Club {
    pub fn open(folder: &Path) -> Result<Club> {
        let config = Config::read(folder)?;
        let passphrase = config.passphrase_command.as_deref().map(crate::post::run_secret_command).transpose();
        let key = files::read_key_with(
            &folder.join(&config.key),
            passphrase.map_err(|cause| Error::Unusable(format!("the club's key: {cause}")))?,
        )?;
        let ca = config.ca_file.as_ref().map(|path| files::read(&folder.join(path), files::SMALL)).transpose()?;
        ["games", "outbox", "inbox", "state"]
            .into_iter()
            .try_for_each(|name| files::create_folder(&folder.join(name)))?;
        Ok(Club { folder: folder.to_owned(), config, key, ca })
    }

    pub fn outbox(&self) -> PathBuf {
        self.folder.join("outbox")
    }

    fn state(&self, name: &str) -> PathBuf {
        self.folder.join("state").join(name)
    }

    pub fn queue(&self, mail: Mail) -> Result<()> {
        files::write(&self.outbox().join(mail.name), &mail.bytes, Secrecy::OwnerOnly)
    }

    /// Fetches, resolves and sends. A stage that fails doesn't stop the next; the failures come back together.
    pub fn poll(&self, now: Time, log: &mut dyn FnMut(String)) -> Result<()> {
        self.stages(now, log, &[Poll::fetch, Poll::finish_games, Poll::take_mail, Poll::resend_records, Poll::send])
    }

    /// Only sends what is in the outbox.
    pub fn send(&self, now: Time, log: &mut dyn FnMut(String)) -> Result<()> {
        self.stages(now, log, &[Poll::send])
    }

    fn stages<'a>(
        &'a self,
        now: Time,
        log: &'a mut dyn FnMut(String),
        stages: &[fn(&mut Poll<'a>) -> Result<()>],
    ) -> Result<()> {
        let _lock = files::lock(&self.state("poll"))?;
        let mut poll = Poll { club: self, now, index: Index::load(self), log };
        let failures: Vec<_> = stages.iter().filter_map(|stage| contained(|| stage(&mut poll)).err()).collect();
        if failures.is_empty() { Ok(()) } else { Err(Error::Refused(crate::text::join(failures, "\nerror: "))) }
    }

    /// Tries both logins, and gives a line for each: what works, or what is wrong.
    pub fn test_logins(&self) -> [Result<String, String>; 2] {
        let (imap, smtp) = (&self.config.imap, &self.config.smtp);
        let reading = Imap::connect(imap, self.ca.as_deref()).and_then(|mut session| {
            let folders =
                imap.folders.clone().map_or_else(|| session.folders(), Ok).map_err(|error| error.to_string())?;
            folders.iter().try_for_each(|folder| {
                session
                    .open_folder(folder)
                    .map(drop)
                    .map_err(|error| format!("can't open the folder {folder}: {error}"))
            })?;
            session.close();
            Ok(format!(
                "logged in to {} as {}, and can read {}",
                imap.host,
                imap.user,
                crate::text::list(folders, "and")
            ))
        });
        let sending =
            Smtp::connect(smtp, self.ca.as_deref()).map(|_| format!("logged in to {} as {}", smtp.host, smtp.user));
        [reading, sending]
    }
}

/// Turns a panic into an error, so that one bad message, game or server answer can't stop the rest.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::Unusable("Estafette met a fault of its own; please report it".to_owned())))
}

/// The files of a folder that end so, in order of name.
fn listing(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|error| Error::file("read", folder, error))?;
    let mut paths: Vec<_> = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect();
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn remove(path: &Path) -> Result<()> {
    std::fs::remove_file(path).map_err(|error| Error::file("remove", path, error))
}
