//! The debrief: what a finished case can teach.

use assize_record::{CaseFile, Debrief, Decider};

/// Fills in the debrief of a finished case. It changes no verdict.
pub fn teach(file: &mut CaseFile) {
    let decided_by = file.report.claims.iter().filter_map(|claim| {
        let (exhibit, why) = (*claim.decisive_exhibits.first()?, claim.summary.clone()?);
        Some(Decider { claim_id: Some(claim.id), exhibit, why })
    });
    file.report.debrief = Some(Debrief { decided_by: decided_by.collect(), ..Debrief::default() });
}
