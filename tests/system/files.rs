//! Bundles and requests as editors and archivers save them.

use std::fs::File;
use std::io::Write;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::shop::{ANSWER, ASK, shop};
use crate::support::{Bundle, Request, Worker, staffel};

const ENCODINGS: [&str; 5] = ["UTF-8", "UTF-8 with a mark", "UTF-16LE", "UTF-16BE", "windows-1252"];

/// With CRLF, and with a declaration if it is XML.
fn saved(text: &str, encoding: &str) -> Vec<u8> {
    let label = encoding.split(' ').next().unwrap().trim_end_matches(['L', 'B', 'E']);
    let declaration =
        if text.starts_with('<') { format!("<?xml version=\"1.0\" encoding=\"{label}\"?>\n") } else { String::new() };
    let text = (declaration + text).replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    match encoding {
        "UTF-8" => text.into_bytes(),
        "UTF-8 with a mark" => marked.into_bytes(),
        "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.chars().map(|it| if it == '€' { 0x80 } else { u8::try_from(it).unwrap() }).collect(),
    }
}

/// The WSDL files import each other. A schema includes one that includes it back, and imports a third.
const FILES: [(&str, &str); 7] = [
    (
        "my processes/café.bpel",
        r#"<process name="Café" targetNamespace="urn:cafe" xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable" xmlns:c="urn:cafe">
<import namespace="urn:cafe" location="..\my wsdl\links.wsdl" importType="http://schemas.xmlsoap.org/wsdl/"/>
<partnerLinks><partnerLink name="guest" partnerLinkType="c:Serving" myRole="waiter"/></partnerLinks>
<variables><variable name="order" messageType="c:Order"/></variables>
<sequence><receive partnerLink="guest" operation="order" variable="order" createInstance="yes"/>
<assign validate="yes"><copy><from>concat($order.body/c:dish,
  ' à ', $order.body/c:price, ' €')</from><to>$order.body/c:dish</to></copy></assign>
<reply partnerLink="guest" operation="order" variable="order"/></sequence></process>"#,
    ),
    (
        "my wsdl/links.wsdl",
        r#"<definitions targetNamespace="urn:cafe" xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:c="urn:cafe" xmlns:p="http://docs.oasis-open.org/wsbpel/2.0/plnktype">
<import namespace="urn:cafe" location=".\inner\messages.wsdl"/>
<p:partnerLinkType name="Serving"><p:role name="waiter" portType="c:Waiter"/></p:partnerLinkType>
<portType name="Waiter"><operation name="order"><input message="c:Order"/><output message="c:Order"/></operation></portType></definitions>"#,
    ),
    (
        "my wsdl/inner/messages.wsdl",
        r#"<definitions targetNamespace="urn:cafe" xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:c="urn:cafe">
<import namespace="urn:cafe" location="../links.wsdl"/>
<types><schema xmlns="http://www.w3.org/2001/XMLSchema"><import namespace="urn:cafe" schemaLocation="../../my%20types/order.xsd"/></schema></types>
<message name="Order"><part name="body" element="c:order"/></message></definitions>"#,
    ),
    (
        "my types/order.xsd",
        r#"<schema targetNamespace="urn:cafe" xmlns="http://www.w3.org/2001/XMLSchema" xmlns:c="urn:cafe">
<include schemaLocation="order type.xsd"/><element name="order" type="c:Order"/></schema>"#,
    ),
    (
        "my types/order type.xsd",
        r#"<schema targetNamespace="urn:cafe" elementFormDefault="qualified" xmlns="http://www.w3.org/2001/XMLSchema" xmlns:m="urn:money">
<include schemaLocation="order.xsd"/><import namespace="urn:money" schemaLocation="..\my types\money.xsd"/>
<complexType name="Order"><sequence><element name="dish" type="string"/><element name="price" type="m:Price"/></sequence></complexType></schema>"#,
    ),
    (
        "my types/money.xsd",
        r#"<schema targetNamespace="urn:money" xmlns="http://www.w3.org/2001/XMLSchema">
<simpleType name="Price"><restriction base="decimal"/></simpleType></schema>"#,
    ),
    ("request.xml", "<order xmlns=\"urn:cafe\">\n<dish>crème</dish><price>4.5</price></order>\n"),
];
const SERVED: &str = "crème à 4.5 €";

#[test]
fn a_bundle_runs_in_every_encoding() {
    for encoding in ENCODINGS {
        let bundle =
            FILES.iter().fold(Bundle::new("my café"), |bundle, (path, text)| bundle.with(path, saved(text, encoding)));
        let bundle = bundle.with("staffel.toml", saved("[invoke]\ntimeout = \"5s\"\n", encoding));
        let outcome = staffel(&["run", bundle.path()]).run();
        assert!(outcome.status == Some(0) && outcome.stdout.contains(SERVED), "{encoding}: {outcome:?}");
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn a_zip_from_windows_is_served_with_all_that_it_imports() {
    let folder = Bundle::new("downloads");
    let path = format!("{}/download (1).zip", folder.path());
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for ((name, text), encoding) in FILES.iter().zip(ENCODINGS.iter().cycle()) {
        zip.start_file(format!("my café/{name}").replace('/', "\\"), SimpleFileOptions::default()).unwrap();
        zip.write_all(&saved(text, encoding)).unwrap();
    }
    zip.finish().unwrap();
    let worker = Worker::in_memory(&path);
    let order = serde_json::json!({ "dish": "crème", "price": 4.5 });
    assert_eq!(
        worker.json("Waiter", "order", &order).send().json(),
        serde_json::json!({ "dish": SERVED, "price": 4.5 })
    );
    let by_zeep = crate::zeep::call(&worker, "Waiter", "order", serde_json::json!({ "dish": "crème", "price": "4.5" }));
    assert_eq!(by_zeep["reply"]["dish"], SERVED);
}

#[test]
fn a_request_is_read_in_every_encoding() {
    let worker = Worker::in_memory(shop(&[ASK, ANSWER]).path());
    let envelope =
        crate::desk::envelope(crate::desk::SOAP_1_2, "", "<item xmlns='urn:shop'><text>5 €\nà la carte</text></item>");
    let post = |content_type: &str, body| Request::post(&worker.url("/services/Shop/ask"), content_type, body).send();
    for encoding in ENCODINGS {
        let reply = post("application/soap+xml", saved(&envelope, encoding));
        assert!(reply.body.contains("<text>5 €\nà la carte</text>"), "{encoding}: {reply:?}");
    }
    let undeclared = saved(&format!(" {envelope}"), "windows-1252");
    assert!(post("application/soap+xml; charset=windows-1252", undeclared.clone()).body.contains("5 €"));
    let refusal = post("application/soap+xml", undeclared);
    assert!(refusal.status == 400 && refusal.body.contains("declare the encoding"), "{refusal:?}");
    assert_eq!(post("application/json", saved("{\n\"text\": \"5 €\"}", "UTF-8 with a mark")).json()["text"], "5 €");
    assert!(post("application/json", br#"{"text": "a", "text": "b"}"#.into()).body.contains("is repeated"));
}

#[test]
fn a_mistake_is_placed_by_the_lines_of_the_saved_file() {
    let request = saved("<!-- tea -->\n<item xmlns='urn:shop'/>\n  <more/>", "UTF-16LE");
    let error = staffel(&["run", shop(&[ASK, ANSWER]).with("request.xml", request).path()]).fail();
    assert!(error.contains("at 4:3: the request of ask has no part for more"), "{error}");
}
