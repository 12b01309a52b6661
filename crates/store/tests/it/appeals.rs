//! Verdicts, second trials and decisions: what stands, what is due, and what a withdrawal leaves.

use assize_store::{
    Store, StoredCase, StoredReport,
    appeals::{StoredDecision, StoredRetrial, StoredRevision, StoredVerdict},
};

use crate::database::{Database, on_both};

fn verdict(revision: i64, verdict: &str, earlier: Option<&str>) -> StoredVerdict {
    StoredVerdict {
        report_id: "r".into(),
        claim: 1,
        revision,
        trial_id: "t".into(),
        verdict: verdict.into(),
        earlier: earlier.map(Into::into),
        confidence: Some(80),
        is_high_harm: true,
        cause: "appeal".into(),
        ..StoredVerdict::default()
    }
}

fn appeal() -> StoredRetrial {
    let (person, papers) = (Some("ada".into()), Some("quenzibar".into()));
    StoredRetrial {
        id: "a".into(),
        is_appeal: true,
        report_id: "r".into(),
        claim: 1,
        filed_at: 5,
        person,
        papers,
        ..Default::default()
    }
}

async fn published(database: &Database) -> Store {
    let store = database.open().await;
    let mut change = store.add_case(StoredCase::default()).await.unwrap();
    change
        .publish(&StoredReport { id: "r".into(), revision: 1, ..StoredReport::default() }, "[]")
        .await
        .unwrap();
    change.put_verdict(&verdict(1, "true", None)).await.unwrap();
    change.add_verdict_claim("r", 1, "quenzibar", "en").await.unwrap();
    change.add_retrial(&appeal()).await.unwrap();
    change.commit().await.unwrap();
    store
}

async fn a_correction_stands_and_outlasts_the_words_of_its_report(database: Database) {
    let store = published(&database).await;
    let mut update = store.update().await.unwrap();
    let revision = StoredRevision { revision: 2, body: "quenzibar".into(), replay: "[]".into() };
    update.add_revision("r", &revision, 9).await.unwrap();
    update.put_verdict(&verdict(2, "false", Some("true"))).await.unwrap();
    update
        .put_verdict(&StoredVerdict { confidence: None, ..verdict(2, "false", Some("true")) })
        .await
        .unwrap();
    assert_eq!(update.revision_up_to("r", i64::MAX).await.unwrap(), Some(revision));
    let words = Some(("quenzibar".into(), "en".into()));
    let standing = [StoredVerdict { confidence: None, words, ..verdict(2, "false", Some("true")) }];
    assert_eq!(update.standing_verdicts("r").await.unwrap(), standing);
    assert_eq!(update.standing_corrections().await.unwrap(), standing);
    assert_eq!(update.corrections_of_trial("t").await.unwrap(), standing);
    assert_eq!(update.latest_verdicts(0, 9).await.unwrap(), standing);
    let words = Some("quenzibar".to_owned());
    update
        .end_retrial(&StoredRetrial { ended_at: Some(9), result: words.clone(), ..appeal() })
        .await
        .unwrap();
    let decision =
        StoredDecision { number: 1, report_id: "r".into(), reasons: words, ..StoredDecision::default() };
    update.add_review_decision(&decision).await.unwrap();
    update.commit().await.unwrap();

    store.withdraw("r", 10).await.unwrap();
    assert!(!database.holds("quenzibar").await);
    let mut reader = store.read().await.unwrap();
    assert!(reader.standing_verdict("r", 1).await.unwrap().unwrap().is_withdrawn);
    assert_eq!(reader.standing_corrections().await.unwrap(), []);
    assert_eq!(reader.latest_corrections(0, 9).await.unwrap().len(), 1);
    assert_eq!(reader.verdict_counts().await.unwrap(), [("false".into(), 1)]);
    assert_eq!(reader.correction_counts().await.unwrap(), [("appeal".into(), 1)]);
    assert_eq!(reader.review_decisions(2, 9).await.unwrap(), [StoredDecision { reasons: None, ..decision }]);
}

async fn a_retrial_is_woken_and_resumed_until_it_ends(database: Database) {
    let store = published(&database).await;
    let mut update = store.update().await.unwrap();
    update.begin_retrial("a", false).await.unwrap();
    update.add_retrial(&appeal()).await.unwrap();
    for (now, due) in [(10, 1), (29, 0), (30, 1)] {
        assert_eq!(update.retrials_to_wake(now, now + 20).await.unwrap().len(), due);
    }
    assert_eq!(
        (update.open_retrials().await.unwrap(), update.open_appeals().await.unwrap()),
        (vec!["a".into()], 1)
    );
    update.begin_retrial("a", true).await.unwrap();
    assert_eq!(
        update.retrial("a").await.unwrap(),
        Some(StoredRetrial { status: "hearing".into(), attempts: 1, ..appeal() })
    );
    assert_eq!(update.appeal_times("ada", 4).await.unwrap(), [5]);
    assert_eq!(update.appeal_counts().await.unwrap(), [("hearing".into(), 1)]);
    assert!(update.is_trial_contested("t").await.unwrap() && !update.is_trial_contested("u").await.unwrap());
    update.end_retrial(&StoredRetrial { ended_at: Some(35), ..appeal() }).await.unwrap();
    assert!(!update.is_trial_contested("t").await.unwrap());
    update.begin_retrial("a", true).await.unwrap();
    assert_eq!(update.retrial("a").await.unwrap().unwrap().attempts, 1);
    assert!(
        update.retrials_to_wake(99, 100).await.unwrap().is_empty()
            && update.open_retrials().await.unwrap().is_empty()
    );
    assert_eq!(update.latest_appeals(0, 9).await.unwrap(), update.appeals_against("r").await.unwrap());
}

async fn a_matter_waits_until_it_is_decided(database: Database) {
    let store = published(&database).await;
    let mut update = store.update().await.unwrap();
    let referred = StoredRetrial { ended_at: Some(9), outcome: Some("referred".into()), ..appeal() };
    update.end_retrial(&referred).await.unwrap();
    for (below, report, count) in [(95, None, 1), (95, Some("r"), 1), (95, Some("s"), 0), (80, None, 0)] {
        assert_eq!(update.unreviewed_verdicts(below, report).await.unwrap().len(), count);
    }
    assert_eq!(update.referred_appeals().await.unwrap().len(), 1);
    let decision = StoredDecision { number: 1, review: "appeal.a".into(), ..Default::default() };
    update.add_review_decision(&decision).await.unwrap();
    assert_eq!(update.referred_appeals().await.unwrap(), []);
    let by_vote = StoredVerdict { confidence: None, ..verdict(2, "false", Some("true")) };
    for (is_reviewed, count) in [(false, 1), (true, 0)] {
        update.put_verdict(&StoredVerdict { is_reviewed, ..by_vote.clone() }).await.unwrap();
        assert_eq!(update.unreviewed_verdicts(95, None).await.unwrap().len(), count);
    }
    for topics in [&["law"][..], &["science", "health", "health"]] {
        update.set_reviewer_topics("ada", topics).await.unwrap();
    }
    assert_eq!(update.reviewer_topics("ada").await.unwrap(), ["health", "science"]);
    assert_eq!(update.reviewers().await.unwrap(), []);
}

on_both!(
    a_correction_stands_and_outlasts_the_words_of_its_report,
    a_retrial_is_woken_and_resumed_until_it_ends,
    a_matter_waits_until_it_is_decided,
);
