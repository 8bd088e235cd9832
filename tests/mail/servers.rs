//! Whole games, logins and bounces through real servers.

use super::rig::Rig;
use super::{folder, letter, read_mail, start_game};
use crate::common::{STEADY, cli::Folder, count};
use estafette::unstable::mail::{Accounts, Servers};
use estafette::unstable::record::{GameFile, Player, Step};
use estafette::unstable::scenario;

#[test]
#[ignore = "needs Dovecot"]
fn a_whole_game_with_one_side_signing_and_one_replying() {
    play_by_mail("undrawn-marengo.toml", 32);
    if count(0, 1) == 1 {
        play_by_mail("aspern-essling", 46);
        play_by_mail("leipzig", 24);
    }
}

#[test]
#[ignore = "needs Dovecot"]
fn a_whole_game_with_pictures_passes_through_the_servers() {
    play_by_mail("mill-brook", 10);
}

/// With no outlines, its mails have no pictures.
fn undrawn_marengo() -> String {
    let lines = scenario::built_in("marengo").unwrap().lines();
    let kept: Vec<_> = lines
        .filter(|line| !line.starts_with("outline = "))
        .collect();
    kept.join("\n")
}

fn play_by_mail(scenario: &str, turns: usize) {
    let (rig, folder) = (Rig::start(), folder());
    folder.write("judge/club.toml", rig.club("judge"));
    folder.write("austrian/club.toml", rig.club("austrian"));
    folder.write("undrawn-marengo.toml", undrawn_marengo());
    start_game(&folder, "game", scenario);
    let mut files = 0;
    loop {
        folder.run("poll judge").ok();
        // Each player knows only what has reached their mailbox.
        let asked = ["austrian", "french"].into_iter().find_map(|side| {
            let mail = read_mail(rig.inbox(side).last().unwrap());
            folder.write("copy.toml", mail.game_file().unwrap());
            mail.subject
                .ends_with("your orders")
                .then_some((side, mail))
        });
        let Some((side, mail)) = asked else { break };
        let orders = folder
            .run(&format!("suggest copy.toml --level easy --seed {files}"))
            .ok()
            + if files < 2 { STEADY } else { "" };
        if side == "austrian" {
            folder.write("orders.txt", orders);
            folder.run("send copy.toml orders.txt --club austrian").ok();
        } else {
            rig.send(&letter(
                side,
                &format!("Good evening,\n\norders\n{orders}end\n\nYours, F"),
                Some(&mail),
            ));
        }
        files += 1;
        assert!(files <= turns + 2, "{}", mail.body);
    }
    assert_eq!(files, turns + 2);
    for side in ["austrian", "french"] {
        let inbox = rig.inbox(side);
        assert_eq!(
            inbox.len(),
            turns + 3,
            "an invitation, and a view for each file"
        );
        let sizes: Vec<_> = inbox
            .iter()
            .map(|path| path.metadata().unwrap().len())
            .collect();
        let (with_replay, views) = sizes.split_last().unwrap();
        assert!(views.iter().all(|&size| size < 1_000_000));
        assert!(*with_replay < 3_000_000);
        let (first, last) = (read_mail(&inbox[0]), read_mail(&inbox[turns + 2]));
        let root = first.thread.last().unwrap();
        assert!(
            inbox
                .iter()
                .all(|path| read_mail(path).thread.last() == Some(root)),
            "one game is one thread"
        );
        assert!(last.body.contains("VERIFIED"));
        folder.write("copy.toml", last.game_file().unwrap());
        assert!(
            folder
                .run("verify copy.toml --against judge/games/game.toml")
                .ok()
                .contains("rest on the referee's word")
        );
    }
}

