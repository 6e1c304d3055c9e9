//! `onEvent`, and `onAlarm` as an event handler.

use std::collections::HashSet;

use super::outline::Role;
use super::{Reader, optional};
use crate::model::{OnAlarm, OnEvent};
use crate::source::Element;

pub fn variables_in(process: Element<'_>) -> HashSet<&str> {
    let events = process.descendants().filter(|element| element.tag() == "onEvent");
    let names = events.flat_map(|event| {
        let of_parts = event.listed("fromParts", "fromPart").map(|part| part.attribute("toVariable"));
        of_parts.chain([event.attribute("variable")])
    });
    names.flatten().collect()
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn event_handlers(&mut self, scope: Element<'a>) -> (Vec<OnEvent>, Vec<OnAlarm>) {
        let Some(handlers) = scope.child("eventHandlers") else { return Default::default() };
        if handlers.child("onEvent").or(handlers.child("onAlarm")).is_none() {
            handlers.breach("<eventHandlers> needs an <onEvent> or an <onAlarm>").rule("SA00083");
        }
        let on_events = handlers.children("onEvent");
        let on_events = on_events.filter_map(|it| self.within(it, Role::Event, |reader| reader.on_event(it))).collect();
        let on_alarms = handlers.children("onAlarm");
        let on_alarms = on_alarms.filter_map(|it| self.within(it, Role::Event, |reader| reader.on_alarm(it))).collect();
        (on_events, on_alarms)
    }

    fn on_event(&mut self, element: Element<'a>) -> Option<OnEvent> {
        let mut inbound = None;
        // The names in an `onEvent` are looked up from inside its scope (section 12.7.1).
        let scope = self.scope_in(element, &mut |reader| {
            reader.declare_default_exchange();
            inbound = reader.inbound(element);
        })?;
        Some(OnEvent { position: element.position(), inbound: inbound?, scope })
    }

    fn on_alarm(&mut self, element: Element<'a>) -> Option<OnAlarm> {
        let repetition = element.child("repeatEvery");
        let only_repeats = repetition.is_some() && element.child("for").or(element.child("until")).is_none();
        let timer = if only_repeats { Some(None) } else { self.timer(element).map(Some) };
        let repeat_every = optional(repetition, |repetition| self.expression(repetition));
        let scope = self.scope_in(element, &mut |_| {})?;
        Some(OnAlarm { position: element.position(), timer: timer?, repeat_every: repeat_every?, scope })
    }
}
