//! Finding the operation that a message is meant to start.

use anyhow::{Result, bail};
use staffel_gateway::talk::{self, Content};
use staffel_runtime::{Catalog, Offer};

use crate::arguments::Run;
use crate::input::Input;

pub fn content<'a>(input: &'a Input, operation: &'a str) -> Content<'a> {
    match input {
        Input::Envelope(envelope) => Content::Soap { envelope, action: None, operation: Some(operation) },
        Input::Json(body) => Content::Json { body, operation },
    }
}

/// The service and operation. Those that the bundle does not call itself are its front doors, and come first.
pub fn choose(catalog: &Catalog, input: &Input, options: &Run) -> Result<(String, String)> {
    let all: Vec<_> =
        catalog.services().flat_map(|offer| offer.start_operations().map(move |name| (offer, name))).collect();
    let passes = |wanted: &Option<String>, name: &str| wanted.as_deref().is_none_or(|wanted| wanted == name);
    let mut candidates = all.clone();
    candidates
        .retain(|(offer, operation)| passes(&options.service, name(offer)) && passes(&options.operation, operation));
    candidates.sort_by_key(|(offer, _)| offer.is_called_by_its_bundle());

    let read = |(offer, operation): &(&Offer, &str)| {
        talk::understand(catalog, name(offer), content(input, operation)).map(drop)
    };
    let mut fitting: Vec<_> = candidates.iter().copied().filter(|candidate| read(candidate).is_ok()).collect();
    // A message with a mistake in it must not slip in by a side door.
    if candidates.first().is_some_and(|(offer, _)| !offer.is_called_by_its_bundle()) {
        fitting.retain(|(offer, _)| !offer.is_called_by_its_bundle());
    }
    match (&fitting[..], candidates.first()) {
        ([(offer, operation)], _) => Ok((name(offer).to_owned(), (*operation).to_owned())),
        (_, None) => bail!("no such operation starts an instance; these do: {}", describe(&all)),
        ([], Some(first)) => {
            let why = read(first).err().map(|problem| problem.message).unwrap_or_default();
            bail!("the input is no message for {}: {why}", describe(&[*first]))
        }
        (several, _) => bail!("the input fits {}; choose with --service and --operation", describe(several)),
    }
}

fn name(offer: &Offer) -> &str {
    &offer.service().name.local
}

fn describe(operations: &[(&Offer, &str)]) -> String {
    operations.iter().map(|(offer, operation)| format!("{}/{operation}", name(offer))).collect::<Vec<_>>().join(", ")
}
