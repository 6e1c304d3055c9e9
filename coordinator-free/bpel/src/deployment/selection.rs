//! Which of a bundle's `.bpel` files are deployed.

use std::collections::{BTreeMap, HashMap, HashSet};

use staffel_xml::QName;

use super::descriptor::Entry;
use super::{Descriptor, Endpoint};
use crate::finding::listing;
use crate::namespace::{BPEL, BPEL_1_1, BPEL_ABSTRACT, BPEL_DRAFT};
use crate::source::{Element, Library};

/// An executable WS-BPEL 2.0 process that is to be deployed.
pub struct Selected<'a> {
    pub root: Element<'a>,
    pub name: QName,
    pub entry: Option<&'a Entry<'a>>,
}

pub fn select_processes<'a>(library: &Library<'a>, descriptor: Option<&'a Descriptor<'a>>) -> Vec<Selected<'a>> {
    let documents = library.documents().filter(|it| it.file.has_extension("bpel") && !it.file.is_outside());
    let parsed: Vec<Option<Element>> = documents.map(|document| document.required_root()).collect();
    let roots: Vec<Element> = parsed.iter().copied().flatten().collect();
    let mut selected = match descriptor {
        Some(descriptor) if !descriptor.is_broken => listed(descriptor, &roots, roots.len() == parsed.len()),
        _ => roots.iter().map(|&root| Selected { root, name: name_of(root), entry: None }).collect(),
    };
    drop_copies(&mut selected);
    let mut first_with_name = HashMap::new();
    selected.retain(|Selected { root, name, .. }| {
        if !check_dialect(*root) {
            return false;
        }
        let first = *first_with_name.entry(name.clone()).or_insert(*root);
        if first != *root {
            root.at("name")
                .error(format!("`{}` defines the process `{name}` too", first.file.path))
                .hint("rename one of them, or remove the older file");
        }
        first == *root
    });
    selected
}

/// Eclipse copies a project into its `bin` folder. The original is the file nearest the top.
fn drop_copies(selected: &mut Vec<Selected>) {
    let mut roots: Vec<Element> = selected.iter().map(|it| it.root).collect();
    roots.sort_by_key(|root| root.file.path.matches('/').count());
    selected.retain(|Selected { root, .. }| {
        let original = roots.iter().find(|it| it.file.text().ok() == root.file.text().ok()).unwrap_or(root);
        if original != root {
            root.warning(format!("this is a copy of `{}`, and is passed over", original.file.path))
                .hint("it can be removed");
        }
        original == root
    });
}

fn name_of(root: Element) -> QName {
    QName::new(root.target_namespace(), root.attribute("name").unwrap_or_default())
}

fn listed<'a>(descriptor: &'a Descriptor<'a>, roots: &[Element<'a>], all_parsed: bool) -> Vec<Selected<'a>> {
    let mut selected = Vec::new();
    let mut names = HashSet::new();
    for entry in &descriptor.entries {
        let (name, at) = (&entry.name, entry.element.at("name"));
        if !names.insert(name) {
            at.error(format!("the process `{name}` is listed twice")).hint("merge the two entries");
            continue;
        }
        if !entry.is_active {
            continue;
        }
        let mut matching: Vec<Element> = roots.iter().copied().filter(|root| name_of(*root) == *name).collect();
        if let Some(&named) = matching.iter().find(|it| Some(it.file.path) == entry.element.attribute("fileName")) {
            matching = vec![named];
        }
        if matching.is_empty() && all_parsed {
            at.error(format!("no `.bpel` file defines the process `{name}`"))
                .hint(format!("the bundle's processes: {}", listing(roots.iter().map(|root| name_of(*root)))));
        }
        for root in matching {
            check_links(root, &entry.provides, "myRole");
            check_links(root, &entry.invokes, "partnerRole");
            selected.push(Selected { root, name: name.clone(), entry: Some(entry) });
        }
    }
    for root in roots.iter().filter(|root| !names.contains(&name_of(**root))) {
        root.warning("this process is not deployed, because deploy.xml does not list it")
            .hint("add a <process> for it there, or remove the file");
    }
    selected
}

/// The names of the partner links that have this role, anywhere in a process.
pub(super) fn links_with_role<'a>(root: Element<'a>, role: &'static str) -> impl Iterator<Item = &'a str> {
    let links = root.descendants().filter(move |it| it.is(root.namespace(), "partnerLink") && it.has(role));
    links.filter_map(|link| link.attribute("name"))
}

fn check_links(root: Element, endpoints: &BTreeMap<&str, Endpoint>, role: &'static str) {
    let links: Vec<&str> = links_with_role(root, role).collect();
    for (name, endpoint) in endpoints.iter().filter(|(name, _)| !links.contains(name)) {
        let binding = endpoint.element.parent().unwrap_or(endpoint.element);
        binding
            .at("partnerLink")
            .error(format!("`{}` has no partner link `{name}` with a `{role}`", root.file.path))
            .hint(format!("those that have one: {}", listing(&links)));
    }
}

fn check_dialect(root: Element) -> bool {
    let dialect = match root.namespace() {
        BPEL if root.tag() == "process" => return true,
        BPEL_ABSTRACT => "an abstract process, which cannot be run",
        BPEL_1_1 => "BPEL4WS 1.1, which is not supported",
        BPEL_DRAFT => "the 2004 draft of WS-BPEL, which is not supported",
        _ => "not a WS-BPEL process",
    };
    let differences = match root.namespace() {
        BPEL_1_1 | BPEL_DRAFT => "; \"Older dialects\" in docs/ode.md lists what to rewrite",
        _ => "",
    };
    root.error(format!("this is {dialect}"))
        .hint(format!("Staffel runs executable WS-BPEL 2.0, whose root is <process xmlns=\"{BPEL}\">{differences}"));
    false
}
