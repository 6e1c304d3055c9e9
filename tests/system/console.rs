//! The console, in a browser.

mod actions;
mod archive;
mod browser;
mod keyboard;
mod looking;
mod operator;
mod outage;
mod queues;
mod safety;

use crate::shop::*;
use crate::support::{Fleet, Worker, free_port};

/// A shop whose supplier is at that URL, and whose calls park at their first failure.
fn impatient_shop(activities: &[&str], url: &str) -> (Fleet, Worker) {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&supplied(activities, url, "retry_for = \"0s\""));
    (fleet, worker)
}

/// A shop with that many instances, whose ids count from 1, parked at `order` because the supplier is down.
fn parked_shop(activities: &[&str], instances: i64) -> (Fleet, Worker) {
    let (fleet, worker) = impatient_shop(activities, &format!("http://127.0.0.1:{}/orders", free_port()));
    in_parallel(instances, 4, |index| _ = worker.tell("open", index + 1, "tea"));
    fleet.await_count("staffel.poisoned", instances);
    (fleet, worker)
}

/// The id of the instance whose item has that id.
fn instance_of(fleet: &Fleet, item: i64) -> String {
    let has_id = format!("name = 'item' AND (xpath('/*/*[1]/text()', value))[1]::text = '{item}'");
    fleet.column(&format!("SELECT instance_id::text FROM staffel.variables WHERE {has_id}")).remove(0)
}

fn parked_call_of(fleet: &Fleet, item: i64) -> String {
    let instance = instance_of(fleet, item);
    fleet.column(&format!("SELECT id::text FROM staffel.poisoned WHERE instance_id = '{instance}'")).remove(0)
}

fn only_message(fleet: &Fleet) -> String {
    fleet.await_count("staffel.unmatched", 1);
    fleet.column("SELECT id::text FROM staffel.unmatched").remove(0)
}
