//! What rules do.

use std::time::Duration;

use staffel_limits::{DESCENDANTS_MAX, STRATUM_MESSAGES_MAX};
use staffel_rules::{Optimisation, Sequel};

use crate::fixture::serial;
use crate::serial::Serial;

#[track_caller]
fn assert_parks(body: &str, cause: &str) {
    let told =
        serial(&format!("create rule fine for in enqueue message <a/> into out; create rule bad for in {body};"))
            .tell("<m/>");
    assert!(told.starts_with("bad parks <m/>: ") && told.contains(cause), "{told}");
}

#[test]
fn the_example_of_the_paper_works_once_its_queues_and_slicing_are_declared() {
    let rules = r#"
        create queue incomingRequests kind basic mode persistent;

        create rule sendOrderConfirmation for incomingRequests
          if (//order)
          then
            let $items := //order/items
            let $customerID := //customerID/text()
            let $address := qs:slice($customerID, "customerMasterdata")
            let $result := <confirmation>
                             <status>OK</status>...</confirmation>
            return enqueue message $result into customerReplies
          else ();

        create queue customerReplies kind basic mode persistent;
        create queue customers;
        create slicing customerMasterdata on customers key //customerID;"#;
    let mut serial = Serial::new(rules, Optimisation::Full);
    let order = serial.send("incomingRequests", "<order><customerID>7</customerID><items/></order>").processed;
    let reply = &order[1].pending;
    assert_eq!(
        (&*reply.queue, reply.message.text()),
        ("customerReplies", "<confirmation><status>OK</status>...</confirmation>")
    );
    assert_eq!(serial.send("incomingRequests", "<complaint/>").processed.len(), 1);
}

#[test]
fn a_slice_has_the_earlier_messages_with_its_key_in_their_order() {
    let mut serial = serial(
        "create queue other; create slicing s on in key //k on other key /o/@k;
         create rule show for in enqueue message <s>{qs:slice(//k, 's')/*/string(@n)}|{qs:slice(//k, 's', 1)/*/string(@n)}</s> into out;",
    );
    assert_eq!(serial.tell("<m n='1'><k> a\n</k></m>"), "<s>|</s>");
    serial.send("other", "<o n='2' k='b'/>");
    serial.send("other", "<o n='3' k='a'/>");
    assert_eq!(serial.tell("<m n='4'><k>a</k></m>"), "<s>1 3|3</s>");
    assert_eq!(serial.tell("<m n='5'><k>b</k><k>a</k></m>"), "<s>1 2 3 4|2 4</s>");
    assert_eq!(serial.tell("<m n='6'><k>b</k><k>a</k></m>"), "<s>1 2 3 4 5|5</s>");
    assert_eq!(serial.tell("<m n='7'/>"), "<s>|</s>");
    assert!(serial.tell(&format!("<m><k>{}</k></m>", "k".repeat(513))).contains("512 bytes"));
}

#[test]
fn a_slice_shows_only_what_its_retention_keeps() {
    let mut serial = serial(
        "create slicing s on in key 1 retain for '1h' retain last 2;
         create rule show for in enqueue message <s>{data(qs:slice(1, 's')/m)}</s> into out;",
    );
    assert_eq!(["<m>1</m>", "<m>2</m>", "<m>3</m>"].map(|it| serial.tell(it)), ["<s/>", "<s>1</s>", "<s>1 2</s>"]);
    serial.now += Duration::from_secs(1800);
    assert_eq!(serial.tell("<m>4</m>"), "<s>2 3</s>");
    serial.now += Duration::from_secs(1800);
    assert_eq!(serial.tell("<m>5</m>"), "<s>4</s>");
}

#[test]
fn a_message_sees_what_was_enqueued_before_it_and_not_what_came_after() {
    let mut serial = serial(
        "create queue look; create slicing s on out key 1;
         create rule r for in (enqueue message <a/> into out, enqueue message <l/> into look, enqueue message <b/> into out);
         create rule l for look enqueue message <saw>{qs:slice(1, 's')}</saw> into out;",
    );
    assert_eq!(serial.tell("<m/>"), "<a/> <l/> <saw><a/></saw> <b/>");
}

const TOTALLING: &str = "create queue changes; create slicing total on out key 1 retain last 1;
    create rule all for in for $i in 1 to xs:integer(/m) return enqueue message <c>1</c> into changes;
    create rule add for changes enqueue message <t>{sum(qs:slice(1, 'total')) + /c}</t> into out;";

#[test]
fn each_change_finds_the_total_of_the_one_before() {
    assert_eq!(serial(TOTALLING).tell("<m>2</m>"), "<c>1</c> <t>1</t> <c>1</c> <t>2</t>");
}

#[test]
fn a_stratum_does_not_end_between_a_change_and_its_total() {
    let mut serial =
        serial(&format!("{TOTALLING} create queue first; create rule r for first enqueue message . into in;"));
    for queue in ["in", "first"] {
        let stratum = serial.send(queue, "<m>3000</m>");
        assert_eq!((&*stratum.processed.last().unwrap().pending.queue, stratum.leaving.len()), ("out", 1));
    }
}

#[test]
fn a_runaway_is_parked_without_those_that_waited_with_it() {
    let mut serial = serial(
        "create queue late; create rule all for in enqueue message /m/* into late after '1s';
         create rule spin for late if (/b) then enqueue message . into late else ();",
    );
    let waiting = serial.send("in", "<m><a/><b/><c/></m>").leaving.remove(0).consignment;
    let leaving = serial.process(waiting, false).leaving;
    let texts = leaving.iter().map(|it| Vec::from_iter(it.consignment.messages.iter().map(|it| it.message.text())));
    assert_eq!(Vec::from_iter(texts), [&["<b/>"][..], &["<a/>", "<c/>"]]);
    assert!(matches!([&leaving[0].sequel, &leaving[1].sequel], [Sequel::Park(..), Sequel::Continue]));
}

#[test]
fn a_variable_is_not_taken_for_the_same_text_in_a_predicate() {
    let mut serial = serial(
        "create rule a for in let $q := sum(.//q) return enqueue message <a>{count(//i[$q > 9])}</a> into out;
         create rule b for in enqueue message <b>{count(//i[(sum(.//q)) > 9])}</b> into out;",
    );
    assert_eq!(serial.tell("<m><i><q>3</q></i><i><q>10</q></i><i><q>9</q></i></m>"), "<a>3</a> <b>1</b>");
}

#[test]
fn a_rule_that_fails_enqueues_nothing_and_is_named() {
    assert_parks("enqueue message <a>{1 idiv count(//none)}</a> into out", "FOAR0001");
    assert_parks("enqueue message 'text' into out", "must be an element");
    assert_parks("enqueue message /m/text {'a'} into out", "must be an element");
    assert_parks("(enqueue message . into out, 7)", r#"but gave "7""#);
    assert_parks("let $e := enqueue message . into out return ()", "does not return");
    assert_parks("let $e := enqueue message . into out return ($e, $e)", "twice");
    assert_parks("enqueue message . into out after 'soon'", "a duration such as");
    assert_parks(
        "enqueue message . into strict; create queue strict element order",
        "expected the element order, found m",
    );
}

#[test]
fn a_later_failure_parks_only_its_own_message() {
    let mut serial = serial(
        "create queue next; create rule split for in enqueue message /m/* into next;
         create rule r for next if (/b) then error((), 'no b') else enqueue message <ok/> into out;",
    );
    let told = serial.tell("<m><a/><b/><c/></m>");
    assert!(told.starts_with("<a/> <ok/> <c/> <ok/> r parks <b/>: ") && told.contains("no b"), "{told}");
}

#[test]
fn messages_for_one_time_wait_together() {
    let mut serial = serial(
        "declare function local:later($m) { enqueue message $m into out after '90s' };
         create rule r for in (local:later(<a/>), enqueue message <b/> into out at '1970-01-02',
             enqueue message <c/> into out after xs:dayTimeDuration('PT1M30S'), enqueue message <d/> into out at '1969-01-01');",
    );
    assert_eq!(serial.tell("<m/>"), "<d/> Delay(1970-01-01T00:01:30Z) [<a/>, <c/>] Delay(1970-01-02T00:00:00Z) [<b/>]");
}

#[test]
fn a_cycle_that_ends_runs_and_one_that_does_not_is_undone() {
    let mut serial = serial("create rule r for in if (/n > 0) then enqueue message <n>{/n - 1}</n> into in else ();");
    assert_eq!(serial.send("in", "<n>1000</n>").processed.len(), 1001);
    let stopped = serial.tell("<n>1001</n>");
    assert!(stopped.starts_with("in parks <n>1001</n>: rules have run away") && stopped.contains("1000"), "{stopped}");
}

/// How many messages are processed until nothing is left, if all that leaves comes straight back.
fn until_stopped(mut serial: Serial, most: usize) -> (usize, usize) {
    let (mut open, mut count, mut parked) = (serial.send("in", "<m/>").leaving, 0, 0);
    while let Some(leaving) = open.pop().filter(|_| count < most) {
        if matches!(leaving.sequel, Sequel::Park(..)) {
            parked += 1;
            continue;
        }
        let stratum = serial.process(leaving.consignment, false);
        assert!(stratum.processed.len() <= STRATUM_MESSAGES_MAX);
        count += stratum.processed.len();
        open.extend(stratum.leaving);
    }
    (count, parked)
}

#[test]
fn a_cycle_that_branches_is_stopped_too_even_by_way_of_short_delays() {
    let limit = DESCENDANTS_MAX as usize;
    let doubling =
        serial("create rule a for in enqueue message . into in; create rule b for in enqueue message . into in;");
    assert!(matches!(until_stopped(doubling, 2 * limit), (count, 1) if count < limit));
    let delayed =
        serial("create rule a for in (enqueue message . into in after '1ms', enqueue message . into in after '2ms');");
    assert!(matches!(until_stopped(delayed, 2 * limit), (count, 1..) if count < limit));
}

#[test]
fn a_cycle_with_a_delay_of_a_second_goes_on() {
    let ticking = serial("create rule a for in (enqueue message . into out, enqueue message . into in after '1s');");
    assert_eq!(until_stopped(ticking, 5000), (5000, 0));
}

#[test]
fn many_slices_are_fetched_in_few_trips() {
    let mut serial = serial(
        "create queue each; create slicing s on out key /*;
         create rule all for in for $i in 1 to 500 return enqueue message <k n='{count(qs:slice($i, 's'))}'>{-$i}</k> into each;
         create rule one for each enqueue message qs:slice(/k, 's') into out;",
    );
    assert_eq!(serial.send("in", "<m/>").processed.len(), 501);
    assert_eq!((serial.touched.len(), serial.trips), (1000, 3));
}

#[test]
fn so_are_those_that_are_read_a_step_further_on() {
    let mut serial = serial(
        "create queue each; create queue next; create slicing s on out key /*;
         create rule all for in for $i in 1 to 500 return enqueue message <k>{$i}</k> into each;
         create rule pass for each enqueue message . into next;
         create rule one for next enqueue message qs:slice(/k, 's') into out;",
    );
    assert_eq!((serial.send("in", "<m/>").processed.len(), serial.trips), (1001, 3));
}
