//! The credentials for basic authentication, which live only in the worker's environment.

use std::env;

use staffel_bpel::model::PartnerSettings;

use super::Failure;

/// It has no `Debug`, so that it cannot end up in a log.
pub struct Login {
    pub username: String,
    pub password: String,
}

impl Login {
    pub fn of(settings: &PartnerSettings) -> Result<Option<Login>, Failure> {
        let (Some(username), Some(password)) = (&settings.username_env, &settings.password_env) else {
            return Ok(None);
        };
        Ok(Some(Login { username: secret(username)?, password: secret(password)? }))
    }
}

/// Its lack is worth a retry, since another worker may have it already. `VarError` would show the value.
fn secret(variable: &str) -> Result<String, Failure> {
    env::var(variable).map_err(|_| {
        Failure::NoEffect(format!("staffel.toml names {variable}, which this worker lacks; set it for every worker"))
    })
}
