//! The public state of a game: exactly what a spectator sees (2.1).

mod roster;
mod snapshot;

pub use snapshot::Snapshot;

use super::special::SpecialState;
use super::{
    Army, Block, Combat, Event, Optional, Outcome, Position, Question, Refusal, RuleResult,
    RuleSet, Seen, Turn, block, require,
};
use crate::engine::revision::Revision;
use crate::engine::scenario::{Approach, Arm, Board, BySide, Face, Label, LocaleId, Place, Side};
use roster::Roster;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub board: Arc<Board>,
    pub revision: Revision,
    pub rules: RuleSet,
    pub(super) blocks: BySide<Roster>,
    pub(super) armies: BySide<Army>,
    pub(super) turn: Turn,
    pub(super) question: Question,
    pub(super) combat: Option<Combat>,
    pub(super) outcome: Option<Outcome>,
    pub(super) first_to_deal: Side,
    /// Whether the Austrians have ever occupied a French set-up locale (3.4).
    pub(super) alarmed: bool,
    pub(super) special: SpecialState,
    /// How many rolls the game has asked for. The deal's is the first.
    pub(super) rolls: u32,
    /// What the action in hand has caused so far.
    pub(super) events: Vec<Event>,
}

impl std::ops::Index<Label> for Table {
    type Output = Block;
    fn index(&self, label: Label) -> &Block {
        &self.blocks[label.side][usize::from(label.number) - 1]
    }
}

impl std::ops::IndexMut<Label> for Table {
    fn index_mut(&mut self, label: Label) -> &mut Block {
        &mut self.blocks[label.side][usize::from(label.number) - 1]
    }
}

impl Table {
    /// The table before the deal (3.1), under the latest standard rules and with every option.
    pub fn new(board: Arc<Board>) -> Table {
        Table::with(board, Revision::LATEST, RuleSet::Standard, &[])
    }

