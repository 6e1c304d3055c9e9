//! The state of one instance, of which only the tuples that were asked for are at hand.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::{ExchangeId, PartnerLinkId};
use staffel_bpel::placement::DomainId;
use staffel_xml::Tree;
use uuid::Uuid;

use crate::abroad::Domains;
use crate::abroad::news::News;
use crate::activities::inbound::Undecided;
use crate::frame::{FRAME_NUMBER_BITS, FRAMES_PER_PAGE, Frame, Token, Wait};
use crate::order::Order;
use crate::{ActivityId, Ending, FrameId, Incoming, Net, Page, PageId, Requester, SlotId, TokenId};

/// What belongs to the instance as a whole.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Head {
    /// How many frame numbers this domain has used, besides the process's.
    used_frames: u64,
    pub(crate) news: News,
    pub(crate) agenda: VecDeque<Token>,
    pub(crate) continuation: Option<TokenId>,
    /// The message that made the instance, until a start activity takes it.
    pub(crate) opening: Option<Incoming>,
    /// Tokens to send when a start activity has taken it.
    pub(crate) awaiting_start: Vec<Token>,
    pub(crate) domains_awaiting_start: Domains,
    /// For each domain, the frames that it may forget, with who else has been told.
    pub(crate) forgettings: BTreeMap<DomainId, Vec<(FrameId, Domains)>>,
    /// How many frames are in chains, and so outside the tree.
    pub(crate) chained_frames: u64,
    pub(crate) requests: Vec<(Exchange, Requester)>,
    pub(crate) undecided: Vec<Undecided>,
    pub(crate) conversations: Vec<Uuid>,
    pub(crate) ending: Option<Ending>,
    /// Once it has made a call that can conflict with those of other instances.
    #[serde(default)]
    pub(crate) order: Option<Box<Order>>,
}

