//! Order files, game files, scenarios and member lists.

use super::{Capped, GAME, MIB, filled};
use crate::common::SKIRMISH;
use crate::common::grid::grid;

const COMMENT: &str = "# A line of padding, which is about as long as a line of orders.\n";

/// The shapes of TOML that cost its parser most, each with the tokens that one unit counts for.
const COSTLY: [(&str, &str, usize); 5] = [
    ("a = [", "1,", 2),
    ("a = [", "{a=1},", 13),
    ("a = [", "{a.a.a.a.a.a.a.a=1},", 76),
    ("a = ", "[", 8),
    ("", "=\n", 2),
];

#[test]
fn an_order_file_of_64_kib_is_signed_and_played() {
    let club = Capped::skirmish();
    let orders = |bytes: usize| filled("pass\n", COMMENT, bytes - 100) + &"#".repeat(100);
    club.sign("austrian", &orders(65_537)).fails(1, "64 KiB");
    club.resolve(club.signed("austrian", &orders(65_536))).ok();
    assert_eq!(
        club.0.json(&format!("view {GAME}"))["waiting_for"][0],
        "french"
    );
    club.resolve(filled("estafette orders 1\n", "\n", 25 * MIB))
        .fails(1, "64 KiB");
}

#[test]
fn a_game_file_of_16_mib_is_played_on() {
    let club = Capped::skirmish();
    let (game, pass) = (club.0.read(GAME), club.signed("austrian", "pass"));
    club.0.write(GAME, filled(&game, COMMENT, 16 * MIB + 1));
    club.resolve(&pass).fails(2, "limit of 16 MiB");
    club.0.write(GAME, filled(&game, COMMENT, 16 * MIB));
    club.resolve(&pass).ok();
}

#[test]
fn a_scenario_may_have_4_mib() {
    let club = Capped::joining(&filled(SKIRMISH, COMMENT, 4 * MIB));
    club.0
        .write("scenario.toml", filled(SKIRMISH, COMMENT, 4 * MIB + 1));
    club.run("scenario check scenario.toml")
        .fails(2, "limit of 4 MiB");
}

#[test]
fn toml_of_tiny_values_is_refused_within_the_cap() {
    let club = Capped::joining(SKIRMISH);
    for (start, unit, tokens) in COSTLY {
        club.0.write("costly.toml", filled(start, unit, 4 * MIB));
        club.run("scenario check costly.toml")
            .fails(1, "more values than");
        club.0.write("costly.toml", filled(start, unit, 16 * MIB));
        club.run("verify costly.toml").fails(2, "more values than");
        club.0.write(
            "costly.toml",
            format!("{start}{}]", unit.repeat(5_999_900 / tokens)),
        );
        club.run("verify costly.toml").fails(2, "not a game file");
    }
}

/// Windows would write out the whole of so long a file.
#[test]
#[cfg(unix)]
fn a_file_larger_than_memory_is_refused_unread() {
    let club = Capped::joining(SKIRMISH);
    std::fs::File::create(club.0.path("huge"))
        .unwrap()
        .set_len(4 << 30)
        .unwrap();
    for (command, limit) in [
        ("view huge", 16),
        ("verify huge", 16),
        ("scenario check huge", 4),
        ("resolve GAME huge --key referee", 25),
        ("accept other.toml huge --key french", 25),
        ("league add club --csv huge", 1),
    ] {
        club.run(&command.replace("GAME", GAME))
            .fails(2, &format!("limit of {limit} MiB"));
    }
    club.run(&format!("check {GAME} huge --as french"))
        .fails(1, "64 KiB");
    club.run(&format!("sign {GAME} huge --key french"))
        .fails(1, "64 KiB");
}

#[test]
fn a_board_of_1000_locales_and_250_blocks_a_side_is_drawn_and_played() {
    // Each army fills its own half of the two middle rows and those behind them, two blocks to a locale.
    let army = |side: &str, first: usize| {
        let setup: Vec<_> = (first..first + 125)
            .flat_map(|locale| [locale; 2])
            .collect();
        let blocks = "{ inf2 = 100, inf3 = 50, cav2 = 80, art1 = 20 }";
        format!(
            "{{ name = '{side} army', side = '{side}', blocks = {blocks}, setup = {setup:?} }},"
        )
    };
    let line = |line: &str| match line {
        _ if line.contains("\"Guard\"") => army("french", 501),
        _ if line.contains("\"Host\"") => army("austrian", 376),
        _ => line.to_owned(),
    };
    let club = Capped::playing(
        &grid(25, 40, 1000)
            .lines()
            .map(line)
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let summary = club.run("scenario check scenario.toml").ok();
    assert!(
        summary.contains("1000 locales") && summary.contains("250 Austrian and 250 French"),
        "{summary}"
    );
    let orders = club
        .run(&format!("suggest {GAME} --as austrian --seed 1"))
        .ok();
    club.resolve(club.signed("austrian", &orders)).ok();
    assert_eq!(
        club.0.json(&format!("view {GAME}"))["waiting_for"][0],
        "french"
    );
    club.run(&format!("view {GAME} --as french --format png -o map.png"))
        .ok();
    assert!(
        std::fs::read(club.0.path("map.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_list_may_have_2000_members() {
    let club = Capped::joining(SKIRMISH);
    let add = |members: usize| {
        let rows: String = (0..members)
            .map(|i| format!("Sample {i},m{i}@game.test\n"))
            .collect();
        club.0.write("list.csv", format!("Name,Email\n{rows}"));
        club.run("league add club --csv list.csv")
    };
    add(2001).fails(1, "2000 members");
    assert!(!club.0.path("club/members.toml").exists());
    add(2000).ok();
    assert_eq!(club.run("league members club").ok().lines().count(), 2000);
}
