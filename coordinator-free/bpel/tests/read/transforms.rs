use expect_test::expect;

use crate::fixture::{Fixture, after_start};

fn transforming(arguments: &str) -> Fixture {
    let stylesheet = r#"<r xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"/>"#;
    after_start(&format!(
        r#"<assign><copy><from>bpel:doXslTransform({arguments})</from><to variable="n"/></copy></assign>"#
    ))
    .file("xsl/a.xsl", stylesheet)
}

#[test]
fn the_arguments_have_a_fixed_form() {
    transforming("'xsl/a.xsl', $receipt, 's:p', 1, 'q', $n").bundle();
    transforming("'urn:stylesheets:a.xsl', $receipt").bundle();
    transforming("concat('xsl/', 'a.xsl'), $receipt").breaks(&["SA00039"]);
    transforming("'xsl/a.xsl'").breaks(&["SA00040"]);
    transforming("'xsl/a.xsl', $receipt, 'p'").breaks(&["SA00040"]);
    transforming("'xsl/a.xsl', $receipt, $n, 1").breaks(&["SA00041"]);
    transforming("'xsl/a.xsl', $receipt, 'unbound:p', 1").breaks(&["SA00041"]);
}

#[test]
fn a_missing_or_broken_stylesheet_is_a_warning() {
    transforming("'a.xsl', $receipt").finds(expect![[r#"
        shop.bpel:18:19: warning: the stylesheet `a.xsl` is not in the bundle, and raises `xsltStylesheetNotFound`
          hint: add the file, or correct the location, which is relative to the process
        accepted
    "#]]);
    transforming("'b.xsl', $receipt").file("b.xsl", "<plain/>").finds(expect![[r#"
        shop.bpel:18:19: warning: the stylesheet `b.xsl` raises `subLanguageExecutionFault`: compilation error: file b.xsl line 1 element plain; xsltParseStylesheetProcess : document is not a stylesheet
          hint: mend it; Staffel runs XSLT 1.0 with EXSLT
        accepted
    "#]]);
}

#[test]
fn stylesheets_and_their_files_are_packed() {
    let process =
        crate::fixture::PROCESS.replace("<sequence>", "<sequence><from>bpel:doXslTransform ( '../a.xsl', $n)</from>");
    assert_eq!(staffel_bpel::imports("shop.bpel", process.as_bytes()), ["../a.xsl", "shop.wsdl"]);
    let stylesheet = r#"<stylesheet xmlns="http://www.w3.org/1999/XSL/Transform"><import href="lib/b.xsl"/>
        <variable name="v" select="document('rates.xml') | document('')"/></stylesheet>"#;
    assert_eq!(staffel_bpel::imports("../a.xsl", stylesheet.as_bytes()), ["../lib/b.xsl", "../rates.xml"]);
}
