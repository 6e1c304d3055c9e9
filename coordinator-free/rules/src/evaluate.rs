//! Evaluating the rules and the keys of one message.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use staffel_limits::{SLICE_BYTES_MAX, SLICE_KEY_BYTES_MAX, SLICE_MESSAGES_MAX};
use staffel_xml::{Host, NodeId, NodeKind, QName, Ranked, Schemas, Shapes, Value, XPath, rule_calls};

use crate::history::Gap;
use crate::*;

/// What `enqueue` gives, before its number. A rule has to return each.
const RECEIPT: &str = "enqueued message ";

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub application: &'a Application,
    pub shapes: &'a Shapes,
    pub schemas: &'a Schemas,
    pub here: u32,
    /// The queues whose slices lack some of the history as yet.
    pub unready: &'a BTreeSet<usize>,
    pub now: Timestamp,
}

/// What a cascade has added to slices so far, with ranks, the oldest first.
pub type OwnSlices = HashMap<SliceId, Vec<(u64, Message)>>;

pub struct Enqueued {
    pub queue: usize,
    pub message: Message,
    pub due: Option<Timestamp>,
}

#[derive(Default)]
pub struct Findings {
    pub enqueued: Vec<Enqueued>,
    /// Those that the message belongs to.
    pub slices: BTreeSet<SliceId>,
    pub read: Vec<SliceId>,
    pub read_bytes: usize,
    /// If there are any, nothing else counts.
    pub lacking: Vec<(SliceId, SliceLookup)>,
    pub failure: Option<(Part, String)>,
}

pub struct Evaluation<'a> {
    pub context: Context<'a>,
    pub queue: usize,
    pub pending: &'a Pending,
    pub history: &'a History,
    pub own: &'a OwnSlices,
    /// Whether it goes on past a slice that is lacking, as if that were empty, to find the others.
    pub is_scouting: bool,
}

/// The host of one query.
struct Run<'a> {
    evaluation: &'a Evaluation<'a>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    findings: Findings,
    /// By number, those that the expression under way is yet to return.
    receipts: Vec<Option<Vec<Enqueued>>>,
    /// For each expression so far, its keys or its messages.
    outcomes: Vec<(Vec<String>, Vec<Enqueued>)>,
}

impl Evaluation<'_> {
    pub fn findings(&self) -> Findings {
        let (run, application) = (Run { evaluation: self, state: RefCell::default() }, self.context.application);
        let failure = application.queues[self.queue].passes.iter().try_for_each(|pass| match pass {
            Pass::Forward { rule, to } => {
                let forwarded = self.enqueued(*to, self.pending.message.clone(), None);
                run.state.borrow_mut().findings.enqueued.push(forwarded.map_err(|why| (Part::Rule(*rule), why))?);
                Ok(())
            }
            Pass::Query { expressions, parts } => run.pass(expressions, parts),
        });
        Findings { failure: failure.err(), ..run.state.into_inner().findings }
    }

    pub fn home(&self) -> Result<u32, String> {
        let queue = &self.context.application.queues[self.queue];
        Ok(match (&queue.homes[..], &queue.split_key) {
            ([home], _) => *home,
            (_, Ok(Some(key))) if let Some(key) = self.keys(key)?.first() => queue.home_of_key(key),
            _ => self.keyless_home(),
        })
    }

    fn keyless_home(&self) -> u32 {
        let (queue, here) = (&self.context.application.queues[self.queue], self.context.here);
        if queue.homes.contains(&here) { here } else { queue.home_of_key(&self.pending.id.to_string()) }
    }

    /// The values of an expression that reads no slice.
    fn keys(&self, expression: &XPath) -> Result<Vec<String>, String> {
        let run = Run { evaluation: self, state: RefCell::default() };
        expression.evaluate(Some(self.pending.message.tree()?), &run).map_err(|error| error.to_string())?;
        Ok(run.state.into_inner().outcomes.remove(0).0)
    }

    fn enqueued(&self, queue: usize, message: Message, due: Option<Timestamp>) -> Result<Enqueued, String> {
        let Context { application, shapes, schemas, .. } = self.context;
        application.queues[queue].admit(&message, shapes, schemas).map(|()| Enqueued { queue, message, due })
    }

    fn slice_id(&self, slicing: usize, key: String) -> Result<SliceId, String> {
        let Context { application, here, .. } = self.context;
        if key.len() > SLICE_KEY_BYTES_MAX {
            return Err(format!("the key of a slice may have {SLICE_KEY_BYTES_MAX} bytes at most"));
        }
        if application.queues[self.queue].home_of_key(&key) != here {
            return Err(format!("its queue is split by key, and another domain has the slice {key:?}"));
        }
        Ok(SliceId { slicing: application.slicings[slicing].key, key })
    }
}

