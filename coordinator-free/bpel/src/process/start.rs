//! The rules for the activities that create an instance (section 10.4).

use petgraph::visit::{Dfs, VisitMap};

use super::outline::{Edge, Outline, Role, beginning};
use crate::model::{Activity, ActivityKind, CorrelationSetId, Inbound, Initiate, Position, Scope};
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

pub fn check(process: Element, outline: &Outline, links: &[Edge], starts: &[Start], scope: &mut Scope) {
    if !outline.nodes.iter().any(|node| node.role == Role::Start) {
        process
            .error("nothing starts this process")
            .rule("SA00015")
            .hint("begin it with a <receive> or <pick> that has `createInstance=\"yes\"`");
        return;
    }
    let late = check_order(outline, links);
    scope.activities_mut().for_each(|activity| demote(activity, &late));
    let starts: Vec<&Start> = starts.iter().filter(|start| !late.contains(&start.activity.position())).collect();
    if starts.iter().any(|start| start.activity != starts[0].activity) {
        check_rendezvous(&starts);
    }
    let with_starts = (0..outline.nodes.len()).filter(|&node| outline.nodes[node].role == Role::Start);
    for around in with_starts.flat_map(|start| outline.ancestors(start)) {
        let variables = outline.nodes[around].element.listed("variables", "variable");
        variables.filter_map(|variable| variable.child("from")).for_each(check_idempotent);
    }
}

/// What is initialised before the instance exists must come out the same each time (section 8.1).
fn check_idempotent(from: Element) {
    let expression = from.child("query").unwrap_or(from).text();
    let unquoted = expression.split(['"', '\'']).step_by(2);
    let called = unquoted.flat_map(|text| text.split_inclusive('(').filter_map(|piece| piece.strip_suffix('(')));
    let names =
        called.filter_map(|before| before.trim_end().rsplit(|it: char| !it.is_alphanumeric() && it != '-').next());
    for name in names.filter(|name| ["current-date", "current-dateTime", "current-time"].contains(name)) {
        from.breach(format!("`{name}` gives another value each time, so it cannot be used around a start activity"))
            .rule("SA00026");
    }
}

/// A start activity that follows another only receives. Its message is kept until the instance asks for it.
fn demote(activity: &mut Activity, late: &[Position]) {
    if let ActivityKind::Receive { create_instance, .. } | ActivityKind::Pick { create_instance, .. } =
        &mut activity.kind
    {
        *create_instance &= !late.contains(&activity.position);
    }
    activity.kind.activities_mut().into_iter().for_each(|inner| demote(inner, late));
}

/// Start activities wait for nothing, and all that does any work waits for one of them. Gives those that do wait.
fn check_order(outline: &Outline, links: &[Edge]) -> Vec<Position> {
    let graph = outline.precedence(links);
    let mut search = Dfs::empty(&graph);
    let starts = (0..outline.nodes.len()).filter(|&node| outline.nodes[node].role == Role::Start);
    search.stack.extend(starts.flat_map(|start| graph.neighbors(beginning(start))));
    while search.next(&graph).is_some() {}
    let follows_a_start = |node: usize| search.discovered.is_visited(&beginning(node));
    let is_early = |node: usize| matches!(outline.nodes[node].role, Role::Loop | Role::Other) && !follows_a_start(node);

    let mut late = Vec::new();
    for (index, node) in outline.nodes.iter().enumerate() {
        let element = node.element;
        if node.role == Role::Start && follows_a_start(index) {
            late.push(element.position());
            element
                .at("createInstance")
                .breach(format!("this {element} cannot create the instance, because it follows another start activity"))
                .rule("SA00056")
                .hint("remove `createInstance`, or put the start activities side by side in a <flow>");
        } else if is_early(index) && !outline.ancestors(index).any(is_early) {
            let message = format!("this {element} could run before a message has created the instance");
            // These two cannot keep the message from its start activity.
            if ["assign", "empty"].contains(&element.tag()) { element.breach(message) } else { element.error(message) }
                .rule("SA00056")
                .hint("put it after a start activity, in a <sequence> or by a link");
        }
    }
    late
}

/// The messages for several start activities must be able to find the same instance.
fn check_rendezvous(starts: &[&Start]) {
    let hint = "give all start activities a common correlation set, with `initiate=\"join\"`";
    let sets = starts[0].correlations.iter().map(|(set, _)| *set);
    let shared: Vec<_> = sets.filter(|set| starts.iter().all(|start| start.initiate(*set).is_some())).collect();
    if shared.is_empty() {
        starts[0].activity.breach("the start activities share no correlation set").rule("SA00057").hint(hint);
    }
    for start in starts.iter().filter(|start| shared.iter().any(|set| start.initiate(*set) != Some(Initiate::Join))) {
        let message = "this does not `join` a correlation set that the start activities share";
        start.message.breach(message).rule("SA00057").hint(hint);
    }
}
