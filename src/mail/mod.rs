//! Mail: writing it, reading it, and carrying it over IMAP and SMTP.

mod account;
mod compose;
mod dispatch;
mod hints;
mod imap;
mod incoming;
mod reply;
mod request;
mod smtp;

pub use account::{Account, Tls, run_secret_command};
pub use compose::{Mail, MailBuilder, address, mailbox};
pub use dispatch::{dispatch, order_sheet, orders_mail};
#[cfg(feature = "unstable")]
pub use hints::hints;
pub use imap::{Cursor, Imap};
pub use incoming::{Incoming, MOST_MAIL_BYTES, read_input};
pub use reply::{Command, Reply};
pub use request::Request;
pub use smtp::{Envelope, Smtp, Undelivered};
