//! The course of a game between programs, in the few figures that tell whether a battle plays as it should.

use crate::engine::rules::{Attack, Event, Question, Table};
use crate::engine::scenario::{BySide, LocaleId, Side};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chronicle {
    /// Maneuver attacks, road attacks and assaults.
    pub attacks: Vec<DatedAttack>,
    /// One for each round that was played.
    pub rounds: Vec<RoundEnd>,
    /// The rounds in which each side came to give orders. The bounds that begin a turn may end the game first (A3.6, 11.5).
    pub turns: BySide<BTreeSet<u16>>,
    /// Whether a block went over a pontoon bridge that was built in play (L3.4).
    pub crossed_by_pontoon: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DatedAttack {
    pub round: u16,
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundEnd {
    /// The strength lost so far.
    pub losses: BySide<u16>,
    /// How many objectives were held by the side that needs them.
    pub objectives_held: usize,
}

impl Chronicle {
    /// `table` is as the events left it.
    pub fn observe(&mut self, events: &[Event], table: &Table) {
        for event in events {
            match *event {
                Event::Attacked { attack, .. } => {
                    let round = table.turn().round;
                    self.attacks.push(DatedAttack { round, attack });
                }
                Event::TurnOpens { round, side } if side == Side::Austrian && round > 1 => {
                    self.end_round(table);
                }
                Event::Finished(_) => self.end_round(table),
                _ => {}
            }
            if !table.spans().is_empty() {
                let way = way_of(event);
                self.crossed_by_pontoon |= way.windows(2).any(|step| has_pontoon(table, step));
            }
        }
        if *table.question() == Question::Turn {
            let turn = table.turn();
            self.turns[turn.side].insert(turn.round);
        }
    }

    fn end_round(&mut self, table: &Table) {
        self.rounds.push(RoundEnd {
            losses: BySide::new(|side| table.army(side).losses),
            objectives_held: table.objectives_held(table.board.victory.side).len(),
        });
    }

    /// The end of a round, from 1, or of the game if that came sooner.
    pub fn by(&self, round: u16) -> RoundEnd {
        self.rounds[usize::from(round).min(self.rounds.len()) - 1]
    }

    pub fn most_objectives_until(&self, round: u16) -> usize {
        let ends = self.rounds.iter().take(round.into());
        ends.map(|end| end.objectives_held).max().unwrap_or(0)
    }

    /// That round included.
    pub fn attacks_until(&self, round: u16) -> impl Iterator<Item = Attack> {
        let early = self.attacks.iter().filter(move |it| it.round <= round);
        early.map(|dated| dated.attack)
    }

    pub fn attacks_by(&self, side: Side) -> usize {
        let attacks = self.attacks.iter();
        attacks.filter(|dated| dated.attack.side == side).count()
    }
}

/// The locales that an event takes blocks through.
fn way_of(event: &Event) -> Vec<LocaleId> {
    match event {
        Event::Moved { from, to, .. } => vec![from.locale, to.locale],
        Event::Marched { path, .. } => path.clone(),
        Event::Occupied { attack, blocks } if !blocks.is_empty() => {
            vec![attack.from.locale, attack.into]
        }
        Event::Retreated { from, to, .. } => vec![*from, *to],
        _ => Vec::new(),
    }
}

fn has_pontoon(table: &Table, step: &[LocaleId]) -> bool {
    let mut spans = table.spans().iter();
    spans.any(|span| span.pontoon.is_some() && span.joins(step[0], step[1]))
}
