//! The servers, the clients and the partner that all parts use.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::DefaultBodyLimit;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use crate::rig::{Postgres, RabbitMq, fleet_on};
use crate::shop::item;
use crate::support::{Fleet, Worker};

pub const CLIENTS: usize = 256;
const WARMING_UP: Duration = Duration::from_secs(1);
const TIMED: Duration = Duration::from_secs(5);

pub struct Lab {
    /// Of a partner that answers with what it was sent.
    pub echo: String,
    pub client: reqwest::Client,
    pub runtime: Runtime,
    broker: RabbitMq,
    postgres: Postgres,
}

impl Lab {
    pub fn start() -> Lab {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
        let echo = format!("http://{}/", listener.local_addr().unwrap());
        let answer =
            async |head: HeaderMap, body: Bytes| ([(CONTENT_TYPE, head[CONTENT_TYPE].clone())], Body::from(body));
        runtime.spawn(
            axum::serve(listener, Router::new().fallback(answer).layer(DefaultBodyLimit::disable())).into_future(),
        );
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let postgres = Postgres::with(&["shared_buffers=512MB", "max_wal_size=4GB", "max_connections=300"]);
        Lab { echo, client, runtime, broker: RabbitMq::new(), postgres }
    }

    /// With an empty database.
    pub fn fleet(&self) -> Fleet {
        fleet_on(&self.postgres, &self.broker)
    }

    /// The partner answers only while this, or one of the next two, runs.
    pub fn ask(&self, worker: &Worker, body: &str) -> String {
        self.runtime.block_on(self.send(worker, "ask", body.to_owned()))
    }

    pub fn open_many(&self, worker: &Worker, count: i64, text: &str) {
        let open = async |id| _ = self.send(worker, "open", item(id, text).to_string()).await;
        self.runtime.block_on(stream::iter(0..count).for_each_concurrent(4 * CLIENTS, open));
    }

    /// Prints the rate and the median of clients that ask again as soon as they have a reply with `expected` in it.
    pub fn report_load(&self, what: &str, worker: &Worker, body: &str, expected: &str) {
        for clients in [1, CLIENTS] {
            let start = Instant::now() + WARMING_UP;
            let (timed, mut times) = (start..start + TIMED, Vec::new());
            let client = async |_| {
                let mut times = Vec::new();
                while let begun = Instant::now()
                    && begun < timed.end
                {
                    let reply = self.send(worker, "ask", body.to_owned()).await;
                    assert!(reply.contains(expected), "{reply}");
                    times.extend(timed.contains(&Instant::now()).then(|| begun.elapsed().as_secs_f64() * 1e3));
                }
                times
            };
            times.extend(self.runtime.block_on(join_all((0..clients).map(client))).into_iter().flatten());
            let rate = times.len() as f64 / TIMED.as_secs_f64();
            println!("{what}, {clients} at once: {rate:.0} a second, median {:.1} ms", median(times));
        }
    }

    async fn send(&self, worker: &Worker, operation: &str, body: String) -> String {
        let content_type = if body.starts_with('<') { "text/xml" } else { "application/json" };
        let request = self.client.post(worker.url(&format!("/services/Shop/{operation}")));
        let response = request.header(CONTENT_TYPE, content_type).body(body).send().await.unwrap();
        let (status, reply) = (response.status(), response.text().await.unwrap());
        assert!(status.is_success(), "{status} {reply:.2000}");
        reply
    }
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
