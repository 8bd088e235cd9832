//! The home: the folder that keeps a player's own key and mail settings. It is laid out as a club.

use crate::error::{Result, unusable};
use etcetera::BaseStrategy;
use std::path::PathBuf;

/// It may not exist yet.
pub fn folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("ESTAFETTE_HOME").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    match etcetera::choose_base_strategy() {
        Ok(folders) => Ok(folders.config_dir().join("estafette")),
        Err(_) => {
            unusable("this account has no home folder: name one in the variable ESTAFETTE_HOME")
        }
    }
}
