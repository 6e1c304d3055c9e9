//! Work that one domain does without a pause, so that nothing else gets in between. Processes come to rely on that.

use staffel_bpel::model::{Activity, ActivityKind, OnAlarm, Scope, Timer, VariableId};

use crate::activities::validate;

/// Whether other tokens may get a turn before the activity has ended.
pub fn may_pause(activity: &Activity) -> bool {
    match &activity.kind {
        _ if activity.targets.is_some() => true,
        ActivityKind::Scope(scope) => {
            scope.isolated
                || scope.event_scopes().next().is_some()
                || scope.handlers().chain([&*scope.body]).any(may_pause)
        }
        kind @ (ActivityKind::Sequence(_) | ActivityKind::If { .. } | ActivityKind::Flow { .. }) => {
            kind.inner_activities().into_iter().any(may_pause)
        }
        ActivityKind::Assign { .. }
        | ActivityKind::Empty
        | ActivityKind::Exit
        | ActivityKind::Reply(_)
        | ActivityKind::Rethrow
        | ActivityKind::Throw { .. }
        | ActivityKind::Validate(_) => false,
        _ => true,
    }
}

/// The first steps of a scope's body, which are over before any of its event handlers runs, and the other steps.
///
/// A start activity is among them if it cannot have to wait. An `assign` is not if an alarm's time depends on it.
pub fn prologue(scope: &Scope, is_alone: bool) -> Option<(&[Activity], &[Activity])> {
    let Activity { kind: ActivityKind::Sequence(steps), targets: None, sources, .. } = &*scope.body else {
        return None;
    };
    let read: Vec<_> = scope.on_alarms.iter().flat_map(read_by).collect();
    let is_early = |step: &&Activity| match step.kind {
        ActivityKind::Receive { create_instance, .. } => create_instance && is_alone,
        _ => !may_pause(step) && !assigns_any(step, &read),
    };
    sources.is_empty().then(|| steps.split_at(steps.iter().take_while(is_early).count()))
}

/// The variables that its time depends on.
pub fn read_by(alarm: &OnAlarm) -> impl Iterator<Item = VariableId> {
    let times = alarm.timer.iter().map(Timer::expression).chain(&alarm.repeat_every);
    let values = times.flat_map(|time| time.variables.iter().chain(time.properties.iter().map(|call| &call.value)));
    values.map(|value| value.variable)
}

fn assigns_any(activity: &Activity, variables: &[VariableId]) -> bool {
    let inner = match &activity.kind {
        ActivityKind::Assign { copies, .. } => {
            return validate::targets(copies).iter().any(|it| variables.contains(it));
        }
        ActivityKind::Scope(scope) => scope.handlers().chain([&*scope.body]).collect(),
        kind => kind.inner_activities(),
    };
    inner.into_iter().any(|inner| assigns_any(inner, variables))
}
