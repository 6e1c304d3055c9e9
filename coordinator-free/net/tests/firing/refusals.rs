//! What the compiler refuses, with file and line.

use expect_test::{Expect, expect};

use crate::fixture;

#[track_caller]
fn check(body: &str, expected: Expect) {
    let findings = fixture::compile(body).expect_err("it is refused");
    let lines =
        findings.iter().map(|finding| format!("{}:{}: {}\n", finding.file, finding.position.line, finding.message));
    expected.assert_eq(&String::from_iter(lines));
}

#[test]
fn every_unsupported_construct_is_listed_in_order() {
    check(
        r#"<empty/>
        <assign>
          <copy><from partnerLink="client" endpointReference="myRole"/><to variable="box"/></copy></assign>
        <scope isolated="yes">
          <faultHandlers><catchAll><sequence><compensate/>
            <compensateScope target="inner"/></sequence></catchAll></faultHandlers>
          <terminationHandler><empty/></terminationHandler>
          <eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
              <scope><empty/></scope></onEvent>
            <onAlarm><for>'PT1S'</for><scope><empty/></scope></onAlarm></eventHandlers>
          <scope name="inner"><compensationHandler><empty/></compensationHandler><empty/></scope>
        </scope>"#,
        expect![[r#"
            p.bpel:3: endpointReference="myRole" is not supported yet
            p.bpel:4: isolated="yes" is not supported yet
            p.bpel:5: <compensate> is not supported yet
            p.bpel:6: <compensateScope> is not supported yet
            p.bpel:7: <terminationHandler> is not supported yet
            p.bpel:8: <onEvent> in <eventHandlers> is not supported yet
            p.bpel:10: <onAlarm> in <eventHandlers> is not supported yet
            p.bpel:11: <compensationHandler> is not supported yet
        "#]],
    );
}

#[test]
fn a_termination_handler_is_refused_even_if_a_dead_path_leads_through_it() {
    check(
        "<flow>{links outer}
          <scope><flow>{links inner}
            <scope><terminationHandler><empty>{then inner}</empty></terminationHandler><empty/></scope>
            <empty>{after inner}{then outer}</empty>
          </flow></scope>
          <empty>{after outer}</empty>
        </flow>",
        expect![[r#"
            p.bpel:3: <terminationHandler> is not supported yet
        "#]],
    );
}
