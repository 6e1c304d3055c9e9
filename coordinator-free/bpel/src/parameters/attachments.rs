//! WS-PolicyAttachment: policies that point into a process with XPath.

use std::collections::HashMap;

use staffel_xml::{NoHost, NodeId, Tree, Value, XPath};

use super::assertions;
use super::policy::{self, Normaliser};
use super::value::{Parameter, Target, set, targets};
use crate::model::{Activity, ActivityKind, LinkId, PartnerLinkId, Process, ScopeId, VariableId};
use crate::namespace::BPEL;
use crate::placement::{self, Outline};
use crate::source::{Element, Library};

pub fn read(library: &Library, processes: &mut [Process]) {
    let mut subjects = HashMap::new();
    for document in library.documents() {
        if !document.file.text().is_ok_and(|text| text.contains("PolicyAttachment"))
            || document.file.has_extension("toml")
        {
            continue;
        }
        let is_own = ["xml", "policy", "wspolicy"].iter().any(|extension| document.file.has_extension(extension));
        let root = if is_own { document.required_root() } else { document.root().ok() };
        for attachment in
            root.into_iter().flat_map(Element::descendants).filter(|it| policy::is(*it, "PolicyAttachment"))
        {
            let applies_to =
                attachment.elements().filter(|it| policy::is(*it, "AppliesTo")).flat_map(Element::elements);
            // Other kinds of subject, such as endpoints, are not the partitioner's business.
            for reference in applies_to.filter(|it| it.tag() == "Reference") {
                let Some(index) = process_of(reference, processes) else { continue };
                let subject = subjects.entry(index).or_insert_with(|| Subject::of(library, &processes[index]));
                let Some(targets) = subject.as_ref().and_then(|it| it.select(reference, &processes[index])) else {
                    continue;
                };
                attach(library, attachment, &targets, &mut processes[index]);
            }
        }
    }
}

fn process_of(reference: Element, processes: &[Process]) -> Option<usize> {
    let (name, is_plain) = (reference.required_qname("process")?, !reference.attribute("process")?.contains(':'));
    processes.iter().position(|process| process.name == name || is_plain && process.name.local == name.local).or_else(
        || {
            let known = crate::finding::listing(processes.iter().map(|process| &process.name));
            reference
                .at("process")
                .error(format!("the bundle has no process {name}"))
                .hint(format!("it has {known}"))
                .none()
        },
    )
}

fn attach<'a>(library: &Library<'a>, attachment: Element<'a>, targets: &[Target], process: &mut Process) {
    let mut normaliser = Normaliser::new(library);
    let policies = attachment.elements().filter(|it| policy::is(*it, "Policy") || policy::is(*it, "PolicyReference"));
    let Some(required) = normaliser.all(policies) else { return };
    let requirement = required.iter().all(|assertions| !assertions.is_empty()).then_some(Parameter::Requires(required));
    let parameters = normaliser.parameters.into_iter().map(|assertion| (assertion, assertions::parameters(assertion)));
    for (source, parameters) in parameters.chain([(attachment, Ok(Vec::from_iter(requirement)))]) {
        let mut set_all =
            |target| parameters.clone()?.into_iter().try_for_each(|parameter| set(process, target, parameter));
        if let Err(problem) = targets.iter().copied().try_for_each(&mut set_all) {
            let what = if source == attachment { "a requirement of a service".into() } else { source.to_string() };
            source.error(format!("{what} {problem}")).hint("correct it, or attach it to something else");
        }
    }
}

