//! How bytes travel between domains. They may be lost, repeated or reordered on the way.

use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;

/// A message that nobody has collected by then is dropped, since its sender repeats what matters.
pub const MAIL_LIFETIME: Duration = Duration::from_secs(60);

/// One worker's way to the mailboxes of domains. Each mailbox is a queue at its owner's broker.
pub trait Courier: Send + Sync {
    /// Keeps a line to the mailbox at that broker, across reconnections, until it is dropped.
    fn open(&self, broker_url: &str, mailbox: &str) -> Box<dyn Line>;
    /// Competes for a mailbox at this domain's broker, across reconnections, until the stream is dropped.
    fn collect(&self, mailbox: &str) -> BoxStream<'static, Mail>;
}

pub trait Line: Send + Sync {
    /// Never waits. False if the message was dropped, because the line is down or too much is queued on it.
    fn send(&self, message: Bytes) -> bool;
    /// Why it is down, if it is.
    fn trouble(&self) -> Option<String>;
    /// Yields at once if the line is up, and then whenever it has come up again.
    fn openings(&self) -> BoxStream<'static, ()>;
}

pub enum Mail {
    /// The mailbox has been taken up afresh, and may have lost what it held.
    Opened,
    /// Only a few are delivered until they are acknowledged, so `acknowledge` must be awaited in the end.
    Message { bytes: Bytes, acknowledge: BoxFuture<'static, ()> },
}
