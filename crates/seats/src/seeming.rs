//! Passages that only seem to state a claim: they share its words, but report it or deny part of it.
//!
//! A page that debunks a claim repeats it first, and an entailment model reads that as support.

use assize_record::{Caution, Language, Source, SourceKind, Tier};
use assize_text::{is_negation, sentences, stems, words};

use crate::exposure::{debunks, exposes, only_repeats, ruled_against, rules_against};

/// Whether anybody can post there, or it makes things up. What it says is more often the rumour than evidence.
pub(crate) fn is_hearsay(source: &Source) -> bool {
    source.tier == Tier::UNKNOWN
        && (matches!(source.kind, SourceKind::Social | SourceKind::Fabrication)
            || source.cautions.contains(&Caution::LookAlike))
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
            || (opens_with(sentence, OPEN) && !only_repeats(next, "") && !debunks(next, ""))
    });
    sentence.ends_with('?') && !answered
}

/// Whether a sentence does no more than call the one before it untrue ("That is wrong"), or give it as a rumour's.
fn takes_back(sentence: &str, claim: &str) -> bool {
    const POINTS_BACK: &[&str] = &[
        "this", "that", "that's", "it", "it's", "but", "however", "our", "rating", "verdict", "questo",
        "ciò", "ma", "è", "non",
    ];
    let quotes =
        ["That is the message", "That is what", "So say", "So claim", "Lo sostiene", "È quanto si legge"];
    (words(sentence).count() <= 8 && opens_with(sentence, POINTS_BACK) && exposes(sentence, claim))
        || quotes.iter().any(|opening| sentence.starts_with(opening)) && only_repeats(sentence, claim)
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
            || rules_against(sentence, claim)
            || all.get(at + 1).is_some_and(|next| takes_back(next, claim))
            || only_supposes(sentence, claim))
    };
    let plain: Vec<&str> = (0..all.len()).filter(asserts).map(|at| all[at]).collect();
    (plain.len() < all.len()).then(|| plain.join(" "))
}

/// A passage in which each sentence that repeats what its source rules against is given as a mere claim.
///
/// `context` is the source's title and its passages at hand, in which the rulings are looked for.
pub(crate) fn under_rulings(mut passage: String, context: &[&str]) -> String {
    /// Fewer words name a subject, and state nothing.
    const LEAST_WORDS: usize = 3;
    let lower = |text: &str| words(text).map(|word| word.lower).collect::<Vec<_>>();
    let statement = |headline: &str| {
        let mut ruled = lower(ruled_against(headline)?);
        if headline.ends_with('…') {
            ruled.pop();
        }
        (ruled.len() >= LEAST_WORDS).then_some(ruled)
    };
    let headlines = context.iter().flat_map(|text| sentences(text).into_iter().map(|range| &text[range]));
    let statements: Vec<_> = headlines.filter_map(statement).collect();
    for range in sentences(&passage).into_iter().rev() {
        let said = lower(&passage[range.clone()]);
        if statements.iter().any(|ruled| said.windows(ruled.len()).any(|run| run == ruled)) {
            passage.insert_str(range.start, "Claim: ");
        }
    }
    passage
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

/// Whether a passage has names of its own and none of the claim's, so that it is about somebody or somewhere else.
pub(crate) fn names_others(passage: &str, claim: &str) -> bool {
    // The first word of a sentence has a capital whatever it is.
    let names = |text: &str| -> Vec<String> {
        let inner = sentences(text).into_iter().flat_map(|range| words(&text[range]).skip(1));
        inner
            .filter(|word| word.is_capitalised() && word.text.len() > 2)
            .map(|word| root(&word.lower))
            .collect()
    };
    let opening = words(claim).next().filter(|word| word.text.len() > 3).map(|word| root(&word.lower));
    let (ours, said): (_, Vec<String>) =
        (names(claim), words(passage).map(|word| root(&word.lower)).collect());
    !ours.is_empty()
        && !names(passage).is_empty()
        && !ours.iter().chain(&opening).any(|name| said.contains(name))
}

/// Enough of a name to know it in "Italy's" and "Italian".
fn root(name: &str) -> String {
    name.chars().take_while(|c| c.is_alphanumeric()).take(4).collect()
}

#[cfg(test)]
mod tests {
    use assize_record::Verdict;

    use super::*;

    #[test]
    fn a_reported_rumour_or_a_question_asserts_nothing() {
        for rumour in [
            "Posts claim that garlic cures flu.",
            "A viral post on Facebook says garlic cures flu.",
            "It is a myth that garlic cures flu.",
            "Claim: garlic cures flu.",
            "FALSE: Garlic cures flu.",
            "Findings on 2 claims: False: Garlic cures flu.",
            "Manca il contesto – L'aglio cura l'influenza.",
            "Does garlic cure flu?",
            "A claim posted online says that garlic cures flu.",
            "The news that garlic cures flu is fake.",
            "A post shared 50,000 times says garlic cures flu.",
            "Garlic cures flu, a leaflet promises. That’s simply false.",
            "L'aglio cura l'influenza. Non è vero.",
            "\"Garlic cures flu,\" wrote one Facebook user.",
            "A Facebook user wrote that garlic cures flu.",
            "Garlic cures flu, an anonymous blogger claims.",
            "Garlic cures flu. That is the message of a video shared thousands of times.",
            "Secondo un post virale, l'aglio curerebbe l'influenza.",
            "«L'aglio cura l'influenza», ha scritto un utente.",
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
        assert_eq!(asserted("Fake news: It spreads fast.", "Fake news spreads fast."), None);
        assert_eq!(asserted("The Piltdown Man was a hoax.", "Piltdown Man is a hoax."), None);
    }

    #[test]
    fn what_a_headline_rules_against_is_not_asserted_below_it() {
        let left = |headline: &str| {
            let passage = under_rulings("Garlic cures flu. It is a plant.".into(), &["On garlic", headline]);
            asserted(&passage, "Garlic cures flu.")
        };
        let rulings = [Language::EN, Language::IT].into_iter().flat_map(|language| {
            [Verdict::PartlyTrue, Verdict::MissingContext, Verdict::False, Verdict::Unverifiable]
                .map(|verdict| format!("{}: Garlic cures flu.", verdict.label(language)))
        });
        for headline in
            rulings.chain(["MYTH – “garlic cures flu”".into(), "Hoax: Garlic cures flu an…".into()])
        {
            assert_eq!(left(&headline).as_deref(), Some("It is a plant."), "{headline}");
        }
        for headline in ["True: Garlic cures flu", "Myth: Garlic", "False friends: garlic cures flu", ""] {
            assert_eq!(left(headline), None, "{headline}");
        }
    }

    #[test]
    fn an_answered_question_stands() {
        for passage in ["Does garlic cure flu? Yes, in every trial.", "When did the bridge open? In 1932."] {
            assert_eq!(asserted(passage, "It is so."), None, "{passage}");
        }
    }

    #[test]
    fn a_passage_about_somebody_else_is_noticed() {
        let other = |passage| names_others(passage, "The mayor of Italy's capital banned bicycles.");
        assert!(other("The mayor of Madrid banned scooters."));
        assert!(!other("The Italian mayor, who met Reed, allowed them."));
        assert!(!other("She allowed them."));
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
