//! Three calls of the MediaWiki API. A reply that is not what the API sends is a failure, whatever its status.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use assize_net::{Client, Reply, Trust, host_of, is_loopback};
use assize_record::Language;
use assize_text::{clip, one_line};
use serde_json::Value;
use url::Url;

use super::article::is_disambiguation;
use crate::{WikipediaSettings, given::shown};

/// Keeps under the 200 requests a minute that a client with a contact address is allowed.
const INTERVAL: Duration = Duration::from_millis(300);
/// The longest that a case waits when it is told to come back later.
const PATIENCE: Duration = Duration::from_secs(3);
const LONGEST_PAUSE: Duration = Duration::from_secs(600);
const RATE_LIMITED: &str = "its rate limit was reached (HTTP 429); wait a minute, or configure a contact \
    address, which raises the limit";

/// A result, or why there is none.
pub(super) type Answer<T> = Result<T, String>;

pub(super) struct Page {
    pub title: String,
    pub extract: String,
}

pub(super) struct Api {
    net: Client,
    template: String,
    timeout: Duration,
    /// Wikimedia counts requests to all editions together, so one refusal stops them all.
    paused_until: Mutex<Option<Instant>>,
    /// Requests that got an error with status 200, which the cache would repeat for an hour.
    spoilt: Mutex<HashSet<Url>>,
}

impl Api {
    pub fn new(settings: &WikipediaSettings, net: Client) -> Self {
        let timeout = Duration::from_secs(settings.timeout_seconds.max(1).into());
        Self {
            net,
            template: settings.url.trim().to_owned(),
            timeout,
            paused_until: Mutex::default(),
            spoilt: Mutex::default(),
        }
    }

    /// Whether each language has an address of its own.
    pub fn has_editions(&self) -> bool {
        self.template.contains("{lang}")
    }

    /// An address that cannot be read passes, so that asking reports it.
    pub fn may_be_asked(&self) -> bool {
        !self.net.is_offline() || self.endpoint(Language::EN).ok().is_none_or(|url| is_loopback(&url))
    }

    fn endpoint(&self, edition: Language) -> Answer<Url> {
        let url = Url::parse(&self.template.replace("{lang}", edition.code())).ok();
        let mut url = url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(
            "its address is not a web address; set one such as https://{lang}.wikipedia.org/w/api.php",
        )?;
        let path = url.path().trim_end_matches('/').to_owned();
        if path.ends_with("/w") {
            url.set_path(&format!("{path}/api.php"));
        } else if path.is_empty() || path.ends_with(&format!("/{edition}")) {
            url.set_path(&format!("{path}/w/api.php"));
        }
        Ok(url)
    }

    /// Where a reader opens an article.
    pub fn page_address(&self, edition: Language, title: &str) -> Option<String> {
        let mut url = self.endpoint(edition).ok()?;
        let root = url.path().trim_end_matches("/api.php").trim_end_matches("/w").to_owned();
        url.set_path(&format!("{root}/wiki/{}", title.replace('%', "%25").replace(' ', "_")));
        url.set_query(None);
        Some(shown(url))
    }

    /// The titles of the best articles for these words.
    pub async fn search(&self, edition: Language, words: &str) -> Answer<Vec<String>> {
        let reply = self.query(edition, &[("list", "search"), ("srsearch", words), ("srlimit", "6")]).await?;
        let hits = reply["search"].as_array().ok_or("its reply holds no search results")?;
        let titles = hits.iter().filter_map(|hit| hit["title"].as_str());
        Ok(titles.filter(|title| !is_disambiguation(title, "")).map(str::to_owned).collect())
    }

