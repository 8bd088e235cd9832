//! Where the army should be: the posts that need blocks, and a post for each block.

use super::tune::k;
use super::field::Field;
use super::ground::{Border, ByLocale, FAR};
use super::judge::Judge;
use super::turn::Whim;
use crate::rules::{Block, Position, Table};
use crate::scenario::{Arm, Label, LocaleId, Side};

/// How much further a block will go, in locales, to join an empty post rather than a full one.
const CROWDING: f32 = 10.0;
/// What a locale of progress is worth for one block, in strength points.
const PROGRESS: f32 = 0.26;

pub struct Posts {
    /// For each post, how far it is from everywhere.
    distances: Vec<ByLocale<f32>>,
    /// By block.
    duties: Vec<Option<Duty>>,
}

#[derive(Clone, Copy)]
struct Duty {
    post: usize,
    /// How far off it was as the turn began.
    march: f32,
    /// What a locale of progress toward it is worth.
    worth: f32,
}

/// A locale, and its share of the army.
pub type Demand = (LocaleId, f32);

impl Posts {
    /// `errands` are posts that the special rules call for.
    pub fn new(table: &Table, judge: &mut Judge, field: &Field, whim: Whim, errands: Vec<Demand>) -> Posts {
        let survey = Survey { table, judge, field, whim };
        let lines = survey.lines();
        let mut demands: Vec<Demand> = Vec::new();
        for (locale, share) in survey.objectives().into_iter().chain(survey.quarry()).chain(lines.clone()).chain(errands) {
            match demands.iter_mut().find(|(other, _)| *other == locale) {
                Some(demand) => demand.1 += share,
                None => demands.push((locale, share)),
            }
        }
        let travel = |&(goal, _): &Demand| {
            judge.odds.ground.travel(judge.side, &[goal], |locale, border| survey.delay(goal, locale, border))
        };
        let mut posts = Posts { distances: demands.iter().map(travel).collect(), duties: Vec::new() };
        posts.assign(table, judge, &demands);
        lines.iter().for_each(|&(locale, share)| judge.line[locale] = (judge.line[locale] + k(11, 0.4) * share).min(1.5));
        posts
    }

    /// Gives out the shortest marches first, each post growing less attractive as it fills.
    fn assign(&mut self, table: &Table, judge: &Judge, demands: &[Demand]) {
        self.duties = vec![None; table.board.labels(judge.side).count()];
        let marches = |block: &Block| (0..demands.len()).map(|post| self.march(table, post, block)).collect::<Vec<_>>();
        let soon = table.blocks(judge.side).filter(|block| wait(table, block).is_some_and(|wait| wait <= 3.0));
        let mut idle: Vec<_> = soon.map(|block| (block.label, marches(block))).collect();
        let scale = idle.len() as f32 / demands.iter().map(|(_, share)| share).sum::<f32>();
        // An attack must be massed, and a defence spread.
        let spread = if judge.behind { k(51, 0.5) * CROWDING } else { k(8, CROWDING) };
        let mut crowding: Vec<_> = demands.iter().map(|(_, share)| 0.5 * spread / (share * scale)).collect();
        // A post that can't be reached in the time left is no use, however empty.
        let reach = 1.2 * (judge.rounds_left + 1.0) + 3.0;
        while !idle.is_empty() && !demands.is_empty() {
            let mut best = (f32::MAX, 0, 0);
            for (i, (_, marches)) in idle.iter().enumerate() {
                for (post, march) in marches.iter().enumerate() {
                    let cost = march + crowding[post] + 2.0 * (march - reach).max(0.0);
                    if cost < best.0 {
                        best = (cost, i, post);
                    }
                }
            }
            let ((label, marches), post) = (idle.remove(best.1), best.2);
            let haste = (marches[post] / (judge.rounds_left + 1.0)).min(1.0);
            self.duties[usize::from(label.number) - 1] = Some(Duty { post, march: marches[post], worth: k(9, PROGRESS) * (1.0 + k(10, 1.0) * haste) });
            crowding[post] += spread / (demands[post].1 * scale);
        }
    }

    /// How far a block is from a post. One that is still to come has its wait added.
    fn march(&self, table: &Table, post: usize, block: &Block) -> f32 {
        let (board, distances) = (&table.board, &self.distances[post]);
        let entries = block.position.group().into_iter().flat_map(|group| board.entries_of(group));
        let inward = entries.map(|entry| distances[board.entry(entry).locale] + 1.0).fold(FAR, f32::min);
        block.place().map_or_else(|| inward + wait(table, block).unwrap_or(FAR), |place| distances[place.locale])
    }

