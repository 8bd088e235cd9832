//! The one error type that leaves the library.

use crate::orders::{Problem, Problems};
use crate::scenario::Fault;
use crate::text::count;
use std::path::Path;

/// Why something was not done. Its text is meant for a player to read, and may be reworded in any release.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input was understood, and is not allowed. Nothing has changed.
    #[error("{0}")]
    Refused(String),
    /// An opponent's record is validly signed, and false. Nothing has changed.
    #[error("{0}")]
    Lie(String),
    /// A file can't be read or written, or the request makes no sense. Nothing has changed.
    #[error("{0}")]
    Unusable(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The exit status of the command line.
    pub fn status(&self) -> u8 {
        match self {
            Error::Refused(_) | Error::Lie(_) => 1,
            Error::Unusable(_) => 2,
        }
    }

    /// Adds a line on what to do now.
    pub(crate) fn advising(mut self, advice: &str) -> Error {
        let (Error::Refused(words) | Error::Lie(words) | Error::Unusable(words)) = &mut self;
        *words = format!("{words}\n{advice}");
        self
    }

    /// `prefix` stands before each fault's line.
    pub(crate) fn faulty_scenario(prefix: &str, faults: &[Fault]) -> Error {
        let lines: String = faults
            .iter()
            .map(|fault| format!("\n{prefix}line {}: {}", fault.line, fault.message))
            .collect();
        Error::Refused(format!(
            "this scenario has {}{lines}",
            count(faults.len(), "fault")
        ))
    }

    pub(crate) fn file(doing: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
        Error::Unusable(format!("can't {doing} {}: {cause}", path.display()))
    }
}

pub(crate) fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Refused(message.into()))
}

pub(crate) fn unusable<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Unusable(message.into()))
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Error {
        let mut words =
            format!("these orders are refused, and none of them has been carried out\n{problems}");
        for clause in problems.clauses() {
            words += &format!("\n{clause}");
        }
        Error::Refused(words)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Problems::from(problem).into()
    }
}
