//! The names of exchanges and queues, and how they are declared.

use lapin::options::{ExchangeDeclareOptions, QueueBindOptions, QueueDeclareOptions};
use lapin::types::{AMQPValue, FieldTable};
use lapin::{Channel, ExchangeKind};
use uuid::Uuid;

use crate::Queue;

/// The broker removes a queue that has had no consumer for this long, such as an undeployed process's.
const UNUSED_QUEUE_MILLISECONDS: i32 = 3_600_000;
/// AMQP allows 255 bytes in a name. Two names that are cut to the same only share a queue.
const NAME_PART_BYTES_MAX: usize = 70;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub exchange: String,
    pub key: String,
    /// Whether it leads to a queue that workers compete for, rather than to each worker's own.
    pub shared: bool,
}

pub struct Names {
    prefix: String,
}

impl Names {
    pub fn new(domain: &str, id: Uuid) -> Names {
        Names { prefix: format!("staffel.{}.{:08x}", cut(domain), id.as_fields().0) }
    }

    pub fn calls(&self, queue: &Queue) -> Route {
        Route {
            exchange: format!("{}.{}", self.prefix, cut(&queue.space)),
            key: cut(&queue.partner).into(),
            shared: true,
        }
    }

    /// The configuration space.
    pub fn notices(&self, worker: Option<Uuid>) -> Route {
        Route { exchange: self.prefix.clone(), key: worker.map_or("all".into(), |id| id.to_string()), shared: false }
    }
}

fn cut(name: &str) -> &str {
    &name[..name.floor_char_boundary(NAME_PART_BYTES_MAX)]
}

impl Route {
    /// It has an exchange of its own, so that a sender needs the right to write to nothing else.
    pub fn mailbox(name: &str) -> Route {
        Route { exchange: format!("staffel-border.{name}"), key: "in".into(), shared: true }
    }

    pub async fn declare_exchange(&self, channel: &Channel) -> lapin::Result<()> {
        // The configuration space stays, since a publisher may outlive every binding to it.
        let options = ExchangeDeclareOptions { durable: true, auto_delete: self.shared, ..Default::default() };
        channel
            .exchange_declare(self.exchange.as_str().into(), ExchangeKind::Direct, options, FieldTable::default())
            .await
    }
}

/// Declares the one queue that all these routes lead to, and returns its name.
pub async fn declare_queue(channel: &Channel, routes: &[Route]) -> lapin::Result<String> {
    let mut arguments = FieldTable::default();
    arguments.insert("x-queue-type".into(), AMQPValue::LongString("classic".into()));
    let (name, options) = if routes[0].shared {
        arguments.insert("x-expires".into(), AMQPValue::LongInt(UNUSED_QUEUE_MILLISECONDS));
        (format!("{}.{}", routes[0].exchange, routes[0].key), QueueDeclareOptions::durable())
    } else {
        (String::new(), QueueDeclareOptions { exclusive: true, auto_delete: true, ..Default::default() })
    };
    let queue = channel.queue_declare(name.into(), options, arguments).await?;
    for route in routes {
        route.declare_exchange(channel).await?;
        let (exchange, key) = (route.exchange.as_str().into(), route.key.as_str().into());
        channel
            .queue_bind(queue.name().clone(), exchange, key, QueueBindOptions::default(), FieldTable::default())
            .await?;
    }
    Ok(queue.name().to_string())
}
