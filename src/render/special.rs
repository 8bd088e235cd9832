//! The special rules in words: what happened, how things stand, and what an order will do.

use super::report::{blocks, faces, place};
use crate::orders::{Companies, SpecialOrder, Written};
use crate::rules::{Blow, Fate, Marker, Post, SpecialEvent, Table, Throw};
use crate::scenario::{Board, Face, GroupId, MarkerId, MarkerKind, Side, Target};
use crate::text::{capital, count, join, list};

fn bridge(board: &Board, id: u8) -> String {
    board.crossing.as_ref().map(|rule| format!("the {}", rule.bridges[usize::from(id)].name)).unwrap_or_default()
}

pub(super) fn bank(board: &Board, id: u8) -> &str {
    board.crossing.as_ref().map_or("", |rule| &rule.banks[usize::from(id)])
}

/// "Lannes", or "pioneer company 1". A report's line must not start as an order does.
fn marker(board: &Board, id: MarkerId) -> String {
    let counter = board.counter(id);
    let number = counter.name.rsplit(' ').next().unwrap_or_default();
    match counter.kind {
        MarkerKind::Pioneers => format!("pioneer company {number}"),
        MarkerKind::Pontoon => format!("pontoon company {number}"),
        MarkerKind::Marshal | MarkerKind::General => counter.name.clone(),
    }
}

fn formations(board: &Board, order: &[GroupId]) -> String {
    if order.is_empty() { "nobody".to_owned() } else { join(order.iter().map(|&id| &board.group(id).name), ", then ") }
}

/// "the North Bridge", or "whichever bridge is usable".
fn target(board: &Board, target: Target) -> String {
    match target {
        Target::Bridge(id) => bridge(board, id),
        Target::Usable => "whichever bridge is usable".to_owned(),
        _ => board.crossing.as_ref().map_or("", |rule| rule.describe(target)).to_owned(),
    }
}

/// "4+3".
fn dice(throw: &Throw) -> String {
    join(&throw.faces, "+")
}

/// Whether an event belongs on the line of the bound before it.
pub(super) fn is_of_bound(event: &SpecialEvent) -> bool {
    use SpecialEvent::*;
    matches!(event, Worked { .. } | Struck { .. } | Collapsed { .. } | Drowned { .. } | Crossed { .. })
}

