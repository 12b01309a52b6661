//! A query's words as stems, and BM25 over texts held in memory.

use std::collections::{BTreeMap, HashMap};

use assize_record::Language;
use assize_text::{stems, words};

use crate::Query;

/// A pasted article is searched by its opening.
const MAX_TERMS: usize = 128;
/// What a keyword counts for when the query's text does not hold it.
const FURTHER_KEYWORD: f32 = 0.6;
const K1: f32 = 1.2;
const B: f32 = 0.6;

/// Stems with their weights, in a fixed order so that sums come out the same.
pub(crate) type Terms = BTreeMap<String, f32>;

/// The query as a text of this language would have been stemmed.
///
/// Matching each text by its own language's stems means that neither language has to be judged right.
pub(crate) fn terms(query: &Query, language: Language) -> Terms {
    let further = query.keywords.iter().map(|keyword| (keyword.as_str(), FURTHER_KEYWORD));
    let mut terms = Terms::new();
    for (text, weight) in [(query.text.as_str(), 1.0)].into_iter().chain(further) {
        let found = if language == query.language {
            stems(text, language)
        } else {
            // One language's stop words are rare, and so would weigh heavily, in another's texts.
            let telling = words(text).filter(|word| !stems(word.text, query.language).is_empty());
            telling.take(4 * MAX_TERMS).flat_map(|word| stems(word.text, language)).collect()
        };
        for stem in found {
            if terms.len() < MAX_TERMS {
                terms.entry(stem).or_insert(weight);
            }
        }
    }
    terms
}

/// The stems of one text.
pub(crate) struct Bag<'a> {
    pub language: Language,
    pub stems: &'a [String],
}

/// Scores texts against one query, with the statistics of a set of texts.
pub(crate) struct Bm25 {
    /// For each language, the query's stems weighted by their rarity.
    terms: BTreeMap<Language, Terms>,
    mean_length: f32,
}

impl Bm25 {
    pub fn new<'a>(query: &Query, bags: impl IntoIterator<Item = Bag<'a>>) -> Self {
        let mut by_language = BTreeMap::new();
        let mut holders = HashMap::<&str, f32>::new();
        let (mut count, mut length) = (0.0, 0.0);
        for bag in bags {
            let wanted = by_language.entry(bag.language).or_insert_with(|| terms(query, bag.language));
            for stem in matches(wanted, bag.stems).into_keys() {
                *holders.entry(stem).or_default() += 1.0;
            }
            count += 1.0;
            length += bag.stems.len() as f32;
        }
        for (stem, weight) in by_language.values_mut().flatten() {
            let held = holders.get(stem.as_str()).copied().unwrap_or_default();
            *weight *= ((count - held + 0.5) / (held + 0.5)).ln_1p();
        }
        Self { terms: by_language, mean_length: (length / count).max(1.0) }
    }

    pub fn score(&self, bag: Bag) -> f32 {
        let Some(terms) = self.terms.get(&bag.language) else { return 0.0 };
        let damping = K1 * (1.0 - B + B * bag.stems.len() as f32 / self.mean_length);
        let each = matches(terms, bag.stems).into_iter();
        each.fold(0.0, |sum, (stem, times)| sum + terms[stem] * times * (K1 + 1.0) / (times + damping))
    }

    /// What the query's stems are worth that `context` holds and `bag` lacks.
    pub fn gain(&self, bag: Bag, context: &[String]) -> f32 {
        let Some(terms) = self.terms.get(&bag.language) else { return 0.0 };
        let lacking =
            matches(terms, context).into_keys().filter(|stem| !bag.stems.iter().any(|own| own == stem));
        lacking.fold(0.0, |sum, stem| sum + terms[stem])
    }
}

fn matches<'a>(terms: &Terms, stems: &'a [String]) -> BTreeMap<&'a str, f32> {
    let mut times = BTreeMap::new();
    for stem in stems.iter().filter(|stem| terms.contains_key(*stem)) {
        *times.entry(stem.as_str()).or_default() += 1.0;
    }
    times
}
