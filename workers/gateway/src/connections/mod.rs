//! Accepting connections, within a bound on their number.

mod conversation;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::serve::Listener;
use axum::{Extension, Router};
use staffel_bpel::model::SoapVersion;
use staffel_bpel::wire::soap::Framing;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::health;
use crate::problem::Problem;
use crate::waiting::Seats;
use conversation::converse;

/// A connection past the limit has this long to send its request and be refused.
const REFUSAL_TIME_MAX: Duration = Duration::from_secs(2);
/// For so many connections that are served, one can be being refused. The next wait in the kernel's backlog.
const SERVED_PER_REFUSED: usize = 4;

/// Longer than a round trip to a load balancer.
#[cfg(target_os = "linux")]
const HANDSHAKE_TIME: Duration = Duration::from_millis(50);

/// Serves until `closing` is cancelled and the open requests have been answered.
pub async fn serve(mut listener: TcpListener, router: Router, connections_max: usize, closing: CancellationToken) {
    let refusing = router.clone().layer(from_fn(move |request, next| refuse(request, next, connections_max)));
    let serving = router.layer(Extension(Seats::among(connections_max)));
    let open = Arc::new(Semaphore::new(connections_max + connections_max.div_ceil(SERVED_PER_REFUSED)));
    let served = Arc::new(Semaphore::new(connections_max));
    let tasks = TaskTracker::new();
    let accept = async {
        loop {
            let descriptor = open.clone().acquire_owned().await;
            let (stream, _) = Listener::accept(&mut listener).await;
            tune(&stream);
            let place = served.clone().try_acquire_owned();
            let router = if place.is_ok() { &serving } else { &refusing };
            let conversation = converse(stream, router.clone(), closing.child_token());
            tasks.spawn(async move {
                match place {
                    Ok(_place) => conversation.await,
                    Err(_) => _ = timeout(REFUSAL_TIME_MAX, conversation).await,
                }
                drop(descriptor);
            });
        }
    };
    closing.run_until_cancelled(accept).await;
    // Closing the listener would reset the connections that the kernel has accepted for it, or is about to.
    #[cfg(target_os = "linux")]
    if ignore_new_connections(&listener).is_ok() {
        tokio::time::sleep(HANDSHAKE_TIME).await;
    }
    let backlog =
        listener.into_std().map(|it| Vec::from_iter(it.incoming().map_while(Result::ok).take(connections_max)));
    for stream in backlog.unwrap_or_default() {
        if let Ok(stream) = stream.set_nonblocking(true).and_then(|()| TcpStream::from_std(stream)) {
            tasks.spawn(converse(stream, serving.clone(), closing.clone()));
        }
    }
    tasks.close();
    tasks.wait().await;
}

/// Their clients ask again after a second, and are then refused before they have sent anything.
#[cfg(target_os = "linux")]
fn ignore_new_connections(listener: &TcpListener) -> std::io::Result<()> {
    use socket2::{SockFilter, SockRef};
    // A classic BPF program over the TCP header.
    const LOAD_FLAGS: SockFilter = SockFilter::new(0x30, 0, 0, 13);
    const SKIP_UNLESS_SYN: SockFilter = SockFilter::new(0x45, 0, 1, 0x02);
    const DROP: SockFilter = SockFilter::new(0x06, 0, 0, 0);
    const KEEP: SockFilter = SockFilter::new(0x06, 0, 0, u32::MAX);
    SockRef::from(listener).attach_filter(&[LOAD_FLAGS, SKIP_UNLESS_SYN, DROP, KEEP])
}

fn tune(stream: &TcpStream) {
    _ = stream.set_nodelay(true);
    // Ends a connection whose client has stopped reading.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_user_timeout(Some(staffel_limits::IDLE_TIME_MAX));
}

/// Probes are still answered, so that a full worker is not taken for a dead one.
async fn refuse(request: Request, next: Next, connections_max: usize) -> Response {
    let why =
        format!("the worker has {connections_max} connections open; the request took no effect and can be sent again");
    let problem = Problem::new(StatusCode::SERVICE_UNAVAILABLE, why);
    let content_type = request.headers().get(CONTENT_TYPE).and_then(|it| it.to_str().ok()).unwrap_or_default();
    let mut response = if health::PATHS.contains(&request.uri().path()) {
        next.run(request).await
    } else if content_type.contains("xml") {
        problem.into_soap(&Framing::plain(SoapVersion::of_content_type(content_type)))
    } else {
        problem.into_response()
    };
    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    response
}