    pub fn with(
        board: Arc<Board>,
        revision: Revision,
        rules: RuleSet,
        without: &[Optional],
    ) -> Table {
        let board = rules.settle(board);
        Table {
            blocks: BySide::new(|side| Roster::new(block::before_the_deal(&board, side))),
            armies: BySide::new(|side| Army::new(board.morale[side])),
            turn: Turn::new(0, Side::Austrian),
            question: Question::Deal(Side::Austrian),
            combat: None,
            outcome: None,
            first_to_deal: Side::Austrian,
            alarmed: false,
            special: SpecialState::new(&board, without),
            rolls: 1,
            events: Vec::new(),
            revision,
            rules,
            board,
        }
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    pub fn combat(&self) -> Option<&Combat> {
        self.combat.as_ref()
    }

    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn find(&self, label: Label) -> Option<&Block> {
        let index = usize::from(label.number).checked_sub(1)?;
        self.blocks[label.side].get(index)
    }

    /// A side's blocks that haven't been eliminated, in order of label.
    pub fn blocks(&self, side: Side) -> impl Iterator<Item = &Block> {
        self.blocks[side]
            .iter()
            .filter(|block| block.position != Position::Eliminated)
    }

    pub fn select(&self, side: Side, wanted: impl Fn(&Block) -> bool) -> Vec<Label> {
        let mut labels = Vec::new();
        for block in self.blocks(side).filter(|block| wanted(block)) {
            // One allocation, where growing would take several.
            if labels.is_empty() {
                labels.reserve_exact(self.blocks[side].len());
            }
            labels.push(block.label);
        }
        labels
    }

    pub fn at(&self, side: Side, place: Place) -> Vec<Label> {
        if !self.stands_at(side, place) {
            return Vec::new();
        }
        self.select(side, |block| block.place() == Some(place))
    }

    pub fn stands_at(&self, side: Side, place: Place) -> bool {
        let mut near = self.blocks[side].perhaps_in(place.locale).iter();
        near.any(|block| block.place() == Some(place))
    }

    pub fn count_in(&self, side: Side, locale: LocaleId) -> usize {
        let near = self.blocks[side].perhaps_in(locale).iter();
        near.filter(|block| block.is_in(locale)).count()
    }

    pub fn holds(&self, side: Side, locale: LocaleId) -> bool {
        let mut near = self.blocks[side].perhaps_in(locale).iter();
        near.any(|block| block.is_in(locale))
    }

    /// The terrain of an approach. A reserve has none.
    pub fn terrain(&self, place: Place) -> Approach {
        let Some(far) = place.facing else {
            return Approach::default();
        };
        self.pontoon_terrain(place.locale, far)
            .or_else(|| self.board.approach(place.locale, far))
            .unwrap_or_default()
    }

    /// 1.1: how many more of a side's blocks a locale can take.
    pub fn room(&self, side: Side, locale: LocaleId) -> usize {
        self.board
            .capacity(locale)
            .saturating_sub(self.count_in(side, locale))
    }

    /// The places where a side has blocks, in order.
    pub fn places(&self, side: Side) -> Vec<Place> {
        let mut places = Vec::with_capacity(self.blocks[side].len());
        for place in self.blocks(side).filter_map(Block::place) {
            if let Err(position) = places.binary_search(&place) {
                places.insert(position, place);
            }
        }
        places
    }

    /// The locales that a side occupies, in order.
    pub fn locales(&self, side: Side) -> Vec<LocaleId> {
        let mut locales = Vec::with_capacity(self.blocks[side].len());
        let places = self.blocks(side).filter_map(Block::place);
        locales.extend(places.map(|place| place.locale));
        locales.sort_unstable();
        locales.dedup();
        locales
    }

    /// A side's blocks by where they are, on the map or off it.
    pub fn stacks(&self, side: Side) -> BTreeMap<Position, Vec<&Block>> {
        let mut stacks: BTreeMap<Position, Vec<&Block>> = BTreeMap::new();
        for block in self.blocks(side) {
            stacks.entry(block.position).or_default().push(block);
        }
        stacks
    }

    /// Whether the block could be of this arm, for all that a spectator can readily tell.
    pub fn may_be(&self, label: Label, arm: Arm) -> bool {
        match self[label].face {
            Some(face) => face.arm == arm,
            None => self[label].possible_arms[arm] && self.has_hidden(label.side, arm),
        }
    }

    /// Whether an army began with more blocks of an arm than have been shown or lost.
    fn has_hidden(&self, side: Side, arm: Arm) -> bool {
        let is_of_arm = |face: &Face| face.arm == arm;
        let raised = self
            .board
            .groups_of(side)
            .flat_map(|(_, group)| group.faces());
        let seen = self.blocks[side].iter().filter_map(|block| block.face);
        raised.filter(is_of_arm).count() > seen.filter(is_of_arm).count()
    }

    pub(super) fn is_shown_as(&self, label: Label, arm: Arm) -> bool {
        self[label].face.is_some_and(|face| face.arm == arm)
    }

    /// The total strength of blocks that have been shown.
    pub fn strength(&self, labels: &[Label]) -> u16 {
        labels
            .iter()
            .filter_map(|&label| self[label].face)
            .map(|face| u16::from(face.strength))
            .sum()
    }

    pub(super) fn seen(&self, labels: &[Label]) -> Vec<Seen> {
        labels
            .iter()
            .map(|&label| Seen {
                label,
                face: self[label].face,
            })
            .collect()
    }

    pub(super) fn put(&mut self, labels: &[Label], place: Place) {
        for &label in labels {
            self[label].position = Position::OnMap(place);
            // 3.4, ruling: a block that only passes through by road doesn't occupy the locale.
            if label.side == Side::Austrian && self.is_french_setup(place.locale) {
                self.alarmed = true;
            }
        }
    }

    fn is_french_setup(&self, locale: LocaleId) -> bool {
        self.board
            .groups_of(Side::French)
            .any(|(_, group)| group.setup.contains(&locale))
    }

    pub(super) fn check_free_to_move(&self, labels: &[Label]) -> RuleResult {
        for &label in labels {
            self[label].free_to_move()?;
        }
        Ok(())
    }

    pub(super) fn mark_moved(&mut self, labels: &[Label]) {
        for &label in labels {
            self[label].moved = true;
        }
    }

    /// Checks that `labels` are some of `allowed`, each named once.
    pub(super) fn check_among(
        labels: &[Label],
        allowed: &[Label],
        refusal: impl Fn(Label) -> Refusal,
    ) -> RuleResult {
        for (i, label) in labels.iter().enumerate() {
            require(allowed.contains(label), refusal(*label))?;
            require(!labels[..i].contains(label), Refusal::Malformed)?;
        }
        Ok(())
    }

    /// 5.1: the one place where these blocks of the side to move all stand.
    pub(super) fn group_place(&self, labels: &[Label]) -> RuleResult<Place> {
        let &first = labels.first().ok_or(Refusal::Malformed)?;
        require(first.side == self.turn.side, Refusal::NotYours(first))?;
        let place = self[first].place().ok_or(Refusal::OffMap(first))?;
        if labels.len() > 1 {
            let there = self.at(first.side, place);
            Table::check_among(labels, &there, |_| Refusal::NotTogether)?;
        }
        Ok(place)
    }
}
