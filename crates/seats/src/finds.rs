//! From a search's passages to the finds that are offered to the court.

use std::collections::BTreeMap;

use assize_court::Find;
use assize_evidence::in_context;
use assize_record::{Claim, Depth, Exhibit, Passage, Reading, Result, Stance};
use assize_text::stems;

use crate::{brief::brief, closeness::Closeness, ranking::Ranking, readers::Readers, reading::Premise};

/// The least relevance at which passages that take no side are kept, or offered as an answer.
const ON_TOPIC: f32 = 0.5;
/// From this share of the best passage's relevance, another source's is read even in a quick check.
const RIVALS: f32 = 0.9;
/// From this strength a passage makes its source's point alone.
const STANDS_ALONE: f32 = 0.6;
/// The most passages that share a stance which none of them takes alone.
const READ_TOGETHER: usize = 3;

/// A ranking's passages as they are read, by their places in it.
struct Sifting<'a> {
    ranking: &'a Ranking,
    readers: &'a Readers,
    claim: &'a Claim,
    depth: Depth,
    finds: BTreeMap<usize, Find>,
}

impl Ranking {
    fn is_worth_reading(&self, at: usize) -> bool {
        self.0[at].1.is_worth_reading()
    }

    fn unread(&self, at: usize) -> Find {
        let (passage, closeness) = &self.0[at];
        Find {
            passage: passage.clone(),
            relevance: closeness.relevance(),
            reading: Reading::default(),
            read_together: false,
            precedent: None,
            sum: None,
        }
    }

    /// The first reading: the brief as one text, and the best `others` passages beside it, each alone.
    pub async fn study(
        &self,
        readers: &Readers,
        claim: &Claim,
        depth: Depth,
        others: usize,
    ) -> Result<Vec<Find>> {
        if self.best().is_none() {
            return Ok(Vec::new());
        }
        let ranked: Vec<_> =
            self.0.iter().map(|(passage, closeness)| (passage, closeness.relevance())).collect();
        let members = brief(&ranked, depth);
        let mut sifting = Sifting { ranking: self, readers, claim, depth, finds: BTreeMap::new() };
        sifting.read_brief(&members).await?;
        let takes_no_side = sifting.finds.values().all(|find| find.reading.stance() == Stance::Neutral);
        let from_another_source =
            |at: &usize| ranked[*at].0.document.source != ranked[members[0]].0.document.source;
        // A quick check has time only for what might rival the brief.
        let might_rival = |at: &usize| {
            let ((passage, relevance), best) = (ranked[*at], ranked[members[0]].1);
            relevance >= RIVALS * best.max(ON_TOPIC)
                && members.iter().all(|it| ranked[*it].0.quote != passage.quote)
        };
        let rest = (0..ranked.len()).filter(|at| !members.contains(at)).filter(from_another_source);
        let rest = rest.filter(|at| depth != Depth::Quick || might_rival(at));
        sifting.read_each(rest.filter(|at| self.is_worth_reading(*at)).take(others)).await?;
        let mut finds = sifting.finds;
        if takes_no_side && ranked[0].1 < ON_TOPIC {
            finds.retain(|at, _| !members.contains(at));
        }
        Ok(finds.into_values().collect())
    }

    /// A further reading: those of the best `count` passages of sources not yet heard that take a side alone.
    pub async fn skim(
        &self,
        readers: &Readers,
        claim: &Claim,
        depth: Depth,
        known: &[&Exhibit],
        count: usize,
    ) -> Result<Vec<Find>> {
        let unheard = |at: &usize| {
            known.iter().all(|exhibit| exhibit.source.sha256 != self.0[*at].0.document.source.sha256)
        };
        let mut sifting = Sifting { ranking: self, readers, claim, depth, finds: BTreeMap::new() };
        sifting
            .read_each((0..self.0.len()).filter(unheard).filter(|at| self.is_worth_reading(*at)).take(count))
            .await?;
        Ok(sifting.finds.into_values().collect())
    }

    /// The passages that answer a question. For one side of a comparison, those that name that side.
    pub fn answers(&self, question: &Claim, subject: Option<&str>) -> Vec<Find> {
        let wanted = stems(subject.unwrap_or_default(), question.language);
        let names_it = |passage: &Passage| {
            let words = stems(&in_context(passage), question.language);
            wanted.iter().all(|stem| words.contains(stem))
        };
        // A passage on one side answers half of the question, so the reranker never rates it highly.
        let fits = |find: &Find| {
            if subject.is_some() { names_it(&find.passage) } else { find.relevance >= ON_TOPIC }
        };
        (0..self.0.len())
            .map(|at| self.unread(at))
            .filter(fits)
            .take(if subject.is_some() { 2 } else { 4 })
            .collect()
    }
}

