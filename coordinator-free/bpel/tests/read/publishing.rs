use expect_test::expect;
use staffel_bpel::model::Service;

use crate::fixture::shop;
use crate::imports::{schema, wsdl};

const URL: &str = "http://host/a&b";

/// For each document its root, then its services, ports, and locations of any kind.
fn overview(service: &Service) -> String {
    let mut lines = String::new();
    for published in &service.description {
        let text = published.text(URL);
        let document = staffel_xml::parse_document(&text).unwrap();
        for node in document.descendants() {
            let tag = node.tag_name().name();
            let shown = match tag {
                "definitions" | "schema" if node == document.root_element() => Some("targetNamespace"),
                "service" | "port" => Some("name"),
                _ => ["location", "schemaLocation"].into_iter().find(|name| node.has_attribute(*name)),
            };
            lines.extend(shown.map(|name| format!("{tag} {}\n", node.attribute(name).unwrap_or_default())));
        }
    }
    lines
}

#[test]
fn a_made_up_binding_is_published() {
    expect![[r#"
        <?xml version="1.0" encoding="UTF-8"?>
        <wsdl:definitions xmlns:wsdl="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/" targetNamespace="urn:shop">
          <import xmlns="http://schemas.xmlsoap.org/wsdl/" namespace="urn:shop" location="http://host/a&amp;b?wsdl=1"/>
          <wsdl:binding name="ShopStaffelBinding" xmlns:ref="urn:shop" type="ref:Shop">
            <soap:binding style="document" transport="http://schemas.xmlsoap.org/soap/http"/>
            <wsdl:operation name="buy">
              <soap:operation soapAction="buy"/>
              <wsdl:input><soap:body use="literal"/></wsdl:input>
              <wsdl:output><soap:body use="literal"/></wsdl:output>
              <wsdl:fault name="soldOut"><soap:fault name="soldOut" use="literal"/></wsdl:fault>
            </wsdl:operation>
            <wsdl:operation name="cancel">
              <soap:operation soapAction="cancel"/>
              <wsdl:input><soap:body use="literal"/></wsdl:input>
            </wsdl:operation>
          </wsdl:binding>
          <wsdl:service xmlns:wsdl="http://schemas.xmlsoap.org/wsdl/" name="Shop">
            <wsdl:port name="ShopPort" xmlns:ref="urn:shop" binding="ref:ShopStaffelBinding">
              <soap:address xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/" location="http://host/a&amp;b"/>
            </wsdl:port>
          </wsdl:service>
        </wsdl:definitions>
    "#]].assert_eq(&shop().bundle().services[0].description[0].text(URL));
}

#[test]
fn only_provided_services_are_published() {
    assert!(shop().bundle().services[1].description.is_empty());
}

#[test]
fn every_location_leads_back_to_the_service() {
    let imports = r#"<xsd:import namespace="urn:a"/><xsd:include schemaLocation="b.xsd"/>
        <xsd:import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://www.w3.org/2001/xml.xsd"/>"#;
    let service = r#"<binding name="B" type="s:Shop"><binding xmlns="http://schemas.xmlsoap.org/wsdl/soap/"/></binding>
        <service name="Unrelated"/>
        <service name="Till"><port name="first" binding="s:B"/><port name="second" binding="s:B"/></service>"#;
    let bundle = shop()
        .wsdl(r#"<xsd:element name="order">"#, &format!(r#"{imports}<xsd:element name="order">"#))
        .file("a.xsd", schema(r#"targetNamespace="urn:a""#, ""))
        .file("b.xsd", schema("", ""))
        .file("till.wsdl", wsdl("urn:shop", service))
        .bundle();
    expect![[r#"
        definitions urn:shop
        import http://host/a&b?wsdl=1
        service Till
        port first
        address http://host/a&b
        definitions urn:shop
        import http://host/a&b?wsdl=2
        include http://host/a&b?wsdl=3
        schema urn:a
        schema 
    "#]]
    .assert_eq(&overview(&bundle.services[0]));
}
