//! The SMTP client with which a worker sends mail.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{AsyncSmtpConnection, Certificate, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use staffel_space::with_causes;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tower::BoxError;
use url::Url;

use super::http::at;
use super::login::Login;
use super::network::CONNECT_TIMEOUT;
use super::{Failure, Network};
use crate::lock::locked;

/// Connections that have been idle for this long are closed, well before a server would.
const IDLE_TIME_MAX: Duration = Duration::from_secs(1);

pub struct Mail {
    pub url: Url,
    pub login: Option<Login>,
    pub message: lettre::Message,
    pub timeout: Duration,
}

/// By server and login. One that is left while others come and go is the first to be closed.
type Idle = HashMap<(Url, Option<Credentials>), Vec<(tokio::time::Instant, AsyncSmtpConnection)>>;

pub struct Mailer {
    network: Arc<Network>,
    authorities: Option<String>,
    idle: Arc<Mutex<Idle>>,
    /// By host, since making them reads the system's certificates.
    tls: Mutex<HashMap<String, TlsParameters>>,
}

impl Mailer {
    pub fn new(network: &Network) -> staffel_space::Result<Mailer> {
        let (idle, tls) = Default::default();
        Ok(Mailer { network: Arc::new(network.clone()), authorities: network.authorities()?, idle, tls })
    }

    pub async fn send(&self, Mail { url, login, message, timeout: patience }: Mail) -> Result<(), Failure> {
        let server = (url.clone(), login.map(Login::into_credentials));
        let mut connection = match timeout(patience.max(CONNECT_TIMEOUT), self.connect(&server)).await {
            Ok(Ok(connection)) => connection,
            Ok(Err(error)) => {
                return Err(Failure::NoEffect(at(&url, format!("no connection: {}", with_causes(&*error)))));
            }
            Err(_) => return Err(Failure::NoEffect(at(&url, "no connection: no greeting in time"))),
        };
        match timeout(patience, connection.send(message.envelope(), &message.formatted())).await {
            Ok(Ok(_)) => self.keep(server, connection),
            Ok(Err(error)) if error.is_transient() => return Err(Failure::NoEffect(at(&url, with_causes(&error)))),
            Ok(Err(error)) if error.is_permanent() || error.is_client() => {
                return Err(Failure::Wrong(at(&url, with_causes(&error))));
            }
            Ok(Err(error)) => return Err(Failure::Unknown(at(&url, with_causes(&error)))),
            Err(_) => return Err(Failure::Unknown(at(&url, format!("no answer within {patience:?}")))),
        }
        Ok(())
    }

    async fn connect(
        &self,
        server @ (url, login): &(Url, Option<Credentials>),
    ) -> Result<AsyncSmtpConnection, BoxError> {
        let idle = locked(&self.idle).get_mut(server).and_then(Vec::pop);
        // One that broke under a mail would leave that in doubt.
        if let Some((_, mut connection)) = idle
            && connection.test_connected().await
        {
            return Ok(connection);
        }
        let (host, is_tls) = (url.host_str().unwrap_or_default().trim_matches(['[', ']']), url.scheme() == "smtps");
        let (port, name) = (url.port().unwrap_or(if is_tls { 465 } else { 25 }), ClientId::default());
        let addresses = self.network.clone().look_up(host.to_owned()).await?.map(|it| SocketAddr::new(it.ip(), port));
        let addresses = Vec::from_iter(addresses);
        let mut connection = if is_tls {
            AsyncSmtpConnection::connect_tokio1(
                &addresses[..],
                Some(CONNECT_TIMEOUT),
                &name,
                Some(self.tls(host)?),
                None,
            )
            .await?
        } else {
            let stream = timeout(CONNECT_TIMEOUT, TcpStream::connect(&addresses[..])).await??;
            // The end of a mail is a write of its own, which would wait for a delayed acknowledgement.
            stream.set_nodelay(true)?;
            AsyncSmtpConnection::connect_with_transport(Box::new(stream), &name).await?
        };
        if connection.can_starttls() {
            connection.starttls(self.tls(host)?, &name).await?;
        }
        match login {
            Some(_) if !connection.is_encrypted() => {
                return Err("it offers no TLS, and a login is sent only with that".into());
            }
            Some(login) => drop(connection.auth(DEFAULT_MECHANISMS, login).await?),
            None => {}
        }
        Ok(connection)
    }

    fn tls(&self, host: &str) -> Result<TlsParameters, BoxError> {
        if let Some(known) = locked(&self.tls).get(host) {
            return Ok(known.clone());
        }
        let mut builder = TlsParameters::builder(host.to_owned());
        if let Some(pem) = &self.authorities {
            builder = builder.add_root_certificate(Certificate::from_pem(pem.as_bytes())?);
        }
        Ok(locked(&self.tls).entry(host.to_owned()).or_insert(builder.build()?).clone())
    }

    fn keep(&self, server: (Url, Option<Credentials>), connection: AsyncSmtpConnection) {
        let mut idle = locked(&self.idle);
        if !idle.contains_key(&server) {
            tokio::spawn(close_when_idle(self.idle.clone(), server.clone()));
        }
        idle.entry(server).or_default().push((tokio::time::Instant::now(), connection));
    }
}

async fn close_when_idle(idle: Arc<Mutex<Idle>>, server: (Url, Option<Credentials>)) {
    let mut is_in_use = true;
    while is_in_use {
        sleep(IDLE_TIME_MAX).await;
        let mut idle = locked(&idle);
        let own = idle.entry(server.clone()).or_default();
        for (_, mut connection) in own.extract_if(.., |(since, _)| since.elapsed() >= IDLE_TIME_MAX) {
            tokio::spawn(async move { timeout(CONNECT_TIMEOUT, connection.quit()).await });
        }
        is_in_use = !own.is_empty() || idle.remove(&server).is_none();
    }
}
