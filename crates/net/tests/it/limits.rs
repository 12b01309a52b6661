//! Limits on size and time, and streamed replies.

use std::{
    io,
    io::Write,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use assize_net::{Error, Trust, Turns};
use axum::body::Body;
use flate2::{Compression, write::GzEncoder};
use futures::{StreamExt, future::BoxFuture, stream};

use crate::server::{Server, client};

#[tokio::test]
async fn the_size_limit_counts_decompressed_bytes() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&[b'a'; 100_000]).unwrap();
    let packed = encoder.finish().unwrap();
    assert!(packed.len() < 99_999);
    let server = Server::start(move |_, _| ([("content-encoding", "gzip")], packed.clone())).await;
    let get = |limit| client().get(server.url("/"), Trust::Configured).max_bytes(limit).send();
    assert_eq!(get(100_000).await.unwrap().bytes.len(), 100_000);
    assert!(matches!(get(99_999).await, Err(Error::TooLarge { limit: 99_999, .. })));
}

#[tokio::test]
async fn a_stalled_reply_times_out() {
    let server = Server::start(|_, _| Body::from_stream(stream::pending::<io::Result<String>>())).await;
    let (request, limit) = (client().get(server.url("/"), Trust::Configured), Duration::from_millis(50));
    let expected = Error::Timeout { host: server.host.clone(), after: limit };
    assert_eq!(request.clone().timeout(limit).send().await.unwrap_err(), expected);
    let streamed = async { request.idle_timeout(limit).stream().await?.chunk().await };
    assert_eq!(streamed.await.unwrap_err(), expected);
}

#[tokio::test]
async fn a_stream_yields_what_has_come_and_reports_a_cut() {
    let cut = std::sync::Arc::new(tokio::sync::Notify::new());
    let signal = cut.clone();
    let server = Server::start(move |_, _| {
        let signal = signal.clone();
        Body::from_stream(stream::iter([Ok("first")]).chain(stream::once(async move {
            signal.notified().await;
            Err(io::Error::other("cut"))
        })))
    })
    .await;
    let mut stream = client().get(server.url("/"), Trust::Configured).stream().await.unwrap();
    assert_eq!(stream.chunk().await.unwrap().unwrap(), "first");
    cut.notify_one();
    assert!(matches!(stream.chunk().await, Err(Error::Broken { .. })));
    assert_eq!(server.seen()[0].0.headers["accept-encoding"], "identity");
}

#[tokio::test]
async fn head_gives_the_length_and_no_body() {
    let server = Server::start(|_, _| "12345").await;
    let reply = client().head(server.url("/"), Trust::Configured).send().await.unwrap();
    assert_eq!((reply.content_length(), reply.bytes.len()), (Some(5), 0));
}

/// Books the first turn that it is asked for, has no room for the second, and then breaks.
#[derive(Default)]
struct Crowded(AtomicUsize);

impl Turns for Crowded {
    fn book<'a>(
        &'a self,
        _: &'a str,
        _: Duration,
        _: Option<Duration>,
    ) -> BoxFuture<'a, assize_record::Result<Option<Duration>>> {
        let answers = [Ok(Some(Duration::ZERO)), Ok(None), Err(assize_record::Error::io("gone"))];
        Box::pin(std::future::ready(answers[self.0.fetch_add(1, Ordering::SeqCst).min(2)].clone()))
    }
}

#[tokio::test]
async fn shared_turns_decide_and_without_them_the_limit_still_holds() {
    let (server, client) = (Server::start(|_, _| "").await, client());
    client.scoped().share_turns(Crowded::default());
    let request = client.get(server.url("/"), Trust::Configured);
    let request = request.rate_limit(Duration::from_secs(3600)).max_queue(Duration::from_secs(1));
    for is_refused in [false, true, false, true] {
        assert_eq!(
            request.clone().send().await.err(),
            is_refused.then(|| Error::Busy { host: server.host.clone() })
        );
    }
}
