//! What the requests to spaces and to their services have in common.

use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use staffel_runtime::Idempotency;
use staffel_runtime::spaces::Asking;
use staffel_xml::parse_duration;
use tokio::sync::OwnedSemaphorePermit;

use super::extract::parse_json;
use crate::body::{Admitted, Room};
use crate::problem::Problem;
use crate::services::key_and_caller;
use crate::waiting::Seats;

/// It keeps its room among the open requests, and its seat among those who wait.
pub struct Asked {
    pub head: Parts,
    pub body: Admitted,
    is_crowded: bool,
    _seat: Option<OwnedSemaphorePermit>,
}

impl<S: Send + Sync> FromRequest<S> for Asked {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Asked, Problem> {
        let (head, body) = request.into_parts();
        let body = head.extensions.get::<Room>().expect("the router adds it").admit(body).await?;
        let seat = head.extensions.get::<Seats>().map(Seats::try_take);
        Ok(Asked { is_crowded: matches!(seat, Some(None)), _seat: seat.flatten(), head, body })
    }
}

impl Asked {
    /// An empty body is an empty object.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        parse_json(if self.body.bytes.is_empty() { b"{}" } else { &self.body.bytes })
    }

    /// With no seat to wait in, it gets one attempt.
    pub fn asking(&self, timeout: Option<&str>) -> Result<Asking<'_>, Problem> {
        let (key, caller) = key_and_caller(&self.head.headers)?;
        let patience = timeout.map_or(Ok(Duration::MAX), |text| duration("timeout", text))?;
        Ok(Asking {
            path: self.head.uri.path(),
            body: &self.body.bytes,
            idempotency: key.map(|key| Idempotency { key, caller }),
            patience: if self.is_crowded { Duration::ZERO } else { patience },
        })
    }

    /// For when nothing was found.
    pub fn require_seat(&self) -> Result<(), Problem> {
        let why = "too many callers wait at this worker; the request took no effect and can be sent again";
        if self.is_crowded { Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, why)) } else { Ok(()) }
    }
}

pub fn duration(name: &str, text: &str) -> Result<Duration, Problem> {
    let wrong = || {
        Problem::bad_request(format!(
            r#"`{name}` must be a duration such as "0s", "500ms", "10m" or "2d", up to "3650d""#
        ))
    };
    parse_duration(text).ok_or_else(wrong)
}

pub fn lease_time(text: &str) -> Result<Duration, Problem> {
    let time = duration("lease_for", text)?;
    if time.is_zero() { Err(Problem::bad_request("`lease_for` must be more than 0")) } else { Ok(time) }
}
