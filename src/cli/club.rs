use super::keygen;
use super::league::work;
use super::options::{Clock, print};
use crate::club::Club;
use crate::crypto::{Key, random};
use crate::error::{Result, refuse, unusable};
use crate::post::{Tls, mailbox};
use crate::store::files::{self, Secrecy, Staged};
use std::path::PathBuf;

/// Set up a club folder, test its logins, see how its games stand, or write to its players
#[derive(clap::Args)]
#[command(after_help = "Example: estafette club init club --address 'Referee <judge@gmail.com>' --provider gmail")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    clock: Clock,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Make the folder, its club.toml and its key
    Init(Box<Init>),
    /// Log in to both servers, and say what is wrong
    Test { club: PathBuf },
    /// Show every game, who is awaited, what is late and what has bounced. It shows no hidden face
    #[command(after_help = "Example: estafette club status club")]
    Status { club: PathBuf },
    /// Write to every member, and every player of a running game
    #[command(after_help = "Example: estafette club announce club 'The referee is away next week.'")]
    Announce {
        club: PathBuf,
        /// A paragraph each
        #[arg(required = true)]
        text: Vec<String>,
    },
}

#[derive(clap::Args)]
struct Init {
    club: PathBuf,
    /// The mailbox that the club uses
    #[arg(long, value_name = "'NAME <ADDRESS>'")]
    address: String,
    /// Fills in the servers and their limits
    #[arg(long, value_enum, ignore_case = true, required_unless_present_all = ["imap", "smtp"])]
    provider: Option<Provider>,
    /// For another provider: its IMAP server
    #[arg(long, value_name = "HOST[:PORT]")]
    imap: Option<String>,
    /// For another provider: its SMTP server
    #[arg(long, value_name = "HOST[:PORT]")]
    smtp: Option<String>,
    /// [default: starttls on ports 25, 143 and 587, and otherwise implicit]
    #[arg(long, value_enum)]
    tls: Option<Tls>,
    /// The login name [default: the address]
    #[arg(long)]
    user: Option<String>,
    /// A command that prints the password [default: read the variable ESTAFETTE_MAIL_PASSWORD]
    #[arg(long, value_name = "COMMAND")]
    password_command: Option<String>,
    /// A command that prints an OAuth access token, for XOAUTH2
    #[arg(long, value_name = "COMMAND", conflicts_with = "password_command")]
    token_command: Option<String>,
    /// Who hears of trouble
    #[arg(long, value_name = "ADDRESS")]
    moderator: Option<String>,
    /// A private key that you have already, to be copied in [default: make one]
    #[arg(long)]
    key: Option<PathBuf>,
    /// The certificate of a private authority
    #[arg(long, value_name = "FILE.pem")]
    ca_file: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Provider {
    Gmail,
    Fastmail,
    Icloud,
    Yahoo,
    Outlook,
    Microsoft365,
}

impl Provider {
    /// The IMAP and SMTP servers, and mails a minute and a day: a little under the provider's limits, or a cautious guess.
    fn preset(self) -> (&'static str, &'static str, [u32; 2]) {
        match self {
            Provider::Gmail => ("imap.gmail.com:993", "smtp.gmail.com:465", [20, 450]),
            Provider::Fastmail => ("imap.fastmail.com:993", "smtp.fastmail.com:465", [20, 2000]),
            Provider::Icloud => ("imap.mail.me.com:993", "smtp.mail.me.com:587", [20, 900]),
            Provider::Yahoo => ("imap.mail.yahoo.com:993", "smtp.mail.yahoo.com:465", [10, 400]),
            Provider::Outlook => ("outlook.office365.com:993", "smtp-mail.outlook.com:587", [10, 250]),
            Provider::Microsoft365 => ("outlook.office365.com:993", "smtp.office365.com:587", [25, 9000]),
        }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let now = self.clock.now();
        match self.task {
            Task::Init(init) => init.run(),
            Task::Status { club } => work(&club, now, |poll| Ok(poll.status()?.join("\n"))),
            Task::Announce { club, text } => {
                work(&club, now, |poll| poll.announce(&now.timestamp_millis().to_string(), &text))
            }
            Task::Test { club } => {
                let results = Club::open(&club)?.test_logins();
                for (name, result) in ["IMAP", "SMTP"].into_iter().zip(&results) {
                    print(result.as_ref().map_or_else(
                        |cause| format!("{name} FAILS: {cause}.\n"),
                        |done| format!("{name} works: {done}.\n"),
                    ))?;
                }
                if results.iter().all(Result::is_ok) {
                    Ok(())
                } else {
                    refuse(format!("mend {}, and test again", club.join("club.toml").display()))
                }
            }
        }
    }
}

impl Init {
    fn run(self) -> Result<()> {
        let path = self.club.join("club.toml");
        if path.exists() {
            return unusable(format!("{} exists already: edit it instead", path.display()));
        } else if matches!(self.provider, Some(Provider::Outlook | Provider::Microsoft365))
            && self.token_command.is_none()
        {
            return unusable(
                "this provider takes no passwords: give --token-command, a command that prints an OAuth access token",
            );
        }
        let settings = toml::to_string(&self.settings()?).expect("a table can be written");
        ["games", "outbox"].into_iter().try_for_each(|name| files::create_folder(&self.club.join(name)))?;
        if self.key.is_none() && !self.club.join("club.key").exists() {
            let key = Key::new(random());
            keygen::save(&self.club.join("club.key"), &key.to_openssh(), &key)?;
        }
        // Copying the folder must be a complete backup, so it holds all that it needs.
        for (from, name) in [(&self.key, "club.key"), (&self.ca_file, "ca.pem")] {
            let Some(bytes) = from.as_deref().map(|from| files::read(from, files::SMALL)).transpose()? else {
                continue;
            };
            if std::fs::read(self.club.join(name)).ok().as_ref() != Some(&bytes) {
                Staged::new(&self.club.join(name), &bytes, Secrecy::OwnerOnly)?.commit_new()?;
            }
        }
        Staged::new(&path, settings.as_bytes(), Secrecy::OwnerOnly)?.commit_new()?;
        let password = if self.password_command.is_none() && self.token_command.is_none() {
            "Put the mailbox's app password in the variable ESTAFETTE_MAIL_PASSWORD.\n"
        } else {
            ""
        };
        print(format!(
            "Wrote {}.\n{password}Then try the logins: estafette club test {}\n",
            path.display(),
            self.club.display()
        ))
    }

