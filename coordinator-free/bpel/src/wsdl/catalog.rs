//! Every named definition in the bundle's WSDL and schema files.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use staffel_xml::{QName, Schemas, Shapes};

use crate::namespace::{LINK_TYPE, OLDER_LINK_TYPES, PROPERTY, WSDL, XSD};
use crate::source::{Element, FileSet, Import, Library, schemas_in};

/// A symbol space: definitions of different kinds may share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Message,
    PortType,
    Binding,
    Service,
    LinkType,
    Property,
    Element,
    Type,
    Attribute,
    Group,
    AttributeGroup,
}

impl Kind {
    fn of(definition: Element) -> Option<Kind> {
        Some(match (definition.namespace(), definition.tag()) {
            (WSDL, "message") => Kind::Message,
            (WSDL, "portType") => Kind::PortType,
            (WSDL, "binding") => Kind::Binding,
            (WSDL, "service") => Kind::Service,
            (LINK_TYPE, "partnerLinkType") => Kind::LinkType,
            (namespace, "partnerLinkType") if OLDER_LINK_TYPES.contains(&namespace) => Kind::LinkType,
            (PROPERTY, "property") => Kind::Property,
            (XSD, "element") => Kind::Element,
            (XSD, "simpleType" | "complexType") => Kind::Type,
            (XSD, "attribute") => Kind::Attribute,
            (XSD, "group") => Kind::Group,
            (XSD, "attributeGroup") => Kind::AttributeGroup,
            _ => return None,
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Kind::Message => "message",
            Kind::PortType => "port type",
            Kind::Binding => "binding",
            Kind::Service => "service",
            Kind::LinkType => "partner link type",
            Kind::Property => "property",
            Kind::Element => "element",
            Kind::Type => "type",
            Kind::Attribute => "attribute",
            Kind::Group => "group",
            Kind::AttributeGroup => "attribute group",
        })
    }
}

pub struct Catalog<'a> {
    pub library: &'a Library<'a>,
    pub shapes: Shapes,
    pub schemas: Schemas,
    /// A name has several definitions when files repeat one another.
    definitions: BTreeMap<Kind, BTreeMap<QName, Vec<Element<'a>>>>,
}

impl<'a> Catalog<'a> {
    /// `imported` are the files that any process imports.
    pub fn new(library: &'a Library<'a>, imported: &FileSet) -> Catalog<'a> {
        let schemas = schemas_with_namespaces(library);
        let mut catalog = Catalog {
            library,
            shapes: read_shapes(&schemas, imported),
            schemas: super::schemas::read(library, imported),
            definitions: BTreeMap::new(),
        };
        let wsdls = library.roots().filter(|root| root.is(WSDL, "definitions"));
        for (container, namespace) in wsdls.map(|root| (root, root.target_namespace())).chain(schemas) {
            let redefined = container.children("redefine").flat_map(Element::elements);
            for definition in container.elements().chain(redefined) {
                if let (Some(kind), Some(name)) = (Kind::of(definition), definition.attribute("name")) {
                    let of_kind = catalog.definitions.entry(kind).or_default();
                    of_kind.entry(QName::new(namespace, name)).or_default().push(definition);
                }
            }
        }
        // A WSDL that serves several versions of the language repeats its link types, and that is no conflict.
        for namesakes in catalog.definitions.entry(Kind::LinkType).or_default().values_mut() {
            if namesakes.iter().any(|it| it.namespace() == LINK_TYPE && imported.contains(it.file.path)) {
                namesakes.retain(|it| it.namespace() == LINK_TYPE);
            }
        }
        catalog
    }

    /// The definition of a name, from one of the `preferred` files if they have it.
    pub fn find(&self, kind: Kind, name: &QName, preferred: &FileSet) -> Option<Element<'a>> {
        let candidates = self.definitions.get(&kind)?.get(name)?;
        candidates.iter().find(|candidate| preferred.contains(candidate.file.path)).or(candidates.first()).copied()
    }

    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &QName> {
        self.definitions.get(&kind).into_iter().flat_map(BTreeMap::keys)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Kind, &QName, &[Element<'a>])> {
        self.definitions.iter().flat_map(|(kind, names)| names.iter().map(|(name, all)| (*kind, name, &all[..])))
    }
}

/// Every schema with its namespace. One that has none is here again for each namespace that includes it.
fn schemas_with_namespaces<'a>(library: &Library<'a>) -> Vec<(Element<'a>, &'a str)> {
    let mut schemas: Vec<_> = library.roots().flat_map(schemas_in).map(|it| (it, it.target_namespace())).collect();
    let mut adopted = HashSet::new();
    let mut next = 0;
    while let Some(&(schema, namespace)) = schemas.get(next) {
        next += 1;
        let includes = Import::all_in_schema(schema).filter(|import| import.is_include() && !namespace.is_empty());
        for included in includes.flat_map(|include| library.targets(include)) {
            if included.target_namespace().is_empty() && adopted.insert((included.file.path, namespace)) {
                schemas.push((included, namespace));
            }
        }
    }
    schemas
}

fn read_shapes(schemas: &[(Element, &str)], imported: &FileSet) -> Shapes {
    let is_imported = |schema: &Element| imported.contains(schema.file.path);
    let covered: HashSet<&str> = schemas.iter().filter(|(it, _)| is_imported(it)).map(|(_, name)| *name).collect();
    // A stray older copy of a schema must not compete with the one in use.
    let relevant = schemas.iter().filter(|(schema, namespace)| is_imported(schema) || !covered.contains(namespace));
    let nodes: Vec<_> = relevant
        .map(|&(schema, namespace)| (schema.node, (namespace != schema.target_namespace()).then_some(namespace)))
        .collect();
    Shapes::read(&nodes)
}
