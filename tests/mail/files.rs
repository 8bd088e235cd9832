//! A club's files as sync tools, backups and failing disks leave them.

use super::club::{CLOCK, Club, GAME, LONE, SOUND, has};

const CONFLICTED: &str = "judge/games/g (conflicted copy).toml";

#[test]
fn of_two_files_of_one_game_the_later_is_played_on() {
    let mut club = Club::lone_game();
    let older = club.folder.read(LONE);
    club.play("ann", "pass");
    club.folder.write(CONFLICTED, older);
    club.try_poll().fails(0, "is a spare copy");
    for time in ["03-12 12:00", "03-14 12:00"] {
        club.until(time);
        club.play("bob", "pass");
        club.play("ann", "pass");
    }
    has(&club.status(), "g.toml: Skirmish");
    assert_eq!(club.count("moderator", "spare copy"), 1);
}

#[test]
fn a_game_whose_name_has_turned_to_capitals_plays_on() {
    let mut club = Club::lone_game();
    let capitals = club.folder.path("judge/games/G.TOML");
    std::fs::rename(club.folder.path(LONE), capitals).unwrap();
    club.play("ann", "pass");
    has(&club.last("ann"), "Receipt");
    has(&club.status(), "Waiting for the French");
}

/// Ann has passed in the club, and been given more time in a copy that was played on elsewhere.
fn forked() -> Club {
    let mut club = Club::lone_game();
    club.copy(LONE, "elsewhere.toml");
    club.play("ann", "pass");
    club.run(
        "moderate elsewhere.toml extend ann 1 day --reason Elsewhere --key judge.key --no-mail",
    )
    .ok();
    club.copy("elsewhere.toml", CONFLICTED);
    club.post(&club.orders("bob", "pass"));
    club.try_poll().fails(0, "hold two histories");
    club
}

#[test]
fn a_true_fork_is_held_until_one_file_is_taken_away() {
    let mut club = forked();
    has(&club.last("bob"), "Your mail is kept");
    let before = club.folder.read(LONE);
    club.until("03-16 12:00");
    has(
        &club.status(),
        "Ann Sample against Bob Sample, for 6 days: g.toml and g (conflicted copy).toml hold two histories",
    );
    has(&club.run("club resume judge").ok(), "STILL held");
    club.run(&format!("moderate {LONE} pause --reason Why"))
        .fails(1, "is held");
    assert_eq!(
        (
            club.folder.read(LONE),
            club.count("moderator", "can't be played on")
        ),
        (before, 1)
    );
    club.remove(CONFLICTED);
    club.poll();
    has(&club.last("bob"), "Receipt");
}

#[test]
fn a_fork_that_nobody_settles_goes_on_from_what_the_club_wrote() {
    let mut club = forked();
    club.struggle_until("03-25 00:00");
    has(&club.last("bob"), "Receipt");
    assert_eq!(club.folder.list("judge/games"), ["g.toml"]);
    assert!(
        club.folder
            .list("judge/set-aside")
            .iter()
            .any(|name| name.contains("conflicted"))
    );
}

#[test]
fn a_file_that_is_damaged_or_put_back_a_move_old_is_mended_with_nothing_lost() {
    let mut club = Club::lone_game();
    let older = club.folder.read(LONE);
    club.play("ann", "pass");
    let latest = club.folder.read(LONE);
    for (text, trouble) in [
        (&latest[..latest.len() / 2], "was damaged"),
        (&older, "had been replaced by an older copy"),
    ] {
        club.now += chrono::TimeDelta::hours(1);
        club.folder.write(LONE, text);
        club.try_poll().fails(0, trouble);
        has(&club.last("moderator"), trouble);
        assert_eq!(club.folder.read(LONE), latest);
    }
    assert_eq!(club.folder.read("judge/set-aside/2-g.toml"), older);
    club.play("bob", "pass");
}

#[test]
fn no_command_plays_on_from_an_older_file_of_a_clubs() {
    let mut club = Club::new(None, &[]);
    super::start_game(&club.folder, "g", "skirmish.toml");
    let older = club.folder.read(LONE);
    club.poll();
    club.reply("french", "orders\njoin\nend");
    club.folder.write(LONE, older);
    club.folder.write("orders.txt", "join");
    club.run(&format!(
        "sign {LONE} orders.txt --key austrian.key -o signed.txt"
    ))
    .ok();
    club.run(&format!("resolve {LONE} signed.txt"))
        .fails(2, "would sign a second history");
}

