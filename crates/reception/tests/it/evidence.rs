//! Files and addresses as the evidence of one case.

use assize_record::{Document, ErrorCode, Language, Result, Tier, Warning};
use serde_json::json;
use tempfile::TempDir;

use crate::support::{PHOTO, Server};

async fn from_files(files: &[(&str, &[u8])], name: &str) -> Result<(Vec<Document>, Vec<Warning>)> {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, content)| std::fs::write(folder.path().join(name), content).unwrap());
    let mut reception = Server::start().await.reception();
    reception.sources.library_tier = Tier::PRESS;
    reception.documents(folder.path().join(name).to_str().unwrap(), Language::EN).await
}

#[tokio::test]
async fn files_are_the_users_own_documents_unless_they_come_from_an_impostor() {
    let rows = br#"{"id": "a", "text": "Owls."}
                   {"text": "Hawks.", "url": "https://reuters.com.example.org/a"}"#;
    let files: [(_, &[u8]); 3] = [("a.jsonl", rows), ("empty.txt", b""), ("photo.jpg", PHOTO)];
    let (documents, warnings) = from_files(&files, "").await.unwrap();
    let tiers: Vec<_> =
        documents.iter().map(|document| (document.source.tier, document.source.supplied)).collect();
    assert_eq!((tiers, &*documents[0].source.id), (vec![(Tier::PRESS, true), (Tier::UNKNOWN, true)], "a"));
    assert_eq!(warnings.iter().map(|warning| &warning.code).collect::<Vec<_>>(), ["FILE_SKIPPED"; 2]);
}

#[tokio::test]
async fn what_holds_no_evidence_is_an_error() {
    assert_eq!(from_files(&[], "missing.txt").await.unwrap_err().code, ErrorCode::NotFound);
    for name in ["empty.txt", ""] {
        assert!(from_files(&[("empty.txt", b"")], name).await.unwrap_err().message.contains("is empty"));
    }
    let archive = from_files(&[("wiki.zim", b"ZIM\x04\x05\0\0\0")], "wiki.zim").await;
    assert!(archive.unwrap_err().message.contains("library add"));
}

#[tokio::test]
async fn a_fetched_page_is_rated_by_its_server_and_not_by_what_it_claims() {
    let server = Server::start().await;
    let load = async |url: &str| server.reception().documents(url, Language::EN).await;
    let url = server.answer("/a.jsonl", 200, r#"{"text": "Owls.", "url": "https://www.cdc.gov/a"}"#);
    let source = load(&url).await.unwrap().0.remove(0).source;
    assert_eq!((source.tier, source.supplied, source.url), (Tier::UNKNOWN, false, Some(url)));
    assert_eq!(load(&server.answer("/gone", 404, "")).await.unwrap_err().code, ErrorCode::NotFound);
}

#[tokio::test]
async fn a_fact_check_opens_with_what_it_rates() {
    let review = |claim| json!({"@type": "ClaimReview", "claimReviewed": claim, "reviewRating": {"alternateName": "False"}});
    let markup = json!([review("Owls bark."), review("Hawks purr.")]);
    let page = format!(
        "<html><script type=\"application/ld+json\">{markup}</script><p>We asked a keeper.</p></html>"
    );
    let (documents, _) = from_files(&[("a.html", page.as_bytes())], "a.html").await.unwrap();
    let texts: Vec<_> = documents.iter().map(|document| &*document.text).collect();
    let rated = |claim| format!("Claim reviewed: {claim}\nRating: False");
    assert_eq!(texts, [rated("Owls bark.") + "\n\nWe asked a keeper.", rated("Hawks purr.")]);
    assert_eq!(documents[1].source.review.as_ref().unwrap().claim, "Hawks purr.");
    assert_eq!(documents[1].source.sha256, assize_record::sha256_hex(texts[1]));
}
