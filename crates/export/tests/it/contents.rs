//! What each export says, and in which order.

use assize_export::{Edition, Format, claim_review, preview, render};
use assize_record::*;
use serde_json::{Value, json};

use crate::samples::*;

const LONG: [Format; 3] = [Format::Markdown, Format::Html, Format::Pdf];

#[test]
fn a_report_leads_with_alerts_the_verdict_and_the_strongest_on_each_side() {
    let mut report = report();
    report.alerts = vec![Alert { kind: AlertKind::Scam, message: "Send no money.".into() }];
    for format in LONG {
        let text = seen(&report, &noted("We rang the council."), format);
        let head = [
            "Scam warning",
            "Send no money.",
            "false",
            CLAIM,
            "Strongest against",
            AGAINST,
            "in favour",
            FOR,
        ];
        let rest =
            ["the report's owner", "We rang the council.", "not the court's", "Look for the date.", WEAKER];
        assert_in_order(&text, &[&head[..], &rest].concat());
        assert_in_order(&text, &["Automated check · 1 June 2026", AGAINST]);
        assert!(!text.contains("you called it"), "{format}");
    }
}

#[test]
fn an_italian_report_is_in_italian() {
    let mut report = Report { language: Language::IT, ..report() };
    report.claims[0].text = "Però la città è più antica.".into();
    for format in LONG {
        let text = seen(&report, &Edition::default(), format);
        assert_in_order(
            &text,
            &["falso", "Però la città è più antica.", "La prova più forte contro", "«The bridge"],
        );
        assert!(text.contains("1 giugno 2026") && !text.contains("strongest"), "{text}");
    }
}

#[test]
fn the_decisive_exhibit_leads_unless_it_is_satire() {
    let mut report = report();
    report.claims[0].decisive_exhibits = vec![ExhibitId(1)];
    assert_in_order(&seen(&report, &Edition::default(), Format::Markdown), &[WEAKER, FOR, AGAINST]);
    report.claims[0].exhibits[0].source.kind = SourceKind::Satire;
    assert_in_order(&seen(&report, &Edition::default(), Format::Markdown), &[AGAINST, FOR, WEAKER, "satire"]);
}

#[test]
fn several_claims_are_listed_first_and_only_verdicts_are_reviewed() {
    let mut report = report();
    let other = |id, text: &str, verdict, status| ClaimReport {
        id: ClaimId(id),
        text: text.into(),
        verdict,
        status,
        score: None,
        exhibits: Vec::new(),
        ..report.claims[0].clone()
    };
    let unknown = other(2, "It is blue.", Some(Verdict::Unverifiable), Status::Decided);
    let failed = other(3, "It is long.", None, Status::Failed);
    report.claims = vec![unknown, report.claims[0].clone(), failed];
    for format in LONG {
        let text = seen(&report, &Edition::default(), format);
        assert_in_order(
            &text,
            &[
                "3 claims",
                "1 unverifiable, 1 false, 1 could not check",
                "It is blue.",
                CLAIM,
                "It is long.",
                AGAINST,
            ],
        );
    }
    assert_eq!(preview(&report).title, format!("False: {CLAIM}"));
    let reviews: Vec<Value> =
        serde_json::from_str(&claim_review(&report, &Edition::default()).unwrap()).unwrap();
    let ratings: Vec<_> = reviews.iter().map(|review| review["reviewRating"].get("ratingValue")).collect();
    assert_eq!(ratings, [None, Some(&json!(1))]);
}

#[test]
fn a_claim_review_says_that_it_is_automated() {
    let edition = Edition { url: Some("https://example.org/r/1".into()), ..noted("Mine.") };
    let review: Value = serde_json::from_str(&claim_review(&report(), &edition).unwrap()).unwrap();
    let expected = json!({
        "/@type": "ClaimReview", "/claimReviewed": CLAIM, "/reviewRating/alternateName": "False",
        "/datePublished": "2026-06-01", "/author/name": "Assize (automated)", "/url": "https://example.org/r/1",
        "/citation/0/text": AGAINST, "/citation/1/text": FOR, "/comment/text": "Mine.",
    });
    for (at, value) in expected.as_object().unwrap() {
        assert_eq!(review.pointer(at), Some(value), "{at}");
    }
}

#[test]
fn an_answer_has_every_format_but_claim_review() {
    let report = answered().report;
    for format in LONG {
        assert_in_order(&seen(&report, &Edition::default(), format), &["When did", AGAINST, "contested"]);
    }
    assert_in_order(&seen(&report, &Edition::default(), Format::Png), &["When did the bridge open", "1929"]);
    assert_eq!(
        render(&report, &Edition::default(), Format::ClaimReview).unwrap_err().code,
        ErrorCode::Validation
    );
}

#[test]
fn a_long_pdf_loses_no_word_and_is_the_same_each_time() {
    let mut report = report();
    let words: Vec<String> = (0..1500).map(|number| format!("parola{number}è")).collect();
    report.claims[0].exhibits[1].quote = words.join(" ");
    report.claims[0].text = "Ж".repeat(300);
    let text = text(&report, &Edition::default(), Format::Pdf);
    assert_in_order(&text, &words.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(text.matches('Ж').count(), 300);
    assert!(text.contains(" 3 / "), "{text}");
    let pdf = || render(&report, &Edition::default(), Format::Pdf).unwrap();
    assert!(pdf() == pdf());
}
