//! The title and the state of the armies.

use super::bar::{Bar, Look};
use super::colour::{self, INK, SEPIA};
use super::font::{Cut, Words};
use super::legend;
use super::panel::{Item, Paragraph, TYPE};
use crate::scenario::{Board, Group, Side};

fn title(board: &Board) -> Item {
    let date = board.date.iter().map(|date| Words::new(&format!("· {date}"), Cut::Italic, 18.0, SEPIA));
    Item::joined(
        [Words::new(&board.title.to_uppercase(), Cut::Bold, 28.0, INK)].into_iter().chain(date).map(Item::words),
    )
}

fn in_colour(text: &str, side: Side) -> Item {
    Item::words(Words::new(text, Cut::Bold, TYPE, colour::army(side)))
}

/// The head of a scenario's own map.
pub fn of_field(board: &Board) -> Vec<Paragraph> {
    let last = board.rounds.len() as u16;
    let hours = format!("{}, {} to {}", crate::text::count(last, "round"), board.round_name(1), board.round_name(last));
    let morale = Side::BOTH.map(|side| in_colour(&format!("{} morale {}", side.adjective(), board.morale[side]), side));
    vec![vec![title(board)], [Item::text(&hours)].into_iter().chain(morale).collect()]
}

/// 2.1: the faces that a group began with are public.
fn starting_bars(group: &Group) -> Vec<Bar> {
    let faces = group.blocks.iter().filter(|&(_, &count)| count > 0);
    faces.map(|(&face, &count)| Bar::of(Look::plain(group.side, Some(face)), count.into())).collect()
}

fn group_item(group: &Group, when: &str, bars: &[Bar]) -> Item {
    Item::joined([in_colour(&group.name, group.side), Item::text(when)].into_iter().chain(bars.iter().map(legend::bar)))
}

fn arrival(board: &Board, group: &Group) -> String {
    let hour = group.from.as_deref().unwrap_or(board.round_name(1));
    format!("{hour}, {}", crate::text::list(&group.entries, "or"))
}

/// Every group of a scenario.
pub fn armies(board: &Board) -> Paragraph {
    let item = |group: &Group| {
        let when = if group.setup.is_empty() { arrival(board, group) } else { "dealt to the bars on the map".into() };
        group_item(group, &when, &starting_bars(group))
    };
    board.groups.iter().map(item).collect()
}
