//! `staffel deploy` and `staffel undeploy`.

use std::path::Path;

use anyhow::Result;
use reqwest::Method;
use serde_json::{Value, json};
use staffel_gateway::api::Upload;
use staffel_runtime::Deployed;

use crate::arguments::Settings;
use crate::client::Client;
use crate::{bundle, findings, output};

pub fn deploy(settings: &Settings, path: &Path) -> Result<()> {
    let packed = bundle::pack(path)?;
    // The worker checks it too, but only here can findings be shown with the user's own paths.
    findings::require_valid(settings, &packed)?;
    let client = Client::for_management(settings)?;
    let request = client.request(Method::POST, &["api", "deployments"]).json(&Upload::from(&packed.sources));
    let deployed: Deployed = client.fetch(request)?;
    if settings.json {
        let mut deployed = json!(deployed);
        deployed["packed_from_outside"] = json!(packed.files_from_outside());
        output::json(&deployed);
        return Ok(());
    }
    output::line(format_args!("Deployed {} as version {}.", deployed.name, deployed.version));
    let base = settings.worker();
    let processes = deployed.processes.into_iter().map(|process| ["process".into(), process]);
    let services = deployed.services.iter().map(|service| ["service".into(), format!("{base}/services/{service}")]);
    let outside = packed.files_from_outside().into_iter().map(|file| ["packed".into(), file.to_owned()]);
    output::table("  ", processes.chain(services).chain(outside));
    Ok(())
}

pub fn undeploy(settings: &Settings, name: &str) -> Result<()> {
    let client = Client::for_management(settings)?;
    let undeployed: Value = client.fetch(client.request(Method::DELETE, &["api", "deployments", name]))?;
    if settings.json {
        output::json(&undeployed);
    } else {
        output::line(format_args!(
            "Undeployed {name}, version {}. Its running instances go on.",
            undeployed["version"]
        ));
    }
    Ok(())
}
