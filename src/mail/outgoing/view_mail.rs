//! What a mail with a player's view holds, besides the view: the picture, a receipt, the order sheet and the files.

use super::compose::{AttachedFile, AttachedMap, MailBuilder};
use super::hints::{AFRESH, hints};
use super::page::PageAddress;
use crate::adjudicator::Game;
use crate::board::{self, Words};
use crate::engine::record::{Act, GameKind, Letter, Owed, Player, StoredOrders};
use crate::engine::rules::Question;
use crate::engine::scenario::Side;
use crate::engine::view::{LogEntry, Status, UndoNews, View};
use crate::error::Result;
use crate::map::{self, Frame};
use crate::report::{self, Cover, Page, Sheet};
use crate::text::fold;
use std::fmt::Display;

const HOW_TO_JOIN: &str = "To send them, reply to this mail: type the word \"orders\" on a line, then those lines, then \
    \"end\". You need no program and no account. Each turn then comes as a mail with a map, and you answer it in the \
    same way. Only you see what your blocks are.";
const JOIN_ON_BOARD: &str = "The easiest way is the button \"Open the board\": join there, and it writes the mail for you. \
    Each turn then comes as a mail with such a button.";
const WELCOME: &str = "Each turn comes as a mail with a map, and its order sheet says how to answer. You need no \
    account. Reply with the one word \"help\" for instructions, or \"replay\" to see the game so far.";
const WHOLE_TURN: &str = "What you send is your whole turn.";
/// 5.2, 5.6
const MOVE_AND_MARCH: &str = "A \"move\" takes a group one step, for a command. A \"march\" takes one block up to three \
                              locales by road, and is free on primary roads.";
const BY_REPLY: &str = "Reply, and write between the two lines below or type both afresh.";
const BY_SIGNING: &str = "Save the attached game file, and write your orders in a file. \
    Sign them with `estafette sign GAME ORDERS --key KEY -o signed.txt`, and attach that to a reply.";
const MORE: &str = "Reply \"map 23\" or \"moves 23\" for a locale, \"full\" for all the terrain, \"rule retreat\" for a \
    rule, or \"help\".";
const AFTER_THE_END: &str = "The attached game file discloses both seats. Anyone can check it with `estafette verify`. \
    To play again with the sides changed, reply with the one word \"rematch\" on a line.";

/// An order file goes by so many digits of its hash.
const HASH_DIGITS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Short,
    /// With both pictures, both armies, the terrain and the roads.
    Full,
}

impl Length {
    pub fn chosen_by(game: &Game, reader: Player) -> Length {
        if game.file().mail.full_views.contains(&reader) {
            Length::Full
        } else {
            Length::Short
        }
    }
}

/// What a mail has of the club's page.
pub(super) enum BoardOffer<'a> {
    Nothing,
    Page(&'a PageAddress),
    Link(String),
}

pub(super) struct ViewMail<'a> {
    pub game: &'a Game,
    pub view: &'a View,
    pub owed: Owed,
    pub length: Length,
    pub board: BoardOffer<'a>,
}

