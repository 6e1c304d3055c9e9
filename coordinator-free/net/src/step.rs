//! What a transition has to work with while it fires.

use jiff::Timestamp;
use staffel_bpel::model::{Fault, Operation, PartnerLinkId, ScopeId, Service};
use staffel_xml::Tree;
use uuid::Uuid;

use crate::abroad::data;
use crate::abroad::sending::Outgoing;
use crate::activities::choice;
use crate::frame::{Frame, Phase, Rest, Token, Wait};
use crate::net::{Cell, PlaceId, Region, RegionKind};
use crate::{
    ActivityId, Effect, FrameId, Marking, Missing, Net, Output, Program, Receiver, Record, SlotId, TokenId, ValueKey,
};

/// Why a transition did not complete. It must report missing tuples before it changes anything.
pub enum Halt {
    Missing(Missing),
    Fault(Box<Fault>),
}

impl From<Missing> for Halt {
    fn from(missing: Missing) -> Halt {
        Halt::Missing(missing)
    }
}

impl From<Box<Fault>> for Halt {
    fn from(fault: Box<Fault>) -> Halt {
        Halt::Fault(fault)
    }
}

pub type Fired = Result<(), Halt>;
pub type OrFault<T> = Result<T, Box<Fault>>;

pub struct Step<'a> {
    pub program: &'a Program,
    pub net: &'a Net,
    pub marking: &'a mut Marking,
    pub output: &'a mut Output,
    pub outgoing: &'a mut Outgoing,
    pub instance: Uuid,
    pub now: Timestamp,
    /// The token being moved.
    pub token: Token,
    /// Tokens that move next, in this order, before any other.
    pub ahead: Vec<Token>,
}

impl<'a> Step<'a> {
    /// Passes the token on within its frame.
    pub fn go(&mut self, place: PlaceId) {
        self.send(Token::new(place, self.token.frame));
    }

    pub fn send(&mut self, token: Token) {
        self.ahead.push(token);
    }

    /// Lets all tokens that are ready move first.
    pub fn queue(&mut self, token: Token) {
        self.marking.head.agenda.push_back(token);
    }

    pub fn complete(&mut self, next: PlaceId) {
        self.record("completed", None);
        self.go(next);
    }

    pub fn emit(&mut self, effect: Effect) {
        self.output.effects.push(effect);
    }

    pub fn activity(&self) -> ActivityId {
        self.net.transition(self.token.place).activity
    }

    pub fn record(&mut self, event: &'static str, detail: Option<String>) {
        self.record_for(self.activity(), event, detail);
    }

    pub fn record_for(&mut self, activity: ActivityId, event: &'static str, detail: Option<String>) {
        self.output.history.push(Record { activity, event, detail });
    }

    pub fn region(&self, frame: FrameId) -> &'a Region {
        &self.net.regions[self.marking.frame(frame).region]
    }

    /// The innermost frame around the token that passes the test.
    pub fn enclosing(&self, test: impl Fn(&Frame, &Region) -> bool) -> FrameId {
        let mut lineage = self.marking.lineage(self.token.frame);
        let found = lineage.find(|(_, frame)| test(frame, &self.net.regions[frame.region]));
        found.expect("the model is checked, so what a token refers to encloses it").0
    }

    pub fn frame_of(&self, scope: ScopeId) -> FrameId {
        self.enclosing(|_, region| region.scope == Some(scope))
    }

    /// None if the scope does not enclose the token.
    pub fn find_frame_of(&self, scope: ScopeId) -> Option<FrameId> {
        self.frame_around(self.token.frame, scope)
    }

    pub fn frame_around(&self, inner: FrameId, scope: ScopeId) -> Option<FrameId> {
        let mut lineage = self.marking.lineage(inner);
        lineage.find(|(_, frame)| self.net.regions[frame.region].scope == Some(scope)).map(|(id, _)| id)
    }

    pub fn write(&mut self, key: ValueKey, value: Option<Tree>) {
        self.marking.set_value(key, value);
        data::written(key.frame, Cell::Value(key.slot), self);
    }

    /// Greater than any that this domain has heard of, and no other domain's.
    pub fn new_serial(&mut self) -> u64 {
        let (domains, serial) = (self.program.domains.len() as u64, &mut self.marking.head.news.serial);
        *serial = (*serial / domains + 1) * domains + u64::from(self.program.here.0);
        *serial
    }

    pub fn reserve_frames(&mut self, count: u64) -> FrameId {
        self.marking.reserve_frames(self.program.here, count)
    }

    pub fn value_key(&self, slot: SlotId) -> ValueKey {
        ValueKey { frame: self.frame_of(self.net.slots[slot].owner), slot }
    }

    /// Whether tokens in this frame may move. Fault and termination handlers run on whatever happens around them.
    pub fn is_live(&self, frame: FrameId) -> bool {
        for (_, frame) in self.marking.lineage(frame) {
            if !matches!(frame.phase, Phase::Running) {
                return false;
            }
            if matches!(self.net.regions[frame.region].kind, RegionKind::FaultHandler | RegionKind::TerminationHandler)
            {
                break;
            }
        }
        true
    }

    pub fn own_operation(&self, link: PartnerLinkId, operation: usize) -> (&'a Service, &'a Operation) {
        let service =
            &self.program.services[self.net.declarations.partner_links[link].provides.expect("it has a myRole")];
        (service, &service.operations[operation])
    }

    /// Lets the token wait at its place.
    pub fn rest(&mut self, wait: Wait) -> TokenId {
        let id = TokenId { frame: self.token.frame, serial: self.new_serial() };
        let rest = Rest { serial: id.serial, place: self.token.place, since: self.now, wait };
        self.marking.frame_mut(id.frame).resting.push(rest);
        id
    }

    pub fn resting(&self, id: TokenId) -> Option<&Rest> {
        self.marking.frame(id.frame).resting.iter().find(|rest| rest.serial == id.serial)
    }

    /// The token that rests at a place in the present frame. There is never more than one.
    pub fn resting_at(&self, place: PlaceId) -> Option<TokenId> {
        let frame = self.token.frame;
        let rest = self.marking.frame(frame).resting.iter().find(|rest| rest.place == place)?;
        Some(TokenId { frame, serial: rest.serial })
    }

    /// Takes a token that rests in the present frame, and withdraws all that it waited for.
    pub fn wake(&mut self, token: TokenId) -> Rest {
        let resting = &mut self.marking.frame_mut(token.frame).resting;
        let rest = resting.remove(resting.iter().position(|rest| rest.serial == token.serial).expect("it rests"));
        if let Wait::Call | Wait::Alarm { .. } | Wait::Choice { alarm: Some(_), .. } = rest.wait {
            self.emit(Effect::Cancel(token));
        }
        crate::order::end_call(token.serial, self);
        if let Wait::Choice { keys, .. } = &rest.wait {
            choice::forget_reminders(rest.place, self);
            for (arm, key) in (0..).zip(keys) {
                self.output
                    .effects
                    .extend(key.map(|key| Effect::Unsubscribe { receiver: Receiver { token, arm }, key }));
            }
        }
        rest
    }

    pub fn terminate_resting(&mut self, token: TokenId) {
        let rest = self.wake(token);
        self.record_for(self.net.transition(rest.place).activity, "terminated", None);
    }
}
