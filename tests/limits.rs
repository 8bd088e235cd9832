//! The limits of `docs/limits.md` from both sides, with the binary under a memory cap.
//!
//! The parsers' own limits are tried in `orders/refused.rs` and `scenarios.rs`.

mod files;
mod mail;
mod quotas;

use crate::common::SKIRMISH;
use crate::common::cli::{Folder, Ran};

const MIB: usize = 1 << 20;
const GAME: &str = "club/games/game.toml";

/// A game in an offline club. Both players have keys.
struct Capped(Folder);

impl Capped {
    fn joining(scenario: &str) -> Capped {
        let club = Capped(Folder::new());
        club.0.write(
            "club/club.toml",
            "address = 'judge@game.test'\nkey = '../referee'\noffline = true",
        );
        club.0.write("scenario.toml", scenario);
        for name in ["referee", "austrian", "french"] {
            club.run(&format!("keygen {name}")).ok();
        }
        let players = ["austrian", "french"]
            .map(|side| format!("--{side} {side}@game.test --{side}-key {side}.pub"));
        club.run(&format!(
            "new {GAME} --scenario scenario.toml --key referee --no-mail {}",
            players.join(" ")
        ))
        .ok();
        club
    }

    /// It is the first Austrian turn.
    fn playing(scenario: &str) -> Capped {
        let club = Capped::joining(scenario);
        for side in ["french", "austrian"] {
            club.resolve(club.signed(side, "join\nanywhere: doctrine steady"))
                .ok();
        }
        club
    }

    fn skirmish() -> Capped {
        Capped::playing(SKIRMISH)
    }

    /// With 1 GiB of address space on Linux. Other systems don't enforce such a cap.
    fn run(&self, arguments: &str) -> Ran {
        let mut command = self.0.command(arguments);
        if cfg!(target_os = "linux") {
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-c", r#"ulimit -v 1048576 && exec "$0" "$@""#])
                .arg(command.get_program());
            // Or else glibc reserves 64 MiB for each thread, and the cap would depend on the number of cores.
            shell
                .args(command.get_args())
                .current_dir(self.0.path(""))
                .env("MALLOC_ARENA_MAX", "1");
            command = shell;
        }
        Ran::from(&mut command)
    }

    fn sign(&self, side: &str, orders: &str) -> Ran {
        self.0.write("orders.txt", orders);
        self.run(&format!("sign {GAME} orders.txt --key {side}"))
    }

    fn signed(&self, side: &str, orders: &str) -> String {
        self.sign(side, orders).ok()
    }

    /// Unless it succeeds, the game must be as it was.
    #[track_caller]
    fn resolve(&self, input: impl AsRef<[u8]>) -> Ran {
        let before = self.0.read(GAME);
        self.0.write("input", input);
        let ran = self.run(&format!("resolve {GAME} input --key referee --no-mail"));
        assert!(ran.status == 0 || self.0.read(GAME) == before, "{ran:?}");
        ran
    }
}

/// Exactly so many bytes: `start`, `unit` as often as it fits, and line feeds.
fn filled(start: &str, unit: &str, bytes: usize) -> String {
    let room = bytes - start.len();
    [
        start,
        &unit.repeat(room / unit.len()),
        &"\n".repeat(room % unit.len()),
    ]
    .concat()
}