#[test]
fn an_older_file_with_nothing_to_mend_it_from_waits_for_the_moderator() {
    let mut club = Club::lone_game();
    let older = club.folder.read(LONE);
    club.play("ann", "pass");
    club.folder.write(LONE, &older);
    club.remove("judge/state/latest");
    club.struggle_until("03-18 12:00");
    has(&club.told(), "older than the one that the club wrote");
    assert_eq!(club.folder.read(LONE), older);
    has(&club.command("club resume judge"), "goes on from g.toml");
    has(
        &club.last("ann"),
        "Your deadline: Sunday 21 March 2027, 12:00 UTC.",
    );
    has(&club.last("bob"), "restored from an older copy");
    has(&club.status(), "Due from Ann Sample by 2027-03-21 12:00.");
    club.play("ann", "pass");
    club.verify(LONE, SOUND);
}

#[test]
fn orders_for_a_file_that_is_away_are_kept() {
    let mut club = Club::lone_game();
    club.until("03-13 09:00");
    std::fs::rename(club.folder.path(LONE), club.folder.path("away.toml")).unwrap();
    club.post(&club.orders("ann", "pass"));
    club.struggle_until("03-14 15:00");
    has(&club.last("ann"), "Your mail is kept");
    has(&club.status(), "its file is MISSING from games/");
    assert_eq!(club.count("moderator", "can't be played on"), 1);
    std::fs::rename(club.folder.path("away.toml"), club.folder.path(LONE)).unwrap();
    club.poll();
    has(&club.last("ann"), "Receipt");
    has(&club.folder.read(LONE), "time = \"2027-03-13T09:00:00Z\"");
}

#[test]
fn a_game_that_was_taken_away_for_good_is_let_go_and_its_mail_answered() {
    let mut club = Club::lone_game();
    club.remove(LONE);
    club.post(&club.orders("ann", "pass"));
    club.struggle_until("03-25 12:00");
    has(&club.last("ann"), "is no longer played here");
    has(&club.status(), "0 games");
    assert!(club.folder.list("judge/inbox").is_empty());
}

#[test]
fn a_game_that_the_club_would_never_see_is_not_made() {
    let club = Club::new(None, &[]);
    let players = "--austrian ann@game.test --french bob@game.test --scenario mill-brook";
    for name in ["second", "second.txt", ".second.toml"] {
        let made = club.run(&format!("new judge/games/{name} {players}"));
        made.fails(2, "ends in .toml");
    }
    assert!(club.folder.list("judge/outbox").is_empty());
}

#[test]
fn a_state_that_is_damaged_lost_or_old_is_reported_and_fails_safe() {
    let harms: [fn(&Club); 4] = [
        |club| {
            club.folder
                .write("judge/state/club.json", "{\"version\":2,\"ser")
        },
        |club| club.remove("judge/state/club.json"),
        |club| club.remove("judge/state"),
        |club| club.copy("older.json", "judge/state/club.json"),
    ];
    for (number, harm) in harms.into_iter().enumerate() {
        let mut club = Club::playing(CLOCK);
        club.copy("judge/state/club.json", "older.json");
        club.reply("ann", "confirm always");
        harm(&club);
        club.post(&club.orders("ann", "resign"));
        club.try_poll().fails(0, "The club's state was not sound");
        has(&club.last("ann"), "NOT yet carried out");
        has(&club.told(), "reads all orders by reply back first");
        assert_eq!(
            club.folder.list("judge/set-aside").len(),
            usize::from(number == 0)
        );
        club.reply("ann", "confirm never");
        club.play("ann", "pass");
    }
}

#[test]
fn a_state_from_a_newer_release_is_left_alone() {
    let club = Club::playing(CLOCK);
    club.folder
        .write("judge/state/club.json", "{\"version\":3}");
    club.run("poll judge")
        .fails(2, "a newer Estafette is needed");
    assert_eq!(club.folder.read("judge/state/club.json"), "{\"version\":3}");
}

#[test]
fn a_damaged_log_costs_a_fresh_last_call() {
    let mut club = Club::playing(CLOCK);
    club.until("03-13 18:00");
    club.folder.write(
        "judge/state/mail.log",
        club.folder
            .read("judge/state/mail.log")
            .replacen("\"event\"", "event", 1),
    );
    club.struggle_until("03-14 18:00");
    has(&club.told(), "state/mail.log was damaged");
    assert_eq!(club.count("ann", "LAST CALL"), 2);
    club.verify(GAME, SOUND);
}

