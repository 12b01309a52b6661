//! Examines each line of the standard input, for `scripts/score_examiner.py`.
//!
//! A line is a JSON object with `text` and `language`. Each is answered with its examination, as a line of JSON.

use std::io::{BufRead, Write, stdin, stdout};

use assize_literacy::{Context, examine};
use assize_record::Language;
use jiff::{Timestamp, tz::TimeZone};
use serde_json::Value;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let today = Timestamp::now().to_zoned(TimeZone::UTC).date();
    let mut out = stdout().lock();
    for line in stdin().lock().lines() {
        let row: Value = serde_json::from_str(&line?)?;
        let text = row["text"].as_str().ok_or("a line has no `text`")?;
        let language = if row["language"] == "it" { Language::IT } else { Language::EN };
        let answer = serde_json::to_value(examine(text, &Context::new(language, Language::EN, today)))?;
        writeln!(out, "{answer}")?;
    }
    Ok(())
}
