//! A season that is left alone, and the defaults that keep it safe.

use super::club::{CLOCK, Club, GAME, JOIN, VERIFIED, has, words};
use crate::common::board;
use crate::common::cli::Ran;
use crate::scenarios::basic::ford_with_both;
use crate::scenarios::editions::first_edition;
use estafette::unstable::store;

#[test]
fn a_season_has_a_clock_unless_it_is_told_not_to() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.start("");
    club.play("ann", JOIN);
    club.until("03-14 12:00");
    has(
        &club.verify(GAME, VERIFIED),
        "Bob Sample (French) missed the deadline",
    );
    has(&club.told(), "Bob Sample missed the deadline");
    has(
        &club.told(),
        "final standings. `estafette league start` begins the next.",
    );
    club.start("--no-clock");
    assert!(!club.last("ann").contains("deadline"));
    club.run("league start judge Other --no-clock --reply-time 1d")
        .fails(2, "cannot be used with");
    club.run("league start judge Other --no-clock --grace 1d")
        .fails(2, "need a clock");
}

/// Each game that is running is joined by all but `absent`. If both have joined, the French resign.
fn play_round(club: &mut Club, names: &[&str], absent: &str, until: &str) {
    let is_asked = |club: &Club, name: &str| {
        club.to(name)
            .last()
            .is_some_and(|mail| mail.subject.ends_with("battle: your orders"))
    };
    let invited: Vec<_> = names
        .iter()
        .filter(|name| **name != absent && is_asked(club, name))
        .collect();
    for name in &invited {
        club.play(name, JOIN);
    }
    let is_french = |name: &&&str| {
        club.last(name).contains("(French, you)") && club.last(name).contains("6 AM, Austrian turn")
    };
    for name in invited.into_iter().filter(is_french).collect::<Vec<_>>() {
        club.play(name, "resign");
    }
    club.until(until);
}

#[test]
fn a_member_who_never_answers_is_dropped_after_two_games_and_gains_nothing_by_a_bye() {
    // Eve is seeded last, and so has the first bye.
    let names = ["ann", "bob", "cat", "dan", "eve"];
    let mut club = Club::new(None, &names);
    club.start("--system swiss --reply-time 1h --grace 0");
    for until in ["03-10 13:00", "03-12 00:00", "03-13 12:00"] {
        play_round(&mut club, &names, "eve", until);
    }
    let standings = club.folder.json("league standings judge");
    let last = &standings["rows"][4];
    assert_eq!(
        (&last["name"], &last["points"], &last["byes"]),
        (&"Eve Sample".into(), &0.0.into(), &1.into())
    );

    // Ann misses her first game, and so is passed over for the bye although she is last. She misses the second too.
    let mut club = Club::new(None, &names);
    club.start("--system swiss --reply-time 1h --grace 0");
    for until in ["03-11 18:00", "03-13 00:00"] {
        play_round(&mut club, &names, "ann", until);
    }
    has(&club.last("ann"), "You have not joined two of your games");
    has(&club.told(), "Ann Sample has not joined two games");
    let invitations = club.to("ann").into_iter().filter(|mail| {
        let root = mail.thread.last().and_then(|id| id.split('@').next());
        let is_first = root.is_some_and(|root| mail.id.as_ref().unwrap().starts_with(root));
        is_first && mail.game_file().is_some()
    });
    assert_eq!(
        (invitations.count(), club.folder.list("judge/games").len()),
        (2, 6)
    );
    assert!(
        club.to("ann")
            .iter()
            .all(|mail| !words(mail).contains("You have a bye"))
    );
}

