//! Whose homes get to see a variable.

use std::collections::{BTreeMap, BTreeSet};

use staffel_bpel::model::{ActivityKind, VariableId};

use crate::things::{Numbered, Things};
use crate::tree::{Role, Tree};
use crate::uses::Recorder;

/// A thing, a variable that its home sees, and how.
type Sighting = (usize, VariableId, String);

impl Things<'_> {
    pub fn sightings(&self, process: &Numbered, is_wanted: impl Fn(VariableId) -> bool) -> Vec<Sighting> {
        let (tree, mut all, mut thrown) = (&process.tree, Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for node in tree.nodes() {
            for variable in Recorder::variables_of(tree, node).into_iter().filter(|variable| is_wanted(*variable)) {
                let (user, mut sees) = (tree.describe(node), |thing, how| all.push((thing, variable, how)));
                sees(process.node(node), format!("{user} uses it"));
                if let Some(service) = self.called_directly(tree, node) {
                    sees(self.service(service), format!("{user} uses it where `{}` is offered", self.name(service)));
                }
                if matches!(tree.kind(node), Some(ActivityKind::Throw { variable: Some(it), .. }) if *it == variable) {
                    thrown.entry(variable).or_default().push(node);
                }
            }
        }
        let compensating = compensating(tree);
        for (variable, throws) in thrown {
            let ways = self.ways_of_faults(process, &throws, &compensating);
            all.extend(ways.into_iter().map(|(thing, how)| (thing, variable, how)));
        }
        all
    }

    /// The things that the data of these throws may come to.
    fn ways_of_faults(
        &self,
        process: &Numbered,
        throws: &[usize],
        compensating: &BTreeSet<usize>,
    ) -> Vec<(usize, String)> {
        let (tree, mut ways, mut passed) = (&process.tree, Vec::new(), BTreeSet::new());
        for throw in throws {
            for frame in frames_around(tree, *throw).take_while(|frame| passed.insert(*frame)) {
                let how = format!("{} throws it to {}", tree.describe(*throw), tree.describe(frame));
                ways.push((process.node(frame), how));
            }
        }
        // Out of a compensation handler, a fault rises through whatever ran the handler.
        let is_undoing = |node: usize| tree.around(node).chain([node]).any(|it| is_compensation_handler(tree, it));
        if let Some(throw) = throws.iter().find(|throw| is_undoing(**throw)) {
            for frame in compensating.difference(&passed) {
                let (user, through) = (tree.describe(*throw), tree.describe(*frame));
                ways.push((
                    process.node(*frame),
                    format!("{user} may throw it to {through}, in which scopes are compensated"),
                ));
            }
        }
        let provided = tree.process.declarations.partner_links.iter().filter_map(|link| link.provides);
        for service in provided.filter(|it| self.bundle.services[*it].operations.iter().any(|it| it.output.is_some())) {
            let how = format!("{} may throw it to a caller of `{}`", tree.describe(throws[0]), self.name(service));
            ways.push((self.service(service), how));
        }
        ways
    }
}

/// The nodes at whose homes a fault stops on its way out, innermost first.
fn frames_around(tree: &Tree, node: usize) -> impl Iterator<Item = usize> {
    tree.around(node).filter(|outer| {
        let forks = matches!(tree.kind(*outer), Some(ActivityKind::Flow { .. } | ActivityKind::ForEach(_)));
        forks || tree.scope(*outer).is_some() || tree.roles[*outer] == Role::Event
    })
}

fn is_compensation_handler(tree: &Tree, node: usize) -> bool {
    let handler = tree.parents[node].and_then(|parent| tree.scope(parent)?.compensation_handler.as_ref());
    handler.is_some_and(|handler| tree.at(handler.position) == node)
}

/// The frames around each `compensate`, also those of default handlers.
fn compensating(tree: &Tree) -> BTreeSet<usize> {
    let mut frames = BTreeSet::new();
    for node in tree.nodes() {
        let is_written = matches!(tree.kind(node), Some(ActivityKind::Compensate { .. }));
        // The next scope out compensates one with a handler by default.
        if is_written || tree.scope(node).is_some_and(|scope| scope.compensation_handler.is_some()) {
            let around = frames_around(tree, node).skip_while(|frame| !is_written && tree.scope(*frame).is_none());
            around.take_while(|frame| frames.insert(*frame)).for_each(drop);
        }
    }
    frames
}
