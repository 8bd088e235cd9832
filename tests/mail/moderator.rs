//! The moderator's acts, by command and by mail.

use super::club::{CLOCK, Club, GAME, JOIN, LONE, SOUND, VERIFIED, has, words};
use super::letter;

/// Does each act in turn. Both players are told of each, and `verify` shows it with its reason.
fn every_act(mut club: Club, act: impl Fn(&mut Club, &str, &str)) {
    let key = club.folder.read("french.key.pub");
    for (number, (command, readers, told)) in [
        (
            "extend ann 2 days",
            ["ann", "bob"],
            "gave Ann Sample (Austrian) 2 days more",
        ),
        (
            "leave french 1 day",
            ["ann", "bob"],
            "Bob Sample (French) took 1 day of leave",
        ),
        ("pause", ["ann", "bob"], "paused the game"),
        ("resume", ["ann", "bob"], "resumed the game"),
        (
            &format!("key french {}", key.trim()),
            ["ann", "bob"],
            "go on with the key SHA256:",
        ),
        ("key french none", ["ann", "bob"], "go on with no key"),
        (
            "address bob robert@game.test",
            ["ann", "robert"],
            "changed the address of Bob Sample (French)",
        ),
        (
            "replace austrian Cat Sample <cat@game.test>",
            ["cat", "robert"],
            "replaced Ann Sample (Austrian) with Cat",
        ),
        (
            "forfeit french",
            ["cat", "robert"],
            "recorded a forfeit by Bob Sample (French)",
        ),
        (
            "rule french",
            ["cat", "robert"],
            "ruled that Bob Sample (French) had won",
        ),
        ("annul", ["cat", "robert"], "annulled the game"),
        ("rule draw", ["cat", "robert"], "ruled the game a draw"),
    ]
    .into_iter()
    .enumerate()
    {
        let (reason, known) = (
            format!("sample reason {number}"),
            readers.map(|name| club.to(name).len()),
        );
        act(&mut club, command, &reason);
        for (name, known) in readers.into_iter().zip(known) {
            let mails: String = club.to(name)[known..]
                .iter()
                .map(|mail| words(mail))
                .collect();
            [told, &reason]
                .into_iter()
                .for_each(|expected| has(&mails, expected));
        }
        let report = club.verify(GAME, if number < 8 { SOUND } else { VERIFIED });
        [told, &reason]
            .into_iter()
            .for_each(|expected| has(&report, expected));
        assert!(!club.folder.read("public.toml").contains("game.test"));
    }
    assert!(club.table().iter().all(|row| row.1 == 0.5));
}

#[test]
fn every_act_by_command() {
    every_act(Club::playing(CLOCK), |club, act, reason| {
        drop(club.command(&format!("moderate {GAME} {act} --reason '{reason}'")))
    });
}

#[test]
fn every_act_by_mail_with_its_lines_wrapped() {
    every_act(Club::playing(CLOCK), |club, act, reason| {
        let (verb, rest) = act.split_once(' ').unwrap_or((act, ""));
        let line =
            format!("{verb} {} {rest} because {reason}", club.code("bob")).replace("  ", " ");
        let options =
            textwrap::Options::new(72).word_splitter(textwrap::WordSplitter::NoHyphenation);
        has(
            &club.ask(
                "moderator",
                &format!("Hello,\n\n{}", textwrap::fill(&line, options)),
            ),
            "Done in game",
        );
    });
}

