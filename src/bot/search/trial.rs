//! Trying a plan against one guess at the enemy: their faces, their style, and the dice.

use super::effort::Effort;
use crate::bot::evaluate::{FaceEstimate, Style};
use crate::bot::judge::prospects;
use crate::bot::plan::{Atlas, ImaginedGame, PlannedOrder, Precedent};
use crate::bot::turn::{self, Brief};
use crate::engine::scenario::Side;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The judge's view of a position before the enemy has answered counts for this much, beside the 1 of the last.
const FIRST_IMPRESSION: f32 = 0.3;
/// Judging a position is the work of so many priced moves, for each colour of objectives and ten locales.
const WORK_OF_JUDGING: usize = 5;
/// The same for carrying out one order.
const WORK_OF_ORDER: usize = 5;

/// Every plan meets the same guesses, so that luck doesn't decide between them.
pub struct Trial {
    /// As our turn begins.
    pub start: ImaginedGame,
    pub our_style: Style,
    pub enemy_style: Style,
    pub seed: u64,
}

/// Runs trials, and counts the work.
pub struct Examiner<'a> {
    pub atlas: &'a Atlas,
    pub side: Side,
    pub effort: Effort,
    pub work: usize,
    /// The most that planning one turn has cost, for either side.
    pub costliest_turn: usize,
}

impl Examiner<'_> {
    pub fn count_planning(&mut self, plan: &turn::Plan) {
        self.work += plan.work;
        self.costliest_turn = self.costliest_turn.max(plan.work);
    }

    /// Whether the work that is left pays for playing the game out, in every trial of so many plans.
    pub fn can_play_out(&self, plans: usize, game: &ImaginedGame) -> bool {
        let work_of_playout = turns_left(game) * self.costliest_turn;
        let work_needed = plans * self.effort.most_trials * work_of_playout;
        self.work + work_needed <= self.effort.work
    }

    /// The game as the turn after these orders opens.
    pub fn carry_out(&mut self, orders: &[PlannedOrder], trial: &Trial) -> ImaginedGame {
        let mut game = trial.start.clone();
        let graph = self.atlas.graph(&game.table);
        game.carry_out_all(orders, &graph);
        game.end_turn(&graph);
        self.work += WORK_OF_ORDER * orders.len();
        game
    }

    /// Our prospects, by the judge alone.
    pub fn judge(&mut self, game: &ImaginedGame) -> f32 {
        let board = &game.table.board;
        let size = board.victory.objectives.len() * board.locales.len().div_ceil(10);
        self.work += WORK_OF_JUDGING * size;
        prospects(game, self.atlas.graph(&game.table), self.side)
    }

    /// Our prospects once the enemy has answered, in a game that was judged to give `first_impression`.
    pub fn play_on(&mut self, mut game: ImaginedGame, first_impression: f32, trial: &Trial) -> f32 {
        let turns_left = turns_left(&game);
        let is_endgame = turns_left <= self.effort.endgame;
        let depth = if is_endgame {
            turns_left
        } else {
            self.effort.depth
        };
        if depth == 0 {
            return first_impression;
        }
        let mut rng = ChaCha8Rng::seed_from_u64(trial.seed);
        for _ in 0..depth {
            if game.table.outcome().is_some() {
                break;
            }
            let style = if game.table.turn().side == self.side {
                trial.our_style
            } else {
                trial.enemy_style
            };
            let played = play_turn(&game, self.atlas, style, rng.random());
            self.count_planning(&played);
            game = played.game;
        }
        (self.judge(&game) + FIRST_IMPRESSION * first_impression) / (1.0 + FIRST_IMPRESSION)
    }
}

/// Of both sides.
pub fn turns_left(game: &ImaginedGame) -> usize {
    game.turns_left(Side::Austrian) + game.turns_left(Side::French)
}

/// A whole turn of the side to move, by its first plan. Its game is as the next turn opens.
fn play_turn(game: &ImaginedGame, atlas: &Atlas, style: Style, seed: u64) -> turn::Plan {
    let enemy = game.table.turn().side.enemy();
    let brief = Brief {
        atlas,
        estimate: &FaceEstimate::of_army(&game.table, &game.faces[enemy]),
        style,
        precedent: &Precedent::default(),
        seed,
    };
    let mut plan = turn::plan(game, brief);
    plan.game.end_turn(&atlas.graph(&plan.game.table));
    plan
}
