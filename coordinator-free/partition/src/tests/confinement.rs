//! The partitioner's idea of who sees a variable, against the compiler's.

use fastrand::Rng;
use staffel_bpel::model::{Sources, VariableId};
use staffel_bpel::placement::{DomainId, Outline, Placement};

use crate::fixture::{assign, call, read, sources};
use crate::{Domains, partition, report, shuffle};

const DOMAINS: &str = "[domains]
    a.services = ['Front']
    b.services = ['Service0']
    c.services = ['Service1']
    d = {}
    e = {}
    f = {}";

/// A process full of throws and handlers, which uses `v0` to `v3`.
struct Thrower(Rng);

impl Thrower {
    fn activity(&mut self, depth: u32, is_in_handler: bool) -> String {
        let (variable, other) = (self.0.usize(1..4), self.0.usize(..4));
        let (kind, is_parallel) = (if depth == 0 { self.0.u8(..5) } else { self.0.u8(3..12) }, self.0.bool());
        let mut inner = || self.activity(depth - 1, is_in_handler);
        match kind {
            0 => assign("copy", other, variable),
            1 => call("call", usize::from(is_parallel), 0, usize::from(!is_parallel)),
            2 if is_in_handler => "<compensate/>".into(),
            2 | 3 => "<empty/>".into(),
            4 => format!(
                r#"<if><condition>$v0.text</condition><throw faultName="t:f" faultVariable="v{variable}"/></if>"#
            ),
            5 => format!("<sequence>{}{}</sequence>", inner(), inner()),
            6 => format!("<flow>{}{}</flow>", inner(), inner()),
            7 => format!("<while><condition>$v{other}.text</condition>{}</while>", inner()),
            8 => format!(
                r#"<forEach counterName="i" parallel="{}"><startCounterValue>1</startCounterValue>
                <finalCounterValue>2</finalCounterValue>{}</forEach>"#,
                if is_parallel { "yes" } else { "no" },
                self.scope(depth - 1, is_in_handler)
            ),
            _ => self.scope(depth - 1, is_in_handler),
        }
    }

    fn scope(&mut self, depth: u32, is_in_handler: bool) -> String {
        let mut handlers = String::new();
        let catch = r#"<catch faultName="t:f" faultVariable="data" faultMessageType="t:Text">"#;
        match self.0.u8(..5) {
            0 => handlers += &format!("<faultHandlers>{catch}{}</catch></faultHandlers>", self.activity(depth, true)),
            1 => handlers += "<faultHandlers><catchAll><rethrow/></catchAll></faultHandlers>",
            _ => {}
        }
        // The outermost scope in a handler may have no compensation handler.
        if !is_in_handler && self.0.bool() {
            handlers += &format!("<compensationHandler>{}</compensationHandler>", self.activity(depth, true));
        }
        if self.0.u8(..5) == 0 {
            handlers += &format!("<terminationHandler>{}</terminationHandler>", self.activity(depth, true));
        }
        let event = r#"<onEvent partnerLink="client" operation="ask" variable="event" messageType="t:Text">"#;
        let (open, close) =
            if self.0.bool() { (event, "</onEvent>") } else { ("<onAlarm><for>'PT1S'</for>", "</onAlarm>") };
        if self.0.u8(..4) == 0 {
            let run = self.activity(depth, is_in_handler);
            handlers += &format!("<eventHandlers>{open}<scope>{run}</scope>{close}</eventHandlers>");
        }
        format!("<scope>{handlers}{}</scope>", self.activity(depth, is_in_handler))
    }
}

fn compare(sources: &Sources, domains: &Domains, placement: &Placement, case: &str) {
    let bundle = read(sources);
    let (homes, keys) = (placement.resolve(&bundle).unwrap(), Outline::of(&bundle.processes[0]).variables);
    let sees = report(&bundle, domains, placement).processes.remove(0).sees;
    let program = staffel_net::compile(bundle, &homes, DomainId(0)).unwrap_or_else(|it| panic!("{case}: {it:#?}"));
    for (id, key) in (0..).map(VariableId).zip(&keys) {
        for viewer in program.seen_by(&program.nets[0], id).into_iter().map(|viewer| &homes.domains[viewer]) {
            assert!(sees.get(viewer).is_some_and(|seen| seen.contains(key)), "{case}: {viewer} sees {key}");
        }
    }
}

#[test]
fn the_compiler_accepts_every_placement_and_shows_no_more_than_the_report_says() {
    let domains = Domains::parse(DOMAINS).unwrap();
    for seed in 0..100 {
        let body = Thrower(Rng::with_seed(seed)).scope(3, false);
        let confined = "variables.v1.confined_to = ['a', 'b']\nvariables.v2.confined_to = ['a', 'd']";
        let sources = sources(4, &body, confined);
        let bundle = read(&sources);
        for draw in 0..4 {
            compare(&sources, &domains, &shuffle(&bundle, &domains, draw).unwrap(), &format!("seed {seed}, {draw}"));
        }
        if seed % 4 == 0 {
            compare(&sources, &domains, &partition(&bundle, &domains, seed).unwrap(), &format!("seed {seed}"));
        }
    }
}

#[test]
fn a_conflict_over_compensation_is_explained() {
    let body = r#"<scope><compensationHandler><throw name="oops" faultName="t:f" faultVariable="v1"/></compensationHandler><empty/></scope>
        <scope name="other"><scope><compensationHandler><empty/></compensationHandler><empty/></scope></scope>"#;
    let bundle = read(&sources(2, body, "variables.v1.confined_to = ['a']\nactivities.other.home = 'b'"));
    let said = partition(&bundle, &Domains::parse(DOMAINS).unwrap(), 0).unwrap_err().concat();
    assert!(said.contains("`oops` (p.bpel:5) may throw it to `other` (p.bpel:6), in which scopes are"), "{said}");
}
