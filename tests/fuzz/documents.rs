//! XML, JSON, times and trace headers.

use jiff::Timestamp;
use staffel_runtime::Trace;
use staffel_xml::{QName, Shapes, Tree, add_duration, decode, parse_deadline, parse_json};

use crate::mutation::of_texts;
use crate::rounds::check;

#[test]
fn xml_that_is_accepted_can_be_stored_and_shown() {
    let samples = [
        include_str!("../../coordinator-free/xml/tests/api/xpath.xml"),
        "<?xml version='1.0' encoding='ISO-8859-1'?><!-- a --><a xmlns='urn:a' xmlns:p='urn:p' p:b='&#9;&lt;' xml:lang='de'>\
         <?go now?><![CDATA[<x>]]>&#13;<p:c xmlns=''><d e=\"1\"/></p:c></a>",
        "<a xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><b i:nil='true'/><b i:type='a'>1</b>text</a>",
    ];
    check(2000, of_texts(&samples), |(), bytes| {
        let Ok(tree) = decode(bytes, None).and_then(|text| Tree::parse(&text)) else { return false };
        let xml = tree.to_xml();
        assert_eq!(rmp_serde::from_slice::<Tree>(&rmp_serde::to_vec(&tree).unwrap()).unwrap().to_xml(), xml);
        let mut json = Vec::new();
        Shapes::default().write_json(tree.root(), None, &mut json);
        serde_json::from_slice::<serde::de::IgnoredAny>(&json).unwrap();
        true
    });
}

#[test]
fn json_that_is_accepted_becomes_well_formed_xml() {
    let samples = [
        r##"{"a": [1, 2.5e3, null, {"@b": true, "#text": "x\u00e9"}], "{urn:p}c": {"d": {"e": []}}, "@f": "-"}"##,
        r##"{"@xsi:type": "{urn:p}t", "#text": null, "g": {"@h": 0.1}}"##,
    ];
    check(2000, of_texts(&samples), |(), bytes| {
        let Ok(value) = parse_json(bytes) else { return false };
        let tree = Shapes::default().read_json(&QName::new("urn:r", "r"), None, &value, "$");
        tree.inspect(|tree| drop(Tree::parse(&tree.to_xml()).unwrap())).is_ok()
    });
}

#[test]
fn times_and_durations() {
    let samples =
        ["P1Y2M3DT4H5M6.7S", "-PT1S", "2030-01-31T24:00:00.5+14:00", "-0001-12-31Z", "2030-02-28", "1.5h", "30ms"];
    check(3000, of_texts(&samples), |(), bytes| {
        let text = String::from_utf8_lossy(bytes);
        let sums = [Timestamp::MIN, Timestamp::UNIX_EPOCH, Timestamp::MAX].map(|from| add_duration(from, &text));
        sums[1].is_some() | parse_deadline(&text).is_some() | staffel_xml::parse_duration(&text).is_some()
    });
}

#[test]
fn trace_headers() {
    let ids = "0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331";
    check(1000, of_texts(&[format!("00-{ids}-01"), format!("01-{ids}-01-more")]), |(), bytes| {
        let text = String::from_utf8_lossy(bytes);
        Trace::read(&text, &text).is_some()
    });
}
