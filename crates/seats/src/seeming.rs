//! Passages that only seem to state a claim: they share its words, but report it or deny part of it.
//!
//! A page that debunks a claim repeats it first, and an entailment model reads that as support.

use std::sync::LazyLock;

use assize_record::Language;
use assize_text::{is_negation, sentences, stems, words};
use regex::Regex;

/// Wording that marks a statement as somebody's belief, in English and Italian.
static CUE: LazyLock<Regex> = LazyLock::new(|| {
    let cues = [
        r"myths?|misconceptions?|hoax\w*|rumou?r\w*|falsely|debunk\w*|conspiracy|allegedly|supposedly|purported\w*|factoids?",
        r"(?:claim\w*|alleg(?:e|es|ed|ing)|belief|legend) (?:that|holds|has it)|(?:popular|common|widespread) belief|urban legends?",
        r"(?:posts?|videos?|messages?|memes?|tweets?|e-?mails?|users|people|many|some)(?: \w+){0,4} (?:says?|said|saying|claim\w*|believe[sd]?)",
        r"viral (?:posts?|videos?|messages?|memes?|tweets?|images?|photos?|stor(?:y|ies))|it is (?:often|widely|commonly) (?:said|believed)",
        r"mit[oi]|bufal[ae]|diceri[ae]|complott\w*|falsamente|erroneamente|credenz[ae]|leggenda metropolitana|luogo comune",
        r"si (?:dice|crede|racconta) che|(?:post|video|messaggi[o]?|utenti|molti|alcuni)(?: \w+){0,4} (?:dic(?:e|ono)|sost(?:iene|engono)|afferma(?:no)?|credono)",
    ];
    Regex::new(&format!(r"(?i)\b(?:{})\b|\b(?:claim|affermazione|fact[ -]?check):", cues.join("|")))
        .expect("the cues are a valid pattern")
});

/// The sentences of a passage that assert what they say, or `None` if all of them do.
///
/// A question or a reported rumour asserts nothing. A claim that is about a rumour is another matter.
pub(crate) fn asserted(passage: &str, claim: &str) -> Option<String> {
    let all: Vec<&str> = sentences(passage).into_iter().map(|range| &passage[range]).collect();
    let plain: Vec<&str> =
        all.iter().copied().filter(|sentence| !sentence.ends_with('?') && !CUE.is_match(sentence)).collect();
    (plain.len() < all.len() && !CUE.is_match(claim)).then(|| plain.join(" "))
}

/// Whether the passage has one of an unnegated claim's terms only under a "not" or a "without".
pub(crate) fn denies_a_term(passage: &str, claim: &str, language: Language) -> bool {
    const WITHOUT: &[&str] = &["without", "senza", "privo", "priva", "privi", "prive"];
    /// How many words a negation reaches over.
    const REACH: usize = 3;
    let denies = |word: &str| is_negation(word, language) || WITHOUT.contains(&word);
    if words(claim).any(|word| denies(&word.lower)) {
        return false;
    }
    let (mut denied, mut plain) = (Vec::new(), Vec::new());
    // The title in front names the subject, and asserts nothing of it.
    let body = passage
        .split_once(": ")
        .filter(|(title, _)| title.chars().count() <= 60)
        .map_or(passage, |(_, body)| body);
    for clause in body.split([',', ';', ':', '.', '(', ')']) {
        let mut reach = 0;
        for word in words(clause) {
            if reach > 0 { &mut denied } else { &mut plain }.extend(stems(word.text, language));
            reach = match word.lower.as_str() {
                "only" | "just" | "but" | "solo" | "soltanto" | "ma" => 0,
                word if denies(word) => REACH,
                _ => reach.saturating_sub(1),
            };
        }
    }
    stems(claim, language).iter().any(|term| denied.contains(term) && !plain.contains(term))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reported_rumour_or_a_question_asserts_nothing() {
        for rumour in [
            "Posts claim that garlic cures flu.",
            "A viral post on Facebook says garlic cures flu.",
            "It is a myth that garlic cures flu.",
            "Claim: garlic cures flu.",
            "Does garlic cure flu?",
            "Si dice che l'aglio curi l'influenza.",
            "Un messaggio su WhatsApp sostiene che l'aglio cura l'influenza.",
        ] {
            let passage = format!("{rumour} No trial found an effect.");
            assert_eq!(
                asserted(&passage, "Garlic cures flu.").as_deref(),
                Some("No trial found an effect."),
                "{rumour}"
            );
        }
    }

    #[test]
    fn an_assertion_stands_and_so_does_a_claim_about_the_rumour() {
        assert_eq!(asserted("In Greek mythology, Zeus rules the sky.", "Zeus rules the sky."), None);
        assert_eq!(asserted("The drug lowers viral load, the ministry said.", "The drug works."), None);
        assert_eq!(asserted("The Piltdown Man was a hoax.", "Piltdown Man is a hoax."), None);
    }

    #[test]
    fn a_term_that_is_only_denied_is_noticed() {
        let denies = |passage| denies_a_term(passage, "Masts spread the illness.", Language::EN);
        assert!(denies("The illness spread in towns without any masts."));
        assert!(denies("Masts do not cause or spread the illness."));
        assert!(!denies("Not only masts spread the illness."));
        assert!(!denies("Masts spread the illness, and towns without masts are spared."));
        assert!(denies_a_term(
            "Il 5G e il virus: Il virus circola in paesi privi di reti 5G.",
            "Il 5G diffonde il virus.",
            Language::IT
        ));
    }
}
