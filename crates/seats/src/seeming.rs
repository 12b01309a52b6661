//! Passages that only seem to state a claim: they share its words, but report it or deny part of it.
//!
//! A page that debunks a claim repeats it first, and an entailment model reads that as support.

use std::sync::LazyLock;

use assize_record::{Caution, Language, Source, SourceKind, Tier};
use assize_text::{is_negation, sentences, stems, words};
use regex::Regex;

/// Wording that marks a statement as somebody's belief, in English and Italian.
static CUE: LazyLock<Regex> = LazyLock::new(|| {
    let cues = [
        r"myths?|misconceptions?|hoax\w*|rumou?r\w*|falsely|debunk\w*|conspiracy|allegedly|supposedly|purported\w*|factoids?",
        r"(?:claim\w*|alleg(?:e|es|ed|ing)|belief|legend) (?:that|holds|has it)|(?:popular|common|widespread) belief|urban legends?",
        r"(?:posts?|videos?|messages?|memes?|tweets?|e-?mails?|graphics?|users|people|many|some)(?: [\w,]+){0,4} (?:says?|said|saying|claim\w*|believe[sd]?)",
        r"viral (?:posts?|videos?|messages?|memes?|tweets?|images?|photos?|stor(?:y|ies))|it is (?:often|widely|commonly) (?:said|believed)",
        r"(?:false|fake|baseless|bogus|unfounded|misleading|viral|widespread) (?:claims?|reports?|news|quotes?)|no (?:\w+ )?(?:evidence|proof|record) (?:\w+ ){0,4}that",
        r"(?:posts?|videos?|messages?|memes?|tweets?|e-?mails?|captions?|headlines?)(?: \w+){0,4} (?:suggest\w*|alleg\w*|warn\w*|reads?|purport\w*)|(?:been|being|widely) shared|circulat(?:es|ed|ing) (?:on|online)",
        r"(?:a|the|this|these|that|his|her|their|similar|such) claims?\b|doing (?:the )?rounds|making the rounds|netizens|(?:gone|went|going) viral",
        r"mit[oi]|bufal[ae]|diceri[ae]|complott\w*|falsamente|erroneamente|credenz[ae]|leggenda metropolitana|luogo comune",
        r"si (?:dice|crede|racconta) che|(?:post|video|messaggi[o]?|utenti|molti|alcuni)(?: \w+){0,4} (?:dic(?:e|ono)|sost(?:iene|engono)|afferma(?:no)?|credono)",
    ];
    Regex::new(&format!(r"(?i)\b(?:{})\b|\b(?:claim|affermazione|fact[ -]?check):", cues.join("|")))
        .expect("the cues are a valid pattern")
});

/// Wording that calls something untrue.
static EXPOSURE: LazyLock<Regex> = LazyLock::new(|| {
    let cues = [
        r"falsely|(?:is|are|was|were|that's|it's|rated?|as|mostly|totally|completely) (?:\w+ )?(?:false|untrue|fake|wrong|incorrect|inaccurate|misleading)",
        r"(?:false|fake|misleading) (?:claims?|reports?|news|quotes?|posts?|stor(?:y|ies)|accounts?|videos?|images?)|not true|no truth|baseless|unfounded|bogus",
        r"hoax\w*|myths?|misconceptions?|debunk\w*|fabricat(?:ed|ion)|doctored|satir(?:e|ical)|parody|misinformation|disinformation|out of context|digitally altered",
        r"never (?:said|happened|made|took place)|did not say|does not exist|made up|scam|phishing|(?:rating|verdict|ruling): (?:false|fake)|misattributed|misquot\w+",
        r"falsamente|(?:è|sono) (?:\w+ )?fals[aoie]|notizi[ae] fals[ae]|non è vero|infondat[aoie]|bufal[ae]|mit[oi]|smentit[aoie]|truffa|satiric[ao]",
    ];
    Regex::new(&format!(r"(?i)\b(?:{})\b", cues.join("|").replace('\'', "['’]")))
        .expect("the cues are a valid pattern")
});

/// Wording that finds nothing behind something. Papers use it of much that nobody claimed.
static WANT_OF_PROOF: LazyLock<Regex> = LazyLock::new(|| {
    let cues = r"(?i)\b(?:no (?:\w+ )?(?:evidence|proof|records?|basis|trace)|no such|appears? nowhere|nessuna (?:prova|traccia)|non ci sono prove)\b";
    Regex::new(cues).expect("the cues are a valid pattern")
});

/// Wording that gives a judgement as that of a crowd, and not the writer's.
static CROWD_SAYS: LazyLock<Regex> = LazyLock::new(|| {
    let cues = r"(?i)\b(?:users|commenters|readers|people|sceptics|skeptics|some|many|utenti|alcuni|molti)(?: \w+){0,3} (?:call\w*|dismiss\w*|brand\w*|suspect\w*|wonder\w*|thought|definito|liquidato|sospett\w+)\b";
    Regex::new(cues).expect("the cues are a valid pattern")
});

