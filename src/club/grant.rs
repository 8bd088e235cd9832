//! Carrying out a request to the club, once it is known whose it is.

use super::Poll;
use super::answer::Answer;
use super::desk::Arrival;
use crate::adjudicator::{Entrant, Moderation, Moment};
use crate::error::{Error, Result, refuse};
use crate::league::{GameTerms, Member, Members, Membership};
use crate::mail::Request;
use crate::record::{Period, Zone};
use crate::scenario::{BUILT_IN, BySide, Side};
use crate::text::{count, fold, list};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Challenges and practice games that one member has started and not finished.
const MOST_FRIENDLIES: usize = 5;
const MOST_REQUESTS_TO_JOIN: usize = 100;

impl Poll<'_> {
    /// `name` is the same if the mail is tried again after a crash, and so nothing is done twice.
    pub(super) fn grant(
        &mut self,
        arrival: &Arrival,
        address: &str,
        request: &Request,
        name: &str,
    ) -> Result<Answer> {
        let when = arrival.moment(self.now);
        let done = match request {
            Request::Standings => return Ok(Answer::standings(&self.standings(None)?)),
            Request::Status => {
                return Ok(Answer {
                    details: self
                        .status()?
                        .iter()
                        .map(|line| format!("- {line}"))
                        .collect(),
                    ..Answer::default()
                });
            }
            Request::Leave(length) => self.leave(address, *length, when)?,
            Request::Zone(zone) => self.set_zone(address, zone.parse().map_err(Error::Refused)?)?,
            Request::Challenge(typed) => self.friendly(address, typed, true, name)?,
            Request::Practice(typed) => self.friendly(address, typed, false, name)?,
            Request::Withdraw => self.withdraw(
                address,
                "The player has withdrawn from the season.",
                false,
                when,
            )?,
            Request::Register(name, key) => self.register(address, name, key.as_deref())?,
            Request::Act(code, act, reason) => self.moderate(code, act, reason.as_deref(), when)?,
            Request::Approve(who, welcome) => self.approve(who, *welcome)?,
            Request::Exclude(who, reason) => self.withdraw(who, reason, false, when)?,
            Request::Announce(text) => self.announce(name, text)?,
        };
        Ok(Answer::new("", &done))
    }

    /// In each of the player's games that has a clock, and in those that start before it is over.
    fn leave(&mut self, address: &str, length: Period, when: Moment) -> Result<String> {
        let (key, enforce, mut lines, mut granted) =
            (&self.club.key, self.up_to_date, Vec::new(), false);
        let mut seats = self.index.seats_of(address);
        seats.retain(|(game, _)| game.clocked && !game.finished && game.is_sound());
        for (summary, player) in seats {
            let taken = self.change(&summary, |game| {
                // Leave that is asked for too late doesn't save a deadline.
                if enforce {
                    game.enforce_deadline(key, when)?;
                }
                Ok(game.moderate(&Moderation::Leave(player, length), None, key, when))
            })?;
            granted |= taken.is_ok();
            lines.push(match taken {
                Ok(()) => format!(
                    "You have {} of leave in game {}.",
                    length.words(),
                    summary.id
                ),
                Err(cause) => format!("NO leave was taken in game {}: {cause}.", summary.id),
            });
        }
        let mut members = self.club.members()?;
        let Some(mut member) = members
            .at(address)
            .filter(|member| member.status == Membership::Active)
            .cloned()
        else {
            return if lines.is_empty() {
                refuse("you have no running game with a clock")
            } else {
                Ok(lines.join(" "))
            };
        };
        if granted || lines.is_empty() {
            member.take_leave(length, when.arrived);
            let clock = self
                .club
                .seasons()?
                .pop()
                .and_then(|season| season.games.clock);
            let (most, ahead) = (
                clock.map(|clock| clock.leave).unwrap_or_default(),
                member.leave_ahead(when.arrived),
            );
            if !granted && (length.is_zero() || ahead > most) {
                return refuse(format!(
                    "between games you can be on leave for up to {}",
                    most.words()
                ));
            }
            let until = member
                .zone
                .unwrap_or_default()
                .show(when.arrived + ahead.delta());
            lines.push(format!(
                "In any game that starts meanwhile, you will be on leave until {until}."
            ));
            members.put(member)?;
            self.club.save_members(&members)?;
        }
        Ok(lines.join(" "))
    }

    fn set_zone(&mut self, address: &str, zone: Zone) -> Result<String> {
        let mut members = self.club.members()?;
        if let Some(member) = members.at(address).cloned() {
            members.put(Member {
                zone: Some(zone),
                ..member
            })?;
            self.club.save_members(&members)?;
        }
        for (summary, player) in self
            .index
            .seats_of(address)
            .into_iter()
            .filter(|(game, _)| !game.finished && game.is_sound())
        {
            self.change(&summary, |game| {
                game.set_zone(player, Some(zone));
                Ok(())
            })?;
        }
        Ok(format!(
            "Your times will be shown for {zone}, where it is now {}.",
            zone.show(self.now)
        ))
    }

    /// A challenge or a game against the bot: `Ann at Leipzig as French`. It counts for no standings and no rating.
    fn friendly(
        &mut self,
        address: &str,
        typed: &str,
        challenge: bool,
        name: &str,
    ) -> Result<String> {
        let members = self.club.members()?;
        let Some(member) = members
            .at(address)
            .filter(|member| member.status == Membership::Active)
        else {
            return refuse(
                "only a member can ask for that. To become one, send a line `register` with your name",
            );
        };
        let (rest, scenario, side) = read_friendly(typed);
        let opponent = match challenge {
            true if rest.is_empty() => {
                return refuse("say whom: write it like `challenge Ann Sample at Leipzig`");
            }
            true => self.challenged(member, &rest, &members)?.entrant(),
            false if rest.is_empty() => Entrant {
                name: "The bot".to_owned(),
                mailbox: None,
                key: None,
                zone: None,
            },
            false => {
                return refuse(format!(
                    "the battles are {}: write it like `practice leipzig as french`",
                    list(BUILT_IN.iter().map(|row| row.0), "and")
                ));
            }
        };
        let stem = format!("friendly-{}-", member.number);
        if self
            .index
            .games()
            .filter(|game| {
                !game.finished && game.file.starts_with(&stem) && !game.file.contains(name)
            })
            .count()
            >= MOST_FRIENDLIES
        {
            return refuse(format!(
                "you have started {MOST_FRIENDLIES} such games that are not finished: finish or resign one first"
            ));
        }
        // A challenge has the clock of the latest season, so that one which is ignored comes to an end.
        let clock = self
            .club
            .seasons()?
            .pop()
            .and_then(|season| season.games.clock)
            .filter(|_| challenge);
        let terms = GameTerms {
            scenario: scenario.to_owned(),
            rules: Default::default(),
            without: Vec::new(),
            bidding: false,
            clock,
        };
        let board = Arc::new(crate::store::read_scenario(scenario)?);
        let against = if challenge {
            opponent.name.as_str()
        } else {
            "the bot"
        };
        let entrants = BySide::new(|own| {
            if own == side {
                member.entrant()
            } else {
                opponent.clone()
            }
        });
        let id = self.start_game(&format!("{stem}{name}"), |poll| {
            poll.new_game(
                &terms,
                board,
                entrants,
                (!challenge).then_some(side.enemy()),
            )
        })?;
        Ok(format!(
            "Game {} against {against} is set up, and its invitation is on its way.",
            id.short()
        ))
    }

    fn challenged<'m>(
        &self,
        member: &Member,
        typed: &str,
        members: &'m Members,
    ) -> Result<&'m Member> {
        // An address or a number would tell the sender who is behind it.
        let named = Members {
            all: members
                .active()
                .map(|member| Member {
                    address: String::new(),
                    ..member.clone()
                })
                .collect(),
            ..Members::default()
        };
        let opponent = members
            .get(named.find(typed)?.number)
            .filter(|opponent| opponent.number != member.number);
        let opponent =
            opponent.ok_or_else(|| Error::Refused("you can't challenge yourself".to_owned()))?;
        [member, opponent]
            .into_iter()
            .try_for_each(|player| self.club.check_may_play(&player.address))
            .map(|()| opponent)
    }

    fn register(&mut self, address: &str, name: &str, key: Option<&str>) -> Result<String> {
        let mut members = self.club.members()?;
        if members
            .at(address)
            .is_some_and(|member| member.status == Membership::Active)
        {
            return refuse("you are a member already");
        } else if members
            .all
            .iter()
            .filter(|member| member.status == Membership::Requested)
            .count()
            >= MOST_REQUESTS_TO_JOIN
        {
            return refuse("too many requests are waiting for the moderator: try again later");
        }
        let key = key
            .map(str::parse)
            .transpose()
            .or_else(|error| refuse(format!("that key can't be used: {error}")))?;
        if key == Some(self.club.key.public()) {
            return refuse("that is the referee's own key");
        }
        let member = members
            .enrol(Member {
                key,
                status: Membership::Requested,
                ..Member::new(name, address)?
            })?
            .clone();
        if let Some(moderator) = self.club.config.moderator.clone() {
            let notice = format!(
                "{} asks to join. Answer with a line \"approve {1}\" or \"reject {1}\".",
                member.mailbox(),
                member.number
            );
            self.tell(
                &format!("join-{}-{}", member.number, self.now.timestamp()),
                &moderator,
                Answer::new("A request to join", &notice),
            )?;
        }
        self.club.save_members(&members)?;
        Ok("Your request has gone to the moderator, and you will be told their answer.".to_owned())
    }

    /// To each active member, and each player of a running game.
    pub fn announce(&mut self, name: &str, paragraphs: &[String]) -> Result<String> {
        if paragraphs
            .iter()
            .all(|paragraph| paragraph.trim().is_empty())
        {
            return refuse("the announcement has no text");
        }
        let players = self
            .index
            .games()
            .filter(|game| !game.finished)
            .flat_map(|game| game.addresses.0.clone())
            .flatten();
        let mut mailboxes: BTreeMap<_, _> =
            players.map(|address| (address.clone(), address)).collect();
        mailboxes.extend(
            self.club
                .members()?
                .active()
                .map(|member| (member.address.clone(), member.mailbox())),
        );
        for (address, mailbox) in &mailboxes {
            let answer = Answer {
                heading: "From the moderator".to_owned(),
                notice: paragraphs.to_vec(),
                ..Answer::default()
            };
            self.tell(
                &format!(
                    "announcement-{name}-{}",
                    &super::journal::tag(address)[..12]
                ),
                mailbox,
                answer,
            )?;
        }
        Ok(format!(
            "The announcement is on its way to {}.",
            count(mailboxes.len(), "player")
        ))
    }
}

