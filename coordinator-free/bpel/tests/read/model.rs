use std::time::{Duration, Instant};

use staffel_bpel::model::{
    Activity, ActivityKind, Declarations, From, Initiate, LinkId, Payload, Scope, ScopeId, To, ValueRef, VariableId,
};

use crate::fixture::after_start;

const PAYMENT: VariableId = VariableId(1);

/// Reads one activity after the start.
fn read(activity: &str) -> (Activity, Declarations) {
    let process = after_start(activity).bundle().processes.remove(0);
    let ActivityKind::Sequence(mut activities) = process.scope.body.kind else { panic!("no sequence") };
    (activities.remove(1), process.declarations)
}

fn scope_of(activity: &Activity) -> &Scope {
    let ActivityKind::Scope(scope) = &activity.kind else { panic!("no scope: {activity:?}") };
    scope
}

#[test]
fn an_invoke_with_handlers_implies_a_scope() {
    let (activity, declarations) = read(
        r#"<invoke name="pay" partnerLink="bank" operation="pay" inputVariable="payment" outputVariable="payment">
           <catchAll><empty/></catchAll>
           <catch faultVariable="payment" faultElement="s:receipt"><throw faultName="s:f" faultVariable="payment"/></catch>
           <correlations><correlation set="key" initiate="yes" pattern="request-response"/></correlations></invoke>"#,
    );
    let scope = scope_of(&activity);
    assert_eq!((activity.name.as_deref(), scope.body.name.as_deref()), (Some("pay"), None));

    let [catch, catch_all] = &scope.catches[..] else { panic!("{:?}", scope.catches) };
    assert_eq!(declarations.variables[catch.variable.unwrap()].scope, catch.id);
    assert!(matches!(catch.body.kind, ActivityKind::Throw { variable, .. } if variable == catch.variable));
    assert_eq!((&catch_all.fault_name, catch_all.variable), (&None, None));

    let ActivityKind::Invoke(invoke) = &scope.body.kind else { panic!("{:?}", scope.body) };
    assert!(matches!(invoke.output, Payload::Variable(PAYMENT)));
    assert_eq!(invoke.request_correlations[0].initiate, Initiate::Yes);
    assert_eq!(invoke.response_correlations[0].initiate, Initiate::No);
    assert_eq!(invoke.response_correlations[0].aliases[0].part, "order");
}

#[test]
fn only_a_parallel_for_each_has_its_own_default_exchange() {
    for parallel in ["yes", "no"] {
        let (activity, declarations) = read(&format!(
            r#"<forEach counterName="n" parallel="{parallel}">
               <startCounterValue>1</startCounterValue><finalCounterValue>$n</finalCounterValue>
               <scope><reply partnerLink="client" operation="buy" variable="receipt"/></scope></forEach>"#
        ));
        let ActivityKind::ForEach(for_each) = &activity.kind else { panic!("{activity:?}") };
        let scope = scope_of(&for_each.scope);
        let ActivityKind::Reply(reply) = &scope.body.kind else { panic!("{scope:?}") };
        assert_eq!(declarations.exchanges[reply.exchange].scope, if for_each.parallel { scope.id } else { ScopeId(0) });
        assert_eq!(for_each.parallel, parallel == "yes");
        assert_eq!(declarations.variables[for_each.counter].scope, scope.id);
        assert_eq!(declarations.variables[for_each.last.variables[0].variable].scope, ScopeId(0));
    }
}

#[test]
fn an_event_resolves_names_in_its_own_scope() {
    let (activity, declarations) = read(
        r#"<scope exitOnStandardFault="yes"><empty/><eventHandlers>
           <onEvent partnerLink="client" operation="cancel" variable="order" element="s:order">
             <correlations><correlation set="key" initiate="yes"/></correlations>
             <scope><correlationSets><correlationSet name="key" properties="s:id"/></correlationSets><empty/></scope>
           </onEvent></eventHandlers></scope>"#,
    );
    let event = &scope_of(&activity).on_events[0];
    let (inbound, scope) = (&event.inbound, scope_of(&event.scope));
    let Payload::Variable(variable) = inbound.payload else { panic!("{inbound:?}") };
    assert_eq!(inbound.operation, 1);
    assert_eq!(declarations.variables[variable].scope, scope.id);
    assert_eq!(declarations.exchanges[inbound.exchange].scope, scope.id);
    assert_eq!(declarations.correlation_sets[inbound.correlations[0].set].scope, scope.id);
    assert_eq!(inbound.correlations[0].aliases[0].query.as_ref().unwrap().source(), "s:id");
    assert!(scope.exit_on_standard_fault);
}

