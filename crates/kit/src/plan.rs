//! The third phase: the tests that fit this claim, its form and its platform.

use assize_record::Technique;

use crate::{
    ClaimForm, ClaimType, Evidence, Link, Platform, Test, TestKind, classify::Class, cues::Cue,
    evidence::evidence, links, questions::questions, sense::Sensed,
};

const MOST_TESTS: usize = 7;
/// Search engines match no longer a phrase, and a short one survives more retellings.
const PHRASE_WORDS: usize = 12;

#[derive(Debug, Clone)]
pub struct Plan {
    pub tests: Vec<Test>,
    pub evidence: Vec<Evidence>,
    pub questions: Vec<String>,
}

/// What to do, how, and where.
type Steps = (String, String, Vec<Link>);

pub fn plan(sensed: &Sensed, class: &Class) -> Plan {
    let mut kinds: Vec<TestKind> =
        TestKind::ALL.iter().copied().filter(|&kind| fits(kind, sensed, class)).collect();
    for spare in [TestKind::Coverage, TestKind::Account, TestKind::FactChecks] {
        if kinds.len() > MOST_TESTS {
            kinds.retain(|&kind| kind != spare);
        }
    }
    kinds.truncate(MOST_TESTS);
    let test = |kind| {
        let (test, how, links) = steps(kind, sensed, class);
        Test { test, how, time_minutes: minutes(kind), kind, links }
    };
    Plan {
        tests: kinds.into_iter().map(test).collect(),
        evidence: evidence(sensed, class),
        questions: questions(sensed, class),
    }
}

fn fits(kind: TestKind, sensed: &Sensed, class: &Class) -> bool {
    // A search for a scam's words may well lead to the scam, and a vague claim has none to search for.
    let searchable = !sensed.is_scam() && !sensed.vague;
    match kind {
        TestKind::ContactSender => sensed.is_scam(),
        TestKind::InspectLink => !sensed.particulars.domains.is_empty(),
        TestKind::Clarify => sensed.vague,
        TestKind::Satire => !sensed.is_scam() && sensed.examination.has(Technique::Satire),
        TestKind::ExactQuote => !sensed.is_scam(),
        TestKind::FactChecks => searchable,
        TestKind::ReverseImage => {
            sensed.request.has_image
                || matches!(sensed.request.platform, Platform::TikTok | Platform::Instagram) && searchable
                || class.form == ClaimForm::BeforeAfter
                || sensed.scan().has(Cue::Picture)
        }
        TestKind::Account => true,
        TestKind::Coverage => searchable && class.claim_type != ClaimType::History,
        TestKind::PrimarySource => !sensed.vague,
        TestKind::Reasoning => searchable && class.form != ClaimForm::Other,
    }
}

/// The kinds are declared with those first that can end the matter at once, and none is quicker than an earlier one.
fn minutes(kind: TestKind) -> u8 {
    match kind {
        TestKind::ContactSender | TestKind::InspectLink | TestKind::Clarify | TestKind::Satire => 5,
        TestKind::ExactQuote | TestKind::FactChecks => 5,
        TestKind::ReverseImage | TestKind::Account => 8,
        TestKind::Coverage => 10,
        TestKind::PrimarySource | TestKind::Reasoning => 15,
    }
}

fn steps(kind: TestKind, sensed: &Sensed, class: &Class) -> Steps {
    let (query, words) = (&sensed.query, sensed.quote(&sensed.query));
    match kind {
        TestKind::ContactSender => (
            say!(sensed, "Ask the supposed sender yourself", "Chiedi tu stesso al presunto mittente"),
            say!(
                sensed,
                "Use a number, app or address that you already had, never one in the message. Ask whether they sent it.",
                "Usa un numero, un'app o un indirizzo che avevi già, mai quelli del messaggio. Chiedi se l'hanno mandato loro."
            ),
            Vec::new(),
        ),
        TestKind::InspectLink => inspect_link(sensed),
        TestKind::Clarify => (
            say!(sensed, "Pin down what is being claimed", "Chiarisci che cosa si afferma"),
            say!(
                sensed,
                "Ask whoever posted it who did what, where and when. Write the answer as one sentence, and check that.",
                "Chiedi a chi l'ha pubblicata chi ha fatto che cosa, dove e quando. Scrivi la risposta in una frase, e controlla quella."
            ),
            Vec::new(),
        ),
        TestKind::Satire => (
            say!(sensed, "See whether it began as a joke", "Guarda se è nata come scherzo"),
            say!(
                sensed,
                "Search for {words} with the word “satire”. Read the “about” page of the site or account that ran it first.",
                "Cerca {words} insieme alla parola «satira». Leggi la presentazione del sito o del profilo che l'ha pubblicata per primo."
            ),
            vec![links::web("Google", &format!("{query} {}", sensed.language.pick("satire", "satira")))],
        ),
        TestKind::ExactQuote => exact_quote(sensed),
        TestKind::FactChecks => fact_checks(sensed),
        TestKind::ReverseImage => reverse_image(sensed),
        TestKind::Account => account(sensed),
        TestKind::Coverage => coverage(sensed),
        TestKind::PrimarySource => primary_source(sensed, class),
        TestKind::Reasoning => reasoning(sensed, class),
    }
}

