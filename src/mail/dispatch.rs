//! The mails that a game owes: a player's private view, or the public record for a direct opponent.

use super::compose::{MailBuilder, mailbox};
use super::hints::hints;
use super::label::{Addressee, Label, MailKind};
use crate::adjudicator::Game;
use crate::crypto::Key;
use crate::error::{Error, Result};
use crate::record::{Kind, Letter, OrderFile, Owed, Party, Player};
use crate::render::map::{self, Frame};
use crate::render::{Page, Sheet};
use crate::text::fold;
use crate::view::{Happening, Status, View};

/// Its name and Message-ID depend only on what its reader may know, and stay the same if it is written again.
pub fn dispatch(game: &Game, owed: Owed, key: &Key) -> Result<MailBuilder> {
    let (file, terms, to) = (game.file(), game.terms(), owed.to);
    let address = |party| {
        mailbox(file.mail.of(party).ok_or_else(|| {
            Error::Unusable(format!(
                "this game has no address for {}",
                terms.name(party)
            ))
        })?)
    };
    let (from, recipient) = (
        address(terms.keeper(file.holder.player().unwrap_or(to)))?,
        address(Party::Player(to))?,
    );
    let (entries, notes, side) = (file.entries.len(), file.notes.len(), terms.side(to));
    let stem = format!("{}-{entries:03}-{notes:03}", terms.id.short());
    if owed.letter == Letter::Record {
        let builder = MailBuilder::new(
            format!("{stem}-record-{side}"),
            format!("record.{}.{to}.{entries}.{notes}", terms.id),
            from,
            recipient,
            owed.date,
        );
        return record(game, to, builder);
    }
    if let Some(former) = file
        .mail
        .former
        .as_deref()
        .filter(|_| owed.letter == Letter::Farewell)
    {
        let name = format!("{stem}-former");
        return Ok(farewell(
            game,
            MailBuilder::new(name.clone(), name, from, mailbox(former)?, owed.date),
        ));
    }
    let (files, token) = (game.files(to).len(), game.token(to, entries, key));
    let mut builder = MailBuilder::new(
        format!("{stem}-{files:03}-{side}"),
        format!("{token}.{notes}.{files}"),
        from,
        recipient,
        owed.date,
    );
    let first = format!(
        "{}.0.0",
        game.token(to, usize::from(terms.kind == Kind::Refereed), key)
    );
    builder
        .thread
        .extend((first != builder.id).then(|| builder.message_id(&first)));

    // The first mail's id is the root of the thread, and so must be the same in every release.
    if terms.kind == Kind::Refereed && first != builder.id {
        builder.id += &format!(".{}", game.bookmark(key));
    }
    builder.label = Label {
        kind: MailKind::View,
        seat: Some(addressee(game, to)),
        answers: None,
    };

    let view = game.view(Some(side))?;
    let page = Page::of(&view);
    let asks = if view.is_asked() { ": your orders" } else { "" };
    builder.subject = format!(
        "[{}] {}{asks}",
        page.game,
        crate::text::capital(&page.moment)
    );
    builder.cover.deadline = game.deadline_words(to, owed.date);
    if matches!(owed.letter, Letter::Notice | Letter::Reminder) {
        builder.cover.sheet = view.is_asked().then(|| sheet(game, &view, to));
        builder.cover.footer.push(format!("Reply code {token}"));
        builder.label.kind = MailKind::Game;
        return Ok(brief(game, owed, &page, builder));
    }
    builder.pictures = pictures(&view);
    // The report tells of it too, but a player must not have to look for it.
    builder
        .cover
        .notice
        .extend(last_act(game).filter(|_| owed.letter == Letter::View));
    if let Some(filed) = game
        .files(to)
        .last()
        .filter(|_| owed.letter == Letter::Receipt)
    {
        let hash = filed.order_file().hash(terms.id).to_string();
        builder.cover.notice.push(format!(
            "Receipt: your order file number {files} ({}) was accepted, and took effect after entry {}.",
            &hash[..16],
            filed.after
        ));
    }
    if view.status == Status::Joining {
        builder
            .cover
            .notice
            .extend(game.caveat().map(str::to_owned));
        builder
            .cover
            .notice
            .extend(terms.clock.map(|clock| clock.words()));
    }
    if view.status == Status::Finished {
        builder.cover.verdict = Some(game.audit().conclusion());
        let winner = view
            .table
            .outcome()
            .and_then(|outcome| outcome.winner)
            .filter(|_| terms.bidding);
        let words = |side| {
            format!(
                "It ended before the sides were given, and {} wins.",
                view.names[side]
            )
        };
        builder.cover.notice.extend(winner.map(words));
    } else {
        if view.is_asked() && terms.players[to].key.is_none() {
            builder.cover.notice.insert(
                0,
                "To answer, reply to this mail: type the word \"orders\" on a line, then your orders, then \"end\"."
                    .to_owned(),
            );
        }
        builder.cover.sheet = Some(sheet(game, &view, to));
    }
    if terms.kind == Kind::Refereed {
        builder.files.push((
            attachment_name(game, &side.to_string()),
            game.export(Some(side))?.to_string(),
        ));
        builder.cover.footer = match view.status {
            Status::Finished => vec![
                "The attached game file discloses both seats. Anyone can check it with `estafette verify`.".to_owned(),
            ],
            _ => vec!["This mail and the attached game file are for your eyes only. Don't forward them.".to_owned()],
        };
        builder.cover.footer.push(format!("Reply code {token}"));
    }
    builder.page = Some(page);
    Ok(builder)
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

/// What the last entry's act did, if it has one.
fn last_act(game: &Game) -> Option<String> {
    let words =
        game.public_view()
            .history
            .into_iter()
            .rev()
            .find_map(|happening| match happening {
                Happening::Notice { words, reason, .. } => {
                    Some(crate::render::notice(&words, reason.as_deref()))
                }
                _ => None,
            });
    words.filter(|_| {
        game.file()
            .entries
            .last()
            .and_then(|entry| entry.act.as_ref()?.words(game.terms()))
            .is_some()
    })
}

/// A notice or a reminder: the position hasn't changed, so it has no view.
fn brief(game: &Game, owed: Owed, page: &Page, mut builder: MailBuilder) -> MailBuilder {
    let heading = if owed.letter == Letter::Reminder {
        "Reminder: your orders are due"
    } else {
        "Notice"
    };
    (builder.subject, builder.cover.heading) = (
        format!("[{}] {heading}", page.game),
        format!("{}: {}", page.game, page.moment),
    );
    builder.cover.notice.extend(last_act(game));
    builder.cover.notice.push(format!(
        "{} The word \"resend\" brings your latest view again.",
        page.ask.headline
    ));
    if let Some(clock) = game.timekeeper() {
        let left = clock.leave_left(owed.to);
        builder
            .cover
            .notice
            .extend((owed.letter == Letter::Reminder).then(|| clock.clock.words()));
        builder.cover.notice.extend((!left.is_zero()).then(|| {
            format!(
                "You have {} of leave left. To take some, reply with a line such as \"leave 2 days\".",
                left.words()
            )
        }));
    }
    builder
}

/// Its reader no longer holds the seat, so it has only what is public.
fn farewell(game: &Game, mut builder: MailBuilder) -> MailBuilder {
    let name = Page::of(&game.public_view()).game;
    (builder.subject, builder.cover.heading) =
        (format!("[{name}] No more mail to this address"), name);
    builder.cover.notice.extend(last_act(game));
    builder
        .cover
        .notice
        .push("This game's mail no longer comes to this address. If that is a mistake, tell the moderator.".to_owned());
    builder
}

fn pictures(view: &View) -> Vec<(&'static str, String)> {
    let front = (view.status == Status::Playing).then_some(("The front", Frame::Front));
    front
        .into_iter()
        .chain([("The battlefield", Frame::Whole)])
        .filter_map(|(caption, frame)| Some((caption, map::position(view, frame)?)))
        .collect()
}

fn attachment_name(game: &Game, whose: &str) -> String {
    format!(
        "{}-{}-{whose}.toml",
        fold(&game.terms().scenario.name).replace(' ', "-"),
        game.terms().id.short()
    )
}

/// The sheet for a player who plays by reply.
pub fn order_sheet(hints: &[&str]) -> Sheet {
    let how = "Reply to this mail. Put your orders between the two lines below, or type both lines afresh above this text. The word \"help\" alone brings instructions.";
    Sheet {
        how: how.to_owned(),
        hints: hints.iter().map(|&hint| hint.to_owned()).collect(),
    }
}

fn sheet(game: &Game, view: &View, to: Player) -> Sheet {
    let how = match (game.terms().kind, game.terms().players[to].key) {
        (Kind::Direct, _) => Some(
            "Write your orders in a file. Then `estafette send GAME ORDERS` carries them out and mails your opponent.",
        ),
        (_, Some(_)) => Some(
            "Save the attached game file, and write your orders in a file. Sign them with `estafette sign GAME ORDERS --key KEY -o signed.txt`, and attach that to a reply.",
        ),
        (_, None) => None,
    };
    let sheet = Sheet {
        hints: hints(view, game.terms().side(to)),
        ..order_sheet(&[])
    };
    Sheet {
        how: how.map_or(sheet.how, str::to_owned),
        ..sheet
    }
}

fn record(game: &Game, to: Player, mut builder: MailBuilder) -> Result<MailBuilder> {
    let (terms, page) = (game.terms(), Page::of(&game.public_view()));
    let sender = &terms.players[to.other()].name;
    let first = format!("record.{}.{}.0.0", terms.id, Player::Two);
    builder
        .thread
        .extend((first != builder.id).then(|| builder.message_id(&first)));
    builder.label = Label::of_kind(MailKind::Game);
    builder.subject = format!("[{}] Record: {}", page.game, page.moment);
    builder.cover.heading = format!("{}: {}", page.game, page.moment);
    builder.cover.notice.push(if to == Player::Two && game.file().entries.len() < 2 {
        let side = terms.side(to).people();
        format!("{sender} invites you to play the {side} in a game with no referee. If you have no copy of it yet, save this mail or its attachment and run `estafette accept game.toml FILE --key KEY`.")
    } else {
        format!("Here is the record of your game with {sender}. Your `estafette poll` takes it in by itself; by hand, save this mail or its attachment and run `estafette resolve GAME FILE --key KEY`.")
    });
    builder
        .cover
        .notice
        .push("The record holds no secrets.".to_owned());
    builder.files.push((
        attachment_name(game, "record"),
        game.export(None)?.to_string(),
    ));
    Ok(builder)
}

/// A player's signed orders, on their way to the referee.
pub fn orders_mail(game: &Game, from: &str, file: &OrderFile, signed: &str) -> Result<MailBuilder> {
    let to = game.file().mail.of(Party::Referee).ok_or_else(|| {
        Error::Unusable("this copy doesn't have the referee's address".to_owned())
    })?;
    let (header, _) = file.read().map_err(Error::Refused)?;
    let (name, page) = (
        format!("orders-{}", &file.hash(header.game).to_string()[..16]),
        Page::of(&game.public_view()),
    );
    let mut builder = MailBuilder::new(
        name.clone(),
        name,
        mailbox(from)?,
        mailbox(to)?,
        header.signed,
    );
    (builder.subject, builder.is_personal) =
        (format!("[{}] Orders: {}", page.game, page.moment), true);
    builder.label = Label::of_kind(MailKind::Game);
    builder.cover.heading = "Signed orders are attached.".to_owned();
    builder
        .files
        .push(("orders.txt".to_owned(), signed.to_owned()));
    Ok(builder)
}
