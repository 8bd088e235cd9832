//! The mails that a game owes: a player's private view, or the public record for a direct opponent.

use super::compose::{AttachedFile, MailBuilder};
use super::page::{PageAddress, asks_something};
use super::view_mail::{
    BoardOffer, Length, ViewMail, attachment_name, last_act, sheet, short_hash,
};
use crate::adjudicator::{Game, Token};
use crate::engine::crypto::Key;
use crate::engine::record::{Act, GameKind, Letter, OrderFile, Owed, Party, Player};
use crate::engine::view::View;
use crate::error::Result;
use crate::mail::error::MailError;
use crate::mail::label::{Addressee, MailKind, MailLabel};
use crate::mail::mailbox::mailbox;
use crate::report::Page;
use crate::text::capital;
use lettre::message::Mailbox;

/// Its name and Message-ID depend only on what its reader may know, and stay the same if it is written again.
pub fn dispatch(
    game: &Game,
    owed: Owed,
    key: &Key,
    page: Option<&PageAddress>,
) -> Result<MailBuilder> {
    let mut mail = OwedMail::new(game, owed, page)?;
    if owed.letter == Letter::Record {
        return mail.record();
    }
    if owed.letter == Letter::Farewell
        && let Some(former) = &game.file().mail.former
    {
        mail.to = mailbox(former)?;
        return Ok(mail.farewell());
    }
    mail.for_seat(Length::chosen_by(game, owed.to), key)
}

/// A view that its reader has asked for. It has the link even while they wait, for a take-back or a message.
pub fn dispatch_on_request(
    game: &Game,
    owed: Owed,
    length: Length,
    key: &Key,
    page: Option<&PageAddress>,
) -> Result<MailBuilder> {
    let mut mail = OwedMail::new(game, owed, page)?;
    mail.is_link_wanted = true;
    mail.for_seat(length, key)
}

fn mailbox_of(game: &Game, party: Party) -> Result<Mailbox> {
    let Some(address) = game.file().mail.of(party) else {
        let name = game.terms().name(party).to_string();
        return Err(MailError::NoAddress { name }.into());
    };
    mailbox(address)
}

/// Whom a mail about the game as it now stands is for.
pub fn addressee(game: &Game, player: Player) -> Addressee {
    Addressee {
        game: game.terms().id.short(),
        player,
        entry: game.file().entries.len(),
        part: game.file().notes.len() + game.files(player).len(),
    }
}

struct OwedMail<'a> {
    game: &'a Game,
    owed: Owed,
    from: Mailbox,
    to: Mailbox,
    page: Option<&'a PageAddress>,
    /// Whether it has the link even if it asks nothing.
    is_link_wanted: bool,
}

