//! Web search: Tavily, Brave, SearXNG and DuckDuckGo, anywhere or limited to some sites.

use assize_documents::html::plain;
use assize_net::Reply;
use assize_record::{Channel, Document, Language, Warning};
use async_trait::async_trait;
use serde_json::{Value, json};
use url::{Url, form_urlencoded};

use super::{
    Adapter, Answer, Ask, Endpoint, Failure, Hit, Scope,
    ask::{date, is_on},
    endpoint::{list, list_or_none, text, web_address},
    words,
};
use crate::Findings;

const RESULTS: usize = 6;
/// Brave's limits on a query, which are the tightest.
const MAX_CHARS: usize = 400;
const MAX_WORDS: usize = 50;
const TAVILY_DOMAINS: usize = 100;

/// The claim's own sentence at first, and later the searcher's keywords with those of its aim.
fn wording(ask: &Ask) -> String {
    let sentence = words::sentence(ask.query).filter(|_| ask.is_first && ask.scope == Scope::Anywhere);
    let mut wording = sentence.unwrap_or_else(|| words::telling(ask.query, 7));
    for word in words::steering(ask.query).iter().filter(|_| ask.scope == Scope::Anywhere) {
        if !wording.split(' ').any(|known| known == *word) {
            wording = format!("{wording} {word}");
        }
    }
    wording
}

/// The words with as many of the scope's sites as a query has room for.
fn with_sites(ask: &Ask, words: &str) -> String {
    let sites: Vec<String> = ask.domains().iter().map(|domain| format!("site:{domain}")).collect();
    let limited = |count: usize| match &sites[..count] {
        [site] => format!("{words} {site}"),
        sites => format!("{words} ({})", sites.join(" OR ")),
    };
    let fits = |query: &String| query.chars().count() <= MAX_CHARS && query.split(' ').count() <= MAX_WORDS;
    (1..=sites.len()).map(limited).take_while(fits).last().unwrap_or_else(|| words.to_owned())
}

/// An engine may ignore the limit on sites. What it finds elsewhere counts as an ordinary web page.
fn documents(ask: &Ask, hits: impl IntoIterator<Item = Hit>) -> Vec<Document> {
    let domains = ask.domains();
    let document = |hit: Hit| {
        let url = web_address(&hit.url).ok()?;
        let channel = match ask.scope {
            _ if !domains.iter().any(|domain| is_on(&url, domain)) => Channel::Web,
            Scope::FactCheckers => Channel::FactChecks,
            Scope::Reddit => Channel::Social,
            Scope::Anywhere | Scope::Official => Channel::Web,
        };
        ask.excerpt(channel, hit)
    };
    hits.into_iter().filter_map(document).take(RESULTS).collect()
}

fn hit(result: &Value, snippet: String, dated: &str) -> Hit {
    let (url, title) = (text(&result["url"]).into(), plain(text(&result["title"])));
    Hit { url, title, text: snippet, date: date(&result[dated]), ..Hit::default() }
}

/// The findings of a service that was asked without a key, with a hint if it refused.
fn keyless(at: &Endpoint, ask: &Ask, words: &str, answer: Answer<Vec<Document>>) -> Findings {
    let is_refused = at.key().is_none() && answer.as_ref().is_err_and(Failure::is_refusal);
    let mut findings = ask.answered(at.service, words, answer);
    let hint = ask.query.language.pick(
        "Web search without a key was refused. Get a free key at https://app.tavily.com and set TAVILY_API_KEY, \
         or set BRAVE_API_KEY or SEARXNG_URL.",
        "La ricerca sul web senza chiave è stata rifiutata. Ottieni una chiave gratuita su https://app.tavily.com \
         e imposta TAVILY_API_KEY, oppure imposta BRAVE_API_KEY o SEARXNG_URL.",
    );
    findings.warnings.extend(is_refused.then(|| Warning::new("SEARCH_KEY_NEEDED", hint)));
    findings
}

pub(super) struct Tavily;

