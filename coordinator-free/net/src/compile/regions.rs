//! The patterns of flows and `forEach`es, whose runs have frames.

use staffel_bpel::model::{Activity, ActivityKind, ForEach, LinkId, ScopeId};

use super::Compiler;
use super::pauses::may_pause;
use super::scopes::Surroundings;
use crate::ActivityId;
use crate::abroad::Domains;
use crate::net::{Action, Entry, LinkPlace, PlaceId, Region, RegionId, RegionKind};

impl Compiler<'_> {
    pub(super) fn flow(&mut self, links: &[LinkId], branches: &[Activity], id: ActivityId, next: PlaceId) -> Action {
        let region = self.region(id, None, Some(next), RegionKind::Flow);
        for link in links {
            let place = self.transition(id, Action::Link(*link));
            self.links[link.0 as usize] = Some(LinkPlace { place, flow: region, listeners: Domains::NONE });
        }
        let merge = self.transition(id, Action::Merge);
        let branches = self.concurrently(|this| branches.iter().map(|branch| this.activity(branch, merge)).collect());
        Action::Fork { region, branches }
    }

    pub(super) fn for_each(&mut self, for_each: &ForEach, id: ActivityId, next: PlaceId) -> Action {
        let ForEach { counter, parallel, first, last, completion, scope: body } = for_each;
        // Branches that never wait run one after another in one domain. Across several they must too, or more of them
        // would take effect than the completion condition asks for.
        let parallel = *parallel && (completion.is_none() || may_pause(body));
        let start_branch = self.transition(id, Action::StartBranch);
        let end_branch = self.transition(id, Action::EndBranch);
        let compile = |this: &mut Self| this.repeated_scope(body, end_branch, false);
        let branch = if parallel { self.concurrently(compile) } else { compile(self) };
        let kind = RegionKind::ForEach { counter: *counter, parallel, start_branch, branch };
        let region = self.region(id, None, Some(next), kind);
        Action::EnterForEach { region, first: first.clone(), last: last.clone(), completion: completion.clone() }
    }

    /// The scope of a `forEach` or an event handler.
    pub(super) fn repeated_scope(&mut self, body: &Activity, next: PlaceId, takes_message: bool) -> Entry {
        let ActivityKind::Scope(scope) = &body.kind else { unreachable!("the model has a scope here") };
        let id = self.register(body.name.as_deref(), "scope", body.position);
        self.scope(scope, id, Some(next), takes_message)
    }

    /// Compiles what may be cut short by something that runs beside it.
    pub(super) fn concurrently<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Surroundings { may_be_terminated: true, ..self.surroundings.clone() }, compile)
    }

    pub(super) fn region(
        &mut self,
        activity: ActivityId,
        scope: Option<ScopeId>,
        next: Option<PlaceId>,
        kind: RegionKind,
    ) -> RegionId {
        let (stop, settle) = (self.transition(activity, Action::Stop), self.transition(activity, Action::Settle));
        self.regions.push(Region {
            activity,
            home: self.home(activity),
            isolate: None,
            scope,
            stop,
            settle,
            next,
            kind,
        });
        RegionId(self.regions.len() as u32 - 1)
    }
}
