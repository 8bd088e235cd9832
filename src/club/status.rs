//! The moderator's view of the whole club. It is made from the games' summaries, which hold nothing hidden.

use super::ClubContext;
use super::clocks::{AwaitedPlayer, LastCall};
use super::games::{FileFault, GameSummary, Games};
use super::intake::Backlog;
use super::keys::old_key_lines;
use super::outbox::Outbox;
use super::time::show_time;
use crate::engine::record::{Period, Time};
use crate::error::Result;
use crate::league::{Members, Membership, Score, Season};
use crate::text::{count, join};
use chrono::TimeDelta;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How long a bounce is shown.
const REMEMBERED: TimeDelta = TimeDelta::days(30);

/// Late games come first, and finished ones last.
pub fn status(context: &ClubContext) -> Result<Vec<String>> {
    let ClubContext {
        games, outbox, now, ..
    } = context;
    let mut all: Vec<&GameSummary> = games.all().map(Arc::as_ref).collect();
    all.sort_by_key(|&game| {
        let deadline = first_deadline(game).unwrap_or(Time::MAX_UTC);
        (game.is_finished, deadline, &game.file)
    });

    let mut lines = vec![headline(&all, now.reading)];
    if !now.is_believed
        && let Some(last_poll) = context.clock.believed
    {
        lines.push(format!(
            "The last poll whose time could be believed was on {}.",
            show_time(last_poll)
        ));
    }
    for held in held_games(games) {
        lines.push(format!("HELD: {held}"));
    }
    let backlog = Backlog::as_last_read(context);
    lines.extend(all.iter().map(|game| game_line(game, outbox, &backlog)));

    let members = context.league.members()?;
    lines.extend(bounce_lines(members, games, outbox));
    lines.extend(mail_lines(context)?);
    let fingerprint = context.club.key.public().fingerprint();
    lines.push(format!("The club's key has the fingerprint {fingerprint}"));
    lines.extend(old_key_lines(games));
    lines.extend(requests_to_join(members));
    for season in context.league.seasons()? {
        lines.extend(season_lines(season, members, games));
    }
    Ok(lines)
}

fn first_deadline(game: &GameSummary) -> Option<Time> {
    game.waits
        .iter()
        .filter_map(|wait| game.deadline(wait.player))
        .min()
}

fn headline(games: &[&GameSummary], now: Time) -> String {
    let running = games.iter().filter(|game| !game.is_finished).count();
    let first_deadlines = games.iter().filter_map(|game| first_deadline(game));
    let late = first_deadlines.filter(|&deadline| deadline < now).count();
    format!(
        "{}: {running} running, of which {late} late. Times are UTC.",
        count(games.len(), "game")
    )
}

fn requests_to_join(members: &Members) -> Vec<String> {
    let mut lines = Vec::new();
    for member in &members.all {
        if member.status == Membership::Requested {
            lines.push(format!(
                "Asks to join: member {}, {}.",
                member.number,
                member.mailbox()
            ));
        }
    }
    lines
}

/// A line for each: how long it has waited, and why.
pub fn held_games(games: &Games) -> Vec<String> {
    let mut lines = Vec::new();
    for (code, known) in &games.known.by_code {
        let game = games.get(code);
        let start = |since: Time| {
            let players = game
                .map(|game| format!(", {},", game.players()))
                .unwrap_or_default();
            let waited = Period::of(games.now.reading - since).words();
            format!("game {code}{players} for {waited}")
        };
        if let Some(FileFault { kind, since }) = &known.fault {
            lines.push(format!(
                "{}: {}. {}",
                start(*since),
                kind.words(),
                kind.advice()
            ));
        } else if let Some(hold) = &known.hold
            && game.is_some_and(|game| game.head == hold.head)
        {
            lines.push(format!("{}: {}.", start(hold.since), hold.why));
        }
    }
    lines
}

