//! The examiner as a filter, for `scripts/fit_examiner.py` and `scripts/score_examiner.py`.
//!
//! `examine LANGUAGE [--features]` reads one JSON string a line. It answers each with its examination, or with the
//! features of the whole text and of the phrase in ⟦brackets⟧.

use std::io::{BufRead, Write, stdin, stdout};

use assize_literacy::{Context, examine, features};
use assize_record::Language;
use jiff::{Timestamp, tz::TimeZone};
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let language: Language = std::env::args().nth(1).ok_or("name a language")?.parse()?;
    let wants_features = std::env::args().any(|argument| argument == "--features");
    let context = Context::new(language, Language::EN, Timestamp::now().to_zoned(TimeZone::UTC).date());
    let mut out = stdout().lock();
    for line in stdin().lock().lines() {
        let text: String = serde_json::from_str(&line?)?;
        let answer = if wants_features {
            let marked = text.find('⟦').zip(text.replace('⟦', "").find('⟧'));
            let (start, end) = marked.unwrap_or_default();
            let [headline, message, advice, phrase] =
                features(&text.replace(['⟦', '⟧'], ""), &context, start..end);
            json!({ "headline": headline, "message": message, "advice": advice, "phrase": phrase })
        } else {
            json!(examine(&text, &context))
        };
        writeln!(out, "{answer}")?;
    }
    Ok(())
}
