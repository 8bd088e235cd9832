//! The league's files in a club folder: `members.toml`, and a file for each season under `league/`.

use super::{Club, Config, file_name, listing};
use crate::error::{Error, Result, refuse};
use crate::league::{FORMAT, GameTerms, Member, Members, Season};
use crate::mail::address;
use crate::scenario::Board;
use crate::store::files::{self, Secrecy};
use serde::{Serialize, de::DeserializeOwned};
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 16 << 20;

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = files::read_text(path, MOST_BYTES)?;
    let format = text
        .parse::<toml::Table>()
        .ok()
        .and_then(|table| table.get("format")?.as_integer());
    if let Some(format) = format.filter(|&format| format != i64::from(FORMAT)) {
        return Err(Error::file(
            "read",
            path,
            format!("it has format {format}: a newer Estafette is needed"),
        ));
    }
    toml::from_str(&text).map_err(|error| {
        let (line, cause) = crate::text::toml_fault(&text, &error);
        Error::file("read", path, format!("line {line}: {cause}"))
    })
}

fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = toml::to_string(value).map_err(|error| Error::file("write", path, error))?;
    files::create_folder(files::folder_of(path))?;
    files::write(path, text.as_bytes(), Secrecy::OwnerOnly)
}

impl Club {
    pub fn members(&self) -> Result<Members> {
        members(&self.folder)
    }

    pub(super) fn save_members(&self, members: &Members) -> Result<()> {
        write(&self.folder.join("members.toml"), members)
    }

    pub(super) fn league_file(&self, name: &str) -> PathBuf {
        self.folder.join("league").join(name)
    }

    /// In the order in which they began.
    pub fn seasons(&self) -> Result<Vec<Season>> {
        let folder = self.folder.join("league");
        let paths = if folder.exists() {
            listing(&folder, "toml")?
        } else {
            Vec::new()
        };
        let season = |path: &PathBuf| {
            let season: Season = read(path)?;
            season
                .fault()
                .map_or(Ok(season), |fault| Err(Error::file("read", path, fault)))
        };
        let mut seasons = paths
            .iter()
            .filter(|path| file_name(path).starts_with("season-"))
            .map(season)
            .collect::<Result<Vec<_>>>()?;
        seasons.sort_by_key(|season| season.number);
        Ok(seasons)
    }

    pub(super) fn save_season(&self, season: &Season) -> Result<()> {
        write(
            &self.league_file(&format!("season-{}.toml", season.number)),
            season,
        )
    }

    /// The scenario of a season's terms.
    pub(super) fn board(&self, terms: &GameTerms) -> Result<Board> {
        crate::store::read_scenario(&self.league_file(&terms.scenario).to_string_lossy())
    }

    /// Whether someone can read the club's folder, and so both armies.
    pub(super) fn runs_referee(&self, member: &Member) -> bool {
        member.runs_referee || self.config.is_own(&member.address)
    }

    pub(super) fn check_may_play(&self, mailbox: &str) -> Result<()> {
        check_may_play(&self.folder, &self.config, mailbox)
    }
}

fn members(club: &Path) -> Result<Members> {
    let path = club.join("members.toml");
    if path.exists() {
        read(&path)
    } else {
        Ok(Members::default())
    }
}

/// Refuses a player who runs the club's referee.
pub fn check_may_play(club: &Path, config: &Config, mailbox: &str) -> Result<()> {
    let address = address(mailbox)?;
    if config.is_own(&address)
        || members(club)?
            .at(&address)
            .is_some_and(|member| member.runs_referee)
    {
        return refuse(
            "whoever runs a referee can see both armies, and so can't play under it: play direct, or under a deputy's referee",
        );
    }
    Ok(())
}
