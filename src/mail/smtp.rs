//! Sending finished messages over one SMTP connection.

use super::account::{Account, TIMEOUT, Tls};
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{Certificate, SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;

pub struct Smtp(SmtpConnection);

pub enum Undelivered {
    /// Worth trying again.
    ForNow(String),
    ForGood(String),
}

/// What a message's own headers say of its journey.
pub struct Envelope {
    pub to: String,
    pub id: String,
    envelope: lettre::address::Envelope,
}

impl Envelope {
    pub fn of(message: &[u8]) -> Option<Envelope> {
        let headers = mail_parser::MessageParser::default().parse_headers(message)?;
        let [from, to] = [headers.from()?, headers.to()?].map(|address| address.first()?.address());
        let envelope =
            lettre::address::Envelope::new(Some(from?.parse().ok()?), vec![to?.parse().ok()?])
                .ok()?;
        Some(Envelope {
            to: to?.to_owned(),
            id: headers.message_id()?.to_owned(),
            envelope,
        })
    }
}

impl Smtp {
    /// Logs in, or says what is wrong and what to try. `ca` is a private authority's certificate, in PEM.
    pub fn connect(account: &Account, ca: Option<&[u8]>) -> Result<Smtp, String> {
        let credential = account.credential()?;
        let connect = || {
            let builder = TlsParameters::builder(account.host.clone());
            let tls = ca
                .map(Certificate::from_pem)
                .transpose()?
                .into_iter()
                .fold(builder, |tls, ca| tls.add_root_certificate(ca))
                .build()?;
            let (server, name) = ((account.host.as_str(), account.port), ClientId::default());
            let mut connection = SmtpConnection::connect(
                server,
                Some(TIMEOUT),
                &name,
                (account.tls == Tls::Implicit).then_some(&tls),
                None,
            )?;
            if account.tls == Tls::Starttls {
                connection.starttls(&tls, &name)?;
            }
            Ok(connection)
        };
        let mut connection = connect().map_err(|error: lettre::transport::smtp::Error| {
            account.connection_advice(&error.to_string())
        })?;
        let mechanisms: &[_] = if credential.is_token {
            &[Mechanism::Xoauth2]
        } else {
            &[Mechanism::Plain, Mechanism::Login]
        };
        let login = connection.auth(
            mechanisms,
            &Credentials::new(account.user.clone(), credential.secret.clone()),
        );
        login
            .map(|_| Smtp(connection))
            .map_err(|error| account.login_advice(&error.to_string(), &credential))
    }

    /// After a failure the connection is closed.
    pub fn send(&mut self, envelope: &Envelope, message: &[u8]) -> Result<(), Undelivered> {
        // lettre ends the data with a line break of its own.
        self.0
            .send(
                &envelope.envelope,
                message.strip_suffix(b"\r\n").unwrap_or(message),
            )
            .map(drop)
            .map_err(|error| {
                let cause = crate::text::one_line(&error.to_string());
                // Gmail and Microsoft give a permanent code for a sending limit, which lifts by itself.
                let limited = ["5.4.5", "limit", "quota"]
                    .iter()
                    .any(|sign| cause.to_lowercase().contains(sign));
                if error.is_permanent() && !limited {
                    Undelivered::ForGood(cause)
                } else {
                    Undelivered::ForNow(cause)
                }
            })
    }
}

impl Drop for Smtp {
    fn drop(&mut self) {
        // Says QUIT if the connection is still sound.
        self.0.abort();
    }
}