pub(super) fn event(board: &Board, event: &SpecialEvent) -> String {
    let (group, marker) = (|id: &GroupId| &board.group(*id).name, |id: &MarkerId| marker(board, *id));
    let crossers = board.crossing.as_ref().map_or(Side::French, |rule| rule.side);
    match event {
        SpecialEvent::Rested { side, points } => format!("the {} rested, and gained {points} morale", side.people()),
        SpecialEvent::Lapsed { from } => format!("the bombardment from {} lapsed at nightfall", place(board, *from)),
        SpecialEvent::Allotted(allot) => {
            let shares = (0..).zip(allot).map(|(id, count)| format!("{count} to {}", bridge(board, id)));
            format!("the {} allotted their engineers: {}", crossers.people(), list(shares, "and"))
        }
        SpecialEvent::Aimed(target) => {
            format!("the {} chose as their target {}", crossers.enemy().people(), self::target(board, *target))
        }
        SpecialEvent::Ordered { bridge: id, order, first } => {
            let first =
                if first.is_empty() { String::new() } else { format!(", with {} in front", list(first, "and")) };
            format!("the order of crossing at {} became {}{first}", bridge(board, *id), formations(board, order))
        }
        SpecialEvent::Bound(number) => format!("bound {number}"),
        SpecialEvent::Worked { bridge: id, throws, points } => {
            format!(
                "the engineers at {} rolled {}, bringing it to {}",
                bridge(board, *id),
                list(throws.iter().map(dice), "and"),
                count(*points, "point")
            )
        }
        SpecialEvent::Struck { bridge: id, throw, blow, points } => {
            format!("the attack on {} rolled {}: {}", bridge(board, *id), dice(throw), self::blow(blow, *points))
        }
        SpecialEvent::Collapsed { victim: None, .. } => "it collapsed, with nobody on it".to_owned(),
        SpecialEvent::Collapsed { victim: Some((label, formation)), pick, figures, tally, .. } => {
            let pick = pick
                .as_ref()
                .map(|pick| format!(" (picked by a {} on a {})", dice(pick), pick.dice))
                .unwrap_or_default();
            let lost = count(*figures, "figure");
            format!(
                "it collapsed under {label} of {}{pick}, which lost {lost} ({tally} in all for the army)",
                group(formation)
            )
        }
        SpecialEvent::Drowned { face, points, .. } => match Face::new(face.arm, face.strength - points) {
            Some(left) => format!("that {face} fell to {left}"),
            None => format!("that {face} was eliminated"),
        },
        SpecialEvent::Crossed { blocks, formation, bridge: id } => {
            format!("{} crossed {} with {}", group(formation), bridge(board, *id), faces(blocks))
        }
        SpecialEvent::LeftGuns { guns, formation } => format!("{} left {} behind", group(formation), faces(guns)),
        SpecialEvent::Detached { blocks, formation } => {
            format!("{} detached {} as a bridgehead guard", group(formation), faces(blocks))
        }
        SpecialEvent::Debouched { blocks, formation, entry, to } => {
            format!(
                "{} came onto the field by {} to {} with {}",
                group(formation),
                board.entry(*entry).name,
                board.called(*to),
                faces(blocks)
            )
        }
        SpecialEvent::Posted { marker: id, from, path } => {
            let from = from.map_or("onto the field".to_owned(), |from| format!("from {}", board.called(from)));
            format!("{} went {from} to {}", marker(id), join(path.iter().map(|&to| board.called(to)), ", then "))
        }
        SpecialEvent::Removed { marker: id, at, fate } => match (marker(id), board.called(*at), fate) {
            (who, at, Fate::Withdrew) => format!("{who} lost {at}, and left the field"),
            (who, at, Fate::Captured(morale)) => format!("{who} was captured in {at}, at a cost of {morale} morale"),
            (who, at, Fate::Destroyed) => format!("{who} was destroyed in {at}"),
        },
        SpecialEvent::Spared(id) => format!("{} kept his points for the town", marker(id)),
        SpecialEvent::Directed { marshal, points } => {
            format!("{} spent {} on what followed", marker(marshal), count(*points, "command point"))
        }
        SpecialEvent::Held { guns, at } => {
            format!("{} was shown at {}, facing pioneers", faces(guns), place(board, *at))
        }
        SpecialEvent::Exposed { at, throw } => {
            let parity = if throw.total().is_multiple_of(2) { "even" } else { "odd" };
            format!("the roll for the pioneers in {} was {}, which is {parity}", board.called(*at), dice(throw))
        }
        SpecialEvent::StepLost { company, left } => format!(
            "{} lost a step, leaving {}",
            marker(company),
            if *left == 0 { "none".to_owned() } else { left.to_string() }
        ),
        SpecialEvent::WorkBegun { company, at } => {
            format!("{} began a bridge at {}", marker(company), place(board, *at))
        }
        SpecialEvent::SegmentFinished { company, at } => {
            format!("{} finished its half of the bridge at {}", marker(company), place(board, *at))
        }
        SpecialEvent::Bridged(span) => {
            let (what, done) = span.pontoon.map_or(("bridge", "repaired"), |_| ("pontoon bridge", "completed"));
            let [a, b] = span.between.map(|end| board.called(end));
            format!("the {what} between {a} and {b} was {done}")
        }
    }
}

fn blow(blow: &Blow, points: u16) -> String {
    match blow {
        Blow::None => "no effect".to_owned(),
        Blow::Damaged(throw) => format!("it was damaged by {}, leaving {}", dice(throw), count(points, "point")),
        Blow::Disabled { throw, engineer_lost, destroyed } => format!(
            "it was disabled by {} on a {}, {}{}",
            dice(throw),
            throw.dice,
            if *destroyed {
                "and destroyed for good".to_owned()
            } else {
                format!("leaving {}", count(points, "point"))
            },
            if *engineer_lost { ". An engineer was swept away" } else { "" }
        ),
    }
}

