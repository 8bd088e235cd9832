//! Members who know nothing but the mail that reaches them.

use super::post::{Delivered, Post, Stored};
use chrono::TimeDelta;
use estafette::unstable::adjudicator::Game;
use estafette::unstable::crypto::Key;
use estafette::unstable::mail::Incoming;
use estafette::unstable::record::{GameFile, Time};
use estafette::unstable::view::Status;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;

pub const REPLY_HOURS: i64 = 48;
/// A last call gives at least 12.
const LAST_CALL_HOURS: i64 = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    Prompt,
    /// Uses nearly all the time that each mail gives.
    Slow,
    /// Waits for the last call.
    LastMinute,
    /// Answers so many mails, and then no more.
    FallsSilent(u32),
}

/// A mail that a player will answer.
struct Chore {
    due: Time,
    answering: Incoming,
    is_confirmation: bool,
}

/// An order mail that a player has sent.
pub struct Order {
    /// It stands in the mail's Message-ID and in its message.
    pub mark: String,
    pub sent: Time,
    /// An answer that is still waiting when this address is given up is not sent.
    pub from: String,
    /// Whether the server will never give it to the club.
    pub is_withheld: bool,
    /// The mark of the orders that it confirms.
    pub confirms: Option<String>,
}

pub struct Player {
    pub name: String,
    pub address: String,
    pub key: Option<Key>,
    pub habit: Habit,
    /// Whether they ask for take-backs, if they are prompt, and answer requests.
    pub takes_back: bool,
    pub orders: Vec<Order>,
    /// By game.
    chores: BTreeMap<String, Chore>,
    /// By game, the latest view that asked for orders.
    asked: BTreeMap<String, Incoming>,
}

fn game_of(mail: &Incoming) -> Option<String> {
    let (title, _) = mail.subject.strip_prefix("[Skirmish ")?.split_once(']')?;
    Some(title.to_owned())
}

impl Player {
    pub fn new(name: &str, key: Option<Key>, habit: Habit) -> Player {
        let address = format!("{}@game.test", name.to_lowercase());
        Player {
            name: name.to_owned(),
            address,
            key,
            habit,
            takes_back: false,
            orders: Vec::new(),
            chores: BTreeMap::new(),
            asked: BTreeMap::new(),
        }
    }

    pub fn read(&mut self, delivered: &Delivered, now: Time, rng: &mut ChaCha8Rng) {
        let mail = Incoming::parse(&delivered.bytes).unwrap();
        let Some(game) = game_of(&mail) else { return };
        let minutes = |hours: std::ops::Range<i64>, rng: &mut ChaCha8Rng| {
            TimeDelta::minutes(rng.random_range(hours.start * 60..hours.end * 60))
        };
        let is_confirmation = mail.subject.contains("NOT yet carried out");
        let is_asked = mail.subject.ends_with("your orders");
        let must_write_again = mail.subject.ends_with("Refused") && mail.body.contains("mvoe")
            || mail.subject.ends_with("nothing to confirm");
        let is_undo_asked = self.takes_back && mail.subject.contains("a take-back is asked");
        if is_asked {
            self.asked.insert(game.clone(), mail.clone());
        }
        let wait = match self.habit {
            _ if is_confirmation || must_write_again || mail.subject.contains("LAST CALL") => {
                minutes(0..LAST_CALL_HOURS, rng)
            }
            _ if is_undo_asked => minutes(0..2, rng),
            _ if !is_asked => return,
            Habit::Prompt | Habit::FallsSilent(_) => minutes(0..6, rng),
            Habit::Slow => minutes(REPLY_HOURS - 8..REPLY_HOURS, rng),
            Habit::LastMinute => return,
        };
        let answering = if must_write_again {
            self.asked[&game].clone()
        } else {
            mail
        };
        let earlier = self
            .chores
            .get(&game)
            .map_or(Time::MAX_UTC, |chore| chore.due);
        self.chores.insert(
            game,
            Chore {
                due: earlier.min(now + wait),
                answering,
                is_confirmation,
            },
        );
    }