impl ViewMail<'_> {
    pub fn fill(&self, mut builder: MailBuilder) -> Result<MailBuilder> {
        builder.page = Some(self.page());
        builder.maps = self.maps();
        self.fill_cover(&mut builder.cover);
        if self.game.terms().kind == GameKind::Refereed {
            let name = attachment_name(self.game, &format!("{}.toml", self.side()));
            let own_copy = self.game.export(Some(self.side()))?;
            builder.files.push(AttachedFile {
                name,
                text: own_copy.to_string(),
            });
            builder.cover.footer.insert(0, self.footer());
        }
        let was_played = self.view.status == Status::Finished && self.view.table.turn().round > 0;
        // The result must reach its reader even if a disclosure is too damaged to replay.
        if was_played && let Ok(replay) = replay_file(self.game, self.side()) {
            builder.files.push(replay);
        }
        Ok(builder)
    }

    fn fill_cover(&self, cover: &mut Cover) {
        if self.owed.letter == Letter::View {
            // The report tells of it too, but a player must not have to look for it.
            cover.notice.extend(last_act(self.game));
        }
        cover.notice.extend(self.answer_to_own_request());
        match self.view.status {
            Status::Joining => self.add_invitation(cover),
            Status::Playing => self.welcome_replacement(cover),
            Status::Finished => self.add_ending(cover),
        }
        if self.owed.letter == Letter::Receipt
            && let Some(stored) = self.game.files(self.owed.to).last()
        {
            self.add_receipt(stored, cover);
        }
        if self.view.status != Status::Finished {
            cover.sheet = Some(sheet(self.game, self.view, self.owed.to, &self.board));
        }
    }

    /// If that is the latest news. The report has it too, but only in its last line.
    fn answer_to_own_request(&self) -> Option<String> {
        let LogEntry::Undo { side, round, news } = self.view.history.last()? else {
            return None;
        };
        if *side != self.side() {
            return None;
        }
        let hour = self.view.table.board.round_name(*round);
        match news {
            UndoNews::Done(_) => Some(format!(
                "Your opponent has agreed, and your turn of {hour} is taken back. Play it again from its start."
            )),
            UndoNews::Declined => Some(format!(
                "Your opponent has declined to let you take back your turn of {hour}, so it stands."
            )),
            UndoNews::Asked | UndoNews::Lapsed => None,
        }
    }

    fn side(&self) -> Side {
        self.game.terms().side(self.owed.to)
    }

    fn is_keyless(&self) -> bool {
        self.game.terms().players[self.owed.to].key.is_none()
    }

    fn page(&self) -> Page {
        let view = self.view;
        // The bot answers at once, so a receipt may have to tell of both sides' turns.
        let tells_own_turn = self.owed.letter == Letter::Receipt && !view.has_begun_turn();
        match self.length {
            Length::Full => Page::of(view),
            Length::Short if tells_own_turn => Page::short(view, view.recent()),
            Length::Short => Page::short(view, view.news()),
        }
    }

    fn maps(&self) -> Vec<AttachedMap> {
        let is_playing = self.view.status == Status::Playing;
        let mut maps = Vec::new();
        if is_playing && let Some(svg) = map::position(self.view, Frame::Front) {
            maps.push(AttachedMap {
                caption: "The front",
                svg,
            });
        }
        let shows_whole = !is_playing || self.length == Length::Full;
        if shows_whole && let Some(svg) = map::position(self.view, Frame::Whole) {
            maps.push(AttachedMap {
                caption: "The battlefield",
                svg,
            });
        }
        maps
    }

    fn add_invitation(&self, cover: &mut Cover) {
        if self.view.is_asked() && self.is_keyless() {
            cover.notice.insert(0, HOW_TO_JOIN.to_owned());
        }
        if self.view.is_asked() && matches!(self.board, BoardOffer::Link(_)) {
            cover.notice.push(JOIN_ON_BOARD.to_owned());
        }
        self.add_terms(cover);
    }

    /// They have had no invitation.
    fn welcome_replacement(&self, cover: &mut Cover) {
        let last_entry = self.game.file().entries.last();
        let act = last_entry.and_then(|entry| entry.act.as_ref());
        if !matches!(act, Some(Act::Replace { player, .. }) if *player == self.owed.to) {
            return;
        }
        let people = self.side().people();
        let welcome = format!("Welcome. You take over the {people} in a game that is under way.");
        cover.notice.insert(0, format!("{welcome} {WELCOME}"));
        self.add_terms(cover);
    }

    fn add_terms(&self, cover: &mut Cover) {
        cover.notice.extend(self.game.caveat().map(str::to_owned));
        if let Some(clock) = self.game.terms().clock {
            cover.notice.push(clock.words());
        }
        if self.game.terms().no_undo {
            cover.notice.push("There are no take-backs.".to_owned());
        }
    }

    fn add_ending(&self, cover: &mut Cover) {
        cover.verdict = Some(self.game.audit().conclusion());
        let winner = self.view.table.outcome().and_then(|outcome| outcome.winner);
        if self.game.terms().bidding
            && let Some(side) = winner
        {
            let name = &self.view.names[side];
            cover.notice.push(format!(
                "It ended before the sides were given, and {name} wins."
            ));
        }
    }

    /// Whoever signs has seen the clean reading already.
    fn add_receipt(&self, stored: &StoredOrders, cover: &mut Cover) {
        let hash = short_hash(stored.order_file().hash(self.game.terms().id));
        let number = self.game.files(self.owed.to).len();
        let mut receipt = format!(
            "Receipt: your order file number {number} ({hash}) was accepted, and took effect after entry {}.",
            stored.after
        );
        if self.is_keyless() {
            receipt += " It was read as:";
            let shown = |line: &String| match line.strip_prefix("say ") {
                Some(_) => "your message".to_owned(),
                None => format!("[{line}]"),
            };
            cover.carried_out = stored.reading.iter().map(shown).collect();
        }
        cover.notice.push(receipt);
    }

    fn footer(&self) -> String {
        if self.view.status != Status::Finished {
            return format!("{MORE} This mail and its game file are for your eyes only.");
        }
        match self.board {
            BoardOffer::Page(page) => format!(
                "{AFTER_THE_END} The page checks the game file too, with nothing installed: choose \"Verify\" at {page}"
            ),
            BoardOffer::Nothing | BoardOffer::Link(_) => AFTER_THE_END.to_owned(),
        }
    }
}

