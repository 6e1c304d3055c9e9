//! A step costs what it touches, whatever the size of its instance.

use staffel_net::{Ending, FIRINGS_PER_STRATUM_MAX, Program};

use crate::fixture::program;
use crate::keeper::{Cost, Keeper};

const BRANCHES: usize = 6000;

fn fan_out(branch: &str) -> Program {
    program(&format!(
        r#"<forEach counterName="i" parallel="yes">{{count 1 {BRANCHES}}}<scope>{branch}</scope></forEach>"#
    ))
}

/// The cost of each stratum that the command leads to.
fn costs(keeper: &mut Keeper, command: &str) -> Vec<Cost> {
    let before = keeper.costs.len();
    assert_eq!(keeper.run(command), "");
    keeper.costs[before..].to_vec()
}

#[test]
fn many_branches_start_and_are_terminated_in_bounded_strata() {
    const BUDGET: usize = 256;
    let program = fan_out("<flow>{call a}{wait PT1S}</flow>");
    let mut keeper = Keeper::new(&program, BUDGET);
    let starting = costs(&mut keeper, "start 7");
    assert_eq!((keeper.calls.len(), keeper.timers.len()), (BRANCHES, BRANCHES));
    let ending = costs(&mut keeper, "refuse a#3000 1");
    assert!(matches!(keeper.ending, Some(Ending::Faulted(_))));
    for cost in starting.iter().chain(&ending) {
        assert!(cost.effects <= BUDGET && cost.bytes_written < 32_000, "{cost:?}");
        assert!(cost.pages_loaded <= 32 && cost.pages_written <= 16, "{cost:?}");
    }
    assert!(starting.len().max(ending.len()) <= 5 * BRANCHES / BUDGET, "strata use their budget");
}

#[test]
fn one_answer_among_many_touches_a_few_tuples() {
    let program = fan_out("<sequence><scope>{call a}</scope>{set n $i}</sequence>");
    let mut keeper = Keeper::new(&program, FIRINGS_PER_STRATUM_MAX);
    keeper.run("start 7");
    for branch in [BRANCHES, BRANCHES / 2, 1] {
        let [cost] = costs(&mut keeper, &format!("answer a#{branch} 1"))[..] else { panic!("one stratum") };
        assert!(cost.pages_loaded <= 2 && cost.pages_written <= 2 && cost.values_loaded <= 2, "{cost:?}");
        assert!(cost.bytes_written < 4000, "{cost:?}");
    }
    assert_eq!(keeper.calls.len(), BRANCHES - 3);
}

#[test]
fn large_values_are_spread_over_strata_like_firings() {
    let program = program(
        r#"{set s 'x'}<while><condition>100000 > string-length($s)</condition>{set s concat($s, $s)}</while>
        <forEach counterName="i" parallel="yes">{count 1 40}<scope>
          <variables><variable name="copy" type="xsd:string"><from>$s</from></variable></variables>{call a}
        </scope></forEach>"#,
    );
    let mut keeper = Keeper::new(&program, 128);
    let costs = costs(&mut keeper, "start 7");
    assert_eq!(keeper.calls.len(), 40);
    assert!(costs.iter().all(|cost| cost.bytes_written < 700_000), "{costs:?}");
}

#[test]
fn a_long_loop_does_not_make_its_instance_grow() {
    let program = program(
        r#"<while><condition>true()</condition><scope><pick>
          <onMessage partnerLink="client" operation="tell" variable="in">{correlate key=join}<empty/></onMessage>
          <onAlarm><for>'PT1S'</for><empty/></onAlarm>
        </pick></scope></while>"#,
    );
    let mut keeper = Keeper::new(&program, FIRINGS_PER_STRATUM_MAX);
    keeper.run("start 7");
    let first = keeper.head.len();
    (0..300).for_each(|_| _ = keeper.run("ring"));
    assert!(keeper.head.len() < first + 16, "from {first} to {} bytes", keeper.head.len());
    assert_eq!(keeper.pages.len(), 1);
}
