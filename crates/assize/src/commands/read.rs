//! `assize read`: what the court would read, with no search.

use assize_record::{Claim, Examination, Language, Matter, Provenance, Question, Result, Warning};
use assize_render::{Page, Tone};
use jiff::Timestamp;
use serde::Serialize;

use crate::{
    app::App,
    args::InputArgs,
    claims::{self, Purpose},
};

#[derive(Serialize)]
struct Reading<'a> {
    #[serde(flatten)]
    provenance: &'a Provenance,
    text: &'a str,
    language: Language,
    /// `claims`, `question` or `comparison`.
    kind: &'static str,
    question: Option<&'a Question>,
    warnings: Vec<Warning>,
    claims: &'a [Claim],
    /// `flags`, `alerts` and `signs`. The lines of `--each-line` are no one text, and are not examined.
    #[serde(flatten)]
    examination: Examination,
}

pub async fn run(app: &App, input: &InputArgs, each_line: bool, reverse_search: bool) -> Result<()> {
    let reception = app.reception()?;
    let mut received = input.receive(&reception).await?;
    let purpose = if each_line { Purpose::Lines } else { Purpose::Reading };
    let submission = match received.is_wordless() {
        true => None,
        false => Some(claims::find(app, input, &received, purpose).await?),
    };
    let searched = input.inquire(app, &reception, &mut received, reverse_search).await?;
    let language = submission.as_ref().map_or(app.fallback_language(), |submission| submission.language);
    let spoken = app.config.language.unwrap_or(language);
    let mut warnings = received.warnings(spoken);
    if reverse_search && !searched {
        let message = spoken.pick(
            "No reverse search was made. It takes an image, the network, and a key in GOOGLE_VISION_API_KEY.",
            "Nessuna ricerca inversa: servono un'immagine, la rete e una chiave in GOOGLE_VISION_API_KEY.",
        );
        warnings.push(Warning::new("REVERSE_SEARCH_UNAVAILABLE", message));
    }
    let (kind, question, claims) = match submission.as_ref().map(|submission| &submission.matter) {
        None => ("claims", None, &[][..]),
        Some(Matter::Claims(claims)) => ("claims", None, &claims[..]),
        Some(Matter::Question(question)) if question.subjects.is_empty() => {
            ("question", Some(question), &[][..])
        }
        Some(Matter::Question(question)) => ("comparison", Some(question), &[][..]),
    };
    let text = submission.as_ref().map_or("", |submission| &submission.text);
    let examination = match each_line {
        true => Examination::default(),
        false => assize_literacy::examine_submission(
            text,
            language,
            spoken,
            Some(&received.provenance),
            Timestamp::now(),
        ),
    };
    let reading = Reading {
        provenance: &received.provenance,
        text,
        language,
        kind,
        question,
        warnings,
        claims,
        examination,
    };
    if app.console.json {
        return app.console.print_json(&reading);
    }
    let mut page = app.console.page(spoken);
    set(&mut page, &reading, spoken);
    app.console.print(page)
}

fn set(page: &mut Page, reading: &Reading, spoken: Language) {
    let Reading { provenance, text, language, question, warnings, claims, examination, .. } = reading;
    page.alerts(&examination.alerts);
    if let Some(title) = provenance.title.as_ref().filter(|_| provenance.is_bare()) {
        page.line(0, Tone::Strong, title);
    }
    page.provenance(provenance);
    if !text.is_empty() {
        let kind = match question {
            None => spoken.pick("claims", "affermazioni"),
            Some(question) if question.subjects.is_empty() => spoken.pick("question", "domanda"),
            Some(_) => spoken.pick("comparison", "confronto"),
        };
        let (length, words) =
            (text.chars().count(), spoken.pick("characters · language", "caratteri · lingua"));
        page.line(0, Tone::Quiet, &format!("{length} {words} {language} · {kind}")).gap();
    }
    if let Some(question) = question {
        page.line(0, Tone::Plain, &question.text);
        for subject in &question.subjects {
            page.labelled(2, (Tone::Quiet, "-"), (Tone::Plain, subject));
        }
    }
    for claim in *claims {
        let (id, worth) = (claim.id.to_string(), spoken.pick("check-worthiness", "da verificare"));
        let facts = format!("{} · {} · {worth} {:.2}", claim.nature, claim.topic, claim.checkworthiness);
        page.labelled(0, (Tone::Strong, &id), (Tone::Plain, &claim.text))
            .utterance(id.len() + 1, &claim.utterance)
            .line(id.len() + 1, Tone::Quiet, &facts);
    }
    page.flags(text, &examination.flags);
    if !warnings.is_empty() {
        page.gap();
    }
    for warning in warnings {
        page.warning(warning);
    }
}
