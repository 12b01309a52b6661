//! Verdicts as schema.org's ClaimReview, marked as automated.

use assize_record::{ClaimReport, Exhibit, Report, Verdict};
use assize_text::one_line;
use serde_json::{Value, json};

use crate::{
    Edition,
    lead::{self, Headline},
    public_link,
};

/// One review, or a list of them for several verdicts, or `None` for none.
///
/// It is safe as it stands in a `<script type="application/ld+json">`.
pub fn claim_review(report: &Report, edition: &Edition) -> Option<String> {
    let decided =
        report.claims.iter().filter_map(|claim| Some(review(report, edition, claim, claim.verdict?)));
    let mut reviews: Vec<Value> = decided.collect();
    let mut all = if reviews.len() > 1 { Value::Array(reviews) } else { reviews.pop()? };
    tidy(&mut all);
    // These three can stand only inside strings.
    Some(format!("{all:#}").replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026"))
}

fn review(report: &Report, edition: &Edition, claim: &ClaimReport, verdict: Verdict) -> Value {
    let language = report.language;
    let headline = Headline::of_claim(claim, language);
    // Finding nothing is no place on the scale.
    let rating = match verdict {
        Verdict::False => Some(1),
        Verdict::PartlyTrue | Verdict::MissingContext => Some(3),
        Verdict::True => Some(5),
        Verdict::Unverifiable => None,
    };
    let warnings = report.warnings.iter().filter(|warning| warning.claim_id.is_none_or(|id| id == claim.id));
    let body: Vec<&str> = (report.alerts.iter().map(|alert| alert.message.as_str()))
        .chain([headline.summary])
        .chain(warnings.map(|warning| warning.message.as_str()))
        .chain([lead::automated(report)])
        .collect();
    let mut url = edition.link();
    if let Some(url) = url.as_mut().filter(|_| report.claims.len() > 1) {
        url.set_fragment(Some(&claim.id.to_string()));
    }
    let appearance = report.submitted.as_ref().and_then(|known| public_link(known.url.as_deref()?));
    let sides = lead::evidence(claim, language);
    let cited = sides.iter().filter_map(|side| Some(citation(report, side.title, side.exhibit?)));
    json!({
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "reviewRating": {
            "@type": "Rating",
            "alternateName": headline.label,
            "ratingValue": rating,
            "worstRating": rating.and(Some(1)),
            "bestRating": rating.and(Some(5)),
            "ratingExplanation": headline.summary,
        },
        "claimReviewed": claim.text,
        "datePublished": lead::day(report).to_string(),
        "author": {"@type": "Organization", "name": language.pick("Assize (automated)", "Assize (verifica automatica)")},
        "digitalSourceType": "https://schema.org/TrainedAlgorithmicMediaDigitalSource",
        "creditText": format!("Automated fact-check by Assize {}", report.method.version),
        "url": url,
        "identifier": format!("{}/{}", report.id, claim.id),
        "version": report.revision,
        "inLanguage": language,
        "reviewBody": body.join(" "),
        "itemReviewed": {
            "@type": "Claim",
            "inLanguage": claim.language,
            "author": claim.utterance.speaker.as_ref().map(|name| json!({"@type": "Person", "name": name})),
            "datePublished": claim.utterance.said_on,
            "appearance": appearance.map(|url| json!({"@type": "CreativeWork", "url": url})),
        },
        "citation": cited.collect::<Vec<_>>(),
        "comment": edition.note().map(|note| json!({"@type": "Comment", "name": lead::note_title(language), "text": note})),
    })
}

fn citation(report: &Report, side: &str, exhibit: &Exhibit) -> Value {
    let source = &exhibit.source;
    json!({
        "@type": "Quotation",
        "name": side,
        "text": exhibit.quote,
        "isPartOf": {
            "@type": "CreativeWork",
            "name": lead::source_name(source, report.language),
            "url": lead::link(source),
            "datePublished": source.date,
            "description": lead::source_caveat(source, report.language),
        },
    })
}

/// Drops what is not known, and control codes.
fn tidy(value: &mut Value) {
    match value {
        Value::String(text) => *text = one_line(text),
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        _ => {}
    }
}
