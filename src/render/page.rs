//! All that a view says, as plain data for the templates.

use super::ask::Ask;
use super::report::{Section, blocks, place, report};
use super::special;
use crate::rules::{Block, Position, Table};
use crate::scenario::{Level, LocaleId, MarkerKind, RoadClass, Side};
use crate::text::{count, join, list};
use crate::view::{Status, View};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize)]
pub struct Page {
    /// "Marengo 3fa4c2d1".
    pub game: String,
    /// "9 AM, Austrian turn".
    pub moment: String,
    pub players: String,
    pub ask: Ask,
    pending: Vec<String>,
    report: Vec<Section>,
    score: Vec<String>,
    armies: Vec<Army>,
    standing: Vec<String>,
    /// The ground around the reader's blocks, so that they can play without a picture.
    pub ground: Vec<Section>,
    roads: Vec<String>,
}

#[derive(Serialize)]
struct Army {
    heading: String,
    side: Side,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    place: String,
    blocks: String,
}

impl Page {
    pub fn of(view: &View) -> Page {
        let (table, board, turn) = (&view.table, &view.table.board, view.table.turn());
        let first = view.side().unwrap_or(Side::Austrian);
        let player = |side: Side| {
            format!(
                "{} ({}{})",
                view.names[side],
                side.adjective(),
                if view.side() == Some(side) { ", you" } else { "" }
            )
        };
        let playing = view.own.as_ref().filter(|_| view.status != Status::Finished);
        let roads = board.roads.iter().filter(|_| playing.is_some()).map(|road| {
            format!(
                "{}{}: {}",
                road.name,
                if road.class == RoadClass::Primary { " (primary)" } else { "" },
                join(&road.through, " ")
            )
        });
        Page {
            game: format!("{} {}", board.title, view.game.short()),
            moment: match view.status {
                Status::Joining => "before the battle".to_owned(),
                Status::Playing => format!("{}, {} turn", board.round_name(turn.round), turn.side.adjective()),
                Status::Finished => "the end".to_owned(),
            },
            players: format!("{} against {}", player(Side::Austrian), player(Side::French)),
            ask: Ask::of(view),
            pending: playing.map(|own| own.pending.clone()).unwrap_or_default(),
            report: report(view, view.recent()),
            score: score(view),
            armies: [first, first.enemy()].into_iter().map(|side| army(view, side)).collect(),
            standing: playing.map(|own| own.standing.clone()).unwrap_or_default(),
            ground: playing
                .map(|_| own_locales(view, first))
                .into_iter()
                .flatten()
                .map(|locale| ground(view, locale))
                .collect(),
            roads: roads.filter(|_| table.outcome().is_none()).collect(),
        }
    }
}

fn score(view: &View) -> Vec<String> {
    let (table, board) = (&view.table, &view.table.board);
    let morale = |side: Side| match table.army(side) {
        army if army.is_demoralized() => format!("{} demoralized", side.adjective()),
        army => format!("{} {}", side.adjective(), army.morale),
    };
    let mut lines = vec![
        match table.turn().round {
            0 => format!("The rounds run from {} to {}.", board.round_name(1), board.round_name(u16::MAX)),
            round => format!("Round {round} of {}; the last is {}.", board.rounds.len(), board.round_name(u16::MAX)),
        },
        format!("Morale: {}.", join(Side::BOTH.map(morale), ", ")),
    ];
    if table.is_basic() {
        lines.push(
            "This game has the basic rules: total strength decides a combat, and an army that breaks loses at once."
                .to_owned(),
        );
    }
    [lines, objectives(table), special::standing(table)].concat()
}

fn objectives(table: &Table) -> Vec<String> {
    let (victory, people) = (&table.board.victory, table.board.victory.side.people());
    let named = join(victory.objectives.iter().map(|(name, locales)| format!("{name} {}", join(locales, " "))), "; ");
    let held = Some(list(table.objectives_held(victory.side), "and")).filter(|held| !held.is_empty());
    let held = held.as_deref().unwrap_or("none");
    if let Some(colours) = victory.colours {
        return vec![format!("Objectives: {named}. The {people} need {colours} of the colours, and hold {held}.")];
    }
    let holdings = match Some(list(table.objectives_held(victory.side.enemy()), "and")).filter(|_| victory.majority) {
        Some(theirs) => format!(
            "Each is held by the side that occupies more of its locales. The {people} hold {held}, and the {} {}.",
            victory.side.enemy().people(),
            if theirs.is_empty() { "none" } else { &theirs }
        ),
        None => format!("The {people} hold {held}."),
    };
    let level = |(n, level): (usize, &Level)| {
        let more = if n + 1 == victory.levels.len() && n < victory.objectives.len() { " or more" } else { "" };
        format!("with {}{more}, {}", if n == 0 { "none".to_owned() } else { n.to_string() }, level.describe())
    };
    let levels = join(victory.levels.iter().enumerate().map(level), "; ");
    let mut lines = vec![
        format!("Objectives: {named}. {holdings}"),
        format!("The result goes by how many the {people} hold at the end: {levels}."),
    ];
    lines.extend(table.shifts().into_iter().map(|(side, levels, kind)| {
        let cause =
            if kind == MarkerKind::Pontoon { "The pontoons have been called" } else { "The pioneers are destroyed" };
        format!("{cause}, so the result moves {} toward the {}.", count(levels, "level"), side.people())
    }));
    if table.turn().round > 0 && table.outcome().is_none() {
        let verdict = table.verdict();
        let level = Level { winner: verdict.winner, degree: verdict.level };
        lines.push(format!("If the battle ended now, it would be {}.", level.describe()));
    }
    lines
}

