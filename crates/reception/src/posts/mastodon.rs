//! Mastodon, by the API of the server that the address names.

use assize_documents::{html, parse_date};
use assize_net::{Trust, host_of};
use assize_record::Platform;
use serde_json::Value;
use url::Url;

use super::Posted;
use crate::{
    Reception,
    ask::{Trouble, items, json, label, link},
};

/// `None` where the server does not answer as Mastodon does, so that the address may be an ordinary page.
pub(super) async fn read(
    reception: &Reception,
    url: &Url,
    id: &str,
    trust: Trust,
) -> Result<Option<Posted>, Trouble> {
    let origin = url.origin().ascii_serialization();
    match json(reception.net.get(format!("{origin}/api/v1/statuses/{id}"), trust)).await {
        Ok(body) if body["error"].is_string() => Err(Trouble::Unreadable),
        Ok(status) => {
            Ok(Url::parse(&format!("{origin}{}", url.path())).ok().and_then(|url| posted(url, &status)))
        }
        Err(Trouble::Status(status, body)) if body["error"].is_string() => Err(Trouble::Status(status, body)),
        Err(trouble @ Trouble::Status(429 | 500.., _)) => Err(trouble),
        Err(_) => Ok(None),
    }
}

fn posted(url: Url, status: &Value) -> Option<Posted> {
    let status = Some(&status["reblog"]).filter(|passed_on| passed_on.is_object()).unwrap_or(status);
    let (content, host) = (html::plain(status["content"].as_str()?), host_of(&url));
    // The heading that a reader sees before opening the post.
    let text =
        label(&status["spoiler_text"]).map_or(content.clone(), |heading| format!("{heading}\n\n{content}"));
    let mut posted = Posted::new(Platform::Mastodon, url, text);
    posted.author = label(&status["account"]["display_name"]).and_then(|name| without_badges(&name));
    posted.date = status["created_at"].as_str().and_then(parse_date);
    posted.shows_more = status["quote"].is_object();
    let (images, others): (Vec<_>, Vec<_>) =
        items(&status["media_attachments"]).partition(|media| media["type"] == "image");
    let post = &mut posted.post;
    post.handle = label(&status["account"]["acct"])
        .map(|account| if account.contains('@') { account } else { format!("{account}@{host}") });
    post.images = images.into_iter().filter_map(|image| link(&image["url"])).map(String::from).collect();
    post.recording = !others.is_empty();
    [post.likes, post.reposts, post.replies] =
        ["favourites_count", "reblogs_count", "replies_count"].map(|count| status[count].as_u64());
    Some(posted)
}

/// People adorn their names with emoji, which the server's own are written as `:verified:`.
fn without_badges(name: &str) -> Option<String> {
    let is_part = |word: &&str| {
        !(word.starts_with(':') && word.ends_with(':'))
            && word.contains(|c: char| c.is_alphanumeric() || c.is_ascii_punctuation())
    };
    Some(name.split_whitespace().filter(is_part).collect::<Vec<_>>().join(" "))
        .filter(|name| !name.is_empty())
}
