use super::options::{Clock, club_of, print, read_orders, tell};
use super::poll::log;
use crate::adjudicator::Input;
use crate::club::Club;
use crate::error::{Result, unusable};
use crate::record::{Kind, Unverified};
use crate::store::{self, Held, files};
use std::path::PathBuf;

/// Check orders, sign them and mail them. In a direct game: resolve them, and mail the record
#[derive(clap::Args)]
#[command(after_help = "Example: estafette send game.toml orders.txt --club my-club")]
pub struct Args {
    /// Your latest copy of the game
    game: PathBuf,
    /// Plain or signed
    orders: PathBuf,
    /// Your own club folder, for its mail settings [default: the one that holds the game]
    #[arg(long, value_name = "DIR")]
    club: Option<PathBuf>,
    /// Your private key [default: the club's]
    #[arg(long)]
    key: Option<PathBuf>,
    #[command(flatten)]
    clock: Clock,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Some(folder) = self.club.or_else(|| club_of(&self.game)) else {
            return unusable(
                "sending needs your mail settings: make a folder for them with `estafette club init`, and name it with --club",
            );
        };
        let (club, game, orders, now) =
            (Club::open(&folder)?, store::open(&self.game)?, read_orders(&self.orders)?, self.clock.now());
        let own_key = self.key.as_deref().map(files::read_key).transpose()?;
        let key = own_key.as_ref().unwrap_or(&club.key);
        let signed = if Unverified::is_in(&orders) { orders } else { game.sign(&orders, key, now)? };
        let (header, file) = game.authenticate(&signed)?;
        game.check(game.terms().side(header.player), &signed)?;
        if game.terms().kind == Kind::Refereed {
            club.queue(crate::post::orders_mail(&game, &club.config.address, &file, &signed)?.finish()?)?;
            club.send(now, &mut log).inspect_err(|_| {
                eprintln!("The orders are signed, and wait in the outbox: `estafette poll` sends them.")
            })?;
            return print("Sent. The referee's answer will be your receipt.\n");
        }
        // If this copy is an old backup, the waiting mail moves it on, and the orders are then refused as stale.
        club.poll(now, &mut log).inspect_err(|_| {
            eprintln!(
                "Your orders have not been taken. Send them again when the mail works, or use `sign` and `resolve`."
            )
        })?;
        let mut held = Held::new(&self.game, Some(&club.outbox()))?;
        let mut game = held.open(key)?;
        held.resolve(&mut game, &Input::Signed(signed), key, now)?;
        held.written.clear();
        tell("Accepted.", &game, &held)?;
        drop(held);
        club.send(now, &mut log)
    }
}
