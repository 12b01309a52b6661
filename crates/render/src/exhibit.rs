//! A quotation, with what a reader needs to weigh its source.

use assize_record::{Caution, Channel, Exhibit, ExhibitId, Review, SourceKind, Stance};
use assize_text::clip;

use crate::{Page, Tone};

const SLANTS: &[(&str, &str)] = &[
    ("state-controlled", "controllata dallo Stato"),
    ("government-funded", "finanziata da un governo"),
    ("party-owned", "di partito"),
    ("church-owned", "di area ecclesiastica"),
    ("advocacy", "gruppo di pressione"),
    ("leans left", "orientata a sinistra"),
    ("leans right", "orientata a destra"),
];

impl Page {
    /// A quotation, and where to check it.
    pub fn exhibit(&mut self, exhibit: &Exhibit) -> &mut Self {
        self.exhibit_copying(exhibit, None)
    }

    /// Exhibits with those of one origin together, the earliest first and the undated last.
    pub(crate) fn exhibits(&mut self, exhibits: &[Exhibit]) {
        let mut sorted: Vec<&Exhibit> = exhibits.iter().collect();
        sorted.sort_by_key(|exhibit| {
            let date = exhibit.source.date;
            (exhibits.iter().position(|other| other.origin == exhibit.origin), date.is_none(), date)
        });
        for copies in sorted.chunk_by(|a, b| a.origin == b.origin) {
            for exhibit in copies {
                let apart = exhibit.source.sha256 != copies[0].source.sha256;
                self.exhibit_copying(exhibit, apart.then_some(copies[0].id));
            }
        }
    }

    fn exhibit_copying(&mut self, exhibit: &Exhibit, earlier: Option<ExhibitId>) -> &mut Self {
        let source = &exhibit.source;
        let (tone, stance) = match exhibit.stance {
            Stance::Supports => (Tone::Good, Some(self.pick("supports", "a favore"))),
            Stance::Refutes => (Tone::Bad, Some(self.pick("refutes", "contro"))),
            Stance::Neutral => (Tone::Strong, None),
        };
        let id = exhibit.id.to_string();
        let indent = 3 + id.len();
        let quote = self.quoted(&exhibit.quote);
        self.labelled(2, (tone, &id), (Tone::Plain, &quote));
        if let Some(lead_in) = &exhibit.lead_in {
            let lead_in = format!("{}: {}", self.pick("after", "dopo"), self.quoted(&clip(lead_in, 160)));
            self.line(indent, Tone::Quiet, &lead_in);
        }
        if let Some(sum) = &exhibit.sum {
            let working = sum.working(self.language);
            self.labelled(indent, (Tone::Strong, self.pick("Figures:", "Cifre:")), (Tone::Plain, &working));
        }
        if let Some(review) = &source.review {
            self.line(indent, Tone::Plain, &self.rated(source.publisher.as_deref(), review));
        }
        let place = source
            .url
            .clone()
            .or_else(|| (source.channel != Channel::StarterNotes).then(|| source.id.clone()));
        let facts = [
            stance.map(str::to_owned),
            Some(clip(&source.title, 90)).filter(|title| !title.is_empty()),
            Some(format!("{} {}", self.pick("tier", "livello"), source.tier)),
            self.kind(source.kind).map(str::to_owned),
            Some(
                source
                    .date
                    .map_or_else(|| self.pick("undated", "senza data").into(), |date| date.to_string()),
            ),
            Some(format!("{} {:.2}", self.pick("relevance", "pertinenza"), exhibit.relevance)),
            earlier.map(|id| format!("{} {id}", self.pick("same origin as", "stessa origine di"))),
            source.publisher.clone().filter(|_| source.url.is_none()),
            place,
        ];
        self.line(indent, Tone::Quiet, &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
            .reservations(indent, source.kind, source.slant.as_deref(), &source.cautions)
    }

    fn quoted(&self, words: &str) -> String {
        self.pick(format!("“{words}”"), format!("«{words}»"))
    }

    /// A rating is shown with the statement that got it, which may be the opposite of the claim.
    pub(crate) fn rated(&self, publisher: Option<&str>, review: &Review) -> String {
        let by = clip(publisher.unwrap_or(self.pick("Its publisher", "L'editore")), 60);
        let (claim, rating) =
            (self.quoted(&clip(&review.claim, 200)), self.quoted(&clip(&review.rating, 200)));
        self.pick(
            format!("{by} rated {claim} as {rating}."),
            format!("{by} ha giudicato {claim} così: {rating}."),
        )
    }

    /// A kind of publisher in the page's language, if it is a known one.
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

    /// A source's slant, and the reasons to be careful with it.
    pub fn reservations(
        &mut self,
        indent: usize,
        kind: SourceKind,
        slant: Option<&str>,
        cautions: &[Caution],
    ) -> &mut Self {
        if let Some(slant) = slant {
            let built_in = slant.strip_suffix(" (model-labelled)");
            let italian = SLANTS.iter().find(|(english, _)| Some(*english) == built_in);
            let italian = italian.map(|(_, words)| format!("{words} (secondo un modello)"));
            let words = self.pick(slant, italian.as_deref().unwrap_or(slant));
            self.labelled(
                indent,
                (Tone::Quiet, self.pick("Slant:", "Linea della fonte:")),
                (Tone::Quiet, words),
            );
        }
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
        if !said.is_empty() {
            self.labelled(
                indent,
                (Tone::Caution, self.pick("Caution:", "Attenzione:")),
                (Tone::Plain, &said.join(" ")),
            );
        }
        self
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

#[cfg(test)]
mod tests {
    use assize_record::{Document, Finder, Language, OriginId, Reading, Review, Source, Span};

    use super::*;

    fn exhibit(id: u32, origin: u32, date: &str) -> Exhibit {
        let mut source = Document::new(Channel::Web, "owls", "Owls", &format!("Copy {id}")).source;
        source.date = date.parse().ok();
        Exhibit {
            id: ExhibitId(id),
            quote: "Owls hunt.".into(),
            span: Span::whole("Owls hunt."),
            stance: Stance::Refutes,
            origin: OriginId(origin),
            source,
            lead_in: None,
            relevance: 0.875,
            reading: Reading::default(),
            read_together: false,
            precedent: None,
            sum: None,
            found_by: Finder::Investigator,
            subject: None,
        }
    }

    /// The page without its colour codes.
    fn plain(page: &Page) -> String {
        let text = page.to_string();
        let mut pieces = text.split('\u{1b}');
        let first = pieces.next();
        first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('m')?.1))).collect()
    }