    pub fn next_chore(&self) -> Option<Time> {
        self.chores.values().map(|chore| chore.due).min()
    }

    /// While `is_stormy`, the mail may have a typo, come twice, or be withheld by the server. Gives a line on each.
    pub fn write(&mut self, post: &mut Post, is_stormy: bool) -> Vec<String> {
        let mut story = Vec::new();
        let now = post.now;
        let due: Vec<_> = self
            .chores
            .extract_if(.., |_, chore| chore.due <= now)
            .collect();
        for (_, chore) in due {
            if matches!(self.habit, Habit::FallsSilent(most) if self.orders.len() >= most as usize)
            {
                continue;
            }
            let mut happens = |percent| is_stormy && post.rng.random_ratio(percent, 100);
            let (has_typo, is_forwarded, is_repeated) = (happens(12), happens(10), happens(15));
            let (is_spam, is_withheld, is_for_good, hangs_up) =
                (happens(10), happens(12), happens(40), happens(30));
            let mark = format!("{}x{}x", self.name, self.orders.len());
            let text = self.letter(&chore, &mark, has_typo, now);
            let list = if is_forwarded {
                "List-Id: <club.game.test>\n"
            } else {
                ""
            };
            let bytes = format!("{list}{text}");
            let days = if is_for_good {
                10_000
            } else {
                post.rng.random_range(1..5)
            };
            let withheld_until = if is_withheld {
                now + TimeDelta::days(days)
            } else {
                now
            };
            post.on_the_way.push(Stored {
                is_spam,
                withheld_until,
                hangs_up,
                ..Stored::new(bytes.clone(), now)
            });
            if is_repeated {
                let again = now + TimeDelta::hours(post.rng.random_range(0..100));
                post.on_the_way
                    .push(Stored::new(format!("Received: again\n{bytes}"), again));
            }
            let read_back = chore
                .answering
                .thread
                .first()
                .filter(|_| chore.is_confirmation);
            let confirms = read_back.map(|id| id.replace("@game.test", ""));
            story.push(format!(
                "{mark} answers {:?}, and can be fetched from {withheld_until}",
                chore.answering.subject
            ));
            self.orders.push(Order {
                mark,
                confirms,
                sent: now,
                from: self.address.clone(),
                is_withheld: is_withheld && is_for_good,
            });
        }
        story
    }

    fn answer_to_undo(&self) -> &'static str {
        if self.orders.len().is_multiple_of(3) {
            "no undo"
        } else {
            "allow undo"
        }
    }

    /// Once in a game, so that it ends. Asking gains no time, so only those ask who have time to spare.
    fn wants_undo(&self, game: &Game) -> bool {
        let side = game.own_side().unwrap();
        let files = game.files(game.terms().player(side));
        let mut lines = files.iter().flat_map(|file| &file.reading);
        self.takes_back
            && self.habit == Habit::Prompt
            && !lines.any(|line| line == "undo")
            && game.check(side, "undo").is_ok()
    }

    fn letter(&self, chore: &Chore, mark: &str, has_typo: bool, now: Time) -> String {
        let parent = chore.answering.id.as_ref().unwrap();
        let head = format!(
            "From: {}\nMessage-ID: <{mark}@game.test>\nDate: {}\nIn-Reply-To: <{parent}>\n",
            self.address,
            now.to_rfc2822()
        );
        if chore.is_confirmation {
            return format!("{head}\nconfirm\n");
        }
        let game =
            Game::open(GameFile::parse(chore.answering.game_file().unwrap()).unwrap()).unwrap();
        let is_last_call = chore.answering.subject.contains("LAST CALL");
        let order = match game.public_view().status {
            _ if chore.answering.subject.contains("a take-back is asked") => self.answer_to_undo(),
            _ if has_typo => "mvoe",
            _ if !is_last_call && self.wants_undo(&game) => "undo",
            Status::Joining => "join",
            _ => "pass",
        };
        let orders = format!("{order}\nsay {mark}");
        match &self.key {
            Some(key) => format!("{head}\n{}", game.sign(&orders, key, now).unwrap()),
            None => format!("{head}\norders\n{orders}\nend\n"),
        }
    }
}
