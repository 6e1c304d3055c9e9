//! Isolated scopes.

use expect_test::expect;

use crate::script::check;

#[test]
fn scopes_that_share_a_variable_take_turns_in_order() {
    check(
        r#"{set s ''}<forEach counterName="i" parallel="yes">{count 1 3}
          <scope name="turn" isolated="yes"><variables><variable name="old" type="xsd:string"><from>$s</from></variable></variables>
            <sequence>{wait PT1S}{set s concat($old, $i)}</sequence></scope>
        </forEach>"#,
        "ring; ring",
        expect![[r#"
            set s completed
            wait started
            -> timer at 1s
            > ring
            wait completed
            set s completed
            wait started
            -> timer at 2s
            > ring
            wait completed
            set s completed
            wait started
            -> timer at 3s
            wait waits for: timer
            = running in.value=7 s=12 i=3 old=12
        "#]],
    );
}

#[test]
fn scopes_that_only_read_the_same_or_share_nothing_run_side_by_side() {
    check(
        r#"{set n 1}<flow>
          <scope name="A" isolated="yes"><sequence>{set s $n}{wait PT1S}</sequence></scope>
          <scope name="B" isolated="yes"><sequence>{set b $n}{wait PT2S}</sequence></scope>
          <scope name="writer" isolated="yes">{set n 2}</scope>
          <forEach counterName="i" parallel="yes">{count 1 2}<scope>{local own 0}
            <scope isolated="yes"><sequence>{set own $i}{wait PT3S}</sequence></scope>
          </scope></forEach>
        </flow>"#,
        "ring; ring",
        expect![[r#"
            set n completed
            set s completed
            wait started
            set b completed
            wait started
            set own completed
            wait started
            set own completed
            wait started
            -> timer at 1s
            -> timer at 2s
            -> timer at 3s
            -> timer at 3s
            > ring
            wait completed
            > ring
            wait completed
            set n completed
            wait waits for: timer
            wait waits for: timer
            = running in.value=7 n=2 s=1 b=1 i=1 own=1 i=2 own=2
        "#]],
    );
}

#[test]
fn a_partner_link_is_protected() {
    check(
        r#"<flow>
          <scope name="caller" isolated="yes"><sequence>{call first}{call second}</sequence></scope>
          <scope name="mover" isolated="yes"><assign name="move"><copy>
            <from><literal><EndpointReference xmlns="http://www.w3.org/2005/08/addressing">
              <Address>http://other.test/</Address></EndpointReference></literal></from><to partnerLink="partner"/>
          </copy></assign></scope>
        </flow>{call third}"#,
        "answer first 1; answer second 2",
        expect![[r#"
            first started
            -> call(7)
            > answer first 1
            first completed
            second started
            -> call(7)
            > answer second 2
            second completed
            move completed
            third started
            -> call(7) at http://other.test/
            third waits for: call
            = running in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn links_leave_when_the_scope_completes_and_are_false_if_it_faults() {
    check(
        r#"<flow suppressJoinFailure="yes">{links good bad inside}
          <scope isolated="yes"><sequence>
            <empty>{then good inside}</empty><empty name="within">{after inside}</empty>{wait PT1S}
          </sequence></scope>
          <scope isolated="yes">{catchAll}<sequence><empty>{then bad}</empty>{call b}</sequence></scope>
          <empty name="afterGood">{after good}</empty><empty name="afterBad">{after bad}</empty>
        </flow>"#,
        "ring; refuse b 1",
        expect![[r#"
            empty:3 completed
            within completed
            wait started
            empty:5 completed
            b started
            -> timer at 1s
            -> call(7)
            > ring
            wait completed
            afterGood completed
            > refuse b 1
            b faulted: refused: p.bpel:5: the partner answered: no
            scope:5 caught: refused
            handler completed
            afterBad skipped
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_scope_holds_no_lock_while_a_link_into_it_waits_for_another() {
    check(
        r#"{set s ''}<flow>{links out in}
          <scope name="second" isolated="yes">
            <sequence>{set s concat($s, 'b')}<empty name="target">{after in}</empty></sequence></scope>
          <empty name="between">{after out}{then in}</empty>
          <scope name="first" isolated="yes">
            <sequence><empty name="source">{then out}</empty>{wait PT1S}{set s concat($s, 'a')}</sequence></scope>
        </flow>"#,
        "ring",
        expect![[r#"
            set s completed
            source completed
            wait started
            -> timer at 1s
            > ring
            wait completed
            set s completed
            between completed
            set s completed
            target completed
            P completed
            = completed in.value=7 s=ab
        "#]],
    );
}

#[test]
fn another_link_into_a_scope_does_not_delay_its_start() {
    check(
        r#"<flow>{links in}
          <scope isolated="yes"><sequence>{set n 1}<empty name="target">{after in}</empty></sequence></scope>
          <scope isolated="yes">{set n 2}</scope>
          <sequence>{then in}{wait PT1S}</sequence>
        </flow>"#,
        "ring",
        expect![[r#"
            set n completed
            wait started
            -> timer at 1s
            > ring
            wait completed
            target completed
            set n completed
            P completed
            = completed in.value=7 n=2
        "#]],
    );
}

#[test]
fn the_lock_lasts_through_handlers_and_a_terminated_waiter_gives_up_its_turn() {
    check(
        r#"<flow>
          <scope name="holder" isolated="yes">
            <faultHandlers><catchAll><sequence>{wait PT2S}{set n 1}</sequence></catchAll></faultHandlers>{throw t:f}
          </scope>
          <scope>{catchAll}<flow>
            <scope name="gone" isolated="yes"><terminationHandler>{do never}</terminationHandler>{set n 0}</scope>
            <sequence>{wait PT1S}{throw t:g}</sequence>
          </flow></scope>
          <scope name="last" isolated="yes">{set n $n + 1}</scope>
        </flow>"#,
        "ring; ring",
        expect![[r#"
            throw faulted: f: p.bpel:3: thrown by the process
            holder caught: f
            wait started
            wait started
            -> timer at 2s
            -> timer at 1s
            > ring
            wait completed
            throw faulted: g: p.bpel:7: thrown by the process
            gone terminated
            scope:5 caught: g
            handler completed
            > ring
            wait completed
            set n completed
            set n completed
            P completed
            = completed in.value=7 n=2
        "#]],
    );
}

#[test]
fn the_compensation_handler_of_an_isolated_scope_is_isolated_anew() {
    check(
        r#"{set n 1}<flow>
          <scope><faultHandlers><catchAll><compensate name="all"/></catchAll></faultHandlers><sequence>
            <scope name="A" isolated="yes"><compensationHandler>{set n $n * 10}</compensationHandler><empty/></scope>
            {wait PT1S}{throw t:f}
          </sequence></scope>
          <scope name="B" isolated="yes"><sequence>{wait PT2S}{set n $n + 1}</sequence></scope>
        </flow>"#,
        "ring; ring",
        expect![[r#"
            set n completed
            empty:3 completed
            wait started
            wait started
            -> timer at 1s
            -> timer at 2s
            > ring
            wait completed
            throw faulted: f: p.bpel:4: thrown by the process
            scope:2 caught: f
            A compensating
            > ring
            wait completed
            set n completed
            set n completed
            A compensated
            all completed
            P completed
            = completed in.value=7 n=20
        "#]],
    );
}

#[test]
fn an_isolated_compensate_locks_what_the_handlers_touch() {
    check(
        r#"{set n 1}<flow>
          <scope name="B" isolated="yes"><sequence>{wait PT1S}{set n $n + 1}</sequence></scope>
          <scope><faultHandlers><catchAll><scope isolated="yes"><compensate name="all"/></scope></catchAll></faultHandlers>
            <sequence>
              <scope name="A"><compensationHandler>{set n $n * 10}</compensationHandler><empty/></scope>{throw t:f}
            </sequence>
          </scope>
        </flow>"#,
        "ring",
        expect![[r#"
            set n completed
            wait started
            empty:5 completed
            throw faulted: f: p.bpel:5: thrown by the process
            scope:3 caught: f
            -> timer at 1s
            > ring
            wait completed
            set n completed
            A compensating
            set n completed
            A compensated
            all completed
            P completed
            = completed in.value=7 n=20
        "#]],
    );
}

#[test]
fn runs_of_an_event_handler_take_turns() {
    check(
        r#"{set n 0}<scope><eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
          <scope name="run" isolated="yes">{local old $n}<sequence>{wait PT1S}{set n $old + $v.value}</sequence></scope>
        </onEvent></eventHandlers>{call body}</scope>"#,
        "tell 1; tell 2; ring; ring",
        expect![[r#"
            set n completed
            onEvent:1 started
            body started
            -> call(7)
            > tell 1
            onEvent:1 fired
            wait started
            -> timer at 1s
            > tell 2
            onEvent:1 fired
            > ring
            wait completed
            set n completed
            wait started
            -> timer at 2s
            > ring
            wait completed
            set n completed
            onEvent:1 waits for: message
            body waits for: call
            = running in.value=7 n=3
        "#]],
    );
}

#[test]
fn the_scope_that_takes_the_first_message_goes_first() {
    check(
        r#"<flow>
          <scope isolated="yes">{start start key=join}</scope><scope isolated="yes">{start tell key=join}</scope>
        </flow>"#,
        "tell 1; start 1",
        expect![[r#"
            > tell 1
            P started
            tell completed
            start started
            > start 1
            start completed
            P completed
            = completed in.value=1
        "#]],
    );
}

#[test]
fn a_scope_holds_no_lock_while_a_link_into_it_may_wait_for_an_isolated_handler() {
    check(
        r#"{set s ''}<flow suppressJoinFailure="yes">{links in}
          <scope isolated="yes"><sequence>{set s concat($s, 'b')}<empty name="target">{after in}</empty></sequence></scope>
          <scope name="failing">
            <faultHandlers><catchAll><scope isolated="yes">{set s concat($s, 'a')}</scope></catchAll></faultHandlers>
            <sequence>{call a}<empty>{then in}</empty></sequence>
          </scope>
        </flow>"#,
        "refuse a 1",
        expect![[r#"
            set s completed
            a started
            -> call(7)
            > refuse a 1
            a faulted: refused: p.bpel:5: the partner answered: no
            failing caught: refused
            set s completed
            set s completed
            target skipped
            P completed
            = completed in.value=7 s=ab
        "#]],
    );
}
