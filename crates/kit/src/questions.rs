//! Open questions to put to a claim, or to whoever sent it.

use crate::{ClaimForm, ClaimType, classify::Class, gaps::GapKind, sense::Sensed};

pub const MOST_QUESTIONS: usize = 6;

/// The last one tells this claim from its look-alikes.
pub fn questions(sensed: &Sensed, class: &Class) -> Vec<String> {
    if sensed.is_scam() {
        return vec![
            say!(
                sensed,
                "What was I expecting from this sender, if anything?",
                "Che cosa mi aspettavo da questo mittente?"
            ),
            say!(
                sensed,
                "Where would my money or details go?",
                "Dove finirebbero i miei soldi o i miei dati?"
            ),
            say!(sensed, "What happens if I wait a day?", "Che cosa succede se aspetto un giorno?"),
            say!(
                sensed,
                "How does it differ from earlier messages of the same sender?",
                "In che cosa è diverso dai messaggi precedenti dello stesso mittente?"
            ),
        ];
    }
    let words = sensed.quote(&sensed.query);
    let lacks = |kind| sensed.gaps.iter().any(|gap| gap.kind == kind);
    let names = sensed.quote_all(&sensed.particulars.names);
    let asked = [
        sensed.vague.then(|| {
            say!(
                sensed,
                "What exactly is meant, and what would be one example?",
                "Che cosa si intende di preciso, e quale sarebbe un esempio?"
            )
        }),
        Some(say!(
            sensed,
            "Who first said this, and how would they know?",
            "Chi l'ha detto per primo, e come fa a saperlo?"
        )),
        of_form(sensed, class.form),
        (class.claim_type == ClaimType::Health).then(|| {
            say!(
                sensed,
                "What does a doctor or pharmacist say about {words}?",
                "Che cosa dice un medico o un farmacista di {words}?"
            )
        }),
        (!names.is_empty()).then(|| {
            say!(
                sensed,
                "What do first-hand sources on {names} say?",
                "Che cosa dicono le fonti dirette su {names}?"
            )
        }),
        lacks(GapKind::When).then(|| {
            say!(sensed, "When and where does this come from?", "Da dove viene, e a quando risale?")
        }),
        Some(say!(
            sensed,
            "What would you expect to find if it were not so?",
            "Che cosa ti aspetteresti di trovare se non fosse così?"
        )),
    ];
    let mut asked: Vec<String> = asked.into_iter().flatten().take(MOST_QUESTIONS - 1).collect();
    asked.push(say!(
        sensed,
        "How does this version differ from similar claims about {words}, in its people, place, date or amounts?",
        "In che cosa questa versione è diversa da affermazioni simili su {words}: persone, luogo, data o quantità?"
    ));
    asked
}

fn of_form(sensed: &Sensed, form: ClaimForm) -> Option<String> {
    Some(match form {
        ClaimForm::Statistic => match sensed.particulars.figures.first().map(|figure| sensed.quote(figure)) {
            Some(figure) => say!(
                sensed,
                "What was counted to get {figure}, and over what period?",
                "Che cosa è stato contato per arrivare a {figure}, e in quale periodo?"
            ),
            None => say!(
                sensed,
                "What was counted, and over what period?",
                "Che cosa è stato contato, e in quale periodo?"
            ),
        },
        ClaimForm::Causal => say!(
            sensed,
            "What else could explain the same result?",
            "Che cos'altro potrebbe spiegare lo stesso risultato?"
        ),
        ClaimForm::Conspiracy => say!(
            sensed,
            "Which parts rest on documents, and which on inference?",
            "Quali parti poggiano su documenti, e quali su deduzioni?"
        ),
        ClaimForm::Anecdote => say!(
            sensed,
            "How did it go for others in the same position?",
            "Come è andata ad altri nella stessa situazione?"
        ),
        ClaimForm::Quote => say!(
            sensed,
            "Where were the words spoken, and in answer to what?",
            "Dove sono state dette quelle parole, e in risposta a che cosa?"
        ),
        ClaimForm::BeforeAfter => say!(
            sensed,
            "What else changed between the two moments?",
            "Che cos'altro è cambiato tra i due momenti?"
        ),
        ClaimForm::Prediction => say!(
            sensed,
            "What has to happen first, and by when?",
            "Che cosa deve succedere prima, ed entro quando?"
        ),
        ClaimForm::Other => return None,
    })
}
