//! Throwing, catching, and the termination of what a fault cuts short.

use expect_test::expect;

use crate::script::check;

/// Each round throws the fault at handlers that lack the best one of the round before.
#[test]
fn handlers_are_chosen_in_the_order_of_the_standard() {
    let mut catches = vec![
        r#"<catch faultName="t:other">{do wrongName}</catch>"#,
        r#"<catch faultName="t:f" faultVariable="v" faultMessageType="t:Pair">{do wrongType}</catch>"#,
        r#"<catch faultVariable="v" faultElement="t:box">{do element}</catch>"#,
        r#"<catch faultVariable="v" faultMessageType="t:Parcel">{do type}</catch>"#,
        r#"<catch faultName="t:f">{do name}</catch>"#,
        r#"<catch faultName="t:f" faultVariable="v" faultElement="t:box">{do nameAndElement}</catch>"#,
        r#"<catch faultName="t:f" faultVariable="v" faultMessageType="t:Parcel">{do nameAndType}</catch>"#,
    ];
    let mut body = "{set parcel.body 1}".to_owned();
    for _ in 0..6 {
        body += &format!("<scope><faultHandlers>{}<catchAll>{{do all}}</catchAll></faultHandlers>", catches.concat());
        body += r#"<throw faultName="t:f" faultVariable="parcel"/></scope>"#;
        catches.pop();
    }
    check(
        &body,
        "",
        expect![[r#"
            set parcel.body completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            scope:1 caught: f
            nameAndType completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            scope:1 caught: f
            nameAndElement completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            scope:1 caught: f
            name completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            scope:1 caught: f
            type completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            scope:1 caught: f
            element completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            scope:1 caught: f
            all completed
            P completed
            = completed in.value=7 parcel.body=<box>1</box>
        "#]],
    );
}

#[test]
fn a_fault_without_data_passes_handlers_that_want_some() {
    check(
        r#"<scope name="outer">{catchAll}<scope name="inner"><faultHandlers>
          <catch faultName="t:f" faultVariable="v" faultMessageType="t:Number">{do never}</catch>
        </faultHandlers>{throw t:f}</scope></scope>{do next}"#,
        "",
        expect![[r#"
            throw faulted: f: p.bpel:3: thrown by the process
            outer caught: f
            handler completed
            next completed
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn rethrow_sends_the_data_as_it_was_thrown() {
    check(
        r#"{box thrown}
        <scope name="outer">
          <faultHandlers><catch faultVariable="v" faultElement="t:box">{set s $v}</catch></faultHandlers>
          <scope name="inner">
            <faultHandlers><catch faultName="t:f" faultVariable="v" faultElement="t:box">
              <sequence>{set v 'changed'}{set box 'changed'}<scope><rethrow/></scope></sequence>
            </catch></faultHandlers>
            <throw faultName="t:f" faultVariable="box"/>
          </scope>
        </scope>"#,
        "",
        expect![[r#"
            fill completed
            throw:8 faulted: f: p.bpel:8: thrown by the process
            inner caught: f
            set v completed
            set box completed
            rethrow:6 faulted: f: p.bpel:8: thrown by the process
            outer caught: f
            set s completed
            P completed
            = completed in.value=7 box=<box>changed</box> s=thrown
        "#]],
    );
}

#[test]
fn rethrow_means_the_fault_of_its_own_handler() {
    check(
        r#"<scope name="outer"><faultHandlers><catchAll><sequence>
          <scope name="inner">{catchAll}{throw t:second}</scope><rethrow/>
        </sequence></catchAll></faultHandlers>{throw t:first}</scope>"#,
        "",
        expect![[r#"
            throw faulted: first: p.bpel:3: thrown by the process
            outer caught: first
            throw faulted: second: p.bpel:2: thrown by the process
            inner caught: second
            handler completed
            rethrow:2 faulted: first: p.bpel:3: thrown by the process
            P faulted: first
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn throwing_an_unset_variable_faults() {
    check(
        r#"<throw faultName="t:f" faultVariable="out"/>"#,
        "",
        expect![[r#"
            throw:1 faulted: uninitializedVariable: p.bpel:1: $out.value is read before it has a value
            P faulted: uninitializedVariable
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn a_fault_in_a_handler_ends_it_and_goes_to_the_parent() {
    check(
        r#"<scope name="outer">{catchAll}<scope name="inner"><faultHandlers>
          <catch faultName="t:first"><flow>{call a}{throw t:second}</flow></catch>
          <catchAll>{do never}</catchAll>
        </faultHandlers>{throw t:first}</scope></scope>"#,
        "",
        expect![[r#"
            throw faulted: first: p.bpel:4: thrown by the process
            inner caught: first
            a started
            throw faulted: second: p.bpel:2: thrown by the process
            a terminated
            outer caught: second
            handler completed
            P completed
            -> call(7)
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_handler_sees_the_variables_of_its_scope() {
    check(
        r#"<scope name="scope"><variables><variable name="x" type="xsd:int"><from>5</from></variable></variables>
          <faultHandlers><catchAll><sequence>{call a}{set n $x}</sequence></catchAll></faultHandlers>
          {throw t:f}
        </scope>"#,
        "answer a 1",
        expect![[r#"
            throw faulted: f: p.bpel:3: thrown by the process
            scope caught: f
            a started
            -> call(7)
            > answer a 1
            a completed
            set n completed
            P completed
            = completed in.value=7 out.value=1 n=5
        "#]],
    );
}

#[test]
fn a_fault_ends_every_sibling_before_the_handler_starts() {
    check(
        r#"<scope name="scope">{catchAll}<flow>
          {wait PT1S}{receive tell}
          <scope>{catchAll}<while><condition>true()</condition><flow>{call a}</flow></while></scope>
          <sequence>{call b}{throw t:f}</sequence>
        </flow></scope>{call next}"#,
        "answer b 1; answer a 2; tell 3; answer next 4",
        expect![[r#"
            wait started
            tell started
            b started
            a started
            -> timer at 1s
            -> call(7)
            -> call(7)
            > answer b 1
            b completed
            throw faulted: f: p.bpel:4: thrown by the process
            wait terminated
            tell terminated
            a terminated
            scope caught: f
            handler completed
            next started
            -> call(7)
            > answer a 2 (stale)
            > tell 3 (no taker)
            > answer next 4
            next completed
            P completed
            = completed in.value=7 out.value=4
        "#]],
    );
}

#[test]
fn a_running_handler_outlasts_termination_and_its_fault_goes_nowhere() {
    check(
        r#"<scope name="outer">{catchAll}<flow>
          <sequence><scope name="inner">
            <faultHandlers><catchAll><sequence>{call a}{throw t:lost}</sequence></catchAll></faultHandlers>
            {throw t:first}
          </scope>{do never}</sequence>
          <sequence>{call b}{throw t:second}</sequence>
        </flow></scope>"#,
        "answer b 1; answer a 2",
        expect![[r#"
            throw faulted: first: p.bpel:4: thrown by the process
            inner caught: first
            a started
            b started
            -> call(7)
            -> call(7)
            > answer b 1
            b completed
            throw faulted: second: p.bpel:6: thrown by the process
            > answer a 2
            a completed
            throw faulted: lost: p.bpel:3: thrown by the process
            outer caught: second
            handler completed
            P completed
            = completed in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn the_process_has_handlers_too() {
    check(
        "<faultHandlers><catchAll>{reply}</catchAll></faultHandlers>
        <sequence>{start ask}{throw t:f}</sequence>",
        "ask 1",
        expect![[r#"
            > ask 1
            P started
            ask completed
            throw faulted: f: p.bpel:2: thrown by the process
            P caught: f
            reply completed
            P completed
            -> caller 1 gets 1
            = completed in.value=1
        "#]],
    );
}

#[test]
fn an_uncaught_fault_reaches_the_caller_with_its_data() {
    check(
        r#"<sequence>{start ask}<throw faultName="t:f" faultVariable="in"/></sequence>"#,
        "ask 1",
        expect![[r#"
            > ask 1
            P started
            ask completed
            throw:1 faulted: f: p.bpel:1: thrown by the process
            P faulted: f
            -> caller 1 gets fault f(1)
            = faulted in.value=1
        "#]],
    );
}

#[test]
fn exit_on_standard_fault_spares_join_failures_and_faults_of_the_process() {
    check(
        r#"<scope exitOnStandardFault="yes"><sequence>
          <scope name="a">{catchAll}{throw t:f}</scope>
          <scope name="b">{catchAll}{throw bpel:joinFailure}</scope>
          <scope name="c" exitOnStandardFault="no">{catchAll}{set n $n}</scope>
          <scope name="d">{catchAll}{set n $n}</scope>
        </sequence></scope>"#,
        "",
        expect![[r#"
            throw faulted: f: p.bpel:2: thrown by the process
            a caught: f
            handler completed
            throw faulted: joinFailure: p.bpel:3: thrown by the process
            b caught: joinFailure
            handler completed
            set n faulted: uninitializedVariable: p.bpel:4: $n is read before it has a value
            c caught: uninitializedVariable
            handler completed
            set n faulted: uninitializedVariable: p.bpel:5: $n is read before it has a value
            P terminated: uninitializedVariable ended the instance: p.bpel:5: $n is read before it has a value
            = terminated in.value=7
        "#]],
    );
}

#[test]
fn exit_on_standard_fault_holds_in_the_handlers_of_its_scope() {
    check(
        r#"<scope name="outer">{catchAll}<scope name="inner" exitOnStandardFault="yes">
          <faultHandlers><catchAll>{set n $n}</catchAll></faultHandlers>{throw t:f}
        </scope></scope>"#,
        "",
        expect![[r#"
            throw faulted: f: p.bpel:2: thrown by the process
            inner caught: f
            set n faulted: uninitializedVariable: p.bpel:2: $n is read before it has a value
            P terminated: uninitializedVariable ended the instance: p.bpel:2: $n is read before it has a value
            = terminated in.value=7
        "#]],
    );
}
