use expect_test::expect;

use crate::fixture::{Fixture, after_start, shop};

fn copy(sides: &str) -> Fixture {
    after_start(&format!("<assign><copy>{sides}</copy></assign>"))
}

#[test]
fn declarations() {
    let variable = |declaration: &str| shop().process("</variables>", &format!("{declaration}</variables>"));
    variable(r#"<variable name="n" type="xsd:int"/>"#).breaks(&["SA00023"]);
    variable(r#"<variable name="a.b" type="xsd:int"/>"#).breaks(&["SA00024"]);
    variable(r#"<variable name="v" type="xsd:int" element="s:order"/>"#).breaks(&["SA00025"]);
    variable(r#"<variable name="v" type="xsd:number"/>"#).breaks(&["SA00010"]);
    variable(r#"<variable name="v" type="xsd:int"><from>$w</from></variable><variable name="w" type="xsd:int"/>"#)
        .breaks(&["the variable `w` is not declared"]);

    let link = |attributes: &str| {
        let declaration = format!(r#"<partnerLink partnerLinkType="s:Selling" {attributes}/></partnerLinks>"#);
        shop().process("</partnerLinks>", &declaration)
    };
    link(r#"name="l""#).breaks(&["SA00016"]);
    link(r#"name="l" myRole="seller" initializePartnerRole="yes""#).breaks(&["SA00017"]);
    link(r#"name="client" myRole="seller""#).breaks(&["SA00018"]);
    link(r#"name="l" myRole="buyer""#).breaks(&["the partner link type has no role `buyer`"]);
    shop()
        .process("</correlationSets>", r#"<correlationSet name="key" properties="s:id"/></correlationSets>"#)
        .breaks(&["SA00044"]);
}

#[test]
fn a_faulty_declaration_is_reported_once() {
    shop().process(r#"messageType="s:Payment""#, r#"messageType="Payment""#).finds(expect![[r#"
        shop.bpel:11:30: error[SA00010]: the message `{http://docs.oasis-open.org/wsbpel/2.0/process/executable}Payment` is not defined
          hint: there is `{urn:shop}Payment`; check the prefix
        refused
    "#]]);
}

#[test]
fn properties() {
    shop().defining(r#"<vprop:property name="p"/>"#).breaks(&["SA00019"]);
    shop().defining(r#"<vprop:propertyAlias propertyName="s:id" messageType="s:Order"/>"#).breaks(&["SA00020"]);
    shop().defining(r#"<vprop:propertyAlias propertyName="s:id" element="s:order"/>"#).breaks(&["SA00022"]);
    shop().wsdl(r#"property name="id" type="xsd:int""#, r#"property name="id" element="s:order""#).breaks(&["SA00045"]);
    copy(r#"<from variable="n" property="s:id"/><to variable="n"/>"#).breaks(&["SA00021"]);
    copy(r#"<from variable="order" property="s:id"/><to variable="n"/>"#).wsdl(">s:id<", ">$n<").breaks(&["SA00029"]);
    copy(r#"<from>bpel:getVariableProperty($n, 's:id')</from><to variable="n"/>"#).breaks(&["SA00030"]);
    copy(r#"<from>bpel:getVariableProperty('order', 'x:id')</from><to variable="n"/>"#).breaks(&["SA00031"]);
}

#[test]
fn an_alias_query_is_never_overlooked() {
    let using = || copy(r#"<from variable="payment" property="s:id"/><to variable="n"/>"#);
    using()
        .wsdl(r#"part="order"/>"#, r#"part="order" query="/id"/>"#)
        .breaks(&["the attribute `query` is BPEL4WS 1.1"]);
    using().wsdl(r#"part="order"/>"#, r#"part="order"><query>$n</query></vprop:propertyAlias>"#).breaks(&["SA00029"]);
}

#[test]
fn forms_of_copy() {
    copy(r#"<from variable="n">1</from><to variable="n"/>"#).breaks(&["SA00032"]);
    copy("<from>1</from><to>1 + $n</to>").breaks(&["SA00033"]);
    copy(r#"<from>1</from><to variable="n" part="p"/>"#).breaks(&["SA00034"]);
    copy(r#"<from partnerLink="bank" endpointReference="myRole"/><to variable="n"/>"#).breaks(&["SA00035"]);
    copy(r#"<from partnerLink="client" endpointReference="partnerRole"/><to variable="n"/>"#).breaks(&["SA00036"]);
    copy(r#"<from>1</from><to partnerLink="client"/>"#).breaks(&["SA00037"]);
    copy(r#"<from><literal><a/><b/></literal></from><to variable="n"/>"#).breaks(&["SA00038"]);
}

#[test]
fn wrong_expressions() {
    after_start(
        "<wait><for>$order</for></wait>
<wait><for>$order.head</for></wait>
<wait><for>$m</for></wait>
<wait><for>s:now()</for></wait>
<wait><for>bpel:doXslTransform('a.xsl', $n)</for></wait>",
    )
    .finds(expect![[r#"
        shop.bpel:18:11: error: `order` is a whole message, and XPath can see only its parts
          hint: name one of its parts: `body`
        shop.bpel:19:7: error: the message `{urn:shop}Order` has no part `head`
          hint: its parts: `body`
        shop.bpel:20:7: error: the variable `m` is not declared
          hint: check the name, or add it to the <variables> of a scope around this
        shop.bpel:21:7: error: the function `{urn:shop}now` is unknown
          hint: there are those of XPath, of WS-BPEL and of Apache ODE
        shop.bpel:22:7: warning: the stylesheet `a.xsl` is not in the bundle, and raises `xsltStylesheetNotFound`
          hint: add the file, or correct the location, which is relative to the process
        refused
    "#]]);
}

#[test]
fn a_syntax_error_is_refused() {
    let error = staffel_xml::XPath::new("1 +", Vec::new()).error().unwrap().to_owned();
    after_start("<wait><for>1 +</for></wait>").breaks(&[&format!("`1 +` is not valid XPath 1.0: {error}")]);
}

#[test]
fn what_the_standard_defines_as_a_fault_only_warns() {
    after_start(
        r#"<if><condition/><empty/></if>
<if><condition>order/id</condition><empty/></if>
<assign><copy><from variable="order"/><to variable="payment"/></copy></assign>
<assign><copy><from>1</from><to variable="payment"/></copy></assign>
<forEach counterName="i" parallel="no"><scope><empty/></scope>
<startCounterValue>-1</startCounterValue><finalCounterValue>1</finalCounterValue></forEach>"#,
    )
    .finds(expect![[r#"
        shop.bpel:18:9: warning: <condition> is empty, and raises `subLanguageExecutionFault` when it is reached
          hint: write an expression in it
        shop.bpel:19:5: warning[SA00027]: `order/id` has no context node, and raises `subLanguageExecutionFault`
          hint: begin a path with a variable, and put text in quotes
        shop.bpel:20:9: warning[SA00043]: copying a message `{urn:shop}Order` to a message `{urn:shop}Payment` raises `mismatchedAssignmentFailure`
          hint: a whole message can only be copied to one of the same type: name a `part`
        shop.bpel:21:9: warning[SA00043]: copying a value to a message `{urn:shop}Payment` raises `mismatchedAssignmentFailure`
          hint: a whole message can only be copied to one of the same type: name a `part`
        shop.bpel:23:1: warning[SA00074]: -1 is no `xsd:unsignedInt`, and raises `invalidExpressionValue`
          hint: use a whole number from 0 to 4294967295
        accepted
    "#]]);
}
