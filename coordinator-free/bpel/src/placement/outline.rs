//! The things in a process that can be placed, each under a name of its own.

use std::collections::{BTreeSet, HashMap};

use crate::model::{Activity, ActivityKind, Inbound, OnAlarm, OnEvent, Position, Process, Scope, ServiceId};

pub struct Outline<'p> {
    /// The process first, and then in the order of the file.
    pub nodes: Vec<Node<'p>>,
    /// By variable: its name, with that of its scope and a `/` in front unless the process declares it.
    pub variables: Vec<String>,
}

/// An `invoke` with handlers of its own is one node, whose subject is its scope.
pub struct Node<'p> {
    /// Its name, or else its kind and line. The second with one name is `name#2`.
    pub key: String,
    /// Its offset tells it from all other nodes.
    pub position: Position,
    /// That of the node around it.
    pub parent: Option<Position>,
    pub subject: Subject<'p>,
    /// The services whose messages it receives or answers.
    pub serves: BTreeSet<ServiceId>,
}

#[derive(Clone, Copy)]
pub enum Subject<'p> {
    Process(&'p Process),
    Activity(&'p Activity),
    OnEvent(&'p OnEvent),
    OnAlarm(&'p OnAlarm),
}

impl<'p> Outline<'p> {
    pub fn of(process: &'p Process) -> Outline<'p> {
        let mut walk = Walk { process, nodes: Vec::new() };
        walk.add(Some(&process.name.local), "process", process.position, None, Subject::Process(process));
        walk.scope(&process.scope, process.position);
        let mut nodes = walk.nodes;
        nodes.sort_by_key(|node| node.position.offset);
        number_repeats(nodes.iter_mut().map(|node| &mut node.key));

        let declarations = &process.declarations;
        let variables = declarations.variables.iter().map(|variable| match &declarations.scopes[variable.scope] {
            _ if variable.scope.0 == 0 => variable.name.clone(),
            scope if let Some(name) = &scope.name => format!("{name}/{}", variable.name),
            scope => format!("scope:{}/{}", scope.position.line, variable.name),
        });
        let mut variables: Vec<_> = variables.collect();
        number_repeats(&mut variables);
        Outline { nodes, variables }
    }
}

fn number_repeats<'k>(keys: impl IntoIterator<Item = &'k mut String>) {
    let mut seen = HashMap::new();
    for key in keys {
        let count = seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            *key += &format!("#{count}");
        }
    }
}

struct Walk<'p> {
    process: &'p Process,
    nodes: Vec<Node<'p>>,
}

impl<'p> Walk<'p> {
    fn add(
        &mut self,
        name: Option<&str>,
        kind: &str,
        position: Position,
        parent: Option<Position>,
        subject: Subject<'p>,
    ) {
        let received = |inbound: &Inbound| inbound.partner_link;
        let links = match subject {
            Subject::OnEvent(handler) => vec![received(&handler.inbound)],
            Subject::Activity(Activity { kind, .. }) => match kind {
                ActivityKind::Receive { inbound, .. } => vec![received(inbound)],
                ActivityKind::Pick { on_messages, .. } => on_messages.iter().map(|(it, _)| received(it)).collect(),
                ActivityKind::Reply(reply) => vec![reply.partner_link],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        let serves = links.into_iter().filter_map(|link| self.process.declarations.partner_links[link].provides);
        let key = name.map_or_else(|| format!("{kind}:{}", position.line), str::to_owned);
        self.nodes.push(Node { key, position, parent, subject, serves: serves.collect() });
    }

    fn activity(&mut self, activity: &'p Activity, parent: Position) {
        let Activity { name, position, kind, .. } = activity;
        if *position != parent {
            let shown = match kind {
                ActivityKind::Scope(scope) if scope.body.position == *position => &scope.body.kind,
                _ => kind,
            };
            self.add(name.as_deref(), shown.name(), *position, Some(parent), Subject::Activity(activity));
        }
        match kind {
            ActivityKind::Scope(scope) => self.scope(scope, *position),
            _ => kind.inner_activities().into_iter().for_each(|inner| self.activity(inner, *position)),
        }
    }

    fn scope(&mut self, scope: &'p Scope, position: Position) {
        for handler in &scope.on_events {
            self.add(None, "onEvent", handler.position, Some(position), Subject::OnEvent(handler));
            self.activity(&handler.scope, handler.position);
        }
        for handler in &scope.on_alarms {
            self.add(None, "onAlarm", handler.position, Some(position), Subject::OnAlarm(handler));
            self.activity(&handler.scope, handler.position);
        }
        scope.handlers().chain([&*scope.body]).for_each(|inner| self.activity(inner, position));
    }
}
