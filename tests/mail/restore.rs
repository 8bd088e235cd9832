//! A whole club that is restored from a backup.

use super::club::{CLOCK, Club, GAME, JOIN, LONE, SOUND, has, words};
use super::letter;

fn restore(club: &Club) {
    club.remove("judge");
    club.copy("backup", "judge");
}

/// Four moves are made after a backup. Then it is restored, and the mailbox gives them again.
fn restored_after_four_moves(club: Club) -> Club {
    restored_after_four_mails(club, |club, name| club.orders(name, "pass"))
}

pub fn restored_after_four_mails(mut club: Club, pass: fn(&mut Club, &str) -> Vec<u8>) -> Club {
    club.copy("judge", "backup");
    let mut moves = Vec::new();
    for name in ["ann", "bob", "ann", "bob"] {
        club.now += chrono::TimeDelta::hours(3);
        let mail = pass(&mut club, name);
        moves.push((club.now, mail));
        club.deliver(&moves.last().unwrap().1);
    }
    restore(&club);
    for (time, mail) in moves {
        club.now = time;
        club.post(&mail);
    }
    let before = club.folder.read(GAME);
    club.struggle_until("03-30 12:00");
    has(&club.told(), "seems to have been restored from a backup");
    assert_eq!(
        (
            club.folder.read(GAME),
            club.folder.list("judge/inbox").len()
        ),
        (before, 4)
    );
    club
}

#[test]
fn a_club_that_is_restored_signs_no_second_history_until_the_moderator_says_so() {
    let mut club = restored_after_four_moves(Club::playing(CLOCK));
    let known = club.mails.len();
    club.command("club resume judge");
    let mails: String = club.mails[known..].iter().map(words).collect();
    assert_eq!(mails.matches("Receipt").count(), 1);
    assert_eq!(
        mails
            .matches("was lost when the referee's files were restored")
            .count(),
        3
    );
    club.play("bob", "pass");
    club.verify(GAME, SOUND);
}

#[test]
fn a_restore_is_noticed_in_replies_whose_thread_is_in_encoded_words() {
    restored_after_four_mails(Club::playing(CLOCK), |club, name| {
        let mail = String::from_utf8(club.orders(name, "pass")).unwrap();
        let parent = club.view(name).id.unwrap();
        let escaped: String = parent.bytes().map(|byte| format!("={byte:02X}")).collect();
        assert!(mail.contains(&format!("<{parent}>")));
        let encoded = format!("=?utf-8?q?=3C{escaped}=3E?=");
        mail.replace(&format!("<{parent}>"), &encoded).into_bytes()
    });
}

fn without_thread(mail: Vec<u8>) -> Vec<u8> {
    let mail = String::from_utf8(mail).unwrap();
    assert!(mail.contains("In-Reply-To:"));
    let lines = mail.split_inclusive('\n');
    let kept: String = lines
        .filter(|line| !line.starts_with("In-Reply-To:"))
        .collect();
    kept.into_bytes()
}

#[test]
fn a_restore_is_noticed_in_replies_that_have_only_the_quote() {
    let mut club = restored_after_four_mails(Club::playing(CLOCK), |club, name| {
        without_thread(club.orders(name, "pass"))
    });
    club.command("club resume judge");
    let to_bob: String = club.to("bob").into_iter().map(words).collect();
    has(&to_bob, "was lost when the referee's files were restored");
}

#[test]
fn a_restore_is_noticed_in_replies_to_answers_too() {
    for question in ["help", "standings"] {
        let mut club = Club::playing(CLOCK);
        club.copy("judge", "backup");
        club.play("ann", "pass");
        let answer = club.reply("bob", question).remove(0);
        restore(&club);
        club.post(&without_thread(letter(
            "bob",
            "orders\npass\nend",
            Some(&answer),
        )));
        club.try_poll();
        has(&club.told(), "seems to have been restored from a backup");
    }
}

#[test]
fn a_restore_is_noticed_in_a_reply_to_an_invitation_that_quotes_nothing() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.copy("judge", "backup");
    club.start(CLOCK);
    let invitation = club.view("ann").id.unwrap();
    restore(&club);
    let reply = format!("From: ann@game.test\nIn-Reply-To: <{invitation}>\n\norders\njoin\nend\n");
    club.post(reply.as_bytes());
    club.try_poll();
    has(&club.told(), "restored from a backup");
}