impl Context<'_> {
    /// Where a message of the history belongs. One that has no key stays, if it may.
    pub fn home_of(self, queue: usize, pending: &Pending) -> u32 {
        let (history, own) = &Default::default();
        let evaluation = Evaluation { context: self, queue, pending, history, own, is_scouting: false };
        evaluation.home().unwrap_or_else(|_| evaluation.keyless_home())
    }

    /// The slices of one slicing to which a message of the history belongs. One whose key fails belongs to none.
    pub fn slices_of(self, slicing: &Slicing, queue: usize, pending: &Pending) -> BTreeSet<SliceId> {
        let (history, own) = &Default::default();
        let evaluation = Evaluation { context: self, queue, pending, history, own, is_scouting: false };
        let keys =
            slicing.sources.iter().filter(|(source, _)| *source == queue).flat_map(|(_, key)| evaluation.keys(key));
        keys.flatten()
            .filter(|key| key.len() <= SLICE_KEY_BYTES_MAX)
            .map(|key| SliceId { slicing: slicing.key, key })
            .collect()
    }
}

impl Run<'_> {
    fn pass(&self, expressions: &XPath, parts: &[Part]) -> Result<(), (Part, String)> {
        let tree = self.evaluation.pending.message.tree().map_err(|why| (Part::Queue(self.evaluation.queue), why))?;
        let failure = expressions.evaluate(Some(tree), self).err();
        let State { findings, outcomes, .. } = &mut *self.state.borrow_mut();
        let count = outcomes.len();
        for (part, (values, enqueued)) in parts.iter().zip(outcomes.drain(..)) {
            findings.enqueued.extend(enqueued);
            for value in values {
                let Part::Slicing(slicing) = part else {
                    let why = format!("a rule may give only what it enqueues, but gave {:?}", format!("{value:.60}"));
                    return Err((*part, why));
                };
                findings.slices.insert(self.evaluation.slice_id(*slicing, value).map_err(|why| (*part, why))?);
            }
        }
        failure.map_or(Ok(()), |error| Err((parts[count.min(parts.len() - 1)], error.to_string())))
    }

    fn conclude(&self, value: &Value) -> Result<(), String> {
        let State { receipts, outcomes, .. } = &mut *self.state.borrow_mut();
        let (mut values, mut enqueued) = (Vec::new(), Vec::new());
        for text in texts(value) {
            let receipt = text.strip_prefix(RECEIPT).and_then(|number| receipts.get_mut(number.parse::<usize>().ok()?));
            match receipt {
                Some(receipt) => enqueued.extend(receipt.take().ok_or("the rule returns one `enqueue` twice")?),
                None => values.push(text),
            }
        }
        if values.is_empty() && receipts.drain(..).any(|receipt| receipt.is_some()) {
            return Err("the rule has an `enqueue` that it does not return".into());
        }
        outcomes.push((values, enqueued));
        Ok(())
    }

    fn enqueue(&self, messages: &Value, queue: &str, due: Option<Timestamp>) -> Result<Value, String> {
        let Evaluation { context, pending, .. } = self.evaluation;
        let wrong = || format!("a message for {queue} must be an element, such as <order/>, and not text or a value");
        let (Value::Nodes(nodes), Some(queue)) = (messages, context.application.queue(queue)) else {
            return Err(wrong());
        };
        let all = nodes.iter().map(|selected| {
            let message = match selected.node() {
                node if node.kind() != NodeKind::Element => return Err(wrong()),
                _ if selected.id == NodeId::ROOT && selected.tree.is_same(pending.message.tree()?) => {
                    pending.message.clone()
                }
                node => Message::of(node.to_tree()),
            };
            staffel_xml::hold(message.text().len());
            self.evaluation.enqueued(queue, message, due)
        });
        let all = all.collect::<Result<_, _>>()?;
        let receipts = &mut self.state.borrow_mut().receipts;
        receipts.push(Some(all));
        Ok(Value::String(format!("{RECEIPT}{}", receipts.len() - 1)))
    }

    /// With several keys, the messages of all their slices.
    fn slice(&self, keys: &Value, name: &str, newest: Option<f64>) -> Result<Vec<Ranked>, String> {
        let Evaluation { context, queue, history, own, is_scouting, .. } = self.evaluation;
        let (application, findings) = (context.application, &mut self.state.borrow_mut().findings);
        let index = application.slicing(name).filter(|index| application.queues[*queue].reads.contains(index));
        let index = index.ok_or("a slice must be read as qs:slice(KEY, \"SLICING\")")?;
        let slicing = &application.slicings[index];
        if newest.is_some_and(|count| count.is_nan() || count < 0.0) {
            return Err("the third argument of qs:slice must be a number of messages".into());
        }
        let wanted = newest.map(|count| count as usize).into_iter().chain(slicing.last.map(|last| last as usize));
        let most = wanted.fold(SLICE_MESSAGES_MAX + 1, usize::min);
        let too_large = || {
            format!(
                "a slice of {name} has more than {SLICE_MESSAGES_MAX} messages or {} MiB; give the slicing a retention, \
                 or read only the newest with qs:slice(KEY, \"{name}\", COUNT)",
                SLICE_BYTES_MAX >> 20
            )
        };
        let mut messages = BTreeMap::new();
        for key in texts(keys) {
            let id = self.evaluation.slice_id(index, key)?;
            let own = own.get(&id).into_iter().flatten().rev().map(|(rank, message)| (*rank, message));
            match history.newest(&id, most) {
                Ok(earlier) => messages.extend(own.chain(earlier).take(most)),
                Err(Gap::TooLarge) => return Err(too_large()),
                Err(Gap::Lacking) => {
                    let cutoff = slicing.retention.map(|age| context.now - age);
                    findings.lacking.push((id.clone(), SliceLookup { most, cutoff }));
                }
            }
            findings.read.push(id);
        }
        if !findings.lacking.is_empty() && !is_scouting {
            return Err("the slice is not at hand".into());
        }
        if messages.len() > SLICE_MESSAGES_MAX {
            return Err(too_large());
        }
        findings.read_bytes += messages.values().map(|message| message.text().len()).sum::<usize>();
        messages.into_iter().map(|(rank, message)| Ok((rank, message.tree()?.clone()))).collect()
    }
}

