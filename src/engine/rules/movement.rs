//! Moves by groups, falling back and continuation (5.1-5.5, 5.8, 5.9).

use super::{Block, Breach, Event, Onward, Refusal, RuleResult, Table, TurnStep, require};
use crate::engine::scenario::{Arm, Label, Leg, LocaleId, Place, RoadId, Side};

impl Table {
    pub(super) fn move_group(
        &mut self,
        blocks: &[Label],
        to: Place,
        infantry: Option<Label>,
    ) -> RuleResult {
        self.go_to_step(TurnStep::Movement)?;
        let from = self.group_place(blocks)?;
        self.check_reach(from, to)?;
        let attacks = to.locale != from.locale && self.holds(self.turn.side.enemy(), to.locale);
        require(attacks || infantry.is_none(), Refusal::Malformed)?;
        if to == from.locale.reserve() && self.faces_no_enemy(self.turn.side, from) {
            self.fall_back(blocks, from);
            return Ok(());
        }
        self.check_free_to_move(blocks)?;
        self.check_destination(blocks, from, to)?;
        self.spend_command_from(from.locale)?;
        self.mark_moved(blocks);
        if to.is_reserve() {
            self.turn.onward = Some(Onward {
                blocks: blocks.to_vec(),
                began: Some(from),
                road_move: None,
            });
        }
        if attacks {
            return self.maneuver(blocks, from, to.locale, infantry);
        }
        self.put(blocks, to);
        self.events.push(Event::Moved {
            blocks: self.seen(blocks),
            from,
            to,
        });
        Ok(())
    }

    /// 5.2
    fn check_reach(&self, from: Place, to: Place) -> RuleResult {
        let within_reach = match (from.facing, to.facing) {
            (None, None) => to != from,
            (None, Some(_)) => to.locale == from.locale,
            (Some(opposite), None) => to.locale == from.locale || to.locale == opposite,
            (Some(_), Some(_)) => false,
        };
        require(within_reach, Refusal::OutOfReach { from, to })?;
        if let Some(facing) = to.facing {
            self.check_border(from.locale, facing)?;
        } else if to.locale != from.locale {
            self.check_border(from.locale, to.locale)?;
        }
        Ok(())
    }

    /// 5.3, 5.4, L1.5, L2.2: whether these blocks may go to a place that is within their reach.
    fn check_destination(&self, blocks: &[Label], from: Place, to: Place) -> RuleResult {
        if let Some(facing) = to.facing {
            if self.only_pioneers_in(self.turn.side, facing) {
                let all_guns = blocks
                    .iter()
                    .all(|&label| self.watches_pioneers(label, facing));
                require(all_guns, Breach::OnlyGunsFacePioneers(to))?;
            } else {
                self.check_approach(to.locale, facing)?;
            }
        } else if to.locale != from.locale {
            self.check_crossing(from.locale, to.locale, blocks)?;
        }
        self.check_stacking(blocks, to.locale)
    }

    /// 1.2, 1.3
    pub(super) fn check_border(&self, from: LocaleId, to: LocaleId) -> RuleResult {
        require(
            self.board.approach(from, to).is_some(),
            Refusal::NotNeighbours(from, to),
        )?;
        require(self.board.passable(from, to), Refusal::Impassable(from, to))
    }

    /// 5.3
    pub(super) fn check_approach(&self, locale: LocaleId, facing: LocaleId) -> RuleResult {
        self.check_border(locale, facing)?;
        require(
            self.holds(self.turn.side.enemy(), facing),
            Refusal::NoEnemyOpposite(locale.facing(facing)),
        )
    }

    /// 5.4, 7.9
    pub(super) fn check_crossing(
        &self,
        from: LocaleId,
        to: LocaleId,
        blocks: &[Label],
    ) -> RuleResult {
        self.check_border(from, to)?;
        self.check_bridged(from, to)?;
        for side in [from.facing(to), to.facing(from)] {
            require(!self.turn.repulsed.contains(&side), Refusal::Repulsed(side))?;
        }
        require(
            !self.stands_at(self.turn.side.enemy(), to.facing(from)),
            Refusal::Blocked(to.facing(from)),
        )?;
        self.check_entry(to, blocks)
    }

    /// 5.4, 7.10
    pub(super) fn check_entry(&self, locale: LocaleId, blocks: &[Label]) -> RuleResult {
        require(
            !self.turn.stormed.contains(&locale),
            Refusal::Stormed(locale),
        )?;
        let coming = blocks
            .iter()
            .filter(|&&label| !self[label].is_in(locale))
            .count();
        let capacity = self.board.capacity(locale);
        let present = self.count_in(self.turn.side, locale);
        require(
            present + coming <= capacity,
            Refusal::Full {
                locale,
                capacity,
                present,
                coming,
            },
        )
    }

