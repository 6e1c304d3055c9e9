//! `flow`.

use crate::frame::{Flow, Phase, State, Token};
use crate::lifecycle::{self, Outcome};
use crate::net::{PlaceId, RegionId};
use crate::step::Step;

pub fn fork(region: RegionId, branches: &[PlaceId], step: &mut Step) {
    let flow = Flow { open_branches: branches.len() as u32, ..Flow::default() };
    let frame = lifecycle::open(region, step.token.frame, State::Flow(flow), step);
    branches.iter().for_each(|place| step.send(Token::new(*place, frame)));
}

pub fn merge(step: &mut Step) {
    let flow = step.marking.frame_mut(step.token.frame).flow_mut();
    flow.open_branches -= 1;
    // A false token may merge in a stopped flow, which ends by settling.
    if flow.open_branches == 0 && matches!(step.marking.frame(step.token.frame).phase, Phase::Running) {
        lifecycle::leave(step.token.frame, Outcome::Done { successful: true }, step);
    }
}
