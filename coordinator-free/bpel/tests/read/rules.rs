//! Rules of static analysis that look at more than one place, and findings that follow from others.

use expect_test::expect;

use crate::fixture::{Fixture, START, after_start, shop};

const BUY: &str = r#"<receive partnerLink="client" operation="buy" variable="order"/>"#;
const REPLY: &str = r#"<reply partnerLink="client" operation="buy" variable="receipt"/>"#;

fn in_exchange(activity: &str) -> String {
    activity.replace("/>", r#" messageExchange="e"/>"#)
}

fn with_exchange(activities: &str) -> Fixture {
    after_start(activities)
        .process("<variables>", r#"<messageExchanges><messageExchange name="e"/></messageExchanges><variables>"#)
}

/// The shop, importing a second WSDL of the same namespace.
fn with_second_wsdl(content: &str) -> Fixture {
    let import = r#"<import namespace="urn:shop" location="two.wsdl" importType="http://schemas.xmlsoap.org/wsdl/"/>"#;
    let root = r#"<definitions name="Shop" targetNamespace="urn:shop" xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:s="urn:shop">"#;
    shop()
        .process("<partnerLinks>", &format!("{import}<partnerLinks>"))
        .file("two.wsdl", format!("{root}{content}</definitions>"))
}

#[test]
fn a_notification_is_refused_even_in_an_unused_port_type() {
    let port_type =
        r#"<portType name="News"><operation name="tell"><output message="s:Order"/></operation></portType>"#;
    shop().defining(port_type).breaks(&["SA00001"]);
}

#[test]
fn two_imports_may_not_both_define_a_name() {
    with_second_wsdl(r#"<message name="Order"><part name="body" element="s:order"/></message>"#).breaks(&["SA00014"]);
    let moved = with_second_wsdl(
        r#"<portType name="Store"><operation name="buy"><input message="s:Order"/></operation></portType>"#,
    );
    moved.bundle();
    moved.wsdl("<definitions", r#"<definitions name="Shop""#).breaks(&["SA00014"]);
}

#[test]
fn what_is_initialised_around_the_start_must_not_depend_on_the_time() {
    let variable = |expression: &str| {
        let language = "urn:oasis:names:tc:wsbpel:2.0:sublang:xpath2.0";
        format!(
            r#"<variable name="t" type="xsd:string"><from expressionLanguage="{language}">{expression}</from></variable></variables>"#
        )
    };
    shop().process("</variables>", &variable("string(current-dateTime ())")).breaks(&["SA00026"]);
    shop().process("</variables>", &variable("'current-date()'")).bundle();
    after_start(&format!("<scope><variables>{}<empty/></scope>", variable("current-date()"))).bundle();
}

#[test]
fn keeping_the_source_name_needs_elements_that_fit() {
    let keeping = |from: &str, to: &str| {
        after_start(&format!(r#"<assign><copy keepSrcElementName="yes">{from}<to variable="{to}"/></copy></assign>"#))
    };
    let order = r#"<from variable="order" part="body"/>"#;
    keeping(order, "n").warns(&["SA00042"]);
    keeping("<from><literal>text</literal></from>", "receipt").warns(&["SA00042"]);
    keeping(order, "receipt").warns(&["SA00094"]);
    let copy = || keeping("<from><literal><s:copy/></literal></from>", "receipt");
    copy().warns(&["SA00094"]);
    copy().wsdl("</xsd:schema>", r#"<xsd:element name="copy" substitutionGroup="s:receipt"/></xsd:schema>"#).bundle();
}

#[test]
fn requests_that_are_open_together_need_exchanges_of_their_own() {
    after_start(&format!("{BUY}{REPLY}")).warns(&["SA00060"]);
    after_start(&format!("{REPLY}<flow>{BUY}{BUY}</flow>")).warns(&["SA00060"]);
    after_start(&format!("{REPLY}{BUY}{REPLY}")).bundle();
    after_start(&format!("{REPLY}<if><condition>$n</condition>{BUY}<else>{BUY}</else></if>")).bundle();
    with_exchange(&format!("{}{REPLY}{}", in_exchange(BUY), in_exchange(REPLY))).bundle();
}

#[test]
fn a_reply_is_in_the_exchange_of_a_request() {
    with_exchange(&in_exchange(REPLY)).breaks(&["SA00061"]);
    with_exchange(REPLY).process(START, &in_exchange(START)).breaks(&["SA00061"]);
}

#[test]
fn a_constant_number_of_branches_is_an_unsigned_int() {
    after_start(
        r#"<forEach counterName="i" parallel="no"><startCounterValue>1</startCounterValue><finalCounterValue>2</finalCounterValue>
        <completionCondition><branches>-1</branches></completionCondition><scope><empty/></scope></forEach>"#,
    )
    .warns(&["SA00075"]);
}

#[test]
fn peer_scopes_depend_on_one_another_through_sequences_too() {
    let between = |middle: &str| {
        after_start(&format!(
            r#"<flow><links><link name="out"/><link name="back"/></links>
            <scope><flow><empty><sources><source linkName="out"/></sources></empty>
              <empty><targets><target linkName="back"/></targets></empty></flow></scope>
            <sequence><empty><targets><target linkName="out"/></targets></empty>{middle}
              <empty><sources><source linkName="back"/></sources></empty></sequence></flow>"#
        ))
    };
    between("<empty/>").bundle();
    between("<scope><empty/></scope>").breaks(&["SA00082"]);
}

#[test]
fn a_failed_import_is_not_buried_under_the_names_that_it_would_have_brought() {
    shop().moved("shop.wsdl", "wsdl/shop.wsdl").finds(expect![[r#"
        shop.bpel:4:32: error: the imported file `shop.wsdl` is not in the bundle
          hint: there is `wsdl/shop.wsdl`; a location is relative to the importing file
        refused
    "#]]);
    shop().wsdl("</types>", "").finds(expect![[r#"
        shop.wsdl:43:1: error: this file cannot be read as XML: expected 'types' tag, not 'definitions'
          hint: mend the markup here
        refused
    "#]]);
}

#[test]
fn an_undefined_message_leaves_the_rest_of_its_port_type_to_be_checked() {
    shop()
        .wsdl(r#"<input message="s:Payment"/>"#, r#"<input message="s:Gone"/>"#)
        .process(r#"outputVariable="payment""#, r#"outputVariable="order""#)
        .breaks(&["SA00048", "SA00010"]);
}

#[test]
fn only_a_process_that_validates_needs_sound_schemas() {
    let broken = |fixture: Fixture| fixture.wsdl(r#"name="id" type="xsd:int""#, r#"name="id" type="s:Gone""#);
    broken(shop()).bundle();
    broken(after_start(r#"<validate variables="order"/>"#)).finds(expect![[r#"
        shop.bpel:18:5: error: nothing can be validated, as the schemas cannot be compiled: Schema structural error at shop.wsdl: Type reference '{urn:shop}Gone' on local element not found (constraint: src-resolve)
          hint: mend the schema, or do not validate
        refused
    "#]]);
}
