//! What a citing sentence asks its exhibits to bear out.
//!
//! An advocate wraps a fact in talk of the trial: "My opponent forgets that it opened in spring [E1], so the
//! claim fails." No exhibit entails the wrapping, so it is taken off, and the reader is given the fact.

use std::sync::LazyLock;

use assize_text::pattern;
use regex::{Captures, Regex};

use super::sentences::BRACKETED;

/// A bracket, with the word before it where that makes it a noun: "nothing in [E1]".
static BRACKET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(^|[,;:] |\b(?i:in|on|from|by|to|of|as|but|and|that|while|nel|dal|su|da|di|ma|che|come|secondo) )?\s*{BRACKETED}"
    ))
});
/// What parts two clauses, with the word that joins them.
static JOINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:[,;:]\s+|\s*—\s*|\s[–-]\s)(?:(?:and|but|yet|so|while|whereas|because|e|ma|però|quindi|dunque|mentre|perché)\s+)*|\s(?:because|perché)\s",
    )
});
const EVIDENCE: &str = r"E\d+|exhibits?|record|evidence|sources?|repert[oi]|atti|prove|font[ei]";
const PEOPLE: &str = "I|we|my|you|defen[cs]e|prosecution|prosecutor|opponent|colleague|counsel|jury|jurors|court|sides|\
    difesa|accusa|avversario|collega|giuria|giurati|corte|parti|concedo|ammetto|riconosco";
static OF_THE_TRIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)\b(?:{EVIDENCE}|{PEOPLE}|claim|objection|affermazione|tesi|obiezione)\b"))
});
/// Words that bring in a fact as the speaker's own, or as an exhibit's.
static LEAD_IN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?ix)^.*?\b(?:
            (?:concede|admit|ignore|forget|overlook|omit|remind|accept|agree)s?(?:\ \w+){{0,2}}?\ that
          | (?:cannot|can't|not)\ (?:deny|dispute|escape|contest)(?:\ \w+){{0,2}}?\ that
          | (?:concedo|ammetto|riconosco|ammette|ignora|dimentica|tace|negare|ricordo)\ che
          | (?:{EVIDENCE})(?:\ (?:\w+ly|also|itself|both|all|\d+))*
            \ (?:(?:say|state|show|confirm|prove|report|note|indicate|record|establish|reveal|explain|add|describe|mention|give)s?
                |tells?\ us|makes?\ (?:it\ )?(?:clear|plain)|is\ (?:clear|explicit)\ that
                |(?:dic|afferm|mostr|conferm|dimostr|riport|attest|indic)(?:a|e|ano|ono))
            (?:\ \w+(?:ly|mente))?(?:\ that|\ che)?
        )\ "
    ))
});
static ACCORDING_TO: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:according to|secondo(?: il)?) (?:exhibit |reperto )?E?\d+,?\s*"));
static ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:exhibit E?|E)\d+\b"));
static ASSERTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:that|che|shows?|proves?|confirms?) $"));
static DENIAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:not|nor|no|nothing|neither|none|non|né|nessun\w*|nulla|niente)\b"));
/// What an exhibit leaves unsaid, what it is about and how good it is: matters of argument.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)n't\b|\b(?:not|cannot|no|nothing|neither|none|never|silent|only|about|concerns|irrelevant|tier|origin|unconfirmed|(?:un)?reliable|(?:un)?dated|independent|weak|non|nessun\w*|nulla|niente|tace|solo|soltanto|riguarda|parla|irrilevante|livello|origine|(?:in)?affidabile|indipendent[ei]|debole)\b",
    )
});

/// What a sentence holds that a reader can check.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Assertion {
    /// Something about the world, which the exhibits must entail.
    Fact(String),
    /// What the exhibits mean for the claim, which must agree with the court's own reading of them.
    Bearing(String),
    /// A comment on the exhibits, which no reader can check.
    Comment,
}