fn inspect_link(sensed: &Sensed) -> Steps {
    let domains = &sensed.particulars.domains;
    let shown = sensed.quote_all(domains);
    let lookup = |domain: &String| {
        let shown = sensed.quote(domain);
        links::registration(&say!(sensed, "Who registered {shown}", "Chi ha registrato {shown}"), domain)
    };
    (
        say!(sensed, "Read the link without opening it", "Leggi il link senza aprirlo"),
        say!(
            sensed,
            "Compare {shown}, letter by letter, with the address that you would expect. Look up when it was registered: a name a few weeks old has no record.",
            "Confronta {shown}, lettera per lettera, con l'indirizzo che ti aspetteresti. Guarda la data di registrazione: un nome di poche settimane non ha una storia."
        ),
        domains.iter().map(lookup).collect(),
    )
}

fn exact_quote(sensed: &Sensed) -> Steps {
    let quotation = sensed.particulars.quotation.as_deref();
    let own = assize_text::sentences(&sensed.text).into_iter().map(|range| &sensed.text[range]);
    let shared = |sentence: &&str| sensed.query.split(' ').filter(|word| sentence.contains(word)).count();
    let source = quotation.or_else(|| own.rev().max_by_key(shared)).unwrap_or(&sensed.text);
    let phrase =
        source.split(' ').take(PHRASE_WORDS).collect::<Vec<_>>().join(" ").replace(['"', '“', '”'], "");
    let phrase: String =
        phrase.trim_matches(|c: char| !c.is_alphanumeric() && c != '%').chars().take(150).collect();
    let (words, link) = (sensed.quote(&phrase), links::web("Google", &format!("\"{phrase}\"")));
    let opening = sensed.quote(&assize_text::clip(&phrase, 40));
    match quotation {
        Some(_) => (
            say!(sensed, "Search for the exact quotation", "Cerca la citazione esatta"),
            say!(
                sensed,
                "Search for {words} in quotation marks. Look for a recording or a transcript, and not for posts that repeat it.",
                "Cerca {words} tra virgolette. Punta a una registrazione o a una trascrizione, non ai post che la ripetono."
            ),
            vec![link, links::within("Wikiquote", "wikiquote.org", &phrase)],
        ),
        None => (
            say!(sensed, "Find the oldest copy of {opening}", "Trova la copia più vecchia di {opening}"),
            say!(
                sensed,
                "Search for {words} in quotation marks. Note the earliest date, and whether the names or places change from copy to copy.",
                "Cerca {words} tra virgolette. Annota la data più vecchia, e se nomi o luoghi cambiano da una copia all'altra."
            ),
            vec![link],
        ),
    }
}

fn fact_checks(sensed: &Sensed) -> Steps {
    let words = sensed.quote(&sensed.query);
    let (label, sites) = sensed.language.pick(
        (
            "Snopes, Full Fact, AFP, FactCheck",
            ["snopes.com", "fullfact.org", "factcheck.afp.com", "factcheck.org"],
        ),
        (
            "Facta, Pagella Politica, Open, Butac",
            ["facta.news", "pagellapolitica.it", "open.online", "butac.it"],
        ),
    );
    (
        say!(
            sensed,
            "See whether fact-checkers have looked at {words}",
            "Guarda se i fact-checker si sono occupati di {words}"
        ),
        say!(
            sensed,
            "Search their sites. Read the evidence as well as the rating, and see that it is about this very claim.",
            "Cerca nei loro siti. Leggi le prove oltre al giudizio, e controlla che si parli proprio di questa affermazione."
        ),
        vec![links::among(label, &sites, &sensed.query)],
    )
}

