//! The activities that lie immediately inside another.

use super::{Activity, ActivityKind, Scope};

impl Scope {
    pub(crate) fn activities_mut(&mut self) -> impl Iterator<Item = &mut Activity> {
        let single = [Some(&mut self.body), self.compensation_handler.as_mut(), self.termination_handler.as_mut()];
        (single.into_iter().flatten().map(Box::as_mut))
            .chain(self.catches.iter_mut().map(|catch| &mut catch.body))
            .chain(self.on_events.iter_mut().map(|event| &mut event.scope))
            .chain(self.on_alarms.iter_mut().map(|alarm| &mut alarm.scope))
    }
}

impl ActivityKind {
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