#[test]
fn a_member_changes_address_with_or_without_a_game() {
    let mut club = Club::playing(CLOCK);
    club.add("cat", "");
    club.folder.write(
        "list.csv",
        "Name,Email\nCat Sample,kit@game.test\nDan Sample,dan@game.test\n",
    );
    club.run("league add judge --csv list.csv")
        .fails(1, "`estafette league address CLUB 3 ADDRESS`");
    has(
        &club.command("league address judge Cat kit@game.test"),
        "Cat Sample now has the address kit@game.test.",
    );
    has(
        &club.command("league add judge --csv list.csv"),
        "Added 1 member, and brought 1 up to date.",
    );
    club.run("league address judge Ann bob@game.test")
        .fails(1, "has that address already");
    has(
        &club.command("league address judge Ann anna@game.test"),
        "changed the address of Ann Sample (Austrian)",
    );
    has(&club.last("ann"), "no longer comes to this address");
    club.play("anna", "pass");
}

#[test]
fn a_late_entry_is_paired_from_the_next_swiss_round_and_starts_with_no_bye() {
    let names = ["ann", "bob", "cat", "dan", "eve"];
    let mut club = Club::new(None, &names[..4]);
    club.start("--system swiss");
    club.add("eve", "");
    club.run("league enter judge Ann")
        .fails(1, "no place in the season");
    has(&club.command("league enter judge Eve"), "from round 2");
    play_round(&mut club, &names, "", "03-10 13:00");
    has(&club.view("eve").subject, "your orders");
    assert_eq!(
        club.table().last().unwrap(),
        &("Eve Sample".to_owned(), 0.0)
    );
    club.add("fay", "");
    club.run("league enter judge Fay")
        .fails(1, "the last round");
}

#[test]
fn a_game_that_is_forfeited_before_any_move_is_not_rated() {
    for (moves, rated) in [(0, 0), (1, 1)] {
        let mut club = Club::playing(CLOCK);
        (0..moves).for_each(|_| club.play("ann", "pass"));
        club.until("03-14 12:00");
        let standings = club.folder.json("league standings judge");
        assert_eq!(
            (
                &standings["rows"][0]["points"],
                &standings["rows"][0]["rated_games"]
            ),
            (&1.0.into(), &rated.into())
        );
    }
}

#[test]
fn the_moderator_hears_of_a_withdrawal_at_once_and_of_the_rest_in_a_week_that_has_news() {
    let mut club = Club::new(None, &["ann", "bob", "cat", "dan"]);
    club.start("--no-clock");
    club.until("03-18 00:00");
    assert!(club.told().is_empty());
    club.ask("dan", "withdraw from the league");
    has(
        &club.told(),
        "Dan Sample has withdrawn. They asked to by mail",
    );
    club.post(&super::forfeits::bounce(
        &club.view("cat"),
        "Action: failed",
    ));
    club.struggle_until("04-02 00:00");
    assert_eq!(club.count("moderator", "The club's week"), 1);
    has(
        &club.last("moderator"),
        "Ann Sample against Dan Sample. The Austrians win",
    );
    has(&club.last("moderator"), "Bounced: mail to cat@game.test.");
}

#[test]
fn the_site_has_no_message_remark_or_reason_and_a_member_gets_the_file_by_mail() {
    for (orders, reason, secret) in [
        (
            "say Write to me at ann@example.org",
            None,
            "ann@example.org",
        ),
        ("pass # ring 555-0100", None, "555-0100"),
        ("pass", Some("he is in hospital"), "hospital"),
    ] {
        let mut club = Club::playing(CLOCK);
        let code = club.code("ann");
        if orders.contains('#') {
            // The club and `sign` sign no remark, but other signers may.
            club.sign_as_typed("ann", orders);
        } else {
            club.play("ann", orders);
        }
        reason.map(|reason| {
            club.command(&format!(
                "moderate {GAME} extend bob 1 day --reason '{reason}'"
            ))
        });
        for ending in [None, Some("resign")] {
            ending
                .into_iter()
                .for_each(|orders| club.play("bob", orders));
            for folder in ["judge/site", "judge/site/games"] {
                for name in club.folder.list(folder) {
                    assert!(
                        !club
                            .folder
                            .read(&format!("{folder}/{name}"))
                            .contains(secret),
                        "{secret} in {name}"
                    );
                }
            }
        }
        has(
            &club.folder.read(&format!("judge/site/games/{code}.html")),
            &format!("<code>file {code}</code>"),
        );
        // A remark is itself signed, and can't be left out.
        let on_site = format!("judge/site/games/{code}.toml");
        assert_eq!(club.folder.path(&on_site).exists(), !orders.contains('#'));
        if !orders.contains('#') {
            has(
                &club.folder.run(&format!("verify {on_site}")).ok(),
                VERIFIED,
            );
        }
        assert!(club.write("stranger", &format!("file {code}")).is_empty());
        let answer = club.write("bob", &format!("file {code}")).remove(0);
        has(answer.game_file().unwrap(), secret);
        club.folder.write("got.toml", answer.game_file().unwrap());
        club.folder.run("verify got.toml").ok();
    }
}

