//! The chances of single decisions: as the parameters give them, or else as they are guessed.

use std::collections::BTreeMap;

use staffel_bpel::model::{ActivityKind, LinkId};

use super::conditions::{constant, normal_form};
use super::events::{ALWAYS, Event, Events};
use crate::tree::Tree;

const USUAL_ROUNDS: f64 = 10.0;

/// How often the body of a loop runs each time that the loop does, or an event handler each time that its scope does.
pub fn iterations(tree: &Tree, node: usize) -> f64 {
    let stated = tree.parameters(node).iterations;
    match tree.kind(node) {
        Some(ActivityKind::ForEach(for_each)) => {
            let bounds = constant(&for_each.first).zip(constant(&for_each.last));
            let counted = bounds.map(|(first, last)| (last.number() - first.number() + 1.0).max(0.0));
            stated.or(counted.filter(|count| count.is_finite())).unwrap_or(USUAL_ROUNDS)
        }
        Some(ActivityKind::RepeatUntil { .. }) => stated.unwrap_or(USUAL_ROUNDS).max(1.0),
        Some(ActivityKind::While { .. }) => stated.unwrap_or(USUAL_ROUNDS),
        _ => stated.unwrap_or(1.0),
    }
}

/// For each branch of an `if` or a `pick` that runs with this probability.
pub fn branch_shares(tree: &Tree, node: usize, probability: f64) -> Vec<f64> {
    let listed = tree.parameters(node).branches.as_deref().unwrap_or_default();
    let share = |(index, branch): (usize, usize)| {
        let own = tree.parameters(branch).probability.filter(|_| probability > 0.0);
        listed.get(index).copied().or(own.map(|own| own / probability))
    };
    let mut shares: Vec<_> = tree.inner(node).enumerate().map(share).collect();
    if let Some(ActivityKind::If { branches, otherwise }) = tree.kind(node) {
        shares.extend(otherwise.is_none().then(|| listed.get(branches.len()).copied()));
        for (index, (condition, _)) in branches.iter().enumerate() {
            match constant(condition).map(|value| value.boolean()) {
                Some(true) => shares[index + 1..].iter_mut().for_each(|share| *share = share.or(Some(0.0))),
                Some(false) => shares[index] = shares[index].or(Some(0.0)),
                None => {}
            }
        }
    }
    fill(&shares)
}

/// Where the transition condition of each link that leaves the node holds.
pub fn transitions(tree: &Tree, node: usize, events: &mut impl Events) -> Vec<(LinkId, Event)> {
    let stated = |link: &LinkId| tree.process.parameters.links.get(link).copied();
    let mut all = Vec::new();
    let mut by_question = BTreeMap::<_, [Vec<LinkId>; 2]>::new();
    for source in tree.sources(node) {
        match source.transition_condition.as_ref().map(|condition| (condition, constant(condition))) {
            None => all.push((source.link, stated(&source.link).map_or(ALWAYS, |it| events.chance(it)))),
            Some((_, Some(value))) => {
                all.push((source.link, events.chance(stated(&source.link).unwrap_or(value.boolean().into()))));
            }
            Some((condition, None)) => {
                let (question, answer) = normal_form(condition);
                by_question.entry(question).or_default()[usize::from(answer)].push(source.link);
            }
        }
    }
    // Links with one condition are true together, and never together with those that have its opposite.
    let mut groups: Vec<Vec<Vec<LinkId>>> = by_question.into_values().map(Vec::from).collect();
    if tree.parameters(node).exclusive_links {
        groups = vec![groups.into_iter().flatten().filter(|links| !links.is_empty()).collect()];
    }
    for group in groups {
        let shares: Vec<_> = group.iter().map(|links| links.iter().find_map(stated)).collect();
        let outcomes = events.one_of(&fill(&shares));
        for (links, outcome) in group.into_iter().zip(outcomes) {
            for link in links {
                all.push((link, stated(&link).map_or(outcome, |stated| events.adjust(outcome, ALWAYS, stated))));
            }
        }
    }
    all
}

/// Those that are unknown share equally what the others leave.
fn fill(shares: &[Option<f64>]) -> Vec<f64> {
    let (known, unknown) = (shares.iter().flatten().sum::<f64>(), shares.iter().filter(|it| it.is_none()).count());
    shares.iter().map(|share| share.map_or((1.0 - known).max(0.0) / unknown as f64, |it| it / known.max(1.0))).collect()
}
