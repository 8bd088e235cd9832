//! Running seats against the record until someone must be asked. Opening a game and auditing it run the same loop.

mod replay;
mod sitting;
pub mod sparring;

pub use sitting::{Sitting, program};

use crate::record::{Awaited, ByPlayer, Flaw, Ledger, Party, Player, Step};
use crate::rules::Event;
use crate::scenario::BySide;
use crate::view::{Happening, Status, View};

#[derive(Clone)]
pub struct Play {
    pub ledger: Ledger,
    /// The seats that this copy can run.
    pub sittings: ByPlayer<Option<Sitting>>,
    /// As a spectator saw it.
    history: Vec<Happening>,
}

impl Play {
    /// Lets the seats that `by` holds act for as long as they can, and gives the steps for the next entry.
    pub fn run(&mut self, by: Party) -> Result<Vec<Step>, Flaw> {
        let held: Vec<_> = Player::BOTH.into_iter().filter(|&player| self.ledger.terms.keeper(player) == by).collect();
        let mut steps = Vec::new();
        while let Some(step) = held.iter().find_map(|&player| self.propose(player)) {
            self.follow(by, &step)?;
            steps.push(step);
        }
        Ok(steps)
    }

    /// The step that a seat would take now. It must be followed, since the seat moves on.
    fn propose(&mut self, player: Player) -> Option<Step> {
        self.sittings[player].as_mut()?.propose(&self.ledger, self.ledger.awaits(player)?)
    }

    fn follow(&mut self, by: Party, step: &Step) -> Result<(), Flaw> {
        let events = self.ledger.step(by, step)?;
        match *step {
            Step::Join { player, .. } => self.announce(Happening::Joined(self.ledger.terms.side(player))),
            Step::Play { .. } => self.observe(events),
            Step::Link { .. } if !events.is_empty() => self.observe(events),
            Step::Commit { .. } | Step::Link { .. } => {}
        }
        Ok(())
    }

    fn observe(&mut self, events: Vec<Event>) {
        self.sittings.0.iter_mut().flatten().for_each(|sitting| sitting.observe(&events, &self.ledger.table));
        self.history.extend(events.into_iter().map(Happening::Event));
    }

    fn announce(&mut self, happening: Happening) {
        self.sittings.0.iter_mut().flatten().for_each(|sitting| sitting.history.push(happening.clone()));
        self.history.push(happening);
    }

    pub fn say(&mut self, player: Player, lines: &[String]) {
        lines.iter().for_each(|line| {
            self.announce(Happening::Message(self.ledger.terms.side(player), crate::text::one_line(line)))
        });
    }

    /// Whoever resigns has lost, even if an entry that crossed the resignation in the mail would have given them the
    /// game. A game that they lost anyway stays as it ended.
    pub fn resign(&mut self, player: Player) {
        let side = self.ledger.terms.side(player);
        if self.ledger.table.outcome().is_none_or(|outcome| outcome.winner != Some(side.enemy())) {
            let events = self.ledger.table.resign(side);
            self.observe(events);
        }
    }

    pub fn status(&self) -> Status {
        match self.ledger.table.outcome() {
            Some(_) => Status::Finished,
            None if self.ledger.table.turn().round == 0 => Status::Joining,
            None => Status::Playing,
        }
    }

    /// A player's view if this copy has their seat, or else the spectator's.
    pub fn view(&self, player: Option<Player>) -> View {
        let (ledger, terms) = (&self.ledger, &self.ledger.terms);
        let sitting = player.and_then(|player| self.sittings[player].as_ref());
        let awaited = |&player: &Player| match ledger.awaits(player) {
            // In a direct game the second join waits in its seat until the first has come.
            None | Some(Awaited::Commit | Awaited::Join) if self.status() == Status::Joining => {
                ledger.join(player).is_none() && !sitting.is_some_and(|own| own.player == player && own.join.is_some())
            }
            awaited => awaited.is_some(),
        };
        let mut waiting_for: Vec<_> =
            Player::BOTH.into_iter().filter(awaited).map(|player| terms.side(player)).collect();
        waiting_for.sort();
        View {
            game: terms.id,

            names: BySide::new(|side| terms.players[terms.player(side)].name.clone()),
            status: self.status(),
            waiting_for,
            position: ledger.position(ledger.entries()),
            table: ledger.table.clone(),
            history: sitting.map_or(&self.history, |sitting| &sitting.history).clone(),
            own: sitting.map(|sitting| sitting.seat.own(&ledger.table)),
        }
    }
}
