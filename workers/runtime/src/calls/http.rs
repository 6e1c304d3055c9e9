//! One attempt at a call over HTTP, in SOAP or JSON.

use hyper::StatusCode;
use staffel_bpel::model::{AddressingVersion, Format, Message, Operation, Partner, Response};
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
        self.interpret(&answered.map_err(|why| self.unanswered(why))?)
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

    fn interpret(&self, Answered { status, content_type, body }: &Answered) -> Result<Response, Failure> {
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
            _ if !status.is_success() => Err(Failure::Wrong(answered())),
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

    fn unanswered(&self, why: Unanswered) -> Failure {
        match why {
            Unanswered::NoConnection(cause) => Failure::NoEffect(self.at(format!("no connection: {cause}"))),
            Unanswered::Unfit(why) => Failure::Wrong(self.at(why)),
            Unanswered::TimedOut => {
                Failure::Unknown(self.at(format!("no answer within {:?}", self.partner.settings.timeout)))
            }
            Unanswered::Broken(why) => Failure::Unknown(self.at(why)),
        }
    }

    fn at(&self, why: String) -> String {
        format!("{}: {why}", address::without_credentials(self.url.as_str()))
    }
}
