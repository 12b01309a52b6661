use assize_record::{Language, Technique};

use crate::{alerts, cases, examine, techniques};

#[test]
fn any_text_gives_ordered_flags_whose_spans_hold_their_words() {
    let files = techniques::FILES.iter().chain(&alerts::FILES);
    let mut pieces: Vec<&str> =
        files.flat_map(|(file, _)| cases(file)).flat_map(|(_, line)| line.split_inclusive(' ')).collect();
    pieces.extend(
        [
            "\n",
            "\n\n",
            "İ",
            "ß",
            "👨‍👩‍👧",
            "\u{301}",
            "\u{200b}",
            "\"",
            "€",
            "%",
            "!!",
            "http://",
            "a.com",
            "0/0/2000",
            "ﷺ",
            "\0",
        ]
        .repeat(40),
    );
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let mut text = String::new();
        for _ in 0..random.usize(0..8) {
            text.extend(pieces[random.usize(..pieces.len())..].iter().take(random.usize(1..8)).copied());
        }
        let found = examine(&text, if random.bool() { Language::EN } else { Language::IT });
        for flag in &found.flags {
            assert_eq!(flag.span.of(&text), Some(flag.text.as_str()), "{text:?}");
            assert!(!flag.text.is_empty() && !flag.why.is_empty(), "{text:?}");
            assert!(flag.weak || flag.technique != Technique::MachineWritten);
        }
        assert!(found.flags.is_sorted_by_key(|flag| flag.span.start), "{text:?}");
        assert!(
            found.signs.iter().all(|sign| sign.span.unwrap().of(&text) == sign.text.as_deref()),
            "{text:?}"
        );
    }
}

#[test]
fn a_long_rant_gets_a_bounded_number_of_flags() {
    let found = examine(&"shocking and ".repeat(1000), Language::EN);
    assert_eq!(found.flags.iter().filter(|flag| flag.technique == Technique::EmotionalLanguage).count(), 8);
}
