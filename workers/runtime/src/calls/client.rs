//! The HTTP client with which a worker calls partners. It follows no redirect and uses no proxy.

use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::Request;
use hyper::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderValue, USER_AGENT};
use hyper_util::client::legacy;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use staffel_space::with_causes;
use tokio::time::timeout;
use uuid::Uuid;

use super::network::{Connector, Network};
use super::{Answered, Post, Unanswered};
use crate::limits::MESSAGE_BYTES_MAX;

/// Shorter than servers keep a connection, since one closed under a request leaves that call in doubt.
const IDLE_CONNECTION_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Client {
    pool: legacy::Client<Connector, Full<Bytes>>,
    user_agent: HeaderValue,
}

impl Client {
    pub fn new(worker: Uuid, network: &Network) -> staffel_space::Result<Client> {
        let mut builder = legacy::Client::builder(TokioExecutor::new());
        builder.pool_timer(TokioTimer::new()).pool_idle_timeout(IDLE_CONNECTION_TIMEOUT);
        let user_agent = format!("staffel/{} (worker {worker})", env!("CARGO_PKG_VERSION"));
        Ok(Client {
            pool: builder.build(network.connector()?),
            user_agent: user_agent.try_into().expect("it is ASCII"),
        })
    }

    pub async fn post(&self, post: Post) -> Result<Answered, Unanswered> {
        let mut request = Request::post(post.url.as_str());
        request = request.header(USER_AGENT, &self.user_agent).header(ACCEPT, HeaderValue::from_static("*/*"));
        if let Some(login) = post.login {
            request = request.header(AUTHORIZATION, login.authorization());
        }
        let request = post.headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
        let request = request.body(post.body.into()).map_err(|error| Unanswered::Unfit(with_causes(&error)))?;
        timeout(post.timeout, self.exchange(request)).await.unwrap_or(Err(Unanswered::TimedOut))
    }

    async fn exchange(&self, request: Request<Full<Bytes>>) -> Result<Answered, Unanswered> {
        let (head, body) = self.pool.request(request).await.map_err(unanswered)?.into_parts();
        let body =
            Limited::new(body, MESSAGE_BYTES_MAX).collect().await.map_err(|error| match error.downcast_ref() {
                Some(LengthLimitError { .. }) => {
                    Unanswered::Unfit(format!("the answer is larger than {MESSAGE_BYTES_MAX} bytes"))
                }
                None => Unanswered::Broken(with_causes(&*error)),
            })?;
        let content_type = head.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        Ok(Answered { status: head.status, content_type: content_type.map(str::to_owned), body: body.to_bytes() })
    }
}

fn unanswered(error: legacy::Error) -> Unanswered {
    let why = with_causes(&error);
    if !error.is_connect() {
        return Unanswered::Broken(why);
    }
    Unanswered::NoConnection(match why.find("invalid peer certificate") {
        Some(start) => format!("{}; a private authority goes in STAFFEL_CA_FILE", &why[start..]),
        None => why.rsplit(": ").next().unwrap_or(&why).to_owned(),
    })
}
