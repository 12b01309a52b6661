//! Reranking with the real model, which is downloaded if it is not in the cache.

use assize_record::ErrorCode;
use serde_json::json;

use crate::support::{Shelf, no_models, real_models};

#[tokio::test]
async fn the_answer_beats_a_better_match_by_words() {
    let answer = "About 3.7 million inhabitants live in Berlin.";
    let shelf = Shelf::holding(&[
        json!({"id": "words", "text": "Many people play live music, and many people love Berlin techno."}),
        json!({"id": "answer", "text": answer}),
        json!({"id": "other", "text": "Owls hunt at night."}),
    ])
    .await;
    let (models, text) = (real_models(), "How many people live in Berlin?");
    assert_eq!(shelf.find(text).await, ["words", "answer"]);

    let (hits, _) = shelf.library.hits(&models, text, 1).await.unwrap();
    assert_eq!((hits.len(), &*hits[0].id, &*hits[0].snippet), (1, "answer", answer));
}

#[tokio::test]
async fn with_nothing_to_rank_no_model_is_needed() {
    let shelf = Shelf::new().await;
    let absent = no_models(&shelf);
    assert_eq!(shelf.library.hits(&absent, "owls", 5).await.unwrap(), (vec![], vec![]));
    assert_eq!(shelf.library.hits(&absent, " ", 5).await.unwrap_err().code, ErrorCode::Validation);
}

#[tokio::test]
async fn copies_with_other_quotation_marks_score_alike() {
    let copies =
        [("a", "'Owls hunt,' she said."), ("b", "“Owls hunt,” she said."), ("c", "She fed the owls.")];
    let shelf = Shelf::holding(&copies.map(|(id, text)| json!({"id": id, "text": text}))).await;
    let (hits, _) = shelf.library.hits(&real_models(), "do owls hunt", 3).await.unwrap();
    assert!(hits[0].score == hits[1].score && hits[1].score > hits[2].score, "{hits:?}");
}
