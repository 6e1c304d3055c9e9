//! What is only a warning: for everyone if the meaning is clear, and with a `deploy.xml` if ODE lets it pass.

use std::time::Duration;

use expect_test::expect;
use staffel_bpel::model::{Activity, ActivityKind, FailureHandling};

use crate::fixture::{Fixture, START, after_start, shop};

const BINDINGS: &str = r#"<provide partnerLink="client"><service name="s:ShopService" port="main"/></provide>
    <invoke partnerLink="bank"><service name="s:BankService" port="main"/></invoke>"#;

/// The activities that follow the start activity.
fn steps(fixture: &Fixture) -> Vec<Activity> {
    let (bundle, findings) = fixture.read();
    let body = bundle.unwrap_or_else(|| panic!("{findings:#?}")).processes.remove(0).scope.body;
    let ActivityKind::Sequence(mut steps) = body.kind else { panic!("it is no sequence") };
    steps.split_off(1)
}

#[test]
fn harmless_breaches_of_the_schema_warn() {
    let fixture = after_start(
        r#"<while suppressJoinFailure="true" xml:space="preserve"><empty/><condition>false()</condition></while>
<if><condition>true()</condition><then><exit/></then><else name="otherwise"><empty/></else></if>
<assign><copy><from><literal xml:space="preserve">1</literal></from><to variable="n"/></copy></assign>"#,
    );
    let findings: String = fixture.read().1.iter().map(|finding| format!("{finding}\n")).collect();
    expect![[r#"
        shop.bpel:18:12: warning: `true` is taken to mean `yes`
        shop.bpel:18:68: warning: <condition> is out of order
        shop.bpel:19:34: warning: <then> is from a draft of WS-BPEL
        shop.bpel:19:60: warning: <else> has no name, so this is ignored
        shop.bpel:20:30: warning: <literal> takes no attributes, so `space` is ignored
    "#]]
    .assert_eq(&findings);
    let ActivityKind::If { branches, .. } = &steps(&fixture)[1].kind else { panic!("it is no if") };
    assert!(matches!(branches[0].1.kind, ActivityKind::Exit));
}

#[test]
fn an_optional_extension_does_nothing_but_keeps_its_links() {
    let fixture = after_start(
        r#"<flow><links><link name="a"/></links>
        <extensionActivity><x:log xmlns:x="urn:x" name="log"><sources><source linkName="a"/></sources></x:log></extensionActivity>
        <assign><targets><target linkName="a"/></targets>
          <extensionAssignOperation><x:set xmlns:x="urn:x"/></extensionAssignOperation></assign></flow>"#,
    )
    .process("<import", r#"<extensions><extension namespace="urn:x" mustUnderstand="no"/></extensions><import"#);
    fixture.finds(expect![[r#"
        shop.bpel:19:9: warning: the <extensionActivity> `{urn:x}log` does nothing, as Staffel lacks this optional extension
          hint: if the process needs it, use standard activities, or call a partner
        shop.bpel:21:11: warning: the <extensionAssignOperation> `{urn:x}set` does nothing, as Staffel lacks this optional extension
          hint: if the process needs it, use standard activities, or call a partner
        accepted
    "#]]);
    let ActivityKind::Flow { branches, .. } = &steps(&fixture)[0].kind else { panic!("it is no flow") };
    assert!(
        matches!(&branches[0], Activity { kind: ActivityKind::Empty, name: Some(_), sources, .. } if sources.len() == 1)
    );
}

#[test]
fn a_deploy_xml_turns_the_rules_that_ode_does_not_enforce_into_warnings() {
    let correlated =
        r#""payment"><correlations><correlation set="key" initiate="yes" pattern="out"/></correlations></invoke>"#;
    let cases = [
        ("SA00001", shop().wsdl(r#""cancel"><input"#, r#""cancel"><output"#)),
        ("SA00005", shop().process("<invoke", r#"<invoke portType="s:Shop""#)),
        ("SA00010", shop().process(r#"element="s:receipt""#, r#"element="s:gone""#)),
        ("SA00011", shop().process(r#"<import namespace="urn:shop""#, r#"<import namespace="urn:other""#)),
        ("SA00020", shop().defining(r#"<vprop:propertyAlias propertyName="s:id" messageType="s:Order"/>"#)),
        ("SA00046", shop().process(r#""payment"/>"#, correlated)),
        ("SA00047", shop().process(r#" outputVariable="payment""#, "")),
        ("SA00056", shop().process(START, &format!("<empty/>{START}"))),
        ("SA00092", after_start(r#"<scope name="s"><empty/></scope><scope name="s"><empty/></scope>"#)),
    ];
    for (rule, fixture) in cases {
        fixture.breaks(&[rule]);
        fixture.deployed(BINDINGS).warns(&[rule]);
    }
}

#[test]
fn what_the_net_could_not_run_stays_an_error() {
    let fixture = shop().process(r#" inputVariable="payment""#, "").deployed(BINDINGS);
    assert!(fixture.read().0.is_none());
}

#[test]
fn a_start_activity_that_follows_another_only_receives() {
    let fixture = after_start(&START.replace("buy", "cancel")).deployed(BINDINGS);
    fixture.warns(&["SA00056"]);
    assert!(matches!(steps(&fixture)[0].kind, ActivityKind::Receive { create_instance: false, .. }));
}

#[test]
fn failure_handling_is_inherited_and_checked() {
    let handling = |settings: &str| {
        let element =
            format!(r#"<failureHandling xmlns="http://ode.apache.org/activityRecovery">{settings}</failureHandling>"#);
        shop().process("<sequence>", &format!("{element}<sequence>"))
    };
    let of_invoke = |fixture: Fixture| match &steps(&fixture)[0].kind {
        ActivityKind::Invoke(invoke) => invoke.failure_handling,
        other => panic!("{other:?}"),
    };
    assert_eq!(of_invoke(shop()), None);
    let retries = FailureHandling::Retry { times: 2, delay: Duration::from_secs(30) };
    assert_eq!(of_invoke(handling("<retryFor>2</retryFor><retryDelay> 30 </retryDelay>")), Some(retries));
    assert_eq!(of_invoke(handling("<faultOnFailure>true</faultOnFailure>")), Some(FailureHandling::Fault));
    handling("<retryFor>often</retryFor>").finds(expect![[r#"
        shop.bpel:16:67: error: <retryFor> cannot hold `often`
          hint: write a whole number, 0 or more
        refused
    "#]]);
}
