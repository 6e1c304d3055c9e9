//! `assign`: all its copies take effect, or none.

use staffel_bpel::BPEL_NAMESPACE;
use staffel_bpel::model::{
    Content, Copy, Expression, Fault, From, MessageType, PartnerLinkId, To, ValueRef, VariableId, VariableKind,
};
use staffel_limits::VALUE_BYTES_MAX;
use staffel_xml::{Node, NodeId, NodeKind, Selected, Tree, Value, XML_DEPTH_MAX, XSI_NAMESPACE};

use super::endpoint::{self, Endpoint};
use super::target::Target;
use super::{append, validate};
use crate::edit::Edit;
use crate::expression::{Variables, miscount};
use crate::net::PlaceId;
use crate::payload::blank;
use crate::step::{Fired, OrFault, Step};

pub fn fire(copies: &[Copy], validated: &[VariableId], next: PlaceId, step: &mut Step) -> Fired {
    perform(copies, validated, step)?;
    step.complete(next);
    Ok(())
}

pub fn perform(copies: &[Copy], validated: &[VariableId], step: &mut Step) -> OrFault<()> {
    let mut variables = step.variables();
    let mut endpoints = Vec::new();
    for copy in copies {
        Copying { copy, variables: &mut variables, endpoints: &mut endpoints }.run()?;
    }
    validate::written(validated, &variables)?;
    variables.into_writes().apply(step);
    endpoints.into_iter().for_each(|(link, endpoint)| endpoint::assign(link, endpoint, step));
    Ok(())
}

enum Source {
    Element(Selected),
    Text(String),
    /// Its form depends on the target.
    Endpoint(Endpoint),
}

struct Copying<'c, 's, 'a> {
    copy: &'c Copy,
    variables: &'c mut Variables<'s, 'a>,
    endpoints: &'c mut Vec<(PartnerLinkId, Endpoint)>,
}

impl<'a> Copying<'_, '_, 'a> {
    fn run(mut self) -> OrFault<()> {
        if let (From::Message(from), To::Message(to)) = (&self.copy.from, &self.copy.to) {
            return self.copy_message(*from, *to).or_else(|fault| self.excuse(fault));
        }
        if let Some((value, edit)) = append::recognise(self.copy, self.variables) {
            self.variables.edit(value, edit);
            return Ok(());
        }
        let Some(source) = self.source().or_else(|fault| self.excuse(fault).map(|()| None))? else { return Ok(()) };
        match &self.copy.to {
            To::Message(_) => Err(self.mismatch("only a message can be copied to a whole message variable")),
            To::Value { value, query } => self.replace(*value, query.as_ref(), source),
            To::Expression { value, expression } => self.replace(*value, Some(expression), source),
            To::PartnerRole(link) => {
                let endpoint = match source {
                    Source::Element(reference) => {
                        Endpoint::read(reference.node()).or_else(|| Endpoint::from_url(&reference.node().text()))
                    }
                    Source::Text(text) => Endpoint::from_url(&text),
                    Source::Endpoint(endpoint) => Some(endpoint),
                };
                let unsupported =
                    || self.fault("unsupportedReference", "it holds no WS-Addressing Address or URL".into());
                self.endpoints.push((*link, endpoint.ok_or_else(unsupported)?));
                Ok(())
            }
        }
    }

    /// Lets a fault of the source pass, if the copy is to be skipped for it.
    fn excuse(&self, fault: Box<Fault>) -> OrFault<()> {
        let is_unset = fault.name.is(BPEL_NAMESPACE, "uninitializedVariable");
        if is_unset && self.copy.options.ignore_unset_source { Ok(()) } else { Err(fault) }
    }

    fn copy_message(&mut self, from: VariableId, to: VariableId) -> OrFault<()> {
        let (from_type, to_type) = (self.message_type(from), self.message_type(to));
        if from_type.name != to_type.name {
            return Err(self.mismatch(&format!("a {} cannot be copied to a {}", from_type.name, to_type.name)));
        }
        let parts = 0..from_type.parts.len() + self.variables.step.net.declarations.ode.headers.len();
        let values: Vec<_> =
            parts.map(|part| self.variables.find(ValueRef { variable: from, part }).cloned()).collect();
        // A message may be copied while some of its parts are unset, but not while all are.
        if !from_type.parts.is_empty() && values.iter().all(Option::is_none) {
            self.variables.read(ValueRef { variable: from, part: 0 })?;
        }
        for (part, value) in values.into_iter().enumerate() {
            self.variables.write(ValueRef { variable: to, part }, value);
        }
        Ok(())
    }