/// What is left of the words, the built-in scenario and the asker's side. Marengo and the Austrians are the defaults.
fn read_friendly(typed: &str) -> (String, &'static str, Side) {
    let (mut words, mut scenario, mut side) = (format!(" {}", fold(typed)), None, None);
    let mut take = |endings: Vec<String>| {
        let rest = endings
            .iter()
            .find_map(|ending| words.strip_suffix(ending.as_str()))
            .map(str::to_owned);
        rest.map(|rest| words = rest).is_some()
    };
    // They may come in either order.
    for _ in 0..2 {
        let forms = |side: &Side| {
            [" as the ", " as "]
                .into_iter()
                .flat_map(|lead| {
                    [side.adjective(), side.people()].map(|name| format!("{lead}{}", fold(name)))
                })
                .collect()
        };
        side = side.or_else(|| Side::BOTH.into_iter().find(|side| take(forms(side))));
        let forms = |name: &str| {
            [" at ", " in ", " "]
                .map(|lead| format!("{lead}{}", fold(name)))
                .to_vec()
        };
        scenario = scenario.or_else(|| {
            BUILT_IN
                .iter()
                .map(|row| row.0)
                .find(|name| take(forms(name)))
        });
    }
    let rest = if words.trim() == fold(typed) {
        typed.trim()
    } else {
        words.trim()
    };
    (
        rest.to_owned(),
        scenario.unwrap_or(BUILT_IN[0].0),
        side.unwrap_or(Side::Austrian),
    )
}
