//! Pages that exist only to send the reader to another.

use std::sync::LazyLock;

use assize_text::pattern;
use regex::Regex;
use url::Url;

use super::{
    decode,
    outline::Outline,
    tree::{self, named},
};

/// A wrapper has a few words at most, such as "Redirecting you to...".
const MAX_LETTERS: usize = 400;
const MAX_BYTES: usize = 1 << 20;
/// A longer script is an application, which moves on only under some condition.
const MAX_SCRIPT: usize = 2000;

static REFRESH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)^\s*[0-9.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)"#));
static SCRIPTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"location(?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*["']([^"']+)["']\s*(?:[;)}\n]|$)"#)
});

/// Where a wrapper page at `url` leads: by a refresh, a line of script, its only frame or Google News's link.
pub fn forwards_to(bytes: &[u8], url: &str) -> Option<String> {
    let base = Url::parse(url).ok().filter(|_| bytes.len() <= MAX_BYTES)?;
    let document = tree::parse(&decode(bytes, url, None).ok()?, url).ok()?;
    let words = Outline::of(&document).blocks.into_iter().filter(|block| !block.text.contains("://"));
    if words.map(|block| block.size).sum::<usize>() > MAX_LETTERS {
        return None;
    }
    // The parser leaves what is meant for browsers without scripts as text.
    let fallback: String = named(&document, "noscript").map(|found| found.text().to_string()).collect();
    let fallback = tree::parse(&fallback, url).ok()?;
    let refreshes = named(&document, "meta")
        .chain(named(&fallback, "meta"))
        .filter(|meta| meta.attr("http-equiv").is_some_and(|name| name.eq_ignore_ascii_case("refresh")))
        .filter_map(|meta| Some(REFRESH.captures(&meta.attr("content")?)?[1].to_owned()));
    let scripts = named(&document, "script")
        .map(|script| script.text())
        .filter(|script| script.len() <= MAX_SCRIPT && !script.contains("if (") && !script.contains("if("))
        .filter_map(|script| Some(SCRIPTED.captures(&script)?[1].replace("\\/", "/")));
    let frames: Vec<_> = named(&document, "frame").filter_map(|frame| frame.attr("src")).collect();
    let frame = frames.first().filter(|_| frames.len() == 1).map(ToString::to_string);
    let marked =
        document.root().descendants_it().filter_map(|node| Some(node.attr("data-n-au")?.to_string()));
    let page = |url: &Url| url[..url::Position::AfterQuery].to_owned();
    (refreshes.chain(scripts).chain(frame).chain(marked))
        .filter_map(|target| base.join(target.trim()).ok())
        .find(|target| matches!(target.scheme(), "http" | "https") && page(target) != page(&base))
        .map(String::from)
}
