//! A quotation, with what a reader needs to weigh its source.

use assize_record::{Caution, Channel, Exhibit, ExhibitId, SourceKind, Stance};
use assize_text::clip;

use crate::{Page, Tone, by_origin, joined};

impl Page {
    /// A quotation, and where to check it.
    pub fn exhibit(&mut self, exhibit: &Exhibit) -> &mut Self {
        self.exhibit_copying(exhibit, None)
    }

    /// Exhibits with those of one origin together, the earliest first and the undated last.
    pub(crate) fn exhibits(&mut self, exhibits: &[Exhibit]) {
        for (exhibit, earlier) in by_origin(exhibits) {
            self.exhibit_copying(exhibit, earlier);
        }
    }

    fn exhibit_copying(&mut self, exhibit: &Exhibit, earlier: Option<ExhibitId>) -> &mut Self {
        let (source, words) = (&exhibit.source, self.words());
        let tone = match exhibit.stance {
            Stance::Supports => Tone::Good,
            Stance::Refutes => Tone::Bad,
            Stance::Neutral => Tone::Strong,
        };
        let id = exhibit.id.to_string();
        let indent = 3 + id.len();
        let quote = words.quoted(&exhibit.quote);
        self.labelled(2, (tone, &id), (Tone::Plain, &quote));
        if let Some(lead_in) = &exhibit.lead_in {
            self.line(indent, Tone::Quiet, &words.lead_in(lead_in));
        }
        if let Some(sum) = &exhibit.sum {
            let working = sum.working(self.language);
            self.labelled(indent, (Tone::Strong, self.pick("Figures:", "Cifre:")), (Tone::Plain, &working));
        }
        if let Some(review) = &source.review {
            self.line(indent, Tone::Plain, &words.rated(source.publisher.as_deref(), review));
        }
        let place = source
            .url
            .clone()
            .or_else(|| (source.channel != Channel::StarterNotes).then(|| source.id.clone()));
        let facts = [
            words.stance(exhibit.stance).map(str::to_owned),
            Some(clip(&source.title, 90)).filter(|title| !title.is_empty()),
            Some(words.standing(exhibit, earlier)),
            source.publisher.clone().filter(|_| source.url.is_none()),
            place,
        ];
        self.line(indent, Tone::Quiet, &joined(facts)).reservations(
            indent,
            source.kind,
            source.slant.as_deref(),
            &source.cautions,
        )
    }

    /// A source's slant, and the reasons to be careful with it.
    pub fn reservations(
        &mut self,
        indent: usize,
        kind: SourceKind,
        slant: Option<&str>,
        cautions: &[Caution],
    ) -> &mut Self {
        if let Some((label, slant)) = slant.map(|slant| self.words().slant(slant)) {
            self.labelled(indent, (Tone::Quiet, label), (Tone::Quiet, &slant));
        }
        if let Some((label, said)) = self.words().cautions(kind, cautions) {
            self.labelled(indent, (Tone::Caution, label), (Tone::Plain, &said));
        }
        self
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
