//! `forEach`, serial and parallel.

use expect_test::expect;

use crate::script::check;

#[test]
fn bounds_are_read_once_and_the_counter_is_a_copy() {
    check(
        r#"{set n 3}{set s ''}
        <forEach name="each" counterName="i" parallel="no">{count 2 $n}
          <scope><sequence>{set s concat($s, $i)}{set i 9}{set n 9}</sequence></scope>
        </forEach>"#,
        "",
        expect![[r#"
            set n completed
            set s completed
            set s completed
            set i completed
            set n completed
            set s completed
            set i completed
            set n completed
            P completed
            = completed in.value=7 n=9 s=23
        "#]],
    );
}

#[test]
fn an_empty_range_runs_nothing() {
    check(
        r#"<forEach name="each" counterName="i" parallel="no">{count 2 1}<scope>{do never}</scope></forEach>
        <forEach name="each" counterName="i" parallel="yes">{count 1 0}<scope>{do never}</scope></forEach>"#,
        "",
        expect![[r#"
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn bounds_must_be_unsigned_ints() {
    check(
        r#"<forEach name="each" counterName="i" parallel="no">
        {count -1 1}<scope><empty/></scope></forEach>"#,
        "",
        expect![[r#"
            each faulted: invalidExpressionValue: p.bpel:2: `-1` gives "-1", which is no xsd:unsignedInt
            P faulted: invalidExpressionValue
            = faulted in.value=7
        "#]],
    );
    check(
        r#"<forEach name="each" counterName="i" parallel="no">
        {count 1 1.5}<scope><empty/></scope></forEach>"#,
        "",
        expect![[r#"
            each faulted: invalidExpressionValue: p.bpel:2: `1.5` gives "1.5", which is no xsd:unsignedInt
            P faulted: invalidExpressionValue
            = faulted in.value=7
        "#]],
    );
    check(
        r#"<forEach name="each" counterName="i" parallel="no">
        {count 1 4294967296}<scope><empty/></scope></forEach>"#,
        "",
        expect![[r#"
            each faulted: invalidExpressionValue: p.bpel:2: `4294967296` gives "4294967296", which is no xsd:unsignedInt
            P faulted: invalidExpressionValue
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn serial_branches_wait_for_one_another() {
    check(
        r#"<forEach name="each" counterName="i" parallel="no">{count 1 2}<scope>{call a}</scope></forEach>"#,
        "answer a 1; answer a 2",
        expect![[r#"
            a started
            -> call(7)
            > answer a 1
            a completed
            a started
            -> call(7)
            > answer a 2
            a completed
            P completed
            = completed in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn parallel_branches_have_their_own_variables() {
    check(
        r#"{set s ''}
        <forEach name="each" counterName="i" parallel="yes">{count 1 3}<scope>
          <variables><variable name="out" messageType="t:Number"/></variables>
          <sequence>{call a}{set s concat($s, $i, ':', $out.value, ';')}</sequence>
        </scope></forEach>"#,
        "answer a#3 30; answer a 10; answer a 20",
        expect![[r#"
            set s completed
            a started
            a started
            a started
            -> call(7)
            -> call(7)
            -> call(7)
            > answer a#3 30
            a completed
            set s completed
            > answer a 10
            a completed
            set s completed
            > answer a 20
            a completed
            set s completed
            P completed
            = completed in.value=7 s=3:30;1:10;2:20;
        "#]],
    );
}

#[test]
fn they_nest() {
    check(
        r#"{set s ''}
        <forEach name="each" counterName="i" parallel="yes">{count 1 2}<scope>
          <forEach counterName="j" parallel="yes">{count $i 2}
            <scope>{set s concat($s, $i, $j, ';')}</scope>
          </forEach>
        </scope></forEach>"#,
        "",
        expect![[r#"
            set s completed
            set s completed
            set s completed
            set s completed
            P completed
            = completed in.value=7 s=11;22;12;
        "#]],
    );
}

#[test]
fn a_fault_in_one_branch_ends_the_others() {
    check(
        r#"<forEach name="each" counterName="i" parallel="yes">{count 1 3}<scope>{call a}</scope></forEach>"#,
        "answer a 1; refuse a 2; answer a 3",
        expect![[r#"
            a started
            a started
            a started
            -> call(7)
            -> call(7)
            -> call(7)
            > answer a 1
            a completed
            > refuse a 2
            a faulted: refused: p.bpel:1: the partner answered: no
            a terminated
            P faulted: refused
            > answer a 3 (stale)
            = faulted in.value=7 out.value=1
        "#]],
    );
}

#[test]
fn a_completion_condition_starts_no_more_serial_branches() {
    check(
        r#"<forEach name="each" counterName="i" parallel="no">{count 1 3}
          <completionCondition><branches>2</branches></completionCondition>
          <scope name="branch">{catchAll}{call a}</scope>
        </forEach>"#,
        "refuse a 1; answer a 2",
        expect![[r#"
            a started
            -> call(7)
            > refuse a 1
            a faulted: refused: p.bpel:3: the partner answered: no
            branch caught: refused
            handler completed
            a started
            -> call(7)
            > answer a 2
            a completed
            P completed
            = completed in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn a_completion_condition_ends_the_other_parallel_branches() {
    check(
        r#"<forEach name="each" counterName="i" parallel="yes">{count 1 3}
          <completionCondition><branches successfulBranchesOnly="yes">1</branches></completionCondition>
          <scope name="branch">{catchAll}{call a}</scope>
        </forEach>"#,
        "refuse a 1; answer a 2",
        expect![[r#"
            a started
            a started
            a started
            -> call(7)
            -> call(7)
            -> call(7)
            > refuse a 1
            a faulted: refused: p.bpel:3: the partner answered: no
            branch caught: refused
            handler completed
            > answer a 2
            a completed
            a terminated
            P completed
            = completed in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn a_completion_condition_fails_as_soon_as_it_cannot_be_met() {
    check(
        r#"<forEach name="each" counterName="i" parallel="yes">{count 1 3}
          <completionCondition><branches successfulBranchesOnly="yes">2</branches></completionCondition>
          <scope name="branch">{catchAll}{call a}</scope>
        </forEach>"#,
        "refuse a 1; refuse a 2",
        expect![[r#"
            a started
            a started
            a started
            -> call(7)
            -> call(7)
            -> call(7)
            > refuse a 1
            a faulted: refused: p.bpel:3: the partner answered: no
            branch caught: refused
            handler completed
            > refuse a 2
            a faulted: refused: p.bpel:3: the partner answered: no
            branch caught: refused
            handler completed
            each faulted: completionConditionFailure: p.bpel:1: 2 more branches would have to succeed, but only 1 are left
            a terminated
            P faulted: completionConditionFailure
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn a_completion_condition_cannot_want_more_branches_than_there_are() {
    check(
        r#"<forEach name="each" counterName="i" parallel="yes">{count 1 3}
          <completionCondition><branches>4</branches></completionCondition>
          <scope name="branch">{catchAll}{call a}</scope>
        </forEach>"#,
        "",
        expect![[r#"
            each faulted: invalidBranchCondition: p.bpel:1: the completion condition wants 4 branches, but there are only 3
            P faulted: invalidBranchCondition
            = faulted in.value=7
        "#]],
    );
}
