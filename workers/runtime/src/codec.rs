//! The bytes of everything that is stored: a format version, then MessagePack.

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::Message;
use staffel_net::Requester;
use staffel_space::{Error, Result};
use staffel_xml::QName;
use uuid::Uuid;

use crate::Trace;
use crate::strata::Progress;

const FORMAT: u8 = 1;

/// The body of a call in the outbox.
#[derive(Clone, Serialize, Deserialize)]
pub struct CallBody {
    pub operation: usize,
    pub address: Option<String>,
    /// Whether a deployed process provided the service when the call was made.
    pub local: bool,
    pub message: Message,
    /// An address that an operator has given to this one call.
    pub corrected: Option<String>,
    pub trace: Option<Trace>,
    /// While an attempt through a space is under way.
    #[serde(default)]
    pub progress: Option<Progress>,
}

impl CallBody {
    pub fn goes_where_assigned(&self) -> bool {
        self.address.is_some() && self.corrected.is_none()
    }
}

/// The body of what a provider has written for a call.
#[derive(Serialize, Deserialize)]
pub struct AnswerBody {
    pub space: String,
    /// The call's serial.
    pub call: u64,
    /// The tuple, as JSON.
    pub answer: String,
}

/// The body of a message that waits for its instance.
#[derive(Serialize, Deserialize)]
pub struct MessageBody {
    pub message_type: QName,
    pub message: Message,
    pub requester: Option<Requester>,
    /// As in its letter.
    pub request: Option<Uuid>,
    pub trace: Option<Trace>,
    /// What an operator has done to it, for the history of the instance that takes it.
    pub remark: Option<String>,
}

pub fn encode(value: &impl Serialize) -> Bytes {
    let mut bytes = Vec::with_capacity(512);
    bytes.push(FORMAT);
    rmp_serde::encode::write(&mut bytes, value).expect("writing to memory");
    bytes.into()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T> {
    let Some(bytes) = bytes.strip_prefix(&[FORMAT]) else {
        return Err(Error::Refused(format!("{what} is stored in a format that this Staffel does not know")));
    };
    rmp_serde::from_slice(bytes).map_err(|error| Error::Refused(format!("{what} cannot be decoded: {error}")))
}
