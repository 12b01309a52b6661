//! What is read from each text in `cases/`. The cases are model-labelled.
//!
//! A line is `text => reading`. In a reading, ` | ` parts claims, `[opinion]` marks a nature other than fact,
//! `?` opens a question, and `<a; b>` lists the subjects of a comparison.

use assize_record::{Claim, Language, Matter, Nature};

pub fn shown(claim: &Claim) -> String {
    match claim.nature {
        Nature::Fact => claim.text.clone(),
        other => format!("[{other}] {}", claim.text),
    }
}

fn reading(text: &str) -> String {
    match assize_intake::read(text, Language::EN).unwrap().matter {
        Matter::Claims(claims) => claims.iter().map(shown).collect::<Vec<_>>().join(" | "),
        Matter::Question(question) if question.subjects.is_empty() => format!("? {}", question.text),
        Matter::Question(question) => format!("? {} <{}>", question.text, question.subjects.join("; ")),
    }
}

fn assert_readings(cases: &str) {
    assert_all(cases, reading);
}

pub fn assert_all(cases: &str, reading: impl Fn(&str) -> String) {
    let cases = cases.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    let faults: Vec<String> = cases
        .map(|line| line.split_once(" => ").unwrap())
        .map(|(text, expected)| (text, expected, reading(&text.replace("\\n", "\n").replace("\\r", "\r"))))
        .filter(|(_, expected, found)| expected != found)
        .map(|(text, expected, found)| format!("{text}\n  expected {expected}\n  found    {found}"))
        .collect();
    assert!(faults.is_empty(), "{} misread:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn casual_english() {
    assert_readings(include_str!("cases/casual-en.txt"));
}

#[test]
fn casual_italian() {
    assert_readings(include_str!("cases/casual-it.txt"));
}

#[test]
fn questions_natures_and_compounds() {
    assert_readings(include_str!("cases/triage.txt"));
}

#[test]
fn messages_from_a_family_chat() {
    assert_readings(include_str!("cases/family-chat.txt"));
}
