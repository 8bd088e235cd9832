//! A view for scripts. `docs/commands.md` lists the fields; later releases only add to them.

use super::ask::Ask;
use super::report::report;
use crate::rules::{Block, Position};
use crate::scenario::{BySide, Side};
use crate::view::{Status, View};
use serde_json::{Value, json};

pub fn json(view: &View) -> String {
    let (table, turn, playing) = (&view.table, view.table.turn(), view.status == Status::Playing);
    let blocks: Vec<_> =
        Side::BOTH.into_iter().flat_map(|side| table.blocks(side)).map(|block| self::block(view, block)).collect();
    let ask = Ask::of(view);
    let question = playing.then(|| {
        let attack = table.combat().map(|combat| combat.attack);
        let attack =
            attack.map(|attack| json!({ "kind": attack.kind, "from": attack.from, "into": attack.into.reserve() }));
        json!({ "topic": table.question().topic(), "attack": attack, "answers": ask.answers })
    });
    let value = json!({
        "game": view.game,
        "scenario": table.board.name,
        "rules": view.rules,
        "players": view.names,
        "side": view.side(),
        "status": view.status,
        "waiting_for": view.waiting_for,
        "position": view.position,
        "round": turn.round,
        "hour": (turn.round > 0).then(|| table.board.round_name(turn.round)),
        "turn": playing.then_some(turn.side),
        "commands": playing.then_some(turn.commands),
        "question": question,
        "morale": BySide::new(|side| table.army(side).morale),
        "losses": BySide::new(|side| table.army(side).losses),
        "result": table.outcome(),
        "blocks": blocks,
        "report": report(view, view.recent()),
        "standing_orders": view.own.as_ref().map(|own| &own.standing),
        "pending_orders": view.own.as_ref().map(|own| &own.pending),
    });
    format!("{value:#}\n")
}

fn block(view: &View, block: &Block) -> Value {
    let place = match block.position {
        Position::Waiting(group) => Some(view.table.board.group(group).name.clone()),
        _ => block.place().map(|place| place.to_string()),
    };
    json!({
        "label": block.label,
        "side": block.label.side,
        "place": place,
        "face": view.face(block.label),
        "known": block.face.is_some(),
        "active": block.active,
        "moved": view.table.turn().side == block.label.side && (block.moved || block.assaulted),
        "declared": block.declared,
        "fired": block.fired,
    })
}
