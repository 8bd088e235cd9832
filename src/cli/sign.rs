use super::options::{Clock, Output, read_orders};
use crate::error::Result;
use crate::store::{self, files};
use std::path::PathBuf;

/// Sign orders for the present position. The game file isn't changed
#[derive(clap::Args)]
#[command(after_help = "Example: estafette sign game.toml orders.txt --key ann.key -o signed.txt")]
pub struct Args {
    game: PathBuf,
    orders: PathBuf,
    /// Your private key
    #[arg(long)]
    key: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    clock: Clock,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (game, orders, key) = (store::open(&self.game)?, read_orders(&self.orders)?, files::read_key(&self.key)?);
        let signed = game.sign(&orders, &key, self.clock.now())?;
        let side = game.terms().side(game.signer(&key)?);
        if let (Ok(_), Err(refusal)) = (game.view(Some(side)), game.check(side, &signed)) {
            eprintln!("warning: signed, but on this copy of the game {refusal}");
        }
        self.output.write(signed, files::Secrecy::OwnerOnly, &[&self.game, &self.key])
    }
}
