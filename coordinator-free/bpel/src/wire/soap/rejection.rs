//! Why a message is not accepted, in the terms of SOAP's fault codes.

use staffel_xml::{QName, XmlError};

use crate::wire::WireError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    /// `Client` in SOAP 1.1.
    Sender,
    /// `Server` in SOAP 1.1.
    Receiver,
    VersionMismatch,
    /// With the header entry that is not understood.
    MustUnderstand(QName),
    /// A sender's fault that WS-Addressing defines, with its subcodes from the most general.
    Addressing(Vec<QName>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub struct Rejection {
    pub code: Code,
    pub error: WireError,
}

impl From<WireError> for Rejection {
    fn from(error: WireError) -> Rejection {
        Rejection { code: Code::Sender, error }
    }
}

impl From<XmlError> for Rejection {
    fn from(error: XmlError) -> Rejection {
        WireError::from(error).into()
    }
}

impl From<Rejection> for WireError {
    fn from(rejection: Rejection) -> WireError {
        rejection.error
    }
}