    fn settings(&self) -> Result<toml::Table> {
        let (address, preset) = (mailbox(&self.address)?, self.provider.map(Provider::preset));
        let server = |given: &Option<String>, preset: Option<&str>, usual: u16| -> Result<toml::Table> {
            let server = given.as_deref().or(preset).unwrap_or_default();
            let (host, port) = server
                .rsplit_once(':')
                .map_or(Ok((server, usual)), |(host, port)| port.parse().map(|port| (host, port)))
                .or_else(|_| unusable(format!("{server} is not HOST:PORT")))?;
            let starttls = self.tls.map_or([25, 143, 587].contains(&port), |tls| tls == Tls::Starttls);
            let (tls, user) = (
                if starttls { "starttls" } else { "implicit" },
                self.user.clone().unwrap_or(address.email.to_string()),
            );
            let mut table = toml::toml! { host = host
            port = port
            tls = tls
            user = user };
            let (key, secret) = match (&self.token_command, &self.password_command) {
                (Some(command), _) => ("token_command", command.as_str()),
                (_, Some(command)) => ("password_command", command.as_str()),
                _ => ("password_env", "ESTAFETTE_MAIL_PASSWORD"),
            };
            table.insert(key.to_owned(), secret.into());
            Ok(table)
        };
        let mut smtp = server(&self.smtp, preset.map(|preset| preset.1), 465)?;
        smtp.extend(
            ["mails_per_minute", "mails_per_day"]
                .into_iter()
                .zip(preset.into_iter().flat_map(|preset| preset.2))
                .map(|(key, limit)| (key.to_owned(), limit.into())),
        );
        let values: [(&str, Option<toml::Value>); 6] = [
            ("address", Some(address.to_string().into())),
            ("key", Some("club.key".into())),
            (
                "moderator",
                self.moderator.as_deref().map(mailbox).transpose()?.map(|moderator| moderator.to_string().into()),
            ),
            ("ca_file", self.ca_file.as_ref().map(|_| "ca.pem".into())),
            ("smtp", Some(smtp.into())),
            ("imap", Some(server(&self.imap, preset.map(|preset| preset.0), 993)?.into())),
        ];
        Ok(values.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
    }
}
