//! A club on a simulated clock, with its members' mail. It is offline, or goes through real or scripted servers.

use super::rig::Rig;
use super::scripted::Scripted;
use super::{folder, letter};
use crate::common::cli::{Folder, Ran};
use chrono::TimeDelta;
use estafette::unstable::adjudicator::{Game, Input, Token};
use estafette::unstable::crypto::Key;
use estafette::unstable::mail::Incoming;
use estafette::unstable::record::{GameFile, Time};
use estafette::unstable::text::{capital, one_line};
use std::collections::BTreeSet;

pub const JOIN: &str = "join\nanywhere: doctrine steady";
pub const CLOCK: &str = "--reply-time 3d";

pub struct Club {
    pub folder: Folder,
    pub now: Time,
    /// All that the club has sent, oldest first for each reader.
    pub mails: Vec<Incoming>,
    rig: Option<Rig>,
    scripted: Option<Scripted>,
}

/// `03-10 12:00`, in 2027 and in UTC.
pub fn at(time: &str) -> Time {
    format!("2027-{}:00Z", time.replace(' ', "T"))
        .parse()
        .unwrap()
}

/// With the whole of its text, which the club itself would read without the players' messages.
fn as_read(raw: &[u8]) -> Incoming {
    let body = mail_parser::MessageParser::default()
        .parse(raw)
        .unwrap()
        .body_text(0)
        .unwrap()
        .replace('\r', "");
    Incoming {
        body,
        ..Incoming::parse(raw).unwrap()
    }
}

/// The text on one line, however it was wrapped.
pub fn words(mail: &Incoming) -> String {
    one_line(&mail.body)
}

#[track_caller]
pub fn has(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in: {text}");
}

impl Club {
    /// It starts on Wednesday 10 March, at noon. A gap of up to 12 hours between polls is no jump of the clock.
    pub fn new(rig: Option<Rig>, members: &[&str]) -> Club {
        let offline = "address = 'judge@game.test'\nkey = 'club.key'\nmoderator = 'moderator@game.test'\noffline = true";
        let (folder, settings) = (
            folder(),
            rig.as_ref()
                .map_or(offline.to_owned(), |rig| rig.club("judge")),
        );
        folder.write("judge/club.toml", format!("down_after = '12h'\n{settings}"));
        std::fs::copy(folder.path("judge.key"), folder.path("judge/club.key")).unwrap();
        let club = Club {
            folder,
            now: at("03-10 12:00"),
            mails: Vec::new(),
            rig,
            scripted: None,
        };
        members.iter().for_each(|name| club.add(name, ""));
        club
    }

    /// Ann has the Austrians against Bob, and her first turn is due on 13 March at noon.
    pub fn playing(terms: &str) -> Club {
        let mut club = Club::new(None, &["ann", "bob"]);
        club.start(terms);
        ["ann", "bob"]
            .into_iter()
            .for_each(|name| club.play(name, JOIN));
        club
    }

    /// The same through scripted servers. `settings` go into the table for SMTP.
    pub fn online(settings: &str) -> Club {
        let mut club = Club::new(None, &["ann", "bob"]);
        let scripted = Scripted::start();
        club.folder
            .write("judge/club.toml", scripted.settings() + settings);
        club.scripted = Some(scripted);
        club.start(CLOCK);
        club.play("ann", JOIN);
        club.play("bob", JOIN);
        club
    }

