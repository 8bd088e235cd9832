//! The league's static site, under `site/`. It is made from public views and public copies alone, and holds nothing
//! that a person wrote but names: no message, remark, reason or address.
//!
//! This file finds by their `sources` which pages are out of date. `game_page`, `season_page` and `member_page` make
//! them, and all three tell of a pairing as `encounter` does.

mod encounter;
mod game_page;
mod member_page;
mod season_page;
mod sources;

use super::rounds::run_league;
use super::store::LeagueStore;
use crate::club::games::{GameSummary, Games};
use crate::club::{Club, ClubContext, ClubFolder};
use crate::error::Result;
use crate::league::{Members, Season, Standings, current_season};
use crate::report;
use crate::store::disk::NewFile;
use encounter::{Encounter, game_of, holders};
use game_page::{GameSetting, write_game};
use member_page::{MemberPage, member_page_name, member_pages};
use season_page::season_page;
use serde::Serialize;
use sources::{PageSources, sources_path};

/// Stands for all the seasons' and members' pages together.
const SEASONS: &str = "seasons";
/// A copy of the current season's page.
const FRONT_PAGE: &str = "index.html";

/// Writes every page afresh.
pub fn rebuild_site(context: &mut ClubContext) -> Result<()> {
    let club = context.club;
    club.folder.disk.remove(&sources_path(club))?;
    run_league(context)
}

/// Writes the pages whose sources have changed, or that are missing.
pub fn write_site(league: &LeagueStore, games: &Games) -> Result<()> {
    if league.seasons()?.is_empty() {
        return Ok(());
    }
    let mut sources = PageSources::load(games.club)?;
    let game_pages = write_games(league, games, &mut sources);
    let season_pages = write_seasons(league, games, &mut sources);
    let saved = sources.save(games.club);
    game_pages.and(season_pages).and(saved)
}

/// A page that is out of date.
struct Stale<T> {
    name: String,
    source: String,
    content: T,
}

/// One that can't be written doesn't stop the rest.
fn write_stale<T: Sync>(
    pages: &[Stale<T>],
    club: &Club,
    sources: &mut PageSources,
    write: impl Fn(&Stale<T>) -> Result<()> + Sync,
) -> Result<()> {
    let outcomes = club.map_in_parallel(pages, write);
    let mut outcome = Ok(());
    for (page, written) in pages.iter().zip(outcomes) {
        if written.is_ok() {
            sources.note(&page.name, &page.source);
        }
        outcome = outcome.and(written);
    }
    outcome
}

fn write_games(league: &LeagueStore, games: &Games, sources: &mut PageSources) -> Result<()> {
    let members = league.members()?;
    let mut stale = Vec::new();
    for season in league.seasons()? {
        for pairing in season.pairings() {
            let encounter = Encounter::of(pairing, season, members, games);
            let Some(game) = encounter.game else { continue };
            let name = format!("games/{}.html", game.code);
            let setting = GameSetting::of(&encounter, season);
            let source = as_source(&(&game.public_stamp, &setting));
            let is_held = games.fault(&game.code).is_some();
            if !is_held && !sources.is_current(&name, &source) {
                let content = StaleGame { game, setting };
                stale.push(Stale {
                    name,
                    source,
                    content,
                });
            }
        }
    }
    write_stale(&stale, games.club, sources, |page| {
        write_game(page.content.game, &page.content.setting, games)
    })
}

struct StaleGame<'a> {
    game: &'a GameSummary,
    setting: GameSetting<'a>,
}

fn as_source(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("a page's data can be written")
}

fn write_seasons(league: &LeagueStore, games: &Games, sources: &mut PageSources) -> Result<()> {
    let seasons = league.seasons()?;
    let members = league.members()?;
    let source = source_of_seasons(seasons, members, games);
    if has_every_page(seasons, sources) && sources.was_made_from(SEASONS, &source) {
        return Ok(());
    }
    let results = games.results();
    let current = current_season(seasons, &results);
    let mut all_standings = Vec::new();
    for (index, season) in seasons.iter().enumerate() {
        let Some(standings) = Standings::of(&seasons[..=index], members, &results) else {
            continue;
        };
        let page = season_page(seasons, season, &standings, members, games);
        let html = report::web_page("season.html", &page);
        let mut names = vec![season_page_name(season)];
        if Some(index) == current {
            names.push(FRONT_PAGE.to_owned());
        }
        if !names.iter().all(|name| sources.is_current(name, &html)) {
            write_season(&games.club.folder, season, &standings, &names, &html)?;
            for name in &names {
                sources.note(name, &html);
            }
        }
        all_standings.push(standings);
    }
    let pages = member_pages(seasons, &all_standings, members, games);
    write_members(pages, games.club, sources)?;
    sources.note(SEASONS, &source);
    Ok(())
}

fn has_every_page(seasons: &[Season], sources: &PageSources) -> bool {
    let mut names = vec![FRONT_PAGE.to_owned()];
    for season in seasons {
        names.push(season_page_name(season));
        names.extend(season.places.iter().flat_map(holders).map(member_page_name));
    }
    names.iter().all(|name| sources.is_present(name))
}

fn write_members(pages: Vec<MemberPage>, club: &Club, sources: &mut PageSources) -> Result<()> {
    let mut stale = Vec::new();
    for content in pages {
        let name = member_page_name(content.number);
        let source = as_source(&content);
        if !sources.is_current(&name, &source) {
            stale.push(Stale {
                name,
                source,
                content,
            });
        }
    }
    write_stale(&stale, club, sources, |page| {
        let path = club.folder.site().join(&page.name);
        let html = report::web_page("member.html", &page.content);
        club.folder.disk.write(&[NewFile::public(path, html)])
    })
}

fn season_page_name(season: &Season) -> String {
    format!("season-{}.html", season.number)
}

/// A text that changes whenever any season's or member's page might.
fn source_of_seasons(seasons: &[Season], members: &Members, games: &Games) -> String {
    let mut stamps = Vec::new();
    for pairing in seasons.iter().flat_map(Season::pairings) {
        stamps.push(game_of(pairing, games).map(|game| &game.public_stamp));
    }
    as_source(&(seasons, members, stamps))
}

/// Writes the page under each of `names`, with the standings as CSV and JSON.
fn write_season(
    folder: &ClubFolder,
    season: &Season,
    standings: &Standings,
    names: &[String],
    html: &str,
) -> Result<()> {
    let site = folder.site();
    let stem = format!("season-{}", season.number);
    let mut files = vec![
        NewFile::public(site.join(format!("{stem}.csv")), standings.csv()),
        NewFile::public(site.join(format!("{stem}.json")), standings.json()),
    ];
    for name in names {
        files.push(NewFile::public(site.join(name), html));
    }
    folder.disk.write(&files)
}
