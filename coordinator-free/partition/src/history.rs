//! Parameters from what really ran.

use std::collections::{BTreeSet, HashMap};

use staffel_bpel::model::{ActivityKind, ActivityParameters, Process, VariableId, VariableKind};
use staffel_bpel::placement::Subject;

use crate::tree::{Role, Tree};

/// What some ended instances of one process did, in all their domains.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub instances: u64,
    pub steps: Vec<StepCount>,
    pub sizes: Vec<PartSize>,
}

/// How many lines of history say the same.
#[derive(Clone, Debug)]
pub struct StepCount {
    pub activity: String,
    pub kind: String,
    pub line: u32,
    pub event: String,
    pub count: u64,
}

#[derive(Clone, Debug)]
pub struct PartSize {
    /// As [`staffel_bpel::placement::Outline`] names it.
    pub variable: String,
    pub part: Option<String>,
    pub values: u64,
    /// Of all those values.
    pub bytes: u64,
}

/// Totals over the instances.
#[derive(Clone, Copy, Default)]
struct Seen {
    runs: Option<f64>,
    skipped: f64,
    faulted: f64,
}

impl Seen {
    fn reached(self) -> Option<f64> {
        Some(self.runs? + self.skipped)
    }
}

impl History {
    /// Replaces the parameters that it has an answer to.
    pub fn teach(&self, process: &mut Process) {
        if self.instances == 0 {
            return;
        }
        let tree = Tree::of(process);
        let mut seen = self.recorded(&tree);
        seen[0].runs = Some(self.instances as f64);
        tree.nodes()
            .skip(1)
            .rev()
            .for_each(|node| seen[node].runs = seen[node].runs.or_else(|| from_inside(&tree, node, &seen)));
        tree.nodes()
            .skip(1)
            .for_each(|node| seen[node].runs = seen[node].runs.or_else(|| from_outside(&tree, node, &seen)));
        let learnt = learn(&tree, &seen);

        let mut sizes = HashMap::<_, (u64, u64)>::new();
        for size in &self.sizes {
            let (values, bytes) = sizes.entry((size.variable.as_str(), size.part.as_deref())).or_default();
            (*values, *bytes) = (*values + size.values, *bytes + size.bytes);
        }
        let keys = tree.outline.variables.clone();
        process.parameters.activities.extend(learnt);
        for (id, (key, variable)) in (0..).map(VariableId).zip(keys.iter().zip(&process.declarations.variables)) {
            let parts = match &variable.kind {
                VariableKind::Message(message) => message.parts.iter().map(|part| Some(part.name.as_str())).collect(),
                VariableKind::Value(_) => vec![None],
            };
            let measured = parts.into_iter().enumerate().filter_map(|(index, part)| {
                sizes.get(&(key.as_str(), part)).map(|(values, bytes)| (index, *bytes as f64 / (*values).max(1) as f64))
            });
            process.parameters.variables.entry(id).or_default().part_bytes.extend(measured);
        }
    }

    /// The history tells of basic activities, of picks and events, and of skips and faults.
    fn recorded(&self, tree: &Tree) -> Vec<Seen> {
        let (mut named, mut seen) = (HashMap::<_, Vec<_>>::new(), vec![Seen::default(); tree.nodes().len()]);
        for (node, outlined) in tree.outline.nodes.iter().enumerate().skip(1) {
            let label = outlined.key.split('#').next().unwrap_or_default();
            let kind = tree.kind(node).map_or(
                if let Subject::OnEvent(_) = outlined.subject { "onEvent" } else { "onAlarm" },
                ActivityKind::name,
            );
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
        for step in &self.steps {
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
    let parent = tree.parents[node].filter(|parent| !tree.is_choice(*parent) && !tree.is_loop(*parent))?;
    let reached = match (tree.roles[node], tree.follows(node)) {
        (Role::Inner, Some(earlier)) => seen[earlier].reached()? - seen[earlier].faulted,
        (Role::Inner, None) => seen[parent].runs?,
        _ => return None,
    };
    Some((reached - seen[node].skipped).max(0.0))
}

/// By offset.
fn learn(tree: &Tree, seen: &[Seen]) -> Vec<(u32, ActivityParameters)> {
    let ratio = |part: Option<f64>, whole: Option<f64>| Some(part? / whole.filter(|whole| *whole > 0.0)?);
    // By node, how many of its runs stand for certainty: the instances, times the rounds of the loops around it.
    let mut certain: Vec<Option<f64>> = Vec::new();
    let mut all: Vec<ActivityParameters> = Vec::new();
    for node in tree.nodes() {
        let (mut learnt, Seen { runs, faulted, .. }) = (tree.parameters(node).clone(), seen[node]);
        let parent = tree.parents[node].unwrap_or_default();
        let per_parent = ratio(seen[node].reached(), seen[parent].runs);
        let rounds = if tree.roles[node] == Role::Event || tree.is_loop(parent) { per_parent } else { Some(1.0) };
        certain.push(if node == 0 { runs } else { certain[parent].zip(rounds).map(|(outer, rounds)| outer * rounds) });
        match tree.roles[node] {
            Role::Event if per_parent.is_some() => (learnt.iterations, learnt.probability) = (per_parent, None),
            Role::Catch | Role::Undo => learnt.probability = per_parent.map(|it| it.min(1.0)).or(learnt.probability),
            Role::Inner if tree.targets(node).is_some() || learnt.probability.is_some() => {
                learnt.probability = ratio(runs, certain[node]).map(|it| it.min(1.0)).or(learnt.probability);
            }
            _ => {}
        }
        if tree.is_loop(parent) {
            all[parent].iterations = per_parent.or(all[parent].iterations);
        }
        if tree.is_choice(node) {
            let shares = tree.inner(node).map(|branch| ratio(seen[branch].reached(), runs)).collect::<Option<_>>();
            learnt.branches = shares.or(learnt.branches);
        }
        if tree.inner(node).next().is_none() && tree.scope(node).is_none() {
            let never_ends = matches!(tree.kind(node), Some(ActivityKind::Exit));
            learnt.success = ratio(Some(faulted), runs).filter(|_| !never_ends).map(|it| 1.0 - it).or(learnt.success);
        }
        all.push(learnt);
    }
    tree.nodes().map(|node| tree.offset(node)).zip(all).collect()
}
