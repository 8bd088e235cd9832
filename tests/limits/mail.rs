//! Incoming mail, which anyone can send.

use super::{Capped, GAME, MIB, filled};
use estafette::unstable::mail::Incoming;
use estafette::unstable::text::one_line;

const FROM: &str = "From: austrian@game.test\n";
const MIXED: &str = "Content-Type: multipart/mixed; boundary=b\n\n";

impl Capped {
    /// Gives the text of the mails that it brings about. No mail may be left in the inbox, to stop the next poll too.
    fn deliver(&self, mail: &str) -> String {
        self.0.write("club/inbox/mail.eml", mail);
        self.run("poll club").ok();
        assert_eq!(self.0.list("club/inbox"), [""; 0]);
        let take = |name: String| {
            let path = self.0.path(&format!("club/outbox/{name}"));
            let mail = Incoming::parse(&std::fs::read(&path).unwrap()).unwrap();
            std::fs::remove_file(path).unwrap();
            one_line(&mail.body)
        };
        self.0.list("club/outbox").into_iter().map(take).collect()
    }
}

#[test]
fn a_mail_may_have_25_mib() {
    let club = Capped::skirmish();
    let (game, pass) = (club.0.read(GAME), club.signed("austrian", "pass"));
    let start = format!(
        "{FROM}{MIXED}--b\n\n{pass}\n--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n"
    );
    let mail = |bytes| filled(&start, &format!("{}\n", "/".repeat(76)), bytes);
    club.resolve(mail(25 * MIB + 1)).fails(2, "limit of 25 MiB");
    for bytes in [25 * MIB + 1, 60 * MIB] {
        let answer =
            club.deliver(&mail(bytes).replacen(FROM, &format!("{FROM}Subject: {bytes}\n"), 1));
        assert!(
            answer.contains("larger than 25 MiB") && club.0.read(GAME) == game,
            "{answer}"
        );
    }
    assert!(club.deliver(&mail(25 * MIB)).contains("Receipt"));
    assert!(
        club.resolve(mail(25 * MIB))
            .ok()
            .contains("taken in already")
    );
}

#[test]
fn orders_are_found_above_25_mib_of_any_shape() {
    let club = Capped::skirmish();
    let html = "Content-Type: text/html\n\n";
    let numbered = |unit: &dyn Fn(usize) -> String| (0..100_000).map(unit).collect::<String>();
    for (start, unit) in [
        ("", "Content-Type: message/rfc822\n\n"),
        (
            "",
            &numbered(&|i| format!("Content-Type: multipart/mixed; boundary={i}\n\n--{i}\n")),
        ),
        ("", "\nx\n--b\n"),
        ("", "a:b\n"),
        ("To: ", "a,"),
        ("References: ", "<a>"),
        ("Content-Type: text/plain", ";a*1=b"),
        ("\n", "a "),
        (html, "<blockquote>x"),
        (html, "<table><tr><td>x"),
        (html, &numbered(&|i| format!("<p><b id={i}>x"))),
        (&format!("{html}<p"), &numbered(&|i| format!(" a{i}"))),
    ] {
        let orders = club.signed("austrian", "say Hello");
        let mail = filled(
            &format!("{FROM}{MIXED}--b\n\n{orders}\n--b\n{start}"),
            unit,
            25 * MIB,
        );
        assert!(club.resolve(mail).ok().contains("Accepted"), "{start}");
    }
}

#[test]
fn a_mail_of_nothing_but_nesting_does_not_stop_the_club() {
    let club = Capped::skirmish();
    let game = club.0.read(GAME);
    let attached = format!("{FROM}Content-Disposition: attachment\n\n");
    for (start, unit) in [
        (FROM, "Content-Type: message/rfc822\n\n"),
        (FROM, "a:b\n"),
        (&attached, "a "),
    ] {
        club.deliver(&filled(start, unit, 25 * MIB));
        assert!(club.0.read(GAME) == game);
    }
}

#[test]
fn a_mail_may_have_200_parts_nested_10_deep() {
    let flat = |parts: usize| format!("{FROM}{MIXED}{}--b\n\nlast", "--b\n\n\n".repeat(parts - 1));
    let nested = |depth: usize| {
        let level = |i| format!("Content-Type: multipart/mixed; boundary={i}\n\n--{i}\n");
        format!("{FROM}{}\nlast", (0..depth).map(level).collect::<String>())
    };
    let is_read = |mail: String| {
        Incoming::parse(mail.as_bytes())
            .unwrap()
            .body
            .ends_with("last")
    };
    assert_eq!(
        [flat(200), flat(201), nested(10), nested(11)].map(is_read),
        [true, false, true, false]
    );
}

#[test]
fn a_mail_may_make_20_requests() {
    let club = Capped::skirmish();
    club.run("league add club 'Sample Austrian <austrian@game.test>'")
        .ok();
    let ask = |requests| {
        club.deliver(&format!(
            "{FROM}\n{}",
            "zone Europe/Vienna\n".repeat(requests)
        ))
    };
    assert!(ask(21).contains("may make 20 requests"));
    assert_eq!(ask(20).matches("in the zone Europe/Vienna").count(), 20);
}
