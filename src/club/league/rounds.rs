//! Running the seasons: opening rounds, starting their games, dropping no-shows and closing each round.

use super::error::SeasonError;
use super::new_game::GamePlan;
use super::round_mail::{how_to_play_elsewhere, report_round, tell_of_no_show};
use super::site::write_site;
use super::store::runs_referee;
use crate::club::ClubContext;
use crate::club::outbox::Message;
use crate::club::time::CLOSE;
use crate::engine::crypto::GameId;
use crate::engine::record::Time;
use crate::engine::scenario::{Board, BySide};
use crate::error::Result;
use crate::league::{Member, MemberId, Members, Pairing, Season};
use std::sync::Arc;

/// Brings the seasons and the site up to date after a moderator's change. A round may open, since someone asked.
pub fn run_league(context: &mut ClubContext) -> Result<()> {
    run_seasons(context)?;
    write_site(&context.league, &context.games)
}

/// The same, but leaves the site as it is.
pub fn run_seasons(context: &mut ClubContext) -> Result<()> {
    advance(context, Some(context.now.reading.max(context.now.safe)))
}

/// Each step is saved before the next, and can be done again, so a crash neither loses a game nor starts one twice.
/// With no time, no round opens.
pub(super) fn advance(context: &mut ClubContext, time: Option<Time>) -> Result<()> {
    // Nothing is done while the list of members can't be read.
    context.league.members()?;
    // The lost files may have had the next round.
    if context.games.known.show_a_restore() {
        return Ok(());
    }
    for season_index in 0..context.league.seasons()?.len() {
        let mut season = context.league.seasons()?[season_index].clone();
        while take_step(context, season_index, &mut season, time)? {
            context.league.save_season(season.clone())?;
        }
    }
    Ok(())
}

/// Gives whether the season has changed.
fn take_step(
    context: &mut ClubContext,
    season_index: usize,
    season: &mut Season,
    time: Option<Time>,
) -> Result<bool> {
    let results = context.games.results();
    if let Some(round) = season.rounds.iter().position(|round| !round.begun) {
        begin_round(context, season, round)?;
        return Ok(true);
    }
    if let Some(&place) = season.no_shows(&results).first() {
        drop_no_show(context, season, place)?;
        return Ok(true);
    }
    if let Some(round) = season
        .rounds
        .iter()
        .position(|round| !round.reported && round.is_over(&results))
    {
        report_round(context, season_index, round)?;
        season.rounds[round].reported = true;
        return Ok(true);
    }
    let Some(time) = time else { return Ok(false) };
    // A clock that was ahead must not put off a round that opens by the calendar.
    if let Some(round) = season.rounds.last_mut()
        && context.now.is_believed
        && round.opened > time + CLOSE
    {
        round.opened = time;
        return Ok(true);
    }
    Ok(season.open_round(&results, time))
}

fn member(members: &Members, number: MemberId) -> Result<&Member, SeasonError> {
    members
        .get(number)
        .ok_or(SeasonError::UnknownMember { number })
}

/// Any game of theirs that is still running goes on by its own clock.
fn drop_no_show(context: &mut ClubContext, season: &mut Season, place: usize) -> Result<()> {
    let member = member(context.league.members()?, season.places[place].member)?;
    let news = tell_of_no_show(season, member, &mut context.outbox)?;
    context.digest.add(news);
    season.places[place].withdrawn = true;
    Ok(())
}

/// What the pairings of a round that is beginning have in common.
struct RoundStart {
    board: Arc<Board>,
    /// The start of the names of its games and mails.
    stem: String,
    /// Of its mails.
    heading: String,
}

fn begin_round(context: &mut ClubContext, season: &mut Season, round: usize) -> Result<()> {
    let start = RoundStart {
        board: Arc::new(context.league.board(&season.games, &mut context.outbox)?),
        stem: format!("season-{}-round-{:02}", season.number, round + 1),
        heading: format!("{}, round {}", season.name, round + 1),
    };
    for index in 0..season.rounds[round].pairings.len() {
        let pairing = &season.rounds[round].pairings[index];
        if pairing.game.is_none() {
            let game = begin_pairing(context, season, pairing, index + 1, &start)?;
            season.rounds[round].pairings[index].game = game;
        }
    }
    if let Some(bye) = season.rounds[round].bye
        && !season.places[bye].withdrawn
    {
        let player = member(context.league.members()?, season.places[bye].member)?;
        let message = Message::new(&start.heading, "You have a bye in this round.");
        context.outbox.tell_member(&start.stem, player, message)?;
    }
    season.rounds[round].begun = true;
    context
        .outbox
        .report(format!("{} has opened", start.heading));
    Ok(())
}

/// Starts a pairing's game, or else tells its players why there is none here. `number` is its own in the round, from 1.
fn begin_pairing(
    context: &mut ClubContext,
    season: &Season,
    pairing: &Pairing,
    number: usize,
    start: &RoundStart,
) -> Result<Option<GameId>> {
    let members = context.league.members()?;
    let first = member(members, pairing.members[0])?;
    let second = member(members, pairing.members[1])?;
    let config = &context.club.config;
    let notice = if pairing.award.is_some() {
        "Your opponent in this round has withdrawn, so you win by forfeit.".to_owned()
    } else if runs_referee(first, config) || runs_referee(second, config) {
        how_to_play_elsewhere(&season.games, &start.board, [first, second])
    } else {
        let plan = GamePlan {
            terms: &season.games,
            board: start.board.clone(),
            entrants: BySide {
                austrian: first.entrant(),
                french: second.entrant(),
            },
            bot: None,
        };
        let file = format!("{}-game-{number:02}.toml", start.stem);
        return plan.start(&file, members, &mut context.games).map(Some);
    };
    for (player, place) in [first, second].into_iter().zip(pairing.places) {
        if !season.places[place].withdrawn {
            let message = Message::new(&start.heading, &notice);
            context.outbox.tell_member(&start.stem, player, message)?;
        }
    }
    Ok(None)
}
