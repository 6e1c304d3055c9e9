//! Scopes and the process: the body, with the handlers in columns beside it.

use staffel_bpel::model::{Activity, Position, Scope};
use staffel_bpel::placement::DomainId;

use super::block::{Block, Domains, STEP};
use super::boxes::{self, PADDING};
use super::{Layout, NAME_CHARACTERS_MAX, wording};
use crate::geometry::point;
use crate::picture::{Caption, Shape, Stroke};
use crate::text::shorten;

impl Layout<'_> {
    pub(super) fn process(&self) -> Block {
        let process = self.process;
        let caption = self.caption(process.position, "process", Some(&process.name.local), None);
        let body = self.activity(&process.scope.body);
        // An instance starts where its first message arrives.
        let body = Block { entry: Domains::only(caption.home), ..body };
        self.with_handlers(caption, body, &process.scope)
    }

    pub(super) fn scope(&self, activity: &Activity, scope: &Scope) -> Block {
        let is_invoke = scope.body.position == activity.position;
        let kind = if is_invoke { &scope.body.kind } else { &activity.kind }.name();
        let mut caption = self.caption(activity.position, kind, activity.name.as_deref(), None);
        if scope.isolated {
            caption.kind = "isolated scope".to_owned();
        }
        let body = if is_invoke {
            let call = self.caption(activity.position, kind, None, self.wording.detail(&scope.body.kind));
            boxes::card(Caption { identity: None, ..call })
        } else {
            self.activity(&scope.body)
        };
        self.with_handlers(caption, body, scope)
    }

    fn with_handlers(&self, caption: Caption, body: Block, scope: &Scope) -> Block {
        let home = caption.home;
        let mut contents = boxes::entered(home, body);
        let (way_out, crosses_border) = (contents.way_out(), contents.exits != Domains::only(home));
        let events = scope.on_events.iter();
        let events = events.map(|it| self.event("onEvent", self.wording.inbound(&it.inbound), it.position, &it.scope));
        let alarms = scope.on_alarms.iter().map(|it| self.event("onAlarm", wording::alarm(it), it.position, &it.scope));
        let catches = scope.catches.iter().map(|catch| (self.wording.catch(catch), &catch.body));
        let termination = scope.termination_handler.as_deref().map(|body| (("terminationHandler", None), body));
        let compensation = scope.compensation_handler.as_deref().map(|body| (("compensationHandler", None), body));
        let others = catches.chain(termination).chain(compensation);
        let others = others.map(|((kind, subject), body)| self.handler(kind, subject, home, body));
        let mut corner = point(contents.right + STEP, STEP);
        for mut handler in events.chain(alarms).chain(others) {
            handler.height += PADDING;
            if corner.y > STEP && corner.y + handler.height > contents.height {
                corner = point(contents.right + STEP, STEP);
            }
            let at = corner + point(handler.left, 0);
            corner.y += handler.height;
            contents.put(handler, at);
        }
        contents.wire(Stroke::Line, &[way_out, point(0, contents.height)], crosses_border);
        contents.exits = Domains::only(home);
        boxes::frame(Shape::Frame, caption, contents)
    }

    fn event(&self, kind: &'static str, event: String, position: Position, body: &Activity) -> Block {
        let caption = self.caption(position, kind, Some(&event), None);
        let contents = boxes::entered(caption.home, self.activity(body));
        boxes::frame(Shape::Handler, caption, contents)
    }

    fn handler(&self, kind: &str, subject: Option<String>, home: DomainId, body: &Activity) -> Block {
        let tooltip = subject.as_ref().map_or_else(|| kind.to_owned(), |subject| format!("{kind} {subject}"));
        let name = subject.map(|subject| shorten(&subject, NAME_CHARACTERS_MAX));
        let caption = Caption { identity: None, home, domain: None, kind: kind.into(), name, detail: None, tooltip };
        boxes::frame(Shape::Handler, caption, boxes::entered(home, self.activity(body)))
    }
}
