//! Every quotation of a case's documents, scored by the words that it shares with the query.

use std::{cell::OnceCell, ops::Range};

use assize_record::{Document, Passage, Span};
use assize_text::{leans_on_context, stems};

use super::{copies::Wording, cut::cut};
use crate::{
    Query,
    terms::{Bag, Bm25},
};

/// What a query's word counts for when only the title, or only the lead-in, holds it.
const IN_TITLE: f32 = 0.5;
const IN_LEAD_IN: f32 = 0.4;
/// The first document's passages get this much more, the second's half as much, and so on.
const FOR_RANK: f32 = 0.3;
/// An opening sentence tends to say what matters most.
const FOR_OPENING: f32 = 0.1;
/// A lead-in reaches back a second sentence only within this many bytes.
const LONG_LEAD_IN: usize = 400;

pub(super) struct Candidate<'a> {
    pub document: &'a Document,
    /// The document's place among the documents, and the quotation's place in it.
    pub rank: usize,
    pub position: usize,
    pub score: f32,
    range: Range<usize>,
    lead_in: Option<Range<usize>>,
    stems: Vec<String>,
    /// A bit for each stem, which rules out most pairs as copies at no cost.
    sketch: u128,
    wording: OnceCell<Wording>,
}

/// The candidates in the order of the documents and of their text.
pub(super) fn candidates<'a>(documents: &'a [Document], query: &Query) -> Vec<Candidate<'a>> {
    let admitted = documents.iter().enumerate().filter(|(_, document)| query.admits(document));
    let mut all: Vec<_> = admitted.flat_map(|(rank, document)| of_document(rank, document)).collect();
    let bm25 = Bm25::new(query, all.iter().map(Candidate::bag));
    let titles: Vec<_> = documents.iter().map(|d| stems(&d.source.title, d.source.language)).collect();
    for i in 0..all.len() {
        let candidate = &all[i];
        let before = if candidate.lead_in.is_some() { &all[i - 1].stems[..] } else { &[] };
        let words = bm25.score(candidate.bag())
            + IN_TITLE * bm25.gain(candidate.bag(), &titles[candidate.rank])
            + IN_LEAD_IN * bm25.gain(candidate.bag(), before);
        let opening = if candidate.position == 0 { FOR_OPENING } else { 0.0 };
        all[i].score = words * (1.0 + FOR_RANK / (candidate.rank + 1) as f32 + opening);
    }
    all
}

fn of_document(rank: usize, document: &Document) -> Vec<Candidate<'_>> {
    let (text, language) = (&*document.text, document.source.language);
    let mut found = Vec::<Candidate>::new();
    for (position, piece) in cut(text, &document.source.title).into_iter().enumerate() {
        let quote = &text[piece.range.clone()];
        let leans = !piece.opens_section && (piece.continues || leans_on_context(quote, language));
        let lead_in = found.last().filter(|_| leans).map(|before| {
            // In a run of sentences that all say "he", the name stands at its head.
            let head = before.lead_in.as_ref().map(|range| range.start);
            head.filter(|start| before.range.end - start <= LONG_LEAD_IN).unwrap_or(before.range.start)
                ..before.range.end
        });
        let stems = stems(quote, language);
        let sketch = stems.iter().fold(0, |bits, stem| bits | bit(stem));
        let (range, wording) = (piece.range, OnceCell::new());
        found.push(Candidate {
            document,
            rank,
            position,
            score: 0.0,
            range,
            lead_in,
            stems,
            sketch,
            wording,
        });
    }
    found
}

fn bit(stem: &str) -> u128 {
    1 << (stem.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) % 127)
}

impl Candidate<'_> {
    fn bag(&self) -> Bag<'_> {
        Bag { language: self.document.source.language, stems: &self.stems }
    }

    fn quote(&self) -> &str {
        &self.document.text[self.range.clone()]
    }

    fn lead_in(&self) -> Option<&str> {
        self.lead_in.clone().map(|range| &self.document.text[range])
    }

    fn wording(&self) -> &Wording {
        self.wording.get_or_init(|| Wording::of(self.quote(), self.document.source.language))
    }

    /// Whether the two say the same of the same subject.
    pub fn copies(&self, other: &Self) -> bool {
        let (shared, language) = (self.sketch & other.sketch, self.document.source.language);
        if (shared != self.sketch && shared != other.sketch) || !self.wording().copies(other.wording()) {
            return false;
        }
        let same_title = self.document.source.title == other.document.source.title;
        match (self.lead_in(), other.lead_in()) {
            (Some(own), Some(theirs)) => Wording::of(own, language).copies(&Wording::of(theirs, language)),
            _ => same_title || !leans_on_context(self.quote(), language),
        }
    }

    /// Of two copies the one with the lesser key is quoted: the best tier, then the earliest.
    pub fn precedence(&self) -> impl Ord + use<> {
        let source = &self.document.source;
        (!source.is_factual(), source.tier, source.date.is_none(), source.date, self.rank, self.position)
    }

    pub fn passage(&self) -> Passage {
        Passage {
            document: self.document.clone(),
            span: Span::from_bytes(&self.document.text, self.range.clone()),
            quote: self.quote().to_owned(),
            lead_in: self.lead_in().map(str::to_owned),
        }
    }
}
