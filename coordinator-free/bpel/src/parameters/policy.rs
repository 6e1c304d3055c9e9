//! WS-Policy expressions, brought into normal form.

use std::collections::BTreeSet;

use crate::model::{Policy, both_policies};
use crate::source::{Element, Library, bundle_path};

/// Version 1.5, and the submission that older tools write.
const NAMESPACES: [&str; 2] = ["http://www.w3.org/ns/ws-policy", "http://schemas.xmlsoap.org/ws/2004/09/policy"];
const ALTERNATIVES_MAX: usize = 256;
/// Also ends a circle of references.
const OPERATORS_MAX: usize = 300;

pub fn is(element: Element, tag: &str) -> bool {
    element.tag() == tag && is_operator(element)
}

pub fn is_operator(element: Element) -> bool {
    NAMESPACES.contains(&element.namespace())
}

/// Whether a file that nothing imports belongs in its bundle. One that is broken does too, so that it is reported.
pub fn is_policy_file(bytes: &[u8]) -> bool {
    let Ok(text) = staffel_xml::decode(bytes, None) else { return false };
    let is_policy = |node: roxmltree::Node| NAMESPACES.contains(&node.tag_name().namespace().unwrap_or_default());
    NAMESPACES.iter().any(|namespace| text.contains(namespace))
        && match staffel_xml::parse_document(&text) {
            Ok(document) => is_policy(document.root_element()) || document.root_element().children().any(is_policy),
            Err(_) => text.contains("PolicyAttachment"),
        }
}

pub struct Normaliser<'l, 'a> {
    library: &'l Library<'a>,
    operators: usize,
    /// The assertions that are parameters of the partitioner, and so require nothing of a service.
    pub parameters: Vec<Element<'a>>,
}

impl<'l, 'a> Normaliser<'l, 'a> {
    pub fn new(library: &'l Library<'a>) -> Self {
        Normaliser { library, operators: 0, parameters: Vec::new() }
    }

    /// What all of these require together.
    pub fn all(&mut self, mut elements: impl Iterator<Item = Element<'a>>) -> Option<Policy> {
        elements.try_fold(vec![BTreeSet::new()], |policy, element| {
            bounded(both_policies(&policy, &self.one(element)?), element)
        })
    }

    fn one(&mut self, element: Element<'a>) -> Option<Policy> {
        self.operators += usize::from(is_operator(element));
        if self.operators > OPERATORS_MAX {
            let problem = format!("this policy refers to itself, or has more than {OPERATORS_MAX} operators");
            return element.error(problem).hint("simplify it").none();
        }
        match element.tag() {
            "NonFunctionalProperties" => self.all(element.elements()),
            _ if super::assertions::is_parameter(element) => {
                self.parameters.push(element);
                Some(vec![BTreeSet::new()])
            }
            _ if !is_operator(element) => self.assertion(element),
            "Policy" | "All" => self.all(element.elements()),
            "ExactlyOne" => element
                .elements()
                .try_fold(Vec::new(), |policy, inner| bounded([policy, self.one(inner)?].concat(), inner)),
            "PolicyReference" => self.one(self.referenced(element)?),
            _ => element.error(format!("{element} cannot stand in a policy")).hint("remove it").none(),
        }
    }

    /// Its local name, followed by `=` and its text if it has any, or by `/` and each assertion of a nested policy.
    fn assertion(&mut self, element: Element<'a>) -> Option<Policy> {
        let name = match element.text().trim() {
            "" => element.tag().to_owned(),
            text => format!("{}={text}", element.tag()),
        };
        let nested =
            self.all(element.elements().filter(|inner| is(*inner, "Policy")).collect::<Vec<_>>().into_iter())?;
        let flatten = |inner: BTreeSet<String>| {
            inner.iter().map(|inner| format!("{name}/{inner}")).chain([name.clone()]).collect()
        };
        let is_optional =
            NAMESPACES.iter().any(|it| matches!(element.node.attribute((*it, "Optional")), Some("true" | "1")));
        Some(nested.into_iter().map(flatten).chain(is_optional.then(BTreeSet::new)).collect())
    }

    fn referenced(&self, reference: Element<'a>) -> Option<Element<'a>> {
        let uri = reference.required("URI")?;
        let (location, id) = uri.split_once('#').unwrap_or((uri, ""));
        let path = if location.is_empty() {
            Some(reference.file.path.to_owned())
        } else {
            bundle_path(reference.file.path, location)
        };
        let is_meant = |policy: &Element| {
            let has_id = || policy.node.attributes().any(|it| it.name().eq_ignore_ascii_case("id") && it.value() == id);
            let is_there = path.as_deref() == Some(policy.file.path);
            policy.attribute("Name") == Some(uri)
                || is_there && if id.is_empty() { policy.parent().is_none() } else { has_id() }
        };
        let mut policies = self.library.roots().flat_map(Element::descendants).filter(|it| is(*it, "Policy"));
        policies.find(is_meant).or_else(|| {
            let problem = format!("no policy in the bundle answers to `{uri}`");
            reference.at("URI").error(problem).hint("write `FILE`, `FILE#ID`, `#ID`, or the `Name` of a policy").none()
        })
    }
}

fn bounded(policy: Policy, last: Element) -> Option<Policy> {
    if policy.len() > ALTERNATIVES_MAX {
        return last
            .error(format!("the policy has more than {ALTERNATIVES_MAX} alternatives"))
            .hint("simplify it")
            .none();
    }
    Some(policy)
}
