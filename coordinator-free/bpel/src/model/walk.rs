//! The activities that lie immediately inside another.

use super::{Activity, ActivityKind, Scope};

impl Scope {
    /// Its fault, termination and compensation handlers.
    pub fn handlers(&self) -> impl Iterator<Item = &Activity> {
        let catches = self.catches.iter().map(|catch| &catch.body);
        catches.chain(self.termination_handler.as_deref()).chain(self.compensation_handler.as_deref())
    }

    /// The scopes of its event handlers.
    pub fn event_scopes(&self) -> impl Iterator<Item = &Activity> {
        self.on_events.iter().map(|handler| &handler.scope).chain(self.on_alarms.iter().map(|handler| &handler.scope))
    }

    pub(crate) fn activities_mut(&mut self) -> impl Iterator<Item = &mut Activity> {
        let single = [Some(&mut self.body), self.compensation_handler.as_mut(), self.termination_handler.as_mut()];
        (single.into_iter().flatten().map(Box::as_mut))
            .chain(self.catches.iter_mut().map(|catch| &mut catch.body))
            .chain(self.on_events.iter_mut().map(|event| &mut event.scope))
            .chain(self.on_alarms.iter_mut().map(|alarm| &mut alarm.scope))
    }
}

impl ActivityKind {
    /// The activities immediately inside anything but a scope.
    pub fn inner_activities(&self) -> Vec<&Activity> {
        match self {
            ActivityKind::Sequence(inner) | ActivityKind::Flow { branches: inner, .. } => inner.iter().collect(),
            ActivityKind::If { branches, otherwise } => {
                branches.iter().map(|(_, body)| body).chain(otherwise.as_deref()).collect()
            }
            ActivityKind::Pick { on_messages, on_alarms, .. } => {
                on_messages.iter().map(|(_, body)| body).chain(on_alarms.iter().map(|(_, body)| body)).collect()
            }
            ActivityKind::While { body, .. } | ActivityKind::RepeatUntil { body, .. } => vec![body],
            ActivityKind::ForEach(for_each) => vec![&for_each.scope],
            _ => Vec::new(),
        }
    }

    pub(crate) fn activities_mut(&mut self) -> Vec<&mut Activity> {
        match self {
            ActivityKind::Flow { branches: all, .. } | ActivityKind::Sequence(all) => all.iter_mut().collect(),
            ActivityKind::ForEach(for_each) => vec![&mut for_each.scope],
            ActivityKind::If { branches, otherwise } => {
                branches.iter_mut().map(|(_, body)| body).chain(otherwise.as_deref_mut()).collect()
            }
            ActivityKind::Pick { on_messages, on_alarms, .. } => {
                on_messages.iter_mut().map(|(_, body)| body).chain(on_alarms.iter_mut().map(|(_, body)| body)).collect()
            }
            ActivityKind::RepeatUntil { body, .. } | ActivityKind::While { body, .. } => vec![body],
            ActivityKind::Scope(scope) => scope.activities_mut().collect(),
            _ => Vec::new(),
        }
    }
}
