//! Requests as a client of Staffel makes them.

use std::sync::LazyLock;
use std::time::Duration;

use reqwest::blocking::{Client, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::eventually::PATIENCE;
use crate::common::envelope;

/// Keeps no connections, since workers are killed between requests, and trusts no certificates, since loading the
/// system's takes long.
static CLIENT: LazyLock<Client> = LazyLock::new(|| {
    Client::builder().no_proxy().pool_max_idle_per_host(0).tls_certs_only([]).timeout(PATIENCE).build().unwrap()
});

static KEEPING_CLIENT: LazyLock<Client> =
    LazyLock::new(|| Client::builder().no_proxy().tls_certs_only([]).timeout(PATIENCE).build().unwrap());

#[must_use]
pub struct Request(RequestBuilder);

impl Request {
    pub fn get(url: &str) -> Request {
        Request(CLIENT.get(url))
    }

    pub fn post(url: &str, content_type: &str, body: impl Into<Vec<u8>>) -> Request {
        Request(CLIENT.post(url).body(body.into())).header("Content-Type", content_type)
    }

    pub fn put(url: &str, body: &Value) -> Request {
        Request(CLIENT.put(url).json(body))
    }

    /// `body` is put in an envelope.
    pub fn soap(url: &str, body: &str) -> Request {
        Request::post(url, "text/xml; charset=utf-8", envelope(body))
    }

    pub fn header(self, name: &str, value: &str) -> Request {
        Request(self.0.header(name, value))
    }

    #[allow(dead_code, reason = "for tests/faults")]
    pub fn on_kept_connection(self) -> Request {
        Request(RequestBuilder::from_parts(KEEPING_CLIENT.clone(), self.0.build().unwrap()))
    }

    pub fn timeout(self, limit: Duration) -> Request {
        Request(self.0.timeout(limit))
    }

    #[track_caller]
    pub fn send(self) -> Response {
        self.try_send().expect("the request should be answered")
    }

    pub fn try_send(self) -> reqwest::Result<Response> {
        let response = self.0.send()?;
        Ok(Response { status: response.status().as_u16(), headers: response.headers().clone(), body: response.text()? })
    }
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("not JSON ({error}): {self:?}"))
    }
}