impl Sifting<'_> {
    /// How many models must read a text before it takes a side.
    fn models(&self) -> usize {
        if self.depth == Depth::Quick { 1 } else { 2 }
    }

    /// A passage read alone. A part of the brief is as close as the brief.
    async fn alone(&self, at: usize, closeness: Closeness) -> Result<Find> {
        let premise = Premise::of([&self.ranking.0[at].0]);
        let mut read = self.readers.read_by(1, self.claim, &premise).await?;
        // Among many passages one model is sure to see a side where there is none, so another must see it too.
        if read.weighed(closeness).stance() != Stance::Neutral {
            read = self.readers.read_by(self.models(), self.claim, &premise).await?;
        }
        Ok(Find { reading: read.weighed(closeness), sum: read.sum, ..self.ranking.unread(at) })
    }

    /// Keeps those that take a side.
    async fn read_each(&mut self, places: impl Iterator<Item = usize>) -> Result<()> {
        for at in places.collect::<Vec<_>>() {
            let find = self.alone(at, self.ranking.0[at].1).await?;
            if find.reading.stance() != Stance::Neutral && !self.is_echo(&find) {
                self.finds.insert(at, find);
            }
        }
        Ok(())
    }

    /// Where the sentence before makes the point alone, this one would be quoted for words that are not in it.
    fn is_echo(&self, find: &Find) -> bool {
        self.finds.values().any(|before| {
            find.passage.lead_in.as_ref() == Some(&before.passage.quote)
                && before.reading.stance() == find.reading.stance()
        })
    }

    /// Keeps all of the brief, and gives its stance to the passages that carry it.
    async fn read_brief(&mut self, members: &[usize]) -> Result<()> {
        let ranked = &self.ranking.0;
        let first = members[0];
        let (closest, source) = (ranked[first].1.leading(), &ranked[first].0.document.source);
        let is_one_source = members.iter().all(|at| ranked[*at].0.document.source == *source);
        self.finds.extend(members.iter().map(|at| (*at, self.ranking.unread(*at))));
        if !is_one_source {
            self.read_each(members.iter().copied()).await?;
        }
        let premise = Premise::of(members.iter().map(|at| &ranked[*at].0));
        let read = self.readers.read_by(self.models(), self.claim, &premise).await?;
        let whole = read.weighed(closest);
        let stance = whole.stance();
        if self.finds.values().any(|find| find.reading.stance() == stance) {
            return Ok(());
        }

        // A lead-in comes before the sentence that leans on it, so that the one with the words is quoted.
        let lead_in = |at: &usize| {
            members.iter().find(|before| ranked[*at].0.lead_in.as_ref() == Some(&ranked[**before].0.quote))
        };
        let mut leans: Vec<(usize, Find)> = Vec::new();
        for at in members.iter().flat_map(|at| lead_in(at).into_iter().chain([at])).copied() {
            // A quick check has no time to try each one.
            let tried = self.depth != Depth::Quick
                || !is_one_source
                || members.len() == 1
                || (at == first && read.sum.is_some());
            let find = if tried { self.alone(at, closest).await? } else { self.ranking.unread(at) };
            if find.reading.stance() == stance
                && find.reading.of(stance) >= whole.of(stance).min(STANDS_ALONE)
            {
                self.finds.insert(at, find);
                return Ok(());
            }
            leans.extend(leans.iter().all(|(earlier, _)| *earlier != at).then_some((at, find)));
        }
        leans.retain(|(_, find)| [stance, Stance::Neutral].contains(&find.reading.stance()));
        leans.sort_by(|(_, a), (_, b)| b.reading.of(stance).total_cmp(&a.reading.of(stance)));
        // Only one source's passages share it, or several origins would be counted for what they say between them.
        let carrier = leans.first().map(|(_, find)| find.passage.document.source.clone());
        leans.retain(|(_, find)| Some(&find.passage.document.source) == carrier.as_ref());
        for (at, find) in leans.into_iter().take(READ_TOGETHER) {
            let sum = read.sum.clone().filter(|sum| find.passage.quote.contains(&sum.found));
            self.finds.insert(at, Find { reading: whole, read_together: members.len() > 1, sum, ..find });
        }
        Ok(())
    }
}
