//! What all activities share, and which reader takes which.

use super::grammar::is_activity;
use super::outline::Role;
use super::scope::is_plain_invoke;
use super::{Reader, all, copies, extensions, failure_handling};
use crate::model::{Activity, ActivityKind, Timer};
use crate::namespace::BPEL;
use crate::source::Element;

impl Activity {
    /// With no name and no links. An `Empty` one also fills the gap that an error leaves.
    pub(super) fn bare(element: Element, kind: ActivityKind) -> Activity {
        Activity { name: None, position: element.position(), targets: None, sources: Vec::new(), kind }
    }
}

impl<'a> Reader<'_, 'a> {
    /// The one activity in `parent`.
    pub(super) fn body_of(&mut self, parent: Element<'a>) -> Activity {
        match parent.elements().find(is_activity) {
            Some(element) => self.activity(element),
            None => {
                report_no_activity(parent);
                Activity::bare(parent, ActivityKind::Empty)
            }
        }
    }

    /// The activities in `parent`, of which there must be one at least.
    pub(super) fn activities_of(&mut self, parent: Element<'a>) -> Vec<Activity> {
        let activities: Vec<Activity> = parent.elements().filter(is_activity).map(|it| self.activity(it)).collect();
        if activities.is_empty() {
            report_no_activity(parent);
        }
        activities
    }

    fn activity(&mut self, element: Element<'a>) -> Activity {
        match extensions::content(element).filter(|_| element.tag() == "extensionActivity") {
            // The foreign element has the name and the links.
            Some(content) => self.activity_with(content, |_| Some(ActivityKind::Empty)),
            None => self.activity_with(element, |reader| reader.kind(element)),
        }
    }

    pub(super) fn activity_with(
        &mut self,
        element: Element<'a>,
        kind: impl FnOnce(&mut Self) -> Option<ActivityKind>,
    ) -> Activity {
        let (inherited, inherited_handling) = (self.suppress_join_failure, self.failure_handling);
        self.failure_handling = failure_handling::of(element).or(inherited_handling);
        self.suppress_join_failure = element.yes_or_no("suppressJoinFailure").unwrap_or(inherited);
        self.outline.enter(element, role_of(element));
        // An activity's own links are resolved outside it, so before it declares anything.
        let (targets, sources) = (self.targets(element), self.sources(element));
        let kind = kind(self).unwrap_or(ActivityKind::Empty);
        self.outline.leave();
        (self.suppress_join_failure, self.failure_handling) = (inherited, inherited_handling);
        let name = element.attribute("name").map(str::to_owned);
        Activity { name, position: element.position(), targets, sources, kind }
    }

    fn kind(&mut self, element: Element<'a>) -> Option<ActivityKind> {
        match element.tag() {
            "assign" => {
                if element.attribute("validate") == Some("yes") {
                    self.require_schemas(element);
                }
                let assign = self.assign(element)?;
                if let ActivityKind::Assign { copies, .. } = &assign {
                    let shapes = &self.definitions.catalog.shapes;
                    for (element, copy) in element.children("copy").zip(copies) {
                        copies::check_kept_name(element, copy, &self.declarations, shapes);
                    }
                }
                Some(assign)
            }
            "compensate" | "compensateScope" => self.compensate(element),
            "empty" => Some(ActivityKind::Empty),
            "exit" => Some(ActivityKind::Exit),
            "flow" => Some(self.flow(element)),
            "forEach" => self.for_each(element),
            "if" => self.choice(element),
            "invoke" if is_plain_invoke(element) => self.invoke(element).map(ActivityKind::Invoke),
            "invoke" | "scope" => Some(ActivityKind::Scope(Box::new(self.scope(element, &mut |_| {})))),
            "pick" => self.pick(element),
            "receive" => self.receive(element),
            "repeatUntil" | "while" => self.conditional_loop(element),
            "reply" => self.reply(element),
            "rethrow" => self.rethrow(element),
            "sequence" => Some(ActivityKind::Sequence(self.activities_of(element))),
            "throw" => self.throw(element),
            "validate" => self.validate(element),
            "wait" => self.timer(element).map(ActivityKind::Wait),
            // The grammar has refused an empty one.
            "extensionActivity" => None,
            other => unreachable!("the grammar takes <{other}> for an activity"),
        }
    }

    fn validate(&mut self, element: Element) -> Option<ActivityKind> {
        self.require_schemas(element);
        let names = element.required("variables")?.split_whitespace();
        all(names.map(|name| self.look_up(name, element.at("variables"), None))).map(ActivityKind::Validate)
    }

    /// Only a process that validates needs schemas that are right in every detail.
    fn require_schemas(&self, validating: Element) {
        if let Some(why) = self.definitions.catalog.schemas.error() {
            validating.error(format!("nothing can be validated, as {why}")).hint("mend the schema, or do not validate");
        }
    }

    pub(super) fn timer(&mut self, parent: Element) -> Option<Timer> {
        match (parent.child("for"), parent.child("until")) {
            (Some(duration), None) => self.expression(duration).map(Timer::For),
            (None, Some(deadline)) => self.expression(deadline).map(Timer::Until),
            _ => {
                parent.error(format!("{parent} needs either a <for> or an <until>")).hint("give it exactly one").none()
            }
        }
    }
}

fn report_no_activity(parent: Element) {
    parent.error(format!("{parent} needs an activity")).hint("<empty/> does nothing");
}

fn role_of(activity: Element) -> Role {
    match activity.tag() {
        _ if activity.namespace() != BPEL => Role::Other,
        "sequence" => Role::Sequence,
        "flow" => Role::Flow,
        "scope" => Role::Scope,
        "invoke" if !is_plain_invoke(activity) => Role::Scope,
        "while" | "repeatUntil" | "forEach" => Role::Loop,
        "receive" | "pick" if activity.is_yes("createInstance") => Role::Start,
        _ => Role::Other,
    }
}