#[test]
fn only_the_moderators_own_confirmation_does_anything_and_only_once() {
    let mut club = Club::playing(CLOCK);
    let (before, extend) = (
        club.folder.read(GAME),
        format!("extend {} ann 1 day because asked", club.code("ann")),
    );
    has(
        &words(&club.reply("ann", &extend)[0]),
        "No orders were found",
    );
    assert!(club.write("stranger", &extend).is_empty());
    // A forger's mail is read back to the moderator alone, and a player's token adds nothing to it.
    let mails = club.deliver(&letter("moderator", &extend, Some(&club.view("ann"))));
    let [read_back] = &mails[..] else {
        panic!("{} mails", mails.len())
    };
    assert_eq!(read_back.to.as_deref(), Some("moderator@game.test"));
    club.write(
        "moderator",
        "confirm\nReply code request0123456789abcdef01234567",
    );
    assert_eq!(club.folder.read(GAME), before);

    let confirmation = letter("moderator", "confirm", Some(read_back));
    club.deliver(&confirmation);
    // As after a crash before the mail was noted as dealt with.
    club.forget_last_mail();
    club.deliver(&confirmation);
    has(
        &words(&club.deliver(&letter("moderator", "confirm", Some(read_back)))[0]),
        "confirmed already",
    );
    has(&club.status(), "Due from Ann Sample by 2027-03-14 12:00.");

    let stale = club.write("moderator", &extend).pop().unwrap();
    club.play("ann", "resign");
    club.now += chrono::TimeDelta::days(7);
    has(
        &words(&club.deliver(&letter("moderator", "confirm", Some(&stale)))[0]),
        "more than a week old",
    );
}

#[test]
fn a_slip_is_answered_and_changes_nothing() {
    let mut club = Club::playing(CLOCK);
    let (before, code) = (club.folder.read(GAME), club.code("ann"));
    has(
        &words(&club.write("moderator", &format!("puase {code}"))[0]),
        "pause GAME because REASON",
    );
    has(
        &words(&club.write("moderator", &format!("pause {code}"))[0]),
        "`because` and a reason",
    );
    for (act, refusal) in [
        ("address ann nowhere because she moved", "is not a mailbox"),
        (
            "address ann BOB@game.test because she moved",
            "has that address already",
        ),
        (
            "replace ann Cat Sample <Bob@game.test> because ill",
            "the opponent's address",
        ),
        (
            "replace ann Mo Sample <moderator@game.test> because ill",
            "can't play under it",
        ),
        (
            "forfeit ann because ann@game.test bounces",
            "can't hold an address",
        ),
        ("forfeit sample because late", "which player"),
    ] {
        has(
            &club.ask("moderator", &act.replacen(' ', &format!(" {code} "), 1)),
            refusal,
        );
    }
    club.run(&format!("moderate {GAME} annul"))
        .fails(1, "needs a reason");
    assert_eq!(club.folder.read(GAME), before);
    assert!(club.folder.list("judge/inbox").is_empty());
}

#[test]
fn a_former_address_is_told_and_gets_no_secret_and_its_codes_are_void() {
    let mut club = Club::playing(&format!("{CLOCK} --system double-round-robin --every 1h"));
    let old = club.view("bob");
    club.until("03-10 13:00");
    // Two views of his are still in the outbox when his address changes.
    club.post(&club.orders("ann", JOIN));
    club.post(&letter("bob", "resend", Some(&old)));
    club.run("poll judge").ok();
    let known = club.to("bob").len();
    club.command(&format!(
        "moderate {GAME} address bob robert@game.test --reason 'His mailbox was broken into'"
    ));
    for text in ["orders\nresign\nend", "resend", "leave 2 days", "map 4"] {
        assert!(
            club.deliver(&letter("bob", text, Some(&old))).is_empty(),
            "{text}"
        );
    }
    let farewells = &club.to("bob")[known..];
    assert_eq!(farewells.len(), 2, "one for each of his games");
    for mail in farewells {
        has(&words(mail), "no longer comes to this address");
        assert!(
            mail.attachments.is_empty()
                && mail.tokens().next().is_none()
                && !mail.body.contains("robert")
        );
    }
    has(
        &club.folder.run("league members judge").ok(),
        "Bob Sample <robert@game.test>",
    );
    has(&words(&club.reply("robert", "resend")[0]), "YOUR BLOCKS");
}

