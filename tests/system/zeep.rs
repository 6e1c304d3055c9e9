//! zeep, a SOAP client that knows nothing of Staffel, reads `?wsdl` and calls.

use std::process::Command;

use serde_json::{Value, json};

use crate::desk::{adder, desk};
use crate::support::Worker;

pub fn call(worker: &Worker, service: &str, operation: &str, arguments: Value) -> Value {
    let wsdl = worker.url(&format!("/services/{service}?wsdl"));
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python"))
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/system/zeep_client.py"), &wsdl, operation])
        .arg(arguments.to_string())
        .env("no_proxy", "127.0.0.1")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn zeep_calls_the_example() {
    let worker = Worker::in_memory("examples/loan-approval");
    let request = |amount: i64| call(&worker, "LoanService", "request", json!({ "name": "Ada", "amount": amount }));
    assert_eq!((request(1000), request(10_000_000)), (json!({ "reply": true }), json!({ "reply": false })));
    let refused = request(-5);
    assert!(refused["fault"].as_str().unwrap().contains("invalidAmount"), "{refused}");
    assert_eq!(refused["detail"], json!(["{urn:staffel:example:loans}problem"]));
}

#[test]
fn zeep_calls_an_rpc_operation_in_soap_1_2_with_headers() {
    let adder = adder();
    let worker = Worker::in_memory(desk(&adder.url(), "").path());
    let add = |a: i64| call(&worker, "Desk", "add", json!({ "a": a, "b": 2, "_soapheaders": { "ticket": "t-1" } }));
    assert_eq!(add(1), json!({ "reply": { "sum": 3, "note": "t-1" } }));
    assert_eq!(add(-1)["detail"], json!(["{urn:desk}reason"]));
}
