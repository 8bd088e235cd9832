//! Fetching new mail over IMAP. The mailbox is only read: nothing in it is flagged, moved or deleted.

use super::MOST_MAIL_BYTES;
use super::account::{Account, TIMEOUT, Tls};
use crate::record::Time;
use rustls::pki_types::{CertificateDer, ServerName, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;

type Stream = StreamOwned<ClientConnection, TcpStream>;
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub struct Imap(imap::Session<Stream>);

/// How far a folder has been read.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    validity: u32,
    last: u32,
}

pub struct Fetched {
    /// Only the headers, if it is too large.
    pub bytes: Vec<u8>,
    pub too_large: bool,
    /// When it reached the mailbox.
    pub received: Option<Time>,
    /// The folder's cursor once this message is safe.
    pub cursor: Cursor,
}

struct Xoauth2(String, std::cell::Cell<bool>);

impl imap::Authenticator for Xoauth2 {
    type Response = String;
    /// A second challenge is the server's account of a failure, which takes an empty answer.
    fn process(&self, _: &[u8]) -> String {
        if self.1.replace(true) {
            String::new()
        } else {
            self.0.clone()
        }
    }
}

impl Imap {
    /// Logs in, or says what is wrong and what to try. `ca` is a private authority's certificate, in PEM.
    pub fn connect(account: &Account, ca: Option<&[u8]>) -> Result<Imap, String> {
        let credential = account.credential()?;
        let client =
            open(account, ca).map_err(|error| account.connection_advice(&error.to_string()))?;
        let session = if credential.is_token {
            client.authenticate(
                "XOAUTH2",
                &Xoauth2(
                    format!(
                        "user={}\x01auth=Bearer {}\x01\x01",
                        account.user, credential.secret
                    ),
                    false.into(),
                ),
            )
        } else {
            client.login(&account.user, &credential.secret)
        };
        session
            .map(Imap)
            .map_err(|(error, _)| account.login_advice(&error.to_string(), &credential))
    }

    /// The inbox, and any folder that the server marks as spam (RFC 6154): orders can land there.
    pub fn folders(&mut self) -> Fallible<Vec<String>> {
        let folders = self.0.list(None, Some("*"))?;
        let is_spam = |folder: &&imap::types::Name| {
            let marks = format!("{:?}", folder.attributes());
            !marks.contains("NoSelect")
                && (marks.contains("Junk")
                    || ["junk", "spam"].contains(&folder.name().to_lowercase().as_str()))
        };
        Ok(std::iter::once("INBOX")
            .chain(folders.iter().filter(is_spam).map(|folder| folder.name()))
            .map(str::to_owned)
            .collect())
    }

    /// Opens a folder, and gives its UIDVALIDITY. The crate's own `examine` panics on a legal `* NO [ALERT]`.
    pub fn open_folder(&mut self, folder: &str) -> Fallible<u32> {
        let quoted = crate::text::one_line(folder)
            .replace('\\', "\\\\")
            .replace('"', "\\\"");
        let response = self
            .0
            .run_command_and_read_response(format!("EXAMINE \"{quoted}\""))?;
        let response = String::from_utf8_lossy(&response).to_uppercase();
        let validity = response
            .split_once("[UIDVALIDITY ")
            .and_then(|(_, rest)| rest.split_once(']')?.0.parse().ok());
        Ok(validity.ok_or("the server gave no UIDVALIDITY")?)
    }

    /// Hands each message past the cursor to `keep`, oldest first. If the folder is new to us, or its UIDs have been
    /// given out afresh, that is every message from `since` on.
    pub fn fetch(
        &mut self,
        folder: &str,
        cursor: Cursor,
        since: Time,
        mut keep: impl FnMut(Fetched) -> Fallible<()>,
    ) -> Fallible<()> {
        let validity = self.open_folder(folder)?;
        let last = if validity == cursor.validity {
            cursor.last
        } else {
            0
        };
        let query = if last == 0 {
            format!("SINCE {}", since.format("%d-%b-%Y"))
        } else {
            format!("UID {}:*", last.saturating_add(1))
        };
        // `n:*` always includes the last message, even if its UID is lower.
        let mut uids: Vec<_> = self
            .0
            .uid_search(query)?
            .into_iter()
            .filter(|&uid| uid > last)
            .collect();
        uids.sort();
        for uid in uids {
            let sizes = self
                .0
                .uid_fetch(uid.to_string(), "(RFC822.SIZE INTERNALDATE)")?;
            let Some((size, received)) = sizes
                .iter()
                .find_map(|mail| Some((mail.size?, mail.internal_date())))
            else {
                continue;
            };
            let too_large = u64::from(size) > MOST_MAIL_BYTES;
            let contents = self.0.uid_fetch(
                uid.to_string(),
                if too_large {
                    "BODY.PEEK[HEADER]"
                } else {
                    "BODY.PEEK[]"
                },
            )?;
            let Some(bytes) = contents
                .iter()
                .find_map(|mail| mail.body().or(mail.header()))
            else {
                continue;
            };
            keep(Fetched {
                bytes: bytes.to_vec(),
                too_large,
                received: received.map(|time| time.to_utc()),
                cursor: Cursor {
                    validity,
                    last: uid,
                },
            })?;
        }
        Ok(())
    }

    /// All is fetched by now, so it doesn't matter if the goodbye fails.
    pub fn close(mut self) {
        self.0.logout().ok();
    }
}

/// The crate's own TLS has no timeout and no private authority, so it is given our stream.
fn open(account: &Account, ca: Option<&[u8]>) -> Fallible<imap::Client<Stream>> {
    let mut attempts = (account.host.as_str(), account.port)
        .to_socket_addrs()?
        .map(|address| TcpStream::connect_timeout(&address, TIMEOUT));
    let first = attempts.next().ok_or("the host has no address")?;
    let mut socket = first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))?;
    socket.set_read_timeout(Some(TIMEOUT))?;
    socket.set_write_timeout(Some(TIMEOUT))?;
    socket.set_nodelay(true)?;
    if account.tls == Tls::Starttls {
        start_tls(&mut socket)?;
    }
    let mut roots = RootCertStore {
        roots: webpki_roots::TLS_SERVER_ROOTS.to_vec(),
    };
    for certificate in CertificateDer::pem_slice_iter(ca.unwrap_or_default()) {
        roots.add(certificate?)?;
    }
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but the other provider adds minutes of C to the build"
    )]
    let config =
        ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut stream = StreamOwned::new(
        ClientConnection::new(
            Arc::new(config),
            ServerName::try_from(account.host.clone())?,
        )?,
        socket,
    );
    // Shakes hands now, so that a bad certificate isn't taken for a bad login.
    stream.conn.complete_io(&mut stream.sock)?;
    let mut client = imap::Client::new(stream);
    if account.tls == Tls::Implicit {
        client.read_greeting()?;
    }
    Ok(client)
}

/// RFC 3501, 6.2.1. Whatever else came in the clear is thrown away with the reader.
fn start_tls(socket: &mut TcpStream) -> Fallible<()> {
    let mut lines = BufReader::new(socket.try_clone()?.take(1 << 16)).lines();
    lines.next().ok_or("the server sent no greeting")??;
    socket.write_all(b"t STARTTLS\r\n")?;
    let answer = lines
        .find(|line| !line.as_ref().is_ok_and(|line| line.starts_with('*')))
        .ok_or("the server hung up")??;
    if answer.to_uppercase().starts_with("T OK") {
        Ok(())
    } else {
        Err("the server refused STARTTLS".into())
    }
}
