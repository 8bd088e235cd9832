//! What is asked of the reader: the situation, and the legal answers.

use super::report::{attacked, blocks, remark};
use crate::rules::{Question, Step, Table};
use crate::scenario::Label;
use crate::text::{capital, count, list};
use crate::view::{Happening, Remark, Sight, Status, View};
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Ask {
    pub headline: String,
    pub situation: Vec<String>,
    /// Ready to paste.
    pub answers: Vec<String>,
}

impl Ask {
    pub fn of(view: &View) -> Ask {
        let table = &view.table;
        let plain = |headline: String| Ask { headline, ..Ask::default() };
        let waiting = list(view.waiting_for.iter().map(|side| format!("the {}", side.people())), "and");
        match (view.status, view.sight().filter(|_| view.is_asked())) {
            (Status::Finished, _) => plain(table.outcome().map(|outcome| format!("The game is over: {outcome}.")).unwrap_or_default()),
            (Status::Joining, None) if waiting.is_empty() => plain("Both have joined. Waiting for the deal.".to_owned()),
            (Status::Joining, None) => plain(format!("Waiting for {waiting} to join.")),
            (Status::Playing, None) if view.own.is_some() => plain(format!("Nothing is asked of you. Waiting for {waiting}.")),
            (Status::Playing, None) => plain(format!("Waiting for {waiting}.")),
            (Status::Joining, Some(sight)) => Ask {
                headline: format!("You are invited to play the {} against {}.", sight.side().people(), view.names[sight.side().enemy()]),
                situation: vec!["To accept, send the first line below. The second is optional: it lets the game answer attacks for you in a sensible way, so that a turn takes one mail. You can change it at any time.".to_owned()],
                answers: vec!["join".to_owned(), "anywhere: doctrine steady".to_owned()],
            },
            (Status::Playing, Some(sight)) if *table.question() == Question::Turn => turn(view, sight),
            (Status::Playing, Some(sight)) => Ask {
                headline: format!("You are asked {} (rule {}).", table.question().topic().phrase(), clause(table)),
                situation: situation(sight),
                answers: sight.answers().iter().filter_map(|action| sight.answer(action)).map(|answer| answer.to_string()).collect(),
            },
        }
    }
}

fn clause(table: &Table) -> &'static str {
    match table.question() {
        Question::Block if table.is_basic() => "11.1",
        question if question.pools().is_empty() => question.topic().clause(),
        _ => table.loss_clause(),
    }
}

fn turn(view: &View, sight: Sight) -> Ask {
    let (table, side, turn) = (sight.table, sight.side(), sight.table.turn());
    let mut situation = Vec::new();
    if let Some(Happening::Remark(stop @ Remark::Stopped { .. })) =
        view.history.iter().rfind(|happening| !matches!(happening, Happening::Message(..)))
    {
        situation.push(remark(stop) + " Send the rest of your turn, or pass.");
    }
    let asleep = table.select(side, |block| !block.active).len().min(turn.activations.into());
    if turn.step == Step::Activation && asleep > 0 {
        situation.push(format!("You may activate {} first.", count(asleep, "block")));
    }
    for from in table
        .places(side)
        .into_iter()
        .filter(|&at| table.loaded_guns().iter().any(|&gun| table[gun].place() == Some(at)))
    {
        situation.push(format!("Your bombardment from {from} will fire unless you cancel it."));
    }
    let idle: Vec<_> =
        table.places(side).into_iter().filter(|&at| !table.must_fall_back(side, at).is_empty()).collect();
    if !idle.is_empty() {
        situation.push(format!(
            "Your blocks at {} face no enemy. They will fall back unless you move them.",
            list(idle, "and")
        ));
    }
    if table.is_night() {
        situation.push("It is night: you may move, but not attack or bombard.".to_owned());
    }
    if let Some(formation) = table.landed().filter(|&id| table.board.group(id).side == side) {
        let name = &table.board.group(formation).name;
        situation.push(match table.stragglers(formation).len() {
            0 => format!("{name} is over the last bridge. No other formation can follow until you enter it."),
            left => {
                format!("{name} has {} still to cross. It can enter now only if you detach them.", count(left, "block"))
            }
        });
    }
    let opening = if turn.step == Step::Activation { "It is your turn" } else { "Your turn goes on" };
    Ask {
        headline: format!(
            "{opening}: {}, with {}.",
            table.board.round_name(turn.round),
            count(turn.commands, "command")
        ),
        situation,
        answers: Vec::new(),
    }
}

fn situation(sight: Sight) -> Vec<String> {
    let (table, combat) = (sight.table, sight.table.fight());
    let (attack, side) = (combat.attack, sight.side());
    let faces = |labels: &[Label]| blocks(labels.iter().map(|&label| sight.face(label)));
    let mut lines = vec![
        capital(&attacked(&table.board, attack, &faces(combat.attackers()), &faces(combat.leaders(attack.side)))) + ".",
    ];
    let terrain = format!("The attacked approach, {}, is {}.", attack.far(), table.terrain(attack.far()));
    match table.question() {
        Question::Block if table.is_basic() => lines.extend([terrain, format!("You have {} there. Any of them may block, and are shown: they hold unless the attack, less the terrain, is stronger. Otherwise all your blocks there must retreat.", faces(&table.blockers()))]),
        Question::Block => lines.extend([terrain, format!("Your reserve has {}; any of them may block, unshown. If none does, all your blocks there must retreat.", faces(&table.blockers()))]),
        Question::Advance => lines.push(format!("They were blocked. They may stay, or take {}; to split them costs a command.", attack.near())),
        Question::Artillery | Question::Lead => lines.extend([terrain, format!("You defend with {}.", faces(combat.blocks(side)))]),
        Question::Pursue(_) => lines.push(format!("You won. The enemy has {} left, on ground that is {}. Pursuers lose 1.", faces(combat.blocks(side.enemy())), table.terrain(attack.front(side.enemy())))),
        Question::Retreat => {
            let room = table.refuges().into_iter().map(|(locale, room)| format!("{room} in {}", table.board.called(locale)));
            lines.push(format!("You must place {}. There is room for {}. To split them, send a line for each locale.", faces(&table.retreating()), list(room, "and")));
        }
        Question::Target(_) => lines.push("The enemy stands on more than one approach there.".to_owned()),
        _ => {}
    }
    for pool in table.question().pools() {
        let places: std::collections::BTreeSet<_> =
            pool.blocks.iter().filter_map(|&label| table[label].place()).collect();
        let at = format!(" at {}", list(places, "and"));
        let each = if pool.points > 1 {
            " Each line places a point, and the last block named takes what is left."
        } else {
            ""
        };
        lines.push(format!(
            "{} must come from {}{at}.{each}",
            capital(&count(pool.points, "point")),
            faces(&pool.blocks)
        ));
    }
    lines
}
