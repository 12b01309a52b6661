//! What is sent, what comes back, and what is never sent.

use std::time::Duration;

use assize_net::{Client, Error, Retry, Settings, Trust};
use axum::http::StatusCode;
use serde_json::{Value, json};

use crate::server::{Server, client};

const QUICK: Retry = Retry { times: 2, first_delay: Duration::ZERO, max_delay: Duration::from_millis(1) };

#[tokio::test]
async fn a_request_arrives_as_built_and_any_status_is_a_reply() {
    let server = Server::start(|_, _| (StatusCode::NOT_FOUND, r#"{"missing":true}"#)).await;
    let client =
        Client::new(Settings { contact: Some("me@example.org".into()), ..Settings::default() }).unwrap();
    let request = client.post(server.url("/a?x=1"), Trust::Configured).query("q", "è & b").bearer("k");
    let reply = request.json(&json!([1])).send().await.unwrap();
    assert_eq!((reply.status, reply.json::<Value>().unwrap()), (404, json!({"missing": true})));
    let (parts, body) = &server.seen()[0];
    assert_eq!(parts.uri, "/a?x=1&q=%C3%A8+%26+b");
    assert_eq!(parts.headers["authorization"], "Bearer k");
    assert_eq!(parts.headers["user-agent"], format!("Assize/{} (me@example.org)", env!("CARGO_PKG_VERSION")));
    assert_eq!(body, "[1]");
}

#[tokio::test]
async fn public_requests_reach_loopback_only_when_the_settings_allow_it() {
    let server = Server::start(|_, _| "hello").await;
    let strict = client();
    for url in [server.url("/"), server.url("/").replace("127.0.0.1", "localhost")] {
        assert!(matches!(strict.get(url, Trust::Public).send().await, Err(Error::NotPublic { .. })));
    }
    assert!(server.seen().is_empty() && strict.hosts_contacted().is_empty());
    let lenient = Client::new(Settings { allow_private_addresses: true, ..Settings::default() }).unwrap();
    assert_eq!(lenient.get(server.url("/"), Trust::Public).send().await.unwrap().text(), "hello");
}

#[tokio::test]
async fn offline_lets_only_configured_loopback_through_and_loopback_skips_the_proxy() {
    let (server, proxy) = (Server::start(|_, _| "hello").await, Server::start(|_, _| "proxy").await);
    let settings = Settings { offline: true, proxy: Some(proxy.url("")), ..Settings::default() };
    let client = Client::new(settings).unwrap();
    assert!(matches!(client.get(server.url("/"), Trust::Public).send().await, Err(Error::Offline { .. })));
    let by_name = server.url("/").replace("127.0.0.1", "localhost");
    assert_eq!(client.get(by_name, Trust::Configured).send().await.unwrap().text(), "hello");
    assert_eq!((server.seen().len(), proxy.seen().len()), (1, 0));
}

#[test]
fn a_configured_address_is_refused_by_its_setting_and_never_quoted() {
    let offline = Client::new(Settings { offline: true, ..Settings::default() }).unwrap();
    let read = |client: &Client, address| client.endpoint("a.url", address, "http://localhost:1");
    assert_eq!(read(&offline, " http://[::1]:2/a\n").unwrap().as_str(), "http://[::1]:2/a");
    assert!(read(&client(), "https://far.invalid/SECRET").is_ok());
    for (address, cause) in [
        ("https://far.invalid/SECRET", "a.url must be on this machine while Assize is offline"),
        ("localhost:2", "a.url is no address such as http://localhost:1"),
        ("ftp://localhost/SECRET", "a.url is no address such as http://localhost:1"),
    ] {
        assert_eq!(read(&offline, address), Err(assize_record::Error::config(cause)));
    }
}

#[tokio::test]
async fn errors_name_the_host_and_no_secret() {
    // Bound but not listening: the port stays ours and refuses connections.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let host = socket.local_addr().unwrap();
    let request = client().get(format!("http://me:SECRET@{host}/SECRET?key=SECRET"), Trust::Configured);
    assert_eq!(
        request.clone().send().await.unwrap_err().to_string(),
        format!("connection refused by {host}")
    );
    let error = request.header("x-key", "SECRET\n").send().await.unwrap_err();
    assert!(matches!(error, Error::Request { .. }) && !format!("{error} {error:?}").contains("SECRET"));
    assert!(matches!(client().get("no address", Trust::Public).send().await, Err(Error::Address { .. })));
}

#[tokio::test]
async fn https_to_a_plain_server_is_a_tls_error() {
    let server = Server::start(|_, _| "hello").await;
    let outcome = client().get(format!("https://{}/", server.host), Trust::Configured).send().await;
    assert!(matches!(outcome, Err(Error::Tls { .. })), "{outcome:?}");
}

#[tokio::test]
async fn passing_failures_are_retried_and_others_are_not() {
    for (statuses, last, calls) in
        [([503, 429, 200], 200, 3), ([500, 500, 500], 500, 3), ([404, 200, 200], 404, 1)]
    {
        let server = Server::start(move |n, _| {
            (StatusCode::from_u16(statuses[n]).unwrap(), [("retry-after", "9999")])
        })
        .await;
        let reply = client().get(server.url("/"), Trust::Configured).retry(QUICK).send().await.unwrap();
        assert_eq!((reply.status, server.seen().len()), (last, calls));
        assert_eq!(reply.retry_after(), Some(Duration::from_secs(9999)));
    }
}

#[tokio::test]
async fn scopes_share_the_cache_but_not_their_hosts() {
    let server =
        Server::start(|n, _| (StatusCode::from_u16(if n == 0 { 500 } else { 200 }).unwrap(), n.to_string()))
            .await;
    let root = client();
    let (first, second) = (root.scoped(), root.scoped());
    let get = |client: &Client, trust| client.get(server.url("/"), trust).cached();
    assert_eq!(get(&first, Trust::Configured).send().await.unwrap().status, 500);
    assert_eq!(get(&first, Trust::Configured).send().await.unwrap().text(), "1");
    assert_eq!(get(&second, Trust::Configured).send().await.unwrap().text(), "1");
    assert_eq!(first.hosts_contacted(), [server.host.as_str()]);
    assert!(second.hosts_contacted().is_empty() && root.hosts_contacted().is_empty());
    assert_eq!(get(&second, Trust::Configured).bearer("other").send().await.unwrap().text(), "2");
    assert!(get(&second, Trust::Public).send().await.is_err());
}

#[tokio::test]
async fn a_private_client_shares_no_cached_reply_and_can_forget_its_own() {
    let (server, root) = (Server::start(|n, _| n.to_string()).await, client());
    let (first, second) = (root.private(), root.private());
    let get = |client: &Client| client.get(server.url("/"), Trust::Configured).cached().send();
    for (client, reply) in [(&first, "0"), (&second, "1"), (&root, "2"), (&first, "0")] {
        assert_eq!(get(client).await.unwrap().text(), reply);
    }
    first.forget();
    assert_eq!(get(&first).await.unwrap().text(), "3");
    assert_eq!(get(&second).await.unwrap().text(), "1");
}

#[tokio::test]
async fn a_cached_post_is_told_apart_by_its_body_and_can_be_forgotten() {
    let (server, client) = (Server::start(|n, _| n.to_string()).await, client());
    let post = |body| client.post(server.url("/"), Trust::Configured).body("text/plain", body).cached();
    for (body, reply) in [("a", "0"), ("b", "1"), ("a", "0")] {
        assert_eq!(post(body).send().await.unwrap().text(), reply);
    }
    post("a").forget();
    assert_eq!(post("a").send().await.unwrap().text(), "2");
}
