//! The league's files: `members.toml`, and for each season a file and a scenario under `league/`.

use super::error::MembershipError;
use super::file::{LeagueFile, MEMBERS, MOST_FILE_BYTES, OWN_COPY_ENDING, UnreadableLeagueFile};
use crate::club::outbox::Outbox;
use crate::club::{Club, Config};
use crate::engine::crypto::GameId;
use crate::engine::record::Clock;
use crate::engine::scenario::{self, Board, FaultyScenario};
use crate::error::{Cause, Class, Failure, Result};
use crate::league::{FORMAT, GameTerms, Member, Members, Membership, Season};
use crate::mail::address;
use crate::store::disk::{Disk, OsDisk};
use crate::text::{TomlFault, toml_fault};
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// Trouble with the files comes out only when they are asked for, so that the games can go on without them.
pub struct LeagueStore<'a> {
    club: &'a Club,
    members: Result<Members, UnusableLeague>,
    /// In the order in which they began.
    seasons: Result<Vec<Season>, UnusableLeague>,
}

#[derive(Clone, Debug, thiserror::Error)]
enum UnusableLeague {
    #[error("{} is missing: put it back from a backup", MEMBERS)]
    MembersMissing,
    #[error("{0}")]
    NotLoaded(Arc<Failure>),
}

impl Cause for UnusableLeague {
    fn class(&self) -> Class {
        Class::Unusable
    }
}

fn not_loaded(failure: Failure) -> UnusableLeague {
    UnusableLeague::NotLoaded(Arc::new(failure))
}

fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, UnreadableLeagueFile> {
    // A newer file may well have keys that this release doesn't know, so its format is looked at first.
    if let Some(format) = text.lines().find_map(format_in)
        && format > FORMAT
    {
        return Err(UnreadableLeagueFile::NewerFormat(format));
    }
    toml::from_str(text).map_err(|error| {
        let TomlFault { line, cause } = toml_fault(text, &error);
        UnreadableLeagueFile::Toml { line, cause }
    })
}

fn format_in(line: &str) -> Option<u32> {
    line.strip_prefix("format = ")?.trim().parse().ok()
}

fn parse_season(text: &str) -> Result<Season, UnreadableLeagueFile> {
    let season: Season = parse_toml(text)?;
    match season.fault() {
        Some(fault) => Err(UnreadableLeagueFile::BadSeason(fault)),
        None => Ok(season),
    }
}

fn parse_scenario(text: &str) -> Result<Board, UnreadableLeagueFile> {
    scenario::load(text)
        .map_err(|faults| UnreadableLeagueFile::BadScenario(FaultyScenario::new("", faults)))
}

fn season_name(number: u32) -> String {
    format!("season-{number}.toml")
}

/// A sync tool's `season-1 (conflicted copy).toml` has none.
fn season_number(name: &str) -> Option<u32> {
    let digits = name.strip_prefix("season-")?.strip_suffix(".toml")?;
    let number = digits.parse().ok()?;
    (season_name(number) == name).then_some(number)
}

fn load_seasons(club: &Club, outbox: &mut Outbox) -> Result<Vec<Season>> {
    let folder = &club.folder;
    let mut numbers = BTreeSet::new();
    for name in folder.names_in(&folder.league(), ".toml")? {
        if let Some(number) = season_number(&name) {
            numbers.insert(number);
        } else if name.starts_with("season-") {
            let heading = format!("league/{name} is not read");
            let text = "It looks like a spare copy. You may delete it.";
            outbox.alert(&name, &heading, text);
        }
    }
    for name in folder.names_in(&folder.own_copies(), OWN_COPY_ENDING)? {
        numbers.extend(season_number(name.trim_end_matches(OWN_COPY_ENDING)));
    }
    let mut seasons = Vec::new();
    for number in numbers {
        let file = LeagueFile::new(club, &season_name(number));
        seasons.extend(file.load(parse_season, outbox)?);
    }
    Ok(seasons)
}

