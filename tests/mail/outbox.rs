//! An outbox that knows who is at fault, against a server that refuses to order.

use super::club::{Club, GAME, SOUND, at, has, words};
use super::letter;
use chrono::TimeDelta;
use estafette::unstable::mail::{Blame, SendFailure, SmtpStage};

#[test]
fn only_a_refusal_of_the_recipient_or_of_the_size_is_final() {
    use SmtpStage::{Data, MailFrom, Recipient};
    for (stage, code, text, blame) in [
        (
            Recipient,
            550,
            "5.1.1 The email account does not exist",
            Blame::RecipientForGood,
        ),
        (
            Recipient,
            550,
            "Unrouteable address",
            Blame::RecipientForGood,
        ),
        (
            Recipient,
            552,
            "5.2.2 Mailbox full",
            Blame::RecipientForGood,
        ),
        (
            Data,
            552,
            "5.3.4 Message size exceeds the limit",
            Blame::RecipientForGood,
        ),
        (
            Recipient,
            550,
            "5.0.0 <a@game.test> 5.1.1 <a@game.test> Gone",
            Blame::RecipientForGood,
        ),
        (Data, 552, "Too much mail data", Blame::RecipientForGood),
        (Recipient, 452, "4.2.2 Over quota", Blame::RecipientForNow),
        (
            Data,
            550,
            "5.4.5 Daily user sending limit exceeded",
            Blame::Sender,
        ),
        (
            Data,
            554,
            "5.2.0 STOREDRV.Submission.Exception:OutboundSpamException",
            Blame::Sender,
        ),
        (
            Data,
            554,
            "5.2.2 mailbox full; STOREDRV.Submission",
            Blame::Sender,
        ),
        (
            Recipient,
            550,
            "5.1.8 Access denied, bad outbound sender",
            Blame::Sender,
        ),
        (
            Recipient,
            553,
            "5.7.1 Sender address rejected: not owned by user",
            Blame::Sender,
        ),
        (
            Recipient,
            550,
            "5.1.0 Sender address rejected: User unknown",
            Blame::Sender,
        ),
        (Recipient, 550, "relay not permitted", Blame::Sender),
        (
            MailFrom,
            530,
            "5.7.0 Authentication required",
            Blame::Sender,
        ),
        (MailFrom, 451, "4.3.0 Try again later", Blame::Sender),
    ] {
        assert_eq!(
            SendFailure::of_reply(stage, code, text).blame,
            blame,
            "{code} {text}"
        );
    }
}

#[test]
#[ignore = "needs openssl"]
fn while_the_sender_is_refused_nobody_forfeits_and_then_all_goes_out() {
    for (command, reply) in [
        ("MAIL", "451 4.3.0 Try again later"),
        (".", "550 5.4.5 Daily user sending limit exceeded"),
        (".", "554 5.2.0 Outbound spam"),
        ("RCPT", "550 5.1.8 Access denied, bad outbound sender"),
        ("MAIL", "530 5.7.0 Authentication required"),
    ] {
        let mut club = Club::online("");
        club.script().refusals.insert(command, reply);
        club.post(&club.orders("ann", "mvoe"));
        club.try_poll().fails(1, reply);
        club.struggle_until("03-18 12:00");
        club.try_poll().fails(1, reply);
        let status = club.status();
        has(
            &status,
            "for 5 days: the mail to Ann Sample has not gone out",
        );
        assert!(
            !status.contains("BOUNCED") && club.folder.list("judge/outbox/failed").is_empty(),
            "{status}"
        );

        club.script().refusals.clear();
        club.until("03-18 18:00");
        has(&club.last("ann"), "Refused");
        assert_eq!(club.count("moderator", "1 game held"), 1);
        // She had all her three days left when she wrote.
        has(&club.status(), "Due from Ann Sample by 2027-03-21 18:00.");
        club.play("ann", "pass");
        club.verify(GAME, SOUND);
    }
}

#[test]
#[ignore = "needs openssl"]
fn a_server_that_refuses_all_is_tried_ever_less_often_and_uses_up_no_limit() {
    let mut club = Club::online("mails_per_day = 30");
    club.script()
        .refusals
        .insert("MAIL", "451 4.3.0 Try again later");
    club.script().smtp_logins = 0;
    club.post(&club.orders("ann", "pass"));
    for _ in 0..48 {
        club.now += TimeDelta::minutes(5);
        assert_eq!(club.try_poll().status, 1);
    }
    // At 5, 10, 15, 20, 30, 45, 80, 140 and 200 minutes, with two mails each time.
    assert_eq!(club.script().smtp_logins, 18);
    club.script().refusals.clear();
    club.run("club test judge").ok();
    club.poll();
    has(&club.last("ann"), "Receipt");
    has(&club.last("bob"), "It is your turn");
}

#[test]
#[ignore = "needs openssl"]
fn a_deferred_view_is_not_overtaken_and_holds_up_nobody_else() {
    let mut club = Club::online("");
    club.script()
        .refusals
        .insert("RCPT TO:<bob", "452 4.2.2 Over quota");
    for orders in ["say first", "say second", "pass"] {
        club.now += TimeDelta::minutes(10);
        club.post(&club.orders("ann", orders));
        club.try_poll()
            .fails(1, "the mail to bob@game.test will be tried again");
        has(&club.last("ann"), "Receipt");
    }
    let known = club.to("bob").len();
    club.script().refusals.clear();
    club.until("03-10 13:00");
    let notes = |mail: &&estafette::unstable::mail::Incoming| {
        mail.game_file().unwrap().matches("[[note]]").count()
    };
    assert_eq!(
        Vec::from_iter(club.to("bob")[known..].iter().map(notes)),
        [1, 2, 2]
    );
    has(
        &club.last("bob"),
        "Your deadline: Saturday 13 March 2027, 12:30 UTC.",
    );
    has(&club.status(), "Due from Bob Sample by 2027-03-13 13:00.");
}