#[async_trait]
impl Adapter for Tavily {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = wording(ask);
        let mut body = json!({"query": words, "search_depth": "basic", "max_results": RESULTS});
        if ask.scope != Scope::Anywhere {
            body["include_domains"] = ask.domains().into_iter().take(TAVILY_DOMAINS).collect();
        }
        if let Some(day) = ask.query.as_of {
            body["end_date"] = day.to_string().into();
        }
        let read = |body: Value| {
            let found = |result| hit(result, text(&result["content"]).into(), "published_date");
            Ok(documents(ask, list(&body["results"])?.iter().map(found)))
        };
        let answer = async {
            let request = match (at.post("/search")?.json(&body), at.key()) {
                (request, Some(key)) => request.bearer(key),
                (request, None) => request.header("x-tavily-access-mode", "keyless"),
            };
            at.json(request, read).await
        };
        keyless(at, ask, &words, answer.await)
    }
}

pub(super) struct Brave;

#[async_trait]
impl Adapter for Brave {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = wording(ask);
        let read = |body: Value| {
            let results =
                list_or_none(&body["web"]["results"], body["query"].is_object() || body["type"] == "search")?;
            let found = |result| hit(result, plain(text(&result["description"])), "page_age");
            Ok(documents(ask, results.iter().map(found)))
        };
        let answer = async {
            let mut request = at.get("/res/v1/web/search")?.query("q", with_sites(ask, &words));
            // One would add markup, and the other might rewrite the claim.
            request = request.query("text_decorations", "false").query("spellcheck", "false");
            request = request.query("count", RESULTS.to_string()).header("accept", "application/json");
            if ["it", "es", "fr", "de", "nl"].contains(&ask.query.language.code()) {
                request = request.query("search_lang", ask.query.language.code());
            }
            if let Some(day) = ask.query.as_of {
                request = request.query("freshness", format!("1970-01-01to{day}"));
            }
            at.json(at.keyed(request, "x-subscription-token"), read).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

pub(super) struct Searxng;

#[async_trait]
impl Adapter for Searxng {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = wording(ask);
        let read = |body: Value| {
            let (results, silent) =
                (list(&body["results"])?, list(&body["unresponsive_engines"]).unwrap_or(&[]));
            if results.is_empty() && !silent.is_empty() {
                let engines: Vec<_> =
                    silent.iter().map(|pair| format!("{}: {}", text(&pair[0]), text(&pair[1]))).collect();
                return Err(Failure::Said(engines.join(", ")));
            }
            let found = |result| hit(result, plain(text(&result["content"])), "publishedDate");
            Ok(documents(ask, results.iter().map(found)))
        };
        let answer = async {
            let request = at.get("/search")?.query("q", with_sites(ask, &words)).query("format", "json");
            at.json(request.query("language", ask.query.language.code()), read).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

pub(super) struct DuckDuckGo;

#[async_trait]
impl Adapter for DuckDuckGo {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = wording(ask);
        let region = if ask.query.language == Language::IT { "it-it" } else { "wt-wt" };
        let fields = [("q", &*with_sites(ask, &words)), ("b", ""), ("kl", region)];
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let answer = async {
            let request = at.post("/html/")?.body("application/x-www-form-urlencoded", form);
            at.ask(request, |reply| Ok(documents(ask, result_page(reply)?))).await
        };
        keyless(at, ask, &words, answer.await)
    }
}

fn result_page(reply: &Reply) -> Answer<Vec<Hit>> {
    let page = dom_query::Document::from(&*reply.text());
    if reply.status == 202 || page.select("form#challenge-form, [class*=anomaly-modal]").exists() {
        return Err(Failure::Blocked);
    } else if !page.select("#links, .no-results").exists() {
        return Err(Failure::Unreadable);
    }
    let found = |result: dom_query::Selection| {
        let link = result.select("h2 a");
        let url = Url::parse("https://duckduckgo.com").ok()?.join(&link.attr("href")?).ok()?;
        // Its own links are adverts, or wrappers around a result.
        let url = match is_on(&url, "duckduckgo.com") {
            true => web_address(&url.query_pairs().find(|(name, _)| name == "uddg")?.1).ok()?,
            false => url,
        };
        let snippet = assize_text::one_line(&result.select(".result__snippet").text());
        let hit =
            Hit { url: url.to_string(), title: link.text().to_string(), text: snippet, ..Hit::default() };
        (!is_on(&url, "duckduckgo.com")).then_some(hit)
    };
    Ok(page.select("#links .web-result").iter().filter_map(found).collect())
}
