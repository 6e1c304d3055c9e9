//! What a mock partner answers.

use serde_json::Value;

/// A SOAP 1.1 envelope around the content of its body, in which the prefix `soap` is bound.
pub fn envelope(body: &str) -> String {
    let namespace = "http://schemas.xmlsoap.org/soap/envelope/";
    format!(r#"<soap:Envelope xmlns:soap="{namespace}"><soap:Body>{body}</soap:Body></soap:Envelope>"#)
}

pub struct Answer {
    pub status: u16,
    pub content_type: &'static str,
    pub body: String,
}

impl Answer {
    pub fn empty(status: u16) -> Answer {
        Answer { status, content_type: "text/plain", body: String::new() }
    }

    pub fn json(value: Value) -> Answer {
        Answer { status: 200, content_type: "application/json", body: value.to_string() }
    }

    /// `body` is put in an envelope.
    pub fn soap(body: &str) -> Answer {
        Answer { status: 200, content_type: "text/xml; charset=utf-8", body: envelope(body) }
    }

    /// `code` is `Client` or `Server`, and `detail` is XML.
    pub fn soap_fault(code: &str, reason: &str, detail: &str) -> Answer {
        let fault = format!(
            "<soap:Fault><faultcode>soap:{code}</faultcode><faultstring>{reason}</faultstring>\
             <detail>{detail}</detail></soap:Fault>"
        );
        Answer { status: 500, ..Answer::soap(&fault) }
    }
}
