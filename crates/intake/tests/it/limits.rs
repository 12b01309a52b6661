//! Bad, long and odd input.

use assize_intake::{MAX_CHARS, Setting, read, read_claims_in, read_in, read_lines_in, read_one_in};
use assize_record::{Cue, ErrorCode, Language, Matter};
use jiff::civil::Date;

use crate::claims;

#[test]
fn bad_input_names_its_cause() {
    for (text, code, cause) in [
        (" \n\t", ErrorCode::Validation, "empty"),
        ("?! 😱", ErrorCode::Validation, "no letters"),
        ("B\0a\0t\0s\0", ErrorCode::Validation, "NUL"),
        (&"a".repeat(MAX_CHARS + 1), ErrorCode::TooLarge, "limit"),
    ] {
        let error = read(text, Language::EN).unwrap_err();
        assert!(error.code == code && error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn a_long_text_is_read_to_its_end() {
    let text: String =
        (0..4_000).map(|n| format!("The bridge at Città {n} was closed for repairs.\n\n")).collect();
    let found = claims(read(&text, Language::EN).unwrap());
    assert_eq!(found.len(), 4_000);
    assert_eq!(found[3_999].span.of(&text), Some("The bridge at Città 3999 was closed for repairs."));
}

const ODD: &[&str] = &[
    "\n",
    "\n\n",
    ".",
    ",",
    ";",
    ":",
    "?",
    "!!",
    "...",
    "'",
    "’",
    "\"",
    "“",
    "”",
    "«",
    "»",
    "(",
    ")",
    "-",
    "#",
    "@",
    "*",
    "_",
    "\x1b[1m",
    "\x1b",
    "\u{1}",
    "\u{202e}",
    "\u{200d}",
    "\u{feff}",
    "e\u{301}",
    "İ",
    "ß",
    "ǅ",
    "😱",
    "👨‍👩‍👧",
    "中文",
    "٣",
    "1.",
    "http://a.example",
    "[1:2] ",
    "E'",
    " vs ",
    " or ",
    " o ",
    " and ",
    " e ",
    " than ",
    " più ",
    " said ",
    " it ",
    " is ",
    " I ",
    " mio ",
    " last year ",
    "\nANN: ",
    " (APPLAUSE) ",
    " according to ",
];

#[test]
fn odd_text_never_panics_and_every_span_fits() {
    let cases = [
        include_str!("cases/casual-en.txt"),
        include_str!("cases/casual-it.txt"),
        include_str!("cases/triage.txt"),
        include_str!("cases/settings.txt"),
        include_str!("cases/transcripts.txt"),
    ];
    let lines: Vec<&str> = cases
        .iter()
        .flat_map(|file| file.lines())
        .filter_map(|line| Some(line.split_once(" => ")?.0))
        .collect();
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..2_500 {
        let mut pieces: Vec<&str> = lines[rng.usize(..lines.len())].split_inclusive(' ').collect();
        for _ in 0..rng.usize(..8) {
            let at = rng.usize(..=pieces.len());
            match rng.u8(..6) {
                0 => pieces.truncate(at),
                1 => drop(pieces.drain(..at)),
                2 if at < pieces.len() => drop(pieces.drain(at..=at)),
                _ => pieces.insert(at, ODD[rng.usize(..ODD.len())]),
            }
        }
        let text = pieces.concat().replace("\\n", "\n");
        let cue = |seconds| Cue { at: rng.usize(..60), seconds, speaker: rng.bool().then(|| "Zoë".into()) };
        let mut setting = Setting { cues: (0..3).map(cue).collect(), ..Setting::default() };
        setting.cues.truncate(rng.usize(..9).saturating_sub(5));
        setting.speaker = rng.choice([None, Some("Jane Doe"), Some("?\u{1b}")]).unwrap().map(Into::into);
        setting.said_on = rng.choice([Date::MIN, Date::constant(2024, 2, 29), Date::MAX]);
        let reader = [read_in, read_in, read_claims_in, read_one_in, read_lines_in][rng.usize(..5)];
        let Ok(submission) = reader(&text, if rng.bool() { Language::EN } else { Language::IT }, &setting)
        else {
            assert!(!assize_text::printable(&text).contains(char::is_alphanumeric), "{text:?}");
            continue;
        };
        let Matter::Claims(found) = submission.matter else { continue };
        assert!(!found.is_empty(), "{text:?}");
        for claim in found {
            assert!(claim.span.of(&text).is_some_and(|words| !words.is_empty()), "{text:?}");
            assert!(!claim.text.is_empty() && !claim.text.contains(char::is_control), "{text:?}");
            assert!((0.0..=1.0).contains(&claim.checkworthiness) && (0.0..=1.0).contains(&claim.priority));
        }
    }
}
