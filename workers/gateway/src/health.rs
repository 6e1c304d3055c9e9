//! What load balancers and monitoring ask. None of it needs the token.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use staffel_runtime::Worker;
use staffel_runtime::border::Traffic;

pub fn routes() -> Router<Arc<Worker>> {
    Router::new().route("/healthz", get("alive\n")).route("/readyz", get(ready)).route("/metrics", get(metrics))
}

async fn ready(State(worker): State<Arc<Worker>>) -> (StatusCode, String) {
    match worker.trouble() {
        None => (StatusCode::OK, "ready\n".into()),
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, format!("{trouble}\n")),
    }
}

async fn metrics(State(worker): State<Arc<Worker>>) -> String {
    let traffic = worker.traffic();
    // The name of a domain has no character that a label would have to escape.
    let by_domain = |count: fn(&Traffic) -> u64| {
        traffic.iter().map(move |(domain, sent)| (format!("{{domain=\"{domain}\"}}"), count(sent)))
    };
    [
        counter(
            "calls",
            "Calls that this worker has made to partners over HTTP",
            [(String::new(), worker.calls_made())],
        ),
        counter("border_messages", "Messages that this worker has sent to a domain", by_domain(|sent| sent.messages)),
        counter(
            "border_hops",
            "Parcels with tokens or data that this worker has made for a domain",
            by_domain(|sent| sent.hops),
        ),
        counter("border_bytes", "Bytes that this worker has sent to a domain", by_domain(|sent| sent.bytes)),
    ]
    .concat()
}

fn counter(name: &str, help: &str, samples: impl IntoIterator<Item = (String, u64)>) -> String {
    let name = format!("staffel_{name}_total");
    let samples: String = samples.into_iter().map(|(labels, count)| format!("{name}{labels} {count}\n")).collect();
    format!("# HELP {name} {help}.\n# TYPE {name} counter\n{samples}")
}
