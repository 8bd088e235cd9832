//! A first look at all that is in `inbox/`, before any of it is dealt with: whose each mail may be.

use super::arrival::{Arrival, name_with_time, time_in};
use super::{MOST_TOKENS, restore};
use crate::adjudicator::{Bookmark, Token};
use crate::club::games::Games;
use crate::club::keys::is_genuine;
use crate::club::{ClubContext, Config, catch_panic};
use crate::engine::record::{GameFile, Header, Time, Unverified};
use crate::error::Result;
use crate::mail::{Incoming, Reply, ReplyCommand};
use std::collections::BTreeSet;

/// What may still be waiting to be read.
pub struct Backlog {
    /// Whether this poll has read the mailbox to its end.
    pub is_read: bool,
    /// When the latest mail that can't be fetched was noticed.
    pub unfetched_since: Option<Time>,
    /// Whether a restore may have lost orders that had been read.
    pub may_be_lost: bool,
    /// In the order in which they are to be dealt with.
    pub(super) mails: Vec<MailPreview>,
}

/// What a mail claims. None of it is checked but the bookmarks.
#[derive(Clone, Default)]
pub struct MailPreview {
    pub name: String,
    pub arrived: Time,
    /// The codes of the games that it may be for.
    pub games: BTreeSet<String>,
    /// Its From address, and those on file for its reply codes.
    pub senders: BTreeSet<String>,
    /// Whether it may ask for something, such as leave, that bears on all its sender's games.
    asks_club: bool,
    /// Whether it could be about any game at all.
    is_opaque: bool,
    pub tokens: Vec<Token>,
    pub bookmarks: Vec<Bookmark>,
    pub signed: Option<Header>,
    /// For a direct game's record: how many entries it has.
    record_entries: Option<usize>,
}

impl Backlog {
    /// For a command, which reads no mail.
    pub fn as_last_read(context: &ClubContext) -> Backlog {
        let state = &context.intake.mailbox;
        Backlog {
            is_read: state.is_read(),
            unfetched_since: state.unfetched_since(),
            may_be_lost: context.games.known.show_a_restore(),
            mails: Vec::new(),
        }
    }

    /// Whether a mail that had come by then, and is not dealt with, may be this player's in this game.
    pub fn may_hold_mail_of(&self, game: &str, address: &str, by: Time) -> bool {
        let may_be_theirs = |mail: &MailPreview| {
            let is_about_any_game = mail.games.is_empty() || mail.asks_club;
            mail.is_opaque
                || mail.games.contains(game)
                || (mail.senders.contains(address) && is_about_any_game)
        };
        self.mails
            .iter()
            .any(|mail| mail.arrived <= by && may_be_theirs(mail))
    }
}

/// `last_poll` is the time of the poll before this one.
pub fn look_at_inbox(context: &mut ClubContext, last_poll: Option<Time>) -> Result<Backlog> {
    let club = context.club;
    let mut backlog = Backlog::as_last_read(context);
    for name in club.folder.names_in(&club.folder.inbox(), ".eml")? {
        let name = match time_in(&name) {
            Some(_) => name,
            None => name_with_time(club, &name, last_poll, context.now).unwrap_or(name),
        };
        backlog.mails.push(preview_file(name, &context.games));
    }
    // The longest record comes first, so that a direct player's copy that was restored from a backup catches up
    // before it signs anything. All other mail keeps the order of its arrival.
    backlog.mails.sort_by(|one, other| {
        let longer_first = other.record_entries.cmp(&one.record_entries);
        longer_first.then(one.name.cmp(&other.name))
    });
    restore::look_for_signs(&backlog.mails, &mut context.games, &mut context.outbox);
    backlog.may_be_lost = context.games.known.show_a_restore();
    Ok(backlog)
}

fn preview_file(name: String, games: &Games) -> MailPreview {
    let now = games.now;
    let blank = MailPreview {
        arrived: time_in(&name).unwrap_or(now.safe).min(now.safe),
        name,
        ..MailPreview::default()
    };
    let read = catch_panic(|| {
        let mut preview = blank.clone();
        if let Some(arrival) = Arrival::read(games.club, &blank.name, now)? {
            preview.note_games(&arrival.mail, games);
            preview.note_senders(&arrival.mail, games);
            preview.note_commands(&arrival.mail, &games.club.config);
        }
        Ok(preview)
    });
    read.unwrap_or(MailPreview {
        is_opaque: true,
        ..blank
    })
}

impl MailPreview {
    fn note_games(&mut self, mail: &Incoming, games: &Games) {
        for token in mail.tokens().take(MOST_TOKENS) {
            self.games.insert(token.game.clone());
            self.tokens.push(token);
        }
        let bookmarks = mail.bookmarks().take(MOST_TOKENS);
        for bookmark in bookmarks.filter(|bookmark| is_genuine(bookmark, games)) {
            self.games.insert(bookmark.game.clone());
            self.bookmarks.push(bookmark);
        }
        if let Some(text) = mail.signed_orders()
            && let Ok(found) = Unverified::find(text)
        {
            self.games.insert(found.header.game.short());
            self.signed = Some(found.header);
        }
        if let Some(record) = mail.game_file()
            && record.contains("kind = \"direct\"")
        {
            let code = GameFile::id_in_heading(record.as_bytes());
            self.games.extend(code.map(str::to_owned));
            self.record_entries = Some(record.matches("\n[[entry]]").count());
        }
    }

    /// It goes by the tokens that `note_games` has found.
    fn note_senders(&mut self, mail: &Incoming, games: &Games) {
        self.senders.extend(mail.from.clone());
        for token in &self.tokens {
            if let Some(game) = games.get(&token.game) {
                self.senders.extend(game.addresses[token.player].clone());
            }
        }
    }

    fn note_commands(&mut self, mail: &Incoming, config: &Config) {
        let commands = Reply::read(mail).commands;
        self.asks_club = commands
            .iter()
            .any(|command| matches!(command, ReplyCommand::Club(_)));
        // It may confirm an extension.
        let is_moderators = mail.from == config.moderator_address();
        self.is_opaque = is_moderators && commands.contains(&ReplyCommand::Confirm);
    }
}
