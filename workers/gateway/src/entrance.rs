//! Finding the operation that a message is meant to start.

use staffel_runtime::{Catalog, Offer};

use crate::talk::{self, Content};

/// A message that names no operation.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Envelope(&'a str),
    Json(&'a [u8]),
}

/// What its sender has said of where it goes.
pub struct Hints<'a> {
    pub bundle: Option<&'a str>,
    pub service: Option<&'a str>,
    pub operation: Option<&'a str>,
}

impl<'a> Input<'a> {
    pub fn to(self, operation: &'a str) -> Content<'a> {
        match self {
            Input::Envelope(envelope) => Content::Soap { envelope, action: None, operation: Some(operation) },
            Input::Json(body) => Content::Json { body, operation },
        }
    }
}

/// The service and operation. Those that the bundle does not call itself are its front doors, and come first.
pub fn choose(catalog: &Catalog, input: Input, hints: Hints) -> Result<(String, String), String> {
    let passes = |wanted: Option<&str>, name: &str| wanted.is_none_or(|wanted| wanted == name);
    let offers = catalog.services().filter(|offer| passes(hints.bundle, &offer.program().name));
    let all: Vec<_> = offers.flat_map(|offer| offer.start_operations().map(move |name| (offer, name))).collect();
    let mut candidates = all.clone();
    candidates.retain(|(offer, name)| passes(hints.service, offer.written_name()) && passes(hints.operation, name));
    candidates.sort_by_key(|(offer, _)| offer.is_called_by_its_bundle());

    let read =
        |(offer, operation): &(&Offer, &str)| talk::understand(catalog, name(offer), input.to(operation)).map(drop);
    let mut fitting: Vec<_> = candidates.iter().copied().filter(|candidate| read(candidate).is_ok()).collect();
    // A message with a mistake in it must not slip in by a side door.
    if candidates.first().is_some_and(|(offer, _)| !offer.is_called_by_its_bundle()) {
        fitting.retain(|(offer, _)| !offer.is_called_by_its_bundle());
    }
    match (&fitting[..], candidates.first()) {
        ([(offer, operation)], _) => Ok((name(offer).to_owned(), (*operation).to_owned())),
        (_, None) => Err(format!("no such operation starts an instance; these do: {}", describe(&all))),
        ([], Some(first)) => {
            let why = read(first).err().map(|problem| problem.message).unwrap_or_default();
            Err(format!("the input is no message for {}: {why}", describe(&[*first])))
        }
        (several, _) => Err(format!("the input fits {}; choose with --service and --operation", describe(several))),
    }
}

fn name(offer: &Offer) -> &str {
    &offer.service().name.local
}

fn describe(operations: &[(&Offer, &str)]) -> String {
    let named = operations.iter().map(|(offer, operation)| format!("{}/{operation}", offer.written_name()));
    named.collect::<Vec<_>>().join(", ")
}
