//! A forfeit needs evidence: the last call, bounces, kept mail and wrong clocks.

use super::club::{CLOCK, Club, GAME, LONE, SOUND, VERIFIED, at, has, words};
use super::letter;
use chrono::TimeDelta;
use estafette::unstable::mail::Incoming;

pub fn bounce(mail: &Incoming, fields: &str) -> Vec<u8> {
    let sample = include_str!("../samples/mail/bounce.eml").replace("\r\n", "\n");
    let report = sample.replace("Action: @ACTION@\nStatus: 4.2.2", fields);
    report
        .replace("@ACTION@", "report")
        .replace("@ID@", mail.id.as_ref().unwrap())
        .into_bytes()
}

#[test]
fn a_last_call_goes_out_at_the_deadline_and_the_grace_counts_from_it() {
    let mut club = Club::playing("--reply-time 3d --grace 1d");
    club.until("03-13 06:00");
    assert_eq!(
        (
            club.count("ann", "Reminder"),
            club.count("ann", "LAST CALL")
        ),
        (1, 0)
    );
    // The poll is five hours late.
    club.now = at("03-13 17:00");
    club.poll();
    has(
        &club.last("ann"),
        "Your orders still count until Sunday 14 March 2027, 17:00 UTC; after that you forfeit",
    );
    has(&club.last("ann"), "YOUR BLOCKS");
    has(
        &club.status(),
        "LATE: Ann Sample, by 5 hours. The last call runs until 2027-03-14 17:00.",
    );
    club.until("03-14 17:00");
    club.verify(GAME, SOUND);
    club.until("03-14 17:01");
    has(
        &club.verify(GAME, VERIFIED),
        "Ann Sample (Austrian) missed the deadline",
    );
    assert_eq!(
        (
            club.count("ann", "Reminder"),
            club.count("ann", "LAST CALL")
        ),
        (1, 1)
    );
    has(
        &club.told(),
        "Ann Sample missed the deadline and the last call",
    );
    assert!(!club.folder.read(GAME).contains("remind"));
}

#[test]
fn a_refusal_in_the_grace_leaves_time_to_mend_it_but_not_for_ever() {
    let mut club = Club::playing(CLOCK);
    for time in ["03-13 23:00", "03-14 10:00", "03-14 21:00", "03-15 08:00"] {
        club.until(time);
        has(
            &words(&club.deliver(&club.orders("ann", "mvoe"))[0]),
            "Refused",
        );
    }
    club.until("03-15 09:00");
    club.verify(GAME, SOUND);
    club.until("03-15 09:01");
    club.verify(GAME, VERIFIED);
}

#[test]
fn a_bounce_holds_the_game_for_14_days_after_the_moderator_is_told() {
    let mut club = Club::playing(CLOCK);
    club.post(&bounce(&club.view("ann"), "Action: failed"));
    club.try_poll().fails(0, "A mail to ann@game.test");
    club.until("03-24 12:00");
    has(
        &club.status(),
        "for 11 days: mail to Ann Sample has bounced (that counts until 2027-03-24 12:00)",
    );
    assert_eq!(club.count("moderator", "not delivered"), 1);
    has(&club.told(), "Held now: game");
    // Then she gets one more last call.
    club.until("03-25 06:00");
    assert_eq!(club.count("ann", "LAST CALL"), 2);
    club.verify(GAME, SOUND);
    club.until("03-26 00:00");
    club.verify(GAME, VERIFIED);
}

#[test]
fn a_bounce_is_known_by_its_reply_code_if_the_provider_replaced_our_message_id() {
    let mut club = Club::playing(CLOCK);
    let view = club.view("ann");
    let mail = format!(
        "From: MAILER-DAEMON@game.test\n\nNo such user.\n\nMessage-ID: <1@provider.test>\n\n{}",
        view.body
    );
    club.post(mail.as_bytes());
    club.struggle_until("03-16 00:00");
    has(&club.status(), "mail to Ann Sample has bounced");
}

