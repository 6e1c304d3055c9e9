//! What one domain tells another about an instance.

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{Fault, LinkId, PartnerLinkId, ScopeId};
use staffel_bpel::placement::DomainId;

use super::Domains;
use super::data::Content;
use super::loans::Request;
use super::news::News;
use crate::frame::{Cause, Installed, Token};
use crate::lifecycle::Outcome;
use crate::net::{Cell, PlaceId, RegionId};
use crate::{ActivityId, Ending, FrameId, Net, TokenId};

/// Its notes all take effect before any of its tokens moves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mail {
    pub(crate) news: News,
    pub(crate) notes: Vec<Note>,
}

impl Mail {
    /// Adds later mail for the same domain.
    pub fn append(&mut self, mut later: Mail) {
        self.news = later.news;
        self.notes.append(&mut later.notes);
    }

    /// The activity that waits for it: that of its first token, or else the process. None if it only tells of the end.
    pub fn activity(&self, net: &Net) -> Option<ActivityId> {
        let token = self.notes.iter().find_map(|note| if let Note::Token(token) = note { Some(token) } else { None });
        let is_farewell = matches!(self.notes[..], [Note::End { .. }]);
        (!is_farewell).then(|| token.map_or(ActivityId(0), |token| net.transition(token.place).activity))
    }

    /// Roughly, how many bytes its values have.
    pub fn weight(&self) -> usize {
        let weight = |note: &Note| match note {
            Note::Data { content: Content::Value(Some(tree)), .. } => tree.weight(),
            _ => 0,
        };
        self.notes.iter().map(weight).sum()
    }
}

/// Enough to make a copy of a frame that only keeps things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    pub frame: FrameId,
    pub region: RegionId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Note {
    /// Where a frame hangs. The notes that need its lineage come after those for it and its ancestors.
    Frame {
        holder: Holder,
        parent: Option<FrameId>,
    },
    Token(Token),
    /// Nobody needs that frame any more.
    Forget {
        frame: FrameId,
        told: Domains,
    },

    /// To a frame's home: a fault is to end it. Its only child, if it has one, was opened in `child_at`.
    Raise {
        frame: FrameId,
        cause: Cause,
        child_at: Option<DomainId>,
    },
    /// To a frame's home: its parent is being stopped.
    Stop(FrameId),
    /// To a copy: its tokens are dead.
    Halt {
        frame: FrameId,
        told: Domains,
    },
    Halted(FrameId),
    /// To where a frame was opened: it has ended.
    Left {
        frame: FrameId,
        outcome: Outcome,
        installed: Option<Installed>,
    },
    Install {
        owner: Holder,
        scope: ScopeId,
        run: Holder,
        installed: Installed,
    },
    EarlyFault {
        holder: Holder,
        fault: Box<Fault>,
    },
    End {
        ending: Ending,
        fault: Option<Box<Fault>>,
        told: Domains,
    },

    Link {
        flow: Holder,
        link: LinkId,
        truth: bool,
    },
    /// To a flow's home: a false token is to wait in it.
    AddBranch {
        flow: FrameId,
        place: PlaceId,
    },
    /// To an isolated scope's home: this link is true once the scope completes.
    HoldLink {
        scope: Holder,
        link: LinkId,
    },
    Unlock(FrameId),

    Data {
        owner: Holder,
        cell: Cell,
        version: u64,
        content: Content,
    },
    Borrow(Box<Request>),
    Lent(TokenId),
    Return {
        owner: FrameId,
        cell: Cell,
    },

    /// To the origin: answer once a start activity has taken the first message.
    AwaitStart,
    /// No reply can reach the requests that belong to this frame.
    Refuse {
        frame: FrameId,
        fault: Box<Fault>,
    },
    Orphan {
        scope: Holder,
        operation: (PartnerLinkId, usize),
    },

    Order(crate::Signal),
}

impl Note {
    /// The frames whose pages must be at hand.
    pub fn frames(&self) -> [Option<FrameId>; 2] {
        let frame = match *self {
            Note::Install { owner, run, .. } => return [Some(owner.frame), Some(run.frame)],
            Note::End { .. } | Note::Borrow(_) | Note::AwaitStart | Note::Refuse { .. } | Note::Order(_) => {
                return [None, None];
            }
            Note::Frame { holder, .. }
            | Note::EarlyFault { holder, .. }
            | Note::Link { flow: holder, .. }
            | Note::HoldLink { scope: holder, .. }
            | Note::Data { owner: holder, .. }
            | Note::Orphan { scope: holder, .. } => holder.frame,
            Note::Token(Token { frame, .. })
            | Note::Forget { frame, .. }
            | Note::Raise { frame, .. }
            | Note::Stop(frame)
            | Note::Halt { frame, .. }
            | Note::Halted(frame)
            | Note::Left { frame, .. }
            | Note::AddBranch { flow: frame, .. }
            | Note::Unlock(frame)
            | Note::Lent(TokenId { frame, .. })
            | Note::Return { owner: frame, .. } => frame,
        };
        [Some(frame), None]
    }
}