#[test]
fn a_flow_is_outside_its_own_links_and_passes_suppression_on() {
    let ends = r#"<links><link name="l"/></links><empty><sources><source linkName="l"/></sources></empty>"#;
    let target = r#"<targets><target linkName="l"/></targets>"#;
    let (outer, _) = read(&format!(
        r#"<flow suppressJoinFailure="yes">{ends}
           <flow>{target}{ends}<empty suppressJoinFailure="no">{target}</empty></flow></flow>"#
    ));
    let second_branch = |flow: &Activity| match &flow.kind {
        ActivityKind::Flow { branches, .. } => branches[1].clone(),
        other => panic!("{other:?}"),
    };
    let targets = |activity: Activity| activity.targets.map(|it| (it.links, it.suppress_join_failure));
    assert_eq!(targets(second_branch(&outer)), Some((vec![LinkId(0)], true)));
    assert_eq!(targets(second_branch(&second_branch(&outer))), Some((vec![LinkId(1)], false)));
}

#[test]
fn copies_are_resolved() {
    let (activity, _) = read(
        r#"<assign>
           <copy><from><literal> <s:order/> </literal></from><to>$order.body[$n]</to></copy>
           <copy><from><literal> a </literal></from><to variable="payment" property="s:id"/></copy>
           <copy><from>bpel:getVariableProperty('payment', 's:id') + $payment.amount</from><to variable="n"/></copy>
           </assign>"#,
    );
    let ActivityKind::Assign { copies, .. } = &activity.kind else { panic!("{activity:?}") };
    let [amount, order] = [0, 1].map(|part| ValueRef { variable: PAYMENT, part });
    assert!(matches!(&copies[0].from, From::Element(tree) if tree.root().local() == "order"));
    assert!(matches!(&copies[0].to, To::Expression { value, .. } if value.variable == VariableId(0)));
    assert!(matches!(&copies[1].from, From::Text(text) if text == " a "));
    assert!(matches!(&copies[1].to, To::Value { value, query: None } if *value == order));
    assert!(
        matches!(&copies[2].from, From::Expression(it) if it.variables == [amount] && it.properties[0].value == order)
    );
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let depth = staffel_xml::XML_DEPTH_MAX - 3;
    let (_, declarations) = read(&format!("{}<empty/>{}", "<scope>".repeat(depth), "</scope>".repeat(depth)));
    assert_eq!(declarations.scopes.len(), depth + 1);
}

#[test]
fn cost_is_linear_even_on_one_line() {
    let time_for = |count: usize| {
        let links: String = (0..count).map(|i| format!(r#"<link name="l{i}"/>"#)).collect();
        let pair = |i: usize| {
            format!(
                r#"<scope name="é{i}"><sources><source linkName="l{i}"/></sources><wait><for>$n + {i}</for></wait></scope><empty><targets><target linkName="l{i}"/></targets></empty>"#
            )
        };
        let fixture =
            after_start(&format!("<flow><links>{links}</links>{}</flow>", (0..count).map(pair).collect::<String>()));
        let once = |_| -> Duration {
            let start = Instant::now();
            assert_eq!(fixture.bundle().processes[0].declarations.links.len(), count);
            start.elapsed()
        };
        (0..3).map(once).min().unwrap()
    };
    let (small, large) = (time_for(100), time_for(2500));
    // Linear would be 25 times and quadratic 625, which leaves room for a busy machine.
    assert!(large < small * 200, "{small:?}, then {large:?}");
}
