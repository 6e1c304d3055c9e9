//! The queues, slicings and rules of one bundle, with every name resolved.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use staffel_xml::{QName, XPath};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Application {
    pub queues: Vec<Queue>,
    pub slicings: Vec<Slicing>,
    pub rules: Vec<Rule>,
}

/// Where a name is declared.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub range: Range<usize>,
    pub line: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Queue {
    pub name: String,
    /// Names it in the history, in all versions of its bundle.
    pub key: i64,
    pub place: Place,
    pub kind: Kind,
    /// The root that its messages must have.
    pub element: Option<QName>,
    pub schema: Option<Schema>,
    /// Where the answers go: to an incoming gateway's callers, or from an outgoing one's partner.
    pub response: Option<usize>,
    /// For ever, if there is none.
    pub retention: Option<Duration>,
    /// The queues that its rules enqueue into, and the slicings that they read.
    pub targets: BTreeSet<usize>,
    pub reads: BTreeSet<usize>,
    /// The domains in which its messages are processed. Several share them by their key.
    pub homes: Vec<u32>,
    /// Whether a queue of replies can be reached from it.
    pub leads_to_reply: bool,
    pub(crate) passes: Vec<Pass>,
    pub(crate) leads_to_cycle: bool,
    pub(crate) leads_to_read: bool,
    /// The key of all the slices that a message has to do with, if it has any, or why there is no such key.
    pub(crate) split_key: Result<Option<XPath>, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Basic,
    /// Its messages answer the caller with whose message it all began.
    Reply,
    FromHttp,
    FromProcess(Operation),
    ToHttp {
        url: Option<String>,
        is_json: bool,
    },
    ToMail {
        url: Option<String>,
        from: Option<String>,
    },
    ToProcess(Operation),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operation {
    pub service: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schema {
    /// As it is written.
    pub location: String,
    /// Its target namespace, which the bundle's reader fills in.
    pub namespace: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slicing {
    pub name: String,
    /// Changes with its queues and their keys, so that the history is indexed again.
    pub key: i64,
    pub place: Place,
    /// Each queue, with the expression that gives its messages' keys.
    pub sources: Vec<(usize, XPath)>,
    /// A slice shows no more than so many messages, and none that is older.
    pub last: Option<u32>,
    pub retention: Option<Duration>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub place: Place,
    pub queue: usize,
}

/// One of the things that are done with each message of a queue.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Pass {
    /// A rule that does nothing else needs no tree.
    Forward { rule: usize, to: usize },
    /// It has one expression for each part.
    Query { expressions: XPath, parts: Vec<Part> },
}

/// What can be to blame for a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Queue(usize),
    Rule(usize),
    Slicing(usize),
}

impl Application {
    pub fn queue(&self, name: &str) -> Option<usize> {
        self.queues.iter().position(|queue| queue.name == name)
    }

    pub fn slicing(&self, name: &str) -> Option<usize> {
        self.slicings.iter().position(|slicing| slicing.name == name)
    }

    pub fn slicings_of(&self, queue: usize) -> impl Iterator<Item = &Slicing> {
        self.slicings.iter().filter(move |slicing| slicing.sources.iter().any(|(source, _)| *source == queue))
    }

    /// Each part's name, kind and place, in the order of their numbers.
    pub fn parts(&self) -> impl Iterator<Item = (&str, &'static str, &Place)> {
        let queues = self.queues.iter().map(|it| (&*it.name, "queue", &it.place));
        let rules = self.rules.iter().map(|it| (&*it.name, "rule", &it.place));
        queues.chain(rules).chain(self.slicings.iter().map(|it| (&*it.name, "slicing", &it.place)))
    }

    pub fn number(&self, part: Part) -> u32 {
        (match part {
            Part::Queue(index) => index,
            Part::Rule(index) => self.queues.len() + index,
            Part::Slicing(index) => self.queues.len() + self.rules.len() + index,
        }) as u32
    }
}

impl Kind {
    pub fn is_outgoing(&self) -> bool {
        matches!(self, Kind::ToHttp { .. } | Kind::ToMail { .. } | Kind::ToProcess(_))
    }

    pub fn is_incoming(&self) -> bool {
        matches!(self, Kind::FromHttp | Kind::FromProcess(_))
    }

    pub fn url(&self) -> Option<&str> {
        if let Kind::ToHttp { url, .. } | Kind::ToMail { url, .. } = self { url.as_deref() } else { None }
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Kind::Basic => "basic",
            Kind::Reply => "reply",
            Kind::FromHttp => "incoming http",
            Kind::FromProcess(_) => "incoming bpel",
            Kind::ToHttp { .. } => "outgoing http",
            Kind::ToMail { .. } => "outgoing smtp",
            Kind::ToProcess(_) => "outgoing bpel",
        }
    }
}
