//! Metrics, logs, traces, and the description of the API.

use serde_json::json;

use super::*;
use crate::archive::{Archive, Node};
use crate::support::{Request, eventually};

pub const PARENT: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

#[test]
fn metrics_count_throughput_latency_backlog_and_parked_work() {
    let supplier = supplier();
    let (fleet, worker) = running(&supplied(&[OPEN, ORDER], &supplier.url(), AT_ONCE));
    let metric = |name: &str| -> f64 {
        let (text, name) = (worker.get("/metrics").send().body, format!("staffel_{name} "));
        text.lines()
            .find_map(|line| line.strip_prefix(&name))
            .unwrap_or_else(|| panic!("no {name} in:\n{text}"))
            .parse()
            .unwrap()
    };
    (0..3).for_each(|id| _ = worker.open(id, "a"));
    fleet.await_completion(3);
    drop(supplier);
    worker.open(3, "a");
    fleet.await_count("staffel.poisoned", 1);
    worker.says("partners pause supplier");
    worker.open(4, "a");
    eventually("the waiting call shows", || metric("oldest_outbox_row_seconds") > 1.0);
    let sale = r#"bundle="shop",process="Sale""#;
    for (name, value) in [
        (&*format!("instances_started_total{{{sale}}}"), 5),
        (&format!(r#"instances_ended_total{{{sale},status="completed"}}"#), 3),
        (&format!(r#"instances{{{sale},status="running"}}"#), 2),
        (&format!(r#"call_duration_seconds_count{{{sale},partner="supplier"}}"#), 4),
        (&format!(r#"call_failures_total{{{sale},partner="supplier"}}"#), 1),
        (r#"request_duration_seconds_count{service="Shop"}"#, 5),
        ("backlog", 1),
        ("parked", 1),
        ("oldest_timer_seconds", 0),
    ] {
        assert_eq!(metric(name), f64::from(value), "{name}");
    }
    let overdue = "INSERT INTO staffel_private.outbox (id, kind, not_before, due_at)
                   VALUES (decode(repeat('00', 24), 'hex'), 'timer', now() - interval '1 hour', now() + interval '4 minutes')";
    fleet.query(overdue, &[]);
    eventually("the overdue timer shows", || metric("oldest_timer_seconds") >= 3600.0);
}

#[test]
fn a_trace_follows_the_latest_message_through_other_processes_to_each_call() {
    let courier = supplier();
    let ship = ORDER.replace("supplier", "courier");
    let settings = format!("[partners.courier]\nurl = '{}'\nformat = 'json'", courier.url());
    let (fleet, worker) = running(&shop(&[OPEN, &ship, ADD, &ship]).with("staffel.toml", settings));
    let later = PARENT.replace("0af7", "1234");
    // It comes early, so its trace has to be stored with it.
    worker.json("Shop", "add", &item(1, "b")).header("traceparent", &later).send();
    worker
        .json("Shop", "open", &item(1, "a"))
        .header("traceparent", PARENT)
        .header("tracestate", "a=1")
        .header("tracestate", "b=2")
        .send();
    fleet.await_completion(1);
    worker.json("Shop", "open", &item(2, "a")).header("traceparent", "nonsense").header("tracestate", "a=1").send();
    eventually("the last call is made", || courier.calls().len() == 3);
    let calls = courier.calls();
    let traces: Vec<_> = calls.iter().map(|call| (call.header("traceparent"), call.header("tracestate"))).collect();
    assert_eq!(traces, [(Some(PARENT), Some("a=1,b=2")), (Some(&*later), None), (None, None)]);
}

#[test]
fn json_logs_are_one_object_a_line_and_hold_no_token() {
    let fleet = Fleet::new();
    let worker = fleet.worker_with(&["--log-format", "json"], &[("RUST_LOG", "warn,staffel=trace")]);
    worker.deploy(&supplied(&[OPEN, ORDER], &nowhere(), AT_ONCE));
    let (id, token) = (worker.open(1, "a"), fleet.token());
    worker.get("/api/instances").header("Authorization", &format!("Bearer {token}x")).send();
    eventually("it is logged", || worker.log().contains("\"parked\":"));
    let log = worker.log();
    let lines: Vec<Value> = log
        .split_inclusive('\n')
        .filter(|it| it.ends_with('\n'))
        .map(|it| serde_json::from_str(it).expect(it))
        .collect();
    assert!(lines.iter().any(|line| line["level"] == "WARN" && line["message"] == "parked" && line["instance"] == id));
    assert!(!log.contains(&token));
}

#[test]
fn the_description_of_the_api_fits_what_it_answers() {
    let rules = "create queue notes; create slicing byAuthor on notes key /note/@by;";
    let archive = Archive::of(&[("main", "rhine")], 1);
    let Node { fleet, worker, .. } = &archive.nodes[0];
    worker.deploy(&supplied(&[OPEN, ORDER, ADD], &nowhere(), AT_ONCE).with("notes.rules", rules));
    let container = archive.put("file", b"content");
    worker.staffel(&["queues", "send", "notes", "-"]).stdin("<note by='ada'/>").succeed();
    let instance = worker.open(1, "a");
    worker.tell("add", 2, "b");
    fleet.await_count("staffel.poisoned", 1);
    let bearer = format!("Bearer {}", fleet.token());
    let get = |path: &str| worker.get(path).header("Authorization", &bearer).send();
    let description = get("/api/openapi.json").json();
    let check = |path: &str, operation: &Value, answer: Value| {
        let mut schema = operation["responses"]["200"]["content"]["application/json"]["schema"].clone();
        schema["components"] = description["components"].clone();
        jsonschema::validate(&schema, &answer).unwrap_or_else(|error| panic!("{path}: {error}"));
    };
    worker.says("space create jobs");
    let submitted: Value = serde_json::from_str(&worker.says("submit examples/loan-approval --json")).unwrap();
    let first = |listing: &str| match listing {
        "/api/archive/containers" => container.clone(),
        "/api/ad-hoc" => submitted["instance"].as_str().unwrap().to_owned(),
        _ => get(listing).json()[0]["id"].as_str().unwrap().to_owned(),
    };
    worker.says(&format!("instances suspend {instance}"));
    let paths = description["paths"].as_object().unwrap();
    let gives_json = |item: &Value| item["get"]["responses"]["200"]["content"]["application/octet-stream"].is_null();
    for (path, item) in paths.iter().filter(|(_, item)| item["get"].is_object() && gives_json(item)) {
        let concrete =
            path.strip_suffix("/{id}").map_or(path.clone(), |listing| format!("{listing}/{}", first(listing)));
        let names = [
            ("{bundle}", "shop"),
            ("{version}", "1"),
            ("{process}", "Sale"),
            ("{space}", "jobs"),
            ("{queue}", "notes"),
            ("{slicing}", "byAuthor?key=ada"),
        ];
        let answer = get(&names.iter().fold(concrete, |path, (placeholder, name)| path.replace(placeholder, name)));
        assert_eq!(answer.status, 200, "{path}: {answer:?}");
        check(path, &item["get"], answer.json());
    }
    let post = |body: Value| {
        Request::post(&worker.url("/api/poison/replay"), "application/json", body.to_string())
            .header("Authorization", &bearer)
            .send()
    };
    check("replay", &paths["/api/poison/replay"]["post"], post(json!({ "filter": {}, "dry_run": true })).json());
    for mistaken in [json!({ "filter": {}, "dryrun": true }), json!({ "filter": { "proces": "Sale" } }), json!({})] {
        assert_eq!(post(mistaken).status, 400);
    }
    assert_eq!((paths.len() > 25, fleet.count("staffel.poisoned")), (true, 1));
}
