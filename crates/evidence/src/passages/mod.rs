//! A case's own index, in memory: from documents to the quotations that a model should read.

mod candidate;
mod copies;
mod cut;
mod title;

use assize_record::{Document, Passage};
use assize_text::one_line;

use self::candidate::{Candidate, candidates};
use crate::Query;

/// Every document may have this many passages before any has more.
const FEW: usize = 3;
/// How many opening passages stand in for a document that shares no word with the query.
const OPENING: usize = 2;

/// Up to `limit` exact quotations from `documents`, which come best first. The best by words come first.
///
/// Copies count once, and room that is left goes to passages that share no word with the query, since
/// evidence may be reworded or in another language.
pub fn passages(documents: &[Document], query: &Query, limit: usize) -> Vec<Passage> {
    let mut all = candidates(documents, query);
    all.sort_by(|a, b| b.score.total_cmp(&a.score).then((a.position, a.rank).cmp(&(b.position, b.rank))));
    let share = FEW.max(limit / 4).max(limit.div_ceil(documents.len().max(1)));

    let mut choice =
        Choice { limit, chosen: Vec::new(), seen: vec![false; all.len()], used: vec![0; documents.len()] };
    choice.take(&all, |candidate, used| candidate.score > 0.0 && used < share);
    choice.take(&all, |candidate, used| candidate.position < OPENING && used < share);
    choice.take(&all, |_, _| true);
    choice.chosen.sort_unstable();

    let mut quoted = Vec::<&Candidate>::new();
    for found in choice.chosen.into_iter().map(|i| &all[i]) {
        let better =
            all.iter().filter(|other| other.precedence() < found.precedence() && other.copies(found));
        let best = better.min_by_key(|copy| copy.precedence()).unwrap_or(found);
        if !quoted.iter().any(|earlier| std::ptr::eq(*earlier, best)) {
            quoted.push(best);
        }
    }
    quoted.into_iter().map(Candidate::passage).collect()
}

struct Choice {
    limit: usize,
    chosen: Vec<usize>,
    seen: Vec<bool>,
    /// How much of its share each document has used.
    used: Vec<usize>,
}

impl Choice {
    fn take(&mut self, all: &[Candidate], wanted: impl Fn(&Candidate, usize) -> bool) {
        for (i, candidate) in all.iter().enumerate() {
            if self.chosen.len() >= self.limit {
                return;
            }
            if self.seen[i] || !wanted(candidate, self.used[candidate.rank]) {
                continue;
            }
            self.seen[i] = true;
            let original = self.chosen.iter().map(|&j| &all[j]).find(|chosen| chosen.copies(candidate));
            // A copy uses its document's share, or ten copies of an article would have ten shares.
            self.used[candidate.rank] +=
                usize::from(original.is_none_or(|first| first.rank != candidate.rank));
            if original.is_none() {
                self.chosen.push(i);
            }
        }
    }
}

/// What a model reads: the title unless it is a headline, the lead-in and the quotation, on one line.
pub fn in_context(passage: &Passage) -> String {
    let words = one_line(&format!("{} {}", passage.lead_in.as_deref().unwrap_or_default(), passage.quote));
    match title::subject(&passage.document.source) {
        Some(subject) if !words.starts_with(&subject) => format!("{subject}: {words}"),
        _ => words,
    }
}
