//! Errors as callers see them.

use axum::Json;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use staffel_bpel::wire::soap;
use staffel_space::Error;
use uuid::Uuid;

pub const XML_CONTENT_TYPE: &str = "text/xml; charset=utf-8";

#[derive(Debug)]
pub struct Problem {
    pub status: StatusCode,
    /// The cause, and what to do.
    pub message: String,
    pub instance: Option<Uuid>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl ToString) -> Problem {
        Problem { status, message: message.to_string(), instance: None }
    }

    pub fn bad_request(message: impl ToString) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl ToString) -> Problem {
        Problem::new(StatusCode::NOT_FOUND, message)
    }

    pub fn into_soap(self) -> Response {
        let fault = soap::write_error(self.status.is_client_error(), &self.message);
        self.around(([(CONTENT_TYPE, XML_CONTENT_TYPE)], fault))
    }

    fn around(&self, body: impl IntoResponse) -> Response {
        let mut response = naming_instance((self.status, body).into_response(), self.instance);
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from(1));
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

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let refused = matches!(error, Error::Refused(_));
        Problem::new(if refused { StatusCode::CONFLICT } else { StatusCode::SERVICE_UNAVAILABLE }, error)
    }
}

pub fn naming_instance(mut response: Response, instance: Option<Uuid>) -> Response {
    if let Some(instance) = instance {
        response.headers_mut().insert("staffel-instance", instance.to_string().try_into().expect("a UUID is ASCII"));
    }
    response
}

pub async fn read_body(body: Body, limit: usize) -> Result<Bytes, Problem> {
    let too_large =
        || Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body may have {} MiB at most", limit >> 20));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    // The only other cause is a broken connection, where nobody reads the answer.
    to_bytes(body, limit).await.map_err(|_| too_large())
}
