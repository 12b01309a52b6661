//! Wording that gives a statement as a rumour, or calls it untrue, in English and Italian.
//!
//! Most such words have plain uses too: a senate is made up of members, and a man is arrested for a scam. So a word
//! counts only where it is said of a statement.

use std::sync::LazyLock;

use assize_text::{pattern, sentences};
use regex::{Match, Regex};

/// What may be true or false.
const STATEMENT: &str = "claims?|posts?|stor(?:y|ies)|articles?|messages?|videos?|clips?|photos?|pictures?|images?|quotes?|\
    quotations?|rumou?rs?|reports?|tweets?|news|screenshots?|memes?|websites?|sites?|pages?|accounts?|letters?|e-?mails?|offers?|\
    notizi[ae]|messaggi[o]?|foto|immagin[ei]|articol[oi]|citazion[ei]|storia|sito|voce";
/// Words for an untruth that are as often said of something else.
const UNTRUTH: &str = "hoax|myth|scam|phishing|satir(?:e|ical)|parody|[md]isinformation|fabricat(?:ed|ion)|doctored|made[ -]up|\
    bogus|fake|wrong|out of context|digitally altered|truffa|satiric[ao]|mito|inventat[ao]";

fn any_of(cues: &[&str]) -> Regex {
    let cues =
        cues.join("|").replace("STATEMENT", STATEMENT).replace("UNTRUTH", UNTRUTH).replace('\'', "['’]");
    pattern(&format!("(?i){cues}").replace(r"\b", r"(?-u:\b)").replace(r"\w", "[0-9a-zà-ù]"))
}

/// Wording that marks a statement as somebody's belief.
static RUMOUR: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"\b(?:misconceptions?|hoax\w*|rumou?r\w*|falsely|debunk\w*|conspiracy (?:theor|claim)\w+|allegedly|supposedly|purported\w*|factoids?)\b",
        r"\b(?:myths? (?:that|about)|(?:a|the|common|popular|old|persistent) myths?|urban legends?)\b",
        r"\b(?:(?:claim\w*|alleg(?:e|es|ed|ing)|belief|legend) (?:that|holds|has it)|(?:popular|common|widespread) belief)\b",
        r"\b(?:posts?|videos?|messages?|memes?|tweets?|e-?mails?|graphics?|users?|bloggers?|people|many|some)(?: [\w,]+){0,4} (?:says?|said|saying|claim\w*|believe[sd]?)\b",
        r"\b(?:(?:user|blogger|commenter)s? (?:wrote|writes?|posted|tweeted)|(?:wrote|writes|said|says|posted|tweeted)(?: \w+){1,3} (?:user|blogger|commenter))\b",
        r"\b(?:viral (?:STATEMENT)|(?:STATEMENT) shared (?:widely|\w+ of times)|it is (?:often|widely|commonly) (?:said|believed))\b",
        r"\b(?:(?:false|fake|baseless|bogus|unfounded|misleading|widespread) (?:claims?|reports?|news|quotes?)|no (?:\w+ )?(?:evidence|proof|record) (?:\w+ ){0,4}that)\b",
        r"\b(?:(?:a|the|this|these|that|his|her|their|similar|such) claims?|doing (?:the )?rounds|making the rounds|netizens|(?:gone|went|going) viral)\b",
        r"\b(?:claim|myth|affermazione|fact[ -]?check):",
        r"\b(?:(?:un|il|falso) mito|falsi miti|bufal[ae]|diceri[ae]|complottis\w+|teori[ae] del complotto|falsamente|erroneamente|credenz[ae]|leggenda metropolitana|luogo comune)\b",
        r"\b(?:si (?:dice|crede|racconta) che|(?:post|video|messaggi[o]?|utent[ei]|molti|alcuni)(?: \w+){0,4} (?:dic(?:e|ono)|sost(?:iene|engono)|afferma(?:no)?|credono))\b",
        r"\b(?:(?:STATEMENT) (?:viral[ei]|che circola(?:no)?)|secondo un (?:post|video|messaggio|utente)|(?:scritto|scrive) un utente|un utente (?:ha scritto|scrive))\b",
    ])
});

