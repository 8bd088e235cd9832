//! A reply is carried out, read back or refused, and nothing that its writer typed vanishes.

use super::club::{CLOCK, Club, GAME, JOIN, has, words};
use super::{letter, unsealed};
use estafette::unstable::mail::Incoming;
use estafette::unstable::record::{GameFile, Player};

/// Legal in Ann's first turn, whatever the deal.
const THREE: [&str; 3] = [
    "enter inf3 to 1",
    "enter cav2 to 1 to 2",
    "move all from 3 to 1",
];
const READ_BACK: &str = "NOT yet carried out";

fn fenced(lines: &[&str]) -> String {
    format!("orders\n{}\nend", lines.join("\n"))
}

/// The clean lines of Ann's order files, after her `join`, with no quotes round a message.
fn carried_out(club: &Club) -> Vec<String> {
    let file = GameFile::parse(&club.folder.read(GAME)).unwrap();
    let files = &file.seat(Player::One).unwrap().seat().unwrap().files;
    files[1..]
        .iter()
        .flat_map(|file| &file.reading)
        .map(|line| unsealed(line, &file).replace('"', ""))
        .collect()
}

/// The mail gets one answer, which goes to Ann, and nothing is carried out.
#[track_caller]
fn only_answer(club: &mut Club, mail: &[u8], expected: &str) -> Incoming {
    let before = carried_out(club);
    let mut mails = club.deliver(mail);
    assert_eq!(carried_out(club), before);
    assert_eq!(mails.len(), 1);
    let answer = mails.remove(0);
    assert_eq!(answer.to.as_deref(), Some("ann@game.test"));
    has(&words(&answer), expected);
    answer
}

#[track_caller]
fn read_back_and_confirmed(club: &mut Club, mail: &[u8], reason: &str, lines: &[&str]) {
    let answer = only_answer(club, mail, READ_BACK);
    has(&words(&answer), reason);
    club.deliver(&letter("ann", "confirm", Some(&answer)));
    assert_eq!(carried_out(club), lines);
}

fn anns_reply(club: &Club, text: &str) -> Vec<u8> {
    letter("ann", text, Some(&club.view("ann")))
}

/// A reply of Ann's with these further headers and this whole body.
fn raw_reply(club: &Club, headers: &str, body: &str) -> Vec<u8> {
    let id = club.view("ann").id.unwrap();
    format!("From: ann@game.test\nSubject: Re: turn\nReferences: <{id}>\n{headers}\n\n{body}")
        .into_bytes()
}

fn plain_reply(club: &Club, body: &str) -> Vec<u8> {
    raw_reply(club, "Content-Type: text/plain; charset=utf-8", body)
}

