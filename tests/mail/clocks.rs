//! Clocks in a club: their arithmetic, and all that must never cost a player a game.

use super::club::{CLOCK, Club, GAME, JOIN, SOUND, VERIFIED, at, has, words};

#[test]
fn a_bank_runs_down_and_gains_its_increment_up_to_the_cap() {
    // Joining at once makes 4 + 1 days, which the cap cuts to 4½.
    let mut club = Club::playing("--bank 4d --increment 1d --cap '4d 12h' --grace 6h");
    has(
        &club.last("ann"),
        "Your deadline: Monday 15 March 2027, 00:00 UTC.",
    );
    club.until("03-13 12:00");
    ["ann", "bob"]
        .into_iter()
        .for_each(|name| club.play(name, "pass"));
    // 4½ - 3 + 1 days.
    has(
        &club.last("ann"),
        "Your deadline: Tuesday 16 March 2027, 00:00 UTC.",
    );
    club.until("03-16 05:00");
    has(
        &words(&club.reply("ann", "status")[0]),
        "still count until Tuesday 16 March 2027, 12:00 UTC at least.",
    );
    ["ann", "bob"]
        .into_iter()
        .for_each(|name| club.play(name, "pass"));
    // Grace is no debt, so she has the increment.
    has(
        &club.last("ann"),
        "Your deadline: Wednesday 17 March 2027, 05:00 UTC.",
    );

    // Neither refused orders nor late ones nor late leave save her.
    club.until("03-17 10:00");
    has(
        &words(&club.deliver(&club.orders("ann", "mvoe"))[0]),
        "Your deadline: Wednesday 17 March 2027, 05:00 UTC.",
    );
    // The last call went out at 05:00, and gives 12 hours where the grace is less. The refusal starts those again.
    has(
        &club.last("ann"),
        "still count until Wednesday 17 March 2027, 17:00 UTC at least.",
    );
    club.now = at("03-17 22:01");
    club.reply("ann", "leave 2 days\norders\npass\nend");
    has(
        &club.verify(GAME, VERIFIED),
        "Ann Sample (Austrian) missed the deadline",
    );
    assert_eq!(club.table()[0], ("Bob Sample".to_owned(), 1.0));
}

#[test]
fn a_missed_deadline_can_pass_the_turn_and_answer_by_doctrine() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.start("--reply-time 6h --grace 0 --missed pass");
    ["ann", "bob"]
        .into_iter()
        .for_each(|name| club.play(name, "join"));
    // The last call goes out at the deadline, and runs until 06:00.
    club.until("03-11 06:00");
    has(&club.last("ann"), "after that the referee passes for you");
    club.until("03-11 06:01");
    has(
        &club.last("bob"),
        "Ann Sample (Austrian) missed the deadline",
    );
    club.play("bob", "pass");
    has(
        &club.last("ann"),
        "Your deadline: Thursday 11 March 2027, 12:01 UTC.",
    );
    club.play("ann", "move all from 2 to 4");
    assert!(club.view("bob").subject.ends_with("your orders"));
    club.until("03-12 00:01");
    club.until("03-12 00:02");
    has(&club.last("bob"), "Bob Sample (French) missed the deadline");
    has(&club.last("bob"), "[anywhere: doctrine steady]");
    club.verify(GAME, SOUND);
    club.until("03-22 00:00");
    club.verify(GAME, VERIFIED);
}

#[test]
fn two_who_never_join_both_lose_under_any_terms() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.start("--reply-time 6h --grace 0 --missed pass --bid");
    club.until("03-11 06:01");
    club.verify(GAME, VERIFIED);
    assert!(club.table().iter().all(|row| row.1 == 0.0));
    has(
        &club.folder.run("league standings judge").ok(),
        "final standings",
    );
}

#[test]
fn time_starts_only_once_the_mail_has_gone_out() {
    let mut club = Club::playing("--reply-time 6h --grace 0");
    club.post(&club.orders("ann", "pass"));
    for time in ["03-10 12:00", "03-10 23:00", "03-11 10:00"] {
        club.now = at(time);
        club.run("poll judge").ok();
    }
    has(&club.status(), "The mail to Bob Sample has not gone out.");
    club.poll();
    has(&club.status(), "Due from Bob Sample by 2027-03-11 16:00.");
}

