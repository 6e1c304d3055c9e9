//! Reading a container piece by piece, from whichever nodes have it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use aws_lc_rs::digest::{Context, SHA256};
use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt};
use staffel_custody::{Holding, Label};
use uuid::Uuid;

use crate::node::{ArchiveError, Node, Result, confused, refusal};
use crate::{Request, Response};

pub(crate) const PIECE_BYTES: u64 = 1 << 20;
const PIECES_AT_ONCE: usize = 4;
/// For each piece and source, since a message between domains may be lost.
const ATTEMPTS: usize = 2;

/// What a label says of the bytes.
#[derive(Clone)]
pub(crate) struct Fingerprint {
    pub bytes: u64,
    digest: Context,
}

impl Fingerprint {
    pub fn new() -> Fingerprint {
        Fingerprint { bytes: 0, digest: Context::new(&SHA256) }
    }

    pub fn add(&mut self, piece: &[u8]) {
        self.bytes += piece.len() as u64;
        self.digest.update(piece);
    }

    pub fn sha256(&self) -> String {
        self.digest.clone().finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub(crate) fn offsets(label: &Label) -> impl Iterator<Item = u64> + use<> {
    (0..label.bytes).step_by(PIECE_BYTES as usize)
}

/// Fails in place of the last piece unless all fit the label.
pub(crate) fn checked<'a>(label: &Label, pieces: BoxStream<'a, Result<Bytes>>) -> BoxStream<'a, Result<Bytes>> {
    let (Label { id, bytes, sha256, .. }, mut seen) = (label.clone(), Fingerprint::new());
    let check = move |piece: Result<Bytes>| {
        let (piece, expected) = (piece?, PIECE_BYTES.min(bytes.saturating_sub(seen.bytes)));
        seen.add(&piece);
        let is_sound = piece.len() as u64 == expected && (seen.bytes < bytes || seen.sha256() == sha256);
        if is_sound { Ok(piece) } else { Err(ArchiveError::Damaged(id)) }
    };
    pieces.map(check).boxed()
}

impl<'a> Node<'a> {
    /// The sealed bytes, from a copy that has just been verified.
    pub async fn download(self, id: Uuid) -> Result<(Label, BoxStream<'a, Result<Bytes>>)> {
        let (record, view) = (self.record(id).await?, self.view(&self.member().await?, vec![id]).await);
        let holdings = Vec::from_iter(view.holdings(id));
        if record.deletion.is_some() || holdings.iter().any(|(_, holding)| matches!(holding, Holding::Deleted(_))) {
            return Err(ArchiveError::NotFound(format!("its owner has deleted the container {id}")));
        }
        let holders =
            holdings.iter().filter(|(_, it)| matches!(it, Holding::Sound | Holding::Unchecked | Holding::Damaged));
        let mut sources = Vec::from_iter(holders.map(|(node, _)| node.to_string()));
        sources.sort_by_key(|node| node != self.site.domain());
        let mut problems = view.silences();
        while let Some(first) = sources.first() {
            match self.ask_holding(first, Request::Verify(id)).await {
                Ok(Holding::Sound) => return Ok((record.label.clone(), self.pieces(&record.label, sources))),
                Ok(holding) => problems.push(format!("the copy at {first} is {}", holding.name())),
                Err(error) => problems.push(error.to_string()),
            }
            sources.remove(0);
        }
        Err(refusal(
            problems
                .iter()
                .fold(format!("no sound copy of the container {id} is within reach"), |all, it| all + "\n  " + it),
        ))
    }

    /// From the first source, for as long as that answers.
    pub(crate) fn pieces(self, label: &Label, sources: Vec<String>) -> BoxStream<'a, Result<Bytes>> {
        let (id, shared) = (label.id, Arc::new((sources, AtomicUsize::new(0))));
        let fetch = move |offset| {
            let shared = shared.clone();
            async move {
                let ((sources, current), mut outcome) = (&*shared, Err(refusal("no node has a copy")));
                let first = current.load(Relaxed);
                for turn in first..first + sources.len() * ATTEMPTS {
                    outcome = self.piece_of(&sources[turn % sources.len()], id, offset).await;
                    if outcome.is_ok() {
                        current.fetch_max(turn, Relaxed);
                        break;
                    }
                }
                outcome
            }
            .boxed()
        };
        checked(label, stream::iter(offsets(label)).map(fetch).buffered(PIECES_AT_ONCE).boxed())
    }

    pub(crate) async fn piece_of(self, node: &str, id: Uuid, offset: u64) -> Result<Bytes> {
        match self.ask(node, Request::Read { id, offset }).await? {
            Response::Piece(piece) => Ok(piece),
            _ => Err(confused(node)),
        }
    }

    pub(crate) async fn read_piece(self, id: Uuid, offset: u64) -> Result<Bytes> {
        let record = self.record(id).await?;
        let copy = record.copy.ok_or_else(|| refusal(format!("it has no copy of {id}")))?;
        self.archive.vault.read(id, copy.file, offset..record.label.bytes.min(offset.saturating_add(PIECE_BYTES))).await
    }
}
