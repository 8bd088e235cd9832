//! Opening a season's next round.

use super::draw::Draw;
use super::round_robin;
use super::season::{Award, LOSS, Pairing, Results, Round, Season, System, WIN};
use super::swiss::swiss;
use super::tally::ranked_places;
use crate::engine::record::Time;

impl Season {
    /// Opens the next round if it is due, and gives whether the season has changed. A Swiss season that withdrawals
    /// have left with no fair draw ends early.
    pub fn open_round(&mut self, results: Results, now: Time) -> bool {
        if !self.is_next_round_due(results, now) || self.rounds.len() >= self.last_round {
            return false;
        }
        match self.next_draw(results) {
            Some(draw) if !draw.pairs.is_empty() => self.add_round(draw, now),
            _ => self.end_early(),
        }
        true
    }

    fn is_next_round_due(&self, results: Results, now: Time) -> bool {
        if self.rounds.iter().all(|round| round.is_over(results)) {
            return true;
        }
        match (self.rounds.last(), self.every) {
            (Some(latest), Some(every)) => now - latest.opened >= every.delta(),
            _ => false,
        }
    }

    fn next_draw(&self, results: Results) -> Option<Draw> {
        if self.system == System::Swiss {
            self.next_swiss_draw(results)
        } else {
            Some(round_robin::draw(self.places.len(), self.rounds.len()))
        }
    }

    fn next_swiss_draw(&self, results: Results) -> Option<Draw> {
        let ranked: Vec<usize> = ranked_places(self, results)
            .iter()
            .map(|ranked| ranked.place)
            .filter(|&place| !self.places[place].withdrawn)
            .collect();
        let mut no_bye = Vec::new();
        if !self.rounds.is_empty() {
            let attendance = self.attendance(results);
            let places = ranked.iter().copied();
            no_bye.extend(places.filter(|&place| !attendance[place].may_have_bye()));
        }
        let earlier: Vec<_> = self.rounds.iter().map(draw_of).collect();
        // An undeserved bye is better than no round.
        swiss(&ranked, &earlier, &no_bye).or_else(|| swiss(&ranked, &earlier, &[]))
    }

    fn add_round(&mut self, draw: Draw, now: Time) {
        let pairs = draw.pairs.into_iter();
        let pairings = pairs.map(|places| self.new_pairing(places)).collect();
        self.rounds.push(Round {
            opened: now,
            bye: draw.bye,
            begun: false,
            reported: false,
            pairings,
        });
    }

    /// A place that has withdrawn loses without a game.
    fn new_pairing(&self, places: [usize; 2]) -> Pairing {
        let withdrawn = places.map(|place| self.places[place].withdrawn);
        let award = withdrawn.contains(&true).then(|| Award {
            halves: withdrawn.map(|is_withdrawn| if is_withdrawn { LOSS } else { WIN }),
            reason: "withdrawn".to_owned(),
        });
        Pairing {
            places,
            members: places.map(|place| self.places[place].member),
            game: None,
            swapped: false,
            award,
            annulled: false,
        }
    }

    /// No further round opens.
    pub fn end_early(&mut self) {
        self.last_round = self.rounds.len();
        // The standings that went out after the latest round didn't say that they were final.
        if let Some(latest) = self.rounds.last_mut() {
            latest.reported = false;
        }
    }
}

fn draw_of(round: &Round) -> Draw {
    let pairings = round.pairings.iter();
    Draw {
        pairs: pairings.map(|pairing| pairing.places).collect(),
        bye: round.bye,
    }
}
