//! `catch`, `catchAll`, `throw` and `rethrow`.

use std::collections::HashSet;

use staffel_xml::QName;

use super::names::Handler;
use super::outline::Role;
use super::{Reader, optional};
use crate::model::{ActivityKind, Catch, VariableId};
use crate::namespace::BPEL;
use crate::source::Element;

const FAULT_TYPES: [&str; 2] = ["faultMessageType", "faultElement"];

impl<'a> Reader<'_, 'a> {
    pub(super) fn catches(&mut self, scope: Element<'a>) -> Vec<Catch> {
        // An `invoke` holds its handlers itself.
        let holder = scope.child("faultHandlers").unwrap_or(scope);
        let elements: Vec<Element> = holder.children("catch").chain(holder.child("catchAll")).collect();
        if elements.is_empty() && holder != scope {
            holder.breach("<faultHandlers> needs a <catch> or a <catchAll>").rule("SA00080");
        }
        let mut caught = HashSet::new();
        for element in holder.children("catch") {
            let name_in = |attribute| element.attribute(attribute).map(|written| element.expand(written));
            if !caught.insert((name_in("faultName"), FAULT_TYPES.map(name_in))) {
                element.breach("an earlier <catch> takes the same faults, so this one never runs").rule("SA00093");
            }
        }
        elements.into_iter().map(|element| self.catch(element)).collect()
    }

    fn catch(&mut self, element: Element<'a>) -> Catch {
        let id = self.declare_scope(element);
        self.push_frame(id, Some(Handler::Fault));
        let fault_name = element.attribute("faultName").and_then(|_| self.caught_name(element));
        let variable = self.fault_variable(element);
        let body = self.within(element, Role::Handler(Handler::Fault), |reader| reader.body_of(element));
        self.frames.pop();
        Catch { id, fault_name, variable, body }
    }

    fn caught_name(&mut self, catch: Element) -> Option<QName> {
        let name = catch.required_qname("faultName")?;
        if self.frame().exit_on_standard_fault && name.namespace == BPEL && name.local != "joinFailure" {
            catch
                .at("faultName")
                .breach(format!("`{}` cannot be caught where `exitOnStandardFault` is `yes`", name.local))
                .rule("SA00003")
                .hint("write `exitOnStandardFault=\"no\"` on this handler's scope");
        }
        Some(name)
    }

    fn fault_variable(&mut self, catch: Element<'a>) -> Option<VariableId> {
        if catch.has("faultVariable") {
            let kind = self.variable_kind(catch, FAULT_TYPES, "SA00081");
            return self.variable(catch, "faultVariable", kind, "SA00023");
        }
        if let Some(attribute) = FAULT_TYPES.into_iter().find(|attribute| catch.has(attribute)) {
            catch.at(attribute).breach(format!("`{attribute}` needs a `faultVariable`")).rule("SA00081");
        } else if catch.tag() == "catch" && !catch.has("faultName") {
            catch.error("<catch> needs a `faultName` or a `faultVariable`").hint("<catchAll> takes every fault");
        }
        None
    }

    pub(super) fn throw(&mut self, element: Element) -> Option<ActivityKind> {
        let variable = optional(element.attribute("faultVariable"), |_| self.named_by(element, "faultVariable"));
        Some(ActivityKind::Throw { fault_name: element.required_qname("faultName")?, variable: variable? })
    }

    pub(super) fn rethrow(&self, element: Element) -> Option<ActivityKind> {
        match self.frames.iter().rev().find_map(|frame| frame.handler) {
            Some(Handler::Fault) => Some(ActivityKind::Rethrow),
            _ => element.error("<rethrow> may stand only in a <catch> or <catchAll>").rule("SA00006").none(),
        }
    }
}
