//! Asks Crossref whether the papers that were found still stand.

use std::{collections::HashMap, sync::LazyLock, time::Duration};

use assize_record::{Caution, Channel, Document, Language, SourceKind, Warning};
use assize_text::pattern;
use percent_encoding::percent_decode_str;
use regex::Regex;
use serde_json::Value;
use tokio::{sync::Mutex, time::timeout};
use url::Url;

use super::{
    Answer, Endpoint, Failure,
    endpoint::{list, object, text},
};

const TIME: Duration = Duration::from_secs(10);

static DOI: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"/(10\.\d{4,9}/.+?)(?:/(?:full|abstract|pdf|epdf)|\.pdf)?/?$"));

/// Where a reader opens the paper with this DOI.
pub(super) fn doi_address(doi: &str) -> Option<String> {
    let mut url = Url::parse("https://doi.org").ok().filter(|_| doi.starts_with("10."))?;
    url.set_path(&doi.to_lowercase().replace('%', "%25"));
    Some(url.into())
}

/// The DOI in the address of a paper or of a journal's page.
fn doi_of(document: &Document) -> Option<String> {
    let source = &document.source;
    let url = Url::parse(source.url.as_deref()?).ok()?;
    let path = percent_decode_str(url.path()).decode_utf8_lossy().to_lowercase();
    let is_paper = source.channel == Channel::Papers || source.kind == SourceKind::Journal;
    Some(DOI.captures(&path).filter(|_| is_paper && source.is_factual())?[1].to_owned())
}

/// A correction is no reason to distrust a paper.
fn caution(notice: &Value) -> Option<Caution> {
    match &*text(&notice["type"]).to_lowercase().replace('-', "_") {
        "retraction" | "withdrawal" | "removal" => Some(Caution::Retracted),
        "expression_of_concern" | "partial_retraction" => Some(Caution::Questioned),
        _ => None,
    }
}

/// The notices on a paper's own record. A DOI that Crossref does not know may be another registry's.
pub(super) async fn notices(at: &Endpoint, doi: &str) -> Answer<Vec<Caution>> {
    let mut url = at.url("/works")?;
    url.path_segments_mut().map_err(|()| Failure::BadAddress)?.extend(doi.split('/'));
    let read = |reply: &_| {
        let body = object(reply)?;
        let work = body["message"].as_object().ok_or(Failure::Unreadable)?;
        Ok(work
            .get("updated-by")
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(caution)
            .collect())
    };
    Ok(at.look_up(at.net.get(url, assize_net::Trust::Configured), read).await?.unwrap_or_default())
}

/// A paper's own record can miss its retraction, so the notices are also asked whom they retract.
async fn retracted(at: &Endpoint, dois: &[String]) -> Answer<Vec<String>> {
    let filters: String =
        dois.iter().filter(|doi| !doi.contains(',')).map(|doi| format!("updates:{doi},")).collect();
    if filters.is_empty() {
        return Ok(Vec::new());
    }
    let request = at.get("/works")?.query("filter", filters + "update-type:retraction");
    let read = |reply: &_| {
        let body = object(reply)?;
        let updates =
            list(&body["message"]["items"])?.iter().filter_map(|notice| notice["update-to"].as_array());
        let retractions = updates.flatten().filter(|update| caution(update) == Some(Caution::Retracted));
        Ok(retractions.map(|update| text(&update["DOI"]).to_lowercase()).collect())
    };
    Ok(at.look_up(request, read).await?.unwrap_or_default())
}

/// Marks the papers that were retracted or questioned. Crossref serves one request at a time: hence `turn`.
pub(super) async fn mark(
    at: &Endpoint,
    turn: &Mutex<()>,
    documents: &mut [Document],
    language: Language,
) -> Option<Warning> {
    let dois: Vec<String> = documents.iter().filter_map(doi_of).collect();
    if dois.is_empty() {
        return None;
    }
    let mut found: HashMap<String, Vec<Caution>> = HashMap::new();
    let asking = async {
        let _turn = turn.lock().await;
        let in_reverse = retracted(at, &dois).await;
        found.extend(in_reverse.iter().flatten().map(|doi| (doi.clone(), vec![Caution::Retracted])));
        for doi in &dois {
            let more = notices(at, doi).await?;
            found.entry(doi.clone()).or_default().extend(more);
        }
        in_reverse.map(drop)
    };
    let outcome = timeout(TIME, asking).await.unwrap_or(Err(Failure::Late));
    for document in documents {
        // `Retracted` sorts before `Questioned`.
        let gravest = doi_of(document).and_then(|doi| found.get(&doi)?.iter().min().copied());
        document.source.cautions.extend(gravest);
    }
    let cause = outcome.err()?.words(at.service, language);
    let message = language.pick(
        format!("Some papers were not checked for retraction, because Crossref could not be asked: {cause}."),
        format!("Non è stato verificato se alcuni articoli scientifici siano stati ritirati, perché non è stato possibile consultare Crossref: {cause}."),
    );
    Some(Warning::new("RETRACTIONS_UNCHECKED", message))
}
