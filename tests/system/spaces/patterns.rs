//! The seven exchange patterns, with a process as the caller and as the provider.

use serde_json::{Value, json};

use super::{Field, assert_refused, bundle, call, completed, item, outcome};
use crate::common::crew;
use crate::support::staffel;

/// Replies with ten times the value, or refuses the key `no`.
fn provider() -> String {
    let taking = |operation: &str| {
        let reply = format!(r#"<reply partnerLink="crew" operation="{operation}" variable="out"/>"#);
        let reply = if call(operation).contains("outputVariable") { &reply } else { "" };
        format!(
            r#"<onMessage partnerLink="crew" operation="{operation}" variable="in"><sequence>
                 <assign><copy><from>$in</from><to>$out</to></copy><copy><from>$in/c:value * 10 + 1</from><to>$out/c:value</to></copy></assign>
                 <if><condition>$in/c:key = 'no'</condition><throw faultName="c:refused"/></if>{reply}
               </sequence></onMessage>"#
        )
    };
    let arms = ["tell", "ask", "maybe", "insist", "announce", "share", "bid"].map(taking).concat();
    let link = r#"<partnerLink name="crew" partnerLinkType="c:Crewing" myRole="crew"/>"#;
    crew::process("Provider", link, &format!(r#"<pick createInstance="yes">{arms}</pick>"#))
}

#[test]
fn in_only_goes_on_at_once_and_its_message_outlasts_the_instance() {
    let field = Field::with_caller(&call("tell"), "");
    assert_eq!(field.ending(&field.start("a")), completed(Value::Null));
    let job = field.program.fetch(json!({}));
    assert_eq!([&job["pattern"], &job["is_awaited"], &job["input"]], [&json!("in-only"), &json!(false), &item("a", 0)]);
    assert_refused(field.program.try_to_end(&job, "reply", item("a", 1)), 400, "nobody waits");
    field.program.end(&job, "fail", json!("not now"));
    let again = field.program.fetch(json!({}));
    assert_eq!(again["key"], job["key"]);
    field.program.end(&again, "done", Value::Null);
    field.assert_nothing_is_left();
}

#[test]
fn in_out_waits_for_a_reply_or_a_fault() {
    let field = Field::with_caller(&call("ask"), "");
    let (first, job) = (field.start("a"), field.program.fetch(json!({})));
    assert_refused(field.program.try_to_end(&job, "done", Value::Null), 400, "must be answered");
    field.program.end(&job, "reply", item("b", 2));
    assert_eq!(field.ending(&first), completed(item("b", 2)));

    let (second, job) = (field.start("a"), field.program.fetch(json!({})));
    field.program.end(&job, "fault", json!({ "fault": "refused", "data": "no parts" }));
    assert_eq!(field.ending(&second).0, "refused");
    field.assert_nothing_is_left();
}

#[test]
fn in_optional_out_may_end_without_a_reply() {
    let field = Field::with_caller(&call("maybe"), "");
    for (ending, out) in [("reply", item("b", 2)), ("done", Value::Null)] {
        let instance = field.start("a");
        field.program.end(&field.program.fetch(json!({})), ending, out.clone());
        assert_eq!(field.ending(&instance), completed(out));
    }
}

#[test]
fn robust_in_only_waits_to_hear_whether_it_has_failed() {
    let field = Field::with_caller(&call("insist"), "");
    for (ending, status) in [("done", "completed"), ("fault", "jammed")] {
        let instance = field.start("a");
        field.program.end(&field.program.fetch(json!({})), ending, json!({ "fault": "jammed" }));
        assert_eq!(field.ending(&instance).0, status);
    }
    field.assert_nothing_is_left();
}

#[test]
fn one_to_many_reaches_every_provider_once_even_one_that_is_offline() {
    let field = Field::with_caller(&call("announce"), "");
    ["ada", "bob"].into_iter().for_each(|name| field.register(name, &[]));
    field.worker.staffel(&["providers", "offline", "bob", "field/Crew"]).succeed();
    assert_eq!(field.ending(&field.start("a")), completed(Value::Null));
    for name in ["ada", "bob"] {
        field.program.end(&field.program.fetch(json!({ "provider": name })), "done", Value::Null);
        assert!(!field.program.has_job_for(name));
    }
    field.assert_nothing_is_left();
}

#[test]
fn replicated_workers_compete_for_every_call() {
    let field = Field::with_caller(&call("share").repeat(2), "choose = 'cost'");
    field.register("ada", &["--cost", "1"]);
    field.register("bob", &["--cost", "2"]);
    let instance = field.start("a");
    field.program.serve("bob", 1);
    field.program.serve("ada", 2);
    assert_eq!(field.ending(&instance), completed(item("ada", 2)));
}

#[test]
fn the_best_bid_wins_once_all_have_answered_and_gets_the_next_call() {
    let field = Field::with_caller(&(call("bid") + &call("ask")), "best = '-*:value'\ntimeout = '1h'");
    ["ada", "bob", "cy", "di"].into_iter().for_each(|name| field.register(name, &[]));
    let instance = field.start("a");
    field.program.serve("ada", 30);
    field.program.serve("bob", 20);
    field.program.end(&field.program.fetch(json!({ "provider": "cy" })), "fault", json!({ "fault": "busy" }));
    field.program.serve("di", 25);
    field.await_rows("staffel.tuples WHERE tuple ->> 3 = 'ask' AND tuple ->> 2 = 'bob'", 1);
    field.program.serve("bob", 21);
    assert_eq!(field.ending(&instance), completed(item("bob", 21)));
    field.assert_nothing_is_left();
}

#[test]
fn bids_close_at_the_timeout_and_without_any_the_call_is_parked() {
    let field = Field::with_caller(&call("ask"), "choose = 'all'\nbest = '*:value'\ntimeout = '5s'");
    ["ada", "bob"].into_iter().for_each(|name| field.register(name, &[]));
    let instance = field.start("a");
    let late = field.program.fetch(json!({ "provider": "bob" }));
    field.program.serve("ada", 30);
    assert_eq!(field.ending(&instance), completed(item("ada", 30)));
    assert_refused(field.program.try_to_end(&late, "reply", item("bob", 99)), 409, "is over");

    field.start("b");
    field.await_rows("staffel.poisoned WHERE error LIKE '%no provider has made a bid%'", 1);
    assert_eq!(field.fleet.count("staffel.tuples"), 0);
}

#[test]
fn a_process_provides_every_pattern_to_another() {
    let calls = ["tell", "ask", "maybe", "insist", "announce", "share", "bid"].map(call).concat();
    let field = Field::with_caller(&calls, "");
    let instance = field.start("a");
    field.await_rows("staffel.tuples", 2);
    field.worker.staffel(&["deploy", bundle("provider", &provider(), "").path()]).succeed();
    assert_eq!(field.ending(&instance), completed(item("a", 1)));
    field.await_rows("staffel.instances WHERE process = 'Provider' AND status = 'completed'", 7);
    field.assert_nothing_is_left();
}

#[test]
fn a_program_calls_a_process_with_plain_tuples() {
    let field = Field::new();
    field.worker.staffel(&["deploy", bundle("provider", &provider(), "").path()]).succeed();
    let ask = |id: &str, content: Value| {
        outcome(
            field
                .program
                .post("field/write", json!({ "tuple": ["request", "Crew", "", "ask", id, "me", "in-out", content] })),
        );
        let answer = outcome(
            field.program.post("field/take", json!({ "template": [null, "Crew", "me", null, id, null, null, null] })),
        );
        (answer["tuples"][0][0].as_str().unwrap().to_owned(), answer["tuples"][0][7].clone())
    };
    assert_eq!(ask("1", json!({ "json": item("a", 4) })), ("reply".into(), json!({ "json": item("a", 41) })));
    let (kind, envelope) = ask("2", json!({ "xml": "<item xmlns='urn:crew'><key>a</key><value>5</value></item>" }));
    assert!(kind == "reply" && envelope["xml"].as_str().unwrap().contains("<value>51</value>"), "{envelope}");
    assert_eq!(ask("3", json!({ "json": item("no", 4) })).1["json"]["fault"], "refused");
    let (kind, fault) = ask("4", json!({ "json": { "kee": "a" } }));
    assert!(kind == "fault" && fault["json"]["message"].as_str().unwrap().contains("kee"), "{fault}");
    assert_eq!(field.fleet.column::<String>("SELECT (tuple ->> 0) || (tuple ->> 4) FROM staffel.tuples"), ["refused4"]);
}

#[test]
fn check_refuses_a_pattern_or_an_address_that_cannot_be() {
    for (old, new, cause) in [
        ("one-to-many", "request-for-bid", "`request-for-bid` is no pattern for a one-way operation"),
        ("ts://localhost/field/Crew", "ts://Crew", "an address in a space is ts://SPACE/SERVICE"),
    ] {
        let wrong = bundle("wrong", &crew::caller("start", &["crew"], &call("tell")), "")
            .with("crew.wsdl", crew::WSDL.replace(old, new));
        let checked = staffel(&["check", wrong.path()]).run();
        assert!(checked.status == Some(1) && format!("{checked:?}").contains(cause), "{checked:?}");
    }
}

#[test]
fn a_call_for_bids_that_nobody_could_take_is_made_again() {
    let field = Field::with_caller(&call("bid"), "");
    field.register("ada", &[]);
    let instance = field.start("a");
    field.program.end(&field.program.fetch(json!({ "provider": "ada" })), "fail", json!("not now"));
    field.program.serve("ada", 1);
    assert_eq!(field.ending(&instance), completed(item("ada", 1)));
}

#[test]
fn a_process_says_that_a_one_way_call_which_conflicts_is_done() {
    let field = Field::with_caller(&call("tell"), "");
    field.worker.staffel(&["deploy", bundle("provider", &provider(), "").path()]).succeed();
    field.register("bank", &["--conflict", "tell,tell=*:key"]);
    ["a", "a"].into_iter().for_each(|key| _ = field.start(key));
    field.await_rows("staffel.instances WHERE status = 'completed'", 4);
}