impl<'a> OwedMail<'a> {
    fn new(game: &'a Game, owed: Owed, page: Option<&'a PageAddress>) -> Result<OwedMail<'a>> {
        let holder = game.file().holder.player().unwrap_or(owed.to);
        let last_entry = game.file().entries.last();
        let act = last_entry.and_then(|entry| entry.act.as_ref());
        Ok(OwedMail {
            game,
            owed,
            from: mailbox_of(game, game.terms().keeper(holder))?,
            to: mailbox_of(game, Party::Player(owed.to))?,
            page,
            // Whoever has a new key will want to try it.
            is_link_wanted: matches!(act, Some(Act::Key { player, .. }) if *player == owed.to),
        })
    }

    fn board_offer(&self, view: &View, key: &Key) -> BoardOffer<'a> {
        let Some(page) = self.page else {
            return BoardOffer::Nothing;
        };
        if !self.is_link_wanted && !asks_something(view) {
            return BoardOffer::Page(page);
        }
        match page.link(self.game, self.owed.to, key) {
            Some(link) => BoardOffer::Link(link),
            None => BoardOffer::Page(page),
        }
    }

    fn entries(&self) -> usize {
        self.game.file().entries.len()
    }

    fn notes(&self) -> usize {
        self.game.file().notes.len()
    }

    /// Its name in the outbox.
    fn name(&self, ending: &str) -> String {
        let game = self.game.terms().id.short();
        format!("{game}-{:03}-{:03}-{ending}", self.entries(), self.notes())
    }

    fn builder(&self, name: String, id: String) -> MailBuilder {
        MailBuilder::new(name, id, self.from.clone(), self.to.clone(), self.owed.date)
    }

    /// A view, a notice or a reminder. A referee's carries the seat's reply code.
    fn for_seat(&self, length: Length, key: &Key) -> Result<MailBuilder> {
        let OwedMail { game, owed, .. } = *self;
        let token = game.token(owed.to, self.entries(), key);
        let mut builder = self.builder_in_thread_of_seat(&token, key);
        builder.label.seat = Some(addressee(game, owed.to));
        builder.cover.deadline = game.deadline_words(owed.to, owed.date);
        if game.terms().kind == GameKind::Refereed {
            let bookmark = game.bookmark(owed.to, key);
            builder.cover.footer = vec![format!("Reply code {token}"), bookmark.line()];
        }

        let view = game.view(Some(game.terms().side(owed.to)))?;
        let page = Page::of(&view);
        let board = self.board_offer(&view, key);
        if let BoardOffer::Link(link) = &board {
            builder.cover.board_link = Some(link.clone());
        }
        if matches!(owed.letter, Letter::Notice | Letter::Reminder) {
            builder.label.kind = MailKind::Game;
            if view.is_asked() {
                builder.cover.sheet = Some(sheet(game, &view, owed.to, &board));
            }
            self.fill_notice(&mut builder, &view, &page);
            return Ok(builder);
        }
        builder.label.kind = MailKind::View;
        let has_undo_to_answer = view.undo_to_answer().is_some();
        let asks = if has_undo_to_answer && view.is_asked() {
            ": a take-back is asked of you, besides your orders"
        } else if has_undo_to_answer {
            ": a take-back is asked of you"
        } else if view.is_asked() {
            ": your orders"
        } else {
            ""
        };
        builder.subject = format!("[{}] {}{asks}", page.game, capital(&page.moment));
        let view_mail = ViewMail {
            game,
            view: &view,
            owed,
            length,
            board,
        };
        view_mail.fill(builder)
    }

    fn builder_in_thread_of_seat(&self, token: &Token, key: &Key) -> MailBuilder {
        let game = self.game;
        let player = self.owed.to;
        let files = game.files(player).len();
        let name = self.name(&format!("{files:03}-{}", game.terms().side(player)));
        let mut builder = self.builder(name, format!("{token}.{}.{files}", self.notes()));

        let is_refereed = game.terms().kind == GameKind::Refereed;
        if is_refereed {
            builder.id += &format!(".{}", game.bookmark(player, key));
        }
        builder.has_code_in_id = is_refereed;

        // The root of the thread is the first mail's id without a bookmark. It must be the same in every release.
        let entries_at_first_mail = if is_refereed { 1 } else { 0 };
        let root = format!("{}.0.0", game.token(player, entries_at_first_mail, key));
        if builder.id != root {
            builder.thread.push(builder.message_id(&root));
        }
        builder
    }

    /// A notice or a reminder: the position hasn't changed, so it has no view.
    fn fill_notice(&self, builder: &mut MailBuilder, view: &View, page: &Page) {
        let is_reminder = self.owed.letter == Letter::Reminder;
        let heading = if is_reminder {
            "Reminder: your orders are due"
        } else {
            "Notice"
        };
        builder.subject = format!("[{}] {heading}", page.game);
        builder.cover.heading = format!("{}: {}", page.game, page.moment);
        let notice = &mut builder.cover.notice;
        notice.extend(last_act(self.game));
        let mut headline = page.ask.headline.clone();
        if view.undo_to_answer().is_some() && view.is_asked() {
            headline += " Unless you send \"allow undo\", your orders are due as before.";
        }
        notice.push(format!(
            "{headline} The word \"resend\" brings your latest view again."
        ));

        let Some(timekeeper) = self.game.timekeeper() else {
            return;
        };
        if is_reminder {
            notice.push(timekeeper.clock.words());
        }
        let leave = timekeeper.leave_left(self.owed.to);
        if !leave.is_zero() {
            notice.push(format!(
                "You have {} of leave left. To take some, reply with a line such as \"leave 2 days\".",
                leave.words()
            ));
        }
    }

    /// Its reader no longer holds the seat, so it has only what is public.
    fn farewell(&self) -> MailBuilder {
        let name = self.name("former");
        let mut builder = self.builder(name.clone(), name);
        let title = Page::of(&self.game.public_view()).game;
        builder.subject = format!("[{title}] No more mail to this address");
        builder.cover.heading = title;
        builder.cover.notice.extend(last_act(self.game));
        let words = "This game's mail no longer comes to this address. If that is a mistake, tell the moderator.";
        builder.cover.notice.push(words.to_owned());
        builder
    }

    /// The public record of a direct game, for the opponent.
    fn record(&self) -> Result<MailBuilder> {
        let game = self.game;
        let terms = game.terms();
        let player = self.owed.to;
        // The lost copy may have sent a record just as long, and some providers drop a mail whose id they have seen.
        let recovery = match game.file().challenges(player.other()).max() {
            Some(challenge) => format!(".r{}", challenge.rank),
            None => String::new(),
        };
        let name = self.name(&format!("record-{}{recovery}", terms.side(player)));
        let id = format!(
            "record.{}.{player}.{}.{}{recovery}",
            terms.id,
            self.entries(),
            self.notes()
        );
        let mut builder = self.builder(name, id);
        let first_id = format!("record.{}.{}.0.0", terms.id, Player::Two);
        if builder.id != first_id {
            builder.thread.push(builder.message_id(&first_id));
        }

        let page = Page::of(&game.public_view());
        builder.label = MailLabel::of_kind(MailKind::Game);
        builder.subject = format!("[{}] Record: {}", page.game, page.moment);
        builder.cover.heading = format!("{}: {}", page.game, page.moment);
        builder.cover.notice.push(self.how_to_take_in_record());
        builder.cover.notice.push(self.how_to_open_in_page());
        builder
            .cover
            .notice
            .push("The record holds no secrets.".to_owned());
        let record = game.export(None)?.to_string();
        builder.files.push(AttachedFile {
            name: attachment_name(game, "record.toml"),
            text: record,
        });
        Ok(builder)
    }

    fn how_to_open_in_page(&self) -> String {
        let words =
            "If you play in Estafette's page, save the attachment and choose \"Open a file\"";
        match self.page {
            Some(page) => format!("{words} at {page}"),
            None => format!("{words} there."),
        }
    }

    fn how_to_take_in_record(&self) -> String {
        let terms = self.game.terms();
        let player = self.owed.to;
        let sender = &terms.players[player.other()].name;
        let is_invitation = player == Player::Two && self.entries() < 2;
        if is_invitation {
            let side = terms.side(player).people();
            format!(
                "{sender} invites you to play the {side} in a game with no referee. If you have no copy of it yet, \
                 save this mail or its attachment and run `estafette accept game.toml FILE`. It needs your key, which \
                 `estafette keygen` makes once."
            )
        } else {
            format!(
                "Here is the record of your game with {sender}. Your `estafette poll` takes it in by itself; by hand, \
                 save this mail or its attachment and run `estafette resolve GAME FILE --key KEY`."
            )
        }
    }
}

/// A player's signed orders, on their way to the referee.
pub fn orders_mail(game: &Game, from: &str, file: &OrderFile, signed: &str) -> Result<MailBuilder> {
    let Some(to) = game.file().mail.of(Party::Referee) else {
        return Err(MailError::NoRefereeAddress.into());
    };
    let contents = file.contents().map_err(MailError::UnreadableOrderFile)?;
    let header = contents.header;
    let name = format!("orders-{}", short_hash(file.hash(header.game)));
    let mut builder = MailBuilder::new(
        name.clone(),
        name,
        mailbox(from)?,
        mailbox(to)?,
        header.signed,
    );
    let page = Page::of(&game.public_view());
    builder.subject = format!("[{}] Orders: {}", page.game, page.moment);
    builder.is_personal = true;
    builder.label = MailLabel::of_kind(MailKind::Game);
    builder.cover.heading = "Signed orders are attached.".to_owned();
    builder.files.push(AttachedFile {
        name: "orders.txt".to_owned(),
        text: signed.to_owned(),
    });
    Ok(builder)
}
