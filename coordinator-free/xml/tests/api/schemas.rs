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

#[test]
fn a_prefix_in_a_value_means_what_it_does_at_its_element() {
    let list = "<x:complexType name='List'><x:sequence><x:any processContents='lax' maxOccurs='9'/></x:sequence>\
        </x:complexType>";
    let set = schemas(&[(A, list), ("targetNamespace='urn:b'", DIGIT)]);
    let holds = |content: &str| {
        let prefixes = "xmlns:i='http://www.w3.org/2001/XMLSchema-instance' xmlns:p='urn:b'";
        takes(&set, "List", &format!("<l {prefixes}>{content}</l>"))
    };
    assert!(holds("<d i:type='p:Digit'>9</d><d xmlns='urn:b' i:type='Digit'>9</d>"));
    assert!(!holds("<d i:type='p:Digit'>10</d>") && !holds("<d xmlns='urn:b' i:type='Digit'>10</d>"));
    assert!(holds("<l xmlns:p='urn:a' i:type='p:List'><e><e/></e></l><d i:type='p:Digit'>9</d>"));
    assert!(!holds("<d xmlns:p='urn:a' i:type='p:Digit'>9</d>"));
    assert!(!holds("<e xmlns:q='urn:b'/><d i:type='q:Digit'>9</d>"));
    assert!(!holds("<e xmlns='urn:b'><d xmlns='' i:type='Digit'>9</d></e>"));
}

#[test]
fn text_counts_whole_and_only_white_space_may_stand_between_elements() {
    let pair = "<x:complexType name='Pair'><x:sequence><x:element name='d' type='a:Digit' maxOccurs='2'/></x:sequence>\
        </x:complexType>";
    let set = schemas(&[(A, pair), (A, DIGIT)]);
    assert!(takes(&set, "Pair", "<p>\n\t<d> <!-- one -->1 </d> <?next?><d><![CDATA[2]]></d></p>"));
    assert!(!takes(&set, "Pair", "<p><d>1<!-- and -->1</d></p>"));
    assert!(!takes(&set, "Pair", "<p><d>1</d>,</p>"));
}

#[test]
fn no_kind_of_space_counts_as_empty() {
    let types = "<x:complexType name='Empty'/><x:complexType name='Box'><x:sequence>\
        <x:element name='e' type='x:string' nillable='true'/></x:sequence></x:complexType>";
    let set = schemas(&[(A, types)]);
    for text in ["", " ", "\u{a0}", "\u{3000}"] {
        let nil = format!("<b xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><e i:nil='true'>{text}</e></b>");
        assert_eq!(takes(&set, "Empty", &format!("<e>{text}</e>")), text.is_empty(), "{text:?}");
        assert_eq!(takes(&set, "Box", &nil), text.is_empty(), "{text:?}");
    }
}
