//! Strings that may or may not hold markup: titles, fields of JSON-LD, entries of feeds.

use std::{borrow::Cow, sync::LazyLock};

use assize_text::{one_line, pattern};
use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};
use regex::{Captures, Regex};

static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern("&(#?[0-9A-Za-z]{1,32};)"));
static ANY_TAG: LazyLock<Regex> = LazyLock::new(|| pattern("</?[A-Za-z][^<>]*>"));
/// What `a <b and c> d` is not.
static SURE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?i)</[a-z][a-z0-9]*>|<(?:br|p|hr|li|div) ?/?>|<[a-z][a-z0-9]* [a-z-]+=["']"#)
});

/// The text with its character references resolved. An ampersand that opens none stays.
pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    ENTITY.replace_all(text, |found: &Captures<'_>| letters(&found[1]).unwrap_or_else(|| found[0].to_owned()))
}

fn letters(reference: &str) -> Option<String> {
    let Some(number) = reference.strip_prefix('#') else {
        let &(first, second) = NAMED_ENTITIES.get(reference)?;
        return [first, second].into_iter().filter(|&code| code != 0).map(char::from_u32).collect();
    };
    let number = number.trim_end_matches(';');
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => number.parse().ok()?,
    };
    let windows = code.checked_sub(0x80).and_then(|at| *C1_REPLACEMENTS.get(at as usize)?);
    windows.or(char::from_u32(code)).map(String::from)
}

/// The words of a string, with its paragraphs.
pub(crate) fn prose(text: &str) -> String {
    if SURE_TAG.is_match(text) { super::plain(text) } else { unescape(text).trim().replace("\r\n", "\n") }
}

/// The words of a string on one line, if it has any.
pub(crate) fn line(text: &str) -> Option<String> {
    Some(one_line(&prose(text))).filter(|line| !line.is_empty())
}

/// For markup that is past the parser's limits.
pub(super) fn without_tags(markup: &str) -> String {
    one_line(&unescape(&ANY_TAG.replace_all(markup, " ")))
}
