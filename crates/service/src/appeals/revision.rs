//! A report's next revision: its words, its replay, and the note of what changed.

use assize_community::appeals::{AppealOutcome, RevisionCause, is_by_people};
use assize_export::{CORRECTED, REVIEWED, SUPERSEDED};
use assize_record::{CaseFile, ClaimId, ClaimReport, FORMAT, Report, Result, Verdict, Warning};
use assize_store::{Reader, appeals::StoredRevision};
use assize_text::clip;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    replay::{Shift, splice},
    standing::claim_id,
    words::Wording,
};
use crate::{
    reports::Body,
    state::{decode, encode, named, time},
};

const APPEALED: &str = "APPEAL_HEARD";
const GROUNDS: &str = "CORRECTION_GROUNDS";
/// How much of a claim a warning quotes, in a report that has several.
const QUOTED_CHARS: usize = 80;

/// What one revision of a report changed.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct RevisionNote {
    /// From 2.
    pub(super) revision: u32,
    pub(super) at: Timestamp,
    pub(super) claim_id: ClaimId,
    pub(super) cause: RevisionCause,
    /// The id of the appeal, of the challenge or of the review.
    pub(super) subject: String,
    pub(super) before: RevisionVerdict,
    pub(super) after: RevisionVerdict,
    /// How the appeal ended, if it was one.
    #[schema(required)]
    pub(super) outcome: Option<AppealOutcome>,
    /// The sources that were brought.
    pub(super) links: Vec<String>,
    /// A reviewer's words.
    #[schema(required)]
    pub(super) reasons: Option<String>,
}

/// A verdict on one side of a revision.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
pub struct RevisionVerdict {
    pub(super) verdict: Verdict,
    /// A verdict that people set has none.
    #[schema(required)]
    pub(super) confidence: Option<f32>,
}

/// A second trial, as the public may read it.
pub(super) struct SecondTrial {
    pub claim: ClaimReport,
    pub warnings: Vec<Warning>,
    pub models: Vec<String>,
    pub is_calibrated: bool,
    pub events: Vec<Value>,
}

/// A report at its latest revision, on its way to the next.
pub(super) struct Draft {
    pub body: Body,
    replay: Vec<Value>,
}

fn warning(report: &Report, claim: ClaimId, code: &str, message: String) -> Warning {
    let about = report.claims.iter().find(|it| it.id == claim).filter(|_| report.claims.len() > 1);
    let message =
        about.map_or_else(|| message.clone(), |it| format!("“{}” {message}", clip(&it.text, QUOTED_CHARS)));
    Warning { claim_id: Some(claim), ..Warning::new(code, message) }
}

impl Draft {
    /// There is none once the report is withdrawn.
    pub async fn latest(reader: &mut Reader, report: &str) -> Result<Option<Self>> {
        let Some(stored) = reader.revision_up_to(report, i64::MAX).await? else { return Ok(None) };
        Ok(Some(Self { body: decode(&stored.body)?, replay: decode(&stored.replay)? }))
    }

    pub fn claim(&self, id: ClaimId) -> Option<&ClaimReport> {
        self.body.report.claims.iter().find(|claim| claim.id == id)
    }

    fn replace(&mut self, claim: ClaimReport, events: &[Value]) {
        let (id, report) = (claim.id, &mut self.body.report);
        splice(&mut self.replay, id, events);
        // What was said of the earlier trial goes with it, and what was said of the verdict stays.
        report
            .warnings
            .retain(|it| it.claim_id != Some(id) || [CORRECTED, REVIEWED, GROUNDS].contains(&&*it.code));
        if let Some(place) = report.claims.iter_mut().find(|it| it.id == id) {
            *place = claim;
        }
    }

    /// Puts a second trial in the place of its claim's.
    pub fn adopt(&mut self, trial: &SecondTrial) -> Result<()> {
        let others = self.body.report.claims.iter().filter(|claim| claim.id != trial.claim.id);
        let (exhibits, origins) = others
            .flat_map(|claim| &claim.exhibits)
            .fold((0, 0), |(exhibits, origins), it| (it.id.0.max(exhibits), it.origin.0.max(origins)));
        let mut shifted = decode::<Value>(&encode(&(&trial.claim, &trial.events)))?;
        Shift { exhibits, origins }.apply(&mut shifted);
        let (claim, events): (ClaimReport, Vec<Value>) = decode(&shifted.to_string())?;
        self.replace(claim, &events);

        let Body { submission, report, .. } = &mut self.body;
        let claim_id = Some(trial.claim.id);
        report.warnings.extend(trial.warnings.iter().map(|it| Warning { claim_id, ..it.clone() }));
        let models = trial.models.iter().filter(|model| !report.method.models.contains(model));
        report.method.models.extend(models.cloned().collect::<Vec<_>>());
        report.method.calibrated =
            trial.is_calibrated && (report.method.calibrated || report.claims.len() == 1);
        let submission = submission.clone().unwrap_or_default();
        let mut file = CaseFile { format: FORMAT, submission, report: report.clone(), sources: Vec::new() };
        assize_literacy::teach(&mut file);
        report.debrief = file.report.debrief.filter(|_| !report.claims.iter().any(is_by_people));
        Ok(())
    }