    /// Sends a block to a locale before all else.
    pub fn detail(&mut self, judge: &Judge, label: Label, to: LocaleId) {
        self.duties[usize::from(label.number) - 1] = Some(Duty { post: self.distances.len(), march: 0.0, worth: 3.0 });
        self.distances.push(judge.odds.ground.walk(judge.side, &[to]));
    }

    pub fn post(&self, label: Label) -> Option<usize> {
        self.duties[usize::from(label.number) - 1].map(|duty| duty.post)
    }

    /// What a block gains by going to a locale.
    pub fn progress(&self, table: &Table, label: Label, to: LocaleId) -> f32 {
        let Some(duty) = self.duties[usize::from(label.number) - 1] else { return 0.0 };
        let distances = &self.distances[duty.post];
        let march = table[label].place().map_or(duty.march, |place| distances[place.locale]);
        duty.worth * (march - distances[to]).clamp(-3.0, 4.0)
    }

    /// How far a block is from its post.
    pub fn remaining(&self, label: Label) -> f32 {
        self.duties[usize::from(label.number) - 1].map_or(0.0, |duty| duty.march)
    }
}

/// The rounds before a block is likely to be on the map; `None` if it never will be.
fn wait(table: &Table, block: &Block) -> Option<f32> {
    let due = |group| 1.0 + f32::from(table.board.due(group).saturating_sub(table.turn().round));
    match block.position {
        Position::OnMap(_) => Some(0.0),
        Position::Waiting(group) => Some(due(group)),
        Position::Crossing(group, bank) => Some(due(group) + 3.0 * f32::from(table.board.crossing.as_ref()?.last_bank() - bank)),
        Position::Left(..) | Position::Eliminated => None,
    }
}

struct Survey<'a> {
    table: &'a Table,
    judge: &'a Judge,
    field: &'a Field,
    whim: Whim,
}

