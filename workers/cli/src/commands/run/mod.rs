//! `staffel run`: the real worker loop, on the twin in memory.

mod reload;
mod rules;
mod serve;
mod steps;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::json;
use staffel_gateway::entrance::{self, Hints};
use staffel_gateway::talk::{self, Answer};
use staffel_runtime::{Running, Threads, Worker};
use staffel_space::listing::InstanceDetail;
use staffel_space::memory::{MemoryBroker, MemoryCourier, MemoryStore};
use staffel_xml::{Node, Tree};
use tokio::runtime::Runtime;
use uuid::Uuid;

use super::send::as_json;
use crate::arguments::{Run, Settings};
use crate::bundle::{self, Packed};
use crate::input::{Input, Text};
use crate::output::{self, Shown};
use crate::{findings, server};
pub use rules::queue_and_file;
use steps::Steps;

/// Someone who tries a bundle out would rather see the error than ten minutes of retries.
const RETRY_FOR_MAX: Duration = Duration::from_secs(1);
/// The run ends by the state of its instances, never because the caller has waited too long.
const PATIENCE: Duration = Duration::from_secs(365 * 24 * 3600);
const POLL_PAUSE: Duration = Duration::from_millis(10);

pub fn run(settings: &Settings, options: &Run) -> Result<()> {
    let mut packed = bundle::pack(&options.bundle)?;
    findings::require_valid(settings, &packed)?;
    Runtime::new()?.block_on(async {
        if options.serve {
            return serve::serve(settings, options, packed).await;
        }
        let sent = options.send.iter().map(|(queue, file)| Ok((queue.clone(), Text::read(file)?)));
        let mut sent = sent.collect::<Result<Vec<_>>>()?;
        let text =
            sent.is_empty().then(|| Text::given_or_bundled(options.input.as_deref(), &options.bundle, &mut packed));
        let text = text.transpose()?;
        let engine = server::engine_settings(settings, &options.engine);
        let engine = staffel_runtime::Settings { retry_for_max: RETRY_FOR_MAX, reply_timeout: PATIENCE, ..engine };
        let (store, running) = start(engine, packed).await?;
        let worker = &running.worker;
        if let Some(text) = text {
            let is_for_service = options.service.is_some() || options.operation.is_some();
            let has_queues = worker.catalog().applications.all().next().is_some();
            match text.for_a_service().and_then(|input| Ok((choose(options, &input, worker)?, input))) {
                Ok((chosen, input)) => return run_once(settings, options, (chosen, &input), &store, worker).await,
                Err(error) if is_for_service || !has_queues => return Err(error),
                Err(_) => sent.push((rules::choose(worker, &text)?, text)),
            }
        }
        rules::run(settings, options, &sent, &store, worker).await
    })
}

async fn start(settings: staffel_runtime::Settings, packed: Packed) -> Result<(MemoryStore, Running)> {
    let (id, store) = (Uuid::now_v7(), MemoryStore::new(&settings.domain, Timestamp::now()));
    let exchange = Arc::new(MemoryBroker::default().exchange(id));
    let courier = Arc::new(MemoryCourier::default());
    let running = Worker::start(id, settings, Arc::new(store.clone()), exchange, courier, &Threads::current()).await?;
    running.worker.deploy_on_trial(packed.sources).await?;
    Ok((store, running))
}

/// The service and operation.
fn choose(options: &Run, input: &Input, worker: &Worker) -> Result<(String, String)> {
    let hints = Hints { bundle: None, service: options.service.as_deref(), operation: options.operation.as_deref() };
    entrance::choose(&worker.catalog(), input.borrowed(), hints).map_err(anyhow::Error::msg)
}

async fn run_once(
    settings: &Settings,
    options: &Run,
    ((service, operation), input): ((String, String), &Input),
    store: &MemoryStore,
    worker: &Worker,
) -> Result<()> {
    let request = talk::Request {
        service: &service,
        content: input.borrowed().to(&operation),
        key: None,
        caller: b"",
        trace: None,
    };
    let mut exchange = std::pin::pin!(talk::exchange(worker, request));
    let (mut steps, mut answer) = (Steps::default(), None);
    // One more round after all has come to rest, for an answer that is on its way.
    let mut rounds_at_rest = 0;
    while rounds_at_rest < if answer.is_some() { 1 } else { 10 } {
        tokio::select! {
            biased;
            answered = &mut exchange, if answer.is_none() => {
                answer = Some(answered.map_err(|problem| anyhow::anyhow!(problem.message))?);
            }
            () = tokio::time::sleep(POLL_PAUSE) => {}
        }
        let at_rest = store.idle_for().await.is_none_or(|idle| idle > options.engine.reply_timeout);
        steps.follow(store, !settings.json).await?;
        rounds_at_rest = if at_rest && !steps.instances.is_empty() { rounds_at_rest + 1 } else { 0 };
    }
    conclude(settings, &steps.instances, answer)
}

fn conclude(settings: &Settings, instances: &[InstanceDetail], answer: Option<Answer>) -> Result<()> {
    let first = instances.first().context("no instance was started")?;
    let reply =
        answer.as_ref().filter(|answer| !answer.body.is_empty()).map(|answer| String::from_utf8_lossy(&answer.body));
    if settings.json {
        let reply = reply.as_deref().map(as_json);
        output::json(&json!({ "status": first.instance.status, "reply": reply, "instances": instances }));
    } else {
        for InstanceDetail { instance, tokens, .. } in instances {
            for token in tokens {
                output::line(format_args!(
                    "{} still waits at {} for a {}.",
                    instance.process, token.activity, token.waiting_for
                ));
            }
        }
        reply.iter().for_each(|reply| output::line(format_args!("\n{}", without_envelope(reply))));
    }
    let failure = if let Some(parked) = instances.iter().flat_map(|instance| &instance.poisoned).next() {
        format!("{} was parked: {}", parked.activity.as_deref().unwrap_or("a step"), parked.error)
    } else if let Some(fault) = &first.instance.fault {
        format!("the instance ended with the fault {fault}")
    } else {
        match answer {
            Some(answer) if answer.status.is_success() => return Ok(()),
            Some(_) => "the reply is a fault".into(),
            None => "there is no reply yet; to send further messages or to wait longer, use --serve".into(),
        }
    };
    Err(Shown(failure).into())
}

/// What a SOAP body holds, an element to a line. JSON is left as it is.
fn without_envelope(reply: &str) -> String {
    let Ok(envelope) = Tree::parse(reply) else { return reply.to_owned() };
    let contents = envelope.root().elements().flat_map(Node::elements).map(|element| element.to_tree().to_xml());
    contents.collect::<Vec<_>>().join("\n")
}