/// How the night, the bridges and the markers stand: a sentence each.
pub(super) fn standing(table: &Table) -> Vec<String> {
    let (board, mut lines) = (&table.board, Vec::from_iter(night(table)));
    if let (Some(rule), Some(works)) = (&board.crossing, table.bridges()) {
        for (id, state) in (0..).zip(&works.each) {
            let condition = match () {
                _ if state.destroyed => "is destroyed".to_owned(),
                _ if table.is_usable(id) => format!("has {} and is usable", count(state.points, "point")),
                _ => format!("has {} of the {} points that it needs", state.points, rule.usable),
            };
            let (name, engineers) = (capital(&bridge(board, id)), count(state.engineers, "engineer"));
            let next = format!(" Its order of crossing: {}.", formations(board, &table.queue(id)));
            lines.push(format!("{name} {condition}, with {engineers}.{}", if state.destroyed { "" } else { &next }));
        }
        lines.push(format!("The {} target is {}.", rule.side.enemy().adjective(), target(board, works.target)));
        if works.figures > 0 {
            let (lost, each) = (count(works.figures, "figure"), rule.figures_a_loss);
            lines.push(format!("Collapses have cost {lost}; a strength point is lost for every {each}."));
        }
    }
    for broken in &board.broken_bridges {
        let [a, b] = broken.between;
        let repaired = table.spans().iter().any(|span| span.pontoon.is_none() && span.joins(a, b));
        lines.push(format!(
            "The {} between {a} and {b} is {}.",
            broken.name,
            if repaired { "repaired" } else { "broken" }
        ));
    }
    for span in table.spans() {
        let [a, b] = span.between;
        lines.extend(
            span.pontoon.map(|side| format!("A pontoon bridge joins {a} and {b}, for the {} only.", side.people())),
        );
    }
    lines.extend(table.markers().iter().filter_map(|&state| whereabouts(table, state)));
    let mobile =
        table.markers_of(MarkerKind::Pontoon).any(|company| matches!(company.post, Post::Reserve | Post::At(_)));
    if let Some(rule) = board.pontoons.as_ref().filter(|_| mobile) {
        lines.push(format!("Off the roads, pontoons keep to the clear locales: {}.", join(&rule.clear, " ")));
    }
    lines
}

/// The night that has fallen, or else the next one.
fn night(table: &Table) -> Option<String> {
    let (board, now) = (&table.board, table.turn().round);
    let rounds = |from| from..=board.rounds.len() as u16;
    let dusk = rounds(now.max(1)).find(|&round| board.is_night(round)).filter(|_| table.outcome().is_none())?;
    let dawn = rounds(dusk).find(|&round| !board.is_night(round)).map_or("the end", |round| board.round_name(round));
    let when =
        if dusk == now { "It is night".to_owned() } else { format!("Night falls at {}", board.round_name(dusk)) };
    Some(format!("{when}, with no attacks or bombardments until {dawn}."))
}

