use staffel_xml::{QName, SchemaSource, Schemas, Tree, parse_document};

/// Each schema is its attributes and its content. An include's location is the index of the schema that it means.
pub fn schemas(schemas: &[(&str, &str)]) -> Schemas {
    let wrap = |(attributes, content): &(&str, &str)| {
        let prefixes = "xmlns:x='http://www.w3.org/2001/XMLSchema' xmlns:a='urn:a' xmlns:b='urn:b'";
        format!("<types {prefixes}><x:schema {attributes}>{content}</x:schema></types>")
    };
    let texts: Vec<String> = schemas.iter().map(wrap).collect();
    let documents: Vec<_> = texts.iter().map(|text| parse_document(text).unwrap()).collect();
    let sources = documents.iter().map(|document| {
        let schema = document.root_element().first_child().unwrap();
        let includes = schema.children().filter_map(|it| Some((it, it.attribute("schemaLocation")?.parse().ok()?)));
        SchemaSource { path: "shop.wsdl", schema, includes: includes.collect() }
    });
    Schemas::new(&sources.collect::<Vec<_>>())
}

fn takes(schemas: &Schemas, type_name: &str, xml: &str) -> bool {
    assert_eq!(schemas.error(), None);
    schemas.validate_as_type(&Tree::parse(xml).unwrap(), &QName::new("urn:a", type_name)).is_ok()
}

pub const A: &str = "targetNamespace='urn:a'";
const DIGIT: &str = "<x:simpleType name='Digit'>\
    <x:restriction base='x:unsignedInt'><x:maxInclusive value='9'/></x:restriction></x:simpleType>";

#[test]
fn schemas_may_repeat_one_another_and_forget_imports() {
    let user = "<x:complexType name='Pin'><x:sequence><x:element name='d' type='b:Digit' maxOccurs='2'/></x:sequence>\
        <x:attribute ref='xml:lang'/></x:complexType>";
    let set = schemas(&[(A, user), ("targetNamespace='urn:b'", DIGIT), ("targetNamespace='urn:b'", DIGIT)]);
    assert!(takes(&set, "Pin", "<p xml:lang='de'><d>1</d><d>9</d></p>"));
    assert!(!takes(&set, "Pin", "<p><d>10</d></p>"));
    assert!(!takes(&set, "Pin", "<p><d>1</d><d>1</d><d>1</d></p>"));
}

#[test]
fn includes_and_redefinitions_count() {
    let included = schemas(&[(A, "<x:include schemaLocation='1'/>"), ("", DIGIT)]);
    assert!(takes(&included, "Digit", "<d>9</d>") && !takes(&included, "Digit", "<d>10</d>"));
    let narrower = "<x:redefine schemaLocation='1'><x:simpleType name='Digit'>\
        <x:restriction base='a:Digit'><x:maxInclusive value='1'/></x:restriction></x:simpleType></x:redefine>";
    let redefined = schemas(&[(A, narrower), (A, DIGIT)]);
    assert!(takes(&redefined, "Digit", "<d>1</d>") && !takes(&redefined, "Digit", "<d>2</d>"));
}

#[test]
fn a_broken_schema_is_named() {
    let error = schemas(&[(A, "<x:element name='e' type='a:Missing'/>")]).error().unwrap();
    assert!(error.contains("Missing") && error.contains("shop.wsdl"), "{error}");
}
