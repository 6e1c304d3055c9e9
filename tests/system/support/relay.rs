//! A TCP relay in front of a server, which a test can cut and mend.

use std::net::Ipv4Addr;
use std::sync::Arc;

use reqwest::Url;
use rustls::ServerConfig;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio_rustls::TlsAcceptor;

use super::eventually::eventually;
use super::port::free_port;

pub struct Relay {
    /// The server's URL with the relay's address in it.
    pub url: String,
    port: u16,
    server: (String, u16),
    tls: Option<TlsAcceptor>,
    running: Option<Runtime>,
}

impl Relay {
    pub fn start(server_url: &str, default_port: u16) -> Relay {
        Relay::listen(server_url, default_port, None)
    }

    /// Its clients speak TLS to it.
    pub fn with_tls(server_url: &str, default_port: u16, tls: Arc<ServerConfig>) -> Relay {
        Relay::listen(server_url, default_port, Some(tls.into()))
    }

    fn listen(server_url: &str, default_port: u16, tls: Option<TlsAcceptor>) -> Relay {
        let (mut url, port) = (Url::parse(server_url).unwrap(), free_port());
        let server = (url.host_str().unwrap().to_owned(), url.port().unwrap_or(default_port));
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(port)).unwrap();
        let mut relay = Relay { url: url.into(), port, server, tls, running: None };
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
        let (server, tls) = (self.server.clone(), self.tls.clone());
        runtime.spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let mut server = TcpStream::connect(server.clone()).await.unwrap();
                [&client, &server].into_iter().for_each(|stream| stream.set_nodelay(true).unwrap());
                let tls = tls.clone();
                tokio::spawn(async move {
                    match tls {
                        Some(tls) => copy_bidirectional(&mut tls.accept(client).await?, &mut server).await,
                        None => copy_bidirectional(&mut client, &mut server).await,
                    }
                });
            }
        });
        self.running = Some(runtime);
    }
}
