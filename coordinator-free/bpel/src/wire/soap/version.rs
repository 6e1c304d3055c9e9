//! Where SOAP 1.1 and 1.2 differ, apart from their faults.

use crate::model::SoapVersion::{self, V1_1, V1_2};

impl SoapVersion {
    pub(super) const ALL: [SoapVersion; 2] = [V1_1, V1_2];

    pub fn namespace(self) -> &'static str {
        match self {
            V1_1 => "http://schemas.xmlsoap.org/soap/envelope/",
            V1_2 => "http://www.w3.org/2003/05/soap-envelope",
        }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            V1_1 => "text/xml; charset=utf-8",
            V1_2 => "application/soap+xml; charset=utf-8",
        }
    }

    /// For a request whose envelope cannot be read.
    pub fn of_content_type(content_type: &str) -> SoapVersion {
        let media_type = content_type.split(';').next().unwrap_or_default();
        if media_type.trim().eq_ignore_ascii_case("application/soap+xml") { V1_2 } else { V1_1 }
    }

    /// The attribute that says whom a header entry is for, and the values that mean the final receiver.
    pub(super) fn receiver_roles(self) -> (&'static str, &'static [&'static str]) {
        match self {
            V1_1 => ("actor", &["", "http://schemas.xmlsoap.org/soap/actor/next"]),
            V1_2 => (
                "role",
                &[
                    "",
                    "http://www.w3.org/2003/05/soap-envelope/role/next",
                    "http://www.w3.org/2003/05/soap-envelope/role/ultimateReceiver",
                ],
            ),
        }
    }
}
