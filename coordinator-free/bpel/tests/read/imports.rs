use expect_test::expect;
use staffel_bpel::model::{Content, SimpleKind, VariableKind};

use crate::fixture::{Fixture, shop};

fn located(location: &str) -> Fixture {
    shop().process(r#"location="shop.wsdl""#, location)
}

pub fn schema(attributes: &str, content: &str) -> String {
    format!(r#"<schema xmlns="http://www.w3.org/2001/XMLSchema" {attributes}>{content}</schema>"#)
}

pub fn wsdl(namespace: &str, content: &str) -> String {
    let prefixes = r#"xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:s="urn:shop""#;
    format!(r#"<definitions {prefixes} targetNamespace="{namespace}">{content}</definitions>"#)
}

#[test]
fn locations_are_relative_to_the_importer() {
    located(r#"location="..\..\my%20wsdl\.\shop.wsdl""#)
        .moved("shop.bpel", "bpel/shop.bpel")
        .moved("shop.wsdl", "../my wsdl/shop.wsdl")
        .file("../stray.bpel", "not ours")
        .bundle();
}

#[test]
fn without_a_path_the_namespace_decides() {
    located("").bundle();
    located(r#"location="http://example.invalid/shop?wsdl""#).bundle();
}

#[test]
fn imports_may_be_nested_and_circular() {
    let code =
        r#"<simpleType name="Code"><restriction base="short"/></simpleType><include schemaLocation="codes.xsd"/>"#;
    let bundle = shop()
        .wsdl("<types>", r#"<import namespace="urn:more" location="more/more.wsdl"/><types>"#)
        .file("more/more.wsdl", wsdl("urn:more", r#"<import location="../shop.wsdl"/><import location="codes.xsd"/>"#))
        .file("more/codes.xsd", schema(r#"targetNamespace="urn:codes""#, r#"<include schemaLocation="plain.xsd"/>"#))
        .file("more/plain.xsd", schema("", code))
        .process(r#"type="xsd:int""#, r#"type="c:Code" xmlns:c="urn:codes""#)
        .bundle();
    let kind = &bundle.processes[0].declarations.variables[3].kind;
    assert!(matches!(kind, VariableKind::Value(Content::Type { simple: Some(SimpleKind::Number), .. })), "{kind:?}");
}

#[test]
fn a_missing_import_names_what_was_looked_for() {
    let imports = r#"<import namespace="urn:a" location="../lib/Shop.wsdl"/>
<import namespace="urn:b" location="https://example.invalid/b.wsdl"/>
<import namespace="urn:c"/>
<import namespace="urn:d" location="torn.wsdl"/>"#;
    shop().defining(imports).file("torn.wsdl", "<a").file("unused.wsdl", "<a").finds(expect![[r#"
        shop.wsdl:43:27: error: the imported file `../lib/Shop.wsdl` is not in the bundle
          hint: there is `shop.wsdl`; a location is relative to the importing file
        shop.wsdl:44:27: error: `https://example.invalid/b.wsdl` is not fetched, and no file of the bundle has the namespace `urn:b`
          hint: save a copy of it in the bundle
        shop.wsdl:45:1: error: this import has no location, and no file of the bundle has the namespace `urn:c`
          hint: add the file to the bundle, or give its `location`
        torn.wsdl:1:3: error: this file cannot be read as XML: there is no XML element
          hint: mend the markup here
        unused.wsdl:1:3: warning: this file is ignored, as it cannot be read as XML: there is no XML element
          hint: mend the markup here, or remove the file
        refused
    "#]]);
}

#[test]
fn imports_must_fit() {
    shop().process(r#"import namespace="urn:shop""#, r#"import namespace="urn:other""#).breaks(&["SA00011"]);
    shop().process(r#"import namespace="urn:shop""#, "import").breaks(&["SA00012"]);
    shop().process("http://schemas.xmlsoap.org/wsdl/", "http://www.w3.org/2001/XMLSchema").breaks(&["SA00013"]);
    shop()
        .file("other.wsdl", wsdl("urn:shop", r#"<message name="Other"/>"#))
        .process("</variables>", r#"<variable name="v" messageType="s:Other"/></variables>"#)
        .breaks(&["SA00010"]);
}

#[test]
fn a_definition_may_be_repeated_but_not_changed() {
    let again = |element: &str| {
        let message =
            format!(r#"<message name="Order" xmlns:t="urn:shop"><part name="body" element="{element}"/></message>"#);
        shop().defining(r#"<import location="twin.wsdl"/>"#).file("twin.wsdl", wsdl("urn:shop", &message))
    };
    again("t:order").bundle();
    again("t:receipt").breaks(&["SA00014"]);

    let code = |base: &str| format!(r#"<simpleType name="Code"><restriction base="{base}"/></simpleType>"#);
    shop()
        .defining(r#"<import location="new.xsd"/>"#)
        .file("new.xsd", schema("", &format!(r#"<redefine schemaLocation="old.xsd">{}</redefine>"#, code("Code"))))
        .file("old.xsd", schema("", &code("int")))
        .breaks(&["SA00014"]);
}

#[test]
fn imported_paths_are_listed_for_packing() {
    let types = schema("", r#"<include schemaLocation="..\..\a%20b.xsd"/><import namespace="urn:x"/>"#);
    let content = format!(r#"<import location="x.wsdl"/><import location="http://h/y.wsdl"/><types>{types}</types>"#);
    assert_eq!(staffel_bpel::imports("w/main.wsdl", wsdl("urn:m", &content).as_bytes()), ["../a b.xsd", "w/x.wsdl"]);
    assert!(staffel_bpel::imports("torn.wsdl", b"<a").is_empty());
}
