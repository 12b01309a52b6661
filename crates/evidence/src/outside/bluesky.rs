//! Bluesky's search of posts.

use assize_record::{Channel, SourceKind, Tier};
use async_trait::async_trait;
use serde_json::Value;

use super::{
    Adapter, Ask, Endpoint, Hit,
    ask::{date, label},
    endpoint::{list, text},
    words,
};
use crate::Findings;

pub(super) struct Bluesky;

#[async_trait]
impl Adapter for Bluesky {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = words::telling(ask.query, 4);
        let post = |post: &Value| {
            let (handle, (_, key)) =
                (label(&post["author"]["handle"])?, text(&post["uri"]).rsplit_once('/')?);
            let hit = Hit {
                url: format!("https://bsky.app/profile/{handle}/post/{key}"),
                text: text(&post["record"]["text"]).into(),
                // The record's own date is whatever its author set.
                date: date(&post["indexedAt"]),
                publisher: Some(format!("@{handle}, Bluesky")),
                ..Hit::default()
            };
            let mut document = ask.document(Channel::Social, hit)?;
            (document.source.kind, document.source.tier) = (SourceKind::Social, Tier::UNKNOWN);
            Some(document)
        };
        let answer = async {
            let mut request = at.get("/xrpc/app.bsky.feed.searchPosts")?.query("q", &words);
            request = request.query("sort", "top").query("limit", "5");
            if let Some(day) = ask.query.as_of {
                request = request.query("until", format!("{day}T23:59:59Z"));
            }
            at.json(request, |body| Ok(list(&body["posts"])?.iter().filter_map(post).collect())).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}
