//! A `Desk` that hands each request on to an adder. Both speak rpc style in SOAP 1.2, with headers and WS-Addressing.

use roxmltree::Document;

use crate::support::{Answer, Bundle, Call, Partner};

pub const PROCESS: &str = include_str!("desk.bpel");
pub const SOAP_1_2: &str = "http://www.w3.org/2003/05/soap-envelope";
pub const CONTENT_TYPE_1_2: &str = "application/soap+xml; charset=utf-8";

/// With further lines for `staffel.toml`.
pub fn desk(adder_url: &str, settings: &str) -> Bundle {
    Bundle::new("desk")
        .with("desk.wsdl", include_str!("desk.wsdl"))
        .with("desk.bpel", PROCESS)
        .with("staffel.toml", format!("[partners.adder]\nurl = \"{adder_url}\"\n{settings}"))
}

pub fn adder() -> Partner {
    Partner::start(async |call| add(&call))
}

/// Notes the ticket beside the sum, and refuses a negative first term.
pub fn add(call: &Call) -> Answer {
    let term = |name| text_in(&call.body, name).unwrap().parse::<i32>().unwrap();
    let (status, body) = if term("a") < 0 {
        let why = r#"<e:Reason><e:Text xml:lang="en">no</e:Text></e:Reason><e:Detail><d:reason>negative</d:reason></e:Detail>"#;
        (400, format!("<e:Fault><e:Code><e:Value>e:Sender</e:Value></e:Code>{why}</e:Fault>"))
    } else {
        let (sum, note) = (term("a") + term("b"), text_in(&call.body, "ticket").unwrap());
        (200, format!("<d:addResponse><sum>{sum}</sum><note>{note}</note></d:addResponse>"))
    };
    Answer { status, content_type: CONTENT_TYPE_1_2, body: envelope(SOAP_1_2, "", &body) }
}

/// Binds `e` to the namespace, `d` to the desk's and `wsa` to WS-Addressing's.
pub fn envelope(namespace: &str, header: &str, body: &str) -> String {
    let prefixes =
        format!(r#"xmlns:e="{namespace}" xmlns:d="urn:desk" xmlns:wsa="http://www.w3.org/2005/08/addressing""#);
    format!("<e:Envelope {prefixes}><e:Header>{header}</e:Header><e:Body>{body}</e:Body></e:Envelope>")
}

/// The text of the first element with this local name.
#[track_caller]
pub fn text_in(xml: &str, local: &str) -> Option<String> {
    let document = Document::parse(xml).expect(xml);
    let element = document.descendants().find(|node| node.tag_name().name() == local)?;
    Some(element.text().unwrap_or_default().to_owned())
}
