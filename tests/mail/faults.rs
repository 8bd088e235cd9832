//! Games played while `poll` is killed, the servers come and go, and mail comes twice and out of order.

use super::rig::Rig;
use super::{folder, letter, read_mail, start_game};
use crate::common::cli::Folder;
use estafette::unstable::record::{GameFile, Player};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::{Duration, Instant};

struct Storm {
    rig: Rig,
    folder: Folder,
    rng: ChaCha8Rng,
    kills: u32,
    /// How long the last whole poll took, so that kills fall all over one on any machine.
    span: Duration,
    /// Every mail that the players have sent.
    sent: Vec<Vec<u8>>,
    /// The clock that the polls are given, so that back-off passes.
    minutes: i64,
}

impl Storm {
    fn poll(&mut self) -> std::process::Command {
        self.minutes += 10;
        self.folder.command(&format!(
            "poll judge --now {}",
            (chrono::Utc::now() + chrono::TimeDelta::minutes(self.minutes)).to_rfc3339()
        ))
    }

    /// Kills polls at random points, and then lets one finish.
    fn weather(&mut self) {
        for _ in 0..self.rng.random_range(2..7) {
            let mut poll = self
                .poll()
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(self.span.mul_f64(self.rng.random()));
            poll.kill().unwrap();
            self.kills += u32::from(poll.wait().unwrap().code().is_none());
        }
        let (start, ran) = (
            Instant::now(),
            crate::common::cli::Ran::from(&mut self.poll()),
        );
        // The longest of the recent polls is one that had work to do.
        self.span = self
            .span
            .mul_f64(0.9)
            .max(start.elapsed().min(Duration::from_secs(1)));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }

    fn outage(&mut self) {
        self.rig.down();
        assert_eq!(crate::common::cli::Ran::from(&mut self.poll()).status, 1);
        // Without its list of UIDs and its index, Dovecot numbers the mailbox afresh under a new UIDVALIDITY.
        let maildir = self.rig.maildir("judge");
        let validity = || {
            std::fs::read_to_string(maildir.join("dovecot-uidlist"))
                .unwrap()
                .split(' ')
                .nth(1)
                .unwrap()
                .to_owned()
        };
        let before = validity();
        for file in std::fs::read_dir(&maildir)
            .unwrap()
            .map(|entry| entry.unwrap())
        {
            if ["dovecot-uidlist", "dovecot.index", "dovecot.list"]
                .iter()
                .any(|start| file.file_name().to_str().unwrap().starts_with(start))
            {
                std::fs::remove_file(file.path()).unwrap();
            }
        }
        self.rig.up();
        self.weather();
        assert_ne!(validity(), before);
    }

    /// The views of one game that a player has received: by entries and own files, the latest last.
    fn views(
        &self,
        side: &str,
        id: &str,
    ) -> Vec<((usize, usize), estafette::unstable::mail::Incoming)> {
        let mails = self
            .rig
            .inbox(side)
            .into_iter()
            .map(read_mail)
            .filter(|mail| mail.subject.contains(id));
        let views = mails.filter_map(|mail| {
            let file = GameFile::parse(mail.game_file()?).unwrap();
            Some((
                (
                    file.entries.len(),
                    file.seat(file.terms.player(side.parse().unwrap()))?
                        .seat()?
                        .files
                        .len(),
                ),
                mail,
            ))
        });
        let mut views: Vec<_> = views.collect();
        views.sort_by_key(|view| view.0);
        views
    }

    fn play(&mut self, name: &str) {
        start_game(&self.folder, name, "skirmish.toml");
        let game = format!("judge/games/{name}.toml");
        let id = GameFile::parse(&self.folder.read(&game))
            .unwrap()
            .terms
            .id
            .short();
        let mut said: Vec<String> = Vec::new();
        loop {
            self.weather();
            let mut latest = ["austrian", "french"]
                .into_iter()
                .map(|side| (side, self.views(side, &id).pop().unwrap().1));
            let Some((side, mail)) = latest.find(|(_, mail)| mail.subject.ends_with("your orders"))
            else {
                break;
            };
            self.folder.write("copy.toml", mail.game_file().unwrap());
            said.push(format!("say \"order {}\"", said.len()));
            let orders = self
                .folder
                .run(&format!("suggest copy.toml --seed {}", said.len()))
                .ok()
                + &said[said.len() - 1];
            self.folder.write("orders.txt", &orders);
            let text = if side == "french" {
                format!("orders\n{orders}\nend")
            } else {
                self.folder
                    .run("sign copy.toml orders.txt --key austrian.key")
                    .ok()
            };
            self.sent.push(letter(side, &text, Some(&mail)));
            // The new mail comes twice, around an old one; and once in a while the player sends it afresh too.
            let (new, old) = (
                self.sent.last().unwrap(),
                self.sent.choose(&mut self.rng).unwrap(),
            );
            [new, old, new]
                .into_iter()
                .for_each(|mail| self.rig.send(mail));
            if said.len().is_multiple_of(5) {
                self.rig.send(&letter(side, &text, Some(&mail)));
            }
            if said.len() % 9 == 4 {
                self.outage();
            }
            assert!(said.len() < 200);
        }
        self.folder.run(&format!("verify {game}")).ok();
        let file = GameFile::parse(&self.folder.read(&game)).unwrap();
        let filed = Player::BOTH
            .into_iter()
            .flat_map(|player| &file.seat(player).unwrap().seat().unwrap().files);
        let mut carried_out: Vec<_> = filed
            .map(|filed| filed.reading.last().unwrap().clone())
            .collect();
        carried_out.sort();
        said.sort();
        assert_eq!(carried_out, said, "every order exactly once");
        for side in ["austrian", "french"] {
            let got: BTreeSet<_> = self
                .views(side, &id)
                .into_iter()
                .map(|view| view.0.0)
                .collect();
            assert_eq!(
                got,
                (1..=file.entries.len()).collect(),
                "the {side} player got every view"
            );
        }
    }
}

#[test]
#[ignore = "needs Dovecot"]
fn nothing_is_lost_or_applied_twice() {
    let mut storm = Storm {
        rig: Rig::start(),
        folder: folder(),
        rng: ChaCha8Rng::seed_from_u64(1),
        kills: 0,
        span: Duration::from_millis(300),
        sent: vec![],
        minutes: 0,
    };
    storm
        .folder
        .write("judge/club.toml", storm.rig.club("judge"));
    let enough = (0..20).any(|game| {
        storm.play(&format!("game{game}"));
        storm.kills >= 100
    });
    assert!(
        enough,
        "only {} polls were killed before they finished",
        storm.kills
    );
    assert!(
        storm.folder.list("judge/inbox").is_empty() && storm.folder.list("judge/outbox").is_empty()
    );
}
