//! The mails that the page writes, as phones send them. They answer none of ours, and quote nothing.

use super::club::{CLOCK, Club, GAME, SOUND, has, words};
use super::mangled::{as_html, wrapped};
use super::page::link_in;
use super::restore::restored_after_four_mails;
use super::unsealed;
use crate::common::{built_in, marengo, seeds, time};
use crate::orders::round_trip::random_lines;
use chrono::TimeDelta;
use estafette::unstable::adjudicator::Sealer;
use estafette::unstable::board::{Link, Setting};
use estafette::unstable::crypto::Key;
use estafette::unstable::mail::{Incoming, Reply};
use estafette::unstable::orders::Written;
use estafette::unstable::play::program;
use estafette::unstable::record::{Header, Player};
use estafette::unstable::scenario::Board;
use estafette::{PageEngine, Surroundings};
use serde_json::{Value, json};

const LONG_ORDER: &str = "in 2 from 4 against maneuver if attackers at least 2 and our morale above 3 and enemy morale at \
    most 12: block with weakest infantry, else block with weakest cavalry, else yield";
/// Wrapped, it has lines that start a sentence, and a last one that could pass for a request.
const LONG_MESSAGE: &str = "say \"That was a fine turn of yours, and I have thought about it for days. Move all from 3 to \
    1 is what you expect of me, and so I shall not. The end. Rematch?\"";
const SIGNATURES: [&str; 4] = [
    "",
    "\nSent from my iPhone\n",
    "\n-- \nAnn Sample\n12 High Street\nTel. 555 01 23\n",
    "\nBest wishes,\nAnn\n\nGet Outlook for Android<https://example.org/app>\n",
];

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Plain,
    Wrapped(usize),
    Flowed,
    Html,
    /// HTML, and a plain part that is wrapped.
    Both,
}

pub const SHAPES: [Shape; 7] = [
    Shape::Plain,
    Shape::Wrapped(72),
    Shape::Wrapped(76),
    Shape::Wrapped(78),
    Shape::Flowed,
    Shape::Html,
    Shape::Both,
];

fn in_shape(body: &str, shape: Shape) -> String {
    let plain = "Content-Type: text/plain; charset=utf-8";
    let html = format!(
        "Content-Type: text/html; charset=utf-8\n\n{}",
        as_html(body)
    );
    match shape {
        Shape::Plain => format!("{plain}\n\n{body}"),
        Shape::Wrapped(column) => format!("{plain}\n\n{}", wrapped(body, column, "\n")),
        Shape::Flowed => format!("{plain}; format=flowed\n\n{}", wrapped(body, 72, " \n")),
        Shape::Html => html,
        Shape::Both => format!(
            "Content-Type: multipart/alternative; boundary=b\n\n--b\n{}\n--b\n{html}\n--b--\n",
            in_shape(body, Shape::Wrapped(76))
        ),
    }
}

impl Club {
    /// A minute passes while it is written.
    pub fn new_mail(&mut self, from: &str, subject: &str, body: &str, shape: Shape) -> Vec<u8> {
        self.now += TimeDelta::minutes(1);
        let id = format!("<{}@phone.test>", self.now.timestamp());
        let date = self.now.to_rfc2822();
        let headers = format!(
            "From: {from}@game.test\nTo: judge@game.test\nSubject: {subject}\nMessage-ID: {id}\nDate: {date}\n"
        );
        (headers + &in_shape(body, shape))
            .replace('\n', "\r\n")
            .into_bytes()
    }

    /// What the page's Send writes, from the link alone. It signs with the file `ann.key`.
    pub fn body_from(&self, link: Link, orders: &str) -> String {
        let bookmark = link.bookmark().line();
        if link.key_hint().is_none() {
            let token = link.token();
            return format!("orders\n{orders}\nend\n\nReply code {token}\n{bookmark}\n");
        }
        let player = link.player();
        let model = link.into_model(&Setting::of(self.game().terms())).unwrap();
        let view = model.view();
        let sealer = Sealer {
            game: view.game,
            revision: view.table.revision,
            board: &view.table.board,
            key: &Key::from_openssh(&self.folder.read("ann.key"), || None).unwrap(),
        };
        let header = Header {
            game: view.game,
            player,
            position: view.position,
            signed: self.now,
        };
        sealer.armoured(header, orders).unwrap() + &bookmark + "\n"
    }

    pub fn send_body(&mut self, from: &str, body: &str, shape: Shape) -> Vec<Incoming> {
        let subject = format!(
            "[Skirmish {}] Orders: 6 AM, Austrian turn",
            self.code("ann")
        );
        let mail = self.new_mail(from, &subject, body, shape);
        self.deliver(&mail)
    }

