//! A table without its board, laid out so that it compresses well. The link to the board carries one.

use super::{Roster, Table};
use crate::engine::revision::Revision;
use crate::engine::rules::special::SpecialState;
use crate::engine::rules::{Army, Block, COMMANDS, Combat, Position, Question, RuleSet, Turn};
use crate::engine::scenario::{Board, ByArm, BySide, Face, Label, LocaleId, Place, Side};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Of a game that goes on.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub rules: RuleSet,
    blocks: BySide<Columns>,
    armies: BySide<Army>,
    turn: Turn,
    question: Question,
    combat: Option<Combat>,
    first_to_deal: Side,
    alarmed: bool,
    special: SpecialState,
    rolls: u32,
}

/// One side's blocks in order of label, with like beside like.
#[derive(Default, Serialize, Deserialize)]
struct Columns {
    positions: Vec<Position>,
    began: Vec<Began>,
    details: Vec<Details>,
}

/// Where a block stood as its last turn opened.
#[derive(Serialize, Deserialize)]
enum Began {
    WhereItIs,
    OffTheMap,
    In(LocaleId),
}

/// Most blocks have the same.
#[derive(Serialize, Deserialize)]
struct Details {
    face: Option<Face>,
    active: bool,
    moved: bool,
    assaulted: bool,
    fired: bool,
    declared: bool,
    aim: Option<LocaleId>,
    possible_arms: ByArm<bool>,
}

impl Columns {
    fn of(blocks: &[Block]) -> Columns {
        let mut columns = Columns::default();
        for block in blocks {
            let locale = block.place().map(|place| place.locale);
            columns.positions.push(block.position);
            columns.began.push(match block.began {
                began if began == locale => Began::WhereItIs,
                Some(began) => Began::In(began),
                None => Began::OffTheMap,
            });
            columns.details.push(Details {
                face: block.face,
                active: block.active,
                moved: block.moved,
                assaulted: block.assaulted,
                fired: block.fired,
                declared: block.declared,
                aim: block.aim,
                possible_arms: block.possible_arms,
            });
        }
        columns
    }

    fn blocks(&self, board: &Board, side: Side) -> Option<Roster> {
        let labels = board.labels(side).enumerate();
        let blocks = labels.map(|(index, (label, _))| self.block(index, label, board));
        Some(Roster::new(blocks.collect::<Option<_>>()?))
    }

    fn block(&self, index: usize, label: Label, board: &Board) -> Option<Block> {
        let position = *self.positions.get(index)?;
        if !exists(position, board) {
            return None;
        }
        let details = self.details.get(index)?;
        let mut block = Block {
            label,
            position,
            face: details.face,
            active: details.active,
            moved: details.moved,
            assaulted: details.assaulted,
            fired: details.fired,
            declared: details.declared,
            aim: details.aim,
            began: None,
            possible_arms: details.possible_arms,
        };
        block.began = match *self.began.get(index)? {
            Began::WhereItIs => block.place().map(|place| place.locale),
            Began::OffTheMap => None,
            Began::In(locale) => Some(locale),
        };
        Some(block)
    }
}

fn exists(position: Position, board: &Board) -> bool {
    match position {
        Position::OnMap(Place { locale, facing }) => match facing {
            Some(facing) => board.approach(locale, facing).is_some(),
            None => board.locale(locale).is_some(),
        },
        _ => position
            .group()
            .is_none_or(|group| usize::from(group.0) < board.groups.len()),
    }
}

impl Table {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            rules: self.rules,
            blocks: BySide::new(|side| Columns::of(&self.blocks[side])),
            armies: self.armies,
            turn: self.turn.clone(),
            question: self.question.clone(),
            combat: self.combat.clone(),
            first_to_deal: self.first_to_deal,
            alarmed: self.alarmed,
            special: self.special.clone(),
            rolls: self.rolls,
        }
    }

    /// `None` if its blocks or its turn can't be of that board. The rest is taken on the word of whoever signed it.
    pub fn from_snapshot(
        snapshot: Snapshot,
        board: Arc<Board>,
        revision: Revision,
    ) -> Option<Table> {
        let turn = &snapshot.turn;
        if usize::from(turn.round) > board.rounds.len() || turn.commands > COMMANDS {
            return None;
        }
        let blocks = BySide {
            austrian: snapshot.blocks.austrian.blocks(&board, Side::Austrian)?,
            french: snapshot.blocks.french.blocks(&board, Side::French)?,
        };
        Some(Table {
            board,
            revision,
            rules: snapshot.rules,
            blocks,
            armies: snapshot.armies,
            turn: snapshot.turn,
            question: snapshot.question,
            combat: snapshot.combat,
            outcome: None,
            first_to_deal: snapshot.first_to_deal,
            alarmed: snapshot.alarmed,
            special: snapshot.special,
            rolls: snapshot.rolls,
            events: Vec::new(),
        })
    }
}
