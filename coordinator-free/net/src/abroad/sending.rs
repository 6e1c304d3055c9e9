//! Writing mail.

use std::collections::BTreeMap;

use staffel_bpel::placement::DomainId;

use super::mail::{Holder, Note};
use super::{Domains, Mail, data};
use crate::frame::{Frame, Token};
use crate::net::{Action, Cell, RegionId, RegionKind};
use crate::step::Step;
use crate::{Effect, FrameId};

/// Notes about frames that have ended wait for other mail to go with, but no more of them than this.
const FORGETTINGS_HELD_MAX: usize = 64;

/// The mail of the present stratum.
#[derive(Debug, Default)]
pub struct Outgoing {
    mail: BTreeMap<DomainId, Mail>,
    /// The frames that it has described so far, and as what.
    described: BTreeMap<(DomainId, FrameId), RegionId>,
    /// The data that must go into it before anything else fires.
    pub(super) due: BTreeMap<(FrameId, Cell), Domains>,
}

impl Step<'_> {
    pub fn here(&self) -> DomainId {
        self.program.here
    }

    pub fn home_of(&self, frame: FrameId) -> DomainId {
        self.region(frame).home
    }

    /// The domain whose copy of the parent lists this frame.
    pub fn opener_of(&self, id: FrameId) -> DomainId {
        match (self.marking.frame(id).parent, &self.region(id).kind) {
            (None, _) => self.origin(),
            (Some(parent), RegionKind::CompensationHandler { .. }) => self.home_of(parent),
            _ => id.maker(),
        }
    }

    pub fn origin(&self) -> DomainId {
        self.marking.head.news.origin.expect("the instance has started")
    }

    /// Where a token must be to move.
    pub fn destination(&self, token: Token) -> DomainId {
        let transition = self.net.transition(token.place);
        transition.home.unwrap_or_else(|| match transition.action {
            Action::Rethrow => {
                let mut frames = self.marking.lineage(token.frame).map(|(_, frame)| &self.net.regions[frame.region]);
                frames.find(|region| matches!(region.kind, RegionKind::FaultHandler)).expect("it is in a handler").home
            }
            _ => self.here(),
        })
    }

    /// Begins mail to a domain, which will at least carry the news.
    pub fn mail_to(&mut self, to: DomainId) -> &mut Mail {
        assert_ne!(to, self.here(), "a domain writes to itself");
        self.marking.head.news.visited |= to;
        self.outgoing.mail.entry(to).or_default()
    }

    pub fn tell(&mut self, to: DomainId, note: Note) {
        self.mail_to(to).notes.push(note);
    }

    /// Tells something for which the recipient needs the frame's whole lineage.
    pub fn tell_within(&mut self, to: DomainId, frame: FrameId, note: Note) {
        let lineage: Vec<_> = self.marking.lineage(frame).map(|(id, frame)| (id, frame.parent)).collect();
        for (id, parent) in lineage.into_iter().rev() {
            let holder = self.share(id, to);
            if self.outgoing.described.insert((to, id), holder.region) != Some(holder.region) {
                self.tell(to, Note::Frame { holder, parent });
            }
        }
        self.tell(to, note);
    }

    /// Notes that a domain has a copy of the frame from now on.
    pub fn share(&mut self, frame: FrameId, with: DomainId) -> Holder {
        if !self.marking.frame(frame).copies().contains(with) {
            self.marking.frame_mut(frame).abroad_mut().copies |= with;
        }
        Holder { frame, region: self.marking.frame(frame).region }
    }

    pub fn forward(&mut self, token: Token, to: DomainId) {
        if !self.marking.frame(token.frame).abroad.as_ref().is_some_and(|abroad| abroad.went_to.contains(to)) {
            self.marking.frame_mut(token.frame).abroad_mut().went_to |= to;
        }
        self.tell_within(to, token.frame, Note::Token(token));
        data::before(token.place, token.frame, self);
    }

    /// Passes on that a frame is gone, to those with copies who have not been told.
    pub fn forget_elsewhere(&mut self, id: FrameId, frame: &Frame, told: Domains) {
        let others = frame.copies() - told - self.here();
        let told = told | others | self.here();
        others.iter().for_each(|to| self.marking.head.forgettings.entry(to).or_default().push((id, told)));
    }

    /// Ends the stratum's mail.
    pub fn seal(&mut self) {
        let (mail, head) = (&mut self.outgoing.mail, &mut self.marking.head);
        let ripe =
            head.forgettings.extract_if(.., |to, held| mail.contains_key(to) || held.len() > FORGETTINGS_HELD_MAX);
        for (to, held) in ripe.collect::<Vec<_>>() {
            let notes = held.into_iter().map(|(frame, told)| Note::Forget { frame, told });
            mail.entry(to).or_default().notes.extend(notes);
        }
        for (to, mail) in std::mem::take(self.outgoing).mail {
            self.emit(Effect::Send { to, mail: Mail { news: self.marking.head.news.clone(), ..mail } });
        }
    }
}
