//! Certificates for the servers that tests start.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// Writes a new authority's `ca.pem`, and has it certify a server under a name such as `DNS:supplier.test`.
pub fn certify(folder: &Path, name: &str) -> Arc<ServerConfig> {
    let certificate = |arguments: &str| {
        let common = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2";
        let mut openssl = Command::new("openssl");
        let output = openssl.args(common.split(' ')).args(arguments.split(' ')).current_dir(folder).output();
        assert!(output.as_ref().is_ok_and(|it| it.status.success()), "the test needs openssl 3: {output:?}");
    };
    certificate("-subj /CN=authority -keyout ca.key -out ca.pem");
    certificate(&format!(
        "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key \
         -addext subjectAltName={name} -addext basicConstraints=CA:FALSE",
    ));
    let chain = vec![CertificateDer::from_pem_file(folder.join("server.pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(folder.join("server.key")).unwrap();
    let builder = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    Arc::new(
        builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, key)
            .unwrap(),
    )
}
