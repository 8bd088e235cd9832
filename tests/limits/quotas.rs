//! What one player may add to a game. `commands/bad_input.rs` tries the quotas for messages and stored bytes.

use crate::common::{BRIDGEHEAD, Match, SKIRMISH, STEADY, board};
use crate::forge;
use estafette::unstable::adjudicator::Input;
use estafette::unstable::audit::Verdict;
use estafette::unstable::crypto::Digest;
use estafette::unstable::record::{GameKind, NoteBody, SeatRecord};
use estafette::unstable::scenario::Side::{Austrian, French};

#[test]
fn a_player_may_send_500_files_that_neither_play_nor_answer() {
    let mut game = Match::refereed(board(SKIRMISH), 1).join("");
    for sent in 0..500 {
        game.send(French, "in 4: yield")
            .unwrap_or_else(|error| panic!("after {sent}: {error}"));
    }
    let refusal = (0..2)
        .find_map(|_| game.send(French, "in 4: yield").err())
        .unwrap();
    assert!(refusal.to_string().contains("500 files"), "{refusal}");
    assert_eq!(
        game.finish().game(French).audit().verdict,
        Verdict::Verified
    );
}

#[test]
fn a_turn_may_have_100_orders_of_the_special_rules() {
    let mut game = Match::refereed(board(BRIDGEHEAD), 1).join(STEADY);
    let aims = |orders| "target the weaker bridge\n".repeat(orders);
    let refusal = game.send(Austrian, &aims(101)).unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("100 orders of the special rules"),
        "{refusal}"
    );
    game.send(Austrian, &aims(100)).unwrap();
}

/// Why the Austrian refuses the Frenchman's record with these notes added, if he does.
fn refusal_of_notes(notes: impl Fn(&SeatRecord) -> Vec<NoteBody>) -> Option<String> {
    let mut game = forge::skirmish(GameKind::Direct, 0).join(STEADY);
    let own_copy = game.game(French).file();
    let french = own_copy.terms.player(French);
    let seat = own_copy.seat(french).unwrap().seat().unwrap();
    let mut record = game.game(French).export(None).unwrap();
    for says in notes(seat) {
        record.notes.push(forge::note(&record, french, says));
    }
    let input = Input::Record(Box::new(forge::signed(record)));
    let refusal = game.resolve(Austrian, &input).err();
    refusal.map(|error| error.to_string())
}

fn message(lines: Vec<String>) -> Vec<NoteBody> {
    let file = Digest([0; 32]);
    vec![NoteBody::Message { file, lines }]
}

#[test]
fn a_direct_opponent_cannot_fill_the_file_with_empty_lines() {
    let refusal = refusal_of_notes(|_| message(vec![String::new(); 500_001])).unwrap();
    assert!(refusal.contains("quota"), "{refusal}");
}

#[test]
fn a_direct_opponent_cannot_fill_the_file_with_long_lines() {
    let refusal = refusal_of_notes(|_| message(vec!["a".repeat(1 << 10); 5 << 10])).unwrap();
    assert!(refusal.contains("quota"), "{refusal}");
}

#[test]
fn the_ninth_disclosure_of_a_direct_opponent_is_refused_before_any_is_replayed() {
    let refusal = |times: u8| {
        refusal_of_notes(|seat| {
            let disclosure = |number| {
                NoteBody::Disclosure(SeatRecord {
                    nonce: Some(Digest([number; 32])),
                    ..seat.clone()
                })
            };
            (0..times).map(disclosure).collect()
        })
    };
    // Only a replay can tell that.
    let eighth = refusal(8).unwrap();
    assert!(eighth.contains("end of the game is missing"), "{eighth}");
    assert!(refusal(9).unwrap().contains("quota"));
}
