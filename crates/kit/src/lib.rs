//! The verification kit: how to check a claim oneself. It needs no network, and gives no verdict.
//!
//! Five phases run in order, each on what the earlier ones found: `sense`, `classify`, `plan`, `score` and `act`.
//! They are pure rules. A language model may then reword the result (`model`), and what it writes is held to
//! the same rules as the kit's own words (`manners`).

/// The sentence in the kit's language, with its `{names}` filled in.
macro_rules! say {
    ($sensed:expr, $english:literal, $italian:literal $(,)?) => {
        $sensed.wording.pick(format!($english), format!($italian))
    };
}

mod act;
mod classify;
mod cues;
mod evidence;
mod gaps;
mod kit;
mod language;
mod links;
mod manners;
mod model;
mod particulars;
mod plan;
mod questions;
mod request;
mod score;
mod sense;
mod subjects;
mod summary;
#[cfg(test)]
mod tests;

use assize_chat::Writer;
use assize_record::Result;
use jiff::civil::Date;
pub use kit::{Action, ClaimForm, ClaimType, Evidence, Kit, Link, RedFlag, RiskLevel, Test, TestKind};
pub use request::{MAX_CHARS, Platform, Request};

use crate::sense::Sensed;

/// The kit for a request. With a `writer`, a language model words it.
pub async fn make(request: &Request, today: Date, writer: Option<&Writer>) -> Result<Kit> {
    match writer {
        Some(writer) => model::make(request, today, writer).await,
        None => local(request, today),
    }
}

fn local(request: &Request, today: Date) -> Result<Kit> {
    Ok(assemble(&sense::sense(request, language::of(request).map_err(language::refusal)?, today)?))
}

/// Runs the four later phases.
fn assemble(sensed: &Sensed) -> Kit {
    let class = classify::classify(sensed);
    let plan = plan::plan(sensed, &class);
    let score = score::score(sensed, &class, &plan);
    let next_actions = act::actions(sensed, &class, &plan.tests, &plan.questions);
    Kit {
        claim_summary: sensed.summary.clone(),
        missing_details: sensed.gaps.iter().map(|gap| gap.text.clone()).collect(),
        claim_type: class.claim_type,
        claim_form: class.form,
        risk_level: class.risk,
        red_flags: sensed.red_flags.clone(),
        tests_to_run: plan.tests,
        evidence_to_settle: plan.evidence,
        questions_to_ask: plan.questions,
        confidence_score: score.value,
        confidence_reasoning: score.reasons,
        what_would_change_my_mind: score.changes,
        next_actions,
        share_safe_summary: act::reply(sensed, &class),
        alerts: sensed.examination.alerts.clone(),
        platform: sensed.request.platform,
        user_confidence: sensed.request.user_confidence,
        confidence_comparison: score.comparison,
        language: sensed.wording,
        written_by: None,
        warnings: language::unavailable(&sensed.request).into_iter().collect(),
    }
}