/// `sources` is the text of the cited exhibits. A word that they use, such as "jury", is about the world.
pub(super) fn assertion(sentence: &str, sources: &str) -> Assertion {
    let sources = sources.to_lowercase();
    let of_the_trial = |text: &str| {
        OF_THE_TRIAL.find_iter(text).any(|found| {
            let word = found.as_str().to_lowercase();
            // The Italian article "i" is no speaker.
            found.as_str() != "i" && !sources.split(|c: char| !c.is_alphanumeric()).any(|own| own == word)
        })
    };
    let plain = BRACKET.replace_all(cited_part(sentence), |found: &Captures| {
        found.get(1).map_or_else(String::new, |before| format!("{}the exhibit", before.as_str()))
    });
    let plain = ACCORDING_TO.replace_all(&plain, "");

    let (mut fact, mut dropped) = (String::new(), false);
    for (joint, clause) in clauses(&plain) {
        let lead_in = LEAD_IN.find(clause).filter(|lead_in| of_the_trial(lead_in.as_str()));
        let rest = &clause[lead_in.map_or(0, |lead_in| lead_in.end())..];
        let denies = |text| DENIAL.is_match(text);
        // "E1 gives no date" tells of a silence, and "E1 shows that no one died" of a fact.
        let is_silence = lead_in
            .is_some_and(|lead_in| denies(clause) || (denies(rest) && !ASSERTS.is_match(lead_in.as_str())));
        dropped = of_the_trial(rest) || is_silence || (dropped && joint.trim() == "," && denies(rest));
        if !dropped {
            fact.push_str(if fact.is_empty() { "" } else { joint });
            fact.push_str(rest);
        }
    }
    let fact = fact.trim().trim_end_matches(['.', '!']);
    if fact.split_whitespace().count() > 2 || (!fact.is_empty() && !of_the_trial(&plain)) {
        Assertion::Fact(format!("{}.", assize_text::capitalise(fact)))
    } else if COMMENT.is_match(&plain) || !plain.chars().any(char::is_alphabetic) {
        Assertion::Comment
    } else {
        Assertion::Bearing(assize_text::capitalise(&ID.replace_all(&plain, "the exhibit")))
    }
}

/// A citation that closes a clause vouches for nothing after it. That is the speaker's own remark.
fn cited_part(sentence: &str) -> &str {
    let last = BRACKET.captures_iter(sentence).last().filter(|found| found.get(1).is_none());
    let end = last.and_then(|found| found.get(0)).map(|bracket| bracket.end());
    let closes = |end: &usize| {
        JOINT.find(&sentence[*end..]).is_some_and(|joint| joint.start() == 0)
            && !ID.is_match(&sentence[*end..])
    };
    &sentence[..end.filter(closes).unwrap_or(sentence.len())]
}

/// Each clause with what joins it to the one before.
fn clauses(sentence: &str) -> Vec<(&str, &str)> {
    let joints = JOINT.find_iter(sentence).map(|joint| joint.as_str());
    [""].into_iter().chain(joints).zip(JOINT.split(sentence)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn talk_of_the_trial_is_taken_off_a_fact() {
        for sentence in [
            "It opened in spring [E1].",
            "It opened in spring [E1], and no rhetoric changes that.",
            "Both sides accept that it opened in spring [E1].",
            "[E1] says that it opened in spring.",
            "According to E1, it opened in spring.",
            "My opponent forgets that it opened in spring [E1], so the claim fails.",
            "The defence says that it opened in winter, but it opened in spring [E1][E2].",
            "The record is clear: it opened in spring (E1), which settles the claim.",
        ] {
            assert_eq!(assertion(sentence, ""), Assertion::Fact("It opened in spring.".into()), "{sentence}");
        }
    }

    #[test]
    fn every_clause_about_the_world_is_checked() {
        let fact = |text: &str| Assertion::Fact(text.into());
        assert_eq!(assertion("It opened, and then it fell [E1].", ""), fact("It opened, and then it fell."));
        assert_eq!(assertion("E1 says that no one crossed it.", ""), fact("No one crossed it."));
        assert_eq!(
            assertion("The jury fled, and he was freed [E1].", "The jury freed him."),
            fact("The jury fled, and he was freed.")
        );
    }

    #[test]
    fn a_comment_on_an_exhibit_asserts_no_fact() {
        for sentence in ["E2 says nothing of the cost.", "That exhibit is about a dam, not a bridge [E2]."] {
            assert_eq!(assertion(sentence, ""), Assertion::Comment, "{sentence}");
        }
        assert_eq!(
            assertion("[E1] proves the claim.", ""),
            Assertion::Bearing("The exhibit proves the claim.".into())
        );
    }
}
