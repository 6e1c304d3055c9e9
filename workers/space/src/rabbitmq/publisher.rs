//! Publishing with confirms. A message that does not get through is only reported: its outbox rows are still there.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use lapin::options::{BasicPublishOptions, ConfirmSelectOptions};
use lapin::{BasicProperties, Channel, Confirmation};
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::AbortOnDropHandle;

use super::link::{Link, RETRY_PAUSE};
use super::topology::{Route, declare_queue};

const QUEUED_MESSAGES_MAX: usize = 4096;
const UNCONFIRMED_MESSAGES_MAX: usize = 4096;
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

enum Command {
    Publish(Route, Vec<u8>),
    Flush(oneshot::Sender<()>),
}

pub struct Publisher {
    pub link: Link,
    commands: mpsc::Sender<Command>,
    _task: AbortOnDropHandle<()>,
}

impl Publisher {
    pub fn start(link: Link) -> Publisher {
        let (commands, receiver) = mpsc::channel(QUEUED_MESSAGES_MAX);
        Publisher { link: link.clone(), commands, _task: AbortOnDropHandle::new(tokio::spawn(run(link, receiver))) }
    }

    pub fn send(&self, route: Route, body: Vec<u8>) {
        if self.commands.try_send(Command::Publish(route, body)).is_err() {
            tracing::debug!("the broker is behind, so a message is left to the sweep");
        }
    }

    pub async fn close(&self) {
        let (done, flushed) = oneshot::channel();
        if self.link.trouble().is_none() && self.commands.try_send(Command::Flush(done)).is_ok() {
            _ = tokio::time::timeout(FLUSH_TIMEOUT, flushed).await;
        }
        self.link.close().await;
    }
}

async fn run(link: Link, mut commands: mpsc::Receiver<Command>) {
    loop {
        let Ok(channel) = link.channel().await else {
            tokio::time::sleep(RETRY_PAUSE).await;
            continue;
        };
        match publish_all(&channel, &mut commands).await {
            Ok(()) => return,
            Err(error) => tracing::warn!(%error, "publishing failed; the sweep will offer that work again"),
        }
        _ = channel.close(200, "bye".into()).await;
    }
}

async fn publish_all(channel: &Channel, commands: &mut mpsc::Receiver<Command>) -> lapin::Result<()> {
    channel.confirm_select(ConfirmSelectOptions::default()).await?;
    let mut declared = HashSet::new();
    let mut unconfirmed = FuturesUnordered::new();
    loop {
        tokio::select! {
            command = commands.recv(), if unconfirmed.len() < UNCONFIRMED_MESSAGES_MAX => match command {
                None => return Ok(()),
                Some(Command::Flush(done)) => {
                    while unconfirmed.next().await.is_some() {}
                    _ = done.send(());
                }
                Some(Command::Publish(route, body)) => {
                    declare(channel, &route, &mut declared).await?;
                    // A notice for a worker that has gone is rightly unroutable.
                    let options = BasicPublishOptions { mandatory: route.shared, ..Default::default() };
                    let (exchange, key) = (route.exchange.into(), route.key.into());
                    unconfirmed.push(channel.basic_publish(exchange, key, options, &body, BasicProperties::default()).await?);
                }
            },
            Some(confirmation) = unconfirmed.next() => match confirmation? {
                Confirmation::Ack(None) => {}
                Confirmation::Ack(Some(returned)) => {
                    let (exchange, key) = (&returned.delivery.exchange, &returned.delivery.routing_key);
                    tracing::warn!(%exchange, %key, "a route is missing and is declared again; the sweep will offer its calls");
                    declared.clear();
                }
                _ => tracing::warn!("the broker refused a message; the sweep will offer its calls again"),
            },
        }
    }
}

async fn declare(channel: &Channel, route: &Route, declared: &mut HashSet<(String, String)>) -> lapin::Result<()> {
    let key = if route.shared { route.key.clone() } else { String::new() };
    match declared.insert((route.exchange.clone(), key)) {
        false => Ok(()),
        true if route.shared => declare_queue(channel, std::slice::from_ref(route)).await.map(drop),
        true => route.declare_exchange(channel).await,
    }
}
