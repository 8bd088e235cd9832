//! IMAP and SMTP servers on loopback that misbehave to order, as no real one can be made to.

use super::rig::make_certificates;
use estafette::unstable::record::Time;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Result, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

type Client = BufReader<StreamOwned<ServerConnection, TcpStream>>;

pub struct Stored {
    bytes: Vec<u8>,
    arrived: Time,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Withheld {
    Refused,
    NoBody,
    HangsUp,
}

#[derive(Default)]
pub struct Script {
    /// A mail's UID is its place in its folder, from 1.
    pub folders: BTreeMap<String, Vec<Stored>>,
    /// By UID in the inbox.
    pub withheld: BTreeMap<usize, Withheld>,
    /// An untagged line that comes with every answer.
    pub warning: Option<&'static str>,
    /// The IMAP command that gets no answer.
    pub hangs_at: Option<&'static str>,
    /// The reply to each SMTP command that starts so. The end of the data is `.`.
    pub refusals: BTreeMap<&'static str, &'static str>,
    pub smtp_logins: usize,
    pub sent: Vec<Vec<u8>>,
}

impl Script {
    pub fn deliver(&mut self, folder: &str, mail: &[u8], arrived: Time) {
        self.folders
            .entry(folder.to_owned())
            .or_default()
            .push(Stored {
                bytes: mail.to_vec(),
                arrived,
            });
    }

    /// Withholds the latest mail.
    pub fn withhold(&mut self, how: Withheld) {
        self.withheld.insert(self.folders["INBOX"].len(), how);
    }
}

pub struct Scripted {
    script: Arc<Mutex<Script>>,
    folder: tempfile::TempDir,
    imap_port: u16,
    smtp_port: u16,
}

impl Scripted {
    pub fn start() -> Scripted {
        let folder = tempfile::tempdir().unwrap();
        make_certificates(folder.path());
        let certificate = CertificateDer::from_pem_file(folder.path().join("server.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_file(folder.path().join("server.key")).unwrap();
        #[expect(deprecated, reason = "it is the provider that Estafette itself uses")]
        let config =
            ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = config
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![certificate], key).unwrap());
        let script = Arc::new(Mutex::new(Script::default()));
        let listen = |serve: fn(&mut Client, &Mutex<Script>) -> Result<()>| {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let port = listener.local_addr().unwrap().port();
            let (config, script) = (config.clone(), script.clone());
            std::thread::spawn(move || {
                for socket in listener.incoming().flatten() {
                    socket.set_nodelay(true).unwrap();
                    let stream =
                        StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket);
                    serve(&mut BufReader::new(stream), &script).ok();
                }
            });
            port
        };
        Scripted {
            imap_port: listen(imap),
            smtp_port: listen(smtp),
            script,
            folder,
        }
    }

    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap()
    }

    /// A `club.toml` that ends in the table for SMTP.
    pub fn settings(&self) -> String {
        let account = |port| {
            format!(
                "host = '127.0.0.1'\nport = {port}\ntls = 'implicit'\nuser = 'judge'\npassword_command = 'echo pw'\n"
            )
        };
        format!(
            "address = 'judge@game.test'\nkey = 'club.key'\nmoderator = 'moderator@game.test'\ndown_after = '12h'\n\
             ca_file = '{}'\n[imap]\n{}[smtp]\n{}",
            self.folder.path().join("ca.pem").display(),
            account(self.imap_port),
            account(self.smtp_port)
        )
    }
}

fn next_line(client: &mut Client) -> Result<String> {
    let mut line = String::new();
    if client.read_line(&mut line)? == 0 {
        return Err(std::io::ErrorKind::UnexpectedEof.into());
    }
    Ok(line.trim_end_matches(['\r', '\n']).to_owned())
}

fn say(client: &mut Client, line: &str) -> Result<()> {
    client
        .get_mut()
        .write_all(format!("{line}\r\n").as_bytes())?;
    client.get_mut().flush()
}

fn imap(client: &mut Client, script: &Mutex<Script>) -> Result<()> {
    say(client, "* OK ready")?;
    let mut open = String::new();
    loop {
        let line = next_line(client)?;
        let (tag, command) = line.split_once(' ').unwrap();
        let script = script.lock().unwrap();
        if script
            .hangs_at
            .is_some_and(|start| command.starts_with(start))
        {
            continue;
        }
        let mut lines = Vec::from_iter(script.warning.map(str::to_owned));
        let mails = script.folders.get(&open).map_or(&[][..], Vec::as_slice);
        let mut status = "OK done";
        match command.split(' ').collect::<Vec<_>>()[..] {
            ["LIST", ..] => lines.extend(
                script
                    .folders
                    .keys()
                    .map(|name| format!("* LIST () \".\" \"{name}\"")),
            ),
            ["EXAMINE", ..] => {
                open = command.split('"').nth(1).unwrap().to_owned();
                lines.push("* OK [UIDVALIDITY 7] ok".to_owned());
            }
            ["UID", "SEARCH", ..] => lines.push(
                (1..=mails.len()).fold("* SEARCH".to_owned(), |line, uid| format!("{line} {uid}")),
            ),
            ["UID", "FETCH", uid, what, ..] => {
                let uid: usize = uid.parse().unwrap();
                let Stored { bytes, arrived } = &mails[uid - 1];
                let date = arrived.format("%e-%b-%Y %H:%M:%S +0000");
                let (size, text) = (bytes.len(), String::from_utf8_lossy(bytes));
                match script.withheld.get(&uid).filter(|_| open == "INBOX") {
                    _ if what.contains("SIZE") => lines.push(format!(
                        "* {uid} FETCH (UID {uid} RFC822.SIZE {size} INTERNALDATE \"{date}\")"
                    )),
                    None => lines.push(format!(
                        "* {uid} FETCH (UID {uid} BODY[] {{{size}}}\r\n{text})"
                    )),
                    Some(Withheld::Refused) => status = "NO [UNAVAILABLE] UID FETCH Server error",
                    Some(Withheld::NoBody) => {}
                    Some(Withheld::HangsUp) => return Ok(()),
                }
            }
            _ => {}
        }
        lines.push(format!("{tag} {status}"));
        say(client, &lines.join("\r\n"))?;
    }
}

fn smtp(client: &mut Client, script: &Mutex<Script>) -> Result<()> {
    say(client, "220 ready")?;
    let mut data: Option<String> = None;
    loop {
        let line = next_line(client)?;
        if let Some(text) = data.as_mut().filter(|_| line != ".") {
            text.extend([line.strip_prefix('.').unwrap_or(&line), "\r\n"]);
            continue;
        }
        let mail = data.take();
        let mut script = script.lock().unwrap();
        let refusal = script
            .refusals
            .iter()
            .find(|(start, _)| line.starts_with(**start));
        let reply = match (refusal, line.split(' ').next().unwrap()) {
            (Some((_, &refusal)), _) => refusal,
            (_, "EHLO") => "250-scripted\r\n250 AUTH PLAIN",
            (_, "AUTH") => {
                script.smtp_logins += 1;
                "235 2.7.0 welcome"
            }
            (_, "DATA") => {
                data = Some(String::new());
                "354 go on"
            }
            (_, "QUIT") => "221 goodbye",
            _ => {
                script.sent.extend(mail.map(String::into_bytes));
                "250 2.0.0 ok"
            }
        };
        say(client, reply)?;
    }
}
