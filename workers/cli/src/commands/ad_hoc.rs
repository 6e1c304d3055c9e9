//! `staffel submit` and `staffel collect`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use reqwest::Method;
use serde_json::Value;
use staffel_gateway::api::ad_hoc::{AdHocProcess, Submitted};
use staffel_gateway::api::deployments::Upload;
use staffel_runtime::ad_hoc::Collected;
use uuid::Uuid;

use super::space::Patience;
use crate::arguments::Settings;
use crate::client::Client;
use crate::input::{Input, Text};
use crate::output::{self, Shown};
use crate::{bundle, findings};

#[derive(clap::Args)]
pub struct Submit {
    /// A folder, a zip or a .bpel file
    bundle: PathBuf,
    /// The message, in XML or JSON [default: the bundle's request.xml or request.json]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Where to send it, if it fits several services
    #[arg(long)]
    service: Option<String>,
    /// Where to send it, if it fits several operations
    #[arg(long)]
    operation: Option<String>,
}

pub fn submit(settings: &Settings, Submit { bundle, input, service, operation }: Submit) -> Result<()> {
    let mut packed = bundle::pack(&bundle)?;
    findings::require_valid(settings, &packed)?;
    let (input, xml) = match Text::given_or_bundled(input.as_deref(), &bundle, &mut packed)?.for_a_service()? {
        Input::Envelope(envelope) => (None, Some(envelope)),
        Input::Json(body) => (Some(staffel_xml::parse_json(&body).context("the input is malformed JSON")?), None),
    };
    let process = AdHocProcess { files: Upload::from(&packed.sources).files, input, xml, service, operation };
    let submitted: Submitted = Client::for_management(settings)?.post(&["api", "ad-hoc"], &process)?;
    output::either(settings, submitted, |Submitted { instance, domains, .. }| {
        output::line(instance);
        output::note(format_args!(
            "It runs in {}. Get its result with `staffel collect {instance}`.",
            domains.join(", ")
        ));
    });
    Ok(())
}

pub fn collect(settings: &Settings, id: Uuid, patience: Patience) -> Result<()> {
    let client = Client::for_management(settings)?;
    let collected = patience.persist(|timeout| {
        let request = client.request(Method::GET, &["api", "ad-hoc", &id.to_string()]).query(&[("timeout", timeout)]);
        let collected: Collected = client.fetch(request)?;
        Ok(collected.is_final().then_some(collected))
    })?;
    let collected = collected.with_context(|| format!("it has not replied yet; see `staffel instances show {id}`"))?;
    let failure = match (&collected.fault, &*collected.status) {
        (Some(fault), _) => Some(format!("the instance ended with the fault {fault}")),
        (_, "terminated") => Some("the instance was terminated".into()),
        _ => collected.is_fault.then(|| "the reply is a fault".into()),
    };
    output::either(settings, collected, |collected| match collected.reply {
        Value::Null => output::line(format_args!("It is {}, and has made no reply.", collected.status)),
        Value::String(envelope) if collected.is_xml => output::line(envelope),
        json => output::json_line(&json),
    });
    failure.map_or(Ok(()), |failure| Err(Shown(failure).into()))
}
