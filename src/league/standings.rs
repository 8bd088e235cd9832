//! The table of a season, with its tie-breaks.

use super::{MemberId, Members, Results, Score, Season, System, ratings};
use serde::Serialize;
use std::cmp::Reverse;

/// All of it is public.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    pub season: String,
    pub system: System,
    /// How many rounds have opened, and how many there will be.
    pub round: usize,
    pub rounds: usize,
    pub finished: bool,
    /// In the order in which they count.
    pub tie_breaks: [&'static str; 3],
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// Players whom no tie-break parts share one.
    pub rank: usize,
    #[serde(skip)]
    pub place: usize,
    pub member: MemberId,
    pub name: String,
    /// The members who had this place before.
    pub replaces: Vec<String>,
    pub withdrawn: bool,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub byes: u32,
    pub points: f64,
    pub tie_breaks: [f64; 3],
    pub rating: i32,
    pub deviation: i32,
    pub rated_games: usize,
}

/// A place's games, each as its opponent and the half points that each of them got.
#[derive(Clone, Default)]
struct Tally {
    games: Vec<(usize, [u32; 2])>,
    byes: u32,
    halves: u32,
}

impl Tally {
    /// One for each place.
    fn all(season: &Season, results: Results) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); season.places.len()];
        for pairing in season.pairings() {
            let Score::Decided { halves, .. } = pairing.score(results) else {
                continue;
            };
            for side in 0..2 {
                let scores = [halves[side].into(), halves[1 - side].into()];
                let tally = &mut tallies[pairing.places[side]];
                tally.games.push((pairing.places[1 - side], scores));
                tally.halves += scores[0];
            }
        }
        let attendance = season.attendance(results);
        for place in season.rounds.iter().filter_map(|round| round.bye) {
            tallies[place].byes += 1;
            // In a round robin everyone has as many byes, so they score nothing.
            if season.system == System::Swiss && !attendance[place].never_came() {
                tallies[place].halves += 2;
            }
        }
        tallies
    }

    fn with(&self, halves: u32) -> u32 {
        self.games.iter().filter(|game| game.1[0] == halves).count() as u32
    }

    /// The points and the three tie-breaks, in quarters.
    fn merit(&self, system: System, all: &[Tally]) -> [u32; 4] {
        let sum = |worth: &dyn Fn(u32, u32) -> u32| {
            self.games
                .iter()
                .map(|&(other, [own, _])| worth(own, all[other].halves))
                .sum()
        };
        let first = match system {
            System::Swiss => sum(&|_, theirs| 2 * theirs),
            _ => sum(&|own, theirs| if theirs == self.halves { 2 * own } else { 0 }),
        };
        [
            2 * self.halves,
            first,
            sum(&|own, theirs| own * theirs),
            4 * self.with(2),
        ]
    }
}

/// Each place with its tally and merit, the leader first. Equals keep the order of their places.
fn ranked(season: &Season, results: Results) -> Vec<(usize, Tally, [u32; 4])> {
    let tallies = Tally::all(season, results);
    let merits: Vec<_> = tallies
        .iter()
        .map(|tally| tally.merit(season.system, &tallies))
        .collect();
    let mut ranked: Vec<_> = tallies
        .into_iter()
        .zip(merits)
        .enumerate()
        .map(|(place, (tally, merit))| (place, tally, merit))
        .collect();
    ranked.sort_by_key(|row| Reverse(row.2));
    ranked
}

impl Standings {
    pub(super) fn order(season: &Season, results: Results) -> Vec<usize> {
        ranked(season, results)
            .into_iter()
            .map(|row| row.0)
            .collect()
    }

    /// Of the last of `seasons`. The earlier ones count toward the ratings.
    pub fn of(seasons: &[Season], members: &Members, results: Results) -> Option<Standings> {
        let (season, ratings) = (seasons.last()?, ratings(seasons, results));
        let ranked = ranked(season, results);
        let row = |(place, tally, merit): &(usize, Tally, [u32; 4])| {
            let (holder, [points, tie_breaks @ ..]) = (
                &season.places[*place],
                merit.map(|quarters| f64::from(quarters) / 4.0),
            );
            let rating = ratings[&holder.member];
            Row {
                rank: 1 + ranked.iter().filter(|other| other.2 > *merit).count(),
                place: *place,
                member: holder.member,
                name: members.name(holder.member),
                replaces: holder
                    .former
                    .iter()
                    .map(|&member| members.name(member))
                    .collect(),
                withdrawn: holder.withdrawn,
                won: tally.with(2),
                drawn: tally.with(1),
                lost: tally.with(0),
                byes: tally.byes,
                points,
                tie_breaks,
                rating: rating.glicko.rating.round() as i32,
                deviation: rating.glicko.deviation.round() as i32,
                rated_games: rating.games,
            }
        };
        Some(Standings {
            season: season.name.clone(),
            system: season.system,
            round: season.rounds.len(),
            rounds: season.last_round,
            finished: season.is_over(results),
            tie_breaks: [
                if season.system == System::Swiss {
                    "Buchholz"
                } else {
                    "Head to head"
                },
                "Sonneborn-Berger",
                "Wins",
            ],
            rows: ranked.iter().map(row).collect(),
        })
    }

    /// How points are scored and ties are broken.
    pub fn method(&self) -> String {
        let (bye, first) = match self.system {
            System::Swiss => (" or a bye", "Buchholz (the sum of the opponents' points)"),
            _ => (
                "",
                "head to head (the points scored against those who are level on points)",
            ),
        };
        format!(
            "A win{bye} is 1 point, and a draw half a point. Ties are broken by {first}, then Sonneborn-Berger (the points of each \
             opponent beaten, and half those of each opponent drawn with), then wins. Ratings are Glicko-2, with their deviation."
        )
    }
}
