//! What a forfeit needs, and the ways in which that can be lacking.

use crate::club::time::show_time;
use crate::engine::record::Time;

/// A forfeit discloses both armies and can't be undone. So a deadline is enforced only when each of these is known to
/// hold, and not merely because nothing is known to be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForfeitCondition {
    /// The mail that asks the player went out and has not bounced, and no other to them in this game is waiting.
    MailDelivered,
    /// A last call went out at or after the deadline, and the grace has run since.
    LastCall,
    /// The mailbox has been read to its end, and no mail that is kept or can't be fetched may be theirs.
    MailboxRead,
    /// The game file is the latest that this club wrote, and no other holds another history. `games/history.rs` sees to
    /// it.
    LatestFile,
    /// The host's clock can be believed. `time.rs` sees to it.
    TimeBelieved,
}

/// Why a player's clock can't be started, or their deadline enforced.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    MailWaiting,
    /// The end is not known until the moderator has been told.
    Bounced {
        until: Option<Time>,
    },
    Delayed {
        until: Option<Time>,
    },
    MailboxUnread,
    MailKept,
    /// A mail that may be theirs can't be fetched, and no last call has asked for it again.
    MailUnfetched,
    /// Another game shows that the whole club was restored from a backup.
    Restored,
    TimeDoubted,
}

impl Hold {
    pub fn condition(&self) -> ForfeitCondition {
        match self {
            Hold::MailWaiting | Hold::Bounced { .. } | Hold::Delayed { .. } => {
                ForfeitCondition::MailDelivered
            }
            Hold::MailboxUnread | Hold::MailKept | Hold::MailUnfetched => {
                ForfeitCondition::MailboxRead
            }
            Hold::Restored => ForfeitCondition::LatestFile,
            Hold::TimeDoubted => ForfeitCondition::TimeBelieved,
        }
    }

    /// `name` is the player's.
    pub fn words(&self, name: &str) -> String {
        let ends = |until: &Option<Time>| match until {
            Some(time) => format!(" (that counts until {})", show_time(*time)),
            None => String::new(),
        };
        match self {
            Hold::MailWaiting => format!("the mail to {name} has not gone out"),
            Hold::Bounced { until } => format!("mail to {name} has bounced{}", ends(until)),
            Hold::Delayed { until } => {
                format!("mail to {name} is delayed on its way{}", ends(until))
            }
            Hold::MailboxUnread => "the mailbox has not been read to its end".to_owned(),
            Hold::MailKept => format!("a mail in inbox/ may be from {name}"),
            Hold::MailUnfetched => format!("a mail that can't be fetched may be from {name}"),
            Hold::Restored => {
                "the club seems to have been restored, which may have lost orders".to_owned()
            }
            Hold::TimeDoubted => "this machine's clock has jumped".to_owned(),
        }
    }

    /// What the moderator can do about it.
    pub fn advice(&self) -> &'static str {
        match self {
            Hold::MailWaiting => {
                "See why mail is not going out: `estafette club test`, and the limits in club.toml."
            }
            Hold::Bounced { .. } => {
                "Ask the player for an address that works, and give it with `estafette league address` or `estafette moderate GAME address`."
            }
            Hold::Delayed { .. } => "Nothing need be done: the mail will arrive or bounce.",
            Hold::MailboxUnread => "See why the mailbox can't be read: `estafette club test`.",
            Hold::MailKept => "Mend what the earlier report of that mail names.",
            Hold::MailUnfetched => {
                "Nothing need be done: the player is asked to send their orders again."
            }
            Hold::Restored => "Put back the later files, or run `estafette club resume`.",
            Hold::TimeDoubted => "Set this machine's clock right.",
        }
    }
}
