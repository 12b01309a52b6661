//! Two sentences to send back to whoever passed the message on: what was found, and where to see it.
//!
//! No model writes them. A claim is repeated only to tell it from its neighbours, and then after its label.

use assize_record::{
    AlertKind, Answer, Channel, ClaimReport, Exhibit, Nature, Stance, Status, Tier, Verdict,
};
use assize_text::{capitalise, cosine, sentences};

use super::{
    case::{Case, decisive, holds_address, is_factual, is_true},
    origin, source,
};

/// Under this confidence the reply hedges, as the court's summary does.
const PLAINLY: f32 = 0.7;
/// A longer quotation would not be read in a chat.
const LONGEST_QUOTE: usize = 160;
/// An answer is what was asked for, so it may be longer.
const LONGEST_ANSWER: usize = 400;

pub fn reply(case: &Case) -> String {
    if case.examination.warns_of(AlertKind::Scam) {
        return case.say(
            "Careful, this has the marks of a scam, so please don't pay, open its links or give out any codes. \
             If you already have, call your bank on its usual number straight away: it can happen to anyone.",
            "Attenzione, ha i segni di una truffa: non pagare, non aprire i link e non dare nessun codice. \
             Se l'hai già fatto, chiama subito la banca al numero di sempre: può capitare a chiunque.",
        );
    }
    let (finding, ground) = match (&case.report.answer, case.ranked().first()) {
        (Some(answer), _) => of_answer(case, answer),
        (None, Some(claim)) => of_claim(case, claim),
        (None, None) => {
            (case.say("I found nothing in it to check", "non ci ho trovato nulla da verificare"), ask(case))
        }
    };
    let is_upheld = case.report.answer.is_some() || case.report.claims.iter().all(is_true);
    let care = match (case.examination.warns_of(AlertKind::Health), is_upheld) {
        (true, true) => case.pick(
            "; please ask a doctor before acting on it",
            "; prima di metterlo in pratica senti un medico",
        ),
        (true, false) => case.pick(
            "; following it could be dangerous, so please don't, and ask a doctor",
            "; seguirlo può essere pericoloso, quindi non farlo e senti un medico",
        ),
        (false, _) => "",
    };
    let thanks = match case.report.answer {
        Some(_) => case.pick("Good question", "Bella domanda"),
        None => case.pick("Thanks for sending this", "Grazie di avermelo mandato"),
    };
    format!("{thanks}: {finding}{care}. {ground}")
}

fn ask(case: &Case) -> String {
    case.say("Do you know where it first came from?", "Sai da dove è partito?")
}

fn of_claim(case: &Case, claim: &ClaimReport) -> (String, String) {
    let settled = claim.verdict.filter(|verdict| *verdict != Verdict::Unverifiable);
    if let Some((verdict, exhibit)) = settled.zip(best(claim)) {
        return (
            finding(case, claim, verdict, exhibit),
            ground(case, exhibit, &claim.text, short_quote(exhibit)),
        );
    }
    if origin::is_satire(case) {
        let joke = case.say(
            "it comes from a satire site, so it was meant as a joke",
            "viene da un sito satirico, quindi è nato come scherzo",
        );
        return (
            joke,
            case.say(
                "Out of context it is easy to take for news.",
                "Fuori contesto è facile prenderlo per una notizia.",
            ),
        );
    }
    let (english, italian) = match (claim.status, claim.nature) {
        (Status::Decided, _) => (
            "I looked it up and found nothing that settles it either way, so I would wait before passing it on",
            "ho cercato e non ho trovato nulla che lo confermi o lo smentisca, quindi aspetterei a inoltrarlo",
        ),
        (Status::Failed, _) | (_, Nature::Fact) => (
            "I wasn't able to check it, so I can't say whether it is true",
            "non ho potuto verificarlo, quindi non so dire se sia vero",
        ),
        (_, Nature::Opinion) => {
            let opinion = case.say(
                "it reads as an opinion, which no source can prove or disprove",
                "mi sembra un'opinione, che nessuna fonte può provare o smentire",
            );
            return (opinion, case.say("Do you know what it is based on?", "Sai su che cosa si basa?"));
        }
        (_, Nature::Prediction) => (
            "it is a prediction, so nobody can check it yet",
            "è una previsione, quindi nessuno può ancora verificarla",
        ),
        (_, Nature::Hearsay) => (
            "it is a private story, which no public source can confirm",
            "è un racconto privato, che nessuna fonte pubblica può confermare",
        ),
    };
    (case.say(english, italian), ask(case))
}

