//! `doXslTransform`.

use expect_test::expect;

use crate::script::check;

#[test]
fn a_transformation_gives_an_element_or_text() {
    check(
        r#"{box <a>1</a><b>2</b>}
        <assign>
          <copy><from>bpel:doXslTransform('test.xsl', $box/t:a)</from><to variable="s"/></copy>
          <copy><from>bpel:doXslTransform('test.xsl', $box, 't:factor', $in.value)/t:sum + 1</from><to variable="n"/></copy>
          <copy><from>bpel:doXslTransform('test.xsl', $box, 't:factor', 2)</from><to variable="box"/></copy>
        </assign>"#,
        "",
        expect![[r#"
            fill completed
            assign:2 completed
            P completed
            = completed in.value=7 box=<t:box><t:sum>6</t:sum></t:box> n=22 s=text of 1
        "#]],
    );
}

#[test]
fn each_failure_has_its_fault() {
    let attempts =
        ["'gone.xsl', $box", "'test.xsl', $box/*", "'test.xsl', $in.value", "'test.xsl', $box/t:b"].map(|arguments| {
            format!(
                r#"<scope><faultHandlers><catchAll><empty/></catchAll></faultHandlers><assign><copy>
              <from>bpel:doXslTransform({arguments})</from><to variable="s"/></copy></assign></scope>"#
            )
        });
    check(
        &format!("{{box <a>1</a><b>2</b>}}{}", attempts.concat()),
        "",
        expect![[r#"
        fill completed
        assign:1 faulted: xsltStylesheetNotFound: p.bpel:2: `bpel:doXslTransform('gone.xsl', $box)`: the stylesheet `gone.xsl` is not in the bundle
        scope:1 caught: xsltStylesheetNotFound
        empty:1 completed
        assign:2 faulted: xsltInvalidSource: p.bpel:3: `bpel:doXslTransform('test.xsl', $box/*)`: the source must be one element, but is 2 nodes
        scope:2 caught: xsltInvalidSource
        empty:2 completed
        assign:3 faulted: xsltInvalidSource: p.bpel:4: `bpel:doXslTransform('test.xsl', $in.value)`: the source must be one element, but is a simple value
        scope:3 caught: xsltInvalidSource
        empty:3 completed
        assign:4 faulted: subLanguageExecutionFault: p.bpel:5: `bpel:doXslTransform('test.xsl', $box/t:b)`: the stylesheet `test.xsl` fails: b is not wanted
        scope:4 caught: subLanguageExecutionFault
        empty:4 completed
        P completed
        = completed in.value=7 box=<box><a>1</a><b>2</b></box>
    "#]],
    );
}
