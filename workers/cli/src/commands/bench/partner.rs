//! The partner that the processes call. It answers with what it was sent.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use axum::handler::HandlerWithoutStateExt;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_TYPE, USER_AGENT};
use axum::response::AppendHeaders;

use crate::server;

pub struct Partner {
    pub url: String,
    calls: Arc<Mutex<BTreeMap<String, u64>>>,
}

impl Partner {
    pub async fn start(address: &str, delay: Duration) -> Result<Partner> {
        let listener = server::bind(address).await;
        let listener =
            listener.with_context(|| format!("cannot listen on {address} (give --partner a free HOST:PORT)"))?;
        let bound = listener.local_addr()?;
        ensure!(
            !bound.ip().is_unspecified(),
            "workers cannot call {address}; give --partner an address of this machine"
        );
        let partner = Partner { url: format!("http://{bound}/"), calls: Arc::default() };
        let calls = partner.calls.clone();
        let echo = async move |mut headers: HeaderMap, body: Bytes| {
            let agent = headers.get(USER_AGENT).and_then(|it| it.to_str().ok()).unwrap_or_default();
            let worker = agent.rsplit(' ').next().unwrap_or_default().trim_end_matches(')');
            *calls.lock().expect("nothing panics with it").entry(worker.into()).or_default() += 1;
            if !delay.is_zero() {
                tokio::time::sleep(delay).await;
            }
            (AppendHeaders(headers.remove(CONTENT_TYPE).map(|it| (CONTENT_TYPE, it))), axum::body::Body::from(body))
        };
        tokio::spawn(axum::serve(listener, echo.into_make_service()).into_future());
        Ok(partner)
    }

    /// By worker, since the last time.
    pub fn take_calls(&self) -> BTreeMap<String, u64> {
        std::mem::take(&mut self.calls.lock().expect("nothing panics with it"))
    }
}
