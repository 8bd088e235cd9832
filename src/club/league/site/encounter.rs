//! A pairing as the site tells of it: its game, its players and its marks.

use crate::club::games::{GameSummary, Games};
use crate::league::{MemberId, Members, Pairing, Score, Season, SeasonPlace};
use serde::Serialize;
use std::sync::Arc;

/// For 0, 1 and 2 half points.
const PLAYED_MARKS: [&str; 3] = ["0", "½", "1"];
const FORFEIT_MARKS: [&str; 3] = ["−", "½", "+"];

/// A name, and whose page it leads to.
#[derive(Clone, Serialize)]
pub struct MemberLink {
    pub number: MemberId,
    pub name: String,
}

impl MemberLink {
    pub fn to(number: MemberId, members: &Members) -> MemberLink {
        let name = members.name(number);
        MemberLink { number, name }
    }
}

pub struct Encounter<'a> {
    pub pairing: &'a Pairing,
    pub game: Option<&'a GameSummary>,
    /// Who had each seat last, under their name in the game. It may be neither who began it, nor who has the place now.
    pub players: [MemberLink; 2],
}

impl<'a> Encounter<'a> {
    pub fn of(
        pairing: &'a Pairing,
        season: &Season,
        members: &Members,
        games: &'a Games,
    ) -> Encounter<'a> {
        let game = game_of(pairing, games);
        let players = [0, 1].map(|side| {
            let starter = pairing.members[side];
            let Some(game) = game else {
                return MemberLink::to(starter, members);
            };
            let name = game.names[pairing.player(side)].clone();
            let place = &season.places[pairing.places[side]];
            let number = successor_named(&name, starter, place, members).unwrap_or(starter);
            MemberLink { number, name }
        });
        Encounter {
            pairing,
            game,
            players,
        }
    }

    /// Its game's, which names that game's page.
    pub fn code(&self) -> Option<&'a str> {
        self.game.map(|game| game.code.as_str())
    }

    /// The game's hour or its result, or why it has neither.
    pub fn note(&self) -> &'a str {
        let is_awarded = self.pairing.award.is_some();
        match self.game {
            Some(game) if game.finish.is_some() || !is_awarded => &game.stage,
            None if self.pairing.annulled => "Not played",
            None if !is_awarded => "To be played direct, or under a deputy's referee",
            _ => "Awarded without play",
        }
    }
}

pub fn game_of<'a>(pairing: &Pairing, games: &'a Games) -> Option<&'a GameSummary> {
    games.with_id(pairing.game?).map(Arc::as_ref)
}

/// All who have had a place, in order.
pub fn holders(place: &SeasonPlace) -> impl Iterator<Item = MemberId> {
    place.former.iter().copied().chain([place.member])
}

/// A game knows a replacement by name alone.
fn successor_named(
    name: &str,
    starter: MemberId,
    place: &SeasonPlace,
    members: &Members,
) -> Option<MemberId> {
    let mut successors = holders(place)
        .skip_while(|&holder| holder != starter)
        .skip(1);
    successors.find(|&successor| members.name(successor) == name)
}

/// One side's part of a score. A forfeit is marked as in chess.
pub fn mark(score: Score, side: usize) -> &'static str {
    match score {
        Score::Pending => "…",
        Score::Annulled => "×",
        Score::Decided {
            halves, forfeit, ..
        } => {
            let marks = if forfeit { FORFEIT_MARKS } else { PLAYED_MARKS };
            marks[usize::from(halves[side])]
        }
    }
}
