//! Collections of published fact-checks: ClaimReview JSON-LD, answers of Google's Fact Check API, and CSV.

mod records;
pub(crate) mod schema;
mod table;

use std::collections::HashMap;

use assize_record::{Error, Medium, Result, Review, Warning};
use assize_text::clip;

use crate::{Text, Texts, parse_date};

/// Past this many skipped records, a file gets a count of the others.
const MAX_WARNINGS: usize = 20;

/// One document for each fact-check, or none if `source` is no such collection.
///
/// Each has one review, unless its record does not say which claim was rated. A headline cannot stand in for
/// that, since it often says the opposite, so such a record is kept as an article with no review.
pub fn collection(source: &str, name: &str) -> Option<Result<Texts>> {
    let mut found = Found::default();
    let opening = source.trim_start();
    let is_fenced = opening.starts_with("```json") && opening.trim_end().ends_with("```");
    if opening.starts_with(['{', '[']) || opening.starts_with("//") || is_fenced {
        records::read(source, &mut found)?;
    } else {
        table::read(source, &mut found)?;
    }
    Some(found.finish(name))
}

/// A fact-check as its record words it.
#[derive(Default)]
struct Entry {
    claim: Option<String>,
    rating: Option<String>,
    claimant: Option<String>,
    claimed_on: Option<String>,
    id: Option<String>,
    url: Option<String>,
    title: Option<String>,
    body: Option<String>,
    date: Option<String>,
    author: Option<String>,
    publisher: Option<String>,
    language: Option<String>,
    /// Whether it says that a program wrote it.
    automated: bool,
}

impl Entry {
    /// The error completes "Row 3 ...".
    fn into_text(self) -> Result<Text, &'static str> {
        // Otherwise a wrong verdict of our own could come back as the proof of itself.
        if self.automated {
            return Err("is marked as automated, and is no evidence");
        }
        let claimed_on = self.claimed_on.as_deref().and_then(parse_date);
        let review = match (self.claim, self.rating) {
            (Some(claim), Some(rating)) => {
                Some(Review { claim, rating, claimant: self.claimant, claimed_on })
            }
            (Some(_), None) if self.body.is_none() => return Err("has no rating"),
            (None, _) if self.body.is_none() => return Err("has no claim"),
            _ => None,
        };
        let claim = || review.as_ref().map(|review| review.claim.clone());
        Ok(Text {
            id: self.id,
            text: self.body.or_else(|| self.title.clone()).or_else(claim).unwrap_or_default(),
            title: self.title,
            url: self.url.filter(|url| url.starts_with("http")),
            date: self.date.as_deref().and_then(parse_date),
            author: self.author,
            publisher: self.publisher,
            language: self.language.and_then(|code| code.parse().ok()),
            medium: Medium::FactCheck,
            reviews: review.into_iter().collect(),
            ..Text::default()
        })
    }
}

#[derive(Default)]
struct Found {
    texts: Vec<Text>,
    /// Where each fact-check stands in `texts`, by the hash of what it says.
    places: HashMap<u64, usize>,
    skipped: Vec<(String, String)>,
    repeated: usize,
    undated: Vec<(String, String)>,
}

impl Found {
    fn add(&mut self, place: String, entry: Entry) {
        let unclear = entry.date.clone().filter(|date| parse_date(date).is_none());
        match entry.into_text() {
            Ok(text) if self.places.contains_key(&hash(&text)) => self.repeated += 1,
            Ok(text) => {
                self.undated.extend(unclear.map(|date| (place, clip(&date, 40))));
                self.places.insert(hash(&text), self.texts.len());
                self.texts.push(text);
            }
            Err(fault) => self.skipped.push((place, fault.to_owned())),
        }
    }

    fn finish(mut self, name: &str) -> Result<Texts> {
        if self.texts.is_empty() {
            let cause = self.skipped.first().map(|(place, fault)| format!(" {place} {fault}."));
            return Err(Error::validation(format!(
                "{name} holds no fact-check that can be read.{} Each needs a claim and a rating.",
                cause.unwrap_or_default()
            )));
        }
        let mut uses = HashMap::new();
        for id in self.texts.iter().filter_map(|text| text.id.clone()) {
            *uses.entry(id).or_insert(0) += 1;
        }
        for (hash, &at) in &self.places {
            let id = &mut self.texts[at].id;
            *id = id.take().filter(|id| uses[id] == 1).or_else(|| Some(format!("check-{hash:016x}")));
        }
        let warnings = self.warnings(name);
        Ok(Texts { texts: self.texts, warnings })
    }

    fn warnings(&self, name: &str) -> Vec<Warning> {
        let skipped = self.skipped.iter().take(MAX_WARNINGS).map(|(place, fault)| {
            Warning::new("RECORD_SKIPPED", format!("{place} of {name} {fault}, so it was skipped."))
        });
        let unrated = self.texts.iter().filter(|text| text.reviews.is_empty()).count();
        let example =
            self.undated.first().map(|(place, date)| format!("{date:?} ({place})")).unwrap_or_default();
        let counts = [
            ("RECORD_SKIPPED", self.skipped.len().saturating_sub(MAX_WARNINGS), "have such faults too, so they were skipped".to_owned()),
            ("RECORD_SKIPPED", self.repeated, "repeat an earlier one, so they were skipped".to_owned()),
            ("REVIEW_INCOMPLETE", unrated, "lack the claim or its rating, so they were kept as articles, which decide no claim by themselves".to_owned()),
            ("DATE_UNCLEAR", self.undated.len(), format!("have an unclear date such as {example}, so they count as undated; write dates as 2024-03-25")),
        ];
        let counts = counts.into_iter().filter(|&(_, count, _)| count > 0);
        skipped
            .chain(counts.map(|(code, count, what)| {
                Warning::new(code, format!("{count} record(s) of {name} {what}."))
            }))
            .collect()
    }
}

/// FNV-1a of what tells one fact-check from another, so that its id outlasts edits to the rest of the file.
fn hash(text: &Text) -> u64 {
    let said = text.reviews.first().map_or_else(|| text.text.clone(), Review::statement);
    let source = text.url.as_deref().or(text.publisher.as_deref()).unwrap_or_default();
    let bytes = source.trim_end_matches('/').bytes().chain([0]).chain(said.bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
