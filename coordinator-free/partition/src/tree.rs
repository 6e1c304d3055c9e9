//! A process's outline as a tree of numbered nodes. Node 0 is the process, and a parent comes before its children.

use std::collections::HashMap;

use staffel_bpel::model::{
    Activity, ActivityKind, ActivityParameters, Invoke, Position, Process, Scope, Source, Targets,
};
use staffel_bpel::placement::{Outline, Subject};

pub struct Tree<'p> {
    pub process: &'p Process,
    pub outline: Outline<'p>,
    pub parents: Vec<Option<usize>>,
    pub roles: Vec<Role>,
    children: Vec<Vec<usize>>,
    by_offset: HashMap<u32, usize>,
    no_parameters: ActivityParameters,
}

/// What a node is to its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Inner,
    Event,
    Catch,
    /// A compensation or termination handler.
    Undo,
}

impl<'p> Tree<'p> {
    pub fn of(process: &'p Process) -> Tree<'p> {
        let outline = Outline::of(process);
        let by_offset: HashMap<_, _> = outline.nodes.iter().map(|node| node.position.offset).zip(0..).collect();
        let parents = outline.nodes.iter().map(|node| node.parent.map(|parent| by_offset[&parent.offset])).collect();
        let (roles, children) = (vec![Role::Inner; by_offset.len()], vec![Vec::new(); by_offset.len()]);
        let mut tree =
            Tree { process, outline, parents, roles, children, by_offset, no_parameters: Default::default() };
        for node in tree.nodes() {
            tree.parents[node].into_iter().for_each(|parent| tree.children[parent].push(node));
            let Some(scope) = tree.scope(node) else { continue };
            let events =
                scope.on_events.iter().map(|it| it.position).chain(scope.on_alarms.iter().map(|it| it.position));
            let handlers = scope.handlers().enumerate().map(|(index, handler)| {
                (handler.position, if index < scope.catches.len() { Role::Catch } else { Role::Undo })
            });
            for (position, role) in events.map(|position| (position, Role::Event)).chain(handlers) {
                tree.roles[tree.by_offset[&position.offset]] = role;
            }
        }
        tree
    }

    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..self.parents.len()
    }

    pub fn at(&self, position: Position) -> usize {
        self.by_offset[&position.offset]
    }

    /// In the order of the file.
    pub fn children(&self, node: usize, role: Role) -> impl Iterator<Item = usize> {
        self.children[node].iter().copied().filter(move |child| self.roles[*child] == role)
    }

    pub fn inner(&self, node: usize) -> impl Iterator<Item = usize> {
        self.children(node, Role::Inner)
    }

    /// What ends just before it: the previous step of a sequence, or for a fault handler the body of its scope.
    pub fn follows(&self, node: usize) -> Option<usize> {
        let parent = self.parents[node]?;
        match self.kind(parent) {
            Some(ActivityKind::Sequence(_)) => {
                self.children[parent].get(self.children[parent].binary_search(&node).ok()?.checked_sub(1)?).copied()
            }
            _ if self.roles[node] == Role::Catch => self.inner(parent).next(),
            _ => None,
        }
    }

    pub fn is_choice(&self, node: usize) -> bool {
        matches!(self.kind(node), Some(ActivityKind::If { .. } | ActivityKind::Pick { .. }))
    }

    pub fn is_loop(&self, node: usize) -> bool {
        use ActivityKind::{ForEach, RepeatUntil, While};
        matches!(self.kind(node), Some(ForEach(_) | RepeatUntil { .. } | While { .. }))
    }

    pub fn parameters(&self, node: usize) -> &ActivityParameters {
        self.process.parameters.activities.get(&self.offset(node)).unwrap_or(&self.no_parameters)
    }

    pub fn targets(&self, node: usize) -> Option<&'p Targets> {
        self.activity(node)?.targets.as_ref()
    }

    pub fn offset(&self, node: usize) -> u32 {
        self.outline.nodes[node].position.offset
    }

    pub fn subject(&self, node: usize) -> Subject<'p> {
        self.outline.nodes[node].subject
    }

    pub fn activity(&self, node: usize) -> Option<&'p Activity> {
        if let Subject::Activity(activity) = self.subject(node) { Some(activity) } else { None }
    }

    /// An `invoke` with handlers of its own is an `invoke` here, and has a [`Tree::scope`] too.
    pub fn kind(&self, node: usize) -> Option<&'p ActivityKind> {
        self.activity(node).map(|activity| match &activity.kind {
            ActivityKind::Scope(scope) if scope.body.position == activity.position => &scope.body.kind,
            kind => kind,
        })
    }

    pub fn scope(&self, node: usize) -> Option<&'p Scope> {
        match self.subject(node) {
            Subject::Process(process) => Some(&process.scope),
            Subject::Activity(Activity { kind: ActivityKind::Scope(scope), .. }) => Some(scope),
            _ => None,
        }
    }

    pub fn invoke(&self, node: usize) -> Option<&'p Invoke> {
        if let Some(ActivityKind::Invoke(invoke)) = self.kind(node) { Some(invoke) } else { None }
    }

    pub fn sources(&self, node: usize) -> &'p [Source] {
        self.activity(node).map_or(&[], |activity| &activity.sources)
    }

    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.nodes().filter(|node| {
            use ActivityKind::{Pick, Receive};
            matches!(self.kind(*node), Some(Receive { create_instance: true, .. } | Pick { create_instance: true, .. }))
        })
    }

    /// From the inside out.
    pub fn around(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parents[node], |node| self.parents[*node])
    }

    /// For messages.
    pub fn describe(&self, node: usize) -> String {
        let node = &self.outline.nodes[node];
        format!("`{}` ({}:{})", node.key, self.process.file, node.position.line)
    }
}
