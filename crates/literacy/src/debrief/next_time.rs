//! What to try next time, made from this claim's own words, its field and what settled it.

use assize_record::{AlertKind, ClaimReport, Language, Nature, Span, Status, Technique, Topic, Verdict};
use assize_text::quotations;

use super::{
    case::{Case, decisive, first_few, is_factual, wrong_figure},
    origin, source,
};

const MOST: usize = 4;

pub fn steps(case: &Case) -> Vec<String> {
    let mut steps = safety(case);
    steps.extend(of_origin(case));
    if let Some(answer) = &case.report.answer {
        let language = assize_text::detect_language(&answer.question).unwrap_or(case.language);
        steps.extend(search_words(case, &answer.question, language, "").map(|query| match answer.exhibits.len() {
            0 => case.pick(
                format!("Search for {query} in a reference work, or ask again with names and dates spelled out."),
                format!("Cerca {query} in un'opera di consultazione, o ripeti la domanda con nomi e date."),
            ),
            _ => case.pick(
                format!("Search for {query}, and compare two sources that do not quote each other."),
                format!("Cerca {query} e confronta due fonti che non si citano a vicenda."),
            ),
        }));
    }
    // A search for a scam's words may well lead to the scam.
    if !case.examination.warns_of(AlertKind::Scam) {
        let claims = case.ranked().into_iter().enumerate();
        for (place, claim) in
            claims.filter(|(place, claim)| *place == 0 || !is_only_framing(case, claim)).take(2)
        {
            steps.extend(of_claim(case, claim).into_iter().take(if place == 0 { 2 } else { 1 }));
        }
    }
    steps.extend(case.flags.iter().filter(|flag| !flag.weak).find_map(|flag| habit(case, flag.technique)));
    first_few(steps, MOST)
}

/// Whether it is little but flagged words, as "they don't want you to know" is. There is nothing in it to look up.
fn is_only_framing(case: &Case, claim: &ClaimReport) -> bool {
    let Span { start, end } = claim.span;
    let flags = case.examination.flags.iter().filter(|flag| flag.technique != Technique::MissingSource);
    flags
        .map(|flag| end.min(flag.span.end).saturating_sub(start.max(flag.span.start)))
        .any(|shared| shared * 4 >= (end - start) * 3)
}

fn safety(case: &Case) -> Vec<String> {
    let step = |kind| {
        match kind {
        AlertKind::Scam => case.say(
            "Reach the firm or the person by a number, app or address that you already had, never by the one in the message.",
            "Contatta l'azienda o la persona a un numero, un'app o un indirizzo che avevi già, mai a quello del messaggio.",
        ),
        AlertKind::Health => case.say(
            "Show the message to a doctor or pharmacist before you start, stop or change any treatment.",
            "Mostra il messaggio a un medico o a un farmacista prima di iniziare, sospendere o cambiare una cura.",
        ),
    }
    };
    case.examination.alerts.iter().map(|alert| step(alert.kind)).collect()
}

fn of_origin(case: &Case) -> Option<String> {
    if let Some(site) = origin::site(case).filter(|_| !origin::site_clues(case).is_empty()) {
        let domain = origin::shown(&site.domain);
        return Some(case.pick(
            format!("Before you read on, open another tab and see what others say of {domain}."),
            format!(
                "Prima di proseguire, apri un'altra scheda e guarda che cosa dicono gli altri di {domain}."
            ),
        ));
    }
    let screenshot = origin::image(case)?.screenshot.as_ref();
    Some(match screenshot.map(|shown| shown.handle.as_deref().map(origin::shown)) {
        Some(Some(handle)) => case.pick(
            format!("Look for the post on the account @{handle} itself, or ask the sender for its link."),
            format!(
                "Cerca il post direttamente sul profilo @{handle}, o chiedi il link a chi te l'ha mandato."
            ),
        ),
        Some(None) => case.say(
            "Ask the sender for the link to the post, and see whether it exists.",
            "Chiedi il link del post a chi te l'ha mandato, e guarda se esiste.",
        ),
        None => case.say(
            "Run a reverse search on the image, and look for its oldest copy and caption.",
            "Fai una ricerca inversa dell'immagine, e cerca la copia e la didascalia più vecchie.",
        ),
    })
}