#[test]
fn a_warning_of_delay_is_no_failure_and_hides_none() {
    let plain = |view: &Incoming, subject: &str, text: &str| {
        let returned = format!(
            "Message-ID: <{}>\n\nAction: failed",
            view.id.as_ref().unwrap()
        );
        format!("From: mailer-daemon@game.test\nSubject: {subject}\n\n{text}\n\n{returned}\n")
            .into_bytes()
    };
    let view = Club::playing(CLOCK).view("ann");
    for (mail, has_failed) in [
        (bounce(&view, "Action: failed\nStatus: 4.2.2"), Some(true)),
        (bounce(&view, "Action: expired"), Some(true)),
        (bounce(&view, "Status: 5.1.1"), Some(true)),
        (bounce(&view, "Diagnostic-Code: smtp; 550 no"), Some(true)),
        (bounce(&view, "ACTION: Delayed\nStatus: 4.4.1"), Some(false)),
        (bounce(&view, "Action: relayed"), None),
        (
            plain(
                &view,
                "Warning: message delayed 24 hours",
                "No action is required.",
            ),
            Some(false),
        ),
        (
            plain(
                &view,
                "Your mail",
                "It has not yet been delivered. We will keep trying.",
            ),
            Some(false),
        ),
        (
            plain(
                &view,
                "failure notice",
                "After a long delay, I've given up.",
            ),
            Some(true),
        ),
        (
            plain(&view, "Undeliverable", "The address was not found."),
            Some(true),
        ),
    ] {
        let read =
            estafette::unstable::mail::Delivery::read(&Incoming::parse(&mail).unwrap(), &mail);
        assert_eq!(
            read.map(|report| report.has_failed),
            has_failed,
            "{}",
            String::from_utf8_lossy(&mail)
        );
    }

    let mut club = Club::playing(CLOCK);
    let view = club.view("ann");
    club.deliver(&plain(
        &view,
        "Warning: message delayed",
        "We will keep trying.",
    ));
    assert!(!club.status().contains("BOUNCED") && club.told().is_empty());
    club.struggle_until("03-15 00:00");
    has(
        &club.status(),
        "mail to Ann Sample is delayed on its way (that counts until 2027-03-15 12:00)",
    );
    club.post(&bounce(&view, "Action: expired"));
    club.try_poll();
    has(&club.status(), "BOUNCED: mail to ann@game.test");
    has(&club.told(), "was not delivered");
}

/// Ann's server warns that the club's latest mail to her is delayed.
fn warn_of_delay(club: &mut Club) {
    let report = bounce(club.to("ann").last().unwrap(), "Action: delayed");
    let own_id = format!("<{}@mx.", club.now.timestamp());
    let report = String::from_utf8(report).unwrap();
    club.post(report.replace("<report@mx.", &own_id).as_bytes());
    club.try_poll();
}

#[test]
fn a_delayed_last_call_holds_the_game_afresh_but_a_repeated_warning_does_not() {
    let mut club = Club::playing(CLOCK);
    warn_of_delay(&mut club);
    club.struggle_until("03-14 00:00");
    assert_eq!(club.count("ann", "LAST CALL"), 1);
    warn_of_delay(&mut club);
    club.struggle_until("03-16 00:00");
    warn_of_delay(&mut club);
    club.struggle_until("03-19 00:00");
    has(&club.status(), "(that counts until 2027-03-19 00:00)");
    club.verify(GAME, SOUND);
    club.struggle_until("03-19 12:00");
    club.verify(GAME, VERIFIED);
}

#[test]
fn a_delayed_refusal_in_the_grace_holds_the_game_afresh_but_not_for_ever() {
    let mut club = Club::playing(CLOCK);
    club.until("03-13 18:00");
    warn_of_delay(&mut club);
    for time in ["03-17 00:00", "03-21 00:00", "03-25 00:00", "03-29 00:00"] {
        club.struggle_until(time);
        club.post(&club.orders("ann", "mvoe"));
        club.try_poll();
        has(&club.last("ann"), "Refused");
        warn_of_delay(&mut club);
    }
    club.struggle_until("03-30 00:00");
    club.verify(GAME, SOUND);
    club.struggle_until("03-30 12:00");
    club.verify(GAME, VERIFIED);
}

