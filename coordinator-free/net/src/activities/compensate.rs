//! Installing compensation handlers, and `compensate` and `compensateScope`.
//!
//! A completed scope's frame is its snapshot. To be compensated it is hung under the activity that asks for it, so the
//! handler sees the enclosing scopes as they are now, and faults and termination take their usual way.

use std::collections::BTreeMap;

use staffel_bpel::model::ScopeId;

use crate::abroad::arrival;
use crate::abroad::mail::{Holder, Note};
use crate::frame::{Data, Installed, Phase, State, Token};
use crate::lifecycle::{self, Outcome};
use crate::net::{Handlers, RegionId, RegionKind};
use crate::step::{Fired, Step};
use crate::{FrameId, Net, chain};

/// What to install for a scope that has completed, unless there could never be anything to do with it.
pub fn prepare(id: FrameId, step: &mut Step) -> Option<Installed> {
    let region = step.region(id);
    let RegionKind::Scope(Handlers { compensation: Some(handler), .. }) = &region.kind else { return None };
    let inner = &mut step.marking.frame_mut(id).data_mut().installed;
    let unreachable: Vec<_> = inner.extract_if(.., |scope, _| !handler.pattern.targets.contains(*scope)).collect();
    let has_work = handler.is_written || !inner.is_empty();
    unreachable.into_iter().for_each(|(_, installed)| chain::discard(installed.frame, step));
    let began = step.marking.frame(id).data().began;
    has_work.then(|| Installed { frame: id, region: handler.pattern.region, began, completed: step.new_serial() })
}

/// Keeps the scope's frame, in a chain at the home of the scope around it.
pub fn install(installed: Installed, step: &mut Step) {
    let (id, scope) = (installed.frame, step.region(installed.frame).scope.expect("it is a scope"));
    let owner = step.marking.lineage(id).skip(1).find(|(_, frame)| step.net.regions[frame.region].scope.is_some());
    let owner = owner.expect("the process is not compensated").0;
    step.marking.frame_mut(id).parent = None;
    match step.home_of(owner) {
        home if home == step.here() => add_to_chain(owner, scope, installed, step),
        home => {
            let note = Note::Install { owner: step.share(owner, home), scope, run: step.share(id, home), installed };
            step.tell(home, note);
        }
    }
}

pub fn add_to_chain(owner: FrameId, scope: ScopeId, installed: Installed, step: &mut Step) {
    let previous = step.marking.frame_mut(owner).data_mut().installed.insert(scope, installed);
    let frame = step.marking.frame_mut(installed.frame);
    (frame.parent, frame.phase) = (None, Phase::Running);
    frame.data_mut().previous = previous;
    step.marking.head.chained_frames += 1;
}

/// The handlers move to the activity's own frame. So none runs twice, and a fault uninstalls those that are left.
pub fn start(region: RegionId, owner: ScopeId, target: Option<ScopeId>, step: &mut Step) {
    let RegionKind::Compensate { round, .. } = step.net.regions[region].kind else { unreachable!("not a compensate") };
    let all = &mut step.marking.frame_mut(step.frame_of(owner)).data_mut().installed;
    let installed = all.extract_if(.., |scope, _| target.is_none_or(|target| target == *scope)).collect();
    let frame =
        lifecycle::open(region, step.token.frame, State::Scope(Box::new(Data { installed, ..Data::default() })), step);
    step.send(Token::new(round, frame));
}

pub fn next(step: &mut Step) -> Fired {
    let id = step.token.frame;
    let Some((scope, installed)) = first_in_order(&step.marking.frame(id).data().installed, step.net) else {
        if let RegionKind::Compensate { is_written: true, .. } = step.region(id).kind {
            step.record("completed", None);
        }
        lifecycle::leave(id, Outcome::Done { successful: true }, step);
        return Ok(());
    };
    step.marking.require_pages([installed.frame.page()])?;
    step.marking.head.chained_frames -= 1;
    arrival::revive(Holder { frame: installed.frame, region: installed.region }, step);
    let snapshot = step.marking.frame_mut(installed.frame);
    snapshot.parent = Some(id);
    let previous = snapshot.data_mut().previous.take();
    let frame = step.marking.frame_mut(id);
    frame.children.push(installed.frame);
    match previous {
        Some(previous) => frame.data_mut().installed.insert(scope, previous),
        None => frame.data_mut().installed.remove(&scope),
    };
    let region = &step.net.regions[installed.region];
    let RegionKind::CompensationHandler { start, .. } = region.kind else { unreachable!("not a handler") };
    step.record_for(region.activity, "compensating", None);
    step.queue(Token::new(start, installed.frame));
    Ok(())
}

/// The scope that completed last, unless a link from inside it led to a peer that was quicker (section 12.5.2).
fn first_in_order(installed: &BTreeMap<ScopeId, Installed>, net: &Net) -> Option<(ScopeId, Installed)> {
    let latest = installed.iter().max_by_key(|(_, run)| run.completed);
    let candidates = std::iter::successors(latest, |(_, run)| {
        let RegionKind::CompensationHandler { dependents, .. } = &net.regions[run.region].kind else {
            unreachable!("not a handler")
        };
        let peers = dependents.iter().filter_map(|scope| installed.get_key_value(scope));
        // One that completed before this run began belongs to an earlier round of a loop.
        peers.filter(|(_, peer)| Some(peer.completed) > run.began).max_by_key(|(_, peer)| peer.completed)
    });
    // Peers can depend on one another by way of activities between them, and then no order is right.
    candidates.take(installed.len()).last().map(|(scope, run)| (*scope, *run))
}
