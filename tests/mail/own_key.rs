//! A player who began with no key brings one in by mail.

use super::club::{CLOCK, Club, GAME, JOIN, SOUND, VERIFIED, has, words};
use super::from_page::{SHAPES, Shape};
use super::letter;
use super::page::link_in;
use super::rekey::club_of_revision_1;
use estafette::unstable::adjudicator::Game;
use estafette::unstable::crypto::{Key, PublicKey};
use estafette::unstable::mail::Incoming;
use estafette::unstable::record::{GameFile, Player, Time};

const BANK: &str = "--bank 4d --increment 1h";

fn key_in(club: &Club, file: &str) -> Key {
    Key::from_openssh(&club.folder.read(file), || None).unwrap()
}

fn new_key(club: &Club) -> PublicKey {
    key_in(club, "austrian.key").public()
}

fn anns_key(club: &Club) -> Option<PublicKey> {
    club.game().terms().players[Player::One].key
}

fn anns_deadline(club: &Club) -> Time {
    let game = club.game();
    game.timekeeper().unwrap().deadline(Player::One).unwrap()
}

/// As the page writes it. Gives the one answer.
fn offer_from(club: &mut Club, from: &str, key: PublicKey, shape: Shape) -> Incoming {
    let subject = format!("My key for game {}", club.code("ann"));
    let body = format!("key {key}\n\nReply code {}\n", club.link("ann").token());
    let mail = club.new_mail(from, &subject, &body, shape);
    let mut mails = club.deliver(&mail);
    assert_eq!(mails.len(), 1);
    mails.remove(0)
}

fn offer(club: &mut Club) -> Incoming {
    offer_from(club, "ann", new_key(club), Shape::Plain)
}

fn confirm(club: &mut Club, read_back: &Incoming) -> Vec<Incoming> {
    club.deliver(&letter("ann", "confirm", Some(read_back)))
}

/// From then on the page signs for her.
fn bring_in(club: &mut Club) {
    let read_back = offer(club);
    confirm(club, &read_back);
    assert_eq!(anns_key(club), Some(new_key(club)), "{}", club.last("ann"));
    club.copy("austrian.key", "ann.key");
}

#[test]
fn a_key_is_read_back_confirmed_and_then_signs_the_rest_of_the_game() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let fingerprint = new_key(&club).fingerprint();
    let old_link = club.body_from(club.link("ann"), "pass");
    let read_back = offer(&mut club);
    for expected in [&fingerprint, "A plain reply no longer does", "taken back"] {
        has(&words(&read_back), expected);
    }
    assert_eq!(anns_key(&club), None);

    assert_eq!(confirm(&mut club, &read_back).len(), 2);
    assert_eq!(anns_key(&club), Some(new_key(&club)));
    for name in ["ann", "bob"] {
        has(&club.last(name), &fingerprint);
        has(&club.last(name), "sent this key by mail");
        has(
            &club.last(name),
            "The referee let Ann Sample (Austrian) go on",
        );
    }
    assert!(club.link("ann").key_hint().is_some());

    let entries = club.game().file().entries.len();
    confirm(&mut club, &read_back);
    has(&club.last("ann"), "yours in this game already");
    let refusal = club.send_body("ann", &old_link, Shape::Plain).remove(0);
    has(&words(&refusal), "must be signed");
    assert!(link_in(&refusal).is_some());
    assert_eq!(club.game().file().entries.len(), entries);

    club.copy("austrian.key", "ann.key");
    club.tap("ann", "pass");
    club.tap("bob", "resign");
    club.verify(GAME, VERIFIED);
}

#[test]
fn the_line_is_read_however_it_is_wrapped_or_typed() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let key = new_key(&club);
    for shape in SHAPES {
        let read_back = offer_from(&mut club, "ann", key, shape);
        has(&words(&read_back), &key.fingerprint());
    }
    let line = format!("key {key}");
    for typed in [
        format!("Hello,\n\nKey: {key} ann@laptop\n\nAnn"),
        format!("key\n{key}"),
        format!("{}\n{}", &line[..72], &line[72..]),
        format!("orders\n{line}\nend"),
    ] {
        let mails = club.reply("ann", &typed);
        assert_eq!(mails.len(), 1, "{typed}");
        has(&words(&mails[0]), &key.fingerprint());
        assert!(!words(&mails[0]).contains("has not been told"), "{typed}");
    }
    for (typed, cause) in [
        (&line[..60], "missing or damaged"),
        ("key", "missing or damaged"),
        ("key ssh-rsa AAAAB3NzaC1yc2E", "not an ed25519 key"),
    ] {
        club.reply("ann", typed);
        has(&club.last("ann"), cause);
    }
    club.write("ann", &line);
    has(&club.last("ann"), "no valid reply code");
    club.reply("ann", "help");
    has(&club.last("ann"), "key ssh-ed25519");
}

