//! Starting a season, and finding its standings.

use super::error::SeasonError;
use super::new_game::{GamePlan, entrant_named};
use super::places::new_place;
use super::rounds::run_league;
use crate::club::ClubContext;
use crate::club::games::Games;
use crate::engine::record::Period;
use crate::engine::scenario::{self, BySide, FaultyScenario};
use crate::error::Result;
use crate::league::{self, GameTerms, MemberId, Members, Season, Standings, System};
use crate::text::one_line;
use std::sync::Arc;

/// In characters.
const LONGEST_NAME: usize = 100;

pub struct NewSeason {
    pub name: String,
    pub system: System,
    pub rounds: Option<usize>,
    pub every: Option<Period>,
    /// Its `scenario` only names `scenario_text`, for errors.
    pub games: GameTerms,
    pub scenario_text: String,
    /// With none, every active member.
    pub players: Vec<String>,
}

pub fn start_season(context: &mut ClubContext, new: NewSeason) -> Result<Standings> {
    let seasons = context.league.seasons()?;
    let name = one_line(&new.name);
    let is_taken = seasons.iter().any(|season| season.name == name);
    if is_taken || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(SeasonError::BadName { most: LONGEST_NAME }.into());
    }
    let players = seeded_players(context, &new.players)?;
    let last_round = last_round(&new, players.len())?;
    try_terms(context, &new)?;

    let number = free_number(seasons, &context.games);
    // A built-in scenario is copied too, so that a release which changes it doesn't change a season under way.
    let scenario = context.league.save_scenario(number, new.scenario_text)?;
    context.league.save_season(Season {
        format: league::FORMAT,
        number,
        name,
        system: new.system,
        last_round,
        every: new.every,
        games: GameTerms {
            scenario,
            ..new.games
        },
        places: players.into_iter().map(new_place).collect(),
        rounds: Vec::new(),
    })?;
    run_league(context)?;
    standings(context, None)
}

/// The names of those that are not over.
pub fn running_seasons(context: &ClubContext) -> Result<Vec<String>> {
    let results = context.games.results();
    let seasons = context.league.seasons()?.iter();
    let running = seasons.filter(|season| !season.is_over(&results));
    Ok(running.map(|season| season.name.clone()).collect())
}

/// A trial game finds any fault in the terms before a season is bound to them.
fn try_terms(context: &ClubContext, new: &NewSeason) -> Result<()> {
    let prefix = format!("{}: ", new.games.scenario);
    let board = scenario::read(&new.scenario_text)
        .map_err(|faults| FaultyScenario::new(&prefix, faults))?;
    let trial = GamePlan {
        terms: &new.games,
        board: Arc::new(board),
        entrants: BySide::new(|side| entrant_named(side.to_string())),
        bot: None,
    };
    trial.create(context.club, &Members::default(), context.now.safe)?;
    Ok(())
}

/// The games of a season that has been removed keep its number.
fn free_number(seasons: &[Season], games: &Games) -> u32 {
    let has_games = |number: u32| {
        let stem = format!("season-{number}-");
        games.all().any(|game| game.file.starts_with(&stem))
    };
    let mut number = seasons.last().map_or(1, |season| season.number + 1);
    while has_games(number) {
        number += 1;
    }
    number
}

/// By rating, which is all that a Swiss season's first round has to go on.
fn seeded_players(context: &ClubContext, typed_names: &[String]) -> Result<Vec<MemberId>> {
    let members = context.league.members()?;
    let mut named = Vec::new();
    for typed in typed_names {
        named.push(members.find(typed)?.number);
    }
    let mut players: Vec<_> = members.active().map(|member| member.number).collect();
    players.retain(|member| named.is_empty() || named.contains(member));
    if players.len() < 2 || named.iter().any(|member| !players.contains(member)) {
        return Err(SeasonError::BadField.into());
    }
    let ratings = league::ratings(context.league.seasons()?, &context.games.results());
    let rating = |member: &MemberId| {
        let rating = ratings.get(member).copied().unwrap_or_default();
        rating.glicko.rating
    };
    players.sort_by(|one, other| rating(other).total_cmp(&rating(one)));
    Ok(players)
}

fn last_round(new: &NewSeason, players: usize) -> Result<usize, SeasonError> {
    let rounds = new.rounds.unwrap_or(new.system.rounds(players));
    let most = league::most_swiss_rounds(players);
    match new.system {
        System::Swiss if new.every.is_some() => Err(SeasonError::SwissByCalendar),
        System::Swiss if !(1..=most).contains(&rounds) => {
            Err(SeasonError::SwissRounds { players, most })
        }
        System::RoundRobin | System::DoubleRoundRobin if new.rounds.is_some() => {
            Err(SeasonError::RoundRobinRounds)
        }
        _ => Ok(rounds),
    }
}

/// Of the season with that number or name, or else of the current one.
pub fn standings(context: &ClubContext, typed: Option<&str>) -> Result<Standings> {
    let seasons = context.league.seasons()?;
    let members = context.league.members()?;
    let results = context.games.results();
    let index = match typed {
        Some(typed) => seasons.iter().rposition(|season| goes_by(season, typed)),
        None => league::current_season(seasons, &results),
    };
    // The seasons before it count for the ratings.
    let so_far = index.map_or(&[][..], |index| &seasons[..=index]);
    match Standings::of(so_far, members, &results) {
        Some(standings) => Ok(standings),
        None if typed.is_some() => Err(SeasonError::NoSuchSeason.into()),
        None => Err(SeasonError::NoSeason.into()),
    }
}

pub(super) fn goes_by(season: &Season, typed: &str) -> bool {
    typed == season.number.to_string() || typed.eq_ignore_ascii_case(&season.name)
}
