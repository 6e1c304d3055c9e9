//! Chooses the schemas that values are validated against.

use std::collections::HashSet;

use staffel_xml::{SchemaSource, Schemas};

use crate::source::{Element, FileSet, Import, Library, schemas_in};

/// Those that the processes import, and those that the imported files rely on without an import.
pub fn read(library: &Library, imported: &FileSet) -> Schemas {
    let is_imported = |element: &Element| imported.contains(element.file.path);
    let (mut chosen, others): (Vec<_>, Vec<_>) = library.roots().flat_map(schemas_in).partition(is_imported);
    let covered: HashSet<&str> = chosen.iter().map(|schema| schema.target_namespace()).collect();
    let users = library.roots().filter(is_imported).chain(chosen.iter().copied());
    let mentioned: HashSet<&str> = users.flat_map(|user| user.node.namespaces().map(|bound| bound.uri())).collect();
    let is_relied_on = |namespace| mentioned.contains(namespace) && !covered.contains(namespace);
    chosen.extend(others.into_iter().filter(|schema| is_relied_on(schema.target_namespace())));

    let sources = chosen.iter().map(|&schema| {
        let includes = Import::all_in_schema(schema).filter(|import| import.is_include()).filter_map(|include| {
            let target = *library.targets(include).first()?;
            Some((include.element.node, chosen.iter().position(|other| *other == target)?))
        });
        SchemaSource { path: schema.file.path, schema: schema.node, includes: includes.collect() }
    });
    Schemas::new(&sources.collect::<Vec<_>>())
}
