//! A random game on the rules alone: no orders, record or signatures.

use estafette::bot::RandomPlayer;
use estafette::crypto::{Digest, GameId, Seed};
use estafette::rules::{Action, Event, Shown, Table};
use estafette::scenario::{Board, BySide, Side};
use estafette::seat::Hand;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

pub struct Playout {
    pub table: Table,
    pub hands: BySide<Hand>,
    player: RandomPlayer,
    seed: u64,
}

impl Playout {
    pub fn new(board: Arc<Board>, seed: u64) -> Playout {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let hands = BySide::new(|side| Hand::new(&board, side, Seed::new(rng.random()).secrets(GameId([0; 16]))));
        Playout { table: Table::new(board), hands, player: RandomPlayer::new(rng.random()), seed }
    }

    /// Plays one action; `None` once the game is over.
    pub fn step(&mut self) -> Option<(Side, Action, Shown, Vec<Event>)> {
        let side = self.table.asked()?;
        let action = self.player.act(self.hands[side].sight(&self.table));
        self.hands[side].mix(&self.table, Digest([0; 32]));
        let shown = self.hands[side].sight(&self.table).shown(&action);
        let events = self.table.apply(side, &action, &shown);
        let mut events =
            events.unwrap_or_else(|refusal| panic!("game {}: {action:?} is refused: {refusal:?}", self.seed));
        while self.table.last_to_choose().is_some() {
            events.extend(self.table.roll(&mut |sides| self.player.die(sides)));
        }
        Side::BOTH.into_iter().for_each(|side| self.hands[side].count_action());
        Some((side, action, shown, events))
    }
}
