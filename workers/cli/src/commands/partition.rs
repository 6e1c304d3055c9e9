//! `staffel partition`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use staffel_bpel::model::Bundle;
use staffel_partition::{Domain, Domains, Flow, History, Method, PartSize, StepCount};
use staffel_runtime::border::{DomainOffer, Experience, Offers};
use staffel_runtime::queues::{QueueFlow, QueueTraffic};

use crate::arguments::Settings;
use crate::client::Client;
use crate::{bundle, findings, input, output};

#[derive(clap::Args)]
pub struct Options {
    /// A folder, a zip or a .bpel file
    bundle: PathBuf,
    /// Which services live where [default: what the worker's domain and those it has added publish]
    #[arg(long, value_name = "FILE")]
    domains: Option<PathBuf>,
    /// Where to write the placement [default: standard output, with the report on standard error]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The same seed gives the same placement
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Draw a random legal placement, for testing
    #[arg(long, value_name = "SEED", conflicts_with = "seed")]
    shuffle: Option<u64>,
    /// Take branch probabilities, loop counts and sizes from the instances that have run, and the load of queues from their messages
    #[arg(long)]
    from_history: bool,
}

pub fn run(settings: &Settings, options: &Options) -> Result<()> {
    let packed = bundle::pack(&options.bundle)?;
    findings::require_valid(settings, &packed)?;
    let mut bundle = staffel_bpel::read(&packed.sources).0.expect("it is valid");
    let domains = match &options.domains {
        Some(path) => input::parse_file(path, Domains::parse)?,
        None => discover(settings).context("without --domains, the connected domains are asked what they offer")?,
    };
    let traffic =
        (options.from_history && bundle.rules.is_some()).then(|| measure(settings, &bundle.name)).transpose()?;
    let (flows, holders) = traffic.unzip();
    let learnt = options.from_history.then(|| learn(settings, &mut bundle, flows.is_some()));
    let (instances, unmeasured) = learnt.transpose()?.unzip();
    let placement = match options.shuffle {
        Some(seed) => staffel_partition::shuffle(&bundle, &domains, seed),
        None => staffel_partition::partition(&bundle, &domains, options.seed),
    };
    let mut placement = placement.map_err(|problems| refuse(settings, &problems))?;
    let mut report = staffel_partition::report(&bundle, &domains, &placement);
    if let Some(rules) = &bundle.rules {
        let method =
            options.shuffle.map_or(Method::Cheapest { flows: flows.as_deref(), seed: options.seed }, Method::Shuffle);
        let allocation = staffel_partition::allocate(&rules.application, &domains, method, &mut placement);
        report.queues = Some(allocation.map_err(|problems| refuse(settings, &problems))?);
    }
    // Their history can move only while they have a part.
    let holders = Vec::from_iter(holders.into_iter().flatten().filter(|it| !placement.domains.contains(it)));
    placement.domains.extend(holders);
    let text = placement.to_toml(&bundle);
    if let Some(path) = &options.out {
        std::fs::write(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if settings.json {
        output::json(
            &json!({ "placement": placement, "report": report, "instances": instances, "unmeasured": unmeasured }),
        );
    } else if let Some(path) = &options.out {
        output::line(format_args!("{report}\n\nWrote the placement to {}.", path.display()));
    } else {
        output::line(text.trim_end());
        output::note(report);
    }
    Ok(())
}

fn refuse(settings: &Settings, problems: &[String]) -> output::Shown {
    if settings.json {
        output::json(&json!({ "error": problems.join("\n"), "problems": problems }));
    }
    output::Shown(problems.join("\nerror: "))
}

fn discover(settings: &Settings) -> Result<Domains> {
    let offers: Offers = Client::for_management(settings)?.get(&["api", "domains", "offers"])?;
    for name in offers.unanswered {
        output::note(format_args!("warning: the domain {name} did not answer, and is left out"));
    }
    let mut domains = BTreeMap::new();
    for DomainOffer { name, services, description, .. } in offers.domains {
        let described: Option<Domain> = serde_json::from_str(&description.to_string())
            .with_context(|| format!("the description that the domain {name} publishes is wrong"))?;
        let domain = domains.entry(name).or_insert(described.unwrap_or_default());
        domain.services.extend(services);
    }
    Domains::published(domains).map_err(|problem| anyhow!(problem))
}

/// With the domains that have history for slices.
fn measure(settings: &Settings, bundle: &str) -> Result<(Vec<Flow>, Vec<String>)> {
    let QueueTraffic { flows, holders, unanswered } =
        Client::for_management(settings)?.get(&["api", "traffic", bundle])?;
    let (silent, count) = (unanswered.join(" and "), flows.iter().map(|flow| flow.count).sum::<u64>());
    ensure!(
        silent.is_empty(),
        "the history of {bundle} is incomplete: {silent} did not answer; see `staffel domains list`"
    );
    ensure!(
        count > 0,
        "the queues of {bundle} have processed nothing for a day; send some, or leave out --from-history"
    );
    output::note(format_args!("Learnt from {count} messages."));
    let flows = flows.into_iter().map(|QueueFlow { queue, from, count, bytes, handled_bytes }| Flow {
        queue,
        from,
        count,
        bytes,
        handled_bytes,
    });
    Ok((flows.collect(), holders))
}

type ByProcess<T> = BTreeMap<String, T>;

/// Returns how many instances it has learnt from, and the parameters that they could not answer.
fn learn(
    settings: &Settings,
    bundle: &mut Bundle,
    may_be_none: bool,
) -> Result<(ByProcess<u64>, ByProcess<Vec<String>>)> {
    let (client, mut counts, mut unmeasured) = (Client::for_management(settings)?, BTreeMap::new(), BTreeMap::new());
    for process in &mut bundle.processes {
        let name = process.name.local.clone();
        let Experience { instances, tally, unanswered } = client.get(&["api", "history", &bundle.name, &name])?;
        let silent = Vec::from_iter(unanswered).join(" and ");
        ensure!(
            silent.is_empty(),
            "the history of {name} is incomplete: {silent} did not answer; see `staffel domains list`"
        );
        let steps = tally.steps.into_iter().map(|it| StepCount {
            activity: it.activity,
            kind: it.kind,
            line: it.line,
            event: it.event,
            count: it.count,
        });
        let sizes = tally.sizes.into_iter().map(|it| {
            let variable = if it.scope == name { it.variable } else { format!("{}/{}", it.scope, it.variable) };
            PartSize { variable, part: it.part, values: it.values, bytes: it.bytes }
        });
        let history = History { instances, steps: steps.collect(), sizes: sizes.collect() };
        unmeasured.insert(name.clone(), history.teach(process));
        counts.insert(name, instances);
    }
    let (name, worker) = (&bundle.name, settings.worker());
    ensure!(
        may_be_none || counts.values().any(|count| *count > 0),
        "no instance of {name} has ended at {worker}; run some, or leave out --from-history"
    );
    let listed: Vec<_> = counts.iter().map(|(process, count)| format!("{count} of {process}")).collect();
    if !listed.is_empty() {
        output::note(format_args!("Learnt from these instances: {}.", listed.join(", ")));
    }
    for (process, parameters) in unmeasured.iter().filter(|(_, parameters)| !parameters.is_empty()) {
        let parameters = parameters.join(", ");
        output::note(format_args!(
            "In {process}, they do not tell these, which stay as stated or assumed: {parameters}."
        ));
    }
    output::note("");
    Ok((counts, unmeasured))
}
