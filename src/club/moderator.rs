//! A moderator's acts on a game: reading them, and carrying them through the club.

use super::index::Summary;
use super::{Poll, file_name, remove};
use crate::adjudicator::{Entrant, Game, Moderation, Moment};
use crate::crypto::PublicKey;
use crate::error::{Error, Result, refuse};
use crate::mail::{Envelope, address, mailbox};
use crate::record::{Party, Player, Terms};
use crate::scenario::Side;
use crate::text::{fold, list};
use lettre::message::Mailbox;

/// Each act, as it is written after the game.
pub const ACTS: [&str; 10] = [
    "extend PLAYER 2 days",
    "leave PLAYER 5 days",
    "pause",
    "resume",
    "replace PLAYER Name <address> [KEY]",
    "key PLAYER KEY|none",
    "address PLAYER ADDRESS",
    "rule PLAYER|draw",
    "forfeit PLAYER",
    "annul",
];

/// Reads an act, such as `extend french 2 days`. A player goes by side, or by a word of their name.
pub fn read_act(text: &str, terms: &Terms) -> Result<Moderation> {
    let words: Vec<_> = text.split_whitespace().collect();
    let verb = fold(words.first().unwrap_or(&""));
    let Some(form) = ACTS
        .into_iter()
        .find(|form| form.split(' ').next() == Some(&verb))
    else {
        return refuse(format!(
            "{verb:?} is not one of a moderator's acts: {}",
            list(ACTS.map(|form| format!("`{form}`")), "and")
        ));
    };
    let rest = words.get(2..).unwrap_or_default().join(" ");
    let (player, period) = (
        || read_player(words[1], terms),
        || {
            rest.trim_start_matches("by ")
                .parse()
                .map_err(Error::Refused)
        },
    );
    Ok(match (verb.as_str(), words.len()) {
        ("extend", 3..) => Moderation::Extend(player()?, period()?),
        ("leave", 3..) => Moderation::Leave(player()?, period()?),
        ("pause", 1) => Moderation::Pause,
        ("resume", 1) => Moderation::Resume,
        ("replace", 3..) => {
            Moderation::Replace(player()?, read_entrant(rest.trim_start_matches("with "))?)
        }
        ("key", 3..) => Moderation::Key(
            player()?,
            (fold(&rest) != "none")
                .then(|| read_key(&rest))
                .transpose()?,
        ),
        ("address", 3..) => Moderation::Address(player()?, read_mailbox(&rest)?.to_string()),
        ("rule", 2) => Moderation::Rule((fold(words[1]) != "draw").then(player).transpose()?),
        ("forfeit", 2) => Moderation::Forfeit(player()?),
        ("annul", 1) => Moderation::Annul,
        _ => return refuse(format!("write it like `{form}`")),
    })
}

fn read_player(word: &str, terms: &Terms) -> Result<Player> {
    let word = fold(word);
    let side = Side::BOTH
        .into_iter()
        .find(|side| [side.adjective(), side.people()].map(fold).contains(&word));
    let named = |&player: &Player| {
        fold(&terms.players[player].name)
            .split(' ')
            .any(|part| part == word)
    };
    match (
        side,
        &Player::BOTH.into_iter().filter(named).collect::<Vec<_>>()[..],
    ) {
        (Some(side), _) if !terms.bidding => Ok(terms.player(side)),
        (_, &[player]) => Ok(player),
        _ => {
            let names = list(
                Player::BOTH.map(|player| terms.name(Party::Player(player))),
                "and",
            );
            refuse(format!(
                "{word:?} doesn't tell which player is meant: they are {names}"
            ))
        }
    }
}

/// A slip is a refusal: any other error would keep the moderator's mail in `inbox/` for good.
fn read_mailbox(text: &str) -> Result<Mailbox> {
    mailbox(text).or_else(|error| refuse(error.to_string()))
}

fn read_key(text: &str) -> Result<PublicKey> {
    text.parse()
        .or_else(|error| refuse(format!("that key can't be used: {error}")))
}

fn read_entrant(text: &str) -> Result<Entrant> {
    let (who, key) = text
        .rfind("ssh-")
        .filter(|&at| text[..at].contains('@'))
        .map_or((text, ""), |at| text.split_at(at));
    let mailbox = read_mailbox(who)?;
    let Some(name) = mailbox.name.clone().filter(|name| !name.contains('@')) else {
        return refuse(
            "a replacement needs a name, which is public: write it like `Ann Sample <ann@example.org>`",
        );
    };
    Ok(Entrant {
        name,
        mailbox: Some(mailbox.to_string()),
        key: (!key.is_empty()).then(|| read_key(key)).transpose()?,
        zone: None,
    })
}

