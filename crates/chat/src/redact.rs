//! Removing a key from what a server says.

const MARK: &str = "[redacted]";
/// A shared run this long counts as an echo of the key.
const RUN: usize = 8;
/// Shorter keys are stand-ins such as `ollama`, which an answer may well hold as a word.
const REAL_KEY: usize = 16;

/// For error messages: removes each word that is the key, part of it, or the key with its middle starred out.
pub(crate) fn from_message(text: &str, key: &str) -> String {
    let in_key = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '*') || key.contains(c);
    let echoes = |word: &str| {
        word.trim_end_matches('.') == key
            || word.contains("***")
            || word.as_bytes().windows(RUN).any(|run| key.as_bytes().windows(RUN).any(|part| part == run))
    };
    let mut clean = String::new();
    for piece in text.split_inclusive(|c| !in_key(c)) {
        let word = piece.trim_end_matches(|c| !in_key(c));
        clean.push_str(if echoes(word) { MARK } else { word });
        clean.push_str(&piece[word.len()..]);
    }
    clean
}

/// For answers, which must otherwise stay as they are: removes the whole key.
pub(crate) fn from_answer(text: &str, key: Option<&str>) -> String {
    key.filter(|key| key.len() >= REAL_KEY).map_or_else(|| text.to_owned(), |key| text.replace(key, MARK))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_partial_and_masked_keys_go_and_the_rest_stays() {
        let text = "Bad «zz-0123456789abcdef», also zz-012345… and zz-0****cdef; try again";
        assert_eq!(
            from_message(text, "zz-0123456789abcdef"),
            "Bad «[redacted]», also [redacted]… and [redacted]; try again"
        );
        assert_eq!(from_message("key x is not an example", "x"), "key [redacted] is not an example");
    }
}
