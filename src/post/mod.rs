//! Mail: writing it and reading it.

mod compose;
mod dispatch;
mod incoming;

pub use compose::{Draft, Mail, mailbox};
pub use dispatch::dispatch;
pub use incoming::{Incoming, MOST_MAIL_BYTES, read_input};
