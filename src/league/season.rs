//! A season's file: its terms, who has a place in it, and the pairings so far. Results are not kept here: they come
//! from the game files.

use super::member::MemberId;
use super::round_robin::rounds_in_cycle;
use crate::engine::crypto::GameId;
use crate::engine::record::{ByPlayer, Clock, Period, Player, Time};
use crate::engine::rules::{Decision, Optional, RuleSet};
use serde::{Deserialize, Serialize};

// What a game scores, in half points.
pub const WIN: u8 = 2;
pub const DRAW: u8 = 1;
pub const LOSS: u8 = 0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Season {
    pub format: u32,
    /// From 1.
    pub number: u32,
    pub name: String,
    pub system: System,
    pub last_round: usize,
    /// A round robin's next round opens after this long, even if games are still running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<Period>,
    pub games: GameTerms,
    #[serde(rename = "place")]
    pub places: Vec<SeasonPlace>,
    #[serde(rename = "round", default, skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum System {
    RoundRobin,
    DoubleRoundRobin,
    Swiss,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameTerms {
    /// A built-in scenario's name, or a file beside the season's.
    pub scenario: String,
    pub rules: RuleSet,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<Optional>,
    pub bidding: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_undo: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
}

/// Points belong to a place, so a replacement takes them over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonPlace {
    pub member: MemberId,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<MemberId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub opened: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bye: Option<usize>,
    /// Whether its games have been started and its mails written.
    pub begun: bool,
    /// Whether the standings after it have been mailed.
    pub reported: bool,
    #[serde(rename = "pairing")]
    pub pairings: Vec<Pairing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    /// By position in the season, from 0. The first has the Austrians, unless sides go by bid.
    pub places: [usize; 2],
    /// Who held them when the game began.
    pub members: [MemberId; 2],
    /// `None` until a game that is played elsewhere has been imported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameId>,
    /// Whether the game's player 1 has the second place.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swapped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub award: Option<Award>,
    /// Whether the season was ended while it had no game that could be annulled.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub annulled: bool,
}

/// The result of a pairing that has no game to give one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    /// For each place: 2 for a win, and 1 for a draw.
    pub halves: [u8; 2],
    pub reason: String,
}

/// What a finished game's file says, once it has passed the audit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    pub winner: Option<Player>,
    pub by: Decision,
    /// Whether it was played, and both players saw it through.
    pub rated: bool,
    pub joined: ByPlayer<bool>,
}

/// Looks up how a game ended; `None` while it runs.
pub type Results<'a> = &'a dyn Fn(GameId) -> Option<Finish>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Pending,
    Annulled,
    Decided {
        halves: [u8; 2],
        forfeit: bool,
        rated: bool,
    },
}

/// The index of the season to show when none is named: the latest that is running, or else that has a result.
pub fn current_season(seasons: &[Season], results: Results) -> Option<usize> {
    let is_decided = |pairing: &Pairing| matches!(pairing.score(results), Score::Decided { .. });
    let running = seasons.iter().rposition(|season| !season.is_over(results));
    let played = seasons
        .iter()
        .rposition(|season| season.pairings().any(is_decided));
    let latest = seasons.len().checked_sub(1);
    running.or(played).or(latest)
}

impl Finish {
    /// A forfeit with no winner is lost by both.
    fn halves(&self, player: Player) -> u8 {
        match self.winner {
            Some(winner) if winner == player => WIN,
            Some(_) => LOSS,
            None if self.by == Decision::Forfeit => LOSS,
            None => DRAW,
        }
    }
}

impl Pairing {
    /// A finished game counts before an award.
    pub fn score(&self, results: Results) -> Score {
        if let Some(finish) = self.game.and_then(results) {
            return self.score_of_game(&finish);
        }
        match &self.award {
            Some(award) => Score::Decided {
                halves: award.halves,
                forfeit: true,
                rated: false,
            },
            None if self.annulled => Score::Annulled,
            None => Score::Pending,
        }
    }

    fn score_of_game(&self, finish: &Finish) -> Score {
        if finish.by == Decision::Annulment {
            return Score::Annulled;
        }
        let forfeit = finish.by == Decision::Forfeit;
        let both_forfeit = forfeit && finish.winner.is_none();
        Score::Decided {
            halves: [finish.halves(self.player(0)), finish.halves(self.player(1))],
            forfeit,
            rated: finish.rated && !both_forfeit,
        }
    }

    /// The game's player for the first place (0) or the second (1).
    pub fn player(&self, index: usize) -> Player {
        let player = Player::BOTH[index];
        if self.swapped { player.other() } else { player }
    }
}

impl Round {
    pub fn is_over(&self, results: Results) -> bool {
        self.pairings
            .iter()
            .all(|pairing| pairing.score(results) != Score::Pending)
    }
}

impl System {
    /// A Swiss season is by default just long enough to leave one player unbeaten.
    pub fn rounds(self, players: usize) -> usize {
        match self {
            System::RoundRobin => rounds_in_cycle(players),
            System::DoubleRoundRobin => 2 * rounds_in_cycle(players),
            System::Swiss => players.next_power_of_two().ilog2() as usize,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            System::RoundRobin => "round robin",
            System::DoubleRoundRobin => "double round robin",
            System::Swiss => "Swiss",
        }
    }
}

impl Season {
    /// Why a season file can't be used, as after a slip in editing it.
    pub fn fault(&self) -> Option<&'static str> {
        let paired = self.pairings().flat_map(|pairing| pairing.places);
        let mut named = paired.chain(self.byes());
        let places_exist = self.places.len() > 1 && named.all(|place| place < self.places.len());
        let awards_are_possible = self
            .pairings()
            .filter_map(|pairing| pairing.award.as_ref())
            .flat_map(|award| award.halves)
            .all(|halves| halves <= WIN);
        if places_exist && awards_are_possible {
            return None;
        }
        Some("a pairing names a place that isn't there, or an award is for more than a win")
    }

    /// The place that had each bye.
    pub(super) fn byes(&self) -> impl Iterator<Item = usize> {
        self.rounds.iter().filter_map(|round| round.bye)
    }

    pub fn pairings(&self) -> impl Iterator<Item = &Pairing> {
        self.rounds.iter().flat_map(|round| &round.pairings)
    }

    pub fn place_of(&self, member: MemberId) -> Option<usize> {
        self.places.iter().position(|place| place.member == member)
    }

    pub fn is_over(&self, results: Results) -> bool {
        self.rounds.len() >= self.last_round
            && self.rounds.iter().all(|round| round.is_over(results))
    }
}