    /// 5.5: whether this is an approach that `side` must leave.
    pub fn faces_no_enemy(&self, side: Side, place: Place) -> bool {
        place
            .facing
            .is_some_and(|opposite| !self.holds(side.enemy(), opposite))
    }

    /// 5.5: free, and open even to blocks that have moved, assaulted or fired, or are inactive.
    fn fall_back(&mut self, blocks: &[Label], from: Place) {
        self.mark_moved(blocks);
        self.put(blocks, from.locale.reserve());
        self.events.push(Event::FellBack {
            blocks: self.seen(blocks),
            from,
        });
    }

    /// 5.5, ruling: whatever faces no enemy at the end of the movement step falls back by itself.
    pub(super) fn fall_back_all(&mut self) {
        let side = self.turn.side;
        let is_idle = |place| self.faces_no_enemy(side, place);
        if !self.blocks(side).filter_map(Block::place).any(is_idle) {
            return;
        }
        for place in self.places(side) {
            let blocks = self.must_fall_back(side, place);
            if !blocks.is_empty() {
                self.fall_back(&blocks, place);
            }
        }
    }

    /// 5.5: the blocks at a place that have no reason to stay there.
    pub fn must_fall_back(&self, side: Side, place: Place) -> Vec<Label> {
        let Some(opposite) = place.facing else {
            return Vec::new();
        };
        if self.holds(side.enemy(), opposite) {
            return Vec::new();
        }
        self.select(side, |block| {
            block.place() == Some(place) && !self.watches_pioneers(block.label, opposite)
        })
    }

    /// 5.8, 5.9. It is part of the move or assault before it, so it doesn't change the step.
    pub(super) fn continuation(
        &mut self,
        blocks: &[Label],
        facing: LocaleId,
        road: Option<RoadId>,
    ) -> RuleResult {
        let from = self.group_place(blocks)?;
        require(
            blocks
                .iter()
                .all(|&label| self.is_shown_as(label, Arm::Cavalry)),
            Refusal::OnlyCavalryContinues,
        )?;
        self.check_border(from.locale, facing)?;
        let to = from.locale.facing(facing);
        if let Some(onward) = self.turn.onward.take()
            && onward.blocks.contains(&blocks[0])
        {
            self.continue_move(onward, blocks, to, road)?;
        } else {
            let road = road.ok_or(Refusal::CannotContinue(blocks[0]))?;
            self.continue_from_rest(blocks, from, Leg { road, to: facing })?;
        }
        self.check_approach(from.locale, facing)?;
        self.put(blocks, to);
        self.events.push(Event::Continued {
            blocks: self.seen(blocks),
            to,
        });
        Ok(())
    }

    fn continue_move(
        &mut self,
        mut onward: Onward,
        blocks: &[Label],
        to: Place,
        road: Option<RoadId>,
    ) -> RuleResult {
        Table::check_among(blocks, &onward.blocks, Refusal::CannotContinue)?;
        let from_another_approach =
            |began: Place| began.locale == to.locale && !began.is_reserve() && began != to;
        require(
            !onward.began.is_some_and(from_another_approach),
            Refusal::ApproachToApproach,
        )?;
        let leg = road.zip(to.facing).map(|(road, to)| Leg { road, to });
        match (&mut onward.road_move, leg) {
            // Ruling: continuation takes no beat.
            (Some(road_move), Some(leg)) => self.take_road(road_move, to.locale, leg)?,
            (Some(_), None) => return Err(Refusal::NoRoadToApproach(to)),
            (None, Some(_)) => return Err(Refusal::AlreadyMoved(blocks[0])),
            (None, None) => {}
        }
        onward.blocks.retain(|label| !blocks.contains(label));
        if !onward.blocks.is_empty() {
            self.spend_command()
                .map_err(|_| Refusal::NoCommandToSplit("5.8"))?;
            self.turn.onward = Some(onward);
        }
        Ok(())
    }

    /// 5.9: along a primary road to an approach of its own locale, without first moving.
    fn continue_from_rest(&mut self, blocks: &[Label], from: Place, leg: Leg) -> RuleResult {
        self.go_to_step(TurnStep::Movement)?;
        let &[block] = blocks else {
            return Err(Refusal::OneBlockByRoad);
        };
        self[block].free_to_move()?;
        require(from.is_reserve(), Refusal::RoadFromApproach(block))?;
        let primary =
            self.board.legs(from.locale).contains(&leg) && self.board.is_primary(leg.road);
        require(
            primary,
            Refusal::NoPrimaryRoadToApproach(from.locale.facing(leg.to)),
        )?;
        self[block].moved = true;
        Ok(())
    }
}