    #[test]
    fn an_exhibit_says_what_to_know_of_its_source() {
        let mut shown = exhibit(1, 1, "");
        shown.source = Source {
            kind: SourceKind::FactChecker,
            url: Some("https://example.org/a".into()),
            publisher: Some("Checkers".into()),
            slant: Some("leans left (model-labelled)".into()),
            cautions: vec![Caution::Archived, Caution::Archived],
            review: Some(
                Review { claim: "Owls graze".into(), rating: "False".into(), ..Review::default() }.into(),
            ),
            ..shown.source
        };
        assert_eq!(
            plain(Page::new(None, Language::EN).exhibit(&shown)).lines().map(str::trim).collect::<Vec<_>>(),
            [
                "E1 “Owls hunt.”",
                "Checkers rated “Owls graze” as “False”.",
                "refutes · Owls · tier 4 · fact-checker · undated · relevance 0.88 · https://example.org/a",
                "Slant: leans left (model-labelled)",
                "Caution: It was read from an archive's copy.",
            ]
        );
        let italian = plain(Page::new(None, Language::IT).exhibit(&shown));
        assert!(
            italian.contains("senza data") && italian.contains("orientata a sinistra (secondo un modello)")
        );
    }

    #[test]
    fn copies_are_listed_together_with_the_earliest_first() {
        let mut page = Page::new(None, Language::EN);
        page.exhibits(&[
            exhibit(1, 1, ""),
            exhibit(2, 2, ""),
            exhibit(3, 1, "2021-05-02"),
            exhibit(4, 1, "2021-05-01"),
        ]);
        let text = plain(&page);
        let order: Vec<&str> =
            text.lines().step_by(2).filter_map(|line| line.split_whitespace().next()).collect();
        assert_eq!((order, text.matches("same origin as E4").count()), (vec!["E4", "E3", "E1", "E2"], 2));
    }
}
