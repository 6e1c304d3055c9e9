//! TLS towards Postgres.

use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::{Error, Result};

/// With `sslmode=require`, the server's certificate is checked against the system's roots. Without it there is no
/// TLS: trying it unchecked protects against nobody, and checking would refuse Debian's self-signed default.
pub fn connector(config: &mut tokio_postgres::Config) -> Result<MakeRustlsConnect> {
    if config.get_ssl_mode() != SslMode::Require {
        config.ssl_mode(SslMode::Disable);
        let unused = ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .expect("the provider supports the default versions")
            .with_root_certificates(RootCertStore::empty())
            .with_no_client_auth();
        return Ok(MakeRustlsConnect::new(unused));
    }
    let loaded = MakeRustlsConnect::with_native_certs().map(|(connector, _)| connector);
    loaded.map_err(|_| {
        Error::Refused("sslmode=require needs root certificates: install them, or set SSL_CERT_FILE".into())
    })
}
