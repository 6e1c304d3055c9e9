//! Publishing to another domain's mailbox.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream, FuturesUnordered};
use lapin::options::{BasicPublishOptions, ConfirmSelectOptions, ExchangeDeclareOptions};
use lapin::{BasicProperties, Channel, Confirmation, ExchangeKind};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, watch};
use tokio::time::{interval, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::Broker;
use super::link::{Link, RETRY_PAUSE};
use super::topology::{Route, declare_queue};
use crate::{Line, MAIL_LIFETIME, Result, with_causes};

/// Of the messages that the broker has not confirmed. Further ones are dropped.
const UNCONFIRMED_BYTES_MAX: usize = 64 << 20;
/// What a message counts for besides its body.
const OVERHEAD_BYTES: usize = 1024;
/// Longer than for the domain's own broker, since another party may be away for days.
const RECONNECTION_PAUSE: Duration = Duration::from_secs(1);

type Queued = (Bytes, OwnedSemaphorePermit);
type Trouble = Option<String>;

pub struct RabbitLine {
    queue: mpsc::UnboundedSender<Queued>,
    room: Arc<Semaphore>,
    trouble: watch::Receiver<Trouble>,
    _task: AbortOnDropHandle<()>,
}

impl RabbitLine {
    pub fn open(broker: Result<Broker>, name: String, route: Route) -> RabbitLine {
        let (queue, queued) = mpsc::unbounded_channel();
        let (report, trouble) = watch::channel(Some("not connected to the broker yet".to_owned()));
        let task = tokio::spawn(async move {
            match broker {
                Ok(broker) => keep_open(Link::open(broker, name, RECONNECTION_PAUSE), route, queued, report).await,
                Err(error) => _ = report.send_replace(Some(error.to_string())),
            }
        });
        let room = Arc::new(Semaphore::new(UNCONFIRMED_BYTES_MAX));
        RabbitLine { queue, room, trouble, _task: AbortOnDropHandle::new(task) }
    }
}

impl Line for RabbitLine {
    fn send(&self, message: Bytes) -> bool {
        let size = u32::try_from(message.len() + OVERHEAD_BYTES).unwrap_or(u32::MAX);
        let Ok(room) = self.room.clone().try_acquire_many_owned(size) else { return false };
        self.trouble.borrow().is_none() && self.queue.send((message, room)).is_ok()
    }

    fn trouble(&self) -> Option<String> {
        self.trouble.borrow().clone()
    }

    fn openings(&self) -> BoxStream<'static, ()> {
        let mut trouble = self.trouble.clone();
        trouble.mark_changed();
        let openings = stream::unfold(trouble, async |mut trouble| {
            trouble.changed().await.ok()?;
            trouble.wait_for(Option::is_none).await.ok()?;
            Some(((), trouble))
        });
        openings.boxed()
    }
}

async fn keep_open(link: Link, route: Route, mut queued: mpsc::UnboundedReceiver<Queued>, to: watch::Sender<Trouble>) {
    let report = |now: Trouble| _ = to.send_if_modified(|known| std::mem::replace(known, now) != *known);
    loop {
        if let Some(why) = link.trouble() {
            report(Some(why));
            sleep(RETRY_PAUSE / 10).await;
            continue;
        }
        declare(&link, &route).await;
        let why = match link.channel().await {
            Ok(channel) => {
                let ended = publish_all(&link, &channel, &route, &mut queued, &report).await;
                let why = ended.map_or_else(|error| with_causes(&error), str::to_owned);
                report(Some(why.clone()));
                _ = channel.close(200, "bye".into()).await;
                why
            }
            Err(error) => with_causes(&error),
        };
        report(Some(why));
        while queued.try_recv().is_ok() {}
        sleep(RECONNECTION_PAUSE).await;
    }
}

/// A sender that only has the right to write is refused, which costs it the channel, and leaves this to the owner.
async fn declare(link: &Link, route: &Route) {
    if let Ok(channel) = link.channel().await {
        _ = declare_queue(&channel, std::slice::from_ref(route)).await;
        _ = channel.close(200, "bye".into()).await;
    }
}

/// Returns why it has stopped.
async fn publish_all(
    link: &Link,
    channel: &Channel,
    route: &Route,
    queued: &mut mpsc::UnboundedReceiver<Queued>,
    report: &(impl Fn(Trouble) + Sync),
) -> lapin::Result<&'static str> {
    channel.confirm_select(ConfirmSelectOptions::default()).await?;
    let passive = ExchangeDeclareOptions { passive: true, ..Default::default() };
    channel.exchange_declare(route.exchange.as_str().into(), ExchangeKind::Direct, passive, Default::default()).await?;
    let options = BasicPublishOptions { mandatory: true, ..Default::default() };
    let properties = BasicProperties::default().with_expiration(MAIL_LIFETIME.as_millis().to_string().into());
    let mut unconfirmed = FuturesUnordered::new();
    let mut checks = interval(RETRY_PAUSE);
    loop {
        tokio::select! {
            _ = checks.tick() => match channel.status().connected() {
                true => report(link.trouble()),
                false => return Ok("the connection to the broker was lost"),
            },
            Some((message, room)) = queued.recv() => {
                let (exchange, key) = (route.exchange.as_str().into(), route.key.as_str().into());
                let confirmation = channel.basic_publish(exchange, key, options, &message, properties.clone()).await?;
                unconfirmed.push(async move { (confirmation.await, room) });
            }
            Some((confirmation, _)) = unconfirmed.next() => if !matches!(confirmation?, Confirmation::Ack(None)) {
                return Ok("the broker did not take a message");
            },
        }
    }
}
