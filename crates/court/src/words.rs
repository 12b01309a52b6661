//! What the court says in its own voice, in English and Italian.

use assize_record::{
    Absence, Ballot, Channel, ClaimReport, Exhibit, Language, Nature, Rule, Search, Tier, Topic, Verdict,
};
use assize_text::{clip, one_line};

use crate::{Ruling, independent_origins};

/// Under this confidence, the summary hedges.
const PLAINLY: f32 = 0.7;

/// The court's wording in one language.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Words(pub Language);

/// Each item once, in the order first seen.
pub(crate) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}

fn asked(searches: &[Search]) -> String {
    distinct(searches.iter().filter(|search| search.failure.is_none()).map(|search| search.source.clone()))
        .join(", ")
}

fn unreachable(searches: &[Search]) -> String {
    distinct(searches.iter().filter(|search| search.failure.is_some()).map(|search| search.source.clone()))
        .join(", ")
}

impl Words {
    /// The verdict in one sentence. It is the court's, so that no model can word it the other way.
    pub fn summary(
        self,
        ruling: &Ruling,
        lead: Option<&Exhibit>,
        origins: usize,
        searches: &[Search],
    ) -> String {
        if let Some(check) = lead.filter(|_| ruling.rule == Rule::PublishedFactCheck) {
            return self.fact_checked(ruling.verdict, check);
        }
        let t = |english: &str, italian: &str| self.0.pick(english, italian).to_owned();
        let sources = lead.map(|lead| self.sources(lead, origins)).unwrap_or_default();
        let (confirm, contradict) = match (origins > 1, ruling.confidence >= PLAINLY) {
            (false, true) => (t("confirms", "conferma"), t("contradicts", "smentisce")),
            (true, true) => (t("confirm", "confermano"), t("contradict", "smentiscono")),
            (false, false) => {
                (t("seems to confirm", "sembra confermare"), t("seems to contradict", "sembra smentire"))
            }
            (true, false) => {
                (t("seem to confirm", "sembrano confermare"), t("seem to contradict", "sembrano smentire"))
            }
        };
        match (ruling.verdict, ruling.rule) {
            (Verdict::True, _) => self.0.pick(
                format!("{sources} {confirm} this claim."),
                format!("{sources} {confirm} questa affermazione."),
            ),
            (Verdict::False, _) => self.0.pick(
                format!("{sources} {contradict} this claim."),
                format!("{sources} {contradict} questa affermazione."),
            ),
            (Verdict::PartlyTrue, _) => t(
                "The sources bear out part of this claim, but not all of it.",
                "Le fonti confermano una parte di questa affermazione, ma non tutta.",
            ),
            (Verdict::MissingContext, _) if ruling.decisive.len() < 2 => t(
                "The sources say more than this claim does, and without that it misleads.",
                "Le fonti dicono di più di questa affermazione, che senza quel contesto è fuorviante.",
            ),
            (Verdict::MissingContext, _) => t(
                "The sources point both ways, so this claim misleads without more context.",
                "Le fonti indicano direzioni opposte: senza altro contesto questa affermazione è fuorviante.",
            ),
            (Verdict::Unverifiable, rule) => {
                let (asked, gap) = (asked(searches), self.gap(searches));
                if rule == Rule::NoExhibits {
                    self.0.pick(
                        format!("Nothing found bears on this claim, which does not make it false (searched: {asked}{gap})."),
                        format!("Nulla di quanto trovato riguarda questa affermazione, il che non la rende falsa (ricerca in: {asked}{gap})."),
                    )
                } else {
                    self.0.pick(
                        format!("What was found does not settle this claim either way (searched: {asked}{gap})."),
                        format!("Quanto trovato non basta a confermare né a smentire questa affermazione (ricerca in: {asked}{gap})."),
                    )
                }
            }
        }
    }

    /// It quotes what was rated, so that the reader can see whether that is their claim, or its opposite.
    fn fact_checked(self, verdict: Verdict, check: &Exhibit) -> String {
        let (source, label) = (&check.source, verdict.label(self.0));
        let shown = |text: &str, length| clip(&one_line(text), length);
        let who = shown(
            source.publisher.as_deref().unwrap_or(self.0.pick("A fact-checker", "Un fact-checker")),
            60,
        );
        let when = source.date.map(|day| format!(" ({day})")).unwrap_or_default();
        let review = source.review.as_deref().cloned().unwrap_or_default();
        let (claim, rating) = (shown(&review.claim, 160), shown(&review.rating, 40));
        self.0.pick(
            format!("{who}{when} rated “{claim}” as “{rating}”, so the verdict here is: {label}."),
            format!("{who}{when} ha valutato «{claim}» come «{rating}», quindi il verdetto è: {label}."),
        )
    }