#[test]
fn a_file_on_the_site_gets_a_later_ruling_without_its_reason() {
    let mut club = Club::playing(CLOCK);
    let file = format!("judge/site/games/{}.toml", club.code("ann"));
    club.play("ann", "resign");
    club.command(&format!("moderate {GAME} annul --reason 'She was ill'"));
    assert!(!club.folder.read(&file).contains("She was ill"));
    let report = club.folder.run(&format!("verify {file}")).ok();
    has(&report, "annulled the game");
}

#[test]
fn a_file_of_revision_1_is_taken_down_when_a_ruling_adds_a_reason() {
    let mut club = super::rekey::club_of_revision_1();
    club.poll();
    let game = estafette::unstable::record::GameFile::parse(&club.folder.read(GAME)).unwrap();
    let code = game.terms.id.short();
    let file = club.folder.path(&format!("judge/site/games/{code}.toml"));
    assert!(file.exists());
    club.command(&format!("moderate {GAME} annul --reason 'She was ill'"));
    assert!(!file.exists());
}

#[test]
fn a_game_made_with_both_members_public_keys_counts_only_once_both_have_joined_it() {
    let mut club = Club::new(None, &[]);
    club.add("ann", "--key austrian.key.pub --runs-referee");
    club.add("bob", "--key french.key.pub");
    club.start("");
    club.folder.run("keygen spare.key").ok();
    club.folder.write("join.txt", "join");
    let players = "--austrian 'Ann Sample <a@game.test>' --austrian-key austrian.key.pub --french 'Bob Sample <b@game.test>' --french-key french.key.pub";
    let referee = "--key spare.key --no-mail";
    let play = |file: &str, joining: &[&str]| {
        club.run(&format!(
            "new {file} --scenario skirmish.toml {players} {referee}"
        ))
        .ok();
        for side in joining {
            club.run(&format!(
                "sign {file} join.txt --key {side}.key -o signed.txt"
            ))
            .ok();
            club.run(&format!("resolve {file} signed.txt {referee}"))
                .ok();
        }
        club.run(&format!(
            "moderate {file} forfeit french --reason Sample {referee}"
        ))
        .ok();
        club.run(&format!("league import judge {file}"))
    };
    play("forged.toml", &["austrian"])
        .fails(1, "nothing in that game shows that Bob Sample played it");
    assert_eq!(club.table()[0].1, 0.0);
    has(
        &play("joined.toml", &["austrian", "french"]).ok(),
        "It counts for round 1",
    );
    club.remove(&format!(
        "judge/games/{}",
        club.folder.list("judge/games")[0]
    ));
    club.try_poll().fails(0, "MISSING");
    has(
        &club.run("league import judge joined.toml").ok(),
        "It counts for round 1",
    );
    assert_eq!(club.table()[0].1, 1.0);
}

/// A club whose only pairing must be played elsewhere, in a season of this scenario.
fn season_played_elsewhere(scenario: &str, rules: &str) -> Club {
    let mut club = Club::new(None, &[]);
    club.add("ann", "--key austrian.key.pub --runs-referee");
    club.add("bob", "--key french.key.pub");
    club.folder.write("season.toml", scenario);
    club.command(&format!(
        "league start judge Sample --scenario season.toml --rules {rules}"
    ));
    club.folder.run("keygen spare.key").ok();
    club.folder.write("join.txt", "join");
    club
}

