//! A language model as claim extractor. It refines what triage found, and may neither add to it nor lose any of it.

use assize_chat::{ModelRef, estimate_tokens};
use assize_record::{Claim, ClaimId, Matter, Nature, Result, Submission, Topic};
use assize_text::{clip, figures, is_negation, one_line, stems, words};
use serde::Deserialize;

use super::{
    call::Call,
    dossier::fenced,
    schema::{list, object, one_of, schema, text, up_to},
};
use crate::Sitting;

/// The most statements, the most pressing ones, that one call refines.
const MAX_STATEMENTS: usize = 6;
/// The entailment by its statement that a new claim needs.
const FAITHFUL: f32 = 0.7;

#[derive(Deserialize)]
struct Written {
    claims: Vec<Rewritten>,
}

#[derive(Deserialize)]
struct Rewritten {
    statement: usize,
    claim: String,
    entities: Vec<String>,
    topic: Topic,
    verifiability: u8,
    harm: u8,
    spread: u8,
}

pub(crate) async fn extract(
    sitting: &Sitting,
    model: &ModelRef,
    submission: &Submission,
) -> Result<Submission> {
    let Matter::Claims(claims) = &submission.matter else { return Ok(submission.clone()) };
    let mut statements: Vec<&Claim> =
        claims.iter().filter(|claim| claim.nature == Nature::Fact && claim.text.len() < 600).collect();
    statements.sort_by(|a, b| b.priority.total_cmp(&a.priority));
    statements.truncate(MAX_STATEMENTS);
    statements.sort_by_key(|claim| claim.id);
    if statements.is_empty() {
        return Ok(submission.clone());
    }

    let item = object([
        ("statement", serde_json::json!({"type": "integer", "minimum": 1, "maximum": statements.len()})),
        ("claim", text(300)),
        ("entities", list(text(60), 4)),
        ("topic", one_of(Topic::ALL)),
        ("verifiability", up_to(10)),
        ("harm", up_to(10)),
        ("spread", up_to(10)),
    ]);
    let most = statements.len() + 3;
    let schema = schema("claims", [("claims", list(item, most))]);
    let call = Call::new(sitting, model, include_str!("../../prompts/extractor.md"), 110 * most as u32);
    let numbered: String = statements
        .iter()
        .zip(1..)
        .map(|(claim, n)| format!("Statement {n}: {}\n", fenced(&claim.text)))
        .collect();
    let room = call.room(Some(&schema)).saturating_sub(estimate_tokens(&numbered));
    let setting = clip(&submission.text, (room * 3).min(3000));
    let material = format!(
        "The text as it was sent: {}\n\n{numbered}\nRewrite the statements as claims.",
        fenced(&setting)
    );
    let (written, _): (Written, _) = call.json(material, &schema).await?;

    let mut refined = Vec::new();
    for claim in claims {
        let number = statements.iter().position(|statement| statement.id == claim.id).map(|at| at + 1);
        let mut parts: Vec<Claim> = written
            .claims
            .iter()
            .filter(|new| Some(new.statement) == number)
            .map(|new| part(claim, new))
            .collect();
        parts.dedup_by(|a, b| a.text == b.text);
        refined.extend(if is_faithful(sitting, &setting, claim, &parts).await? {
            parts
        } else {
            vec![claim.clone()]
        });
    }
    for (claim, number) in refined.iter_mut().zip(1..) {
        claim.id = ClaimId(number);
    }
    Ok(Submission { matter: Matter::Claims(refined), ..submission.clone() })
}

fn part(statement: &Claim, new: &Rewritten) -> Claim {
    let text = one_line(&new.claim);
    let [verifiability, harm, spread] =
        [new.verifiability, new.harm, new.spread].map(|mark| f32::from(mark.min(10)) / 10.0);
    Claim {
        entities: new
            .entities
            .iter()
            .filter(|name| name.len() > 1 && text.contains(*name))
            .cloned()
            .collect(),
        topic: new.topic,
        // Statements that the model did not see keep triage's priority, so the two scales are blended.
        priority: (statement.priority + 0.4 * verifiability + 0.35 * harm + 0.25 * spread) / 2.0,
        text,
        ..statement.clone()
    }
}

/// Whether the parts say all that the statement says, and nothing else.
async fn is_faithful(sitting: &Sitting, setting: &str, statement: &Claim, parts: &[Claim]) -> Result<bool> {
    let language = statement.language;
    let together = parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(" ");
    let (old, new, around) =
        (stems(&statement.text, language), stems(&together, language), stems(setting, language));
    let negated = |text: &str| words(text).into_iter().any(|word| is_negation(&word.lower, language));
    let values = |text: &str| {
        figures(text, language)
            .into_iter()
            .map(|figure| figure.value.to_bits())
            .collect::<std::collections::BTreeSet<_>>()
    };
    let foreign = new.iter().filter(|stem| !old.contains(stem) && !around.contains(stem)).count();
    let same_matter = old.iter().all(|stem| new.contains(stem))
        && foreign <= parts.len()
        && negated(&statement.text) == negated(&together)
        && values(&statement.text) == values(&together);
    let Some(reader) =
        sitting.readers.lead(language, language).ok().filter(|_| same_matter && !parts.is_empty())
    else {
        return Ok(false);
    };
    let changed = parts.iter().filter(|part| part.text != statement.text);
    let premise = format!("{} {}", clip(setting, 600), statement.text);
    let pairs = changed.map(|part| (premise.clone(), part.text.clone())).collect();
    Ok(sitting.readers.entail(reader, pairs).await?.iter().all(|read| read.entails >= FAITHFUL))
}