    fn gap(self, searches: &[Search]) -> String {
        match unreachable(searches) {
            none if none.is_empty() => none,
            names => {
                self.0.pick(format!("; could not ask: {names}"), format!("; non raggiungibili: {names}"))
            }
        }
    }

    /// The subject of the summary: the leading source, and how many others stand with it.
    fn sources(self, lead: &Exhibit, origins: usize) -> String {
        let title = clip(&one_line(&lead.source.title), 60);
        let first = match lead.source.channel {
            Channel::StarterNotes => {
                let (english, italian) = match origins {
                    0 | 1 => (
                        "A starter note, written by a model as a demonstration,",
                        "Una nota di partenza, scritta da un modello a scopo dimostrativo,",
                    ),
                    _ => (
                        "Starter notes, written by a model as a demonstration,",
                        "Le note di partenza, scritte da un modello a scopo dimostrativo,",
                    ),
                };
                return self.0.pick(english, italian).to_owned();
            }
            _ if title.is_empty() => self.0.pick("One source", "Una fonte").to_owned(),
            Channel::Wikipedia => self
                .0
                .pick(format!("Wikipedia's article “{title}”"), format!("La voce di Wikipedia «{title}»")),
            _ => self.0.pick(format!("The source “{title}”"), format!("La fonte «{title}»")),
        };
        match origins.saturating_sub(1) {
            0 => first,
            1 => self.0.pick(
                format!("{first} and one independent source"),
                format!("{first} e un'altra fonte indipendente"),
            ),
            n => self.0.pick(
                format!("{first} and {n} independent sources"),
                format!("{first} e altre {n} fonti indipendenti"),
            ),
        }
    }

    pub fn one_sided(self, backing: &[&Exhibit]) -> Option<String> {
        let weak = backing.iter().all(|exhibit| exhibit.source.tier == Tier::UNKNOWN);
        let (english, italian) = match independent_origins(backing.iter().copied()) {
            0 => return None,
            1 if weak => (
                "The verdict rests on one origin, of the lowest tier.",
                "Il verdetto poggia su una sola origine, del livello più basso.",
            ),
            1 => ("The verdict rests on one origin.", "Il verdetto poggia su una sola origine."),
            _ if weak => (
                "The verdict rests on sources of the lowest tier alone.",
                "Il verdetto poggia solo su fonti del livello più basso.",
            ),
            _ => return None,
        };
        Some(self.0.pick(english, italian).to_owned())
    }

    pub fn next_steps(self, topic: Topic, searches: &[Search]) -> Vec<String> {
        let (english, italian) = match topic {
            Topic::Health => (
                "Look it up with a public health authority, or ask a doctor or pharmacist.",
                "Consulta un'autorità sanitaria, oppure chiedi a un medico o a un farmacista.",
            ),
            Topic::Science => (
                "Look for the study itself, and for a review of its field.",
                "Cerca lo studio originale e una rassegna sul tema.",
            ),
            Topic::Finance => (
                "Look for the figure at the statistics office, central bank or company behind it.",
                "Cerca il dato presso l'istituto di statistica, la banca centrale o l'azienda interessata.",
            ),
            Topic::Politics => (
                "Look for the official record or the full speech.",
                "Cerca l'atto ufficiale o il discorso integrale.",
            ),
            Topic::Technology => (
                "Look for an announcement on the maker's own site.",
                "Cerca un annuncio sul sito del produttore.",
            ),
            Topic::Law => {
                ("Look for the text of the law or judgment.", "Cerca il testo della legge o della sentenza.")
            }
            Topic::General => (
                "Ask who first said it, and look for that original.",
                "Chiediti chi l'ha detto per primo e cerca quell'originale.",
            ),
        };
        let gap = unreachable(searches);
        let retry = self.0.pick(
            format!("Try again when these can be reached: {gap}."),
            format!("Riprova quando saranno raggiungibili: {gap}."),
        );
        let bring = self.0.pick(
            "Check it again with a document that you trust, or with names and dates spelled out.",
            "Verifica di nuovo con un documento di cui ti fidi, o indicando nomi e date.",
        );
        let steps = [
            (!gap.is_empty()).then_some(retry),
            Some(self.0.pick(english, italian).to_owned()),
            Some(bring.to_owned()),
        ];
        steps.into_iter().flatten().collect()
    }

    pub fn no_answer(self, searches: &[Search]) -> String {
        let (asked, gap) = (asked(searches), self.gap(searches));
        self.0.pick(
            format!("Nothing found answers this question (searched: {asked}{gap})."),
            format!("Nulla di quanto trovato risponde a questa domanda (ricerca in: {asked}{gap})."),
        )
    }