/// Both join a game on these terms, the French forfeit it, and the club is given its file.
fn import_game(club: &Club, file: &str, terms: &str) -> Ran {
    let austrian = "--austrian 'Ann Sample <a@game.test>' --austrian-key austrian.key.pub";
    let french = "--french 'Bob Sample <b@game.test>' --french-key french.key.pub";
    let referee = "--key spare.key --no-mail";
    let mut commands = vec![format!("new {file} {terms} {austrian} {french} {referee}")];
    for side in ["austrian", "french"] {
        commands.push(format!(
            "sign {file} join.txt --key {side}.key -o signed.txt"
        ));
        commands.push(format!("resolve {file} signed.txt {referee}"));
    }
    commands.push(format!(
        "moderate {file} forfeit french --reason Sample {referee}"
    ));
    for command in commands {
        club.run(&command).ok();
    }
    club.run(&format!("league import judge {file}"))
}

#[test]
fn a_season_under_the_basic_rules_takes_only_a_game_with_their_figures() {
    let club = season_played_elsewhere(&ford_with_both(), "basic");
    has(&club.last("bob"), "file league/scenario-1.toml");
    club.folder
        .write("plain.toml", include_str!("../samples/ford.toml"));
    import_game(&club, "a.toml", "--scenario plain.toml --rules basic")
        .fails(1, "doesn't have the scenario");
    let terms = "--scenario judge/league/scenario-1.toml --rules basic";
    has(&import_game(&club, "b.toml", terms).ok(), "It counts");
}

#[test]
fn a_season_of_an_earlier_edition_takes_any_edition_of_that_battle_alone() {
    let first = first_edition("mill-brook");
    for scenario in ["mill-brook", "season.toml"] {
        let club = season_played_elsewhere(&first, "standard");
        let altered = first.replace("french = 4", "french = 3");
        club.folder.write("altered.toml", altered);
        for other in ["altered.toml", "leipzig"] {
            import_game(
                &club,
                &format!("of-{other}"),
                &format!("--scenario {other}"),
            )
            .fails(1, "doesn't have the scenario");
        }
        let ran = import_game(&club, "game.toml", &format!("--scenario {scenario}"));
        has(&ran.ok(), "It counts");
    }
}

#[test]
fn a_season_of_an_earlier_edition_goes_on_making_games_of_it_with_no_warning() {
    let first = first_edition("mill-brook");
    let mut club = Club::new(None, &["ann", "bob"]);
    club.folder.write("first.toml", &first);
    club.command("league start judge Sample --scenario first.toml");
    let game = store::read(&club.folder.path(GAME)).unwrap();
    assert!(game.terms.scenario == board(&first));
    let invitation = club.last("ann");
    has(&invitation, "Morale: Austrian 6, French 4");
    assert!(!invitation.contains("built-in"), "{invitation}");
}

#[test]
fn a_word_that_fits_both_players_is_refused_and_every_act_names_whom_it_hit() {
    let club = Club::new(None, &[]);
    let players = "--austrian 'Dawn French <dawn@game.test>' --french 'Bob Sample <bob@game.test>'";
    for game in ["judge/games/g.toml", "alone.toml"] {
        club.run(&format!(
            "new {game} --scenario skirmish.toml --key judge.key {players}"
        ))
        .ok();
        let act = |act: &str| {
            club.run(&format!(
                "moderate {game} {act} --reason Sample --key judge.key"
            ))
        };
        act("forfeit French").fails(
            1,
            "`player1` is Dawn French (Austrian) and `player2` is Bob Sample (French)",
        );
        has(
            &act("forfeit player2").ok(),
            "a forfeit by Bob Sample (French)",
        );
        has(
            &act("rule dawn").ok(),
            "that Dawn French (Austrian) had won",
        );
    }
}