/// Wording that calls a statement untrue.
static EXPOSURE: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"\b(?:is|are|was|were|that's|it's|rated?|as|mostly|totally|completely) (?:\w+ )?(?:false|untrue|incorrect|inaccurate|misleading)\b",
        r"\b(?:falsely (?:claim|sa[iy]|stat|suggest|report|attribut|link|shar|show|assert|alleg|believ|label|present|identif)\w*|not true|no truth|baseless|unfounded)\b",
        r"\b(?:false|fake|misleading|bogus|doctored|fabricated|satirical|satire|parody|hoax|scam|phishing) (?:STATEMENT)\b",
        r"\b(?:STATEMENT)\b[^.;]*?\b(?:is|are|was|were|been|as|from|be)(?: \w+){0,3} (?:UNTRUTH)\b",
        r"\b(?:STATEMENT)\b[^.;]*? (?:è|sono|era)(?: \w+){0,2} (?:UNTRUTH|smentit[aoie])\b",
        r"(?:\b(?:this|that|it)(?:'s| is| was)|(?:^| )è)(?: \w+){0,2} (?:UNTRUTH)(?:[.,;!]|$)",
        r"\b(?:(?:is|are|was|were|'s|be)(?: \w+){0,2} (?:hoax(?:es)?|myth|misconceptions?)|(?:myth|hoax|misconception)s? that|debunk\w*)\b",
        r"\b(?:never (?:said|happened|took place)|never made (?:the|this|that|such)|did not say|does not exist|(?:rating|verdict|ruling): (?:false|fake|satire)|misattributed|misquot\w+)\b",
        r"(?:^|[ '])(?:falsamente|(?:è|sono) (?:\w+ )?fals[aoie]|notizi[ae] fals[ae]|non è vero|infondat[aoie]|bufal[ae]|falso mito|falsi miti)\b",
    ])
});

/// Any word for an untruth. A claim that has one is itself about an untruth.
static ABOUT_UNTRUTH: LazyLock<Regex> = LazyLock::new(|| any_of(&[r"\b(?:UNTRUTH|falsely|myths)\b"]));

/// What stands before a thing that somebody is blamed for, or acts against: "fined for spreading".
static BLAMED: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"\b(?:for|over|against|per|contro) (?:\w+ing |aver \w+ )?(?:an? |una? )?$",
        r"\b(?:of|with|di) (?:\w+ing|aver \w+) (?:\w+ )?$",
    ])
});

/// Wording that finds nothing behind something. Papers use it of much that nobody claimed.
static WANT_OF_PROOF: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"\b(?:no (?:\w+ )?(?:evidence|proof|records?|basis|trace)|no such|appears? nowhere)\b",
        r"\b(?:nessuna (?:prova|traccia)|non ci sono prove)\b",
    ])
});

/// Wording that gives a judgement as that of a crowd, and not the writer's.
static CROWD_SAYS: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"\b(?:users|commenters|readers|people|s[ck]eptics|some|many)(?: \w+){0,3} (?:call\w*|dismiss\w*|brand\w*|suspect\w*|wonder\w*|thought)\b",
        r"\b(?:utenti|alcuni|molti)(?: \w+){0,3} (?:definito|liquidato|sospett\w+)\b",
    ])
});

/// A headline that rules against the statement after it, as Assize's own reports do. "Fact check:" and "Debunked:"
/// stand as often before the truth. A title may come first.
static RULING: LazyLock<Regex> = LazyLock::new(|| {
    let rulings = "(?:mostly |partly )?false|(?:partly|half)[ -]true|fake(?: news)?|myth|hoax|misleading|missing context|\
        unproven|unverifiable|fals[ao]|(?:falso )?mito|bufala|fuorviante|vero in parte|manca il contesto|non verificabile";
    any_of(&[&format!(r"(?:^|: )(?:{rulings})(?::| [-–—|]) ")])
});

