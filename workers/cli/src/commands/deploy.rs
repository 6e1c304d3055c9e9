//! `staffel deploy` and `staffel undeploy`.

use std::path::Path;

use anyhow::Result;
use reqwest::Method;
use serde_json::json;
use staffel_gateway::api::deployments::Upload;
use staffel_runtime::{Deployed, Retired, Straggler, Undeployed};

use crate::arguments::Settings;
use crate::client::Client;
use crate::{bundle, findings, output, placement};

pub fn deploy(settings: &Settings, path: &Path, placement: Option<&Path>) -> Result<()> {
    let packed = bundle::pack(path)?;
    // The worker checks it too, but only here can findings be shown with the user's own paths.
    findings::require_valid(settings, &packed)?;
    let mut upload = Upload::from(&packed.sources);
    upload.placement = placement.map(placement::read).transpose()?;
    let client = Client::for_management(settings)?;
    let request = client.request(Method::POST, &["api", "deployments"]).json(&upload);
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
    let queues =
        deployed.queues.iter().map(|queue| ["queue".into(), format!("{base}/queues/{}/{queue}", deployed.name)]);
    let domains = deployed.domains.iter().filter(|_| placement.is_some()).map(|(domain, services)| {
        let offers =
            if services.is_empty() { String::new() } else { format!(", which offers {}", services.join(", ")) };
        ["domain".into(), format!("{domain}{offers}")]
    });
    let outside = packed.files_from_outside().into_iter().map(|file| ["packed".into(), file.to_owned()]);
    output::table("  ", processes.chain(services).chain(queues).chain(domains).chain(outside));
    if let Some(Retired { version, domains }) = deployed.retired_elsewhere {
        let domains = domains.join(", ");
        output::line(format_args!("Retired version {version} in {domains} too. Its running instances go on."));
        if placement.is_none() {
            output::line("The whole bundle now runs in this domain. To split it again, deploy it with --placement.");
        }
    }
    name_stragglers(&deployed.to_follow);
    deployed
        .controls
        .iter()
        .for_each(|control| output::line(format_args!("An operator's setting still holds: {control}.")));
    Ok(())
}

pub fn undeploy(settings: &Settings, name: &str) -> Result<()> {
    let client = Client::for_management(settings)?;
    let undeployed: Undeployed = client.fetch(client.request(Method::DELETE, &["api", "deployments", name]))?;
    if settings.json {
        output::json(&undeployed);
    } else {
        output::line(format_args!("Undeployed {name}, version {}. Its running instances go on.", undeployed.version));
        name_stragglers(&undeployed.to_follow);
    }
    Ok(())
}

fn name_stragglers(stragglers: &[Straggler]) {
    for Straggler { domain, why } in stragglers {
        output::line(format_args!("{domain} will follow as soon as it can. For now, {why}"));
    }
}
