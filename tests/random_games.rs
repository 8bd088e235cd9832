//! Seeded random games: on the rules alone, and through `sign` and `resolve`.
//!
//! `--nocapture` shows how often each kind of combat came up.

mod common;
#[path = "common/playout.rs"]
mod playout;

use common::{Match, SKIRMISH, STEADY, board, count, marengo};
use estafette::adjudicator::{Game, Input};
use estafette::record::GameFile;
use estafette::rules::{Action, AttackKind, Event, Question, Table};
use estafette::scenario::{Board, BySide, Side};
use playout::Playout;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

const POCKET: &str = include_str!("samples/pocket.toml");

/// Far more than 32 turns can take.
const MOST_ACTIONS: usize = 5_000;

/// Morale as rule 10 gives it, worked out from the true faces alone.
#[derive(Default)]
struct Morale {
    broke_in: BySide<Option<u16>>,
    heart: BySide<u16>,
}

impl Morale {
    fn check(&mut self, game: &Playout, seed: u64) {
        let (table, round) = (&game.table, game.table.turn().round);
        for side in Side::BOTH {
            // 10.2. No loss falls in the action that opens a round.
            if self.broke_in[side].is_none() && self.broke_in[side.enemy()].is_some_and(|broke| broke + 1 == round) {
                self.heart[side] = 5;
            }
            let raised = table.board.groups_of(side).flat_map(|(_, group)| group.faces());
            let left = table.blocks(side).map(|block| game.hands[side].sight(table).face(block.label).unwrap());
            let lost = raised.map(|face| u16::from(face.strength)).sum::<u16>()
                - left.map(|face| u16::from(face.strength)).sum::<u16>();
            let morale = (table.board.morale[side] + self.heart[side]).saturating_sub(lost);
            if morale == 0 {
                self.broke_in[side].get_or_insert(round);
            }
            let army = table.army(side);
            assert_eq!((army.losses, army.morale, army.broke_in), (lost, morale, self.broke_in[side]), "game {seed}");
        }
    }
}

fn check_places(table: &Table, action: &Action, by: Side, seed: u64) {
    for side in Side::BOTH {
        for place in table.places(side) {
            let locale = place.locale;
            assert!(table.count_in(side, locale) <= table.board.capacity(locale), "game {seed}: {locale} is overfull");
            assert!(!table.holds(side.enemy(), locale), "game {seed}: both sides are in {locale}");
            let Some(opposite) = place.facing else { continue };
            assert!(table.board.passable(locale, opposite), "game {seed}: {place} can't be blocked (1.3)");
            if *action == Action::EndTurn && side == by {
                assert!(table.holds(side.enemy(), opposite), "game {seed}: {place} had to be left (5.5)");
            }
        }
    }
}

const KINDS: [&str; 17] = [
    "maneuver attack",
    "road attack",
    "ride-on",
    "block",
    "split advance",
    "assault won",
    "assault lost",
    "artillery defence",
    "pursuit",
    "bombardment",
    "target choice",
    "retreat",
    "split retreat",
    "trapped",
    "continuation",
    "fall back",
    "demoralization",
];

/// The kinds of combat that an action brought about.
fn kinds(before: &Table, action: &Action, events: &[Event], refuges: &mut Vec<u16>) -> Vec<&'static str> {
    let rider = before.turn().onward.as_ref().and_then(|onward| onward.rider());
    let chosen = match action {
        Action::March { block, .. } if rider == Some(*block) => Some("ride-on"),
        Action::Advance { blocks } if (1..before.fight().attackers().len()).contains(&blocks.len()) => {
            Some("split advance")
        }
        Action::Target { .. } if matches!(before.question(), Question::Target(places) if places.len() > 1) => {
            Some("target choice")
        }
        _ => None,
    };
    let happened = events.iter().filter_map(|event| match event {
        Event::Attacked { attack, .. } if attack.kind == AttackKind::Maneuver => Some("maneuver attack"),
        Event::Attacked { attack, .. } if attack.kind == AttackKind::Road => Some("road attack"),
        Event::Blocked { .. } => Some("block"),
        Event::AssaultDecided { attack, winner, .. } if *winner == attack.side => Some("assault won"),
        Event::AssaultDecided { .. } => Some("assault lost"),
        Event::ArtilleryDefence { .. } => Some("artillery defence"),
        Event::Pursued { .. } => Some("pursuit"),
        Event::Fired { .. } => Some("bombardment"),
        Event::MustRetreat { .. } => {
            refuges.clear();
            Some("retreat")
        }
        Event::Retreated { to, .. } if !refuges.contains(&to.0) => {
            refuges.push(to.0);
            (refuges.len() == 2).then_some("split retreat")
        }
        Event::Trapped { .. } => Some("trapped"),
        Event::Continued { .. } => Some("continuation"),
        Event::FellBack { .. } => Some("fall back"),
        Event::Demoralized(_) => Some("demoralization"),
        _ => None,
    });
    happened.chain(chosen).collect()
}

