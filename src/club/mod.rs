//! A club: a folder of games that is played through one mailbox. A referee and a direct player both use one.
//!
//! A poll records before it acts: mail is fetched into `inbox/`, resolved into `games/` and `outbox/`, and then sent.
//! Each stage can be repeated after a crash without losing or doubling anything. `poll.rs` lists the stages.
//!
//! | Part | Job |
//! |---|---|
//! | `config`, `folder` | `club.toml`, and where things are in the club's folder |
//! | `keys` | The club's key, the old ones that some games still need, and changing it |
//! | `context`, `poll` | The parts below, loaded under the club's lock, and a poll's stages over them |
//! | `state`, `time` | What the club remembers, and whether the host's clock can be believed |
//! | `games` | The game files, and making sure that each is the latest |
//! | `outbox` | Mail on its way out, and whose fault it is if it can't go |
//! | `intake` | Mail that comes in, and what becomes of each |
//! | `clocks` | Reminders and last calls, and the evidence that a forfeit needs |
//! | `league` | Members, seasons and the site |
//! | `moderation` | A moderator's acts on a game |
//! | `status`, `digest`, `reporter` | What the moderator is shown |

mod clocks;
mod config;
mod context;
mod digest;
mod error;
mod folder;
mod games;
mod intake;
mod keys;
mod league;
mod moderation;
mod outbox;
mod poll;
mod reporter;
mod state;
mod status;
mod time;

pub use clocks::ForfeitCondition;
pub use config::Config;
pub use context::ClubContext;
pub use folder::ClubFolder;
pub use moderation::{ACTS, read_act};
pub use reporter::{ReportLine, Reporter};

use crate::engine::crypto::{self, Digest, Key};
use crate::engine::record::Time;
use crate::error::Result;
use crate::mail::{Accounts, Mail, PageAddress, Servers, run_secret_command};
use crate::parallel;
use crate::store::disk::OsDisk;
use crate::store::files;
use crate::text::list;
use error::{AccountTestError, ClubError};
use keys::{KeyFiles, KeysRead};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex};

/// What a moderator can do to a club. Each takes the [`ClubContext`] that [`Club::work`] gives.
pub mod tasks {
    pub use super::league::ending::{OpenPairings, end_season};
    pub use super::league::import::import;
    pub use super::league::members::{
        Enrolment, announce, approve, change_address, enrol, members, reject,
    };
    pub use super::league::places::{
        enter_late, replace, withdraw_from_club, withdraw_from_seasons,
    };
    pub use super::league::results::award;
    pub use super::league::rounds::{run_league, run_seasons};
    pub use super::league::seasons::{NewSeason, running_seasons, standings, start_season};
    pub use super::league::site::rebuild_site;
    pub use super::league::store::check_may_play_in;
    pub use super::moderation::{Grounds, moderate, resume_club, resume_restored_club};
    pub use super::status::status;
}

const SHORT_HASH_DIGITS: usize = 32;

/// A club's settings, and all that it needs of the world but the time.
pub struct Club {
    pub folder: ClubFolder,
    pub config: Config,
    /// The present key, which new games get. A game may have an older one: see [`Club::key_for`].
    pub key: Key,
    key_files: KeyFiles,
    /// `None` if the club is offline.
    servers: Option<Arc<dyn Servers>>,
    cores: usize,
    /// For a demonstration that can be repeated. A real club takes its secrets from the system.
    seeded: Option<Mutex<ChaCha8Rng>>,
    /// Only a simulation sets this, to show that it would notice.
    left_out: Option<ForfeitCondition>,
}

impl Club {
    pub fn open(path: &Path) -> Result<Club> {
        let config = Config::read(path)?;
        let folder = ClubFolder::new(path, Arc::new(OsDisk));
        let keys = read_keys(&folder, &config)?;
        let servers = servers_in(path, &config)?;
        for inner in [
            folder.games(),
            folder.outbox(),
            folder.inbox(),
            folder.state(),
        ] {
            files::create_folder(&inner)?;
        }
        Ok(Club {
            folder,
            config,
            key: keys.present,
            key_files: keys.files,
            servers,
            cores: parallel::cores(),
            seeded: None,
            left_out: None,
        })
    }

    /// A club on a disk and servers that a test plays the part of. It uses one core, so that a run can be repeated.
    #[cfg(feature = "unstable")]
    pub fn simulated(
        folder: ClubFolder,
        config: Config,
        key: Key,
        servers: Arc<dyn Servers>,
        left_out: Option<ForfeitCondition>,
    ) -> Club {
        Club {
            folder,
            config,
            key_files: KeyFiles::none(&key),
            key,
            servers: Some(servers),
            cores: 1,
            seeded: None,
            left_out,
        }
    }

    pub fn with_seed(self, seed: [u8; 32]) -> Club {
        Club {
            seeded: Some(Mutex::new(ChaCha8Rng::from_seed(seed))),
            ..self
        }
    }

