//! `throw`, `rethrow` and `exit`.

use staffel_bpel::model::{Fault, FaultData, Payload, ValueRef, VariableId, VariableKind};
use staffel_xml::QName;

use crate::ending;
use crate::frame::Phase;
use crate::step::{OrFault, Step};

pub fn fault(name: &QName, variable: Option<VariableId>, step: &Step) -> OrFault<Box<Fault>> {
    let mut fault = step.named_fault(name.clone(), "thrown by the process");
    if let Some(variable) = variable {
        fault.data = Some(match &step.net.declarations.variables[variable].kind {
            VariableKind::Message(message_type) => FaultData::Message {
                message_type: message_type.name.clone(),
                message: step.compose(&Payload::Variable(variable), message_type)?,
            },
            VariableKind::Value(_) => {
                FaultData::Element(step.variables().read(ValueRef { variable, part: 0 })?.clone())
            }
        });
    }
    Ok(fault)
}

/// The fault that the innermost handler is handling, with its data as it was thrown.
pub fn caught(step: &Step) -> Box<Fault> {
    let mut lineage = step.marking.lineage(step.token.frame);
    let caught =
        lineage.find_map(|(_, frame)| if let Phase::Handling(fault) = &frame.phase { Some(fault) } else { None });
    caught.expect("rethrow stands in a fault handler").clone()
}

pub fn exit(step: &mut Step) {
    step.record("completed", None);
    ending::terminate("the process reached an exit activity".into(), step);
}
