//! All that goes wrong. Each fault is drawn apart from the others, so they often come together.

use super::disk::Files;
use super::post::{Ailment, Outage, Spell, Stored};
use super::world::World;
use chrono::TimeDelta;
use estafette::unstable::mail::SmtpStage;
use estafette::unstable::record::Time;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const OUTAGES: [Outage; 8] = [
    Outage::Login,
    Outage::Network,
    Outage::Reply(SmtpStage::MailFrom, 451, "4.3.0 Try again later"),
    Outage::Reply(SmtpStage::MailFrom, 530, "5.7.0 Authentication required"),
    Outage::Reply(
        SmtpStage::Recipient,
        550,
        "5.1.8 Access denied, bad outbound sender",
    ),
    Outage::Reply(SmtpStage::Recipient, 421, "4.7.0 Closing the connection"),
    Outage::Reply(
        SmtpStage::Data,
        550,
        "5.4.5 Daily user sending limit exceeded",
    ),
    Outage::Reply(SmtpStage::Data, 554, "5.2.0 Outbound spam"),
];
const AILMENTS: [Ailment; 5] = [
    Ailment::Refused,
    Ailment::Deferred,
    Ailment::Bounces,
    Ailment::Delayed,
    Ailment::Filtered,
];

#[derive(Default)]
pub struct Storm {
    /// The club is off for this long after the present poll.
    pub downtime: TimeDelta,
    pub was_restored: bool,
    pub is_past_restoring: bool,
    dead_addresses: BTreeSet<String>,
    backups: Vec<Files>,
    /// The host's clock is out by so much, for so many more polls.
    skew: TimeDelta,
    skewed_polls: u32,
    /// So many polls have had a right clock since.
    steady_polls: u32,
}

impl World {
    fn happens(&mut self, percent: u32) -> bool {
        self.rng.random_ratio(percent, 100)
    }

    fn in_hours(&mut self, most: i64) -> Time {
        self.now + TimeDelta::hours(self.rng.random_range(1..most))
    }

    /// Sets up the faults of the next poll, and gives the error of the host's clock.
    pub fn brew(&mut self) -> TimeDelta {
        self.spoil_files();
        self.spoil_servers();
        if self.happens(15) {
            self.disk.contents().dies_in = Some(self.rng.random_range(1..30));
            self.tell("STORM: a crash");
        }
        if self.happens(8) {
            self.disk.contents().failing_percent = *[10, 30, 100].choose(&mut self.rng).unwrap();
            self.tell("STORM: writes fail");
        }
        if self.happens(2) {
            self.storm.downtime = TimeDelta::hours(self.rng.random_range(10..70));
        }
        if self.happens(2) {
            self.flood();
        }
        self.skew_clock()
    }

    /// Two polls that agree are believed, so a clock that is a few days ahead is so for one poll only. And a clock that
    /// falls behind by just as long as the club was off can't be told from a right one, so it falls further.
    fn skew_clock(&mut self) -> TimeDelta {
        self.storm.steady_polls += 1;
        if self.storm.skewed_polls == 0 && self.storm.steady_polls > 3 && self.happens(8) {
            let hours = *[13, 4 * 24, 365 * 24, -5 * 24, -365 * 24]
                .choose(&mut self.rng)
                .unwrap();
            self.storm.skew = TimeDelta::hours(hours);
            let may_last = !(0..1000).contains(&hours) && self.poll_gap < TimeDelta::hours(6);
            self.storm.skewed_polls = if may_last {
                self.rng.random_range(1..4)
            } else {
                1
            };
        }
        if self.storm.skewed_polls == 0 {
            return TimeDelta::zero();
        }
        self.storm.skewed_polls -= 1;
        self.storm.steady_polls = 0;
        if self.storm.skewed_polls > 0 {
            self.storm.downtime = TimeDelta::zero();
        }
        self.tell(&format!(
            "STORM: the clock is out by {} hours",
            self.storm.skew.num_hours()
        ));
        self.storm.skew
    }