/// Of the deciding exhibits, the one that the other person can best check. Of a mixed verdict, it is the correction.
fn best(claim: &ClaimReport) -> Option<&Exhibit> {
    decisive(claim).min_by_key(|exhibit| {
        let source = &exhibit.source;
        (
            !is_true(claim) && exhibit.stance != Stance::Refutes,
            source.channel == Channel::StarterNotes,
            source.tier == Tier::UNKNOWN,
            source::public_link(source).is_none(),
            source.supplied,
            source.tier,
        )
    })
}

fn finding(case: &Case, claim: &ClaimReport, verdict: Verdict, exhibit: &Exhibit) -> String {
    let others: Vec<&ClaimReport> = case.report.claims.iter().filter(|other| other.id != claim.id).collect();
    let whole = others.iter().all(|other| other.verdict == claim.verdict);
    let is_sure = |claim: &ClaimReport| claim.confidence.is_some_and(|confidence| confidence >= PLAINLY);
    let sure = is_sure(claim)
        && (!whole || others.iter().all(|other| is_sure(other)))
        && exhibit.source.channel != Channel::StarterNotes
        && exhibit.source.tier < Tier::UNKNOWN;
    let (english, italian) = match (verdict, sure) {
        (Verdict::True, true) => ("is true", "risulta vera"),
        (Verdict::True, false) => ("seems to be true", "sembra vera"),
        (Verdict::False, true) => ("turns out to be false", "risulta falsa"),
        (Verdict::False, false) => ("seems to be false", "sembra falsa"),
        (Verdict::PartlyTrue, true) => ("is only partly true", "risulta vera solo in parte"),
        (Verdict::PartlyTrue, false) => ("seems only partly true", "sembra vera solo in parte"),
        (_, true) => ("misleads without more context", "senza contesto è fuorviante"),
        (_, false) => ("seems to mislead without more context", "senza contesto sembra fuorviante"),
    };
    let mut finding = match whole {
        true => case.pick(
            format!("I looked it up, and it {english}"),
            format!("ho controllato, e la notizia {italian}"),
        ),
        false => case.pick(
            format!("I looked it up, and one claim in it {english}"),
            format!("ho controllato, e un'affermazione {italian}"),
        ),
    };
    if !whole && !holds_address(&claim.text) && sentences(&claim.text).len() == 1 {
        finding.push_str(&format!(" ({})", case.quoted(&claim.text, 100)));
    }
    if !sure {
        finding.push_str(case.pick(", though I can't be sure", ", anche se non ne ho la certezza"));
    }
    finding.push_str(match () {
        () if whole => "",
        () if !is_true(claim) && others.iter().any(|other| is_true(other)) => {
            case.pick(", while another holds up", ", mentre un'altra regge")
        }
        () if !is_true(claim) => "",
        () if others.iter().any(|other| is_factual(other) && !is_true(other)) => {
            case.pick(", but I couldn't confirm all the rest", ", ma non ho potuto confermare tutto il resto")
        }
        () => case.pick(", but not all the rest can be checked", ", ma non tutto il resto è verificabile"),
    });
    if let Some(year) = origin::old_date(case).filter(|_| is_true(claim)).map(|day| day.year()) {
        finding.push_str(&case.pick(format!(" (it dates from {year})"), format!(" (risale al {year})")));
    }
    finding
}