#[test]
fn the_leagues_files_are_mended_too_and_an_edit_is_kept() {
    let mut club = Club::new(None, &["ann", "bob"]);
    let fewer = club.folder.read("judge/members.toml");
    club.start(&format!("{CLOCK} --system double-round-robin"));
    let first_round = club.folder.read("judge/league/season-1.toml");
    club.add("cat", "");
    club.command(&format!("moderate {GAME} forfeit ann --reason Sample"));
    for (file, older) in [
        ("judge/members.toml", fewer),
        ("judge/league/season-1.toml", first_round),
    ] {
        let latest = club.folder.read(file);
        for (text, trouble) in [
            (Some(older.as_str()), "an older version"),
            (Some("[["), "was damaged"),
            (None, "was missing"),
        ] {
            club.now += chrono::TimeDelta::minutes(1);
            text.map_or_else(|| club.remove(file), |text| club.folder.write(file, text));
            club.try_poll().fails(0, trouble);
            has(&club.last("moderator"), trouble);
            assert_eq!(club.folder.read(file), latest);
        }
    }
    club.copy(
        "judge/league/season-1.toml",
        "judge/league/season-1 (conflicted copy).toml",
    );
    club.remove(GAME);
    club.folder.write(
        "judge/members.toml",
        club.folder
            .read("judge/members.toml")
            .replace("Cat Sample", "Kit Sample"),
    );
    club.try_poll().fails(0, "is not read");
    assert_eq!(
        (club.table()[0].1, club.folder.list("judge/games").len()),
        (1.0, 2)
    );
    has(&club.run("league members judge").ok(), "Kit Sample");
}

#[test]
fn the_temporary_files_of_killed_polls_are_swept() {
    let mut club = Club::playing(CLOCK);
    let folders = [
        "site",
        "site/games",
        "league",
        "state",
        "state/latest",
        "games",
        "outbox",
        "inbox",
        ".",
    ];
    let paths = folders.map(|folder| format!("judge/{folder}/.estafette-abc.tmp"));
    for path in &paths {
        club.folder.write(path, "half");
        let file = std::fs::File::options()
            .write(true)
            .open(club.folder.path(path))
            .unwrap();
        file.set_modified(club.now.into()).unwrap();
    }
    let left = |club: &Club| {
        paths
            .iter()
            .filter(|path| club.folder.path(path).exists())
            .count()
    };
    club.poll();
    assert_eq!(left(&club), 5, "another command may still be writing these");
    club.until("03-10 14:00");
    assert_eq!(left(&club), 0);
}

#[test]
fn invitations_are_checked_capped_and_named_by_the_club() {
    let mut club = Club::new(None, &[]);
    let invitation = |club: &Club, number: usize, from: &str| {
        let players = format!(
            "--austrian {from}@game.test --french judge@game.test --french-key judge.key.pub"
        );
        club.run(&format!(
            "new {number}/g.toml --direct --scenario skirmish.toml --key {from}.key {players}"
        ))
        .ok();
        let name = club
            .folder
            .list(&format!("{number}/outbox"))
            .into_iter()
            .find(|name| name.contains("record"));
        club.folder
            .read(&format!("{number}/outbox/{}", name.unwrap()))
    };
    let sound = invitation(&club, 0, "austrian");
    let record = estafette::unstable::mail::Incoming::parse(sound.as_bytes())
        .unwrap()
        .game_file()
        .unwrap()
        .to_owned();
    let altered = record.replace("capacity = 9", "capacity = 0");
    club.deliver(format!("From: a@game.test\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nHello\n--b\nContent-Type: application/toml\n\n{altered}\n--b--\n").as_bytes());
    assert!(club.folder.list("judge/invitations").is_empty());
    for number in 1..6 {
        club.post(invitation(&club, number, "austrian").as_bytes());
    }
    club.poll();
    assert_eq!(club.folder.list("judge/invitations").len(), 3);
    for number in 6..26 {
        club.folder.run(&format!("keygen k{number}.key")).ok();
        club.post(invitation(&club, number, &format!("k{number}")).as_bytes());
    }
    club.poll();
    assert_eq!(club.folder.list("judge/invitations").len(), 20);
}
