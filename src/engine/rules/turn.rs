//! Rounds, turns and their steps, commands, shuffles and activation (2.4, 3, 4).

use super::roads::{RoadMove, Traffic};
use super::{Block, Event, Question, Refusal, RuleResult, Table, require};
use crate::engine::scenario::{Arm, ByArm, EntryId, Label, LocaleId, Place, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// 4.3
pub const COMMANDS: u8 = 3;

/// 4.2, after the activation of 3.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TurnStep {
    Activation,
    Bombardment,
    Assault,
    Movement,
    Declaration,
}

impl TurnStep {
    /// As in "... can't come after ...".
    pub(super) fn name(self) -> &'static str {
        match self {
            TurnStep::Activation => "activation",
            TurnStep::Bombardment => "firing or cancelling a bombardment",
            TurnStep::Assault => "an assault",
            TurnStep::Movement => "a move",
            TurnStep::Declaration => "declaring a bombardment",
        }
    }
}

/// Blocks whose move has just ended in a reserve. Until the next order, cavalry may go on (5.8, 5.9, 6.6).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Onward {
    pub blocks: Vec<Label>,
    /// Where they began the turn, if they moved as a group.
    pub(super) began: Option<Place>,
    pub(super) road_move: Option<RoadMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// From 1; 0 before the deal.
    pub round: u16,
    pub side: Side,
    pub step: TurnStep,
    /// How many are left.
    pub commands: u8,
    /// How many more blocks the French may pick (3.4).
    pub activations: u8,
    pub onward: Option<Onward>,
    pub(super) traffic: Vec<Traffic>,
    /// The pontoon bridges that have been used (5.11).
    pub(super) pontoons: Vec<EntryId>,
    /// The attacker's side of each border where an assault failed (7.9).
    pub(super) repulsed: Vec<Place>,
    /// The locales taken by assault (7.10).
    pub(super) stormed: Vec<LocaleId>,
    /// The special actions so far.
    pub(super) special_actions: u8,
}

impl Turn {
    pub(super) fn new(round: u16, side: Side) -> Turn {
        Turn {
            round,
            side,
            step: TurnStep::Activation,
            commands: COMMANDS,
            activations: 0,
            onward: None,
            traffic: Vec::new(),
            pontoons: Vec::new(),
            repulsed: Vec::new(),
            stormed: Vec::new(),
            special_actions: 0,
        }
    }
}

impl Table {
    /// Before either deal. Their order changes nothing in play, but it can save a mail.
    pub fn let_deal_first(&mut self, side: Side) {
        self.first_to_deal = side;
        self.question = Question::Deal(side);
    }

    pub(super) fn deal(&mut self, side: Side) {
        if side == self.first_to_deal {
            self.question = Question::Deal(side.enemy());
        } else {
            self.open_turn(1, Side::Austrian);
        }
    }

    /// Starts a side's turn. Rule cases use this to set the hour.
    pub fn open_turn(&mut self, round: u16, side: Side) {
        self.turn = Turn::new(round, side);
        self.events.push(Event::TurnOpens { round, side });
        if side == Side::Austrian {
            self.take_heart();
        }
        for block in self.blocks[side].iter_mut() {
            block.moved = false;
            block.assaulted = false;
            block.fired = false;
            block.began = block.place().map(|place| place.locale);
        }
        self.open_special_turn();
    }

    pub(super) fn ask_shuffle(&mut self) {
        self.question = Question::Shuffle;
        if self.sets_to_shuffle().next().is_none() {
            self.shuffle();
        }
    }

    /// The sets of blocks among which the coming deal (3.1) or shuffle (2.4) mixes the faces, in order of first label.
    pub fn shuffle_sets(&self) -> Vec<Vec<Label>> {
        match self.question {
            Question::Deal(side) => self.sets_to_deal(side),
            Question::Shuffle => self.sets_to_shuffle().collect(),
            _ => Vec::new(),
        }
    }

    /// 3.1: each group is dealt by itself. Labels run through the groups in order.
    fn sets_to_deal(&self, side: Side) -> Vec<Vec<Label>> {
        let mut by_group: BTreeMap<_, Vec<Label>> = BTreeMap::new();
        for (label, group) in self.board.labels(side) {
            by_group.entry(group).or_default().push(label);
        }
        by_group.into_values().collect()
    }

