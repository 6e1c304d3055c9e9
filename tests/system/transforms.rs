//! Stylesheets and schemas, from a bundle's folder through the database to a worker.

use crate::shop::*;
use crate::support::{Bundle, Fleet, staffel};

#[test]
fn a_worker_transforms_and_validates() {
    let stylesheet = r#"<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns="urn:shop" xmlns:s="urn:shop">
        <xsl:template match="s:item[s:text = 'endless']"><xsl:apply-templates select="."/></xsl:template>
        <xsl:template match="s:item"><item>
          <id><xsl:value-of select="s:id div 2"/></id><text><xsl:value-of select="document('data/word.xml')"/></text>
        </item></xsl:template></xsl:stylesheet>"#;
    let catch = |fault: &str| format!(r#"<catch faultName="{fault}">{}</catch>"#, set_text(&format!("'{fault}'")));
    let transform = format!(
        r#"<scope><faultHandlers>{}{}</faultHandlers><assign validate="yes"><copy>
          <from xmlns:b="http://docs.oasis-open.org/wsbpel/2.0/process/executable">b:doXslTransform('half.xsl', $item.body)</from>
          <to variable="item" part="body"/></copy></assign></scope>"#,
        catch("invalidVariables"),
        catch("subLanguageExecutionFault"),
    );
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(
        &shop(&[ASK, &transform, ANSWER]).with("half.xsl", stylesheet).with("data/word.xml", "<word>halved</word>"),
    );
    assert_eq!(worker.ask("ask", 2, "x"), "halved");
    assert_eq!(worker.ask("ask", 3, "x"), "invalidVariables");
    assert_eq!(worker.ask("ask", 4, "endless"), "subLanguageExecutionFault");
}

#[test]
fn without_libxslt_a_stylesheet_is_refused_with_what_to_install() {
    let call = r#"<assign xmlns:b="http://docs.oasis-open.org/wsbpel/2.0/process/executable"><copy>
        <from>b:doXslTransform('a.xsl', $item.body)</from><to variable="item" part="body"/></copy></assign>"#;
    // The loader finds this first, and gives up.
    let libraries = Bundle::new("libraries").with("libexslt.so.0", "no library");
    let check = |bundle: Bundle| staffel(&["check", bundle.path()]).env("LD_LIBRARY_PATH", libraries.path()).run();
    assert_eq!(check(shop(&[ASK, ANSWER])).status, Some(0));
    let refusal = check(shop(&[ASK, call, ANSWER]).with("a.xsl", "<a/>"));
    assert!(refusal.status == Some(1) && format!("{refusal:?}").contains("apt-get install libxslt1.1"), "{refusal:?}");
}