/// Ann's orders come at 13:00, and the poll that takes them has a wrong clock.
fn with_one_wrong_poll(error: TimeDelta) -> Club {
    let mut club = Club::playing(CLOCK);
    club.new_game("g", "cat", "dan");
    club.now = at("03-10 13:00");
    club.post(&club.orders("ann", "pass"));
    club.now += error;
    club.try_poll();
    has(
        &club.last("bob"),
        "Your deadline: 3 days after this mail went out",
    );
    club.now = at("03-10 13:06");
    club.poll();
    has(&club.status(), "Due from Bob Sample by 2027-03-13 13:06.");
    has(&club.status(), "Due from Cat Sample by 2027-03-13 12:00.");
    club
}

#[test]
fn one_poll_with_a_clock_four_days_behind_changes_no_deadline() {
    let mut club = with_one_wrong_poll(TimeDelta::days(-4));
    has(&club.told(), "The clock has gone back");
    club.until("03-13 13:00");
    club.play("bob", "pass");
    assert!(!club.folder.read(GAME).contains("2027-03-06"));
}

#[test]
fn one_poll_with_a_clock_a_year_ahead_changes_no_deadline_and_spoils_nothing() {
    let mut club = with_one_wrong_poll(TimeDelta::days(366));
    for file in [
        GAME,
        LONE,
        "judge/league/season-1.toml",
        "judge/state/club.json",
    ] {
        assert!(!club.folder.read(file).contains("2028-"), "{file}");
    }
    club.until("03-14 18:00");
    has(
        &club.verify(GAME, VERIFIED),
        "Bob Sample (French) missed the deadline",
    );
}

#[test]
fn a_clock_that_was_a_year_ahead_for_several_polls_is_recovered_from() {
    let mut club = Club::playing(CLOCK);
    club.post(&club.orders("ann", "pass"));
    for minutes in [0, 5, 10] {
        club.now = at("03-10 13:00") + TimeDelta::days(366) + TimeDelta::minutes(minutes);
        club.poll();
    }
    club.now = at("03-10 14:00");
    club.struggle_until("03-12 08:00");
    has(&club.last("bob"), "The referee's clock had been wrong");
    has(&club.status(), "Due from Bob Sample by 2027-03-14");
}

#[test]
fn orders_put_into_the_inbox_count_from_then_however_late_the_poll() {
    let mut club = Club::playing("--reply-time 3d --grace 0");
    club.until("03-13 09:00");
    club.folder
        .write("judge/inbox/orders.eml", club.orders("ann", "pass"));
    let file = std::fs::File::options()
        .write(true)
        .open(club.folder.path("judge/inbox/orders.eml"));
    file.unwrap()
        .set_modified(at("03-13 10:00").into())
        .unwrap();
    club.now = at("03-14 10:00");
    club.poll();
    has(&club.last("ann"), "Receipt");
    has(&club.folder.read(GAME), "time = \"2027-03-13T10:00:00Z\"");
}

#[test]
fn kept_mail_holds_only_the_games_that_it_may_bear_on() {
    let mut club = Club::lone_game();
    club.new_game("damaged", "cat", "dan");
    club.new_game("third", "eve", "fay");
    // Cat's game can't be mended, and Ann's can't be written, since a folder is in the way of its lock.
    let cats = club.orders("cat", "pass");
    club.folder.write("judge/games/damaged.toml", "");
    club.remove(&format!("judge/state/latest/{}.toml", club.code("cat")));
    club.remove("judge/games/.g.toml.lock");
    club.folder.write("judge/games/.g.toml.lock/x", "");
    club.struggle_until("03-13 06:00");
    club.post(&cats);
    club.post(&club.orders("ann", "pass"));
    club.struggle_until("03-15 00:00");
    club.verify(LONE, SOUND);
    has(&club.status(), "a mail in inbox/ may be from Ann Sample");
    has(
        &club.verify("judge/games/third.toml", VERIFIED),
        "Eve Sample (Austrian) missed the deadline",
    );
    club.remove("judge/games/.g.toml.lock");
    club.poll();
    has(&club.last("ann"), "Receipt");
}

