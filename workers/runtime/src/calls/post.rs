//! An HTTP request to a partner, and what may come of it.

use std::time::Duration;

use bytes::Bytes;
use hyper::StatusCode;
use url::Url;

use super::login::Login;

pub struct Post {
    /// Without a login.
    pub url: Url,
    pub login: Option<Login>,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    pub timeout: Duration,
}

pub struct Answered {
    pub status: StatusCode,
    pub content_type: Option<String>,
    pub body: Bytes,
}

pub enum Unanswered {
    /// Nothing was sent.
    NoConnection(String),
    /// The request cannot be made, or its answer cannot be taken.
    Unfit(String),
    TimedOut,
    /// The connection broke after the request may have arrived.
    Broken(String),
}
