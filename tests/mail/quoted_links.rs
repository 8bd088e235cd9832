//! A reply that quotes the link, whatever has become of it, is read as if it had none.

use super::page::PAGE;
use crate::common::{Match, SKIRMISH, STEADY, board, referee_key, seeds, time};
use estafette::unstable::mail::{Contents, Incoming, Reply, ReplyCommand, dispatch};
use estafette::unstable::record::{Letter, Owed, Player};
use estafette::unstable::report;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const LONG_PAGE: &str =
    "https://a-sample-wargames-club-of-the-northern-valleys.example.org/games/estafette/board.html";
const TYPED: [&str; 8] = [
    "orders\npass\nend",
    "orders\nenter cav2 to 1 to 2\npause\nend\n\nAnn",
    "pass",
    "resend",
    "check\norders\nmove all from 3 to 1\nend",
    "Thanks, I will move tomorrow.",
    "orders\nsay See https://example.org/rules#5.7\nend",
    "",
];
const ANNOUNCEMENT: &str = "On Sun, 14 Jun 2026 at 08:00, Referee <referee@example.org> wrote:";

#[derive(Debug, PartialEq)]
struct Reading {
    commands: Vec<ReplyCommand>,
    typed: Vec<String>,
    contents: Option<Contents>,
}

fn reading(body: &str) -> Reading {
    let raw = format!("From: ann@example.org\nContent-Type: text/plain; charset=utf-8\n\n{body}");
    let reply = Reply::read(&Incoming::parse(raw.replace('\n', "\r\n").as_bytes()).unwrap());
    Reading {
        contents: reply.contents(&board(SKIRMISH)).ok(),
        commands: reply.commands,
        typed: reply.typed,
    }
}

/// Ann's first turn, with a link or with none.
fn our_mail(seed: u64, page: Option<&str>) -> String {
    let game = Match::refereed(board(SKIRMISH), seed).join(STEADY);
    let owed = Owed {
        to: Player::One,
        letter: Letter::View,
        date: time(0),
    };
    let page = page.map(|page| page.parse().unwrap());
    let mut mail = dispatch(&game.copies[0], owed, &referee_key(), page.as_ref()).unwrap();
    // Only the link is to differ, and the sheet tells of it.
    mail.cover.sheet.as_mut().unwrap().how.clear();
    report::text(mail.page.as_ref(), &mail.cover)
}

/// As a program writes it that makes plain text out of our HTML, or a scanner.
fn rewritten(link: &str, rng: &mut ChaCha8Rng) -> String {
    let escaped = link
        .replace(':', "%3A")
        .replace('/', "%2F")
        .replace('#', "%23");
    match rng.random_range(0..8) {
        0 => format!("Open the board <{link}>"),
        1 => format!("Open the board<{link}>"),
        2 => format!("[Open the board]({link})"),
        3 => format!("Open the board\n<{link}>"),
        4 => format!(
            "Open the board:\nhttps://scan.example.net/?url={escaped}&data=05%7C02&reserved=0"
        ),
        _ => format!("Open the board:\n{link}"),
    }
}

/// A last piece that could have been typed, such as `pass` or `A7`, is left to be read. So none is made here.
const SHORTEST_SCRAP: usize = 20;

/// With less of its position, a link holds nothing and looks like any address with an anchor, which has to stay.
const SHORTEST_POSITION: usize = 16;

fn cut(link: &str, rng: &mut ChaCha8Rng) -> String {
    let position = link.find("#1.").unwrap() + "#1.".len();
    let at = rng.random_range(position + SHORTEST_POSITION..link.len() - 40);
    match rng.random_range(0..4) {
        0 => link[..at].to_owned(),
        1 => link[at..].to_owned(),
        _ => link.to_owned(),
    }
}

/// Breaks a line within its words too. Some programs do that after a hyphen or a slash, if there is one.
fn pieces(line: &str, rng: &mut ChaCha8Rng) -> Vec<String> {
    let column = *[64, 72, 76, 78, 990, usize::MAX].choose(rng).unwrap();
    let prefers_marks = rng.random_bool(0.3);
    let is_whole = line.trim_end_matches(['>', ')']).ends_with('z');
    let mut pieces = Vec::new();
    let mut rest = line;
    while rest.len() > column && (is_whole || rest.len() > column + SHORTEST_SCRAP) {
        let mark = rest[..column].rfind(['-', '/']).filter(|_| prefers_marks);
        let (piece, after) = rest.split_at(mark.map_or(column, |at| at + 1));
        pieces.push(piece.to_owned());
        rest = after;
    }
    pieces.push(rest.to_owned());
    pieces
}

fn quoted(text: &str, mark: &str) -> String {
    text.lines().map(|line| format!("{mark}{line}\n")).collect()
}

#[test]
fn a_reply_is_read_as_if_it_had_no_link() {
    let mails: Vec<_> = (0..8)
        .map(|seed| {
            let page = [PAGE, LONG_PAGE][seed as usize % 2];
            (our_mail(seed, Some(page)), our_mail(seed, None))
        })
        .collect();
    for seed in seeds(600, 50_000) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (with_link, without) = mails.choose(&mut rng).unwrap();
        let (above, rest) = with_link.split_once("\nOpen the board:\n").unwrap();
        let (link, below) = rest.split_once('\n').unwrap();

        let left = cut(link, &mut rng);
        let block = if left == link {
            rewritten(link, &mut rng)
        } else {
            left
        };
        let mark = *["> ", ">", ""].choose(&mut rng).unwrap();
        // The pieces may lose their quote marks, or have blank lines between them.
        let marked_break = format!("\n{mark}");
        let joint = *["\n", "\n\n", &marked_break].choose(&mut rng).unwrap();
        let lines = block
            .lines()
            .map(|line| format!("{mark}{}\n", pieces(line, &mut rng).join(joint)));
        let block: String = lines.collect();

        let typed = *TYPED.choose(&mut rng).unwrap();
        let whole = format!("{}{block}{}", quoted(above, mark), quoted(below, mark));
        let (sent, expected) = match rng.random_range(0..4) {
            0 => (format!("{block}{typed}\n"), format!("{typed}\n")),
            1 => (format!("{typed}\n\n{block}"), format!("{typed}\n")),
            2 if !mark.is_empty() => (
                format!("{whole}{typed}\n"),
                format!("{}{typed}\n", quoted(without, mark)),
            ),
            _ => (
                format!("{typed}\n\n{ANNOUNCEMENT}\n{whole}"),
                format!("{typed}\n\n{ANNOUNCEMENT}\n{}", quoted(without, mark)),
            ),
        };
        assert_eq!(reading(&sent), reading(&expected), "seed {seed}:\n{sent}");
    }
}

#[test]
fn other_addresses_and_the_orders_below_a_link_stay() {
    let mail = our_mail(0, Some(PAGE));
    let link = mail.lines().find(|line| line.starts_with(PAGE)).unwrap();
    for line in [
        "say \"See https://example.org/rules#5.7\"",
        "say https://docs.example.org/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms",
        "pause",
        "Pass.",
        "A7",
        "inf2 to 4",
    ] {
        for above in ["", link, &link[..200]] {
            let contents = reading(&format!("orders\n{above}\n{line}\nend\n")).contents;
            assert_eq!(contents.unwrap().orders.as_deref(), Some(line));
        }
    }
}
