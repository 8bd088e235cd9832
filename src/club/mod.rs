//! A club: a folder of games that is played through one mailbox. A referee and a direct player both use one.
//!
//! A poll records before it acts: mail is fetched into `inbox/`, resolved into `games/` and `outbox/`, and then sent.
//! Each stage can be repeated after a crash without losing or doubling anything. [`Club::poll`] lists the stages.
//!
//! - Mail comes in by `inbox`, and `desk` decides what it is. Orders by reply go to `drafts`, a player's questions to
//!   `queries`, and requests to the club by way of `requests` to `grant`. It goes out by `answer`, `resend` and `outbox`.
//! - The games are known from `index`, and kept by `clocks`, `moderator` and `status`.
//! - The league is in `papers` (its files), `rounds`, `changes` and `site`.

mod answer;
mod changes;
mod clocks;
mod config;
mod desk;
mod drafts;
mod grant;
mod inbox;
mod index;
mod journal;
mod moderator;
mod outbox;
mod papers;
mod queries;
mod requests;
mod resend;
mod rounds;
mod site;
mod status;

pub use config::Config;
pub use moderator::{ACTS, read_act};
pub use papers::check_may_play;
pub use rounds::NewSeason;

use crate::crypto::Key;
use crate::error::{Error, Result};
use crate::mail::{Imap, Mail, Smtp};
use crate::record::Time;
use crate::store::files::{self, Secrecy};
use index::Index;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub struct Club {
    pub folder: PathBuf,
    pub config: Config,
    pub key: Key,
    /// A private certificate authority, in PEM.
    ca: Option<Vec<u8>>,
    /// For a demonstration that can be repeated. A real club takes its secrets from the system.
    seeded: Option<Mutex<ChaCha8Rng>>,
}

/// One pass over a club, or one of its moderator's commands. It holds the club's lock.
pub struct Poll<'a> {
    club: &'a Club,
    now: Time,
    index: Index,
    /// Whether all the mail that has arrived is fetched, and any downtime given back. Only then can a deadline be missed.
    up_to_date: bool,
    /// Whether nothing has failed so far that could cost a player time.
    healthy: bool,
    /// Takes a line for each thing done. No line holds a secret.
    log: &'a mut dyn FnMut(String),
}

impl Club {
    pub fn open(folder: &Path) -> Result<Club> {
        let config = Config::read(folder)?;
        let passphrase = config
            .passphrase_command
            .as_deref()
            .map(crate::mail::run_secret_command)
            .transpose();
        let key = files::read_key_with(
            &folder.join(&config.key),
            passphrase.map_err(|cause| Error::Unusable(format!("the club's key: {cause}")))?,
        )?;
        let ca = config
            .ca_file
            .as_ref()
            .map(|path| files::read(&folder.join(path), files::SMALL))
            .transpose()?;
        for inner in ["games", "outbox", "inbox", "state"].map(|name| folder.join(name)) {
            files::create_folder(&inner)?;
            files::sweep(&inner);
        }
        Ok(Club {
            folder: folder.to_owned(),
            config,
            key,
            ca,
            seeded: None,
        })
    }

    pub fn with_seed(self, seed: [u8; 32]) -> Club {
        Club {
            seeded: Some(Mutex::new(ChaCha8Rng::from_seed(seed))),
            ..self
        }
    }

    fn random(&self) -> [u8; 32] {
        self.seeded
            .as_ref()
            .and_then(|rng| Some(rng.lock().ok()?.random()))
            .unwrap_or_else(crate::crypto::random)
    }

    pub fn outbox(&self) -> PathBuf {
        self.folder.join("outbox")
    }

    fn state(&self, name: &str) -> PathBuf {
        self.folder.join("state").join(name)
    }

    pub fn queue(&self, mail: Mail) -> Result<()> {
        files::write(
            &self.outbox().join(mail.name),
            &mail.bytes,
            Secrecy::OwnerOnly,
        )
    }

    /// Fetches, resolves and sends. A stage that fails doesn't stop the next; the failures come back together.
    pub fn poll(&self, now: Time, log: &mut dyn FnMut(String)) -> Result<()> {
        let stages: [Stage; 9] = [
            |poll| poll.fetch(),
            |poll| poll.finish_games(),
            |poll| poll.credit_downtime(),
            |poll| poll.take_mail(),
            |poll| poll.keep_clocks(),
            |poll| poll.tend_league(),
            |poll| poll.resend_records(),
            |poll| poll.send(),
            |poll| poll.start_clocks().and_then(|()| poll.note_uptime()),
        ];
        self.locked(now, log, |poll| {
            let failures: Vec<_> = stages
                .iter()
                .filter_map(|stage| {
                    contained(|| stage(poll))
                        .inspect_err(|_| poll.healthy = false)
                        .err()
                })
                .collect();
            if failures.is_empty() {
                Ok(())
            } else {
                Err(Error::Refused(crate::text::join(failures, "\nerror: ")))
            }
        })
    }

    /// Only sends what is in the outbox.
    pub fn send(&self, now: Time, log: &mut dyn FnMut(String)) -> Result<()> {
        self.locked(now, log, |poll| contained(|| poll.send()))
    }

    /// Does a moderator's task, with the index brought up to date. Its mails wait in the outbox for the next poll.
    pub fn work<T>(
        &self,
        now: Time,
        log: &mut dyn FnMut(String),
        task: impl FnOnce(&mut Poll) -> Result<T>,
    ) -> Result<T> {
        self.locked(now, log, |poll| {
            poll.finish_games().and_then(|()| task(poll))
        })
    }

    fn locked<T>(
        &self,
        now: Time,
        log: &mut dyn FnMut(String),
        task: impl FnOnce(&mut Poll) -> Result<T>,
    ) -> Result<T> {
        let _lock = files::lock(&self.state("poll"))?;
        task(&mut Poll {
            club: self,
            now,
            index: Index::load(self),
            up_to_date: false,
            healthy: true,
            log,
        })
    }

    /// Tries both logins, and gives a line for each: what works, or what is wrong.
    pub fn test_logins(&self) -> [Result<String, String>; 2] {
        let (Some(imap), Some(smtp)) = (&self.config.imap, &self.config.smtp) else {
            return [(); 2].map(|()| Err("the club is offline".to_owned()));
        };
        let reading = Imap::connect(imap, self.ca.as_deref()).and_then(|mut session| {
            let folders = imap
                .folders
                .clone()
                .map_or_else(|| session.folders(), Ok)
                .map_err(|error| error.to_string())?;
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
        let sending = Smtp::connect(smtp, self.ca.as_deref())
            .map(|_| format!("logged in to {} as {}", smtp.host, smtp.user));
        [reading, sending]
    }
}

type Stage = fn(&mut Poll) -> Result<()>;

/// Turns a panic into an error, so that one bad message, game or server answer can't stop the rest.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Error::Unusable(
            "Estafette met a fault of its own; please report it".to_owned(),
        ))
    })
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
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn remove(path: &Path) -> Result<()> {
    std::fs::remove_file(path).map_err(|error| Error::file("remove", path, error))
}
