//! Running the seasons: opening rounds, starting their games, and mailing the standings.

use super::Poll;
use super::answer::Answer;
use crate::adjudicator::{Entrant, Game, Moderation, NewGame};
use crate::error::{Error, Result, refuse, unusable};
use crate::league::{self, GameTerms, Member, MemberId, Members, Place, Season, Standings, System};
use crate::mail::address;
use crate::record::{Kind, Party, Period, Player};
use crate::scenario::{Board, BySide, Side};
use crate::store::{self, LockedGame, files};
use crate::text::{count, one_line};
use std::sync::Arc;

pub struct NewSeason {
    pub name: String,
    pub system: System,
    pub rounds: Option<usize>,
    pub every: Option<Period>,
    /// Its scenario is a built-in name or a path.
    pub games: GameTerms,
    /// With none, every active member.
    pub players: Vec<String>,
}

impl Poll<'_> {
    /// The places go by rating, which is all that a Swiss season's first round has to go on.
    pub fn start_season(&mut self, mut new: NewSeason) -> Result<Standings> {
        let (members, seasons) = (self.club.members()?, self.club.seasons()?);
        let (name, number) = (
            one_line(&new.name),
            seasons.last().map_or(1, |season| season.number + 1),
        );
        if !(1..=100).contains(&name.chars().count())
            || seasons.iter().any(|season| season.name == name)
        {
            return refuse("a season needs a name of its own, of 1 to 100 characters");
        }
        let named = new
            .players
            .iter()
            .map(|typed| members.find(typed).map(|member| member.number))
            .collect::<Result<Vec<_>>>()?;
        let mut players: Vec<_> = members
            .active()
            .map(|member| member.number)
            .filter(|n| named.is_empty() || named.contains(n))
            .collect();
        if players.len() < 2 || named.iter().any(|member| !players.contains(member)) {
            return refuse(
                "a season needs two members or more, all of them active: `estafette league members` shows who is",
            );
        }
        let ratings = league::ratings(&seasons, &self.index.results());
        let rating = |member: &MemberId| {
            ratings
                .get(member)
                .copied()
                .unwrap_or_default()
                .glicko
                .rating
        };
        players.sort_by(|a, b| rating(b).total_cmp(&rating(a)));
        let (last_round, most) = (
            new.rounds.unwrap_or(new.system.rounds(players.len())),
            league::most_swiss_rounds(players.len()),
        );
        match new.system {
            System::Swiss if new.every.is_some() => {
                return unusable(
                    "a Swiss round is paired on the results of the last, so it can't open by the calendar",
                );
            }
            System::Swiss if !(1..=most).contains(&last_round) => {
                return refuse(format!(
                    "{} can have 1 to {most} Swiss rounds without risking a rematch; for more, play a round robin",
                    count(players.len(), "player")
                ));
            }
            System::RoundRobin | System::DoubleRoundRobin if new.rounds.is_some() => {
                return unusable("a round robin has as many rounds as it needs");
            }
            _ => {}
        }
        let board = Arc::new(store::read_scenario(&new.games.scenario)?);
        // A trial game finds any fault in the terms before a season is bound to them.
        let sample = |side: Side| Entrant {
            name: side.to_string(),
            mailbox: None,
            key: None,
            zone: None,
        };
        self.new_game(&new.games, board, BySide::new(sample), None)?;
        // A built-in scenario is copied too, so that a release which changes it doesn't change a season under way.
        let (text, copy) = (
            store::scenario_text(&new.games.scenario)?,
            format!("scenario-{number}.toml"),
        );
        files::create_folder(&self.club.league_file(""))?;
        files::write(
            &self.club.league_file(&copy),
            text.as_bytes(),
            files::Secrecy::Public,
        )?;
        new.games.scenario = copy;
        let places = players
            .into_iter()
            .map(|member| Place {
                member,
                former: Vec::new(),
                withdrawn: false,
            })
            .collect();
        let NewSeason {
            system,
            every,
            games,
            ..
        } = new;
        self.club.save_season(&Season {
            format: league::FORMAT,
            number,
            name,
            system,
            last_round,
            every,
            games,
            places,
            rounds: Vec::new(),
        })?;
        self.run_seasons()?;
        self.standings(None)
    }

    /// Of the season with that number or name, or else of the latest.
    pub fn standings(&self, season: Option<&str>) -> Result<Standings> {
        let seasons = self.club.seasons()?;
        let named = |other: &Season| {
            season.is_none_or(|typed| {
                typed == other.number.to_string() || typed.eq_ignore_ascii_case(&other.name)
            })
        };
        let upto = seasons.iter().rposition(named).map_or(0, |at| at + 1);
        Standings::of(
            &seasons[..upto],
            &self.club.members()?,
            &self.index.results(),
        )
        .ok_or_else(|| {
            Error::Refused(format!(
                "there is no {}season",
                if season.is_some() { "such " } else { "" }
            ))
        })
    }

    /// A fault in the league's files is the moderator's to mend, and must not stop the games' clocks.
    pub(super) fn tend_league(&mut self) -> Result<()> {
        if let Err(error) = super::contained(|| self.run_seasons()) {
            self.trouble(
                &format!("league {error}"),
                "The league can't go on",
                &error.to_string(),
            );
        }
        Ok(())
    }

    /// Each step is saved before the next, and can be done again, so a crash neither loses a game nor starts one twice.
    pub fn run_seasons(&mut self) -> Result<()> {
        let (members, mut seasons) = (self.club.members()?, self.club.seasons()?);
        for at in 0..seasons.len() {
            loop {
                let (results, season) = (self.index.results(), &seasons[at]);
                let unbegun = season.rounds.iter().position(|round| !round.begun);
                let unreported = season
                    .rounds
                    .iter()
                    .position(|round| !round.reported && round.is_over(&results));
                if let Some(round) = unbegun {
                    self.begin_round(&mut seasons[at], round, &members)?;
                } else if let Some(round) = unreported {
                    self.report_round(&seasons[..=at], round, &members)?;
                    seasons[at].rounds[round].reported = true;
                } else if !seasons[at].open_round(&results, self.now) {
                    break;
                }
                self.club.save_season(&seasons[at])?;
            }
        }
        self.write_site(&seasons, &members)
    }

    fn begin_round(&mut self, season: &mut Season, round: usize, members: &Members) -> Result<()> {
        let board = Arc::new(self.club.board(&season.games)?);
        let (stem, heading) = (
            format!("season-{}-round-{:02}", season.number, round + 1),
            format!("{}, round {}", season.name, round + 1),
        );
        let member = |number| {
            members
                .get(number)
                .ok_or_else(|| Error::Unusable(format!("members.toml has no member {number}")))
        };
        let Season {
            games,
            places,
            rounds,
            ..
        } = season;
        for (number, pairing) in (1..).zip(&mut rounds[round].pairings) {
            let players = [member(pairing.members[0])?, member(pairing.members[1])?];
            if pairing.game.is_some() {
                continue;
            } else if pairing.award.is_some() {
                for player in (0..2)
                    .filter(|&side| !places[pairing.places[side]].withdrawn)
                    .map(|side| players[side])
                {
                    self.tell_member(
                        &stem,
                        player,
                        Answer::new(
                            &heading,
                            "Your opponent in this round has withdrawn, so you win by forfeit.",
                        ),
                    )?;
                }
            } else if players.iter().any(|player| self.club.runs_referee(player)) {
                let notice = elsewhere(games, &board, players);
                players.into_iter().try_for_each(|player| {
                    self.tell_member(&stem, player, Answer::new(&heading, &notice))
                })?;
            } else {
                let entrants = BySide::new(|side| players[side as usize].entrant());
                let game = self.start_game(&format!("{stem}-game-{number:02}"), |poll| {
                    poll.new_game(games, board.clone(), entrants, None)
                })?;
                pairing.game = Some(game);
            }
        }
        if let Some(place) = rounds[round]
            .bye
            .map(|bye| &places[bye])
            .filter(|place| !place.withdrawn)
        {
            self.tell_member(
                &stem,
                member(place.member)?,
                Answer::new(&heading, "You have a bye in this round."),
            )?;
        }
        rounds[round].begun = true;
        (self.log)(format!("{heading} has opened"));
        self.finish_games()
    }

    fn report_round(&mut self, seasons: &[Season], round: usize, members: &Members) -> Result<()> {
        let (Some(season), Some(standings)) = (
            seasons.last(),
            Standings::of(seasons, members, &self.index.results()),
        ) else {
            return Ok(());
        };
        let stage = if standings.finished {
            "final".to_owned()
        } else {
            format!("round-{:02}", round + 1)
        };
        let stem = format!("season-{}-{stage}-standings", season.number);
        let mut players = season
            .places
            .iter()
            .filter(|place| !place.withdrawn)
            .filter_map(|place| members.get(place.member));
        players
            .try_for_each(|player| self.tell_member(&stem, player, Answer::standings(&standings)))
    }

    pub(super) fn new_game(
        &self,
        terms: &GameTerms,
        board: Arc<Board>,
        entrants: BySide<Entrant>,
        bot: Option<Side>,
    ) -> Result<Game> {
        let GameTerms {
            rules,
            without,
            bidding,
            clock,
            ..
        } = terms.clone();
        let (kind, referee) = (Kind::Refereed, Some(self.club.config.address.clone()));
        let new = NewGame {
            board,
            rules,
            without,
            bidding,
            clock,
            bot,
            kind,
            entrants,
            referee,
        };
        let mut game = Game::create(new, &self.club.key, &mut || self.club.random(), self.now)?;
        // Whoever is away must not come back to a game that they have lost.
        let members = self.club.members()?;
        for player in Player::BOTH {
            let member = game
                .file()
                .mail
                .of(Party::Player(player))
                .and_then(|to| members.at(&address(to).ok()?));
            let length = member
                .zip(clock)
                .map(|(member, clock)| member.leave_ahead(self.now).min(clock.leave));
            if let Some(length) = length.filter(|length| !length.is_zero()) {
                game.moderate(
                    &Moderation::Leave(player, length),
                    None,
                    &self.club.key,
                    self.now.into(),
                )?;
            }
        }
        Ok(game)
    }

    /// Writes `games/NAME.toml` and its invitations, unless an interrupted run has done so.
    pub(super) fn start_game(
        &self,
        name: &str,
        new: impl FnOnce(&Self) -> Result<Game>,
    ) -> Result<crate::crypto::GameId> {
        let path = self.club.folder.join(format!("games/{name}.toml"));
        if path.exists() {
            return Ok(store::read(&path)?.terms.id);
        }
        let mut game = new(self)?;
        LockedGame::new(&path, Some(&self.club.outbox()))?.create(&mut game, &self.club.key)?;
        Ok(game.terms().id)
    }
}

fn elsewhere(terms: &GameTerms, board: &Board, [one, other]: [&Member; 2]) -> String {
    let sides = if terms.bidding {
        "with sides by bid".to_owned()
    } else {
        format!("with {} as the Austrians", one.name)
    };
    format!(
        "{} and {} play {} under the {} rules, {sides}. One of you runs this club's referee and could see both armies, so play it direct or \
         under a deputy's referee, with the keys that the club has for you. Then the moderator imports the finished game file.",
        one.name,
        other.name,
        board.title,
        format!("{:?}", terms.rules).to_lowercase(),
    )
}
