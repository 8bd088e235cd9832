//! The roll against a bridge matches its table (A3.3), with the engine, the dice and the numbers of a real game.

use estafette::unstable::crypto::{Digest, GameId, die};
use estafette::unstable::rules::{Blow, Event, SpecialEvent, Table};
use estafette::unstable::scenario::{self, Board, Scenario, Side};
use std::num::NonZeroU8;
use std::sync::Arc;

const ROLLS: u32 = 300_000;

#[derive(Default)]
struct Tally {
    rolls: u32,
    harmless: u32,
    damaged: u32,
    damage: u32,
    disabled: u32,
    engineers_lost: u32,
    destroyed: u32,
}

/// A French turn about to open. The target has all the engineers, so that there is always one to lose.
fn opening() -> Table {
    let mut scenario =
        Scenario::clone(&scenario::read(scenario::built_in("aspern-essling").unwrap()).unwrap());
    let crossing = scenario.crossing.as_mut().unwrap();
    crossing.target = crossing.bridges[0].name.clone();
    (
        crossing.bridges[0].points,
        crossing.bridges[0].engineers,
        crossing.bridges[1].engineers,
    ) = (200, 3, 0);
    let mut table = Table::new(Arc::new(Board::new(scenario).unwrap()));
    table.open_turn(1, Side::French);
    table
}

impl Tally {
    fn add_round(&mut self, mut table: Table, seed: u32) {
        let (game, mut thrown) = (GameId([9; 16]), 0);
        let mut roll = Digest([0; 32]);
        roll.0[..4].copy_from_slice(&seed.to_be_bytes());
        let events = table.roll(&mut |sides| {
            thrown += 1;
            die(game, roll, thrown - 1, NonZeroU8::new(sides).unwrap())
        });
        let mut before = 0;
        for event in events {
            match event {
                Event::Special(SpecialEvent::Worked { points, .. }) => before = points,
                Event::Special(SpecialEvent::Struck { blow, points, .. }) => {
                    self.add_roll(&blow, before, points)
                }
                _ => {}
            }
        }
        let bridges = table.bridges().unwrap();
        self.engineers_lost += u32::from(3 - bridges.engineers());
        self.destroyed += u32::from(bridges.each[0].destroyed);
    }

    fn add_roll(&mut self, blow: &Blow, before: u16, after: u16) {
        self.rolls += 1;
        let left = match blow {
            Blow::None => {
                self.harmless += 1;
                before
            }
            Blow::Damaged(throw) => {
                self.damaged += 1;
                self.damage += u32::from(throw.total());
                before.saturating_sub(throw.total())
            }
            Blow::Disabled { throw, .. } => {
                self.disabled += 1;
                before.min(100).saturating_sub(throw.total())
            }
        };
        assert_eq!(after, left, "{blow:?} from {before}");
    }
}

/// Within 3.5 standard errors, which fair dice miss once in 2,000 seeds.
#[track_caller]
fn assert_mean(what: &str, sum: u32, samples: u32, expected: f64, variance: f64) {
    let (found, margin) = (
        f64::from(sum) / f64::from(samples),
        3.5 * (variance / f64::from(samples)).sqrt(),
    );
    println!("{what}: {found:.5} of {samples}, expected {expected} ± {margin:.5}");
    assert!(
        (found - expected).abs() <= margin,
        "{what}: {found}, not {expected} ± {margin}"
    );
}

#[test]
fn the_bridge_roll_matches_its_table() {
    let (table, mut tally) = (opening(), Tally::default());
    for seed in 0..ROLLS / 3 {
        tally.add_round(table.clone(), seed);
    }
    // A round breaks off when the bridge is destroyed, or a block must be shown.
    assert!(tally.rolls > ROLLS / 100 * 98);
    for (what, count, share) in [
        ("no effect", tally.harmless, 0.7),
        ("damaged", tally.damaged, 0.2),
        ("disabled", tally.disabled, 0.1),
        ("engineer lost", tally.engineers_lost, 0.021),
        ("destroyed", tally.destroyed, 0.001),
    ] {
        assert_mean(what, count, tally.rolls, share, share * (1.0 - share));
    }
    let variance_of_2d10 = 16.5;
    assert_mean(
        "damage",
        tally.damage,
        tally.damaged,
        11.0,
        variance_of_2d10,
    );
}