fn whereabouts(table: &Table, state: Marker) -> Option<String> {
    let board = &table.board;
    let rank = match state.kind {
        MarkerKind::Marshal => "marshal ",
        MarkerKind::General => "general ",
        MarkerKind::Pioneers | MarkerKind::Pontoon => "",
    };
    let who = format!("{} {rank}{}", state.side.adjective(), marker(board, state.id));
    let at = match (state.post, state.kind) {
        (Post::At(at), _) => board.called(at),
        (Post::Bridge, _) => return None,
        (Post::Reserve, MarkerKind::Pontoon) => {
            return Some(format!("{who} waits to be called to {}.", board.called(board.pontoons.as_ref()?.enter)));
        }
        (Post::Reserve, _) => return Some(format!("{who} is off the field.")),
        (Post::Lost, kind) => {
            return Some(format!("{who} has been {}.", if kind.is_company() { "destroyed" } else { "captured" }));
        }
    };
    let left = match state.kind {
        MarkerKind::Pioneers => format!(", with {}", count(state.points, "step")),
        MarkerKind::Marshal if table.turn().side == state.side => {
            format!(", with {}", count(state.points, "command point"))
        }
        _ => String::new(),
    };
    let work = match state.work {
        Some(work) if table.segment(state).is_some() => {
            format!(". Its half of the bridge toward {} is finished", work.toward)
        }
        Some(work) => {
            let pontoon = state.kind == MarkerKind::Pontoon;
            let needed = if pontoon { board.pontoons.as_ref()?.hours } else { board.pioneers.as_ref()?.hours };
            format!(
                ". It has done {} of its {} of work on the bridge toward {}",
                work.hours,
                count(needed, "hour"),
                work.toward
            )
        }
        None => String::new(),
    };
    Some(format!("{who} is in {at}{left}{work}."))
}

/// What a formation off the map began with is public (2.1).
pub(super) fn formation(table: &Table, id: GroupId, own: bool) -> String {
    let (board, group) = (&table.board, table.board.group(id));
    let began = if own { String::new() } else { format!(" (it began with {})", blocks(group.faces().map(Some))) };
    let due = board.due(id) > table.turn().round.max(1);
    match () {
        _ if due => format!("{began}; it may cross from {}", board.round_name(board.due(id))),
        _ if table.landed() == Some(id) && table.stragglers(id).is_empty() => {
            format!("{began}; it may enter by {}", list(&group.entries, "or"))
        }
        _ => began,
    }
}

/// An order read back in plain words.
pub(super) fn reading(board: &Board, order: &SpecialOrder) -> String {
    let written = order.written(board);
    match order {
        SpecialOrder::Engineers(_) | SpecialOrder::Target(_) | SpecialOrder::Stop { .. } => {
            format!("in public, and until you change it: [{written}]")
        }
        SpecialOrder::Cross { .. } => format!("in public, put these at the head of the order of crossing: [{written}]"),
        SpecialOrder::LeaveGuns(_) => format!("show the guns, and leave them off the map FOR GOOD: [{written}]"),
        SpecialOrder::Detach => {
            "leave the blocks that have still to cross off the map FOR GOOD, as a bridgehead guard".to_owned()
        }
        SpecialOrder::Enter { .. } => format!("bring the whole formation onto the field, where it halts: [{written}]"),
        SpecialOrder::Marshal(id, to) => format!("send {} to {}", marker(board, *id), board.called(*to)),
        SpecialOrder::General(id, to) => format!("send {} with his group to {}", marker(board, *id), board.called(*to)),
        SpecialOrder::Spare(id) => format!("keep the points of {} for moves within his town", marker(board, *id)),
        SpecialOrder::Put { .. } | SpecialOrder::Swap { .. } => {
            format!("within the town, for a marshal's point: [{written}]")
        }
        SpecialOrder::Company { which, path, .. } => {
            let who = match *which {
                Companies::Numbered(id) => marker(board, id),
                Companies::One(kind) => {
                    format!("one {} company", if kind == MarkerKind::Pontoon { "pontoon" } else { "pioneer" })
                }
                Companies::All(kind) => {
                    format!("the {}", if kind == MarkerKind::Pontoon { "pontoons" } else { "pioneers" })
                }
            };
            format!(
                "move {who} to {}, showing any blocks of yours there",
                join(path.iter().map(|&to| board.called(to)), ", then ")
            )
        }
        SpecialOrder::Build { toward, .. } => format!("work on the pontoon bridge toward {}", board.called(*toward)),
        SpecialOrder::Hold(at) => {
            format!("show the guns at {}, so that they stay to face the pioneers", place(board, *at))
        }
        SpecialOrder::Destroy { .. } => format!("show a block, and [{written}]"),
    }
}
