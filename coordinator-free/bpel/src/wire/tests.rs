//! Cases are written with `'` for `"`, and with `[` and `]` for the tags of the envelope.

use staffel_xml::{QName, Shapes, Tree, XSD_NAMESPACE, parse_document};

use super::{WireError, json, soap};
use crate::model::*;

const SCHEMA: &str = r#"<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="t">
    <element name="ask" type="int"/><element name="answer" type="int"/><element name="why" type="int"/></schema>"#;
const ADDRESSING: &str = "xmlns='http://www.w3.org/2005/08/addressing' soapenv:mustUnderstand='1'";

fn shapes() -> Shapes {
    Shapes::read(&[(parse_document(SCHEMA).unwrap().root_element(), None)])
}

/// A part with a one-letter name is an `int`; any other is the element of that name.
fn message_type(parts: &[&str]) -> MessageType {
    let part = |name: &str| Part {
        name: name.into(),
        content: match name.len() {
            1 => Content::Type { name: QName::new(XSD_NAMESPACE, "int"), simple: Some(SimpleKind::Number) },
            _ => Content::Element(QName::new("t", name)),
        },
    };
    MessageType { name: QName::new("t", parts.concat()), parts: parts.iter().map(|name| part(name)).collect() }
}

fn service() -> Service {
    let fault = |name, parts| DeclaredFault { name: QName::new("t", name), message: message_type(parts) };
    let operation = |name: &str, style, input, output: Option<&[&str]>| Operation {
        name: name.into(),
        input: message_type(input),
        output: output.map(message_type),
        faults: vec![fault("refused", &["why"]), fault("late", &["why"])],
        soap: SoapBinding { action: name.into(), style, input_headers: vec!["login".into()], output_headers: vec![] },
    };
    let rpc = || Style::Rpc { input_namespace: "in".into(), output_namespace: "out".into() };
    let operations = vec![
        operation("ask", Style::Document, &["ask", "login"], Some(&["answer"])),
        operation("add", rpc(), &["a", "b"], Some(&["c"])),
        operation("wrap", rpc(), &["ask"], None),
        operation("ping", Style::Document, &[], None),
        operation("open", Style::Document, &["door"], None),
        operation("shut", Style::Document, &["door"], None),
    ];
    Service { name: QName::new("t", "Desk"), address: None, operations, description: vec![] }
}

fn operation(name: &str) -> Operation {
    service().operations.into_iter().find(|operation| operation.name == name).unwrap()
}

const SOAP: &str = " xmlns:soapenv='http://schemas.xmlsoap.org/soap/envelope/'";

/// `[header|body]`
fn envelope(text: &str) -> String {
    text.replace('[', &format!("<soapenv:Envelope{SOAP}><soapenv:Header>"))
        .replace('|', "</soapenv:Header><soapenv:Body>\n")
        .replace(']', "</soapenv:Body></soapenv:Envelope>")
}

fn show_message(message: &Message) -> String {
    message.parts.iter().map(|(name, value)| format!("{name}={}", value.to_xml())).collect::<Vec<_>>().join(" ")
}

fn show_fault(fault: &Fault) -> String {
    let data = match &fault.data {
        None => String::new(),
        Some(FaultData::Element(element)) => element.to_xml(),
        Some(FaultData::Message { message, .. }) => show_message(message),
    };
    format!("{} ({}) {data}", fault.name, fault.explanation)
}

#[track_caller]
fn check(actual: Result<String, WireError>, expected: &str) {
    let actual = actual.unwrap_or_else(|error| format!("! {error}"));
    assert_eq!(actual.replace('"', "'").replace(SOAP, "").trim_end(), expected);
}

/// Reads a request, and makes sure that writing it changes nothing.
fn request(text: &str, action: Option<&str>) -> Result<String, WireError> {
    let service = service();
    let request = soap::read_request(&service.name.local, &service.operations, &envelope(text), action)?;
    let operation = &service.operations[request.operation];
    let again = soap::read_request(
        &service.name.local,
        &service.operations,
        &soap::write_request(operation, &request.message),
        action,
    )?;
    let values = |message: &Message| -> Vec<_> {
        message.parts.iter().map(|(_, value)| (value.root().name(), value.root().text().into_owned())).collect()
    };
    assert_eq!((again.operation, values(&again.message)), (request.operation, values(&request.message)));
    Ok(format!("{} {}{}", operation.name, show_message(&request.message), request.message_id.unwrap_or_default()))
}

