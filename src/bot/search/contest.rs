//! The contest between the plans for one turn.

use super::effort::Effort;
use super::trial::{Examiner, Trial, turns_left};
use crate::bot::evaluate::{Assignments, FaceEstimate, Style};
use crate::bot::plan::{Atlas, ImaginedGame, PlannedOrder, Planner, Precedent, Stage};
use crate::bot::turn::{self, Brief};
use crate::engine::rules::{Action, Position};
use crate::engine::scenario::{Face, Side};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

// The parts of the work by which fresh plans have been made, and by which the best have been varied.
const FOR_FRESH_PLANS: f32 = 0.25;
const FOR_VARIATIONS: f32 = 0.65;
/// How far the styles of our plans depart from the usual one, and those that we expect of the enemy.
const SPREAD_OF_PLANS: f32 = 1.0;
const SPREAD_OF_ENEMY: f32 = 0.4;
/// The chance that a variation drops each order, beside the one that it must.
const DROP_CHANCE: f32 = 0.2;
/// A plan that looks this much worse than the best did, before any answer, isn't tried.
const HOPELESS: f32 = 0.05;
// What a point of progress toward the usual goals adds to a plan's prospects, what each block that comes onto the map
// adds, and what each move takes from them.
const PROGRESS_TO_GOALS: f32 = 0.04;
const EACH_ARRIVAL: f32 = 0.015;
const EACH_MOVE: f32 = 0.002;
/// Many plans win when they are played out against first plans, since those miss much. Then the usual one is kept.
const LEAD_OF_USUAL_PLAN: f32 = 0.02;
/// How many of the best are varied, and how many go on to further trials.
const PARENTS: usize = 3;
const FEWEST_FINALISTS: usize = 6;
/// One more goes on for each so many plans that may be made.
const PLANS_FOR_A_FINALIST: usize = 60;

/// What the side to move knows.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub atlas: &'a Atlas,
    /// With the likeliest faces for the enemy.
    pub game: &'a ImaginedGame,
    pub estimate: &'a FaceEstimate,
    pub style: Style,
}

struct Candidate {
    orders: Vec<PlannedOrder>,
    /// Whether it is the first plan, in the usual style.
    is_usual: bool,
    /// What is added to its prospects in each trial, for keeping to the usual goals.
    steadiness: f32,
    /// The sum over the trials so far.
    total: f32,
}

/// Where a plan leaves each face of both armies. Plans with the same are one plan.
type Layout = Vec<(Side, Position, Option<Face>)>;

struct Contest<'a> {
    start: Start<'a>,
    examiner: Examiner<'a>,
    /// Those of the usual style.
    goals: Assignments,
    first_trial: Trial,
    /// The best first.
    candidates: Vec<Candidate>,
    layouts: Vec<Layout>,
    best_impression: f32,
    plans_made: usize,
    rng: ChaCha8Rng,
}

/// The orders of the turn. With no effort, those of the first plan.
pub fn best_plan(start: Start, effort: Option<Effort>, seed: u64) -> Vec<PlannedOrder> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let Some(effort) = effort else {
        return start
            .plan(start.style, &Precedent::default(), rng.random())
            .orders;
    };
    let mut contest = Contest {
        start,
        examiner: Examiner {
            atlas: start.atlas,
            side: start.game.table.turn().side,
            effort,
            work: 0,
            costliest_turn: 0,
        },
        goals: start.planner(&Precedent::default()).assignments,
        first_trial: start.trial(0.0, &mut rng),
        candidates: Vec::new(),
        layouts: Vec::new(),
        best_impression: f32::MIN,
        plans_made: 0,
        rng,
    };
    contest.enter(start.style, &Precedent::default());
    contest.enter_until(FOR_FRESH_PLANS, |_| Precedent::default());
    contest.enter_until(FOR_VARIATIONS, Contest::variation);
    contest.hold_finals();
    contest.candidates.swap_remove(0).orders
}

