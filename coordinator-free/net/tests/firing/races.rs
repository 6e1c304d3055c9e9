//! Events that arrive while an instance is between two strata of one burst of work.

use staffel_net::{Ending, Event};

use crate::fixture::program;
use crate::keeper::Keeper;

/// An instance that has come to rest, and from now on stops after every firing.
fn started(program: &staffel_net::Program) -> Keeper<'_> {
    let mut keeper = Keeper::new(program, 1);
    keeper.run("start 7");
    keeper
}

#[test]
fn a_token_is_dead_from_the_moment_of_the_fault() {
    let program = program("<scope>{catchAll}<flow>{call a}{call b}{receive tell}{wait PT1S}</flow></scope>");
    for late in ["answer b 1", "fail b", "tell 1", "ring"] {
        let mut keeper = started(&program);
        keeper.obey("refuse a 1");
        assert_eq!(keeper.obey(late), " (stale)", "{late}");
        keeper.settle();
        assert_eq!(keeper.state(), "= completed in.value=7\n");
    }
}

#[test]
fn an_alarm_that_lost_to_a_message_does_nothing() {
    let program = program(
        r#"<pick><onMessage partnerLink="client" operation="tell" variable="in">{call a}</onMessage>
        <onAlarm><for>'PT1S'</for>{set n 1}</onAlarm></pick>"#,
    );
    let mut keeper = started(&program);
    let (_, alarm) = *keeper.timers.values().next().unwrap();
    keeper.obey("tell 1");
    assert_eq!(keeper.stratum(Event::Due(alarm)), staffel_net::Verdict::Stale);
    keeper.settle();
    assert_eq!(keeper.state(), "a waits for: call\n= running in.value=1\n");
}

#[test]
fn a_receiver_takes_no_foreign_message_while_its_key_is_being_narrowed() {
    let program = program("<flow>{receive tell key=join}<sequence>{receive ask}{reply key=yes}</sequence></flow>");
    let mut keeper = started(&program);
    keeper.obey("ask 1");
    assert!(keeper.news().contains("reply completed"));
    assert_eq!(keeper.obey("tell 2"), " (stale)");
    assert_eq!(keeper.run("tell 1"), "");
    assert_eq!(keeper.ending, Some(Ending::Completed));
}

#[test]
fn an_endless_loop_yields_and_can_be_ended() {
    let program = program("<flow><while><condition>true()</condition><empty/></while>{call a}</flow>");
    let mut keeper = Keeper::new(&program, 50);
    keeper.obey("start 7");
    assert!(keeper.continuation.is_some());
    keeper.run("refuse a 1");
    assert_eq!(keeper.state(), "= faulted in.value=7\n");
}
