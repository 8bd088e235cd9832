//! Faults in the tables of the special rules.

use super::{assert_fault, edited, faults};
use crate::common::{self, Match};
use estafette::unstable::scenario;
use std::sync::Arc;

const SPECIAL: &str = include_str!("../samples/special.toml");

/// Each edit causes a fault on its own line.
#[track_caller]
fn assert_edits_fail(edits: &[(&str, &str, &str)]) {
    assert_eq!(faults(SPECIAL), []);
    for (old, new, words) in edits {
        assert_fault(&edited(SPECIAL, old, new), new, words);
    }
}

/// The sample without one table, or without all those up to `next`.
fn without(table: &str, next: &str) -> String {
    format!(
        "{}{}",
        &SPECIAL[..SPECIAL.find(table).unwrap()],
        &SPECIAL[SPECIAL.find(next).unwrap()..]
    )
}

#[test]
fn faulty_nights_cover_and_rivers() {
    assert_edits_fail(&[
        (r#"["Night"]"#, r#"["Midnight"]"#, "not one of the rounds"),
        ("hours = 2 # of", "hours = 0 # of", "runs from 1 to 12"),
        ("hours = 2 # of", "hours = 13 # of", "runs from 1 to 12"),
        (
            r#"cover = "houses""#,
            r#"cover = "huts""#,
            "no \"huts\" in the table `cover`",
        ),
        ("inf1 art1 obstructed", "inf1 impassable", "only penalties"),
        (
            "between = [2, 3]",
            "between = [1, 2]",
            "no river runs between locales 1 and 2",
        ),
        ("between = [2, 3]", "between = [2, 9]", "no river runs"),
    ]);
    assert_fault(
        &edited(SPECIAL, "river inf1", "inf1"),
        r#""river""#,
        "locale 3 must also write `river` facing 2",
    );
}

#[test]
fn a_faulty_crossing() {
    assert_edits_fail(&[
        (
            r#", "near bank"]"#,
            r#", "shoal", "near bank"]"#,
            "one more bank than there are bridges",
        ),
        (r#""near bank"]"#, r#""Island"]"#, "is used twice"),
        (r#""Near Bridge""#, r#""far bridge""#, "is used twice"),
        (
            "bounds_an_hour = 3",
            "bounds_an_hour = 13",
            "runs from 1 to 12",
        ),
        (
            "blocks_a_bound = 1",
            "blocks_a_bound = 0",
            "runs from 1 to 250",
        ),
        ("usable = 100", "usable = 0", "runs from 1 to 1000"),
        (
            "points_a_figure = 10",
            "points_a_figure = 0",
            "runs from 1 to 1000",
        ),
        (
            "figures_a_loss = 10",
            "figures_a_loss = 0",
            "runs from 1 to 1000",
        ),
        ("\"2d6\"", "\"2d0\"", "is not a roll"),
        ("\"2d6\"", "\"11d6\"", "is not a roll"),
        ("\"d100\"", "\"d256\"", "is not a roll"),
        (
            "whichever is usable",
            "Middle Bridge",
            "the target is a bridge's name",
        ),
        (
            r#"["Reserve"]"#,
            r#"["Garrison"]"#,
            "not a group with a `bank`",
        ),
        (r#"["Reserve"]"#, r#"["Reserve", "Reserve"]"#, "named twice"),
    ]);
    let table = edited(
        SPECIAL,
        "work = \"2d6\"",
        "work = \"2d6\"\nwork_table = [1, 2, 3]",
    );
    assert_fault(&table, "work_table", "2d6 has 11 totals");
    assert_eq!(faults(&edited(&table, "\"2d6\"", "\"d3\"")), []);

    let first_bridge = |text: &str, words| {
        let marked = text.replacen("[[crossing.bridge]]", "[[crossing.bridge]] # first", 1);
        assert_fault(&marked, "# first", words);
    };
    first_bridge(
        &edited(SPECIAL, "engineers = 2", "engineers = 255"),
        "20 engineers",
    );
    let bridge = |n| {
        format!("[[crossing.bridge]]\nname = \"No. {n}\"\npoints = 0\nengineers = 0\norder = []\n")
    };
    first_bridge(
        &format!("{SPECIAL}{}", (0..300).map(bridge).collect::<String>()),
        "from 1 to 8 bridges",
    );
}

#[test]
fn faulty_formations() {
    assert_edits_fail(&[
        (
            r#"bank = "island""#,
            r#"bank = "islet""#,
            "not one of the banks",
        ),
        (
            r#"bank = "island""#,
            r#"bank = "near bank""#,
            "no bridge to cross",
        ),
    ]);
    let bank = r#"bank = "island""#;
    assert_fault(
        &edited(SPECIAL, r#""french" # crosses"#, r#""austrian" #"#),
        bank,
        "not of the side that crosses",
    );
    assert_fault(
        &edited(SPECIAL, r#"entries = ["Ramp"] #"#, "#"),
        bank,
        "needs `entries`",
    );
    assert_fault(&without("[crossing]", "[marshals]"), bank, "no `crossing`");
}

#[test]
fn faulty_markers() {
    assert_edits_fail(&[
        ("Lannes = 3", "Lannes = 9", "no locale 9"),
        ("Lannes = 3", "Lannes = 1", "among the enemy's \"Column\""),
        ("Lannes = 3", "Lannes = 3, lannes = 4", "is used twice"),
        ("command = 2", "command = 0", "runs from 1"),
        ("town_move = 1", "town_move = 0", "runs from 1"),
        ("[3, 4] } # for", "[3, 9] } # for", "no locale 9"),
        (
            "[3, 4] } # for",
            "[3, 4], Suburb = [4] } # for",
            "in one town only",
        ),
        ("start = 1", "start = 9", "no locale 9"),
        ("start = 1", "start = 3", "among the enemy's \"Garrison\""),
        (
            "start = [2, 2]",
            "start = [2, 1]",
            "only infantry may stand with the pioneers in 1",
        ),
        (
            "start = [2, 2]",
            &format!("start = {:?}", [2; 300]),
            "50 markers",
        ),
        ("steps = 3", "steps = 0", "runs from 1 to 9"),
        ("hours = 2 # to", "hours = 101 # to", "runs from 1 to 100"),
        ("enter = 2", "enter = 9", "no locale 9"),
        ("hours = 1", "hours = 0", "runs from 1 to 100"),
        ("clear = [1, 2]", "clear = [1, 9]", "no locale 9"),
        (
            "narrow inf1 obstructed",
            "narrow river",
            "neither a river nor impassable",
        ),
    ]);
    assert_fault(
        &without("[general]", "[pioneers]"),
        "[pontoons]",
        "their side's `general`",
    );
}

#[test]
fn faulty_levels_of_victory() {
    let levels = r#"levels = ["marginal french", "marginal austrian"]"#;
    assert_edits_fail(&[
        ("marginal french", "crushing french", "is not a result"),
        (
            levels,
            r#"levels = ["french", "marginal austrian"]"#,
            "every victory has a degree",
        ),
        (
            levels,
            r#"levels = ["marginal french", "draw", "marginal austrian"]"#,
            "more levels than objectives",
        ),
    ]);
    assert_fault(
        &edited(SPECIAL, levels, &format!("{levels}\ncolours = 1")),
        "[victory]",
        "either",
    );
    for shift in ["# if lost", "# if called"] {
        assert_fault(
            &edited(SPECIAL, levels, "colours = 1"),
            shift,
            "a shift needs `victory.levels`",
        );
    }
}

/// The sample, with each figure of its special tables in turn set to `value`, and that figure's line.
fn with_each_figure(value: &str) -> impl Iterator<Item = (usize, String)> {
    let tables = SPECIAL.find("[night]").unwrap()..SPECIAL.find("[[group]]").unwrap();
    let starts = SPECIAL
        .match_indices("= ")
        .map(|(at, _)| at + 2)
        .filter(move |at| tables.contains(at));
    starts.filter_map(move |at| {
        let rest = SPECIAL[at..].trim_start_matches(|c: char| c.is_ascii_digit());
        let line = SPECIAL[..at].lines().count();
        (at + rest.len() < SPECIAL.len())
            .then(|| (line, format!("{}{value}{rest}", &SPECIAL[..at])))
    })
}

#[test]
fn an_extreme_figure_is_a_fault_or_can_be_played() {
    let (mut refused, mut played) = (0, 0);
    for value in ["-1", "0", "255", "65535", "65536", "9223372036854775807"] {
        for (line, text) in with_each_figure(value) {
            match scenario::read(&text) {
                Ok(board) => {
                    assert!(
                        Match::refereed(Arc::new(board), played)
                            .join(common::STEADY)
                            .finish()
                            .is_over()
                    );
                    played += 1;
                }
                Err(faults) => {
                    // Too many engineers are a fault of the bridges together.
                    let found = faults
                        .iter()
                        .any(|fault| fault.line == line || fault.message.contains("engineers"));
                    assert!(found, "{value} on line {line}: {faults:?}");
                    refused += 1;
                }
            }
        }
    }
    assert!(
        refused > 100 && played > 30,
        "{refused} refused and {played} played"
    );
}

#[test]
fn the_largest_dice_and_the_longest_night_can_be_played() {
    let mut text = edited(SPECIAL, "\"2d6\"", "\"10d255\"");
    for (old, new) in [
        ("\"2d10\"", "\"10d255\""),
        ("hours = 2 # of", "hours = 12 # of"),
        ("bounds_an_hour = 3", "bounds_an_hour = 12"),
        ("engineers = 2", "engineers = 19"),
        ("usable = 100", "usable = 1000"),
        ("points_a_figure = 10", "points_a_figure = 1"),
        ("figures_a_loss = 10", "figures_a_loss = 1"),
    ] {
        text = edited(&text, old, new);
    }
    assert!(
        Match::refereed(common::board(&text), 1)
            .join(common::STEADY)
            .finish()
            .is_over()
    );
}
