//! Bombardment (8).

use super::question::Task;
use super::{Attack, AttackKind, Combat, Event, Pool, Question, Refusal, Ruling, Step, Table, require};
use crate::scenario::{Arm, Label, Place};

impl Table {
    /// 8.1
    pub(super) fn declare(&mut self, guns: &[Label]) -> Ruling {
        let from = self.group_place(guns)?;
        self.reach(Step::Declaration)?;
        let into = from
            .facing
            .filter(|_| !self.faces_no_enemy(self.turn.side, from))
            .ok_or(Refusal::NoEnemyToBombard(from))?;
        self.check_border(from.locale, into)?;
        for &gun in guns {
            require(self.is(gun, Arm::Artillery), Refusal::NotAGun(gun, "8.1"))?;
            require(!self[gun].fired && !self[gun].assaulted && !self[gun].declared, Refusal::GunSpent(gun))?;
            self[gun].declared = true;
        }
        self.events.push(Event::Declared { guns: self.seen(guns), from });
        Ok(())
    }

    /// 8.2: the guns that declared last turn and must now fire or be cancelled.
    pub fn loaded_guns(&self) -> Vec<Label> {
        self.select(self.turn.side, |block| block.declared && self.turn.step <= Step::Bombardment)
    }

    /// 8.2
    pub(super) fn cancel(&mut self, guns: &[Label]) -> Ruling {
        self.reach(Step::Bombardment)?;
        let from = self.group_place(guns)?;
        Table::among(guns, &self.loaded_guns(), |_| Refusal::NothingDeclared)?;
        self.unload(guns, from, true);
        Ok(())
    }

    /// 8.2: with no target, a bombardment is cancelled.
    pub(super) fn cancel_idle_guns(&mut self) {
        for gun in self.loaded_guns() {
            if let Some(from) = self[gun].place().filter(|&from| self.faces_no_enemy(gun.side, from)) {
                self.unload(&[gun], from, false);
            }
        }
    }

    fn unload(&mut self, guns: &[Label], from: Place, ordered: bool) {
        guns.iter().for_each(|&gun| self[gun].declared = false);
        self.events.push(Event::Cancelled { guns: self.seen(guns), from, ordered });
    }

    /// 8.2, 8.3. Ruling (8.4): the guns of one approach fire together.
    pub(super) fn fire(&mut self, from: Place) -> Ruling {
        self.reach(Step::Bombardment)?;
        let mut guns = self.loaded_guns();
        guns.retain(|&gun| self[gun].place() == Some(from));
        let into = from.facing.filter(|_| !guns.is_empty()).ok_or(Refusal::NothingDeclared)?;
        guns.iter().for_each(|&gun| (self[gun].declared, self[gun].fired) = (false, true));
        let attack = Attack { kind: AttackKind::Bombardment, side: self.turn.side, from, into };
        let mut targets = self.places(attack.side.enemy());
        targets.retain(|place| place.locale == into);
        if let Some(first) = [attack.far(), into.reserve()].into_iter().find(|place| targets.contains(place)) {
            targets = vec![first];
        }
        self.combat = Some(Combat::new(attack, &guns));
        self.question = Question::Target(targets);
        Ok(())
    }

    /// 8.3, 8.4
    pub(super) fn target(&mut self, target: Place) -> Ruling {
        require(
            matches!(&self.question, Question::Target(places) if places.contains(&target)),
            Refusal::NotATarget(target),
        )?;
        let (attack, guns) = (self.fight().attack, self.fight().attackers().to_vec());
        let penalty = if target == attack.far() { self.terrain(target).penalty(Arm::Artillery) } else { 0 };
        let points = self.strength(&guns).saturating_sub(penalty.into());
        self.events.push(Event::Fired { attack, guns: self.seen(&guns), target, points });
        self.proceed([Task::Lose(Pool { blocks: self.at(attack.side.enemy(), target), points })]);
        Ok(())
    }
}
