//! The net pattern of each activity.

use staffel_bpel::model::{Activity, ActivityKind, Copy, From, Inbound, Timer, To};

use super::Compiler;
use crate::ActivityId;
use crate::activities::{endpoint::Endpoint, validate};
use crate::net::{Action, Choice, DeadPath, PlaceId, RegionId};

impl Compiler<'_> {
    pub(super) fn activity(&mut self, activity: &Activity, next: PlaceId) -> PlaceId {
        let id = self.register(activity.name.as_deref(), activity.kind.name(), activity.position);
        let mut after = next;
        if !activity.sources.is_empty() {
            let sources = activity.sources.iter().map(|source| (source.link, source.transition_condition.clone()));
            after = self.transition(id, Action::SetLinks { sources: sources.collect(), next });
        }
        let enter = self.pattern(activity, id, after);
        let Some(targets) = &activity.targets else { return enter };
        let paths = self.dead_paths(id, [activity]);
        let skip = self.skipping(id, paths, next);
        self.transition(id, Action::Join { targets: targets.clone(), enter, skip })
    }

    fn pattern(&mut self, activity: &Activity, id: ActivityId, next: PlaceId) -> PlaceId {
        let action = match &activity.kind {
            ActivityKind::Assign { copies, validate } => {
                let validated = if *validate { validate::targets(copies) } else { Vec::new() };
                Action::Assign { copies: self.copies(copies.clone()), validated, next }
            }
            ActivityKind::Compensate { target } => self.compensate(*target, id, next),
            ActivityKind::Empty => Action::Empty { next },
            ActivityKind::Exit => Action::Exit,
            ActivityKind::Flow { links, branches } => self.flow(links, branches, id, next),
            ActivityKind::ForEach(for_each) => self.for_each(for_each, id, next),
            ActivityKind::If { branches, otherwise } => {
                let bodies = branches.iter().map(|(_, body)| Some(body)).chain([otherwise.as_deref()]);
                let mut places = self.alternatives(bodies.collect(), id, next);
                let otherwise = places.pop().expect("the last alternative");
                let branches = branches.iter().map(|(condition, _)| condition.clone()).zip(places).collect();
                Action::Branch { branches, otherwise, round: false }
            }
            ActivityKind::Invoke(invoke) => {
                self.activities[id].failure_handling = invoke.failure_handling;
                Action::Invoke { invoke: invoke.clone(), next }
            }
            ActivityKind::Pick { create_instance, on_messages, on_alarms } => {
                let bodies = on_messages.iter().map(|(_, body)| body).chain(on_alarms.iter().map(|(_, body)| body));
                let mut places = self.alternatives(bodies.map(Some).collect(), id, next).into_iter();
                let messages = on_messages.iter().map(|(inbound, _)| inbound.clone()).zip(&mut places).collect();
                let alarms = on_alarms.iter().map(|(timer, _)| timer.clone()).zip(places).collect();
                return self.choice(id, *create_instance, messages, alarms, None);
            }
            ActivityKind::Receive { create_instance, inbound } => {
                return self.choice(id, *create_instance, vec![(inbound.clone(), next)], vec![], None);
            }
            ActivityKind::RepeatUntil { body, condition } => {
                let test = self.reserve_place();
                let body = self.activity(body, test);
                self.define(
                    test,
                    id,
                    Action::Branch { branches: vec![(condition.clone(), next)], otherwise: body, round: true },
                );
                return body;
            }
            ActivityKind::Reply(reply) => Action::Reply { reply: reply.clone(), next },
            ActivityKind::Rethrow => Action::Rethrow,
            ActivityKind::Scope(scope) => Action::EnterScope(self.scope(scope, id, Some(next), false)),
            ActivityKind::Sequence(steps) => return self.sequence(steps, next),
            ActivityKind::Throw { fault_name, variable } => {
                Action::Throw { name: fault_name.clone(), variable: *variable }
            }
            ActivityKind::Validate(variables) => Action::Validate { variables: variables.clone(), next },
            ActivityKind::Wait(timer) => return self.choice(id, false, vec![], vec![(timer.clone(), next)], None),
            ActivityKind::While { condition, body } => {
                let test = self.reserve_place();
                let branches = vec![(condition.clone(), self.activity(body, test))];
                return self.define(test, id, Action::Branch { branches, otherwise: next, round: true });
            }
        };
        self.transition(id, action)
    }

    pub(super) fn sequence(&mut self, steps: &[Activity], next: PlaceId) -> PlaceId {
        steps.iter().rfold(next, |next, step| self.activity(step, next))
    }

    pub(super) fn copies(&mut self, copies: Vec<Copy>) -> Vec<Copy> {
        for copy in &copies {
            let endpoint = match &copy.from {
                From::Element(literal) => Endpoint::read(literal.root()),
                From::Text(literal) if matches!(copy.to, To::PartnerRole(_)) => Endpoint::from_url(literal),
                _ => None,
            };
            self.addresses.extend(endpoint.map(|endpoint| endpoint.address));
        }
        copies
    }

    pub(super) fn choice(
        &mut self,
        id: ActivityId,
        starts: bool,
        messages: Vec<(Inbound, PlaceId)>,
        alarms: Vec<(Timer, PlaceId)>,
        run: Option<RegionId>,
    ) -> PlaceId {
        let place = self.reserve_place();
        let rekey = self.transition(id, Action::Rekey { choice: place });
        let takes_requests = messages.iter().any(|(inbound, _)| {
            let service = self.process.declarations.partner_links[inbound.partner_link].provides;
            service.is_some_and(|service| self.site.services[service].operations[inbound.operation].output.is_some())
        });
        self.define(place, id, Action::Choose(Choice { starts, takes_requests, messages, alarms, rekey, run }))
    }

    /// Where each of several alternatives begins. Taking one sends false tokens out of all the others.
    fn alternatives(&mut self, bodies: Vec<Option<&Activity>>, id: ActivityId, next: PlaceId) -> Vec<PlaceId> {
        let mut dead: Vec<(usize, DeadPath)> = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            dead.extend(self.dead_paths(id, *body).into_iter().map(|path| (index, path)));
        }
        let entries = bodies.iter().enumerate().map(|(taken, body)| {
            let entry = body.map_or(next, |body| self.activity(body, next));
            let others = dead.iter().filter(|(index, _)| *index != taken).map(|(_, path)| path.clone());
            self.skipping(id, others.collect(), entry)
        });
        entries.collect()
    }

    pub(super) fn skipping(&mut self, id: ActivityId, paths: Vec<DeadPath>, next: PlaceId) -> PlaceId {
        if paths.is_empty() { next } else { self.transition(id, Action::Skip { paths, next }) }
    }
}