fn game_line(game: &GameSummary, outbox: &Outbox, backlog: &Backlog) -> String {
    let mut line = format!("{}: {}", game.file, game.status);
    for awaited in AwaitedPlayer::all(game, outbox) {
        line += &format!(" {}", wait_words(&awaited, outbox, backlog));
    }
    if game.is_finished && game.finish.is_none() {
        line += " It has NOT passed the audit.";
    }
    line
}

fn wait_words(awaited: &AwaitedPlayer, outbox: &Outbox, backlog: &Backlog) -> String {
    let now = outbox.now;
    let name = &awaited.game.names[awaited.wait.player];
    let Some(running) = &awaited.wait.running else {
        if awaited.queued_mail().is_empty() && !awaited.game.owes_mail {
            return format!("The clock of {name} has not started.");
        }
        return format!("The mail to {name} has not gone out.");
    };
    let left = running.deadline - now.reading;
    if left >= TimeDelta::zero() {
        let waited = Period::of(now.reading - running.since).words();
        return format!(
            "Due from {name} by {}. Asked {waited} ago.",
            show_time(running.deadline)
        );
    }
    let last_call = match awaited.last_call(running, backlog, now.safe) {
        LastCall::Needed => "A last call is still to go out.".to_owned(),
        LastCall::RunsUntil(end) => format!("The last call runs until {}.", show_time(end)),
        LastCall::HasRun => "The last call has run out.".to_owned(),
    };
    format!(
        "LATE: {name}, by {}. {last_call}",
        Period::of(-left).words()
    )
}

fn bounce_lines(members: &Members, games: &Games, outbox: &Outbox) -> Vec<String> {
    let mut latest = BTreeMap::new();
    for line in outbox.log.lines() {
        let time = line.time.unwrap_or(outbox.now.safe);
        if let Some(mail) = line.event.failed_for_good()
            && outbox.now.safe - time < REMEMBERED
        {
            latest.insert(&mail.to, time);
        }
    }
    let mut lines = Vec::new();
    for (address, time) in latest {
        let mut whose = Vec::new();
        if let Some(member) = members.at(address) {
            whose.push(member.name.clone());
        }
        for seat in games.running_seats_of(address) {
            whose.push(seat.game.code.clone());
        }
        if !whose.is_empty() {
            lines.push(format!(
                "BOUNCED: mail to {address} ({}) on {}.",
                join(whose, ", "),
                show_time(time)
            ));
        }
    }
    lines
}

fn mail_lines(context: &ClubContext) -> Result<Vec<String>> {
    let folder = &context.club.folder;
    let mut lines = Vec::new();
    for (path, words) in [
        (folder.inbox(), "In inbox: {}, not yet dealt with."),
        (folder.outbox(), "In outbox: {}, waiting to go out."),
        (folder.failed(), "In outbox/failed: {}, refused for good."),
    ] {
        let mails = folder.names_in(&path, ".eml")?.len();
        if mails > 0 {
            lines.push(words.replace("{}", &count(mails, "mail")));
        }
    }
    if let Some(cause) = context.outbox.outage_cause() {
        lines.push(format!("SENDING FAILS: {cause}."));
    }
    lines.extend(context.intake.mailbox.troubles());
    Ok(lines)
}

fn season_lines(season: &Season, members: &Members, games: &Games) -> Vec<String> {
    let results = games.results();
    if season.is_over(&results) {
        return Vec::new();
    }
    let pending: Vec<_> = season
        .pairings()
        .filter(|pairing| pairing.score(&results) == Score::Pending)
        .collect();
    let Season {
        number,
        name,
        last_round,
        ..
    } = season;
    let round = season.rounds.len();
    let left = count(pending.len(), "result");
    let mut lines = vec![format!(
        "Season {number}, {name}: round {round} of {last_round}, with {left} to come."
    )];
    for pairing in pending {
        let names = pairing.members.map(|member| members.name(member));
        let players = names.join(" against ");
        match pairing.game {
            None => lines.push(format!("To be played elsewhere, and imported: {players}.")),
            Some(id) if games.with_id(id).is_none() => {
                lines.push(format!("MISSING from games/: {players}."))
            }
            Some(_) => {}
        }
    }
    lines
}
