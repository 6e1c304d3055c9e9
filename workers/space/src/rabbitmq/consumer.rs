//! Consumers that outlive their channels.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::{Stream, StreamExt};
use lapin::Channel;
use lapin::message::Delivery;
use lapin::options::{BasicConsumeOptions, BasicQosOptions};
use lapin::types::FieldTable;
use tokio::sync::{broadcast, mpsc};

use super::link::{Link, RETRY_PAUSE};
use super::topology::{Route, declare_queue};

pub struct Consumers {
    pub link: Link,
    unacknowledged_max: u16,
    /// How many should be consuming and are not.
    down: AtomicUsize,
    reconnections: broadcast::Sender<()>,
}

impl Consumers {
    pub fn new(link: Link, unacknowledged_max: u16) -> Consumers {
        Consumers { link, unacknowledged_max, down: AtomicUsize::new(0), reconnections: broadcast::Sender::new(1) }
    }

    /// Fires whenever a queue that workers compete for has been taken up afresh.
    pub fn reconnections(&self) -> impl Stream<Item = ()> + Send + use<> {
        futures_util::stream::unfold(self.reconnections.subscribe(), async |mut reconnections| {
            let closed = reconnections.recv().await == Err(broadcast::error::RecvError::Closed);
            (!closed).then_some(((), reconnections))
        })
    }

    pub fn trouble(&self) -> Option<String> {
        let down = self.down.load(Ordering::Relaxed);
        self.link
            .trouble()
            .or_else(|| (down > 0).then(|| format!("{down} of the broker's queues are not being consumed")))
    }

    pub fn consume(self: Arc<Self>, routes: Vec<Route>) -> impl Stream<Item = Delivery> + Send + 'static {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        self.down.fetch_add(1, Ordering::Relaxed);
        tokio::spawn(async move {
            while !sender.is_closed() {
                let opened = tokio::select! { opened = self.link.channel() => opened, () = sender.closed() => break };
                if let Ok(channel) = opened {
                    if let Err(error) = self.forward(&channel, &routes, &sender).await {
                        tracing::warn!(exchange = routes[0].exchange, %error, "a consumer was lost and is opened again");
                    }
                    // Closing hands what is unacknowledged to the other workers.
                    _ = channel.close(200, "bye".into()).await;
                }
                if !sender.is_closed() {
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
            }
            self.down.fetch_sub(1, Ordering::Relaxed);
        });
        futures_util::stream::poll_fn(move |context| receiver.poll_recv(context))
    }

    /// Ends when the receiver is dropped, the channel is lost, or the broker cancels because the queue was deleted.
    async fn forward(
        &self,
        channel: &Channel,
        routes: &[Route],
        to: &mpsc::UnboundedSender<Delivery>,
    ) -> lapin::Result<()> {
        let queue = declare_queue(channel, routes).await?;
        channel.basic_qos(self.unacknowledged_max, BasicQosOptions::default()).await?;
        let options = BasicConsumeOptions { no_ack: !routes[0].shared, ..Default::default() };
        let consumer = channel.basic_consume(queue.into(), "".into(), options, FieldTable::default()).await?;
        if routes[0].shared {
            _ = self.reconnections.send(());
        }
        self.down.fetch_sub(1, Ordering::Relaxed);
        let mut deliveries = std::pin::pin!(consumer.take_until(to.closed()));
        let ended = loop {
            match deliveries.next().await {
                Some(Ok(delivery)) => _ = to.send(delivery),
                other => break other.transpose().map(drop),
            }
        };
        self.down.fetch_add(1, Ordering::Relaxed);
        ended
    }
}
