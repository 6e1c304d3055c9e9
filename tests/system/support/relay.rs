//! A TCP relay in front of a server, which a test can cut, mend and listen to.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use reqwest::Url;
use rustls::ServerConfig;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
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
    recording: Recording,
}

/// All that has passed: one stream for each direction of each connection.
#[derive(Clone, Default)]
struct Recording(Arc<Mutex<Vec<Vec<u8>>>>);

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
        let mut relay = Relay { url: url.into(), port, server, tls, running: None, recording: Recording::default() };
        relay.mend();
        relay
    }

    /// Those that have passed, in either direction.
    pub fn bytes(&self) -> usize {
        self.recording.0.lock().unwrap().iter().map(Vec::len).sum()
    }

    /// How often the text has passed, in either direction.
    pub fn count(&self, text: &str) -> usize {
        let streams = self.recording.0.lock().unwrap().clone();
        streams.iter().map(|stream| String::from_utf8_lossy(stream).matches(text).count()).sum()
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
        let (server, tls, recording) = (self.server.clone(), self.tls.clone(), self.recording.clone());
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let server = TcpStream::connect(server.clone()).await.unwrap();
                [&client, &server].into_iter().for_each(|stream| stream.set_nodelay(true).unwrap());
                let (tls, recording) = (tls.clone(), recording.clone());
                tokio::spawn(async move {
                    match tls {
                        Some(tls) => recording.connect(tls.accept(client).await?, server).await,
                        None => recording.connect(client, server).await,
                    }
                });
            }
        });
        self.running = Some(runtime);
    }
}

impl Recording {
    async fn connect(&self, client: impl AsyncRead + AsyncWrite, server: TcpStream) -> io::Result<((), ())> {
        let ((from_client, to_client), (from_server, to_server)) = (io::split(client), server.into_split());
        tokio::try_join!(self.pass(from_client, to_server), self.pass(from_server, to_client))
    }

    async fn pass(&self, mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin) -> io::Result<()> {
        let stream = {
            let mut streams = self.0.lock().unwrap();
            streams.push(Vec::new());
            streams.len() - 1
        };
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = from.read(&mut buffer).await? {
            self.0.lock().unwrap()[stream].extend_from_slice(&buffer[..length]);
            to.write_all(&buffer[..length]).await?;
            to.flush().await?;
        }
        to.shutdown().await
    }
}
