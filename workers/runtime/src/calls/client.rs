//! The HTTP client with which a worker calls partners.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::{Certificate, Client, redirect, retry};
use staffel_space::{Error, Result, with_causes};
use uuid::Uuid;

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
    pub fn gives_no_address(&self, host: &str) -> bool {
        self.resolve.iter().any(|(name, address)| address.is_none() && name.eq_ignore_ascii_case(host))
    }
}

pub fn build(worker: Uuid, network: &Network) -> Result<Client> {
    let mut builder = Client::builder()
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
        builder = builder.tls_certs_merge(authorities(file)?);
        remedy = "check STAFFEL_CA_FILE";
    }
    builder.build().map_err(|error| Error::Refused(format!("{remedy}: {}", with_causes(&error))))
}

fn authorities(file: &Path) -> Result<Vec<Certificate>> {
    let refuse = |why: String| Error::Refused(format!("cannot use {} (STAFFEL_CA_FILE): {why}", file.display()));
    let pem = std::fs::read(file).map_err(|error| refuse(error.to_string()))?;
    let certificates = Certificate::from_pem_bundle(&pem).map_err(|error| refuse(with_causes(&error)))?;
    if certificates.is_empty() { Err(refuse("it holds no certificate in PEM form".into())) } else { Ok(certificates) }
}