impl<'a> LeagueStore<'a> {
    pub fn load(club: &'a Club, outbox: &mut Outbox) -> LeagueStore<'a> {
        let seasons = load_seasons(club, outbox).map_err(not_loaded);
        let has_seasons = !seasons.as_ref().is_ok_and(Vec::is_empty);
        let members = match LeagueFile::new(club, MEMBERS).load(parse_toml, outbox) {
            Ok(Some(members)) => Ok(members),
            // New members would take the numbers that the seasons know.
            Ok(None) if has_seasons => Err(UnusableLeague::MembersMissing),
            Ok(None) => Ok(Members::default()),
            Err(failure) => Err(not_loaded(failure)),
        };
        LeagueStore {
            club,
            members,
            seasons,
        }
    }

    pub fn members(&self) -> Result<&Members> {
        self.members.as_ref().map_err(|cause| cause.clone().into())
    }

    pub fn active_member_at(&self, address: &str) -> Result<Option<&Member>> {
        let member = self.members()?.at(address);
        Ok(member.filter(|member| member.status == Membership::Active))
    }

    /// A list that can't be read is taken to have some.
    pub fn has_members(&self) -> bool {
        !self.members().is_ok_and(|members| members.all.is_empty())
    }

    pub fn save_members(&mut self, members: Members) -> Result<()> {
        let text = toml::to_string(&members).expect("members can be written");
        LeagueFile::new(self.club, MEMBERS).save(text)?;
        self.members = Ok(members);
        Ok(())
    }

    pub fn save_member(&mut self, member: Member) -> Result<()> {
        let mut members = self.members()?.clone();
        members.put(member)?;
        self.save_members(members)
    }

    pub fn seasons(&self) -> Result<&[Season]> {
        self.seasons
            .as_deref()
            .map_err(|cause| cause.clone().into())
    }

    pub fn save_season(&mut self, season: Season) -> Result<()> {
        let mut seasons = self.seasons()?.to_vec();
        let text = toml::to_string(&season).expect("a season can be written");
        LeagueFile::new(self.club, &season_name(season.number)).save(text)?;
        seasons.retain(|other| other.number != season.number);
        seasons.push(season);
        seasons.sort_by_key(|season| season.number);
        self.seasons = Ok(seasons);
        Ok(())
    }

    pub fn latest_clock(&self) -> Result<Option<Clock>> {
        Ok(self.seasons()?.last().and_then(|season| season.games.clock))
    }

    /// The games whose results the seasons need.
    pub fn game_ids(&self) -> BTreeSet<GameId> {
        let pairings = self.seasons.iter().flatten().flat_map(Season::pairings);
        pairings
            .filter(|pairing| pairing.award.is_none() && !pairing.annulled)
            .filter_map(|pairing| pairing.game)
            .collect()
    }

    /// Gives the name by which a season's terms know it.
    pub fn save_scenario(&self, season: u32, text: String) -> Result<String> {
        let name = format!("scenario-{season}.toml");
        LeagueFile::new(self.club, &name).save(text)?;
        Ok(name)
    }

    /// The scenario of a season's terms.
    pub fn board(&self, terms: &GameTerms, outbox: &mut Outbox) -> Result<Board> {
        let file = LeagueFile::new(self.club, &terms.scenario);
        let board = file.load(parse_scenario, outbox)?;
        board.ok_or_else(|| Failure::file("read", &file.path, "there is no such file"))
    }

    pub fn check_may_play(&self, mailbox: &str) -> Result<()> {
        check_may_play(self.members()?, &self.club.config, mailbox)
    }
}

/// Whether someone can read the club's folder, and so both armies.
pub fn runs_referee(member: &Member, config: &Config) -> bool {
    member.runs_referee || config.is_own(&member.address)
}

fn check_may_play(members: &Members, config: &Config, mailbox: &str) -> Result<()> {
    let address = address(mailbox)?;
    let member = members.at(&address);
    if config.is_own(&address) || member.is_some_and(|member| member.runs_referee) {
        return Err(MembershipError::RunsReferee.into());
    }
    Ok(())
}

/// Refuses a player who runs the referee of the club in this folder.
pub fn check_may_play_in(club: &Path, config: &Config, mailbox: &str) -> Result<()> {
    let path = club.join(MEMBERS);
    let members = match OsDisk.read_text(&path, MOST_FILE_BYTES)? {
        Some(text) => parse_toml(&text).map_err(|cause| Failure::file("read", &path, cause))?,
        None => Members::default(),
    };
    check_may_play(&members, config, mailbox)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_seasons_own_file_name_has_a_number() {
        assert_eq!(season_number("season-12.toml"), Some(12));
        assert_eq!(season_number("season-012.toml"), None);
        assert_eq!(season_number("season-1 (conflicted copy).toml"), None);
    }

    #[test]
    fn a_newer_format_is_told_from_damage() {
        let newer = parse_season("format = 999\nunknown = true");
        assert!(matches!(newer, Err(UnreadableLeagueFile::NewerFormat(999))));
        let damaged = parse_season("name = ");
        assert!(matches!(damaged, Err(UnreadableLeagueFile::Toml { .. })));
    }
}
