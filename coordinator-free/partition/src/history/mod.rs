//! Parameters from what really ran.

mod counts;

use std::collections::HashMap;

use staffel_bpel::model::{ActivityKind, ActivityParameters, Process, VariableId, VariableKind};

use crate::odds::branch_shares;
use crate::tree::{Role, Tree};
use counts::{Seen, counts};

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

impl History {
    /// Replaces the parameters that it has an answer to, and names the others as `staffel.toml` does.
    pub fn teach(&self, process: &mut Process) -> Vec<String> {
        if self.instances == 0 {
            return Vec::new();
        }
        let (tree, mut unmeasured) = (Tree::of(process), Vec::new());
        let learnt = learn(&tree, &counts(&tree, self), &mut unmeasured);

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
            let measured: Vec<_> = measured.collect();
            unmeasured.extend(measured.is_empty().then(|| format!("variables.{key}.bytes")));
            process.parameters.variables.entry(id).or_default().part_bytes.extend(measured);
        }
        unmeasured
    }
}

/// By offset.
fn learn(tree: &Tree, seen: &[Seen], unmeasured: &mut Vec<String>) -> Vec<(u32, ActivityParameters)> {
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
        // What never ran needs no parameters.
        let mut lacks = |owner: usize, parameter: &str, is_lacking: bool| {
            let is_needed = is_lacking && seen[owner].runs != Some(0.0);
            unmeasured.extend(is_needed.then(|| format!("activities.{}.{parameter}", tree.outline.nodes[owner].key)));
        };
        match tree.roles[node] {
            Role::Event if per_parent.is_some() => (learnt.iterations, learnt.probability) = (per_parent, None),
            Role::Event => lacks(node, "iterations", true),
            Role::Catch | Role::Undo => {
                lacks(node, "probability", per_parent.is_none());
                learnt.probability = per_parent.map(|it| it.min(1.0)).or(learnt.probability);
            }
            Role::Inner if tree.targets(node).is_some() || learnt.probability.is_some() => {
                lacks(node, "probability", ratio(runs, certain[node]).is_none());
                learnt.probability = ratio(runs, certain[node]).map(|it| it.min(1.0)).or(learnt.probability);
            }
            _ => {}
        }
        if tree.is_loop(parent) {
            lacks(parent, "iterations", per_parent.is_none());
            all[parent].iterations = per_parent.or(all[parent].iterations);
        }
        if tree.is_choice(node) {
            let shares: Vec<_> = tree.inner(node).map(|branch| ratio(seen[branch].reached(), runs)).collect();
            lacks(node, "branches", shares.contains(&None));
            if shares.iter().any(Option::is_some) {
                let assumed = branch_shares(tree, node, ratio(runs, certain[node]).unwrap_or(1.0));
                learnt.branches = Some(completed(&shares, &assumed));
            }
        }
        if tree.inner(node).next().is_none() && tree.scope(node).is_none() {
            let never_ends = matches!(tree.kind(node), Some(ActivityKind::Exit));
            learnt.success = ratio(Some(faulted), runs).filter(|_| !never_ends).map(|it| 1.0 - it).or(learnt.success);
        }
        all.push(learnt);
    }
    tree.nodes().map(|node| tree.offset(node)).zip(all).collect()
}

/// The branches that were not measured divide the rest as was assumed. `assumed` may end with a missing `else`.
fn completed(measured: &[Option<f64>], assumed: &[f64]) -> Vec<f64> {
    let rest = (1.0 - measured.iter().flatten().sum::<f64>()).max(0.0);
    let open = || assumed.iter().enumerate().filter(|(index, _)| measured.get(*index).is_none_or(Option::is_none));
    let whole: f64 = open().map(|(_, share)| share).sum();
    let equal = 1.0 / open().count() as f64;
    let part = |share: f64| if whole > 0.0 { share / whole } else { equal };
    measured.iter().zip(assumed).map(|(measured, assumed)| measured.unwrap_or(rest * part(*assumed))).collect()
}
