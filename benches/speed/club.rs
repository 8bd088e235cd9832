//! A club's poll. It has no mailbox, so that no server's speed is in the figures.

use crate::common::cli::Folder;
use crate::common::{Match, STEADY, marengo, new_game, referee_key, time};
use crate::meter::{growth, measure};
use estafette::unstable::adjudicator::NewGame;
use estafette::unstable::parallel;
use estafette::unstable::record::{Clock, Kind, Missed, Period};
use estafette::unstable::scenario::Side;

const SETTINGS: &str = "address = \"referee@example.org\"\nkey = \"referee.key\"\noffline = true\n";

/// A game of Marengo with a running clock, 0 to 30 turns in, and a mail with its next orders.
fn running_game(number: usize) -> (String, String) {
    let (week, none) = (Period::hours(7 * 24), Period::hours(0));
    let clock = Clock {
        bank: week,
        increment: week,
        cap: week,
        grace: none,
        leave: none,
        missed: Missed::Forfeit,
    };
    let new = NewGame {
        clock: Some(clock),
        ..new_game(marengo(), Kind::Refereed)
    };
    let mut game = Match::create(new, number as u64, Side::Austrian).join(STEADY);
    for turn in 0..=number % 31 {
        game = game.play(usize::from(turn > 0));
        game.copies[0]
            .mails_sent(|_| true, &referee_key(), time(game.files))
            .unwrap();
    }
    game.copies[0].clear_owed();
    let (side, orders) = game.suggest().unwrap();
    let head = format!(
        "From: {side}@example.org\nTo: referee@example.org\nMessage-ID: <{number}@example.org>"
    );
    (
        game.copies[0].file().to_string(),
        format!("{head}\nSubject: Orders\n\n{}", game.sign(side, &orders)),
    )
}

pub fn polls() {
    let games = parallel::map(1000, running_game);
    let costs = [100, 1000].map(|size| {
        let (folder, poll) = (
            Folder::new(),
            format!("poll . --now {}", time(60).to_rfc3339()),
        );
        folder.write("club.toml", SETTINGS);
        folder.write("referee.key", referee_key().to_openssh());
        for (number, (game, _)) in games[..size].iter().enumerate() {
            folder.write(&format!("games/{number}.toml"), game);
        }
        let first = measure(
            &format!("{size} games: first poll, which opens them all"),
            1,
            &folder,
            &poll,
            || (),
        );
        let idle = measure(
            &format!("{size} games: poll with nothing to do"),
            21,
            &folder,
            &poll,
            || (),
        );

        let (orders, earlier) = (size / 10, folder.list("outbox").len());
        for (number, (_, mail)) in games[..size].iter().enumerate().step_by(10) {
            folder.write(&format!("inbox/{number}.eml"), mail);
        }
        let busy = measure(
            &format!("{size} games: poll that resolves {orders} orders"),
            1,
            &folder,
            &poll,
            || (),
        );
        assert_eq!(
            (
                earlier,
                folder.list("outbox").len(),
                folder.list("inbox").len()
            ),
            (0, 2 * orders, 0)
        );
        [first, idle, busy]
    });
    growth(
        ["first poll", "poll with nothing to do", "poll with orders"],
        costs,
    );
}
