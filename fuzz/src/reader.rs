//! Any text must be read as free words without a panic, and a reading that is legal must pass the strict check as it is.
#![no_main]

use estafette::unstable::adjudicator::Game;
use estafette::unstable::mail::Reply;
use estafette::unstable::rules::RuleSet;
use estafette::unstable::scenario::{self, Side};
use estafette_fuzz::play::{play, start};
use std::sync::LazyLock;

/// Each battle at its start and some turns in.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let mut games = Vec::new();
    for ((_, text), rules) in scenario::BUILT_IN.iter().zip([
        RuleSet::Standard,
        RuleSet::Standard,
        RuleSet::Standard,
        RuleSet::Basic,
    ]) {
        let mut game = start(scenario::read(text).unwrap(), rules);
        games.push(game.clone());
        for seed in 0..7 {
            play(&mut game, seed);
        }
        games.push(game);
    }
    games
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, text)) = bytes.split_first() else {
        return;
    };
    let game = &GAMES[usize::from(*choice) % GAMES.len()];
    let text = String::from_utf8_lossy(text);
    std::hint::black_box(
        Reply::of_text(&text, true)
            .contents(&game.terms().scenario)
            .ok(),
    );
    for side in Side::BOTH {
        if let Ok(understood) = game.understand_now(side, &text) {
            let again = game.understand_now(side, &understood.clean).unwrap();
            assert_eq!((&again.clean, again.doubts.len()), (&understood.clean, 0));
            assert!(game.check(side, &understood.clean).is_ok());
        }
    }
});
