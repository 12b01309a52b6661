//! Limits on size and time, and streamed replies.

use std::{io, io::Write, time::Duration};

use assize_net::{Error, Trust};
use axum::body::Body;
use flate2::{Compression, write::GzEncoder};
use futures::{StreamExt, stream};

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