/// Plays on the rules alone, with checks after every action. Gives the kinds of combat that never came up.
fn play_on_the_rules(board: Arc<Board>, games: u64) -> Vec<&'static str> {
    let (mut tally, mut all_actions) = (KINDS.map(|_| 0), 0);
    for seed in 0..games {
        let mut game = Playout::new(board.clone(), seed);
        let (mut replay, mut morale, mut refuges) = (Table::new(board.clone()), Morale::default(), Vec::new());
        let (mut actions, mut turns) = (0, 0);
        while let Some((side, action, shown, events)) = game.step() {
            for kind in kinds(&replay, &action, &events, &mut refuges) {
                tally[KINDS.iter().position(|&known| known == kind).unwrap()] += 1;
            }
            check_places(&game.table, &action, side, seed);
            morale.check(&game, seed);

            // The replay has only what a record would hold.
            let (recorded, shown) = serde_json::from_str(&serde_json::to_string(&(&action, shown)).unwrap()).unwrap();
            assert_eq!(replay.apply(side, &recorded, &shown).unwrap(), events, "game {seed}");
            assert!(replay == game.table, "game {seed}: the replay differs after {action:?}");

            actions += 1;
            turns += usize::from(action == Action::EndTurn);
            assert!(actions < MOST_ACTIONS, "game {seed} goes round in circles");
        }
        assert!(
            turns == 2 * board.rounds.len() && game.table.outcome().is_some(),
            "game {seed} stops after {turns} turns"
        );
        all_actions += actions;
    }
    println!("{}: {games} games, {all_actions} actions", board.title);
    for (kind, times) in KINDS.into_iter().zip(tally) {
        println!("{kind:>18} {times:>7} {:>8.3} a game", f64::from(times) / games as f64);
    }
    KINDS.into_iter().zip(tally).filter(|&(_, times)| times == 0).map(|(kind, _)| kind).collect()
}

#[test]
fn random_games_keep_the_rules_and_reach_every_kind_of_combat() {
    let at_marengo = play_on_the_rules(marengo(), count(200, 10_000));
    // A choice of target needs an enemy on three sides and an empty reserve, which is too rare at Marengo to count on.
    assert!(at_marengo.iter().all(|&kind| kind == "target choice"), "these never came up: {at_marengo:?}");
    let in_the_pocket = play_on_the_rules(board(POCKET), count(500, 10_000));
    assert!(in_the_pocket.is_empty(), "these never came up: {in_the_pocket:?}");
}

fn reopen(file: &GameFile) -> Game {
    Game::open(GameFile::parse(&file.to_string()).unwrap()).unwrap()
}

/// The orders with a slip in them: a line lost, doubled or out of place, or a wrong digit.
fn garble(orders: &str, rng: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<_> = orders.lines().map(str::to_owned).collect();
    let (i, j) = (rng.random_range(0..lines.len()), rng.random_range(0..lines.len()));
    match rng.random_range(0..4) {
        0 => drop(lines.remove(i)),
        1 => lines.insert(j, lines[i].clone()),
        2 => lines.swap(i, j),
        _ => lines[i] = lines[i].replacen(|c: char| c.is_ascii_digit(), &rng.random_range(1..7).to_string(), 1),
    }
    lines.retain(|line| !line.starts_with("skip") || rng.random());
    lines.join("\n") + "\n"
}

/// Plays a game to its end from text. Gives how many garbled files were accepted, and how many refused.
fn play_from_text(mut game: Match, seed: u64) -> [usize; 2] {
    let mut verdicts = [0; 2];
    while let Some((side, orders)) = game.suggest() {
        // A player checks on their own copy, not on the referee's.
        let own = Game::open(game.game(side).export(Some(side)).unwrap()).unwrap();
        assert!(own.view(Some(side)).unwrap() == game.view(side), "game {seed}: the {side} copy differs");
        for _ in 0..2 {
            let garbled = garble(&orders, &mut game.rng);
            let checked = own.check(side, &garbled).map(drop).map_err(|error| error.to_string());
            let resolved = game.clone().resolve(side, &Input::Signed(game.sign(side, &garbled)));
            assert_eq!(checked, resolved.map(drop).map_err(|error| error.to_string()), "game {seed}:\n{garbled}");
            verdicts[usize::from(checked.is_err())] += 1;
        }
        let accepted = own.check(side, &orders).and_then(|_| game.send(side, &orders));
        accepted.unwrap_or_else(|error| panic!("game {seed}: the suggestion is refused:\n{orders}\n{error}"));

        let reopened: Vec<_> = game.copies.iter().map(|copy| reopen(copy.file())).collect();
        let reopened = Match { copies: reopened, ..game.clone() };
        for side in Side::BOTH {
            let (before, after) = (game.game(side), reopened.game(side));
            assert!(before.file() == after.file(), "game {seed}: the file differs once it is read back");
            assert!(before.public_view() == after.public_view(), "game {seed}: the table differs once reopened");
            assert_eq!(game.view(side).history, reopened.view(side).history, "game {seed}, after\n{orders}");
            assert!(game.view(side) == reopened.view(side), "game {seed}: the {side} view differs after\n{orders}");
        }
        game = reopened;
    }
    assert!(game.is_over(), "game {seed} asks nobody, and isn't over");
    verdicts
}

fn play_all_from_text(games: impl Iterator<Item = (Match, u64)>) {
    let verdicts = games.map(|(game, seed)| play_from_text(game.join(["", STEADY][seed as usize % 2]), seed));
    let [accepted, refused] = verdicts.fold([0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
    assert!(accepted > 0 && refused > 0, "of the garbled files, {accepted} were accepted and {refused} refused");
}

#[test]
fn marengo_reopens_to_the_same_views_after_every_file() {
    play_all_from_text((0..count(2, 20)).map(|seed| (Match::refereed(marengo(), seed), seed)));
}

#[test]
fn skirmishes_reopen_to_the_same_views_after_every_file() {
    let small = |seed: u64| board([SKIRMISH, POCKET][seed as usize / 2 % 2]);
    play_all_from_text((0..count(12, 400)).map(|seed| (Match::refereed(small(seed), seed), seed)));
}

#[test]
fn direct_games_reopen_to_the_same_views_after_every_file() {
    let direct = |seed| Match::direct(board(SKIRMISH), seed, Side::BOTH[seed as usize / 2 % 2]);
    play_all_from_text((0..count(4, 100)).map(|seed| (direct(seed), seed)));
}
