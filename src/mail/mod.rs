//! Mail: writing it, reading it, and carrying it over IMAP and SMTP.

mod account;
mod compose;
mod dispatch;
mod hints;
mod imap;
mod incoming;
mod label;
mod reply;
mod request;
mod servers;
mod smtp;
mod view_mail;

pub use account::{Account, Tls, run_secret_command};
pub use compose::{Mail, MailBuilder, address, mailbox};
pub use dispatch::{addressee, dispatch, dispatch_as, orders_mail};
#[cfg(feature = "unstable")]
pub use hints::hints;
pub use incoming::{Delivery, Incoming, MOST_MAIL_BYTES, Origin, read_input};
pub use label::{Addressee, Answered, Label, MailKind, Trust};
pub use reply::{Command, Contents, Reply};
pub use request::Request;
#[cfg(feature = "unstable")]
pub use servers::Fetched;
pub use servers::{Accounts, Inbox, ReadFailure, Search, Sender, Servers};
pub use smtp::{Blame, Envelope, SendFailure};
#[cfg(feature = "unstable")]
pub use smtp::{Smtp, SmtpStage};
pub use view_mail::{Length, blank_sheet, replay_file};
