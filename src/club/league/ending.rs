//! Ending a season before its time.

use super::error::SeasonChangeError;
use super::results::running_seasons;
use super::rounds::run_league;
use super::seasons::goes_by;
use crate::adjudicator::{Moderation, check_reason};
use crate::club::ClubContext;
use crate::club::games::Games;
use crate::club::moderation::{Grounds, sign_act};
use crate::club::outbox::Message;
use crate::error::Result;
use crate::league::{Score, Season};
use crate::report::notice;
use crate::text::one_line;

/// What becomes of the pairings that have no result yet.
#[derive(Clone, Copy, PartialEq)]
pub enum OpenPairings {
    PlayOn,
    Annul,
}

/// Each step can be done again, and the season runs until the last. So after a crash the same command finishes it.
pub fn end_season(
    context: &mut ClubContext,
    typed: Option<&str>,
    open_pairings: OpenPairings,
    reason: &str,
) -> Result<String> {
    let reason = one_line(reason);
    check_reason(&reason)?;
    let mut season = chosen_season(context, typed)?;
    season.end_early();
    context.league.save_season(season.clone())?;
    let consequence = match open_pairings {
        OpenPairings::PlayOn => "Its open games go on, and count",
        OpenPairings::Annul => "Its open games are annulled",
    };
    let done = format!("{} has no further round. {consequence}.", season.name);
    tell_players(context, &season, open_pairings, &done, &reason)?;
    if open_pairings == OpenPairings::Annul {
        annul_open_pairings(&mut season, &mut context.games, &reason)?;
        context.league.save_season(season)?;
    }
    run_league(context)?;
    Ok(done + " The players are told.")
}

fn chosen_season(context: &ClubContext, typed: Option<&str>) -> Result<Season> {
    let mut running = running_seasons(context)?;
    running.retain(|season| typed.is_none_or(|typed| goes_by(season, typed)));
    if running.len() > 1 {
        let names = running.into_iter().map(|season| season.name).collect();
        return Err(SeasonChangeError::SeveralSeasons { names }.into());
    }
    Ok(running.pop().ok_or(SeasonChangeError::NotRunning)?)
}

fn tell_players(
    context: &mut ClubContext,
    season: &Season,
    open_pairings: OpenPairings,
    done: &str,
    reason: &str,
) -> Result<()> {
    let event = match open_pairings {
        OpenPairings::PlayOn => "ended",
        OpenPairings::Annul => "annulled",
    };
    let about = format!("season-{}-{event}", season.number);
    let why = notice("The moderator has ended the season early", Some(reason));
    let members = context.league.members()?;
    let places = season.places.iter().filter(|place| !place.withdrawn);
    for member in places.filter_map(|place| members.get(place.member)) {
        let mut message = Message::new("The season ends early", done);
        message.notice.push(why.clone());
        context.outbox.tell_member(&about, member, message)?;
    }
    Ok(())
}

fn annul_open_pairings(season: &mut Season, games: &mut Games, reason: &str) -> Result<()> {
    let grounds = Grounds {
        reason: Some(reason),
        when: None,
    };
    let results = games.results();
    for round in &mut season.rounds {
        // No game of it is to be started now.
        round.begun = true;
        for pairing in &mut round.pairings {
            if pairing.score(&results) != Score::Pending {
                continue;
            }
            match pairing.game.and_then(|id| games.with_id(id)).cloned() {
                Some(game) if !game.is_finished => {
                    sign_act(games, &game.code, &Moderation::Annul, grounds)?;
                }
                _ => pairing.annulled = true,
            }
        }
    }
    Ok(())
}
