//! Signing a moderator's act, or a player's leave.

use super::keeper::Keeper;
use super::{Entrant, Game, ModerationError, Moment};
use crate::engine::crypto::{Key, PublicKey, Seed};
use crate::engine::record::{
    Act, ActError, Entry, GameKind, LONGEST_REASON, Letter, Party, Period, Player, Time,
};
use crate::error::Result;
use crate::text::one_line;

/// An [`Act`] as it is asked for: with the addresses and time zones that stay out of the record.
#[derive(Clone)]
pub enum Moderation {
    Extend(Player, Period),
    Leave(Player, Period),
    Pause,
    Resume,
    Replace(Player, Entrant),
    Key(Player, Option<PublicKey>),
    /// With the new mailbox.
    Address(Player, String),
    /// With the winner, or `None` for a draw.
    Rule(Option<Player>),
    Forfeit(Player),
    Annul,
}

/// Where a player's mail is to go.
#[derive(Clone, Copy)]
struct Redirection<'a> {
    player: Player,
    mailbox: &'a str,
}

impl Moderation {
    fn act(&self) -> Act {
        match *self {
            Moderation::Extend(player, by) => Act::Extend { player, by },
            Moderation::Leave(player, length) => Act::Leave { player, length },
            Moderation::Pause => Act::Pause,
            Moderation::Resume => Act::Resume,
            Moderation::Replace(player, ref successor) => Act::Replace {
                player,
                name: successor.name.clone(),
                key: successor.key,
            },
            Moderation::Key(player, key) => Act::Key { player, key },
            Moderation::Address(player, _) => Act::Address { player },
            Moderation::Rule(winner) => Act::Rule { winner },
            Moderation::Forfeit(player) => Act::Forfeit { player },
            Moderation::Annul => Act::Annul,
        }
    }

    fn redirection(&self) -> Option<Redirection<'_>> {
        match *self {
            Moderation::Replace(player, ref successor) => {
                let mailbox = successor.mailbox.as_deref()?;
                Some(Redirection { player, mailbox })
            }
            Moderation::Address(player, ref mailbox) => Some(Redirection { player, mailbox }),
            _ => None,
        }
    }
}

impl Game {
    /// Signs a moderator's act, or a player's leave, and tells both players. A refusal changes nothing.
    pub fn moderate(
        &mut self,
        what: &Moderation,
        reason: Option<&str>,
        key: &Key,
        when: Moment,
    ) -> Result<()> {
        if self.terms().kind == GameKind::Direct {
            return Err(ModerationError::GameIsDirect.into());
        }
        let act = what.act();
        let reason = reason.map(one_line);
        let redirection = what.redirection();

        // A command or a mail that is tried again after a crash does nothing twice.
        let is_signed = self.has_signed(&act, reason.as_deref(), when.arrived);
        if is_signed && redirection.is_none_or(|redirection| self.is_in_force(redirection)) {
            return Ok(());
        }
        if let Some(reason) = &reason {
            check_public(reason)?;
        }
        if redirection.is_some_and(|redirection| self.leads_to_opponent(redirection)) {
            return Err(ModerationError::OpponentsAddress.into());
        }

        self.enact(act.clone(), reason, key, when.arrived)?;

        if let Some(Redirection { player, mailbox }) = redirection {
            self.redirect_mail(player, mailbox, when.now);
        }
        if let Moderation::Replace(player, successor) = what {
            self.set_zone(*player, successor.zone);
        }
        for player in Player::BOTH {
            self.owe(player, letter_about(&act, player), when.now);
        }
        self.let_bot_play(self.keeper_with(key)?, when)
    }

    /// Gives the referee a new key, and both seats new seeds. Both players get their view, with a new reply code.
    pub fn rekey(&mut self, reason: Option<&str>, old: &Key, new: &Key, now: Time) -> Result<()> {
        if self.terms().kind == GameKind::Direct {
            return Err(ModerationError::GameIsDirect.into());
        }
        let reason = reason.map(one_line);
        if let Some(reason) = &reason {
            check_public(reason)?;
        }
        let act = Act::Rekey { key: new.public() };
        self.enact_and_hand_to(act, reason, old, new, now)?;
        for player in Player::BOTH {
            self.owe(player, Letter::View, now);
        }
        Ok(())
    }

    fn has_signed(&self, act: &Act, reason: Option<&str>, time: Time) -> bool {
        self.file.entries.iter().any(|entry| {
            entry.time == Some(time)
                && entry.act.as_ref() == Some(act)
                && self.reason_of(entry).as_deref() == reason
        })
    }

    /// In plain words, if the entry has one and this copy has not left it out.
    pub fn reason_of(&self, entry: &Entry) -> Option<String> {
        self.file.lexicon().text(entry.reason.as_ref()?)
    }

    fn is_in_force(&self, redirection: Redirection) -> bool {
        self.file.mail.of(Party::Player(redirection.player)) == Some(redirection.mailbox)
    }

    fn leads_to_opponent(&self, redirection: Redirection) -> bool {
        let opponent = Party::Player(redirection.player.other());
        let theirs = self.file.mail.of(opponent);
        theirs.is_some_and(|theirs| bare_address(theirs) == bare_address(redirection.mailbox))
    }

