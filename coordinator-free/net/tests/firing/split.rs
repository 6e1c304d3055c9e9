//! Which domains a split process needs, and what they are sent.

use staffel_bpel::model::VariableId;
use staffel_bpel::placement::DomainId;
use staffel_net::{Ending, FIRINGS_PER_STRATUM_MAX, Program};

use crate::federation::{DOMAINS, Federation, fragments, skeleton};
use crate::fixture;
use crate::random_process::Dice;

const A: usize = 0;
const B: usize = 1;
const C: usize = 2;

/// `homes` is a list such as `first=b set:n=c`, with `:` for a space in a name.
fn split(body: &str, homes: &str) -> Vec<Program> {
    let homes: Vec<_> = homes.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    let home = |key: &str| homes.iter().find(|(named, _)| *named == key.replace(' ', ":")).map(|(_, home)| *home);
    fragments(&fixture::bundle(body), |key| DOMAINS.into_iter().find(|domain| Some(*domain) == home(key))).0
}

fn started<'p>(fragments: &'p [Program], command: &str) -> Federation<'p> {
    let mut federation = Federation::new(fragments, FIRINGS_PER_STRATUM_MAX);
    federation.run(A, command);
    federation
}

/// The parcels so far, or those of them that hold a text.
fn routes(federation: &Federation, text: &str) -> String {
    let holding = federation.traffic.iter().filter(|(.., bytes)| String::from_utf8_lossy(bytes).contains(text));
    Vec::from_iter(holding.map(|(from, to, _)| format!("{}{}", DOMAINS[*from], DOMAINS[*to]))).join(" ")
}