    /// From the player's latest link.
    pub fn tap(&mut self, name: &str, orders: &str) -> Vec<Incoming> {
        let body = self.body_from(self.link(name), orders);
        self.send_body(name, &body, Shape::Plain)
    }

    pub fn anns_files(&self) -> usize {
        self.game().files(Player::One).len()
    }
}

fn anns_last_reading(club: &Club) -> String {
    let game = club.game();
    let lines = game.files(Player::One).last().unwrap().reading.iter();
    let lines: Vec<_> = lines.map(|line| unsealed(line, game.file())).collect();
    lines.join("\n")
}

fn assert_every_shape_is_carried_out(is_signing: bool) {
    let mut club = Club::playing_on_page(CLOCK, is_signing);
    for (number, shape) in SHAPES.into_iter().enumerate() {
        let orders = format!("{LONG_MESSAGE}\nsay \"Number {number}\"\n{LONG_ORDER}");
        let body = club.body_from(club.link("ann"), &orders) + SIGNATURES[number % 4];
        let mails = club.send_body("ann", &body, shape);
        let said: Vec<_> = mails.iter().map(|mail| &mail.body).collect();
        assert_eq!(anns_last_reading(&club), orders, "{shape:?}: {said:#?}");
        // Her receipt and Bob's view, and no question about the reply code or the signature.
        assert_eq!(mails.len(), 2, "{shape:?}: {said:#?}");
    }
    club.verify(GAME, SOUND);
}

#[test]
fn orders_with_a_reply_code_are_carried_out_in_every_shape() {
    assert_every_shape_is_carried_out(false);
}

#[test]
fn signed_orders_are_carried_out_in_every_shape() {
    assert_every_shape_is_carried_out(true);
}

#[test]
fn a_mail_that_is_sent_twice_counts_once_and_an_old_link_brings_a_new_one() {
    for is_signing in [false, true] {
        let mut club = Club::playing_on_page(CLOCK, is_signing);
        let first = club.body_from(club.link("ann"), "pass");
        let other = club.body_from(club.link("ann"), "move all from 3 to 1");
        club.send_body("ann", &first, Shape::Plain);
        club.send_body("ann", &first, Shape::Html);
        has(&club.last("ann"), "nothing has been done twice");
        club.tap("bob", "pass");

        let present = club.body_from(club.link("ann"), "pass");
        for (body, answer) in [(&first, "accepted earlier"), (&other, "stale")] {
            let mails = club.send_body("ann", body, Shape::Plain);
            has(&words(&mails[0]), answer);
            assert!(link_in(&mails[0]).is_some());
        }
        assert_eq!(club.anns_files(), 2);
        assert_ne!(present, first);
        club.tap("ann", "pass");
        assert_eq!(club.anns_files(), 3);
    }
}

#[test]
fn from_another_address_a_reply_code_is_read_back_and_a_signature_counts() {
    let mut club = Club::playing_on_page(CLOCK, false);
    let body = club.body_from(club.link("ann"), "pass");
    let mails = club.send_body("bob", &body, Shape::Plain);
    has(&words(&mails[0]), "meant for your opponent");
    let mails = club.send_body("work", &body, Shape::Plain);
    assert_eq!((mails.len(), club.anns_files()), (1, 1));
    has(&club.last("ann"), "did not come from your address");
    club.deliver(&super::letter("ann", "confirm", Some(&mails[0])));
    assert_eq!(anns_last_reading(&club), "pass");

    let mut club = Club::playing_on_page(CLOCK, true);
    let body = club.body_from(club.link("ann"), "pass");
    club.send_body("work", &body, Shape::Plain);
    assert_eq!(anns_last_reading(&club), "pass");
    assert!(club.to("work").is_empty());
}

#[test]
fn a_second_answer_to_a_take_back_is_not_lost_as_a_repeat() {
    let mut club = Club::playing_on_page(CLOCK, false);
    club.tap("ann", "move all from 3 to 1");
    club.play("ann", "undo");
    club.tap("bob", "no undo");
    club.tap("bob", "no undo");
    has(&club.last("bob"), "nothing has been done twice");

    club.play("ann", "undo\nsay Please");
    let read_back = club.tap("bob", "no undo").remove(0);
    has(&words(&read_back), "sent the same before");
    club.deliver(&super::letter("bob", "confirm", Some(&read_back)));
    assert!(club.game().public_view().undo_requests.is_empty());
}