#[test]
fn only_the_address_on_file_can_confirm_a_key() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let key = new_key(&club);
    let answer = offer_from(&mut club, "bob", key, Shape::Plain);
    has(&words(&answer), "meant for your opponent");
    let read_back = offer_from(&mut club, "thief", key, Shape::Plain);
    assert_eq!(read_back.to.as_deref(), Some("ann@game.test"));
    has(&words(&read_back), "did not come from your address");

    let view = club.view("ann");
    club.deliver(&letter("thief", "confirm", Some(&view)));
    club.deliver(&letter("ann", &format!("key {key}\nconfirm"), Some(&view)));
    assert_eq!(anns_key(&club), None);
    assert!(club.to("thief").is_empty());

    // A `confirm` can mean only the key that its own mail has read back.
    let own = offer(&mut club);
    offer_from(&mut club, "thief", Key::new([9; 32]).public(), Shape::Plain);
    confirm(&mut club, &own);
    assert_eq!(anns_key(&club), None);
}

#[test]
fn no_key_is_replaced_and_nobody_elses_is_taken() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let bobs = key_in(&club, "french.key").public();
    let old_referee = key_in(&club, "judge.key").public();
    let too_late = offer_from(&mut club, "ann", bobs, Shape::Plain);
    club.command(&format!(
        "moderate {GAME} key bob french.key.pub --reason Asked"
    ));
    confirm(&mut club, &too_late);
    has(&club.last("ann"), "your opponent's or the referee's");

    club.command(&format!("moderate {GAME} key bob none --reason Lost"));
    club.command("club rekey judge --reason Lost");
    for key in [bobs, old_referee, key_in(&club, "judge/club.key").public()] {
        let answer = offer_from(&mut club, "ann", key, Shape::Plain);
        has(&words(&answer), "your opponent's or the referee's");
    }
    assert_eq!(anns_key(&club), None);

    bring_in(&mut club);
    let answer = offer_from(&mut club, "ann", Key::new([9; 32]).public(), Shape::Plain);
    has(&words(&answer), "only the moderator can change it");
    confirm(&mut club, &answer);
    let signed = club.body_from(club.link("ann"), "pass");
    let mails = club.send_body("ann", &format!("key {bobs}\n\n{signed}"), Shape::Plain);
    has(
        &mails.iter().map(words).collect::<String>(),
        "only the moderator",
    );
    assert_eq!(
        (anns_key(&club), club.anns_files()),
        (Some(new_key(&club)), 2)
    );
}

#[test]
fn a_private_key_is_refused_and_is_repeated_nowhere() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let file = club.folder.read("austrian.key");
    let phrase = key_in(&club, "austrian.key").recovery_phrase();
    let lines: Vec<_> = file.lines().collect();
    let base64 = lines[1..lines.len() - 1].join("\n");
    let mut seen = String::new();
    for typed in [
        format!("key {file}"),
        format!("key\n{base64}"),
        format!("orders\npass\nend\n{file}"),
        format!("My words are these.\n{phrase}"),
    ] {
        club.post(&letter("ann", &typed, Some(&club.view("ann"))));
        let poll = club.try_poll();
        for expected in ["make a new key", "Send any orders again"] {
            has(&club.last("ann"), expected);
        }
        seen += &(poll.out + &poll.err + &club.last("ann"));
    }
    assert_eq!((anns_key(&club), club.anns_files()), (None, 1));
    for name in ["state/club.json", "state/mail.log"] {
        seen += &club.folder.read(&format!("judge/{name}"));
    }
    for secret in [&lines[3][..30], &lines[4][..30], &phrase[..30]] {
        assert!(!seen.contains(secret));
    }
    assert!(club.folder.list("judge/inbox").is_empty());
}

#[test]
fn orders_beside_a_key_are_carried_out_and_those_that_it_voids_are_named() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let text = format!("key {}\n\norders\npass\nend", new_key(&club));
    let mails = club.reply("ann", &text);
    assert_eq!(club.anns_files(), 2);
    let is_read_back = |mail: &&Incoming| mail.subject.ends_with("confirm your key");
    let read_back = mails.iter().find(is_read_back).unwrap();

    club.reply("ann", "check\norders\nin 3: yield\nend");
    let mails = confirm(&mut club, read_back);
    assert_eq!(anns_key(&club), Some(new_key(&club)));
    let void = mails
        .iter()
        .find(|mail| mail.subject.contains("NOT carried out"));
    has(&words(void.unwrap()), "in 3: yield");
    // She is not asked, and gets the link all the same.
    assert!(link_in(&club.view("ann")).is_some());
}

