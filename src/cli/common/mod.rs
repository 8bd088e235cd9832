//! What several commands share.

pub mod clubs;
pub mod flags;
pub mod keys;
pub mod output;
pub mod serving;
pub mod terms;
