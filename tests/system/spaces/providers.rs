//! Choosing among providers, and staying with one.

use serde_json::{Value, json};

use super::{CREW, Field, assert_refused, call, completed, item};

impl Field {
    /// Waits until a request for that key is out, and gives the provider that it is for.
    fn addressee(&self, key: &str) -> String {
        let rows = format!("staffel.tuples WHERE tuple ->> 0 = 'request' AND tuple ->> 7 LIKE '%>{key}<%'");
        self.await_rows(&rows, 1);
        self.fleet.column(&format!("SELECT tuple ->> 2 FROM {rows}")).remove(0)
    }

    fn set(&self, state: &str, name: &str) {
        self.worker.staffel(&["providers", state, name, "ts://field/Crew"]).succeed();
    }

    fn with_three(body: &str, settings: &str) -> Field {
        let field = Field::with_caller(body, settings);
        [("ada", "30"), ("bob", "10"), ("cy", "20")]
            .into_iter()
            .for_each(|(name, cost)| field.register(name, &["--cost", cost]));
        field
    }
}

#[test]
fn the_cheapest_that_is_online_is_chosen_and_the_next_when_it_fails() {
    let field = Field::with_three(&call("ask"), "choose = 'cost'\nretry_for = '0s'");
    field.set("offline", "cy");
    let instance = field.start("a");
    field.program.end(&field.program.fetch(json!({ "provider": "bob" })), "fail", json!("no van"));
    field.program.serve("ada", 1);
    assert_eq!(field.ending(&instance), completed(item("ada", 1)));

    field.start("b");
    for name in ["bob", "ada"] {
        field.program.end(&field.program.fetch(json!({ "provider": name })), "fail", json!("no van"));
    }
    field.await_rows("staffel.poisoned WHERE error LIKE '%ada could not do it%no van%'", 1);
}

#[test]
fn the_least_loaded_is_chosen() {
    let field = Field::with_three(&call("ask"), "choose = 'load'");
    let chosen = ["a", "b", "c", "d"].map(|key| field.start(key)).map(|_| ());
    field.await_rows("staffel.tuples", chosen.len() as i64);
    let loads = || {
        Value::from_iter(
            field.worker.staffel(&["providers"]).json().as_array().unwrap().iter().map(|it| it["load"].clone()),
        )
    };
    assert_eq!(loads(), json!([2, 1, 1]));
    field.program.serve("cy", 1);
    field.await_rows("staffel.instances WHERE status = 'completed'", 1);
    field.start("e");
    assert_eq!(field.addressee("e"), "cy");
}

#[test]
fn the_quickest_is_chosen_once_all_have_been_measured() {
    let field = Field::with_caller(&call("ask"), "choose = 'latency'");
    field.register("ada", &[]);
    let slow = field.start("a");
    let job = field.program.fetch(json!({ "provider": "ada" }));
    // All of bob's call lies within ada's, so it is the quicker however busy the machine is.
    field.register("bob", &[]);
    field.set("offline", "ada");
    let quick = field.start("b");
    field.program.serve("bob", 1);
    field.ending(&quick);
    field.program.end(&job, "reply", item("ada", 1));
    field.ending(&slow);
    field.set("online", "ada");
    field.start("c");
    assert_eq!(field.addressee("c"), "bob");
}

#[test]
fn a_call_that_its_provider_leaves_lying_goes_to_another() {
    let field = Field::with_three(&call("ask"), "choose = 'cost'\ntimeout = '1s'");
    let instance = field.start("a");
    field.program.serve("ada", 1);
    assert_eq!(field.ending(&instance), completed(item("ada", 1)));
    let listed = field.worker.staffel(&["providers", "list"]).json();
    assert_eq!([&listed[1]["online"], &listed[2]["online"]], [false, false], "{listed}");
}

#[test]
fn with_all_offline_a_call_waits_for_the_first_to_return() {
    let field = Field::with_three(&call("ask"), "choose = 'cost'");
    ["ada", "bob", "cy"].into_iter().for_each(|name| field.set("offline", name));
    let instance = field.start("a");
    assert_eq!(field.addressee("a"), "");
    field.program.serve("cy", 1);
    assert_eq!(field.ending(&instance), completed(item("cy", 1)));
    assert_eq!(field.worker.staffel(&["providers", "list"]).json()[2]["online"], true);
}

#[test]
fn a_conversation_waits_for_its_provider_until_that_is_removed() {
    let field = Field::with_three(&call("ask").repeat(3), "timeout = '200ms'");
    let instance = field.start("a");
    field.program.serve("ada", 1);
    field.set("offline", "ada");
    let idle = field.program.post(&format!("{CREW}/fetch"), json!({ "provider": "bob", "timeout": "2s" }));
    assert_eq!((idle.status, &*field.addressee("a")), (204, "ada"));
    field.program.serve("ada", 2);
    field.set("remove", "ada");
    field.program.serve("bob", 3);
    assert_eq!(field.ending(&instance), completed(item("bob", 3)));
    assert_refused(
        field.program.post(&format!("{CREW}/fetch"), json!({ "provider": "ada" })),
        404,
        "ada is no provider",
    );
    field.assert_nothing_is_left();
}

#[test]
fn a_one_way_request_goes_to_another_when_its_provider_fails_or_is_removed() {
    let field = Field::with_three(&call("tell"), "choose = 'cost'");
    ["a", "b"].into_iter().for_each(|key| _ = field.ending(&field.start(key)));
    field.program.end(&field.program.fetch(json!({ "provider": "bob" })), "fail", json!("no van"));
    assert_eq!([field.addressee("a"), field.addressee("b")], ["", "bob"]);
    field.set("remove", "bob");
    assert_eq!(field.addressee("b"), "");
}

#[test]
fn a_call_leaves_a_removed_provider_at_once_and_cannot_be_capped() {
    let field = Field::with_three(&call("ask"), "choose = 'cost'\ntimeout = '1h'");
    let instance = field.start("a");
    assert_eq!(field.addressee("a"), "bob");
    field.set("remove", "bob");
    field.program.serve("cy", 1);
    assert_eq!(field.ending(&instance), completed(item("cy", 1)));
    assert!(field.worker.staffel(&["partners", "set", "crew", "--max-calls", "1"]).fail().contains("cannot be capped"));
}