#[test]
fn a_list_keeps_whole_names_and_says_how_to_read_excels_plain_csv() {
    let club = Club::new(None, &[]);
    let add = |list: &[u8], flags: &str| {
        club.folder.write("list.csv", list);
        club.run(&format!("league add judge --csv list.csv {flags}"))
    };
    add(
        b"Name,Surname,Email\nAnn,Sample,ann@game.test\nBob Sample,Sample,bob@game.test\n",
        "",
    )
    .ok();
    add(b"Name;First name;Email\nSample;Cat;cat@game.test\n", "").ok();
    let excel = b"Name,Email\r\nZo\xeb Sample,zoe@game.test\r\n";
    add(excel, "").fails(2, "save it as \"CSV UTF-8\"");
    add(excel, "--encoding windows-1252").ok();
    let members = club.run("league members judge").ok();
    let names = members
        .lines()
        .map(|line| line[3..].split(" <").next().unwrap());
    assert_eq!(
        Vec::from_iter(names),
        ["Ann Sample", "Bob Sample", "Cat Sample", "Zoë Sample"]
    );
}

#[test]
fn no_output_replaces_a_private_key_or_a_seat() {
    let mut club = Club::playing(CLOCK);
    club.folder
        .run(&format!("export {GAME} --as french -o copy.toml"))
        .ok();
    club.copy("copy.toml", "older.toml");
    club.folder
        .write("cut.toml", &club.folder.read(GAME)[..2000]);
    // On Windows it takes a privilege to make a symbolic link.
    #[cfg(windows)]
    use std::fs::hard_link as link;
    #[cfg(unix)]
    use std::os::unix::fs::symlink as link;
    link(club.folder.path("judge/club.key"), club.folder.path("link")).unwrap();
    for command in [
        "export older.toml --as public",
        "league standings judge",
        "scenario draw mill-brook",
        "view older.toml",
        "replay older.toml",
    ] {
        for target in [GAME, "judge/club.key", "link", "copy.toml", "cut.toml"] {
            let before = club.folder.read(target);
            club.folder
                .run(&format!("{command} -o {target}"))
                .fails(2, "is never overwritten");
            assert_eq!(club.folder.read(target), before);
        }
    }
    // A later copy of the same seat loses nothing, and an earlier one would.
    club.play("ann", "pass");
    club.folder
        .run(&format!("export {GAME} --as french -o copy.toml"))
        .ok();
    club.folder
        .run("export older.toml --as french -o copy.toml")
        .fails(2, "is never overwritten");
}

#[test]
fn an_output_has_the_format_that_its_name_asks_for() {
    let club = Club::playing(CLOCK);
    let start = |command: &str, name: &str| {
        club.folder.run(&format!("{command} -o {name}")).ok();
        std::fs::read(club.folder.path(name)).unwrap()[..4].to_vec()
    };
    assert_eq!(start("scenario draw mill-brook", "map.PNG"), b"\x89PNG");
    assert_eq!(start("scenario draw mill-brook", "map.svg"), b"<svg");
    assert_eq!(start(&format!("view {GAME}"), "view.json")[0], b'{');
    assert_eq!(
        start(&format!("view {GAME} --format text"), "view.json"),
        b"Skir"
    );
    assert_eq!(
        start("league standings judge", "table.csv"),
        "\u{feff}\"".as_bytes()
    );
    club.folder
        .run("scenario draw mill-brook -o map.jpg")
        .fails(2, ".svg or .png");
}

#[test]
fn an_offline_club_is_made_by_one_command() {
    let folder = super::folder();
    folder
        .run("club init other --address judge@game.test")
        .fails(2, "--offline");
    has(
        &folder
            .run("club init club --address judge@game.test --offline")
            .ok(),
        "inbox/",
    );
    folder.run("new club/games/g.toml --scenario skirmish.toml --austrian a@game.test --french f@game.test").ok();
    folder.run("poll club").ok();
    assert_eq!(folder.list("club/outbox").len(), 2);
}
