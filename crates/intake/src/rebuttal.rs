//! A denial that comes after its statement: "they say salt is good for you, but it's not true".

use assize_text::{is_auxiliary, is_negation, is_stop_word};

use crate::{cues, grammar::could_be_statement, names, peel::Remark, phrases::Phrasebook, token::Token};

/// No rebuttal has more words.
const LONGEST: usize = 8;

/// Words that call the statement before them false.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rebuttal {
    /// It opens with "but".
    contrasts: bool,
    /// It names a myth, which may be the very thing that the statement denies.
    names_myth: bool,
    /// It is a bare verdict, as in a quiz: "False".
    is_verdict: bool,
}

/// The rebuttal that closes `tokens` or is all of them, and where it starts.
pub(crate) fn find(tokens: &[Token], remark: &Remark) -> Option<(usize, Rebuttal)> {
    let language = remark.language;
    if remark.question_marks > 0 {
        return None;
    }
    (tokens.len().saturating_sub(LONGEST)..tokens.len()).find_map(|start| {
        let (statement, ending) = tokens.split_at(start);
        let contrasts = ending[0].is("but ma però") || (remark.framed && ending[0].is("which"));
        let is_apart = statement
            .last()
            .is_none_or(|last| (contrasts || last.pauses()) && could_be_statement(statement, language));
        let names_myth = ending.iter().any(|token| token.is("myth bufala mito leggenda"));
        let is_verdict = !ending.iter().any(|token| is_auxiliary(&token.key, language));
        (is_apart && Phrasebook::of(language).rebuttals.covers(ending))
            .then_some((start, Rebuttal { contrasts, names_myth, is_verdict }))
    })
}

impl Rebuttal {
    /// Denies the remark, unless it is a denial already or the rebuttal may be aimed at a part of it.
    pub fn apply(self, remark: &mut Remark) {
        let has = |test: &dyn Fn(&Token) -> bool| remark.tokens.iter().any(test);
        // "Bats aren't blind, it's a myth" says one thing twice.
        let repeats = has(&|token| is_negation(&token.key, remark.language) || token.is("myth bufala"))
            && !self.contrasts
            && (self.names_myth || !(remark.framed || self.is_verdict));
        // In "Rossi said X. That is false" nobody denies that he said it.
        let reports = has(&|token| cues::SAYING.has(&token.key) || cues::THINKING.has(&token.key));
        if !repeats && !reports && !remark.denied && remark.question_marks == 0 {
            deny(remark);
        }
    }
}

/// Puts "it is not true that" before the remark.
pub(crate) fn deny(remark: &mut Remark) {
    let (language, is_name) = (remark.language, names::known(&remark.tokens).is_some());
    let Some(first) = remark.tokens.first_mut() else { return };
    if is_stop_word(&first.key, language) && !is_name && !matches!(first.text.as_str(), "I" | "US" | "WHO") {
        first.text = first.text.to_lowercase();
    }
    let at = first.range.start;
    let denial = language.pick("it is not true that", "non è vero che").split(' ');
    remark.tokens.splice(..0, denial.map(|word| Token::inserted(word, at)));
    (remark.framed, remark.denied) = (true, true);
}
