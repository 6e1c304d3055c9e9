//! A process's outline as a tree of numbered nodes. Node 0 is the process, and a parent comes before its children.

use std::collections::HashMap;

use staffel_bpel::model::{Activity, ActivityKind, Invoke, Process, Scope, Source};
use staffel_bpel::placement::{Outline, Subject};

pub struct Tree<'p> {
    pub process: &'p Process,
    pub outline: Outline<'p>,
    pub parents: Vec<Option<usize>>,
}

impl<'p> Tree<'p> {
    pub fn of(process: &'p Process) -> Tree<'p> {
        let outline = Outline::of(process);
        let by_offset: HashMap<_, _> = outline.nodes.iter().map(|node| node.position.offset).zip(0..).collect();
        let parents = outline.nodes.iter().map(|node| node.parent.map(|parent| by_offset[&parent.offset])).collect();
        Tree { process, outline, parents }
    }

    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..self.parents.len()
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