    /// Gives a claim the verdict that people set. Nothing of the jury's stays beside it but the exhibits.
    fn overrule(&mut self, id: ClaimId, wording: &Wording) {
        let Some(earlier) = self.claim(id).cloned() else { return };
        let claim = ClaimReport {
            verdict: Some(wording.after),
            summary: Some(wording.not_the_jury()),
            depth: None,
            score: None,
            band: None,
            confidence: None,
            rule: None,
            decisive_exhibits: Vec::new(),
            transcript: Vec::new(),
            ballots: Vec::new(),
            absent_jurors: Vec::new(),
            specialist: None,
            interventions: Vec::new(),
            debate_ended: None,
            prediction: None,
            judgement: None,
            ..earlier
        };
        let concluded = json!({"type": "concluded", "report": claim});
        self.replace(claim, &[concluded]);
        // Its lessons, and the reply that it offers, were drawn from the verdict that fell.
        self.body.report.debrief = None;
    }

    /// The revision that a note describes. A second trial that it rests on is adopted first.
    pub fn finish(mut self, note: RevisionNote) -> StoredRevision {
        let (id, language) = (note.claim_id, self.body.report.language);
        let (before, after) = (note.before.verdict, note.after.verdict);
        let wording = Wording { language, cause: note.cause, at: note.at, before, after };
        let (stale, said): (&[&str], _) = match (before == after, note.cause) {
            (true, RevisionCause::Review) => (&[REVIEWED], vec![(REVIEWED, wording.confirmed())]),
            (true, _) => (&[APPEALED], vec![(APPEALED, wording.appealed())]),
            (false, cause) => {
                let mut said = vec![(CORRECTED, wording.corrected())];
                if self.claim(id).is_some_and(|claim| claim.verdict != Some(after)) {
                    self.overrule(id, &wording);
                }
                if cause != RevisionCause::Appeal {
                    said.extend(
                        wording.grounds(note.reasons.as_deref(), &note.links).map(|it| (GROUNDS, it)),
                    );
                }
                (&[CORRECTED, REVIEWED, APPEALED, GROUNDS], said)
            }
        };
        let report = &mut self.body.report;
        report.warnings.retain(|it| it.claim_id != Some(id) || !stale.contains(&&*it.code));
        let said: Vec<Warning> =
            said.into_iter().map(|(code, message)| warning(report, id, code, message)).collect();
        report.warnings.splice(..0, said);
        (report.revision, report.checked_at) = (note.revision, note.at);
        let revision = note.revision.into();
        self.body.revisions.push(note);
        StoredRevision { revision, body: encode(&self.body), replay: encode(&self.replay) }
    }
}

/// Marks each verdict of an earlier form of a report that no longer stands.
pub(crate) async fn mark_superseded(reader: &mut Reader, report: &mut Report) -> Result<()> {
    for correction in reader.corrections_of_trial(&report.id).await? {
        let (id, after) = (claim_id(correction.claim), named(&correction.verdict)?);
        let Some(claim) = report.claims.iter_mut().find(|claim| claim.id == id) else { continue };
        let Some(before) = claim.verdict.filter(|before| *before != after) else { continue };
        let (cause, at) = (named(&correction.cause)?, time(correction.decided_at));
        let message = Wording { language: report.language, cause, at, before, after }.superseded();
        // A row of a table has no place for a warning.
        claim.summary = Some(format!("{message} {}", claim.summary.as_deref().unwrap_or_default()));
        report.warnings.retain(|it| it.claim_id != Some(id) || ![CORRECTED, REVIEWED].contains(&&*it.code));
        report.warnings.insert(0, warning(report, id, SUPERSEDED, message));
        report.debrief = None;
    }
    Ok(())
}
