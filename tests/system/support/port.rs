//! Loopback ports for the servers that tests start.

use std::net::{Ipv4Addr, TcpStream};
use std::ops::Range;
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

/// Below the ports that the kernel gives to outgoing connections, so that a free one stays free until it is used.
const PORTS: Range<u32> = 20_000..32_000;

/// A port that nothing listens on, and that no other test of this run is given.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    // Runs that go on side by side start far apart.
    let start = process::id().wrapping_mul(1009) % PORTS.end;
    PORTS
        .map(|_| (PORTS.start + (start + TAKEN.fetch_add(1, Ordering::Relaxed)) % PORTS.len() as u32) as u16)
        // Not by listening: a child process that is being started would hold a copy of that socket for a moment.
        .find(|&port| TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err())
        .expect("some port should be free")
}
