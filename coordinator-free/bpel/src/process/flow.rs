//! `flow`, and the sources and targets of activities.

use std::collections::HashMap;

use super::Reader;
use super::declarations::append;
use super::expression::join_condition;
use super::links::{End, LinkEnds};
use crate::model::{ActivityKind, Link, LinkId, Source, Targets};
use crate::namespace::BPEL;
use crate::source::Element;

impl<'a> Reader<'_, 'a> {
    pub(super) fn flow(&mut self, element: Element<'a>) -> ActivityKind {
        let mut names = HashMap::new();
        let mut links = Vec::new();
        for declaration in element.listed("links", "link") {
            let Some(name) = declaration.required("name") else { continue };
            if names.contains_key(name) {
                declaration.at("name").error(format!("this flow already has a link `{name}`")).rule("SA00064");
                continue;
            }
            let id = LinkId(append(&mut self.declarations.links, Link { name: name.to_owned() }));
            let flow = self.outline.current();
            self.link_ends.push(LinkEnds { declaration, flow, sources: Vec::new(), targets: Vec::new() });
            names.insert(name, id);
            links.push(id);
        }
        self.flows.push(names);
        let branches = self.activities_of(element);
        self.flows.pop();
        ActivityKind::Flow { links, branches }
    }

    pub(super) fn targets(&mut self, activity: Element<'a>) -> Option<Targets> {
        let targets = activity.child_in(BPEL, "targets")?;
        targets.required_child("target");
        let links = targets.children("target").filter_map(|target| self.link_end(target)).collect();
        let names: Vec<&str> = targets.children("target").filter_map(|target| target.attribute("linkName")).collect();
        let join_condition = targets.child("joinCondition").map(|condition| join_condition(condition, &names));
        Some(Targets { links, join_condition, suppress_join_failure: self.suppress_join_failure })
    }

    pub(super) fn sources(&mut self, activity: Element<'a>) -> Vec<Source> {
        let source = |element: Element<'a>| {
            let transition_condition = element.child("transitionCondition").and_then(|it| self.expression(it));
            Some(Source { link: self.link_end(element)?, transition_condition })
        };
        activity
            .child_in(BPEL, "sources")
            .into_iter()
            .flat_map(|list| list.children("source"))
            .filter_map(source)
            .collect()
    }

    fn link_end(&mut self, element: Element<'a>) -> Option<LinkId> {
        let (name, at) = (element.required("linkName")?, element.at("linkName"));
        let Some(&id) = self.flows.iter().rev().find_map(|links| links.get(name)) else {
            return at.error(format!("no flow around this activity declares a link `{name}`")).rule("SA00065").none();
        };
        let node = self.outline.current();
        let link = &mut self.link_ends[id.0 as usize];
        let (ends, rule) = match element.tag() {
            "source" => (&mut link.sources, "SA00068"),
            _ => (&mut link.targets, "SA00069"),
        };
        if ends.last().is_some_and(|last| last.node == node) {
            return at.error(format!("this activity is already the {} of `{name}`", element.tag())).rule(rule).none();
        }
        ends.push(End { element, node });
        Some(id)
    }
}
