//! The record of a game and the file that holds it: terms, a chain of signed entries, and signed notes beside it.
//!
//! `docs/protocol.md` specifies what is hashed and signed. A field added to any of these types must be left out when
//! it has its default, or the hashes of existing games would change.

mod entry;
mod file;
mod flaw;
mod layout;
mod ledger;
mod note;
mod order_file;
mod party;
mod terms;

pub use entry::{Entry, Step};
pub use file::{Addresses, GameFile, Letter, MOST_BYTES, Owed};
pub use flaw::Flaw;
pub use ledger::{Awaited, Ledger};
pub use note::{Filed, Note, NoteBody, SeatRecord};
pub use order_file::{Header, OrderFile, Unverified};
pub use party::{ByPlayer, Holder, Party, Player};
pub use terms::{Kind, PlayerTerms, REVISION, Terms};

pub type Time = chrono::DateTime<chrono::Utc>;