impl Poll<'_> {
    /// Opens a game, changes it and saves it.
    pub(super) fn change<T>(
        &mut self,
        summary: &Summary,
        change: impl FnOnce(&mut Game) -> Result<T>,
    ) -> Result<T> {
        let mut held = self.club.hold(summary)?;
        let mut game = held.open(&self.club.key)?;
        let done = change(&mut game)?;
        if let Some(former) = &game.file().mail.former {
            self.recall(summary, &address(former)?)?;
        }
        held.save(&mut game, &self.club.key).map(|()| done)
    }

    /// A view that is still waiting must not go to an address that has lost its seat.
    fn recall(&self, game: &Summary, former: &str) -> Result<()> {
        for path in self
            .unsent()?
            .into_iter()
            .filter(|path| !file_name(path).ends_with("-former.eml"))
        {
            // The Message-ID of a view or an answer has its reply code, which starts with the game's.
            let envelope = std::fs::read(&path)
                .ok()
                .and_then(|mail| Envelope::of(&mail));
            if envelope.is_some_and(|mail| {
                mail.to.eq_ignore_ascii_case(former) && mail.id.contains(&game.id)
            }) {
                remove(&path)?;
            }
        }
        Ok(())
    }

    /// Carries out an act on the game whose id starts so. A player's new address or key also goes into their other
    /// running games, and their membership.
    pub fn moderate(
        &mut self,
        id: &str,
        act: &str,
        reason: Option<&str>,
        when: Moment,
    ) -> Result<String> {
        // A pause would otherwise charge a player for the time since the last poll.
        self.credit_downtime()?;
        let Some(summary) = self.index.find(&id.to_lowercase()).cloned() else {
            return refuse(format!("no game here has the code {id:?}"));
        };
        let (key, mut members) = (&self.club.key, self.club.members()?);
        let mut act = read_act(act, self.club.hold(&summary)?.open(key)?.terms())?;
        let (mut seats, mut member) = (vec![(summary.clone(), Player::One)], None);
        match &mut act {
            Moderation::Replace(_, new) => {
                let address = address(new.mailbox.as_deref().unwrap_or_default())?;
                self.club.check_may_play(&address)?;
                let known = members.at(&address);
                (new.key, new.zone) = (
                    new.key.or(known.and_then(|member| member.key)),
                    known.and_then(|member| member.zone),
                );
            }
            Moderation::Address(player, _) | Moderation::Key(player, _) => {
                let old = summary.addresses[*player].clone().unwrap_or_default();
                let others = self
                    .index
                    .seats_of(&old)
                    .into_iter()
                    .filter(|(game, _)| !game.finished && game.id != summary.id);
                seats = others.chain([(summary.clone(), *player)]).collect();
                member = members.at(&old).cloned();
            }
            _ => {}
        }
        if let Moderation::Address(_, new) = &act {
            self.club.check_may_play(&address(new)?)?;
        }
        let updated = member.map(|mut member| {
            match &act {
                Moderation::Address(_, new) => member.address = address(new)?,
                Moderation::Key(_, new) => member.key = *new,
                _ => {}
            }
            members.put(member).map(drop)
        });
        let updated = updated.transpose()?;
        let apply = |game: &mut Game, seat: Player| {
            let mut act = act.clone();
            if let Moderation::Address(player, _) | Moderation::Key(player, _) = &mut act {
                *player = seat;
            }
            game.moderate(&act, reason, key, when)
        };
        // It is done in every game or in none. The game that was named comes last, since after a crash that one tells
        // whose address it was.
        seats
            .iter()
            .try_for_each(|(game, seat)| apply(&mut self.club.hold(game)?.open(key)?, *seat))?;
        updated.map_or(Ok(()), |()| self.club.save_members(&members))?;
        seats
            .iter()
            .try_for_each(|(game, seat)| self.change(game, |game| apply(game, *seat)))?;
        self.finish_games()?;
        Ok(format!(
            "Done in {}, and the players are told.",
            list(
                seats.iter().map(|(game, _)| format!("game {}", game.id)),
                "and"
            )
        ))
    }
}
