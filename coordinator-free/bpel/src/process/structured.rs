//! `if` and the loops.

use staffel_xml::QName;

use super::{Reader, all, optional};
use crate::model::{ActivityKind, Completion, Content, Expression, ForEach, SimpleKind, VariableKind};
use crate::namespace::XSD;
use crate::source::Element;

impl<'a> Reader<'_, 'a> {
    pub(super) fn choice(&mut self, element: Element<'a>) -> Option<ActivityKind> {
        let branches = all([element].into_iter().chain(element.children("elseif")).map(|branch| {
            let (condition, body) = (self.condition_of(branch), self.body_of(branch.child("then").unwrap_or(branch)));
            Some((condition?, body))
        }));
        let otherwise = element.child("else").map(|branch| Box::new(self.body_of(branch)));
        Some(ActivityKind::If { branches: branches?, otherwise })
    }

    pub(super) fn conditional_loop(&mut self, element: Element<'a>) -> Option<ActivityKind> {
        let body = Box::new(self.body_of(element));
        let condition = self.condition_of(element)?;
        Some(match element.tag() {
            "while" => ActivityKind::While { condition, body },
            _ => ActivityKind::RepeatUntil { body, condition },
        })
    }

    fn condition_of(&mut self, parent: Element) -> Option<Expression> {
        self.expression(parent.required_child("condition")?)
    }

    pub(super) fn for_each(&mut self, element: Element<'a>) -> Option<ActivityKind> {
        let parallel = element.is_yes("parallel");
        if !element.has("parallel") {
            element
                .breach("<forEach> needs the attribute `parallel`")
                .hint("write `parallel=\"no\"` for one round at a time");
        }
        let [first, last] =
            ["startCounterValue", "finalCounterValue"].map(|tag| self.count(element.required_child(tag)?, "SA00074"));
        let completion = optional(element.listed("completionCondition", "branches").next(), |branches| {
            let successful_only = branches.is_yes("successfulBranchesOnly");
            Some(Completion { branches: self.count(branches, "SA00075")?, successful_only })
        });
        let mut counter = None;
        let scope = self.scope_in(element, &mut |reader| {
            let content = Content::Type { name: QName::new(XSD, "unsignedInt"), simple: Some(SimpleKind::Number) };
            counter = reader.variable(element, "counterName", Some(VariableKind::Value(content)), "SA00076");
            if parallel {
                reader.declare_default_exchange();
            }
        })?;
        let (counter, first, last, completion) = (counter?, first?, last?, completion?);
        Some(ActivityKind::ForEach(Box::new(ForEach { counter, parallel, first, last, completion, scope })))
    }

    /// An expression that must give an `xsd:unsignedInt`.
    fn count(&mut self, element: Element, rule: &'static str) -> Option<Expression> {
        let expression = self.expression(element)?;
        if let Ok(constant) = expression.xpath.source().parse::<i128>()
            && u32::try_from(constant).is_err()
        {
            element
                .warning(format!("{constant} is no `xsd:unsignedInt`, and raises `invalidExpressionValue`"))
                .rule(rule);
        }
        Some(expression)
    }
}
