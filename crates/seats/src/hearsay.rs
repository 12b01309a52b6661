//! Tells a passage that reports a rumour from one that asserts it.
//!
//! A page that debunks a claim repeats it first, and an entailment model reads that as support.

use assize_text::words;

/// Words that mark what follows as somebody's belief, by their beginnings.
const CUES: &[&str] = &[
    "myth",
    "misconception",
    "hoax",
    "rumor",
    "rumour",
    "falsely",
    "debunk",
    "conspirac",
    "allegedly",
    "supposedly",
    "purported",
    "factoid",
    "bufal",
    "dicer",
    "complott",
    "falsament",
    "erroneament",
    "credenz",
];
const PHRASES: &[&str] = &[
    " claim that ",
    " claims that ",
    " claimed that ",
    " claiming that ",
    " belief that ",
    " belief holds ",
    " popular belief ",
    " people believe ",
    " many believe ",
    " some believe ",
    " urban legend ",
    " it is often said ",
    " some say ",
    " mito ",
    " si dice che ",
    " si crede che ",
    " molti credono ",
    " leggenda metropolitana ",
    " luogo comune ",
    " sostengono che ",
];

fn has_cue(text: &str) -> bool {
    let lower: Vec<String> = words(text).into_iter().map(|word| word.lower).collect();
    let spaced = format!(" {} ", lower.join(" "));
    let is_cue = |word: &String| !word.starts_with("mytho") && CUES.iter().any(|cue| word.starts_with(cue));
    lower.iter().any(is_cue) || PHRASES.iter().any(|phrase| spaced.contains(phrase))
}

/// Whether a passage only asks or reports what it seems to say. A claim about a rumour is another matter.
pub(crate) fn is_reported(passage: &str, claim: &str) -> bool {
    (passage.trim_end().ends_with('?') || has_cue(passage)) && !has_cue(claim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reported_rumour_or_a_question_asserts_nothing() {
        for passage in [
            "Posts claim that garlic cures flu.",
            "It is a myth that garlic cures flu.",
            "Does garlic cure flu?",
            "Si dice che l'aglio curi l'influenza.",
        ] {
            assert!(is_reported(passage, "Garlic cures flu."), "{passage}");
        }
    }

    #[test]
    fn an_assertion_stands_and_so_does_a_claim_about_the_rumour() {
        assert!(!is_reported("In Greek mythology, Zeus rules the sky.", "Zeus rules the sky."));
        assert!(!is_reported("The Piltdown Man was a hoax.", "Piltdown Man is a hoax."));
    }
}
