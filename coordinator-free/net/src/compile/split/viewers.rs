//! Which domains may see each variable, and whether its confinement allows that.

use std::collections::BTreeSet;

use staffel_bpel::model::{Position, VariableId};
use staffel_bpel::placement::DomainId;

use super::graph::Graph;
use crate::Net;
use crate::abroad::Domains;
use crate::compile::uses::{self, Use};
use crate::net::{Action, Cell, RegionId, RegionKind};

pub fn survey(net: &mut Net, graph: &Graph, uses: &[Vec<Use>]) {
    let mut viewers = vec![Domains::NONE; net.declarations.variables.len()];
    let replying =
        net.transitions.iter().filter(|it| matches!(&it.action, Action::Choose(choice) if choice.takes_requests));
    let callers = Domains::from_iter(replying.filter_map(|transition| transition.home));
    for place in net.place_ids() {
        let (home, activity) = (Domains::from_iter(net.transition(place).home), net.transition(place).activity);
        for Use { cell, .. } in &uses[place.index()] {
            let Cell::Value(slot) = cell else { continue };
            let variable = net.variable_of(*slot);
            viewers[variable.0 as usize] |= net.routes.cells.get(cell).map_or(home, |plan| plan.users);
            net.activities[activity].is_confidential |= net.declarations.variables[variable].confined_to.is_some();
        }
        // A fault may go to any scope around it, and to whoever waits for a reply.
        if let Action::Throw { variable: Some(variable), .. } = net.transition(place).action
            && graph.reaches(place)
        {
            viewers[variable.0 as usize] |= catchers(graph.region(place), net, graph) | callers;
        }
    }
    net.routes.viewers = viewers;
}

/// The homes of the frames through which a fault may rise. Out of a compensation handler, it rises through its caller.
fn catchers(region: RegionId, net: &Net, graph: &Graph) -> Domains {
    let kind = |region: RegionId| &net.regions[region].kind;
    let compensates = graph.lineage(region).any(|outer| matches!(kind(outer), RegionKind::CompensationHandler { .. }));
    let all = (0..net.regions.len() as u32).map(RegionId);
    let callers = all.filter(|other| compensates && matches!(kind(*other), RegionKind::Compensate { .. }));
    let passed = BTreeSet::from_iter(callers.chain([region]).flat_map(|inner| graph.lineage(inner)));
    // The run of an event handler ends where it was opened.
    let openers = net.transitions.iter().filter(|transition| match &transition.action {
        Action::Alarm(alarm) => passed.contains(&alarm.run.region),
        Action::Choose(choice) => choice.run.is_some_and(|run| passed.contains(&run)),
        _ => false,
    });
    openers.filter_map(|opener| opener.home).chain(passed.iter().map(|outer| net.regions[*outer].home)).collect()
}

pub fn in_one_domain(net: &mut Net) {
    net.routes.viewers = vec![DomainId(0).into(); net.declarations.variables.len()];
}

/// What is wrong, and where, for each variable that a domain may see but must not.
pub fn breaches(net: &Net, domains: &[String], positions: &[Position]) -> Vec<(Position, String)> {
    let mut breaches = Vec::new();
    for (id, variable) in (0..).map(VariableId).zip(&net.declarations.variables) {
        let Some(allowed) = &variable.confined_to else { continue };
        for viewer in net.routes.viewers[id.0 as usize].iter().filter(|it| !allowed.contains(&domains[it.0 as usize])) {
            let touches = |place: &_| {
                let mut uses = uses::of(*place, net).into_iter();
                uses.any(|usage| matches!(usage.cell, Cell::Value(slot) if net.variable_of(slot) == id))
            };
            let user = net.place_ids().filter(|place| net.transition(*place).home == Some(viewer)).find(touches);
            let user = user.map(|place| net.transition(place).activity);
            let reason = match user {
                Some(activity) => format!("`{}` uses it there", net.activities[activity].label),
                None => "it has its home there, or goes there as a fault's data".to_owned(),
            };
            let (name, allowed, viewer) = (&variable.name, allowed.join(", "), &domains[viewer.0 as usize]);
            breaches.push((
                user.map_or(net.declarations.scopes[variable.scope].position, |user| positions[user.0 as usize]),
                format!("the variable `{name}` is confined to {allowed}, but {viewer} would see it: {reason}"),
            ));
        }
    }
    breaches
}
