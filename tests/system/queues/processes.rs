//! Queues that call processes, and processes that call queues.

use serde_json::json;

use super::*;
use crate::common::crew;

const ITEM: &str = r#"<item xmlns="urn:crew"><key>a</key><value>1</value></item>"#;
const REPLY: &str = r#"<reply partnerLink="front" operation="run" variable="out"/>"#;
/// Tells `told` of every call, and answers by its key.
const CREW: &str = r#"
    declare namespace c = "urn:crew";
    create queue told kind incoming interface bpel service Crew operation tell;
    create queue asked kind incoming interface bpel service Crew operation ask response answers;
    create queue answers kind reply;
    create rule answer for asked
      if (//c:key = "no") then enqueue message <fault name="refused"><c:problem>not today</c:problem></fault> into answers
      else if (//c:key = "silence") then ()
      else enqueue message <c:item><c:key>a</c:key><c:value>{10 idiv //c:value}</c:value></c:item> into answers after "50ms";"#;

fn with_process(bundle: Bundle, body: &str) -> Bundle {
    let wsdl = crew::WSDL
        .replace("ts://localhost/field/Crew", "unknown")
        .replace("urn:staffel:ts\"/>", "http://schemas.xmlsoap.org/soap/http\"/>");
    let wsdl = regex::Regex::new(r#" ts:pattern="[^"]*""#).unwrap().replace_all(&wsdl, "").into_owned();
    bundle.with("crew.wsdl", wsdl).with("p.bpel", crew::caller("run", &["crew"], body))
}

fn asking() -> String {
    crew::invoke("crew", "tell", "in", "") + &crew::invoke("crew", "ask", "in", "") + REPLY
}

#[test]
fn a_process_calls_queues_and_gets_their_reply_or_fault() {
    let office = Office::serving(&with_process(bundle(CREW), &asking()));
    let run =
        |key: &str, value| office.worker.json("Front", "run", &json!({ "key": key, "value": value })).send().json();
    assert_eq!(run("a", 2), json!({ "key": "a", "value": 5 }));
    let refused = run("no", 1);
    assert_eq!((&refused["fault"], &refused["data"]), (&json!("refused"), &json!("not today")));
    assert_eq!(run("silence", 1)["fault"], "invokeFailure");
    assert_eq!(office.fleet.history("told").len(), 3);
    office.fleet.assert_nothing_is_left();
}

#[test]
fn a_process_waits_for_a_message_that_is_parked() {
    let office = Office::serving(&with_process(bundle(CREW), &asking()));
    let run = || office.worker.json("Front", "run", &json!({ "key": "a", "value": 0 })).send().json();
    std::thread::scope(|threads| {
        let caller = threads.spawn(run);
        office.parked(1);
        office.worker.staffel(&["poison", "edit", "--all", "--payload", "-", "--replay"]).stdin(ITEM).succeed();
        assert_eq!(caller.join().unwrap()["value"], 10);

        let caller = threads.spawn(run);
        office.parked(1);
        office.poison(&["discard"]);
        assert_eq!(caller.join().unwrap()["fault"], "invokeFailure");
    });
}

#[test]
fn a_queue_calls_the_process_of_another_bundle_once_that_is_deployed() {
    let office = Office::with(&format!(
        "{CREW} create queue front kind outgoing interface bpel service Front operation run response out;
         create rule call for in enqueue message . into front;"
    ));
    office.send(ITEM);
    office.fleet.await_count("staffel_private.outbox WHERE failures ~ 'no process that is deployed here'", 1);
    office.worker.deploy(&with_process(Bundle::new("other"), &asking()));
    office.fleet.await_count("staffel.queue_messages WHERE queue = 'out' AND source ~ 'value>10<'", 1);
    office.send(&ITEM.replace(">a<", ">no<"));
    office.fleet.await_count(
        r#"staffel.queue_messages WHERE source ~ '^<fault name="refused" namespace="urn:crew">.*not today'"#,
        1,
    );
    office.send("<other/>");
    assert!(office.parked(1).contains("expected the element {urn:crew}item, found other"));
    assert_eq!(office.fleet.count("staffel.instances"), 2);

    let rival = Bundle::new("rival").with("r.rules", CREW);
    assert!(office.worker.staffel(&["deploy", rival.path()]).fail().contains("Crew is held by the bundle test"));
}

#[test]
fn check_holds_gateways_to_the_operations_of_the_bundle() {
    let check =
        |rules: &str| crate::support::staffel(&["check", with_process(bundle(rules), REPLY).path()]).run().stdout;
    let gateway = "create queue q kind outgoing interface bpel service Front operation";
    assert!(check(&format!("{gateway} walk;")).contains("`Front` has no operation `walk`"));
    assert!(check(&format!("{gateway} run;")).contains("`run` has a reply"));
    assert!(check(&format!("{gateway} start response out;")).contains("`start` is one-way"));
    assert!(
        check("create queue q kind incoming interface bpel service Front operation start;")
            .contains("provides `Front` already")
    );
}
