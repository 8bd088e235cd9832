//! Where an imagined future may differ from the real ones that it stands for.

use crate::engine::orders::{Continuation, Order, Program, RoadCourse, SpecialOrder};
use crate::engine::rules::{Attack, AttackKind, Event, Table};
use crate::engine::scenario::{Label, LocaleId, Place, Side};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub struct Doubts<'a> {
    program: &'a Program,
    /// It has no imagined faces on it.
    real_table: &'a Table,
    /// The locales in which other blocks may stand in truth.
    locales: BTreeSet<LocaleId>,
    /// The points that bombardments have dealt to each locale.
    bombarded: BTreeMap<LocaleId, u16>,
    is_exact: bool,
}

impl<'a> Doubts<'a> {
    pub fn new(program: &'a Program, real_table: &'a Table) -> Doubts<'a> {
        Doubts {
            program,
            real_table,
            locales: BTreeSet::new(),
            bombarded: BTreeMap::new(),
            is_exact: true,
        }
    }

    /// Whether the orders so far have fared here as they would in every real future that took the same forks.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub fn has_no_doubtful_locale(&self) -> bool {
        self.locales.is_empty()
    }

    pub fn doubt_everything(&mut self) {
        self.is_exact = false;
    }

    /// An instruction has succeeded or failed. If it might not have in truth, nothing after it is sure either.
    pub fn rely_on(&mut self, instruction: usize) {
        if self.locales.is_empty() {
            return;
        }
        let Some(order) = self.program.instructions[instruction].order() else {
            return;
        };
        let is_in_doubt = match locales_that_matter(order) {
            Some(locales) => locales.iter().any(|locale| self.locales.contains(locale)),
            None => true,
        };
        if is_in_doubt {
            self.doubt_everything();
        }
    }

    /// `table` is the imagined one, after the action that caused the event.
    pub fn observe(&mut self, event: &Event, table: &Table) {
        match *event {
            Event::Fired { attack, points, .. } if points > 0 => {
                self.after_bombardment(attack, points)
            }
            Event::AssaultDecided {
                attack,
                ref leaders,
                winner,
                ..
            } => {
                self.locales.extend([attack.into, attack.from.locale]);
                // The imagined defenders may all fall, where the real ones would retreat.
                if winner == attack.side {
                    self.doubt_refuges(attack.into, table);
                }
                // The imagined defence fires no guns, so the real one might hold where it didn't.
                let beat_a_led_defence = winner == attack.side && !leaders.is_empty();
                // Nor need a bombardment have left it the leaders that it really has.
                if beat_a_led_defence || self.bombarded.contains_key(&attack.into) {
                    self.doubt_everything();
                }
            }
            Event::Clashed { attack, winner, .. } => {
                // 11.1, 11.2: the real forces may lie between the imagined ones, and the blockers come from anywhere.
                self.locales.extend([attack.into, attack.from.locale]);
                // Nor need either imagined force leave survivors to retreat, as the real one may.
                if winner == attack.side && attack.kind == AttackKind::Assault {
                    self.locales.extend(table.board.exits(attack.into));
                }
            }
            Event::MustRetreat { from, .. } => self.doubt_refuges(from, table),
            _ => return,
        }
        // After a combat, a test of the position or of morale could go either way.
        if !tests_only_outcomes(self.program) {
            self.doubt_everything();
        }
    }

    fn doubt_refuges(&mut self, lost: LocaleId, table: &Table) {
        let attacker = table.turn().side;
        let neighbours = table.board.exits(lost);
        let refuges = neighbours.filter(|&next| !table.holds(attacker, next));
        self.locales.extend(refuges);
    }

    /// A bombardment changes what is legal only by clearing an approach, or by leaving a reserve with one block fewer
    /// to block with.
    fn after_bombardment(&mut self, attack: Attack, points: u16) {
        let dealt = self.bombarded.entry(attack.into).or_default();
        *dealt += points;
        let defender = attack.side.enemy();
        for place in self.real_table.places(defender) {
            if place.locale == attack.into
                && *dealt >= least_loss_that_matters(self.real_table, defender, place)
            {
                self.locales.insert(attack.into);
            }
        }
    }
}

fn tests_only_outcomes(program: &Program) -> bool {
    let mut conditions = program.tests.iter().flat_map(|test| &test.conditions);
    conditions.all(|condition| condition.test.is_outcome())
}

/// The fewest points that could take one block from a reserve, or all from an approach.
fn least_loss_that_matters(table: &Table, side: Side, place: Place) -> u16 {
    let blocks = table.at(side, place);
    let strengths = blocks.iter().map(|&label| least_strength(table, label));
    if place.is_reserve() {
        strengths.min().unwrap_or(0)
    } else {
        strengths.sum()
    }
}

/// The least strength that a block can have, by what its army began with and has lost (2.1).
fn least_strength(table: &Table, label: Label) -> u16 {
    if let Some(face) = table[label].face {
        return face.strength.into();
    }
    let began_with = table
        .board
        .groups_of(label.side)
        .flat_map(|(_, group)| group.faces());
    let weakest = began_with.map(|face| face.strength).min().unwrap_or(1);
    let army_losses = table.army(label.side).losses;
    u16::from(weakest).saturating_sub(army_losses).max(1)
}

/// The locales that an order's legality depends on; `None` if it doesn't name them all.
fn locales_that_matter(order: &Order) -> Option<Vec<LocaleId>> {
    let locales = match order {
        Order::Activate { .. } | Order::Pass | Order::Pause => Vec::new(),
        Order::Cancel { from, .. } | Order::Fire { from } => of_place((*from)?),
        Order::Bombard { from, at, .. } => {
            let from = (*from)?;
            let target = at.or(from.facing)?;
            [of_place(from), vec![target]].concat()
        }
        Order::Assault { from, then, .. } => [of_place(*from), faced_by(then)].concat(),
        Order::Move { from, to, then, .. } => {
            [of_place((*from)?), of_place(*to), faced_by(then)].concat()
        }
        Order::March { from, way, .. } => [of_place((*from)?), of_way(way)].concat(),
        Order::Enter { way, .. } if !way.path.is_empty() => of_way(way),
        // All of these are for what is off the map.
        Order::Special(
            SpecialOrder::Engineers(_)
            | SpecialOrder::Target(_)
            | SpecialOrder::Cross { .. }
            | SpecialOrder::Stop { .. }
            | SpecialOrder::LeaveGuns(_)
            | SpecialOrder::Detach,
        ) => Vec::new(),
        Order::Enter { .. } | Order::Continue(..) | Order::Special(_) => return None,
    };
    Some(locales)
}

/// Its own locale, and the one that it faces.
fn of_place(place: Place) -> Vec<LocaleId> {
    let mut locales = vec![place.locale];
    locales.extend(place.facing);
    locales
}

fn of_way(way: &RoadCourse) -> Vec<LocaleId> {
    [way.path.clone(), faced_by(way.then.as_slice())].concat()
}

fn faced_by(continuations: &[Continuation]) -> Vec<LocaleId> {
    continuations.iter().map(|then| then.facing).collect()
}
