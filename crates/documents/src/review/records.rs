//! Fact-checks in JSON or JSON Lines.

use serde_json::Value;

use super::{
    Entry, Found,
    schema::{self, Graph, words},
};
use crate::{Text, json};

/// None if the records are no fact-checks, or are mostly ordinary documents.
pub(super) fn read(source: &str, found: &mut Found) -> Option<()> {
    if !source.contains("claimReview") && !source.contains("ClaimReview") {
        return None;
    }
    let source = json::without_nan(source.to_owned());
    let (mut seen, mut documents) = (0, 0);
    // References reach across a `@graph`, so that stays one record.
    for (index, record) in
        json::records(&source, &["@graph", "claimReviewed", "claimReview"]).into_iter().enumerate()
    {
        let place =
            if record.listed { format!("Item {}", index + 1) } else { format!("Line {}", record.line) };
        let value = record.fault.map_or_else(
            || serde_json::from_str(&source[record.range]).map_err(|error| error.to_string()),
            Err,
        );
        let entries = match value {
            Ok(value) => {
                let entries = entries(&value);
                documents += usize::from(entries.is_empty() && Text::from_json(&value).is_ok());
                entries
            }
            Err(fault) => {
                found.skipped.push((place, format!("is not valid JSON ({fault})")));
                continue;
            }
        };
        let count = entries.len();
        if count == 0 {
            found.skipped.push((place.clone(), "holds no ClaimReview".to_owned()));
        }
        for entry in entries {
            seen += 1;
            found.add(if count == 1 { place.clone() } else { format!("Fact-check {seen}") }, entry);
        }
    }
    // A file that is cut short has no whole record, and still is a collection.
    (seen > documents
        || (documents == 0 && source.contains("\"claimReviewed\"") && !found.skipped.is_empty()))
    .then_some(())
}

fn entries(record: &Value) -> Vec<Entry> {
    let graph = Graph::of(std::slice::from_ref(record));
    let mut entries: Vec<_> =
        graph.of_kind(&["ClaimReview"]).map(|node| schema::entry(node, &graph)).collect();
    if entries.is_empty() && record.get("claimReviewed").is_some() {
        entries.push(schema::entry(record, &graph));
    }
    if entries.is_empty() {
        let claims = record["claims"].as_array().map_or(std::slice::from_ref(record), Vec::as_slice);
        entries.extend(claims.iter().flat_map(searched));
    }
    entries
}

/// The reviews of one claim in an answer of Google's Fact Check API.
fn searched(claim: &Value) -> impl Iterator<Item = Entry> {
    claim["claimReview"].as_array().into_iter().flatten().map(|review| Entry {
        claim: words(&claim["text"]),
        rating: words(&review["textualRating"]),
        claimant: words(&claim["claimant"]),
        claimed_on: words(&claim["claimDate"]),
        url: words(&review["url"]),
        title: words(&review["title"]),
        date: words(&review["reviewDate"]),
        publisher: words(&review["publisher"]["name"]).or_else(|| words(&review["publisher"]["site"])),
        language: words(&review["languageCode"]),
        ..Entry::default()
    })
}
