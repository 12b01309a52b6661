//! Bluesky, by its public API.

use assize_documents::parse_date;
use assize_net::Trust;
use assize_record::Platform;
use serde_json::Value;
use url::Url;

use super::Posted;
use crate::{
    Reception,
    ask::{Trouble, endpoint, items, json, label, link},
};

/// The label by which an author asks not to be shown to people who have not signed in.
const SIGNED_IN_ONLY: &str = "!no-unauthenticated";

pub(super) async fn read(reception: &Reception, actor: &str, key: &str) -> Result<Posted, Trouble> {
    let base = endpoint(&reception.settings.bluesky, "https://public.api.bsky.app")?;
    let call = |method: &str, name, value: &str| {
        let mut url = base.clone();
        let root = base.path().split("/xrpc").next().unwrap_or_default().trim_end_matches('/');
        url.set_path(&format!("{root}/xrpc/{method}"));
        json(reception.net.get(url, Trust::Configured).query(name, value))
    };
    let did = if actor.starts_with("did:") {
        actor.to_owned()
    } else {
        let resolved = call("com.atproto.identity.resolveHandle", "handle", actor).await?;
        label(&resolved["did"]).ok_or(Trouble::Unreadable)?
    };
    let found =
        call("app.bsky.feed.getPosts", "uris", &format!("at://{did}/app.bsky.feed.post/{key}")).await?;
    let posts = found["posts"].as_array().ok_or(Trouble::Unreadable)?;
    let view = posts.first().ok_or(Trouble::Status(404, Value::Null))?;
    if items(&view["author"]["labels"]).any(|label| label["val"] == SIGNED_IN_ONLY) {
        return Err(Trouble::Status(403, Value::Null));
    }
    let url = Url::parse(&format!("https://bsky.app/profile/{actor}/post/{key}")).ok();
    url.and_then(|url| posted(url, view)).ok_or(Trouble::Unreadable)
}

fn posted(url: Url, view: &Value) -> Option<Posted> {
    let mut posted = Posted::new(Platform::Bluesky, url, view["record"]["text"].as_str()?.to_owned());
    let day = |member: &Value| parse_date(member.as_str()?);
    posted.date = day(&view["record"]["createdAt"]).or_else(|| day(&view["indexedAt"]));
    posted.author = label(&view["author"]["displayName"]);
    posted.shows_more = view["embed"].get("record").is_some();
    // Beside a quoted post, the media lie one level down.
    let media = view["embed"].get("media").unwrap_or(&view["embed"]);
    let post = &mut posted.post;
    post.handle = label(&view["author"]["handle"]);
    post.images =
        items(&media["images"]).filter_map(|image| link(&image["fullsize"])).map(String::from).collect();
    post.recording = media.get("playlist").is_some();
    [post.likes, post.reposts, post.replies] =
        ["likeCount", "repostCount", "replyCount"].map(|count| view[count].as_u64());
    Some(posted)
}
