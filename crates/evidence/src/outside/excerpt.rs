//! A search service's snippet, made safe to quote. It is often several excerpts joined by ellipses.

use std::sync::LazyLock;

use assize_text::{one_line, pattern, sentences};
use regex::Regex;

static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\[(]?(?:\.{3,}|…+|\. \. \.)[\])]?| · "));

/// Each excerpt as a paragraph of its own. A sentence that was cut short keeps an ellipsis, and one whose
/// beginning is missing is left out, since "It is false that" may be what is missing.
pub(super) fn set_apart(snippet: &str) -> String {
    let mut paragraphs = Vec::new();
    for line in snippet.lines() {
        let pieces: Vec<&str> = GAP.split(line).collect();
        for (place, piece) in pieces.iter().enumerate() {
            // Markdown's signs for a heading, a list or a quotation.
            let piece = one_line(piece.trim_start_matches(['#', '*', '>', ' ']));
            let is_begun = piece.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | ';' | ':'));
            let is_after_open =
                place > 0 && !ends_sentence(pieces[place - 1]) && !pieces[place - 1].trim().is_empty();
            let is_headless = (is_begun && (place > 0 || !has_inner_capital(&piece)))
                || (is_after_open && !piece.starts_with(char::is_uppercase));
            let start =
                if is_headless { sentences(&piece).get(1).map_or(piece.len(), |next| next.start) } else { 0 };
            let kept = piece[start..].trim();
            if kept.contains(char::is_alphanumeric) {
                let is_cut = place + 1 < pieces.len() && !ends_sentence(kept);
                paragraphs.push(format!("{kept}{}", if is_cut { " …" } else { "" }));
            }
        }
    }
    paragraphs.join("\n\n")
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([' ', '"', '”', '’', '»', ')']).ends_with(['.', '!', '?'])
}

/// Whether the first word is a name such as `iPhone` or `mRNA`.
fn has_inner_capital(text: &str) -> bool {
    text.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excerpts_are_never_joined_and_headless_ones_are_dropped() {
        for (snippet, kept) in [
            ("The bridge opened in 1932.", "The bridge opened in 1932."),
            (
                "The mayor denied that ... the bridge fell. It stands.",
                "The mayor denied that …\n\nIt stands.",
            ),
            ("The toll rose to [...] 40 people died.", "The toll rose to …"),
            ("# Harlow\nIt is old. [...] Trains use it…", "Harlow\n\nIt is old.\n\nTrains use it …"),
            ("…vaccines cause autism", ""),
            ("mRNA decays in days.", "mRNA decays in days."),
        ] {
            assert_eq!(set_apart(snippet), kept);
        }
    }
}
