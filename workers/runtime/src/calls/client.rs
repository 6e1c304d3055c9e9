//! The HTTP client with which a worker calls partners.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::{Certificate, redirect, retry};
use staffel_space::{Error, Result, with_causes};
use uuid::Uuid;

use super::login::Login;
use super::{Answered, Post, Unanswered};
use crate::limits::MESSAGE_BYTES_MAX;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Shorter than servers keep a connection, since one closed under a request leaves that call in doubt.
const IDLE_CONNECTION_TIMEOUT: Duration = Duration::from_secs(1);

/// How a worker finds partners, and whom it trusts.
#[derive(Clone, Debug, Default)]
pub struct Network {
    /// PEM certificates of authorities that are trusted besides the system's.
    pub ca_file: Option<PathBuf>,
    /// Host names that are never looked up, each with its address or none.
    pub resolve: Vec<(String, Option<IpAddr>)>,
}

impl Network {
    /// The text of the file of authorities, if there is one.
    pub fn authorities(&self) -> Result<Option<String>> {
        self.ca_file.as_deref().map(|file| Ok(authorities(file)?.0)).transpose()
    }

    pub fn gives_no_address(&self, host: &str) -> bool {
        self.resolve.iter().any(|(name, address)| address.is_none() && name.eq_ignore_ascii_case(host))
    }
}

pub struct Client(reqwest::Client);

impl Client {
    pub fn new(worker: Uuid, network: &Network) -> Result<Client> {
        build(worker, network).map(Client)
    }

    pub async fn post(&self, post: Post) -> std::result::Result<Answered, Unanswered> {
        let mut request = self.0.post(post.url).timeout(post.timeout).body(post.body);
        if let Some(Login { username, password }) = post.login {
            request = request.basic_auth(username, Some(password));
        }
        let request = post.headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
        let mut response = request.send().await.map_err(unanswered)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(unanswered)? {
            body.extend_from_slice(&chunk);
            if body.len() > MESSAGE_BYTES_MAX {
                return Err(Unanswered::Unfit(format!("the answer is larger than {MESSAGE_BYTES_MAX} bytes")));
            }
        }
        let content_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        Ok(Answered { status: response.status(), content_type: content_type.map(str::to_owned), body })
    }
}

fn unanswered(error: reqwest::Error) -> Unanswered {
    let (unsent, invalid, late) = (error.is_connect(), error.is_builder(), error.is_timeout());
    let why = with_causes(&error.without_url());
    if unsent {
        Unanswered::NoConnection(match why.find("invalid peer certificate") {
            Some(start) => format!("{}; a private authority goes in STAFFEL_CA_FILE", &why[start..]),
            None => why.rsplit(": ").next().unwrap_or(&why).to_owned(),
        })
    } else if invalid {
        Unanswered::Unfit(why)
    } else if late {
        Unanswered::TimedOut
    } else {
        Unanswered::Broken(why)
    }
}

fn build(worker: Uuid, network: &Network) -> Result<reqwest::Client> {
    let mut builder = reqwest::Client::builder()
        .user_agent(format!("staffel/{} (worker {worker})", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .retry(retry::never())
        .no_proxy()
        .connect_timeout(CONNECT_TIMEOUT)
        .pool_idle_timeout(IDLE_CONNECTION_TIMEOUT);
    for (host, address) in network.resolve.iter().filter_map(|(host, address)| Some((host, (*address)?))) {
        // Port 0 leaves the port to the URL.
        builder = builder.resolve(host, SocketAddr::new(address, 0));
    }
    let mut remedy = "install ca-certificates";
    if let Some(file) = &network.ca_file {
        builder = builder.tls_certs_merge(authorities(file)?.1);
        remedy = "check STAFFEL_CA_FILE";
    }
    builder.build().map_err(|error| Error::Refused(format!("{remedy}: {}", with_causes(&error))))
}

fn authorities(file: &Path) -> Result<(String, Vec<Certificate>)> {
    let refuse = |why: String| Error::Refused(format!("cannot use {} (STAFFEL_CA_FILE): {why}", file.display()));
    let pem = std::fs::read(file).map_err(|error| refuse(error.to_string()))?;
    let pem = String::from_utf8_lossy(&pem).trim_start_matches('\u{feff}').to_owned();
    let certificates = Certificate::from_pem_bundle(pem.as_bytes()).map_err(|error| refuse(with_causes(&error)))?;
    if certificates.is_empty() {
        Err(refuse("it holds no certificate in PEM form".into()))
    } else {
        Ok((pem, certificates))
    }
}