impl<'a> Start<'a> {
    fn brief(self, style: Style, precedent: &'a Precedent, seed: u64) -> Brief<'a> {
        Brief {
            atlas: self.atlas,
            estimate: self.estimate,
            style,
            precedent,
            seed,
        }
    }

    fn plan(self, style: Style, precedent: &'a Precedent, seed: u64) -> turn::Plan {
        turn::plan(self.game, self.brief(style, precedent, seed))
    }

    /// One in the usual style, with its goals and no orders yet.
    pub fn planner(self, precedent: &'a Precedent) -> Planner<'a> {
        turn::prepare(self.game, self.brief(self.style, precedent, 0)).planner
    }

    fn trial(self, spread_of_enemy: f32, rng: &mut ChaCha8Rng) -> Trial {
        let table = &self.game.table;
        let mut faces = self.game.faces.clone();
        faces[table.turn().side.enemy()] = self.estimate.guess_army(table, rng);
        Trial {
            start: ImaginedGame::new(table.clone(), faces, rng.random()),
            our_style: self.style,
            enemy_style: Style::usual(rng.random()).varied(spread_of_enemy, rng),
            seed: rng.random(),
        }
    }
}

impl Contest<'_> {
    fn has_done(&self, part: f32) -> bool {
        self.examiner.work as f32 >= part * self.examiner.effort.work as f32
    }

    /// Enters plans in varied styles, until that part of the work is done.
    fn enter_until(&mut self, part: f32, precedent: fn(&mut Self) -> Precedent) {
        let most_plans = part / FOR_VARIATIONS * self.examiner.effort.most_plans as f32;
        while !self.has_done(part) && self.plans_made < most_plans.round() as usize {
            let style = self.start.style.varied(SPREAD_OF_PLANS, &mut self.rng);
            let precedent = precedent(self);
            self.enter(style, &precedent);
        }
    }

    /// Makes a plan, and gives it the first trial if it is new and not hopeless.
    fn enter(&mut self, style: Style, precedent: &Precedent) {
        let plan = self.start.plan(style, precedent, self.rng.random());
        self.examiner.count_planning(&plan);
        self.plans_made += 1;
        let layout = layout(&plan.game);
        if self.layouts.contains(&layout) {
            return;
        }
        self.layouts.push(layout);

        let trial = &self.first_trial;
        let game = self.examiner.carry_out(&plan.orders, trial);
        let impression = self.examiner.judge(&game);
        let steadiness = self.steadiness(&plan);
        if impression + steadiness < self.best_impression - HOPELESS {
            return;
        }
        self.best_impression = self.best_impression.max(impression + steadiness);
        let total = steadiness + self.examiner.play_on(game, impression, trial);
        let rank = self.candidates.partition_point(|it| it.total >= total);
        let candidate = Candidate {
            orders: plan.orders,
            is_usual: self.candidates.is_empty(),
            steadiness,
            total,
        };
        self.candidates.insert(rank, candidate);
    }

    /// The judge can't tell apart many plans that differ only far from the enemy. Without this, blocks there would
    /// march to and fro, or be left standing.
    fn steadiness(&self, plan: &turn::Plan) -> f32 {
        let before = &self.start.game.table;
        let side = self.examiner.side;
        let progress = self.goals.progress_between(before, &plan.game.table, side);
        let moves = plan.orders.iter().filter(|order| order.course.is_some());
        let actions = plan.orders.iter().map(|order| &order.action);
        let arrivals = actions.filter(|action| matches!(action, Action::Enter { .. }));
        PROGRESS_TO_GOALS * progress + EACH_ARRIVAL * arrivals.count() as f32
            - EACH_MOVE * moves.count() as f32
    }

    /// One of the best plans, without one of its moves or assaults, and perhaps some more.
    fn variation(&mut self) -> Precedent {
        let parents = &self.candidates[..PARENTS.min(self.candidates.len())];
        let parent = parents.choose(&mut self.rng).expect("a plan was entered");
        let courses: Vec<_> = parent.orders.iter().filter_map(|it| it.course).collect();
        let rejected = courses.choose(&mut self.rng).copied();

        let mut kept = Vec::new();
        for order in &parent.orders {
            let is_dropped = match order.course {
                Some(course) => Some(course) == rejected || self.rng.random::<f32>() < DROP_CHANCE,
                None => order.stage == Stage::Routine,
            };
            if !is_dropped {
                kept.push(order.clone());
            }
        }
        Precedent {
            kept,
            rejected: rejected.into_iter().collect(),
        }
    }

    /// The judge knows least about a battle of a few blocks, but there the work pays for trials that go to the end.
    fn play_out_a_small_battle(&mut self) {
        let game = self.start.game;
        let turns_after_ours = turns_left(game) - 1;
        let is_endgame = turns_after_ours <= self.examiner.effort.endgame;
        let has_answers = self.examiner.effort.depth > 0;
        if is_endgame || !has_answers || !self.examiner.can_play_out(self.candidates.len(), game) {
            return;
        }
        self.examiner.effort.endgame = turns_after_ours;
        if let Some(usual) = self.candidates.iter_mut().find(|it| it.is_usual) {
            usual.steadiness += LEAD_OF_USUAL_PLAN;
        }
    }

    /// Further trials for the best plans. The worst is dropped as each equal part of the work is done.
    fn hold_finals(&mut self) {
        let finalists = FEWEST_FINALISTS + self.examiner.effort.most_plans / PLANS_FOR_A_FINALIST;
        self.candidates.truncate(finalists);
        self.play_out_a_small_battle();
        let work_before = self.examiner.work;
        let work_for_finals = self.examiner.effort.work.saturating_sub(work_before);
        for _ in 1..self.examiner.effort.most_trials {
            if self.candidates.len() == 1 || self.has_done(1.0) {
                return;
            }
            let trial = self.start.trial(SPREAD_OF_ENEMY, &mut self.rng);
            for candidate in &mut self.candidates {
                let game = self.examiner.carry_out(&candidate.orders, &trial);
                let impression = self.examiner.judge(&game);
                let prospects = self.examiner.play_on(game, impression, &trial);
                candidate.total += prospects + candidate.steadiness;
            }
            self.candidates.sort_by(|a, b| b.total.total_cmp(&a.total));
            let dropped = finalists * (self.examiner.work - work_before) / work_for_finals.max(1);
            self.candidates
                .truncate(finalists.saturating_sub(dropped).max(2));
        }
    }
}

fn layout(game: &ImaginedGame) -> Layout {
    let mut layout = Layout::new();
    for side in Side::BOTH {
        for block in game.table.blocks(side) {
            layout.push((side, block.position, game.face(block.label)));
        }
    }
    layout.sort();
    layout
}
