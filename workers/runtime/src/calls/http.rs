//! One attempt at a call over HTTP, in SOAP or JSON.

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Client, RequestBuilder, StatusCode, Url};
use staffel_bpel::model::{AddressingVersion, Format, Message, Operation, Partner, Response};
use staffel_bpel::wire::soap::{self, Destination, Outgoing};
use staffel_bpel::wire::{json, parameter_of};
use staffel_net::Program;
use staffel_space::with_causes;

use super::login::Login;
use super::{Failure, address};
use crate::limits::MESSAGE_BYTES_MAX;

const QUOTED_CHARACTERS_MAX: usize = 200;

pub struct Attempt<'a> {
    pub url: Url,
    /// Whether the URL came from an endpoint reference.
    pub is_assigned: bool,
    pub key: String,
    pub program: &'a Program,
    pub partner: &'a Partner,
    pub operation: &'a Operation,
}

impl Attempt<'_> {
    pub async fn make(&self, client: &Client, message: &Message) -> Result<Response, Failure> {
        let settings = &self.partner.settings;
        let request = self.post(client)?.timeout(settings.timeout).header("Idempotency-Key", &self.key);
        let request = match settings.format {
            Format::Json => {
                let body = json::write_message(&self.program.shapes, &self.operation.input, message);
                request.header(CONTENT_TYPE, "application/json").body(body)
            }
            Format::Soap => {
                let Outgoing { envelope, content_type, soap_action } = self.envelop(message);
                let request = request.header(CONTENT_TYPE, content_type).body(envelope);
                soap_action.into_iter().fold(request, |request, action| request.header("SOAPAction", action))
            }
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

    /// A message must not be able to have the partner's credentials sent elsewhere.
    fn post(&self, client: &Client) -> Result<RequestBuilder, Failure> {
        if (!self.is_assigned || address::is_at_deployed_origin(self.program, self.partner, &self.url))
            && let Some(Login { username, password }) = Login::of(&self.partner.settings)?
        {
            return Ok(client.post(address::without_login(self.url.clone())).basic_auth(username, Some(password)));
        }
        Ok(client.post(self.url.clone()))
    }

    fn envelop(&self, message: &Message) -> Outgoing {
        let wanted = self.operation.soap.addressing.wanted;
        if !self.partner.settings.addressing.unwrap_or(wanted.is_some() || self.is_assigned) {
            return soap::write_request(self.operation, message, None);
        }
        let (to, message_id) = (address::without_login(self.url.clone()), format!("urn:staffel:call:{}", self.key));
        let version = wanted.unwrap_or(AddressingVersion::V1_0);
        soap::write_request(
            self.operation,
            message,
            Some(Destination { version, to: to.as_str(), message_id: &message_id }),
        )
    }

    fn interpret(&self, status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Result<Response, Failure> {
        let (settings, shapes) = (&self.partner.settings, &self.program.shapes);
        let answered = || {
            // The page that turns a login down may repeat it.
            if matches!(status.as_u16(), 401 | 403) && settings.password_env.is_some() {
                return self.at(format!("HTTP {status}; check the variables that username_env and password_env name"));
            }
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
        let read = match settings.format {
            Format::Json if status.is_success() => json::read_message(shapes, output, body).map(Ok).map_err(|e| e.0),
            Format::Json => json::read_fault(shapes, self.operation, body).map(Err).ok_or_else(String::new),
            Format::Soap => {
                let content_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
                let text = staffel_xml::decode(body, content_type.and_then(|it| parameter_of(it, "charset")))
                    .map_err(|error| error.to_string());
                text.and_then(|text| {
                    soap::read_response(self.operation, &text, settings.strict_replies).map_err(|error| error.0)
                })
            }
        };
        match read {
            Ok(Err(fault)) => Ok(Err(fault)),
            _ if !status.is_success() => Err(Failure::Wrong(answered())),
            Ok(Ok(_)) if settings.strict_replies && status != StatusCode::OK => {
                Err(Failure::Wrong(self.at(format!("HTTP {status}, where strict_replies wants 200"))))
            }
            Ok(Ok(message)) if settings.strict_replies => match self.program.validate(&message, output) {
                Ok(()) => Ok(Ok(message)),
                Err(why) => Err(Failure::Wrong(self.at(format!("the reply breaks its schema: {why}")))),
            },
            Ok(message) => Ok(message),
            Err(why) => Err(Failure::Wrong(self.at(format!("the answer cannot be read: {why}")))),
        }
    }

    fn broken(&self, error: reqwest::Error) -> Failure {
        let (unsent, invalid, late) = (error.is_connect(), error.is_builder(), error.is_timeout());
        let why = with_causes(&error.without_url());
        if unsent {
            let cause = match why.find("invalid peer certificate") {
                Some(start) => format!("{}; a private authority goes in STAFFEL_CA_FILE", &why[start..]),
                None => why.rsplit(": ").next().unwrap_or(&why).to_owned(),
            };
            Failure::NoEffect(self.at(format!("no connection: {cause}")))
        } else if invalid {
            Failure::Wrong(self.at(why))
        } else if late {
            Failure::Unknown(self.at(format!("no answer within {:?}", self.partner.settings.timeout)))
        } else {
            Failure::Unknown(self.at(why))
        }
    }

    fn at(&self, why: String) -> String {
        format!("{}: {why}", address::without_credentials(self.url.as_str()))
    }
}
