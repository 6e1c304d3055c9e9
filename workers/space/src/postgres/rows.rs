//! Between rows and values.

use bytes::Bytes;
use tokio_postgres::Row;
use tokio_postgres::types::Json;
use uuid::Uuid;

use crate::{Request, StoredMessage, Turn, Work, WorkId, WorkKind};

pub const HOLDS: [(&str, Turn); 2] = [("suspended", Turn::Suspended), ("paused", Turn::Paused)];

pub fn work_key(id: &WorkId) -> [u8; 24] {
    let mut key = [0; 24];
    key[..16].copy_from_slice(id.owner.as_bytes());
    key[16..].copy_from_slice(&id.serial.to_be_bytes());
    key
}

pub fn work_id(key: &[u8]) -> WorkId {
    let (owner, serial) = key.split_first_chunk().expect("a key starts with its owner");
    WorkId {
        owner: Uuid::from_bytes(*owner),
        serial: u64::from_be_bytes(serial.try_into().expect("and ends with a serial")),
    }
}

pub fn bytes(row: &Row, column: usize) -> Bytes {
    Bytes::copy_from_slice(row.get(column))
}

pub fn unsigned(row: &Row, column: usize) -> u64 {
    row.get::<_, i64>(column) as u64
}

pub fn small(row: &Row, column: usize) -> u32 {
    row.get::<_, i32>(column) as u32
}

/// From the columns that `outbox/load.sql` starts with.
pub fn work(row: &Row) -> Work {
    let (kind, held): (&str, Option<&str>) = (row.get(2), row.get(16));
    let held = HOLDS.iter().find(|(name, _)| held == Some(name)).map(|(_, turn)| *turn);
    let failures = row.get::<_, Option<&str>>(12).and_then(|text| serde_json::from_str(text).ok());
    Work {
        id: work_id(row.get(0)),
        frame: unsigned(row, 1),
        kind: WorkKind::ALL.into_iter().find(|it| it.name() == kind).expect("a constraint checks it"),
        process: row.get(3),
        activity: row.get::<_, Option<i32>>(4).map(|activity| activity as u32),
        partner: row.get::<_, Option<i32>>(5).map(|partner| partner as u32),
        domain: row.get(15),
        body: bytes(row, 6),
        not_before: row.get(7),
        turn: row
            .get::<_, Option<_>>(8)
            .map(Turn::Due)
            .or(held)
            .unwrap_or_else(|| Turn::Parked { id: row.get(13), at: row.get(14) }),
        attempts: small(row, 9),
        lapses: small(row, 10),
        failing_since: row.get(11),
        failures: failures.unwrap_or_default(),
    }
}

pub fn request(row: &Row) -> Request {
    let reply = row.get::<_, Option<&[u8]>>(3).map(Bytes::copy_from_slice);
    Request { id: row.get(0), fingerprint: row.get(1), instance: row.get(2), reply }
}

pub fn message(row: &Row) -> StoredMessage {
    StoredMessage {
        id: row.get(0),
        service: row.get(1),
        operation: row.get(2),
        properties: row.get::<_, Json<_>>(3).0,
        keys: row.get(4),
        body: bytes(row, 5),
        received_at: row.get(6),
        expires_at: row.get(7),
    }
}
