//! Any text must be read without a panic, and what is understood must read back from its clean form unchanged.
#![no_main]
#![allow(dead_code, unused_imports, reason = "the order reader uses only a part of these modules")]

#[path = "../../src/orders/mod.rs"]
mod orders;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/scenario/mod.rs"]
mod scenario;
#[path = "../../src/text.rs"]
mod text;

use orders::{Numbered, Problems, Program, Written};
use scenario::Board;
use std::sync::LazyLock;

static BOARD: LazyLock<Board> = LazyLock::new(|| scenario::read(scenario::built_in("marengo").unwrap()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (lines, unread) = orders::read(&String::from_utf8_lossy(bytes), &BOARD);
    let clean = text::join(lines.iter().map(|line| line.line.written(&BOARD)), "\n");
    let (again, problems) = orders::read(&clean, &BOARD);
    assert_eq!(problems, [], "{clean}");
    let meaning = |lines: &[Numbered]| lines.iter().map(|line| line.line.clone()).collect::<Vec<_>>();
    assert_eq!(meaning(&lines), meaning(&again), "{clean}");

    let ((typed, misfits), (stored, _)) = (Program::compile(lines), Program::compile(again));
    assert_eq!((typed.instructions, typed.tests), (stored.instructions, stored.tests), "{clean}");
    std::hint::black_box(Problems::sorted([unread, misfits].concat()).to_string());
});
