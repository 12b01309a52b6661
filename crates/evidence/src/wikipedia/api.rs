//! Three calls of the MediaWiki API. A reply that is not what the API sends is a failure, whatever its status.

use assize_net::Trust;
use assize_record::Language;
use serde_json::Value;
use url::Url;

use super::article::is_disambiguation;
use crate::{
    given::shown,
    outside::{
        Answer, Endpoint, Failure,
        endpoint::{list, web_address},
    },
};

pub(super) struct Page {
    pub title: String,
    pub extract: String,
}

/// Wikimedia counts requests to all editions together, so they share an endpoint: one refusal stops them all.
pub(super) struct Api<'a>(pub &'a Endpoint);

impl Api<'_> {
    /// Whether each language has an address of its own.
    pub fn has_editions(&self) -> bool {
        self.0.address().contains("{lang}")
    }

    fn endpoint(&self, edition: Language) -> Answer<Url> {
        let mut url = web_address(&self.0.address().replace("{lang}", edition.code()))?;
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
        let hits = list(&reply["search"])?;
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
        let extract = page["extract"].as_str().ok_or(Failure::Unreadable)?.to_owned();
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
        let read =
            |mut body: Value| Some(body["query"].take()).filter(Value::is_object).ok_or(Failure::Unreadable);
        self.0.json(self.0.net.get(url, Trust::Configured), read).await
    }
}

/// Format version 1 keys the pages by id, and version 2 lists them.
fn pages(reply: &Value) -> Answer<Vec<&Value>> {
    match &reply["pages"] {
        Value::Object(pages) => Ok(pages.values().collect()),
        Value::Array(pages) => Ok(pages.iter().collect()),
        _ => Err(Failure::Unreadable),
    }
}
