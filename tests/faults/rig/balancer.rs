//! Spreads requests over the workers in turn. It tries another only if one takes no connection.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::Value;

use crate::support::{Request, Response, Worker};

pub struct Balancer {
    urls: Mutex<Vec<String>>,
    turn: AtomicUsize,
    timeout: Duration,
    pub unavailable_responses: AtomicUsize,
    pub keeps_connections: AtomicBool,
}

pub enum NoResponse {
    /// No worker took a connection.
    NotSent,
    /// The request may have arrived.
    Lost(String),
}

impl Balancer {
    pub fn new(timeout: Duration) -> Balancer {
        Balancer {
            urls: Mutex::default(),
            turn: AtomicUsize::new(0),
            timeout,
            unavailable_responses: AtomicUsize::new(0),
            keeps_connections: AtomicBool::new(false),
        }
    }

    pub fn serve<'a>(&self, workers: impl IntoIterator<Item = &'a Worker>) {
        *self.urls.lock().unwrap() = workers.into_iter().map(|worker| worker.url("/services/Shop")).collect();
    }

    pub fn send(&self, operation: &str, key: &str, body: &Value) -> Result<Response, NoResponse> {
        let (urls, turn) = (self.urls.lock().unwrap().clone(), self.turn.fetch_add(1, Ordering::Relaxed));
        for url in (0..urls.len()).map(|tried| &urls[(turn + tried) % urls.len()]) {
            let mut request = Request::post(&format!("{url}/{operation}"), "application/json", body.to_string());
            if self.keeps_connections.load(Ordering::Relaxed) {
                request = request.on_kept_connection();
            }
            match request.header("Idempotency-Key", key).timeout(self.timeout).try_send() {
                Err(error) if error.is_connect() => {}
                Err(error) => return Err(NoResponse::Lost(format!("{error:?}"))),
                Ok(response) => {
                    self.unavailable_responses.fetch_add(usize::from(response.status == 503), Ordering::Relaxed);
                    return Ok(response);
                }
            }
        }
        Err(NoResponse::NotSent)
    }
}