fn two_part_reply(club: &Club, plain: &str, html: &str) -> Vec<u8> {
    let body = format!(
        "--b\nContent-Type: text/plain\n\n{plain}\n--b\nContent-Type: text/html\n\n{html}\n--b--\n"
    );
    raw_reply(
        club,
        "Content-Type: multipart/alternative; boundary=b",
        &body,
    )
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

#[test]
fn a_wrapped_message_is_a_message() {
    let start = "say Here I come. If this attack goes as badly as my last one I may have to";
    let mut club = Club::playing(CLOCK);
    let mail = anns_reply(&club, &fenced(&[start, "resign.", "pass"]));
    read_back_and_confirmed(
        &mut club,
        &mail,
        "broken a long line",
        &[&format!("{start} resign."), "pass"],
    );

    for tail in ["think again.", "help"] {
        let mut club = Club::playing(CLOCK);
        club.reply("ann", &fenced(&[start, tail, "pass"]));
        assert_eq!(carried_out(&club), [&format!("{start} {tail}"), "pass"]);
    }

    // Gmail wraps only the plain part.
    let mut club = Club::playing(CLOCK);
    let html = format!("<div>orders</div><div>{start} resign.</div><div>end</div>");
    club.deliver(&two_part_reply(&club, &fenced(&[start, "resign."]), &html));
    assert_eq!(carried_out(&club), [format!("{start} resign.")]);
}

#[test]
fn a_reply_to_all_from_the_opponent_is_refused() {
    let mut club = Club::playing(CLOCK);
    let before = club.folder.read(GAME);
    let anns = club.view("ann");
    for text in [
        "orders\nresign\nend",
        "resign",
        "confirm never",
        "leave 2 days",
    ] {
        let mail = format!(
            "From: bob@game.test\nIn-Reply-To: <note@player.test>\nReferences: <{}> <note@player.test>\n\n{text}",
            anns.id.as_ref().unwrap()
        );
        let mails = club.deliver(mail.as_bytes());
        assert_eq!(mails.len(), 1, "{text}");
        assert_eq!(mails[0].to.as_deref(), Some("bob@game.test"));
        assert!(mails[0].tokens().next().is_none());
        has(
            &words(&mails[0]),
            if text.starts_with("leave") {
                "Please confirm"
            } else {
                "meant for your opponent"
            },
        );
    }
    assert_eq!(club.folder.read(GAME), before);
}

#[test]
fn orders_from_an_unsure_sender_wait_for_a_reply_to_the_address_on_file() {
    let mut club = Club::playing(CLOCK);
    let view = club.view("ann");
    let answer = only_answer(
        &mut club,
        &letter("phone", &fenced(&THREE), Some(&view)),
        "did not come from your address",
    );
    // Whoever has only the view's code can't confirm, or turn the reading back off.
    only_answer(
        &mut club,
        &letter("phone", "confirm", Some(&view)),
        "nothing to confirm",
    );
    only_answer(
        &mut club,
        &letter("phone", "confirm never", Some(&view)),
        "Nothing was changed",
    );
    only_answer(
        &mut club,
        &letter("phone", "leave 2 days", Some(&view)),
        "Please confirm",
    );
    club.deliver(&letter("ann", "confirm", Some(&answer)));
    assert_eq!(carried_out(&club), THREE);
    only_answer(
        &mut club,
        &letter("ann", "confirm", Some(&answer)),
        "confirmed already",
    );

    let results = |dmarc: &str| {
        format!(
            "Authentication-Results: mx.game.test;\r\n spf=pass;\r\n dmarc={dmarc} (p=none) header.from=game.test"
        )
    };
    let mut club = Club::playing(CLOCK);
    let forged = raw_reply(
        &club,
        &format!("{}\n{}", results("fail"), results("pass")),
        &fenced(&["pass"]),
    );
    read_back_and_confirmed(&mut club, &forged, "may be forged", &["pass"]);
    club.deliver(&raw_reply(&club, &results("pass"), &fenced(&["say hello"])));
    assert_eq!(carried_out(&club), ["pass", "say hello"]);
}

#[test]
fn a_confirm_code_takes_the_referees_key() {
    let mail = |club: &Club| plain_reply(club, "pass");
    let mut club = Club::playing(CLOCK);
    let orders = mail(&club);
    let answer = only_answer(&mut club, &orders, READ_BACK);
    let code = answer
        .body
        .split_whitespace()
        .find(|word| word.starts_with("draft"))
        .unwrap();
    // The log has the mail's tag, which its sender can work out.
    assert!(
        !club
            .folder
            .read("judge/state/mail.log")
            .contains(&code["draft".len()..][..12])
    );
}

#[test]
fn confirmed_orders_count_from_their_first_arrival() {
    let mut club = Club::playing(CLOCK);
    club.until("03-11 12:00");
    let arrived = club.now;
    let mail = anns_reply(&club, "pass");
    let answer = only_answer(&mut club, &mail, READ_BACK);
    club.until("03-13 18:00");
    club.deliver(&letter("ann", "confirm", Some(&answer)));
    let file = GameFile::parse(&club.folder.read(GAME)).unwrap();
    let turn = file
        .entries
        .iter()
        .rfind(|entry| !entry.steps.is_empty())
        .unwrap();
    assert_eq!(turn.time, Some(arrived));
    has(&club.last("bob"), "16 March 2027, 18:00");
    club.verify(GAME, super::club::SOUND);
}

#[test]
fn orders_that_are_fetched_late_leave_later_ones_to_be_confirmed() {
    let mut club = Club::playing(CLOCK);
    club.until("03-11 12:00");
    let early = letter("ann", "check\npass", Some(&club.view("ann")));
    let later = anns_reply(&club, THREE[0]);
    let read_back = only_answer(&mut club, &later, READ_BACK);
    let hour_before = club.now.timestamp() - 3600;
    club.folder
        .write(&format!("judge/inbox/{hour_before:012}-late.eml"), &early);
    club.poll();
    has(&club.last("ann"), "Your later orders stand");
    club.deliver(&letter("ann", "confirm", Some(&read_back)));
    assert_eq!(carried_out(&club), [THREE[0]]);
}

#[test]
fn what_is_typed_beside_the_sheet_counts() {
    let in_quote = |club: &Club, above: &str, inside: &str, below: &str| {
        let ours = club
            .view("ann")
            .body
            .replace("\norders\n", &format!("\n{above}\norders\n"));
        plain_reply(
            club,
            &quoted(&ours.replace("\nend\n", &format!("\n{inside}\nend\n{below}\n"))),
        )
    };
    for (above, below) in [("check", ""), ("", "Check")] {
        let mut club = Club::playing(CLOCK);
        let mail = in_quote(&club, above, "pass", below);
        only_answer(&mut club, &mail, READ_BACK);
    }
    let mut club = Club::playing(CLOCK);
    let mail = in_quote(&club, "bring on an inf3", THREE[1], "");
    read_back_and_confirmed(
        &mut club,
        &mail,
        "of these lines stand between",
        &["enter inf3 of Rearguard to 1", THREE[1]],
    );
}

#[test]
fn a_line_that_is_mended_in_a_quote_is_read_back_with_the_others() {
    let mut club = Club::playing(CLOCK);
    let [first, second, third] = THREE;
    let below = quoted(&quoted(&club.view("ann").body));
    let mail = plain_reply(
        &club,
        &format!("> orders\n> {first}\n{second}\n> {third}\n> end\n{below}"),
    );
    read_back_and_confirmed(&mut club, &mail, "quoted from an earlier mail", &THREE);
}

#[test]
fn a_quote_with_no_marks_is_known_by_its_shape() {
    for announcement in [
        "Von: Ann <ann@game.test>\nGesendet: Mittwoch, 10. März 2027 12:00\nAn: judge@game.test\nBetreff: Re: Zug",
        "-----Message d'origine-----\nDe : Ann\nEnvoyé : mercredi 10 mars 2027\nObjet : Re: tour",
        "差出人: Ann\n送信日時: 2027年3月10日 12:00\n宛先: judge@game.test\n件名: Re:",
        "Dne 10. 3. 2027 v 12:00 Ann napsala:",
    ] {
        let mut club = Club::playing(CLOCK);
        let old = fenced(&["# a slip", "resign"]);
        let mail = plain_reply(&club, &format!("Danke\n\n{announcement}\n\n{old}"));
        only_answer(&mut club, &mail, "quoted from an earlier mail");
        club.deliver(&plain_reply(
            &club,
            &format!("{}\n\n{announcement}\n\n{old}", fenced(&["pass"])),
        ));
        assert_eq!(carried_out(&club), ["pass"], "{announcement}");
    }
}

#[test]
fn orders_outside_their_lines_are_read_back() {
    let move_all = "move all from 3 to 1";
    for (text, reason, lines) in [
        (
            format!("all from 3 to 1\n{}", fenced(&[THREE[0]])),
            "of these lines stand between",
            vec![move_all, THREE[0]],
        ),
        (
            "Hi!\nall from Orchard to West Gate\nCheers\nAnn".to_owned(),
            "don't stand between",
            vec![move_all],
        ),
        ("orders\npass\n\nAnn".to_owned(), "no `end`", vec!["pass"]),
        (
            fenced(&["move all from 3 to West Gaet"]),
            "taken for West Gate (1)",
            vec![move_all],
        ),
    ] {
        let mut club = Club::playing(CLOCK);
        let mail = anns_reply(&club, &text);
        read_back_and_confirmed(&mut club, &mail, reason, &lines);
    }
}

#[test]
fn free_words_with_one_meaning_are_carried_out_and_shown() {
    let mut club = Club::playing(CLOCK);
    club.reply(
        "ann",
        &fenced(&["Everyone in Orchard goes back to West Gate, please # ring 555-0100"]),
    );
    has(
        &club.last("ann"),
        "It was read as: - [move all from 3 to 1]",
    );
    assert!(!club.folder.read(GAME).contains("555-0100"));
}

#[test]
fn prose_is_offered_to_the_opponent_and_a_signature_is_not() {
    let mut club = Club::playing(CLOCK);
    let prose = "Hi Bob, I am away until Friday.";
    let mails = club.reply("ann", &format!("{prose}\n{}\nAnn", fenced(&["pass"])));
    let offer = mails
        .iter()
        .find(|mail| mail.subject.contains("meant for your opponent"))
        .unwrap();
    has(&words(offer), &format!("[[{prose}]] To pass it on"));
    has(&words(offer), "\"say\"");
    assert!(!club.last("bob").contains(prose));
    club.deliver(&letter("ann", "confirm", Some(offer)));
    has(&club.last("bob"), prose);

    for signature in [
        "Kind regards\nAnn Sample\nPractice Manager\nTel 555 0100\nMobile: 01 02 03\nThis mail is private, and so on.",
        "Von meinem Samsung Galaxy Smartphone gesendet.",
        "-- \nMap | Website | Phone\nRegister for our open day\nPractice Manager\nHelp",
    ] {
        let mut club = Club::playing(CLOCK);
        let mails = club.reply(
            "ann",
            &format!("Dear referee,\n{}\n{signature}", fenced(&["pass"])),
        );
        assert_eq!(
            (mails.len(), carried_out(&club)),
            (2, vec!["pass".to_owned()]),
            "{signature}"
        );
    }
}

#[test]
fn the_html_part_is_read_where_the_plain_one_has_lost_its_lines() {
    for plain in ["", "ordersenter inf3 to 1end", "orders enter inf3 to 1 end"] {
        let mut club = Club::playing(CLOCK);
        club.deliver(&two_part_reply(
            &club,
            plain,
            "<div>orders</div><div>enter inf3 to 1</div><div>end</div>",
        ));
        assert_eq!(carried_out(&club), [THREE[0]], "{plain}");
    }
}

#[test]
fn a_reply_is_known_when_the_server_has_replaced_our_message_id() {
    // RFC 5322, 3.6.4: a reply has the References of its parent, and then the parent's id.
    let reply = |ours: &Incoming, text: &str| {
        let kept = ours.thread[1..].iter().rev().map(|id| format!("<{id}> "));
        let references: String = kept.collect();
        format!("From: ann@game.test\nIn-Reply-To: <new@server.test>\nReferences: {references}<new@server.test>\n\n{text}").into_bytes()
    };
    let mut club = Club::playing(CLOCK);
    club.deliver(&reply(&club.view("ann"), &fenced(&["pass"])));
    club.play("bob", "pass");
    let mail = reply(&club.view("ann"), "hold");
    let answer = only_answer(&mut club, &mail, READ_BACK);
    club.deliver(&reply(&answer, "confirm"));
    assert_eq!(carried_out(&club), ["pass", "pass"]);
}

#[test]
fn an_attached_file_may_be_in_utf_16_and_a_question_in_the_subject() {
    let mut club = Club::playing(CLOCK);
    only_answer(
        &mut club,
        b"From: ann@game.test\nSubject: Resend\n\nSent from my iPhone",
        "YOUR BLOCKS",
    );
    for (kind, orders) in [
        ("text/plain", "say à bientôt"),
        ("application/octet-stream", "pass"),
    ] {
        let bytes: Vec<u8> = format!("\u{feff}{orders}\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let encoded = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes);
        let body = format!(
            "--b\n\nAttached\n--b\nContent-Type: {kind}; name=o.txt\nContent-Transfer-Encoding: base64\n\n{encoded}\n--b--\n"
        );
        club.deliver(&raw_reply(
            &club,
            "Content-Type: multipart/mixed; boundary=b",
            &body,
        ));
    }
    assert_eq!(carried_out(&club), ["say à bientôt", "pass"]);
}

#[test]
fn the_same_orders_twice_are_already_carried_out() {
    let mut club = Club::playing(CLOCK);
    let view = club.view("ann");
    let orders = || letter("ann", &fenced(&["bring on an inf3"]), Some(&view));
    club.deliver(&orders());
    club.reply("ann", &fenced(&["say Your move"]));
    club.until("03-10 13:00");
    only_answer(&mut club, &orders(), "Already carried out");
}

#[test]
fn the_last_answer_of_a_day_says_that_it_is() {
    let mut club = Club::playing(CLOCK);
    let answers: Vec<_> = (0..6)
        .flat_map(|_| club.reply("ann", "How do I play?"))
        .collect();
    let is_last: Vec<_> = answers
        .iter()
        .map(|mail| words(mail).contains("last answer"))
        .collect();
    assert_eq!(is_last, [false, false, false, false, true]);
}

#[test]
fn a_question_of_how_to_win_leads_to_the_terms_of_the_players_own_battle() {
    let mut club = Club::playing(CLOCK);
    let mut ask = |text: &str| words(&club.reply("ann", text)[0]);
    has(&ask("How do I win?"), "\"rule victory\" tells how to win");
    for question in ["rule victory", "Rules for winning"] {
        let answer = ask(question);
        has(&answer, "The Austrians need 1 of the colours");
        has(&answer, "Rule 10.4");
        assert!(!answer.contains("Rule A6") && !answer.contains("Rule L4"));
    }
    has(&ask("rule L4"), "Rule L4.1 (Leipzig: Victory)");
}

#[test]
fn a_search_of_the_rules_finds_the_special_rules_of_its_own_battle() {
    use estafette::unstable::{rules::Clause, scenario};
    for (battle, letter) in [
        ("marengo", None),
        ("aspern-essling", Some('A')),
        ("leipzig", Some('L')),
    ] {
        let board = scenario::read(scenario::built_in(battle).unwrap()).unwrap();
        for section in Clause::sections() {
            let (number, title) = section.split_once(' ').unwrap();
            let page = number.chars().next().filter(char::is_ascii_uppercase);
            let found = Clause::find(title, Some(&board));
            let is_found = found.iter().any(|clause| clause.section == title);
            assert_eq!(
                is_found,
                page.is_none() || page == letter,
                "{battle}: {section}"
            );
        }
    }
}

#[test]
fn orders_may_answer_the_answer_to_a_request() {
    for request in ["standings", "leave 2 days", "zone Europe/Vienna"] {
        let mut club = Club::playing(CLOCK);
        let mails = club.reply("ann", request);
        let is_answer = |mail: &&Incoming| mail.subject.ends_with("At your request");
        let answer = mails.iter().find(is_answer).unwrap();
        club.deliver(&super::letter("ann", &fenced(&["pass"]), Some(answer)));
        has(&club.last("ann"), "Receipt");
    }
}

#[test]
fn rules_replays_and_the_long_form_come_on_request() {
    let mut club = Club::playing(CLOCK);
    let mut ask = |text: &str| club.reply("ann", text).remove(0);
    has(
        &words(&ask("rule 5.7")),
        "Rule 5.7 (Movement): A road move has three beats.",
    );
    has(&words(&ask("Rule retreat")), "Rule 9.3");
    has(
        &words(&ask(&fenced(&["move all from 2 to 2/1"]))),
        "Rule 5.3 (Movement): A block may take an approach only",
    );
    assert!(ask("replay").attachments[0].starts_with("<!doctype html>"));
    let has_terrain = |mail: Incoming| mail.body.contains("THE GROUND AROUND YOU");
    let lengths = ["resend", "full", "resend"].map(|text| has_terrain(ask(text)));
    assert_eq!(lengths, [false, true, false]);
    ask("full always");
    club.play("ann", "pass");
    assert!(has_terrain(club.view("ann")) && !has_terrain(club.view("bob")));
    club.reply("ann", "full never");
    club.play("bob", "pass");
    assert!(!has_terrain(club.view("ann")));
}

#[test]
fn the_last_mail_has_the_replay_and_a_rematch_changes_the_sides() {
    let mut club = Club::playing(CLOCK);
    has(&words(&club.reply("ann", "rematch")[0]), "not over yet");
    club.play("ann", "resign");
    let last = |club: &Club, name| {
        (*club
            .to(name)
            .iter()
            .rfind(|mail| mail.subject.ends_with("The end"))
            .unwrap())
        .clone()
    };
    for name in ["ann", "bob"] {
        let end = last(&club, name);
        assert!(
            end.attachments
                .iter()
                .any(|file| file.starts_with("<!doctype html>"))
        );
        club.deliver(&letter(name, "Rematch!", Some(&end)));
    }
    assert_eq!(club.folder.list("judge/games").len(), 2);
    has(
        &words(&club.view("ann")),
        "invited to play the French against Bob Sample",
    );
    club.play("ann", JOIN);
    club.play("bob", JOIN);
    has(&club.last("bob"), "It is your turn");
}
