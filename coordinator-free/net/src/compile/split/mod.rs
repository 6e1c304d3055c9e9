//! What a net needs beyond its homes to run in several domains.

mod anchors;
mod concurrency;
mod graph;
mod routes;
mod viewers;

use staffel_bpel::model::{Position, Process};
use staffel_bpel::placement::{DomainId, ProcessHomes};

use self::concurrency::Concurrency;
use self::graph::Graph;
use super::uses::{self, Use};
use crate::Net;

pub use viewers::{breaches, in_one_domain};

/// `positions` are by activity.
pub fn plan(net: &mut Net, process: &Process, homes: &ProcessHomes, positions: &[Position], here: DomainId) {
    let graph = Graph::of(net);
    anchors::settle(net, &graph);
    // What can never fire uses nothing.
    let uses = net.place_ids().map(|place| if graph.reaches(place) { uses::of(place, net) } else { Vec::new() });
    let uses: Vec<Vec<Use>> = uses.collect();
    routes::plan(net, &graph, &uses, &Concurrency::of(process, positions), (homes, positions), here);
    viewers::survey(net, &graph, &uses);
}