/// A process as XPath sees it.
struct Subject<'a> {
    /// As it is written, and with no namespace on BPEL's elements, so that paths work with and without prefixes.
    views: [(Tree, HashMap<NodeId, Element<'a>>); 2],
    /// By offset.
    activities: HashMap<u32, Target>,
}

impl<'a> Subject<'a> {
    fn of(library: &Library<'a>, process: &Process) -> Option<Subject<'a>> {
        let root = library.get(&process.file)?.root().ok()?;
        let mut bare = String::new();
        write_bare(root, &mut bare);
        let views = [Tree::from_source(root.node), Tree::parse(&bare).ok()?].map(|tree| {
            let (mut elements, mut open) = (HashMap::new(), vec![(tree.root(), root)]);
            while let Some((node, element)) = open.pop() {
                elements.insert(node.id(), element);
                open.extend(node.elements().zip(element.elements()));
            }
            (tree, elements)
        });
        let activities = targets(process).into_iter().filter_map(|(_, _, target)| match target {
            Target::Activity { offset, .. } => Some((offset, target)),
            _ => None,
        });
        Some(Subject { views, activities: activities.collect() })
    }

    fn select(&self, reference: Element, process: &Process) -> Option<Vec<Target>> {
        let (path, span) = (XPath::new(reference.required("path")?, reference.prefixes()), reference.at("path"));
        let hint = "write a path such as //invoke[@name='assess']";
        for (tree, elements) in &self.views {
            let nodes = match path.evaluate(Some(tree), &NoHost) {
                Ok(Value::Nodes(nodes)) if !nodes.is_empty() => nodes,
                Ok(_) => continue,
                Err(error) => return span.error(format!("the path cannot be evaluated: {error}")).hint(hint).none(),
            };
            let targets =
                nodes.iter().map(|node| self.target(*elements.get(&node.id)?, process)).collect::<Option<_>>();
            return targets
                .or_else(|| span.error("the path selects something that takes no parameters").hint(hint).none());
        }
        span.error(format!("the path selects nothing in {}", process.file)).hint(hint).none()
    }

    fn target(&self, element: Element, process: &Process) -> Option<Target> {
        let (declarations, name) = (&process.declarations, element.attribute("name"));
        let declares = |scope: ScopeId, own: &str| {
            let owner = element.parent().and_then(Element::parent).map(Element::position);
            name == Some(own) && owner == Some(declarations.scopes[scope].position)
        };
        match element.tag() {
            _ if element.namespace() != BPEL => None,
            _ if let Some(activity) = self.activities.get(&element.position().offset) => Some(*activity),
            "variable" => (0..)
                .zip(&declarations.variables)
                .find(|(_, it)| declares(it.scope, &it.name))
                .map(|(id, _)| Target::Variable(VariableId(id))),
            "partnerLink" => (0..)
                .zip(&declarations.partner_links)
                .find(|(_, it)| declares(it.scope, &it.name))
                .map(|(id, _)| Target::Partner(PartnerLinkId(id))),
            "link" => link(element.parent()?.parent()?, name?, process),
            "source" | "target" => link(element, element.attribute("linkName")?, process),
            // A handler is known by its activity.
            "catch" | "catchAll" | "compensationHandler" | "terminationHandler" | "elseif" | "else" => {
                element.elements().find_map(|inner| self.activities.get(&inner.position().offset)).copied()
            }
            "transitionCondition" | "condition" | "copy" | "from" | "to" | "onMessage" | "onAlarm" => {
                self.target(element.parent()?, process)
            }
            _ => None,
        }
    }
}

/// The link that has this name at that place.
fn link(place: Element, name: &str, process: &Process) -> Option<Target> {
    let declares = |flow: &Element| flow.listed("links", "link").any(|link| link.attribute("name") == Some(name));
    let flow = std::iter::successors(Some(place), |inner| inner.parent()).find(declares)?.position();
    let is_meant = |link: &&LinkId| process.declarations.links[**link].name == name;
    Outline::of(process).nodes.iter().find_map(|node| match node.subject {
        placement::Subject::Activity(Activity { position, kind: ActivityKind::Flow { links, .. }, .. })
            if *position == flow =>
        {
            links.iter().find(is_meant).map(|link| Target::Link(*link))
        }
        _ => None,
    })
}

/// Only the elements, under their local names, with their plain attributes.
fn write_bare(element: Element, text: &mut String) {
    *text += &format!("<{}", element.tag());
    for attribute in element.node.attributes().filter(|attribute| attribute.namespace().is_none()) {
        *text += &format!(" {}=\"", attribute.name());
        staffel_xml::escape_attribute(attribute.value(), text);
        text.push('"');
    }
    text.push('>');
    element.elements().for_each(|inner| write_bare(inner, text));
    *text += &format!("</{}>", element.tag());
}
