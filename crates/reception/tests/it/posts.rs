//! Each network's adapter: a post, no post, an error and a rate limit.

use assize_net::{Client, Trust};
use assize_reception::{Input, Received, Reception};
use assize_record::{ErrorCode, Extent, Medium};
use serde_json::{Value, json};

use crate::support::{PHOTO, Server, codes};

const SAID: &str = "The ferry carried 4,500 people & 90 cars.";
const ON_X: &str = "https://twitter.com/someone_else/status/20?s=46";
const ON_BLUESKY: &str = "https://bsky.app/profile/jo.example/post/3k";
const RESOLVE: &str = "/xrpc/com.atproto.identity.resolveHandle";
const POSTS: &str = "/xrpc/app.bsky.feed.getPosts";
const STATUS: &str = "/api/v1/statuses/11";

fn tweet(text: &str) -> String {
    let html = format!(
        "<blockquote><p lang=\"en\">{text}</p>&mdash; Jo Doe (@jo) <a href=\"https://x.com/jo/status/20\">March 3, 2021</a>\
         </blockquote><script async src=\"widgets.js\"></script>"
    );
    json!({"url": "https://x.com/jo/status/20", "author_name": "Jo Doe", "author_url": "https://x.com/jo", "html": html})
        .to_string()
}

fn toot(content: &str, image: &str) -> String {
    json!({
        "content": content, "spoiler_text": "", "created_at": "2021-03-03T10:00:00.000Z", "reblog": null,
        "account": {"acct": "jo@example.org", "display_name": "Jo Doe :verified: 🌳"}, "favourites_count": 8, "reblogs_count": 2,
        "replies_count": 0, "media_attachments": [{"type": "image", "url": image}],
    })
    .to_string()
}

/// Its text, speaker, day, handle and counts.
fn facts(received: &Received) -> Value {
    let post = received.provenance.post.as_ref().unwrap();
    assert_eq!(received.provenance.medium, Medium::Post);
    json!([
        received.texts[0].text,
        received.speaker,
        received.said_on,
        post.handle,
        [post.likes, post.reposts, post.replies]
    ])
}

#[tokio::test]
async fn x_gives_the_true_author_and_says_what_it_leaves_out() {
    let server = Server::start().await;
    server.answer("/oembed", 200, tweet(&SAID.replace('&', "&amp;")));
    let post = server.read(ON_X).await.unwrap();
    assert_eq!(facts(&post), json!([SAID, "Jo Doe", "2021-03-03", "jo", [null, null, null]]));
    assert_eq!((post.provenance.url.as_deref(), codes(&post)), (Some("https://x.com/jo/status/20"), vec![]));
    assert!(server.asked()[0].0.contains("status%2F20&format=json"));

    let long = format!("{}… <a href=\"https://t.co/a\">pic.twitter.com/a</a>", "Tides rise. ".repeat(22));
    server.answer("/oembed", 200, tweet(&long));
    let post = server.read(ON_X).await.unwrap();
    assert!(post.texts[0].text.ends_with('…'));
    assert_eq!(codes(&post), ["POST_INCOMPLETE"; 2]);
    assert_eq!(post.provenance.post.unwrap().extent, Extent::Cut);
}

#[tokio::test]
async fn a_title_or_a_caption_is_said_to_be_only_that() {
    let server = Server::start().await;
    let embed = json!({"title": SAID, "author_name": "Jo Doe", "author_url": "https://example.org/@jo/"});
    server.answer("/oembed", 200, embed.to_string());
    for (address, code) in [
        ("https://youtu.be/abc", "RECORDING_NOT_READ"),
        ("https://www.tiktok.com/@jo/video/7", "RECORDING_NOT_READ"),
        ("https://www.reddit.com/r/ferries/comments/ab/title/", "POST_INCOMPLETE"),
    ] {
        let post = server.read(address).await.unwrap();
        assert_eq!(facts(&post), json!([SAID, "Jo Doe", null, "jo", [null, null, null]]));
        assert_eq!(codes(&post), [code]);
    }
}

