//! Whole seasons in memory, with all that can go wrong going wrong at once. The seed decides everything.
//!
//! `ESTAFETTE_SEEDS=17..18 cargo test --test suite simulation::seasons -- --nocapture` tells the story of one.

mod checks;
mod disk;
mod players;
mod post;
mod storm;
mod world;

use crate::common;
use estafette::unstable::club::ForfeitCondition;
use estafette::unstable::parallel;
use std::ops::Range;
use world::World;

/// `usual`, unless the environment names others.
fn seeds_or(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("ESTAFETTE_SEEDS") else {
        return usual;
    };
    let (first, end) = range
        .split_once("..")
        .expect("ESTAFETTE_SEEDS is like 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Fails with every seed that does. A single season tells its story, and gives no tally.
fn play_all(seeds: Range<u64>, takes_back: bool) -> Option<checks::Tally> {
    let is_told = seeds.end - seeds.start == 1;
    let outcomes = parallel::map(seeds.clone().count(), |number| {
        let seed = seeds.start + number as u64;
        let mut world = World::new(seed, None, is_told);
        for player in &mut world.players {
            player.takes_back = takes_back;
        }
        world.run().map_err(|fault| format!("seed {seed}: {fault}"))
    });
    let faults: Vec<_> = outcomes
        .iter()
        .filter_map(|outcome| outcome.clone().err())
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let total = outcomes.into_iter().flatten().reduce(checks::Tally::add);
    println!("{total:?}");
    total.filter(|_| !is_told)
}

#[test]
fn seasons_are_fair_and_end_whatever_goes_wrong() {
    let total = play_all(seeds_or(common::seeds(100, 5000)), false);
    assert!(total.is_none_or(|total| total.forfeits > 0 && total.played_out > 0));
}

#[test]
fn seasons_with_take_backs_are_fair_too() {
    let total = play_all(seeds_or(common::seeds(12, 500)), true);
    assert!(total.is_none_or(|total| total.take_backs > 0));
}

fn pass(seeds: &[u64]) {
    for &seed in seeds {
        let outcome = World::new(seed, None, false).run();
        assert_eq!(outcome.err(), None, "seed {seed}");
    }
}

/// In these seasons a mail first fails while the clock is a year ahead.
#[test]
fn a_wrong_clock_keeps_no_mail_waiting() {
    pass(&[1526, 1612]);
}

/// In these seasons the whole club is restored, and a player answers a mail of the lost history while mail is rationed.
#[test]
fn a_reply_to_a_lost_history_is_answered() {
    pass(&[680, 1013, 1451, 1916, 3372, 4402, 4787]);
}

/// In these seasons an old mail is fetched between a read-back and its `confirm`, in the grace.
#[test]
fn a_mail_that_is_fetched_late_costs_no_game() {
    pass(&[2132, 2595, 4534]);
}

/// In this season the state is lost while the mailbox is down and the clock has just been a year ahead.
#[test]
fn a_wrong_clock_hides_no_mail_after_a_loss_of_state() {
    pass(&[3797]);
}

/// In this season a crash leaves the state behind the club's own copy, and the game is then restored to match the state.
#[test]
fn an_old_file_that_matches_an_old_state_is_mended() {
    pass(&[4585]);
}

/// In this season forged mail in a player's name is answered during their grace.
#[test]
fn a_forger_uses_up_no_grace() {
    pass(&[4786]);
}

/// In these seasons the fourth answer since a last call is a read-back.
#[test]
fn orders_that_are_read_back_in_the_grace_have_time_to_be_confirmed() {
    pass(&[706, 1610]);
}

/// In this season the state and the log are lost, so a request and its `confirm` are fetched again, turns later.
#[test]
fn an_old_request_for_a_take_back_is_not_made_again() {
    play_all(392..393, true);
}

/// In this season a view is delayed, and five days later so are the last call and a refusal.
#[test]
fn an_old_warning_of_delay_hides_no_new_one() {
    play_all(232..233, true);
}

/// In this season the last mail is refused for good in words that blame the club, and there is no other to send.
#[test]
fn a_last_mail_that_is_always_refused_is_given_up() {
    pass(&[2745]);
}

/// The first seed that fails must do so for the right reason.
fn fails_without(condition: ForfeitCondition, faults: &[&str]) {
    let fault = (0..300).find_map(|seed| World::new(seed, Some(condition), false).run().err());
    let fault = fault.unwrap_or_else(|| panic!("no season notices that {condition:?} is left out"));
    assert!(
        faults.iter().any(|expected| fault.contains(expected)),
        "{fault}"
    );
}

#[test]
fn it_fails_without_proof_of_delivery() {
    fails_without(ForfeitCondition::MailDelivered, &[checks::UNFAIR]);
}

#[test]
fn it_fails_without_the_last_call() {
    fails_without(ForfeitCondition::LastCall, &[checks::UNFAIR]);
}

#[test]
fn it_fails_without_reading_the_mailbox_to_its_end() {
    fails_without(ForfeitCondition::MailboxRead, &[checks::UNFAIR]);
}

#[test]
fn it_fails_without_making_sure_of_the_latest_file() {
    fails_without(
        ForfeitCondition::LatestFile,
        &[checks::UNFAIR, checks::SECOND_HISTORY, checks::ENDLESS],
    );
}

#[test]
fn it_fails_without_doubting_the_clock() {
    fails_without(ForfeitCondition::TimeBelieved, &[checks::UNFAIR]);
}
