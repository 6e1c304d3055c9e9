//! Errors as callers see them.

use axum::Json;
use axum::http::header::{CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use staffel_archive::ArchiveError;
use staffel_bpel::wire::soap::{self, Code, Framing, Rejection};
use staffel_runtime::operations::OperationError;
use staffel_runtime::spaces::SpaceError;
use staffel_space::Error;
use uuid::Uuid;

pub const XML_CONTENT_TYPE: &str = "text/xml; charset=utf-8";

#[derive(Debug)]
pub struct Problem {
    pub status: StatusCode,
    /// The cause, and what to do.
    pub message: String,
    pub instance: Option<Uuid>,
    /// Set where SOAP has a more exact code than the status gives.
    pub code: Option<Box<Code>>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl ToString) -> Problem {
        Problem { status, message: message.to_string(), instance: None, code: None }
    }

    pub fn bad_request(message: impl ToString) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl ToString) -> Problem {
        Problem::new(StatusCode::NOT_FOUND, message)
    }

    pub fn into_soap(self, framing: &Framing) -> Response {
        let by_status = if self.status.is_client_error() { Code::Sender } else { Code::Receiver };
        let fault = soap::write_error(framing, self.code.as_deref().unwrap_or(&by_status), &self.message);
        self.around(([(CONTENT_TYPE, framing.version.content_type())], fault))
    }

    fn around(&self, body: impl IntoResponse) -> Response {
        let mut response = naming_instance((self.status, body).into_response(), self.instance);
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from(1));
            // So that those who are turned away do not fill the worker's connections.
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut body = json!({ "error": self.message });
        if let Some(instance) = self.instance {
            body["instance"] = json!(instance);
        }
        self.around(Json(body))
    }
}

impl From<Rejection> for Problem {
    fn from(Rejection { code, error }: Rejection) -> Problem {
        // SOAP 1.2 part 2, section 7.5.2.2.
        let status = match code {
            Code::Sender | Code::Addressing(_) => StatusCode::BAD_REQUEST,
            Code::Receiver | Code::VersionMismatch | Code::MustUnderstand(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Problem { code: Some(Box::new(code)), ..Problem::new(status, error) }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let refused = matches!(error, Error::Refused(_));
        Problem::new(if refused { StatusCode::CONFLICT } else { StatusCode::SERVICE_UNAVAILABLE }, error)
    }
}

impl From<OperationError> for Problem {
    fn from(error: OperationError) -> Problem {
        match error {
            OperationError::Invalid(why) => Problem::bad_request(why),
            OperationError::Store(error) => error.into(),
        }
    }
}

impl From<ArchiveError> for Problem {
    fn from(error: ArchiveError) -> Problem {
        match error {
            ArchiveError::Invalid(why) => Problem::bad_request(why),
            ArchiveError::NotFound(why) => Problem::not_found(why),
            ArchiveError::Damaged(_) => Problem::new(StatusCode::CONFLICT, error),
            ArchiveError::Failed(error) => error.into(),
        }
    }
}

impl From<SpaceError> for Problem {
    fn from(error: SpaceError) -> Problem {
        let status = match error {
            SpaceError::Invalid(_) => StatusCode::BAD_REQUEST,
            SpaceError::NotFound(_) => StatusCode::NOT_FOUND,
            SpaceError::Conflict(_) => StatusCode::CONFLICT,
            SpaceError::KeyReused => StatusCode::UNPROCESSABLE_ENTITY,
            SpaceError::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
            SpaceError::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            SpaceError::InDoubt => StatusCode::GATEWAY_TIMEOUT,
        };
        Problem::new(status, error)
    }
}

pub fn naming_instance(mut response: Response, instance: Option<Uuid>) -> Response {
    if let Some(instance) = instance {
        response.headers_mut().insert("staffel-instance", instance.to_string().try_into().expect("a UUID is ASCII"));
    }
    response
}