    pub fn script(&self) -> std::sync::MutexGuard<'_, super::scripted::Script> {
        self.scripted.as_ref().unwrap().script()
    }

    /// Ann has the Austrians against Bob in [`LONE`], which is in no season. Her first turn is due on 13 March at noon.
    pub fn lone_game() -> Club {
        let mut club = Club::new(None, &[]);
        club.new_game("g", "ann", "bob");
        club
    }

    pub fn new_game(&mut self, file: &str, austrian: &str, french: &str) {
        let mailbox = |name| format!("'{} Sample <{name}@game.test>'", capital(name));
        let players = format!(
            "--austrian {} --french {}",
            mailbox(austrian),
            mailbox(french)
        );
        self.command(&format!(
            "new judge/games/{file}.toml --scenario skirmish.toml {CLOCK} {players}"
        ));
        self.play(austrian, JOIN);
        self.play(french, JOIN);
    }

    /// Takes out the log's last line about a mail that came, as a crash before it was written would have.
    pub fn forget_last_mail(&self) {
        let log = self.folder.read("judge/state/mail.log");
        let at = log.rfind("\"received\"").unwrap();
        let tag = at + log[at..].find("\"tag\":\"").unwrap() + 7;
        self.folder.write(
            "judge/state/mail.log",
            format!("{}x{}", &log[..tag], &log[tag + 1..]),
        );
    }

    /// Copies a file or a folder, with its times.
    pub fn copy(&self, from: &str, to: &str) {
        self.folder.copy(from, to);
    }

    pub fn remove(&self, name: &str) {
        self.folder.remove(name);
    }

    /// The subjects of a reader's mails that have these words.
    pub fn count(&self, name: &str, subject: &str) -> usize {
        self.to(name)
            .iter()
            .filter(|mail| mail.subject.contains(subject))
            .count()
    }

    /// All that the moderator has been told.
    pub fn told(&self) -> String {
        self.to("moderator").into_iter().map(words).collect()
    }

    pub fn add(&self, name: &str, flags: &str) {
        self.run(&format!(
            "league add judge '{} Sample <{name}@game.test>' {flags}",
            capital(name)
        ))
        .ok();
    }

    pub fn start(&mut self, terms: &str) {
        let number = self.folder.list("judge/league").len();
        self.command(&format!(
            "league start judge 'Sample season {number}' --scenario skirmish.toml {terms}"
        ));
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.folder
            .run(&format!("{arguments} --now {}", self.now.to_rfc3339()))
    }

    /// Runs a command that works, and sends its mails.
    #[track_caller]
    pub fn command(&mut self, arguments: &str) -> String {
        let out = self.run(arguments).ok();
        self.poll();
        out
    }

    #[track_caller]
    pub fn poll(&mut self) {
        let ran = self.try_poll();
        assert!(ran.status == 0 && ran.err.is_empty(), "{ran:#?}");
    }

    /// A poll that may meet with trouble.
    pub fn try_poll(&mut self) -> Ran {
        let ran = self.run("poll judge");
        if let Some(rig) = &self.rig {
            for name in ["ann", "bob", "cat", "dan", "eve", "moderator"] {
                let known = self.to(name).len();
                let new = rig.inbox(name).into_iter().skip(known);
                self.mails
                    .extend(new.map(|path| as_read(&std::fs::read(path).unwrap())));
            }
        } else if self.scripted.is_some() {
            let sent = std::mem::take(&mut self.script().sent);
            self.mails.extend(sent.iter().map(|raw| as_read(raw)));
        } else {
            while self.empty_outbox() {
                // This one finds that the mails have gone out.
                self.run("poll judge").ok();
            }
        }
        ran
    }

    /// Lets time pass as [`Club::until`] does, whatever trouble the polls meet with.
    pub fn struggle_until(&mut self, time: &str) {
        while self.now < at(time) {
            self.now = (self.now + TimeDelta::hours(6)).min(at(time));
            self.try_poll();
        }
    }

    /// Gives whether there was any mail.
    pub fn empty_outbox(&mut self) -> bool {
        let mut names = self.folder.list("judge/outbox");
        // A game's mail is named by its random id, which must not decide whether it comes before an answer.
        names.sort_by_key(|name| !name.bytes().take(8).all(|byte| byte.is_ascii_hexdigit()));
        for path in names
            .iter()
            .map(|name| self.folder.path(&format!("judge/outbox/{name}")))
        {
            self.mails.push(as_read(&std::fs::read(&path).unwrap()));
            std::fs::remove_file(path).unwrap();
        }
        !names.is_empty()
    }

    /// Lets time pass, with a poll every 6 hours and one at the end.
    pub fn until(&mut self, time: &str) {
        while self.now < at(time) {
            self.now = (self.now + TimeDelta::hours(6)).min(at(time));
            self.poll();
        }
    }

    /// The mail reaches the club's mailbox now.
    pub fn post(&mut self, mail: &[u8]) {
        if self.scripted.is_some() {
            return self.script().deliver("INBOX", mail, self.now);
        }
        let Some(rig) = &self.rig else {
            let number = self.folder.list("judge/inbox").len();
            return self.folder.write(
                &format!("judge/inbox/{:012}-{number:04}.eml", self.now.timestamp()),
                mail,
            );
        };
        let before: BTreeSet<_> = rig.inbox("judge").into_iter().collect();
        rig.send(mail);
        let file = rig
            .inbox("judge")
            .into_iter()
            .find(|file| !before.contains(file))
            .unwrap();
        std::fs::File::options()
            .write(true)
            .open(file)
            .unwrap()
            .set_modified(self.now.into())
            .unwrap();
    }

    /// Gives the mails that it brings about.
    #[track_caller]
    pub fn deliver(&mut self, mail: &[u8]) -> Vec<Incoming> {
        let known = self.mails.len();
        self.post(mail);
        self.poll();
        self.mails[known..].to_vec()
    }

    /// A fresh mail, with no reply code.
    #[track_caller]
    pub fn write(&mut self, name: &str, text: &str) -> Vec<Incoming> {
        self.deliver(&letter(name, text, None))
    }

    /// A reply to the sender's latest view.
    #[track_caller]
    pub fn reply(&mut self, name: &str, text: &str) -> Vec<Incoming> {
        self.deliver(&letter(name, text, Some(&self.view(name))))
    }

    /// Writes, confirms what is read back, and gives the club's answer.
    #[track_caller]
    pub fn ask(&mut self, name: &str, text: &str) -> String {
        let read_back = self.write(name, text).pop().unwrap();
        assert!(
            read_back.subject.ends_with("Please confirm"),
            "{}",
            read_back.body
        );
        let mails = self.deliver(&letter(name, "confirm", Some(&read_back)));
        words(
            mails
                .iter()
                .find(|mail| mail.subject.ends_with("At your request"))
                .unwrap(),
        )
    }

    /// A reply to a player's latest view, signed if there is a file NAME.key.
    pub fn orders(&self, name: &str, orders: &str) -> Vec<u8> {
        let view = self.view(name);
        if !self.folder.path(&format!("{name}.key")).exists() {
            return letter(name, &format!("orders\n{orders}\nend"), Some(&view));
        }
        self.folder.write("copy.toml", view.game_file().unwrap());
        self.folder.write("orders.txt", orders);
        letter(
            name,
            &self
                .run(&format!("sign copy.toml orders.txt --key {name}.key"))
                .ok(),
            None,
        )
    }

    /// The orders are accepted.
    #[track_caller]
    pub fn play(&mut self, name: &str, orders: &str) {
        let mails = self.deliver(&self.orders(name, orders));
        has(
            &mails.iter().map(words).collect::<String>(),
            "Receipt: your order file",
        );
    }

    /// Resolves a keyless player's text just as it is, as an earlier release did.
    pub fn sign_as_typed(&mut self, name: &str, text: &str) {
        let key = Key::from_openssh(&self.folder.read("judge.key"), || None).unwrap();
        let mut game = Game::open(GameFile::parse(&self.folder.read(GAME)).unwrap()).unwrap();
        let token = Token::all_in(&self.view(name).body).next().unwrap();
        let file = game.sign_for_keyless(&token, text, self.now, &key).unwrap();
        game.resolve(&Input::SignedForKeyless(file), &key, self.now)
            .unwrap();
        self.folder.write(GAME, game.file().to_string());
        self.poll();
    }

    pub fn to(&self, name: &str) -> Vec<&Incoming> {
        self.mails
            .iter()
            .filter(|mail| mail.to == Some(format!("{name}@game.test")))
            .collect()
    }

    pub fn last(&self, name: &str) -> String {
        words(self.to(name).last().unwrap())
    }

    /// The latest view of a game that was running when it was sent.
    pub fn view(&self, name: &str) -> Incoming {
        self.to(name)
            .into_iter()
            .rfind(|mail| words(mail).contains("for your eyes only"))
            .unwrap()
            .clone()
    }

    /// The code of that game.
    pub fn code(&self, name: &str) -> String {
        self.view(name).tokens().next().unwrap().game
    }

    pub fn status(&self) -> String {
        self.run("club status judge").ok()
    }

    /// Each row's name and points.
    pub fn table(&self) -> Vec<(String, f64)> {
        let standings = self.folder.json("league standings judge");
        let row = |row: &serde_json::Value| {
            (
                row["name"].as_str().unwrap().to_owned(),
                row["points"].as_f64().unwrap(),
            )
        };
        standings["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect()
    }

    /// What `verify` says of a game. The referee's copy, each player's and the public one all get this verdict.
    #[track_caller]
    pub fn verify(&self, game: &str, verdict: &str) -> String {
        for reader in ["austrian", "french", "public"] {
            std::fs::remove_file(self.folder.path(&format!("{reader}.toml"))).ok();
            self.folder
                .run(&format!("export {game} --as {reader} -o {reader}.toml"))
                .ok();
            has(
                &self.folder.run(&format!("verify {reader}.toml")).out,
                verdict,
            );
        }
        let report = one_line(&self.folder.run(&format!("verify {game}")).out);
        has(&report, verdict);
        report
    }
}

/// The first game of the first season.
pub const GAME: &str = "judge/games/season-1-round-01-game-01.toml";
pub const LONE: &str = "judge/games/g.toml";
pub const SOUND: &str = "SOUND SO FAR. The hidden";
pub const VERIFIED: &str = "VERIFIED. The game was played";
