//! `estafette rule`: clauses of the rules.

use crate::cli::error::PlayerCommandError;
use crate::cli::terminal::print;
use crate::engine::rules::Clause;
use crate::error::Result;
use crate::text::join;

const WIDTH: usize = 79;

/// Look up a rule, by its number or by a word
#[derive(clap::Args)]
#[command(after_help = "Example: estafette rule 5.7")]
pub struct Args {
    /// A clause such as 5.7, a section such as 9, or words such as retreat
    #[arg(required = true)]
    what: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let words = self.what.join(" ");
        let clauses = Clause::find(&words, None);
        if clauses.is_empty() {
            return Err(PlayerCommandError::NoSuchRule { words }.into());
        }
        let paragraphs = clauses
            .iter()
            .map(|clause| textwrap::fill(&clause.to_string(), WIDTH));
        print(join(paragraphs, "\n\n") + "\n")
    }
}
