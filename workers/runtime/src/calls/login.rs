//! The credentials for basic authentication.

use std::env;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lettre::transport::smtp::authentication::Credentials;
use percent_encoding::percent_decode_str;
use staffel_bpel::model::PartnerSettings;
use url::Url;

use super::Failure;

/// It has no `Debug`, so that it cannot end up in a log.
pub struct Login {
    username: String,
    password: String,
}

impl Login {
    /// It lives only in the worker's environment.
    pub fn of(settings: &PartnerSettings) -> Result<Option<Login>, Failure> {
        let (Some(username), Some(password)) = (&settings.username_env, &settings.password_env) else {
            return Ok(None);
        };
        Ok(Some(Login { username: secret(username)?, password: secret(password)? }))
    }

    pub fn in_url(url: &Url) -> Option<Login> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let login = || Login { username: decode(url.username()), password: decode(url.password().unwrap_or_default()) };
        (!url.username().is_empty() || url.password().is_some()).then(login)
    }

    pub fn into_credentials(self) -> Credentials {
        Credentials::new(self.username, self.password)
    }

    pub fn authorization(&self) -> String {
        format!("Basic {}", BASE64_STANDARD.encode(format!("{}:{}", self.username, self.password)))
    }
}

/// Its lack is worth a retry, since another worker may have it already. `VarError` would show the value.
fn secret(variable: &str) -> Result<String, Failure> {
    env::var(variable).map_err(|_| {
        Failure::NoEffect(format!("staffel.toml names {variable}, which this worker lacks; set it for every worker"))
    })
}
