//! Between rows and values.

use bytes::Bytes;
use tokio_postgres::Row;
use uuid::Uuid;

use crate::{Request, Turn, Work, WorkId, WorkKind};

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
    let kinds =
        [WorkKind::Call, WorkKind::Timer, WorkKind::Answer, WorkKind::Route, WorkKind::Parcel, WorkKind::Arrival];
    Work {
        id: work_id(row.get(0)),
        frame: unsigned(row, 1),
        kind: kinds.into_iter().find(|kind| kind.name() == row.get::<_, &str>(2)).expect("a constraint checks it"),
        process: row.get(3),
        activity: row.get::<_, Option<i32>>(4).map(|activity| activity as u32),
        partner: row.get::<_, Option<i32>>(5).map(|partner| partner as u32),
        domain: row.get(15),
        body: bytes(row, 6),
        not_before: row.get(7),
        turn: row.get::<_, Option<_>>(8).map_or_else(|| Turn::Parked { id: row.get(13), at: row.get(14) }, Turn::Due),
        attempts: small(row, 9),
        lapses: small(row, 10),
        failing_since: row.get(11),
        error: row.get(12),
    }
}

pub fn request(row: &Row) -> Request {
    let reply = row.get::<_, Option<&[u8]>>(3).map(Bytes::copy_from_slice);
    Request { id: row.get(0), fingerprint: row.get(1), instance: row.get(2), reply }
}
