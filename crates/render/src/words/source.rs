//! The words for an exhibit and its source.

use assize_record::{Caution, Exhibit, ExhibitId, Medium, Review, SourceKind, Stance};
use assize_text::clip;

use super::{Words, joined};

const SLANTS: &[(&str, &str)] = &[
    ("state-controlled", "controllata dallo Stato"),
    ("government-funded", "finanziata da un governo"),
    ("party-owned", "di partito"),
    ("church-owned", "di area ecclesiastica"),
    ("advocacy", "gruppo di pressione"),
    ("leans left", "orientata a sinistra"),
    ("leans right", "orientata a destra"),
];

/// Exhibits with those of one origin together, the earliest first and the undated last.
/// Each that is a copy comes with the first exhibit of its origin.
pub fn by_origin(exhibits: &[Exhibit]) -> Vec<(&Exhibit, Option<ExhibitId>)> {
    let mut sorted: Vec<&Exhibit> = exhibits.iter().collect();
    sorted.sort_by_key(|exhibit| {
        let date = exhibit.source.date;
        (exhibits.iter().position(|other| other.origin == exhibit.origin), date.is_none(), date)
    });
    let origins = sorted.chunk_by(|a, b| a.origin == b.origin).flat_map(|copies| {
        let first = copies[0];
        copies
            .iter()
            .map(move |copy| (*copy, (copy.source.sha256 != first.source.sha256).then_some(first.id)))
    });
    origins.collect()
}

