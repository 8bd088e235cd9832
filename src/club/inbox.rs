//! From the mailbox into `inbox/`, and from there to the desk. A mail leaves `inbox/` only once it has been dealt with.

use super::desk::Arrival;
use super::journal::{Kept, Log, tag};
use super::{Poll, contained, file_name, listing, remove};
use crate::error::{Error, Result};
use crate::mail::{Cursor, Imap, Incoming, MOST_MAIL_BYTES};
use crate::record::Time;
use crate::store::files::{self, Secrecy};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How far before the club began we look, when a folder is read from its start.
const LOOK_BACK: TimeDelta = TimeDelta::days(7);
const TOO_LARGE: &str = "-large";

#[derive(Default, Serialize, Deserialize)]
struct Mailbox {
    /// Older mail is none of ours, and the mailbox may be a player's own with years of it.
    since: Option<Time>,
    cursors: BTreeMap<String, Cursor>,
}

impl Poll<'_> {
    pub(super) fn fetch(&mut self) -> Result<()> {
        let club = self.club;
        let Some(account) = &club.config.imap else {
            self.up_to_date = true;
            return Ok(());
        };
        let failed = |cause: &dyn std::fmt::Display| Error::Refused(format!("IMAP: {cause}"));
        let mut mailbox = Kept::<Mailbox>::load(club.state("mailbox.json"));
        let ours = listing(&club.folder.join("games"), "toml")?
            .into_iter()
            .chain([club.folder.join("club.toml")]);
        let began = || {
            ours.filter_map(|path| path.metadata().ok()?.modified().ok())
                .map(Time::from)
                .fold(self.now, Time::min)
                - LOOK_BACK
        };
        let since = *mailbox.value.since.get_or_insert_with(began);

        let mut imap =
            Imap::connect(account, club.ca.as_deref()).map_err(|cause| failed(&cause))?;
        for folder in account
            .folders
            .clone()
            .map_or_else(|| imap.folders(), Ok)
            .map_err(|cause| failed(&cause))?
        {
            let place = format!("{}@{}/{folder}", account.user, account.host);
            let cursor = mailbox
                .value
                .cursors
                .get(&place)
                .copied()
                .unwrap_or_default();
            let mut count = 0;
            let fetched = imap.fetch(&folder, cursor, since, |mail| {
                count += 1;
                let (received, large) = (
                    mail.received.unwrap_or(self.now).timestamp(),
                    if mail.too_large { TOO_LARGE } else { "" },
                );
                let name = format!(
                    "{received:012}-{count:06}-{}{large}.eml",
                    &tag(&String::from_utf8_lossy(&mail.bytes))[..12]
                );
                files::write(
                    &club.folder.join("inbox").join(name),
                    &mail.bytes,
                    Secrecy::OwnerOnly,
                )?;
                mailbox.value.cursors.insert(place.clone(), mail.cursor);
                Ok(mailbox.save()?)
            });
            fetched.map_err(|cause| failed(&format!("reading {folder}: {cause}")))?;
        }
        imap.close();
        self.up_to_date = true;
        Ok(())
    }

    pub(super) fn take_mail(&mut self) -> Result<()> {
        let mut waiting = listing(&self.club.folder.join("inbox"), "eml")?;
        if waiting.is_empty() {
            return Ok(());
        }
        // The longest record comes first, so that a copy restored from a backup catches up before it signs anything.
        if self.index.games().any(|game| !game.is_refereed()) {
            let entries = |path: &Path| {
                Some(
                    self.arrival(path)
                        .ok()??
                        .mail
                        .game_file()?
                        .matches("\n[[entry]]")
                        .count(),
                )
            };
            waiting.sort_by_cached_key(|path| {
                std::cmp::Reverse(contained(|| Ok(entries(path))).ok().flatten())
            });
        }
        let taken = self.take_each(waiting);
        self.finish_games().and(taken)
    }

    fn take_each(&mut self, mails: Vec<PathBuf>) -> Result<()> {
        let mut seen = Log::load(self.club.state("seen.log"));
        for path in mails {
            let dealt_with = contained(|| match self.arrival(&path)? {
                Some(arrival) if seen.get(&arrival.tag).is_none() => self
                    .attend(&arrival)
                    .and_then(|()| seen.add(&arrival.tag, "-")),
                _ => Ok(()),
            });
            match dealt_with {
                Ok(()) => remove(&path)?,
                Err(error) => {
                    // It may be anyone's orders, unless a damaged game, whose clock stands still, is the cause.
                    self.up_to_date &= !self.index.games().all(|game| game.is_sound());
                    self.trouble(
                        &file_name(&path),
                        &format!(
                            "The mail {} is kept in inbox/, and will be tried again",
                            file_name(&path)
                        ),
                        &error.to_string(),
                    )
                }
            }
        }
        Ok(())
    }

    /// `None` if the file is no mail.
    fn arrival(&self, path: &Path) -> Result<Option<Arrival>> {
        let (name, mut raw) = (
            file_name(path),
            files::read_start(path, MOST_MAIL_BYTES + 1)?,
        );
        // A mail that another program put here is treated as IMAP's would be: only its headers are read.
        let too_large = name.contains(TOO_LARGE) || raw.len() as u64 > MOST_MAIL_BYTES;
        if too_large {
            let headers = raw
                .split_inclusive(|&byte| byte == b'\n')
                .take_while(|line| !line.trim_ascii().is_empty());
            raw.truncate(headers.map(<[u8]>::len).sum());
        }
        let received = name
            .split('-')
            .next()
            .filter(|seconds| seconds.len() == 12)
            .and_then(|seconds| Time::from_timestamp(seconds.parse().ok()?, 0))
            .unwrap_or(self.now);
        Ok(Incoming::parse(&raw).map(|mail| {
            // A second delivery has other trace headers, and the Message-ID alone is anyone's to copy.
            let tag = tag(&format!(
                "{:?}",
                (
                    &mail.id,
                    &mail.from,
                    mail.date,
                    &mail.subject,
                    &mail.body,
                    &mail.attachments
                )
            ));
            Arrival {
                mail,
                raw,
                tag,
                received,
                too_large,
            }
        }))
    }
}
