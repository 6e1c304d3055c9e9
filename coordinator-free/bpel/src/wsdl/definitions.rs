//! The catalog as one process sees it, through its imports.

use staffel_xml::QName;

use super::property::Aliases;
use super::{Catalog, Kind, conflicts, port_type};
use crate::model::{Content, MessageType, Part, SimpleKind};
use crate::namespace::{SERVICE_REF, XSD};
use crate::source::{Element, FileSet, Import, Reported, Span};

pub struct Definitions<'a> {
    pub catalog: &'a Catalog<'a>,
    pub(super) imported: FileSet<'a>,
    pub(super) aliases: Aliases<'a>,
}

impl<'a> Definitions<'a> {
    pub fn new(catalog: &'a Catalog<'a>, process: Element<'a>, imported: FileSet<'a>) -> Definitions<'a> {
        let direct: Vec<_> = Import::all_in(process).into_iter().flat_map(|it| catalog.library.targets(it)).collect();
        conflicts::check(catalog, &imported, &direct);
        direct.iter().for_each(|root| port_type::check_directions(*root));
        let aliases = Aliases::read(catalog.library.roots().filter(|root| imported.contains(root.file.path)));
        Definitions { catalog, imported, aliases }
    }

    pub fn find(&self, kind: Kind, name: &QName) -> Option<Element<'a>> {
        self.catalog.find(kind, name, &self.imported)
    }

    /// The definition of a name that the process uses, which it must import.
    pub fn imported(&self, kind: Kind, name: &QName, at: Span) -> Option<Element<'a>> {
        let definition = self.defined(kind, name, at)?;
        self.check_imported(kind, name, definition, at);
        Some(definition)
    }

    fn check_imported(&self, kind: Kind, name: &QName, definition: Element, at: Span) {
        let path = definition.file.path;
        if !self.imported.contains(path) && !self.catalog.library.has_missed(&name.namespace) {
            at.breach(format!("the {kind} `{name}` is not imported"))
                .rule("SA00010")
                .hint(format!("add an <import> of `{path}`"));
        }
    }

    /// The definition of a name that WSDL uses. WSDL files often rely on one another without an import.
    pub(super) fn defined(&self, kind: Kind, name: &QName, at: Span) -> Option<Element<'a>> {
        self.find(kind, name).or_else(|| {
            self.report_undefined(kind, name, |message| at.error(message));
            None
        })
    }

    /// It stays silent if a failed import is the likely cause.
    fn report_undefined<'r>(&self, kind: Kind, name: &QName, report: impl FnOnce(String) -> Reported<'r>) {
        if self.catalog.library.has_missed(&name.namespace) {
            return;
        }
        let hint = match self.catalog.names(kind).find(|other| other.local == name.local) {
            Some(other) => format!("there is `{other}`; check the prefix"),
            None => "check the name, or import the file that defines it".to_owned(),
        };
        report(format!("the {kind} `{name}` is not defined")).rule("SA00010").hint(hint);
    }

    /// The message type that an attribute in the process names.
    pub fn message_named_by(&self, user: Element, attribute: &str) -> Option<MessageType> {
        let name = user.required_qname(attribute)?;
        let definition = self.imported(Kind::Message, &name, user.at(attribute))?;
        self.message(name, definition)
    }

    /// The element or type that an attribute in the process names.
    pub fn content_named_by(&self, kind: Kind, user: Element, attribute: &str) -> Option<Content> {
        let name = user.required_qname(attribute)?;
        let at = user.at(attribute);
        match self.find(kind, &name) {
            _ if self.is_built_in(kind, &name) => {}
            Some(definition) => self.check_imported(kind, &name, definition, at),
            None => {
                self.report_undefined(kind, &name, |message| at.breach(message));
                // ODE asks no schema what a variable holds.
                if !user.file.is_for_ode {
                    return None;
                }
            }
        }
        Some(self.content(kind, name))
    }

    pub(super) fn message(&self, name: QName, definition: Element) -> Option<MessageType> {
        let parts: Vec<Option<Part>> = definition.children("part").map(|part| self.part(part)).collect();
        let parts: Vec<Part> = parts.into_iter().collect::<Option<_>>()?;
        for (index, (part, element)) in parts.iter().zip(definition.children("part")).enumerate() {
            if parts[..index].iter().any(|earlier| earlier.name == part.name) {
                element
                    .at("name")
                    .error(format!("the message already has a part `{}`", part.name))
                    .hint("rename one of them");
            }
        }
        Some(MessageType { name, parts })
    }

    fn part(&self, part: Element) -> Option<Part> {
        let (kind, attribute) = match (part.has("element"), part.has("type")) {
            (true, false) => (Kind::Element, "element"),
            (false, true) => (Kind::Type, "type"),
            _ => {
                return part
                    .error("a part needs either `element` or `type`")
                    .hint("give it exactly one of them")
                    .none();
            }
        };
        let name = part.required_qname(attribute)?;
        if !self.is_built_in(kind, &name)
            && self.find(kind, &name).is_none()
            && !self.catalog.library.has_missed(&name.namespace)
        {
            part.at(attribute)
                .warning(format!("the {kind} `{name}` is not defined, so nothing is known of this part's content"))
                .hint("check the name, or import the schema that defines it");
        }
        Some(Part { name: part.required("name")?.to_owned(), content: self.content(kind, name) })
    }

    fn is_built_in(&self, kind: Kind, name: &QName) -> bool {
        match (kind, name.namespace.as_str()) {
            (Kind::Type, XSD) => self.catalog.shapes.has_type(name),
            (Kind::Type, SERVICE_REF) => name.local == "ServiceRefType",
            (Kind::Element, SERVICE_REF) => name.local == "service-ref",
            _ => false,
        }
    }

    fn content(&self, kind: Kind, name: QName) -> Content {
        match kind {
            Kind::Element => Content::Element(name),
            _ => Content::Type { simple: self.catalog.shapes.builtin_of_type(&name).map(simple_kind), name },
        }
    }
}

impl Content {
    pub(crate) fn in_words(&self) -> String {
        match self {
            Content::Element(name) => format!("the element `{name}`"),
            Content::Type { name, .. } => format!("the type `{name}`"),
        }
    }
}

pub(super) fn simple_kind(built_in_type: &str) -> SimpleKind {
    match built_in_type {
        "string" => SimpleKind::String,
        "boolean" => SimpleKind::Boolean,
        "float" | "int" | "short" | "byte" | "unsignedInt" | "unsignedShort" | "unsignedByte" => SimpleKind::Number,
        "decimal" | "double" | "integer" | "long" | "unsignedLong" => SimpleKind::WideNumber,
        "positiveInteger" | "negativeInteger" | "nonPositiveInteger" | "nonNegativeInteger" => SimpleKind::WideNumber,
        _ => SimpleKind::Other,
    }
}
