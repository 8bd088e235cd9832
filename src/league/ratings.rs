//! Glicko-2 ratings, worked out afresh from every season. Each season is one rating period.

use super::{MemberId, Results, Score, Season};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pub glicko: Glicko2Rating,
    pub games: usize,
}

/// The rating of each member who has had a place, after these seasons.
pub fn ratings(seasons: &[Season], results: Results) -> BTreeMap<MemberId, Rating> {
    let mut ratings = BTreeMap::<MemberId, Rating>::new();
    for season in seasons {
        for &member in season
            .places
            .iter()
            .flat_map(|place| place.former.iter().chain([&place.member]))
        {
            ratings.entry(member).or_default();
        }
        let mut games = BTreeMap::<MemberId, Vec<_>>::new();
        for pairing in season.pairings() {
            let Score::Decided {
                halves,
                rated: true,
                ..
            } = pairing.score(results)
            else {
                continue;
            };
            for side in 0..2 {
                let opponent = ratings
                    .get(&pairing.members[1 - side])
                    .copied()
                    .unwrap_or_default()
                    .glicko;
                let outcome =
                    [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][usize::from(halves[side])];
                games
                    .entry(pairing.members[side])
                    .or_default()
                    .push((opponent, outcome));
            }
        }
        for (member, rating) in &mut ratings {
            let games = games.get(member).map_or(&[][..], Vec::as_slice);
            *rating = Rating {
                glicko: glicko2_rating_period(&rating.glicko, games, &Glicko2Config::new()),
                games: rating.games + games.len(),
            };
        }
    }
    ratings
}
