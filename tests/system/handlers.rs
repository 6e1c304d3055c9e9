//! Compensation and event handlers on real servers.

use crate::shop::*;
use crate::support::Fleet;

/// More rounds than fit on the instance's first page. Each notes its counter when it is compensated.
fn rounds() -> String {
    let undo = set_text("concat($item.body/s:text, ' ', $i)");
    format!(
        "<forEach counterName='i' parallel='no'>
          <startCounterValue>1</startCounterValue><finalCounterValue>100</finalCounterValue>
          <scope><compensationHandler>{undo}</compensationHandler><empty/></scope>
        </forEach>"
    )
}

#[test]
fn another_worker_compensates_from_the_stored_snapshots() {
    let fleet = Fleet::new();
    let first = fleet.worker();
    first.deploy(&shop(&[OPEN, &rounds(), ADD, "<throw faultName='s:broken'/>"]));
    first.tell("open", 1, "undone");
    fleet.worker().tell("add", 1, ":");
    fleet.await_count("staffel.instances WHERE status = 'faulted'", 1);
    let undone: String = (1..=100).rev().map(|round| format!(" {round}")).collect();
    let text = fleet.column::<String>("SELECT text FROM staffel.variables WHERE name = 'item'");
    assert_eq!(text, [format!("1undone:{undone}")]);
    fleet.assert_nothing_is_left();
}

#[test]
fn an_instance_that_completes_leaves_no_snapshot_behind() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN, &rounds(), ADD]));
    worker.tell("open", 1, "kept");
    fleet.await_count("staffel.variables WHERE name = 'i'", 100);
    worker.tell("add", 1, "!");
    fleet.await_completion(1);
    assert_eq!(fleet.count("staffel.variables WHERE name = 'i'"), 0);
    fleet.assert_nothing_is_left();
}

#[test]
fn an_isolated_event_handler_takes_every_message_once_whether_early_or_at_once() {
    let fleet = Fleet::new();
    let workers = [fleet.worker(), fleet.worker()];
    let note = set_text("concat($item.body/s:text, '+')");
    let listening = format!(
        "<scope><eventHandlers>
          <onEvent partnerLink='client' operation='add' variable='event' element='s:item'>
            <correlations><correlation set='order'/></correlations>
            <scope isolated='yes'><sequence><wait><for>'PT0.01S'</for></wait>{note}</sequence></scope>
          </onEvent>
        </eventHandlers><receive partnerLink='client' operation='close' variable='extra'>
          <correlations><correlation set='order'/></correlations>
        </receive></scope>"
    );
    workers[0].deploy(&shop(&[OPEN, &listening]));
    in_parallel(10, 5, |number| _ = workers[number as usize % 2].tell("add", 1, "early"));
    workers[0].tell("open", 1, "");
    in_parallel(50, 5, |number| _ = workers[number as usize % 2].tell("add", 1, "late"));
    fleet.await_count(&format!("staffel.variables WHERE name = 'item' AND text = '1{}'", "+".repeat(60)), 1);
    assert_eq!(fleet.count("staffel.history WHERE event = 'fired'"), 60);
    assert_eq!(fleet.count("staffel.unmatched"), 0);
}
