//! A partner that answers every request with the same bytes, whether or not they are HTTP, and can speak TLS.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::port::free_port;

/// It serves one connection at a time.
pub struct RawPartner {
    address: SocketAddr,
    heads: Arc<Mutex<Vec<String>>>,
}

impl RawPartner {
    /// With no answer, it keeps the connection open until the caller gives up.
    pub fn start(answer: Option<String>, tls: Option<Arc<ServerConfig>>) -> RawPartner {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, free_port())).unwrap();
        let partner = RawPartner { address: listener.local_addr().unwrap(), heads: Arc::default() };
        let heads = Arc::downgrade(&partner.heads);
        thread::spawn(move || {
            while let (Ok((stream, _)), Some(heads)) = (listener.accept(), heads.upgrade()) {
                // A caller may hang up at any point, as one does that distrusts the certificate.
                _ = match &tls {
                    Some(tls) => {
                        let stream = StreamOwned::new(ServerConnection::new(tls.clone()).unwrap(), stream);
                        serve(stream, answer.as_deref(), &heads)
                    }
                    None => serve(stream, answer.as_deref(), &heads),
                };
            }
        });
        partner
    }

    pub fn response(status: u16, content_type: &str, body: &str) -> String {
        let length = body.len();
        format!(
            "HTTP/1.1 {status} Status\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n\
             Connection: close\r\n\r\n{body}"
        )
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The request line and headers of each call.
    pub fn heads(&self) -> Vec<String> {
        self.heads.lock().unwrap().clone()
    }
}

impl Drop for RawPartner {
    /// Wakes the thread, which then finds nobody to record calls for.
    fn drop(&mut self) {
        self.heads = Arc::default();
        _ = TcpStream::connect(self.address);
    }
}

fn serve(stream: impl Read + Write, answer: Option<&str>, heads: &Mutex<Vec<String>>) -> io::Result<()> {
    let (mut stream, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        if stream.read_line(&mut head)? == 0 {
            return Ok(());
        }
    }
    let length = head.lines().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    stream.read_exact(&mut vec![0; length.unwrap_or(0)])?;
    heads.lock().unwrap().push(head);
    match answer {
        Some(answer) => stream.get_mut().write_all(answer.as_bytes()).and_then(|()| stream.get_mut().flush()),
        None => stream.read_to_end(&mut Vec::new()).map(drop),
    }
}
