//! Scopes: the process, `scope`, and the one that an `invoke` with handlers implies.

use super::Reader;
use super::declarations::append;
use super::names::{Enclosed, Handler};
use super::outline::Role;
use crate::model::{Activity, ActivityKind, Scope, ScopeDeclaration, ScopeId};
use crate::source::Element;

/// Declares what a scope gets from the element around it, such as the counter of a `forEach`.
pub type Prelude<'p, 'r, 'a> = &'p mut dyn FnMut(&mut Reader<'r, 'a>);

impl<'r, 'a> Reader<'r, 'a> {
    pub(super) fn process_scope(&mut self, process: Element<'a>) -> Scope {
        self.scope(process, &mut Reader::declare_default_exchange)
    }

    /// The `scope` child of a `forEach` or an event handler.
    pub(super) fn scope_in(&mut self, parent: Element<'a>, prelude: Prelude<'_, 'r, 'a>) -> Option<Activity> {
        let element = parent.required_child("scope")?;
        Some(self.activity_with(element, |reader| Some(ActivityKind::Scope(Box::new(reader.scope(element, prelude))))))
    }

    pub(super) fn scope(&mut self, element: Element<'a>, prelude: Prelude<'_, 'r, 'a>) -> Scope {
        let id = self.declare_scope(element);
        let isolated = self.open_scope(id, element);
        self.declare_conversations(element);
        prelude(self);
        let initialisers = self.declare_variables(element);
        // The handlers come last, because `compensateScope` names the scopes of the body and of the event handlers.
        let body = Box::new(if element.tag() == "invoke" { self.bare_invoke(element) } else { self.body_of(element) });
        let (on_events, on_alarms) = self.event_handlers(element);
        let catches = self.catches(element);
        let compensation_handler = self.handler_in(element, "compensationHandler", Handler::Compensation);
        let termination_handler = self.handler_in(element, "terminationHandler", Handler::Termination);
        let exit_on_standard_fault = self.frame().exit_on_standard_fault;
        self.close_scope(id, element, !catches.is_empty() || compensation_handler.is_some());
        Scope {
            id,
            isolated,
            exit_on_standard_fault,
            initialisers,
            catches,
            compensation_handler,
            termination_handler,
            on_events,
            on_alarms,
            body,
        }
    }

    pub(super) fn declare_scope(&mut self, element: Element) -> ScopeId {
        let name = element.attribute("name").map(str::to_owned);
        ScopeId(append(&mut self.declarations.scopes, ScopeDeclaration { name, position: element.position() }))
    }

    /// Tells whether the scope is isolated.
    fn open_scope(&mut self, id: ScopeId, element: Element) -> bool {
        if let Some(handler) = element.child("compensationHandler")
            && self.frames.last().is_some_and(|outer| outer.handler.is_some())
        {
            handler
                .breach("nothing can run this handler, as its scope is the outermost one inside another handler")
                .rule("SA00079")
                .hint("remove it, or put another <scope> around its scope");
        }
        self.push_frame(id, None);
        let frame = self.frame();
        let isolated = element.is_yes("isolated");
        if isolated && frame.is_isolated {
            element.at("isolated").error("an isolated scope cannot be inside another").rule("SA00091");
        }
        frame.is_isolated |= isolated;
        frame.exit_on_standard_fault = element.yes_or_no("exitOnStandardFault").unwrap_or(frame.exit_on_standard_fault);
        isolated
    }

    fn close_scope(&mut self, id: ScopeId, element: Element<'a>, has_own_handlers: bool) {
        let has_handlers = has_own_handlers || self.frame().encloses_handlers;
        self.frames.pop();
        let Some(outer) = self.frames.last_mut() else { return };
        outer.encloses_handlers |= has_handlers;
        if let Some(name) = element.attribute("name")
            && outer.enclosed.insert(name, Enclosed { id, has_handlers }).is_some()
        {
            element
                .at("name")
                .breach(format!("the scope around this one already encloses a scope named `{name}`"))
                .rule("SA00092")
                .hint("rename one of them");
        }
    }

    /// An `invoke` without the name, links and handlers that its implied scope has taken over.
    fn bare_invoke(&mut self, element: Element<'a>) -> Activity {
        let invoke = self.within(element, Role::Other, |reader| reader.invoke(element));
        Activity::bare(element, invoke.map_or(ActivityKind::Empty, ActivityKind::Invoke))
    }

    fn handler_in(&mut self, scope: Element<'a>, tag: &'static str, handler: Handler) -> Option<Box<Activity>> {
        let element = scope.child(tag)?;
        let id = self.frame().id;
        self.push_frame(id, Some(handler));
        let body = self.within(element, Role::Handler(handler), |reader| reader.body_of(element));
        self.frames.pop();
        Some(Box::new(body))
    }

    pub(super) fn compensate(&mut self, element: Element) -> Option<ActivityKind> {
        let has_target = element.tag() == "compensateScope";
        let Some(handler) = self.frames.iter().rposition(|frame| frame.handler.is_some()) else {
            return element
                .error(format!("{element} may stand only in a fault, compensation or termination handler"))
                .rule(if has_target { "SA00007" } else { "SA00008" })
                .none();
        };
        if !has_target {
            return Some(ActivityKind::Compensate { target: None });
        }
        let (name, at) = (element.required("target")?, element.at("target"));
        let owner = &self.frames[handler - 1];
        match owner.enclosed.get(name) {
            Some(target) => {
                if !target.has_handlers {
                    at.breach(format!("`{name}` has no fault or compensation handler, nor has a scope inside it"))
                        .rule("SA00078");
                }
                Some(ActivityKind::Compensate { target: Some(target.id) })
            }
            None => {
                let mut activities = element.root().descendants();
                let is_plain_invoke = activities.any(|it| it.attribute("name") == Some(name) && is_plain_invoke(it));
                at.error(format!(
                    "no scope named `{name}` lies immediately inside the scope that this handler belongs to"
                ))
                .rule(if is_plain_invoke { "SA00078" } else { "SA00077" })
                .hint("the target must be a <scope>, or an <invoke> with a handler of its own")
                .none()
            }
        }
    }
}

/// Whether this is an `invoke` that implies no scope.
pub(super) fn is_plain_invoke(element: Element) -> bool {
    element.tag() == "invoke"
        && ["catch", "catchAll", "compensationHandler"].iter().all(|it| element.child(it).is_none())
}