fn reverse_image(sensed: &Sensed) -> Steps {
    let is_video = matches!(sensed.request.platform, Platform::TikTok | Platform::YouTube);
    let how = match is_video && !sensed.request.has_image {
        true => say!(
            sensed,
            "Pause the video on a clear frame, take a screenshot and upload it. Compare the date and caption of the oldest match with this post's.",
            "Ferma il video su un fotogramma nitido, fai uno screenshot e caricalo. Confronta data e didascalia della copia più vecchia con quelle del post."
        ),
        false => say!(
            sensed,
            "Save the picture, or a frame of the video, and upload it. Compare the date and caption of the oldest match with this post's.",
            "Salva l'immagine, o un fotogramma del video, e caricala. Confronta data e didascalia della copia più vecchia con quelle del post."
        ),
    };
    let tools = [("Google Images", "https://images.google.com/"), ("TinEye", "https://tineye.com/")];
    (
        say!(sensed, "Run a reverse image search", "Fai una ricerca inversa dell'immagine"),
        how,
        tools.map(|(label, url)| links::page(label, url)).into(),
    )
}

fn account(sensed: &Sensed) -> Steps {
    let platform = sensed.request.platform;
    let how = match platform {
        Platform::TikTok => say!(
            sensed,
            "On TikTok, tap the sound to see whose it is and who used it first. Open the profile, and see what else it posts or sells.",
            "Su TikTok tocca l'audio per vedere di chi è e chi l'ha usato per primo. Apri il profilo e guarda che altro pubblica o vende."
        ),
        Platform::Instagram => say!(
            sensed,
            "On Instagram, open “About this account” for its age, country and former names. Look for a paid-partnership label or a shop link.",
            "Su Instagram apri «Informazioni su questo account»: età, paese e nomi precedenti. Cerca l'etichetta di partnership pubblicizzata o il link a un negozio."
        ),
        Platform::YouTube => say!(
            sensed,
            "On YouTube, open the description for the upload date and the sources. Read the channel's details, and look for the uncut video.",
            "Su YouTube apri la descrizione: data di caricamento e fonti. Leggi le informazioni del canale e cerca il video integrale."
        ),
        Platform::X => say!(
            sensed,
            "On X, read any Community Note and the posts that quote it. Check the handle's spelling and when it joined: a blue tick can be bought.",
            "Su X leggi le eventuali Note della collettività e i post che lo citano. Controlla il nome utente e la data di iscrizione: la spunta blu si può comprare."
        ),
        Platform::Other if sensed.is_scam() => say!(
            sensed,
            "Look at the sender's full number or address, and not the name shown. Compare it with earlier messages from the same person or firm.",
            "Guarda il numero o l'indirizzo completo del mittente, non il nome mostrato. Confrontalo con i messaggi precedenti della stessa persona o azienda."
        ),
        Platform::Other => say!(
            sensed,
            "Ask whoever sent it where they got it, and follow it back until you reach a name and a date.",
            "Chiedi a chi te l'ha mandata da dove l'ha presa, e risali finché trovi un nome e una data."
        ),
    };
    let link = links::on_platform(platform, &sensed.query).filter(|_| !sensed.is_scam());
    (say!(sensed, "Find out who is behind it", "Scopri chi c'è dietro"), how, link.into_iter().collect())
}

fn coverage(sensed: &Sensed) -> Steps {
    let (words, particulars) = (sensed.quote(&sensed.query), &sensed.particulars);
    let details = sensed.quote_all(&[&particulars.names[..], &particulars.dates].concat());
    let mut how = say!(
        sensed,
        "Search the news for {words}. Look for two outlets that did their own reporting.",
        "Cerca {words} tra le notizie. Trova due testate che abbiano lavorato ciascuna per conto proprio."
    );
    if !details.is_empty() {
        how += &say!(sensed, " See whether they agree on {details}.", " Guarda se concordano su {details}.");
    }
    let test = say!(sensed, "Look for independent reporting", "Cerca resoconti indipendenti");
    (test, how, vec![links::news(&sensed.query)])
}

