//! Regular expressions that are part of the source.

use regex::Regex;

/// Compiles one. It panics on a pattern that is not valid, so nobody's input belongs in it.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns in the source are valid")
}
