//! Making the call of an outgoing gateway: over HTTP, over SMTP, or to a deployed process.

use serde_json::{Value, json};
use staffel_bpel::model::{Format, Message, PartnerSettings, Response};
use staffel_bpel::wire::{element, parameter_of};
use staffel_net::Requester;
use staffel_rules::{Kind, Operation, Queue};
use staffel_space::Work;
use staffel_xml::{QName, Shapes, Tree, parse_json};
use url::Url;

use super::gate::Gate;
use super::login::Login;
use super::making::watched;
use super::{Answered, Failure, Mail, Post, address, http, mail};
use crate::catalog::Process;
use crate::lease::Term;
use crate::queues::{Awaited, QueueBody};
use crate::task::{Claimed, Letter, Origin, Task};
use crate::{Catalog, Worker, codec};

struct Attempt<'a> {
    worker: &'a Worker,
    process: &'a Process,
    link: u32,
    queue: &'a Queue,
    settings: &'a PartnerSettings,
    body: &'a QueueBody,
}

pub async fn make(
    worker: &Worker,
    catalog: &Catalog,
    process: &Process,
    work: &Work,
    call: Claimed,
    watch: (&Gate, Term),
) -> Task {
    let body = match QueueBody::of(work) {
        Ok(body) => body,
        Err(error) => return Task::Park { work: work.id, why: error.to_string(), answer: None, call: Some(call) },
    };
    let link = work.partner.expect("a call has a partner");
    let (queue, settings) =
        (&process.rules().expect("it has a gateway").queues[link as usize], &process.partner(link).1.settings);
    let attempt = Attempt { worker, process, link, queue, settings, body: &body };
    let result = match &queue.kind {
        Kind::ToProcess(operation) => match attempt.letter(catalog, operation) {
            Ok(letter) => return Task::Letter(Box::new(letter(Origin::Call(call)))),
            Err(failure) => Err(failure),
        },
        _ => watched(worker, process, work, body.corrected.is_none(), watch, attempt.send()).await,
    };
    Task::Called(Box::new((call, result)))
}

impl Attempt<'_> {
    fn letter(&self, catalog: &Catalog, wanted: &Operation) -> Result<impl FnOnce(Origin) -> Letter + use<>, Failure> {
        let (Operation { service, name }, sent) = (wanted.clone(), &self.body.first().message);
        let mut offered = catalog
            .offers(&service)
            .iter()
            .flat_map(|offer| offer.service().operations.iter().map(move |it| (offer, it)));
        let Some((offer, operation)) = offered.find(|(_, operation)| operation.name == name) else {
            return Err(Failure::NoEffect(format!("no process that is deployed here provides {service}/{name}")));
        };
        let message =
            element::read_message(&offer.program().shapes, &operation.input, sent.tree().map_err(Failure::Wrong)?);
        let message =
            message.map_err(|error| Failure::Wrong(format!("it is no message for {service}/{name}: {error}")))?;
        let requester = match (
            operation.output.clone(),
            self.body.answered(self.process, self.link, staffel_rules::Message::stored(String::new())),
        ) {
            (Some(output), Some(body)) => {
                Some(Requester::Queue(codec::encode(&Awaited { body, name: format!("{name}Response"), output })))
            }
            (Some(_), None) => {
                return Err(Failure::Wrong(format!("{service}/{name} has a reply, so its gateway needs a `response`")));
            }
            (None, _) => None,
        };
        let message_type = operation.input.name.clone();
        let routing = catalog.route(&service, &name, &message_type, &message, Some(self.process.id));
        let (request, trace, remark) = Default::default();
        Ok(move |origin| Letter {
            service,
            operation: name,
            message_type,
            message,
            requester,
            request,
            routing,
            origin,
            trace,
            remark,
        })
    }

    async fn send(&self) -> Result<Response, Failure> {
        let (first, settings, world) = (self.body.first(), self.settings, &self.worker.world);
        let login = Login::of(settings)?;
        let is_json = match &self.queue.kind {
            Kind::ToMail { from, .. } => {
                let (url, message) =
                    (self.url(["smtp", "smtps"])?, mail::compose(first, from.as_deref()).map_err(Failure::Wrong)?);
                world.mail(Mail { url, login, message, timeout: settings.timeout }).await?;
                return Ok(Ok(Message::default()));
            }
            kind => matches!(kind, Kind::ToHttp { is_json: true, .. }) || settings.format == Format::Json,
        };
        let (url, shapes) = (self.url(["http", "https"])?, &self.process.program.shapes);
        let (content_type, body) = match is_json {
            true => ("application/json", self.queue.write_json(&first.message, shapes).map_err(Failure::Wrong)?),
            false => ("application/xml; charset=utf-8", first.message.text().into()),
        };
        let headers = vec![("Idempotency-Key", first.id.to_string()), ("Content-Type", content_type.into())];
        let answered = world.post(Post { url: url.clone(), login, headers, body, timeout: settings.timeout }).await;
        let answered = answered.map_err(|why| http::unanswered(&url, settings, why))?;
        if !answered.status.is_success() {
            return Err(http::refusal(&url, settings, &answered));
        }
        let response = self.queue.response.map(|index| &self.process.rules().expect("it has a gateway").queues[index]);
        let answer = response.map(|queue| read_answer(queue, shapes, &answered)).transpose();
        let answer = answer.map_err(|why| {
            Failure::Wrong(http::at(&url, format!("it has the message, but its answer cannot be read: {why}")))
        })?;
        Ok(Ok(Message { parts: answer.into_iter().map(|tree| (String::new(), tree)).collect() }))
    }

    fn url(&self, schemes: [&str; 2]) -> Result<Url, Failure> {
        let address = self.body.address(self.process, self.link).unwrap_or_default();
        let shown = || address::without_credentials(address);
        let url = Url::parse(address).ok().filter(|url| schemes.contains(&url.scheme()));
        let url =
            url.ok_or_else(|| Failure::Wrong(format!("{} is no {}:// or {}:// URL", shown(), schemes[0], schemes[1])))?;
        self.worker.settings.network.require_address(&url).map(|()| url)
    }
}

/// XML is taken as it is. Anything else becomes the content of the queue's element, or of `<response>`.
fn read_answer(queue: &Queue, shapes: &Shapes, Answered { content_type, body, .. }: &Answered) -> Result<Tree, String> {
    let content_type = content_type.as_deref().unwrap_or_default().to_ascii_lowercase();
    let text = || staffel_xml::decode(body, parameter_of(&content_type, "charset")).map_err(|error| error.to_string());
    let name = queue.element.clone().unwrap_or_else(|| QName::new("", "response"));
    if body.trim_ascii().is_empty() {
        Ok(Tree::element(&name, ""))
    } else if content_type.contains("xml") {
        Tree::parse(&text()?).map_err(|error| format!("malformed XML at {error}"))
    } else if content_type.contains("json") {
        let value = match parse_json(body).map_err(|error| format!("malformed JSON: {error}"))? {
            items @ Value::Array(_) => json!({ "item": items }),
            value => value,
        };
        shapes.read_json(&name, None, &value, "$").map_err(|error| error.to_string())
    } else {
        Ok(Tree::element(&name, &text()?))
    }
}
