//! Merging all that is done with a queue's messages into as few queries as can be.

use std::collections::BTreeSet;

use staffel_xml::{Language, XPath, rule_calls};

use crate::syntax::{Expression, File};
use crate::*;

/// By name, with the least and the most arguments.
const FUNCTIONS: [(&str, usize, usize); 4] = [("slice", 2, 3), ("message", 0, 0), ("request", 0, 0), ("id", 0, 0)];
const SINGLE_VALUED: [&str; 3] = ["string(", "zero-or-one(", "exactly-one("];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimisation {
    Full,
    /// Each rule is evaluated by itself, as it is written. It is what the other has to agree with.
    None,
}

/// A rule, or the key of a slicing for one queue.
pub struct Written<'f> {
    pub file: &'f File,
    pub queue: usize,
    pub part: Part,
    pub body: &'f Expression,
    pub forwards_to: Option<usize>,
}

pub fn plan(application: &mut Application, all: &[Written], optimisation: Optimisation, problems: &mut Vec<Problem>) {
    let cyclic = leading_to_cycles(application);
    for index in 0..application.queues.len() {
        let mut own = Vec::from_iter(all.iter().filter(|written| written.queue == index));
        own.sort_by_key(|written| &written.file.path);
        let merge =
            |one: &&Written, other: &&Written| optimisation == Optimisation::Full && one.file.path == other.file.path;
        let passes = Vec::from_iter(own.chunk_by(merge).flat_map(|group| passes(group, optimisation)));
        let is_reply = |other: usize| application.queues[other].kind == Kind::Reply;
        let reached = reached_from(application, index);
        let leads_to_read = reached.iter().any(|other| !application.queues[*other].reads.is_empty());
        let leads_to_reply = reached.into_iter().any(is_reply);
        let queue = &mut application.queues[index];
        for pass in &passes {
            if let Pass::Query { expressions, .. } = pass {
                problems.extend(expressions.error().map(|error| queue.place.problem(error, "simplify its rules")));
            }
        }
        (queue.passes, queue.split_key, queue.leads_to_read) = (passes, split_key(&own), leads_to_read);
        (queue.leads_to_reply, queue.leads_to_cycle) = (leads_to_reply, cyclic.contains(&index));
    }
}

fn passes(group: &[&Written], optimisation: Optimisation) -> Vec<Pass> {
    let forward = |written: &&Written| match (written.part, written.forwards_to, optimisation) {
        (Part::Rule(rule), Some(to), Optimisation::Full) => Some(Pass::Forward { rule, to }),
        _ => None,
    };
    group.iter().map(forward).collect::<Option<_>>().unwrap_or_else(|| {
        let language = if optimisation == Optimisation::Full { Language::Rules } else { Language::UnsharedRules };
        let expressions = query(language, &group[0].file.prolog, group.iter().map(|it| &*it.body.source));
        vec![Pass::Query { expressions, parts: group.iter().map(|written| written.part).collect() }]
    })
}

fn query<'s, T>(language: Language, prolog: &'s [(T, Expression)], bodies: impl IntoIterator<Item = &'s str>) -> XPath {
    let all = prolog.iter().map(|(_, declaration)| &*declaration.source).chain(bodies);
    let source: String = all.flat_map(|source| [source, ";\n"]).collect();
    XPath::in_language(language, &source, vec![("qs".into(), NAMESPACE.into())])
}

pub fn alone(file: &File, source: &str) -> XPath {
    query(Language::UnsharedRules, &file.prolog, [source])
}

pub fn check_prolog(file: &File, problems: &mut Vec<Problem>) {
    let fault_among = |count| fault(&query(Language::UnsharedRules, &file.prolog[..count], []));
    let Some(whole) = fault_among(file.prolog.len()) else { return };
    // A declaration may use a later one, so the one to blame is the first after which this very fault appears.
    let blamed = (1..file.prolog.len()).find(|count| fault_among(*count).as_ref() == Some(&whole));
    let ((message, hint), (range, _)) = (whole, &file.prolog[blamed.unwrap_or(file.prolog.len()) - 1]);
    problems.push(Problem { file: file.path.clone(), range: range.clone(), message, hint: hint.into() });
}

/// Stays silent about the faults of the prolog.
pub fn check(file: &File, expression: &Expression, place: &Place) -> Option<Problem> {
    let (message, hint) = fault(&alone(file, &expression.source))?;
    fault(&query(Language::UnsharedRules, &file.prolog, [])).is_none().then(|| place.problem(message, hint))
}

