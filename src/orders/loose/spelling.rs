//! Which known word a misspelt one stands for.

use super::scan::Term;
use super::vocabulary::{ARMS, PHRASES, RANKS};

/// A shorter word is one slip away from too many others.
const SHORTEST_MENDED: usize = 5;

/// The word of orders that is one slip away, if all such words mean the same.
pub fn mended_word(typed: &str) -> Option<&'static str> {
    if typed.len() < SHORTEST_MENDED || is_vocabulary(typed) {
        return None;
    }
    let is_telling = |term: &Term| {
        matches!(
            term,
            Term::Verb(_) | Term::Block | Term::Approach | Term::Reserve
        )
    };
    let phrases = PHRASES.iter().filter(|row| is_telling(&row.1));
    let rows = phrases.map(|row| row.0).chain(ARMS.iter().map(|row| row.0));
    let rows = rows
        .chain(RANKS.iter().map(|row| row.0))
        .chain(["strength"]);
    let is_slip_of = |word: &&str| {
        let starts_alike = word.as_bytes().first() == typed.as_bytes().first();
        (word.len() > SHORTEST_MENDED || word.len() == typed.len() && is_swapped(typed, word))
            && starts_alike
            && !word.contains(' ')
            && strsim::osa_distance(typed, word) == 1
    };
    let mut near = rows.filter_map(|phrases| phrases.split('|').find(is_slip_of));
    near.next().filter(|_| near.next().is_none())
}

pub fn is_vocabulary(word: &str) -> bool {
    let has_word = |phrases: &str| phrases.split('|').any(|phrase| phrase == word);
    PHRASES.iter().any(|row| has_word(row.0)) || ARMS.iter().any(|row| has_word(row.0))
}

pub fn is_near(typed: &str, name: &str) -> bool {
    let allowed = match typed.len() {
        ..=3 => return false,
        4..=7 => 1,
        _ => 2,
    };
    let has_as_many_words = typed.split(' ').count() == name.split(' ').count();
    if !has_as_many_words || typed.as_bytes().first() != name.as_bytes().first() {
        return false;
    }
    let is_cut_short = typed.len() > 4 && name.starts_with(typed);
    let is_misspelt = name.len() > 4 && strsim::osa_distance(typed, name) <= allowed;
    is_cut_short
        || is_misspelt
        || is_abbreviated(typed, name)
        || typed.len() == name.len() && is_swapped(typed, name)
}

/// "Frod" is Ford, though one other letter would make any short word a name.
fn is_swapped(typed: &str, name: &str) -> bool {
    strsim::osa_distance(typed, name) == 1 && strsim::levenshtein(typed, name) == 2
}

/// "Tortona jct".
fn is_abbreviated(typed: &str, name: &str) -> bool {
    let (Some((start, short)), Some((name_start, whole))) =
        (typed.rsplit_once(' '), name.rsplit_once(' '))
    else {
        return false;
    };
    let mut letters = whole.chars();
    let starts_alike = start == name_start && short.as_bytes().first() == whole.as_bytes().first();
    starts_alike && short.chars().all(|letter| letters.any(|own| own == letter))
}
