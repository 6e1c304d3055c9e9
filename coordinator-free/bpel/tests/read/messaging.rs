use crate::fixture::{Fixture, START, after_start, shop};

const FROM_PARTS: &str = r#"<fromParts><fromPart part="body" toVariable="n"/></fromParts>"#;

fn pay(attributes: &str, children: &str) -> Fixture {
    after_start(&format!(r#"<invoke partnerLink="bank" operation="pay" {attributes}>{children}</invoke>"#))
}

fn cancel(attributes: &str, children: &str) -> Fixture {
    after_start(&format!(r#"<receive partnerLink="client" operation="cancel" {attributes}>{children}</receive>"#))
}

fn correlations(attributes: &str) -> String {
    format!(r#"<correlations><correlation set="key" {attributes}/></correlations>"#)
}

#[test]
fn operations() {
    let cancel_input = r#"<operation name="cancel"><input"#;
    shop().wsdl(cancel_input, r#"<operation name="cancel"><output"#).breaks(&["SA00001"]);
    shop().wsdl(cancel_input, r#"<operation name="buy"><input"#).breaks(&["SA00002"]);
    cancel(r#"variable="order" portType="s:Bank""#, "").breaks(&["SA00005"]);
    cancel(r#"variable="order" messageExchange="x""#, "").breaks(&["SA00061"]);
    after_start(
        r#"<reply partnerLink="client" operation="cancel" variable="order"/>
           <reply partnerLink="client" operation="buy" variable="order" faultName="s:closed"/>
           <reply partnerLink="client" operation="sell" variable="order"/>
           <reply partnerLink="bank" operation="pay" variable="payment"/>"#,
    )
    .breaks(&[
        "`cancel` is one-way and takes no reply",
        "the operation `buy` declares no fault `{urn:shop}closed`",
        "SA00010",
        "the partner link `bank` has no `myRole`",
    ]);
}

#[test]
fn variables_fit_their_messages() {
    pay(r#"inputVariable="payment""#, "").breaks(&["SA00047"]);
    pay(r#"inputVariable="order" outputVariable="n""#, "").breaks(&["SA00048", "SA00048"]);
    cancel(r#"variable="receipt""#, "").breaks(&["SA00058"]);
    after_start(r#"<reply partnerLink="client" operation="buy" variable="receipt" faultName="s:soldOut"/>"#)
        .breaks(&["SA00058"]);
}

#[test]
fn parts() {
    let to_parts = |part: &str| format!(r#"<toParts><toPart part="{part}" fromVariable="n"/></toParts>"#);
    let both = r#"inputVariable="payment" outputVariable="payment""#;
    pay(r#"outputVariable="payment""#, &to_parts("amount")).breaks(&["SA00050"]);
    pay(r#"outputVariable="payment""#, &to_parts("tip")).breaks(&["SA00050", "SA00054"]);
    pay(both, &to_parts("amount")).breaks(&["SA00051"]);
    pay(both, FROM_PARTS).breaks(&["SA00052"]);
    pay(r#"inputVariable="payment""#, FROM_PARTS).breaks(&["SA00053"]);
    cancel(r#"variable="order""#, FROM_PARTS).breaks(&["SA00055"]);
    cancel("", &FROM_PARTS.replace(r#""n""#, r#""order""#))
        .breaks(&["`order` is a whole message, and cannot stand for one part"]);
    let reply =
        format!(r#"<reply partnerLink="client" operation="buy" variable="receipt">{}</reply>"#, to_parts("body"));
    after_start(&reply).breaks(&["SA00059"]);
    let on_message = r#"<onMessage partnerLink="client" operation="cancel" variable="order">"#;
    after_start(&format!("<pick>{on_message}{FROM_PARTS}<empty/></onMessage></pick>")).breaks(&["SA00063"]);
}

#[test]
fn correlations_need_an_alias_and_the_right_pattern() {
    pay(r#"inputVariable="payment" outputVariable="payment""#, &correlations("")).breaks(&["SA00046"]);
    cancel(r#"variable="order""#, &correlations(r#"pattern="request""#)).breaks(&["SA00046"]);
    after_start(&format!(
        r#"<reply partnerLink="client" operation="buy" variable="receipt">{}</reply>"#,
        correlations("")
    ))
    .breaks(&["SA00021"]);
}

#[test]
fn nothing_runs_before_the_start() {
    let start = |activities: &str| shop().process(START, &activities.replace("START", START));
    shop().process(r#" createInstance="yes""#, "").breaks(&["SA00015"]);
    start("<empty/>START").breaks(&["SA00056"]);
    start("<flow>START<empty/></flow>").breaks(&["SA00056"]);
    start("<if><condition>true()</condition><sequence><empty/>START</sequence></if>").breaks(&["SA00056"]);
    start("START START").breaks(&["SA00060", "SA00056"]);
    start(
        r#"<pick createInstance="yes"><onAlarm><for>'P1D'</for><empty/></onAlarm>
           <onMessage partnerLink="client" operation="buy" variable="order"><empty/></onMessage></pick>"#,
    )
    .breaks(&["SA00062"]);
    start(
        r#"<flow><links><link name="l"/></links>
           <empty><targets><target linkName="l"/></targets></empty>
           <scope><sources><source linkName="l"/></sources>
             <faultHandlers><catchAll><empty/></catchAll></faultHandlers>START</scope></flow>"#,
    )
    .bundle();
}

#[test]
fn several_starts_join_a_common_set() {
    let starts = |buy: &str, cancel: &str| {
        let open = |children: &str| START.replace("/>", &format!(">{children}</receive>"));
        shop().process(START, &format!("<flow>{}{}</flow>", open(buy), open(cancel).replace("buy", "cancel")))
    };
    let join = correlations(r#"initiate="join""#);
    starts(&join, &join).bundle();
    starts(&join, "").breaks(&["SA00057"]);
    starts(&join, &correlations(r#"initiate="yes""#)).breaks(&["SA00057"]);
}