    /// 2.4: the blocks that stand together, the active apart from the inactive. A gun that has declared stays shown.
    fn sets_to_shuffle(&self) -> impl Iterator<Item = Vec<Label>> {
        let mut left: Vec<&Block> = Vec::with_capacity(self.blocks[self.turn.side].len());
        left.extend(self.blocks(self.turn.side).filter(|block| !block.declared));
        // Taken from the end, so that the sets come in order of first label.
        left.reverse();
        std::iter::from_fn(move || {
            while let Some(first) = left.pop() {
                let is_with_first = |block: &&Block| {
                    block.position == first.position && block.active == first.active
                };
                if left.iter().any(is_with_first) {
                    let mut set = Vec::with_capacity(1 + left.len());
                    set.push(first.label);
                    let others = left.iter().rev().filter(|block| is_with_first(block));
                    set.extend(others.map(|block| block.label));
                    left.retain(|block| !is_with_first(block));
                    return Some(set);
                }
            }
            None
        })
    }

    pub(super) fn shuffle(&mut self) {
        for set in self.shuffle_sets() {
            let arms = ByArm::new(|arm| set.iter().any(|&label| self.could_bring(label, arm)));
            for label in set {
                self[label].face = None;
                self[label].possible_arms = arms;
            }
        }
        self.question = Question::Turn;
        self.open_activation();
        self.cancel_idle_guns();
    }

    /// Whether a block could bring an arm into a shuffle.
    fn could_bring(&self, label: Label, arm: Arm) -> bool {
        match self[label].face {
            Some(face) => face.arm == arm,
            None => self[label].possible_arms[arm],
        }
    }

    /// 3.3, 3.4: gives the French their picks, and activates the blocks that have the enemy next to them.
    fn open_activation(&mut self) {
        let Some(rule) = &self.board.activation else {
            return;
        };
        if self.turn.side != Side::French {
            return;
        }
        let round = self.turn.round;
        self.turn.activations = if round == 1 {
            rule.first_turn
        } else if self.alarmed || round >= self.board.round_named(&rule.from) {
            rule.later_turns
        } else {
            0
        };
        for label in self.select(Side::French, |block| !block.active) {
            if let Some(at) = self[label].place()
                && self.has_austrians_beside(at.locale)
            {
                self[label].active = true;
                self.events.push(Event::Activated {
                    blocks: self.seen(&[label]),
                    at,
                    picked: false,
                });
            }
        }
    }

    /// 3.3, ruling: a neighbour across an impassable border counts.
    fn has_austrians_beside(&self, locale: LocaleId) -> bool {
        self.board
            .neighbours(locale)
            .any(|next| self.holds(Side::Austrian, next))
    }

    /// 3.4: how many more blocks the side to move could pick.
    pub fn activations_left(&self) -> usize {
        self.blocks(self.turn.side)
            .filter(|block| !block.active)
            .count()
            .min(self.turn.activations.into())
    }

    /// 3.4
    pub(super) fn activate(&mut self, label: Label) -> RuleResult {
        self.go_to_step(TurnStep::Activation)?;
        let at = self.group_place(&[label])?;
        require(!self[label].active, Refusal::AlreadyActive(label))?;
        require(self.turn.activations > 0, Refusal::NoActivations)?;
        self.turn.activations -= 1;
        self[label].active = true;
        self.events.push(Event::Activated {
            blocks: self.seen(&[label]),
            at,
            picked: true,
        });
        Ok(())
    }

    /// Goes on to a step of the turn (4.2), and hands back the move that was still open.
    pub(super) fn go_to_step(&mut self, step: TurnStep) -> RuleResult<Option<Onward>> {
        require(
            self.turn.step <= step,
            Refusal::OutOfSequence {
                wanted: step,
                reached: self.turn.step,
            },
        )?;
        if step > TurnStep::Bombardment {
            require(self.loaded_guns().is_empty(), Refusal::GunsMustFire)?;
        }
        if step > TurnStep::Movement && self.turn.step <= TurnStep::Movement {
            self.fall_back_all();
        }
        self.turn.step = step;
        Ok(self.turn.onward.take())
    }

    /// 4.3
    pub(super) fn spend_command(&mut self) -> RuleResult {
        require(self.turn.commands > 0, Refusal::NoCommands)?;
        self.turn.commands -= 1;
        Ok(())
    }

    pub(super) fn end_turn(&mut self) -> RuleResult {
        self.go_to_step(TurnStep::Declaration)?;
        match self.turn.side {
            Side::Austrian => self.open_turn(self.turn.round, Side::French),
            Side::French if usize::from(self.turn.round) < self.board.rounds.len() => {
                self.open_turn(self.turn.round + 1, Side::Austrian);
            }
            Side::French => self.finish(self.verdict()),
        }
        Ok(())
    }
}
