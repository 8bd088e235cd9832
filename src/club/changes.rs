//! What a moderator changes in the league: members, withdrawals, replacements, awards and imported games.

use super::Poll;
use super::answer::Answer;
use crate::adjudicator::{Game, Moderation, Moment, check_public};
use crate::audit::Verdict;
use crate::error::{Error, Result, refuse};
use crate::league::{Award, Member, Members, Membership, Pairing, Score, Season};
use crate::record::{GameFile, Holder, Kind, Player};
use crate::scenario::Side;
use crate::store::files::{self, Secrecy};
use crate::text::{count, join, one_line};

impl Poll<'_> {
    /// Adds members, or brings them up to date: all of them, or none. Each may come with its line in a list.
    pub fn enrol(&mut self, new: Vec<(Option<usize>, Member)>) -> Result<String> {
        let (mut members, mut faults) = (self.club.members()?, Vec::new());
        let (before, given) = (members.all.len(), new.len());
        for (line, member) in new {
            let own_key = member.key == Some(self.club.key.public());
            let added = if own_key {
                refuse("that is the referee's own key")
            } else {
                members.enrol(member).map(drop)
            };
            faults.extend(added.err().map(|fault| {
                line.map_or(fault.to_string(), |line| format!("line {line}: {fault}"))
            }));
        }
        if !faults.is_empty() {
            return refuse(format!("nobody has been added\n{}", join(faults, "\n")));
        }
        self.club.save_members(&members)?;
        let added = members.all.len() - before;
        Ok(format!(
            "Added {}, and brought {} up to date.",
            count(added, "member"),
            given - added
        ))
    }

    /// Answers a request to join.
    pub fn approve(&mut self, typed: &str, welcome: bool) -> Result<String> {
        let mut members = self.club.members()?;
        let member = members.find(typed)?.clone();
        if member.status != Membership::Requested {
            return refuse(format!("{} has not asked to join", member.name));
        }
        let answer = match welcome {
            true => Answer {
                details: Answer::help().details,
                ..Answer::new(
                    "Welcome",
                    "You are now a member of the club, and will have a place in its next season.",
                )
            },
            false => Answer::new("Your request to join", "The moderator has declined it."),
        };
        self.tell_member(
            &format!("membership-{}", self.now.timestamp()),
            &member,
            answer,
        )?;
        members.put(Member {
            status: if welcome {
                Membership::Active
            } else {
                Membership::Left
            },
            ..member.clone()
        })?;
        self.club.save_members(&members)?;
        Ok(format!(
            "{} is {}, and is told.",
            member.name,
            if welcome { "a member" } else { "turned down" }
        ))
    }

    /// The unfinished seasons in which a member has a place, each with that place.
    fn places_of(&self, member: &Member) -> Result<Vec<(Season, usize)>> {
        let running = self
            .club
            .seasons()?
            .into_iter()
            .filter(|season| !season.is_over(&self.index.results()));
        Ok(running
            .filter_map(|season| season.place_of(member.number).map(|place| (season, place)))
            .collect())
    }

    /// Does an act in each of a place's running games, and gives each of its other open pairings to `otherwise`.
    fn for_place(
        &mut self,
        (season, place): &mut (Season, usize),
        (reason, when): (&str, Moment),
        act: impl Fn(Player) -> Moderation,
        otherwise: impl Fn(&mut Pairing, usize),
    ) -> Result<()> {
        let (key, results) = (&self.club.key, self.index.results());
        for pairing in season
            .rounds
            .iter_mut()
            .flat_map(|round| &mut round.pairings)
        {
            let side = pairing.places.iter().position(|other| other == place);
            let Some(side) = side.filter(|_| pairing.score(&results) == Score::Pending) else {
                continue;
            };
            match pairing
                .game
                .and_then(|id| self.index.with_id(id))
                .filter(|game| !game.finished)
                .cloned()
            {
                Some(game) => self.change(&game, |game| {
                    game.moderate(&act(pairing.player(side)), Some(reason), key, when)
                })?,
                None => otherwise(pairing, side),
            }
        }
        self.finish_games()
    }

    /// Their running games are forfeited, and so are those still to come in a round robin. What they have played stands.
    pub fn withdraw(
        &mut self,
        typed: &str,
        reason: &str,
        for_good: bool,
        when: Moment,
    ) -> Result<String> {
        let mut members = self.club.members()?;
        let member = members.find(typed)?.clone();
        let places = self.places_of(&member)?;
        if places.is_empty() && !for_good {
            return refuse(format!("{} has no place in a running season", member.name));
        }
        for mut place in places {
            self.for_place(
                &mut place,
                (reason, when),
                Moderation::Forfeit,
                |pairing, side| {
                    pairing.award = Some(Award {
                        halves: [0, 1].map(|other| if other == side { 0 } else { 2 }),
                        reason: "withdrawn".to_owned(),
                    });
                },
            )?;
            place.0.places[place.1].withdrawn = true;
            self.club.save_season(&place.0)?;
        }
        if for_good {
            members.put(Member {
                status: Membership::Left,
                ..member.clone()
            })?;
            self.club.save_members(&members)?;
        }
        self.run_seasons()?;
        Ok(format!(
            "{} has {}.",
            member.name,
            if for_good {
                "left the club"
            } else {
                "withdrawn"
            }
        ))
    }

    /// The new member takes over the place, with its points and its running games.
    pub fn substitute(
        &mut self,
        old: &str,
        new: &str,
        reason: &str,
        when: Moment,
    ) -> Result<String> {
        let members = self.club.members()?;
        let (old, new) = (members.find(old)?, members.find(new)?);
        let mut places = self.places_of(old)?;
        places.retain(|(season, place)| !season.places[*place].withdrawn);
        if places.is_empty() {
            return refuse(format!("{} has no place in a running season", old.name));
        } else if new.status != Membership::Active
            || places
                .iter()
                .any(|(season, _)| season.place_of(new.number).is_some())
        {
            return refuse(format!(
                "a replacement is an active member with no place in the season, and {} is not",
                new.name
            ));
        }
        let held_another = |(season, own): &(Season, usize)| {
            season
                .places
                .iter()
                .enumerate()
                .any(|(at, place)| at != *own && place.former.contains(&new.number))
        };
        if places.iter().any(held_another) {
            return refuse(format!(
                "{} has had another place in this season, and has seen its armies",
                new.name
            ));
        }
        self.club.check_may_play(&new.address)?;
        for mut place in places {
            let replace = |player| Moderation::Replace(player, new.entrant());
            self.for_place(&mut place, (reason, when), replace, |pairing, side| {
                pairing.members[side] = new.number
            })?;
            let (mut season, place) = place;
            season.places[place].former.push(old.number);
            season.places[place].member = new.number;
            // A game that waited to be played elsewhere may be one for this referee now.
            let waits = |pairing: &Pairing| {
                pairing.places.contains(&place) && pairing.game.is_none() && pairing.award.is_none()
            };
            season
                .rounds
                .iter_mut()
                .for_each(|round| round.begun &= !round.pairings.iter().any(waits));
            self.club.save_season(&season)?;
        }
        self.run_seasons()?;
        Ok(format!("{} has taken the place of {}.", new.name, old.name))
    }

    /// Changes the first pairing that has no result and no running game here, and that `settle` takes.
    fn settle(
        &mut self,
        mut settle: impl FnMut(&Season, &mut Pairing) -> Result<bool>,
    ) -> Result<Option<String>> {
        let results = self.index.results();
        for mut season in self.club.seasons()? {
            let terms = season.clone();
            let rounds = season.rounds.iter_mut().enumerate();
            for (round, pairing) in rounds
                .flat_map(|(at, round)| round.pairings.iter_mut().map(move |pairing| (at, pairing)))
            {
                let runs = pairing
                    .game
                    .and_then(|id| self.index.with_id(id))
                    .is_some_and(|game| !game.finished && game.is_sound());
                if !runs && pairing.score(&results) == Score::Pending && settle(&terms, pairing)? {
                    self.club.save_season(&season)?;
                    self.finish_games()?;
                    self.run_seasons()?;
                    return Ok(Some(format!(
                        "It counts for round {} of {}.",
                        round + 1,
                        season.name
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Gives the result of a pairing whose game is lost, fails its audit, or was never played elsewhere.
    pub fn award(&mut self, players: [&str; 2], halves: [u8; 2], reason: &str) -> Result<String> {
        let members = self.club.members()?;
        check_public(reason)?;
        let named = [
            members.find(players[0])?.number,
            members.find(players[1])?.number,
        ];
        let settled = self.settle(|season, pairing| {
            let sides = pairing.places.map(|place| {
                named
                    .iter()
                    .position(|&member| member == season.places[place].member)
            });
            let [Some(one), Some(other)] = sides else {
                return Ok(false);
            };
            pairing.award = Some(Award {
                halves: [halves[one], halves[other]],
                reason: one_line(reason),
            });
            Ok(true)
        })?;
        settled.ok_or_else(|| Error::Refused("those two have no pairing that lacks both a result and a running game. For a running game, use `estafette moderate`".to_owned()))
    }

    /// Takes in a finished game that was played direct, or under a deputy's referee.
    pub fn import(&mut self, file: GameFile) -> Result<String> {
        let (club, members, game) = (
            self.club,
            self.club.members()?,
            Game::open(file.copy_for(Holder::Public))?,
        );
        let (terms, audit) = (game.terms(), game.audit());
        if audit.verdict != Verdict::Verified {
            return refuse(format!(
                "only a finished game that passes its audit counts. This one is {}",
                audit.conclusion()
            ));
        } else if terms.referee == Some(club.key.public()) {
            return refuse("this club refereed that game itself");
        } else if club
            .seasons()?
            .iter()
            .flat_map(Season::pairings)
            .any(|pairing| pairing.game == Some(terms.id))
        {
            return Ok("That game has been imported already.".to_owned());
        }
        let settled = self.settle(|season, pairing| {
            let fits = |&swapped: &bool| {
                (0..2).all(|side| {
                    plays(
                        &members,
                        pairing.members[side],
                        &game,
                        Player::BOTH[side ^ usize::from(swapped)],
                    )
                })
            };
            let Some(swapped) = [false, true]
                .into_iter()
                .find(fits)
                .filter(|_| pairing.game.is_none())
            else {
                return Ok(false);
            };
            let (wanted, signed) = (&season.games, &file.terms);
            if !wanted.bidding && terms.side(Player::BOTH[usize::from(swapped)]) != Side::Austrian {
                return Ok(false);
            } else if club.board(wanted)? != *signed.scenario
                || (wanted.rules, &wanted.without, wanted.bidding)
                    != (signed.rules, &signed.without, signed.bidding)
            {
                return refuse(format!(
                    "that game doesn't have the scenario, rules and bidding of {}",
                    season.name
                ));
            }
            let path = club
                .folder
                .join(format!("games/imported-{}.toml", terms.id.short()));
            files::write(&path, game.file().to_string().as_bytes(), Secrecy::Public)?;
            (pairing.game, pairing.swapped) = (Some(terms.id), swapped);
            Ok(true)
        })?;
        settled.ok_or_else(|| Error::Refused("no pairing waits for a game between those players, on those sides. A player is known by the key that the club has for them, or under a deputy's referee by their name if it has none".to_owned()))
    }
}

/// Anyone can sign a direct game in any name, so there only a key counts.
fn plays(members: &Members, number: u32, game: &Game, player: Player) -> bool {
    let seat = &game.terms().players[player];
    members.get(number).is_some_and(|member| match member.key {
        Some(key) => seat.key == Some(key),
        None => {
            game.terms().kind == Kind::Refereed
                && crate::text::fold(&seat.name) == crate::text::fold(&member.name)
        }
    })
}
