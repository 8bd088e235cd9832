//! `club.toml`. `docs/moderator.md` describes every key.

use crate::error::{Error, Result};
use crate::post::{Account, address, mailbox};
use crate::record::Period;
use crate::store::files;
use crate::text::line_at;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub address: String,
    pub key: PathBuf,
    pub passphrase_command: Option<String>,
    /// Who hears of trouble.
    pub moderator: Option<String>,
    pub ca_file: Option<PathBuf>,
    /// With no mailbox, mail is whatever is put into `inbox/` and taken out of `outbox/`.
    #[serde(default)]
    pub offline: bool,
    /// A longer gap between two polls that work is downtime, and counts against no player.
    #[serde(default = "an_hour")]
    pub down_after: Period,
    pub smtp: Option<Account>,
    pub imap: Option<Account>,
}

fn an_hour() -> Period {
    Period::hours(1)
}

impl Config {
    pub fn read(folder: &Path) -> Result<Config> {
        let path = folder.join("club.toml");
        let text = files::read_text(&path, files::SMALL)?;
        // The line isn't shown, since someone may have put a password on it.
        let config: Config = toml::from_str(&text).map_err(|error| {
            Error::file(
                "read",
                &path,
                format!("line {}: {}", line_at(&text, error.span().map_or(0, |span| span.start)), error.message()),
            )
        })?;
        [Some(&config.address), config.moderator.as_ref()]
            .into_iter()
            .flatten()
            .try_for_each(|address| mailbox(address).map(drop))
            .map_err(|error| Error::file("read", &path, error))?;
        if [&config.smtp, &config.imap].iter().any(|server| server.is_some() == config.offline) {
            return Err(Error::file(
                "read",
                &path,
                "it needs the tables [smtp] and [imap], or else `offline = true` and neither",
            ));
        }
        Ok(config)
    }

    /// Whether an address in lower case is the club's own, or its moderator's.
    pub fn is_own(&self, other: &str) -> bool {
        self.moderator.iter().chain([&self.address]).any(|own| address(own).is_ok_and(|own| own == other))
    }
}
