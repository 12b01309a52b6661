//! Google Fact Check Tools: published fact-checks by words, or by the address of an image.

use assize_net::{Client, Trust};
use assize_record::{Channel, Document, Language, Review};
use assize_text::cosine;
use async_trait::async_trait;
use serde_json::Value;

use super::{
    Adapter, Answer, Ask, Endpoint, Hit, Service,
    ask::{date, label},
    endpoint::{list_or_none, text, web_address},
    words,
};
use crate::{Findings, Query, Settings, fetch::is_private, given::shown};

const SEARCH: &str = "/v1alpha1/claims:search";
const KEY: &str = "x-goog-api-key";

pub(super) struct GoogleFactCheck;

#[async_trait]
impl Adapter for GoogleFactCheck {
    /// Whole sentences seldom match, so it gets keywords, and fewer if those bring nothing.
    async fn search(&self, at: &Endpoint, ask: &Ask<'_>) -> Findings {
        let (mut asked, mut answer) = (String::new(), Ok(Vec::new()));
        for words in words::loosening(ask.query).into_iter().take(2) {
            (answer, asked) = (by_words(at, ask, &words).await, words);
            if !answer.as_ref().is_ok_and(Vec::is_empty) {
                break;
            }
        }
        ask.answered(at.service, &asked, answer)
    }
}

async fn by_words(at: &Endpoint, ask: &Ask<'_>, words: &str) -> Answer<Vec<Document>> {
    let request = at.get(SEARCH)?.query("query", words).query("languageCode", ask.query.language.code());
    let read = |body: Value| {
        let mut claims: Vec<&Value> = members(&body, "claims")?.iter().collect();
        // A page that rates several claims is kept once, so the nearest must come first.
        let nearness = |claim: &Value| cosine(text(&claim["text"]), &ask.query.text, ask.query.language);
        claims.sort_by(|a, b| nearness(b).total_cmp(&nearness(a)));
        Ok(claims.into_iter().flat_map(|claim| reviews(ask, claim)).collect())
    };
    at.json(at.keyed(request, KEY), read).await
}

/// The fact-checks that Google knows of the image at a public address. Only the address is sent.
/// Nothing is asked where the service is not set up, or the address is a private one.
pub async fn image_fact_checks(
    net: &Client,
    settings: &Settings,
    image_url: &str,
    language: Language,
) -> Findings {
    let (Ok(at), Ok(image)) =
        (Endpoint::new(Service::GoogleFactCheck, settings, net), web_address(image_url))
    else {
        return Findings::default();
    };
    if is_private(&image) && at.remote_host().is_some() {
        return Findings::default();
    }
    let (query, image) = (Query { language, ..Query::default() }, shown(image));
    let ask = Ask::new(&query, settings);
    let answer = async {
        let mut url = at.url(SEARCH)?;
        url.set_path(&url.path().replace(":search", ":imageSearch"));
        let request = at.keyed(net.get(url, Trust::Configured).query("imageUri", &image), KEY);
        let read = |body: Value| {
            Ok(members(&body, "results")?.iter().flat_map(|result| reviews(&ask, &result["claim"])).collect())
        };
        at.json(request, read).await
    };
    let mut findings = ask.answered(at.service, &image, answer.await);
    findings.warnings.extend(crate::notices::unavailable(&findings.searches, language, |_| true));
    findings
}

/// With nothing found, the reply is `{}`.
fn members<'a>(body: &'a Value, name: &str) -> Answer<&'a [Value]> {
    let is_bare = body.as_object().is_some_and(|body| body.keys().all(|key| key == "nextPageToken"));
    list_or_none(&body[name], is_bare)
}

fn reviews(ask: &Ask, claim: &Value) -> Vec<Document> {
    let document = |published: &Value| {
        let review = Review {
            claim: label(&claim["text"])?,
            rating: label(&published["textualRating"])?,
            claimant: label(&claim["claimant"]),
            claimed_on: date(&claim["claimDate"]),
        };
        let title = label(&published["title"]).unwrap_or_default();
        let hit = Hit {
            url: text(&published["url"]).into(),
            text: title.clone(),
            title,
            date: date(&published["reviewDate"]),
            publisher: label(&published["publisher"]["name"]),
            review: Some(review),
        };
        let mut document = ask.document(Channel::FactChecks, hit)?;
        document.source.language =
            text(&published["languageCode"]).parse().unwrap_or(document.source.language);
        Some(document)
    };
    claim["claimReview"].as_array().into_iter().flatten().filter_map(document).collect()
}
