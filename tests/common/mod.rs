//! What the tests share: games in memory, and a folder in which to run the binary.
#![allow(dead_code, reason = "each test program uses its own part of this")]

pub mod cli;
mod game;

pub use game::*;
