//! Compensation handlers, `compensate` and `compensateScope`.

use expect_test::expect;

use crate::script::check;

#[test]
fn default_handlers_compensate_in_reverse_and_pass_the_fault_on() {
    check(
        r#"{undoable A}<scope name="group"><sequence>{undoable B}{undoable C}</sequence></scope>
        <scope name="failing">{undo never}<sequence>{undoable D}{throw t:f}</sequence></scope>"#,
        "",
        expect![[r#"
            doA completed
            doB completed
            doC completed
            doD completed
            throw faulted: f: p.bpel:2: thrown by the process
            D compensating
            undoD completed
            D compensated
            group compensating
            C compensating
            undoC completed
            C compensated
            B compensating
            undoB completed
            B compensated
            group compensated
            A compensating
            undoA completed
            A compensated
            P faulted: f
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn a_handler_sees_its_own_snapshot_and_the_present_data_around_it() {
    check(
        r#"{set n 0}{set s ''}<scope><faultHandlers><catchAll><compensate name="all"/></catchAll></faultHandlers><sequence>
          <while><condition>2 > $n</condition><scope name="round">{local mine $n}
            <compensationHandler>{set s concat($s, $mine, '/', $n, ';')}</compensationHandler>{set n $n + 1}
          </scope></while>
          {set n 9}{throw t:f}
        </sequence></scope>"#,
        "",
        expect![[r#"
            set n completed
            set s completed
            set n completed
            set n completed
            set n completed
            throw faulted: f: p.bpel:5: thrown by the process
            scope:1 caught: f
            round compensating
            set s completed
            round compensated
            round compensating
            set s completed
            round compensated
            all completed
            P completed
            = completed in.value=7 n=9 s=1/9;0/9;
        "#]],
    );
}

#[test]
fn an_inner_handler_sees_what_the_outer_one_changed_in_its_snapshot() {
    check(
        r#"<scope name="outer">{local v 1}
          <compensationHandler><sequence>{set v $v + 10}<compensate name="all"/></sequence></compensationHandler>
          <sequence>
            <scope name="inner"><compensationHandler>{set n $v}</compensationHandler><empty/></scope>{set v 2}
          </sequence>
        </scope>{throw t:f}"#,
        "",
        expect![[r#"
            empty:4 completed
            set v completed
            throw faulted: f: p.bpel:6: thrown by the process
            outer compensating
            set v completed
            inner compensating
            set n completed
            inner compensated
            all completed
            outer compensated
            P faulted: f
            = faulted in.value=7 n=12
        "#]],
    );
}

#[test]
fn a_scope_is_compensated_by_name_and_only_once() {
    check(
        r#"<scope><faultHandlers><catchAll><sequence>
          <compensateScope name="first" target="A"/><compensateScope name="again" target="A"/>
          <scope><compensate name="rest"/></scope><compensate name="nothing"/>
        </sequence></catchAll></faultHandlers>
        <sequence>{undoable A}{undoable B}{undoable C}{throw t:f}</sequence></scope>"#,
        "",
        expect![[r#"
            doA completed
            doB completed
            doC completed
            throw faulted: f: p.bpel:5: thrown by the process
            scope:1 caught: f
            A compensating
            undoA completed
            A compensated
            first completed
            again completed
            C compensating
            undoC completed
            C compensated
            B compensating
            undoB completed
            B compensated
            rest completed
            nothing completed
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_scope_that_handled_a_fault_installs_nothing() {
    check(
        r#"<scope name="mended">{catchAll}{undo never}<sequence>{undoable A}{throw t:f}</sequence></scope>{throw t:g}"#,
        "",
        expect![[r#"
            doA completed
            throw faulted: f: p.bpel:1: thrown by the process
            mended caught: f
            handler completed
            throw faulted: g: p.bpel:1: thrown by the process
            P faulted: g
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn an_invoke_is_compensated_with_the_correlation_sets_of_its_scope() {
    check(
        r#"<scope name="booking"><correlationSets><correlationSet name="own" properties="t:id"/></correlationSets>
          <sequence>{receive tell own=yes}
            <invoke name="book" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
              <compensationHandler><sequence>{call cancel}{receive tell own=no}</sequence></compensationHandler>
            </invoke>
          </sequence>
        </scope>{throw t:f}"#,
        "tell 3; answer invoke:3 1; answer cancel 2; tell 4; tell 3",
        expect![[r#"
            tell started
            > tell 3
            tell completed
            invoke:3 started
            -> call(3)
            > answer invoke:3 1
            invoke:3 completed
            throw faulted: f: p.bpel:7: thrown by the process
            booking compensating
            book compensating
            cancel started
            -> call(3)
            > answer cancel 2
            cancel completed
            tell started
            > tell 4 (no taker)
            > tell 3
            tell completed
            book compensated
            booking compensated
            P faulted: f
            = faulted in.value=3 out.value=2
        "#]],
    );
}

#[test]
fn parallel_branches_are_compensated_in_the_reverse_order_of_their_ends() {
    check(
        r#"{set s ''}<forEach counterName="i" parallel="yes">{count 1 4}
          <completionCondition><branches>3</branches></completionCondition>
          <scope name="branch"><compensationHandler>{set s concat($s, $i)}</compensationHandler>{call a}</scope>
        </forEach>{throw t:f}"#,
        "answer a#2 0; answer a#3 0; answer a#1 0",
        expect![[r#"
            set s completed
            a started
            a started
            a started
            a started
            -> call(7)
            -> call(7)
            -> call(7)
            -> call(7)
            > answer a#2 0
            a completed
            > answer a#3 0
            a completed
            > answer a#1 0
            a completed
            a terminated
            throw faulted: f: p.bpel:4: thrown by the process
            branch compensating
            set s completed
            branch compensated
            branch compensating
            set s completed
            branch compensated
            branch compensating
            set s completed
            branch compensated
            P faulted: f
            = faulted in.value=7 out.value=0 s=142
        "#]],
    );
}

#[test]
fn a_scope_that_a_link_leads_to_is_compensated_first_though_it_ended_first() {
    check(
        r#"{set n 0}<while><condition>2 > $n</condition><flow>{links l}{set n $n + 1}
          <scope name="source"><sequence><sequence>{then l}{undoable A}</sequence>{call slow}</sequence></scope>
          <scope name="target">{after l}{undo undoTarget}<empty/></scope>
        </flow></while>{throw t:f}"#,
        "answer slow 1; answer slow 2",
        expect![[r#"
            set n completed
            set n completed
            doA completed
            slow started
            empty:3 completed
            -> call(7)
            > answer slow 1
            slow completed
            set n completed
            doA completed
            slow started
            empty:3 completed
            -> call(7)
            > answer slow 2
            slow completed
            throw faulted: f: p.bpel:4: thrown by the process
            target compensating
            undoTarget completed
            target compensated
            source compensating
            A compensating
            undoA completed
            A compensated
            source compensated
            target compensating
            undoTarget completed
            target compensated
            source compensating
            A compensating
            undoA completed
            A compensated
            source compensated
            P faulted: f
            = faulted in.value=7 out.value=2 n=2
        "#]],
    );
}

#[test]
fn a_fault_in_a_handler_reaches_the_compensate_and_uninstalls_the_rest() {
    check(
        r#"<scope><faultHandlers><catchAll><sequence>
          <scope name="attempt">{catchAll}<compensate name="first"/></scope><compensate name="second"/>
        </sequence></catchAll></faultHandlers><sequence>
          {undoable A}
          <scope name="B">{catchAll}<compensationHandler>
            <scope name="whole"><sequence>{undoable Part}{call cancel}</sequence></scope>
          </compensationHandler><empty/></scope>
          {throw t:f}
        </sequence></scope>"#,
        "refuse cancel 1",
        expect![[r#"
            doA completed
            empty:7 completed
            throw faulted: f: p.bpel:8: thrown by the process
            scope:1 caught: f
            B compensating
            doPart completed
            cancel started
            -> call(7)
            > refuse cancel 1
            cancel faulted: refused: p.bpel:6: the partner answered: no
            Part compensating
            undoPart completed
            Part compensated
            attempt caught: refused
            handler completed
            second completed
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_running_compensation_is_terminated_with_its_compensate() {
    check(
        r#"<scope><faultHandlers><catchAll><flow><compensate name="all"/>{call other}</flow></catchAll></faultHandlers>
          <sequence>{undoable A}
            <scope name="B"><terminationHandler>{do never}</terminationHandler><compensationHandler>
              <scope name="inside"><terminationHandler>{do tidy}</terminationHandler>{call cancel}</scope>
            </compensationHandler><empty/></scope>
            {throw t:f}
          </sequence></scope>"#,
        "refuse other 1",
        expect![[r#"
            doA completed
            empty:5 completed
            throw faulted: f: p.bpel:6: thrown by the process
            scope:1 caught: f
            B compensating
            other started
            cancel started
            -> call(7)
            -> call(7)
            > refuse other 1
            other faulted: refused: p.bpel:1: the partner answered: no
            cancel terminated
            inside terminating
            tidy completed
            P faulted: refused
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn a_standard_fault_in_a_handler_exits_if_its_scope_says_so() {
    check(
        r#"<scope name="A" exitOnStandardFault="yes"><compensationHandler>{set n $n}</compensationHandler><empty/></scope>
        {throw t:f}"#,
        "",
        expect![[r#"
            empty:1 completed
            throw faulted: f: p.bpel:2: thrown by the process
            A compensating
            set n faulted: uninitializedVariable: p.bpel:1: $n is read before it has a value
            P terminated: uninitializedVariable ended the instance: p.bpel:1: $n is read before it has a value
            = terminated in.value=7
        "#]],
    );
}

#[test]
fn a_failed_call_is_not_caught_by_a_default_handler() {
    check(
        r#"{undoable A}{call a}"#,
        "fail a; answer a 1",
        expect![[r#"
        doA completed
        a started
        -> call(7)
        > fail a (unhandled)
        > answer a 1
        a completed
        P completed
        = completed in.value=7 out.value=1
    "#]],
    );
}
