//! What the club remembers of each game, so that it notices when the files say something else.

use super::direct::Resends;
use crate::club::clocks::HoldNote;
use crate::engine::crypto::Digest;
use crate::engine::record::Time;
use crate::store::latest::Progress;
use crate::text::list;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KnownGames {
    pub by_code: BTreeMap<String, KnownGame>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KnownGame {
    /// The file that is played on.
    pub file: String,
    pub is_direct: bool,
    /// The furthest that the club has seen it get.
    pub progress: Progress,
    pub head: Option<Digest>,
    /// Whether its end has been reported to the moderator.
    pub is_over: bool,
    /// Whether its file has been taken away for good.
    pub is_gone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<FileFault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<HoldNote>,
    /// When the moderator last chose to play on from an older file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resends: Option<Resends>,
}

/// While a game has one, nothing is signed in it, and its mail is kept.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FileFault {
    pub kind: FileFaultKind,
    pub since: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileFaultKind {
    /// With the cause.
    Unreadable(String),
    Missing,
    /// These files don't have one history, among themselves or with the club's own copy.
    Forked(Vec<String>),
    /// The file is older than what the club wrote, and the club's own copy is no better.
    Behind,
    /// A player has answered a mail of a later position than the club's files have.
    Restored,
    /// A player has answered a mail of a game that the club's files don't have at all.
    NeverSeen,
}

impl KnownGames {
    pub fn get(&self, code: &str) -> Option<&KnownGame> {
        self.by_code.get(code)
    }

    /// The furthest that the club has seen a game get.
    pub fn progress(&self, code: &str) -> Progress {
        self.get(code)
            .map(|known| known.progress)
            .unwrap_or_default()
    }

    /// The name of the file that a game was last played on.
    pub fn usual_file(&self, code: &str) -> Option<String> {
        let file = self.get(code)?.file.clone();
        (!file.is_empty()).then_some(file)
    }

    /// Whether any game shows that the whole club was restored. Then every other may have lost turns too.
    pub fn show_a_restore(&self) -> bool {
        let mut faults = self
            .by_code
            .values()
            .filter_map(|known| known.fault.as_ref());
        faults.any(|fault| {
            matches!(
                fault.kind,
                FileFaultKind::Restored | FileFaultKind::NeverSeen
            )
        })
    }

    pub fn get_or_add(&mut self, code: &str) -> &mut KnownGame {
        self.by_code.entry(code.to_owned()).or_default()
    }

    /// After the host's clock has been set back, no wait may count from a time that is still to come.
    pub fn forget_times_after(&mut self, now: Time) {
        for known in self.by_code.values_mut() {
            if let Some(fault) = &mut known.fault {
                fault.since = fault.since.min(now);
            }
            if let Some(hold) = &mut known.hold {
                hold.since = hold.since.min(now);
            }
            if let Some(resends) = &mut known.resends {
                resends.last_sent = resends.last_sent.min(now);
            }
            known.resumed = known.resumed.map(|resumed| resumed.min(now));
        }
    }
}

impl FileFaultKind {
    /// Whether it is the same trouble, whatever its details.
    pub fn is_like(&self, other: &FileFaultKind) -> bool {
        match self {
            FileFaultKind::Unreadable(_) => matches!(other, FileFaultKind::Unreadable(_)),
            FileFaultKind::Forked(_) => matches!(other, FileFaultKind::Forked(_)),
            _ => self == other,
        }
    }

    pub fn words(&self) -> String {
        match self {
            FileFaultKind::Unreadable(cause) => {
                format!("its file is DAMAGED, or can't be used ({cause})")
            }
            FileFaultKind::Missing => "its file is MISSING from games/".to_owned(),
            FileFaultKind::Forked(files) if files.len() > 1 => {
                format!("{} hold two histories of it", list(files, "and"))
            }
            FileFaultKind::Forked(files) => format!(
                "{} holds another history than the club wrote",
                list(files, "and")
            ),
            FileFaultKind::Behind => {
                "its file is older than the one that the club wrote".to_owned()
            }
            FileFaultKind::Restored => {
                "a player has answered a later mail than its file knows of, so the club seems \
                 to have been restored from a backup"
                    .to_owned()
            }
            FileFaultKind::NeverSeen => {
                "a player has answered a mail of it, but the club has no such game, and seems \
                 to have been restored from a backup"
                    .to_owned()
            }
        }
    }

    /// What the moderator can do, and what happens if they do nothing.
    pub fn advice(&self) -> &'static str {
        match self {
            FileFaultKind::Unreadable(_) => {
                "Mend that, or put back a copy of the file. Its mail is kept until then."
            }
            FileFaultKind::Missing => {
                "Put the file back, or make it again with `estafette recover`: its mail is kept until then. If you took it away on purpose, run `estafette club \
                 resume`, or wait 14 days. A season's game that is lost needs `estafette league award`."
            }
            FileFaultKind::Forked(_) => {
                "Leave in games/ only the file that the players have seen. If it is still held then, run `estafette \
                 club resume`. If you do nothing, in 14 days the club goes on from the last file that it wrote itself, \
                 if it has that."
            }
            FileFaultKind::Restored => {
                "If you have later copies of games/, league/ and members.toml, put them back. Otherwise run `estafette \
                 club resume`: the later turns are then lost, and all players get their views and fresh deadlines. \
                 Their own copies will show a second history. Until then no round opens, and nobody forfeits."
            }
            FileFaultKind::Behind => {
                "If you have a later copy of the file, put it in games/. Otherwise tell the players, and run \
                 `estafette club resume`: the later turns are then lost, and the players get their views and fresh \
                 deadlines. Their own copies will show a second history."
            }
            FileFaultKind::NeverSeen => {
                "If you have the file, put it in games/. Otherwise run `estafette club resume`. Until then, or for 14 \
                 days, no round opens, and nobody forfeits."
            }
        }
    }
}