#[test]
#[ignore = "needs openssl"]
fn mails_to_a_full_mailbox_wait_their_five_days_side_by_side() {
    let mut club = Club::online("");
    club.script()
        .refusals
        .insert("RCPT TO:<bob", "452 4.2.2 Over quota");
    for orders in ["say first", "say second", "say third"] {
        club.now += TimeDelta::minutes(10);
        club.post(&club.orders("ann", orders));
        club.try_poll();
    }
    club.post(&club.orders("ann", "pass"));
    club.struggle_until("03-15 00:00");
    assert!(!club.status().contains("outbox/failed"));
    club.struggle_until("03-17 12:00");
    has(&club.status(), "In outbox/failed: 4 mails");
}

#[test]
#[ignore = "needs openssl"]
fn one_mail_that_is_refused_as_if_we_were_at_fault_blocks_no_other() {
    let mut club = Club::online("");
    club.script()
        .refusals
        .insert("RCPT TO:<bob", "550 5.7.1 Not allowed");
    club.post(&club.orders("ann", "pass"));
    for day in 11..=18 {
        club.struggle_until(&format!("03-{day} 12:00"));
        club.post(&letter("ann", "status", Some(&club.view("ann"))));
        club.try_poll();
    }
    assert_eq!(club.count("ann", "At your request"), 8);
    assert_eq!(club.folder.list("judge/outbox/failed").len(), 1);
    has(&club.told(), "A mail to bob@game.test");
}

#[test]
#[ignore = "needs openssl"]
fn in_a_club_with_no_other_mail_a_report_shows_whose_fault_a_refusal_is() {
    let mut club = Club::online("");
    club.play("ann", "resign");
    club.struggle_until("03-20 12:00");
    club.script()
        .refusals
        .insert("RCPT TO:<bob", "550 5.7.1 Not allowed");
    club.post(&letter("bob", "resend", Some(&club.view("bob"))));
    club.struggle_until("03-22 06:00");
    has(&club.status(), "SENDING FAILS");
    club.struggle_until("03-24 12:00");
    assert_eq!(club.count("moderator", "has not taken a mail"), 1);
    has(&club.told(), "A mail to bob@game.test has waited since");
    assert!(!club.status().contains("SENDING FAILS"));
    club.struggle_until("04-25 12:00");
    has(&club.status(), "In outbox/failed: 1 mail");
}

#[test]
#[ignore = "needs openssl"]
fn strangers_a_forger_and_a_member_together_leave_a_player_her_share() {
    let mut club = Club::online("mails_per_day = 100");
    club.new_game("g", "cat", "dan");
    club.now = at("03-11 13:00");
    let known = club.mails.len();
    for number in 0..300 {
        let text = if number % 2 == 0 {
            "help".to_owned()
        } else {
            format!("register Sample {number}x")
        };
        club.post(&letter(&format!("stranger{number}"), &text, None));
    }
    for _ in 0..100 {
        club.post(&letter("ann", "status", None));
        club.post(&letter("cat", "status", Some(&club.view("cat"))));
    }
    club.poll();
    let unproved = club.mails[known..]
        .iter()
        .filter(|mail| mail.to.as_deref() != Some("cat@game.test"));
    assert!(unproved.count() <= 10 && club.mails.len() - known == 50);
    // Her own turn and the answer to it go at once.
    club.play("ann", "pass");
    has(&words(&club.view("bob")), "It is your turn");
    club.play("bob", "pass");
    has(&words(&club.reply("dan", "standings")[0]), "Sample season");
}

#[test]
#[ignore = "needs openssl"]
fn game_mail_goes_first() {
    let mut club = Club::online("mails_per_minute = 10");
    club.now += TimeDelta::minutes(5);
    for number in 0..15 {
        club.post(&letter(&format!("stranger{number}"), "help", None));
    }
    club.run("club announce judge Hello").ok();
    let mails = club.deliver(&club.orders("ann", "pass"));
    let kinds = mails
        .iter()
        .map(|mail| mail.subject.split(' ').nth(1).unwrap());
    assert_eq!(
        Vec::from_iter(kinds.skip(2)),
        ["From", "From", "How", "How", "How", "How", "How", "How"]
    );
    assert!(mails[..2].iter().all(|mail| mail.game_file().is_some()));
}

#[test]
#[ignore = "needs openssl"]
fn a_view_that_vanishes_from_the_outbox_is_written_again() {
    let mut club = Club::online("");
    club.script()
        .refusals
        .insert("MAIL", "451 4.3.0 Try again later");
    club.post(&club.orders("ann", "pass"));
    club.try_poll();
    club.remove("judge/outbox");
    club.script().refusals.clear();
    club.until("03-10 13:00");
    has(&club.last("bob"), "It is your turn");
    has(&club.status(), "Due from Bob Sample by 2027-03-13 13:00.");
}
