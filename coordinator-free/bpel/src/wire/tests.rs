//! Cases are written with `'` for `"`, and with `[` and `]` for the tags of the envelope.

use expect_test::expect;
use staffel_xml::{QName, Shapes, Tree, XSD_NAMESPACE, parse_document};

use super::soap::{Code, Destination, Framing};
use super::{WireError, json, parameter_of, soap};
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
        soap: SoapBinding {
            pattern: None,
            version: SoapVersion::V1_1,
            action: name.into(),
            style,
            input_headers: message_type(&["login"]).parts,
            output_headers: vec![],
            addressing: Addressing {
                wanted: None,
                input_action: format!("urn:{name}"),
                output_action: "urn:done".into(),
                fault_actions: vec!["urn:refused".into(), "urn:late".into()],
            },
        },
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
        &soap::write_request(operation, &request.message, None).envelope,
        action,
    )?;
    let values = |message: &Message| -> Vec<_> {
        message.parts.iter().map(|(_, value)| (value.root().name(), value.root().text().into_owned())).collect()
    };
    assert_eq!((again.operation, values(&again.message)), (request.operation, values(&request.message)));
    Ok(format!("{} {}", operation.name, show_message(&request.message)))
}

fn response(name: &str, text: &str) -> Result<String, WireError> {
    let response = soap::read_response(&operation(name), &envelope(text), false)?;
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
        "ask ask=<ask xmlns='t'/> login=<login xmlns='t' soapenv:mustUnderstand='1'/> other=<other/>",
    );
    check(request("[<login xmlns='t'>a</login>|]", None), "ping login=<login xmlns='t'>a</login>");
    check(request("[<login>a</login><x>1</x><x>2</x>|]", None), "ping x=<x>1</x>");
    let security = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd";
    check(request(&format!("[<Security xmlns='{security}'/>|]"), None), "ping");
    check(request(&format!("[{}\n<x/>|]", "<x/>".repeat(100)), None), "! at 2:1: the header has more than 100 entries");
    check(request("[\n<other soapenv:mustUnderstand='1'/>|]", None), &refusal("other"));
    check(request("[<other soapenv:mustUnderstand='1' soapenv:actor='urn:proxy'/>|]", None), "ping");
}

