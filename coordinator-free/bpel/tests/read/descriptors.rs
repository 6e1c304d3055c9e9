//! The rarer things that bundles made for ODE say in `deploy.xml` and in WSDL.

use expect_test::expect;
use staffel_bpel::model::{ActivityKind, Bundle};

use crate::fixture::{Fixture, PROCESS, after_start, shop};

const LINK_TYPES: &str = "http://docs.oasis-open.org/wsbpel/2.0/plnktype";
const BY_BINDING: &str = r#"<invoke partnerLink="bank"><binding name="s:Plain"/></invoke>"#;
const PLAIN: &str = r#"<binding name="Plain" type="s:Bank"><soap:binding style="rpc"/>
    <operation name="pay"><soap:operation soapAction="urn:plain"/></operation></binding>"#;

#[track_caller]
fn accepted(fixture: &Fixture, warning: &str) -> Bundle {
    let (bundle, findings) = fixture.read();
    assert!(findings.iter().any(|finding| finding.message.contains(warning)), "{findings:#?}");
    bundle.unwrap_or_else(|| panic!("{findings:#?}"))
}

#[test]
fn an_invoke_may_name_a_binding() {
    let alone = accepted(&shop().defining(PLAIN).deployed(BY_BINDING), "has no address");
    assert_eq!(alone.services[1].operations[0].soap.action, "urn:plain");
    let service = r#"<service name="Branch">
        <port name="p" binding="s:Plain"><soap:address location="http://bank.test/"/></port></service>"#;
    let with_port = shop().defining(PLAIN).defining(service).deployed(BY_BINDING).bundle();
    assert_eq!(with_port.services[1].address.as_deref(), Some("http://bank.test/"));
    let (bundle, findings) = shop().deployed(BY_BINDING).read();
    assert!(bundle.is_none());
    assert_eq!(findings[0].message, "there is no binding `{urn:shop}Plain` for the port type `{urn:shop}Bank`");
}

#[test]
fn sharing_and_an_empty_list_of_interceptors_only_warn() {
    let entry =
        r#"<provide partnerLink="client"><service name="s:Till"/><enableSharing/></provide><mex-interceptors/>"#;
    accepted(&shop().deployed(entry), "<enableSharing> is ignored");
    accepted(&shop().deployed(entry), "<mex-interceptors> is ignored");
}

#[test]
fn a_property_may_be_in_a_header() {
    let fixture = after_start(
        r#"<invoke partnerLink="bank" operation="pay" inputVariable="payment" outputVariable="payment">
        <correlations><correlation set="key" initiate="yes" pattern="response"/></correlations></invoke>
        <assign><copy><from variable="payment" header="other"/><to variable="n"/></copy></assign>"#,
    );
    let process = fixture.wsdl(r#"part="order"/>"#, r#"header="token"/>"#).bundle().processes.remove(0);
    let headers: Vec<_> = process.declarations.ode.headers.iter().map(|header| &header.name).collect();
    assert_eq!(headers, ["token", "other"]);
    let ActivityKind::Sequence(steps) = process.scope.body.kind else { panic!("it is no sequence") };
    assert!(format!("{:?}", steps[1]).contains(r#"Alias { part: "token""#), "{:?}", steps[1]);
}

#[test]
fn the_query_of_an_alias_is_read_as_leniently_as_an_expression() {
    let fixture = || {
        after_start(r#"<assign><copy><from variable="order" property="s:id"/><to variable="n"/></copy></assign>"#)
            .wsdl(">s:id<", ">upper-case(s:id)<")
    };
    accepted(&fixture().deployed(""), "is read as XPath 2.0");
    assert!(fixture().read().0.is_none());
}

#[test]
fn older_partner_link_types_only_warn() {
    let warning = "a namespace from before WS-BPEL 2.0";
    accepted(&shop().wsdl(LINK_TYPES, "http://schemas.xmlsoap.org/ws/2004/03/partner-link/"), warning);
    let oldest = shop()
        .wsdl(LINK_TYPES, "http://schemas.xmlsoap.org/ws/2003/05/partner-link/")
        .wsdl(r#" portType="s:Shop"/>"#, r#"><plnk:portType name="s:Shop"/></plnk:role>"#);
    accepted(&oldest, warning);
    let namesake = r#"<partnerLinkType xmlns="http://schemas.xmlsoap.org/ws/2004/03/partner-link/" name="Selling"/>"#;
    shop().defining(namesake).bundle();
}

#[test]
fn a_copy_of_a_process_is_passed_over() {
    let bundle = accepted(&shop().file("bin/shop.bpel", PROCESS), "a copy of `shop.bpel`");
    assert_eq!(Vec::from_iter(bundle.processes.iter().map(|process| &process.file)), ["shop.bpel"]);
}

#[test]
fn a_further_port_is_a_service_of_its_own_for_provider_and_caller() {
    let links = r#"<partnerLink name="a" partnerLinkType="s:Paying" myRole="bank"/>
        <partnerLink name="b" partnerLinkType="s:Paying" myRole="bank"/></partnerLinks>"#;
    let entry = r#"<provide partnerLink="b"><service name="s:BankService" port="main"/></provide>
        <provide partnerLink="a"><service name="s:BankService" port="side"/></provide>
        <invoke partnerLink="bank"><service name="s:BankService" port="side"/></invoke>"#;
    let side = r#"<port name="side" binding="s:BankSoap"/></service>"#;
    let fixture = shop().process("</partnerLinks>", links).wsdl("</service>", side).deployed(entry);
    let bundle = accepted(&fixture, "is served as `BankService.side`");
    let names: Vec<_> = bundle.services.iter().map(|service| service.name.local.as_str()).collect();
    expect!["Shop BankService.side BankService"].assert_eq(&names.join(" "));
}