fn response(name: &str, text: &str) -> Result<String, WireError> {
    let response = soap::read_response(&operation(name), &envelope(text))?;
    Ok(response.as_ref().map_or_else(show_fault, show_message))
}

#[test]
fn the_body_picks_the_operation() {
    check(request("[|<ask xmlns='t'>5</ask>]", Some("ping")), "ask ask=<ask xmlns='t'>5</ask>");
    check(request("[|]", None), "ping");
    check(request("[|<door xmlns='t'/>]", Some("\"shut\"")), "shut door=<door xmlns='t'/>");
    check(
        request("[|<door xmlns='t'/>]", None),
        "! at 2:1: several operations accept {t}door; choose one with the SOAPAction header: 'open' (open), 'shut' (shut)",
    );
    check(
        request("[|<ask/>]", Some("ask")),
        "! at 2:1: Desk has no operation for ask; it accepts {t}ask (ask), {in}add (add), {in}wrap (wrap), \
         an empty body (ping), {t}door (open), {t}door (shut)",
    );
    check(request("[|<ask xmlns='t'/>\n<more/>]", None), "! at 3:1: the request of ask has no part for more");
}

#[test]
fn rpc_requests() {
    check(request("[|<add xmlns='in'><b>2</b><a>1</a></add>]", None), "add a=<a>1</a> b=<b>2</b>");
    check(request("[|<add xmlns='in'><a>1</a></add>]", None), "! at 2:1: expected b for the part 'b', found nothing");
    for part in ["<ask xmlns=''><ask xmlns='t'>1</ask></ask>", "<ask xmlns='t'>1</ask>"] {
        check(request(&format!("[|<wrap xmlns='in'>{part}</wrap>]"), None), "wrap ask=<ask xmlns='t'>1</ask>");
    }
}

#[test]
fn headers() {
    let refusal = |name| format!("! at 2:1: the header {name} is marked mustUnderstand, but is not understood");
    check(
        request("[<login xmlns='t' soapenv:mustUnderstand='1'/><other/>|<ask xmlns='t'/>]", None),
        "ask ask=<ask xmlns='t'/> login=<login xmlns='t' soapenv:mustUnderstand='1'/>",
    );
    check(request("[\n<other soapenv:mustUnderstand='1'/>|]", None), &refusal("other"));
    check(request("[<other soapenv:mustUnderstand='1' soapenv:actor='urn:proxy'/>|]", None), "ping");
    check(request(&format!("[<MessageID {ADDRESSING}> urn:1 </MessageID><To {ADDRESSING}/>|]"), None), "ping urn:1");
    check(
        request(&format!("[\n<MessageID {ADDRESSING}> </MessageID>|]"), None),
        "! at 2:1: the MessageID is empty; send a unique one, or none",
    );
    check(
        request(&format!("[\n<ReplyTo {ADDRESSING}><Address>urn:elsewhere</Address></ReplyTo>|]"), None),
        &refusal("{http://www.w3.org/2005/08/addressing}ReplyTo"),
    );
}

#[test]
fn what_is_no_envelope() {
    check(request("<a></b>", None), "! malformed XML at 1:4: expected 'a' tag, not 'b'");
    check(request("<a/>", None), "! at 1:1: expected {http://schemas.xmlsoap.org/soap/envelope/}Envelope, found a");
    check(
        request("<Envelope xmlns='http://www.w3.org/2003/05/soap-envelope'/>", None),
        "! at 1:1: SOAP 1.2 is not supported; use SOAP 1.1 (http://schemas.xmlsoap.org/soap/envelope/)",
    );
}

#[test]
fn responses() {
    check(response("ask", "[|<answer xmlns='t'>1</answer>]"), "answer=<answer xmlns='t'>1</answer>");
    check(response("ask", "[|<answer>1</answer>]"), "! at 2:1: expected {t}answer for the part 'answer', found answer");
    check(response("add", "[|<any><return>3</return></any>]"), "c=<c>3</c>");
    check(response("ping", ""), "");
    let message = Message { parts: vec![("c".into(), Tree::parse("<variable>3</variable>").unwrap())] };
    check(
        Ok(soap::write_response(&operation("add"), &Ok(message))),
        "<soapenv:Envelope><soapenv:Body><rpc:addResponse xmlns:rpc='out'><c>3</c></rpc:addResponse></soapenv:Body></soapenv:Envelope>",
    );
}

