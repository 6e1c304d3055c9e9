//! The bound on the bytes of all requests that are open at one worker.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use crate::shop::*;
use crate::support::{Worker, eventually};

#[test]
fn large_requests_wait_for_room_while_small_ones_go_on() {
    let worker = Worker::in_memory(shop(&[ASK, ANSWER]).path());
    // The worker asks for the body only once it has room for it.
    let announce = || {
        let mut socket = BufReader::new(TcpStream::connect(worker.url("").trim_start_matches("http://")).unwrap());
        let head = "POST /services/Shop/ask HTTP/1.1\r\nHost: x\r\nExpect: 100-continue";
        write!(socket.get_mut(), "{head}\r\nContent-Length: {}\r\n\r\n", 16 << 20).unwrap();
        let answer: Vec<_> = (&mut socket).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        (socket, answer)
    };
    let mut admitted = vec![announce(), announce(), announce()];
    assert!(admitted.iter().all(|(_, answer)| answer[0].contains(" 100 ")));
    let (_, refusal) = announce();
    assert!(refusal[0].contains(" 503 ") && refusal.contains(&"retry-after: 1".to_owned()), "{refusal:?}");
    assert_eq!(worker.ask("ask", 1, "small"), "small");

    admitted.pop();
    eventually("the room of the caller who left is free again", || announce().1[0].contains(" 100 "));
}
