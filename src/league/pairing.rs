//! Who plays whom, and with which side. Players are places in a season, from 0.

use std::cmp::Ordering;
use std::collections::BTreeSet;

/// One round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draw {
    /// The Austrian player first.
    pub pairs: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

/// The rounds in which everyone meets everyone once.
pub fn round_robin_rounds(players: usize) -> usize {
    (players - 1) | 1
}

/// Round `round`, from 0, by the circle method. Nobody has one side more than once more than the other, and the
/// rounds of a second cycle have the sides reversed.
pub fn round_robin(players: usize, round: usize) -> Draw {
    let circle = round_robin_rounds(players);
    let (cycle, turn) = (round / circle, round % circle);
    let mut draw = Draw::default();
    for one in 0..circle {
        // Around an odd circle, exactly one of two players is an odd number of steps ahead of the other.
        let other = (turn + circle - one) % circle;
        let pair = match (other + circle - one) % circle {
            0 if circle == players => {
                draw.bye = Some(one);
                continue;
            }
            0 if turn % 2 == 0 => [one, circle],
            0 => [circle, one],
            steps if steps % 2 == 1 => [one, other],
            _ => continue,
        };
        draw.pairs.push(if cycle % 2 == 0 {
            pair
        } else {
            [pair[1], pair[0]]
        });
    }
    draw
}

/// Up to this many rounds, everyone has at least half the field left to meet, and so [`swiss`] always finds a draw.
pub fn most_swiss_rounds(players: usize) -> usize {
    players.div_ceil(2)
}

/// Pairs `ranked`, the leader first, each with the next one that they haven't met. An odd one out is the lowest who
/// has had no bye, and is not among `no_bye`. `None` if no draw avoids both a rematch and a second bye.
pub fn swiss(ranked: &[usize], earlier: &[Draw], no_bye: &[usize]) -> Option<Draw> {
    // A bye is a game against nobody, so nobody has two.
    let had_bye = earlier.iter().filter_map(|draw| draw.bye);
    let byes = had_bye
        .chain(no_bye.iter().copied())
        .map(|place| [None, Some(place)]);
    let games = earlier
        .iter()
        .flat_map(|draw| &draw.pairs)
        .map(|pair| pair.map(Some));
    let met: BTreeSet<_> = games
        .chain(byes)
        .map(|[a, b]| (a.min(b), a.max(b)))
        .collect();
    let may_meet = |a: Entrant, b: Entrant| !met.contains(&(a.min(b), a.max(b)));
    let everyone = ranked
        .iter()
        .copied()
        .map(Some)
        .chain((ranked.len() % 2 == 1).then_some(None));
    let pairs = from_the_top(ranked, &may_meet)
        .or_else(|| search(everyone.collect(), &may_meet, &mut { MOST_TRIES }))?;
    let games = pairs
        .iter()
        .filter_map(|&[a, b]| Some(sides([a?, b?], earlier)));
    Some(Draw {
        pairs: games.collect(),
        bye: pairs
            .iter()
            .find(|pair| pair.contains(&None))
            .and_then(|pair| pair[0].or(pair[1])),
    })
}

/// A player, or nobody.
type Entrant = Option<usize>;
type MayMeet<'a> = &'a dyn Fn(Entrant, Entrant) -> bool;

fn from_the_top(ranked: &[usize], may_meet: MayMeet) -> Option<Vec<[Entrant; 2]>> {
    let mut left: Vec<_> = ranked.iter().copied().map(Some).collect();
    let (mut pairs, mut stuck) = (Vec::new(), Vec::new());
    if left.len() % 2 == 1 {
        pairs.push([
            left.remove(left.iter().rposition(|&player| may_meet(player, None))?),
            None,
        ]);
    }
    while !left.is_empty() {
        let first = left.remove(0);
        match left.iter().position(|&other| may_meet(first, other)) {
            Some(other) => pairs.push([first, left.remove(other)]),
            None => stuck.push(first),
        }
    }
    // Two who are stuck take the partners of the lowest pair that suits them. The bye is changed last of all.
    for two in stuck.chunks(2) {
        let both_ways = pairs
            .iter()
            .enumerate()
            .rev()
            .flat_map(|(at, &[a, b])| [(at, a, b), (at, b, a)]);
        let (at, a, b) = both_ways
            .into_iter()
            .find(|&(_, a, b)| may_meet(two[0], a) && may_meet(two[1], b))?;
        pairs[at] = [a, two[0]];
        pairs.push([b, two[1]]);
    }
    Some(pairs)
}

/// So that a large field with no draw can't hold up a poll.
const MOST_TRIES: u32 = 20_000;

/// For a field that withdrawals have thinned: tries every draw, starting with whoever has the fewest opponents left.
fn search(mut left: Vec<Entrant>, may_meet: MayMeet, tries: &mut u32) -> Option<Vec<[Entrant; 2]>> {
    *tries = tries.checked_sub(1)?;
    let choices = |&at: &usize| {
        left.iter()
            .filter(|&&other| other != left[at] && may_meet(left[at], other))
            .count()
    };
    let Some(at) = (0..left.len()).min_by_key(choices) else {
        return Some(Vec::new());
    };
    let first = left.remove(at);
    left.iter()
        .filter(|&&other| may_meet(first, other))
        .find_map(|&other| {
            let rest = left
                .iter()
                .copied()
                .filter(|&third| third != other)
                .collect();
            Some([vec![[first, other]], search(rest, may_meet, tries)?].concat())
        })
}

/// The Austrians go to whoever has had them less, or else less lately, or else by turns to the first and the second.
fn sides([a, b]: [usize; 2], earlier: &[Draw]) -> [usize; 2] {
    let record = |player| {
        let games = earlier
            .iter()
            .rev()
            .flat_map(|draw| &draw.pairs)
            .filter(|pair| pair.contains(&player));
        let sides: Vec<i32> = games
            .map(|pair| if pair[0] == player { 1 } else { -1 })
            .collect();
        (sides.iter().sum::<i32>(), sides)
    };
    match record(a).cmp(&record(b)) {
        Ordering::Less => [a, b],
        Ordering::Equal if earlier.len().is_multiple_of(2) => [a, b],
        _ => [b, a],
    }
}
