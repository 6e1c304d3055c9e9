//! The end of a path, for a caller that makes the nodes that the path does not find.

use xsd_schema::namespace::is_ncname;

use super::XPath;
use crate::QName;
use crate::characters::trim;
use crate::name::split_prefix;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LastStep {
    Child(QName),
    Attribute(QName),
    Text,
}

pub(super) fn split(path: &XPath) -> Option<(XPath, LastStep)> {
    let (rest, last) = match trim(path.source()).rsplit_once('/') {
        None => (".", trim(path.source())),
        Some(("", last)) => ("/", trim(last)),
        Some((rest, last)) => (Some(rest).filter(|rest| !rest.ends_with('/'))?, trim(last)),
    };
    let name = |written: &str| {
        let (prefix, local) = split_prefix(written);
        is_ncname(local).then_some(QName::new(if prefix.is_empty() { "" } else { path.namespace(prefix)? }, local))
    };
    let step = match last.strip_prefix('@').or_else(|| last.strip_prefix("attribute::")) {
        Some(attribute) => LastStep::Attribute(name(attribute).filter(|name| !name.is("", "xmlns"))?),
        None => match last.strip_prefix("child::").unwrap_or(last) {
            "text()" => LastStep::Text,
            child => LastStep::Child(name(child)?),
        },
    };
    Some((path.with_source(rest), step)).filter(|(rest, _)| rest.error().is_none())
}
