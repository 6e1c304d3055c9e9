//! `staffel send`.

use anyhow::{Result, bail};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use staffel_bpel::wire::soap;

use crate::arguments::{Send, Settings};
use crate::client::Client;
use crate::input::{Input, Text};
use crate::output::{self, Shown};

pub fn run(settings: &Settings, Send { service, operation, file, idempotency_key }: &Send) -> Result<()> {
    let (content_type, message) = match Text::read(file)?.for_a_service()? {
        Input::Envelope(envelope) => ("text/xml; charset=utf-8", envelope.into_bytes()),
        Input::Json(body) => ("application/json", body),
    };
    let send = |client: Client| {
        let mut request = client.request(Method::POST, &["services", service, operation]);
        if let Some(key) = idempotency_key {
            request = request.header("Idempotency-Key", key);
        }
        client.send(request.header(CONTENT_TYPE, content_type).body(message.clone()))
    };
    // The token goes only where it is asked for, since it is part of what an idempotency key counts for.
    let mut response = send(Client::for_services(settings)?)?;
    if response.status() == StatusCode::UNAUTHORIZED {
        response = send(Client::for_management(settings)?)?;
    }
    let status = response.status();
    let instance = response.headers().get("staffel-instance").and_then(|id| id.to_str().ok()).map(str::to_owned);
    let body = response.text()?;
    // A fault of the process is a reply too. Any other failure is the worker's own message.
    let is_fault = status == StatusCode::INTERNAL_SERVER_ERROR && instance.is_some();
    if !status.is_success() && !is_fault {
        bail!(
            "{}",
            explanation(&body).unwrap_or_else(|| format!("{} answered {status}; check STAFFEL_URL", settings.worker()))
        );
    }
    match (status, settings.json) {
        (StatusCode::ACCEPTED, true) => output::json(&json!({ "accepted": true, "instance": instance })),
        (StatusCode::ACCEPTED, false) => match &instance {
            Some(instance) => output::line(format_args!("Accepted by instance {instance}.")),
            None => output::line("Accepted. It is kept until an instance waits for it."),
        },
        (_, true) => output::json(&as_json(&body)),
        (_, false) => output::line(&body),
    }
    if is_fault {
        let why = explanation(&body).unwrap_or_default();
        return Err(Shown(format!("instance {} replied with a fault: {why}", instance.unwrap_or_default())).into());
    }
    Ok(())
}

/// A JSON reply as it is, and an XML one as a string.
pub fn as_json(body: &str) -> Value {
    serde_json::from_str(body).unwrap_or_else(|_| body.into())
}

pub fn explanation(body: &str) -> Option<String> {
    if let Ok(problem) = serde_json::from_str::<Value>(body) {
        return problem["error"].as_str().or(problem["fault"].as_str()).map(str::to_owned);
    }
    soap::reason_of(body)
}
