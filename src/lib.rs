//! Estafette adjudicates hidden-block wargames played by mail.
//!
//! The supported interfaces are the `estafette` command, its order language and its file formats. The modules below are
//! public only for the project's own tests and benchmarks: they are **unstable**, and may change in any release.
//! `docs/architecture.md` shows how they fit together.

#[doc(hidden)]
pub mod adjudicator;
#[doc(hidden)]
pub mod audit;
#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod club;
#[doc(hidden)]
pub mod crypto;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod league;
#[doc(hidden)]
pub mod orders;
mod parallel;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod post;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod seat;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod web;

#[cfg(test)]
extern crate self as estafette;
#[cfg(test)]
#[path = "../tests/leaks/mod.rs"]
mod leaks;
