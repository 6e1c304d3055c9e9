//! The library's compiled schemas cannot be shared between threads, so each thread keeps its own.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use xsd_schema::validation::{SchemaValidator, ValidationFlags, ValidationRoot};
use xsd_schema::{NameId, SchemaError, SchemaLoader, SchemaResult, SchemaSet, SchemaSetBuilder, XML_XSD};

use super::costs::Catalog;
use super::documents::LOCATION_PREFIX;
use super::errors::Errors;
use super::watch::Watch;
use super::{Schemas, walk};
use crate::{QName, Tree};

/// At this many, a thread forgets the one that it compiled first.
const SETS_PER_THREAD_MAX: usize = 64;
/// A set keeps every name that it has seen in a value. Past this growth it is compiled afresh.
const NAME_GROWTH_BYTES_MAX: usize = 8 << 20;

self_cell::self_cell!(
    struct Prepared {
        owner: SchemaSet,
        #[not_covariant]
        dependent: SchemaValidator,
    }
);

pub(super) struct Compiled {
    prepared: Prepared,
    name_bytes_max: usize,
    catalog: RefCell<Catalog>,
}

type Outcome = Result<Rc<Compiled>, String>;

thread_local! {
    static CACHE: RefCell<Vec<(Schemas, Outcome)>> = RefCell::default();
}

pub(super) fn of(schemas: &Schemas) -> Outcome {
    CACHE.with_borrow_mut(|cache| {
        if let Some(index) = cache.iter().position(|(known, _)| Arc::ptr_eq(&known.0, &schemas.0)) {
            let outcome = &cache[index].1;
            if !outcome.as_ref().is_ok_and(|it| it.set().name_table.heap_bytes() > it.name_bytes_max) {
                return outcome.clone();
            }
            drop(cache.remove(index));
        } else if cache.len() == SETS_PER_THREAD_MAX {
            drop(cache.remove(0));
        }
        let outcome = compile(schemas).map(Rc::new).map_err(|error| explain(schemas, &error));
        cache.push((schemas.clone(), outcome.clone()));
        outcome
    })
}

fn compile(schemas: &Schemas) -> SchemaResult<Compiled> {
    // Version 1.1 takes all that 1.0 does, and the ambiguous wildcards of real schemas too.
    let mut builder = SchemaSetBuilder::xsd11_with_loader(Box::new(Loader(schemas.clone())));
    for (index, document) in schemas.0.iter().enumerate().filter(|(_, document)| !document.is_fragment) {
        builder = builder.add_source(&document.text, &format!("{LOCATION_PREFIX}{index}"))?;
    }
    let set = builder.compile()?.into_schema_set();
    let name_bytes_max = set.name_table.heap_bytes() + NAME_GROWTH_BYTES_MAX;
    let flags = ValidationFlags::default();
    Ok(Compiled {
        prepared: Prepared::new(set, |set| SchemaValidator::new(set, flags)),
        name_bytes_max,
        catalog: RefCell::default(),
    })
}

/// Names the user's file in place of a position in the text that was written from it.
fn explain(schemas: &Schemas, error: &SchemaError) -> String {
    let text = error.to_string();
    let blamed = text.split_once(LOCATION_PREFIX).and_then(|(before, rest)| {
        let index: usize = rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?;
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ':');
        Some(format!("{before}{}:{after}", schemas.0.get(index)?.path))
    });
    format!("the schemas cannot be compiled: {}", blamed.unwrap_or(text))
}

/// Takes the place of the library's loader, which reads files.
#[derive(Debug)]
struct Loader(Schemas);

impl SchemaLoader for Loader {
    fn load(&self, location: &str) -> SchemaResult<String> {
        match location.strip_prefix(LOCATION_PREFIX).and_then(|index| self.0.0.get(index.parse::<usize>().ok()?)) {
            Some(document) => Ok(document.text.clone()),
            // The library asks for the schema of `xml:lang` and its kin by this name.
            None if location.ends_with("/xml.xsd") => Ok(String::from_utf8_lossy(XML_XSD).into_owned()),
            None => Err(SchemaError::resolution(format!("`{location}` is not in the bundle"))),
        }
    }

    fn can_load(&self, _: &str) -> bool {
        true
    }
}

impl Compiled {
    pub fn validate_element(&self, value: &Tree) -> Result<(), String> {
        let (namespace, local) = self.name(&value.root().name());
        let declaration = self.set().lookup_element(namespace, local);
        declaration.map_or(Ok(()), |declaration| self.validate(value, ValidationRoot::Element(declaration)))
    }

    pub fn validate_as_type(&self, value: &Tree, name: &QName) -> Result<(), String> {
        let (set, (namespace, local)) = (self.set(), self.name(name));
        let definition = set.lookup_type(namespace, local).or_else(|| set.get_built_in_type_by_qname(namespace, local));
        definition.map_or(Ok(()), |definition| self.validate(value, ValidationRoot::Type(definition)))
    }

    fn set(&self) -> &SchemaSet {
        self.prepared.borrow_owner()
    }

    fn name(&self, name: &QName) -> (Option<NameId>, NameId) {
        let names = &self.set().name_table;
        ((!name.namespace.is_empty()).then(|| names.add(&name.namespace)), names.add(&name.local))
    }

    fn validate(&self, value: &Tree, root: ValidationRoot) -> Result<(), String> {
        let errors = Errors::default();
        let finished = self.prepared.with_dependent(|set, validator| {
            let mut run = validator.start_run(&errors);
            run.set_validation_root(root);
            walk::through(value, set, run, Watch::new(set, &mut self.catalog.borrow_mut(), &errors))
        });
        errors.summary().map_or(finished, Err)
    }
}
