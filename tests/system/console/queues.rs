//! Queues, their history, and their parked messages.

use super::operator::{Operator, ROWS};
use crate::support::{Bundle, Fleet};

const RULES: &str = "create queue notes; create queue lengths;
    create rule measure for notes enqueue message <length>{xs:integer(/note/@words)}</length> into lengths;";

#[test]
fn a_parked_message_is_found_from_its_queue_and_corrected() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&Bundle::new("desk").with("desk.rules", RULES));
    for note in ["<note words='2'><img id='planted' src='x'/></note>", "<note words='many'/>"] {
        worker.staffel(&["queues", "send", "notes", "-"]).stdin(note).run();
    }
    let operator = Operator::sign_in(&worker);
    operator.press("gq");
    operator.await_page("queues");
    operator.await_text("main tbody", "measure");
    operator.screenshot("queues");

    operator.click_labelled("main a", "notes");
    operator.await_text(".code", "planted");
    assert_eq!(operator.evaluate("document.querySelectorAll('#planted').length", &[]), 0);
    operator.screenshot("queue");

    operator.open("queues");
    operator.click_labelled("main a", "1");
    operator.await_text(ROWS, "measure");
    operator.open(&format!("parked/{}", fleet.column::<String>("SELECT id::text FROM staffel.poisoned")[0]));
    operator.await_text(".code", "many");
    operator.screenshot("parked-message");
    operator.act("Edit payload", &[("payload", r#"{"note": {"@words": 7}}"#)], "1 parked item edited");
    operator.open("queues?bundle=desk&queue=lengths");
    operator.await_text("main", "<length>7</length>");
}
