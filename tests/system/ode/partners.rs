//! The partners that the suite's README and notes describe, told apart by what they are sent.

use staffel_xml::escape_text;

use crate::support::{Answer, Call};

const AXIS: &str = "http://axis2.ode.apache.org";

pub fn answer(call: &Call) -> Answer {
    let request = roxmltree::Document::parse(&call.body).unwrap();
    let find = |name| request.descendants().find(|node| node.tag_name().name() == name);
    let text = |name| find(name).and_then(|node| node.text()).unwrap_or_default();
    let Some(content) = find("Body").and_then(|body| body.first_element_child()) else {
        let result = "<return>noArgmentMethod invocation was successfull</return>";
        return Answer::soap(&format!(
            "<a:noArgmentMethodResponse xmlns:a='{AXIS}'>{result}</a:noArgmentMethodResponse>"
        ));
    };
    match content.tag_name().name() {
        "probe" => {
            let (name, data) = (escaped(text("probeName")), escaped(text("probeData")));
            let parts = format!("<probeName>{name}</probeName><probeData>{data} -&gt; {name}</probeData>");
            let namespace = content.tag_name().namespace().unwrap();
            Answer::soap(&format!("<p:probeResponse xmlns:p='{namespace}'>{parts}</p:probeResponse>"))
        }
        "faultTest" => {
            let reason = "<reason>Something went wrong. Fortunately, it was meant to be.</reason>";
            Answer::soap_fault(
                "Client",
                "dummy reason",
                &format!("<a:DummyException xmlns:a='{AXIS}'>{reason}</a:DummyException>"),
            )
        }
        _ => {
            let complete = ["header1-field1", "header2-field1"]
                .iter()
                .all(|field| text(field).contains("Hello from TestSoapHeader2"));
            let verdict = if complete { "TestSoapHeader2 passed" } else { "Some soap headers are missing!" };
            Answer::soap(&format!("<body xmlns='http://ode/bpel/unit-test.wsdl'><message>{verdict}</message></body>"))
        }
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    escape_text(text, &mut escaped);
    escaped
}
