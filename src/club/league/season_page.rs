//! What a season's page shows: the standings, a table of results and the rounds.

use crate::club::games::{Games, Summary};
use crate::league::{Members, Pairing, Results, Row, Score, Season, Standings, System};
use serde::Serialize;

/// A larger field gets a column for each round, and not for each opponent.
const MOST_IN_CROSS_TABLE: usize = 20;

#[derive(Serialize)]
pub struct SeasonPage<'a> {
    title: &'a str,
    number: u32,
    heading: String,
    method: String,
    clock: Option<String>,
    bidding: bool,
    tie_breaks: [&'static str; 3],
    /// Whether the table of results has a column for each round.
    by_round: bool,
    rows: Vec<TableRow<'a>>,
    rounds: Vec<RoundList<'a>>,
    seasons: Vec<SeasonLink<'a>>,
}

#[derive(Serialize)]
struct TableRow<'a> {
    row: &'a Row,
    remark: String,
    points: String,
    tie_breaks: [String; 2],
    cells: Vec<Vec<GameLink<'a>>>,
}

#[derive(Clone, Serialize)]
struct GameLink<'a> {
    mark: &'static str,
    /// The opponent's row, from 1.
    opponent: usize,
    id: Option<&'a str>,
}

#[derive(Serialize)]
struct RoundList<'a> {
    number: usize,
    opened: String,
    bye: Option<String>,
    pairings: Vec<PairingLine<'a>>,
}

#[derive(Serialize)]
struct PairingLine<'a> {
    names: [String; 2],
    score: Option<String>,
    note: String,
    id: Option<&'a str>,
}

#[derive(Serialize)]
struct SeasonLink<'a> {
    number: u32,
    name: &'a str,
}

pub fn season_page<'a>(
    seasons: &'a [Season],
    season: &'a Season,
    standings: &'a Standings,
    members: &Members,
    games: &'a Games,
) -> SeasonPage<'a> {
    let results = games.results();
    let by_round = season.system == System::Swiss || standings.rows.len() > MOST_IN_CROSS_TABLE;
    let mut rounds = Vec::new();
    for (number, round) in (1..).zip(&season.rounds) {
        rounds.push(RoundList {
            number,
            opened: round.opened.format("%-d %B %Y").to_string(),
            bye: round
                .bye
                .map(|place| members.name(season.places[place].member)),
            pairings: round
                .pairings
                .iter()
                .map(|pairing| pairing_line(pairing, members, games, &results))
                .collect(),
        });
    }
    SeasonPage {
        title: &season.name,
        number: season.number,
        heading: standings.heading(),
        method: standings.method(),
        clock: season.games.clock.map(|clock| clock.words()),
        bidding: season.games.bidding,
        tie_breaks: standings.tie_breaks,
        by_round,
        rows: rows(season, standings, by_round, games, &results),
        rounds,
        seasons: seasons
            .iter()
            .map(|season| SeasonLink {
                number: season.number,
                name: &season.name,
            })
            .collect(),
    }
}

fn game_of<'a>(pairing: &Pairing, games: &'a Games) -> Option<&'a Summary> {
    Some(games.with_id(pairing.game?)?)
}

fn rows<'a>(
    season: &Season,
    standings: &'a Standings,
    by_round: bool,
    games: &'a Games,
    results: Results,
) -> Vec<TableRow<'a>> {
    let columns = if by_round {
        season.rounds.len()
    } else {
        standings.rows.len()
    };
    let mut row_of_place = vec![0; season.places.len()];
    let mut rows = Vec::new();
    for (position, row) in standings.rows.iter().enumerate() {
        row_of_place[row.place] = position;
        rows.push(TableRow {
            row,
            remark: row.remark(),
            points: row.points.to_string(),
            tie_breaks: [row.tie_breaks[0].to_string(), row.tie_breaks[1].to_string()],
            cells: vec![Vec::new(); columns],
        });
    }
    for (number, round) in season.rounds.iter().enumerate() {
        for pairing in &round.pairings {
            let id = game_of(pairing, games).map(|game| game.code.as_str());
            for side in 0..2 {
                let own = row_of_place[pairing.places[side]];
                let opponent = row_of_place[pairing.places[1 - side]];
                let link = GameLink {
                    mark: mark(pairing.score(results), side),
                    opponent: opponent + 1,
                    id,
                };
                rows[own].cells[if by_round { number } else { opponent }].push(link);
            }
        }
    }
    rows
}

fn pairing_line<'a>(
    pairing: &Pairing,
    members: &Members,
    games: &'a Games,
    results: Results,
) -> PairingLine<'a> {
    let game = game_of(pairing, games);
    let score = pairing.score(results);
    // Those who played it, which in an earlier round may not be who has the place now.
    let names = match game {
        Some(game) => [0, 1].map(|side| game.names[pairing.player(side)].clone()),
        None => pairing.members.map(|member| members.name(member)),
    };
    let note = match game {
        Some(game) if game.finish.is_some() || pairing.award.is_none() => game.stage.clone(),
        _ if pairing.award.is_some() => "Awarded without play".to_owned(),
        _ => "To be played direct, or under a deputy's referee".to_owned(),
    };
    PairingLine {
        names,
        score: (score != Score::Pending)
            .then(|| format!("{} – {}", mark(score, 0), mark(score, 1))),
        note,
        id: game.map(|game| game.code.as_str()),
    }
}

/// One side's part of a score. A forfeit is marked as in chess.
fn mark(score: Score, side: usize) -> &'static str {
    match score {
        Score::Pending => "…",
        Score::Annulled => "×",
        Score::Decided {
            halves,
            forfeit: false,
            ..
        } => ["0", "½", "1"][usize::from(halves[side])],
        Score::Decided {
            halves,
            forfeit: true,
            ..
        } => ["−", "½", "+"][usize::from(halves[side])],
    }
}
