//! Plays the keeper of one instance's tuples, and holds the net to its side of the bargain.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use staffel_bpel::model::Response;
use staffel_bpel::placement::DomainId;
use staffel_net::*;
use staffel_xml::Tree;
use uuid::Uuid;

pub struct Keeper<'p> {
    pub program: &'p Program,
    pub budget: usize,
    pub now: Timestamp,
    pub head: Vec<u8>,
    pub pages: BTreeMap<PageId, Vec<u8>>,
    pub values: BTreeMap<ValueKey, Vec<u8>>,
    /// By serial number, like the timers.
    pub calls: BTreeMap<u64, Call>,
    pub timers: BTreeMap<u64, (Timestamp, TokenId)>,
    pub continuation: Option<TokenId>,
    /// Calls that were cancelled or answered, whose answers may yet arrive.
    pub past_calls: Vec<Call>,
    pub subscriptions: Vec<(Uuid, Receiver)>,
    pub conversations: BTreeSet<Uuid>,
    unanswered: Vec<Requester>,
    pub ending: Option<Ending>,
    pub is_suspended: bool,
    pub history: Vec<Record>,
    pub sent: Vec<Sent>,
    pub given_back: Vec<Incoming>,
    pub mail: Vec<(DomainId, Mail)>,
    /// One for each stratum so far.
    pub costs: Vec<Cost>,
    pub is_late: fn() -> bool,
}

pub enum Sent {
    Call(TokenId),
    Timer(Timestamp),
    Reply(Requester, Response),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub pages_loaded: usize,
    pub pages_written: usize,
    pub values_loaded: usize,
    pub bytes_written: usize,
    pub effects: usize,
}

impl<'p> Keeper<'p> {
    pub fn new(program: &'p Program, budget: usize) -> Keeper<'p> {
        Keeper {
            program,
            budget,
            now: Timestamp::UNIX_EPOCH,
            head: rmp_serde::to_vec(&Marking::default().head()).unwrap(),
            pages: BTreeMap::new(),
            values: BTreeMap::new(),
            calls: BTreeMap::new(),
            timers: BTreeMap::new(),
            continuation: None,
            past_calls: Vec::new(),
            subscriptions: Vec::new(),
            conversations: BTreeSet::new(),
            unanswered: Vec::new(),
            ending: None,
            is_suspended: false,
            history: Vec::new(),
            sent: Vec::new(),
            mail: Vec::new(),
            given_back: Vec::new(),
            costs: Vec::new(),
            is_late: || false,
        }
    }

    pub fn net(&self) -> &'p Net {
        &self.program.nets[0]
    }

    /// Runs strata until the instance must wait.
    pub fn settle(&mut self) {
        while let Some(token) = self.continuation {
            assert!(self.costs.len() < 100_000, "the instance never comes to rest");
            assert_eq!(self.stratum(Event::Due(token)), Verdict::Taken);
        }
    }

    /// Runs one stratum, on a marking that holds nothing but the head and what is asked for.
    pub fn stratum(&mut self, event: Event) -> Verdict {
        let (head, first_page) = rmp_serde::from_slice(&self.head).unwrap();
        let (mut marking, mut output, mut cost) = (Marking::new(head, first_page), Output::default(), Cost::default());
        let mut stratum = Stratum::new(uuid::Uuid::max(), event.clone(), self.budget).until(self.is_late);
        let mut supplied = BTreeSet::new();
        let verdict = loop {
            match stratum.fire(self.program, self.net(), &mut marking, self.now, &mut output) {
                Ok(verdict) => break verdict,
                Err(Missing(keys)) => {
                    let keys = BTreeSet::from_iter(keys);
                    assert!(!keys.is_empty() && keys.is_disjoint(&supplied), "asks for nothing new: {keys:?}");
                    keys.iter().for_each(|key| self.supply(*key, &mut marking, &mut cost));
                    supplied.extend(keys);
                }
            }
        };
        if let Event::Start { conversations, .. } = &event {
            self.conversations.extend(conversations);
        }
        if let (Event::Start { incoming, .. } | Event::Message { incoming, .. }, Verdict::Taken) = (event, &verdict) {
            self.unanswered.extend(incoming.requester.clone());
        }
        self.store(&marking, &mut cost);
        cost.effects = output.effects.len();
        self.costs.push(cost);
        self.history.extend(output.history);
        output.effects.into_iter().for_each(|effect| self.take_effect(effect));
        (self.ending, self.is_suspended) = (marking.ending().cloned(), marking.is_suspended());
        if marking.needs_clearing() {
            self.purge();
        }
        if self.ending.is_some() {
            self.assert_nothing_is_left();
        }
        verdict
    }

