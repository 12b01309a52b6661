//! Sentences, quotations and text for display.

use assize_text::{clip, one_line, printable, quotations, sentences};

/// `marked` is a text with `¦` wherever a sentence ends.
fn assert_splits(marked: &str) {
    let text = marked.replace('¦', "");
    let found: Vec<&str> = sentences(&text).into_iter().map(|range| &text[range]).collect();
    assert_eq!(found, marked.split('¦').map(str::trim).collect::<Vec<_>>());
}

#[test]
fn abbreviations_initials_and_decimals_end_no_sentence() {
    assert_splits("Dr. J. R. Smith paid $3.50 at example.com, e.g. on Jan. 5.¦ He left!¦ Why?");
    assert_splits("Il dott. Rossi cita l'art. 5 del 44 a.C. e altri.¦ Poi tace.");
    assert_splits("The U.S. Army left the U.S.¦ It returned.");
    assert_splits("E. coli needs vitamin D.¦ The effect (Li et al. 2004) lasts 5 ms.¦ p53 falls.");
    assert_splits("She said \"no.\"¦ \"Why?\" he asked.[1]¦ Well... nobody knows.");
    assert_splits("the moon is hollow.¦ nasa knows it");
}

#[test]
fn layout_ends_a_sentence_and_wrapping_does_not() {
    assert_splits("# Title\n¦A line that was\nwrapped\r\n\r\n¦Next\n¦- one\n¦- two\n¦1. Three");
    assert!(sentences(" \n\n ").is_empty());
}

#[test]
fn quotations_are_told_from_apostrophes() {
    let text = "He said \"it's 'fine'\", «va bene» and „gut“; l'uomo's ‘don’t go’, the dogs' 6\" 'big bone'.";
    let found: Vec<&str> = quotations(text).into_iter().map(|range| &text[range]).collect();
    assert_eq!(found, ["it's 'fine'", "va bene", "gut", "don’t go", "big bone"]);
}

#[test]
fn control_codes_never_reach_a_terminal() {
    assert_eq!(printable("a\x1b[31mb\x1b]0;title\x07c\u{9b}2Jd\u{202e}e\tf\r\ng\0"), "abcde f\ng");
    assert_eq!(printable("\x1b]8;;http://example.com\x1b\\link"), "link");
    assert_eq!(one_line("  a\n\n b\u{a0}c "), "a b c");
}

#[test]
fn clipping_keeps_words_and_graphemes_whole() {
    assert_eq!(clip("short", 5), "short");
    assert_eq!(clip("the quick, brown fox", 14), "the quick…");
    assert_eq!(clip("👨‍👩‍👧👨‍👩‍👧", 8), "👨‍👩‍👧…");
    assert_eq!(clip("word", 0), "");
}
