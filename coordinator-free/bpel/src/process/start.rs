//! The rules for the activities that create an instance (section 10.4).

use petgraph::visit::{Dfs, VisitMap};

use super::outline::{Edge, Outline, Role, beginning};
use crate::model::{CorrelationSetId, Inbound, Initiate};
use crate::source::Element;

/// A message that creates an instance.
pub struct Start<'a> {
    activity: Element<'a>,
    /// The `receive` again, or an `onMessage` of the `pick`.
    message: Element<'a>,
    correlations: Vec<(CorrelationSetId, Initiate)>,
}

impl<'a> Start<'a> {
    pub fn new(activity: Element<'a>, message: Element<'a>, inbound: &Inbound) -> Start<'a> {
        Start { activity, message, correlations: inbound.correlations.iter().map(|it| (it.set, it.initiate)).collect() }
    }

    fn initiate(&self, set: CorrelationSetId) -> Option<Initiate> {
        self.correlations.iter().find(|(own, _)| *own == set).map(|(_, initiate)| *initiate)
    }
}

pub fn check(process: Element, outline: &Outline, links: &[Edge], starts: &[Start]) {
    if !outline.nodes.iter().any(|node| node.role == Role::Start) {
        process
            .error("nothing starts this process")
            .rule("SA00015")
            .hint("begin it with a <receive> or <pick> that has `createInstance=\"yes\"`");
        return;
    }
    check_order(outline, links);
    if starts.iter().any(|start| start.activity != starts[0].activity) {
        check_rendezvous(starts);
    }
}

/// Start activities wait for nothing, and all that does any work waits for one of them.
fn check_order(outline: &Outline, links: &[Edge]) {
    let graph = outline.precedence(links);
    let mut search = Dfs::empty(&graph);
    let starts = (0..outline.nodes.len()).filter(|&node| outline.nodes[node].role == Role::Start);
    search.stack.extend(starts.flat_map(|start| graph.neighbors(beginning(start))));
    while search.next(&graph).is_some() {}
    let follows_a_start = |node: usize| search.discovered.is_visited(&beginning(node));
    let is_early = |node: usize| matches!(outline.nodes[node].role, Role::Loop | Role::Other) && !follows_a_start(node);

    for (index, node) in outline.nodes.iter().enumerate() {
        let element = node.element;
        if node.role == Role::Start && follows_a_start(index) {
            element
                .at("createInstance")
                .error(format!("this {element} cannot create the instance, because it follows another start activity"))
                .rule("SA00056")
                .hint("remove `createInstance`, or put the start activities side by side in a <flow>");
        } else if is_early(index) && !outline.ancestors(index).any(is_early) {
            element
                .error(format!("this {element} could run before a message has created the instance"))
                .rule("SA00056")
                .hint("put it after a start activity, in a <sequence> or by a link");
        }
    }
}

/// The messages for several start activities must be able to find the same instance.
fn check_rendezvous(starts: &[Start]) {
    let hint = "give all start activities a common correlation set, with `initiate=\"join\"`";
    let sets = starts[0].correlations.iter().map(|(set, _)| *set);
    let shared: Vec<_> = sets.filter(|set| starts.iter().all(|start| start.initiate(*set).is_some())).collect();
    if shared.is_empty() {
        starts[0].activity.error("the start activities share no correlation set").rule("SA00057").hint(hint);
    }
    for start in starts.iter().filter(|start| shared.iter().any(|set| start.initiate(*set) != Some(Initiate::Join))) {
        let message = "this does not `join` a correlation set that the start activities share";
        start.message.error(message).rule("SA00057").hint(hint);
    }
}
