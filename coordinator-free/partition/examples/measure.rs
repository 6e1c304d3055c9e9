//! Reads, places and reports on a generated process over 10 domains: `measure ACTIVITIES SEED`.

#[path = "../src/fixture.rs"]
mod fixture;

use staffel_partition::{Domains, partition, report};

fn main() {
    let number = |index| std::env::args().nth(index).and_then(|it| it.parse().ok()).expect("measure ACTIVITIES SEED");
    let (activities, random): (usize, _) = (number(1), fastrand::Rng::with_seed(number(2) as u64));
    let (sources, domains) =
        fixture::Generator { random, variables: activities.div_ceil(4), domains: 10 }.case(activities);
    let bundle = fixture::read(&sources);
    let placement = partition(&bundle, &domains, 0).expect("every service is offered");
    println!("{:?}", report(&bundle, &domains, &placement).processes[0].split);
}
