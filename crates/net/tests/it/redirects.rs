//! Redirects, and what may follow them.

use assize_net::{Error, Trust};
use axum::response::{IntoResponse, Redirect};

use crate::server::{Server, client};

#[tokio::test]
async fn credentials_stay_with_their_origin() {
    let other = Server::start(|_, _| "arrived").await;
    let target = other.url("/end");
    let first = Server::start(move |n, _| Redirect::temporary(if n == 0 { "/next" } else { &target })).await;
    let client = client();
    let request = client.get(first.url("/"), Trust::Configured).bearer("k").header("x-custom-key", "k");
    let reply = request.header("range", "bytes=5-").send().await.unwrap();
    assert_eq!((reply.url.as_str(), &*reply.text()), (other.url("/end").as_str(), "arrived"));
    assert_eq!(first.seen()[1].0.headers["x-custom-key"], "k");
    let headers = &other.seen()[0].0.headers;
    assert!(!headers.contains_key("authorization") && !headers.contains_key("x-custom-key"));
    assert_eq!(headers["range"], "bytes=5-");
    assert_eq!(client.hosts_contacted().len(), 2);
}

#[tokio::test]
async fn a_body_is_resent_only_to_its_origin() {
    let other = Server::start(|_, _| "").await;
    let target = other.url("/");
    let server = Server::start(move |_, path| match path {
        "/keep" => Redirect::temporary("/see").into_response(),
        "/see" => Redirect::to("/end").into_response(),
        "/away" => Redirect::permanent(&target).into_response(),
        _ => "".into_response(),
    })
    .await;
    let post = |path| client().post(server.url(path), Trust::Configured).body("text/plain", "text").send();
    post("/keep").await.unwrap();
    let hops: Vec<_> =
        server.seen().iter().map(|(parts, body)| format!("{} {}", parts.method, body.len())).collect();
    assert_eq!(hops, ["POST 4", "POST 4", "GET 0"]);
    assert!(matches!(post("/away").await, Err(Error::Redirect { .. })));
    assert!(other.seen().is_empty());
}

#[tokio::test]
async fn a_loop_ends_and_a_redirect_can_be_read() {
    let server = Server::start(|_, _| Redirect::temporary("/")).await;
    let request = client().get(server.url("/"), Trust::Configured);
    assert!(matches!(request.clone().send().await, Err(Error::Redirect { .. })));
    assert_eq!(server.seen().len(), 11);
    assert_eq!(request.no_redirects().send().await.unwrap().header("location"), Some("/"));
}

#[tokio::test]
async fn each_hop_passes_the_guard() {
    let other = Server::start(|_, _| "").await;
    let target = format!("ftp://{}/", other.host);
    let server = Server::start(move |_, _| Redirect::temporary(&target)).await;
    assert!(matches!(
        client().get(server.url("/"), Trust::Configured).send().await,
        Err(Error::Address { .. })
    ));
}
