//! Which links turn false when activities do not run, and what each must wait for first (section 11.6.2).

use std::collections::{BTreeMap, BTreeSet};

use staffel_bpel::model::{Activity, ActivityKind, LinkId, Scope};

use super::Compiler;
use crate::ActivityId;
use crate::net::{Action, DeadPath};

type Links = BTreeSet<LinkId>;

impl Compiler<'_> {
    pub(super) fn dead_paths<'m>(
        &mut self,
        id: ActivityId,
        dead: impl IntoIterator<Item = &'m Activity>,
    ) -> Vec<DeadPath> {
        let mut survey = Survey::default();
        for activity in dead {
            survey.visit(activity, Links::new());
        }
        let leaving = survey.dependencies.keys().filter(|link| !survey.internal.contains(link));
        let paths = leaving.map(|&link| {
            let links = survey.outside_dependencies(link);
            DeadPath {
                link,
                wait: (!links.is_empty()).then(|| self.transition(id, Action::AwaitLinks { links, then: link })),
            }
        });
        paths.collect()
    }
}

/// The parts of a scope that a link may leave.
pub(super) fn linked_parts(scope: &Scope) -> impl Iterator<Item = &Activity> {
    scope.catches.iter().map(|catch| &catch.body).chain(scope.termination_handler.as_deref()).chain([&*scope.body])
}

#[derive(Default)]
struct Survey {
    /// For each link with its source in the dead activities, the links that come before that source's end.
    dependencies: BTreeMap<LinkId, Links>,
    /// The links of flows that are dead themselves, and so never have a status.
    internal: Links,
}

impl Survey {
    /// Takes the links that come before the activity's start, and returns those that come before its end.
    fn visit(&mut self, activity: &Activity, mut before: Links) -> Links {
        before.extend(activity.targets.iter().flat_map(|targets| &targets.links));
        let side_by_side: Vec<&Activity> = match &activity.kind {
            ActivityKind::Sequence(steps) => {
                before = steps.iter().fold(before, |before, step| self.visit(step, before));
                Vec::new()
            }
            ActivityKind::Flow { links, branches } => {
                self.internal.extend(links);
                branches.iter().collect()
            }
            ActivityKind::If { branches, otherwise } => {
                branches.iter().map(|(_, body)| body).chain(otherwise.as_deref()).collect()
            }
            ActivityKind::Pick { on_messages, on_alarms, .. } => {
                on_messages.iter().map(|(_, body)| body).chain(on_alarms.iter().map(|(_, body)| body)).collect()
            }
            ActivityKind::Scope(scope) => linked_parts(scope).collect(),
            // No link crosses the boundary of a loop.
            _ => Vec::new(),
        };
        let inner: Vec<_> = side_by_side.into_iter().map(|child| self.visit(child, before.clone())).collect();
        before.extend(inner.into_iter().flatten());
        for source in &activity.sources {
            self.dependencies.insert(source.link, before.clone());
        }
        before
    }

    fn outside_dependencies(&self, link: LinkId) -> Vec<LinkId> {
        let (mut seen, mut open) = (Links::new(), vec![link]);
        while let Some(link) = open.pop() {
            let unseen = self.dependencies[&link].iter().filter(|earlier| seen.insert(**earlier));
            open.extend(unseen.filter(|earlier| self.internal.contains(earlier)));
        }
        seen.difference(&self.internal).copied().collect()
    }
}
