//! How speed changes with the format, the fleet, the database and the size of the job. docs/performance.md gives the
//! results. The arguments name parts; with none, all run. It starts its own servers, and Postgres syncs to disk.

#[path = "scaling/archive.rs"]
mod archive;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/common/mod.rs"]
mod common;
#[path = "scaling/growth.rs"]
mod growth;
#[path = "scaling/jobs.rs"]
mod jobs;
#[path = "scaling/lab.rs"]
mod lab;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/faults/rig/mod.rs"]
mod rig;
#[path = "scaling/rules.rs"]
mod rules;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/system/shop/mod.rs"]
mod shop;
#[path = "scaling/smtp_sink.rs"]
mod smtp_sink;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/system/support/mod.rs"]
mod support;
#[path = "scaling/throughput.rs"]
mod throughput;
#[path = "scaling/time.rs"]
mod time;
#[path = "scaling/tuples.rs"]
mod tuples;
#[path = "scaling/variety.rs"]
mod variety;

use lab::Lab;

type Part = (&'static str, fn(&Lab));

const PARTS: [Part; 19] = [
    ("soap", throughput::soap),
    ("workers", throughput::workers),
    ("slow-partner", throughput::slow_partner),
    ("growth", growth::all),
    ("timers", time::timers),
    ("idle", time::idle),
    ("compensation", variety::compensation),
    ("xslt", variety::xslt),
    ("domains", variety::domains),
    ("tuples", tuples::throughput),
    ("keyed-take", tuples::keyed_take),
    ("jobs", jobs::jobs),
    ("rules", rules::beside_calls3),
    ("rules-sizes", rules::sizes),
    ("rules-million", rules::million),
    ("archive", archive::instances),
    ("archive-file", archive::file),
    ("million", throughput::million),
    ("endurance", throughput::endurance),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names = PARTS.map(|(name, _)| name);
    assert!(wanted.iter().all(|it| names.contains(&&**it)), "the parts are {}", names.join(", "));
    let lab = Lab::start();
    for (name, run) in PARTS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("\n{name}");
        run(&lab);
    }
}
