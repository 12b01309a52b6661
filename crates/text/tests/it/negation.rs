//! The twin of each negated claim. The cases are model-labelled.
//!
//! A line is `claim => twin`, or the claim alone where it must have no twin.

use assize_record::Language;
use assize_text::without_negation;

fn assert_twins(cases: &str, language: Language) {
    let faults: Vec<String> = cases
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.split_once(" => ").map_or((line, None), |(claim, twin)| (claim, Some(twin))))
        .map(|(claim, twin)| (claim, twin, without_negation(claim, language)))
        .filter(|(_, twin, found)| *twin != found.as_deref())
        .map(|(claim, _, found)| format!("{claim} gave {found:?}"))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn english() {
    assert_twins(include_str!("cases/negation-en.txt"), Language::EN);
}

#[test]
fn italian() {
    assert_twins(include_str!("cases/negation-it.txt"), Language::IT);
}
