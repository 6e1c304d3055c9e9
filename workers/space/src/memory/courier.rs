//! The twin's mailboxes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::Instant;

use crate::{Courier, Line, MAIL_LIFETIME, Mail};

const QUEUED_MESSAGES_MAX: usize = 1 << 16;

/// With the time at which it was sent.
type Message = (Bytes, Instant);
/// Collectors take turns at the one receiver.
type Mailbox = (Sender<Message>, Arc<tokio::sync::Mutex<Receiver<Message>>>);

/// Clones share their mailboxes, as domains on one broker do, whatever URL they give.
#[derive(Clone, Default)]
pub struct MemoryCourier(Arc<Mutex<BTreeMap<String, Mailbox>>>);

impl MemoryCourier {
    fn mailbox(&self, name: &str) -> Mailbox {
        let new = || {
            let (sender, receiver) = mpsc::channel(QUEUED_MESSAGES_MAX);
            (sender, Arc::new(receiver.into()))
        };
        self.0.lock().expect("nothing panics under this lock").entry(name.to_owned()).or_insert_with(new).clone()
    }
}

impl Courier for MemoryCourier {
    fn open(&self, _: &str, mailbox: &str) -> Box<dyn Line> {
        Box::new(MemoryLine(self.mailbox(mailbox).0))
    }

    fn collect(&self, mailbox: &str) -> BoxStream<'static, Mail> {
        let messages = stream::unfold(self.mailbox(mailbox).1, |receiver| async move {
            let message = receiver.lock().await.recv().await?;
            Some((message, receiver))
        });
        let messages = messages.filter_map(async |(bytes, sent)| {
            (sent.elapsed() < MAIL_LIFETIME).then(|| Mail::Message { bytes, acknowledge: async {}.boxed() })
        });
        stream::iter([Mail::Opened]).chain(messages).boxed()
    }
}

struct MemoryLine(Sender<Message>);

impl Line for MemoryLine {
    fn send(&self, message: Bytes) -> bool {
        self.0.try_send((message, Instant::now())).is_ok()
    }

    fn trouble(&self) -> Option<String> {
        None
    }

    fn openings(&self) -> BoxStream<'static, ()> {
        stream::iter([()]).chain(stream::pending()).boxed()
    }
}