/// The fault that a request gets, or else its answer.
fn answer(text: &str, response: Response) -> String {
    let service = service();
    let written = match soap::read_request("Desk", &service.operations, text, None) {
        Ok(request) => soap::write_response(&request.framing, &service.operations[request.operation], &response),
        Err(it) => soap::write_error(&Framing::read(text).unwrap_or_default(), &it.code, &it.error.0),
    };
    parse_document(&written).unwrap();
    written.replace("soapenv", "s").replace(r#" xmlns:wsa="http://www.w3.org/2005/08/addressing""#, "") + "\n"
}

fn in_1_2(text: &str) -> String {
    envelope(text).replace(SoapVersion::V1_1.namespace(), SoapVersion::V1_2.namespace())
}

fn done() -> Message {
    Message { parts: vec![("answer".into(), Tree::parse("<answer xmlns='t'/>").unwrap())] }
}

fn late() -> Fault {
    let message = Message { parts: vec![("why".into(), Tree::element(&QName::new("t", "why"), "1"))] };
    let data = Some(FaultData::Message { message_type: QName::new("t", "why"), message });
    Fault { name: QName::new("t", "late"), data, explanation: "no".into() }
}

#[test]
fn a_request_is_answered_in_its_own_version() {
    let ask = "|<ask xmlns='t'/>]";
    let answers = [
        answer(&in_1_2(&format!("[<a soapenv:mustUnderstand='true' soapenv:role='urn:proxy'/>{ask}")), Ok(done())),
        answer(&in_1_2(&format!("[{ask}")), Err(late())),
        answer(&in_1_2("[|<door xmlns='t'/>]"), Ok(done())),
        answer(&in_1_2(&format!("[<a xmlns='u' soapenv:mustUnderstand='true'/>{ask}")), Ok(done())),
        answer(&envelope(&format!("[<a xmlns='u' soapenv:mustUnderstand='1'/>{ask}")), Ok(done())),
        answer("<Envelope xmlns='urn:soap-9'/>", Ok(done())),
    ];
    expect![[r#"
        <s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Body><answer xmlns="t"/></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Body><s:Fault><s:Code><s:Value>s:Receiver</s:Value><s:Subcode><s:Value xmlns:fault="t">fault:late</s:Value></s:Subcode></s:Code><s:Reason><s:Text xml:lang="en">{t}late: no</s:Text></s:Reason><s:Detail><why xmlns="t">1</why></s:Detail></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Body><s:Fault><s:Code><s:Value>s:Sender</s:Value></s:Code><s:Reason><s:Text xml:lang="en">at 2:1: several operations accept {t}door; choose one with the action parameter of the Content-Type: "open" (open), "shut" (shut)</s:Text></s:Reason></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Header><s:NotUnderstood xmlns:fault="u" qname="fault:a"/></s:Header><s:Body><s:Fault><s:Code><s:Value>s:MustUnderstand</s:Value></s:Code><s:Reason><s:Text xml:lang="en">at 1:91: the header {u}a is marked mustUnderstand, but is not understood</s:Text></s:Reason></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><s:Fault><faultcode>s:MustUnderstand</faultcode><faultstring>at 1:93: the header {u}a is marked mustUnderstand, but is not understood</faultstring></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><upgrade:Upgrade xmlns:upgrade="http://www.w3.org/2003/05/soap-envelope"><upgrade:SupportedEnvelope xmlns:fault="http://www.w3.org/2003/05/soap-envelope" qname="fault:Envelope"/><upgrade:SupportedEnvelope xmlns:fault="http://schemas.xmlsoap.org/soap/envelope/" qname="fault:Envelope"/></upgrade:Upgrade></s:Header><s:Body><s:Fault><faultcode>s:VersionMismatch</faultcode><faultstring>at 1:1: expected {http://schemas.xmlsoap.org/soap/envelope/}Envelope or {http://www.w3.org/2003/05/soap-envelope}Envelope, found {urn:soap-9}Envelope</faultstring></s:Fault></s:Body></s:Envelope>
    "#]].assert_eq(&answers.concat());
}

#[test]
fn a_fault_in_soap_1_2_is_named_by_its_detail_or_its_innermost_code() {
    let written = soap::write_response(&Framing::plain(SoapVersion::V1_2), &operation("ask"), &Err(late()));
    let read = |text: &str| show_fault(&soap::read_response(&operation("ask"), text, true).unwrap().unwrap_err());
    assert!(read(&written).starts_with("{t}late ({t}late: no) why=<why"), "{written}");
    let codes = Code::Addressing(vec![QName::new("t", "outer"), QName::new("t", "inner")]);
    let written = soap::write_error(&Framing::plain(SoapVersion::V1_2), &codes, "no");
    assert_eq!((read(&written).trim(), soap::reason_of(&written)), ("{t}inner (no)", Some("no".into())));
}

#[test]
fn an_addressed_request_gets_an_addressed_answer() {
    let ask =
        |headers: &str| envelope(&format!("[<MessageID {ADDRESSING}> urn:1 </MessageID>{headers}|<ask xmlns='t'/>]"));
    let reply_to = |address: &str| format!("<ReplyTo {ADDRESSING}><Address>{address}</Address></ReplyTo>");
    let answers = [
        answer(&ask(&reply_to("http://www.w3.org/2005/08/addressing/anonymous")), Ok(done())),
        answer(&ask(&format!("<To {ADDRESSING}/>")), Err(late())),
        answer(&ask(&reply_to("urn:elsewhere").replace("'1'", "'0'")), Ok(done())),
        answer(&envelope(&format!("[<MessageID {ADDRESSING}> </MessageID>|]")), Ok(done())),
        answer(&ask("").replace("www.w3.org/2005/08", "schemas.xmlsoap.org/ws/2004/08"), Ok(done())),
    ];
    expect![[r#"
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><wsa:Action>urn:done</wsa:Action><wsa:RelatesTo>urn:1</wsa:RelatesTo></s:Header><s:Body><answer xmlns="t"/></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><wsa:Action>urn:late</wsa:Action><wsa:RelatesTo>urn:1</wsa:RelatesTo></s:Header><s:Body><s:Fault><faultcode xmlns:fault="t">fault:late</faultcode><faultstring>{t}late: no</faultstring><detail><why xmlns="t">1</why></detail></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><wsa:Action>http://www.w3.org/2005/08/addressing/fault</wsa:Action><wsa:RelatesTo>urn:1</wsa:RelatesTo></s:Header><s:Body><s:Fault><faultcode xmlns:fault="http://www.w3.org/2005/08/addressing">fault:InvalidAddressingHeader</faultcode><faultstring>at 1:195: ReplyTo names another address, but answers go back only on the request's own connection; leave it out, or use http://www.w3.org/2005/08/addressing/anonymous</faultstring></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><wsa:Action>http://www.w3.org/2005/08/addressing/fault</wsa:Action></s:Header><s:Body><s:Fault><faultcode xmlns:fault="http://www.w3.org/2005/08/addressing">fault:InvalidAddressingHeader</faultcode><faultstring>at 1:93: the MessageID is empty; send a unique one, or none</faultstring></s:Fault></s:Body></s:Envelope>
        <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header><wsa:Action xmlns:wsa="http://schemas.xmlsoap.org/ws/2004/08/addressing">urn:done</wsa:Action><wsa:RelatesTo xmlns:wsa="http://schemas.xmlsoap.org/ws/2004/08/addressing">urn:1</wsa:RelatesTo><wsa:To xmlns:wsa="http://schemas.xmlsoap.org/ws/2004/08/addressing">http://schemas.xmlsoap.org/ws/2004/08/addressing/role/anonymous</wsa:To></s:Header><s:Body><answer xmlns="t"/></s:Body></s:Envelope>
    "#]].assert_eq(&answers.concat());

    let shut = request(&format!("[<Action {ADDRESSING}>urn:shut</Action>|<door xmlns='t'/>]"), None);
    assert!(shut.unwrap().starts_with("shut "));
    let one_way = request(&format!("[{}|]", reply_to("urn:elsewhere").replace("'1'", "'0'")), None);
    assert!(one_way.unwrap().starts_with("ping ReplyTo="));
}

#[test]
fn calls_in_both_versions() {
    let call = |version, destination| {
        let mut operation = operation("add");
        operation.soap.version = version;
        let part = |name: &str, xml| (name.to_owned(), Tree::parse(xml).unwrap());
        let parts = vec![part("a", "<a>1</a>"), part("b", "<b>2</b>"), part("login", "<login xmlns='t'/>")];
        let call = soap::write_request(&operation, &Message { parts }, destination);
        format!("{} {:?}\n{}\n", call.content_type, call.soap_action, call.envelope)
    };
    let destination = Destination { version: AddressingVersion::V1_0, to: "http://desk/?a&b", message_id: "urn:1" };
    expect![[r#"
        application/soap+xml; charset=utf-8; action="add" None
        <soapenv:Envelope xmlns:soapenv="http://www.w3.org/2003/05/soap-envelope"><soapenv:Header><login xmlns="t"/></soapenv:Header><soapenv:Body><rpc:add xmlns:rpc="in"><a>1</a><b>2</b></rpc:add></soapenv:Body></soapenv:Envelope>
        text/xml; charset=utf-8 Some("\"urn:add\"")
        <soapenv:Envelope xmlns:soapenv="http://schemas.xmlsoap.org/soap/envelope/"><soapenv:Header><wsa:To xmlns:wsa="http://www.w3.org/2005/08/addressing">http://desk/?a&amp;b</wsa:To><wsa:Action xmlns:wsa="http://www.w3.org/2005/08/addressing">urn:add</wsa:Action><wsa:MessageID xmlns:wsa="http://www.w3.org/2005/08/addressing">urn:1</wsa:MessageID><wsa:ReplyTo xmlns:wsa="http://www.w3.org/2005/08/addressing"><wsa:Address>http://www.w3.org/2005/08/addressing/anonymous</wsa:Address></wsa:ReplyTo><login xmlns="t"/></soapenv:Header><soapenv:Body><rpc:add xmlns:rpc="in"><a>1</a><b>2</b></rpc:add></soapenv:Body></soapenv:Envelope>
    "#]].assert_eq(&(call(SoapVersion::V1_2, None) + &call(SoapVersion::V1_1, Some(destination))));
    let content_type = r#"application/soap+xml;action="urn:a;charset=b"; Charset=utf-16"#;
    assert_eq!(
        ["action", "charset"].map(|it| parameter_of(content_type, it)),
        [Some("urn:a;charset=b"), Some("utf-16")]
    );
}

#[test]
fn what_is_no_envelope() {
    check(request("<a></b>", None), "! malformed XML at 1:4: expected 'a' tag, not 'b'");
    check(
        request("<a/>", None),
        "! at 1:1: expected {http://schemas.xmlsoap.org/soap/envelope/}Envelope \
         or {http://www.w3.org/2003/05/soap-envelope}Envelope, found a",
    );
}

#[test]
fn only_strict_reading_minds_clutter_in_the_envelope() {
    let read = |text: String| {
        assert!(soap::read_response(&operation("ask"), &text, false).is_ok());
        soap::read_response(&operation("ask"), &text, true).map(|_| String::new())
    };
    let reply = envelope("[|<answer xmlns='t'>1</answer>]");
    check(read(reply.clone()), "");
    check(read(reply.replace("<soapenv:Body>", "\n<soapenv:Body>x")), "! at 2:1: the Body holds the text 'x'");
    check(
        read(reply.replace("<soapenv:Body>", "\n<x/><soapenv:Body>")),
        "! at 2:1: x has no place here in the envelope",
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
        Ok(soap::write_response(&Framing::default(), &operation("add"), &Ok(message))),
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
    let written = soap::write_response(&Framing::default(), &operation("ask"), &Err(late));
    check(response("ask", &written), "{t}late ({t}late: a < b\u{fffd}) why=<why xmlns='t'>1</why>");
    check(
        response("ping", &soap::write_error(&Framing::default(), &Code::Sender, "&")),
        "{http://schemas.xmlsoap.org/soap/envelope/}Client (&)",
    );
}

#[test]
fn files_for_the_command_line() {
    let body = |text| request(&soap::envelop(text)?, None);
    check(body("<?xml version='1.0'?>\n<ask xmlns='t'>1</ask>\n"), "ask ask=<ask xmlns='t'>1</ask>");
    check(body(""), "ping");
    check(body("<?xml version='1.0'?><ask xmlns='t'/><b/>"), "! at 1:38: the request of ask has no part for b");
    check(
        body("<?xml version='1.0'?>\n<!-- -->\n <add xmlns='in'/>"),
        "! at 3:2: expected a for the part 'a', found nothing",
    );
    check(body("<a/>\n<b></c>"), "! malformed XML at 2:4: expected 'b' tag, not 'c'");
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
    check(
        round_trip(&["a", "b"], r"{'a':[{'x':1.5,'\u0078':null}]}"),
        "! malformed JSON: the key 'x' is repeated at line 1 column 23",
    );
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
