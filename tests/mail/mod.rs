//! Play by mail. The tests that need Dovecot are ignored by plain `cargo test`; `tests/run` installs it and runs them.

mod clocks;
mod club;
mod desk;
mod ending;
mod faults;
mod files;
mod forfeits;
mod from_page;
mod league;
mod mangled;
mod members;
mod moderator;
mod outbox;
mod own_key;
mod page;
mod pairings;
mod practice;
mod quoted_links;
mod ratings;
mod reading;
mod recovery;
mod rekey;
mod replies;
mod restore;
mod rig;
mod scripted;
mod season;
mod servers;
mod shapes;
mod site;
mod turn_mail;
mod undo;
mod words;

use crate::common;
use crate::common::cli::Folder;
use estafette::unstable::mail::Incoming;
use estafette::unstable::record::GameFile;

/// A folder with three keys, and the skirmish as a scenario file.
fn folder() -> Folder {
    let folder = Folder::new();
    for name in ["judge", "austrian", "french"] {
        folder.run(&format!("keygen {name}.key")).ok();
    }
    folder.write("skirmish.toml", common::SKIRMISH);
    folder
}

/// Starts a game in the club `judge`. The Austrians sign, and the French play by reply.
fn start_game(folder: &Folder, name: &str, scenario: &str) {
    let players = "--austrian 'Sample A <austrian@game.test>' --austrian-key austrian.key.pub --french 'Sample F <french@game.test>'";
    folder
        .run(&format!(
            "new judge/games/{name}.toml --scenario {scenario} --key judge.key {players}"
        ))
        .ok();
}

/// A line of a stored reading, with a message's words in the place of their seal.
fn unsealed(line: &str, file: &GameFile) -> String {
    let Some(signed) = line.strip_prefix("say ") else {
        return line.to_owned();
    };
    let words = file.lexicon().text(signed.trim_matches('"')).unwrap();
    format!("say \"{words}\"")
}

fn read_mail(path: impl AsRef<std::path::Path>) -> Incoming {
    Incoming::parse(&std::fs::read(path).unwrap()).unwrap()
}

/// A plain-text mail to the referee. If it answers one of ours, it quotes it below.
fn letter(from: &str, text: &str, answering: Option<&Incoming>) -> Vec<u8> {
    static NUMBER: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let number = NUMBER.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    let mut mail = format!(
        "From: {from}@game.test\nTo: judge@game.test\nMessage-ID: <{number}@player.test>\nDate: {}\n",
        chrono::Utc::now().to_rfc2822()
    );
    let quote = answering.map_or(String::new(), |ours| {
        mail += &format!(
            "Subject: Re: {}\nIn-Reply-To: <{}>\n",
            ours.subject,
            ours.id.as_ref().unwrap()
        );
        ours.body
            .lines()
            .fold("\nThe referee wrote:\n".to_owned(), |quote, line| {
                format!("{quote}> {line}\n")
            })
    });
    format!("{mail}Content-Type: text/plain; charset=utf-8\n\n{text}\n{quote}")
        .replace('\n', "\r\n")
        .into_bytes()
}
