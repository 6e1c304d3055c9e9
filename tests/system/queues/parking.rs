//! Rules that fail, and messages that wait.

use super::*;

const DIVIDING: &str = "create rule copy for in enqueue message . into out;
    create rule divide for in enqueue message <q>{10 idiv /m/d}</q> into out;";

#[test]
fn a_failure_enqueues_nothing_and_a_replay_runs_the_rules_that_are_deployed_then() {
    let office = Office::with(DIVIDING);
    office.send("<m><d>0</d></m>");
    assert!(office.parked(1).starts_with("divide: "));
    assert_eq!(
        office.fleet.count("staffel.queue_messages")
            + office.fleet.count("staffel.poisoned WHERE instance_id IS NOT NULL"),
        0
    );
    office.poison(&["replay"]);
    office.fleet.await_count("staffel.poisoned WHERE attempts = 2", 1);
    let id = office.fleet.column::<String>("SELECT id::text FROM staffel.poisoned").remove(0);
    assert!(office.worker.staffel(&["poison", "show", &id]).succeed().contains("<m><d>0</d></m>"));

    office.worker.deploy(&bundle(&DIVIDING.replace("idiv", "+")));
    office.poison(&["replay"]);
    office.fleet.expect_history("out", &["<m><d>0</d></m>", "<q>10</q>"]);
    office.fleet.await_empty_outbox();
}

#[test]
fn a_parked_message_is_edited_or_discarded() {
    let office = Office::with(DIVIDING);
    office.send("<m><d>0</d><keep>it</keep></m>");
    assert!(office.worker.staffel(&["poison", "fault", "--all"]).fail().contains("cannot fault"));
    office.poison(&["edit", "--patch", r#"{"m": {"d": 5}}"#, "--replay"]);
    office.fleet.expect_history("out", &["<m><d>5</d><keep>it</keep></m>", "<q>2</q>"]);
    office.send("<m><d>0</d></m>");
    office.poison(&["discard"]);
    assert_eq!([office.fleet.count("staffel_private.outbox"), office.fleet.count("staffel.queue_messages")], [0, 3]);
}

#[test]
fn a_runaway_cycle_is_parked_and_holds_up_nothing() {
    let office = Office::with("create rule again for in if (/loop) then enqueue message . into in else ();");
    office.send("<loop/>");
    assert!(office.parked(1).contains("rules have run away at the queue in"));
    office.send("<fine/>");
    assert_eq!(office.fleet.history("in").last().unwrap(), "<fine/>");
}

#[test]
fn a_large_fan_out_keeps_its_order_over_several_transactions() {
    let office =
        Office::with("create rule spread for in for $i in 1 to 9000 return enqueue message <n>{$i}</n> into out;");
    office.send("<m/>");
    office.fleet.await_empty_outbox();
    assert_eq!(office.fleet.history("out"), Vec::from_iter((1..=9000).map(|number| format!("<n>{number}</n>"))));
}

#[test]
fn a_delayed_message_outlasts_its_worker_and_sees_what_has_come_meanwhile() {
    let mut office = Office::with(
        "create queue due; create slicing all on in key 1;
         create rule remind for in if (/first) then enqueue message <due/> into due after '1h' else ();
         create rule look for due enqueue message <seen>{qs:slice(1, 'all')}</seen> into out;",
    );
    ["<first/>", "<second/>"].into_iter().for_each(|text| office.send(text));
    assert_eq!(office.fleet.count("staffel_private.outbox WHERE not_before > now() + interval '59 minutes'"), 1);
    office.worker.kill();
    office.fleet.execute("UPDATE staffel_private.outbox SET not_before = now(), due_at = now()");
    office.worker = office.fleet.worker();
    office.fleet.expect_history("out", &["<seen><first/><second/></seen>"]);
}

#[test]
fn a_message_whose_queue_is_gone_is_parked_until_that_is_back() {
    let rules = "create queue due; create rule remind for in enqueue message . into due after '1h';";
    let office = Office::with(rules);
    office.send("<a/>");
    office.worker.deploy(&bundle(""));
    office.fleet.execute("UPDATE staffel_private.outbox SET not_before = now(), due_at = now()");
    assert_eq!(office.parked(1), "due: the bundle no longer has the queue due");
    office.worker.staffel(&["undeploy", "test"]).succeed();
    office.poison(&["replay"]);
    assert!(office.parked(1).contains("test is not deployed here"));
    office.worker.deploy(&bundle(rules));
    office.poison(&["replay"]);
    office.fleet.expect_history("due", &["<a/>"]);
}
