//! The library's own pass over the tree, which resolves types and the variables that an expression binds itself.

use xsd_schema::namespace::{NameTable, NamespaceContextSnapshot};
use xsd_schema::types::value::TimezoneOffset;
use xsd_schema::xpath::functions::{DynamicFunctionSignature, FunctionCatalog, FunctionHandle};
use xsd_schema::xpath::{AstArena, FunctionId, NameBinder, XPathContext, bind_node};

use crate::XSD_NAMESPACE;
use crate::xpath::program::Program;

/// Knows every function but for types, since all calls go to our evaluator.
#[derive(Debug)]
struct AnyFunction;

impl FunctionCatalog for AnyFunction {
    fn lookup(&self, namespace: &str, _: &str, _: usize) -> Option<FunctionHandle> {
        (namespace != XSD_NAMESPACE).then_some(FunctionId::True.into())
    }

    fn get_signature(&self, _: FunctionHandle) -> Option<DynamicFunctionSignature> {
        None
    }
}

pub fn static_context<'a>(program: &Program, names: &'a NameTable) -> XPathContext<'a> {
    let declared = program.namespaces.iter().rev().map(|(prefix, namespace)| (prefix.as_str(), namespace.as_str()));
    let bindings = [("xs", XSD_NAMESPACE)].into_iter().chain(declared.filter(|(prefix, _)| !prefix.is_empty()));
    let bindings = bindings.map(|(prefix, namespace)| (names.add(prefix), names.add(namespace))).collect();
    // Without a time zone the library would ask the clock for one.
    XPathContext::new(names)
        .with_namespaces(NamespaceContextSnapshot { default_ns: None, bindings })
        .with_function_catalog(&AnyFunction)
        .with_implicit_timezone(TimezoneOffset::UTC)
}

/// Returns the number of variables that the expression binds.
pub fn bind(program: &Program, arena: &mut AstArena, names: &NameTable) -> Result<usize, String> {
    let (context, mut binder) = (static_context(program, names), NameBinder::new());
    for root in program.bodies.iter().chain([&program.root]) {
        bind_node(arena, *root, &context, &mut binder).map_err(|error| error.to_string())?;
    }
    Ok(binder.len())
}
