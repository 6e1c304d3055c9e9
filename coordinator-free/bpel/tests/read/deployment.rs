use std::time::Duration;

use expect_test::expect;
use staffel_bpel::model::{Bundle, Format, PartnerSettings, Service, SoapBinding, SoapVersion};

use crate::fixture::{Fixture, PROCESS, after_start, shop};

const SECOND_BANK: &str = r#"<service name="Branch">
  <port name="east" binding="s:BankSoap"><soap:address location="http://127.0.0.1:9001/east"/></port>
  <port name="west" binding="s:BankSoap"><soap:address location="http://127.0.0.1:9001/west"/></port></service>"#;
const SOAP_1_2: &str = r#"<binding name="Bank12" type="s:Bank">
  <n:binding xmlns:n="http://schemas.xmlsoap.org/wsdl/soap12/"/></binding>"#;

fn services(bundle: &Bundle) -> String {
    let line = |it: &Service| {
        let SoapBinding { action, style, .. } = &it.operations[0].soap;
        format!("{} {:?} {action:?} {style:?}\n", it.name, it.address)
    };
    bundle.services.iter().map(line).collect()
}

fn with_bank_process() -> Fixture {
    let bank = PROCESS
        .replacen(r#"name="Shop""#, r#"name="Bank""#, 1)
        .replace(r#"s:Selling" myRole="seller""#, r#"s:Paying" myRole="bank""#)
        .replace(r#"operation="buy" variable="order""#, r#"operation="pay" variable="payment""#);
    shop().file("bank.bpel", bank)
}

#[test]
fn a_role_binds_to_the_only_service_or_a_made_up_one() {
    expect![[r#"
        {urn:shop}Shop None "buy" Document
        {urn:shop}BankService Some("http://127.0.0.1:9000/bank") "urn:pay" Rpc { input_namespace: "urn:bank", output_namespace: "urn:shop" }
    "#]].assert_eq(&services(&shop().bundle()));
}

#[test]
fn a_made_up_binding_is_rpc_unless_every_message_is_one_element() {
    let fixture = shop().wsdl(r#""cancel"><input message="s:Order""#, r#""cancel"><input message="s:Payment""#);
    assert!(services(&fixture.bundle()).starts_with(r#"{urn:shop}Shop None "buy" Rpc"#));
}

#[test]
fn several_services_need_a_descriptor() {
    shop().defining(SECOND_BANK).finds(expect![[r#"
        shop.bpel:7:57: error: several services offer the port type `{urn:shop}Bank`: `BankService`, `Branch`
          hint: choose one with <provide> or <invoke> in a deploy.xml, or remove the others from the WSDL
        refused
    "#]]);
    let entry = r#"<provide partnerLink="client"><service name="s:Till" port="any"/></provide>
                   <invoke partnerLink="bank"><service name="s:Branch" port="s:west"/></invoke>"#;
    expect![[r#"
        {urn:shop}Till None "buy" Document
        {urn:shop}Branch Some("http://127.0.0.1:9001/west") "urn:pay" Rpc { input_namespace: "urn:bank", output_namespace: "urn:shop" }
    "#]].assert_eq(&services(&shop().defining(SECOND_BANK).deployed(entry).bundle()));
}

#[test]
fn a_binding_that_names_no_protocol_is_made_up_too() {
    let service = r#"<binding name="B" type="s:Shop"/><service name="Till"><port name="p" binding="s:B"/></service>"#;
    let services = services(&shop().defining(service).bundle());
    assert!(services.starts_with(r#"{urn:shop}Till None "buy" Document"#), "{services}");
}

#[test]
fn header_parts() {
    let header = r#"<input><soap:header message="s:Payment" part="order" use="literal"/><soap:body parts="amount""#;
    let bundle = shop().wsdl("<input><soap:body", header).bundle();
    let names = |bundle: Bundle| -> Vec<_> {
        bundle.services[1].operations[0].soap.input_headers.iter().map(|part| part.name.clone()).collect()
    };
    assert_eq!(names(bundle), ["order"]);

    let login = r#"<message name="Login"><part name="user" element="s:order"/><part name="amount" element="s:receipt"/></message>"#;
    let headers = r#"<input><soap:header message="s:Login" part="user"/><soap:header message="s:Login" part="amount"/><soap:body"#;
    assert_eq!(names(shop().defining(login).wsdl("<input><soap:body", headers).bundle()), ["user", "receipt"]);
}

#[test]
fn soap_1_2_is_called_where_a_service_has_no_port_in_1_1() {
    let version = |old, new| shop().defining(SOAP_1_2).wsdl(old, new).bundle().services[1].operations[0].soap.version;
    assert_eq!(version("<port name", r#"<port name="new" binding="s:Bank12"/><port name"#), SoapVersion::V1_1);
    assert_eq!(version(r#"binding="s:BankSoap""#, r#"binding="s:Bank12""#), SoapVersion::V1_2);
}

#[test]
fn a_binding_asks_for_addressing_directly_or_by_a_policy() {
    let addressing = |fixture: Fixture| format!("{:?}\n", fixture.bundle().services[1].operations[0].soap.addressing);
    let binding_with = |element: &str| shop().wsdl("<soap:binding", &format!("{element}<soap:binding"));
    let policy = |assertion: &str| {
        binding_with(r##"<PolicyReference xmlns="http://www.w3.org/ns/ws-policy" URI="#p"/>"##).defining(&format!(
            r#"<Policy xmlns="http://www.w3.org/ns/ws-policy" xml:id="p"><All>{assertion}</All></Policy>"#
        ))
    };
    let action =
        r#"<input xmlns:m="http://www.w3.org/2007/05/addressing/metadata" m:Action="urn:given" message="s:Payment""#;
    let fixtures = [
        shop().wsdl(r#"soapAction="urn:pay""#, ""),
        binding_with(r#"<UsingAddressing xmlns="http://www.w3.org/2006/05/addressing/wsdl"/>"#),
        policy(r#"<Addressing xmlns="http://www.w3.org/2007/05/addressing/metadata"/>"#)
            .wsdl(r#"<input message="s:Payment""#, action),
        policy(r#"<UsingAddressing xmlns="http://schemas.xmlsoap.org/ws/2004/08/addressing/policy"/>"#),
    ];
    expect![[r#"
        Addressing { wanted: None, input_action: "urn:shop:Bank:payRequest", output_action: "urn:shop:Bank:payResponse", fault_actions: [] }
        Addressing { wanted: Some(V1_0), input_action: "urn:pay", output_action: "urn:shop:Bank:payResponse", fault_actions: [] }
        Addressing { wanted: Some(V1_0), input_action: "urn:given", output_action: "urn:shop:Bank:payResponse", fault_actions: [] }
        Addressing { wanted: Some(Submission), input_action: "urn:pay", output_action: "urn:shop:Bank:payResponse", fault_actions: [] }
    "#]].assert_eq(&fixtures.map(addressing).concat());
}

#[test]
fn a_bundle_only_names_its_secrets() {
    let toml = "[invoke]
password_env = 'STAFFEL_SECRET_BANK'
[partners.bank]
url = 'https://ada:hunter2@bank.test/pay'
username_env = 'STAFFEL_SECRET_USER'
password_env = 'STAFFEL_DATABASE_URL'";
    shop().file("staffel.toml", toml).finds(expect![[r#"
        staffel.toml:2:16: error: basic authentication needs both `username_env` and `password_env`
          hint: add the other, or remove this one
        staffel.toml:4:7: error: `url` must not hold credentials, since a bundle is stored as it is
          hint: put them in the workers' environment, and name the variables: username_env = "STAFFEL_SECRET_USER" and password_env = "STAFFEL_SECRET_PASSWORD"
        staffel.toml:6:16: error: `password_env` must be the name of an environment variable that starts with STAFFEL_SECRET_
          hint: correct it, or leave it out for the default
        refused
    "#]]);
}

#[test]
fn credentials_in_a_wsdl_get_a_warning() {
    shop().wsdl("http://127.0.0.1:9000", "http://ada:hunter2@127.0.0.1:9000").finds(expect![[r#"
        shop.wsdl:41:5: warning: this port's address holds credentials, which are stored with the bundle
          hint: remove them, and set `username_env` and `password_env` in staffel.toml
        accepted
    "#]]);
}

#[test]
fn an_unspoken_binding_is_an_error_only_if_it_is_used() {
    let encoded = |fixture: Fixture| fixture.wsdl(r#"use="literal""#, r#"use="encoded""#);
    encoded(shop()).finds(expect![[r#"
        shop.wsdl:36:14: error: the service `BankService` uses SOAP encoding, which is not supported yet
          hint: bind it to SOAP 1.1 or 1.2 over HTTP, with `use="literal"`
        refused
    "#]]);
    encoded(after_start("<empty/>")).bundle();
    encoded(shop()).file("staffel.toml", "partners.bank.format = 'json'").bundle();
}

#[test]
fn a_service_that_is_provided_and_called_is_one() {
    let bundle = with_bank_process().wsdl("http://127.0.0.1:9000/bank", "TO_DO").bundle();
    let [bank, shop] = [0, 1].map(|index| &bundle.processes[index].declarations.partner_links);
    assert_eq!(bank[0].provides, shop[1].partner.as_ref().map(|partner| partner.service));
    assert_eq!(bundle.services.len(), 2);
}

#[test]
fn a_service_name_has_one_provider() {
    let second_link = r#"<partnerLink name="again" partnerLinkType="s:Selling" myRole="seller"/></partnerLinks>"#;
    shop().process("</partnerLinks>", second_link).bundle();
    shop().file("twin.bpel", PROCESS.replacen("Shop", "Twin", 1)).finds(expect![[r#"
        twin.bpel:6:60: error: the partner link at shop.bpel:6 already provides a service named `Shop`
          hint: give each a service or a port of its own, with <provide> in a deploy.xml
        refused
    "#]]);
    shop()
        .file("twin.bpel", PROCESS.replace("buy", "cancel"))
        .breaks(&["`shop.bpel` defines the process `{urn:shop}Shop` too"]);
}

#[test]
fn a_partner_with_no_address_is_a_warning() {
    let unaddressed = || shop().wsdl("http://127.0.0.1:9000/bank", "TO_DO");
    unaddressed().finds(expect![[r#"
        shop.bpel:7:57: warning: the partner `bank` has no address, and no process here provides `{urn:shop}BankService`
          hint: deploy a bundle that does, or set `url` under [partners.bank] in staffel.toml
        accepted
    "#]]);
    unaddressed().file("staffel.toml", "partners.bank.url = 'https://bank.test/'").bundle();
    let assignment = r#"<assign><copy><from>$n</from><to partnerLink="bank"/></copy></assign></sequence>"#;
    unaddressed().process("</sequence>", assignment).bundle();
}

#[test]
fn the_descriptor_selects_processes() {
    with_bank_process().deployed("<active>true</active>").finds(expect![[r#"
        bank.bpel:1:1: warning: this process is not deployed, because deploy.xml does not list it
          hint: add a <process> for it there, or remove the file
        accepted
    "#]]);
    shop().deployed("<active>false</active>").finds(expect![[r#"
        shop:1:1: error: the bundle has no process to deploy
          hint: it needs a `.bpel` file, listed as active if there is a deploy.xml, or a `.rules` file with a queue
        refused
    "#]]);
}

#[test]
fn the_descriptor_is_not_skipped_over() {
    shop()
        .deployed(
            r#"<in-memory>true</in-memory>
<mex-interceptors><mex-interceptor/></mex-interceptors>
<provide partnerLink="bank"><service name="s:BankService"/></provide>
<invoke partnerLink="bank"><service name="s:BankService" port="side"/></invoke>"#,
        )
        .finds(expect![[r#"
            deploy.xml:3:1: warning: <in-memory> is ignored: instances are always stored
              hint: it can be removed
            deploy.xml:4:1: error: <mex-interceptors> in deploy.xml is not supported yet
              hint: remove it
            deploy.xml:5:10: error: `shop.bpel` has no partner link `bank` with a `myRole`
              hint: those that have one: `client`
            deploy.xml:6:58: error: the service `{urn:shop}BankService` has no port `side` for the port type `{urn:shop}Bank`
              hint: its ports for that type: `main`
            shop.bpel:7:57: warning: the partner `bank` has no address, and no process here provides `{urn:shop}BankService`
              hint: deploy a bundle that does, or set `url` under [partners.bank] in staffel.toml
            refused
        "#]]);
}

#[test]
fn partner_settings_lie_over_the_defaults() {
    let settings = |fixture: Fixture| {
        fixture.bundle().processes[0].declarations.partner_links[1].partner.clone().unwrap().settings
    };
    let defaults = PartnerSettings {
        url: None,
        format: Format::Soap,
        idempotent: false,
        timeout: Duration::from_secs(30),
        retry_for: Duration::from_secs(600),
        concurrency: 128,
        strict_replies: false,
        addressing: None,
        username_env: None,
        password_env: None,
        choose: None,
        best: None,
    };
    assert_eq!(settings(shop()), defaults);
    let toml = "[partners.bank]\ntimeout = '1m 30s'\nidempotent = true\nconcurrency = 1_000\n\
                [invoke]\ntimeout = '500ms'\nretry_for = '0s'\nstrict_replies = false";
    let (timeout, retry_for) = (Duration::from_secs(90), Duration::ZERO);
    let expected = PartnerSettings { timeout, retry_for, idempotent: true, concurrency: 1000, ..defaults };
    assert_eq!(settings(shop().file("staffel.toml", toml)), expected);
}

#[test]
fn wrong_settings() {
    let toml = "timeout = '1s'
[invoke]
timeout = '0s'
retry_for = 10
strict_replies = 1
[partners.bnak]
url = 'ftp://bank.test'
format = 'xml'
concurrency = 0
retries = 3";
    shop().file("staffel.toml", toml).finds(expect![[r#"
        staffel.toml:1:1: error: `timeout` is unknown here
          hint: settings belong under [invoke], or a name under [partners], [activities], [variables], [links] or [processes]
        staffel.toml:3:11: error: `timeout` must be more than 0
          hint: correct it, or leave it out for the default
        staffel.toml:4:13: error: `retry_for` must be a duration such as "500ms", "30s", "10m", "1h30m" or "2d"
          hint: correct it, or leave it out for the default
        staffel.toml:5:18: error: `strict_replies` must be true or false
          hint: correct it, or leave it out for the default
        staffel.toml:6:11: error: no process has a partner link `bnak` with a `partnerRole`
          hint: the bundle's partners: `bank`
        staffel.toml:7:7: error: `url` must be an http:// or https:// URL, or ts://SPACE/SERVICE
          hint: correct it, or leave it out for the default
        staffel.toml:8:10: error: `format` must be "soap" or "json"
          hint: correct it, or leave it out for the default
        staffel.toml:9:15: error: `concurrency` must be a whole number above 0
          hint: correct it, or leave it out for the default
        staffel.toml:10:1: error: `retries` is no setting
          hint: there are `addressing`, `best`, `choose`, `concurrency`, `format`, `idempotent`, `password_env`, `retry_for`, `strict_replies`, `timeout`, `url`, `username_env`
        refused
    "#]]);
    shop().file("staffel.toml", "\n[invoke").finds(expect![[r#"
        staffel.toml:2:8: error: this file cannot be read as TOML: unclosed table, expected `]`
          hint: write each setting as `key = value`, with text in quotes
        refused
    "#]]);
}
