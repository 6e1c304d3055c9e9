//! Services, operations and messages, from WSDL.

use serde::{Deserialize, Serialize};
use staffel_xml::{QName, Tree};

use super::Pattern;
use crate::table_index;

table_index!(ServiceId => Service);

/// One port of a WSDL service, or the one made up for a port type that no WSDL binds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Service {
    pub name: QName,
    /// The WSDL's own address, which may be a placeholder rather than a URL.
    pub address: Option<String>,
    pub operations: Vec<Operation>,
    /// What `?wsdl` serves: the main document first, then all that it imports. Empty unless a process provides it.
    pub description: Vec<Published>,
}

/// A WSDL or schema document, cut wherever the service's public URL belongs. Imports point to `URL?wsdl=INDEX`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Published {
    pub pieces: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Operation {
    pub name: String,
    pub input: MessageType,
    /// Absent for a one-way operation.
    pub output: Option<MessageType>,
    pub faults: Vec<DeclaredFault>,
    pub soap: SoapBinding,
}

impl Operation {
    /// The type of that name among those of its faults, input and output.
    pub fn message_type(&self, name: &QName) -> Option<&MessageType> {
        let of_faults = self.faults.iter().map(|declared| &declared.message);
        of_faults.chain([&self.input]).chain(&self.output).find(|known| known.name == *name)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeclaredFault {
    /// The fault's name in the port type's namespace.
    pub name: QName,
    pub message: MessageType,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SoapBinding {
    /// The version in which it is called. It is served in both.
    pub version: SoapVersion,
    pub action: String,
    pub style: Style,
    /// The parts that travel as SOAP headers: those of the message itself, and those taken from other messages.
    pub input_headers: Vec<Part>,
    pub output_headers: Vec<Part>,
    pub addressing: Addressing,
    /// Through a space, if the binding names one.
    #[serde(default)]
    pub pattern: Option<Pattern>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SoapVersion {
    #[default]
    V1_1,
    V1_2,
}

/// An operation in the terms of WS-Addressing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Addressing {
    /// Set if the WSDL asks callers to use it.
    pub wanted: Option<AddressingVersion>,
    pub input_action: String,
    pub output_action: String,
    /// One for each declared fault.
    pub fault_actions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AddressingVersion {
    V1_0,
    /// Of August 2004, which older toolkits still speak.
    Submission,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Style {
    Document,
    /// With the namespaces of the wrapper elements.
    Rpc {
        input_namespace: String,
        output_namespace: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageType {
    pub name: QName,
    pub parts: Vec<Part>,
}

impl MessageType {
    pub fn declares(&self, part: &str) -> bool {
        self.parts.iter().any(|declared| declared.name == part)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub content: Content,
}

/// What a part, or a variable that is not a message, holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// The value is that element.
    Element(QName),
    /// The value sits in an unqualified element named after the part or variable.
    Type { name: QName, simple: Option<SimpleKind> },
}

/// The family of a simple type, by the built-in type that it derives from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SimpleKind {
    /// `xsd:string` itself and its direct restrictions, where white space counts.
    String,
    Boolean,
    /// What XPath sees as a number (section 8.2.2): `float`, `int`, `unsignedInt` and their restrictions.
    Number,
    /// The other numeric types, which XPath sees as strings so that no digit is lost.
    WideNumber,
    Other,
}

/// A message's parts by name, in the order of its type. Any further parts are SOAP header entries, each named after
/// its part in the binding, or else after its element.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Message {
    pub parts: Vec<(String, Tree)>,
}

impl Message {
    pub fn part(&self, name: &str) -> Option<&Tree> {
        self.parts.iter().find(|(part, _)| part == name).map(|(_, value)| value)
    }

    /// Roughly, its size in bytes.
    pub fn weight(&self) -> usize {
        self.parts.iter().map(|(_, value)| value.weight()).sum()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub name: QName,
    pub data: Option<FaultData>,
    /// For people: where and why it was raised.
    pub explanation: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FaultData {
    Message { message_type: QName, message: Message },
    Element(Tree),
}

/// How a request-response operation ends.
pub type Response = Result<Message, Fault>;
