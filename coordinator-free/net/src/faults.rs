//! Making faults that explain themselves.

use std::fmt::Display;

use staffel_bpel::BPEL_NAMESPACE;
use staffel_bpel::model::Fault;
use staffel_xml::QName;

use crate::step::Step;

/// The namespace of `invokeFailure` and `processTerminated`.
pub const STAFFEL_NAMESPACE: &str = "urn:staffel";

impl Step<'_> {
    /// A standard fault, raised by the activity that is firing.
    pub fn fault(&self, name: &str, why: impl Display) -> Box<Fault> {
        self.named_fault(QName::new(BPEL_NAMESPACE, name), why)
    }

    /// A standard fault, raised by what stands on that line.
    pub fn fault_at(&self, line: u32, name: &str, why: impl Display) -> Box<Fault> {
        self.explained(QName::new(BPEL_NAMESPACE, name), line, why)
    }

    pub fn named_fault(&self, name: QName, why: impl Display) -> Box<Fault> {
        self.explained(name, self.net.activities[self.activity()].line, why)
    }

    /// An explanation may quote a value, so that of a confidential activity stays in this domain's history.
    pub fn record_fault(&mut self, fault: &mut Fault) {
        self.record("faulted", Some(format!("{}: {}", fault.name.local, fault.explanation)));
        let activity = &self.net.activities[self.activity()];
        if activity.is_confidential {
            let (file, domain) = (&self.net.file, &self.program.domains[self.here()]);
            fault.explanation = format!("{file}:{}: the history in {domain} has the reason", activity.line);
        }
    }

    fn explained(&self, name: QName, line: u32, why: impl Display) -> Box<Fault> {
        Box::new(Fault { name, data: None, explanation: format!("{}:{line}: {why}", self.net.file) })
    }
}

/// Whether `exitOnStandardFault` applies to it.
pub fn is_fatal_standard_fault(name: &QName) -> bool {
    name.namespace == BPEL_NAMESPACE && name.local != "joinFailure"
}