    pub fn page(&self) -> Option<&PageAddress> {
        self.config.page.as_ref()
    }

    fn random(&self) -> [u8; 32] {
        match &self.seeded {
            Some(rng) => rng.lock().expect("drawing a number doesn't panic").random(),
            None => crypto::random(),
        }
    }

    /// Always true, except in a simulation.
    fn requires(&self, condition: ForfeitCondition) -> bool {
        self.left_out != Some(condition)
    }

    /// Runs a job for each item, on every core. One that panics doesn't stop the rest.
    fn map_in_parallel<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&T) -> Result<R> + Sync,
    ) -> Vec<Result<R>> {
        parallel::map_on(self.cores, items.len(), |number| {
            catch_panic(|| job(&items[number]))
        })
    }

    /// Fetches, resolves and sends. `reading` is what the host's clock says.
    pub fn poll(&self, reading: Time, report: Reporter) -> Result<()> {
        poll::run(self, reading, report)
    }

    /// Sends a mail now, with any others that wait. If it can't go, it waits too.
    pub fn send(&self, mail: Option<Mail>, reading: Time, report: Reporter) -> Result<()> {
        self.work(reading, report, |context| {
            if let Some(mail) = mail {
                context.outbox.queue(mail)?;
            }
            context.outbox.forget_outage();
            context.outbox.refresh(&context.games)?;
            outbox::send(&mut context.outbox)
        })
    }

    /// Does a moderator's task. Its mails wait in the outbox for the next poll.
    pub fn work<T>(
        &self,
        reading: Time,
        report: Reporter,
        task: impl FnOnce(&mut ClubContext) -> Result<T>,
    ) -> Result<T> {
        let mut context = ClubContext::for_task(self, reading, report)?;
        let outcome = task(&mut context);
        // A task that fails may have done part of its work, so each step is taken before any error is given.
        let written = games::write_owed_mails(&mut context.games);
        let refreshed = context.outbox.refresh(&context.games);
        let saved = context.save();
        let done = outcome?;
        written?;
        refreshed?;
        saved?;
        Ok(done)
    }

    /// Logs in to IMAP, and says what works or what is wrong.
    pub fn test_reading(&self) -> Result<String, AccountTestError> {
        let (Some(servers), Some(account)) = (&self.servers, &self.config.imap) else {
            return Err(AccountTestError::Offline);
        };
        let mut inbox = servers.inbox()?;
        let folders = match &account.folders {
            Some(named) => named.clone(),
            None => inbox.folders().map_err(AccountTestError::FolderList)?,
        };
        for folder in &folders {
            inbox
                .open(folder)
                .map_err(|cause| AccountTestError::Folder {
                    folder: folder.clone(),
                    cause,
                })?;
        }
        let folders = list(folders, "and");
        Ok(format!(
            "logged in to {} as {}, and can read {folders}",
            account.host, account.user
        ))
    }

    /// The same for SMTP.
    pub fn test_sending(&self) -> Result<String, AccountTestError> {
        let (Some(servers), Some(account)) = (&self.servers, &self.config.smtp) else {
            return Err(AccountTestError::Offline);
        };
        servers.sender()?;
        Ok(format!("logged in to {} as {}", account.host, account.user))
    }

    /// Lets the next poll try to send, however often that has failed.
    pub fn send_at_next_poll(&self, reading: Time, report: Reporter) -> Result<()> {
        self.work(reading, report, |context| {
            context.outbox.forget_outage();
            Ok(())
        })
    }
}

fn read_keys(folder: &ClubFolder, config: &Config) -> Result<KeysRead> {
    let command = config.passphrase_command.as_deref();
    let passphrase = command
        .map(run_secret_command)
        .transpose()
        .map_err(|cause| ClubError::PassphraseCommand { cause })?;
    KeyFiles::read(folder, config, passphrase)
}

/// `None` if the club is offline.
fn servers_in(folder: &Path, config: &Config) -> Result<Option<Arc<dyn Servers>>> {
    let authority = match &config.ca_file {
        Some(name) => Some(files::read(&folder.join(name), files::SMALL)?),
        None => None,
    };
    let (Some(imap), Some(smtp)) = (&config.imap, &config.smtp) else {
        return Ok(None);
    };
    let accounts = Accounts {
        imap: imap.clone(),
        smtp: smtp.clone(),
        authority,
    };
    Ok(Some(Arc::new(accounts)))
}

/// Turns a panic into an error, so that one bad message, game or server answer can't stop the rest.
fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(outcome) => outcome,
        Err(_) => Err(ClubError::Panicked.into()),
    }
}

/// A hash that is short enough for a file name. It doesn't give away a token that is in `what`.
fn short_hash(what: &str) -> String {
    Digest::of(what).to_string()[..SHORT_HASH_DIGITS].to_owned()
}
