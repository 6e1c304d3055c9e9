//! Who may do what. The lesser tokens are derived from the full one, so changing that changes all.

use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, Method};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};
use staffel_runtime::Catalog;
use subtle::ConstantTimeEq;
use utoipa::ToSchema;

const READ_ONLY_PREFIX: &str = "staffel-read-";
const SERVICE_PREFIX: &str = "staffel-service-";
const LIMITED_PREFIX: &str = "staffel-for+";

/// It has no `Debug`, so that it cannot end up in a log.
pub struct Access {
    token: String,
    /// The services that want a token. `*` stands for all.
    protected: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Rights {
    Full,
    ReadOnly,
}

/// What a limited token opens: spaces, and the jobs and providers of services, as `SPACE` and `SPACE/SERVICE`.
#[derive(Clone)]
pub(crate) struct Reach(Vec<String>);

impl Reach {
    pub fn has_space(&self, space: &str) -> bool {
        self.0.iter().any(|scope| scope == space)
    }

    /// Names need no escapes, so a path that has one opens nothing. A space cannot be created or removed.
    pub fn opens(&self, method: &Method, path: &str) -> bool {
        match path.split('/').collect::<Vec<_>>()[..] {
            ["", "api", "spaces", space, "services", service, _, ..] => {
                self.has_space(space) || self.0.iter().any(|scope| scope.split_once('/') == Some((space, service)))
            }
            ["", "api", "spaces", space, _] => self.has_space(space),
            ["", "api", "spaces", space] => method == Method::GET && self.has_space(space),
            _ => false,
        }
    }
}

impl std::fmt::Display for Reach {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}

impl Access {
    pub fn new(token: String) -> Access {
        Access { token, protected: Vec::new() }
    }

    pub fn protecting(self, services: &[String]) -> Access {
        Access { protected: services.iter().map(|service| service.trim().to_owned()).collect(), ..self }
    }

    pub fn read_only_token(&self) -> String {
        format!("{READ_ONLY_PREFIX}{}", self.derive("read-only"))
    }

    /// It opens that service and nothing else.
    pub fn service_token(&self, service: &str) -> String {
        format!("{SERVICE_PREFIX}{}", self.derive(&format!("service {service}")))
    }

    /// It names its scopes, each `SPACE` or `SPACE/SERVICE`, and opens nothing else.
    pub fn limited_token(&self, scopes: &[String]) -> String {
        let scopes = scopes.join("+");
        format!("{LIMITED_PREFIX}{scopes}+{}", self.derive(&format!("limited {scopes}")))
    }

    pub(crate) fn reach(&self, headers: &HeaderMap) -> Option<Reach> {
        let given = bearer_token(headers)?;
        let (scopes, _) = given.strip_prefix(LIMITED_PREFIX)?.rsplit_once('+')?;
        let scopes: Vec<_> = scopes.split('+').map(str::to_owned).collect();
        is_same(given, &self.limited_token(&scopes)).then_some(Reach(scopes))
    }

    /// Whether it was given a token from which no other can be derived.
    pub fn is_lesser(&self) -> bool {
        [READ_ONLY_PREFIX, SERVICE_PREFIX, LIMITED_PREFIX].iter().any(|prefix| self.token.starts_with(prefix))
    }

    /// A warning about the names that protect nothing, which may be misspelt.
    pub fn idle_protection(&self, catalog: &Catalog) -> Option<String> {
        let queues = catalog.applications.all().flat_map(|served| {
            served.application().queues.iter().map(|queue| format!("{}/{}", served.program().name, queue.name))
        });
        let deployed = Vec::from_iter(catalog.services().map(|it| it.service().name.local.clone()).chain(queues));
        let is_deployed = |name: &str| deployed.iter().any(|it| it.eq_ignore_ascii_case(name));
        let idle = self.protected.iter().map(String::as_str).filter(|it| !matches!(*it, "" | "*") && !is_deployed(it));
        let idle = idle.collect::<Vec<_>>().join(", ");
        (!idle.is_empty()).then(|| format!("STAFFEL_PROTECTED_SERVICES names {idle}, but no such service is deployed"))
    }

    pub(crate) fn rights(&self, headers: &HeaderMap) -> Option<Rights> {
        let given = bearer_token(headers)?;
        let is_read_only = || is_same(given, &self.read_only_token()).then_some(Rights::ReadOnly);
        is_same(given, &self.token).then_some(Rights::Full).or_else(is_read_only)
    }

    /// Many SOAP clients know only basic authentication, so the token may also be the password of any user.
    pub(crate) fn opens(&self, service: &str, headers: &HeaderMap) -> bool {
        if !self.protected.iter().any(|name| name == "*" || name.eq_ignore_ascii_case(service)) {
            return true;
        }
        let login =
            credentials(headers, "basic").and_then(|it| String::from_utf8(BASE64_STANDARD.decode(it).ok()?).ok());
        let given = bearer_token(headers).or(login.as_deref().and_then(|login| Some(login.split_once(':')?.1)));
        given.is_some_and(|given| is_same(given, &self.service_token(service)) | is_same(given, &self.token))
    }

    fn derive(&self, purpose: &str) -> String {
        let digest = Sha256::digest(format!("staffel {purpose}\0{}", self.token));
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub(crate) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    credentials(headers, "bearer")
}

fn credentials<'h>(headers: &'h HeaderMap, wanted: &str) -> Option<&'h str> {
    let (scheme, credentials) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case(wanted).then(|| credentials.trim())
}

/// By their digests, so that the time does not even tell a token's length.
fn is_same(given: &str, token: &str) -> bool {
    Sha256::digest(given)[..].ct_eq(&Sha256::digest(token)[..]).into()
}
