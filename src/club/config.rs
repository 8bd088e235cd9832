//! `club.toml`. `docs/moderator.md` describes every key.

use crate::error::{Error, Result};
use crate::post::{Account, mailbox};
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
    pub smtp: Account,
    pub imap: Account,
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
        Ok(config)
    }
}
