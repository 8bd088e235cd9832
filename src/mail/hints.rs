//! The examples on an order sheet, made from the reader's own position so that they suit the battle and its rules.

use crate::rules::{Position, Post, Question, Table};
use crate::scenario::{Arm, Face, LocaleId, MarkerKind, Place, Side};
use crate::view::{Status, View};

/// The first line says what the others are.
pub fn hints(view: &View, side: Side) -> Vec<String> {
    let lines = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect();
    match view.table.question() {
        _ if !view.is_asked() => {
            let place = view
                .table
                .places(side)
                .first()
                .map_or("anywhere".to_owned(), |at| format!("in {}", at.locale));
            let standing = format!("{place}: block with weakest infantry");
            lines(&[
                "While you wait you may send, for example:",
                &standing,
                "say Your move!",
            ])
        }
        _ if view.procedure.bidding => lines(&[
            "Write your own lines below, without the #:",
            "join",
            "bid 0 for french",
            "anywhere: doctrine steady",
        ]),
        _ if view.status == Status::Joining => lines(&[
            "Write your own lines below, without the #:",
            "join",
            "anywhere: doctrine steady",
        ]),
        Question::Turn => {
            let table = &view.table;
            let lead = "One order a line, without the #. For example:".to_owned();
            [
                vec![lead],
                markers(table, side),
                blocks(view, side),
                crossing(table, side),
                lines(&["pass"]),
            ]
            .concat()
        }
        _ => lines(&["Write one of the answers from the top of this mail."]),
    }
}

fn blocks(view: &View, side: Side) -> Vec<String> {
    let (table, board) = (&view.table, &view.table.board);
    let placed = || {
        table
            .blocks(side)
            .filter_map(|block| Some((block.place()?, view.face(block.label)?)))
    };
    let is_enemy = |locale: &LocaleId| table.holds(side.enemy(), *locale);
    let is_open = |locale: &LocaleId| !is_enemy(locale) && table.room(side, *locale) > 0;
    let faces_enemy = |at: &Place| at.facing.as_ref().is_some_and(is_enemy);
    let enter = table.blocks(side).find_map(|block| {
        let Position::Waiting(group) = block.position else {
            return None;
        };
        let entry = board
            .entries_of(group)
            .next()
            .filter(|_| board.due(group) <= table.turn().round)?;
        Some(format!(
            "enter {} to {}",
            view.face(block.label)?,
            board.entry(entry).locale
        ))
    });
    let step = placed().find_map(|(at, face)| {
        Some(format!(
            "move {face} from {at} to {}",
            table.exits(side, at.locale).find(is_open)?
        ))
    });
    let marches = placed()
        .filter(|(at, _)| at.is_reserve())
        .filter_map(|(at, face)| {
            let open =
                |next: &LocaleId| is_open(next) && !table.is_unbridged(side, at.locale, *next);
            Some(format!(
                "march {face} from {at} to {}",
                board.legs(at.locale).iter().map(|leg| leg.to).find(open)?
            ))
        });
    let assaults = |&(at, face): &(Place, Face)| {
        face.arm != Arm::Artillery
            && faces_enemy(&at)
            && table.exits(side, at.locale).any(|to| at.facing == Some(to))
    };
    let assault = placed().find(assaults).map(|(at, face)| {
        // 11.2: the basic rules have no leaders.
        format!(
            "assault from {at} with all{}",
            if table.is_basic() {
                String::new()
            } else {
                format!(" led by {face}")
            }
        )
    });
    let bombard = placed()
        .filter(|(_, face)| face.arm == Arm::Artillery)
        .find_map(|(at, _)| match table.is_basic() {
            true => Some(format!(
                "bombard {} from {at}",
                board.exits(at.locale).find(is_enemy)?
            )),
            false => faces_enemy(&at).then(|| format!("bombard from {at}")),
        });
    let [assault, bombard] = [assault, bombard].map(|order| order.filter(|_| !table.is_night()));
    [assault, enter, step, marches.last(), bombard]
        .into_iter()
        .flatten()
        .collect()
}

fn markers(table: &Table, side: Side) -> Vec<String> {
    let own = |kind| {
        table
            .markers_of(kind)
            .filter(move |marker| marker.side == side && marker.post != Post::Lost)
    };
    let marshal = own(MarkerKind::Marshal).next().and_then(|marshal| {
        let to = table
            .places(side)
            .into_iter()
            .find(|at| Some(at.locale) != marshal.locale())?;
        Some(format!(
            "{} to {}",
            table.board.counter(marshal.id).name,
            to.locale
        ))
    });
    let company = |kind| {
        own(kind)
            .filter(|company| company.work.is_none())
            .find_map(|company| {
                let (name, rule) = (
                    &table.board.counter(company.id).name,
                    table.board.pontoons.as_ref(),
                );
                let Some(at) = company.locale() else {
                    return rule
                        .filter(|_| company.post == Post::Reserve)
                        .map(|rule| format!("{name} to {}", rule.enter));
                };
                let river = table
                    .board
                    .exits(at)
                    .find(|&next| table.is_unbridged(side, at, next));
                if let Some(far) = river.filter(|_| kind == MarkerKind::Pontoon) {
                    return Some(format!("build toward {far}"));
                }
                let mut roads = table.board.legs(at).iter().map(|leg| leg.to);
                let to = roads.find(|&to| {
                    !table.holds(side.enemy(), to) && !table.is_unbridged(side, at, to)
                })?;
                Some(format!("{name} to {to}"))
            })
    };
    [
        marshal,
        company(MarkerKind::Pioneers),
        company(MarkerKind::Pontoon),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn crossing(table: &Table, side: Side) -> Vec<String> {
    let board = &table.board;
    let (Some(rule), Some(works)) = (&board.crossing, table.bridges()) else {
        return Vec::new();
    };
    let Some((id, bridge)) = (0..rule.last_bank()).zip(&rule.bridges).next_back() else {
        return Vec::new();
    };
    if side != rule.side {
        return vec![format!("target {}", bridge.name)];
    }
    let enter = table
        .landed()
        .filter(|&formation| table.stragglers(formation).is_empty())
        .and_then(|formation| {
            Some(format!(
                "enter {} by {}",
                board.group(formation).name,
                board.entry(board.entries_of(formation).next()?).name
            ))
        });
    let cross = table
        .queue(id)
        .get(1)
        .map(|&formation| format!("cross {}", board.group(formation).name));
    let engineers =
        (works.engineers() > 0).then(|| format!("engineers {} {}", bridge.name, works.engineers()));
    [enter, cross, engineers].into_iter().flatten().collect()
}
