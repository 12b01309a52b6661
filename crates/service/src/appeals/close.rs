//! A new claim that is close to one that was corrected gets a deep trial, with the correction in evidence.
//!
//! The correction enters as a fact-check. So the seats decide whether it is about the very claim, about its negation
//! or about other figures, as they do for any fact-check.

use assize_engine::Filing;
use assize_record::{
    Channel, Claim, Depth, Document, Language, Matter, Result, Review, SourceKind, Tier, Warning,
};
use assize_seats::{Paper, shared_terms};
use assize_store::appeals::StoredVerdict;
use assize_text::{clip, one_line};
use jiff::tz::TimeZone;

use super::{papers::excerpts, standing::claim_id, words::Wording};
use crate::{
    Service,
    reports::Body,
    state::{decode, named, time},
};

/// The most corrections that one case takes in, the newest first.
const MOST_CORRECTIONS: usize = 3;

/// It is of tier 3, so that the court never counts itself as a second strong source.
fn as_fact_check(claim: &str, language: Language, path: &str, wording: &Wording) -> Paper {
    let review = Review {
        claim: one_line(claim),
        rating: wording.after.label(Language::EN).into(),
        ..Review::default()
    };
    let mut document = Document::new(Channel::FactChecks, path, wording.title(), &review.statement());
    let source = &mut document.source;
    (source.language, source.tier, source.kind) = (language, Tier::PRESS, SourceKind::FactChecker);
    (source.publisher, source.review) = (Some("Assize".into()), Some(Box::new(review)));
    source.date = Some(wording.at.to_zoned(TimeZone::UTC).date());
    Paper { document, excerpt_of: None }
}

impl Service {
    /// Deepens the claims of a filing that are close to corrected ones, and gives what their trials must read.
    pub(crate) async fn heed_corrections(&self, filing: &mut Filing) -> Result<Vec<Paper>> {
        let Filing { submission, settings, warnings, .. } = filing;
        let Matter::Claims(claims) = &mut submission.matter else { return Ok(Vec::new()) };
        let is_close = |claim: &Claim, correction: &StoredVerdict| {
            correction.words.as_ref().is_some_and(|(text, language)| {
                *language == claim.language.to_string()
                    && shared_terms(&claim.text, text, claim.language) >= self.parts.appeals.close_share
            })
        };
        let corrections = self.parts.store.read().await?.standing_corrections().await?;
        let close: Vec<&StoredVerdict> = corrections
            .iter()
            .filter(|it| claims.iter().any(|claim| is_close(claim, it)))
            .take(MOST_CORRECTIONS)
            .collect();
        if close.is_empty() {
            return Ok(Vec::new());
        }
        // The other claims keep the depth that was asked for.
        let asked = settings.depth.take();
        for claim in claims {
            match close.iter().any(|correction| is_close(claim, correction)) {
                true => (claim.suggested_depth, claim.priority) = (Depth::Deep, 1.0),
                false => claim.suggested_depth = asked.unwrap_or(claim.suggested_depth),
            }
        }

        let mut papers = Vec::new();
        for correction in close {
            let Some(stored) = self.parts.store.report(&correction.report_id).await? else { continue };
            let Body { report, .. } = decode(&stored.body)?;
            let Some(claim) = report.claims.iter().find(|it| it.id == claim_id(correction.claim)) else {
                continue;
            };
            let wording = Wording {
                language: settings.language,
                cause: named(&correction.cause)?,
                at: time(correction.decided_at),
                before: named(correction.earlier.as_ref().unwrap_or(&correction.verdict))?,
                after: named(&correction.verdict)?,
            };
            let path = format!("/r/{}", correction.report_id);
            warnings
                .push(Warning::new("CLOSE_TO_CORRECTION", wording.close_to(&clip(&claim.text, 160), &path)));
            papers.push(as_fact_check(&claim.text, claim.language, &path, &wording));
            let decisive = claim.decisive_exhibits.iter().filter_map(|id| claim.exhibit(*id));
            papers.extend(excerpts(decisive.filter(|exhibit| !exhibit.source.supplied)));
        }
        Ok(papers)
    }
}
