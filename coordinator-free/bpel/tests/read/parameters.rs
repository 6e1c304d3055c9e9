//! The partitioner's parameters, from `staffel.toml` and from WS-Policy attachments.

use expect_test::expect;

use crate::fixture::{Fixture, after_start};

const BODY: &str = r#"
<flow><links><link name="l"/></links>
  <invoke name="pay" partnerLink="bank" operation="pay" inputVariable="payment" outputVariable="payment">
    <sources><source linkName="l"/></sources></invoke>
  <if name="choose"><targets><target linkName="l"/></targets><condition>$n</condition>
    <while name="loop"><condition>$n</condition>
      <scope name="inner"><variables><variable name="n" type="xsd:int"/></variables>
        <faultHandlers><catchAll><empty name="mend"/></catchAll></faultHandlers><empty/></scope></while></if>
</flow>"#;

/// One line for each attachment, from line 2 on.
fn attached(policies: &[(&str, &str)]) -> Fixture {
    let attachments = policies.iter().map(|(path, policy)| {
        let reference =
            format!(r#"<ps:Reference process="s:Shop" path="{path}"><ps:Configuration name="c"/></ps:Reference>"#);
        format!("\n<PolicyAttachment><AppliesTo>{reference}</AppliesTo><Policy>{policy}</Policy></PolicyAttachment>")
    });
    let namespaces = r#"xmlns="http://www.w3.org/ns/ws-policy" xmlns:s="urn:shop" xmlns:ps="http://www.iaas.uni-stuttgart.de/ns/2009/process-space""#;
    let bpel = staffel_bpel::BPEL_NAMESPACE;
    after_start(BODY).file(
        "hints.xml",
        format!(r#"<s:all {namespaces} xmlns:b="{bpel}">{}</s:all>"#, attachments.collect::<String>()),
    )
}

#[test]
fn attachments_and_toml_say_the_same() {
    let toml = r#"
        partners.bank.one_service_only = false
        links.l.probability = 0.25
        [activities]
        pay = { success = 0.9, bytes = { inputVariable = 75, payment = 100 }, requires = [["Region=eu", "Signed"], ["Region=eu", "Transport", "Transport/Tls"]] }
        choose.branches = [0.3, 0.7]
        loop.iterations = 50
        mend.probability = 0.1"#;
    let costs = r#"<ps:VariableAccessCostList><ps:VariableAccessCost VariableName="inputVariable" Cost="75"/><ps:VariableAccessCost VariableName="payment" Cost="100"/></ps:VariableAccessCostList>"#;
    let shared = r#"<Policy xmlns="http://www.w3.org/ns/ws-policy" xmlns:s="urn:shop" xml:id="safe">
        <s:Region>eu</s:Region><ExactlyOne><s:Signed/><s:Transport><Policy><s:Tls/></Policy></s:Transport></ExactlyOne></Policy>"#;
    let attachments = attached(&[
        ("//partnerLink[@name='bank']", "<ps:OneServiceOnly>false</ps:OneServiceOnly>"),
        ("//link", r#"<ps:Probability Value="0.25"/>"#),
        (
            "//process/sequence/flow/invoke[@name='pay']",
            &format!("{costs}<ps:SuccessProbability>0.9</ps:SuccessProbability>"),
        ),
        ("//b:invoke", r#"<PolicyReference URI="policies/shared.xml#safe"/>"#),
        (
            "//if",
            "<ps:ProbabilityList><ps:Probability>0.3</ps:Probability><ps:Probability>0.7</ps:Probability></ps:ProbabilityList>",
        ),
        ("//while", "<ps:NumberOfIterations>50</ps:NumberOfIterations>"),
        ("//catchAll", "<ps:Probability>0.1</ps:Probability>"),
    ]);
    let parameters = |fixture: Fixture| fixture.bundle().processes.remove(0).parameters;
    let from_toml = parameters(after_start(BODY).file("staffel.toml", toml));
    assert_eq!(from_toml.activities.len(), 4);
    assert_eq!(parameters(attachments.file("policies/shared.xml", shared)), from_toml);
}

#[test]
fn a_fixed_node_names_its_domain_by_a_url() {
    let fixed = "<ps:FixedNode><ps:Partition>ps://bank.example</ps:Partition></ps:FixedNode>";
    let process = attached(&[("//scope/variables/variable[@name='n']", fixed)]).bundle().processes.remove(0);
    let (id, parameters) = process.parameters.variables.into_iter().next().unwrap();
    assert_eq!(
        (process.declarations.variables[id].scope.0, parameters.home.unwrap().domain.as_str()),
        (1, "bank.example")
    );
}

#[test]
fn a_plain_name_confines_every_variable_that_has_it() {
    let toml = "variables.n.confined_to = ['a', 'b']\nprocesses.Shop.variables.'inner/n'.confined_to = ['b', 'c']";
    let variables = after_start(BODY).file("staffel.toml", toml).bundle().processes.remove(0).declarations.variables;
    let confined: Vec<_> = variables.into_iter().filter_map(|it| Some((it.name, it.confined_to?.concat()))).collect();
    assert_eq!(confined, [("n".into(), "ab".into()), ("n".into(), "b".into())]);
}

#[test]
fn wrong_parameters_are_reported_where_they_stand() {
    let toml = "variables.odrer.confined_to = ['a']
variables.order = { confined_to = [], confined = 1, bytes = -1 }
activities.pay = { iterations = 2, probability = 1.5, bytes.nothing = 1, home = 'a b' }
activities.choose.branches = [0.7, 0.7]
activities.loop.home = 'b'
links.l = 0.5
partners.bank.requires = 'eu'
processes.Other.home = 'a'";
    let attachments = attached(&[
        ("//while", "<ps:FixedNode>a</ps:FixedNode>"),
        ("//wait", ""),
        ("//links", ""),
        ("//[", ""),
        ("//if", "<ps:Chance/><s:Signed/>"),
        ("//invoke", r##"<PolicyReference URI="#nowhere"/>"##),
        ("//invoke", r##"<Policy xml:id="loop"><PolicyReference URI="#loop"/></Policy>"##),
    ]);
    attachments.file("staffel.toml", toml).finds(expect![[r#"
        hints.xml:3:61: error: the path selects nothing in shop.bpel
          hint: write a path such as //invoke[@name='assess']
        hints.xml:4:61: error: the path selects something that takes no parameters
          hint: write a path such as //invoke[@name='assess']
        hints.xml:5:61: error: the path cannot be evaluated: syntax error at `[`
          hint: write a path such as //invoke[@name='assess']
        hints.xml:6:1: error: a requirement of a service is only for an `invoke` or a partner link
          hint: correct it, or attach it to something else
        hints.xml:6:136: error: <Chance> is no parameter; there are `ConfinedTo`, `ExecutionProbability`, `FixedAssignment`, `FixedNode`, `LinkProbability`, `NumberOfIterations`, `OneServiceOnly`, `Probability`, `ProbabilityList`, `SuccessProbability`, `VariableAccessCost`, `VariableAccessCostList`
          hint: correct it, or attach it to something else
        hints.xml:7:157: error: no policy in the bundle answers to `#nowhere`
          hint: write `FILE`, `FILE#ID`, `#ID`, or the `Name` of a policy
        hints.xml:8:162: error: this policy refers to itself, or has more than 300 operators
          hint: simplify it
        staffel.toml:1:11: error: `odrer` is not among the variables of the bundle
          hint: there are, among others: `inner/n`, `n`, `order`, `payment`, `receipt`
        staffel.toml:2:35: error: `confined_to` must be a list of one or more domains, such as ["bank"]
          hint: correct it, or leave it out
        staffel.toml:2:39: error: `confined` is no setting
          hint: under [variables.NAME] there are `bytes`, `confined_to`, `home`
        staffel.toml:2:61: error: `bytes` must be a number from 0 to 10^12
          hint: correct it, or leave it out
        staffel.toml:3:33: error: `iterations` is only for a loop or an event handler
          hint: correct it, or leave it out
        staffel.toml:3:50: error: `probability` must be a number from 0 to 1
          hint: correct it, or leave it out
        staffel.toml:3:55: error: `bytes` names the unknown variable `nothing`
          hint: correct it, or leave it out
        staffel.toml:3:81: error: `home` is wrong: "a b" cannot name a domain: use up to 63 letters, digits, `-`, `_` and `.`
          hint: correct it, or leave it out
        staffel.toml:4:30: error: `branches` must add up to 1 at most
          hint: correct it, or leave it out
        staffel.toml:5:24: error: `home` is `b` here, but `a` at hints.xml:2
          hint: correct it, or leave it out
        staffel.toml:6:11: error: a table is expected here
          hint: write [links.NAME]
        staffel.toml:7:26: error: `requires` must be a list such as ["eu"], or a list of such lists
          hint: correct it, or leave it out
        staffel.toml:8:11: error: `Other` is not among the processes of the bundle
          hint: there are, among others: `Shop`
        refused
    "#]]);
}
