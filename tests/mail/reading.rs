//! Reading a mailbox whose server misbehaves, and giving each mail a disposition.

use super::club::{CLOCK, Club, GAME, SOUND, VERIFIED, has, words};
use super::letter;
use super::scripted::Withheld;

#[test]
fn orders_that_came_through_a_forwarder_are_carried_out() {
    let mut club = Club::new(None, &["bob"]);
    club.folder.run("keygen ann.key").ok();
    club.add("ann", "--key ann.key.pub");
    club.start(CLOCK);
    let headers = [
        "List-Id: <club.game.test>",
        "List-Unsubscribe: <mailto:x@game.test>",
        "Precedence: bulk",
    ];
    for (header, orders) in headers.into_iter().zip(["join", "pass", "pass"]) {
        for name in ["bob", "ann"] {
            let mails =
                club.deliver(&[header.as_bytes(), b"\r\n", &club.orders(name, orders)].concat());
            has(&mails.iter().map(words).collect::<String>(), "Receipt");
        }
    }
    let forwarded = |mail: Vec<u8>| [b"List-Id: <club.game.test>\r\n", &mail[..]].concat();
    has(
        &words(&club.deliver(&forwarded(club.orders("bob", "mvoe")))[0]),
        "Refused",
    );
    assert!(
        club.deliver(&forwarded(letter("news", "Help\nUnsubscribe", None)))
            .is_empty()
    );
}

#[test]
fn every_mail_has_a_disposition_which_is_logged() {
    let mut club = Club::playing(CLOCK);
    let pass = club.orders("ann", "pass");
    let away = [
        b"Auto-Submitted: auto-replied\r\n",
        &letter("bob", "Away", None)[..],
    ]
    .concat();
    for (mail, disposition) in [
        (
            club.orders("ann", "mvoe"),
            "mail from ann@game.test: refused: answered \"Refused\"",
        ),
        (pass.clone(), "accepted Austrian orders"),
        (pass, "mail from ann@game.test: ignored: it has come before"),
        (away, "mail from bob@game.test: ignored: it is automatic"),
        (
            letter("spam", "Buy now", None),
            "mail from spam@game.test: ignored: it is from no player",
        ),
        (
            letter("mailer-daemon", "Failed", None),
            "ignored: it reports on no mail of ours",
        ),
        (vec![0xff, 0], "mail from nobody: ignored: it is no mail"),
    ] {
        let logged = |club: &Club| {
            club.folder
                .read("judge/state/mail.log")
                .matches("\"disposition\"")
                .count()
        };
        let before = logged(&club);
        club.post(&mail);
        has(&club.try_poll().ok(), disposition);
        assert_eq!(logged(&club), before + 1);
    }
    let log = club.folder.read("judge/state/mail.log");
    assert!(
        estafette::unstable::adjudicator::Token::all_in(&log)
            .next()
            .is_none()
    );
}

#[test]
#[ignore = "needs openssl"]
fn a_mail_that_can_never_be_fetched_blocks_no_other_and_is_asked_for_again() {
    for how in [Withheld::Refused, Withheld::HangsUp] {
        let mut club = Club::online("");
        club.until("03-13 18:00");
        club.post(&club.orders("ann", "pass"));
        club.script().withhold(how);
        club.now += chrono::TimeDelta::hours(1);
        club.post(&letter("bob", "status", None));
        club.try_poll().ok();
        has(&club.last("bob"), "At your request");
        // The first last call has run out by now.
        club.struggle_until("03-14 07:00");
        assert_eq!(
            (
                club.count("ann", "LAST CALL"),
                club.count("moderator", "can't be read")
            ),
            (2, 1)
        );
        has(
            &club.last("ann"),
            "the referee doesn't have them: send them again",
        );
        club.struggle_until("03-14 19:00");
        club.verify(GAME, SOUND);
        club.struggle_until("03-14 19:01");
        club.verify(GAME, VERIFIED);
    }
}

#[test]
#[ignore = "needs openssl"]
fn a_mail_that_comes_without_its_body_is_fetched_again() {
    let mut club = Club::online("");
    club.post(&club.orders("ann", "pass"));
    club.script().withhold(Withheld::NoBody);
    club.write("bob", "status");
    club.script().withheld.clear();
    club.until("03-10 13:00");
    has(&club.last("ann"), "Receipt");
    assert!(club.told().is_empty());
}

#[test]
#[ignore = "needs openssl"]
fn a_warning_from_the_server_is_only_a_warning() {
    let mut club = Club::online("");
    club.script().warning = Some("* NO [ALERT] Mailbox is 98% full");
    club.post(&club.orders("ann", "pass"));
    club.try_poll()
        .fails(0, "The mail server warns: Mailbox is 98% full");
    has(&club.last("ann"), "Receipt");
    club.script().warning = Some("* NO [ALERT] Mailbox is 99% full");
    club.play("bob", "pass");
    assert_eq!(club.count("moderator", "warns"), 1);
}

#[test]
#[ignore = "needs openssl"]
fn a_spam_folder_is_known_by_its_name() {
    let mut club = Club::online("");
    for (folder, name) in ["INBOX.spam", "INBOX.Junk", "Junk E-mail", "Bulk"]
        .into_iter()
        .zip(["ann", "bob", "ann", "bob"])
    {
        let mail = club.orders(name, &format!("pass\nsay from {folder}"));
        club.script().deliver(folder, &mail, club.now);
        club.poll();
        has(&club.folder.read(GAME), folder);
    }
    let mail = club.orders("ann", "resign");
    club.script().deliver("INBOX.Archive", &mail, club.now);
    club.poll();
    club.verify(GAME, SOUND);
}

#[test]
#[ignore = "needs openssl"]
fn a_server_that_hangs_is_said_to_have_timed_out_and_nobody_forfeits() {
    let mut club = Club::online("");
    let settings = club.folder.read("judge/club.toml");
    club.folder.write(
        "judge/club.toml",
        settings.replace("[imap]", "[imap]\ntimeout_seconds = 1"),
    );
    club.until("03-13 18:00");
    for (command, time) in [("LOGIN", "03-14 06:00"), ("UID SEARCH", "03-14 12:00")] {
        club.script().hangs_at = Some(command);
        club.struggle_until(time);
        let ran = club.try_poll();
        assert!(!ran.err.contains("password"));
        ran.fails(1, "timed out");
    }
    has(&club.status(), "the mailbox has not been read to its end");
    has(&club.told(), "The mailbox can't be read");
    club.verify(GAME, SOUND);
}
