//! A kit as terminal text.

use assize_kit::{ClaimForm, ClaimType, Kit, RiskLevel};
use assize_render::{Page, Tone};

pub fn set(page: &mut Page, kit: &Kit) {
    let say = |english, italian| kit.language.pick(english, italian);
    let heading = |page: &mut Page, english, italian| {
        page.gap().line(0, Tone::Strong, say(english, italian));
    };
    page.alerts(&kit.alerts).line(0, Tone::Strong, &kit.claim_summary);
    let risk = match kit.risk_level {
        RiskLevel::High => (Tone::Bad, say("High risk", "Rischio alto")),
        RiskLevel::Medium => (Tone::Caution, say("Medium risk", "Rischio medio")),
        RiskLevel::Low => (Tone::Plain, say("Low risk", "Rischio basso")),
    };
    let facts: Vec<&str> =
        [field(kit), form(kit), Some(say("a guide, with no verdict", "una guida, senza verdetto"))]
            .into_iter()
            .flatten()
            .collect();
    page.labelled(0, risk, (Tone::Quiet, &format!("· {}", facts.join(" · "))));

    if !kit.red_flags.is_empty() {
        heading(page, "Red flags", "Segnali d'allarme");
    }
    for flag in &kit.red_flags {
        let (tone, hint) =
            if flag.weak { (Tone::Plain, say(" (a hint)", " (un indizio)")) } else { (Tone::Caution, "") };
        page.labelled(2, (Tone::Quiet, "-"), (tone, &format!("{}{hint}", flag.flag)));
        page.line(4, Tone::Quiet, &flag.why_it_matters);
    }
    heading(page, "What it leaves out", "Che cosa manca");
    dashed(page, &kit.missing_details);

    heading(page, "Tests to run", "Controlli da fare");
    for test in &kit.tests_to_run {
        let title = format!("{} ({} min)", test.test, test.time_minutes);
        page.labelled(2, (Tone::Quiet, "[ ]"), (Tone::Strong, &title)).line(6, Tone::Plain, &test.how);
        for link in &test.links {
            page.line(6, Tone::Quiet, &format!("{}: {}", link.label, link.url));
        }
    }
    heading(page, "What would settle it", "Che cosa la risolverebbe");
    for evidence in &kit.evidence_to_settle {
        page.labelled(2, (Tone::Quiet, "-"), (Tone::Plain, &evidence.evidence_type));
        page.line(4, Tone::Quiet, &evidence.best_sources.join(" · "));
    }
    heading(page, "Questions to ask", "Domande da fare");
    dashed(page, &kit.questions_to_ask);

    let score = say("Confidence in it as worded", "Fiducia in base alle sole parole");
    page.gap().line(0, Tone::Strong, &format!("{score}: {}/100", kit.confidence_score));
    if let Some(comparison) = &kit.confidence_comparison {
        page.line(2, Tone::Plain, comparison);
    }
    dashed(page, &kit.confidence_reasoning);
    heading(page, "What would change the score", "Che cosa cambierebbe il punteggio");
    dashed(page, &kit.what_would_change_my_mind);

    heading(page, "What to do now", "Che cosa fare ora");
    for action in &kit.next_actions {
        page.labelled(2, (Tone::Quiet, &format!("{}.", action.step)), (Tone::Plain, &action.action));
    }
    heading(page, "A reply that is safe to share", "Una risposta da condividere");
    page.line(2, Tone::Plain, &kit.share_safe_summary);
    if let Some(model) = &kit.written_by {
        let credit = say("Written in part by the language model", "Scritto in parte dal modello linguistico");
        page.gap().line(0, Tone::Quiet, &format!("{credit} {model}."));
    }
    for warning in &kit.warnings {
        page.gap().warning(warning);
    }
}

fn dashed(page: &mut Page, lines: &[String]) {
    for line in lines {
        page.labelled(2, (Tone::Quiet, "-"), (Tone::Plain, line));
    }
}

fn field(kit: &Kit) -> Option<&'static str> {
    let italian = match kit.claim_type {
        ClaimType::Health => "salute",
        ClaimType::Politics => "politica",
        ClaimType::Finance => "finanza",
        ClaimType::Science => "scienza",
        ClaimType::Crime => "cronaca",
        ClaimType::Product => "prodotti",
        ClaimType::Celebrity => "personaggi",
        ClaimType::History => "storia",
        ClaimType::Other => return None,
    };
    Some(kit.language.pick(kit.claim_type.as_str(), italian))
}

fn form(kit: &Kit) -> Option<&'static str> {
    let (english, italian) = match kit.claim_form {
        ClaimForm::Statistic => ("a figure", "una cifra"),
        ClaimForm::Causal => ("cause and effect", "causa ed effetto"),
        ClaimForm::Conspiracy => ("a claim of conspiracy", "una tesi di complotto"),
        ClaimForm::Anecdote => ("an anecdote", "un aneddoto"),
        ClaimForm::Quote => ("a quotation", "una citazione"),
        ClaimForm::BeforeAfter => ("before and after", "prima e dopo"),
        ClaimForm::Prediction => ("a prediction", "una previsione"),
        ClaimForm::Other => return None,
    };
    Some(kit.language.pick(english, italian))
}