#[test]
fn mail_is_taken_in_order_though_the_club_also_holds_a_direct_game() {
    let mut club = Club::playing(CLOCK);
    let players = "--austrian a@game.test --french f@game.test --french-key french.key.pub";
    club.command(&format!(
        "new judge/games/direct.toml --direct --scenario skirmish.toml {players}"
    ));
    // The later mail has a game file attached, as a reply with the whole mail forwarded does.
    let view = club.view("ann");
    club.post(&club.orders("ann", "pass\nsay alpha"));
    let second = String::from_utf8(letter("ann", "orders\nsay omega\nend", Some(&view))).unwrap();
    let (head, body) = second.split_once("Content-Type").unwrap();
    let attached = format!(
        "Content-Disposition: attachment\r\nContent-Type: application/toml\r\n\r\n{}",
        view.game_file().unwrap()
    );
    club.deliver(format!("{head}Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type{body}\r\n--b\r\n{attached}\r\n--b--").as_bytes());
    let game = club.folder.read(GAME);
    assert!(game.find("alpha").unwrap() < game.find("omega").unwrap());
}

#[test]
fn a_club_that_is_polled_once_a_day_has_deadlines_and_gives_back_what_it_kept_a_player_waiting() {
    let mut club = Club::playing(CLOCK);
    let poll_on = |club: &mut Club, days: std::ops::RangeInclusive<u32>| {
        for day in days {
            club.now = at(&format!("03-{day} 12:00"));
            club.poll();
        }
    };
    poll_on(&mut club, 11..=12);
    club.now = at("03-12 14:00");
    club.post(&club.orders("ann", "mvoe"));
    poll_on(&mut club, 13..=13);
    has(
        &club.to("ann").into_iter().map(words).collect::<String>(),
        "The time that you have waited for this answer is added",
    );
    has(&club.status(), "Due from Ann Sample by 2027-03-14 10:00.");
    // The last call of the 14th runs out at midnight. The poll of the 15th sees that, and that of the 16th agrees.
    poll_on(&mut club, 14..=15);
    club.verify(GAME, SOUND);
    poll_on(&mut club, 16..=16);
    has(
        &club.verify(GAME, VERIFIED),
        "The referee was down for 22 hours",
    );
}

#[test]
fn forged_mail_does_not_use_up_the_time_that_a_player_gets_back() {
    let mut club = Club::playing(CLOCK);
    // Each of these waits 13 hours for its answer, which is more than this club's `down_after`.
    let answer_late = |club: &mut Club, mail: &[u8]| {
        club.post(mail);
        club.now += TimeDelta::hours(13);
        club.try_poll();
        club.try_poll();
    };
    for _ in 0..4 {
        answer_late(&mut club, &letter("ann", "moves 1", None));
    }
    // Three of them count: 39 hours after the 13th at noon.
    has(&club.status(), "Due from Ann Sample by 2027-03-15 03:00.");
    let own = club.orders("ann", "mvoe");
    answer_late(&mut club, &own);
    has(&club.status(), "Due from Ann Sample by 2027-03-15 16:00.");
}

#[test]
fn a_timeout_waits_for_the_evidence_on_both_whom_it_names() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.start(CLOCK);
    club.post(&bounce(&club.view("bob"), "Action: failed"));
    club.struggle_until("03-20 00:00");
    club.verify(GAME, SOUND);
    club.play("bob", "join");
    club.until("03-20 06:00");
    let report = club.verify(GAME, VERIFIED);
    has(&report, "UTC: Ann Sample (Austrian) missed the deadline");
}
