//! A reply to a mail from before the referee changed its key. Nothing in it is done, and its player is told why.

use super::{PlayerMail, is_from_opponent};
use crate::club::ClubContext;
use crate::club::games::SeatOnFile;
use crate::club::intake::MOST_TOKENS;
use crate::club::keys::has_rekeyed_since;
use crate::mail::Incoming;

pub const REFUSAL: &str = "the referee has changed its key since the mail that you answered, so that mail's reply code \
    no longer counts, and nothing in yours was done. The change set any deadline afresh. Send your orders again, as \
    a reply to the latest mail of your game; the word \"resend\" brings it again";

/// Whether it has a reply code of this seat that claims to be from before a change of key.
pub fn has_old_code(mail: &PlayerMail) -> bool {
    let game = &mail.open.game;
    let code = game.terms().id.short();
    let mut tokens = mail.arrival.mail.tokens().take(MOST_TOKENS);
    tokens.any(|token| {
        token.game == code && token.player == mail.player && has_rekeyed_since(game, token.after)
    })
}

/// The seat whose mail it answers, by an old key's bookmark. That finds a player who writes from another address. It
/// is a hint like an address, since the key may have been stolen.
pub fn seat_by_old_bookmark(context: &ClubContext, mail: &Incoming) -> Option<SeatOnFile> {
    let bookmark = mail.bookmarks().next()?;
    if !context.club.has_old_key_of(&bookmark) {
        return None;
    }
    let game = context.games.sound(&bookmark.game)?.clone();
    let player = bookmark.reader;
    if !game.is_refereed() || is_from_opponent(mail, &game, player) {
        return None;
    }
    Some(SeatOnFile { game, player })
}
