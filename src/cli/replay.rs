use super::options::{Output, Reader};
use crate::error::Result;
use crate::store::{self, files::Secrecy};
use crate::view::Status;
use std::path::PathBuf;

/// Write one web page that steps through a game; a finished one, with the fog lifted
#[derive(clap::Args)]
#[command(after_help = "Example: estafette replay game.toml -o replay.html")]
pub struct Args {
    game: PathBuf,
    /// Whose view of a running game [default: the holder's; on a referee's copy, public]
    #[arg(long = "as", value_enum, value_name = "SIDE", ignore_case = true)]
    reader: Option<Reader>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = store::open(&self.game)?;
        let reader = self.reader.map_or(game.own_side(), Reader::side);
        let secret = reader.is_some() && game.public_view().status != Status::Finished;
        let secrecy = if secret { Secrecy::OwnerOnly } else { Secrecy::Public };
        self.output.write(crate::web::replay(&game, reader, true)?, secrecy, &[&self.game])
    }
}
