use staffel_xml::{QName, Shapes, XSD_NAMESPACE, parse_document};

const INCLUDED: &str = r#"<x:schema xmlns:x="http://www.w3.org/2001/XMLSchema">
    <x:element name="included" type="count"/><x:element name="lost" type="missing"/></x:schema>"#;

/// Stored and loaded, as a worker gets them.
pub fn shop() -> Shapes {
    let [shop, included] = [include_str!("shop.xsd"), INCLUDED].map(|text| parse_document(text).unwrap());
    let shapes = Shapes::read(&[(included.root_element(), Some("s")), (shop.root_element(), None)]);
    rmp_serde::from_slice(&rmp_serde::to_vec(&shapes).unwrap()).unwrap()
}

#[test]
fn types() {
    let shapes = shop();
    for (namespace, local, exists, builtin) in [
        (XSD_NAMESPACE, "int", true, Some("int")),
        (XSD_NAMESPACE, "anyType", true, None),
        (XSD_NAMESPACE, "Int", false, None),
        ("s", "count", true, Some("unsignedByte")),
        ("s", "counts", true, Some("anySimpleType")),
        ("s", "circle", true, Some("anySimpleType")),
        ("s", "firm", true, None),
        ("", "firm", false, None),
    ] {
        let name = QName::new(namespace, local);
        assert_eq!((shapes.has_type(&name), shapes.builtin_of_type(&name)), (exists, builtin), "{name}");
    }
}

#[test]
fn elements() {
    let shapes = shop();
    for (local, exists, builtin) in [
        ("included", true, Some("unsignedByte")),
        ("cat", true, Some("int")),
        ("lost", true, None),
        ("order", true, None),
        ("id", false, None),
    ] {
        let name = QName::new("s", local);
        assert_eq!((shapes.has_element(&name), shapes.builtin_of_element(&name)), (exists, builtin), "{name}");
    }
}