fn fault(query: &XPath) -> Option<(String, &'static str)> {
    if let Some(error) = query.error() {
        return Some((error.into(), "correct the XQuery"));
    }
    if let Some(name) = query.variables().first() {
        return Some((format!("there is no variable `${name}`"), "bind it with `let`; the message is `.`"));
    }
    let mut calls = query.calls().iter().map(|call| (&call.name, call.arguments.len()));
    let (name, count) = calls.find(|(name, count)| match &*name.namespace {
        "" => !rule_calls::ALL.contains(&&*name.local),
        NAMESPACE => {
            !FUNCTIONS.iter().any(|(known, least, most)| name.local == *known && (least..=most).contains(&count))
        }
        _ => true,
    })?;
    Some((
        format!("there is no function {}() with {count} argument{}", name.local, if count == 1 { "" } else { "s" }),
        "besides those of XQuery, rules have qs:slice(KEY, \"SLICING\"), qs:message(), qs:request() and qs:id()",
    ))
}

/// Keys that are spelt alike are taken to be one. Should they differ after all, the message is parked.
fn split_key(own: &[&Written]) -> Result<Option<XPath>, String> {
    let mut keys = Vec::new();
    for Written { file, part, body, .. } in own {
        keys.extend(matches!(part, Part::Slicing(_)).then_some((file, &body.outline.closed)));
        keys.extend(file.outlines(body).flat_map(|outline| &outline.reads).map(|read| (file, &read.key)));
    }
    let unclear = || "has a slice whose key is no plain expression on the message".to_owned();
    let keys: Vec<_> =
        keys.into_iter().map(|(file, key)| Some((file, key.as_ref()?))).collect::<Option<_>>().ok_or_else(unclear)?;
    let Some((file, first)) = keys.first() else { return Ok(None) };
    let spelling = |key: &str| {
        let noise = ["/text()", "data("].into_iter().chain(SINGLE_VALUED).chain(["(", ")", "\n"]);
        noise.fold(key.to_owned(), |key, it| key.replace(it, ""))
    };
    if let Some((_, other)) = keys.iter().find(|(_, key)| spelling(key) != spelling(first)) {
        return Err(format!("has slices with different keys: `{first}` and `{other}`").replace('\n', ""));
    }
    let mut joined = own.iter().filter(|it| matches!(it.part, Part::Slicing(_))).map(|it| &it.body.source);
    if let Some(key) = joined.find(|key| !gives_one_at_most(key)) {
        return Err(format!("may have several keys for one message; if it never has, write `key zero-or-one({key})`"));
    }
    Some(alone(file, first)).filter(|key| key.error().is_none()).map(Some).ok_or_else(unclear)
}

/// A message with two keys would belong in two domains.
fn gives_one_at_most(key: &str) -> bool {
    let is_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || "_-.:".contains(it));
    let mut depths = key.chars().scan(0, |depth, it| {
        *depth += i32::from(it == '(') - i32::from(it == ')');
        Some((it, *depth))
    });
    let is_one_call = depths.position(|it| it == (')', 0)) == Some(key.chars().count() - 1);
    let of_the_root = key.strip_prefix('/').and_then(|path| path.split_once("/@"));
    (is_one_call && SINGLE_VALUED.iter().any(|call| key.starts_with(call)))
        || of_the_root.is_some_and(|(root, name)| (root == "*" || !root.is_empty() && is_name(root)) && is_name(name))
}

fn successors(application: &Application, index: usize) -> impl Iterator<Item = usize> {
    let queue = &application.queues[index];
    queue.targets.iter().copied().chain(queue.response.filter(|_| queue.kind.is_outgoing()))
}

fn reached_from(application: &Application, from: usize) -> BTreeSet<usize> {
    let (mut reached, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(index) = open.pop() {
        open.extend(successors(application, index).filter(|it| reached.insert(*it)));
    }
    reached
}

/// Those that are left after taking away, again and again, the queues that lead nowhere.
fn leading_to_cycles(application: &Application) -> BTreeSet<usize> {
    let mut left = BTreeSet::from_iter(0..application.queues.len());
    while let Some(end) = left.iter().copied().find(|it| successors(application, *it).all(|it| !left.contains(&it))) {
        left.remove(&end);
    }
    left
}
