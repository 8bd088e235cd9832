use super::options::print;
use crate::crypto::{Key, random};
use crate::error::{Result, unusable};
use crate::store::files::{Secrecy, Staged, ask_passphrase};
use std::path::{Path, PathBuf};

/// Make a key: FILE stays with you, and FILE.pub goes to whoever starts the game
#[derive(clap::Args)]
#[command(after_help = "Example: estafette keygen ann.key")]
pub struct Args {
    file: PathBuf,
    /// Protect the key with a passphrase, typed now or taken from ESTAFETTE_PASSPHRASE
    #[arg(long)]
    passphrase: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let key = Key::new(random());
        let typed = self.passphrase.then(|| ["Passphrase: ", "The same again: "].map(ask_passphrase));
        let passphrase = match &typed {
            None => None,
            Some([Some(first), Some(second)]) if first == second && !first.is_empty() => Some(first.as_str()),
            Some(_) => {
                return unusable("no key was made: give the same passphrase twice, or put it in ESTAFETTE_PASSPHRASE");
            }
        };
        let public = save(&self.file, &key.protected(passphrase), &key)?;
        print(format!(
            "Private key: {} (keep it to yourself)\nPublic key:  {}\nFingerprint: {}\n",
            self.file.display(),
            public.display(),
            key.public().fingerprint()
        ))
    }
}

/// Writes both halves of a key, and gives the path of the public one.
pub fn save(path: &Path, private: &str, key: &Key) -> Result<PathBuf> {
    let public = path.with_added_extension("pub");
    if let Some(existing) = [path, &public].into_iter().find(|path| path.exists()) {
        return unusable(format!("{} exists already, and a key is never overwritten", existing.display()));
    }
    let line = format!("{} estafette\n", key.public());
    let halves = [
        Staged::new(path, private.as_bytes(), Secrecy::OwnerOnly)?,
        Staged::new(&public, line.as_bytes(), Secrecy::Public)?,
    ];
    halves.into_iter().try_for_each(Staged::commit_new).map(|()| public)
}
