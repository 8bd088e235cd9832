use super::common::flags::Reader;
use super::common::output::Output;
use crate::error::Result;
use crate::store;
use std::path::PathBuf;

/// Write one side's copy of the game file, or a spectator's
#[derive(clap::Args)]
#[command(after_help = "Example: estafette export game.toml --as public -o public.toml")]
pub struct Args {
    /// Any copy of the game
    game: PathBuf,
    /// Whose copy to write
    #[arg(long = "as", value_enum, value_name = "SIDE", ignore_case = true)]
    reader: Reader,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let copy = store::open(&self.game)?.export(self.reader.side())?;
        self.output
            .write(copy.to_string(), store::secrecy(&copy), &[&self.game])
    }
}
