use super::options::{Clock, Reader, club_of, print, side};
use super::practice::Lesson;
use crate::club::Club;
use crate::crypto::Key;
use crate::error::{Result, refuse, unusable};
use crate::record::{Holder, Player};
use crate::scenario::Side;
use crate::store::{self, files};
use crate::web::{Deed, Desk, Host, Server};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

/// Open the map in your browser, and give orders by clicking
#[derive(clap::Args)]
#[command(after_help = "Example: estafette board game.toml --key ann.key")]
pub struct Args {
    /// Your latest copy of the game. It is read again whenever it changes
    #[arg(required_unless_present = "practice", conflicts_with_all = ["practice", "scenario", "rules", "without", "seed"])]
    game: Option<PathBuf>,
    /// Whose view [default: the holder's]
    #[arg(long = "as", value_enum, value_name = "SIDE", ignore_case = true)]
    reader: Option<Reader>,
    /// Your private key, to sign with [default: the club's]
    #[arg(long, conflicts_with = "practice")]
    key: Option<PathBuf>,
    /// Your own club folder, to send with [default: the one that holds the game]
    #[arg(long, value_name = "DIR", conflicts_with = "practice")]
    club: Option<PathBuf>,
    #[command(flatten)]
    serving: Serving,
    #[command(flatten)]
    clock: Clock,
    /// Play against the bot, as `estafette practice` does
    #[arg(long)]
    practice: bool,
    #[command(flatten)]
    lesson: Lesson,
}

#[derive(clap::Args)]
pub struct Serving {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Serving {
    pub fn serve(&self, host: impl Host) -> Result<()> {
        let server = Server::bind(self.port.unwrap_or(0))?;
        let address = server.address();
        print(format!("{address}\nThe board is at that address, which is for you alone. Ctrl-C stops it.\n"))?;
        if !self.no_open {
            // Some openers return only when the browser is closed.
            std::thread::spawn(move || open_browser(&address));
        }
        server.run(host);
        Ok(())
    }
}

fn open_browser(address: &str) {
    let (opener, arguments): (_, &[_]) = match std::env::consts::OS {
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        "macos" => ("open", &[]),
        _ => ("xdg-open", &[]),
    };
    let mut command = Command::new(opener);
    command.args(arguments).arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if !command.status().is_ok_and(|status| status.success()) {
        eprintln!("No browser could be started: open the address yourself.");
    }
}

/// A game on disk.
struct Kept {
    path: PathBuf,
    /// Bids may yet change a player's side.
    player: Option<Player>,
    key: Option<Key>,
    club: Option<Club>,
    clock: Clock,
    desk: Desk,
    stamp: Option<(SystemTime, u64)>,
    version: u64,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Some(path) = self.game else {
            return self.lesson.run(self.reader.and_then(Reader::side).unwrap_or(Side::Austrian), &self.serving);
        };
        let (stamp, game) = (stamp(&path), store::open(&path)?);
        let reader = match self.reader {
            Some(reader) => reader.side(),
            None if game.file().holder == Holder::Public => None,
            None => Some(side(None, &game)?),
        };
        let (desk, player) = (Desk::new(&game, reader)?, reader.map(|side| game.terms().player(side)));
        let key = self.key.as_deref().map(files::read_key).transpose()?;
        if key.as_ref().map(|key| game.signer(key)).transpose()?.is_some_and(|signer| Some(signer) != player) {
            return refuse("this is not the key of the player whose view this is");
        }
        // The club that holds a referee's copy is the referee's, and no player sends from it.
        let folder = self.club.or_else(|| club_of(&path).filter(|_| game.own_side().is_some()));
        let club = folder.map(|folder| Club::open(&folder)).transpose()?;
        let club = club.filter(|club| key.is_some() || game.signer(&club.key).is_ok_and(|it| Some(it) == player));
        self.serving.serve(Kept { path, player, key, club, clock: self.clock, desk, stamp, version: 0 })
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl Kept {
    fn key(&self) -> Option<&Key> {
        self.key.as_ref().or(self.club.as_ref().map(|club| &club.key))
    }
}

impl Host for Kept {
    fn desk(&mut self) -> Result<(&Desk, u64)> {
        let now = stamp(&self.path);
        if now != self.stamp {
            let game = store::open(&self.path)?;
            self.desk = Desk::new(&game, self.player.map(|player| game.terms().side(player)))?;
            (self.stamp, self.version) = (now, self.version + 1);
        }
        Ok((&self.desk, self.version))
    }

    fn deeds(&self) -> Vec<Deed> {
        self.club.iter().map(|_| Deed::Send).chain(self.key().map(|_| Deed::Sign)).collect()
    }

    fn perform(&mut self, deed: Deed, orders: &str) -> Result<String> {
        let (Some(key), now) = (self.key(), self.clock.now()) else { return unusable("this board has no key") };
        if let Some(club) = self.club.as_ref().filter(|_| deed == Deed::Send) {
            super::send::send(club, &self.path, orders.to_owned(), key, now)?;
            return Ok("Sent. The answer will come by mail.".to_owned());
        }
        let (signed, side) = self.desk.sign(orders, key, now)?;
        let path = self.path.with_extension(format!("{side}.signed.txt"));
        files::write(&path, signed.as_bytes(), files::Secrecy::OwnerOnly)?;
        Ok(format!(
            "Signed, and saved as {}. Attach it to your reply, or give it to `estafette resolve`.",
            path.display()
        ))
    }
}
