//! Termination handlers.

use expect_test::expect;

use crate::script::check;

#[test]
fn handlers_run_from_the_inside_out_before_the_fault_is_handled() {
    check(
        r#"<scope name="top">{catchAll}<flow>
          <scope name="outer">{local v 5}<terminationHandler>{set n $v}</terminationHandler>
            <scope name="inner"><terminationHandler><sequence>{call tidy}{set v 6}</sequence></terminationHandler>
              {call a}
            </scope>
          </scope>
          <scope name="failing"><terminationHandler>{do never}</terminationHandler>{call b}</scope>
        </flow></scope>"#,
        "refuse b 1; answer a 1; answer tidy 1",
        expect![[r#"
            a started
            b started
            -> call(7)
            -> call(7)
            > refuse b 1
            b faulted: refused: p.bpel:7: the partner answered: no
            a terminated
            inner terminating
            tidy started
            -> call(7)
            > answer a 1 (stale)
            > answer tidy 1
            tidy completed
            set v completed
            outer terminating
            set n completed
            top caught: refused
            handler completed
            P completed
            = completed in.value=7 out.value=1 n=6
        "#]],
    );
}

#[test]
fn the_default_handler_compensates_and_a_written_one_need_not() {
    check(
        r#"<scope>{catchAll}<flow>
          <scope name="plain"><sequence>{undoable A}{call a}</sequence></scope>
          <scope name="silent"><terminationHandler>{do quiet}</terminationHandler>
            <sequence>{undoable B}{call b}</sequence></scope>
          <scope name="choosy"><terminationHandler><compensateScope name="some" target="C"/></terminationHandler>
            <sequence>{undoable C}{undoable D}{call c}</sequence></scope>
          {throw t:f}
        </flow></scope>"#,
        "",
        expect![[r#"
            doA completed
            a started
            doB completed
            b started
            doC completed
            doD completed
            c started
            throw faulted: f: p.bpel:7: thrown by the process
            a terminated
            plain terminating
            A compensating
            b terminated
            silent terminating
            quiet completed
            c terminated
            choosy terminating
            C compensating
            undoA completed
            A compensated
            undoC completed
            C compensated
            some completed
            scope:1 caught: f
            handler completed
            P completed
            -> call(7)
            -> call(7)
            -> call(7)
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_fault_ends_the_handler_and_goes_no_further() {
    check(
        r#"<scope name="top"><faultHandlers><catch faultName="t:f">{do handler}</catch></faultHandlers><flow>
          <scope name="cut">{catchAll}
            <terminationHandler><flow>{call tidy}{throw t:lost}</flow></terminationHandler>{call a}
          </scope>
          {throw t:f}
        </flow></scope>"#,
        "",
        expect![[r#"
            a started
            throw faulted: f: p.bpel:5: thrown by the process
            a terminated
            cut terminating
            tidy started
            throw faulted: lost: p.bpel:3: thrown by the process
            tidy terminated
            top caught: f
            handler completed
            P completed
            -> call(7)
            -> call(7)
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_scope_that_is_handling_a_fault_is_not_terminated() {
    check(
        r#"<scope>{catchAll}<flow>
          <scope name="busy"><faultHandlers><catchAll>{call mend}</catchAll></faultHandlers>
            <terminationHandler>{do never}</terminationHandler>{throw t:first}</scope>
          {throw t:second}
        </flow></scope>"#,
        "answer mend 1",
        expect![[r#"
            throw faulted: first: p.bpel:3: thrown by the process
            busy caught: first
            mend started
            throw faulted: second: p.bpel:4: thrown by the process
            -> call(7)
            > answer mend 1
            mend completed
            scope:1 caught: second
            handler completed
            P completed
            = completed in.value=7 out.value=1
        "#]],
    );
}

#[test]
fn a_link_from_a_handler_is_true_only_if_the_handler_runs() {
    check(
        r#"<flow suppressJoinFailure="yes">{links cut whole}
          <scope>{catchAll}<flow>
            <scope name="A"><terminationHandler><empty name="tidyA">{then whole}</empty></terminationHandler><empty/></scope>
            <scope name="B"><terminationHandler><empty name="tidyB">{then cut}</empty></terminationHandler>{call b}</scope>
            {throw t:f}
          </flow></scope>
          <empty name="afterA">{after whole}</empty><empty name="afterB">{after cut}</empty>
        </flow>"#,
        "",
        expect![[r#"
            empty:3 completed
            b started
            throw faulted: f: p.bpel:5: thrown by the process
            b terminated
            B terminating
            tidyB completed
            scope:2 caught: f
            handler completed
            afterA skipped
            afterB completed
            P completed
            -> call(7)
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_completion_condition_terminates_the_other_branches() {
    check(
        r#"{set s ''}<forEach counterName="i" parallel="yes">{count 1 3}
          <completionCondition><branches>1</branches></completionCondition>
          <scope name="branch"><terminationHandler>{set s concat($s, $i)}</terminationHandler>{call a}</scope>
        </forEach>{do next}"#,
        "answer a#2 1",
        expect![[r#"
            set s completed
            a started
            a started
            a started
            -> call(7)
            -> call(7)
            -> call(7)
            > answer a#2 1
            a completed
            a terminated
            branch terminating
            set s completed
            a terminated
            branch terminating
            set s completed
            next completed
            P completed
            = completed in.value=7 out.value=1 s=13
        "#]],
    );
}

#[test]
fn exit_runs_no_handler() {
    check(
        r#"{undoable A}<flow><scope><terminationHandler>{do never}</terminationHandler>{call a}</scope><exit/></flow>"#,
        "",
        expect![[r#"
            doA completed
            a started
            exit:1 completed
            P terminated: the process reached an exit activity
            -> call(7)
            = terminated in.value=7
        "#]],
    );
}
