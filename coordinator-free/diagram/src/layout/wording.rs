//! What the boxes say.

use std::collections::BTreeSet;

use staffel_bpel::model::{
    ActivityKind, Bundle, Catch, Declarations, Expression, ForEach, Inbound, OnAlarm, Operation, PartnerLinkId, Timer,
    To, VariableId,
};

pub struct Wording<'p> {
    pub bundle: &'p Bundle,
    pub declarations: &'p Declarations,
}

impl Wording<'_> {
    /// What a basic activity works on.
    pub fn detail(&self, kind: &ActivityKind) -> Option<String> {
        Some(match kind {
            ActivityKind::Assign { copies, .. } if !copies.is_empty() => {
                let written: BTreeSet<_> = copies.iter().map(|copy| self.written(&copy.to)).collect();
                format!("sets {}", Vec::from_iter(written).join(", "))
            }
            ActivityKind::Compensate { target } => self.declarations.scopes[(*target)?].name.clone()?,
            ActivityKind::Invoke(invoke) => {
                let link = &self.declarations.partner_links[invoke.partner_link];
                let service = &self.bundle.services[link.partner.as_ref()?.service];
                format!("{}.{}", link.name, service.operations[invoke.operation].name)
            }
            ActivityKind::Receive { inbound, .. } => self.inbound(inbound),
            ActivityKind::Reply(reply) => match reply.fault {
                Some(fault) => {
                    format!("fault {}", self.operation(reply.partner_link, reply.operation).faults[fault].name.local)
                }
                None => self.offered(reply.partner_link, reply.operation),
            },
            ActivityKind::Throw { fault_name, .. } => fault_name.local.clone(),
            ActivityKind::Validate(variables) => {
                variables.iter().map(|variable| self.variable(*variable)).collect::<Vec<_>>().join(", ")
            }
            ActivityKind::Wait(wait) => timer(wait),
            _ => return None,
        })
    }

    pub fn inbound(&self, inbound: &Inbound) -> String {
        self.offered(inbound.partner_link, inbound.operation)
    }

    /// The element's name, and what it catches.
    pub fn catch(&self, catch: &Catch) -> (&'static str, Option<String>) {
        let name = catch.fault_name.as_ref().map(|name| name.local.clone());
        let caught = name.or_else(|| catch.variable.map(|variable| self.variable(variable)));
        (if caught.is_some() { "catch" } else { "catchAll" }, caught)
    }

    pub fn rounds(&self, for_each: &ForEach) -> String {
        let ForEach { counter, first, last, completion, .. } = for_each;
        let range = format!("{} from {} to {}", self.variable(*counter), source(first), source(last));
        let Some(completion) = completion else { return range };
        let outcome = if completion.successful_only { "succeed" } else { "end" };
        format!("{range}, until {} {outcome}", source(&completion.branches))
    }

    fn written(&self, to: &To) -> String {
        match to {
            To::Message(variable) => self.variable(*variable),
            To::Value { value, .. } | To::Expression { value, .. } => self.variable(value.variable),
            To::PartnerRole(link) => self.declarations.partner_links[*link].name.clone(),
        }
    }

    fn variable(&self, variable: VariableId) -> String {
        format!("${}", self.declarations.variables[variable].name)
    }

    fn offered(&self, link: PartnerLinkId, operation: usize) -> String {
        format!("{}.{}", self.declarations.partner_links[link].name, self.operation(link, operation).name)
    }

    fn operation(&self, link: PartnerLinkId, operation: usize) -> &Operation {
        let service = self.declarations.partner_links[link].provides.expect("only a link with myRole gets messages");
        &self.bundle.services[service].operations[operation]
    }
}

pub fn source(expression: &Expression) -> &str {
    expression.xpath.source().trim()
}

pub fn timer(timer: &Timer) -> String {
    match timer {
        Timer::For(duration) => format!("for {}", source(duration)),
        Timer::Until(deadline) => format!("until {}", source(deadline)),
    }
}

pub fn alarm(alarm: &OnAlarm) -> String {
    let repetition = alarm.repeat_every.as_ref().map(|interval| format!("every {}", source(interval)));
    alarm.timer.iter().map(timer).chain(repetition).collect::<Vec<_>>().join(", ")
}