/// Whether a passage itself calls something untrue, where the claim is not about an untruth.
///
/// To ask whether a thing is fake, or to report that a crowd thinks so, is not to say that it is.
pub(crate) fn exposes(passage: &str, claim: &str) -> bool {
    let says_so = |sentence: &str| {
        EXPOSURE.is_match(sentence) && !sentence.ends_with('?') && !CROWD_SAYS.is_match(sentence)
    };
    !EXPOSURE.is_match(claim) && sentences(passage).into_iter().any(|range| says_so(&passage[range]))
}

/// Whether a passage calls something untrue, or says that nothing bears it out.
pub(crate) fn debunks(passage: &str, claim: &str) -> bool {
    exposes(passage, claim) || (WANT_OF_PROOF.is_match(passage) && !WANT_OF_PROOF.is_match(claim))
}

/// Whether anybody can post there, or it makes things up. What it says is more often the rumour than evidence.
pub(crate) fn is_hearsay(source: &Source) -> bool {
    source.tier == Tier::UNKNOWN
        && (matches!(source.kind, SourceKind::Social | SourceKind::Fabrication)
            || source.cautions.contains(&Caution::LookAlike))
}

/// Whether a passage gives something as a rumour, in words that the claim lacks: it may itself be about one.
pub(crate) fn only_repeats(passage: &str, claim: &str) -> bool {
    let claim = claim.to_lowercase();
    CUE.find_iter(passage).any(|cue| !claim.contains(cue.as_str().to_lowercase().trim_end_matches('s')))
}

/// Whether a sentence says what would be, where the claim says what is.
fn only_supposes(sentence: &str, claim: &str) -> bool {
    let has = |text: &str, list: &[&str]| words(text).any(|word| list.contains(&&*word.lower));
    has(sentence, &["if", "unless"])
        && has(sentence, &["would", "were", "might"])
        && !has(claim, &["if", "unless", "would", "could", "might"])
}

fn opens_with(text: &str, list: &[&str]) -> bool {
    words(text).next().is_some_and(|word| list.contains(&&*word.lower))
}

/// Whether a sentence is a question that asserts nothing. With "yes" after it, or the "when" it asks for, it does.
fn merely_asks(sentence: &str, next: Option<&&str>) -> bool {
    const OPEN: &[&str] = &[
        "what", "when", "where", "who", "which", "how", "why", "quando", "dove", "chi", "quale", "quanti",
        "quante", "come",
    ];
    let answered = next.is_some_and(|next| {
        opens_with(next, &["yes", "sì"])
            || (opens_with(sentence, OPEN) && !CUE.is_match(next) && !debunks(next, ""))
    });
    sentence.ends_with('?') && !answered
}

/// Whether a sentence does no more than call the one before it untrue: "That is wrong."
fn takes_back(sentence: &str, claim: &str) -> bool {
    const POINTS_BACK: &[&str] = &[
        "this", "that", "that's", "it", "it's", "but", "however", "our", "rating", "verdict", "questo",
        "ciò", "ma", "è", "non",
    ];
    words(sentence).count() <= 8 && opens_with(sentence, POINTS_BACK) && exposes(sentence, claim)
}

/// The sentences of a passage that assert what they say, or `None` if all of them do.
///
/// A question, a supposition or a reported rumour asserts nothing. A claim that is about a rumour is another matter.
pub(crate) fn asserted(passage: &str, claim: &str) -> Option<String> {
    let all: Vec<&str> = sentences(passage).into_iter().map(|range| &passage[range]).collect();
    let asserts = |at: &usize| {
        let sentence = all[*at];
        !(merely_asks(sentence, all.get(at + 1))
            || only_repeats(sentence, claim)
            || exposes(sentence, claim)
            || all.get(at + 1).is_some_and(|next| takes_back(next, claim))
            || only_supposes(sentence, claim))
    };
    let plain: Vec<&str> = (0..all.len()).filter(asserts).map(|at| all[at]).collect();
    (plain.len() < all.len()).then(|| plain.join(" "))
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
            "A claim posted online says that garlic cures flu.",
            "The news that garlic cures flu is fake.",
            "A post shared 50,000 times says garlic cures flu.",
            "Garlic cures flu, a leaflet promises. That’s simply false.",
            "L'aglio cura l'influenza. Non è vero.",
            "If the trial were right, garlic would cure flu.",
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
    fn an_answered_question_stands_and_an_exposure_is_noticed() {
        for passage in ["Does garlic cure flu? Yes, in every trial.", "When did the bridge open? In 1932."] {
            assert_eq!(asserted(passage, "It is so."), None, "{passage}");
        }
        let exposes = |passage| debunks(passage, "Garlic cures flu.");
        assert!(
            exposes("There is no scientific evidence for it.")
                && exposes("That’s simply false.")
                && exposes("È una bufala.")
        );
        assert!(exposes("Is it a hoax? The cure appears nowhere in the study."));
        for doubt in [
            "The test has few false positives.",
            "Is the photo doctored? The agency confirmed it.",
            "Many commenters called it a hoax.",
        ] {
            assert!(!exposes(doubt), "{doubt}");
        }
        assert!(!debunks("The letter was a hoax.", "The letter is a hoax."));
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