#[test]
fn a_player_whose_turn_a_restore_has_lost_unseen_is_asked_for_it_again() {
    let mut club = two_games_restored();
    club.until("03-13 18:00");
    has(&club.last("ann"), "the referee doesn't have them");
    club.play("ann", "pass");
    club.verify(LONE, SOUND);
}

#[test]
fn signed_orders_in_fresh_mails_show_up_a_restore_too() {
    let mut club = Club::new(None, &[]);
    for name in ["ann", "bob"] {
        club.folder.run(&format!("keygen {name}.key")).ok();
        club.add(name, &format!("--key {name}.key.pub"));
    }
    club.start(CLOCK);
    club.play("ann", JOIN);
    club.play("bob", JOIN);
    restored_after_four_moves(club);
}

#[test]
fn no_player_can_have_a_game_held_by_claiming_a_later_position() {
    let mut club = Club::playing(CLOCK);
    let mut view = club.view("ann");
    let id = view.id.clone().unwrap();
    let bookmark = id
        .split(['.', '@'])
        .find(|part| part.starts_with("at-"))
        .unwrap();
    let mut parts: Vec<_> = bookmark.split('-').collect();
    parts[3] = "99";
    view.id = Some(id.replace(bookmark, &parts.join("-")));
    club.deliver(&letter("ann", "status", Some(&view)));
    assert!(!club.status().contains("HELD"));
}

/// Ann and Cat have each moved since the backup, and have their receipts.
fn two_games_restored() -> Club {
    let mut club = Club::lone_game();
    club.new_game("other", "cat", "dan");
    club.copy("judge", "backup");
    club.play("ann", "pass");
    club.play("cat", "pass");
    restore(&club);
    club
}

#[test]
fn a_restore_that_shows_in_one_game_forfeits_nobody_in_another() {
    let mut club = two_games_restored();
    club.post(&club.orders("dan", "pass"));
    let before = club.folder.read(LONE);
    club.struggle_until("03-30 12:00");
    assert_eq!(club.folder.read(LONE), before);
    assert_eq!(club.count("ann", "LAST CALL"), 0);
    has(&club.status(), "may have lost orders");

    has(&club.command("club resume judge"), "1 running game");
    has(&club.last("ann"), "restored from an older copy");
    has(
        &club.last("ann"),
        "Your deadline: Friday 2 April 2027, 12:00 UTC.",
    );
    club.until("04-01 12:00");
    club.play("ann", "pass");
    club.verify(LONE, SOUND);
}

#[test]
fn later_files_that_are_put_back_end_every_hold() {
    let mut club = Club::lone_game();
    club.new_game("other", "cat", "dan");
    club.copy("judge", "backup");
    club.play("cat", "pass");
    let later = club.folder.read("judge/games/other.toml");
    restore(&club);
    club.post(&club.orders("dan", "pass"));
    club.struggle_until("03-15 12:00");
    assert_eq!(club.count("ann", "LAST CALL"), 0);
    club.folder.write("judge/games/other.toml", later);
    club.struggle_until("03-20 12:00");
    assert_eq!(club.count("ann", "LAST CALL"), 1);
    has(&club.last("ann"), "forfeit");
}

#[test]
fn the_moderator_can_tell_of_a_restore_that_no_mail_shows() {
    let mut club = two_games_restored();
    club.until("03-12 12:00");
    has(&club.command("club resume judge"), "add --restored");
    let done = club.command("club resume judge --restored");
    has(&done, "2 running games");
    for name in ["ann", "bob", "cat", "dan"] {
        has(&club.last(name), "restored from an older copy");
    }
    has(
        &club.last("cat"),
        "Your deadline: Monday 15 March 2027, 12:00 UTC.",
    );
}

#[test]
fn a_replacement_whom_a_restore_has_lost_is_answered_and_reported() {
    let mut club = Club::lone_game();
    club.copy("judge", "backup");
    club.command(&format!(
        "moderate {LONE} replace ann 'Eve Sample <eve@game.test>' --reason Sample"
    ));
    restore(&club);
    club.post(&club.orders("eve", "pass"));
    club.try_poll();
    has(&club.run("club resume judge").ok(), "replacing a player");
    club.try_poll();
    has(&club.last("eve"), "This address has no seat in game");
    has(&club.last("eve"), "restored from a backup");
    assert_eq!(club.count("moderator", "eve@game.test has no seat"), 1);
}