    pub fn value(&self, key: ValueKey) -> Tree {
        rmp_serde::from_slice(self.values.get(&key).expect("only stored values are asked for")).unwrap()
    }

    pub fn waiting(&self) -> Vec<Waiting> {
        let (_, first): (Head, Page) = rmp_serde::from_slice(&self.head).unwrap();
        let others = self.pages.values().map(|bytes| rmp_serde::from_slice(bytes).unwrap());
        [first].into_iter().chain(others).flat_map(|page| Vec::from_iter(page.waiting(self.net()))).collect()
    }

    fn supply(&self, key: TupleKey, marking: &mut Marking, cost: &mut Cost) {
        match key {
            TupleKey::Page(id) => {
                let page = self.pages.get(&id).map(|bytes| rmp_serde::from_slice(bytes).unwrap());
                marking.supply_page(id, page.unwrap_or_default());
                cost.pages_loaded += 1;
            }
            TupleKey::Value(key) => {
                marking.supply_value(key, self.value(key));
                cost.values_loaded += 1;
            }
        }
    }

    fn store(&mut self, marking: &Marking, cost: &mut Cost) {
        let Changed { pages, values } = marking.changed();
        self.head = rmp_serde::to_vec(&marking.head()).unwrap();
        cost.pages_written = pages.len();
        cost.bytes_written = self.head.len();
        for (id, page) in pages {
            self.pages.remove(&id);
            if !page.is_empty() {
                self.pages.insert(id, rmp_serde::to_vec(page).unwrap());
                cost.bytes_written += self.pages[&id].len();
            }
        }
        for (key, value) in values {
            match value {
                Some(value) => {
                    self.values.insert(key, rmp_serde::to_vec(value).unwrap());
                    cost.bytes_written += self.values[&key].len();
                }
                None => _ = self.values.remove(&key).expect("only stored values are removed"),
            }
        }
    }

    fn take_effect(&mut self, effect: Effect) {
        match effect {
            Effect::Call(call) => {
                self.sent.push(Sent::Call(call.token));
                assert!(self.calls.insert(call.token.serial, call).is_none(), "a call is made twice");
            }
            Effect::Reply { to, response } => {
                self.unanswered.remove(self.unanswered.iter().position(|open| *open == to).expect("an open request"));
                self.sent.push(Sent::Reply(to, response));
            }
            Effect::SetTimer { token, due, .. } => {
                self.sent.push(Sent::Timer(due));
                assert!(self.timers.insert(token.serial, (due, token)).is_none(), "a timer is set twice");
            }
            Effect::Continue(token) => assert_eq!(self.continuation.replace(token), None),
            Effect::Cancel(token) if self.continuation == Some(token) => self.continuation = None,
            Effect::Cancel(token) if let Some(call) = self.calls.remove(&token.serial) => self.past_calls.push(call),
            Effect::Cancel(token) => _ = self.timers.remove(&token.serial).expect("something to cancel"),
            Effect::Subscribe { receiver, key } => {
                assert!(self.subscriptions.iter().all(|(_, other)| *other != receiver), "subscribed twice");
                self.subscriptions.push((key, receiver));
            }
            Effect::Unsubscribe { receiver, key } => {
                let held = self.subscriptions.iter().position(|held| *held == (key, receiver));
                self.subscriptions.remove(held.expect("a subscription to withdraw"));
            }
            Effect::GiveBack { incoming, .. } => {
                self.unanswered.retain(|open| Some(open) != incoming.requester.as_ref());
                self.given_back.push(incoming);
            }
            Effect::Send { to, mail } => self.mail.push((to, mail)),
            Effect::Signal { .. } => unreachable!("no call of a lone instance conflicts"),
            Effect::Release(key) => assert!(self.conversations.remove(&key), "the key was not held"),
        }
    }

    /// What an ended instance may leave to the keeper.
    fn purge(&mut self) {
        self.pages.clear();
        self.values.retain(|key, _| key.frame == FrameId::PROCESS);
        self.past_calls.extend(std::mem::take(&mut self.calls).into_values());
        self.timers.clear();
        self.subscriptions.clear();
    }

    fn assert_nothing_is_left(&self) {
        assert_eq!(Vec::from_iter(self.pages.keys()), [&PageId::FIRST; 0], "pages are left");
        assert!(self.values.keys().all(|key| key.frame == FrameId::PROCESS), "inner variables are left");
        assert!(self.waiting().is_empty(), "tokens are left");
        assert!(self.calls.is_empty(), "calls are left");
        assert!(self.timers.is_empty() && self.continuation.is_none(), "timers are left");
        assert_eq!(self.subscriptions, [], "subscriptions are left");
        assert!(self.conversations.is_empty(), "conversations are left");
        assert_eq!(self.unanswered, [], "callers are left without an answer");
    }
}
