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
fn an_isolated_scope_that_waits_for_its_own_end_is_refused() {
    check(
        r#"<flow>{links out back}
          <scope isolated="yes"><flow><empty>{then out}</empty><empty>{after back}</empty></flow></scope>
          <empty>{after out}{then back}</empty>
        </flow>"#,
        expect![[r#"
            p.bpel:2: this isolated scope can never end: it waits for the link `back`, which waits for its end
        "#]],
    );
}
