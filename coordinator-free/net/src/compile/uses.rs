//! Which cells a transition reads and writes.

use staffel_bpel::model::{Copy, Correlation, From, Initiate, PartnerLinkId, Payload, To, VariableId};

use crate::Net;
use crate::net::{Access, Action, Cell, PlaceId, RegionKind};

#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub cell: Cell,
    pub access: Access,
    pub moment: Moment,
    /// Whether no earlier value is left once the token has gone on.
    pub replaces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Firing,
    /// When the message or answer comes that the token has waited for.
    Later,
    /// In a frame that has just been opened, and that nothing else uses yet.
    Opening,
}

pub fn of(place: PlaceId, net: &Net) -> Vec<Use> {
    let transition = net.transition(place);
    let mut uses = Uses { net, all: Vec::new(), moment: Moment::Firing };
    transition.reads.iter().for_each(|slot| uses.read(Cell::Value(*slot)));
    match &transition.action {
        Action::Assign { copies, .. } | Action::Initialise { copies, .. } => copies.iter().for_each(|it| uses.copy(it)),
        Action::Choose(choice) => {
            uses.moment = Moment::Later;
            let is_certain = choice.messages.len() == 1 && choice.alarms.is_empty() && choice.run.is_none();
            for (inbound, _) in &choice.messages {
                uses.message(inbound.partner_link, &inbound.payload, &inbound.correlations, is_certain);
            }
            let run = choice.run.and_then(|run| net.regions[run].scope);
            let of_run = uses.all.iter_mut().filter(|usage| Some(net.owner(usage.cell)) == run);
            of_run.for_each(|usage| usage.moment = Moment::Opening);
        }
        Action::Invoke { invoke, .. } => {
            uses.endpoint(invoke.partner_link, Access::Read);
            uses.correlations(&invoke.request_correlations);
            uses.moment = Moment::Later;
            uses.message(invoke.partner_link, &invoke.output, &invoke.response_correlations, true);
        }
        Action::Reply { reply, .. } => {
            uses.endpoint(reply.partner_link, Access::Read);
            uses.correlations(&reply.correlations);
        }
        Action::StartBranch | Action::Settle => {
            uses.moment = Moment::Opening;
            for region in net.regions.iter().filter(|region| region.activity == transition.activity) {
                match &region.kind {
                    RegionKind::ForEach { counter, start_branch, .. } if *start_branch == place => {
                        uses.variable(*counter, false);
                    }
                    RegionKind::Scope(handlers) if region.settle == place => {
                        handlers
                            .catches
                            .iter()
                            .flat_map(|catch| catch.variable)
                            .for_each(|it| uses.variable(it, false));
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
    uses.all
}

struct Uses<'n> {
    net: &'n Net,
    all: Vec<Use>,
    moment: Moment,
}

impl Uses<'_> {
    fn read(&mut self, cell: Cell) {
        self.all.push(Use { cell, access: Access::Read, moment: self.moment, replaces: false });
    }

    fn write(&mut self, cell: Cell, replaces: bool) {
        self.all.push(Use { cell, access: Access::Write, moment: self.moment, replaces });
    }

    fn variable(&mut self, variable: VariableId, replaces: bool) {
        self.net.slots_of(variable).for_each(|slot| self.write(Cell::Value(slot), replaces));
    }

    fn endpoint(&mut self, link: PartnerLinkId, access: Access) {
        if self.net.declarations.partner_links[link].partner.is_some() {
            self.read(Cell::Endpoint(link));
            if access == Access::Write {
                self.write(Cell::Endpoint(link), false);
            }
        }
    }

    fn copy(&mut self, Copy { from, to, options, .. }: &Copy) {
        if let From::PartnerRole(link) = from {
            self.read(Cell::Endpoint(*link));
        }
        let is_certain = !options.ignore_missing_source && !options.ignore_unset_source;
        match to {
            To::Message(variable) => self.variable(*variable, is_certain),
            To::Value { value, .. } | To::Expression { value, .. } => {
                self.write(Cell::Value(self.net.slot(*value)), is_certain);
            }
            To::PartnerRole(link) => self.write(Cell::Endpoint(*link), is_certain),
        }
    }

    /// A message that comes in may also name the partner's session.
    fn message(&mut self, link: PartnerLinkId, payload: &Payload, correlations: &[Correlation], is_certain: bool) {
        self.endpoint(link, Access::Write);
        self.correlations(correlations);
        match payload {
            Payload::None => {}
            Payload::Variable(variable) => self.variable(*variable, is_certain),
            Payload::Parts(parts) => parts.iter().for_each(|(_, variable)| self.variable(*variable, is_certain)),
        }
    }

    fn correlations(&mut self, correlations: &[Correlation]) {
        for correlation in correlations {
            self.read(Cell::Set(correlation.set));
            if correlation.initiate != Initiate::No {
                self.write(Cell::Set(correlation.set), false);
            }
        }
    }
}
