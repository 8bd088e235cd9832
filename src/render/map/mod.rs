//! The map, as SVG and PNG, in the manner of a period battle plan.
//!
//! `plan` scales the board, `layout` fits each locale's contents inside it, `scene` draws the layers and `page` frames
//! them. A game is drawn from a [`View`] alone, and faces come only through `bar::Look`.

mod approach;
mod arrow;
mod bar;
mod caption;
mod cartouche;
mod colour;
mod font;
mod frame;
mod geometry;
mod layout;
mod legend;
mod marks;
mod names;
mod page;
mod panel;
mod plan;
mod raster;
mod room;
mod scene;
mod scenery;
mod story;
mod svg;
mod symbols;

pub use frame::Frame;
pub use raster::png;

use crate::scenario::{Board, LocaleId, Place, Side};
use crate::view::View;
use bar::{Bar, Look};
use caption::Note;
use geometry::Xy;
use layout::Contents;
use page::Page;
use plan::Plan;
use scene::{Detail, Scene};
use std::collections::BTreeMap;
use story::Story;

/// A scenario alone, with its set-up. `None` if the board has no outlines.
pub fn field(board: &Board) -> Option<String> {
    let plan = Plan::new(board)?;
    let setup = board.groups.iter().flat_map(|group| {
        let inactive = group.side == Side::French && board.activation.is_some();
        let bar = Bar::of(Look { inactive, ..Look::plain(group.side, None) }, 1);
        group.setup.iter().map(move |locale| (locale.reserve(), bar.clone()))
    });
    let scene = Scene::new(&plan, plan.bounds, Detail::Full, contents(setup));
    let foot = vec![
        cartouche::armies(board),
        legend::objectives(board, &[]),
        legend::blocks(&scene, Side::Austrian).into_iter().chain(legend::country(&plan)).collect(),
        legend::terrain(),
    ];
    let page =
        Page { title: board.title.clone(), zoom: life_size(plan.bounds.size), head: cartouche::of_field(board), foot };
    Some(page.draw(&scene, |_| Vec::new()))
}

/// The game as the view's reader may know it. `None` if the board has no outlines, or not the frame's locale.
pub fn position(view: &View, frame: Frame) -> Option<String> {
    let (table, story) = (&view.table, Story::of(view));
    let plan = Plan::new(&table.board)?;
    let window = frame::window(&plan, view, &story, frame)?;
    let zoom = zoom(window.size, frame);
    let detail = match frame {
        _ if zoom < 0.6 => Detail::Outline,
        Frame::Whole | Frame::Front => Detail::Usual,
        Frame::Around(_) => Detail::Full,
    };
    let blocks = Side::BOTH.into_iter().flat_map(|side| table.blocks(side));
    let mut contents = contents(blocks.filter_map(|block| Some((block.place()?, Bar::of_block(view, block.label)))));
    for (&(locale, side), &points) in &story.losses {
        contents.entry(locale).or_default().notes.push((plan.middle(locale), Note::loss(side, points)));
    }
    let scene = Scene::new(&plan, window, detail, contents);
    let (head, foot) = (cartouche::of_position(view, frame), foot(view, &scene, &story, frame));
    let combat = table.combat().map(|combat| combat.attack);
    let page = Page { title: format!("{}: {}", table.board.title, cartouche::moment(view)), zoom, head, foot };
    Some(page.draw(&scene, |svg| marks::draw(svg, &scene, &story, combat)))
}

/// The width of a close-up's map in pixels: sharp on a phone's screen.
const CLOSE_UP: f64 = 800.0;
/// The most pixels in the map of a game, which keeps a mail small however large the board is.
const MAIL_PIXELS: f64 = 2.6e6;
const MAIL_SIDE: f64 = 2400.0;

/// A pixel to the unit, or more for a small board.
fn life_size(board: Xy) -> f64 {
    (1200.0 / board.x.max(board.y)).clamp(1.0, 2.0)
}

fn zoom(window: Xy, frame: Frame) -> f64 {
    let wanted = if frame == Frame::Whole { life_size(window) } else { (CLOSE_UP / window.x).min(3.0) };
    wanted.min((MAIL_PIXELS / (window.x * window.y)).sqrt()).min(MAIL_SIDE / window.x.max(window.y))
}

fn contents(bars: impl Iterator<Item = (Place, Bar)>) -> BTreeMap<LocaleId, Contents> {
    let mut contents: BTreeMap<LocaleId, Contents> = BTreeMap::new();
    let mut bars: Vec<_> = bars.collect();
    bars.sort_by_key(|(_, bar)| bar.look);
    for (place, bar) in bars {
        contents.entry(place.locale).or_default().bars.entry(place).or_default().push(bar);
    }
    contents
}

/// A close-up goes with the whole map, so it explains only what is in it and what could enter now.
fn foot(view: &View, scene: &Scene, story: &Story, frame: Frame) -> Vec<panel::Paragraph> {
    let (table, side) = (&view.table, view.side().unwrap_or(Side::Austrian));
    let (blocks, marks) = (legend::blocks(scene, side), legend::marks(scene, story, table.combat().is_some()));
    if frame != Frame::Whole {
        return vec![
            cartouche::reinforcements(view, table.turn().round),
            blocks.into_iter().chain(marks).collect(),
            legend::terrain(),
        ];
    }
    let objectives = legend::objectives(&table.board, &table.objectives_held(table.board.victory.side));
    vec![
        cartouche::reinforcements(view, u16::MAX),
        objectives,
        blocks.into_iter().chain(marks).collect(),
        legend::terrain(),
    ]
}