impl Words {
    /// The side that an exhibit takes, if any.
    pub fn stance(&self, stance: Stance) -> Option<&'static str> {
        match stance {
            Stance::Supports => Some(self.pick("supports", "a favore")),
            Stance::Refutes => Some(self.pick("refutes", "contro")),
            Stance::Neutral => None,
        }
    }

    /// The source's words just before a quotation.
    pub fn lead_in(&self, lead_in: &str) -> String {
        format!("{}: {}", self.pick("after", "dopo"), self.quoted(&clip(lead_in, 160)))
    }

    /// An exhibit's tier, kind, date and relevance, and the `earlier` one that it copies.
    pub fn standing(&self, exhibit: &Exhibit, earlier: Option<ExhibitId>) -> String {
        let source = &exhibit.source;
        joined([
            Some(format!("{} {}", self.pick("tier", "livello"), source.tier)),
            self.kind(source.kind).map(str::to_owned),
            Some(
                source
                    .date
                    .map_or_else(|| self.pick("undated", "senza data").into(), |date| date.to_string()),
            ),
            Some(format!("{} {:.2}", self.pick("relevance", "pertinenza"), exhibit.relevance)),
            earlier.map(|id| format!("{} {id}", self.pick("same origin as", "stessa origine di"))),
        ])
    }

    /// Someone's words, in quotation marks.
    pub fn quoted(&self, words: &str) -> String {
        self.language.quoted(words)
    }

    /// A rating is shown with the statement that got it, which may be the opposite of the claim.
    pub fn rated(&self, publisher: Option<&str>, review: &Review) -> String {
        let by = clip(publisher.unwrap_or(self.pick("Its publisher", "L'editore")), 60);
        let (claim, rating) =
            (self.quoted(&clip(&review.claim, 200)), self.quoted(&clip(&review.rating, 200)));
        self.pick(
            format!("{by} rated {claim} as {rating}."),
            format!("{by} ha giudicato {claim} così: {rating}."),
        )
    }

    /// A kind of publisher, if it is a known one.
    pub fn kind(&self, kind: SourceKind) -> Option<&'static str> {
        Some(match kind {
            SourceKind::Official => self.pick("official source", "fonte ufficiale"),
            SourceKind::Journal => self.pick("journal", "rivista scientifica"),
            SourceKind::Wire => self.pick("wire service", "agenzia di stampa"),
            SourceKind::Reference => self.pick("reference", "fonte di consultazione"),
            SourceKind::FactChecker => "fact-checker",
            SourceKind::Press => self.pick("press", "stampa"),
            SourceKind::Social => self.pick("social or self-published", "social o autopubblicato"),
            SourceKind::Satire => self.pick("satire", "satira"),
            SourceKind::Fabrication => self.pick("known for fabrication", "nota per notizie inventate"),
            SourceKind::Unknown => return None,
        })
    }

    /// The kind of thing that was submitted.
    pub fn medium(&self, medium: Medium) -> &'static str {
        match medium {
            Medium::Text | Medium::Markdown => self.pick("Text", "Testo"),
            Medium::WebPage => self.pick("Web page", "Pagina web"),
            Medium::Post => "Post",
            Medium::Image => self.pick("Image", "Immagine"),
            Medium::Pdf => "PDF",
            Medium::Docx => self.pick("Word document", "Documento Word"),
            Medium::Subtitles => self.pick("Subtitles", "Sottotitoli"),
            Medium::FactCheck => "Fact-check",
        }
    }

    /// An author by name and handle, as far as they are known.
    pub fn byline(&self, author: Option<&str>, handle: Option<&str>) -> Option<String> {
        let name = match (author.filter(|author| Some(*author) != handle), handle) {
            (Some(author), Some(handle)) => format!("{} (@{})", clip(author, 80), clip(handle, 80)),
            (Some(author), None) => clip(author, 80),
            (None, handle) => format!("@{}", clip(handle?, 80)),
        };
        Some(format!("{} {name}", self.pick("by", "di")))
    }

    /// A label, and a source's slant.
    pub fn slant(&self, slant: &str) -> (&'static str, String) {
        let built_in = slant.strip_suffix(" (model-labelled)");
        let italian = SLANTS.iter().find(|(english, _)| Some(*english) == built_in);
        let italian = italian.map(|(_, words)| format!("{words} (secondo un modello)"));
        (
            self.pick("Slant:", "Linea della fonte:"),
            self.pick(slant, italian.as_deref().unwrap_or(slant)).into(),
        )
    }

    /// A label, and the reasons to be careful with a source, if any.
    pub fn cautions(&self, kind: SourceKind, cautions: &[Caution]) -> Option<(&'static str, String)> {
        let of_kind = match kind {
            SourceKind::Satire => Some(self.pick("This is satire, not fact.", "È satira, non cronaca.")),
            SourceKind::Fabrication => Some(self.pick(
                "This site is known for making stories up.",
                "Questo sito è noto per inventare notizie.",
            )),
            _ => None,
        };
        let listed = Caution::ALL.iter().filter(|caution| cautions.contains(caution));
        let said: Vec<&str> =
            of_kind.into_iter().chain(listed.map(|caution| self.caution(*caution))).collect();
        (!said.is_empty()).then(|| (self.pick("Caution:", "Attenzione:"), said.join(" ")))
    }

    fn caution(&self, caution: Caution) -> &'static str {
        let (english, italian) = match caution {
            Caution::Preprint => (
                "This is a preprint, which no peer has reviewed.",
                "È un preprint, senza revisione tra pari.",
            ),
            Caution::Retracted => ("This paper was retracted.", "Questo articolo è stato ritirato."),
            Caution::Questioned => (
                "Its journal has expressed concern about this paper.",
                "La rivista ha espresso dubbi su questo articolo.",
            ),
            Caution::LookAlike => (
                "The address resembles a well-known site's, but is not that site's usual one.",
                "L'indirizzo somiglia a quello di un sito noto, ma non è il suo indirizzo abituale.",
            ),
            Caution::Excerpt => (
                "Only a search service's excerpt was read, not the page.",
                "È stato letto solo l'estratto di un motore di ricerca, non la pagina.",
            ),
            Caution::Archived => {
                ("It was read from an archive's copy.", "È stata letta una copia d'archivio.")
            }
        };
        self.pick(english, italian)
    }
}