/// The statement that a headline rules against: "False: garlic cures flu".
pub(crate) fn ruled_against(headline: &str) -> Option<&str> {
    RULING.find(headline).map(|ruling| &headline[ruling.end()..])
}

/// Whether a sentence is such a headline, where the claim is not about an untruth.
pub(crate) fn rules_against(sentence: &str, claim: &str) -> bool {
    RULING.is_match(sentence) && !ABOUT_UNTRUTH.is_match(claim)
}

/// The cues in a text, but for those that only say what somebody is blamed for.
fn cues<'a>(pattern: &'a Regex, text: &'a str) -> impl Iterator<Item = Match<'a>> {
    let is_plain = |cue: &Match| {
        let before = format!("{} ", text[..cue.start()].trim_end());
        BLAMED.is_match(&before) || (cue.as_str().ends_with("up") && text[cue.end()..].starts_with(" of "))
    };
    pattern.find_iter(text).filter(move |cue| !is_plain(cue))
}

/// Whether a passage gives something as a rumour, in words that the claim lacks: it may itself be about one.
pub(crate) fn only_repeats(passage: &str, claim: &str) -> bool {
    let claim = claim.to_lowercase();
    cues(&RUMOUR, passage).any(|cue| !claim.contains(cue.as_str().to_lowercase().trim_end_matches('s')))
}

/// Whether a passage itself calls something untrue, where the claim is not about an untruth.
///
/// To ask whether a thing is fake, or to report that a crowd thinks so, is not to say that it is.
pub(crate) fn exposes(passage: &str, claim: &str) -> bool {
    let says_so = |sentence: &str| {
        cues(&EXPOSURE, sentence).next().is_some()
            && !sentence.ends_with('?')
            && !CROWD_SAYS.is_match(sentence)
    };
    !(EXPOSURE.is_match(claim) || ABOUT_UNTRUTH.is_match(claim))
        && sentences(passage).into_iter().any(|range| says_so(&passage[range]))
}

/// Whether a passage calls something untrue, or says that nothing bears it out.
pub(crate) fn debunks(passage: &str, claim: &str) -> bool {
    exposes(passage, claim) || (WANT_OF_PROOF.is_match(passage) && !WANT_OF_PROOF.is_match(claim))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLAIM: &str = "Garlic cures flu.";

    #[test]
    fn an_exposure_is_noticed() {
        for passage in [
            "There is no scientific evidence for it.",
            "That’s simply false.",
            "Is it a hoax? The cure appears nowhere in the study.",
            "The story about garlic was made up.",
            "The quote comes from a satirical website.",
            "It is satire.",
            "That garlic cures flu is an old myth.",
            "È una bufala.",
            "Il messaggio è una truffa.",
        ] {
            assert!(debunks(passage, CLAIM), "{passage}");
        }
        assert!(!debunks("The letter was a hoax.", "The letter is a hoax."));
    }

    #[test]
    fn a_doubt_is_no_exposure() {
        for passage in
            ["Is the photo doctored? The agency confirmed it.", "Many users thought it was a hoax."]
        {
            assert!(!debunks(passage, CLAIM), "{passage}");
        }
    }

    #[test]
    fn the_same_words_in_their_plain_uses_are_neither_exposure_nor_rumour() {
        for passage in [
            "The test has few false positives.",
            "The senate is made up of 100 members.",
            "The report is made up of three parts.",
            "It is a satirical novella, published in 1945.",
            "In Greek myth, Zeus is the king of the gods.",
            "He was arrested on Monday for running a phishing scam.",
            "He was charged with conspiracy, and with using a fake passport.",
            "The court fined the firm for spreading fake news.",
            "She was arrested for allegedly stealing a car.",
            "È stato arrestato lunedì per truffa.",
            "Gli inverni sono miti e piovosi.",
        ] {
            assert!(!debunks(passage, CLAIM) && !only_repeats(passage, CLAIM), "{passage}");
        }
    }
}
