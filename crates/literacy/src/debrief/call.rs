//! The person's own call, set beside the verdict.

use assize_record::{Guess, Prediction, Sureness, Verdict};

use super::case::Case;

pub fn reckonings(case: &Case) -> Vec<String> {
    let called = case.report.claims.iter().filter_map(|claim| Some((claim, claim.prediction?)));
    called.map(|(claim, call)| case.about(claim, reckoning(case, call, claim.verdict))).collect()
}

fn reckoning(case: &Case, call: Prediction, verdict: Option<Verdict>) -> String {
    let (guess, agreeing) = match call.verdict {
        Guess::Real => (case.pick("You called it real", "Per te era vera"), Verdict::True),
        Guess::Fake => (case.pick("You called it fake", "Per te era falsa"), Verdict::False),
    };
    let sureness = match call.confidence {
        Sureness::Low => case.pick("with low confidence", "con poca sicurezza"),
        Sureness::Medium => case.pick("with some confidence", "con una certa sicurezza"),
        Sureness::High => case.pick("with high confidence", "con molta sicurezza"),
    };
    let (english, italian) = match (verdict, call.confidence) {
        (Some(verdict), Sureness::Low) if verdict == agreeing => (
            "and the court agrees. You read the evidence better than you thought.",
            "e la corte è d'accordo. Hai letto le prove meglio di quanto pensassi.",
        ),
        (Some(verdict), _) if verdict == agreeing => (
            "and the court agrees. See whether the exhibit that decided it is the one that convinced you.",
            "e la corte è d'accordo. Guarda se il reperto decisivo è lo stesso che ha convinto te.",
        ),
        (Some(Verdict::True | Verdict::False), Sureness::High) => (
            "and the court found otherwise. When you feel sure, ask which source the feeling rests on.",
            "e la corte ha deciso diversamente. Quando non hai dubbi, chiediti su quale fonte ti basi.",
        ),
        (Some(Verdict::True), _) => (
            "and the court found it true. Doubt needs evidence as much as belief does.",
            "e per la corte è vera. Anche il dubbio ha bisogno di prove.",
        ),
        (Some(Verdict::False), _) => (
            "and the court found it false. Sounding likely is not the same as having a source.",
            "e per la corte è falsa. Essere plausibile non vuol dire avere una fonte.",
        ),
        (Some(Verdict::PartlyTrue | Verdict::MissingContext), _) => (
            "and the court found some of each. Try judging the parts of a claim one by one.",
            "e per la corte c'è del vero e del falso. Prova a giudicarne le parti una per una.",
        ),
        (Some(Verdict::Unverifiable), _) => (
            "but the evidence did not settle it. Not knowing yet is a fair answer too.",
            "ma le prove non bastano a decidere. Anche non saperlo ancora è una risposta onesta.",
        ),
        (None, _) => (
            "but the trial did not finish, so your call stays open.",
            "ma il processo non si è concluso: la tua previsione resta aperta.",
        ),
    };
    format!("{guess}, {sureness}, {}", case.pick(english, italian))
}
