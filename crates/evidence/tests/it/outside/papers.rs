//! Preprints and retractions.

use assize_evidence::{Findings, Service};
use assize_record::{Caution, Topic};
use serde_json::json;

use super::{Server, about, reply};
use crate::support::codes;

async fn found(crossref_is_up: bool) -> Findings {
    let record = |name: &str, index: &str, kind: &str| {
        json!({"source": index, "doi": format!("10.1000/{name}"), "title": name, "abstractText": "Bridges last.",
               "pubTypeList": {"pubType": [kind]}})
    };
    let mut records = ["corrected", "retracted", "missed(1)<2>", "questioned", "unknown"]
        .map(|name| record(name, "MED", "Journal Article"))
        .to_vec();
    records.extend([
        record("flagged", "MED", "Retracted Publication"),
        record("early", "PPR", "Preprint"),
        record("opinion", "MED", "Letter"),
    ]);
    let scholar = json!({"data": [
        {"title": "posted", "abstract": "Bridges last.", "venue": "medRxiv", "publicationTypes": ["JournalArticle"],
         "externalIds": {"DOI": "10.1101/2020.01.01.1", "PubMed": "1"}},
        {"title": "twice", "abstract": "Bridges last.", "venue": "Spans", "externalIds": {"DOI": "10.1000/QUESTIONED"}}]});
    let server = Server::start(move |seen| {
        let notice = |kind| reply(200, json!({"message": {"updated-by": [{"type": kind}]}}));
        match seen.path.trim_start_matches("/crossref/works") {
            path if path.starts_with("/europe_pmc") => reply(200, json!({"resultList": {"result": records}})),
            path if path.starts_with("/semantic_scholar") => reply(200, &scholar),
            _ if !crossref_is_up => reply(403, ""),
            "" if seen.asked.contains("updates:10.1000/missed(1)<2>,") => {
                reply(200, json!({"message": {"items": [{"update-to": [{"DOI": "10.1000/MISSED(1)<2>", "type": "retraction"}]}]}}))
            }
            "/10.1000/corrected" => notice("correction"),
            "/10.1000/retracted" => notice("retraction"),
            "/10.1000/questioned" => notice("expression_of_concern"),
            _ => reply(404, "Resource not found."),
        }
    })
    .await;
    let sources = server.sources(&[Service::EuropePmc, Service::SemanticScholar, Service::Crossref]);
    sources.search(&about(Topic::Health)).await.unwrap()
}

#[tokio::test]
async fn preprints_are_marked_and_retracted_papers_are_named() {
    let found = found(true).await;
    let expected: [(&str, u8, &[Caution]); 9] = [
        ("corrected", 1, &[]),
        ("retracted", 1, &[Caution::Retracted]),
        ("missed(1)<2>", 1, &[Caution::Retracted]),
        ("flagged", 1, &[Caution::Retracted]),
        ("questioned", 2, &[Caution::Questioned]),
        ("unknown", 1, &[]),
        ("early", 3, &[Caution::Preprint]),
        ("posted", 3, &[Caution::Preprint]),
        ("opinion", 3, &[]),
    ];
    assert_eq!(found.documents.len(), expected.len());
    for (name, tier, cautions) in expected {
        let mut sources = found.documents.iter().map(|document| &document.source);
        let source = sources.find(|source| source.title == name || source.id.ends_with(name)).unwrap();
        assert_eq!((u8::from(source.tier), &*source.cautions), (tier, cautions), "{name}");
    }
    assert_eq!(codes(&found.warnings), ["RETRACTED_PAPER"; 3]);
    assert!(found.warnings[0].message.contains("“retracted” (https://doi.org/10.1000/retracted)"));
}

#[tokio::test]
async fn papers_that_could_not_be_checked_are_said_to_be_unchecked() {
    assert_eq!(codes(&found(false).await.warnings), ["RETRACTIONS_UNCHECKED", "RETRACTED_PAPER"]);
}