fn of_claim(case: &Case, claim: &ClaimReport) -> Vec<String> {
    if !is_factual(claim) {
        return vec![of_nature(case, claim.nature)];
    }
    let written: Vec<String> = case.model_next_time(claim).into_iter().map(str::to_owned).collect();
    let search = if written.is_empty() { search(case, claim) } else { Some(written.join(" ")) };
    [search, quotation(case, claim), of_outcome(case, claim)].into_iter().flatten().collect()
}

/// The search that would have settled it, or that still might.
fn search(case: &Case, claim: &ClaimReport) -> Option<String> {
    let figure = wrong_figure(claim);
    let query = search_words(case, &claim.text, claim.language, figure.map_or("", |sum| &sum.claimed))?;
    let established = || decisive(claim).filter(|exhibit| source::is_established(&exhibit.source));
    let checker =
        established().find(|exhibit| exhibit.precedent.is_some()).and_then(|e| source::name(&e.source));
    if let Some(checker) = checker {
        return Some(case.pick(
            format!("Search for {query} with the words “fact check”: {checker} had already done the work."),
            format!(
                "Cerca {query} insieme a «fact-check» o «bufala»: {checker} aveva già fatto la verifica."
            ),
        ));
    }
    let place = match established().find_map(|exhibit| source::domain(&exhibit.source)) {
        Some(domain) => case.pick(format!("on {domain}"), format!("su {domain}")),
        None => place(case, claim.topic),
    };
    Some(match figure {
        Some(_) => case.pick(
            format!("Search for {query} {place}, leaving the figure out, and see which one comes back."),
            format!("Cerca {query} {place}, senza la cifra, e guarda quale viene fuori."),
        ),
        None => case.pick(format!("Search for {query} {place}."), format!("Cerca {query} {place}.")),
    })
}

/// The most telling words of a text, in its own order and in quotation marks.
fn search_words(case: &Case, text: &str, language: Language, without: &str) -> Option<String> {
    let query = super::search_words(text, language, &case.examination.flags, without);
    (!query.is_empty()).then(|| case.quoted(&query, 80))
}

fn place(case: &Case, topic: Topic) -> String {
    let (english, italian) = match topic {
        Topic::Health => ("on a public health authority's site", "sul sito di un'autorità sanitaria"),
        Topic::Science => (
            "at a university, a research agency or a journal",
            "presso università, enti di ricerca o riviste",
        ),
        Topic::Finance => (
            "at the statistics office, the central bank or the company itself",
            "presso l'istituto di statistica, la banca centrale o l'azienda stessa",
        ),
        Topic::Politics => (
            "in official records and at a wire service",
            "negli atti ufficiali e presso un'agenzia di stampa",
        ),
        Topic::Technology => {
            ("on the maker's own help or news pages", "nelle pagine ufficiali del produttore")
        }
        Topic::Law => {
            ("in the official gazette or a court's site", "nella Gazzetta Ufficiale o sul sito del tribunale")
        }
        Topic::General => (
            "in a reference work or at a news outlet",
            "in un'opera di consultazione o su una testata affermata",
        ),
    };
    case.say(english, italian)
}

fn quotation(case: &Case, claim: &ClaimReport) -> Option<String> {
    let quoted = quotations(&claim.text).into_iter().map(|range| &claim.text[range]);
    let words =
        quoted.map(|words| words.split_whitespace().take(8).collect::<Vec<_>>()).find(|w| w.len() > 3)?;
    let words = case.quoted(words.join(" ").trim_matches(['"', '“', '”', '«', '»']), 120);
    Some(case.pick(
        format!("Search for the exact words {words}, and look for a recording or a transcript."),
        format!("Cerca le parole esatte {words}, e una registrazione o una trascrizione."),
    ))
}

