use super::options::print;
use crate::crypto::{Key, random};
use crate::error::{Result, unusable};
use crate::store::files::{Secrecy, Staged};
use std::path::{Path, PathBuf};

/// Make a key: FILE stays with you, and FILE.pub goes to whoever starts the game
#[derive(clap::Args)]
#[command(after_help = "Example: estafette keygen ann.key")]
pub struct Args {
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let key = Key::new(random());
        let public = save(&self.file, &key.to_openssh(), &key)?;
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
