//! Searching output for a seat's secrets. A seed or a salt looks like a hash, so comparing twins would miss it.

use super::output::{HASH_DIGITS, Output};
use estafette::adjudicator::Game;
use estafette::record::Step;
use estafette::scenario::Side;
use std::collections::BTreeMap;

/// Orders that change nothing, and that the search knows by the comment or the condition.
pub fn marker(number: usize) -> String {
    format!("# confidential\nanywhere if round above 9{number}: yield\n")
}

const MARKS: [&str; 2] = ["confidential", "round above 9"];

/// By its first digits: what each secret is, and the action that opens it, if any does.
pub struct Secrets(BTreeMap<Vec<u8>, (String, Option<u32>)>);

pub fn plays(game: &Game) -> impl Iterator<Item = &Step> {
    game.file().entries.iter().flat_map(|entry| &entry.steps).filter(|step| matches!(step, Step::Play { .. }))
}

impl Secrets {
    /// All that the side's seat had in the course of a finished game.
    pub fn of(game: &Game, side: Side) -> Secrets {
        let seed = &game.file().seat(game.terms().player(side)).unwrap().seat().unwrap().seed;
        let derived = seed.secrets(game.terms().id);
        let start = |hex: String| hex.trim_matches('"').as_bytes()[..HASH_DIGITS].to_vec();
        let mut secrets = BTreeMap::from([(start(serde_json::to_string(seed).unwrap()), ("seed".to_owned(), None))]);
        for (action, step) in (0u32..).zip(plays(game)) {
            let Step::Play { show, seal, .. } = step else { continue };
            for label in seal.keys().filter(|label| label.side == side) {
                let salt = start(derived.derive("salt", &[&action, label]).to_string());
                secrets.insert(salt, (format!("salt of {label}"), None));
            }
            for (_, opening) in show.iter().filter(|(label, _)| label.side == side) {
                let salt = secrets.get_mut(&start(opening.salt.to_string())).expect("the search knows every salt");
                assert_eq!(salt.1.replace(action), None, "a salt is used twice");
            }
        }
        Secrets(secrets)
    }

    /// What the output gives away, when the record has so many actions.
    pub fn found_in(&self, output: &Output, actions: u32) -> Option<String> {
        output.parts.iter().find_map(|(name, text)| {
            let runs = text.as_bytes().split(|byte| !byte.is_ascii_hexdigit());
            let mut found = runs.flat_map(|run| run.windows(HASH_DIGITS)).filter_map(|digits| self.0.get(digits));
            let secret = found.find(|(_, opened)| opened.is_none_or(|opened| opened >= actions));
            let orders = MARKS.iter().any(|mark| text.contains(mark)).then_some("orders");
            Some(format!("{name} holds the other seat's {}", secret.map(|(what, _)| what.as_str()).or(orders)?))
        })
    }
}
