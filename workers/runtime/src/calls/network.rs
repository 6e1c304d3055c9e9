//! How a worker finds partners, and whom it trusts.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hyper::Uri;
use hyper_rustls::{HttpsConnectorBuilder, MaybeHttpsStream};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::dns::Name;
use hyper_util::rt::TokioIo;
use rustls::ClientConfig;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls_platform_verifier::Verifier;
use staffel_space::{Error, Result, with_causes};
use tokio::net::{TcpStream, lookup_host};
use tower::timeout::Timeout;
use tower::util::BoxCloneSyncService;
use tower::{BoxError, service_fn};
use url::Url;

use super::Failure;
use super::http::at;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// So that a slow call is not forgotten by a firewall, and ends if its host has vanished.
const KEEPALIVE_PAUSE: Duration = Duration::from_secs(15);

pub type Connector = BoxCloneSyncService<Uri, MaybeHttpsStream<TokioIo<TcpStream>>, BoxError>;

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

    pub(super) fn require_address(&self, url: &Url) -> std::result::Result<(), Failure> {
        let host = url.host_str().unwrap_or_default();
        if self.resolve.iter().any(|(name, address)| address.is_none() && name.eq_ignore_ascii_case(host)) {
            return Err(Failure::NoEffect(at(url, format!("no connection: STAFFEL_RESOLVE gives {host} no address"))));
        }
        Ok(())
    }

    pub(super) fn connector(&self) -> Result<Connector> {
        let network = Arc::new(self.clone());
        let mut tcp =
            HttpConnector::new_with_resolver(service_fn(move |name: Name| network.clone().look_up(name.to_string())));
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        tcp.set_keepalive(Some(KEEPALIVE_PAUSE));
        tcp.set_keepalive_interval(Some(KEEPALIVE_PAUSE));
        tcp.set_keepalive_retries(Some(3));
        #[cfg(target_os = "linux")]
        tcp.set_tcp_user_timeout(Some(2 * KEEPALIVE_PAUSE));
        // This one is shared among a host's addresses, so that each gets a try.
        tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
        let either = HttpsConnectorBuilder::new().with_tls_config(self.tls()?).https_or_http().enable_http1();
        Ok(Connector::new(Timeout::new(either.wrap_connector(tcp), CONNECT_TIMEOUT)))
    }

    /// Port 0 leaves the port to the URL.
    pub(super) async fn look_up(self: Arc<Network>, host: String) -> io::Result<std::vec::IntoIter<SocketAddr>> {
        let mut given = self.resolve.iter().rev().filter(|(name, _)| name.eq_ignore_ascii_case(host.as_str()));
        let addresses = match given.find_map(|(_, address)| *address) {
            Some(address) => vec![SocketAddr::new(address, 0)],
            None => lookup_host((host.as_str(), 0)).await?.collect(),
        };
        Ok(addresses.into_iter())
    }

    fn tls(&self) -> Result<ClientConfig> {
        let own = self.ca_file.as_deref().map(authorities).transpose()?.unwrap_or_default().1;
        let remedy = if own.is_empty() { "install ca-certificates" } else { "check STAFFEL_CA_FILE" };
        let refuse = |error: rustls::Error| Error::Refused(format!("{remedy}: {}", with_causes(&error)));
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let verifier = Arc::new(Verifier::new_with_extra_roots(own, provider.clone()).map_err(refuse)?);
        let builder =
            ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions().map_err(refuse)?;
        Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
    }
}

fn authorities(file: &Path) -> Result<(String, Vec<CertificateDer<'static>>)> {
    let refuse = |why: String| Error::Refused(format!("cannot use {} (STAFFEL_CA_FILE): {why}", file.display()));
    let pem = std::fs::read(file).map_err(|error| refuse(error.to_string()))?;
    let pem = String::from_utf8_lossy(&pem).trim_start_matches('\u{feff}').to_owned();
    let certificates = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<std::result::Result<Vec<_>, _>>();
    match certificates.map_err(|error| refuse(with_causes(&error)))? {
        certificates if certificates.is_empty() => Err(refuse("it holds no certificate in PEM form".into())),
        certificates => Ok((pem, certificates)),
    }
}