impl Host for Run<'_> {
    type Error = String;

    fn variable(&self, _: usize) -> Result<Value, String> {
        unreachable!("a rule with an unbound variable is refused")
    }

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, String> {
        let Evaluation { context: Context { now, .. }, pending, .. } = self.evaluation;
        match (&*name.local, arguments) {
            (rule_calls::OUTCOME, [value]) => self.conclude(value).map(|()| Value::Nodes(Vec::new())),
            (rule_calls::ENQUEUE, [messages, queue]) => self.enqueue(messages, &queue.string(), None),
            (call, [messages, queue, time]) => {
                let time = time.string();
                let due = match (call, time.trim()) {
                    (rule_calls::ENQUEUE_AT, time) => staffel_xml::parse_deadline(time).ok_or("a dateTime or a date"),
                    (_, time) => (staffel_xml::add_duration(*now, time))
                        .or_else(|| now.checked_add(staffel_xml::parse_duration(time)?).ok())
                        .ok_or("a duration such as PT5M or 5m"),
                };
                let due = due.map_err(|wanted| format!("a delay must be {wanted}, not {:?}", format!("{time:.60}")))?;
                self.enqueue(messages, &queue.string(), Some(due).filter(|due| due > now))
            }
            _ => Ok(Value::String(pending.id.to_string())),
        }
    }

    fn documents(&self, name: &QName, arguments: &[Value]) -> Result<Option<Vec<Ranked>>, String> {
        let Pending { message, request, .. } = self.evaluation.pending;
        let ranked = |rank, message: &Message| message.tree().map(|tree| (rank, tree.clone()));
        Ok(Some(match (&*name.local, arguments) {
            ("message", []) => vec![ranked(0, message)?],
            ("request", []) => request.iter().map(|request| ranked(1, request)).collect::<Result<_, _>>()?,
            ("slice", [keys, slicing, newest @ ..]) => {
                self.slice(keys, &slicing.string(), newest.first().map(Value::number))?
            }
            _ => return Ok(None),
        }))
    }

    fn now(&self) -> Option<Timestamp> {
        Some(self.evaluation.context.now)
    }
}

/// Each item's, without the white space around it.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Nodes(nodes) => nodes.iter().map(|it| it.node().text().trim_ascii().to_owned()).collect(),
        _ => vec![value.string().trim_ascii().to_owned()],
    }
}
