//! Estafette adjudicates hidden-block wargames played by mail.
//!
//! This library reads the same game files as the `estafette` command, and plays them in memory: it touches no disk and
//! sends no mail. Orders, game files and JSON are passed as text, in the formats that the manual describes.
//!
//! ```
//! use estafette::{Game, Key, Setup, Side, Verdict};
//! use std::time::SystemTime;
//!
//! let (referee, austrian, french) = (Key::generate(), Key::generate(), Key::generate());
//! let setup = Setup::built_in("mill-brook")?
//!     .player(Side::Austrian, "Sample Austrian", &austrian.public())?
//!     .player(Side::French, "Sample French", &french.public())?;
//! let mut game = Game::refereed(setup, &referee, SystemTime::now())?;
//!
//! while let Some(&side) = game.waiting_for().first() {
//!     // A player needs only their own copy, which doesn't hold the other side's blocks.
//!     let copy = Game::read(&game.export(Some(side))?)?;
//!     let orders = copy.suggest(side, 7)?.expect("this side is asked");
//!     let key = if side == Side::Austrian { &austrian } else { &french };
//!     game.resolve(&copy.sign(&orders, key, SystemTime::now())?, &referee, SystemTime::now())?;
//! }
//!
//! assert_eq!(estafette::verify(&game.export(None)?)?.verdict(), Verdict::Verified);
//! # Ok::<(), estafette::Error>(())
//! ```
#![cfg_attr(not(feature = "unstable"), warn(missing_docs))]

// In the order of the design: a module uses only those above it. `docs/architecture.md` says what each is for.

mod parallel;
mod text;

mod crypto;
mod scenario;

mod rules;

mod orders;

mod error;
mod view;

mod bot;
mod reader;
mod seat;

mod record;
mod render;

mod play;

mod audit;
mod sparring;

mod adjudicator;

mod web;

mod mail;

mod api;
mod league;
mod store;

mod club;

mod cli;

pub use api::{Audit, Game, Key, Setup, View, verify};
pub use audit::Verdict;
#[doc(hidden)]
pub use cli::main as command_line;
pub use error::Error;
pub use scenario::Side;

/// The inner modules, for this project's tests, benchmarks and fuzzers. Any release may change them.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable {
    macro_rules! open {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }
    open!(adjudicator audit bot club crypto error league orders mail play reader record render rules scenario seat sparring);
    open!(parallel store text view web);
}
