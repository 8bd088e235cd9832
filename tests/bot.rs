//! The bot plays every built-in battle to win, in files that are always accepted.

mod tactics;

use crate::common::{Match, board, count, seeds};
use estafette::unstable::bot::selfplay::Contestant::{self, Bot, Passive, Random};
use estafette::unstable::bot::selfplay::{GameResult, Matchup};
use estafette::unstable::bot::{explain, suggest};
use estafette::unstable::record::BotLevel::{Easy, Hard, Normal};
use estafette::unstable::record::GameKind;
use estafette::unstable::rules::{Optional, RuleSet};
use estafette::unstable::scenario::{BUILT_IN, BySide, MarkerKind, Side, built_in};
use std::collections::BTreeSet;

fn pairing(scenario: &str, rules: RuleSet, austrian: Contestant, french: Contestant) -> Matchup {
    let players = BySide { austrian, french };
    Matchup {
        board: board(built_in(scenario).unwrap()),
        rules,
        without: Vec::new(),
        players,
    }
}

/// Every file must be accepted, and each bot must send its `join` and then one file a turn.
fn play(pairing: &Matchup, games: u64) -> Vec<GameResult> {
    let game = |seed| {
        let bout = pairing
            .play(seed)
            .unwrap_or_else(|refused| panic!("{}: {refused}", pairing.board.name));
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| matches!(pairing.players[side], Bot(_)))
        {
            assert_eq!(
                bout.files[side] as usize,
                1 + bout.chronicle.turns[side].len(),
                "{}, game {seed}: {side} files",
                pairing.board.name
            );
        }
        bout
    };
    (0..games).map(game).collect()
}

/// In CI each battle gets as many games as make so many `rounds`, so that the short ones give a fair sample.
fn wins_nine_in_ten(side: Side, against: Contestant, rounds: u64) {
    for (name, _) in BUILT_IN {
        let players = BySide::new(|player| if player == side { Bot(Easy) } else { against });
        let pairing = pairing(name, RuleSet::Standard, players.austrian, players.french);
        let games = count(rounds / pairing.board.rounds.len() as u64, 200);
        let bouts = play(&pairing, games);
        let wins = bouts
            .iter()
            .filter(|bout| bout.outcome.winner == Some(side))
            .count() as u64;
        assert!(
            10 * wins >= 9 * games,
            "{name}: the {side} bot won {wins} of {games}"
        );
    }
}

#[test]
fn as_the_austrians_it_beats_the_random_player() {
    wins_nine_in_ten(Side::Austrian, Random, 240);
}

#[test]
fn as_the_french_it_beats_the_random_player() {
    wins_nine_in_ten(Side::French, Random, 240);
}

#[test]
fn as_the_austrians_it_beats_a_player_who_only_passes() {
    wins_nine_in_ten(Side::Austrian, Passive, 80);
}

#[test]
fn bots_fight_each_other_in_one_file_a_turn_under_both_rule_sets() {
    for (name, _) in BUILT_IN {
        for rules in [RuleSet::Standard, RuleSet::Basic] {
            let bouts = play(&pairing(name, rules, Bot(Easy), Bot(Easy)), count(2, 100));
            let attacks: usize = bouts.iter().map(|bout| bout.chronicle.attacks.len()).sum();
            assert!(
                attacks >= bouts.len(),
                "{name}, {rules:?}: {attacks} attacks"
            );
        }
    }
}

#[test]
fn its_files_are_accepted_against_the_random_player_under_the_basic_rules() {
    for (name, _) in BUILT_IN {
        play(
            &pairing(name, RuleSet::Basic, Bot(Easy), Random),
            count(2, 100),
        );
        play(
            &pairing(name, RuleSet::Basic, Random, Bot(Easy)),
            count(2, 100),
        );
    }
}

#[test]
fn it_repairs_both_bridges_and_builds_a_third_for_the_troops_that_are_cut_off() {
    let mut leipzig = pairing("leipzig", RuleSet::Standard, Bot(Normal), Passive);
    let pontoons = |game: &GameResult| -> Vec<_> {
        let spans = game.table.spans().iter();
        spans.map(|span| span.pontoon.is_some()).collect()
    };
    let games = play(&leipzig, 4);
    for game in &games {
        assert_eq!(pontoons(game), [false, false, true]);
    }
    assert!(games.iter().any(|game| game.chronicle.crossed_by_pontoon));
    leipzig.without = vec![Optional::Pioneers];
    assert_eq!(pontoons(&play(&leipzig, 1)[0]), [true]);
}

/// How many Austrian blocks stand with the pontoons at noon, an hour before their bridge can be finished.
fn blocks_with_the_pontoons(rules: RuleSet) -> usize {
    let leipzig = board(built_in("leipzig").unwrap());
    let mut game = Match::new(GameKind::Refereed, leipzig, rules, 0);
    while game.view(Side::Austrian).table.turn().round < 5 {
        let side = game.asked().unwrap();
        let orders = suggest(&game.view(side), Easy, 0).unwrap();
        game.send(side, &orders).unwrap();
    }
    let table = game.view(Side::Austrian).table;
    let first_company = table.markers_of(MarkerKind::Pontoon).next().unwrap();
    table.count_in(Side::Austrian, first_company.locale().unwrap())
}

/// II Corps has nine blocks. Under the basic rules they can storm the broken bridges (11.2).
#[test]
fn most_of_a_corps_waits_for_the_pontoons_unless_it_can_storm_a_bridge() {
    assert!(blocks_with_the_pontoons(RuleSet::Standard) >= 5);
    assert!(blocks_with_the_pontoons(RuleSet::Basic) <= 2);
}