fn primary_source(sensed: &Sensed, class: &Class) -> Steps {
    let sources = &class.subject.words.of(sensed.language).sources;
    let names = sensed.list(&sources.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>());
    if sensed.is_scam() {
        return (
            say!(sensed, "Compare it with known scams", "Confrontalo con le truffe note"),
            say!(
                sensed,
                "Read the current warnings ({names}), and report the message there. If you have paid or given a code, call your bank now.",
                "Leggi gli avvisi recenti ({names}) e segnala lì il messaggio. Se hai già pagato o dato un codice, chiama subito la banca."
            ),
            sources.iter().map(|(name, domain)| links::page(name, &format!("https://{domain}/"))).collect(),
        );
    }
    let (query, words, particulars) = (&sensed.query, sensed.quote(&sensed.query), &sensed.particulars);
    let mut how = say!(
        sensed,
        "Search for {words} where the records are kept: {names}, or their like in the country concerned.",
        "Cerca {words} dove si trovano i documenti: {names}, o gli equivalenti del paese interessato."
    );
    let details = sensed.quote_all(&[&particulars.figures[..], &particulars.dates].concat());
    if !details.is_empty() {
        how += &say!(
            sensed,
            " See whether the original gives {details}.",
            " Guarda se l'originale riporta {details}."
        );
    }
    let test = say!(sensed, "Go to the primary source on {words}", "Vai alla fonte primaria su {words}");
    let mut found: Vec<Link> =
        sources.iter().map(|(name, domain)| links::within(name, domain, query)).collect();
    found.extend(match class.claim_type {
        // It indexes English words only.
        ClaimType::Health => sensed.language.pick(Some(links::pubmed(query)), None),
        ClaimType::Science => Some(links::scholar(query)),
        _ => None,
    });
    (test, how, found)
}

/// The test that the claim's form calls for.
fn reasoning(sensed: &Sensed, class: &Class) -> Steps {
    let (words, figures) = (sensed.quote(&sensed.query), sensed.quote_all(&sensed.particulars.figures));
    let figures = if figures.is_empty() { words.clone() } else { figures };
    let (test, how) = match class.form {
        ClaimForm::Statistic => (
            say!(sensed, "Find the base of the figure", "Trova la base della cifra"),
            say!(
                sensed,
                "Find who measured {figures}, what was counted, and out of how many. Compare it with the same measure in other years.",
                "Trova chi ha misurato {figures}, che cosa è stato contato e su quale totale. Confronta con la stessa misura in altri anni."
            ),
        ),
        ClaimForm::Causal => (
            say!(sensed, "Look for another explanation", "Cerca un'altra spiegazione"),
            say!(
                sensed,
                "Look for a study of {words} that compares cases with the supposed cause and without it. List what else could give the same result.",
                "Cerca uno studio su {words} che confronti i casi con la presunta causa e quelli senza. Elenca che altro potrebbe dare lo stesso risultato."
            ),
        ),
        ClaimForm::Conspiracy => (
            say!(sensed, "Separate the evidence from the suspicion", "Separa le prove dai sospetti"),
            say!(
                sensed,
                "List the documents and named witnesses offered for {words}. Count who would have to keep silent, and ask what finding would count against it.",
                "Elenca i documenti e i testimoni con nome portati per {words}. Conta chi dovrebbe tacere, e chiediti quale scoperta le darebbe torto."
            ),
        ),
        ClaimForm::Anecdote => (
            say!(sensed, "Look beyond the one case", "Guarda oltre il singolo caso"),
            say!(
                sensed,
                "Ask who saw it first hand. Look for figures on {words} that also count the cases which went the other way.",
                "Chiedi chi l'ha visto di persona. Cerca dati su {words} che contino anche i casi andati diversamente."
            ),
        ),
        ClaimForm::BeforeAfter => (
            say!(sensed, "Compare like with like", "Confronta cose confrontabili"),
            say!(
                sensed,
                "Find the date of each side of {words}. Check that the subject, season, light and way of measuring are the same.",
                "Trova la data dei due momenti di {words}. Controlla che soggetto, stagione, luce e modo di misurare siano gli stessi."
            ),
        ),
        ClaimForm::Prediction => (
            say!(sensed, "Check the forecaster's record", "Controlla i precedenti di chi fa la previsione"),
            say!(
                sensed,
                "Find who first forecast or announced {words}, and on what grounds. See how their earlier forecasts turned out.",
                "Trova chi ha previsto o annunciato per primo {words}, e su quali basi. Guarda come sono andate le sue previsioni precedenti."
            ),
        ),
        ClaimForm::Quote | ClaimForm::Other => (
            say!(sensed, "Read the words in their setting", "Leggi le parole nel loro contesto"),
            say!(
                sensed,
                "Find the whole speech or interview behind {words}. Read what comes before and after, and see whether the speaker was quoting or joking.",
                "Trova il discorso o l'intervista integrale dietro {words}. Leggi che cosa viene prima e dopo, e guarda se chi parla citava o scherzava."
            ),
        ),
    };
    (test, how, Vec::new())
}