    fn spoil_servers(&mut self) {
        let servers = self.servers.clone();
        let mut post = servers.post();
        if self.happens(4) {
            let what = *OUTAGES.choose(&mut self.rng).unwrap();
            post.outage = Some(Spell {
                what,
                until: self.in_hours(120),
            });
            self.tell(&format!("STORM: {what:?}"));
        }
        if self.happens(4) {
            post.reading_fails_until = self.in_hours(100);
            self.tell("STORM: no IMAP");
        }
        if self.happens(2) {
            post.spam_folder_fails_until = self.in_hours(10);
        }
        if self.happens(2) {
            post.validity += 1;
            self.tell("STORM: new UIDs");
        }
        let address = self.players.choose(&mut self.rng).unwrap().address.clone();
        if self.happens(5) && !self.storm.dead_addresses.contains(&address) {
            let what = *AILMENTS.choose(&mut self.rng).unwrap();
            let mut until = self.in_hours(100);
            if what != Ailment::Delayed && self.happens(12) {
                until = Time::MAX_UTC;
                self.storm.dead_addresses.insert(address.clone());
            }
            self.tell(&format!("STORM: {address} is {what:?} until {until}"));
            post.ailments.insert(address, Spell { what, until });
        }
    }

    /// Strangers, and a forger who writes in a player's name.
    fn flood(&mut self) {
        self.tell("STORM: a flood");
        let victim = self.players.choose(&mut self.rng).unwrap().address.clone();
        let mut post = self.servers.post();
        for number in 0..40 {
            let from = if number % 4 == 0 {
                victim.clone()
            } else {
                format!("stranger{number}@game.test")
            };
            let text = ["help", "register Sample Stranger", "orders\nresign\nend"][number % 3];
            let id = format!("flood{number}.{}", self.now.timestamp());
            post.on_the_way.push(Stored::new(
                format!("From: {from}\nMessage-ID: <{id}@game.test>\n\n{text}\n"),
                self.now,
            ));
        }
        post.pass_time(self.now);
    }

    fn spoil_files(&mut self) {
        let disk = self.disk.clone();
        let mut disk = disk.contents();
        let backup = self
            .storm
            .backups
            .iter()
            .rev()
            .take(12)
            .choose(&mut self.rng)
            .cloned();
        self.storm.backups.push(disk.files.clone());
        let Some(backup) = backup else { return };
        if !self.storm.is_past_restoring && self.rng.random_ratio(1, 150) {
            self.tell("STORM: the whole club is restored");
            disk.files = backup;
            self.storm.was_restored = true;
            self.storm.backups.clear();
            return;
        }
        self.storm.is_past_restoring |= self.now > crate::common::time(10 * 24 * 60);
        let is_spoilable = |path: &&PathBuf| {
            let is_state = path.ends_with("state/club.json")
                || path.ends_with("state/mail.log")
                || path.ends_with("state/index.json");
            let is_in = |folder: &str| {
                path.parent() == Some(Path::new(folder)) && !path.to_str().unwrap().contains('(')
            };
            is_state
                || is_in("club/games")
                || is_in("club/league")
                || path.ends_with("club/members.toml")
        };
        let Some(path) = backup
            .keys()
            .filter(is_spoilable)
            .choose(&mut self.rng)
            .filter(|_| self.happens(14))
        else {
            return;
        };
        let old = backup[path].bytes.to_vec();
        let harm = *["restored", "doubled", "cut", "removed"]
            .choose(&mut self.rng)
            .unwrap();
        self.tell(&format!("STORM: {} is {harm}", path.display()));
        match harm {
            "restored" => disk.put(path, old),
            "doubled" => disk.put(
                path.to_str().unwrap().replace('.', " (conflicted copy)."),
                old,
            ),
            "cut" => disk.put(path, [&old[..old.len() / 2], b"\0"].concat()),
            _ => drop(disk.files.remove(path)),
        }
    }
}
