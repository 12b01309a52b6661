//! News: NewsAPI, which gives a description, and GDELT, which gives only a headline.

use assize_documents::{html::plain, parse_date};
use assize_net::Reply;
use assize_record::Channel;
use async_trait::async_trait;
use jiff::ToSpan;
use serde_json::Value;

use super::{
    Adapter, Answer, Ask, Endpoint, Failure, Hit,
    ask::{date, label},
    endpoint::{list, list_or_none, object, text},
    words,
};
use crate::{Aim, Findings, Query};

const NEWSAPI_LANGUAGES: &str = "ar de en es fr he it nl no pt ru sv zh";

/// Keywords that must all be there and, for a refutation, words of which one must.
fn terms(query: &Query) -> Vec<String> {
    let telling = words::telling(query, 4);
    // GDELT refuses short words, and takes a hyphen for syntax.
    let long = telling.split([' ', '-']).filter(|word| word.chars().count() >= 3).map(str::to_owned);
    let steering = Some(words::steering(query)).filter(|words| query.aim == Aim::Refute && !words.is_empty());
    long.chain(steering.map(|words| format!("({})", words.join(" OR ")))).collect()
}

pub(super) struct NewsApi;

#[async_trait]
impl Adapter for NewsApi {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let (words, language) = (terms(ask.query).join(" AND "), ask.query.language);
        let article = |article: &Value| {
            let hit = Hit {
                url: text(&article["url"]).into(),
                title: label(&article["title"]).filter(|title| title != "[Removed]")?,
                text: plain(text(&article["description"])),
                date: date(&article["publishedAt"]),
                ..Hit::default()
            };
            ask.excerpt(Channel::News, hit)
        };
        let answer = async {
            let mut request = at
                .get("/v2/everything")?
                .query("q", &words)
                .query("sortBy", "relevancy")
                .query("pageSize", "6");
            if NEWSAPI_LANGUAGES.split(' ').any(|code| code == language.code()) {
                request = request.query("language", language.code());
            }
            if let Some(day) = ask.query.as_of {
                request = request.query("to", format!("{day}T23:59:59"));
            }
            let read = |body: Value| Ok(list(&body["articles"])?.iter().filter_map(article).collect());
            at.json(at.keyed(request, "x-api-key"), read).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

pub(super) struct Gdelt;

#[async_trait]
impl Adapter for Gdelt {
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let words = terms(ask.query).join(" ");
        let article = |article: &Value| {
            let hit = Hit {
                url: text(&article["url"]).into(),
                title: text(&article["title"]).into(),
                date: text(&article["seendate"]).get(..8).and_then(parse_date),
                ..Hit::default()
            };
            ask.excerpt(Channel::News, hit)
        };
        let answer = async {
            let mut request = at.get("/api/v2/doc/doc")?.query("query", &words);
            for (name, value) in
                [("mode", "artlist"), ("format", "json"), ("sort", "hybridrel"), ("maxrecords", "6")]
            {
                request = request.query(name, value);
            }
            if let Some(day) = ask.query.as_of {
                let start = day.saturating_sub(3.months()).strftime("%Y%m%d000000").to_string();
                let end = day.strftime("%Y%m%d235959").to_string();
                request = request.query("startdatetime", start).query("enddatetime", end);
            }
            let read = |reply: &Reply| {
                let body = gdelt_body(reply)?;
                let is_bare = body.as_object().is_some_and(serde_json::Map::is_empty);
                Ok(list_or_none(&body["articles"], is_bare)?.iter().filter_map(article).collect())
            };
            at.ask(request, read).await
        };
        ask.answered(at.service, &words, answer.await)
    }
}

/// It complains in a line of plain text, with status 200.
fn gdelt_body(reply: &Reply) -> Answer<Value> {
    match reply.text().trim() {
        said if !said.starts_with(char::is_alphabetic) => object(reply),
        said if said.contains("limit requests") => Err(Failure::RateLimited(None)),
        said => Err(Failure::Said(said.to_owned())),
    }
}
