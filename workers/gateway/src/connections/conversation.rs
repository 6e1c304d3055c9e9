//! HTTP on one connection, whose client has only so long to speak.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::CONNECTION;
use futures_util::TryFutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use staffel_limits::{FIRST_HEAD_TIME_MAX, HEAD_BYTES_MAX, IDLE_TIME_MAX};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, copy, sink};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

/// How long a client that has been refused may go on sending its body.
const LINGER_TIME_MAX: Duration = Duration::from_secs(2);
/// How long a connection has for a last request once the worker has begun to stop.
const LAST_REQUEST_TIME_MAX: Duration = Duration::from_secs(1);

pub async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin, router: Router, closing: CancellationToken) {
    let (router, has_asked) = (TowerToHyperService::new(router), AtomicBool::new(false));
    let service = service_fn(|request| {
        has_asked.store(true, Ordering::Relaxed);
        // A client that learns from a response that the connection ends sends nothing that could be lost.
        router.call(request).map_ok(|mut response| {
            if closing.is_cancelled() {
                response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            }
            response
        })
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIME_MAX)
        .max_buf_size(HEAD_BYTES_MAX)
        .serve_connection(TokioIo::new(stream), service);
    let closed = async {
        closing.cancelled().await;
        sleep(LAST_REQUEST_TIME_MAX).await;
    };
    let (mut first_deadline, mut closed) = (pin!(sleep(FIRST_HEAD_TIME_MAX)), pin!(closed));
    let mut is_closing = false;
    loop {
        tokio::select! {
            biased;
            _ = poll_fn(|context| connection.poll_without_shutdown(context)) => break,
            () = &mut first_deadline, if !has_asked.load(Ordering::Relaxed) => if !has_asked.load(Ordering::Relaxed) {
                return;
            },
            () = &mut closed, if !is_closing => {
                is_closing = true;
                std::pin::Pin::new(&mut connection).graceful_shutdown();
            }
        }
    }
    // Closing with unread input would reset the connection, and the client would never see why it was refused.
    let mut stream = connection.into_parts().io.into_inner();
    if stream.shutdown().await.is_ok() {
        closing.run_until_cancelled(timeout(LINGER_TIME_MAX, copy(&mut stream, &mut sink()))).await;
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, duplex};
    use tokio::time::Instant;

    use super::*;

    const WORK_TIME: Duration = Duration::from_secs(1000);

    /// Sends `first`, and then a letter each second. Gives the answers, and when they ended on a virtual clock.
    async fn dawdle(first: &str) -> (String, Duration) {
        let (client, server) = duplex(4 * HEAD_BYTES_MAX);
        let router = Router::new().route("/slow", axum::routing::get(|| sleep(WORK_TIME)));
        tokio::spawn(converse(server, router, CancellationToken::new()));
        let ((mut reader, mut writer), start, mut answers) = (tokio::io::split(client), Instant::now(), String::new());
        writer.write_all(first.as_bytes()).await.unwrap();
        tokio::spawn(async move {
            while writer.write_all(b"a").await.is_ok() {
                sleep(Duration::from_secs(1)).await;
            }
        });
        reader.read_to_string(&mut answers).await.unwrap();
        (answers, start.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn a_request_that_is_on_its_way_when_the_worker_stops_is_answered_as_the_last() {
        const REQUEST: &[u8] = b"GET / HTTP/1.1\r\n\r\n";
        for earlier_requests in [0, 1] {
            let ((mut client, server), closing) = (duplex(1024), CancellationToken::new());
            tokio::spawn(converse(server, Router::new(), closing.clone()));
            client.write_all(&REQUEST.repeat(earlier_requests)).await.unwrap();
            sleep(LAST_REQUEST_TIME_MAX).await;
            closing.cancel();
            sleep(LAST_REQUEST_TIME_MAX / 2).await;
            client.write_all(REQUEST).await.unwrap();
            let mut answers = String::new();
            client.read_to_string(&mut answers).await.unwrap();
            let are_last = answers.split("HTTP/1.1 404").skip(1).map(|it| it.contains("connection: close"));
            assert_eq!(Vec::from_iter(are_last), [false, true][1 - earlier_requests..], "{answers}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn only_the_time_that_a_client_takes_over_its_headers_is_limited() {
        assert_eq!(dawdle("GET / HTTP/1.1\r\nHost: ").await, (String::new(), FIRST_HEAD_TIME_MAX));
        let (answers, time) = dawdle("GET /slow HTTP/1.1\r\n\r\nGET /").await;
        assert!(answers.starts_with("HTTP/1.1 200"), "{answers}");
        assert_eq!(time, WORK_TIME + IDLE_TIME_MAX);
    }
}
