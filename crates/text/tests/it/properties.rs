//! Odd input never panics, and every range fits its text.

use assize_record::Language;
use assize_text::*;

const PIECES: &[&str] = &[
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    ".",
    ". ",
    ",",
    "!",
    "'",
    "’",
    "\"",
    "“",
    "”",
    "«",
    "»",
    "„",
    "-",
    "−",
    "%",
    "\x1b",
    "[",
    "]",
    "\u{9b}",
    "\0",
    "e\u{301}",
    "İ",
    "ß",
    "ﬁ",
    "👨‍👩‍👧",
    "中",
    "。",
    "٣",
    "1",
    "200",
    "not",
    "non",
    "mai",
    "n't",
    "isn't",
    "no",
    "È",
    "has",
    "million",
    "cento",
    "May",
    "Dr",
    "it",
    "In",
    "longer",
];

#[test]
fn any_text_is_read_safely() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..3_000 {
        let text: String = (0..rng.usize(..24)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
        let language = if rng.bool() { Language::EN } else { Language::IT };
        for ranges in [
            sentences(&text),
            quotations(&text),
            figures(&text, language).into_iter().map(|f| f.range).collect(),
        ] {
            assert!(
                ranges.iter().all(|r| text.get(r.clone()).is_some_and(|s| !s.is_empty() && s == s.trim())),
                "{text:?}"
            );
            assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start), "{text:?}");
        }
        let kept: String = sentences(&text).into_iter().flat_map(|r| text[r].split_whitespace()).collect();
        assert_eq!(kept, text.split_whitespace().collect::<String>());
        assert!(!printable(&text).contains(|c: char| c.is_control() && c != '\n'));
        let limit = rng.usize(..12);
        assert!(clip(&text, limit).chars().count() <= limit);
        assert!((0.0..=1.0).contains(&cosine(&text, "million it", language)));
        assert!(months(&text).iter().all(|month| (1..=12).contains(month)));
        assert!(keywords(&text, language).iter().all(|word| !word.is_empty()));
        assert_ne!(without_negation(&text, language), Some(text.clone()));
        let _ = (detect_language(&text), leans_on_context(&text, language), Fingerprint::of(&text));
    }
}
