use super::options::{Clock, club_of, print, read_orders, tell};
use super::poll::log;
use crate::adjudicator::Input;
use crate::club::Club;
use crate::crypto::Key;
use crate::error::{Result, unusable};
use crate::record::{Kind, Time, Unverified};
use crate::store::{self, Held, files};
use std::path::{Path, PathBuf};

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
        let (club, orders) = (Club::open(&folder)?, read_orders(&self.orders)?);
        let own_key = self.key.as_deref().map(files::read_key).transpose()?;
        send(&club, &self.game, orders, own_key.as_ref().unwrap_or(&club.key), self.clock.now())
    }
}

/// `orders` are plain or signed.
pub fn send(club: &Club, path: &Path, orders: String, key: &Key, now: Time) -> Result<()> {
    let game = store::open(path)?;
    let signed = if Unverified::is_in(&orders) { orders } else { game.sign(&orders, key, now)? };
    let (header, file) = game.authenticate(&signed)?;
    game.check(game.terms().side(header.player), &signed)?;
    if game.terms().kind == Kind::Refereed {
        club.queue(crate::post::orders_mail(&game, &club.config.address, &file, &signed)?.finish()?)?;
        let advice = "The orders are signed, and wait in the outbox: `estafette poll` sends them.";
        club.send(now, &mut log).map_err(|error| error.advising(advice))?;
        return print("Sent. The referee's answer will be your receipt.\n");
    }
    // If this copy is an old backup, the waiting mail moves it on, and the orders are then refused as stale.
    let advice = "Your orders have not been taken. Send them again when the mail works, or use `sign` and `resolve`.";
    club.poll(now, &mut log).map_err(|error| error.advising(advice))?;
    let mut held = Held::new(path, Some(&club.outbox()))?;
    let mut game = held.open(key)?;
    held.resolve(&mut game, &Input::Signed(signed), key, now)?;
    held.written.clear();
    tell("Accepted.", &game, &held)?;
    drop(held);
    club.send(now, &mut log)
}