fn of_outcome(case: &Case, claim: &ClaimReport) -> Option<String> {
    let (english, italian) = match (claim.verdict, claim.status) {
        (Some(Verdict::True), _) if decisive(claim).any(|e| source::public_link(&e.source).is_some()) => (
            "If you pass it on, add the source's link, so that the next reader can check it too.",
            "Se la inoltri, aggiungi il link della fonte, così anche chi la riceve può controllare.",
        ),
        (Some(Verdict::PartlyTrue), _) => (
            "Split a claim into its parts and check each: a true half carries a false one a long way.",
            "Dividi l'affermazione in parti e controllale tutte: una metà vera porta lontano quella falsa.",
        ),
        (Some(Verdict::MissingContext), _) => (
            "Read round the passage, and ask what was left out: when, where, and compared with what.",
            "Leggi il testo intorno e chiediti che cosa manca: quando, dove e rispetto a che cosa.",
        ),
        (Some(Verdict::Unverifiable), _) => (
            "Unproven is not false, but it is a reason to wait before passing it on.",
            "Non provato non vuol dire falso, ma è un buon motivo per aspettare a inoltrarlo.",
        ),
        (None, Status::Failed) => (
            "A check that failed says nothing about the claim, so try again before you judge it.",
            "Una verifica non riuscita non dice nulla sull'affermazione: riprova prima di giudicarla.",
        ),
        _ => return None,
    };
    Some(case.say(english, italian))
}

fn of_nature(case: &Case, nature: Nature) -> String {
    let (english, italian) = match nature {
        Nature::Prediction => (
            "Ask who makes the forecast, on what grounds, and how their earlier ones turned out.",
            "Chiediti chi fa la previsione, su quali basi, e come sono andate le sue precedenti.",
        ),
        Nature::Hearsay => (
            "Ask who saw it first hand, and how many people the story has passed through.",
            "Chiedi chi l'ha visto di persona, e per quante bocche è passato il racconto.",
        ),
        Nature::Opinion | Nature::Fact => (
            "Ask which facts an opinion rests on, and check those.",
            "Chiediti su quali fatti poggia un'opinione, e verifica quelli.",
        ),
    };
    case.say(english, italian)
}

/// The question that undoes a technique.
fn habit(case: &Case, technique: Technique) -> Option<String> {
    let (english, italian) = match technique {
        Technique::Urgency | Technique::PleaToShare | Technique::FearAppeal => (
            "When a message hurries or frightens you, take that as the cue to stop and check.",
            "Quando un messaggio mette fretta o paura, prendilo come il segnale per fermarti a controllare.",
        ),
        Technique::UnnamedAuthority | Technique::BorrowedAuthority => (
            "Ask exactly who said it and where, and find it in their own words.",
            "Chiediti chi l'ha detto esattamente e dove, e ritrovalo nelle sue parole.",
        ),
        Technique::FigureWithoutBase => (
            "Find the total that the figure is a part of, and the same figure for an earlier year.",
            "Cerca il totale di cui la cifra fa parte, e lo stesso dato per un anno precedente.",
        ),
        Technique::FalseCause => (
            "Ask what else changed at the same time.",
            "Chiediti che cos'altro è cambiato nello stesso periodo.",
        ),
        Technique::Conspiracy => (
            "Ask what evidence would show it to be wrong. If none could, it is not resting on evidence.",
            "Chiediti quale prova potrebbe smentirla: se nessuna può, non sono le prove a reggerla.",
        ),
        Technique::OldNews | Technique::ImpossibleDate => {
            ("Look at the date before the headline.", "Guarda la data prima del titolo.")
        }
        _ => return None,
    };
    Some(case.say(english, italian))
}
