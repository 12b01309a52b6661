//! Tells a title that names a subject from a headline that says something.
//!
//! A model credits a headline's words to the quotation after it. Under "Fact check: the bridge is made of
//! gold", every sentence of the rebuttal would support the rumour.

use assize_record::{Channel, Source};
use assize_text::{is_auxiliary, is_finite_verb, is_stop_word, one_line, words};

const MAX_CHARS: usize = 60;
/// Past this many words that carry meaning, a title can make a claim with no verb at all.
const MAX_WORDS: usize = 4;

/// The source's title, where it only names what the text is about.
pub(super) fn subject(source: &Source) -> Option<String> {
    let (title, language) = (one_line(&source.title), source.language);
    let title = title.trim_end_matches(['.', ':']);
    if title.is_empty() || title.chars().count() > MAX_CHARS || title.contains(['?', '!']) {
        return None;
    }
    // An encyclopedia's titles are names, in which a capital marks a noun: "United States Navy".
    let is_entry = source.channel == Channel::Wikipedia;
    let all: Vec<_> = words(title).filter(|word| !(is_entry && word.is_capitalised())).collect();
    let last = words(title).last().map(|word| word.range);
    // At either end, a word such as "change" or "bridge" is nearly always a noun.
    let has_verb = all.iter().any(|word| {
        let is_inner = word.range.start > 0 && Some(&word.range) != last.as_ref();
        is_auxiliary(&word.lower, language) || (is_inner && is_finite_verb(&word.lower, language))
    });
    let is_long = all.iter().filter(|word| !is_stop_word(&word.lower, language)).count() > MAX_WORDS;
    (!has_verb && !is_long).then(|| title.to_owned())
}

#[cfg(test)]
mod tests {
    use assize_record::{Document, Language};

    use super::*;

    #[test]
    fn names_are_kept_and_headlines_are_not() {
        let (en, it, given, wikipedia) = (Language::EN, Language::IT, Channel::Given, Channel::Wikipedia);
        for (title, language, channel, is_name) in [
            ("The Harlow Bridge", en, given, true),
            ("Climate change", en, given, true),
            ("Vaccines and autism", en, given, true),
            ("Il faro di Capo Lunare", it, given, true),
            ("2020 United States presidential election", en, wikipedia, true),
            ("Fact check: the bridge is gold", en, given, false),
            ("A bridge of gold?", en, given, false),
            ("Vaccines Cause Autism", en, given, false),
            ("Il limone cura il cancro", it, given, false),
            ("Squalo bianco avvistato nel lago di Garda", it, given, false),
            ("The Moon is made of green cheese", en, wikipedia, false),
        ] {
            let source = Source { language, ..Document::new(channel, "id", title, "").source };
            assert_eq!(subject(&source).is_some(), is_name, "{title}");
        }
    }
}
