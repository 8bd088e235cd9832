//! Morale and victory (10).

use super::{Event, Question, Table};
use crate::scenario::Side;
use serde::Serialize;

/// 10.2
const HEART: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Army {
    pub morale: u16,
    /// Strength points lost so far.
    pub losses: u16,
    /// The round in which it was demoralized.
    pub broke_in: Option<u16>,
}

impl Army {
    pub(super) fn new(morale: u16) -> Army {
        Army { morale, losses: 0, broke_in: None }
    }

    pub fn is_demoralized(&self) -> bool {
        self.broke_in.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub by: Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Demoralization,
    Objectives,
    Resignation,
}

impl Table {
    /// 10.1
    pub fn lower_morale(&mut self, side: Side, points: u16) {
        let army = &mut self.armies[side];
        army.losses += points;
        army.morale = army.morale.saturating_sub(points);
        if army.morale == 0 && !army.is_demoralized() {
            army.broke_in = Some(self.turn.round);
            self.events.push(Event::Demoralized(side));
        }
    }

    /// 10.2, as a round opens.
    pub(super) fn take_heart(&mut self) {
        for side in Side::BOTH {
            let enemy_just_broke = self.armies[side.enemy()].broke_in.is_some_and(|round| round + 1 == self.turn.round);
            if enemy_just_broke && !self.armies[side].is_demoralized() {
                self.armies[side].morale += HEART;
                self.events.push(Event::TookHeart { side, points: HEART });
            }
        }
    }

    /// The colours of the objectives that the side which needs them occupies.
    pub fn colours_held(&self) -> Vec<&str> {
        let victory = &self.board.victory;
        let held =
            victory.objectives.iter().filter(|(_, locales)| locales.iter().any(|&id| self.holds(victory.side, id)));
        held.map(|(colour, _)| colour.as_str()).collect()
    }

    /// 10.4
    pub(super) fn verdict(&self) -> Outcome {
        let victory = &self.board.victory;
        let (winner, by) = match Side::BOTH.map(|side| self.armies[side].is_demoralized()) {
            [true, false] => (Side::French, Decision::Demoralization),
            [false, true] => (Side::Austrian, Decision::Demoralization),
            _ if self.colours_held().len() >= victory.colours => (victory.side, Decision::Objectives),
            _ => (victory.side.enemy(), Decision::Objectives),
        };
        Outcome { winner: Some(winner), by }
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        (self.outcome, self.question, self.combat) = (Some(outcome), Question::Over, None);
        self.events.push(Event::Finished(outcome));
    }

    /// Ends the game at once, whoever is asked.
    pub fn resign(&mut self, side: Side) -> Vec<Event> {
        self.finish(Outcome { winner: Some(side.enemy()), by: Decision::Resignation });
        std::mem::take(&mut self.events)
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Some(winner) = self.winner else { return f.write_str("a draw") };
        let loser = winner.enemy().people();
        match self.by {
            Decision::Demoralization => write!(f, "the {} win, as the {loser} are demoralized", winner.people()),
            Decision::Objectives => write!(f, "the {} win on the objectives", winner.people()),
            Decision::Resignation => write!(f, "the {} win, as the {loser} have resigned", winner.people()),
        }
    }
}
