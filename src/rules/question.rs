//! What the table is waiting for, and the combat that it belongs to.

use super::{Roll, Table};
use crate::scenario::{Approach, Arm, BySide, Label, LocaleId, Place, Side};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// 3.1
    Deal(Side),
    /// 2.4
    Shuffle,
    /// The next order of the side whose turn it is.
    Turn,
    /// 6.3
    Block,
    /// 6.4
    Advance,
    /// 7.3
    Artillery,
    /// 7.4
    Lead,
    /// 7.8: the opponent of the leaders' owner places a loss on them.
    Hit(Pool),
    /// The owner places losses.
    Lose(Vec<Pool>),
    /// 7.7
    Pursue(Side),
    /// 9.1
    Show,
    /// 9.3
    Retreat,
    /// 8.3
    Target(Vec<Place>),
    /// 11.1, 11.2: a side shows its blocks in the combat.
    Reveal(Side),
    /// A3.4: a block off the map is shown, to take a loss.
    Casualty {
        block: Label,
        points: u8,
    },
    /// A question put to chance: see [`Table::roll`].
    Roll(Roll),
    Over,
}

/// The kind of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Deal,
    Shuffle,
    Turn,
    Block,
    Advance,
    Artillery,
    Lead,
    Hit,
    Lose,
    Pursue,
    Show,
    Retreat,
    Target,
    Roll,
    Over,
}

impl Question {
    pub fn topic(&self) -> Topic {
        match self {
            Question::Deal(_) => Topic::Deal,
            Question::Shuffle => Topic::Shuffle,
            Question::Turn => Topic::Turn,
            Question::Block => Topic::Block,
            Question::Advance => Topic::Advance,
            Question::Artillery => Topic::Artillery,
            Question::Lead => Topic::Lead,
            Question::Hit(_) => Topic::Hit,
            Question::Lose(_) => Topic::Lose,
            Question::Pursue(_) => Topic::Pursue,
            Question::Show | Question::Reveal(_) | Question::Casualty { .. } => Topic::Show,
            Question::Roll(_) => Topic::Roll,
            Question::Retreat => Topic::Retreat,
            Question::Target(_) => Topic::Target,
            Question::Over => Topic::Over,
        }
    }

    /// The losses still to be placed.
    pub fn pools(&self) -> &[Pool] {
        match self {
            Question::Hit(pool) => std::slice::from_ref(pool),
            Question::Lose(pools) => pools,
            _ => &[],
        }
    }
}

/// Points that some blocks lose between them. Neither part is ever empty in a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub blocks: Vec<Label>,
    pub points: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AttackKind {
    Maneuver,
    /// A maneuver attack by cavalry on a road move (6.6).
    Road,
    Assault,
    Bombardment,
}

/// The border that is attacked, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub kind: AttackKind,
    pub side: Side,
    /// Where the attackers stand.
    pub from: Place,
    pub into: LocaleId,
}

impl Attack {
    /// The attacker's side of the border.
    pub fn near(self) -> Place {
        self.from.locale.facing(self.into)
    }

    /// The attacked approach.
    pub fn far(self) -> Place {
        self.into.facing(self.from.locale)
    }

    /// The side of the border that belongs to `side`.
    pub fn front(self, side: Side) -> Place {
        if side == self.side { self.near() } else { self.far() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combat {
    pub attack: Attack,
    /// The survivors of those that took part.
    pub(super) blocks: BySide<Vec<Label>>,
    /// The surviving leaders.
    pub(super) leaders: BySide<Vec<Label>>,
    /// The leaders' arm, which still counts when they are gone (7.5, 7.7).
    pub(super) led_by: BySide<Option<Arm>>,
    pub winner: Option<Side>,
    /// The blocks that have retreated so far.
    pub(super) fled: Vec<Label>,
    /// The place that is bombarded.
    pub(super) target: Option<Place>,
    /// What remains to be done, last first.
    pub(super) agenda: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Task {
    Ask(Question),
    /// A loss under 7.8, leaders first.
    Suffer(Side, u16),
    Lose(Pool),
    EndAssault,
    Occupy,
}

impl Combat {
    pub(super) fn new(attack: Attack, attackers: &[Label]) -> Combat {
        let blocks = BySide::new(|side| if side == attack.side { attackers.to_vec() } else { Vec::new() });
        Combat {
            attack,
            blocks,
            leaders: BySide::default(),
            led_by: BySide::default(),
            winner: None,
            fled: Vec::new(),
            target: None,
            agenda: Vec::new(),
        }
    }

    pub fn blocks(&self, side: Side) -> &[Label] {
        &self.blocks[side]
    }

    pub fn attackers(&self) -> &[Label] {
        &self.blocks[self.attack.side]
    }

    pub fn leaders(&self, side: Side) -> &[Label] {
        &self.leaders[side]
    }

    pub fn led_by(&self, side: Side) -> Option<Arm> {
        self.led_by[side]
    }

    /// The blocks of a side that took part and didn't lead.
    pub fn followers(&self, side: Side) -> Vec<Label> {
        self.blocks[side].iter().copied().filter(|label| !self.leaders[side].contains(label)).collect()
    }
}

impl Table {
    /// The side that must answer; `None` when the game is over, or waits for dice.
    pub fn asked(&self) -> Option<Side> {
        Some(match &self.question {
            Question::Deal(side) | Question::Pursue(side) | Question::Reveal(side) => *side,
            Question::Casualty { block, .. } => block.side,
            Question::Shuffle | Question::Turn | Question::Advance | Question::Target(_) => self.turn.side,
            Question::Block | Question::Artillery | Question::Lead | Question::Show | Question::Retreat => {
                self.turn.side.enemy()
            }
            Question::Hit(pool) => pool.blocks[0].side.enemy(),
            Question::Lose(pools) => pools[0].blocks[0].side,
            Question::Roll(_) | Question::Over => return None,
        })
    }

    /// The combat that the question belongs to. Only for questions that arise in one.
    pub fn fight(&self) -> &Combat {
        self.combat.as_ref().expect("this question arises in a combat")
    }

    pub(super) fn fight_mut(&mut self) -> &mut Combat {
        self.combat.as_mut().expect("this question arises in a combat")
    }

    /// The terrain of an approach. A reserve has none.
    pub fn terrain(&self, place: Place) -> Approach {
        let terrain = |far| self.pontoon_terrain(place.locale, far).or_else(|| self.board.approach(place.locale, far));
        place.facing.and_then(terrain).unwrap_or_default()
    }

    /// Does these things first, then the rest of the combat, until a side must be asked.
    pub(super) fn proceed(&mut self, first: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.fight_mut().agenda.extend(first.into_iter().rev());
        match self.fight_mut().agenda.pop() {
            Some(Task::Ask(question)) => self.question = question,
            Some(Task::Suffer(side, points)) => self.suffer(side, points),
            Some(Task::Lose(pool)) => self.ask_losses(vec![pool]),
            Some(Task::EndAssault) => self.end_assault(),
            Some(Task::Occupy) => self.occupy(),
            None => {
                self.combat = None;
                self.question = Question::Turn;
            }
        }
    }
}