#[test]
fn soap_faults() {
    let fault = |code: &str, detail: &str| {
        let content =
            format!("<faultcode xmlns:t='t'>{code}</faultcode><faultstring>no</faultstring><detail>{detail}</detail>");
        response("ask", &format!("[|<soapenv:Fault>{content}</soapenv:Fault>]"))
    };
    check(fault("soapenv:Server", "<why xmlns='t'>1</why>"), "{t}refused (no) why=<why xmlns='t'>1</why>");
    check(fault("t:late", "<why xmlns='t'>1</why>"), "{t}late (no) why=<why xmlns='t'>1</why>");
    check(fault("soapenv:Server", "<Error xmlns='t'/>"), "{t}Error (no) <Error xmlns='t'/>");
    check(fault("t:broken", ""), "{t}broken (no)");
    check(fault("", ""), "! at 2:1: the fault has neither a faultcode nor a detail");

    let data = Some(FaultData::Element(Tree::element(&QName::new("t", "why"), "1")));
    let late = Fault { name: QName::new("t", "late"), data, explanation: "a < b\0".into() };
    let written = soap::write_response(&operation("ask"), &Err(late));
    check(response("ask", &written), "{t}late ({t}late: a < b\u{fffd}) why=<why xmlns='t'>1</why>");
    check(response("ping", &soap::write_error(true, "&")), "{http://schemas.xmlsoap.org/soap/envelope/}Client (&)");
}

#[test]
fn files_for_the_command_line() {
    let body = |text| soap::envelop(text).map(|it| it.split("Body>").nth(1).unwrap().replace("</soapenv:", ""));
    check(body("<?xml version='1.0'?>\n<a>1</a>\n"), "<a>1</a>");
    check(body("<?xml version='1.0'?><a/><b/>"), "<a/><b/>");
    check(body(""), "");
    check(body("<a>"), "! malformed XML at 1:4: the text ends before its elements are closed");
    check(body("hello"), "! malformed XML at 1:1: unknown token");
    assert_eq!([&envelope("[|]"), "<Envelope/>", "{}"].map(soap::is_envelope), [true, false, false]);
}

#[test]
fn json_messages() {
    let round_trip = |parts: &[&str], text: &str| {
        let (shapes, message_type) = (shapes(), message_type(parts));
        let message = json::read_message(&shapes, &message_type, text.replace('\'', "\"").as_bytes())?;
        let written = String::from_utf8(json::write_message(&shapes, &message_type, &message)).unwrap();
        Ok(format!("{written} {}", show_message(&message)))
    };
    check(round_trip(&["ask"], "\u{feff}5"), "5 ask=<ask xmlns='t'>5</ask>");
    check(round_trip(&["a", "ask"], "{'ask':2,'a':1}"), "{'a':1,'ask':2} a=<a>1</a> ask=<ask xmlns='t'>2</ask>");
    check(round_trip(&[], ""), "{}");
    check(round_trip(&[], "{'x':1}"), "! at $: expected an object with no keys, found the unknown key 'x'");
    check(round_trip(&["a", "b"], "{'a':1}"), "! at $: expected an object with the keys 'a', 'b', but 'b' is missing");
    check(
        round_trip(&["a", "b"], "{'a':1,'b':true}"),
        "! at $.b: expected an integer from -2147483648 to 2147483647 (xsd:int), found true",
    );
    check(round_trip(&["ask"], "{\n"), "! malformed JSON: EOF while parsing an object at line 2 column 0");
}

#[test]
fn json_faults() {
    let round_trip = |text: &str| {
        let fault = json::read_fault(&shapes(), &operation("ask"), text.replace('\'', "\"").as_bytes());
        let written = fault.map(|fault| json::write_fault(&shapes(), &operation("ask"), &fault));
        Ok(String::from_utf8(written.unwrap_or("no fault".into())).unwrap())
    };
    check(round_trip("{'fault':'late','data':1}"), "{'fault':'late','namespace':'t','message':'','data':1}");
    check(
        round_trip(r"{'fault':'late','namespace':'u','message':'\u0000','data':{'x':'1'}}"),
        "{'fault':'late','namespace':'u','message':'\u{fffd}','data':{'x':'1'}}",
    );
    check(
        round_trip("{'fault':'odd','data':[]}"),
        "{'fault':'odd','namespace':'','message':\
         '(its data was left out: at $.data: expected a string, number or boolean, found an array)'}",
    );
    for text in ["", "[]", "{'error':'x'}", "{'fault':7}", "{'fault':'no name'}"] {
        check(round_trip(text), "no fault");
    }
}
