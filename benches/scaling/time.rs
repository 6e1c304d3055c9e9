//! Timers, and a worker with nothing to do.

use std::time::{Duration, Instant};
use std::{fs, thread};

use jiff::Timestamp;

use crate::lab::{Lab, median};
use crate::shop::*;

const WAIT: &str = "<wait><until>$item.body/s:text</until></wait>";
const TIMERS: i64 = 100_000;
const TIME_TO_SET_THEM: Duration = Duration::from_secs(35);
const IDLE_TIME: Duration = Duration::from_secs(20);

pub fn timers(lab: &Lab) {
    let fleet = lab.fleet();
    let worker = fleet.worker();
    worker.deploy(&shop(&[ASK, WAIT, ANSWER]));
    let lateness = |delay| {
        let due = Timestamp::now() + Duration::from_millis(delay);
        lab.ask(&worker, &item(0, &due.to_string()).to_string());
        Timestamp::now().duration_since(due).as_secs_f64() * 1e3
    };
    let late: Vec<_> = (1..=16).map(|number| lateness(number * 73)).collect();
    let latest = late.iter().copied().fold(0.0, f64::max);
    println!("an idle fleet replies after a timer with {:.1} ms delay, at most {latest:.1} ms", median(late));

    worker.deploy(&shop(&[OPEN, WAIT]));
    let due = Timestamp::now() + TIME_TO_SET_THEM;
    lab.open_many(&worker, TIMERS, &due.to_string());
    thread::sleep(due.duration_since(Timestamp::now()).try_into().expect("they should all be set before they are due"));
    fleet.await_count("(SELECT FROM staffel.instances WHERE status = 'running' LIMIT 1) running", 0);
    let last = fleet.column::<Timestamp>("SELECT max(ended_at) FROM staffel.instances")[0];
    println!("{TIMERS} timers due at once: the last fired after {:.1} s", last.duration_since(due).as_secs_f64());
}

pub fn idle(lab: &Lab) {
    let fleet = lab.fleet();
    let worker = fleet.worker();
    worker.deploy(&supplied(&[ASK, ORDER, ANSWER], &lab.echo, ""));
    lab.ask(&worker, &item(1, "").to_string());
    let start = || {
        let (start, mut another) = (Instant::now(), fleet.starting_worker(&[], &[]));
        while !another.get("/readyz").try_send().is_ok_and(|response| response.status == 200) {
            thread::sleep(Duration::from_millis(2));
        }
        let time = start.elapsed().as_secs_f64() * 1e3;
        another.signal("TERM");
        another.wait();
        time
    };
    println!("a worker is ready after {:.0} ms", median((0..5).map(|_| start()).collect()));

    let busy = || -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", worker.process_id())).unwrap();
        let statistics = threads.map(|thread| fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap());
        statistics.map(|it| Duration::from_nanos(it.split(' ').next().unwrap().parse().unwrap())).sum()
    };
    // Threads that only helped it to start end after ten seconds.
    thread::sleep(Duration::from_secs(11));
    let before = busy();
    thread::sleep(IDLE_TIME);
    println!("an idle worker takes {:.2}% of a core", 100.0 * (busy() - before).div_duration_f64(IDLE_TIME));
}
