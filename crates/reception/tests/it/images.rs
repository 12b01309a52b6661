//! Reverse search, Fact Check's image search, and vision models.

use assize_chat::Chat;
use assize_reception::{Input, Received, Reception, Vision};
use assize_record::{ErrorCode, Language};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::support::{PHOTO, Server, codes};

const ANNOTATE: &str = "/v1/images:annotate";
const IMAGE_SEARCH: &str = "/v1alpha1/claims:imageSearch";

/// The photo from its address, on a machine without Tesseract.
async fn photo(server: &Server, mut reception: Reception) -> Received {
    reception.settings.ocr.program = "no-such-tesseract".into();
    reception.read(Input::named(&server.answer("/a.jpg", 200, PHOTO))).await.unwrap()
}

/// The pages and the fact-checks found, and the warnings about the searches.
async fn searched(status: u16, pages: Value, checks: Value) -> (Value, Value, Vec<String>, Server) {
    let server = Server::start().await;
    server.answer(ANNOTATE, status, pages.to_string());
    server.answer(IMAGE_SEARCH, status, checks.to_string());
    let mut read = photo(&server, server.reception()).await;
    assert_eq!(server.asked().len(), 1);
    assert!(server.reception().search_image(&mut read).await);
    let warnings = read.warnings(Language::EN).into_iter().skip(1).map(|warning| warning.message).collect();
    let image = read.provenance.image.unwrap();
    (json!(image.web_matches), json!(image.fact_checks), warnings, server)
}

#[tokio::test]
async fn a_search_gives_pages_and_fact_checks_and_sends_no_metadata() {
    let page =
        json!({"url": "https://example.org/a", "pageTitle": "The <b>flood</b>", "fullMatchingImages": [{}]});
    let listed = json!({"pagesWithMatchingImages": [page, {"url": "javascript:alert(1)"}]});
    let review = json!({"url": "https://example.org/check", "textualRating": "Miscaptioned", "publisher": {"name": "Checkers"}});
    let claim = json!({"text": "It shows Westmere.", "claimReview": [review]});
    let (pages, checks, warnings, server) = searched(
        200,
        json!({"responses": [{"webDetection": listed}]}),
        json!({"results": [{"claim": claim}]}),
    )
    .await;
    assert_eq!(pages, json!([{"url": "https://example.org/a", "title": "The flood", "partial": false}]));
    assert_eq!(
        json!([checks[0]["rating"], checks[0]["publisher"], warnings]),
        json!(["Miscaptioned", "Checkers", []])
    );

    let (_, headers, body) = server.asked().into_iter().find(|(path, ..)| path == ANNOTATE).unwrap();
    let body: Value = serde_json::from_slice(&body).unwrap();
    let sent = STANDARD.decode(body["requests"][0]["image"]["content"].as_str().unwrap()).unwrap();
    let picture = assize_pictures::examine(&sent, "sent").unwrap();
    assert_eq!((picture.width, picture.exif), (160, None));
    assert_eq!(headers["x-goog-api-key"], "secret-key");
}

#[tokio::test]
async fn a_search_that_failed_is_not_one_that_found_nothing() {
    let (pages, checks, warnings, _) = searched(200, json!({"responses": [{}]}), json!({})).await;
    assert_eq!(json!([pages, checks, warnings]), json!([[], [], []]));

    let error = json!({"error": {"code": 7, "message": "secret-key is not valid"}});
    for (status, body) in [(200, json!({"responses": [error]})), (403, error.clone()), (429, error.clone())] {
        let (pages, checks, warnings, _) = searched(status, body, error.clone()).await;
        assert!(pages.is_null() && checks.is_null() && warnings.len() == 2, "{status}: {warnings:?}");
        assert!(!warnings.concat().contains("secret-key"));
    }
}

#[tokio::test]
async fn a_vision_model_reads_in_place_of_tesseract_which_takes_over_if_it_fails() {
    let server = Server::start().await;
    let read = async |status, words: &str| {
        let reply =
            json!({"model": "eye", "choices": [{"message": {"content": words}, "finish_reason": "stop"}]});
        server.answer("/v1/chat/completions", status, reply.to_string());
        let settings =
            json!({"retries": 0, "providers": {"mine": {"base_url": format!("{}/v1", server.origin)}}});
        let reception = server.reception();
        let chat = Chat::new(serde_json::from_value(settings).unwrap(), reception.net.clone()).unwrap();
        photo(
            &server,
            Reception { vision: Some(Vision { chat, model: "mine:eye".parse().unwrap() }), ..reception },
        )
        .await
    };
    let post = read(200, "Jo Doe @jo · 2h\nI saw it sink.\n4 Likes").await;
    assert_eq!((&*post.texts[0].text, post.speaker.as_deref()), ("I saw it sink.", Some("Jo Doe")));
    assert_eq!(codes(&post), ["READ_BY_MODEL", "SCREENSHOT_UNVERIFIED"]);
    assert_eq!(post.provenance.image.unwrap().read_by.as_deref(), Some("mine:eye"));
    assert_eq!(codes(&read(200, "NO_TEXT.").await), ["NO_TEXT_IN_IMAGE"]);

    let failed = read(500, "").await;
    assert_eq!(codes(&failed), ["OCR_UNAVAILABLE", "VISION_FAILED"]);
    assert_eq!(failed.wordless("a", "").code, ErrorCode::Config);
}
