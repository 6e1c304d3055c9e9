//! A TCP relay in front of a server, which a test can cut and mend.

use std::net::Ipv4Addr;

use reqwest::Url;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};

use super::eventually::eventually;
use super::port::free_port;

pub struct Relay {
    /// The server's URL with the relay's address in it.
    pub url: String,
    port: u16,
    server: (String, u16),
    running: Option<Runtime>,
}

impl Relay {
    pub fn start(server_url: &str, default_port: u16) -> Relay {
        let (mut url, port) = (Url::parse(server_url).unwrap(), free_port());
        let server = (url.host_str().unwrap().to_owned(), url.port().unwrap_or(default_port));
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(port)).unwrap();
        let mut relay = Relay { url: url.into(), port, server, running: None };
        relay.mend();
        relay
    }

    /// Drops every connection, and refuses new ones.
    pub fn cut(&mut self) {
        self.running = None;
    }

    pub fn mend(&mut self) {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let mut listener = None;
        // A child process that is being started may hold a copy of the last listener for a moment.
        eventually("the relay's port is free", || {
            listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))).ok();
            listener.is_some()
        });
        let listener = listener.unwrap();
        let server = self.server.clone();
        runtime.spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let mut server = TcpStream::connect(server.clone()).await.unwrap();
                [&client, &server].into_iter().for_each(|stream| stream.set_nodelay(true).unwrap());
                tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut server).await });
            }
        });
        self.running = Some(runtime);
    }
}