#[tokio::test]
async fn bluesky_gives_a_post_unless_it_is_gone_or_kept_from_strangers() {
    let server = Server::start().await;
    server.answer(RESOLVE, 200, r#"{"did": "did:plc:a"}"#);
    let mut view = json!({
        "author": {"handle": "jo.example", "displayName": ""}, "likeCount": 8, "repostCount": 2,
        "record": {"text": SAID, "createdAt": "2021-03-03T10:00:00Z"},
    });
    server.answer(POSTS, 200, json!({"posts": [view]}).to_string());
    let post = server.read(ON_BLUESKY).await.unwrap();
    assert_eq!(facts(&post), json!([SAID, "jo.example", "2021-03-03", "jo.example", [8, 2, null]]));
    assert!(server.asked()[1].0.ends_with("at%3A%2F%2Fdid%3Aplc%3Aa%2Fapp.bsky.feed.post%2F3k"));

    view["author"]["labels"] = json!([{"val": "!no-unauthenticated"}]);
    for (posts, code) in [(json!([view]), ErrorCode::Validation), (json!([]), ErrorCode::NotFound)] {
        server.answer(POSTS, 200, json!({"posts": posts}).to_string());
        assert_eq!(server.read(ON_BLUESKY).await.unwrap_err().code, code);
    }
}

#[tokio::test]
async fn mastodon_gives_a_post_with_its_image_and_any_other_server_gives_its_page() {
    let server = Server::start().await;
    let address = server.answer("/@jo/11", 200, format!("<html><body><p>{SAID}</p></body></html>"));
    assert_eq!(server.read(&address).await.unwrap().provenance.medium, Medium::WebPage);

    let image = server.answer("/a.jpg", 200, PHOTO);
    server.answer(STATUS, 200, toot("<p>The ferry sank.</p><p>Nobody was hurt.</p>", &image));
    let post = server.read(&address).await.unwrap();
    let text = "The ferry sank.\n\nNobody was hurt.";
    assert_eq!(facts(&post), json!([text, "Jo Doe", "2021-03-03", "jo@example.org", [8, 2, 0]]));
    let shown = post.provenance.image.unwrap();
    assert_eq!((shown.url, shown.picture.width), (Some(image), 160));
}

#[tokio::test]
async fn every_network_tells_a_missing_post_from_a_wall_an_error_and_a_rate_limit() {
    let server = Server::start().await;
    server.answer(RESOLVE, 200, r#"{"did": "did:plc:a"}"#);
    let on_mastodon = format!("{}/@jo/11", server.origin);
    for (address, path) in [
        (ON_X, "/oembed"),
        ("https://www.youtube.com/watch?v=abc", "/oembed"),
        ("https://www.tiktok.com/@jo/video/7", "/oembed"),
        ("https://www.reddit.com/r/a/comments/b/c", "/oembed"),
        (ON_BLUESKY, POSTS),
        (&on_mastodon, STATUS),
    ] {
        for (status, code, words) in [
            (404, ErrorCode::NotFound, "no such post"),
            (401, ErrorCode::Validation, "without signing in"),
            (500, ErrorCode::Source, "HTTP 500"),
            (429, ErrorCode::Source, "try again later"),
            (200, ErrorCode::Source, "not the one expected"),
        ] {
            server.answer(path, status, r#"{"error": "no"}"#);
            let error = server.read(address).await.unwrap_err();
            assert_eq!(error.code, code, "{address}: {error}");
            assert!(error.message.contains(words) && error.message.contains("screenshot"), "{error}");
        }
    }
    let error = server.read("https://www.instagram.com/p/abc/").await.unwrap_err();
    assert!(error.message.starts_with("Instagram") && error.message.contains("screenshot"));
}

#[tokio::test]
async fn a_short_link_or_a_wrapper_leads_to_its_post() {
    let server = Server::start().await;
    server.answer("/oembed", 200, tweet("Tides rise."));
    let mut reception = server.reception();
    reception.settings.shorteners = vec!["127.0.0.1".into()];
    let wrapped = "https://l.facebook.com/l.php?u=https%3A%2F%2Fx.com%2Fjo%2Fstatus%2F20";
    for address in [&server.answer("/aB3", 301, ON_X), wrapped] {
        assert_eq!(reception.read(Input::named(address)).await.unwrap().texts[0].text, "Tides rise.");
    }
}

#[tokio::test]
async fn only_the_address_that_the_user_gave_may_be_on_this_machine() {
    let (server, other) = (Server::start().await, Server::start().await);
    let online = Reception { net: Client::new(Default::default()).unwrap(), ..server.reception() };
    server.answer(STATUS, 200, toot("Look.", &other.answer("/a.jpg", 200, PHOTO)));
    let address = format!("{}/@jo/11", server.origin);
    let post = online.read(Input::Address(address.clone(), Trust::Configured)).await.unwrap();
    assert_eq!((codes(&post), other.asked().len()), (vec!["IMAGE_SKIPPED".into()], 0));

    let error = online.read(Input::Address(address, Trust::Public)).await.unwrap_err();
    assert!(error.message.contains("not a public address") && server.asked().len() == 1, "{error}");
}