#[test]
fn a_mail_that_was_refused_for_good_holds_the_clock_until_the_address_is_mended() {
    let mut club = Club::playing(CLOCK);
    club.post(&club.orders("ann", "pass"));
    club.run("poll judge").ok();
    let name = club
        .folder
        .list("judge/outbox")
        .into_iter()
        .find(|name| name.ends_with("-french.eml"))
        .unwrap();
    club.folder.write(
        &format!("judge/outbox/failed/{name}"),
        club.folder.read(&format!("judge/outbox/{name}")),
    );
    std::fs::remove_file(club.folder.path(&format!("judge/outbox/{name}"))).unwrap();
    club.struggle_until("03-11 12:00");
    has(&club.status(), "for 1 day: mail to Bob Sample has bounced");
    has(&club.status(), "The clock of Bob Sample has not started.");
    club.command(&format!(
        "moderate {GAME} address bob robert@game.test --reason Mistyped"
    ));
    has(&club.status(), "Due from Bob Sample by 2027-03-14 12:00.");
}

#[test]
fn a_pause_charges_no_downtime_and_ends_with_at_least_a_day() {
    let mut club = Club::playing(CLOCK);
    club.now = at("03-17 12:00");
    club.command(&format!("moderate {GAME} pause --reason 'A dispute'"));
    has(
        &words(&club.deliver(&club.orders("ann", "pass"))[0]),
        "paused the game",
    );
    club.until("03-18 12:00");
    club.command(&format!("moderate {GAME} resume --reason Settled"));
    has(
        &club.last("ann"),
        "Your deadline: Sunday 21 March 2027, 12:00 UTC.",
    );

    club.until("03-21 23:00");
    club.command(&format!("moderate {GAME} pause --reason 'Another dispute'"));
    club.command(&format!("moderate {GAME} resume --reason 'Settled again'"));
    has(&club.status(), "Due from Ann Sample by 2027-03-22 23:00.");
    club.verify(GAME, SOUND);
}

#[test]
fn leave_has_an_allowance_and_goes_on_into_the_next_round() {
    let mut club = Club::playing("--reply-time 1d --leave 5d --system double-round-robin");
    has(
        &words(club.reply("bob", "leave 6 days").last().unwrap()),
        "the leave that is left is 5 days",
    );
    club.reply("bob", "Please leave for 4 days.");
    club.until("03-11 12:00");
    club.play("ann", "resign");
    // Three days of his leave are left, and then he has his day.
    has(
        &words(&club.view("bob")),
        "Your deadline: Monday 15 March 2027, 12:00 UTC. You are on leave until Sunday 14",
    );
    club.play("ann", JOIN);
    club.until("03-15 12:00");
    club.play("bob", JOIN);
    club.verify("judge/games/season-1-round-02-game-01.toml", SOUND);
}

#[test]
fn a_player_may_take_leave_50_times() {
    let mut club = Club::playing("--reply-time 1d --leave 5d");
    let leave = |name: &str| format!("moderate {GAME} leave {name} 1 hour --reason Sample");
    for _ in 0..50 {
        // The same act at the same instant would be a repeat.
        club.now += chrono::TimeDelta::seconds(1);
        club.run(&leave("bob")).ok();
    }
    has(
        &words(club.reply("bob", "leave 1 hour").last().unwrap()),
        "leave may be taken 50 times in a game",
    );
    club.run(&leave("ann")).ok();
    club.verify(GAME, SOUND);
}

#[test]
fn leave_can_be_taken_during_a_bye() {
    // Ann has the first bye, and then meets Bob.
    let mut club = Club::new(None, &["ann", "bob", "cat"]);
    club.start("--reply-time 1d --leave 5d --bid");
    has(&club.ask("ann", "leave 6 days"), "up to 5 days");
    has(
        &club.ask("ann", "leave 5 days"),
        "on leave until Monday 15 March 2027, 12:00 UTC",
    );
    club.command(&format!("moderate {GAME} forfeit cat --reason Sample"));
    has(
        &club.to("cat").into_iter().map(words).collect::<String>(),
        "before the sides were given, and Bob Sample wins",
    );
    has(&club.status(), "Due from Ann Sample by 2027-03-16 12:00.");
}
