//! A language model as search strategist, and as the specialist of a deep trial.

use assize_chat::ModelRef;
use assize_court::{InvestigatorView, Pass};
use assize_record::{Result, Topic};
use assize_text::{clip, keywords};
use serde::Deserialize;

use super::{
    call::{Call, speaker},
    dossier::{Dossier, fenced},
    schema::{list, schema, text},
    sentences::Checker,
};
use crate::{Sitting, local, names, search::Plan};

#[derive(Deserialize)]
struct Written {
    #[serde(default)]
    advice: String,
    queries: Vec<String>,
}

/// The model's queries come beside the local one, so that a poor plan never finds less than none.
pub(crate) async fn plan(sitting: &Sitting, model: &ModelRef, view: &InvestigatorView) -> Result<Plan> {
    let (record, claim) = (&view.record, &view.record.claim);
    let queries = ("queries", list(text(60), 2));
    let (brief, schema) = match view.pass {
        Pass::Specialist => (
            format!(include_str!("../../prompts/specialist.md"), field = field(claim.topic).trim()),
            schema("advice", [("advice", text(500)), queries]),
        ),
        _ => (include_str!("../../prompts/strategist.md").to_owned(), schema("search_plan", [queries])),
    };
    let tried: Vec<&str> = view.searches.iter().map(|search| search.query.as_str()).collect();
    let earlier = if tried.is_empty() {
        String::new()
    } else {
        format!("Earlier searches: {}\n", fenced(&clip(&tried.join("; "), 300)))
    };
    let call = Call::new(sitting, model, &brief, if view.pass == Pass::Specialist { 300 } else { 120 })
        .in_trial(record);
    let material =
        Dossier::new(record, format!("{earlier}Plan the search.")).fitted(call.room(Some(&schema)));
    let (written, reply): (Written, _) = call.json(material, &schema).await?;

    let mut plan = local::plan(view);
    for query in written.queries.iter().take(2) {
        let words = keywords(&clip(query, 100), claim.language);
        if !words.is_empty() && !plan.queries.contains(&words) {
            plan.queries.push(words);
        }
    }
    if view.pass == Pass::Specialist {
        let points = Checker::new(&sitting.readers, record, &[]).statements([written.advice]).await?;
        plan.advice = Some((speaker(names::specialist(claim.topic, record.language), &reply), points));
    }
    Ok(plan)
}

fn field(topic: Topic) -> &'static str {
    match topic {
        Topic::Health => include_str!("../../prompts/fields/health.md"),
        Topic::Science => include_str!("../../prompts/fields/science.md"),
        Topic::Finance => include_str!("../../prompts/fields/finance.md"),
        Topic::Politics => include_str!("../../prompts/fields/politics.md"),
        Topic::Technology => include_str!("../../prompts/fields/technology.md"),
        Topic::Law => include_str!("../../prompts/fields/law.md"),
        Topic::General => include_str!("../../prompts/fields/general.md"),
    }
}