fn army(view: &View, side: Side) -> Army {
    let (board, own) = (&view.table.board, view.side() == Some(side));
    let mut positions: BTreeMap<Position, Vec<&Block>> = BTreeMap::new();
    view.table.blocks(side).for_each(|block| positions.entry(block.position).or_default().push(block));
    let row = |(position, here): (Position, Vec<&Block>)| match position {
        Position::Waiting(group) => {
            let entries = board
                .entries_of(group)
                .map(|id| board.entry(id))
                .map(|entry| format!("{} into {}", entry.name, entry.locale));
            let left = blocks(here.iter().map(|block| view.face(block.label)));
            // 2.1: what each group began with is public.
            let began = if own {
                String::new()
            } else {
                format!(" (it began with {})", blocks(board.group(group).faces().map(Some)))
            };
            let blocks =
                format!("{left}{began}; from {}, by {}", board.round_name(board.due(group)), list(entries, "or"));
            Row { place: board.group(group).name.clone(), blocks }
        }
        Position::Crossing(group, bank) | Position::Left(group, bank) => {
            let place = format!("{} ({})", board.group(group).name, special::bank(board, bank));
            let listed = if own && view.table.turn().round > 0 {
                join(here.iter().map(|block| own_block(view, block)), ", ")
            } else {
                blocks(here.iter().map(|block| view.face(block.label)))
            };
            let left = matches!(position, Position::Left(..));
            Row {
                place,
                blocks: listed
                    + &if left { "; left behind".to_owned() } else { special::formation(&view.table, group, own) },
            }
        }
        _ => {
            let place = here[0].place().map(|at| place(board, at)).unwrap_or_default();
            Row {
                place,
                blocks: if own && view.table.turn().round > 0 {
                    join(here.iter().map(|block| own_block(view, block)), ", ")
                } else {
                    others(view, &here)
                },
            }
        }
    };
    Army {
        heading: if own { "Your blocks".to_owned() } else { format!("{} blocks", side.adjective()) },
        side,
        rows: positions.into_iter().map(row).collect(),
    }
}

fn marks(view: &View, block: &Block) -> Vec<String> {
    let this_turn = view.table.turn().side == block.label.side;
    // 11.3: a gun's place doesn't always tell its target.
    let aim = block.aim.filter(|&aim| block.place().is_some_and(|at| at.facing != Some(aim)));
    let declared = aim.map_or("declared".to_owned(), |aim| format!("declared against {aim}"));
    let marks = [
        (!block.active, "inactive"),
        (block.declared, &declared),
        (block.fired, "fired"),
        (this_turn && (block.moved || block.assaulted), "moved"),
    ];
    marks.into_iter().filter(|(set, _)| *set).map(|(_, mark)| mark.to_owned()).collect()
}

fn own_block(view: &View, block: &Block) -> String {
    let notes =
        [block.label.to_string()].into_iter().chain(block.face.map(|_| "known".to_owned())).chain(marks(view, block));
    format!("{} ({})", view.face(block.label).map_or("hidden".to_owned(), |face| face.to_string()), join(notes, " "))
}

fn others(view: &View, here: &[&Block]) -> String {
    let mut by_marks: BTreeMap<Vec<String>, Vec<_>> = BTreeMap::new();
    here.iter().for_each(|block| by_marks.entry(marks(view, block)).or_default().push(view.face(block.label)));
    let part = |(marks, faces): (Vec<String>, Vec<_>)| {
        if marks.is_empty() { blocks(faces) } else { format!("{} ({})", blocks(faces), marks.join(" ")) }
    };
    join(by_marks.into_iter().map(part), "; ")
}

/// Where a side stands, or could enter now.
fn own_locales(view: &View, side: Side) -> BTreeSet<LocaleId> {
    let (table, board) = (&view.table, &view.table.board);
    let reach = |block: &Block| match block.position {
        Position::Waiting(group) if board.due(group) <= table.turn().round => {
            board.entries_of(group).map(|entry| board.entry(entry).locale).collect()
        }
        Position::Crossing(group, _) if table.landed() == Some(group) => {
            board.entries_of(group).map(|entry| board.entry(entry).locale).collect()
        }
        _ => Vec::from_iter(block.place().map(|at| at.locale)),
    };
    let markers = table.markers().iter().filter(|marker| marker.side == side).filter_map(|marker| marker.locale());
    table.blocks(side).flat_map(reach).chain(markers).collect()
}

/// A locale's borders: the terrain on each side, and the roads across.
pub fn ground(view: &View, locale: LocaleId) -> Section {
    let (table, board) = (&view.table, &view.table.board);
    let border = |next: LocaleId| {
        let primary =
            board.legs(locale).iter().filter(|leg| leg.to == next).map(|leg| board.is_primary(leg.road)).max();
        let road = primary.map_or("", |primary| if primary { "; primary road" } else { "; secondary road" });
        let (near, far) = (table.terrain(locale.facing(next)), table.terrain(next.facing(locale)));
        let terrain = if board.passable(locale, next) {
            let bridged = match () {
                _ if table.spans().iter().any(|span| span.joins(locale, next)) => "; bridged",
                _ if table.broken_bridge_at(locale) == Some(next) => "; the bridge is broken",
                _ => "",
            };
            format!("here {near}, there {far}{road}{bridged}")
        } else {
            "impassable".to_owned()
        };
        format!("{}, holds {}: {terrain}", board.called(next), board.capacity(next))
    };
    Section {
        heading: format!("{} holds {}", board.called(locale), board.capacity(locale)),
        lines: board.neighbours(locale).map(border).collect(),
    }
}
