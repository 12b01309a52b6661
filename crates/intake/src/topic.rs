//! The field that a text belongs to.

use std::{collections::HashMap, sync::LazyLock};

use assize_record::{Language, Topic};
use assize_text::stems;

use crate::sections::section;

/// In order of precedence: a tie goes to the field where a false claim does more harm.
const FIELDS: [(&str, Topic); 6] = [
    ("health", Topic::Health),
    ("politics", Topic::Politics),
    ("finance", Topic::Finance),
    ("law", Topic::Law),
    ("science", Topic::Science),
    ("technology", Topic::Technology),
];

type Fields = LazyLock<HashMap<String, usize>>;
static ENGLISH: Fields =
    LazyLock::new(|| fields_by_stem(include_str!("../data/topics-en.txt"), Language::EN));
static ITALIAN: Fields =
    LazyLock::new(|| fields_by_stem(include_str!("../data/topics-it.txt"), Language::IT));

fn fields_by_stem(source: &'static str, language: Language) -> HashMap<String, usize> {
    let words = |(field, (name, _)): (usize, &(&'static str, Topic))| {
        section(source, name).flat_map(move |line| stems(line, language)).map(move |stem| (stem, field))
    };
    FIELDS.iter().enumerate().rev().flat_map(words).collect()
}

pub(crate) fn topic(text: &str, language: Language) -> Topic {
    let fields = language.pick(&ENGLISH, &ITALIAN);
    let mut counts = [0_usize; FIELDS.len()];
    for field in stems(text, language).iter().filter_map(|stem| fields.get(stem)) {
        counts[*field] += 1;
    }
    let best = (0..FIELDS.len()).rev().filter(|&field| counts[field] > 0).max_by_key(|&field| counts[field]);
    best.map_or(Topic::General, |field| FIELDS[field].1)
}
