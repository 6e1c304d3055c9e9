//! Instances whose calls conflict, step by step. The simulation has them at random.

use serde_json::{Value, json};

use super::{Field, call};
use crate::common::crew;

/// Asks for the first letter of its key and then for the second, and takes each back with `insist`.
pub fn bank() -> Field {
    let step = |at: u8| {
        let undo = format!("<compensationHandler>{}</compensationHandler>", crew::invoke("crew", "insist", "step", ""));
        format!(
            r#"<scope><variables><variable name="step" element="c:item"><from>$in</from></variable></variables><sequence>
                 <assign><copy><from>substring($in/c:key, {at}, 1)</from><to>$step/c:key</to></copy></assign>{}{}
               </sequence></scope>"#,
            crew::invoke("crew", "ask", "step", &undo),
            call("maybe"),
        )
    };
    let field = Field::with_caller(&(step(1) + &step(2)), "");
    field.register("bank", &["--conflict", "ask,ask=*:key", "--conflict", "ask,insist=*:key"]);
    field
}

impl Field {
    /// Carries out the next call of an operation, which must be that instance's for that key.
    #[track_caller]
    pub fn carry_out(&self, instance: &str, operation: &str, key: &str) {
        let job = self.program.fetch(json!({ "operation": operation }));
        assert!(job["key"].as_str().unwrap().starts_with(instance) && job["input"]["key"] == key, "{job}");
        self.program.end(&job, if operation == "ask" { "reply" } else { "done" }, job["input"].clone());
    }

    /// The instance stands still until this job is done.
    pub fn pause(&self) -> Value {
        self.program.fetch(json!({ "operation": "maybe" }))
    }

    pub fn go_on(&self, pause: Value) {
        self.program.end(&pause, "done", Value::Null);
    }
}

#[test]
fn instances_finish_in_the_order_of_their_conflicts_not_of_their_starts() {
    let field = bank();
    let older = field.start("ax");
    field.carry_out(&older, "ask", "a");
    let pause = field.pause();
    let younger = field.start("xb");
    field.carry_out(&younger, "ask", "x");
    let held = field.pause();
    field.go_on(pause);
    field.carry_out(&older, "ask", "x");
    field.go_on(field.pause());
    field.await_rows(&format!("staffel.tokens WHERE instance_id = '{older}' AND waiting_for = 'instance'"), 1);

    field.go_on(held);
    field.carry_out(&younger, "ask", "b");
    field.go_on(field.pause());
    assert_eq!([field.ending(&younger).0, field.ending(&older).0], ["completed"; 2]);
    field.assert_nothing_is_left();
}

#[test]
fn a_cycle_is_broken_by_one_instance_that_compensates() {
    let field = bank();
    let first = field.start("xy");
    field.carry_out(&first, "ask", "x");
    let pause = field.pause();
    let second = field.start("yx");
    field.carry_out(&second, "ask", "y");
    field.go_on(field.pause());
    field.carry_out(&second, "ask", "x");
    field.go_on(field.pause());

    field.go_on(pause);
    field.carry_out(&second, "insist", "x");
    field.carry_out(&second, "insist", "y");
    assert_eq!(field.ending(&second).0, "isolationConflict");
    field.carry_out(&first, "ask", "y");
    field.go_on(field.pause());
    assert_eq!(field.ending(&first).0, "completed");
    field.assert_nothing_is_left();
}

#[test]
fn a_conflict_that_cannot_be_right_is_refused() {
    let field = Field::with_caller(&call("ask"), "");
    let register =
        |conflict| field.worker.staffel(&["providers", "register", "bank", "field/Crew", "--conflict", conflict]);
    assert!(register("ask,asc=*:key").fail().contains("has no operation asc"));
    assert!(register("ask,ask=c:key").fail().contains("is not XPath"));
}

#[test]
fn a_long_chain_of_instances_that_last_holds_up_no_newcomer_for_ever() {
    let field = bank();
    for _ in 0..7 {
        field.carry_out(&field.start("xy"), "ask", "x");
    }
    assert_eq!(field.fleet.count("staffel.history WHERE event = 'follows'"), 21);
}