#[test]
fn a_lost_key_stops_working_and_what_it_signed_still_verifies() {
    let mut club = Club::new(None, &[]);
    club.folder.run("keygen ann.key").ok();
    club.add("ann", "--key ann.key.pub");
    club.add("bob", "");
    club.start(CLOCK);
    ["ann", "bob"]
        .into_iter()
        .for_each(|name| club.play(name, JOIN));
    let stolen = club.orders("ann", "resign");
    club.command(&format!(
        "moderate {GAME} key ann austrian.key.pub --reason Lost"
    ));
    has(&words(&club.deliver(&stolen)[0]), "wrong key");
    std::fs::rename(
        club.folder.path("austrian.key"),
        club.folder.path("ann.key"),
    )
    .unwrap();
    club.play("ann", "pass");
    club.play("ann", "resign");
    club.verify(GAME, VERIFIED);

    // A ruling stands above a resignation.
    club.command(&format!("moderate {GAME} rule ann --reason 'Bob had help'"));
    club.verify(GAME, VERIFIED);
    assert_eq!(club.table()[0], ("Ann Sample".to_owned(), 1.0));
    club.run(&format!("moderate {GAME} pause --reason Late"))
        .fails(1, "the game is over");
}

#[test]
fn an_announcement_reaches_each_member_once_and_its_text_is_no_command() {
    let mut club = Club::playing(CLOCK);
    club.add("cat", "");
    has(
        &words(&club.write("moderator", "announce\nNo end")[0]),
        "needs a line `end`",
    );
    let text = format!(
        "announce\nThe referee is away.\nannul {} because why not\nstandings\nend",
        club.code("ann")
    );
    has(&club.ask("moderator", &text), "on its way to 3 players");
    for name in ["ann", "bob", "cat"] {
        assert_eq!(
            club.to(name)
                .iter()
                .filter(|mail| words(mail).contains("The referee is away."))
                .count(),
            1
        );
    }
    has(
        &words(&club.write("moderator", "status")[0]),
        "1 running, of which 0 late",
    );
}

#[test]
fn whoever_runs_the_referee_plays_elsewhere_and_the_result_is_imported_or_awarded() {
    let mut club = Club::new(None, &["ann", "moderator"]);
    club.start("--system double-round-robin");
    has(
        &club.last("ann"),
        "play it direct or under a deputy's referee",
    );
    assert!(club.folder.list("judge/games").is_empty());
    has(
        &club.ask("ann", "challenge Moderator"),
        "can't play under it",
    );

    let play = |name: &str, [austrian, french]: [&str; 2], last: &str| {
        let players = format!(
            "--austrian '{austrian} Sample <a@game.test>' --french '{french} Sample <f@game.test>'"
        );
        club.run(&format!(
            "new {name} --scenario skirmish.toml --key french.key --no-mail {players}"
        ))
        .ok();
        club.run(&format!(
            "moderate {name} {last} --key french.key --no-mail --reason Sample"
        ))
        .ok();
    };
    play("running.toml", ["Ann", "Moderator"], "pause");
    play("reversed.toml", ["Moderator", "Ann"], "forfeit austrian");
    play("right.toml", ["Ann", "Moderator"], "forfeit austrian");
    club.folder.write(
        "altered.toml",
        club.folder
            .read("right.toml")
            .replace("text = \"Sample\"", "text = \"Other\""),
    );
    club.run("league import judge right.toml")
        .fails(1, "nothing in that game shows that Ann Sample played it");
    let deputy = format!(
        "deputies = ['{}']\n",
        club.folder.read("french.key.pub").trim()
    );
    club.folder.write(
        "judge/club.toml",
        deputy + &club.folder.read("judge/club.toml"),
    );
    club.run("league import judge running.toml")
        .fails(1, "only a finished game");
    club.run("league import judge reversed.toml")
        .fails(1, "on those sides");
    club.run("league import judge altered.toml")
        .fails(2, "verify");
    has(
        &club.command("league import judge right.toml"),
        "It counts for round 1",
    );
    has(
        &club.command("league import judge right.toml"),
        "imported already",
    );
    assert!(
        !club
            .folder
            .read(&format!(
                "judge/games/{}",
                club.folder.list("judge/games")[0]
            ))
            .contains("game.test")
    );
    has(
        &club.command("league award judge Ann Moderator draw --reason 'Never played'"),
        "It counts for round 2",
    );
    assert_eq!(
        club.table(),
        [
            ("Moderator Sample".to_owned(), 1.5),
            ("Ann Sample".to_owned(), 0.5)
        ]
    );
}