    /// None if nothing is selected and that is to be ignored.
    fn source(&self) -> OrFault<Option<Source>> {
        let whole = |tree: Tree| Ok(Some(Source::Element(Selected::root(tree))));
        let (expression, context) = match &self.copy.from {
            From::Message(_) => return Err(self.mismatch("a whole message can be copied only to a message variable")),
            From::Value { value, .. }
                if self.copy.options.ignore_missing_source
                    && self.variables.step.is_header(*value)
                    && self.variables.find(*value).is_none() =>
            {
                return Ok(None);
            }
            From::Value { value, query: None } => {
                let tree = self.variables.read(*value)?;
                return match self.variables.step.declared(*value).1 {
                    Content::Type { simple: Some(_), .. } if !self.keeps_markup(tree.root()) => {
                        Ok(Some(Source::Text(tree.root().text().into_owned())))
                    }
                    _ => whole(tree.clone()),
                };
            }
            From::Value { value, query: Some(query) } => (query, Some(self.variables.read(*value)?)),
            From::Expression(expression) => (expression, None),
            From::Element(tree) => return whole(tree.clone()),
            From::Text(text) => return Ok(Some(Source::Text(text.clone()))),
            From::PartnerRole(link) => {
                return Ok(Some(Source::Endpoint(
                    match self.endpoints.iter().rfind(|(assigned, _)| assigned == link) {
                        Some((_, endpoint)) => endpoint.clone(),
                        None => endpoint::of_partner(*link, self.variables.step)?,
                    },
                )));
            }
            From::MyRole(link) => return Ok(Some(Source::Endpoint(endpoint::own(*link, self.variables.step)))),
        };
        Ok(match self.variables.evaluate(expression, context)? {
            Value::Nodes(nodes) if nodes.is_empty() && self.copy.options.ignore_missing_source => None,
            Value::Nodes(mut nodes) => {
                let searched = context.or_else(|| self.variables.find(*expression.variables.first()?));
                if nodes.len() != 1 {
                    return Err(miscount("from", expression, nodes.len(), searched, self.variables.step));
                }
                let node = nodes.remove(0);
                Some(match node.node().kind() {
                    NodeKind::Element => Source::Element(node),
                    NodeKind::Attribute | NodeKind::Text => Source::Text(node.node().text().into_owned()),
                    NodeKind::Other => {
                        let why = format!("from: `{}` selects a comment or an instruction", expression.xpath.source());
                        return Err(self.fault("selectionFailure", why));
                    }
                })
            }
            value => Some(Source::Text(value.string())),
        })
    }

    fn replace(&mut self, value: ValueRef, path: Option<&Expression>, source: Source) -> OrFault<()> {
        let (name, content) = self.variables.step.declared(value);
        let mut tree = self.variables.find(value).cloned().unwrap_or_else(|| blank(name, content));
        let (is_query, inserts_missing) =
            (matches!(self.copy.to, To::Value { .. }), self.copy.options.insert_missing_target);
        let target = path.map(|path| Target { variables: self.variables, value, path, is_query, inserts_missing });
        let target = target.map_or(Ok(NodeId::ROOT), |target| target.find(&mut tree))?;
        let is_root = target == NodeId::ROOT;
        let source = match source {
            Source::Endpoint(endpoint) => self.in_form_of(tree.node(target), is_root.then_some(content), endpoint),
            other => other,
        };
        let is_header = is_root && self.variables.step.is_header(value);
        let is_markup = matches!(&source, Source::Element(source) if self.keeps_markup(source.node()));
        let is_simple = is_root && matches!(content, Content::Type { simple: Some(_), .. }) && !is_markup;
        let takes_element = matches!(tree.node(target).kind(), NodeKind::Element) && !is_simple;
        let rename = self.copy.options.keep_source_name;
        let edit = match source {
            Source::Element(source) if takes_element => {
                if let Content::Element(declared) = content
                    && rename
                    && is_root
                    && !is_header
                    && self.variables.step.program.shapes.substitution_steps(&source.node().name(), declared).is_none()
                {
                    return Err(self.mismatch(&format!("a {} cannot stand for a {declared}", source.node().name())));
                }
                if !tree.has_room_for(target, source.node()) {
                    return Err(
                        self.mismatch(&format!("the result would be nested deeper than {XML_DEPTH_MAX} levels"))
                    );
                }
                // The element around a typed value is named after its part or variable, and only carries it.
                let is_carrier = is_root && matches!(content, Content::Type { .. });
                Edit::Element { target, source, rename: rename && !is_carrier || is_header }
            }
            _ if rename => return Err(self.mismatch("keepSrcElementName needs an element on both sides")),
            Source::Element(source) => {
                if matches!(source.node().attribute(XSI_NAMESPACE, "nil"), Some("true" | "1")) {
                    return Err(self.fault("selectionFailure", "a nil element cannot be copied to text".into()));
                }
                Edit::Text { target, text: source.node().text().into_owned() }
            }
            Source::Text(text) => Edit::Text { target, text },
            Source::Endpoint(_) => unreachable!("it has been given a form"),
        };
        if self.variables.find(value).is_some_and(|it| it.is_same(&tree)) && edit.surely_fits(&tree) {
            drop(tree);
            self.variables.edit(value, edit);
            return Ok(());
        }
        edit.apply(&mut tree);
        if tree.is_too_large() {
            let target = self.variables.step.describe(value);
            return Err(self.mismatch(&format!("{target} would be larger than {} MiB", VALUE_BYTES_MAX >> 20)));
        }
        self.variables.write(value, Some(tree));
        Ok(())
    }

    /// The standard always copies a `service-ref`. ODE gives a reference the form that its target has.
    fn in_form_of(&self, target: Node, declared: Option<&Content>, endpoint: Endpoint) -> Source {
        if !self.variables.step.net.declarations.ode.is_lenient {
            return Source::Element(Selected::root(endpoint.to_reference()));
        }
        let name = match declared {
            Some(Content::Type { simple: Some(_), .. }) => return Source::Text(endpoint.address),
            Some(Content::Type { name, .. }) => name.clone(),
            _ => target.name(),
        };
        Source::Element(Selected::root(endpoint.in_form_of(&name)))
    }

    /// ODE lets a value of a simple type hold elements, and processes send XML that way.
    fn keeps_markup(&self, element: Node) -> bool {
        self.variables.step.net.declarations.ode.is_lenient && element.elements().next().is_some()
    }

    fn message_type(&self, variable: VariableId) -> &'a MessageType {
        let VariableKind::Message(message_type) = &self.variables.step.net.declarations.variables[variable].kind else {
            unreachable!("the model is checked")
        };
        message_type
    }

    fn mismatch(&self, why: &str) -> Box<Fault> {
        self.fault("mismatchedAssignmentFailure", why.into())
    }

    fn fault(&self, name: &str, why: String) -> Box<Fault> {
        self.variables.step.fault_at(self.copy.position.line, name, why)
    }
}
