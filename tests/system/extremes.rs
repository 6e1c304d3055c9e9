//! Races and sizes on which other engines are known to fail.

use std::thread;

use crate::shop::*;
use crate::support::{Answer, Fleet, Partner, Request, eventually};

#[test]
fn a_callback_that_overtakes_its_own_call_is_kept_for_the_receive() {
    let fleet = Fleet::new();
    let workers = [fleet.worker(), fleet.worker()];
    let add = workers[1].url("/services/Shop/add");
    let supplier = Partner::start(move |call| {
        let callback = Request::post(&add, "application/json", item(id_of(&call), "b").to_string());
        async { Answer::empty(tokio::task::spawn_blocking(|| callback.send().status).await.unwrap()) }
    });
    let notify = r#"<invoke partnerLink="supplier" operation="notify" inputVariable="item"/>"#;
    workers[0].deploy(&supplied(&[OPEN, notify, ADD, CLOSE], &supplier.url(), ""));
    in_parallel(40, 4, |id| {
        workers[0].tell("open", id, "a");
        assert_eq!(workers[0].ask("close", id, ""), "ab");
    });
    fleet.await_completion(40);
    assert_eq!((supplier.calls().len(), fleet.count("staffel.unmatched")), (40, 0));
}

#[test]
fn a_message_that_races_the_end_of_its_instance_reaches_the_successor() {
    let fleet = Fleet::new();
    let workers = [fleet.worker(), fleet.worker()];
    let until_closed = format!("<flow>{ADD}<sequence>{CLOSE}<exit/></sequence></flow>");
    workers[0].deploy(&shop(&[OPEN, &until_closed]));
    in_parallel(60, 4, |id| {
        workers[0].tell("open", id, "");
        let first = thread::scope(|scope| {
            scope.spawn(|| workers[1].tell("add", id, "x"));
            let first = workers[0].ask("close", id, "");
            workers[0].tell("open", id, "");
            first
        });
        eventually("the message is taken", || {
            fleet.count(&format!("staffel.unmatched WHERE keys ->> 'id' = '{id}'")) == 0
        });
        assert_eq!(first + &workers[1].ask("close", id, ""), "x");
    });
    fleet.assert_nothing_is_left();
}

#[test]
fn a_selection_failure_says_what_it_found_instead() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[ASK, "<assign><copy><from>1</from><to>$item.body/price</to></copy></assign>", ANSWER]));
    let fault = worker.json("Shop", "ask", &item(1, "x")).send().json();
    assert_eq!(fault["fault"], "selectionFailure");
    assert_eq!(
        fault["message"],
        "sale.bpel:3: to: `$item.body/price` selects 0 nodes instead of one; {urn:shop}item holds {urn:shop}id, {urn:shop}text"
    );
}

#[test]
fn twenty_thousand_branches_start_and_are_terminated_in_bounded_batches() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let branches = r#"<forEach counterName="i" parallel="yes"><startCounterValue>1</startCounterValue>
        <finalCounterValue>20000</finalCounterValue><scope><wait name="branch"><for>'P1D'</for></wait></scope></forEach>"#;
    let cancelled = format!(
        r#"<scope><faultHandlers><catchAll><empty/></catchAll></faultHandlers>
        <flow>{branches}<sequence>{ADD}<throw faultName="s:cancelled"/></sequence></flow></scope>"#
    );
    worker.deploy(&shop(&[OPEN, &cancelled]));
    worker.tell("open", 1, "");
    fleet.await_count("staffel.tokens WHERE activity = 'branch'", 20_000);
    worker.tell("add", 1, "");
    fleet.await_completion(1);

    let largest = "SELECT max(steps) FROM (SELECT count(*) AS steps FROM staffel.history GROUP BY at) batch";
    assert!(fleet.column::<i64>(largest)[0] < 10_000);
    assert_eq!(fleet.count("staffel.history WHERE activity = 'branch' AND event = 'terminated'"), 20_000);
}

#[test]
fn a_message_that_just_fits_can_be_kept_and_passed_on() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let supplier =
        Partner::start(async |call| Answer::json(item(1, &call.json()["text"].as_str().unwrap().len().to_string())));
    worker.deploy(&supplied(&[OPEN, ADD, ORDER, CLOSE], &supplier.url(), ""));
    // As XML, which is how it is stored, this takes more room than a message may.
    let text = "<".repeat(1 << 20) + &"x".repeat((15 << 20) - item(1, "").to_string().len());
    worker.tell("add", 1, &text);
    worker.tell("open", 1, "");
    assert_eq!(worker.ask("close", 1, ""), text.len().to_string());
}