fn pass(name: &str) -> String {
    format!(r#"<invoke name="{name}" partnerLink="partner" operation="call" inputVariable="in" outputVariable="in"/>"#)
}

#[test]
fn a_chain_hands_its_document_from_site_to_site() {
    let fragments = split(&(pass("first") + &pass("second")), "first=b second=c P=c");
    let mut federation = started(&fragments, "start 111111");
    federation.run(B, "answer first 222222");
    federation.run(C, "answer second 333333");
    assert!(federation.has_ended());
    assert_eq!(
        ["", "111111", "222222", "333333"].map(|text| routes(&federation, text)),
        ["ab bc ca cb", "ab", "bc", ""]
    );
}

#[test]
fn a_value_goes_past_the_domain_that_does_not_use_it() {
    let fragments = split("{do between}{call last}", "between=b last=c");
    assert_eq!(routes(&started(&fragments, "start 111111"), "111111"), "ac");
}

#[test]
fn a_value_stays_until_the_branch_that_needs_it_is_taken() {
    let body = "{do between}<if><condition>$in.value > 200000</condition>{call rare}</if>";
    let fragments = split(body, "between=b rare=c");
    assert_eq!(routes(&started(&fragments, "start 111111"), "111111"), "");
    assert_eq!(routes(&started(&fragments, "start 222222"), "222222"), "ac");
}

#[test]
fn a_variable_s_home_gets_its_last_value() {
    let fragments = split("{set n 1}{set n 123456}", "n=c");
    let federation = started(&fragments, "start 7");
    assert_eq!(federation.keepers[C].state(), "= completed n=123456\n");
}

#[test]
fn branches_go_on_while_a_domain_that_they_do_not_need_is_down() {
    let body = "<flow>{call slow}<scope name='s'>{catchAll}<sequence>{call quick}{throw t:f}</sequence></scope></flow>";
    let fragments = split(body, "slow=b quick=c throw=d handler=c");
    let mut federation = Federation::new(&fragments, FIRINGS_PER_STRATUM_MAX);
    federation.down = Some(B);
    federation.run(A, "start 7");
    federation.run(C, "answer quick 1");
    assert!(federation.keepers[C].news().contains("handler completed"));
    federation.down = None;
    federation.settle(&mut Dice(0));
    federation.run(B, "answer slow 2");
    assert!(federation.has_ended());
}

#[test]
fn a_fault_does_not_wait_for_a_domain_that_its_token_has_left() {
    let fragments = split("<scope>{catchAll}<sequence>{do early}{call late}</sequence></scope>", "early=b late=c");
    let mut federation = started(&fragments, "start 7");
    federation.down = Some(B);
    federation.run(C, "refuse late 1");
    assert_eq!(federation.keepers[A].ending, Some(Ending::Completed));
}

#[test]
fn a_handler_waits_until_every_branch_is_known_to_be_dead() {
    let fragments = split("<scope>{catchAll}<flow>{call x}{call y}</flow></scope>", "x=b y=c");
    let mut federation = started(&fragments, "start 7");
    federation.down = Some(B);
    federation.run(C, "refuse y 1");
    assert!(!federation.keepers[A].news().contains("caught"));
    federation.down = None;
    federation.settle(&mut Dice(0));
    assert!(federation.has_ended() && federation.keepers[B].news().contains("x terminated"));
}

#[test]
fn a_dead_path_does_not_visit_the_domain_of_what_it_skips() {
    let body = r#"<flow suppressJoinFailure="yes">{links l m}<empty>{then !l}</empty>
        <empty name="skipped">{after l}{then m}</empty><empty name="too">{after m}</empty></flow>"#;
    let fragments = split(body, "skipped=b too=c");
    let federation = started(&fragments, "start 7");
    assert!(federation.has_ended() && federation.traffic.is_empty());
}

#[test]
fn a_scope_misses_the_reply_to_a_request_that_is_open_in_another_domain() {
    let body = r#"<sequence>{start start}<scope name="outer">{catchAll}<scope name="inner">
        <messageExchanges><messageExchange name="x"/></messageExchanges>
        <receive partnerLink="client" operation="ask" variable="in" messageExchange="x"/></scope></scope></sequence>"#;
    let fragments = split(body, "outer=b inner=c P=d");
    let mut federation = started(&fragments, "start 7");
    federation.run(A, "ask 8");
    assert_eq!(federation.keepers[A].ending, Some(Ending::Completed));
    assert!(federation.keepers[A].news().contains("caller 8 gets fault missingReply"));
    assert_eq!(federation.keepers[B].news().matches("caught: missingReply").count(), 1);
}

#[test]
fn a_waiting_receive_learns_of_a_set_that_another_domain_initiates() {
    let body = r#"<scope><eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
        {correlate key=no}<scope>{do heard}</scope></onEvent></eventHandlers>
        <invoke name="x" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
        <correlations><correlation set="key" initiate="yes" pattern="request"/></correlations></invoke></scope>"#;
    let fragments = split(body, "x=b");
    let mut federation = started(&fragments, "start 7");
    assert_eq!(federation.keepers[A].obey("tell 8"), " (no taker)");
    federation.run(A, "tell 7");
    federation.run(B, "answer x 1");
    assert!(federation.has_ended() && federation.keepers[A].news().contains("heard completed"));
}

#[test]
fn an_exit_ends_the_instance_wherever_it_has_got_to() {
    let body = "<sequence>{start ask}<flow><sequence>{do on}{call far}</sequence><exit name='out'/></flow></sequence>";
    let fragments = split(body, "on=b far=c out=d");
    for seed in 0..40 {
        let mut federation = Federation::new(&fragments, FIRINGS_PER_STRATUM_MAX);
        federation.keepers[A].obey("ask 7");
        federation.settle(&mut Dice(seed));
        assert!(federation.has_ended() && federation.keepers[A].news().contains("gets fault processTerminated"));
    }
}

#[test]
fn no_step_grows_with_the_number_of_branches_that_want_one_variable() {
    let body = |branches| {
        format!(
            r#"{{set n 0}}<forEach counterName="i" parallel="yes">{{count 1 {branches}}}
            <scope name="s"><sequence>{{set n $n + 1}}{{set n $n + $i}}</sequence></scope></forEach>"#
        )
    };
    let [few, many] = [150, 1500].map(|branches: u32| {
        let fragments = split(&body(branches), "s=b n=c set:n#3=d");
        let mut federation = Federation::new(&fragments, 64);
        federation.run(A, "start 7");
        assert_eq!(federation.keepers[C].state(), format!("= completed n={}\n", branches * (branches + 3) / 2));
        federation.keepers.iter().flat_map(|keeper| &keeper.costs).map(|cost| cost.bytes_written).sum::<usize>()
    });
    assert!(many < 12 * few, "{few} bytes, and then {many}");
}

#[test]
fn a_message_is_given_back_if_the_instance_exits_while_it_waits_for_a_loan() {
    let body =
        "<flow>{receive ask}<sequence>{call x}{set in.value 1}</sequence><sequence>{call y}<exit/></sequence></flow>";
    let fragments = split(body, "set:in.value=b in=b");
    let mut federation = started(&fragments, "start 7");
    federation.down = Some(B);
    federation.run(A, "ask 8");
    assert!(federation.keepers[A].state().contains("ask waits for: variable"));
    federation.run(A, "answer y 1");
    assert_eq!(federation.keepers[A].given_back.len(), 1);
}

#[test]
fn a_skeleton_changes_with_a_place_or_a_home() {
    let of = |body: &str, homes| skeleton(&split(&format!("<sequence>{{start ask}}{body}</sequence>"), homes)[A]);
    assert_ne!(of("<empty name='e'/>", "e=b"), of("<empty name='e'/>", "e=c"));
    assert_ne!(of("<empty name='e'/>", ""), of("<empty name='e'/><empty/>", ""));
}

#[test]
fn a_confined_variable_is_kept_from_other_domains_even_in_an_explanation() {
    let mut bundle =
        fixture::bundle("<sequence>{start ask}{set s 'sesame'}<wait name='w'><for>$s</for></wait></sequence>");
    let variables = &mut bundle.processes[0].declarations.variables;
    variables.iter_mut().find(|variable| variable.name == "s").unwrap().confined_to =
        Some(vec!["b".into(), "c".into()]);
    let place = |keys: [&'static str; 2]| {
        move |key: &str| ["b", "c"].into_iter().zip(keys).find(|it| it.1 == key).map(|it| it.0)
    };

    let (fragments, placement) = fragments(&bundle, place(["set s", "w"]));
    let mut federation = started(&fragments, "ask 7");
    assert!(federation.keepers[A].news().contains("caller 7 gets fault invalidExpressionValue"));
    assert!(federation.keepers[C].news().contains(r#"gives "sesame""#));
    assert_eq!(routes(&federation, "sesame"), "bc");

    for (table, key, reason) in [(0, "w", "`w` uses it there"), (1, "s", "it has its home there")] {
        let mut placement = placement.clone();
        let process = placement.processes.get_mut("P").unwrap();
        [&mut process.activities, &mut process.variables][table].insert(key.into(), "d".into());
        let refusals =
            staffel_net::compile(bundle.clone(), &placement.resolve(&bundle).unwrap(), DomainId(0)).unwrap_err();
        assert!(
            refusals[0].message.contains(&format!("confined to b, c, but d would see it: {reason}")),
            "{refusals:?}"
        );
    }
}

#[test]
fn branches_that_never_wait_stop_at_the_completion_condition_as_in_one_domain() {
    let body = r#"{set n 0}<forEach counterName="i" parallel="yes">{count 1 9}
        <completionCondition><branches>2</branches></completionCondition><scope>{set n $n + $i}</scope></forEach>"#;
    let fragments = split(body, "set:n#2=b");
    assert!(started(&fragments, "start 7").keepers[B].state().ends_with(" n=3\n"));
}

#[test]
fn no_event_handler_runs_before_the_first_steps_of_its_scope_are_over() {
    let body = "<scope><eventHandlers><onAlarm><for>'PT0S'</for><scope>{set n $n + 1}</scope></onAlarm></eventHandlers>
        <sequence>{do far}{set n 1}{call x}</sequence></scope>";
    let fragments = split(body, "far=b");
    let mut federation = Federation::new(&fragments, FIRINGS_PER_STRATUM_MAX);
    federation.keepers[A].obey("start 7");
    assert!(!federation.ring());
    federation.settle(&mut Dice(0));
    assert!(federation.ring() && federation.keepers[A].state().ends_with(" n=2\n"));
}

#[test]
fn a_message_is_given_back_if_another_domain_has_just_given_its_set_other_values() {
    let body = r#"<flow><invoke name="x" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
        <correlations><correlation set="key" initiate="join" pattern="response"/></correlations></invoke>
        <receive partnerLink="client" operation="pair" variable="pair">{correlate key=join}</receive></flow>"#;
    let fragments = split(body, "x=b");
    let mut federation = started(&fragments, "start 7");
    federation.keepers[B].obey("answer x 1");
    federation.run(A, "pair 2 stranger");
    assert_eq!(federation.keepers[A].given_back.len(), 1);
    federation.run(A, "pair 1 friend");
    assert!(federation.keepers[A].state().contains("= completed in.value=7 pair.value=1 pair.other=friend"));
}

#[test]
fn an_alarm_reads_its_time_before_the_body_changes_it() {
    let body =
        "{set s 'PT1S'}<scope><eventHandlers><onAlarm><for>$s</for><scope><empty/></scope></onAlarm></eventHandlers>
        <sequence>{set s 'PT1H'}{call x}</sequence></scope>";
    let fragments = split(body, "onAlarm:1=b");
    assert!(started(&fragments, "start 7").keepers[B].news().contains("timer at 1s"));
}

#[test]
fn a_fault_s_data_goes_only_to_domains_that_are_said_to_see_its_variable() {
    let body = r#"<sequence>{start ask}<scope name="outer">{catchAll}<scope name="inner"><eventHandlers><onAlarm><for>'PT1S'</for>
        <scope name="run"><flow name="f"><sequence>{set out.value 4000 + 242}<throw name="t" faultName="t:f" faultVariable="out"/>
        </sequence></flow></scope></onAlarm></eventHandlers>{call x}</scope></scope>{reply}</sequence>"#;
    let bundle = fixture::bundle(body);
    let out = bundle.processes[0].declarations.variables.iter().position(|variable| variable.name == "out").unwrap();
    for key in ["P", "outer", "inner", "onAlarm:1", "run", "f", "t"] {
        let (fragments, _) = fragments(&bundle, |other| Some(if other == key { "b" } else { "a" }));
        let mut federation = started(&fragments, "ask 7");
        assert!(federation.ring());
        federation.settle(&mut Dice(0));
        let is_told = fragments[A].seen_by(&fragments[A].nets[0], VariableId(out as u32)).contains(&DomainId(1));
        assert!(federation.has_ended() && (is_told || !routes(&federation, "4242").contains("ab")), "{key}");
    }
}

#[test]
fn an_alarm_waits_for_the_decision_on_a_message_that_came_before_it() {
    let body = r#"<flow><invoke name="x" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
        <correlations><correlation set="key" initiate="join" pattern="response"/></correlations></invoke>
        <scope><pick><onMessage partnerLink="client" operation="pair" variable="pair">{correlate key=join}{do took}</onMessage>
        <onAlarm><for>'PT1S'</for>{do rang}</onAlarm></pick></scope></flow>"#;
    let fragments = split(body, "x=b");
    for (message, winner) in [("pair 1 friend", "took completed"), ("pair 2 stranger", "rang completed")] {
        let mut federation = started(&fragments, "start 7");
        federation.keepers[B].obey("answer x 1");
        federation.keepers[A].obey(message);
        assert!(federation.ring());
        federation.settle(&mut Dice(0));
        assert!(federation.has_ended() && federation.keepers[A].news().contains(winner), "{message}");
    }
}
