use assize_documents::{Texts, review};
use assize_record::Medium;
use jiff::civil::date;

const CHECK: &str = r#"{"@type": "ClaimReview", "url": "https://example.org/bats", "claimReviewed": "Bats are blind, mostly", "datePublished": "2024-03-05", "author": {"@type": "Organization", "name": "Checkers"}, "reviewRating": {"ratingValue": 1, "alternateName": "False"}}"#;

fn read(source: &str) -> Texts {
    review::collection(source, "checks").expect(source).unwrap()
}

#[test]
fn every_layout_gives_the_same_fact_check() {
    let clean = read(CHECK);
    let text = &clean.texts[0];
    assert_eq!(text.reviews[0].statement(), "Claim reviewed: Bats are blind, mostly\nRating: False");
    assert_eq!((text.medium, text.date), (Medium::FactCheck, Some(date(2024, 3, 5))));
    assert_eq!((text.text.as_str(), text.publisher.as_deref()), ("Bats are blind, mostly", Some("Checkers")));
    let row = "\"Bats are blind, mostly\",False,https://example.org/bats,2024-03-05,Checkers";
    let referring = CHECK.replace(r#"{"@type": "Organization", "name": "Checkers"}"#, r##"{"@id": "#us"}"##);
    for source in [
        format!("[{CHECK}]"),
format!("```json\n{CHECK}\n```\n"),
        format!(r##"{{"@graph": [{referring}, {{"@id": "#us", "name": "Checkers"}}]}}"##),
        format!(r#"{{"@type": "DataFeed", "dataFeedElement": [{{"@type": "DataFeedItem", "item": [{CHECK}]}}]}}"#),
        r#"{"claims": [{"text": "Bats are blind, mostly", "claimReview": [{"publisher": {"name": "Checkers"},
            "url": "https://example.org/bats", "reviewDate": "2024-03-05T00:00:00Z", "textualRating": "False"}]}]}"#.to_owned(),
        format!("Our checks\n\nClaim, Verdict ,URL,Date,Publisher\n{row}\n"),
        "Affermazione;Verdetto;Link;Data;Testata\nBats are blind, mostly;False;https://example.org/bats;5 marzo 2024;Checkers".to_owned(),
        format!(
            ",claimReview_claimReviewed,rating_alternateName,claimReview_url,creativeWork_datePublished,\
             claimReview_author_name,claimReview_datePublished,creativeWork_author_name\n0,{row},2024-03-01,A Reporter"
        ),
    ] {
        assert_eq!(read(&source), clean, "{source}");
    }
}

#[test]
fn ids_are_distinct_and_outlast_edits_to_the_file() {
    let other = CHECK.replace("blind", "deaf");
    let both = read(&format!("{other}\n{{broken\n{CHECK}\n{CHECK}\n"));
    assert_eq!(both.texts.len(), 2);
    assert_ne!(both.texts[0].id, both.texts[1].id);
    assert_eq!(both.texts[1].id, read(CHECK).texts[0].id);
    assert!(both.warnings[0].message.starts_with("Line 2 of checks is not valid JSON"));
    assert!(both.warnings[1].message.contains("repeat"));
    let given = read("id,claim,rating\n7,A,True\n8,B,True\n8,C,True");
    assert_eq!(given.texts[0].id.as_deref(), Some("7"));
    assert_ne!(given.texts[1].id, given.texts[2].id);
}

#[test]
fn a_review_that_a_program_wrote_is_no_fact_check() {
    let mark = r#""digitalSourceType": "https://schema.org/TrainedAlgorithmicMediaDigitalSource", "url""#;
    let found = read(&format!("{}\n{CHECK}", CHECK.replace("blind", "deaf").replace("\"url\"", mark)));
    assert_eq!(found.texts.len(), 1);
    assert!(found.warnings[0].message.contains("marked as automated"), "{:?}", found.warnings);
}

#[test]
fn a_rating_is_never_tied_to_the_wrong_words() {
    let found = read(
        "claim,rating,title,body\n,False,\"No, bats are not blind\",They see.\nOwls see,,,\nYes, true,False,T,B",
    );
    assert_eq!((found.texts.len(), found.texts[0].reviews.len()), (1, 0));
    let messages: Vec<_> = found.warnings.iter().map(|warning| warning.message.as_str()).collect();
    assert!(messages[0].contains("Row 3 of checks has no rating"), "{messages:?}");
    assert!(messages[1].contains("Row 4 of checks has more cells"), "{messages:?}");
    assert!(messages[2].contains("kept as articles"), "{messages:?}");
    let scored = read(&CHECK.replace(r#""alternateName": "False""#, r#""bestRating": "5""#));
    assert_eq!(scored.texts[0].reviews[0].rating, "1 on a scale from 1 to 5");
}

#[test]
fn other_files_are_no_collection() {
    for source in [
        r#"{"text": "ClaimReview has a \"claimReviewed\" field."}"#,
        "id,claim\n1,Bats see.",
        "# Files\n\n- `a.csv` has the fields: id, claim, rating, url\n- `b.csv` has 54 rows",
        "Claim, verdict, appeal.\nSo goes a trial.",
        "# Notes\n\n| Claim | Verdict |\n|---|---|\n| Bats see | True |",
    ] {
        assert!(review::collection(source, "notes").is_none(), "{source}");
    }
    assert!(
        review::collection("claim,rating\n", "checks")
            .unwrap()
            .unwrap_err()
            .message
            .contains("no fact-check")
    );
}
