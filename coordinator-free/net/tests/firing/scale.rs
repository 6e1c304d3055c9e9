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

const UNDOABLE: &str = "<scope>{local mine $n}{undo undo}{set n $n + 1}</scope>";

fn repeat(rounds: usize, body: &str) -> String {
    format!("{{set n 0}}<while><condition>{rounds} > $n</condition>{body}</while>")
}

#[test]
fn installed_handlers_make_no_step_dearer_and_all_are_run() {
    let program = program(&format!("{}{{call a}}{{call b}}", repeat(BRANCHES, UNDOABLE)));
    let mut keeper = Keeper::new(&program, 256);
    let installing = costs(&mut keeper, "start 7");
    let [cost] = costs(&mut keeper, "answer a 1")[..] else { panic!("one stratum") };
    assert!(cost.pages_loaded == 0 && cost.bytes_written < 4000, "{cost:?}");
    for cost in installing.iter().chain(&costs(&mut keeper, "refuse b 1")) {
        assert!(cost.pages_loaded <= 8 && cost.bytes_written < 16_000, "{cost:?}");
    }
    assert_eq!(keeper.history.iter().filter(|record| record.event == "compensated").count(), BRANCHES);
}

#[test]
fn nothing_is_kept_for_scopes_that_nobody_can_compensate() {
    let endless = repeat(500, &format!("<sequence>{UNDOABLE}{{wait PT1S}}</sequence>"));
    let finite = repeat(500, UNDOABLE);
    for body in [
        format!("<scope>{{catchAll}}{{undo other}}<sequence>{endless}</sequence></scope>"),
        format!("<scope>{{undo other}}<sequence>{finite}</sequence></scope>{{wait PT1S}}"),
        format!("<scope>{{catchAll}}{{undo other}}<scope><sequence>{finite}</sequence></scope></scope>{{wait PT1S}}"),
        repeat(500, "<scope>{local mine $n}<sequence>{set n $n + 1}{wait PT1S}</sequence></scope>"),
    ] {
        let program = program(&body);
        let mut keeper = Keeper::new(&program, 256);
        keeper.run("start 7");
        while keeper.timers.len() == 1 && keeper.now.as_second() < 100 {
            assert!(keeper.pages.len() <= 1 && keeper.values.len() <= 3, "{body}");
            keeper.run("ring");
        }
        assert!(keeper.now.as_second() > 0, "{body}");
    }
}

#[test]
fn many_runs_of_an_isolated_event_handler_wait_and_end_in_bounded_strata() {
    const RUNS: usize = 1500;
    let program = program(
        r#"{set n 0}<scope><eventHandlers>
          <onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
            <scope isolated="yes"><sequence>{call a}{set n $n + $v.value}</sequence></scope>
          </onEvent>
        </eventHandlers>{wait PT1S}</scope>"#,
    );
    let mut keeper = Keeper::new(&program, 256);
    keeper.run("start 7");
    (0..RUNS).for_each(|run| _ = keeper.run(&format!("tell {run}")));
    (0..100).for_each(|_| _ = keeper.run("answer a 1"));
    assert!(keeper.costs.iter().all(|cost| cost.pages_loaded <= 6 && cost.bytes_written < 12_000));
    let ending = costs(&mut keeper, "refuse a 1");
    assert!(ending.iter().all(|cost| cost.pages_loaded <= 256 && cost.bytes_written < 32_000), "{ending:?}");
    assert_eq!(keeper.state(), "= faulted in.value=7 out.value=1 n=4950\n");
}

#[test]
fn a_stratum_that_is_late_takes_one_step_and_leaves_the_rest() {
    let program = program(&"<empty/>".repeat(20));
    let strata = |is_late| {
        let mut keeper = Keeper::new(&program, FIRINGS_PER_STRATUM_MAX);
        keeper.is_late = is_late;
        let strata = costs(&mut keeper, "start 7").len();
        assert_eq!(keeper.ending, Some(Ending::Completed));
        strata
    };
    // The receive, each empty, and the end of the process.
    assert_eq!((strata(|| false), strata(|| true)), (1, 22));
}
