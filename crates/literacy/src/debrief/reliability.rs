//! The signs that a true claim, or an answer, can be relied on.

use assize_record::{ClaimReport, Exhibit, Sign, Stance, Technique};
use assize_text::{capitalise, one_line};

use super::{
    case::{Case, first_few, is_factual, is_true},
    origin, source,
};

const MOST: usize = 6;

pub fn signs(case: &Case) -> Vec<String> {
    let claims = &case.report.claims;
    if let Some(answer) = case.report.answer.as_ref().filter(|answer| !answer.is_contentious) {
        return established(case, &answer.exhibits.iter().collect::<Vec<_>>()).into_iter().collect();
    }
    // A scam borrows the signs of a careful text on purpose.
    if !claims.iter().any(is_true) || !case.examination.alerts.is_empty() {
        return Vec::new();
    }
    let all_true = claims.iter().filter(|claim| is_factual(claim)).all(is_true);
    let mut signs = Vec::new();
    for claim in claims.iter().filter(|claim| is_true(claim)).take(3) {
        signs.push(case.about(claim, of_evidence(case, claim)));
    }
    let mut kinds = Vec::new();
    for sign in &case.examination.signs {
        if (all_true || sign.span.is_some_and(|span| case.is_only_true_at(span)))
            && !kinds.contains(&sign.kind)
        {
            kinds.push(sign.kind);
            signs.push(of_wording(case, sign));
        }
    }
    if all_true {
        signs.extend(of_site(case));
        signs.splice(1..1, tone(case));
    }
    first_few(signs, MOST)
}

fn of_evidence(case: &Case, claim: &ClaimReport) -> String {
    let backing: Vec<&Exhibit> = claim.exhibits.iter().filter(|e| e.stance == Stance::Supports).collect();
    let agreement = match source::origins(backing.iter().copied()) {
        0 | 1 => None,
        n => Some(case.pick(
            format!("{n} sources that do not copy one another say the same."),
            format!("{n} fonti che non si copiano a vicenda dicono la stessa cosa."),
        )),
    };
    let figure =
        backing.iter().filter_map(|exhibit| exhibit.sum.as_ref()).find(|sum| sum.agrees).map(|sum| {
            let figure = case.quoted(&sum.claimed, 50);
            case.pick(
                format!("It gives a figure that can be looked up, {figure}, and the figure holds."),
                format!("Dà una cifra che si può controllare, {figure}, e la cifra regge."),
            )
        });
    let found: Vec<String> = [agreement, established(case, &backing), figure].into_iter().flatten().collect();
    if found.is_empty() {
        return case.say(
            "It is precise enough to be checked, and a passage that you can read yourself bears it out.",
            "È abbastanza precisa da poterla verificare, e la conferma un passo che puoi leggere anche tu.",
        );
    }
    found.join(" ")
}

fn established(case: &Case, exhibits: &[&Exhibit]) -> Option<String> {
    let sources =
        exhibits.iter().map(|exhibit| &exhibit.source).filter(|source| source::is_established(source));
    let name = source::name(sources.min_by_key(|source| source.tier)?)?;
    Some(case.pick(
        format!("It can be traced to an established source, {name}."),
        format!("Si può ricondurre a una fonte affermata, {name}."),
    ))
}

fn of_wording(case: &Case, sign: &Sign) -> String {
    let why = capitalise(&one_line(&sign.why));
    match &sign.text {
        Some(words) => format!("{}: {why}", case.quoted(words, 70)),
        None => why,
    }
}

fn of_site(case: &Case) -> Option<String> {
    let site =
        origin::site(case).filter(|site| site.tier.is_strong() && origin::site_clues(case).is_empty())?;
    let domain = origin::shown(&site.domain);
    Some(case.pick(
        format!("It was published on {domain}, a site with a good record."),
        format!("È stata pubblicata su {domain}, un sito di buona reputazione."),
    ))
}

fn tone(case: &Case) -> Option<String> {
    use Technique::{Clickbait, EmotionalLanguage, FearAppeal, PleaToShare, Urgency};
    let loud = [Clickbait, EmotionalLanguage, FearAppeal, PleaToShare, Urgency];
    case.examination.flags.iter().any(|flag| !flag.weak && loud.contains(&flag.technique)).then(|| {
        case.say(
            "It is put loudly, and it is true all the same. Tone is no evidence either way.",
            "Il tono è acceso, eppure è vera. Il tono non è una prova, né a favore né contro.",
        )
    })
}