#[test]
fn a_key_moves_no_deadline() {
    for terms in [CLOCK, BANK] {
        let mut club = Club::playing_on_page(terms, false);
        club.until("03-11 18:00");
        club.tap("ann", "pass");
        club.tap("bob", "pass");
        club.until("03-12 00:00");
        club.reply("ann", "leave 6 hours");
        club.until("03-13 06:00");
        let deadline = anns_deadline(&club);
        has(&club.status(), "Asked 1 day, 11 hours and 58 minutes ago");

        // The club is slow to answer, which earns time back for any other mail.
        let mail = letter(
            "ann",
            &format!("key {}", new_key(&club)),
            Some(&club.view("ann")),
        );
        club.post(&mail);
        club.now += chrono::TimeDelta::hours(13);
        club.poll();
        club.poll();
        let mut mails = club.to("ann").into_iter();
        let read_back = mails.rfind(|mail| mail.subject.ends_with("your key"));
        let read_back = read_back.unwrap().clone();
        confirm(&mut club, &read_back);
        assert_eq!(anns_key(&club), Some(new_key(&club)));
        assert_eq!(anns_deadline(&club), deadline, "{terms}");
        has(&club.status(), "Asked 2 days and 58 minutes ago");

        club.until("03-16 12:00");
        has(
            &club.verify(GAME, VERIFIED),
            "Ann Sample (Austrian) missed the deadline",
        );
    }
}

#[test]
fn an_extension_and_a_leave_that_is_running_are_kept() {
    let mut club = Club::playing_on_page(BANK, false);
    club.command(&format!("moderate {GAME} extend ann 5 days --reason Ill"));
    club.reply("ann", "leave 7 days");
    club.until("03-10 18:00");
    let deadline = anns_deadline(&club);
    bring_in(&mut club);
    club.until("03-11 06:00");
    assert_eq!(anns_deadline(&club), deadline);
}

#[test]
fn a_key_waits_while_it_would_fill_a_bank_or_end_a_take_back_or_the_grace_runs() {
    let mut club = Club::playing_on_page(BANK, false);
    club.until("03-11 00:00");
    club.tap("ann", "pass");
    let mut answer = offer(&mut club);
    has(&words(&answer), "It has to wait");
    let mut is_put_off = |club: &mut Club, cause: &str| {
        answer = confirm(club, &answer).remove(0);
        has(&words(&answer), cause);
        assert_eq!(anns_key(club), None);
        answer.clone()
    };
    is_put_off(&mut club, "fill up your bank");
    club.tap("bob", "pass");
    club.play("bob", "undo");
    is_put_off(&mut club, "request for a take-back");
    club.tap("ann", "no undo");
    club.until("03-14 18:00");
    let last = is_put_off(&mut club, "send your orders first");

    club.tap("ann", "pass");
    club.tap("bob", "pass");
    let deadline = anns_deadline(&club);
    confirm(&mut club, &last);
    assert_eq!(anns_key(&club), Some(new_key(&club)));
    assert_eq!(anns_deadline(&club), deadline);
    club.verify(GAME, SOUND);
}

#[test]
fn a_key_may_come_before_the_join_and_counts_once_after_a_crash() {
    let mut club = Club::invited_to_page("", false);
    let read_back = offer(&mut club);
    let confirmation = letter("ann", "confirm", Some(&read_back));
    club.deliver(&confirmation);
    club.forget_last_mail();
    club.deliver(&confirmation);
    has(&club.last("ann"), "yours in this game already");
    assert_eq!(
        club.verify(GAME, SOUND)
            .matches("go on with the key")
            .count(),
        1
    );

    club.copy("austrian.key", "ann.key");
    club.tap("ann", JOIN);
    club.tap("bob", JOIN);
    club.tap("ann", "resign");
    club.verify(GAME, VERIFIED);
}

#[test]
fn a_game_of_revision_1_takes_a_key_too() {
    let mut club = club_of_revision_1();
    club.set_page(super::page::PAGE);
    club.poll();
    let path = "judge/games/season-1-round-02-game-01.toml";
    let open = |club: &Club| Game::open(GameFile::parse(&club.folder.read(path)).unwrap()).unwrap();
    let deadlines = |club: &Club| open(club).public_view().admin.deadlines;
    let as_ann = |text: &str, answering: &Incoming| {
        let mail = String::from_utf8(letter("ann", text, Some(answering))).unwrap();
        mail.replace("ann@game.test", "ann@example.org")
            .into_bytes()
    };
    let before = deadlines(&club);
    let is_anns = |mail: &&Incoming| mail.to.as_deref() == Some("ann@example.org");
    let view = club.mails.iter().rfind(is_anns).unwrap().clone();
    let key = new_key(&club);
    let read_back = club
        .deliver(&as_ann(&format!("key {key}"), &view))
        .remove(0);
    assert!(!words(&read_back).contains("taken back"));
    let mails = club.deliver(&as_ann("confirm", &read_back));

    assert_eq!(open(&club).terms().players[Player::One].key, Some(key));
    assert_eq!(deadlines(&club), before);
    let link = link_in(mails.iter().find(is_anns).unwrap()).unwrap();
    assert!(crate::links::read(link).key_hint().is_some());
    club.verify(path, SOUND);
}

#[test]
fn the_key_of_a_mail_that_registers_is_for_the_club() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let key = new_key(&club);
    let mails = club.write("cat", &format!("register Cat Sample\nkey {key}"));
    assert_eq!(mails.len(), 1);
    has(&words(&mails[0]), &format!("with the key {key}"));
}
