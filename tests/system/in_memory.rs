//! `staffel run`, which needs no server.

use serde_json::json;

use crate::shop::*;
use crate::support::{Bundle, free_port, staffel};

#[test]
fn the_example_takes_each_of_its_paths() {
    let run = |amount: i64| {
        let folder = Bundle::new("input").with("loan.json", json!({ "name": "Ada", "amount": amount }).to_string());
        let outcome =
            staffel(&["run", "examples/loan-approval", "--json", "--input", &format!("{}/loan.json", folder.path())])
                .run();
        let result: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        let partners = result["instances"].as_array().unwrap()[1..].iter().map(|instance| instance["process"].clone());
        (outcome.status.unwrap(), json!(partners.collect::<Vec<_>>()), result["reply"].clone())
    };
    assert_eq!(run(1000), (0, json!(["Assessor"]), json!({ "approved": true })));
    assert_eq!(run(7500), (0, json!(["Assessor", "Approver"]), json!({ "approved": true })));
    assert_eq!(run(10_000_000), (0, json!(["Approver"]), json!({ "approved": false })));
    let (status, partners, reply) = run(-5);
    assert_eq!((status, partners, reply["fault"].is_string()), (1, json!([]), true));

    let printed = staffel(&["run", "examples/loan-approval"]).succeed();
    assert!(printed.contains("askApprover") && printed.contains("approved>true<"), "{printed}");
}

#[test]
fn a_run_that_cannot_finish_says_why() {
    let run = |bundle: Bundle| staffel(&["run", bundle.with("request.json", item(1, "x").to_string()).path()]).run();
    let waiting = run(shop(&[OPEN, "<wait><for>'PT0.1S'</for></wait>", ADD]));
    assert!(
        waiting.status == Some(0) && waiting.stdout.contains("Sale still waits at add for a message"),
        "{waiting:?}"
    );
    let asleep = run(shop(&[ASK, "<wait><for>'P1D'</for></wait>", ANSWER]));
    assert!(asleep.status == Some(1) && asleep.stderr.contains("no reply yet"), "{asleep:?}");
    let parked = run(supplied(&[ASK, ORDER, ANSWER], &format!("http://127.0.0.1:{}", free_port()), ""));
    assert!(parked.status == Some(1) && parked.stderr.contains("order was parked"), "{parked:?}");
    let faulted = run(shop(&[ASK, &set_text("$item.body/s:price"), ANSWER]));
    assert!(
        faulted.status == Some(1) && faulted.stdout.contains("sale.bpel:3: from: `$item.body/s:price` selects 0 nodes"),
        "{faulted:?}"
    );

    let no_input = staffel(&["run", shop(&[ASK, ANSWER]).path()]).fail();
    assert!(no_input.contains("--input"), "{no_input}");
}
