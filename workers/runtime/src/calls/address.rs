//! Where a call goes.

use std::sync::OnceLock;

use staffel_bpel::model::Partner;
use staffel_net::Program;
use url::Url;

use super::Failure;
use super::login::Login;
use crate::catalog::Process;
use crate::codec::CallBody;
use crate::{Catalog, Settings};

/// The address that an operator has given: to this call, or else to its partner, unless the process chose another.
pub fn corrected<'a>(process: &'a Process, link: u32, call: &'a CallBody) -> Option<&'a str> {
    call.corrected.as_deref().or(process.partner_controls(link).address.as_deref().filter(|_| call.address.is_none()))
}

/// Whether the call goes straight to a deployed process.
pub fn is_local(catalog: &Catalog, process: &Process, link: u32, call: &CallBody) -> bool {
    let (_, partner) = process.partner(link);
    let service = &process.program.services[partner.service];
    (call.address.is_none() && partner.settings.url.is_none() && corrected(process, link, call).is_none())
        && process.partner_controls(link).space.is_none()
        && catalog.provides(service, &service.operations[call.operation])
}

/// The space through which the call goes, if it does. An attempt that has begun there stays there.
pub fn space<'a>(process: &'a Process, link: u32, call: &CallBody) -> Option<&'a str> {
    let is_diverted = call.address.is_some() || corrected(process, link, call).is_some();
    process
        .partner_controls(link)
        .space
        .as_ref()
        .filter(|_| call.progress.is_some() || !is_diverted)
        .map(|at| &*at.space)
}

/// None for a call to a deployed process.
pub fn of<'a>(process: &'a Process, link: u32, call: &'a CallBody) -> Option<&'a str> {
    let deployed = || process.program.address_of(process.partner(link).1).filter(|_| !call.local);
    corrected(process, link, call).or(call.address.as_deref()).or_else(deployed)
}

/// Refuses what an operator must not give as an address.
pub fn check(address: &str) -> Result<(), String> {
    match Url::parse(address) {
        _ if address.contains(char::is_control) => Err("an address must not hold control characters".into()),
        Ok(url) if Login::in_url(&url).is_some() => {
            Err("an address must not hold credentials; name them with username_env and password_env".into())
        }
        Ok(url) if matches!(url.scheme(), "http" | "https" | "smtp" | "smtps") && url.has_host() => Ok(()),
        _ => Err(format!(
            "{} is not an http:// or https:// URL, nor smtp:// or smtps:// for mail",
            without_credentials(address)
        )),
    }
}

/// Whether the scheme, host and port are those with which the partner was deployed.
pub fn is_at_deployed_origin(program: &Program, partner: &Partner, url: &Url) -> bool {
    program.address_of(partner).and_then(|it| Url::parse(it).ok()).is_some_and(|it| it.origin() == url.origin())
}

pub fn resolve(process: &Process, link: u32, call: &CallBody, settings: &Settings) -> Result<Url, Failure> {
    let usual = (call.address.is_none() && call.corrected.is_none() && !call.local)
        .then(|| &process.partner_controls(link).url);
    if let Some(url) = usual.and_then(OnceLock::get) {
        return Ok(url.clone());
    }
    let url = resolve_afresh(process, link, call, settings)?;
    usual.inspect(|usual| _ = usual.set(url.clone()));
    Ok(url)
}

fn resolve_afresh(process: &Process, link: u32, call: &CallBody, settings: &Settings) -> Result<Url, Failure> {
    let (program, (_, partner)) = (&process.program, process.partner(link));
    let service = &program.services[partner.service].name.local;
    let url = of(process, link, call).and_then(|address| Url::parse(address).ok());
    let Some(url) = url.filter(|url| matches!(url.scheme(), "http" | "https")) else {
        return Err(match &call.address {
            Some(address) => Failure::Wrong(format!(
                "the address that the process assigned is no HTTP URL: {}",
                without_credentials(address)
            )),
            None => Failure::NoEffect(format!(
                "{service} has no HTTP address, and no deployed process provides it; deploy one, or set url in staffel.toml"
            )),
        });
    };
    // A message must not be able to aim the worker at whatever it can reach.
    let named = || {
        program.addresses.iter().filter_map(|named| Url::parse(named).ok()).any(|named| named.origin() == url.origin())
    };
    let host = url.host_str().unwrap_or_default();
    let allowed =
        |allowed: &String| allowed.eq_ignore_ascii_case(host) || allowed.eq_ignore_ascii_case(url.authority());
    if call.goes_where_assigned() && !named() && !settings.allowed_hosts.iter().any(allowed) {
        let origin = url.origin().ascii_serialization();
        return Err(Failure::Wrong(format!(
            "the process assigned an address at {origin}, which its bundle does not name; add {host} to STAFFEL_ALLOWED_HOSTS"
        )));
    }
    settings.network.require_address(&url).map(|()| url)
}

/// For errors, logs and listings.
pub fn without_credentials(address: &str) -> String {
    match Url::parse(address).ok().filter(Url::has_host) {
        Some(mut url) => {
            url.set_query(None);
            without_login(url).into()
        }
        // Where the login ends cannot be known, so all that could belong to it goes.
        None => address.rsplit('@').next().and_then(|rest| rest.split('?').next()).unwrap_or_default().to_owned(),
    }
}

pub fn without_login(mut url: Url) -> Url {
    _ = url.set_username("");
    _ = url.set_password(None);
    url
}

#[cfg(test)]
mod tests {
    use super::without_credentials;

    #[test]
    fn no_form_of_address_shows_its_credentials() {
        let shown =
            ["ftp://ada:secret@host/a?key=secret", "ada:secret@host/a", "http://ada:se/cret@host:port/a?secret"];
        assert_eq!(shown.map(without_credentials), ["ftp://host/a", "host/a", "host:port/a"]);
    }
}
