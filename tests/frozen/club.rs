//! The club in `2/`: its state of version 2, its log, its own copies, an old key, and all that is held or pending.

use super::{assert_keeps, samples_in};
use crate::common::cli::{Folder, Ran};
use serde_json::Value;

const ANNS_GAME: &str = "club/games/season-1-round-01-game-01.toml";

/// Five minutes after the club's last poll.
fn run(folder: &Folder, arguments: &str) -> Ran {
    folder.run(&format!("{arguments} --now 2027-06-05T09:21:00Z"))
}

#[track_caller]
fn poll(folder: &Folder) -> String {
    let polled = run(folder, "poll club");
    assert_eq!(polled.err, "");
    polled.ok()
}

/// Puts one of the sample mails into the inbox, and polls.
#[track_caller]
fn deliver(folder: &Folder, name: &str) {
    let mail = folder.read(&format!("mail/{name}.eml"));
    folder.write(&format!("club/inbox/001812187200-{name}.eml"), mail);
    poll(folder);
}

fn state(folder: &Folder) -> Value {
    let file: Value = serde_json::from_str(&folder.read("club/state/club.json")).unwrap();
    file["state"].clone()
}

#[test]
fn a_poll_keeps_all_that_the_club_remembered() {
    let folder = samples_in("2");
    let before = state(&folder);
    let log = folder.read("club/state/mail.log");
    let outbox = folder.list("club/outbox");
    poll(&folder);

    let after = state(&folder);
    for part in ["games", "queue", "intake", "digest", "untold"] {
        assert_keeps(&after[part], &before[part], part);
    }
    assert!(folder.read("club/state/mail.log").starts_with(&log));
    assert_eq!(folder.list("club/outbox"), outbox, "nothing is sent again");
    assert!(!folder.path("club/set-aside").exists());
    assert!(
        folder
            .read("club/site/member-5.html")
            .contains("Eve Sample")
    );

    let status = run(&folder, "club status club").ok();
    for expected in [
        "mail to Ann Sample has bounced (that counts until 2027-06-15 13:06)",
        "The last call runs until 2027-06-05 20:11",
        "its file is MISSING",
        "old-keys/1.key is still NEEDED",
        "Asks to join: member 6",
    ] {
        assert!(status.contains(expected), "{expected}: {status}");
    }
}

#[test]
fn the_clubs_own_copies_mend_its_files() {
    let folder = samples_in("2");
    let scenario = "club/league/scenario-1.toml";
    let others = [ANNS_GAME, "club/members.toml", "club/league/season-1.toml"];
    let sound = samples_in("2");
    for name in others.into_iter().chain([scenario]) {
        folder.write(name, "damaged");
    }
    run(&folder, "poll club").ok();
    for name in others {
        assert!(folder.read(name) == sound.read(name), "{name}");
    }

    // The scenario is needed when the next round opens.
    run(
        &folder,
        &format!("moderate {ANNS_GAME} annul --reason Sample"),
    )
    .ok();
    run(&folder, "poll club").ok();
    assert!(folder.read(scenario) == sound.read(scenario));
    assert_eq!(folder.list("club/games").len(), 4);
}

#[test]
fn all_that_was_read_back_can_still_be_confirmed() {
    let folder = samples_in("2");
    deliver(&folder, "bob-has-his-words-passed-on");
    assert!(folder.read(ANNS_GAME).contains("What lovely weather"));

    deliver(&folder, "bob-confirms-his-key");
    let bobs_key = folder.read("keys/french.key.pub");
    let digits = bobs_key.split_whitespace().nth(1).unwrap();
    assert!(folder.read(ANNS_GAME).contains(digits));

    deliver(&folder, "cat-confirms-her-zone");
    assert!(folder.read("club/members.toml").contains("Europe/London"));

    deliver(&folder, "moderator-confirms-an-announcement");
    let outbox = folder.list("club/outbox");
    assert!(outbox.iter().any(|name| name.starts_with("announcement")));
}

#[test]
fn pending_orders_end_a_hold_and_the_season_goes_on_with_its_late_entry() {
    let folder = samples_in("2");
    deliver(&folder, "ann-confirms-her-pass");
    let view = folder.json(&format!("view {ANNS_GAME}"));
    assert_eq!(view["waiting_for"][0], "french");

    run(
        &folder,
        &format!("moderate {ANNS_GAME} rule draw --reason Sample"),
    )
    .ok();
    poll(&folder);
    folder.run(&format!("verify {ANNS_GAME}")).ok();
    let standings = folder.json("league standings club");
    assert_eq!(standings["round"], 2);
    assert_eq!(standings["rows"].as_array().unwrap().len(), 5);
    let second_round = folder.read("club/games/season-1-round-02-game-01.toml");
    assert!(second_round.contains("no_undo = true"));
}

#[test]
fn a_game_that_is_put_back_takes_its_kept_mail_under_the_old_key() {
    let folder = samples_in("2");
    folder.write("club/games/lost.toml", folder.read("mail/lost.toml"));
    poll(&folder);
    assert_eq!(folder.list("club/inbox"), [""; 0]);
    let view = folder.json("view club/games/lost.toml");
    assert_eq!(view["waiting_for"][0], "french");
}

#[test]
fn a_season_that_was_called_off_stays_over() {
    let folder = samples_in("2");
    run(&folder, "poll ended").ok();
    let standings = run(&folder, "league standings ended --format json").ok();
    let standings: Value = serde_json::from_str(&standings).unwrap();
    assert_eq!(standings["finished"], true);
    let season = folder.read("ended/league/season-1.toml");
    assert!(season.contains("annulled = true"), "{season}");
}
