//! A pasted post as a query: its links say nothing, and its tags are words run together.

use std::sync::LazyLock;

use assize_text::{detect_language, one_line, pattern};
use regex::{Captures, Regex};

use crate::Query;

/// Copying often glues a link to the word before it and to the tag after it.
static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:https?://|pic\.(?:twitter|x)\.com/)[^\s#]+"));
/// A hashtag or a handle, but not the middle of an e-mail address.
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(#|\B@)([\p{L}\d_]+)"));

pub(super) fn query(text: &str) -> Query {
    let mut tags = Vec::new();
    let unlinked = LINK.replace_all(text, " ");
    let plain = TAG.replace_all(&unlinked, |tag: &Captures| {
        tags.push(tag[2].to_lowercase());
        // A handle with capitals tends to spell a name.
        let is_wording = &tag[1] == "#" || tag[2].contains(char::is_uppercase);
        if is_wording { format!(" {}", spaced(&tag[2])) } else { String::new() }
    });
    let text = one_line(if plain.contains(char::is_alphanumeric) { &plain } else { text });
    let mut query = Query::new(&text, detect_language(&text).unwrap_or_default());
    // A document may hold the tag as it was written.
    query.keywords.extend(tags);
    query
}

/// "NASAMoonLanding_1969" as "NASA Moon Landing 1969".
fn spaced(tag: &str) -> String {
    let letters: Vec<char> = tag.chars().collect();
    let mut words = String::new();
    for (n, &letter) in letters.iter().enumerate() {
        let (before, after) = (letters[..n].last(), letters.get(n + 1));
        let opens_word = before.is_some_and(|before| {
            (before.is_lowercase() && (letter.is_uppercase() || letter.is_numeric()))
                || (letter.is_uppercase() && after.is_some_and(|after| after.is_lowercase()))
        });
        if opens_word {
            words.push(' ');
        }
        words.push(if letter == '_' { ' ' } else { letter });
    }
    words
}

#[cfg(test)]
mod tests {
    use super::query;

    #[test]
    fn links_go_and_tags_become_words() {
        for (post, plain) in [
            (
                "@someone Owls vote!pic.twitter.com/a1B2#NASAMoonLanding_1969",
                "Owls vote! NASA Moon Landing 1969",
            ),
            (
                "Ask @JaneRoe or jane@example.org https://example.org/x?y=1",
                "Ask Jane Roe or jane@example.org",
            ),
            ("@someone", "@someone"),
            ("C# is #1", "C# is 1"),
        ] {
            assert_eq!(query(post).text, plain);
        }
    }
}