    pub fn compared(self, subjects: &[String]) -> String {
        let subjects = subjects.join(self.0.pick(" and ", " e "));
        self.0.pick(
            format!("This is what the sources say of {subjects}."),
            format!("Ecco che cosa dicono le fonti su {subjects}."),
        )
    }

    pub fn not_a_fact(self, nature: Nature) -> &'static str {
        let (english, italian) = match nature {
            Nature::Prediction => (
                "This is a prediction, which no evidence can settle yet.",
                "È una previsione: nessuna prova può ancora deciderla.",
            ),
            Nature::Hearsay => (
                "This is private hearsay, which no public record can settle.",
                "È una voce privata: nessun documento pubblico può deciderla.",
            ),
            Nature::Opinion | Nature::Fact => (
                "This is an opinion, which evidence cannot settle.",
                "È un'opinione: le prove non possono deciderla.",
            ),
        };
        self.0.pick(english, italian)
    }

    pub fn past_limit(self, limit: usize) -> String {
        self.0.pick(
            format!("Only the {limit} most pressing claims of a text are tried."),
            format!("Si verificano solo le {limit} affermazioni più rilevanti di un testo."),
        )
    }

    pub fn unread_language(self, language: Language) -> String {
        self.0.pick(
            format!("No juror reads the claim's language ({language}). Translate it, or configure a model that reads it."),
            format!("Nessun giurato legge la lingua dell'affermazione ({language}). Traducila o configura un modello che la legga."),
        )
    }

    pub fn nobody_asked(self, searches: &[Search]) -> String {
        let causes = searches
            .iter()
            .filter_map(|search| Some(format!("{}: {}", search.source, search.failure.as_ref()?)));
        let causes = distinct(causes).join("; ");
        self.0.pick(
            format!("No source could be asked ({causes}). Try again, or bring a document."),
            format!("Nessuna fonte è stata raggiungibile ({causes}). Riprova o porta un documento."),
        )
    }

    pub fn no_quorum(self, absent: &[Absence]) -> String {
        let causes = distinct(absent.iter().map(|absence| absence.reason.clone())).join(" ");
        self.0.pick(
            format!("No majority of the jury answered. {causes}"),
            format!("Non ha risposto la maggioranza della giuria. {causes}"),
        )
    }

    pub fn absent(self, report: &ClaimReport) -> String {
        let names = distinct(report.absent_jurors.iter().map(|absence| absence.juror.clone())).join(", ");
        let causes = distinct(report.absent_jurors.iter().map(|absence| absence.reason.clone())).join(" ");
        self.0.pick(
            format!("Absent from the jury: {names}. {causes}"),
            format!("Assenti dalla giuria: {names}. {causes}"),
        )
    }

    pub fn dissent(self, ballot: &Ballot) -> String {
        let label = ballot.verdict.label(self.0);
        let reason = ballot.reasons.first().filter(|_| !ballot.set_aside).map_or("", String::as_str);
        let words = self
            .0
            .pick(format!("Would find it {label}. {reason}"), format!("Avrebbe deciso: {label}. {reason}"));
        words.trim_end().to_owned()
    }

    pub fn supplied(self) -> &'static str {
        self.0.pick(
            "This rests on text that was handed in. Nobody confirmed where it comes from.",
            "Il risultato poggia su un testo fornito dall'utente. Nessuno ne ha confermato la provenienza.",
        )
    }

    pub fn smaller_jury(self, seated: usize, language: Language) -> String {
        self.0.pick(
            format!("The jury is smaller than usual: {seated} of its models can read this claim's language ({language})."),
            format!("La giuria è più piccola del solito: i modelli che leggono questa lingua ({language}) sono {seated}."),
        )
    }

    pub fn set_aside(self, count: usize) -> String {
        self.0.pick(
            format!("Ballots counted as abstentions, because no exhibit backed them or they contradicted themselves: {count}."),
            format!("Voti contati come astensioni, perché senza un reperto a sostegno o contraddittori: {count}."),
        )
    }

    pub fn unreasoned(self, count: usize) -> String {
        self.0.pick(
            format!("Ballots with no reason that stands: {count}. The model may be too weak to rely on."),
            format!("Voti senza una motivazione valida: {count}. Il modello potrebbe essere troppo debole."),
        )
    }

    pub fn struck(self, count: usize) -> String {
        self.0.pick(
            format!("Sentences of a language model that the court struck, because the record does not bear them out: {count}."),
            format!("Frasi di un modello linguistico cancellate dalla corte perché senza riscontro negli atti: {count}."),
        )
    }

    pub fn all_struck(self) -> &'static str {
        self.0.pick("(The court struck all of this argument.)", "(La corte ha cancellato tutta l'arringa.)")
    }
}
