//! One attempt at a call over HTTP, in SOAP or JSON.

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Client, StatusCode, Url, redirect, retry};
use staffel_bpel::model::{Format, Message, Operation, PartnerSettings, Response};
use staffel_bpel::wire::{charset_of, json, soap};
use staffel_space::{Error, with_causes};
use staffel_xml::Shapes;
use uuid::Uuid;

use super::{Failure, address};
use crate::limits::MESSAGE_BYTES_MAX;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Shorter than servers keep a connection, since one closed under a request leaves that call in doubt.
const IDLE_CONNECTION_TIMEOUT: Duration = Duration::from_secs(1);
const QUOTED_CHARACTERS_MAX: usize = 200;

pub fn client(worker: Uuid) -> staffel_space::Result<Client> {
    let builder = Client::builder()
        .user_agent(format!("staffel/{} (worker {worker})", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .retry(retry::never())
        .no_proxy()
        .connect_timeout(CONNECT_TIMEOUT)
        .pool_idle_timeout(IDLE_CONNECTION_TIMEOUT);
    builder.build().map_err(|error| Error::Refused(format!("install ca-certificates: {}", with_causes(&error))))
}

pub struct Attempt<'a> {
    pub url: Url,
    pub key: String,
    pub settings: &'a PartnerSettings,
    pub shapes: &'a Shapes,
    pub operation: &'a Operation,
}

impl Attempt<'_> {
    pub async fn make(&self, client: &Client, message: &Message) -> Result<Response, Failure> {
        let request = client.post(self.url.clone()).timeout(self.settings.timeout).header("Idempotency-Key", &self.key);
        let request = match self.settings.format {
            Format::Json => request.header(CONTENT_TYPE, "application/json").body(json::write_message(
                self.shapes,
                &self.operation.input,
                message,
            )),
            Format::Soap => request
                .header(CONTENT_TYPE, "text/xml; charset=utf-8")
                .header("SOAPAction", format!("\"{}\"", self.operation.soap.action))
                .body(soap::write_request(self.operation, message)),
        };
        let mut response = request.send().await.map_err(|error| self.broken(error))?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.broken(error))? {
            body.extend_from_slice(&chunk);
            if body.len() > MESSAGE_BYTES_MAX {
                return Err(Failure::Wrong(self.at(format!("the answer is larger than {MESSAGE_BYTES_MAX} bytes"))));
            }
        }
        self.interpret(response.status(), response.headers(), &body)
    }

    fn interpret(&self, status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Result<Response, Failure> {
        let answered = || {
            let text = String::from_utf8_lossy(body);
            let quoted: String = text.trim().chars().take(QUOTED_CHARACTERS_MAX).collect();
            self.at(if quoted.is_empty() { format!("HTTP {status}") } else { format!("HTTP {status}: {quoted:?}") })
        };
        let output = match (status.as_u16(), &self.operation.output) {
            (429 | 503, _) => return Err(Failure::NoEffect(answered())),
            (502 | 504, _) => return Err(Failure::Unknown(answered())),
            (200..300, None) => return Ok(Ok(Message::default())),
            (_, None) => return Err(Failure::Wrong(answered())),
            (_, Some(output)) => output,
        };
        let read = match self.settings.format {
            Format::Json if status.is_success() => {
                json::read_message(self.shapes, output, body).map(Ok).map_err(|e| e.0)
            }
            Format::Json => json::read_fault(self.shapes, self.operation, body).map(Err).ok_or_else(String::new),
            Format::Soap => {
                let content_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
                let text =
                    staffel_xml::decode(body, content_type.and_then(charset_of)).map_err(|error| error.to_string());
                text.and_then(|text| soap::read_response(self.operation, &text).map_err(|error| error.0))
            }
        };
        match read {
            Ok(Err(fault)) => Ok(Err(fault)),
            _ if !status.is_success() => Err(Failure::Wrong(answered())),
            Ok(message) => Ok(message),
            Err(why) => Err(Failure::Wrong(self.at(format!("the answer cannot be read: {why}")))),
        }
    }

    fn broken(&self, error: reqwest::Error) -> Failure {
        let (unsent, invalid, late) = (error.is_connect(), error.is_builder(), error.is_timeout());
        let why = with_causes(&error.without_url());
        if unsent {
            Failure::NoEffect(self.at(format!("no connection: {}", why.rsplit(": ").next().unwrap_or(&why))))
        } else if invalid {
            Failure::Wrong(self.at(why))
        } else if late {
            Failure::Unknown(self.at(format!("no answer within {:?}", self.settings.timeout)))
        } else {
            Failure::Unknown(self.at(why))
        }
    }

    fn at(&self, why: String) -> String {
        format!("{}: {why}", address::without_credentials(self.url.as_str()))
    }
}
