//! Runs the rule cases. `tests/cases/README.md` describes their format.

mod expect;
mod play;
mod setup;

use std::collections::BTreeSet;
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
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "case"));
    files.sort();
    let mut cases: Vec<Case> = Vec::new();
    for path in files {
        let text = estafette::text::decode(&std::fs::read(&path).unwrap()).unwrap();
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split('#').next().unwrap().trim();
            match (line.split_once(' '), cases.last_mut()) {
                _ if line.is_empty() => {}
                (Some(("case", name)), _) => {
                    cases.push(Case { title: format!("{}: {name}", path.display()), rules: vec![], lines: vec![] })
                }
                (Some(("rule", rules)), Some(case)) => case.rules.extend(rules.split_whitespace().map(String::from)),
                (_, Some(case)) => case.lines.push((number, line.to_owned())),
                (_, None) => panic!("{}:{number}: a line before the first case", path.display()),
            }
        }
    }
    cases
}

fn is_play(line: &str) -> bool {
    ["austrian:", "french:", "austrian sends:", "french sends:", "expect "].iter().any(|start| line.starts_with(start))
}

fn run(case: &Case) -> Checked {
    let (script, setup): (Vec<_>, Vec<_>) = case.lines.iter().cloned().partition(|(_, line)| is_play(line));
    if !script.iter().any(|(_, line)| line.starts_with("expect ")) {
        return Err("the case expects nothing".into());
    }
    setup::game(&setup)?.play(&script)
}

#[test]
fn every_case_holds() {
    let cases = read_cases(&std::env::var_os("ESTAFETTE_CASES").map_or_else(own_folder, PathBuf::from));
    assert!(!cases.is_empty(), "no cases were found");
    let failures: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{}\n  {}", case.title, run(case).err()?))).collect();
    assert!(failures.is_empty(), "{} of {} cases failed:\n{}", failures.len(), cases.len(), failures.join("\n"));
    println!("{} cases hold", cases.len());
}

/// The numbered items under each `## 5. Movement` of the rules page.
fn clauses() -> BTreeSet<String> {
    let (mut section, mut clauses) = (None, BTreeSet::new());
    for line in include_str!("../../docs/rules.md").lines() {
        let number = |text: &str| {
            text.split_once(". ")
                .map(|(number, _)| number.to_owned())
                .filter(|number| number.ends_with(|c: char| c.is_ascii_digit()))
        };
        if let Some(heading) = line.strip_prefix("## ") {
            section = number(heading);
        } else if let (Some(section), Some(item)) = (&section, number(line).filter(|item| item.parse::<u8>().is_ok())) {
            clauses.insert(format!("{section}.{item}"));
        }
    }
    clauses
}

#[test]
fn every_clause_has_a_case_that_it_allows_and_one_that_it_refuses() {
    let (mut allowed, mut refused) = (BTreeSet::new(), BTreeSet::new());
    for case in read_cases(&own_folder()) {
        let refusals = case.lines.iter().filter(|(_, line)| line.starts_with("expect refused")).count();
        let orders = case.lines.iter().filter(|(_, line)| is_play(line) && !line.starts_with("expect ")).count();
        if refusals > 0 {
            refused.extend(case.rules.clone());
        }
        if orders > refusals {
            allowed.extend(case.rules);
        }
    }
    let clauses = clauses();
    assert!(clauses.contains("1.1") && clauses.contains("10.4"), "the rules page was not read");
    let missing = |cited: &BTreeSet<String>| clauses.difference(cited).cloned().collect::<Vec<_>>();
    assert_eq!(
        (missing(&allowed), missing(&refused)),
        (vec![], vec![]),
        "clauses with no allowing case, and with no refusing case"
    );
    assert_eq!(allowed.union(&refused).find(|rule| !clauses.contains(*rule)), None, "a case cites no clause");
}
