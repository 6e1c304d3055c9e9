//! Metrics in Prometheus's text format: what this worker has done, and the state of its whole domain.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use staffel_archive::Counts;
use staffel_custody::Standing;
use staffel_space::pulse::{Census, Pulse};
use staffel_space::{ArchiveState, Changes, STATUSES, Subject};
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

use crate::border::Traffic;
use crate::operations::{age_in_seconds, outages};
use crate::{Catalog, Worker};

/// Anyone may ask for the metrics, so the database is asked only so often, and a scrape waits for it only so long.
const PULSE_LIFETIME: Duration = Duration::from_secs(1);
const PULSE_PATIENCE: Duration = Duration::from_secs(2);

type DomainState = Arc<(Pulse, ArchiveState)>;
type Labels = Vec<(&'static str, String)>;
type Histograms = Family<Labels, Histogram, fn() -> Histogram>;

pub struct Metrics {
    pub calls: Counter,
    pub purged: Counter,
    pub sealed: Counter,
    steps: Counter,
    queued: Family<Labels, Counter>,
    started: Family<Labels, Counter>,
    ended: Family<Labels, Counter>,
    call_failures: Family<Labels, Counter>,
    call_durations: Histograms,
    requests: Histograms,
    batches: Histogram,
    pulse: Mutex<Option<(Instant, DomainState)>>,
}

/// From a millisecond to about a minute.
fn durations() -> Histogram {
    Histogram::new(exponential_buckets(0.001, 2.0, 17))
}

impl Default for Metrics {
    fn default() -> Metrics {
        Metrics {
            calls: Counter::default(),
            purged: Counter::default(),
            sealed: Counter::default(),
            steps: Counter::default(),
            queued: Family::default(),
            started: Family::default(),
            ended: Family::default(),
            call_failures: Family::default(),
            call_durations: Histograms::new_with_constructor(durations),
            requests: Histograms::new_with_constructor(durations),
            batches: durations(),
            pulse: Mutex::default(),
        }
    }
}

/// Observes the time until it is dropped.
pub struct Timing(Histogram, Instant);

impl Drop for Timing {
    fn drop(&mut self) {
        self.0.observe(self.1.elapsed().as_secs_f64());
    }
}

impl Metrics {
    pub fn time_request(&self, service: &str, since: Instant) -> Timing {
        Timing(self.requests.get_or_create_owned(&vec![("service", service.to_owned())]), since)
    }

    pub fn call_durations(&self, partner: &Subject) -> Histogram {
        self.call_durations.get_or_create_owned(&labels(partner))
    }

    pub fn count_failure(&self, partner: &Subject) {
        self.call_failures.get_or_create(&labels(partner)).inc();
    }

    pub fn count_batch(&self, catalog: &Catalog, changes: &Changes, took: Duration) {
        self.batches.observe(took.as_secs_f64());
        self.steps.inc_by(changes.instances.iter().map(|instance| instance.steps.len() as u64).sum());
        for served in catalog.applications.all().filter(|_| !changes.queued.is_empty()) {
            for queue in &served.application().queues {
                let labels = || vec![("bundle", served.program().name.clone()), ("queue", queue.name.clone())];
                if let count @ 1.. = changes.queued.iter().filter(|(it, _)| it.queue == queue.key).count() {
                    self.queued.get_or_create(&labels()).inc_by(count as u64);
                }
            }
        }
        for instance in changes.instances.iter().filter(|it| it.was != Some(it.status.name())) {
            let Some(process) = catalog.process(instance.process) else { continue };
            if instance.was.is_none() && !instance.is_admitted {
                self.started.get_or_create(&labels(&process.controls.subject)).inc();
            }
            if instance.status.has_ended() {
                self.ended.get_or_create(&with_status(&process.controls.subject, instance.status.name())).inc();
            }
        }
    }
}

impl Worker {
    /// In OpenMetrics. While the database is away, the gauges of the domain are left out.
    pub async fn metrics(&self) -> String {
        let mut registry = Registry::with_prefix("staffel");
        self.register_own(&mut registry);
        if let Ok(Some(pulse)) = timeout(PULSE_PATIENCE, self.recent_pulse()).await {
            register_domain(&mut registry, &pulse.0, &self.catalog());
            register_archive(&mut registry, &pulse.1);
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("writing to memory");
        text
    }

    async fn recent_pulse(&self) -> Option<DomainState> {
        let mut known = self.metrics.pulse.lock().await;
        if known.as_ref().is_none_or(|(at, _)| at.elapsed() > PULSE_LIFETIME) {
            let both = self.store.pulse().await.ok().zip(self.store.archive().state().await.ok());
            *known = both.map(|both| (Instant::now(), Arc::new(both)));
        }
        known.as_ref().map(|(_, pulse)| pulse.clone())
    }

    fn register_own(&self, registry: &mut Registry) {
        let own = &self.metrics;
        registry.register("queue_messages", "Messages of queues that this worker has processed", own.queued.clone());
        registry.register("instances_started", "Instances that this worker has started", own.started.clone());
        registry.register("instances_ended", "Instances that have ended at this worker", own.ended.clone());
        registry.register("instances_purged", "Instances that this worker has purged", own.purged.clone());
        registry.register("archive_instances_sealed", "Instances that this worker has sealed", own.sealed.clone());
        let Counts { taken, damaged, trimmed } = &self.archive.counts;
        for (event, count) in [("taken", taken), ("damaged", damaged), ("trimmed", trimmed)] {
            let help =
                format!("Copies that this worker has {}", if event == "damaged" { "found damaged" } else { event });
            registry.register(
                format!("archive_copies_{event}"),
                help,
                ConstCounter::new(count.load(Ordering::Relaxed)),
            );
        }
        registry.register("steps", "Lines of history that this worker has committed", own.steps.clone());
        registry.register("calls", "Calls that this worker has made to partners over HTTP", own.calls.clone());
        registry.register("call_failures", "Those of them that got no usable answer", own.call_failures.clone());
        registry.register(
            "request_duration_seconds",
            "From a message to its reply or acceptance",
            own.requests.clone(),
        );
        registry.register("batch_duration_seconds", "To lock, fire and commit one batch", own.batches.clone());
        registry.register("call_duration_seconds", "Of calls over HTTP", own.call_durations.clone());
        registry.register("tasks", "Tasks that wait at this worker", ConstGauge::new(self.inbox.backlog() as i64));
        let waiters = ConstGauge::new(self.lines.waiting() as i64);
        registry.register("tuple_waiters", "Requests that wait at this worker for a tuple", waiters);
        let traffic = self.traffic();
        let mut by_domain = |name, help, count: fn(&Traffic) -> u64| {
            let family = Family::<Labels, Counter>::default();
            traffic
                .iter()
                .for_each(|(to, sent)| _ = family.get_or_create(&vec![("domain", to.to_owned())]).inc_by(count(sent)));
            registry.register(name, help, family);
        };
        by_domain("border_messages", "Messages that this worker has sent to a domain", |sent| sent.messages);
        by_domain("border_hops", "Parcels with tokens or data that this worker has made for a domain", |sent| {
            sent.hops
        });
        by_domain("border_bytes", "Bytes that this worker has sent to a domain", |sent| sent.bytes);
    }
}

fn register_domain(registry: &mut Registry, pulse: &Pulse, catalog: &Catalog) {
    let mut single = |name, help, value: f64| registry.register(name, help, ConstGauge::new(value));
    single("workers", "Living workers of the domain", pulse.workers.len() as f64);
    single("backlog", "Rows of the domain's outbox whose time has come", pulse.backlog as f64);
    single(
        "oldest_outbox_row_seconds",
        "How long the oldest of them has waited",
        age_in_seconds(pulse, pulse.oldest_work),
    );
    single(
        "oldest_timer_seconds",
        "By how much the oldest timer is overdue",
        age_in_seconds(pulse, pulse.oldest_timer),
    );
    single("parked", "Parked work in the domain", pulse.work.iter().map(|count| count.parked as f64).sum());
    single("unmatched", "Messages that no instance of the domain has taken", pulse.unmatched as f64);
    let counts = pulse.processes.iter().flat_map(|it @ Census { bundle, process, .. }| {
        let subject = Subject { bundle: bundle.clone(), process: process.clone(), partner: String::new() };
        let counts = STATUSES.into_iter().zip([it.running, it.suspended, it.completed, it.faulted, it.terminated]);
        counts.map(move |(status, count)| (with_status(&subject, status), count as f64))
    });
    registry.register("instances", "Instances that the domain stores", gauges(counts));
    let outages = outages(pulse);
    let down = catalog.partners().into_keys().map(|it| (labels(it), f64::from(outages.contains_key(&it.to_string()))));
    registry.register("partner_down", "1 if the domain's latest call to the partner failed", gauges(down));
}

fn register_archive(registry: &mut Registry, ArchiveState { membership, totals, nodes, trouble, .. }: &ArchiveState) {
    let Some(membership) = membership else { return };
    let mut single = |name, help, value: f64| registry.register(name, help, ConstGauge::new(value));
    single("archive_held_copies", "Copies that this node holds", totals.copies as f64);
    single("archive_held_bytes", "Their size", totals.bytes as f64);
    single("archive_quota_bytes", "How much it may hold", membership.profile.quota_bytes as f64);
    single(
        "archive_containers_at_risk",
        "Containers of its copies and its index that have too few",
        totals.at_risk as f64,
    );
    single("archive_copies_arriving", "Copies that it is taking", totals.arriving as f64);
    single(
        "archive_containers_unconfirmed",
        "Containers whose instances wait for their copies",
        totals.unconfirmed as f64,
    );
    single("archive_sealing_failed", "1 if instances are due and cannot be sealed", f64::from(trouble.is_some()));
    let standings = || nodes.values().map(|node| node.standing).chain([Standing::Present]);
    let counts = Standing::ALL
        .map(|it| (vec![("standing", it.name().into())], standings().filter(|other| *other == it).count() as f64));
    registry.register("archive_nodes", "Nodes of the archive, as this one sees them", gauges(counts));
}

fn gauges(samples: impl IntoIterator<Item = (Labels, f64)>) -> Family<Labels, Gauge<f64, AtomicU64>> {
    let family = Family::<Labels, Gauge<f64, AtomicU64>>::default();
    samples.into_iter().for_each(|(labels, value)| _ = family.get_or_create(&labels).set(value));
    family
}

fn labels(Subject { bundle, process, partner }: &Subject) -> Labels {
    let partner = (!partner.is_empty()).then(|| ("partner", partner.to_owned()));
    [("bundle", bundle.to_owned()), ("process", process.to_owned())].into_iter().chain(partner).collect()
}

fn with_status(process: &Subject, status: &str) -> Labels {
    [labels(process), vec![("status", status.to_owned())]].concat()
}
