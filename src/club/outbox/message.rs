//! The words of a mail that is the club's own, and no view of a game.

use crate::adjudicator::{Checked, Game};
use crate::engine::rules::Clause;
use crate::engine::scenario::Board;
use crate::error::{Failure, Result};
use crate::league::Standings;
use crate::mail::{AttachedFile, AttachedMap, MailBuilder};
use crate::report;
use crate::text::capital;
use std::fmt::Display;

#[derive(Default)]
pub struct Message {
    pub heading: String,
    /// A paragraph each.
    pub notice: Vec<String>,
    /// Lines that are shown as they are.
    pub details: Vec<String>,
    pub maps: Vec<AttachedMap>,
    pub files: Vec<AttachedFile>,
    /// A secret for `confirm` to quote.
    pub code: Option<String>,
    /// Whether it says that what was asked for was not done.
    pub is_refusal: bool,
    /// Only for a player's address on file.
    pub board_link: Option<String>,
}

/// Lines for [`Message::details`], as a list.
pub fn bullets<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| format!("- {item}")).collect()
}

impl Message {
    pub fn new(heading: &str, notice: &str) -> Message {
        Message {
            notice: vec![notice.to_owned()],
            ..Message::headed(heading)
        }
    }

    pub fn headed(heading: &str) -> Message {
        Message {
            heading: heading.to_owned(),
            ..Message::default()
        }
    }

    /// A paragraph with no heading, to be appended to another message.
    pub fn paragraph(notice: &str) -> Message {
        Message::new("", notice)
    }

    pub fn not_done(heading: &str, notice: &str) -> Message {
        Message {
            is_refusal: true,
            ..Message::new(heading, notice)
        }
    }

    /// The first line of `cause` becomes the notice, and any others the details.
    pub fn refusal(cause: &str) -> Message {
        let (first, rest) = cause.split_once('\n').unwrap_or((cause, ""));
        let again = if rest.is_empty() {
            ""
        } else {
            " Mend what is listed below, and send all of them again."
        };
        Message {
            details: rest.lines().map(str::to_owned).collect(),
            ..Message::not_done("Refused", &format!("{}.{again}", capital(first)))
        }
    }

    pub fn of_error(error: &Failure) -> Message {
        Message::refusal(&error.to_string())
    }

    /// A dry run. `then` says how to go on.
    pub fn reading(game: &Game, checked: Result<Checked>, then: &str) -> Message {
        let reading = checked.and_then(|checked| {
            let view = game.view(Some(checked.side))?;
            Ok(report::reading(&view, &checked.program, &checked.review))
        });
        let notice = format!("Your orders are legal, and are read back below. {then}");
        match reading {
            Ok(details) => Message {
                details,
                ..Message::new("Checked, but NOT yet carried out", &notice)
            },
            Err(refusal) => Message::of_error(&refusal),
        }
    }

    pub fn standings(standings: &Standings) -> Message {
        let mut details = standings.lines();
        details.push(standings.method());
        let csv = AttachedFile {
            name: "standings.csv".to_owned(),
            text: standings.csv(),
        };
        let json = AttachedFile {
            name: "standings.json".to_owned(),
            text: standings.json(),
        };
        Message {
            details,
            files: vec![csv, json],
            ..Message::new("Standings", &format!("{}.", standings.heading()))
        }
    }

    pub fn already_done() -> Message {
        let notice = "These orders were accepted earlier, and nothing has been done twice. The word \"resend\" brings your latest view.";
        Message::new("Already carried out", notice)
    }

    pub fn rule(what: &str, board: Option<&Board>) -> Message {
        let clauses = Clause::find(what, board);
        if !clauses.is_empty() {
            let mut notice: Vec<_> = clauses.iter().map(ToString::to_string).collect();
            if let Some(board) = board
                && clauses.iter().all(|clause| clause.is_about_victory())
            {
                let terms = report::terms_of_battle(board).join(" ");
                let lead =
                    "These are your game's own figures, which hold wherever a rule names others.";
                notice.insert(0, format!("{lead} {terms}"));
            }
            return Message {
                notice,
                ..Message::headed("The rules")
            };
        }
        let mut notice = "Ask for a rule by its number or by a word, as in \"rule 5.7\" or \"rule retreat\". These are the sections:".to_owned();
        if !what.is_empty() {
            notice.insert_str(
                0,
                "No rule fits that. For orders and doctrines, send \"help\". ",
            );
        }
        Message {
            details: bullets(Clause::sections()),
            ..Message::new("The rules", &notice)
        }
    }

    pub fn help() -> Message {
        let lines = include_str!("../../../templates/help.txt").lines();
        Message {
            details: lines.map(str::to_owned).collect(),
            ..Message::headed("How to play by mail")
        }
    }

    /// Adds all of another message but its heading.
    pub fn append(&mut self, other: Message) {
        self.notice.extend(other.notice);
        self.details.extend(other.details);
        self.maps.extend(other.maps);
        self.files.extend(other.files);
    }

    pub fn is_empty(&self) -> bool {
        self.notice.is_empty() && self.details.is_empty() && self.maps.is_empty()
    }

    /// `about` is the game's name, or the club's.
    pub fn fill(self, builder: &mut MailBuilder, about: &str) {
        builder.subject = format!("[{about}] {}", self.heading);
        builder.maps = self.maps;
        builder.files = self.files;
        builder.cover.heading = self.heading;
        builder.cover.board_link = self.board_link;
        builder.cover.notice = self.notice;
        builder.cover.details = self.details;
    }
}
