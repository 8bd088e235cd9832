//! Runs the rule cases. `tests/cases/README.md` describes their format.

mod bridge_roll;
mod coverage;
mod expect;
mod expect_special;
mod play;
mod setup;
mod setup_special;

use estafette::unstable::rules::RuleSet;
use std::path::{Path, PathBuf};

pub type Checked<T = ()> = Result<T, String>;

struct Case {
    title: String,
    rules: Vec<String>,
    /// With their numbers.
    lines: Vec<(usize, String)>,
}

fn own_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn read_cases(folder: &Path) -> Vec<Case> {
    let mut files: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "case")
    });
    files.sort();
    let mut cases: Vec<Case> = Vec::new();
    for path in files {
        let text = estafette::unstable::text::decode(&std::fs::read(&path).unwrap()).unwrap();
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split('#').next().unwrap().trim();
            match (line.split_once(' '), cases.last_mut()) {
                _ if line.is_empty() => {}
                (Some(("case", name)), _) => cases.push(Case {
                    title: format!("{}: {name}", path.display()),
                    rules: vec![],
                    lines: vec![],
                }),
                (Some(("rule", rules)), Some(case)) => case
                    .rules
                    .extend(rules.split_whitespace().map(String::from)),
                (_, Some(case)) => case.lines.push((number, line.to_owned())),
                (_, None) => panic!("{}:{number}: a line before the first case", path.display()),
            }
        }
    }
    cases
}

fn is_play(line: &str) -> bool {
    [
        "austrian:",
        "french:",
        "austrian sends:",
        "french sends:",
        "expect ",
    ]
    .iter()
    .any(|start| line.starts_with(start))
}

fn run(case: &Case) -> Checked {
    let (script, setup): (Vec<_>, Vec<_>) = case
        .lines
        .iter()
        .cloned()
        .partition(|(_, line)| is_play(line));
    if !script.iter().any(|(_, line)| line.starts_with("expect ")) {
        return Err("the case expects nothing".into());
    }
    let basic = case
        .rules
        .iter()
        .any(|rule| rule.split('.').next() == Some("11"));
    setup::game(
        &setup,
        if basic {
            RuleSet::Basic
        } else {
            RuleSet::Standard
        },
    )?
    .play(&script)
}

#[test]
fn every_case_holds() {
    let cases =
        read_cases(&std::env::var_os("ESTAFETTE_CASES").map_or_else(own_folder, PathBuf::from));
    assert!(!cases.is_empty(), "no cases were found");
    let failures: Vec<_> = cases
        .iter()
        .filter_map(|case| Some(format!("{}\n  {}", case.title, run(case).err()?)))
        .collect();
    assert!(
        failures.is_empty(),
        "{} of {} cases failed:\n{}",
        failures.len(),
        cases.len(),
        failures.join("\n")
    );
    println!("{} cases hold", cases.len());
}

#[test]
fn a_case_must_fix_exactly_the_dice_that_are_thrown() {
    let with = |dice: &str| {
        let lines = ["bounds 2", dice, "austrian: pass", "expect bridge north 0"].map(String::from);
        run(&Case {
            title: String::new(),
            rules: vec![],
            lines: (1..).zip(lines).collect(),
        })
    };
    assert_eq!(with("dice 1 7"), Ok(()));
    for (dice, words) in [
        ("dice 1", "run out"),
        ("dice 1 11", "the next die is 11"),
        ("dice 1 7 3", "left over"),
    ] {
        assert!(
            with(dice).is_err_and(|error| error.contains(words)),
            "{dice}"
        );
    }
}