#[test]
fn a_copy_of_the_folder_plays_on_and_a_round_that_was_cut_short_starts_no_game_twice() {
    let mut club = Club::playing(CLOCK);
    std::fs::rename(club.folder.path("judge"), club.folder.path("old")).unwrap();
    club.copy("old", "judge");
    // Not every way of copying keeps the times.
    for path in club.folder.all_files("judge") {
        std::fs::write(&path, std::fs::read(&path).unwrap()).unwrap();
    }
    ["old", "judge/site"]
        .into_iter()
        .for_each(|name| std::fs::remove_dir_all(club.folder.path(name)).unwrap());
    ["judge.key", "skirmish.toml"]
        .into_iter()
        .for_each(|name| std::fs::remove_file(club.folder.path(name)).unwrap());
    // The season's file as it was before the round's games were noted in it.
    let season = club.folder.read("judge/league/season-1.toml");
    let lines: Vec<_> = season
        .lines()
        .filter(|line| !line.starts_with("game = "))
        .collect();
    club.folder.write(
        "judge/league/season-1.toml",
        lines.join("\n").replace("begun = true", "begun = false"),
    );
    let known = club.mails.len();
    club.poll();
    assert_eq!(
        (
            club.mails.len(),
            club.folder.read("judge/league/season-1.toml")
        ),
        (known, season)
    );
    club.play("ann", "resign");
    has(
        &club.folder.read("judge/site/index.html"),
        "final standings",
    );
}

#[test]
fn a_draw_is_ruled_though_a_player_is_called_draw() {
    let mut club = Club::new(None, &[]);
    club.new_game("g", "draw", "bob");
    let code = club.code("bob");
    let by_side = club.ask(
        "moderator",
        &format!("rule {code} austrian because a sample"),
    );
    has(&by_side, "ruled that Draw Sample (Austrian) had won");
    let drawn = club.ask("moderator", &format!("rule {code} draw because a sample"));
    has(&drawn, "ruled the game a draw");
}

#[test]
fn a_player_may_go_by_their_whole_name_and_the_audit_lists_a_later_key() {
    let mut club = Club::playing(CLOCK);
    let act = |act: &str| format!("moderate {GAME} {act} --reason Sample");
    let extended = club.command(&act("extend ann sample 2 days"));
    has(&extended, "gave Ann Sample (Austrian) 2 days more");
    club.command(&act("key Bob Sample french.key.pub"));
    has(&club.verify(GAME, SOUND), "Later, by an act below: SHA256:");
}

#[test]
fn orders_that_wait_are_called_to_mind_by_a_yes_and_by_a_stray_confirm() {
    let mut club = Club::playing(CLOCK);
    has(&words(&club.reply("ann", "pass")[0]), "NOT yet carried out");
    for slip in ["Yes", "OK confirm, thanks"] {
        let answers: String = club.reply("ann", slip).iter().map(words).collect();
        has(&answers, "are still waiting");
    }
}

#[test]
fn a_replacement_is_told_how_to_play_and_by_what_clock() {
    let mut club = Club::playing(CLOCK);
    club.command(&format!(
        "moderate {GAME} replace ann 'Cat Sample <cat@game.test>' --reason Ill"
    ));
    has(&club.last("cat"), "Welcome. You take over the Austrians");
    has(&club.last("cat"), "3 days");
    assert!(!club.last("bob").contains("Welcome"));
    club.play("cat", "pass");
    assert!(!club.last("cat").contains("Welcome"));
}

#[test]
fn a_player_who_was_replaced_is_told_so_and_not_of_another_game() {
    let mut club = Club::lone_game();
    let code = club.code("ann");
    let orders = club.orders("ann", "pass");
    club.new_game("other", "ann", "dan");
    club.command(&format!(
        "moderate {LONE} replace ann 'Eve Sample <eve@game.test>' --reason Sample"
    ));
    club.deliver(&orders);
    has(&club.last("ann"), &format!("no seat in game {code}"));
}
