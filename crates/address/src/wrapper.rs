//! Links that only forward to another: those of search engines, aggregators, mail filters and AMP caches.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::{embedded, host, is_web, is_within, parameter, peeled};

/// A redirector's domain, its path (any, if empty), and the parameter that holds the target.
const REDIRECTORS: &[(&str, &str, &str)] = &[
    ("facebook.com", "/l.php", "u"),
    ("facebook.com", "/flx/warn", "u"),
    ("l.messenger.com", "/l.php", "u"),
    ("l.instagram.com", "", "u"),
    ("l.threads.net", "", "u"),
    ("l.threads.com", "", "u"),
    ("duckduckgo.com", "/l", "uddg"),
    ("bing.com", "/news/apiclick.aspx", "url"),
    ("safelinks.protection.outlook.com", "", "url"),
    ("out.reddit.com", "", "url"),
    ("youtube.com", "/redirect", "q"),
    ("linkedin.com", "/redir/redirect", "url"),
    ("linkedin.com", "/safety/go", "url"),
    ("tiktok.com", "/link/v2", "target"),
    ("go.bsky.app", "/redirect", "u"),
    ("t.umblr.com", "/redirect", "z"),
    ("vk.com", "/away.php", "to"),
    ("slack-redir.net", "/link", "url"),
    ("steamcommunity.com", "/linkfilter", "url"),
    ("getpocket.com", "/redirect", "url"),
    ("go.skimresources.com", "", "url"),
];

/// Where a wrapper leads, or else the address itself. An archive's address stays as it is.
pub fn unwrapped(url: &Url) -> Url {
    peeled(url.clone(), target)
}

pub(crate) fn target(url: &Url) -> Option<Url> {
    let (host, path) = (host(url), url.path().trim_end_matches('/'));
    let redirects =
        |(domain, at, _): &&(&str, &str, &str)| is_within(host, domain) && (at.is_empty() || *at == path);
    if let Some((.., name)) = REDIRECTORS.iter().find(redirects) {
        return absolute(&parameter(url, name)?);
    }
    if is_google(host) {
        return google(url);
    }
    if is_within(host, "cdn.ampproject.org") || is_within(host, "bing-amp.com") {
        return amp(url.path().strip_prefix("/c/").or_else(|| url.path().strip_prefix("/v/"))?, url);
    }
    match host {
        "bing.com" if path == "/ck/a" => {
            absolute(str::from_utf8(&decoded(parameter(url, "u")?.strip_prefix("a1")?)?).ok()?)
        }
        "r.search.yahoo.com" => {
            let encoded = path.split('/').find_map(|part| part.strip_prefix("RU="))?;
            absolute(&percent_decode_str(encoded).decode_utf8().ok()?)
        }
        "href.li" => absolute(url.query()?),
        "urldefense.com" => {
            let (page, _) = url.as_str().split_once("/v3/__")?.1.split_once("__;")?;
            // An asterisk stands for a character that was moved elsewhere.
            absolute(page).filter(|_| !page.contains('*'))
        }
        _ => None,
    }
}

fn absolute(address: &str) -> Option<Url> {
    Url::parse(address).ok().filter(is_web)
}

fn decoded(base64: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(base64.trim_end_matches('=')).ok()
}

/// Google's search or news site, under `.com` or a country's suffix.
fn is_google(host: &str) -> bool {
    host.strip_prefix("news.").unwrap_or(host).strip_prefix("google.").is_some_and(|suffix| {
        let country = suffix.strip_prefix("com.").or_else(|| suffix.strip_prefix("co.")).unwrap_or(suffix);
        suffix == "com" || (country.len() == 2 && psl::suffix_str(host) == Some(suffix))
    })
}

fn google(url: &Url) -> Option<Url> {
    if let Some(page) = url.path().strip_prefix("/amp/") {
        return amp(page, url);
    }
    match url.path().rsplit_once('/')? {
        ("" | "/news", "url") => ["q", "url"].iter().find_map(|name| absolute(&parameter(url, name)?)),
        ("/articles" | "/rss/articles" | "/read" | "/__i/rss/rd/articles", id) => news_article(&decoded(id)?),
        _ => None,
    }
}

/// The address in field 4 of a Google News id, which is a protocol buffer. Newer ids hold none.
fn news_article(id: &[u8]) -> Option<Url> {
    let (length, rest) = match id {
        [0x08, _, 0x22, low @ 0..0x80, rest @ ..] => (usize::from(*low), rest),
        [0x08, _, 0x22, low, high, rest @ ..] => (usize::from(low & 0x7f) | usize::from(*high) << 7, rest),
        _ => return None,
    };
    absolute(str::from_utf8(rest.get(..length)?).ok()?)
}

/// In an AMP cache's path, `s/` stands for `https://`.
fn amp(page: &str, cache: &Url) -> Option<Url> {
    let page = page.strip_prefix("s/").map_or_else(|| format!("http://{page}"), |p| format!("https://{p}"));
    embedded(&page, cache)
}
