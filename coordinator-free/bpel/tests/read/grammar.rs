use expect_test::expect;

use crate::fixture::{PROCESS, after_start, shop};

#[test]
fn nothing_in_the_language_is_skipped() {
    after_start(
        r#"<sleep/>
<empty nmae="x"/>
<empty xmlns=""/>
<while><condition>true()</condition><empty/><empty/></while>
<wait/>
<sequence/>
<extensionActivity><x:log xmlns:x="urn:x"/></extensionActivity>
<assign><extensionAssignOperation/></assign>
<empty suppressJoinFailure="maybe"/>"#,
    )
    .finds(expect![[r#"
        shop.bpel:18:5: error: <sleep> does not belong in <sequence>, and has no effect
          hint: it takes an activity
        shop.bpel:19:8: error: <empty> has no attribute `nmae`
          hint: it takes, with no prefix: `name`, `suppressJoinFailure`
        shop.bpel:20:1: error: <empty> is not in the namespace of executable WS-BPEL 2.0, and has no effect
          hint: give it the prefix of `http://docs.oasis-open.org/wsbpel/2.0/process/executable`
        shop.bpel:21:45: error: <while> takes only one activity
          hint: put them in a <sequence>
        shop.bpel:22:1: error: <wait> needs either a <for> or an <until>
          hint: give it exactly one
        shop.bpel:23:1: error: <sequence> needs an activity
          hint: <empty/> does nothing
        shop.bpel:24:1: error: the <extensionActivity> `{urn:x}log` is not supported
          hint: use standard activities, or call a partner
        shop.bpel:25:9: error: <extensionAssignOperation> is empty
          hint: remove it
        shop.bpel:26:8: error: `suppressJoinFailure` cannot be `maybe`
          hint: write `yes` or `no`
        refused
    "#]]);
}

#[test]
fn vendor_extensions_that_change_behaviour_are_refused() {
    after_start(
        r#"<assign><copy><from>1</from><to variable="n"/></copy></assign>
<empty><f:external xmlns:f="http://ode.apache.org/externalVariables"/></empty>"#,
    )
    .process("<import", r#"<extensions><extension namespace="urn:x" mustUnderstand="yes"/></extensions><import"#)
    .finds(expect![[r#"
        shop.bpel:4:26: error[SA00009]: the extension `urn:x` must be understood, and Staffel does not have it
          hint: if the process is right without it, write `mustUnderstand="no"`
        shop.bpel:19:8: error: ODE's <external> is not supported
          hint: remove it
        refused
    "#]]);
}

#[test]
fn foreign_markup_is_accepted() {
    after_start(
        r#"<while xmlns:x="urn:x" x:colour="red"><x:note><sleep/></x:note>
           <condition><documentation>why</documentation>$n &lt; 3</condition><empty/></while>"#,
    )
    .process("<import", r#"<extensions><extension namespace="urn:x" mustUnderstand="no"/></extensions><import"#)
    .bundle();
}

#[test]
fn another_language_is_refused_once_and_not_parsed() {
    after_start("<wait><for>for $i in 1 to 2 return</for></wait>")
        .process("<process", r#"<process expressionLanguage="urn:groovy""#)
        .breaks(&["SA00004"]);
}

#[test]
fn other_dialects_are_named() {
    let dialect = |namespace| format!("<process xmlns='{namespace}'/>");
    shop()
        .file("abstract.bpel", dialect("http://docs.oasis-open.org/wsbpel/2.0/process/abstract"))
        .file("draft.bpel", dialect("http://schemas.xmlsoap.org/ws/2004/03/business-process/"))
        .file("old.bpel", dialect("http://schemas.xmlsoap.org/ws/2003/03/business-process/"))
        .file("torn.bpel", "<process>\n  <a></b>")
        .finds(expect![[r#"
            abstract.bpel:1:1: error: this is an abstract process, which cannot be run
              hint: Staffel runs executable WS-BPEL 2.0, whose root is <process xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable">
            draft.bpel:1:1: error: this is the 2004 draft of WS-BPEL, which is not supported
              hint: Staffel runs executable WS-BPEL 2.0, whose root is <process xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable">; "Older dialects" in docs/ode.md lists what to rewrite
            old.bpel:1:1: error: this is BPEL4WS 1.1, which is not supported
              hint: Staffel runs executable WS-BPEL 2.0, whose root is <process xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable">; "Older dialects" in docs/ode.md lists what to rewrite
            torn.bpel:2:6: error: this file cannot be read as XML: expected 'a' tag, not 'b'
              hint: mend the markup here
            refused
        "#]]);
}

#[test]
fn columns_count_characters_in_any_encoding() {
    let text = PROCESS.replace("<invoke", "<!-- größe --><sleep/><invoke");
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    shop().file("shop.bpel", utf16).finds(expect![[r#"
        shop.bpel:18:19: error: <sleep> does not belong in <sequence>, and has no effect
          hint: it takes an activity
        refused
    "#]]);
}
