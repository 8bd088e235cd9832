//! The clauses of the rules, as the manual has them, for players to look up.

use crate::engine::scenario::Board;
use crate::text::{fold, one_line};
use std::sync::LazyLock;

struct RulesPage {
    /// It stands before the title of each section.
    prefix: &'static str,
    text: &'static str,
}

const PAGES: [RulesPage; 3] = [
    RulesPage {
        prefix: "",
        text: include_str!("../../../docs/rules.md"),
    },
    RulesPage {
        prefix: "Aspern-Essling: ",
        text: include_str!("../../../docs/aspern-essling.md"),
    },
    RulesPage {
        prefix: "Leipzig: ",
        text: include_str!("../../../docs/leipzig.md"),
    },
];
const MOST_FOUND: usize = 12;

/// A search passes over these words, and any that is shorter than [`SHORTEST_WORD`].
const FILLERS: [&str; 3] = ["the", "for", "about"];
const WORDS_FOR_VICTORY: [&str; 4] = ["win", "wins", "winning", "winner"];
const SHORTEST_WORD: usize = 3;
const ENDINGS: [&str; 5] = ["ing", "ed", "es", "s", "e"];
const SHORTEST_STEM: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// "5.7", or "A3.2". A section without items is a clause by itself, such as "L4".
    pub number: String,
    /// The title of its section.
    pub section: String,
    pub text: String,
}

static CLAUSES: LazyLock<Vec<Clause>> = LazyLock::new(|| {
    let mut clauses = Vec::new();
    for page in &PAGES {
        for mut clause in page.text.split("\n## ").skip(1).flat_map(clauses_of) {
            clause.section.insert_str(0, page.prefix);
            clauses.push(clause);
        }
    }
    clauses
});

impl std::fmt::Display for Clause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Rule {} ({}): {}", self.number, self.section, self.text)
    }
}

impl Clause {
    pub fn numbered(number: &str) -> Option<&'static Clause> {
        CLAUSES
            .iter()
            .find(|clause| clause.number.eq_ignore_ascii_case(number))
    }

    /// By a clause's number, a section's number, a section's title, or else by words that the clauses hold. With a
    /// board, words find only what bears on it.
    pub fn find(typed: &str, board: Option<&Board>) -> Vec<&'static Clause> {
        let number = as_number(typed);
        let stems = search_stems(typed);
        let applies = |clause: &Clause| board.is_none_or(|board| clause.bears_on(board));
        matching(|clause| clause.number == number)
            .or_else(|| matching(|clause| clause.section_number() == number))
            .or_else(|| matching(|clause| applies(clause) && has_stems(&clause.section, &stems)))
            .or_else(|| matching(|clause| applies(clause) && has_stems(&clause.text, &stems)))
            .unwrap_or_default()
    }

    /// Any scenario may use a battle's special rules.
    fn bears_on(&self, board: &Board) -> bool {
        match self.section_number() {
            "A1" => board.night.is_some(),
            "A2" => !board.cover.is_empty(),
            "A3" | "A4" => board.crossing.is_some(),
            "A5" => board.marshals.is_some(),
            "A6" => board.victory.majority,
            "L0" => board.general.is_some() || !board.broken_bridges.is_empty(),
            "L1" => board.pioneers.is_some() || board.pontoons.is_some(),
            "L2" => board.pioneers.is_some(),
            "L3" => board.pontoons.is_some(),
            "L4" => board.victory.is_graded(),
            _ => true,
        }
    }

    pub fn is_about_victory(&self) -> bool {
        fold(&self.section).ends_with("victory")
    }

    /// "5" for clause 5.7.
    fn section_number(&self) -> &str {
        self.number.split('.').next().unwrap_or_default()
    }

    /// "1 The board", and so on, for whoever asks for a rule that isn't there.
    pub fn sections() -> Vec<String> {
        let title = |clause: &Clause| format!("{} {}", clause.section_number(), clause.section);
        let mut titles: Vec<_> = CLAUSES.iter().map(title).collect();
        titles.dedup();
        titles
    }
}

/// The first clauses that pass a test; `None` if none does.
fn matching(test: impl Fn(&Clause) -> bool) -> Option<Vec<&'static Clause>> {
    let passing = CLAUSES.iter().filter(|clause| test(clause));
    let found: Vec<_> = passing.take(MOST_FOUND).collect();
    if found.is_empty() { None } else { Some(found) }
}

/// "A3.2" for "§a3 2?".
fn as_number(typed: &str) -> String {
    let bare = typed.trim().trim_matches(['.', '?', '!', '§']);
    bare.replace([' ', ','], ".").to_uppercase()
}

/// The stems of the words that are worth searching for.
fn search_stems(typed: &str) -> Vec<String> {
    let folded = fold(typed).replace("manoeuvr", "maneuver");
    let words = folded
        .split(' ')
        .filter(|word| word.len() >= SHORTEST_WORD && !FILLERS.contains(word));
    words
        .map(|word| stem(books_word(word)).to_owned())
        .collect()
}

fn books_word(word: &str) -> &str {
    if WORDS_FOR_VICTORY.contains(&word) {
        "victory"
    } else {
        word
    }
}

/// Whether there are stems, and each begins some word of the text.
fn has_stems(text: &str, stems: &[String]) -> bool {
    let text = format!(" {}", fold(text));
    !stems.is_empty() && stems.iter().all(|stem| text.contains(&format!(" {stem}")))
}

/// The word without its ending, unless that leaves too little of it.
fn stem(word: &str) -> &str {
    match ENDINGS.iter().find_map(|ending| word.strip_suffix(ending)) {
        Some(stem) if stem.len() >= SHORTEST_STEM => stem,
        _ => word,
    }
}

/// Reads a section of the manual, from just after the `## ` of its heading.
fn clauses_of(section: &str) -> Vec<Clause> {
    let mut lines = section.lines();
    let Some((number, title)) = lines.next().and_then(|heading| heading.split_once(". ")) else {
        return Vec::new();
    };
    let clause = |number: String, text: &str| Clause {
        number,
        section: title.trim().to_owned(),
        text: text.to_owned(),
    };
    // What stands before the first item goes by the section's own number.
    let mut clauses = vec![clause(number.to_owned(), "")];
    for line in lines.take_while(|line| !line.starts_with("*Example")) {
        let is_table_ruler = line.trim_start().starts_with("|-");
        if let Some((item, text)) = line.split_once(". ")
            && item.parse::<u8>().is_ok()
        {
            clauses.push(clause(format!("{number}.{item}"), text));
        } else if !is_table_ruler && let Some(current) = clauses.last_mut() {
            current.text.push(' ');
            current.text.push_str(line);
        }
    }
    for clause in &mut clauses {
        clause.text = one_line(&clause.text.replace(['*', '`'], ""));
    }
    clauses.retain(|clause| !clause.text.is_empty());
    clauses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_gives_a_clause_for_each_item_and_leaves_out_its_example() {
        let section = "5. Movement\n1. A **group**\n   moves.\n2. It stops.\n*Example:* no.";
        let clauses: Vec<_> = clauses_of(section).iter().map(Clause::to_string).collect();
        assert_eq!(
            clauses,
            [
                "Rule 5.1 (Movement): A group moves.",
                "Rule 5.2 (Movement): It stops."
            ]
        );
    }

    #[test]
    fn a_search_drops_fillers_and_endings() {
        assert_eq!(
            search_stems("about retreating to the guns"),
            ["retreat", "guns"]
        );
    }
}
