//! Splits a sentence into its independent clauses. A doubtful joint is left alone.

use assize_record::Language;
use assize_text::{is_auxiliary, is_negation};

use crate::{
    cues,
    grammar::{is_determiner, is_preposition, is_subordinator, is_verb_at, main_verb, subject, verb_group},
    token::Token,
};

/// A longer sentence is not prose, and is left whole.
const LONGEST_SENTENCE: usize = 120;
/// The most words before the verb of a clause that follows a joint.
const LONGEST_SUBJECT: usize = 6;

pub(crate) struct Clause {
    pub tokens: Vec<Token>,
    /// It has a verb of its own, and the subject of the clause before it.
    pub shares_subject: bool,
}

pub(crate) fn clauses(tokens: &[Token], language: Language) -> Vec<Clause> {
    let mut found = Vec::new();
    let (mut start, mut shares_subject, mut enclosed) = (0, false, false);
    for at in 1..if tokens.len() <= LONGEST_SENTENCE { tokens.len() } else { 0 } {
        let (previous, token) = (&tokens[at - 1], &tokens[at]);
        enclosed = (enclosed || previous.before.contains(['(', '"', '“', '«']))
            && !previous.after.contains([')', '"', '”', '»']);
        let is_link = token.is(language.pick("and but", "e ed ma però"))
            && !token.is_capitalised()
            && !token.is_tied()
            && !previous.is_tied();
        let is_splice = previous.after.contains(',')
            && token.is("it they he she it's they're")
            && language == Language::EN;
        if enclosed || at <= start || !(is_link || is_splice || previous.after.contains(';')) {
            continue;
        }
        let next = at + usize::from(is_link);
        let next = next + usize::from(tokens.get(next).is_some_and(|word| word.is("however tuttavia yet")));
        let left = Left { tokens: &tokens[start..at], shares_subject, language };
        if let Some(shares) = left.parts_from(&tokens[next..]) {
            found.push(Clause { tokens: left.tokens.to_vec(), shares_subject });
            (start, shares_subject) = (next, shares);
        }
    }
    found.push(Clause { tokens: tokens[start..].to_vec(), shares_subject });
    found
}

/// The words before a joint.
struct Left<'a> {
    tokens: &'a [Token],
    shares_subject: bool,
    language: Language,
}

impl Left<'_> {
    /// Whether `right` is a clause apart and, if so, whether it shares this one's subject.
    fn parts_from(&self, right: &[Token]) -> Option<bool> {
        let (left, language) = (self.tokens, self.language);
        let verb = if self.shares_subject {
            (0..left.len()).find(|&at| is_verb_at(left, at, language))?
        } else {
            main_verb(left, language)?
        };
        let last = left.last()?;
        let is_firm = last.after.contains(';');
        let governs = |token: &Token| {
            is_subordinator(token, language) || cues::SAYING.has(&token.key) || cues::THINKING.has(&token.key)
        };
        let awaits_pair =
            left.iter().rposition(|token| token.is("between both tra fra sia only solo")).is_some_and(|at| {
                !left[at..].iter().any(|token| token.is("and e ed"))
                    && (!left[at].is("only solo") || at > 0 && left[at - 1].is("not non"))
            });
        if right.len() < 2
            || (!is_firm && (verb + 1 == left.len() || awaits_pair || left.iter().any(governs)))
        {
            return None;
        }
        let right_verb =
            (0..right.len().min(LONGEST_SUBJECT + 2)).find(|&at| is_verb_at(right, at, language))?;
        let own_subject = &right[..verb_group(right, right_verb)];
        if own_subject.is_empty() {
            return self.lends_subject(verb, &right[right_verb..]).then_some(true);
        }
        let is_plain = !own_subject
            .iter()
            .any(|token| is_subordinator(token, language) || token.pauses() || token.is("and e but ma so"));
        let is_pronoun = own_subject.len() == 1 && own_subject[0].is("it they he she we you i there lui lei");
        let is_list = !is_pronoun
            && !is_firm
            && left[verb..left.len() - 1].iter().any(|token| token.after.contains(','))
            && !is_auxiliary(&right[right_verb].key, language);
        (is_plain && !is_list && (is_pronoun || is_firm || self.is_surely_verb(verb, &right[right_verb..])))
            .then_some(false)
    }

    /// Whether the word that opens `predicate` cannot be a noun or a participle: "a dog named Max", "heart burns".
    fn is_surely_verb(&self, verb: usize, predicate: &[Token]) -> bool {
        let language = self.language;
        let [word, next, ..] = predicate else { return false };
        if is_auxiliary(&word.key, language) {
            return true;
        }
        if word.pauses() || word.is("named called based titled located related associated induced") {
            return false;
        }
        let takes_object = is_determiner(next, language) || next.is_number();
        let is_parallel = !is_auxiliary(&self.tokens[verb].key, language)
            && !is_preposition(next, language)
            && !word.key.ends_with("ed");
        takes_object
            || is_parallel
            || word.is("died rose fell grew became went came")
            || (language == Language::IT && word.key.ends_with(['ò', 'ì']))
    }

    /// Whether `predicate`, which opens with a verb, can take this clause's subject and keep its meaning.
    fn lends_subject(&self, verb: usize, predicate: &[Token]) -> bool {
        let (left, language) = (self.tokens, self.language);
        let has_subject = self.shares_subject
            || subject(left, language).is_some_and(|range| {
                (range.start == 0 || language == Language::IT)
                    && !left[range].iter().any(|token| cues::QUANTIFIERS.has(&token.key) || token.is_number())
            });
        let [word, next, ..] = predicate else { return false };
        if !has_subject || word.key.contains("'s") || word.is("they're") {
            return word.key.contains('\'') && !word.key.ends_with("n't");
        }
        if is_auxiliary(&word.key, language) {
            return true;
        }
        // A bare verb may hang on the first one's "can", "to" or "not".
        let is_inflected =
            language == Language::IT || word.key.ends_with('s') || word.is("died won became wrote grew went");
        let hangs = left[verb..].iter().any(|token| {
            is_negation(&token.key, language) || token.is("can could may might will would must should to")
        });
        let is_present = word.key.ends_with('s') && is_determiner(next, language);
        (is_inflected || !hangs)
            && (is_present
                || language == Language::IT && !next.is("di")
                || self.is_surely_verb(verb, predicate))
    }
}
