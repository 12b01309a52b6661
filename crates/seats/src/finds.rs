//! From a search's passages to the finds that are offered to the court.

use assize_court::Find;
use assize_evidence::in_context;
use assize_record::{Claim, Exhibit, Passage, Reading, Result, Stance};
use assize_text::stems;

use crate::reading::{Closeness, Premise, Readers, affirmed, together};

/// The least relevance of a passage that takes no side, or that is offered as an answer.
const ON_TOPIC: f32 = 0.5;
/// The best passage is also read with others of its source: this many at most, from the best five.
const READ_TOGETHER: usize = 3;
/// From this strength a passage makes its source's point alone.
const STANDS_ALONE: f32 = 0.6;

/// Passages, the closest to a claim first.
pub(crate) struct Ranking(Vec<(Passage, Closeness)>);

impl Ranking {
    pub async fn new(readers: &Readers, claim: &Claim, passages: Vec<Passage>) -> Result<Self> {
        let texts =
            passages.iter().map(|passage| (in_context(passage), passage.document.source.language)).collect();
        let closeness = readers.closeness(&affirmed(claim), claim.language, texts).await?;
        let mut ranked: Vec<_> = passages.into_iter().zip(closeness).collect();
        ranked.sort_by(|(_, a), (_, b)| b.relevance().total_cmp(&a.relevance()));
        Ok(Self(ranked))
    }

    /// The place of the passage that is this one's lead-in, if that was found too.
    fn lead_in_of(&self, at: usize) -> Option<usize> {
        let (passage, _) = &self.0[at];
        self.0.iter().position(|(other, _)| {
            passage.lead_in.as_ref() == Some(&other.quote) && other.document.source == passage.document.source
        })
    }

    /// Reads the best `count` passages. Keeps the new ones that take a side, and up to `neutral` that do not.
    pub async fn finds(
        mut self,
        readers: &Readers,
        claim: &Claim,
        known: &[&Exhibit],
        count: usize,
        neutral: usize,
    ) -> Result<Vec<Find>> {
        self.0.retain(|(_, closeness)| closeness.is_worth_reading());
        let Some((best, closeness)) = self.0.first() else { return Ok(Vec::new()) };
        // A finding is often spread over a few sentences, and one sentence alone can seem to deny it.
        let same_source = |at: &usize| self.0[*at].0.document.source == best.document.source;
        let group: Vec<usize> = (0..self.0.len().min(5)).filter(same_source).take(READ_TOGETHER).collect();
        let joint = Premise {
            text: together(group.iter().map(|at| &self.0[*at].0)),
            language: best.document.source.language,
            closeness: *closeness,
        };

        let chosen = |at: &usize| *at < count || group.contains(at);
        let leads_in =
            |at: &usize| (0..self.0.len()).filter(chosen).any(|other| self.lead_in_of(other) == Some(*at));
        let places: Vec<usize> = (0..self.0.len()).filter(|at| chosen(at) || leads_in(at)).collect();
        let alone = places.iter().map(|at| &self.0[*at]).map(|(passage, closeness)| Premise {
            text: in_context(passage),
            language: passage.document.source.language,
            closeness: *closeness,
        });
        let mut readings = readers.read_by_lead(claim, &alone.chain([joint]).collect::<Vec<_>>()).await?;
        let mut whole = readings.pop().unwrap_or_default();
        // A sentence that states the affirmed claim outright is surer than a contradiction seen in a longer text.
        let stated = if affirmed(claim) == claim.text { Stance::Supports } else { Stance::Refutes };
        let states_it =
            |(at, reading): (&usize, &Reading)| group.contains(at) && reading.of(stated) >= STANDS_ALONE;
        if whole.stance() != stated && places.iter().zip(&readings).any(states_it) {
            whole = Reading::default();
        }
        let stands_alone = |reading: &Reading| {
            reading.stance() == whole.stance()
                && reading.of(whole.stance()) >= whole.of(whole.stance()).min(STANDS_ALONE)
        };
        let needs_company =
            !places.iter().zip(&readings).any(|(at, reading)| group.contains(at) && stands_alone(reading));

        let mut room_for_neutral = 0..neutral;
        let mut finds = Vec::new();
        for (at, reading) in places.iter().copied().zip(readings.iter().copied()) {
            // Where the sentence before makes the point alone, this one would be quoted for words that are not in it.
            let before =
                self.lead_in_of(at).and_then(|before| places.iter().position(|place| *place == before));
            if before.is_some_and(|before| {
                reading.stance() != Stance::Neutral && readings[before].stance() == reading.stance()
            }) {
                continue;
            }
            let (passage, closeness) = &self.0[at];
            let (reading, read_together) = match group.contains(&at) && whole.stance() != Stance::Neutral {
                true if needs_company => (whole, true),
                true if reading.stance() != whole.stance() => (Reading::default(), false),
                _ => (reading, false),
            };
            let is_new = !known
                .iter()
                .any(|e| e.source.sha256 == passage.document.source.sha256 && e.span.overlaps(passage.span));
            let relevance = closeness.relevance();
            if is_new
                && (reading.stance() != Stance::Neutral
                    || (relevance >= ON_TOPIC && room_for_neutral.next().is_some()))
            {
                finds.push(Find { passage: passage.clone(), relevance, reading, read_together });
            }
        }
        Ok(finds)
    }

    /// The passages that answer a question. For one side of a comparison, those that name that side.
    pub fn answers(self, question: &Claim, subject: Option<&str>) -> Vec<Find> {
        let wanted = stems(subject.unwrap_or_default(), question.language);
        let names_it = |passage: &Passage| {
            let words = stems(&in_context(passage), question.language);
            wanted.iter().all(|stem| words.contains(stem))
        };
        // A passage on one side answers half of the question, so the reranker never rates it highly.
        let fits = |(passage, closeness): &(Passage, Closeness)| {
            if subject.is_some() { names_it(passage) } else { closeness.relevance() >= ON_TOPIC }
        };
        let best = self.0.into_iter().filter(fits).take(if subject.is_some() { 2 } else { 4 });
        best.map(|(passage, closeness)| Find {
            passage,
            relevance: closeness.relevance(),
            reading: Reading::default(),
            read_together: false,
        })
        .collect()
    }
}
