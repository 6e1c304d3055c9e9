//! Apache ODE's `deploy.xml`.

use std::collections::BTreeMap;

use staffel_xml::{QName, Tree};

use crate::model::OdeData;
use crate::namespace::ODE_DEPLOY;
use crate::source::{Element, Library};

#[derive(Default)]
pub struct Descriptor<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Whether some of it could not be read, so that it may list more than `entries`.
    pub is_broken: bool,
}

/// What the descriptor says about one process.
pub struct Entry<'a> {
    pub element: Element<'a>,
    pub name: QName,
    pub is_active: bool,
    /// By partner link name.
    pub provides: BTreeMap<&'a str, Endpoint<'a>>,
    pub invokes: BTreeMap<&'a str, Endpoint<'a>>,
}

impl Entry<'_> {
    pub fn data(&self) -> OdeData {
        let property = |it: Element| Some((it.required_qname("name")?, Tree::from_source(it.node)));
        let properties = self.element.children("property").filter_map(property).collect();
        OdeData { is_lenient: true, properties, headers: Vec::new() }
    }
}

pub struct Endpoint<'a> {
    /// The `<service>` element, or the `<binding>` that an `<invoke>` may have instead.
    pub element: Element<'a>,
    pub name: QName,
    pub port: Option<&'a str>,
}

impl Endpoint<'_> {
    pub fn is_binding(&self) -> bool {
        self.element.tag() == "binding"
    }
}

impl<'a> Descriptor<'a> {
    /// `None` if the bundle has no descriptor.
    pub fn read(library: &Library<'a>) -> Option<Descriptor<'a>> {
        let document = library.get("deploy.xml")?;
        for file in library.documents().map(|document| document.file).filter(|file| file.has_extension("endpoint")) {
            file.span(0..0)
                .warning("ODE's endpoint files are ignored")
                .hint("set addresses and timeouts in staffel.toml");
        }
        let Some(root) = document.required_root().filter(|root| check_root(*root)) else {
            return Some(Descriptor { entries: Vec::new(), is_broken: true });
        };
        let mut descriptor = Descriptor::default();
        for child in own_children(root) {
            match child.tag() {
                "process" => match read_entry(child) {
                    Some(entry) => descriptor.entries.push(entry),
                    None => descriptor.is_broken = true,
                },
                _ => pass_over(child),
            }
        }
        Some(descriptor)
    }
}

fn check_root(root: Element) -> bool {
    let is_descriptor = ODE_DEPLOY.iter().any(|namespace| root.is(namespace, "deploy"));
    if !is_descriptor {
        root.error("this is not a deployment descriptor of Apache ODE")
            .hint(format!("its root must be <deploy xmlns=\"{}\">", ODE_DEPLOY[0]));
    }
    is_descriptor
}

fn own_children(parent: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    parent.elements().filter(move |child| child.namespace() == parent.namespace())
}

fn read_entry(element: Element<'_>) -> Option<Entry<'_>> {
    let name = element.required_qname("name")?;
    let mut entry = Entry { element, name, is_active: true, provides: BTreeMap::new(), invokes: BTreeMap::new() };
    for child in own_children(element) {
        match child.tag() {
            "active" => entry.is_active &= is_true(child),
            "retired" => entry.is_active &= !is_true(child),
            "provide" => add_endpoint(&mut entry.provides, child),
            "invoke" => add_endpoint(&mut entry.invokes, child),
            // Only the name of the process again.
            "type" => {}
            // `Entry::data` reads these.
            "property" => {}
            "in-memory" if !is_true(child) => {}
            _ => pass_over(child),
        }
    }
    Some(entry)
}

fn is_true(element: Element) -> bool {
    match element.text().trim() {
        "true" | "1" => true,
        "false" | "0" => false,
        other => {
            element.error(format!("{element} must hold `true` or `false`, not `{other}`")).hint("write one of the two");
            false
        }
    }
}

fn add_endpoint<'a>(endpoints: &mut BTreeMap<&'a str, Endpoint<'a>>, role: Element<'a>) {
    let binding = role.child("binding").filter(|_| role.tag() == "invoke" && role.child("service").is_none());
    own_children(role).filter(|child| child.tag() != "service" && Some(*child) != binding).for_each(pass_over);
    if matches!(role.attribute("usePeer2Peer"), Some("false" | "0")) {
        role.at("usePeer2Peer")
            .warning("`usePeer2Peer` is ignored: a deployed process is called directly")
            .hint("to call it over HTTP, give the partner a `url` in staffel.toml");
    }
    let element = binding.or_else(|| role.required_child("service"));
    let (Some(link), Some(element)) = (role.required("partnerLink"), element) else { return };
    if let Some(reference) = element.elements().next() {
        reference
            .warning("an endpoint reference in deploy.xml is ignored")
            .hint("give the partner a `url` in staffel.toml");
    }
    let Some(name) = element.required_qname("name") else { return };
    // ODE lets a port's name carry a prefix, which means nothing.
    let port = element.attribute("port").and_then(|port| port.rsplit(':').next());
    if endpoints.insert(link, Endpoint { element, name, port }).is_some() {
        role.at("partnerLink")
            .error(format!("the partner link `{link}` already has its {role}"))
            .hint("remove one of them");
    }
}

/// An element that is not honoured: a warning if the process still does what it says, else an error.
fn pass_over(element: Element) {
    let reason = match element.tag() {
        "in-memory" => "instances are always stored",
        "process-events" => "the whole history is always kept",
        "cleanup" | "schedule" => "finished instances are kept",
        // A second provider is refused where it is declared.
        "enableSharing" => "a service has one provider",
        "mex-interceptors" if element.elements().next().is_none() => "it names no interceptor",
        _ => return refuse(element),
    };
    element.warning(format!("{element} is ignored: {reason}")).hint("it can be removed");
}

fn refuse(element: Element) {
    element.error(format!("{element} in deploy.xml is not supported yet")).hint("remove it");
}
