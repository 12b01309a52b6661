//! A language model as judge, and as the answerer of questions.

use assize_chat::ModelRef;
use assize_court::{JudgeView, PublicRecord, Reply, Summing};
use assize_record::{Result, Verdict};
use serde::Deserialize;
use serde_json::json;

use super::{
    call::{Call, speaker, unusable},
    dossier::Dossier,
    schema::{list, one_of, schema, text, up_to},
    sentences::Checker,
};
use crate::{Sitting, names};

pub(crate) async fn sum_up(sitting: &Sitting, model: &ModelRef, view: &JudgeView) -> Result<Summing> {
    #[derive(Deserialize)]
    struct Written {
        summing_up: String,
        agreed_facts: Vec<String>,
        disputed_points: Vec<String>,
        would_change: String,
        noticed: Option<String>,
        next_time: Option<String>,
    }
    let (record, verdict) = (&view.record, view.ruling.verdict);
    // Writing the verdict out first keeps a small model from summing up for the other side.
    let mut schema = schema(
        "judgement",
        [
            ("verdict", one_of([verdict])),
            ("summing_up", text(450)),
            ("agreed_facts", list(text(160), 3)),
            ("disputed_points", list(text(160), 3)),
            ("would_change", text(200)),
            ("noticed", text(160)),
            ("next_time", text(180)),
        ],
    );
    // The debrief has wording of its own, so a reply that leaves its part out is not worth a repair.
    if let Some(required) = schema.value["required"].as_array_mut() {
        required.retain(|name| name != "noticed" && name != "next_time");
    }
    let votes: Vec<&str> = view.ballots.iter().map(|ballot| ballot.verdict.as_str()).collect();
    let task = format!("The ballots: {}. The verdict is {verdict}. Explain it.", votes.join(", "));
    let call = Call::new(sitting, model, include_str!("../../prompts/judge.md"), 680).in_trial(record);
    let material = Dossier::new(record, task).fitted(call.room(Some(&schema)));
    let (written, reply): (Written, _) = call.json(material, &schema).await?;
    let checker = Checker::new(&sitting.readers, record, &[]);
    let summing_up = checker.statements([written.summing_up]).await?;
    if summing_up.iter().all(|point| checker.vetting.fault(point).is_some()) {
        return Err(unusable(model, "gave no summing-up that the record bears out"));
    }
    Ok(Summing {
        speaker: speaker(names::judge(record.language), &reply),
        summing_up,
        agreed_facts: checker.statements(written.agreed_facts.iter().take(3)).await?,
        disputed_points: checker.statements(written.disputed_points.iter().take(3)).await?,
        would_change: checker.statements([written.would_change]).await?,
        noticed: checker.statements(written.noticed.filter(|_| verdict != Verdict::True)).await?,
        next_time: checker.statements(written.next_time).await?,
    })
}

pub(crate) async fn answer(sitting: &Sitting, model: &ModelRef, record: &PublicRecord) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Written {
        answer: String,
        nuance: String,
        is_contentious: bool,
        confidence: u8,
    }
    let schema = schema(
        "answer",
        [
            ("answer", text(1200)),
            ("nuance", text(400)),
            ("is_contentious", json!({"type": "boolean"})),
            ("confidence", up_to(100)),
        ],
    );
    let call = Call::new(sitting, model, include_str!("../../prompts/answerer.md"), 600).in_trial(record);
    let material = Dossier::new(record, "Answer the question.").fitted(call.room(Some(&schema)));
    let (written, reply): (Written, _) = call.json(material, &schema).await?;
    let checker = Checker::new(&sitting.readers, record, &[]);
    let mut points = checker.points([&written.answer]).await?;
    // An answer has no room for rhetoric: a sentence that cites nothing rests on nothing.
    for point in points.iter_mut().filter(|point| point.support.is_none()) {
        point.support = Some(0.0);
    }
    if !points.is_empty() && points.iter().all(|point| checker.vetting.fault(point).is_some()) {
        return Err(unusable(model, "gave an answer that the exhibits do not bear out"));
    }
    Ok(Reply {
        speaker: speaker(names::answerer(record.language), &reply),
        points,
        nuance: checker.statements([written.nuance]).await?,
        is_contentious: written.is_contentious,
        confidence: f32::from(written.confidence) / 100.0,
    })
}
