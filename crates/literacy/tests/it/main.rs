//! The examiner, through its public interface.

mod alerts;
mod fairness;
mod properties;
mod techniques;

use assize_literacy::Context;
use assize_record::{Examination, Language};
use jiff::civil::date;

fn context(language: Language) -> Context {
    Context::new(language, language, date(2026, 6, 15))
}

fn examine(text: &str, language: Language) -> Examination {
    assize_literacy::examine(text, &context(language))
}

/// Each line of a file of cases, with the heading that it stands under.
fn cases(file: &str) -> Vec<(&str, &str)> {
    let mut heading = "";
    let mut found = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(name) => heading = name.trim_end_matches(']'),
            None => found.push((heading, line)),
        }
    }
    assert!(!found.is_empty());
    found
}
