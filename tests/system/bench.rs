//! `staffel bench`. These tests look at what it does to a fleet, and not at the figures.

use crate::support::{Fleet, eventually};

const BRIEFLY: [&str; 4] = ["bench", "--clients=4", "--warm-up=0s", "--time=2s"];

#[test]
fn it_runs_every_workload_on_all_the_workers_and_leaves_nothing() {
    let fleet = Fleet::new();
    let workers = [fleet.worker(), fleet.worker()];
    let [first, second] = workers.each_ref().map(|worker| format!("--worker={}", worker.url("")));
    let figures = workers[0].staffel(&[&BRIEFLY[..], &[&first, &second]].concat()).json();
    for (index, (workload, calls)) in [("calls3", 3), ("fanout", 8), ("signal", 0)].into_iter().enumerate() {
        let figures = &figures[index];
        let shares = figures["calls_by_worker"].as_object().unwrap();
        let made: u64 = shares.values().map(|it| it.as_u64().unwrap()).sum();
        // Each client's last workflow may end too late to count.
        let counted = figures["workflows"].as_u64().unwrap();
        assert!(
            figures["workload"] == workload && (calls * counted..=calls * (counted + 4)).contains(&made),
            "{figures}"
        );
        assert_eq!(shares.len(), if calls > 0 { 2 } else { 0 });
    }
    eventually("its instances are gone", || fleet.count("staffel.instances") == 0);
    assert_eq!(fleet.count("staffel.deployments WHERE status = 'active'"), 0);
    fleet.assert_nothing_is_left();
}

#[test]
fn it_speaks_soap_gives_a_token_when_asked_and_can_keep_its_instances() {
    let fleet = Fleet::new();
    let worker = fleet.worker_with(&[], &[("STAFFEL_PROTECTED_SERVICES", "StaffelBenchSignal")]);
    let printed = worker.staffel(&[&BRIEFLY[..], &["--soap", "--keep"]].concat()).succeed();
    let workloads: Vec<_> = printed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(workloads, ["WORKLOAD", "calls3", "fanout", "signal"]);
    assert_eq!(fleet.count("(SELECT DISTINCT process FROM staffel.instances WHERE status = 'completed') kept"), 3);
    assert_eq!(fleet.count("staffel.controls"), 0);
}

#[test]
fn a_partner_that_the_workers_cannot_reach_is_named_and_nothing_is_parked() {
    let fleet = Fleet::new();
    let worker = fleet.worker_with(&["--resolve", "127.0.0.1="], &[]);
    let error = worker.staffel(&BRIEFLY).fail();
    assert!(error.contains("can every worker reach --partner?"), "{error}");
    assert_eq!(fleet.count("staffel.deployments WHERE status = 'active'"), 0);
    fleet.assert_nothing_is_left();

    let error = worker.staffel(&["bench", "--partner", "0.0.0.0:0"]).fail();
    assert!(error.contains("give --partner an address of this machine"), "{error}");
}
