//! The league's static site, under `site/`. It is made from public views and public copies alone.

use super::Poll;
use super::index::Summary;
use super::journal::{Kept, tag};
use crate::error::Result;
use crate::league::{Members, Pairing, Results, Score, Season, Standings};
use crate::record::Holder;
use crate::render::map::{self, Frame};
use crate::render::{self, Page};
use crate::store::{self, files};
use crate::view::Status;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

fn write(path: &Path, text: &str) -> Result<()> {
    files::write(path, text.as_bytes(), files::Secrecy::Public)
}

impl Poll<'_> {
    /// Writes the pages whose sources have changed, or that are missing.
    pub(super) fn write_site(&mut self, seasons: &[Season], members: &Members) -> Result<()> {
        let (site, mut written) = (
            self.club.folder.join("site"),
            Kept::<BTreeMap<String, String>>::load(self.club.state("site.json")),
        );
        let (results, before) = (self.index.results(), written.value.clone());
        let mut is_stale = |name: &str, source: String| {
            let source = tag(&format!("{} {source}", env!("CARGO_PKG_VERSION")));
            written.value.insert(name.to_owned(), source.clone()) != Some(source)
                || !site.join(name).exists()
        };
        for (at, season) in seasons.iter().enumerate() {
            files::create_folder(&site.join("games"))?;
            let games = season
                .pairings()
                .filter_map(|pairing| self.index.with_id(pairing.game?))
                .filter(|game| game.is_sound());
            for game in games
                .filter(|game| {
                    is_stale(
                        &format!("games/{}.html", game.id),
                        game.public_stamp.clone(),
                    )
                })
                .collect::<Vec<_>>()
            {
                self.write_game(game, season, &site.join("games"))?;
            }
            let Some(standings) = Standings::of(&seasons[..=at], members, &results) else {
                continue;
            };
            let (page, stem) = (
                self.season_page(seasons, season, &standings, members, &results),
                format!("season-{}", season.number),
            );
            for name in [
                Some(stem.as_str()),
                (at + 1 == seasons.len()).then_some("index"),
            ]
            .into_iter()
            .flatten()
            {
                if is_stale(&format!("{name}.html"), page.to_string()) {
                    write(&site.join(format!("{stem}.csv")), &standings.csv())?;
                    write(&site.join(format!("{stem}.json")), &standings.json())?;
                    write(
                        &site.join(format!("{name}.html")),
                        &render::site_page("season.html", &page),
                    )?;
                }
            }
        }
        if written.value == before {
            Ok(())
        } else {
            written.save()
        }
    }

    fn season_page(
        &self,
        seasons: &[Season],
        season: &Season,
        standings: &Standings,
        members: &Members,
        results: Results,
    ) -> Value {
        let game = |pairing: &Pairing| {
            pairing
                .game
                .and_then(|id| self.index.with_id(id))
                .filter(|game| game.is_sound())
        };
        let id = |pairing: &Pairing| game(pairing).map(|game| &game.id);
        let cell = |own: usize, other: usize| {
            let met = season.pairings().filter(move |pairing| {
                own != other && pairing.places.contains(&own) && pairing.places.contains(&other)
            });
            met.map(|pairing| json!({ "mark": mark(pairing.score(results), usize::from(pairing.places[1] == own)), "id": id(pairing) })).collect::<Vec<_>>()
        };
        let rows = standings.rows.iter().map(|row| {
            let cells: Vec<_> = standings.rows.iter().map(|other| cell(row.place, other.place)).collect();
            let [points, first, second] = [row.points, row.tie_breaks[0], row.tie_breaks[1]].map(|number| number.to_string());
            json!({ "row": row, "remark": row.remark(), "points": points, "tie_breaks": [first, second], "cells": cells })
        });
        let pairing = |pairing: &Pairing| {
            let score = pairing.score(results);
            // Those who played it, which in an earlier round may not be who has the place now.
            let names = game(pairing)
                .map_or(pairing.members.map(|member| members.name(member)), |game| {
                    [0, 1].map(|side| game.names.0[pairing.player(side) as usize].clone())
                });
            let note = match (&pairing.award, game(pairing)) {
                (_, Some(game))
                    if score != Score::Pending && game.finish.is_some()
                        || pairing.award.is_none() =>
                {
                    game.stage.clone()
                }
                (Some(award), _) => format!("Awarded: {}", award.reason),
                (None, _) => "To be played direct, or under a deputy's referee".to_owned(),
            };
            let score = (score != Score::Pending)
                .then(|| format!("{} – {}", mark(score, 0), mark(score, 1)));
            json!({ "names": names, "score": score, "note": note, "id": id(pairing) })
        };
        let rounds = (1..).zip(&season.rounds).map(|(number, round)| {
            let bye = round.bye.map(|place| members.name(season.places[place].member));
            let pairings: Vec<_> = round.pairings.iter().map(pairing).collect();
            json!({ "number": number, "opened": round.opened.format("%-d %B %Y").to_string(), "bye": bye, "pairings": pairings })
        });
        json!({
            "title": season.name,
            "number": season.number,
            "heading": standings.heading(),
            "method": standings.method(),
            "clock": season.games.clock.map(|clock| clock.words()),
            "bidding": season.games.bidding,
            "tie_breaks": standings.tie_breaks,
            "rows": rows.collect::<Vec<_>>(),
            "rounds": rounds.collect::<Vec<_>>(),
            "seasons": seasons.iter().map(|season| json!({ "number": season.number, "name": season.name })).collect::<Vec<_>>(),
        })
    }

    fn write_game(&self, summary: &Summary, season: &Season, folder: &Path) -> Result<()> {
        let file = store::read(&self.club.folder.join("games").join(&summary.file))?
            .copy_for(Holder::Public);
        let game = crate::adjudicator::Game::open(file)?;
        let (view, id) = (game.public_view(), &summary.id);
        let (finished, picture) = (
            view.status == Status::Finished,
            map::position(&view, Frame::Whole),
        );
        if let Some(svg) = &picture {
            files::write(
                &folder.join(format!("{id}.png")),
                &map::png(svg),
                files::Secrecy::Public,
            )?;
        }
        if finished {
            write(&folder.join(format!("{id}.toml")), &game.file().to_string())?;
        }
        write(
            &folder.join(format!("{id}-replay.html")),
            &crate::web::replay(&game, None, finished)?,
        )?;
        // The players' messages are in the game file, but a running game's page is no place for them.
        let history: Vec<_> = view
            .recent()
            .iter()
            .filter(|happening| !matches!(happening, crate::view::Happening::Message(..)))
            .cloned()
            .collect();
        let page = json!({
            "title": Page::of(&view).game,
            "id": id,
            "season": { "number": season.number, "name": season.name },
            "page": Page::of(&view),
            "report": render::report(&view, &history),
            "has_map": picture.is_some(),
            "audit": finished.then(|| game.audit()).map(|audit| json!({ "conclusion": audit.conclusion(), "text": audit.to_string() })),
        });
        write(
            &folder.join(format!("{id}.html")),
            &render::site_page("game.html", &page),
        )
    }

    /// Writes every page afresh.
    pub fn rebuild_site(&mut self) -> Result<()> {
        let mut written = Kept::<BTreeMap<String, String>>::load(self.club.state("site.json"));
        written.value.clear();
        written.save()?;
        self.run_seasons()
    }
}

/// One side's part of a score. A forfeit is marked as in chess.
fn mark(score: Score, side: usize) -> &'static str {
    match score {
        Score::Pending => "…",
        Score::Annulled => "×",
        Score::Decided {
            halves, forfeit, ..
        } => [["0", "½", "1"], ["−", "½", "+"]][usize::from(forfeit)][usize::from(halves[side])],
    }
}
