use crate::fixture::{Fixture, after_start};

const UNDOABLE: &str = r#"<scope name="inner"><compensationHandler><empty/></compensationHandler><empty/></scope>"#;

fn catching(catches: &str) -> Fixture {
    after_start(&format!("<scope><faultHandlers>{catches}</faultHandlers>{UNDOABLE}</scope>"))
}

fn in_catch_all(activity: &str) -> Fixture {
    catching(&format!("<catchAll>{activity}</catchAll>"))
}

fn on_event(attributes: &str, children: &str) -> Fixture {
    let event = format!(r#"<onEvent partnerLink="client" operation="cancel" {attributes}>{children}</onEvent>"#);
    after_start(&format!("<scope><eventHandlers>{event}</eventHandlers><empty/></scope>"))
}

#[test]
fn where_rethrow_and_compensate_may_stand() {
    after_start(r#"<rethrow/><compensateScope target="inner"/><compensate/>"#)
        .breaks(&["SA00006", "SA00007", "SA00008"]);
    in_catch_all("<scope><terminationHandler><rethrow/></terminationHandler><empty/></scope>").breaks(&["SA00006"]);
    in_catch_all(r#"<scope><sequence><compensateScope target="inner"/><compensate/><rethrow/></sequence></scope>"#)
        .bundle();
    in_catch_all(r#"<compensateScope target="other"/>"#).breaks(&["SA00077"]);
    in_catch_all(r#"<compensateScope target="inner"/>"#)
        .process("<compensationHandler><empty/></compensationHandler>", "")
        .breaks(&["SA00078"]);
    in_catch_all(UNDOABLE).breaks(&["SA00079"]);
}

#[test]
fn catches() {
    let catch = |attributes: &str| format!("<catch {attributes}><empty/></catch>");
    catching("").breaks(&["SA00080"]);
    catching(&catch("")).breaks(&["<catch> needs a `faultName` or a `faultVariable`"]);
    catching(&catch(r#"faultVariable="f""#)).breaks(&["SA00081"]);
    catching(&catch(r#"faultName="s:f" faultElement="s:order""#)).breaks(&["SA00081"]);
    catching(&catch(r#"faultName="s:f""#).repeat(2)).breaks(&["SA00093"]);
    let exiting = |name: &str| {
        catching(&catch(&format!(r#"faultName="{name}""#))).process("<process", r#"<process exitOnStandardFault="yes""#)
    };
    exiting("selectionFailure").breaks(&["SA00003"]);
    exiting("bpel:joinFailure").bundle();
}

#[test]
fn scopes() {
    after_start(r#"<scope isolated="yes"><scope><scope isolated="yes"><empty/></scope></scope></scope>"#)
        .breaks(&["SA00091"]);
    after_start(&UNDOABLE.repeat(2)).breaks(&["SA00092"]);
    after_start(
        r#"<forEach counterName="i" parallel="no">
           <startCounterValue>1</startCounterValue><finalCounterValue>2</finalCounterValue>
           <scope><variables><variable name="i" type="xsd:int"/></variables><empty/></scope></forEach>"#,
    )
    .breaks(&["SA00076"]);
}

#[test]
fn events() {
    let (order, scope) = (r#"variable="v" messageType="s:Order""#, "<scope><empty/></scope>");
    let parts = r#"<fromParts><fromPart part="body" toVariable="w"/></fromParts>"#;
    after_start("<scope><eventHandlers/><empty/></scope>").breaks(&["SA00083"]);
    let hiding =
        r#"<partnerLinks><partnerLink name="client" partnerLinkType="s:Paying" partnerRole="bank"/></partnerLinks>"#;
    on_event(order, &format!("<scope>{hiding}<empty/></scope>")).breaks(&["SA00084"]);
    on_event(order, &format!("{parts}{scope}")).breaks(&["SA00085"]);
    on_event(order, r#"<scope><variables><variable name="v" type="xsd:int"/></variables><empty/></scope>"#)
        .breaks(&["SA00086"]);
    on_event(r#"variable="v" element="s:receipt""#, scope).breaks(&["SA00087"]);
    on_event(order, &format!(r#"<correlations><correlation set="x"/></correlations>{scope}"#)).breaks(&["SA00088"]);
    on_event(&format!(r#"{order} messageExchange="x""#), scope).breaks(&["SA00089"]);
    on_event(r#"variable="v""#, scope).breaks(&["SA00090"]);
    on_event("", &format!("{parts}<scope><wait><for>$w/s:id</for></wait></scope>")).bundle();
    on_event(order, scope)
        .process("</eventHandlers><empty/>", r#"</eventHandlers><validate variables="v"/>"#)
        .breaks(&["SA00095"]);
}
