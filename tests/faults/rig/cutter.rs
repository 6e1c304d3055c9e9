//! A relay in front of Postgres that reads the protocol, and cuts a connection around its COMMIT.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use reqwest::Url;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};

use crate::support::{eventually, free_port};

const COMMIT: &[u8] = b"COMMIT";
const CLAIM_COLUMNS: u16 = 18;
/// A message's type and length.
const HEAD_BYTES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// Postgres gets all of the transaction but its COMMIT.
    BeforeCommit,
    /// Postgres commits, and the worker never hears of it.
    AfterCommit,
    /// Postgres commits a claim, which needs no COMMIT, and the worker never hears of it.
    AfterClaim,
    /// The worker loses its connection while the COMMIT is on its way, which [`Cutter::deliver`] ends.
    CommitUnderWay,
}

pub struct Cutter {
    /// The database's URL with the cutter's address in it.
    pub url: String,
    state: Arc<State>,
    runtime: Runtime,
}

#[derive(Default)]
struct State {
    awaited: Mutex<Option<Moment>>,
    /// Connections to Postgres, each with the COMMIT that it is yet to get.
    under_way: Mutex<Vec<(TcpStream, Vec<u8>)>>,
}

impl Cutter {
    pub fn start(database_url: &str) -> Cutter {
        let (mut url, port) = (Url::parse(database_url).unwrap(), free_port());
        let server_port = url.port().unwrap();
        url.set_port(Some(port)).unwrap();
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port))).unwrap();
        let cutter = Cutter { url: url.into(), state: Arc::default(), runtime };
        let state = cutter.state.clone();
        cutter.runtime.spawn(async move {
            while let Ok((worker, _)) = listener.accept().await {
                tokio::spawn(state.clone().relay(worker, server_port));
            }
        });
        cutter
    }

    /// Cuts the next connection that comes to this moment, and waits for that.
    pub fn cut(&self, moment: Moment) {
        self.arm(moment);
        self.await_cut();
    }

    pub fn arm(&self, moment: Moment) {
        *self.state.awaited.lock().unwrap() = Some(moment);
    }

    pub fn await_cut(&self) {
        eventually("a connection is cut", || self.state.awaited.lock().unwrap().is_none());
    }

    /// Lets the COMMIT that is under way arrive.
    pub fn deliver(&self) {
        let mut under_way = None;
        eventually("a COMMIT is under way", || {
            under_way = self.state.under_way.lock().unwrap().pop();
            under_way.is_some()
        });
        let (mut server, commit) = under_way.unwrap();
        self.runtime.spawn(async move {
            server.write_all(&commit).await?;
            // The end of the session, which Postgres reads only once it has committed.
            server.write_all(b"X\0\0\0\x04").await?;
            io::copy(&mut server, &mut io::sink()).await
        });
    }
}

impl State {
    fn is_now(&self, moment: Moment) -> bool {
        self.awaited.lock().unwrap().take_if(|awaited| *awaited == moment).is_some()
    }

    async fn relay(self: Arc<Self>, worker: TcpStream, server_port: u16) -> io::Result<()> {
        let server = TcpStream::connect((Ipv4Addr::LOCALHOST, server_port)).await?;
        worker.set_nodelay(true).and(server.set_nodelay(true))?;
        let ((from_worker, to_worker), (mut from_server, mut to_server)) = (worker.into_split(), server.into_split());
        let withheld = tokio::select! {
            withheld = self.pass_requests(from_worker, &mut to_server) => withheld?,
            ended = self.pass_answers(&mut from_server, to_worker) => ended.map(|()| None)?,
        };
        let server = from_server.reunite(to_server).unwrap();
        self.under_way.lock().unwrap().extend(withheld.map(|commit| (server, commit)));
        Ok(())
    }

    /// Returns the COMMIT, if that is to arrive later. Batches prepare it, and then bind it by its name.
    async fn pass_requests(&self, from: OwnedReadHalf, to: &mut OwnedWriteHalf) -> io::Result<Option<Vec<u8>>> {
        let (mut from, mut commit_name) = (BufReader::new(from), None);
        let mut startup = Vec::new();
        read_body(&mut from, &mut startup).await?;
        to.write_all(&startup).await?;
        loop {
            let mut message = read_message(&mut from).await?;
            let mut strings = message[HEAD_BYTES..].split(|byte| *byte == 0);
            match (message[0], strings.next(), strings.next()) {
                (b'P', Some(name), Some(COMMIT)) => commit_name = Some(name.to_vec()),
                (b'B', _, Some(name)) if commit_name.as_deref() == Some(name) => {
                    if self.is_now(Moment::BeforeCommit) {
                        return Ok(None);
                    }
                    if self.is_now(Moment::CommitUnderWay) {
                        let (execute, sync) = (read_message(&mut from).await?, read_message(&mut from).await?);
                        message.extend([execute, sync].concat());
                        return Ok(Some(message));
                    }
                }
                _ => {}
            }
            to.write_all(&message).await?;
        }
    }

    async fn pass_answers(&self, from: &mut OwnedReadHalf, mut to: OwnedWriteHalf) -> io::Result<()> {
        let mut from = BufReader::new(from);
        loop {
            let message = read_message(&mut from).await?;
            let (kind, content) = (message[0], &message[HEAD_BYTES..]);
            // Rows of the outbox with a generation. Postgres sends so few only when it has committed them.
            let is_claim = kind == b'D' && content.starts_with(&CLAIM_COLUMNS.to_be_bytes());
            if kind == b'C' && content.starts_with(COMMIT) && self.is_now(Moment::AfterCommit)
                || is_claim && self.is_now(Moment::AfterClaim)
            {
                return Ok(());
            }
            to.write_all(&message).await?;
        }
    }
}

async fn read_message(from: &mut (impl AsyncRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut message = vec![from.read_u8().await?];
    read_body(from, &mut message).await?;
    Ok(message)
}

/// With its length, which counts itself.
async fn read_body(from: &mut (impl AsyncRead + Unpin), message: &mut Vec<u8>) -> io::Result<()> {
    let length = from.read_u32().await?;
    message.extend(length.to_be_bytes());
    let start = message.len();
    message.resize(start + length as usize - size_of::<u32>(), 0);
    from.read_exact(&mut message[start..]).await.map(drop)
}
