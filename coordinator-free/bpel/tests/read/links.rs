use expect_test::expect;

use crate::fixture::{Fixture, after_start};

/// A flow with these links, in which `[a>` marks the source of `a` and `>a]` its target.
fn flow(names: &str, branches: &str) -> Fixture {
    let (mut links, mut branches) = (String::new(), branches.to_owned());
    for name in names.split_whitespace() {
        links += &format!(r#"<link name="{name}"/>"#);
        branches = branches
            .replace(&format!("[{name}>"), &format!(r#"<sources><source linkName="{name}"/></sources>"#))
            .replace(&format!(">{name}]"), &format!(r#"<targets><target linkName="{name}"/></targets>"#));
    }
    let branches = branches.replace("</sources><sources>", "").replace("</targets><targets>", "");
    after_start(&format!("<flow><links>{links}</links>{branches}</flow>"))
}

const SOURCE: &str = "<empty>[a></empty>";
const TARGET: &str = "<empty>>a]</empty>";

#[test]
fn a_link_has_one_source_and_one_target() {
    flow("a a", &format!("{SOURCE}{TARGET}")).breaks(&["SA00064"]);
    flow("", r#"<empty><sources><source linkName="a"/></sources></empty>"#).breaks(&["SA00065"]);
    flow("a", SOURCE).breaks(&["SA00066"]);
    flow("a", &format!("{SOURCE}{TARGET}{TARGET}")).breaks(&["SA00066"]);
    flow("a b", "<empty>[a>[b></empty><empty>>a]>b]</empty>").breaks(&["SA00067"]);
    flow("a", &format!("<empty>[a>[a></empty>{TARGET}")).breaks(&["SA00068"]);
    flow("a", &format!("{SOURCE}<empty>>a]>a]</empty>")).breaks(&["SA00069"]);
}

#[test]
fn boundaries() {
    let in_scope = |open: &str, inside: &str, close: &str| format!("<scope>{open}{inside}{close}<empty/></scope>");
    let in_catch = |inside: &str| in_scope("<faultHandlers><catchAll>", inside, "</catchAll></faultHandlers>");
    flow("a", &format!("<while><condition>true()</condition>{SOURCE}</while>{TARGET}")).breaks(&["SA00070"]);
    flow("a", &format!("<while>[a><condition>true()</condition><empty/></while>{TARGET}")).bundle();
    flow("a", &(in_scope("<compensationHandler>", SOURCE, "</compensationHandler>") + TARGET)).breaks(&["SA00070"]);
    let alarm = "<eventHandlers><onAlarm><for>'P1D'</for><scope>";
    flow("a", &(in_scope(alarm, SOURCE, "</scope></onAlarm></eventHandlers>") + TARGET)).breaks(&["SA00070"]);
    flow("a", &(in_scope("<terminationHandler>", TARGET, "</terminationHandler>") + SOURCE)).breaks(&["SA00071"]);
    flow("a", &(in_catch(TARGET) + SOURCE)).breaks(&["SA00071"]);
    flow("a", &(in_catch(SOURCE) + TARGET)).bundle();
    flow("a", &in_catch(SOURCE).replace("<empty/>", TARGET)).breaks(&["SA00072", "SA00071"]);
}

#[test]
fn cycles() {
    flow("a", "<empty>[a>>a]</empty>").breaks(&["SA00072"]);
    flow("a", &format!("<sequence>{TARGET}{SOURCE}</sequence>")).breaks(&["SA00072"]);
    flow("a", &format!("<sequence>[a>{TARGET}</sequence>")).breaks(&["SA00072"]);
    flow("a", &format!("<sequence>>a]{SOURCE}</sequence>")).breaks(&["SA00072"]);
    let there_and_back = "<P><sequence><empty>[a></empty><empty>>b]</empty></sequence></P><P><empty>>a][b></empty></P>";
    flow("a b", &there_and_back.replace("P>", "flow>")).bundle();
    flow("a b", &there_and_back.replace("P>", "scope>")).breaks(&["SA00082"]);
}

#[test]
fn a_cycle_names_its_own_links() {
    flow("a b c", "<empty>[a>[c>>b]</empty><empty>>a][b></empty><empty>>c]</empty>").finds(expect![[r#"
        shop.bpel:18:18: error[SA00072]: activities wait for one another in a cycle, through the links `a`, `b`
          hint: remove one of these links, or turn it round
        refused
    "#]]);
}

#[test]
fn a_join_condition_sees_only_its_links() {
    let joined = |condition: &str| {
        let targets = format!(r#"<targets><joinCondition>{condition}</joinCondition><target linkName="a"/></targets>"#);
        flow("a", &format!("{SOURCE}<empty>{targets}</empty>"))
    };
    joined("not($a)").bundle();
    joined("bpel:getLinkStatus('a')").bundle();
    joined("bpel:getLinkStatus('n')").breaks(&["SA00073"]);
    joined("$a and $n").breaks(&["SA00073"]);
    joined("bpel:getVariableProperty('order', 's:id')").breaks(&["SA00028"]);
}
