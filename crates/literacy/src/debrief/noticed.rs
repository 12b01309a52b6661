//! What the person could have noticed before any trial.

use assize_record::{ClaimReport, Clue, Flag, Nature, Span, Status, Technique, Verdict};
use assize_text::{capitalise, one_line};

use super::{
    case::{Case, first_few, wrong_figure},
    origin,
};

const MOST: usize = 8;

pub fn clues(case: &Case) -> Vec<Clue> {
    let loose = |text: String| Clue { text, span: None };
    let claims = case.ranked();
    // The site says it better than the wording does.
    let flags =
        case.flags.iter().filter(|flag| flag.technique != Technique::Satire || !origin::is_satire(case));
    let (hints, firm): (Vec<&Flag>, Vec<&Flag>) = flags.copied().partition(|flag| flag.weak);

    let mut clues: Vec<Clue> = origin::clues(case).into_iter().map(loose).collect();
    clues.extend(firm.iter().map(|flag| of_flag(case, flag)));
    clues.extend(
        claims.iter().flat_map(|claim| case.model_noticed(claim)).take(2).map(str::to_owned).map(loose),
    );
    clues.extend(claims.iter().filter_map(|claim| of_figure(case, claim)).take(2));
    // A scam's sentences are often no statements of fact, and that is beside the point.
    if case.examination.alerts.is_empty() {
        clues.extend(claims.iter().find_map(|claim| of_nature(case, claim)));
    }
    if clues.is_empty() && claims.iter().any(|claim| claim.verdict == Some(Verdict::False)) {
        clues.push(loose(case.say(
            "Little in the wording gave it away. A false claim can sound as plain as a true one.",
            "Dalle parole si capiva ben poco: un'affermazione falsa può suonare pacata come una vera.",
        )));
    }
    clues.extend(hints.iter().map(|flag| of_flag(case, flag)));
    first_few(clues, MOST)
}

fn of_flag(case: &Case, flag: &Flag) -> Clue {
    let hint = if flag.weak { case.pick(" (only a hint)", " (solo un indizio)") } else { "" };
    let why = capitalise(&one_line(&flag.why));
    if flag.text.trim().is_empty() {
        return Clue { text: why, span: None };
    }
    Clue { text: format!("{}{hint}: {why}", case.quoted(&flag.text, 70)), span: Some(flag.span) }
}

fn of_figure(case: &Case, claim: &ClaimReport) -> Option<Clue> {
    let sum = wrong_figure(claim)?;
    let within = claim.span.of(case.submission).and_then(|words| {
        let (at, _) = words.match_indices(&sum.claimed).find(|(at, found)| {
            !words[..*at].ends_with(char::is_numeric)
                && !words[at + found.len()..].starts_with(char::is_numeric)
        })?;
        Some(Span::from_bytes(words, at..at + sum.claimed.len()))
    });
    let figure = case.quoted(&sum.claimed, 50);
    Some(Clue {
        text: case.pick(
            format!("{figure}: A figure sounds checked, yet it is the easiest part to look up, and this one is off."),
            format!("{figure}: Una cifra sembra già verificata, ma è la parte più facile da controllare, e questa non torna."),
        ),
        span: within.map(|span| Span { start: claim.span.start + span.start, end: claim.span.start + span.end }),
    })
}

fn of_nature(case: &Case, claim: &ClaimReport) -> Option<Clue> {
    let (english, italian) = match claim.nature {
        _ if claim.status != Status::NotTried => return None,
        Nature::Fact => return None,
        Nature::Opinion => (
            "This is a matter of taste or values. People can differ on it without anyone lying.",
            "È questione di gusti o di valori: si può dissentire senza che nessuno menta.",
        ),
        Nature::Prediction => (
            "This is about the future, so however sure it sounds, nobody can show it yet.",
            "Riguarda il futuro: per quanto suoni certo, nessuno può ancora dimostrarlo.",
        ),
        Nature::Hearsay => (
            "This is a private story, which only those who were there can confirm.",
            "È un racconto privato, che solo chi c'era può confermare.",
        ),
    };
    let words = case.quoted(claim.span.of(case.submission).unwrap_or(&claim.text), 70);
    Some(Clue { text: format!("{words}: {}", case.pick(english, italian)), span: Some(claim.span) })
}
