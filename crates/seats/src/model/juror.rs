//! A language model as juror, and as the scorer who sits beside the jury.

use assize_chat::ModelRef;
use assize_court::{JurorView, Marks, Notes, PublicRecord, Vote};
use assize_record::{Result, Verdict};
use assize_text::clip;
use serde::Deserialize;

use super::{
    call::{Call, speaker},
    dossier::{Dossier, fenced},
    schema::{exhibit_id, list, one_of, schema, text, up_to},
    sentences::Checker,
};
use crate::Sitting;

/// Notes and marks follow every argument, so they read only that one and the one that it answers.
fn last_exchange(record: &PublicRecord, task: impl Into<String>) -> Dossier<'_> {
    Dossier { latest: 2, ..Dossier::new(record, task) }
}

fn own_notes(view: &JurorView) -> String {
    view.notes.as_ref().map_or_else(String::new, |notes| {
        let remarks = [&notes.weaknesses[..], &notes.open_questions[..]].concat().join(" ");
        let swayed: Vec<String> = notes.swayed_by.iter().map(ToString::to_string).collect();
        format!(
            "Your notes so far: lean {}; swayed by {}; {}\n",
            notes.lean,
            swayed.join(", "),
            fenced(&clip(&remarks, 600))
        )
    })
}

pub(crate) async fn vote(
    sitting: &Sitting,
    model: &ModelRef,
    outlook: &str,
    view: &JurorView,
) -> Result<Vote> {
    #[derive(Deserialize)]
    struct Written {
        reasons: Vec<String>,
        decisive_exhibit: String,
        verdict: Verdict,
        score: u8,
        confidence: u8,
    }
    let record = &view.record;
    let schema = schema(
        "ballot",
        [
            ("reasons", list(text(240), 3)),
            ("decisive_exhibit", exhibit_id(&record.exhibits)),
            ("verdict", one_of(Verdict::ALL)),
            ("score", up_to(100)),
            ("confidence", up_to(100)),
        ],
    );
    let brief = format!(include_str!("../../prompts/juror.md"), outlook = outlook.trim());
    let call = Call::new(sitting, model, &brief, 400).in_trial(record);
    // Short of a deep trial its notes were kept by a local reader, whose lean must not steer it.
    let notes = if record.depth == assize_record::Depth::Deep { own_notes(view) } else { String::new() };
    let dossier = Dossier {
        reads_first: Some(view.reads_first),
        ..Dossier::new(record, format!("{notes}Cast your ballot."))
    };
    let (written, reply): (Written, _) = call.json(dossier.fitted(call.room(Some(&schema))), &schema).await?;
    Ok(Vote {
        chances: None,
        signals: assize_record::Signals::new(),
        speaker: speaker(&view.juror, &reply),
        verdict: written.verdict,
        score: written.score,
        confidence: f32::from(written.confidence) / 100.0,
        reasons: Checker::new(&sitting.readers, record, &[])
            .statements(written.reasons.iter().take(3))
            .await?,
        decisive_exhibit: written.decisive_exhibit.parse().ok(),
    })
}

pub(crate) async fn take_notes(
    sitting: &Sitting,
    model: &ModelRef,
    outlook: &str,
    view: &JurorView,
) -> Result<Notes> {
    #[derive(Deserialize)]
    struct Written {
        swayed_by: Vec<String>,
        weaknesses: Vec<String>,
        open_questions: Vec<String>,
        lean: u8,
    }
    let record = &view.record;
    let schema = schema(
        "notes",
        [
            ("swayed_by", list(exhibit_id(&record.exhibits), 3)),
            ("weaknesses", list(text(160), 2)),
            ("open_questions", list(text(160), 2)),
            ("lean", up_to(100)),
        ],
    );
    let brief = format!(include_str!("../../prompts/notes.md"), outlook = outlook.trim());
    let call = Call::new(sitting, model, &brief, 300).in_trial(record).dispensable();
    let material = last_exchange(record, format!("{}Update your notes.", own_notes(view)))
        .fitted(call.room(Some(&schema)));
    let (Written { swayed_by, weaknesses, open_questions, lean }, _) = call.json(material, &schema).await?;
    Ok(Notes {
        lean,
        swayed_by: swayed_by.iter().filter_map(|id| id.parse().ok()).collect(),
        weaknesses,
        open_questions,
    })
}

pub(crate) async fn score(sitting: &Sitting, model: &ModelRef, record: &PublicRecord) -> Result<Marks> {
    let schema = schema("marks", [("logic", up_to(100)), ("accuracy", up_to(100))]);
    let call =
        Call::new(sitting, model, include_str!("../../prompts/scorer.md"), 80).in_trial(record).dispensable();
    let material = last_exchange(record, "Mark the last argument.").fitted(call.room(Some(&schema)));
    Ok(call.json(material, &schema).await?.0)
}
