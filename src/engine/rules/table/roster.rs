//! One side's blocks, with a quick way to tell that none is in a locale. That is what the rules and the bot ask most.

use crate::engine::rules::Block;
use crate::engine::scenario::LocaleId;
use std::ops::{Deref, DerefMut};

const ANYWHERE: u128 = u128::MAX;

/// In order of label.
#[derive(Clone, Debug)]
pub struct Roster {
    blocks: Vec<Block>,
    /// The bit of each locale that has a block, and perhaps others. Any change sets them all, so none is ever missing.
    whereabouts: u128,
}

/// On a large board, several locales share one.
fn bit(locale: LocaleId) -> u128 {
    1 << (u32::from(locale.0) % u128::BITS)
}

impl Roster {
    pub fn new(blocks: Vec<Block>) -> Roster {
        Roster {
            blocks,
            whereabouts: ANYWHERE,
        }
    }

    /// All that are in a locale, and perhaps others.
    pub fn perhaps_in(&self, locale: LocaleId) -> &[Block] {
        if self.whereabouts & bit(locale) == 0 {
            return &[];
        }
        &self.blocks
    }

    /// Makes [`Roster::perhaps_in`] quick again after a change.
    pub fn note_whereabouts(&mut self) {
        if self.whereabouts == ANYWHERE {
            let places = self.blocks.iter().filter_map(Block::place);
            self.whereabouts = places.fold(0, |bits, place| bits | bit(place.locale));
        }
    }
}

impl PartialEq for Roster {
    fn eq(&self, other: &Roster) -> bool {
        self.blocks == other.blocks
    }
}

impl Deref for Roster {
    type Target = [Block];
    fn deref(&self) -> &[Block] {
        &self.blocks
    }
}

impl DerefMut for Roster {
    fn deref_mut(&mut self) -> &mut [Block] {
        self.whereabouts = ANYWHERE;
        &mut self.blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::rules::{Position, block};
    use crate::engine::scenario::{self, Side};

    #[test]
    fn a_block_is_found_wherever_it_is_put() {
        let board = scenario::read(scenario::built_in("marengo").unwrap()).unwrap();
        let mut roster = Roster::new(block::before_the_deal(&board, Side::Austrian));
        roster.note_whereabouts();
        for locale in [1, 127, 128, 129, 1000].map(LocaleId) {
            let is_found = |roster: &Roster| {
                roster
                    .perhaps_in(locale)
                    .iter()
                    .any(|block| block.is_in(locale))
            };
            assert!(!is_found(&roster));
            roster[0].position = Position::OnMap(locale.reserve());
            assert!(is_found(&roster));
            roster.note_whereabouts();
            assert!(is_found(&roster));
            assert!(roster.perhaps_in(LocaleId(2)).is_empty());
        }
    }
}
