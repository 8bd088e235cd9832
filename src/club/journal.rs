//! The club's own notes, under `state/`. Losing one may repeat a mail, but never loses or repeats an order.

use crate::crypto::Digest;
use crate::error::{Error, Result};
use crate::store::files::{self, Secrecy};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A value kept as JSON. A missing or damaged file is an empty one.
pub struct Kept<T> {
    path: PathBuf,
    pub value: T,
}

impl<T: Default + Serialize + DeserializeOwned> Kept<T> {
    pub fn load(path: PathBuf) -> Kept<T> {
        let value = std::fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        Kept { path, value }
    }

    pub fn save(&self) -> Result<()> {
        let json = serde_json::to_vec(&self.value)
            .map_err(|error| Error::file("write", &self.path, error))?;
        files::write(&self.path, &json, Secrecy::OwnerOnly)
    }
}

/// A growing list of things done, each known by a hash, with a line about it.
pub struct Log {
    path: PathBuf,
    lines: BTreeMap<String, String>,
}

/// Short enough for a file name, and it doesn't give away a token that is in `what`.
pub fn tag(what: &str) -> String {
    Digest::of(what).to_string()[..32].to_owned()
}

impl Log {
    pub fn load(path: PathBuf) -> Log {
        let text = std::fs::read(&path)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .unwrap_or_default();
        Log {
            lines: text
                .lines()
                .filter_map(|line| line.split_once(' '))
                .map(|(tag, about)| (tag.to_owned(), about.to_owned()))
                .collect(),
            path,
        }
    }

    pub fn get(&self, tag: &str) -> Option<&str> {
        self.lines.get(tag).map(String::as_str)
    }

    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.lines.values().map(String::as_str)
    }

    pub fn add(&mut self, tag: &str, about: &str) -> Result<()> {
        self.lines.insert(tag.to_owned(), about.to_owned());
        Log::append(&self.path, tag, about)
    }

    /// Each line starts with its line feed, so one that a crash cut short can't spoil the next.
    pub fn append(path: &Path, tag: &str, about: &str) -> Result<()> {
        let line = format!("\n{tag} {}", crate::text::one_line(about));
        let file = std::fs::File::options()
            .create(true)
            .append(true)
            .open(path);
        file.and_then(|mut file| {
            file.write_all(line.as_bytes())
                .and_then(|()| file.sync_data())
        })
        .map_err(|error| Error::file("write", path, error))
    }
}