impl Survey<'_> {
    /// What it takes to get into a locale, beyond the march. This is what sends blocks round a flank.
    fn delay(&self, goal: LocaleId, locale: LocaleId, border: &Border) -> f32 {
        let (side, field) = (self.judge.side, self.field);
        let enemy = field.within(side.enemy(), locale).blocks();
        let fancy = 2.0 * self.whim.sway * self.whim.about(usize::from(locale.0) + 17 * usize::from(goal.0));
        fancy + if enemy > 0 {
            let manned = !field.at(side.enemy(), border.near).is_empty();
            let cover = f32::from(border.cover.penalty(Arm::Infantry));
            let fight = k(3, 0.6) + k(4, 0.4) * f32::from(enemy.min(4)) + if manned { k(5, 0.75) + k(6, 1.0) * cover } else { 0.0 };
            if locale == goal { k(7, 0.8) * fight } else { fight }
        } else if locale != goal && field.room(&self.judge.odds.ground, side, locale) == 0 {
            1.0
        } else {
            0.0
        }
    }

    /// Where a side's blocks are or will come on, and how many rounds off they are.
    fn whereabouts(&self, side: Side) -> Vec<(LocaleId, f32)> {
        let board = &self.table.board;
        let find = |block: &Block| {
            let entry = || Some(board.entry(board.entries_of(block.position.group()?).next()?).locale);
            Some((block.place().map(|place| place.locale).or_else(entry)?, wait(self.table, block)?))
        };
        self.table.blocks(side).filter_map(find).collect()
    }

    fn plain_travel(&self, side: Side, goals: &[LocaleId]) -> ByLocale<f32> {
        self.judge.odds.ground.travel(side, goals, |_, _| 0.0)
    }

    /// The enemy blocks that bear on a locale, the far ones counting for little.
    fn pressure(&self, enemies: &[(LocaleId, f32)], locale: LocaleId) -> f32 {
        let distances = self.plain_travel(self.judge.side.enemy(), &[locale]);
        enemies.iter().map(|&(at, wait)| 1.0 / (1.0 + k(12, 0.3) * (distances[at] + wait).powi(2))).sum()
    }

    /// The objectives worth fighting for: only as many colours as it takes to win, the easiest first.
    fn objectives(&self) -> Vec<Demand> {
        let (objectives, side) = (&self.judge.objectives, self.judge.side);
        let (ours, enemies) = (self.whereabouts(side), self.whereabouts(side.enemy()));
        let taking = side == objectives.taker;
        let mut colours: Vec<(f32, Vec<Demand>)> = Vec::new();
        for (i, colour) in objectives.colours.iter().enumerate() {
            let distances = self.plain_travel(side, colour);
            let march = ours.iter().map(|&(at, _)| distances[at].min(15.0)).sum::<f32>() / ours.len().max(1) as f32;
            let pressures: Vec<_> = colour.iter().map(|&locale| self.pressure(&enemies, locale)).collect();
            let opposition = pressures.iter().sum::<f32>() / colour.len() as f32;
            let grip = objectives.grip(self.field, colour);
            let garrison: u8 = colour.iter().map(|&locale| self.field.within(side.enemy(), locale).blocks()).sum();
            let trouble = k(48, 0.1) * f32::from(garrison) + march + k(13, 0.15) * opposition + (1.0 + 5.0 * self.whim.sway) * self.whim.about(i) + k(20, 3.0) * if taking { -grip } else { grip };
            let spread = (colour.len() as f32).powf(if taking || objectives.majority { 0.8 } else { 0.3 });
            let demand = |(&locale, pressure): (&LocaleId, f32)| {
                let prize = if self.field.holds(side.enemy(), locale) { k(14, 1.8) } else { 0.0 };
                (locale, (k(15, 1.0) + pressure + prize) / spread)
            };
            colours.push((trouble, colour.iter().zip(pressures).map(demand).collect()));
        }
        colours.sort_by(|a, b| a.0.total_cmp(&b.0));
        let wanted = match taking {
            _ if objectives.majority => colours.len(),
            true => objectives.needed + usize::from(k(40, 1.0) > 0.5 && colours.len() > 2 * objectives.needed),
            false => (colours.len() + 1).saturating_sub(objectives.needed),
        };
        colours.into_iter().take(wanted).flat_map(|(_, demands)| demands).collect()
    }

    /// 10.4: a demoralized army can still win by breaking the enemy's, so it goes after them.
    fn quarry(&self) -> Vec<Demand> {
        let (side, demoralized) = (self.judge.side, self.judge.odds.demoralized);
        let places = self.table.places(side.enemy()).into_iter();
        places.filter(|_| demoralized[side] && !demoralized[side.enemy()]).map(|place| (place.locale, 1.0)).collect()
    }

    /// For the side that is winning on the objectives: where to bar the way of each body of the enemy.
    fn lines(&self) -> Vec<Demand> {
        let (side, objectives) = (self.judge.side, &self.judge.objectives);
        if !objectives.favour(self.field, side) {
            return Vec::new();
        }
        let mut coveted = objectives.colours.concat();
        coveted.retain(|&locale| !self.field.holds(side.enemy(), locale));
        let onward = self.plain_travel(side.enemy(), &coveted);
        let held: Vec<_> = self.table.places(side).into_iter().map(|place| place.locale).collect();
        let ours = self.plain_travel(side, &held);
        let bar = |(from, wait): (LocaleId, f32)| Some((self.best_stand(from, wait, &onward, &ours)?, k(16, 1.0) / (1.0 + 0.3 * wait)));
        self.whereabouts(side.enemy()).into_iter().filter_map(bar).collect()
    }

    /// The best ground on the enemy's shortest way that we can reach first, and still leave in time.
    fn best_stand(&self, mut at: LocaleId, mut time: f32, onward: &ByLocale<f32>, ours: &ByLocale<f32>) -> Option<LocaleId> {
        let (side, mut best) = (self.judge.side, None::<(f32, LocaleId)>);
        while onward[at] > 0.0 && onward[at] < FAR {
            let open = self.judge.odds.ground.borders(at).iter();
            let effort = |border: &Border| border.effort[side.enemy() as usize];
            let border = open.min_by(|a, b| (onward[a.to] + effort(a)).total_cmp(&(onward[b.to] + effort(b))))?;
            (at, time) = (border.to, time + effort(border));
            let cover = border.far_cover;
            let defence = f32::from(cover.penalty(Arm::Infantry)) + 0.5 * f32::from(u8::from(cover.obstructed) + u8::from(!cover.wide));
            let merit = defence - k(17, 0.3) * time - k(18, 0.7) * ours[at];
            let in_time = ours[at] < time && k(19, 1.0) * onward[at] + 2.0 < self.judge.rounds_left;
            if in_time && !self.field.holds(side.enemy(), at) && best.is_none_or(|(other, _)| merit > other) {
                best = Some((merit, at));
            }
        }
        best.map(|(_, locale)| locale)
    }
}