pub(super) fn short_hash(hash: impl Display) -> String {
    hash.to_string()[..HASH_DIGITS].to_owned()
}

pub(super) fn attachment_name(game: &Game, ending: &str) -> String {
    let battle = fold(&game.terms().scenario.name).replace(' ', "-");
    format!("{battle}-{}-{ending}", game.terms().id.short())
}

/// What the last entry's act did, if it has one.
pub(super) fn last_act(game: &Game) -> Option<String> {
    let mut acts = game.file().entries.iter().rev().map(|entry| &entry.act);
    let mut act = acts.next()?.as_ref()?;
    // A key that a player has brought in is followed at once by the `sent` that keeps their deadline.
    if let Act::Sent { .. } = act
        && let Some(Some(key @ Act::Key { .. })) = acts.next()
    {
        act = key;
    }
    let is_announced = act.words(game.terms()).is_some();
    if !is_announced {
        return None;
    }
    for logged in game.public_view().history.into_iter().rev() {
        if let LogEntry::Notice { words, reason, .. } = logged {
            return Some(report::notice(&words, reason.as_deref()));
        }
    }
    None
}

/// A page that steps through the game, as far as one side may know it.
pub fn replay_file(game: &Game, side: Side) -> Result<AttachedFile> {
    let text = board::replay(game, Some(side), Words::Kept)?;
    let name = attachment_name(game, "replay.html");
    Ok(AttachedFile { name, text })
}

/// The sheet of a mail that has no view, for a player who plays by reply.
pub fn blank_sheet() -> Sheet {
    Sheet {
        how: BY_REPLY.to_owned(),
        hints: vec![AFRESH.to_owned()],
    }
}

pub(super) fn sheet(game: &Game, view: &View, to: Player, board: &BoardOffer) -> Sheet {
    let side = game.terms().side(to);
    let mut how = how_to_send(game, view, to, board);
    if view.status == Status::Playing && view.is_asked() && *view.table.question() == Question::Turn
    {
        how = format!("{how} {WHOLE_TURN} {MOVE_AND_MARCH}");
    }
    Sheet {
        how,
        hints: hints(view, side, &|order| game.check(side, order).is_ok()),
    }
}

fn how_to_send(game: &Game, view: &View, to: Player, board: &BoardOffer) -> String {
    if game.terms().kind == GameKind::Direct {
        return "Write your orders in a file. Then `estafette send GAME ORDERS` carries them out and mails your opponent."
            .to_owned();
    }
    if game.terms().players[to].key.is_none() {
        return BY_REPLY.to_owned();
    }
    let on_board = match board {
        BoardOffer::Nothing => return BY_SIGNING.to_owned(),
        BoardOffer::Link(_) => {
            "The button \"Open the board\" signs your orders with your key, and writes the mail."
                .to_owned()
        }
        BoardOffer::Page(page) if view.is_asked() => {
            format!("The page at {page} opens the attached game file, and signs your orders.")
        }
        BoardOffer::Page(_) => {
            "The word \"resend\" brings a button that opens the board, which signs your orders."
                .to_owned()
        }
    };
    format!("{on_board} With the command it goes like this. {BY_SIGNING}")
}
