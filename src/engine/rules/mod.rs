//! The rules of play (`docs/rules.md`), as a pure state machine over the public [`Table`].
//!
//! The table poses a [`Question`] to one side, takes an [`Action`] with any faces that it must show, and gives
//! [`Event`]s or a [`Refusal`]. It never sees a hidden face or a clock, and a die is a question put to chance.
//!
//! Each of those nouns has a file, and so has each part of the rules: `block` (2), `turn` (3, 4), `movement` and
//! `roads` (5), `maneuver` (6), `assault` and `losses` (7), `bombardment` (8), `retreat` (9), `morale` (10), `basic`
//! (11) and `special`. `dispatch`, below, hands each action to its part. `combat` runs an attack from question to
//! question, and `foregone` finds the questions that nobody need be asked. `book` has the text of the rules, for
//! players to look up.

mod action;
mod assault;
mod basic;
mod block;
mod bombardment;
mod book;
mod combat;
mod event;
mod foregone;
mod losses;
mod maneuver;
mod morale;
mod movement;
mod question;
mod refusal;
mod retreat;
mod roads;
mod special;
mod table;
mod turn;

pub use action::Action;
pub use block::{Block, Position};
pub use book::Clause;
pub use combat::{Attack, AttackKind, Combat};
pub use event::{Event, Seen};
pub use morale::{Army, Decision, Outcome};
pub use question::{Pool, Question, Topic};
pub use refusal::{Explanation, Refusal};
pub use retreat::Vacancy;
#[cfg(feature = "unstable")]
pub use special::Work;
pub use special::{
    Blow, Breach, BridgeState, Bridges, Marker, MarkerFate, Optional, Post, Roll, SpecialAction,
    SpecialEvent, Throw,
};
pub use table::{Snapshot, Table};
pub use turn::{COMMANDS, Onward, Turn, TurnStep};

use crate::engine::scenario::{Face, Label, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The faces that an action shows, of blocks that were hidden.
pub type Shown = BTreeMap<Label, Face>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    /// The published rules
    #[default]
    Standard,
    /// Simpler combat, by total strength, and the first army to break loses at once
    Basic,
}

/// A check or an action that the rules may refuse.
type RuleResult<T = ()> = Result<T, Refusal>;

fn require(holds: bool, refusal: impl Into<Refusal>) -> RuleResult {
    if holds { Ok(()) } else { Err(refusal.into()) }
}

impl Table {
    /// Carries out an action, and then whatever the table can settle by itself. A refusal changes nothing.
    pub fn apply(&mut self, side: Side, action: &Action, shown: &Shown) -> RuleResult<Vec<Event>> {
        let mut events = self.step(side, action, shown)?;
        events.extend(self.settle());
        Ok(events)
    }

    /// Carries out one action alone, leaving even a foregone question open.
    pub fn step(&mut self, side: Side, action: &Action, shown: &Shown) -> RuleResult<Vec<Event>> {
        let mut next = self.clone();
        next.perform(side, action, shown)?;
        *self = next;
        Ok(std::mem::take(&mut self.events))
    }

    /// The table as one action alone would leave it.
    pub fn after(&self, side: Side, action: &Action, shown: &Shown) -> RuleResult<Table> {
        let mut next = self.clone();
        next.perform(side, action, shown)?;
        next.events.clear();
        Ok(next)
    }

    /// The same as [`Table::apply`] with no copy to go back to, so a refusal leaves the table of no use. It is for
    /// games that are only imagined.
    pub fn apply_in_place(
        &mut self,
        side: Side,
        action: &Action,
        shown: &Shown,
    ) -> RuleResult<Vec<Event>> {
        self.perform(side, action, shown)?;
        Ok(self.settle())
    }

    /// Answers each question that has one answer and shows no face, so that it costs nobody a mail.
    pub fn settle(&mut self) -> Vec<Event> {
        while let Some(side) = self.asked()
            && let Some(action) = self.foregone()
            && self.must_show(&action).is_empty()
        {
            self.perform(side, &action, &Shown::new())
                .expect("a foregone answer is legal");
        }
        for side in Side::BOTH {
            self.blocks[side].note_whereabouts();
        }
        std::mem::take(&mut self.events)
    }

    /// A refusal may leave the table half changed, so `step` and `after` do this on a copy.
    fn perform(&mut self, side: Side, action: &Action, shown: &Shown) -> RuleResult {
        self.check_answers_question(side, action)?;
        self.show_faces(side, action, shown)?;
        let first_event = self.events.len();
        self.dispatch(side, action)?;
        self.aftermath(first_event);
        Ok(())
    }

    fn check_answers_question(&self, side: Side, action: &Action) -> RuleResult {
        require(self.question != Question::Over, Refusal::GameOver)?;
        let is_asked = action.topic() == self.question.topic() && self.asked() == Some(side);
        require(is_asked, Refusal::NotAsked(action.topic()))?;
        let blocks_exist = action.labels().all(|label| self.find(label).is_some());
        require(blocks_exist, Refusal::Malformed)
    }

    /// Turns up the faces that come with an action, which must be exactly those that it has to show.
    fn show_faces(&mut self, side: Side, action: &Action, shown: &Shown) -> RuleResult {
        let is_exact = self.must_show(action).iter().eq(shown.keys());
        require(is_exact, Refusal::WrongFacesShown)?;
        for (&label, &face) in shown {
            require(label.side == side, Refusal::NotYours(label))?;
            self[label].face = Some(face);
        }
        Ok(())
    }

    fn dispatch(&mut self, side: Side, action: &Action) -> RuleResult {
        match action {
            Action::Deal => self.deal(side),
            Action::Shuffle => self.shuffle(),
            Action::Activate { block } => self.activate(*block)?,
            Action::Cancel { guns } => self.cancel(guns)?,
            Action::Fire { from } => self.fire(*from)?,
            Action::Assault { blocks, leaders } => self.assault(blocks, leaders)?,
            Action::Move {
                blocks,
                to,
                infantry,
            } => self.move_group(blocks, *to, *infantry)?,
            Action::March { block, route } => self.march(*block, route)?,
            Action::Enter {
                block,
                entry,
                route,
            } => self.enter(*block, *entry, route)?,
            Action::Continue {
                blocks,
                facing,
                road,
            } => self.continuation(blocks, *facing, *road)?,
            Action::Bombard { guns, at } => self.declare(guns, *at)?,
            Action::EndTurn => self.end_turn()?,
            Action::Block { blocks } => self.block(blocks)?,
            Action::Advance { blocks } => self.advance(blocks)?,
            Action::Defend { guns } => self.defend(guns)?,
            Action::Lead { leaders } => self.lead(leaders)?,
            Action::Hit { block } | Action::Lose { block } => self.take_loss(*block)?,
            Action::Pursue { blocks } => self.pursue(blocks)?,
            Action::Show => match self.question {
                Question::Reveal(_) => self.clash(),
                Question::Casualty { block, points } => self.drown(block, points),
                _ => self.show_retreat(),
            },
            Action::Retreat { blocks, to } => self.retreat(blocks, *to)?,
            Action::Target { place } => self.target(*place)?,
            Action::Special(action) => self.special_action(action)?,
        }
        Ok(())
    }

    /// What follows from the events of an action or a roll.
    fn aftermath(&mut self, first_event: usize) {
        self.markers_react(first_event);
        if self.question == Question::Turn {
            self.cancel_idle_guns();
        }
        self.end_if_an_army_broke();
    }
}
