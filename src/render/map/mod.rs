//! The map, as SVG and PNG, in the manner of a period battle plan.
//!
//! `plan` scales the board, `layout` fits each locale's contents inside it, `scene` draws the layers and `page` frames
//! them. A game is drawn from a [`View`] alone, and faces come only through `bar::Look`.

mod approach;
mod bar;
mod caption;
mod cartouche;
mod colour;
mod font;
mod geometry;
mod layout;
mod legend;
mod names;
mod page;
mod panel;
mod plan;
mod raster;
mod room;
mod scene;
mod scenery;
mod svg;
mod symbols;

pub use raster::png;

use crate::scenario::{Board, LocaleId, Side};
use bar::{Bar, Look};
use layout::Contents;
use page::Page;
use plan::Plan;
use scene::{Detail, Scene};
use std::collections::BTreeMap;

/// A scenario alone, with its set-up. `None` if the board has no outlines.
pub fn field(board: &Board) -> Option<String> {
    let plan = Plan::new(board)?;
    let mut contents: BTreeMap<LocaleId, Contents> = BTreeMap::new();
    for group in &board.groups {
        let inactive = group.side == Side::French && board.activation.is_some();
        for &locale in &group.setup {
            let bar = Bar::of(Look { inactive, ..Look::plain(group.side, None) }, 1);
            contents.entry(locale).or_default().bars.entry(locale.reserve()).or_default().push(bar);
        }
    }
    let scene = Scene::new(&plan, plan.bounds, Detail::Full, contents);
    let bars = scene.layouts.iter().flat_map(|layout| &layout.bars).map(|(_, bar)| &bar.thing);
    let blocks = legend::blocks(bars).into_iter().chain(legend::faces(Side::Austrian)).chain(legend::country(&plan));
    let foot = vec![cartouche::armies(board), legend::objectives(board, &[]), legend::terrain(), blocks.collect()];
    let zoom = (1200.0 / plan.bounds.size.x.max(plan.bounds.size.y)).clamp(1.0, 2.0);
    Some(Page { title: board.title.clone(), zoom, head: cartouche::of_field(board), foot }.draw(&scene, |_| Vec::new()))
}