    /// Signs an entry with this act, and whatever steps the seats can then take. A refusal changes nothing.
    pub(super) fn enact(
        &mut self,
        act: Act,
        reason: Option<String>,
        key: &Key,
        time: Time,
    ) -> Result<()> {
        self.enact_and_hand_to(act, reason, key, key, time)
    }

    /// `next_key` is the referee's after the act. It signs the seats, and any new seeds derive from it.
    fn enact_and_hand_to(
        &mut self,
        act: Act,
        reason: Option<String>,
        key: &Key,
        next_key: &Key,
        time: Time,
    ) -> Result<()> {
        let keeper = self.keeper_with(key)?;
        let allowed = self.play.ledger.check_act(&act, reason.as_deref(), time);
        allowed.map_err(ModerationError::Act)?;

        let mut entry = self.next_entry(keeper, time);
        entry.act = Some(act);
        let mut next = self.clone();
        entry.reason = reason.map(|reason| next.seal_reason(reason, time, key));
        for player in self.play.ledger.reseeded_by(&entry) {
            let seed = next.add_seed(player, next_key);
            entry.seeds.push(seed.commitment(self.terms().id, player));
        }
        next.add_entry(entry, keeper)?;
        next.file.tidy_words();
        next.sign_seats(Keeper {
            party: keeper.party,
            key: next_key,
        });
        *self = next;
        Ok(())
    }

    /// Gives what is to be signed for it.
    fn seal_reason(&mut self, reason: String, time: Time, key: &Key) -> String {
        let Some(words) = self.sealer(key).salted(reason.clone(), time) else {
            return reason;
        };
        let seal = words.seal(self.terms().id);
        self.file.words.push(words);
        seal
    }

    /// It derives from the referee's key, so no player can find it, and a referee that acts again after a restore signs
    /// the same entry.
    fn add_seed(&mut self, player: Player, key: &Key) -> Seed {
        let secrets = key.secrets(self.terms().id);
        let seed = Seed::from(secrets.derive("reseed", &[&player, &self.head()]));
        if let Some(seat) = self.seat_mut(player) {
            seat.later_seeds.push(seed.clone());
        }
        if let Some(runner) = &mut self.play.runners[player] {
            runner.later_seeds.push_back(seed.clone());
        }
        seed
    }

    /// Whether a player has been replaced.
    pub fn changed_hands(&self) -> bool {
        self.file
            .entries
            .iter()
            .any(|entry| matches!(entry.act, Some(Act::Replace { .. })))
    }

    /// What the acts, bids and take-backs did that followed so many entries.
    pub fn announcements_after(&self, entries: usize) -> impl Iterator<Item = &str> {
        let all = self.play.ledger.moderation.announcements.iter();
        let later = all.filter(move |announcement| announcement.entry > entries);
        later.map(|announcement| announcement.words.as_str())
    }

    /// What the latest of the acts that have words did.
    pub fn last_act_words(&self) -> Option<&str> {
        let last = self.play.ledger.moderation.announcements.last()?;
        Some(&last.words)
    }
}

/// A result or a new start is told with the whole view; the rest needs no picture.
fn letter_about(act: &Act, reader: Player) -> Letter {
    let is_about_time = matches!(act, Act::Extend { .. } | Act::Leave { .. } | Act::Pause);
    let is_about_opponent = act.handovers() == [reader.other()];
    if is_about_time || is_about_opponent {
        Letter::Notice
    } else {
        Letter::View
    }
}

/// For a change to many games, which a reason that one of them refused would leave unfinished.
pub fn check_reason(reason: &str) -> Result<()> {
    if !(1..=LONGEST_REASON).contains(&reason.chars().count()) {
        return Err(ModerationError::Act(ActError::BadReason).into());
    }
    check_public(reason)
}

/// A reason is signed for good, and may come to stand on the league's site.
pub fn check_public(reason: &str) -> Result<()> {
    if reason.split_whitespace().any(looks_like_address) {
        return Err(ModerationError::AddressInReason.into());
    }
    Ok(())
}

fn looks_like_address(word: &str) -> bool {
    word.split_once('@')
        .is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

/// The address of `Name <address>`, in lower case.
fn bare_address(mailbox: &str) -> String {
    let address = match mailbox.rsplit_once('<') {
        Some((_name, address)) => address,
        None => mailbox,
    };
    address.trim_end_matches('>').to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_may_have_an_at_sign_but_no_address() {
        assert!(check_public("Back @ 9.30, as @ann.b said").is_ok());
        let failure = check_public("Asked by ann@game.test").unwrap_err();
        let cause = failure.cause::<ModerationError>();
        assert!(matches!(cause, Some(ModerationError::AddressInReason)));
    }

    #[test]
    fn a_mailbox_is_known_by_its_address_alone() {
        assert_eq!(bare_address("Ann <3 <Ann@Game.test>"), "ann@game.test");
        assert_eq!(bare_address("ann@game.test"), "ann@game.test");
    }
}
