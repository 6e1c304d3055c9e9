//! How often each node ran: as the history tells, or as follows from that.

use std::collections::{BTreeSet, HashMap};

use staffel_bpel::model::ActivityKind;
use staffel_bpel::placement::Subject;

use super::{History, StepCount};
use crate::tree::{Role, Tree};

/// Totals over the instances.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub runs: Option<f64>,
    skipped: f64,
    pub faulted: f64,
}

impl Seen {
    pub fn reached(self) -> Option<f64> {
        Some(self.runs? + self.skipped)
    }
}

/// By node.
pub fn counts(tree: &Tree, history: &History) -> Vec<Seen> {
    let mut seen = recorded(tree, &history.steps);
    seen[0].runs = Some(history.instances as f64);
    for node in tree.nodes().rev() {
        seen[node].runs = seen[node].runs.or_else(|| from_inside(tree, node, &seen));
    }
    for node in tree.nodes() {
        seen[node].runs = seen[node].runs.or_else(|| from_outside(tree, node, &seen));
        if tree.is_choice(node) {
            give_rest(tree, node, &mut seen);
        }
    }
    seen
}

/// The history tells of basic activities, of picks and events, and of skips and faults.
fn recorded(tree: &Tree, steps: &[StepCount]) -> Vec<Seen> {
    let (mut named, mut seen) = (HashMap::<_, Vec<_>>::new(), vec![Seen::default(); tree.nodes().len()]);
    for (node, outlined) in tree.outline.nodes.iter().enumerate().skip(1) {
        let label = outlined.key.split('#').next().unwrap_or_default();
        let kind = tree
            .kind(node)
            .map_or(if let Subject::OnEvent(_) = outlined.subject { "onEvent" } else { "onAlarm" }, ActivityKind::name);
        let mut names = BTreeSet::from([(label.to_owned(), kind)]);
        if kind == "invoke" && tree.scope(node).is_some() {
            // With handlers of its own it is a scope around an invoke, either of which may lack the name.
            for kind in ["invoke", "scope"] {
                names.extend([(label.to_owned(), kind), (format!("{kind}:{}", outlined.position.line), kind)]);
            }
        }
        names.into_iter().for_each(|name| named.entry(name).or_default().push(node));
        let is_basic = tree.inner(node).next().is_none();
        let is_told = is_basic || tree.roles[node] == Role::Event || kind == "pick";
        seen[node].runs = is_told.then_some(0.0);
    }
    for step in steps {
        // A name that is unique still fits after the file has been edited.
        let namesakes = named.get(&(step.activity.clone(), step.kind.as_str())).map_or(&[][..], Vec::as_slice);
        let first = namesakes.partition_point(|node| tree.outline.nodes[*node].position.line < step.line);
        let on_line =
            namesakes[first..].iter().take_while(|node| tree.outline.nodes[**node].position.line == step.line);
        let meant: Vec<_> = if namesakes.len() == 1 { namesakes.iter().collect() } else { on_line.collect() };
        let count = step.count as f64 / meant.len() as f64;
        for node in meant {
            let seen = &mut seen[*node];
            match step.event.as_str() {
                "skipped" => seen.skipped += count,
                "completed" | "fired" => seen.runs = seen.runs.map(|runs| runs + count),
                "faulted" => (seen.runs, seen.faulted) = (seen.runs.map(|runs| runs + count), seen.faulted + count),
                _ => {}
            }
        }
    }
    seen
}

fn from_inside(tree: &Tree, node: usize, seen: &[Seen]) -> Option<f64> {
    let inner = tree.inner(node).map(|child| seen[child].reached());
    match tree.kind(node)? {
        ActivityKind::If { otherwise: Some(_), .. } => inner.sum(),
        ActivityKind::Flow { .. } => inner.flatten().reduce(f64::max),
        ActivityKind::Scope(_) | ActivityKind::Sequence(_) => inner.flatten().next(),
        _ => None,
    }
}

fn from_outside(tree: &Tree, node: usize, seen: &[Seen]) -> Option<f64> {
    let parent = tree.parents[node]?;
    let reached = match (tree.roles[node], tree.follows(node)) {
        _ if seen[parent].runs == Some(0.0) => 0.0,
        (Role::Inner, Some(earlier)) => seen[earlier].reached()? - seen[earlier].faulted,
        (Role::Inner, None) if !tree.is_choice(parent) && !tree.is_loop(parent) => seen[parent].runs?,
        _ => return None,
    };
    Some((reached - seen[node].skipped).max(0.0))
}

/// The runs of a choice that its counted branches leave over belong to the other, if there is only one.
fn give_rest(tree: &Tree, choice: usize, seen: &mut [Seen]) {
    let Some(runs) = seen[choice].runs else { return };
    let rest = runs - tree.inner(choice).filter_map(|branch| seen[branch].reached()).sum::<f64>();
    let open: Vec<_> = tree.inner(choice).filter(|branch| seen[*branch].runs.is_none()).collect();
    let may_take_none = matches!(tree.kind(choice), Some(ActivityKind::If { otherwise: None, .. }));
    if rest <= 0.0 || open.len() == 1 && !may_take_none {
        open.into_iter().for_each(|branch| seen[branch].runs = Some((rest - seen[branch].skipped).max(0.0)));
    }
}
