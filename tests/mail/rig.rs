//! Real mail servers on loopback: Dovecot's submission, LMTP and IMAP. Every account's password is `pw`.

use estafette::unstable::mail::{Account, Envelope, Sender, Smtp};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct Rig {
    folder: tempfile::TempDir,
    pub ports: BTreeMap<&'static str, u16>,
    dovecot: Option<Child>,
}

fn output(program: &str, arguments: &str, folder: &std::path::Path) -> String {
    let output = Command::new(program)
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(
        output.status.success(),
        "{program} {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Writes `ca.pem`, `server.pem` and `server.key`.
pub fn make_certificates(here: &std::path::Path) {
    // rustls refuses an authority's certificate as the server's own, so there are two.
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    output(
        "openssl",
        &format!(
            "{request} -subj /CN=rig -keyout ca.key -out ca.pem -addext keyUsage=critical,keyCertSign"
        ),
        here,
    );
    let leaf = "-CA ca.pem -CAkey ca.key -addext basicConstraints=critical,CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    output(
        "openssl",
        &format!("{request} -subj /CN=server -keyout server.key -out server.pem {leaf}"),
        here,
    );
}

impl Rig {
    pub fn start() -> Rig {
        let folder = tempfile::Builder::new().prefix("rig").tempdir().unwrap();
        let here = folder.path();
        let mut listeners: BTreeMap<_, _> = ["SMTP", "SMTPS", "IMAP", "IMAPS", "LMTP", "RELAY"]
            .map(|name| (name, TcpListener::bind("127.0.0.1:0").unwrap()))
            .into();
        let ports: BTreeMap<_, _> = listeners
            .iter()
            .map(|(name, listener)| (*name, listener.local_addr().unwrap().port()))
            .collect();
        // Dovecot won't keep mail as root.
        let user = Some(output("id", "-un", here))
            .filter(|user| user != "root")
            .unwrap_or("nobody".into());
        output("mkdir", "run state tmp mail", here);
        output("chmod", "755 .", here);
        output("chown", &format!("{user} tmp mail"), here);
        make_certificates(here);
        std::fs::write(
            here.join("users"),
            [
                "judge",
                "austrian",
                "french",
                "moderator",
                "ann",
                "bob",
                "cat",
                "dan",
                "eve",
            ]
            .map(|name| format!("{name}@game.test:pw::::::\n"))
            .concat(),
        )
        .unwrap();
        let names = [
            ("DIR", here.display().to_string()),
            ("GROUP", output("id", &format!("-gn {user}"), here)),
            ("USER", user),
        ];
        let fills = names
            .into_iter()
            .chain(ports.iter().map(|(name, port)| (*name, port.to_string())));
        let config = fills.fold(
            include_str!("dovecot.conf.in").to_owned(),
            |config, (name, value)| config.replace(&format!("@{name}@"), &value),
        );
        std::fs::write(here.join("dovecot.conf"), config).unwrap();

        let (relay, lmtp) = (listeners.remove("RELAY").unwrap(), ports["LMTP"]);
        std::thread::spawn(move || {
            relay
                .incoming()
                .flatten()
                .for_each(|client| drop(std::thread::spawn(move || bridge(client, lmtp))))
        });
        drop(listeners);
        let mut rig = Rig {
            folder,
            ports,
            dovecot: None,
        };
        rig.up();
        rig
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn up(&mut self) {
        let mut command = Command::new("dovecot");
        command
            .env(
                "PATH",
                format!("{}:/usr/sbin", std::env::var("PATH").unwrap()),
            )
            .args(["-F", "-c"])
            .arg(self.path("dovecot.conf"));
        self.dovecot = Some(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .expect("Dovecot is installed; tests/run does that"),
        );
        let listening = || {
            self.ports
                .values()
                .all(|&port| TcpStream::connect(("127.0.0.1", port)).is_ok())
        };
        let started = (0..600).any(|_| {
            listening() || {
                std::thread::sleep(Duration::from_millis(50));
                false
            }
        });
        assert!(
            started,
            "Dovecot didn't start: {:?}",
            std::fs::read_to_string(self.path("dovecot.log"))
        );
    }

    pub fn down(&mut self) {
        if let Some(mut dovecot) = self.dovecot.take() {
            output(
                "sh",
                &format!("-c kill\t{}", dovecot.id()),
                self.folder.path(),
            );
            dovecot.wait().unwrap();
        }
    }

    fn account(&self, user: &str, port: &str) -> String {
        let tls = if port.ends_with('S') {
            "implicit"
        } else {
            "starttls"
        };
        format!(
            "host = '127.0.0.1'\nport = {}\ntls = '{tls}'\nuser = '{user}@game.test'\npassword_command = 'echo pw'\n",
            self.ports[port]
        )
    }

    /// A club.toml for an account.
    pub fn club(&self, user: &str) -> String {
        let top = format!(
            "address = '{user}@game.test'\nkey = '../{user}.key'\nmoderator = 'moderator@game.test'\nca_file = '{}'",
            self.path("ca.pem").display()
        );
        format!(
            "{top}\n[imap]\n{}[smtp]\n{}",
            self.account(user, "IMAPS"),
            self.account(user, "SMTPS")
        )
    }

    /// Submits a mail as a player's own mail program would.
    pub fn send(&self, message: &[u8]) {
        let account: Account = toml::from_str(&self.account("french", "SMTP")).unwrap();
        let mut smtp =
            Smtp::connect(&account, Some(&std::fs::read(self.path("ca.pem")).unwrap())).unwrap();
        assert!(smtp.send(&Envelope::of(message).unwrap(), message).is_ok());
    }

    pub fn maildir(&self, user: &str) -> PathBuf {
        self.path(&format!("mail/{user}@game.test/Maildir"))
    }

    /// The files of an account's inbox, oldest first.
    pub fn inbox(&self, user: &str) -> Vec<PathBuf> {
        let folders = ["new", "cur"]
            .into_iter()
            .flat_map(|folder| std::fs::read_dir(self.maildir(user).join(folder)));
        let mut files: Vec<_> = folders
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect();
        let stamp = |path: &PathBuf| {
            path.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .split(|c: char| !c.is_ascii_digit())
                .filter_map(|n| n.parse::<u64>().ok())
                .take(2)
                .collect::<Vec<_>>()
        };
        files.sort_by_cached_key(stamp);
        files
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.down();
    }
}

/// Dovecot's submission service says EHLO to its next hop, and its LMTP service takes only LHLO. For a mail with one
/// recipient, that is all the difference.
fn bridge(mut client: TcpStream, lmtp: u16) -> std::io::Result<()> {
    let mut server = TcpStream::connect(("127.0.0.1", lmtp))?;
    let (commands, mut replies) = (
        BufReader::new(client.try_clone()?),
        BufReader::new(server.try_clone()?).lines(),
    );
    let mut last_reply = || {
        replies
            .find(|line| !line.as_ref().is_ok_and(|line| line.get(3..4) == Some("-")))
            .unwrap_or(Err(std::io::ErrorKind::UnexpectedEof.into()))
    };
    client.write_all(format!("{}\r\n", last_reply()?).as_bytes())?;
    let (mut in_data, mut pending) = (false, Vec::new());
    for line in commands.split(b'\n') {
        let mut line = line?;
        if !in_data && line.starts_with(b"EHLO") {
            line[..4].copy_from_slice(b"LHLO");
        }
        pending.extend(line.iter().chain(b"\n"));
        if !in_data || line == b".\r" {
            server.write_all(&std::mem::take(&mut pending))?;
            let reply = last_reply()?;
            in_data = reply.starts_with("354");
            client.write_all(
                if line.starts_with(b"LHLO") {
                    "250-bridge\r\n250 8BITMIME\r\n".to_owned()
                } else {
                    reply + "\r\n"
                }
                .as_bytes(),
            )?;
        }
    }
    Ok(())
}