/// `None` if they would be read back, or refused.
fn read_at_once(orders: &str, column: usize, board: &Board) -> Option<String> {
    let body = format!(
        "orders\n{orders}\nend\n\nReply code 1a2b3c4d-1-7-{}\n",
        "0f".repeat(12)
    );
    let raw = format!(
        "From: ann@game.test\n{}",
        in_shape(&body, Shape::Wrapped(column))
    );
    let reply = Reply::read(&Incoming::parse(raw.as_bytes()).unwrap());
    let contents = reply.contents(board).ok()?;
    let is_certain = contents.doubts.is_empty() && reply.commands.is_empty();
    assert_eq!(contents.prose, Vec::<String>::new());
    contents.orders.filter(|_| is_certain)
}

/// Random lines in their clean form, without those that wouldn't fit. A condition with no order gets a block.
fn clean_lines(board: &Board, seed: u64) -> Vec<String> {
    let mut kept = Vec::new();
    for line in random_lines(board, seed, 6) {
        let mut longer = kept.clone();
        let text = line.written(board);
        longer.push(text.clone());
        if text.ends_with(':') {
            longer.extend(["move all from 1 to 2", "pause", "end if"].map(str::to_owned));
        }
        if program(&longer.join("\n"), board).problems.0.is_empty() {
            kept = longer;
        }
    }
    kept
}

#[test]
fn clean_orders_that_were_wrapped_are_never_misread_and_seldom_read_back() {
    let (mut broken, mut read_back) = (0, 0);
    for board in [marengo(), built_in("aspern-essling"), built_in("leipzig")] {
        for seed in seeds(400, 20_000) {
            let mut lines = clean_lines(&board, seed);
            let column = 72 + seed as usize % 7;
            broken += usize::from(lines.iter().any(|line| line.len() > column));
            lines.insert(seed as usize % 2 * lines.len(), LONG_MESSAGE.to_owned());
            let orders = lines.join("\n");
            match read_at_once(&orders, column, &board) {
                Some(read) => assert_eq!(read, orders),
                None => read_back += 1,
            }
        }
    }
    println!("{read_back} are read back, and {broken} had an order that was broken");
    assert!(read_back * 50 < broken, "{read_back} of {broken}");
}

#[test]
fn a_break_after_a_condition_goes_by_the_lines_end_if() {
    let board = marengo();
    let condition = "if enemy morale at most 12 and our morale above 3 and round at least 2:";
    let one_line = format!("{condition} move all from 1 to 2\npass");
    let block = format!("{condition}\nmove all from 1 to 2\npass\nend if");
    let long_block = format!(
        "if we hold 21 and we hold 22 and we hold 23 and we hold 24 and {}",
        &block[3..]
    );
    for orders in [one_line, block, long_block] {
        assert_eq!(read_at_once(&orders, 72, &board), Some(orders));
    }
}

#[test]
fn a_message_without_quotes_is_read_back_only_if_a_piece_of_it_may_be_an_order() {
    let board = crate::common::board(crate::common::SKIRMISH);
    let start = "say That was a \"fine\" turn of yours, and I have thought about it a lot.";
    for tail in ["Never again.", "Rematch?", "Help!"] {
        let talk = format!("{start} {tail}\npass");
        assert_eq!(read_at_once(&talk, 72, &board), Some(talk));
    }
    assert_eq!(read_at_once(&format!("{start} resign"), 72, &board), None);
}

/// As the page's own engine writes it, from the player's latest link.
fn pass_from_page(club: &mut Club, name: &str) -> Vec<u8> {
    let mut engine = PageEngine::new(Surroundings {
        now: || time(0),
        random: || [0; 32],
    });
    let mut ask = |request: Value| {
        let answer: Value = engine.ask(&request.to_string()).parse().unwrap();
        assert!(answer["refusal"].is_null(), "{answer}");
        answer["answer"].clone()
    };
    let link = club.to(name).into_iter().rev().find_map(link_in).unwrap();
    let fragment = link.split_once('#').unwrap().1;
    ask(json!({"openLink": {"fragment": fragment, "terms": club.folder.read(GAME)}}));
    let position = ask(json!({"state": null}))["game"]["position"].clone();
    let outcome = ask(json!({"action": {"deed": "mail", "text": "pass", "position": position}}));
    let part = |name: &str| outcome["mail"][name].as_str().unwrap();
    // Whoever copies the orders from the page types a subject of their own.
    club.new_mail(name, "My turn", part("body"), Shape::Plain)
}

#[test]
fn the_pages_mails_show_a_club_that_it_has_been_restored() {
    restored_after_four_mails(Club::playing_on_page(CLOCK, false), pass_from_page);
}