    /// An article's whole text, or `None` where there is no such page.
    pub async fn page(&self, edition: Language, title: &str) -> Answer<Option<Page>> {
        let parameters = [("prop", "extracts"), ("explaintext", "1"), ("redirects", "1"), ("titles", title)];
        let reply = self.query(edition, &parameters).await?;
        let pages = pages(&reply)?;
        let Some(page) = pages.iter().find(|page| page.get("missing").or(page.get("invalid")).is_none())
        else {
            return Ok(None);
        };
        let extract = page["extract"].as_str().ok_or("its reply holds no text for the article")?.to_owned();
        Ok(Some(Page { title: page["title"].as_str().unwrap_or(title).to_owned(), extract }))
    }

    /// The English titles of those articles that have one, in the same order.
    pub async fn english_titles(&self, edition: Language, titles: &[String]) -> Answer<Vec<String>> {
        let parameters = [("prop", "langlinks"), ("lllang", "en"), ("titles", &titles.join("|"))];
        let reply = self.query(edition, &parameters).await?;
        let pages = pages(&reply)?;
        let english = |title: &String| {
            let links = pages.iter().find(|page| page["title"] == **title)?["langlinks"].as_array()?;
            let link = links.iter().find(|link| link["lang"] == "en")?;
            link["title"].as_str().or(link["*"].as_str()).map(str::to_owned)
        };
        Ok(titles.iter().filter_map(english).collect())
    }

    /// The `query` member of the reply.
    async fn query(&self, edition: Language, parameters: &[(&str, &str)]) -> Answer<Value> {
        let mut url = self.endpoint(edition)?;
        url.query_pairs_mut()
            .extend_pairs([("action", "query"), ("format", "json")])
            .extend_pairs(parameters);
        let reply = self.send(&url).await?;
        let answer = query_member(&reply);
        if answer.is_err() && reply.is_success() {
            lock(&self.spoilt).insert(url);
        }
        answer
    }

    /// Sends a request, and once more if it is soon worth it.
    async fn send(&self, url: &Url) -> Answer<Reply> {
        let pause = || lock(&self.paused_until);
        let mut may_retry = true;
        loop {
            if pause().is_some_and(|until| Instant::now() < until) {
                return Err(RATE_LIMITED.into());
            }
            let request = self.net.get(url, Trust::Configured).timeout(self.timeout);
            let request = if lock(&self.spoilt).contains(url) { request } else { request.cached() };
            let request = if is_loopback(url) { request } else { request.rate_limit(INTERVAL) };
            let reply = request.send().await.map_err(|error| error.to_string())?;
            let wait = match reply.status {
                429 => reply.retry_after().unwrap_or(Duration::from_secs(10)),
                500 | 502..=504 => reply.retry_after().unwrap_or(INTERVAL),
                _ => return Ok(reply),
            };
            if std::mem::take(&mut may_retry) && wait <= PATIENCE {
                tokio::time::sleep(wait).await;
            } else if reply.status == 429 {
                *pause() = Some(Instant::now() + wait.min(LONGEST_PAUSE));
                return Err(RATE_LIMITED.into());
            } else {
                return Ok(reply);
            }
        }
    }
}

fn query_member(reply: &Reply) -> Answer<Value> {
    let host = host_of(&reply.url);
    if !reply.is_success() {
        return Err(format!("{host} answered with HTTP {}", reply.status));
    }
    let mut body: Value = reply.json().map_err(|error| format!("{error}; it may be a block page"))?;
    if let Some(error) = body.get("error").or(body.get("errors")) {
        let cause = error["info"].as_str().map_or_else(|| error.to_string(), str::to_owned);
        let cause = clip(&one_line(&cause), 200);
        return Err(format!("{host} answered with an error: {}", cause.trim_end_matches('.')));
    }
    body.get_mut("query").map(Value::take).ok_or_else(|| format!("the reply from {host} is not the API's"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Format version 1 keys the pages by id, and version 2 lists them.
fn pages(reply: &Value) -> Answer<Vec<&Value>> {
    match &reply["pages"] {
        Value::Object(pages) => Ok(pages.values().collect()),
        Value::Array(pages) => Ok(pages.iter().collect()),
        _ => Err("its reply holds no pages".into()),
    }
}
