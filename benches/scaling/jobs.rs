//! Calls through a space, answered by job workers.

use std::time::Instant;

use futures_util::future::{join, join_all};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::common::crew;
use crate::lab::{CLIENTS, Lab};
use crate::support::Bundle;

pub fn jobs(lab: &Lab) {
    let body = crew::invoke("crew", "ask", "in", "") + r#"<reply partnerLink="front" operation="run" variable="out"/>"#;
    let bundle =
        Bundle::new("jobs").with("crew.wsdl", crew::WSDL).with("p.bpel", crew::caller("run", &["crew"], &body));
    for (clients, count) in [(1, 500), (CLIENTS, 3_000), (CLIENTS, 30_000)] {
        let fleet = lab.fleet();
        let worker = fleet.worker();
        worker.staffel(&["deploy", bundle.path()]).succeed();
        let token = fleet.token();
        let post = async |path: &str, body: &Value| {
            let response = lab.client.post(worker.url(path)).bearer_auth(&token).json(body).send().await.unwrap();
            response.error_for_status().unwrap().json::<Value>().await.unwrap_or_default()
        };
        let (service, left) = ("/api/spaces/field/services/Crew", std::cell::Cell::new(count));
        let provider = async |_| {
            while left.replace(left.get() - 1) > 0 {
                let job = post(&format!("{service}/fetch"), &json!({})).await;
                post(&format!("{service}/jobs/{}/reply", job["job"].as_str().unwrap()), &job["input"]).await;
            }
        };
        let caller = async |value| {
            let item = json!({ "key": "k", "value": value });
            assert_eq!(post("/services/Front/run", &item).await, item);
        };
        let (start, callers) = (Instant::now(), stream::iter(0..count).for_each_concurrent(clients, caller));
        lab.runtime.block_on(join(callers, join_all((0..clients).map(provider))));
        let seconds = start.elapsed().as_secs_f64();
        println!(
            "{count} calls, {clients} callers and as many job workers: {seconds:.2} s, {:.0} a second",
            f64::from(count) / seconds
        );
    }
}