/// By five points at least. Only `easy` is quick enough for a fair sample.
#[test]
fn the_austrians_win_leipzig_more_often_with_the_pontoons() {
    let games = count(200, 1000);
    let wins = |without| {
        let leipzig = Matchup {
            without,
            ..pairing("leipzig", RuleSet::Standard, Bot(Easy), Bot(Easy))
        };
        let is_won = |game: &&GameResult| game.outcome.winner == Some(Side::Austrian);
        play(&leipzig, games).iter().filter(is_won).count() as u64
    };
    let with = wins(Vec::new());
    let without = wins(vec![Optional::Pontoons]);
    assert!(
        100 * with >= 100 * without + 5 * games,
        "{with} against {without}, of {games}"
    );
}

/// L3.1, L4: on the first map the call would turn a win with two villages into a draw, and there is a way round.
#[test]
fn it_leaves_the_pontoons_where_they_would_cost_more_than_they_bring() {
    let first_leipzig = Matchup {
        board: board(include_str!("golden/1/scenarios/leipzig.toml")),
        ..pairing("leipzig", RuleSet::Standard, Bot(Easy), Passive)
    };
    assert!(play(&first_leipzig, 1)[0].table.shifts().is_empty());
}

/// The share of the points that the first player gets, taking each side in turn.
fn score(name: &str, player: Contestant, opponent: Contestant, games: u64) -> f64 {
    let mut points = 0.0;
    for side in Side::BOTH {
        let players = BySide::new(|seat| if seat == side { player } else { opponent });
        let pairing = pairing(name, RuleSet::Standard, players.austrian, players.french);
        for game in play(&pairing, games / 2) {
            points += game.outcome.winner.map_or(0.5, |it| f64::from(it == side));
        }
    }
    points / games as f64
}

#[test]
fn normal_beats_easy_in_every_battle() {
    for (name, _) in BUILT_IN {
        let is_short = *name == "mill-brook";
        let games = count(if is_short { 20 } else { 4 }, 40);
        let score = score(name, Bot(Normal), Bot(Easy), games);
        assert!(score >= 0.7, "{name}: {score}");
    }
}

#[test]
fn its_reasons_are_one_remark_above_each_order_of_the_same_file() {
    for (name, _) in BUILT_IN {
        let mut game = Match::refereed(board(built_in(name).unwrap()), 0);
        while let Some(side) = game.asked() {
            let view = game.view(side);
            let explained = explain(&view, Easy, 0).unwrap();
            let is_remark = |line: &str| line.trim().starts_with("# ");
            let mut plain = String::new();
            let mut above = "";
            for line in explained.lines() {
                if !is_remark(line) {
                    let is_order = !line.is_empty() && line != "standing orders";
                    assert_eq!(is_remark(above), is_order, "{line} in\n{explained}");
                    plain += &format!("{line}\n");
                }
                above = line;
            }
            assert_eq!(Some(plain), suggest(&view, Easy, 0));
            game.send(side, &explained).unwrap();
        }
    }
}

#[test]
fn each_level_has_its_own_file_and_always_gives_it() {
    let mut game = Match::refereed(board(built_in("marengo").unwrap()), 0).play(10);
    let side = game.asked().unwrap();
    // Two levels may agree for one seed, so each is told by its files for several.
    let files = [Easy, Normal, Hard].map(|level| {
        let files = [1, 2, 3].map(|seed| suggest(&game.view(side), level, seed).unwrap());
        assert_eq!(suggest(&game.view(side), level, 1).as_ref(), files.first());
        files
    });
    assert_eq!(BTreeSet::from_iter(&files).len(), 3);
    game.send(side, &files[2][0]).unwrap();
}

#[test]
fn a_seed_decides_a_game_and_seeds_differ() {
    let marengo = pairing("marengo", RuleSet::Standard, Bot(Normal), Bot(Easy));
    let bouts = play(&marengo, 3);
    assert!(bouts[0] == marengo.play(0).unwrap());
    let ends: BTreeSet<_> = bouts
        .iter()
        .map(|bout| bout.table.places(Side::Austrian))
        .collect();
    assert_eq!(ends.len(), bouts.len());
}

#[test]
fn it_gives_its_general_standing_orders_once() {
    let mut game = Match::refereed(board(built_in("mill-brook").unwrap()), 0);
    while let Some(side) = game.asked() {
        let orders = suggest(&game.view(side), Normal, 0).unwrap();
        assert_eq!(
            orders.contains("anywhere"),
            orders.starts_with("join"),
            "{orders}"
        );
        game.send(side, &orders).unwrap();
    }
    assert!(game.is_over());
}

/// Its standing orders are cut from its files, so that the table's questions reach it.
#[test]
fn it_answers_the_questions_of_a_combat_in_a_signed_game() {
    let mut topics = BTreeSet::new();
    for seed in seeds(2, 30) {
        let mut game = Match::refereed(board(built_in("marengo").unwrap()), seed);
        while let Some(side) = game.asked() {
            let view = game.view(side);
            topics.insert(view.table.question().topic());
            let orders = suggest(&view, Easy, seed).unwrap();
            let orders = orders.split("standing orders").next().unwrap();
            game.send(side, orders)
                .unwrap_or_else(|error| panic!("game {seed}:\n{orders}\n{error}"));
        }
        assert!(game.is_over());
    }
    use estafette::unstable::rules::Topic::*;
    for topic in [Block, Lead, Retreat] {
        assert!(topics.contains(&topic), "nobody was asked about {topic:?}");
    }
}
