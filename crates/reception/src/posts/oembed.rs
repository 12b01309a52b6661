//! X, YouTube, TikTok and Reddit, by oEmbed. The markup that comes back is only ever read for its text.

use std::sync::LazyLock;

use assize_documents::{html, parse_date};
use assize_net::Trust;
use assize_record::{Extent, Platform};
use assize_text::pattern;
use regex::Regex;
use serde_json::Value;
use url::Url;

use super::{Posted, address};
use crate::{
    Reception,
    ask::{Trouble, endpoint, json, label, link},
};

static PARAGRAPH: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<p\b[^>]*>(.*)</p>"));
static ANCHOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<a\b[^>]*>(.*?)</a>"));
static MEDIA: LazyLock<Regex> = LazyLock::new(|| pattern(r"pic\.(?:twitter|x)\.com/\S+"));
static LAST_LINKS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\s*https?://t\.co/\S+)*\s*$"));

pub(super) async fn read(
    reception: &Reception,
    platform: Platform,
    address: &str,
) -> Result<Posted, Trouble> {
    let settings = &reception.settings;
    let (service, usual, reader): (_, _, fn(Url, &Value) -> Option<Posted>) = match platform {
        Platform::YouTube => (&settings.youtube, "https://www.youtube.com/oembed", youtube),
        Platform::TikTok => (&settings.tiktok, "https://www.tiktok.com/oembed", tiktok),
        Platform::Reddit => (&settings.reddit, "https://www.reddit.com/oembed", reddit),
        _ => (&settings.x, "https://publish.x.com/oembed", x),
    };
    let request = reception.net.get(endpoint(service, usual)?, Trust::Configured);
    let embed = json(request.query("url", address).query("format", "json")).await?;
    let mut posted =
        Url::parse(address).ok().and_then(|url| reader(url, &embed)).ok_or(Trouble::Unreadable)?;
    posted.author = label(&embed["author_name"]);
    posted.post.handle = link(&embed["author_url"]).and_then(|url| {
        let name = url.path_segments()?.rfind(|part| !part.is_empty())?;
        Some(name.trim_start_matches('@').to_owned())
    });
    posted.post.images.extend(link(&embed["thumbnail_url"]).map(String::from));
    Ok(posted)
}

fn x(asked: Url, embed: &Value) -> Option<Posted> {
    let markup = embed["html"].as_str()?;
    let written = html::plain(PARAGRAPH.captures(markup)?.get(1)?.as_str());
    let text = LAST_LINKS.replace(&MEDIA.replace_all(&written, ""), "").into_owned();
    // X finds a post by its number alone, so the name in the address that was sent may be anyone's.
    let is_on_x = |url: &Url| matches!(address::named(url), Some(address::Named::Embedded(Platform::X, _)));
    let mut posted = Posted::new(Platform::X, link(&embed["url"]).filter(is_on_x).unwrap_or(asked), text);
    posted.date = ANCHOR.captures_iter(markup).last().and_then(|last| parse_date(&html::plain(&last[1])));
    posted.shows_more = MEDIA.is_match(&written);
    // A short post may trail off of its own accord.
    if posted.text.ends_with('…') && written.chars().count() > 200 {
        posted.post.extent = Extent::Cut;
    }
    Some(posted)
}

fn titled(platform: Platform, url: Url, embed: &Value, extent: Extent) -> Option<Posted> {
    let mut posted = Posted::new(platform, url, embed["title"].as_str()?.to_owned());
    (posted.post.extent, posted.post.recording) = (extent, platform != Platform::Reddit);
    Some(posted)
}

fn youtube(url: Url, embed: &Value) -> Option<Posted> {
    titled(Platform::YouTube, url, embed, Extent::Title)
}

fn tiktok(url: Url, embed: &Value) -> Option<Posted> {
    titled(Platform::TikTok, url, embed, Extent::Whole)
}

fn reddit(url: Url, embed: &Value) -> Option<Posted> {
    titled(Platform::Reddit, url, embed, Extent::Title)
}
