//! `doXslTransform` (section 8.3).

use staffel_bpel::model::Expression;
use staffel_xml::{NodeKind, QName, Value, XsltError};

use crate::step::{OrFault, Step};

pub fn transform(arguments: &[Value], expression: &Expression, step: &Step) -> OrFault<Value> {
    let [location, source, parameters @ ..] = arguments else { unreachable!("the reader counts the arguments") };
    let (location, stylesheets) = (location.string(), &step.net.declarations.stylesheets);
    let fault = |name, why: String| {
        step.fault_at(expression.position.line, name, format!("`{}`: {why}", expression.xpath.source().trim()))
    };
    if !stylesheets.has(&location) {
        return Err(fault("xsltStylesheetNotFound", format!("the stylesheet `{location}` is not in the bundle")));
    }
    let invalid = |found: &str| fault("xsltInvalidSource", format!("the source must be one element, but is {found}"));
    let source = match source {
        Value::Nodes(nodes) => match &nodes[..] {
            [only] if matches!(only.node().kind(), NodeKind::Element) => only.node(),
            [_] => return Err(invalid("another kind of node")),
            _ => return Err(invalid(&format!("{} nodes", nodes.len()))),
        },
        _ => return Err(invalid("a simple value")),
    };
    let named = parameters.chunks_exact(2).map(|pair| (parameter_name(&pair[0].string(), expression), pair[1].clone()));
    stylesheets.transform(&location, source, &named.collect::<Vec<_>>()).map_err(|error| match error {
        // That is this worker's defect and not the process's, so the work is parked until it is mended.
        XsltError::NoLibrary(_) => panic!("{error}; install it, on Debian with `apt-get install libxslt1.1`"),
        _ => fault("subLanguageExecutionFault", format!("the stylesheet `{location}` fails: {error}")),
    })
}

fn parameter_name(written: &str, expression: &Expression) -> QName {
    match written.split_once(':') {
        Some((prefix, local)) => QName::new(expression.xpath.namespace(prefix).unwrap_or_default(), local),
        None => QName::new("", written),
    }
}
