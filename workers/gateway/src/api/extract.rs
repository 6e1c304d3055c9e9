//! Reading the pieces of a request, with errors in the API's own form.

use axum::body::Body;
use axum::extract::{self, FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use staffel_limits::MESSAGE_BYTES_MAX;

use crate::body;
use crate::problem::Problem;

pub struct Path<T>(pub T);
pub struct Query<T>(pub T);
/// It has room for a message, escaped as a JSON string.
pub struct Given<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        refuse_nul(parts.uri.path())?;
        extract::Path::from_request_parts(parts, state).await.map(|it| Path(it.0)).map_err(unreadable)
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        refuse_nul(parts.uri.query().unwrap_or_default())?;
        extract::Query::try_from_uri(&parts.uri).map(|it| Query(it.0)).map_err(unreadable)
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Given<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        read_json(request.into_body(), 2 * MESSAGE_BYTES_MAX).await.map(Given)
    }
}

pub async fn read_json<T: DeserializeOwned>(body: Body, limit: usize) -> Result<T, Problem> {
    let body = body::read(body, limit, |_| Ok(())).await?;
    parse_json(&body)
}

pub fn parse_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body)
        .map_err(|error| Problem::bad_request(format!("the body is not the JSON that is expected: {error}")))
}

/// The library's own text names its step first, and then the cause.
fn unreadable(rejection: impl ToString) -> Problem {
    let text = rejection.to_string();
    let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
    Problem::bad_request(format!("the request has a wrong id or filter: {cause}"))
}

fn refuse_nul(encoded: &str) -> Result<(), Problem> {
    if encoded.contains("%00") { Err(Problem::bad_request("no name or key holds a NUL character")) } else { Ok(()) }
}
