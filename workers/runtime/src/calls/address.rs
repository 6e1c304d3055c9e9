//! Where a call goes.

use reqwest::Url;
use staffel_bpel::model::Partner;
use staffel_net::Program;

use super::Failure;
use crate::codec::CallBody;
use crate::{Catalog, Settings};

/// Whether the call goes straight to a deployed process.
pub fn is_local(
    catalog: &Catalog,
    program: &Program,
    partner: &Partner,
    operation: usize,
    assigned: Option<&str>,
) -> bool {
    let service = &program.services[partner.service];
    assigned.is_none() && partner.settings.url.is_none() && catalog.provides(service, &service.operations[operation])
}

/// None for a call to a deployed process.
pub fn of<'a>(program: &'a Program, partner: &'a Partner, call: &'a CallBody) -> Option<&'a str> {
    call.address.as_deref().or(program.address_of(partner)).filter(|_| !call.local)
}

/// Whether the scheme, host and port are those with which the partner was deployed.
pub fn is_at_deployed_origin(program: &Program, partner: &Partner, url: &Url) -> bool {
    program.address_of(partner).and_then(|it| Url::parse(it).ok()).is_some_and(|it| it.origin() == url.origin())
}

pub fn resolve(program: &Program, partner: &Partner, call: &CallBody, settings: &Settings) -> Result<Url, Failure> {
    let service = &program.services[partner.service].name.local;
    let url = of(program, partner, call).and_then(|address| Url::parse(address).ok());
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
    if call.address.is_some() && !named() && !settings.allowed_hosts.iter().any(allowed) {
        let origin = url.origin().ascii_serialization();
        return Err(Failure::Wrong(format!(
            "the process assigned an address at {origin}, which its bundle does not name; add {host} to STAFFEL_ALLOWED_HOSTS"
        )));
    }
    if settings.network.gives_no_address(host) {
        let address = without_credentials(url.as_str());
        return Err(Failure::NoEffect(format!("{address}: no connection: STAFFEL_RESOLVE gives {host} no address")));
    }
    Ok(url)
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
