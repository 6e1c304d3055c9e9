//! The pattern of event handlers.

use staffel_bpel::model::Scope;

use super::Compiler;
use crate::ActivityId;
use crate::net::{Action, Alarm, PlaceId, RegionKind};

impl Compiler<'_> {
    pub(super) fn body_and_events(&mut self, scope: &Scope, id: ActivityId, next: PlaceId) -> PlaceId {
        if scope.on_events.is_empty() && scope.on_alarms.is_empty() {
            return self.activity(&scope.body, next);
        }
        self.concurrently(|this| {
            let (stop, end_run) = (this.transition(id, Action::StopListening), this.transition(id, Action::EndRun));
            let body = this.activity(&scope.body, stop);
            let mut handlers = Vec::new();
            for handler in &scope.on_events {
                let id = this.register(None, "onEvent", handler.position);
                let run = this.repeated_scope(&handler.scope, end_run, true);
                let messages = vec![(handler.inbound.clone(), run.place)];
                handlers.push(this.choice(id, false, messages, vec![], Some(run.region)));
            }
            for handler in &scope.on_alarms {
                let id = this.register(None, "onAlarm", handler.position);
                let run = this.repeated_scope(&handler.scope, end_run, false);
                let alarm = Alarm { first: handler.timer.clone(), every: handler.repeat_every.clone(), run };
                handlers.push(this.transition(id, Action::Alarm(alarm)));
            }
            let region = this.region(id, None, Some(next), RegionKind::Events);
            this.transition(id, Action::Listen { region, handlers, body })
        })
    }
}