/// What pairs a reply with its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Exchange {
    pub partner_link: (FrameId, PartnerLinkId),
    pub operation: usize,
    pub exchange: (FrameId, ExchangeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueKey {
    pub frame: FrameId,
    pub slot: SlotId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TupleKey {
    Page(PageId),
    Value(ValueKey),
}

/// Firing cannot go on until these tuples have been supplied.
#[derive(Debug)]
pub struct Missing(pub Vec<TupleKey>);

/// A resting token, as people are shown it.
#[derive(Debug)]
pub struct Waiting {
    pub activity: ActivityId,
    pub waiting_for: &'static str,
    pub since: Timestamp,
}

/// The tuples that firing has written or taken. The head is always among them.
pub struct Changed<'a> {
    /// An empty page is to be removed.
    pub pages: Vec<(PageId, &'a Page)>,
    pub values: Vec<(ValueKey, Option<&'a Tree>)>,
}

#[derive(Debug)]
pub struct Marking {
    pub(crate) head: Head,
    pages: BTreeMap<PageId, Page>,
    values: BTreeMap<ValueKey, Tree>,
    changed_pages: BTreeSet<PageId>,
    /// With whether the value existed before, since one that came and went need not be mentioned.
    changed_values: BTreeMap<ValueKey, bool>,
    /// The weight of the changed values as they are now.
    pub(crate) written_bytes: usize,
}

impl Default for Marking {
    /// The marking of an instance that is about to start.
    fn default() -> Marking {
        Marking::new(Head::default(), Page::default())
    }
}

impl Marking {
    pub fn new(head: Head, first_page: Page) -> Marking {
        Marking {
            head,
            pages: BTreeMap::from([(PageId::FIRST, first_page)]),
            values: BTreeMap::new(),
            changed_pages: BTreeSet::new(),
            changed_values: BTreeMap::new(),
            written_bytes: 0,
        }
    }

    pub fn head(&self) -> (&Head, &Page) {
        (&self.head, &self.pages[&PageId::FIRST])
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.head.ending.as_ref()
    }

    pub fn is_suspended(&self) -> bool {
        self.head.news.suspension.1 && self.ending().is_none()
    }

    /// Whether the instance has ended and leaves it to the keeper to remove all but the process's own variables.
    pub fn needs_clearing(&self) -> bool {
        let has_copies = self.head.news.visited.iter().nth(1).is_some();
        self.ending().is_some_and(|ending| *ending == Ending::Terminated || self.head.chained_frames > 0 || has_copies)
    }

    pub fn has_page(&self, id: PageId) -> bool {
        self.pages.contains_key(&id)
    }

    /// Supplies a missing page; an empty one if none is stored.
    pub fn supply_page(&mut self, id: PageId, page: Page) {
        self.pages.entry(id).or_insert(page);
    }

    pub fn supply_value(&mut self, key: ValueKey, value: Tree) {
        self.values.entry(key).or_insert(value);
    }

    pub fn changed(&self) -> Changed<'_> {
        let pages = self.changed_pages.iter().filter(|id| **id != PageId::FIRST).map(|id| (*id, &self.pages[id]));
        let values = self.changed_values.iter().filter_map(|(key, existed)| {
            let value = self.values.get(key);
            (*existed || value.is_some()).then_some((*key, value))
        });
        Changed { pages: pages.collect(), values: values.collect() }
    }

    pub(crate) fn require_pages(&self, pages: impl IntoIterator<Item = PageId>) -> Result<(), Missing> {
        let missing: Vec<_> = pages.into_iter().filter(|page| !self.has_page(*page)).map(TupleKey::Page).collect();
        if missing.is_empty() { Ok(()) } else { Err(Missing(missing)) }
    }

    /// Makes sure that a frame and its ancestors are at hand. False if the frame has ended.
    pub(crate) fn reach(&self, id: FrameId) -> Result<bool, Missing> {
        let mut next = Some(id);
        while let Some(id) = next {
            self.require_pages([id.page()])?;
            let Some(frame) = self.find(id) else { return Ok(false) };
            next = frame.parent;
        }
        Ok(true)
    }

    /// The frames of the tree that this domain has made, and those of others that share a page with one.
    pub(crate) fn running_frames(&self, here: DomainId) -> Result<impl Iterator<Item = FrameId>, Missing> {
        let base = u64::from(here.0) << FRAME_NUMBER_BITS;
        let firsts = (0..=self.head.used_frames).step_by(FRAMES_PER_PAGE as usize);
        self.require_pages(firsts.map(|number| FrameId(base + number).page()))?;
        let frames = self.pages.values().flat_map(|page| &page.0);
        Ok(frames.filter(|(id, frame)| frame.parent.is_some() || **id == FrameId::PROCESS).map(|(id, _)| *id))
    }

    pub(crate) fn find(&self, id: FrameId) -> Option<&Frame> {
        self.pages[&id.page()].0.get(&id)
    }

    pub(crate) fn frame(&self, id: FrameId) -> &Frame {
        self.find(id).expect("the frame was reached")
    }

    pub(crate) fn frame_mut(&mut self, id: FrameId) -> &mut Frame {
        self.page_mut(id).get_mut(&id).expect("the frame was reached")
    }

    /// A frame and its ancestors, innermost first.
    pub(crate) fn lineage(&self, id: FrameId) -> impl Iterator<Item = (FrameId, &Frame)> {
        std::iter::successors(Some((id, self.frame(id))), |(_, frame)| frame.parent.map(|id| (id, self.frame(id))))
    }

    /// Sets consecutive frame ids aside, on pages that need not be loaded.
    pub(crate) fn reserve_frames(&mut self, maker: DomainId, count: u64) -> FrameId {
        let base = u64::from(maker.0) << FRAME_NUMBER_BITS;
        let next = FrameId(base + 1 + self.head.used_frames);
        let fits = self.has_page(next.page()) && next.page() == FrameId(next.0 + count - 1).page();
        let first = if fits { next } else { FrameId(next.0.next_multiple_of(FRAMES_PER_PAGE)) };
        self.supply_page(first.page(), Page::default());
        let end = first.0 + count;
        // A long run keeps its last page to itself, so each of its pages is known to start empty.
        let end = if count > FRAMES_PER_PAGE { end.next_multiple_of(FRAMES_PER_PAGE) } else { end };
        assert_eq!(FrameId(end).maker(), maker, "the instance has run out of frame ids");
        self.head.used_frames = end - base - 1;
        first
    }

    pub(crate) fn insert_frame(&mut self, id: FrameId, frame: Frame) {
        self.page_mut(id).insert(id, frame);
    }

    pub(crate) fn remove_frame(&mut self, id: FrameId) -> Frame {
        self.page_mut(id).remove(&id).expect("the frame was reached")
    }

    fn page_mut(&mut self, id: FrameId) -> &mut BTreeMap<FrameId, Frame> {
        self.changed_pages.insert(id.page());
        &mut self.pages.get_mut(&id.page()).expect("the page was required").0
    }

    /// Drops the frames at hand.
    pub(crate) fn clear_frames(&mut self) {
        self.pages.values_mut().for_each(|page| page.0.clear());
    }

    pub(crate) fn lacks_value(&self, key: ValueKey) -> bool {
        !self.values.contains_key(&key) && self.frame(key.frame).data().filled.contains(&key.slot)
    }

    pub(crate) fn value(&self, key: ValueKey) -> Option<&Tree> {
        assert!(!self.lacks_value(key), "the transition does not declare that it reads {key:?}");
        self.values.get(&key)
    }

    /// For a value that is set again at once.
    pub(crate) fn take_value(&mut self, key: ValueKey) -> Tree {
        let value = self.values.remove(&key).expect("it has been read");
        if self.changed_values.contains_key(&key) {
            self.written_bytes -= value.weight();
        }
        value
    }

    pub(crate) fn set_value(&mut self, key: ValueKey, value: Option<Tree>) {
        let existed = self.frame(key.frame).data().filled.contains(&key.slot);
        if self.changed_values.contains_key(&key) {
            self.written_bytes -= self.values.get(&key).map_or(0, Tree::weight);
        }
        self.written_bytes += value.as_ref().map_or(0, Tree::weight);
        self.changed_values.entry(key).or_insert(existed);
        match value {
            Some(value) => {
                self.values.insert(key, value);
                if !existed {
                    self.frame_mut(key.frame).data_mut().filled.push(key.slot);
                }
            }
            None => {
                self.values.remove(&key);
                self.frame_mut(key.frame).data_mut().filled.retain(|slot| *slot != key.slot);
            }
        }
    }
}

impl Page {
    pub fn waiting<'a>(&'a self, net: &'a Net) -> impl Iterator<Item = Waiting> + 'a {
        let borrowers = self.0.values().flat_map(|frame| &frame.abroad).flat_map(|abroad| &abroad.borrowers);
        let borrowing = borrowers.map(|borrower| Waiting {
            activity: net.transition(borrower.place).activity,
            waiting_for: "variable",
            since: borrower.since,
        });
        let resting = self.0.values().flat_map(|frame| &frame.resting).map(|rest| Waiting {
            activity: net.transition(rest.place).activity,
            waiting_for: match &rest.wait {
                Wait::Call => "call",
                Wait::Links => "link",
                Wait::Lock => "lock",
                Wait::Leaders => "instance",
                Wait::Alarm { .. } => "timer",
                Wait::Choice { keys, .. } if keys.is_empty() => "timer",
                Wait::Choice { alarm: None, .. } => "message",
                Wait::Choice { .. } => "message or timer",
            },
            since: rest.since,
        });
        resting.chain(borrowing)
    }
}

impl Exchange {
    pub fn belongs_to(&self, frame: FrameId) -> bool {
        self.partner_link.0 == frame || self.exchange.0 == frame
    }
}
