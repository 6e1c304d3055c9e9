//! The pattern of event handlers.

use staffel_bpel::model::Scope;

use super::{Compiler, pauses};
use crate::ActivityId;
use crate::abroad::Domains;
use crate::net::{Action, Alarm, PlaceId, RegionKind};

impl Compiler<'_> {
    pub(super) fn body_and_events(&mut self, scope: &Scope, id: ActivityId, next: PlaceId) -> PlaceId {
        if scope.on_events.is_empty() && scope.on_alarms.is_empty() {
            return self.activity(&scope.body, next);
        }
        // Across domains the first steps take time, so the handlers are enabled only after them.
        let is_split = self.site.all.domains.len() > 1;
        let steps = pauses::prologue(scope, !self.surroundings.may_be_terminated).filter(|_| is_split);
        let listen = self.concurrently(|this| {
            let positions =
                scope.on_events.iter().map(|it| it.position).chain(scope.on_alarms.iter().map(|it| it.position));
            let (home, homes) = (this.home(id), Domains::from_iter(positions.map(|it| this.site.homes.at(it))));
            let mut anchored = |action, home| {
                let place = this.transition(id, action);
                this.anchor(place, home)
            };
            let elsewhere =
                (homes - home).iter().map(|other| anchored(Action::StopListening { elsewhere: vec![] }, other));
            let elsewhere: Vec<_> = elsewhere.collect();
            let report = (!elsewhere.is_empty()).then(|| anchored(Action::EndRun, home));
            let (stop, end_run) =
                (this.transition(id, Action::StopListening { elsewhere }), this.transition(id, Action::EndRun));
            let mut body = match steps {
                Some((_, later)) => this.sequence(later, stop),
                None => this.activity(&scope.body, stop),
            };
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
                let then = (is_split && pauses::read_by(handler).next().is_some()).then_some(body);
                let alarm = Alarm { first: handler.timer.clone(), every: handler.repeat_every.clone(), run, then };
                match (this.transition(id, Action::Alarm(alarm)), then) {
                    (place, Some(_)) => body = place,
                    (place, None) => handlers.push(place),
                }
            }
            let region = this.region(id, None, Some(next), RegionKind::Events { report });
            this.transition(id, Action::Listen { region, handlers, body })
        });
        self.sequence(steps.map_or(&[], |(first, _)| first), listen)
    }
}
