//! Processes of other kinds than those of `staffel bench`.

use crate::common::envelope;
use crate::lab::Lab;
use crate::shop::*;

/// Five bookings that stand, or that a fault cancels.
pub fn compensation(lab: &Lab) {
    let undo = format!("<sequence>{ORDER}{}</sequence>", set_text("concat($item.body/s:text, '-')"));
    let booking = format!("<scope><compensationHandler>{undo}</compensationHandler>{ORDER}</scope>").repeat(5);
    for (what, ending, reply) in [
        ("five calls that could be undone", "", "trip"),
        ("five calls and their compensation", r#"<throw faultName="s:refused"/>"#, "trip-----"),
    ] {
        let trip = format!(
            r#"<scope><faultHandlers><catchAll><compensate/></catchAll></faultHandlers>
            <sequence>{booking}{ending}</sequence></scope>"#
        );
        let worker = lab.fleet().worker();
        worker.deploy(&supplied(&[ASK, &trip, ANSWER], &lab.echo, ""));
        lab.report_load(what, &worker, &item(1, "trip").to_string(), reply);
    }
}

/// An order of 100 lines is validated, priced by a stylesheet, and validated again.
pub fn xslt(lab: &Lab) {
    let line = r#"<xsd:element name="line" minOccurs="0" maxOccurs="unbounded"><xsd:complexType><xsd:sequence>
        <xsd:element name="code"><xsd:simpleType><xsd:restriction base="xsd:string">
            <xsd:pattern value="[A-Z]{2}-\d+"/></xsd:restriction></xsd:simpleType></xsd:element>
        <xsd:element name="count" type="xsd:positiveInteger"/><xsd:element name="price" type="xsd:decimal"/>
        </xsd:sequence></xsd:complexType></xsd:element></xsd:sequence>"#;
    let stylesheet = r#"<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:s="urn:shop">
        <xsl:template match="*"><xsl:copy><xsl:apply-templates/></xsl:copy></xsl:template>
        <xsl:template match="s:price"><xsl:copy><xsl:value-of select=". * ../s:count"/></xsl:copy></xsl:template>
        </xsl:stylesheet>"#;
    let price = r#"<assign validate="yes" xmlns:bpel="http://docs.oasis-open.org/wsbpel/2.0/process/executable"><copy>
        <from>bpel:doXslTransform('price.xsl', $item.body)</from><to variable="item" part="body"/></copy></assign>"#;
    let wsdl = include_str!("../../tests/system/shop/shop.wsdl").replacen("</xsd:sequence>", line, 1);
    let bundle = shop(&[ASK, r#"<validate variables="item"/>"#, price, ANSWER]);
    let worker = lab.fleet().worker();
    worker.deploy(&bundle.with("shop.wsdl", wsdl).with("price.xsl", stylesheet));
    let line = |number| format!("<line><code>AB-{number}</code><count>{number}</count><price>2.5</price></line>");
    let order = envelope(&format!("<item xmlns='urn:shop'><text/>{}</item>", (1..=100).map(line).collect::<String>()));
    lab.report_load("validation and XSLT", &worker, &order, "<price>250</price>");
}

/// A request at the first domain, a call at each of the other two, and the reply.
pub fn domains(lab: &Lab) {
    let sites = ["shop", "factory", "carrier"].map(|name| {
        let fleet = lab.fleet();
        (name, fleet.worker_with(&[], &[("STAFFEL_DOMAIN", name)]), fleet)
    });
    for (name, worker, fleet) in &sites {
        let key = worker.staffel(&["domains", "key"]).succeed();
        for (_, other, _) in sites.iter().filter(|(other, ..)| other != name) {
            other.staffel(&["domains", "add", name, "--amqp-url", fleet.amqp_url(), "--key", &key]).succeed();
        }
    }
    let ship = ORDER.replace("supplier", "courier").replace(r#"name="order""#, r#"name="ship""#);
    let courier = format!("[partners.courier]\nurl = '{}'\nformat = 'json'", lab.echo);
    let placement = "domains = ['shop', 'factory', 'carrier']
        services.Shop = 'shop'
        processes.Sale = { home = 'shop', activities = { order = 'factory', ship = 'carrier' } }";
    let bundle = supplied(&[ASK, ORDER, &ship, ANSWER], &lab.echo, &courier).with("placement.toml", placement);
    let (first, request) = (&sites[0].1, item(1, "parcel").to_string());
    first.deploy(&bundle);
    lab.report_load("two calls in one domain", first, &request, "parcel");
    first.staffel(&["deploy", bundle.path(), "--placement", &format!("{}/placement.toml", bundle.path())]).succeed();
    lab.report_load("the same over three", first, &request, "parcel");
}