/// The seed of a direct player's copy, and each salt that the finished record shows.
fn seed(folder: &Folder, side: &str) -> String {
    let file: toml::Table = folder
        .read(&format!("{side}/games/game.toml"))
        .parse()
        .unwrap();
    file["seat"][0]["says"]["seat"]["seed"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn everything_under(path: &std::path::Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| everything_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => {
            let bytes = std::fs::read(path).unwrap_or_default();
            let decoded = estafette::unstable::mail::Incoming::parse(&bytes)
                .map(|mail| mail.body + &mail.attachments.concat());
            String::from_utf8_lossy(&bytes).into_owned() + &decoded.unwrap_or_default()
        }
    }
}

#[test]
#[ignore = "needs Dovecot"]
fn a_whole_direct_game_between_two_clubs_keeps_each_seat_at_home() {
    let (rig, folder, sides) = (Rig::start(), folder(), ["austrian", "french"]);
    sides
        .into_iter()
        .for_each(|side| folder.write(&format!("{side}/club.toml"), rig.club(side)));
    let (scenario, turns) = [("skirmish.toml", 8), ("marengo", 32)][count(0, 1) as usize];
    let players = "--austrian 'Sample A <austrian@game.test>' --austrian-key austrian.key.pub --french 'Sample F <french@game.test>'";
    folder
        .run(&format!(
            "new french/games/game.toml --direct --scenario {scenario} --key french.key {players}"
        ))
        .ok();
    folder.run("poll french").ok();
    assert!(folder.run("poll austrian").ok().contains("invitation"));
    folder
        .run(&format!(
            "accept austrian/games/game.toml austrian/invitations/{} --key austrian.key",
            folder.list("austrian/invitations")[0]
        ))
        .ok();
    let seeds = sides.map(|side| seed(&folder, side));

    // The creator has joined by making the game, and so sends only their standing orders.
    folder.write("orders.txt", STEADY);
    folder.run("send french/games/game.toml orders.txt").ok();
    let (mut files, mut lost_one) = (1, false);
    while let Some(side) = sides.into_iter().find(|side| {
        folder
            .run(&format!(
                "suggest {side}/games/game.toml --level easy --seed {files} -o orders.txt"
            ))
            .status
            == 0
    }) {
        if files == turns + 1 {
            // The last turn is about to end the game: until now, nothing of one seat has reached the other side.
            for (own, other) in [(0, 1), (1, 0)] {
                let reached = everything_under(&folder.path(sides[own]))
                    + &everything_under(&rig.maildir(sides[own]));
                assert!(reached.contains(&seeds[own]) && !reached.contains(&seeds[other]));
                let view = folder.json(&format!("view {}/games/game.toml", sides[own]));
                assert!(
                    view["blocks"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .all(|block| block["side"] == sides[own]
                            || block["known"] == !block["face"].is_null())
                );
                // A face is sealed by its salt, and only the salts of blocks shown in play have travelled.
                let record =
                    GameFile::parse(&folder.read(&format!("{}/games/game.toml", sides[other])))
                        .unwrap();
                let steps = record.entries.iter().flat_map(|entry| &entry.steps);
                let shown: Vec<_> = steps
                    .flat_map(|step| {
                        if let Step::Play { show, .. } = step {
                            show.values()
                                .map(|opening| opening.salt.to_string())
                                .collect()
                        } else {
                            vec![]
                        }
                    })
                    .collect();
                assert!(
                    reached
                        .split("salt = \"")
                        .skip(1)
                        .all(|rest| shown.contains(&rest[..64].to_owned()))
                );
                assert!(
                    !everything_under(&rig.maildir(sides[own])).contains(&seeds[own]),
                    "no mail holds a seed"
                );
            }
        }
        folder.write(
            "orders.txt",
            folder.read("orders.txt") + if files < 2 { STEADY } else { "" },
        );
        folder
            .run(&format!("send {side}/games/game.toml orders.txt"))
            .ok();
        files += 1;
        if files == 4 {
            // This record is lost in the mail, and its sender's club heals that a day later.
            let other = sides[usize::from(side == "austrian")];
            std::fs::remove_file(rig.inbox(other).last().unwrap()).unwrap();
            folder.run(&format!("poll {side}")).ok();
            let tomorrow = (chrono::Utc::now() + chrono::TimeDelta::hours(25)).to_rfc3339();
            lost_one = folder
                .run(&format!("poll {side} --now {tomorrow}"))
                .ok()
                .contains("again");
        }
        let quiet = (0..40).position(|_| {
            sides
                .map(|side| folder.run(&format!("poll {side}")).ok())
                .concat()
                .is_empty()
        });
        assert!(quiet.is_some(), "the exchange ends by itself");
    }
    assert!(lost_one);
    assert_eq!(files, turns + 2, "one file a turn, and the joins");
    folder
        .run("verify austrian/games/game.toml --against french/games/game.toml")
        .ok();
    folder.run("verify french/games/game.toml").ok();
    let [austrian, french] = sides.map(|side| {
        folder
            .run(&format!("export {side}/games/game.toml --as public"))
            .ok()
    });
    assert_eq!(austrian, french);
    assert!(
        GameFile::parse(&french)
            .unwrap()
            .disclosure(Player::Two)
            .is_some()
    );
    assert!(sides.iter().all(|side| {
        rig.inbox(side)
            .iter()
            .any(|path| read_mail(path).body.contains("VERIFIED"))
    }));
}

/// `serve` keeps its accounts for months, and a token lasts an hour.
#[test]
#[ignore = "needs Dovecot"]
fn each_login_asks_for_its_token_afresh() {
    let rig = Rig::start();
    let token_file = rig.path("token");
    let account = |port: &str| {
        let settings = format!(
            "host = '127.0.0.1'\nport = {}\ntls = 'starttls'\nuser = 'judge@game.test'\ntoken_command = 'cat {}'",
            rig.ports[port],
            token_file.display()
        );
        toml::from_str(&settings).unwrap()
    };
    let accounts = Accounts {
        imap: account("IMAP"),
        smtp: account("SMTP"),
        authority: Some(std::fs::read(rig.path("ca.pem")).unwrap()),
    };
    for (token, is_taken) in [("pw", true), ("expired", false), ("pw", true)] {
        std::fs::write(&token_file, token).unwrap();
        assert_eq!(accounts.inbox().is_ok(), is_taken, "{token}");
        assert_eq!(accounts.sender().is_ok(), is_taken, "{token}");
    }
}

#[test]
#[ignore = "needs Dovecot"]
fn the_login_test_says_what_is_wrong() {
    let (rig, folder) = (Rig::start(), folder());
    let servers = format!(
        "--imap 127.0.0.1:{} --smtp 127.0.0.1:{} --tls starttls",
        rig.ports["IMAP"], rig.ports["SMTP"]
    );
    folder
        .run(&format!(
            "club init club --address judge@game.test {servers} --token-command 'echo pw' --ca-file {}",
            rig.path("ca.pem").display()
        ))
        .ok();
    assert!(
        folder
            .run("club test club")
            .ok()
            .contains("can read INBOX and Unwanted")
    );
    let good = folder.read("club/club.toml");
    for (config, words) in [
        (
            good.replace("echo pw", "echo wrong-secret"),
            "refused the login",
        ),
        (
            good.replace(
                "token_command = \"echo pw\"",
                "password_command = \"echo wrong-secret\"",
            ),
            "app password",
        ),
        (good.replace("ca_file", "# ca_file"), "set `ca_file`"),
        (
            good.replace("starttls", "implicit"),
            "Check `host`, `port` and `tls`",
        ),
        (
            good.replace("echo pw", "exit 3"),
            "the command for its secret failed",
        ),
    ] {
        folder.write("club/club.toml", config);
        let ran = folder.run("club test club");
        assert!(
            ran.status == 1
                && ran.out.matches(words).count() == 2
                && !format!("{ran:?}").contains("wrong-secret"),
            "{words}: {ran:#?}"
        );
    }
}

#[test]
#[ignore = "needs Dovecot"]
fn the_providers_limit_is_kept_and_trouble_reaches_the_moderator() {
    let (rig, folder) = (Rig::start(), folder());
    folder.write(
        "judge/club.toml",
        rig.club("judge") + "mails_per_minute = 3\n",
    );
    start_game(&folder, "one", "skirmish.toml");
    start_game(&folder, "two", "skirmish.toml");
    let poll = |minute: u32| {
        folder
            .run(&format!("poll judge --now 2030-01-01T00:{minute:02}:00Z"))
            .ok()
    };
    for (minute, left) in [(0, 1), (0, 1), (1, 0)] {
        poll(minute);
        assert_eq!(folder.list("judge/outbox").len(), left);
    }

    // Orders that land in the spam folder count.
    let invitation = read_mail(&rig.inbox("french")[0]);
    rig.send(&letter("french", "orders\njoin\nend", Some(&invitation)));
    let mail = rig.inbox("judge").pop().unwrap();
    std::fs::rename(
        &mail,
        rig.maildir("judge")
            .join(".Unwanted/new")
            .join(mail.file_name().unwrap()),
    )
    .unwrap();
    assert!(poll(2).contains("accepted French orders"));

    // One address is refused at once; another's mail comes back later, after a warning of delay.
    folder.run("new judge/games/three.toml --scenario skirmish.toml --key judge.key --austrian austrian@game.test --french nobody@game.test").ok();
    let report = |action: &str| {
        include_str!("../samples/mail/bounce.eml")
            .replace("@ACTION@", action)
            .replace("@ID@", invitation.id.as_ref().unwrap())
    };
    rig.send(report("delayed").as_bytes());
    (3..5).for_each(|minute| drop(poll(minute)));
    assert_eq!(
        (
            folder.list("judge/outbox/failed").len(),
            rig.inbox("moderator").len()
        ),
        (1, 1)
    );
    rig.send(report("failed").as_bytes());
    (5..7).for_each(|minute| drop(poll(minute)));
    let told: Vec<_> = rig
        .inbox("moderator")
        .iter()
        .map(|path| read_mail(path).body.replace(['\r', '\n'], " "))
        .collect();
    assert!(
        told.len() == 2
            && told[0].contains("nobody@game.test")
            && told[1].contains("french@game.test"),
        "{told:?}"
    );
    assert!(
        estafette::unstable::adjudicator::Token::all_in(&told.concat())
            .next()
            .is_none(),
        "the moderator gets no token"
    );
}

#[test]
#[ignore = "needs Dovecot"]
fn serve_keeps_polling_and_a_mail_too_large_is_refused_unread() {
    let (rig, folder) = (Rig::start(), folder());
    folder.write("judge/club.toml", rig.club("judge"));
    start_game(&folder, "game", "skirmish.toml");
    let mut serve = folder
        .command("serve judge --every 1")
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let next = |count: usize| {
        let waits =
            std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(100)));
        waits
            .take(600)
            .find_map(|()| rig.inbox("french").get(count).map(read_mail))
    };
    let invitation = next(0);
    let join = letter("french", "orders\njoin\nend", invitation.as_ref());
    // The submission server would refuse it, so it is put straight into the mailbox.
    let (large, maildir) = (
        [&join[..], &b"padding\r\n".repeat(3 << 20)].concat(),
        rig.maildir("judge"),
    );
    std::fs::write(maildir.join("tmp/1.large"), large).unwrap();
    std::fs::rename(maildir.join("tmp/1.large"), maildir.join("new/1.large")).unwrap();
    let refusal = next(1);
    rig.send(&join);
    let receipt = next(2);
    serve.kill().unwrap();
    serve.wait().unwrap();
    assert!(refusal.unwrap().body.contains("25 MiB") && receipt.unwrap().body.contains("Receipt"));
}
