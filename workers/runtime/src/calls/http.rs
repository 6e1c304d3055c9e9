//! One attempt at a call over HTTP, in SOAP or JSON.

use hyper::StatusCode;
use staffel_bpel::model::{AddressingVersion, Format, Message, Operation, Partner, PartnerSettings, Response};
use staffel_bpel::wire::soap::{self, Destination, Outgoing};
use staffel_bpel::wire::{json, parameter_of};
use staffel_net::Program;
use url::Url;

use super::login::Login;
use super::{Answered, Failure, Post, Unanswered, address};
use crate::{Trace, World};

const QUOTED_CHARACTERS_MAX: usize = 200;

pub struct Attempt<'a> {
    pub url: Url,
    /// Whether the URL came from an endpoint reference.
    pub is_assigned: bool,
    pub key: String,
    pub trace: Option<&'a Trace>,
    pub program: &'a Program,
    pub partner: &'a Partner,
    pub operation: &'a Operation,
}

impl Attempt<'_> {
    pub async fn make(&self, world: &dyn World, message: &Message) -> Result<Response, Failure> {
        let settings = &self.partner.settings;
        let login = self.login()?.or_else(|| Login::in_url(&self.url));
        let url = if login.is_some() { address::without_login(self.url.clone()) } else { self.url.clone() };
        let mut headers = vec![("Idempotency-Key", self.key.clone())];
        headers.extend(self.trace.into_iter().flat_map(Trace::headers));
        let body = match settings.format {
            Format::Json => {
                headers.push(("Content-Type", "application/json".into()));
                json::write_message(&self.program.shapes, &self.operation.input, message)
            }
            Format::Soap => {
                let Outgoing { envelope, content_type, soap_action } = self.envelop(message);
                headers.push(("Content-Type", content_type));
                headers.extend(soap_action.map(|action| ("SOAPAction", action)));
                envelope.into()
            }
        };
        let answered = world.post(Post { url, login, headers, body, timeout: settings.timeout }).await;
        self.interpret(&answered.map_err(|why| unanswered(&self.url, settings, why))?)
    }

    /// A message must not be able to have the partner's credentials sent elsewhere.
    fn login(&self) -> Result<Option<Login>, Failure> {
        if self.is_assigned && !address::is_at_deployed_origin(self.program, self.partner, &self.url) {
            return Ok(None);
        }
        Login::of(&self.partner.settings)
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

    fn interpret(&self, answered @ Answered { status, content_type, body }: &Answered) -> Result<Response, Failure> {
        let (settings, shapes) = (&self.partner.settings, &self.program.shapes);
        let output = match (status.as_u16(), &self.operation.output) {
            (200..300, None) => return Ok(Ok(Message::default())),
            (429 | 502..=504, _) | (_, None) => return Err(refusal(&self.url, settings, answered)),
            (_, Some(output)) => output,
        };
        let read = match settings.format {
            Format::Json if status.is_success() => json::read_message(shapes, output, body).map(Ok).map_err(|e| e.0),
            Format::Json => json::read_fault(shapes, self.operation, body).map(Err).ok_or_else(String::new),
            Format::Soap => {
                let text =
                    staffel_xml::decode(body, content_type.as_deref().and_then(|it| parameter_of(it, "charset")))
                        .map_err(|error| error.to_string());
                text.and_then(|text| {
                    soap::read_response(self.operation, &text, settings.strict_replies).map_err(|error| error.0)
                })
            }
        };
        match read {
            Ok(Err(fault)) => Ok(Err(fault)),
            _ if !status.is_success() => Err(refusal(&self.url, settings, answered)),
            Ok(Ok(_)) if settings.strict_replies && *status != StatusCode::OK => {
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

    fn at(&self, why: String) -> String {
        at(&self.url, why)
    }
}

/// For an answer that is no success.
pub fn refusal(url: &Url, settings: &PartnerSettings, Answered { status, body, .. }: &Answered) -> Failure {
    let text = String::from_utf8_lossy(body);
    let why = match text.trim().chars().take(QUOTED_CHARACTERS_MAX).collect::<String>() {
        // The page that turns a login down may repeat it.
        _ if matches!(status.as_u16(), 401 | 403) && settings.password_env.is_some() => {
            format!("HTTP {status}; check the variables that username_env and password_env name")
        }
        quoted if quoted.is_empty() => format!("HTTP {status}"),
        quoted => format!("HTTP {status}: {quoted:?}"),
    };
    match status.as_u16() {
        429 | 503 => Failure::NoEffect(at(url, why)),
        502 | 504 => Failure::Unknown(at(url, why)),
        _ => Failure::Wrong(at(url, why)),
    }
}

pub fn unanswered(url: &Url, settings: &PartnerSettings, why: Unanswered) -> Failure {
    match why {
        Unanswered::NoConnection(cause) => Failure::NoEffect(at(url, format!("no connection: {cause}"))),
        Unanswered::Unfit(why) => Failure::Wrong(at(url, why)),
        Unanswered::TimedOut => Failure::Unknown(at(url, format!("no answer within {:?}", settings.timeout))),
        Unanswered::Broken(why) => Failure::Unknown(at(url, why)),
    }
}

pub fn at(url: &Url, why: impl std::fmt::Display) -> String {
    format!("{}: {why}", address::without_credentials(url.as_str()))
}