fn of_answer(case: &Case, answer: &Answer) -> (String, String) {
    let is_summed_up = |exhibit: &&Exhibit| answer.summary.contains(&format!("[{}]", exhibit.id));
    let Some(exhibit) = answer.exhibits.iter().find(is_summed_up).or(answer.exhibits.first()) else {
        return (
            case.say("I looked it up, and found no answer", "ho cercato, ma non ho trovato una risposta"),
            case.say(
                "Do you know of a source that might have one?",
                "Conosci una fonte che potrebbe averla?",
            ),
        );
    };
    let (english, italian) = match () {
        () if answer.is_contentious => {
            ("I looked it up, and the answer is disputed", "ho cercato, e la risposta è controversa")
        }
        () if exhibit.subject.is_some() => {
            ("I looked up each side of it", "ho cercato notizie su ogni termine del confronto")
        }
        () if answer.confidence < PLAINLY => (
            "I looked it up, though I can't be sure of what I found",
            "ho cercato, ma non ho certezze su quanto ho trovato",
        ),
        () => ("I looked it up", "ho cercato"),
    };
    // One side's words would pass for the whole answer.
    let quotable = !answer.is_contentious && exhibit.subject.is_none();
    let words =
        exhibit.lead_in.iter().chain([&exhibit.quote]).map(String::as_str).collect::<Vec<_>>().join(" … ");
    let quote = (quotable && !holds_address(&words)).then_some(words);
    let mut finding = case.say(english, italian);
    if let Some(quote) = quote.as_ref().filter(|_| exhibit.source.channel == Channel::StarterNotes) {
        finding.push_str(&format!(" ({})", case.quoted(quote, LONGEST_ANSWER)));
    }
    (finding, ground(case, exhibit, "", quote))
}

/// An exhibit's words, if they are one short sentence that needs no other.
fn short_quote(exhibit: &Exhibit) -> Option<String> {
    let stands_alone = exhibit.lead_in.is_none()
        && !exhibit.read_together
        && exhibit.quote.chars().count() <= LONGEST_QUOTE
        && sentences(&exhibit.quote).len() == 1
        && !holds_address(&exhibit.quote);
    stands_alone.then(|| exhibit.quote.clone())
}

/// The second sentence. A link comes last, with no full stop for an app to swallow.
fn ground(case: &Case, exhibit: &Exhibit, claim: &str, quote: Option<String>) -> String {
    let source = &exhibit.source;
    if source.channel == Channel::StarterNotes {
        return case.say(
            "I only had a demonstration note written by an AI model to go on, so it is worth checking a proper source.",
            "Mi baso solo su una nota dimostrativa scritta da un modello di IA, quindi conviene controllare su una fonte vera.",
        );
    }
    let title = &source.title;
    let fit_title = !title.trim().is_empty()
        && source.review.is_none()
        && !holds_address(title)
        && !title.contains(['/', '\\'])
        && cosine(title, claim, source.language) < 0.85;
    let who = match source::name(source) {
        Some(name) if source.supplied => case.pick(
            format!("an unconfirmed copy of a text from {name}"),
            format!("una copia non confermata di un testo di {name}"),
        ),
        Some(name) => name,
        None if fit_title => {
            format!("{} {}", case.pick("the document", "il documento"), case.quoted(title, 60))
        }
        None => case.say("a document that I have", "un documento che ho"),
    };
    // A domain keeps its small letter.
    let opening = if who.contains(' ') { capitalise(&who) } else { who.clone() };
    let sentence = if exhibit.precedent.is_some() {
        case.pick(format!("{opening} has fact-checked it"), format!("{opening} ha pubblicato una verifica"))
    } else if let Some(quote) = quote.filter(|_| source.review.is_none()) {
        format!("{opening} {} {}", case.pick("says", "dice"), case.quoted(&quote, LONGEST_ANSWER))
    } else {
        case.pick(format!("My source is {who}"), format!("La mia fonte è {who}"))
    };
    match source::public_link(source) {
        Some(link) => format!("{sentence}: {link}"),
        None => format!("{sentence}."),
    }
}
