//! Targets that read what people, and language models, write.

use std::ops::Range;

use assize_community::{
    classes::ClassCode,
    solana::Memo,
    stakes::{Amount, Currency},
};
use assize_literacy::Context;
use assize_record::{Cue, Matter};

use crate::{TODAY, assert_fit_for_terminal, spoken, wait};

/// The ranges lie on character boundaries, in order and apart.
#[track_caller]
fn assert_parts_of(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) {
    let mut end = 0;
    for range in ranges {
        assert!(range.start >= end && text.get(range.clone()).is_some(), "{range:?} after {end}");
        end = range.end;
    }
}

pub fn text(input: &[u8]) -> Option<()> {
    use assize_text::*;

    let (text, language) = &spoken(input);
    assert_parts_of(text, sentences(text));
    assert_parts_of(text, quotations(text));
    assert_parts_of(text, words(text).map(|word| word.range));
    let found = figures(text, *language);
    assert!(found.iter().all(|figure| figure.value.is_finite()), "{found:?}");
    assert_parts_of(text, found.into_iter().map(|figure| figure.range));
    assert!(months(text).iter().all(|month| (1..=12).contains(month)));
    assert_ne!(without_negation(text, *language).as_ref(), Some(text));
    leans_on_context(text, *language);
    keywords(text, *language);
    capitalise(text);

    let shown = printable(text);
    assert_fit_for_terminal(&shown);
    assert_eq!(printable(&shown), shown);
    assert!(clip(text, input.len() / 3).chars().count() <= input.len() / 3);
    Some(())
}

/// A claim, `|` and a passage.
pub fn sums(input: &[u8]) -> Option<()> {
    let (text, language) = spoken(input);
    let (claim, passage) = text.split_once('|').unwrap_or((&text, &text));
    let (dates, amounts) = assize_sums::dates_and_amounts(claim, language);
    assert_parts_of(claim, dates);
    assert_parts_of(claim, amounts);
    assize_sums::check((claim, language), (passage, language));
    Some(())
}

pub fn claims(input: &[u8]) -> Option<()> {
    use assize_intake::*;

    let (text, language) = spoken(input);
    let choice = input.len() / 2;
    let cue = |at| Cue { at, seconds: 7, speaker: Some("Ann Lee".into()) };
    let setting = match choice % 3 {
        0 => Setting::default(),
        1 => Setting { speaker: Some("Jane Doe".into()), said_on: Some(TODAY), ..Setting::default() },
        _ => Setting { title: text.lines().last().map(Into::into), cues: vec![cue(0)], ..Setting::default() },
    };
    let read = [read_in, read_in, read_claims_in, read_one_in, read_lines_in][choice % 5];
    let mut submission = read(&text, language, &setting).ok()?;
    if let Matter::Claims(claims) = &submission.matter {
        for claim in claims {
            assert!(claim.span.of(&submission.text).is_some(), "{claim:?}");
            assert!(!claim.text.trim().is_empty(), "{claim:?}");
            assert!((0.0..=1.0).contains(&claim.checkworthiness) && claim.priority.is_finite(), "{claim:?}");
        }
    }
    add_headline(&mut submission, &setting);
    Some(())
}

/// The examiner, and the kit that builds on it.
pub fn examiner(input: &[u8]) -> Option<()> {
    let (text, language) = spoken(input);
    let found = assize_literacy::examine(&text, &Context::new(language, language, TODAY));
    for flag in &found.flags {
        assert_eq!(flag.span.of(&text), Some(&*flag.text));
    }
    for sign in found.signs.iter().filter(|sign| sign.span.is_some()) {
        assert_eq!(sign.span?.of(&text), sign.text.as_deref());
    }
    // It takes several times as long.
    if input.len().is_multiple_of(3) {
        let request = assize_kit::Request::new(&text, None, None).ok()?;
        wait(assize_kit::make(&request, TODAY, None)).ok()?;
    }
    Some(())
}

/// What a language model said as an advocate.
pub fn speech(input: &[u8]) -> Option<()> {
    for sentence in assize_seats::read_speech(&spoken(input).0) {
        assert_fit_for_terminal(&sentence);
        assize_court::cited_ids(&sentence);
    }
    Some(())
}

/// The words that were read in an image.
pub fn screenshot(input: &[u8]) -> Option<()> {
    assize_reception::read_screenshot(&spoken(input).0).map(drop)
}

pub fn address(input: &[u8]) -> Option<()> {
    use assize_address::*;

    let text = spoken(input).0;
    assert!(same_page(&text, &text) || parse(&text).is_none());
    registrable(&text);
    assize_evidence::Ratings::default().rate(Some(&text));
    assize_export::public_link(&text);
    let url = parse(&text)?;
    assert!(is_private(&url) || !is_loopback(&url), "{url}");
    for inner in [unwrapped(&url), original(&text)?] {
        assert!(matches!(inner.scheme(), "http" | "https"), "{inner}");
    }
    Some(())
}

/// Short values: a database's address, a date, an amount, a memo, a class's code or a name.
pub fn fields(input: &[u8]) -> Option<()> {
    const PASSWORD: &str = "qzxwvk";

    let text = spoken(input).0;
    for given in [text.clone(), format!("postgres://ada:{text}{PASSWORD}@db.example/court")] {
        let shown = given.parse::<assize_store::Address>().map_or_else(|why| why, |it| it.to_string());
        assert!(!shown.contains(PASSWORD) || text.contains(PASSWORD), "{shown}");
    }
    if let Some(day) = assize_documents::parse_date(&text) {
        assert_eq!(assize_documents::parse_date(&day.to_string()), Some(day));
    }
    for currency in [Currency::Play, Currency::Sol] {
        assert!(Amount::Text(text.clone()).minor(currency, "amount").ok().is_none_or(|minor| minor > 0));
    }
    if let Some(memo) = Memo::read(&text) {
        assert_fit_for_terminal(&memo.to_string());
    }
    if let Ok(code) = ClassCode::read(&text) {
        assert_eq!(ClassCode::read(&code.to_string()).ok(), Some(code));
    }
    let name = assize_identity::name::clean(&text).ok()?;
    assert_fit_for_terminal(&name);
    assize_identity::name::key(&name);
    Some(())
}
