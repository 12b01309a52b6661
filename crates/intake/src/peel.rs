//! Takes the greetings, hearsay frames and pleas off a remark, and leaves what it asserts or asks.

use assize_record::Language;
use assize_text::{is_auxiliary, is_finite_verb};

use crate::{
    grammar::{content_words, could_be_statement, is_copula, is_determiner, is_preposition, main_verb},
    mood::to_indicative,
    names,
    phrases::{Phrasebook, Phrases},
    question,
    rebuttal::{self, Rebuttal},
    talk,
    token::Token,
};

/// No closing phrase has more words.
const LONGEST_CLOSER: usize = 16;
const CONNECTIVES: &str = "but and so also however moreover furthermore meanwhile indeed nevertheless \
     in ma e però quindi tuttavia inoltre infatti";

/// One thing that the writer said, without its wrapping.
#[derive(Debug, Clone, Default)]
pub(crate) struct Remark {
    /// Empty where it was all wrapping.
    pub tokens: Vec<Token>,
    pub language: Language,
    pub casual: bool,
    /// It came as something heard or believed, or with a request to confirm it, so it is a statement.
    pub framed: bool,
    /// It came after a request such as "tell me".
    pub requested: bool,
    /// How many question and exclamation marks closed it, if one was a question mark.
    pub question_marks: usize,
    /// The writer's denial has been put before it.
    pub denied: bool,
    /// It says only that the remark before it is false.
    pub rebuts: Option<Rebuttal>,
}

pub(crate) fn peel(tokens: &[Token], language: Language, casual: bool) -> Remark {
    let book = Phrasebook::of(language);
    let ending = tokens.last().map_or("", |last| last.after.trim_end_matches(|c: char| !"?!.？".contains(c)));
    let is_quoted = tokens
        .last()
        .is_some_and(|last| ["?\"", "?”", "?’", "?'", "?»"].iter().any(|end| last.after.contains(end)))
        && tokens[0].before.is_empty();
    let question_marks = if ending.contains(['?', '？']) && !is_quoted {
        ending.matches(['?', '!', '？']).count()
    } else {
        0
    };
    let mut remark = Remark { language, casual, question_marks, ..Remark::default() };
    let (mut rest, mut denied) = (tokens, false);
    while !rest.is_empty() {
        let preamble = talk::preamble(rest, language, remark.casual);
        if let Some((start, found)) = rebuttal::find(rest, &remark) {
            remark.rebuts = Some(found);
            rest = &rest[..start];
        } else if is_all_wrapping(rest, &remark) {
            rest = &[];
        } else if let Some(start) = closer(rest, &mut remark) {
            rest = &rest[..start];
        } else if denied {
            break;
        } else if let Some(preamble) = preamble.as_ref().filter(|preamble| preamble.reports) {
            remark.framed = true;
            rest = &rest[preamble.length..];
        } else if let Some(length) = frame(rest, &remark) {
            remark.framed = true;
            rest = &rest[length..];
        } else if let Some(length) = before_statement(&book.denials, rest, language) {
            (remark.framed, denied) = (true, true);
            rest = &rest[length..];
        } else if let Some(length) = request(rest, language) {
            remark.requested = true;
            rest = &rest[length..];
        } else if let Some(length) = greeting(rest, &remark).or(preamble.map(|preamble| preamble.length)) {
            // "But" and "However" open formal sentences too.
            remark.casual |= !rest[0].is(CONNECTIVES);
            rest = &rest[length..];
        } else {
            break;
        }
    }
    remark.tokens = rest.to_vec();
    unquote(&mut remark.tokens);
    if !casual && (remark.framed || remark.casual) {
        // The wrapping shows it to be chat after all, to which a phone gave its one capital.
        names::restore_capitals(&mut remark.tokens, language);
    }
    if remark.framed && language == Language::IT {
        to_indicative(&mut remark.tokens);
    }
    if denied {
        rebuttal::deny(&mut remark);
    }
    if let Some(own) = remark.rebuts.take_if(|_| !remark.tokens.is_empty()) {
        own.apply(&mut remark);
    }
    remark
}

/// Drops quotation marks around the whole remark.
fn unquote(tokens: &mut [Token]) {
    const MARKS: [char; 5] = ['"', '“', '”', '«', '»'];
    if let [first, between @ .., last] = tokens
        && first.before.contains(MARKS)
        && last.after.contains(MARKS)
        && !first.after.contains(MARKS)
        && !between.iter().any(|token| token.after.contains(MARKS))
    {
        first.before.retain(|c| !MARKS.contains(&c));
        last.after.retain(|c| !MARKS.contains(&c));
    }
}

fn is_all_wrapping(tokens: &[Token], remark: &Remark) -> bool {
    let book = Phrasebook::of(remark.language);
    // "condividete il limone cura il cancro" is a plea and then a claim.
    let leads_to_claim = || {
        greeting(tokens, remark).map(|length| &tokens[length..]).is_some_and(|rest| {
            main_verb(rest, remark.language).is_some()
                && !is_preposition(&rest[0], remark.language)
                && !rest[0].is("prima if se")
                && content_words(rest, remark.language) >= 2
        })
    };
    ((book.afterthoughts.covers(tokens) || book.closers.covers(tokens)) && !leads_to_claim())
        || talk::is_postscript(tokens, remark.language, remark.casual)
}

fn frame(tokens: &[Token], remark: &Remark) -> Option<usize> {
    let book = Phrasebook::of(remark.language);
    let authority = || {
        before_statement(&book.authorities, tokens, remark.language)
            .filter(|_| remark.casual || remark.framed)
    };
    // Without a question mark, "è una bufala che" denies.
    let is_denial = |length: usize| {
        remark.question_marks == 0 && tokens[..length].iter().any(|token| token.is("bufala leggenda balla"))
    };
    before_statement(&book.queries, tokens, remark.language)
        .filter(|&length| !is_denial(length))
        .or_else(|| before_statement(&book.frames, tokens, remark.language))
        .or_else(authority)
        .filter(|&length| {
            remark.casual || !(is_title(&tokens[..length]) || is_public_source(&tokens[..length]))
        })
}

/// "Il capo del governo ha detto" and "A teacher in Ohio said" are news, and who spoke is part of it.
fn is_public_source(frame: &[Token]) -> bool {
    let is_private = frame.iter().any(|token| token.is("my our me us mio mia miei mie nostro nostra mi ci"));
    let is_definite = frame[0].is("il la i le l'") && frame.len() > 3 && !frame[0].is_upper_case();
    let names = frame[0].is("a an un una")
        && frame[1..]
            .iter()
            .any(|token| token.is_capitalised() && names::known(std::slice::from_ref(token)).is_none());
    !is_private && (is_definite || names)
}

/// "I Think I Love You" and "Hey Jude" are titles.
fn is_title(tokens: &[Token]) -> bool {
    tokens
        .get(1)
        .is_some_and(|second| second.is_capitalised() && !second.is_upper_case() && !tokens[0].pauses())
}

/// The length of a phrase that opens `tokens` and leaves a whole statement.
fn before_statement(phrases: &Phrases, tokens: &[Token], language: Language) -> Option<usize> {
    let mut lengths = phrases.openings(tokens);
    // A frame ends at its first "that"; a later one belongs to the statement.
    let ends_in_link = |length: usize| tokens[length - 1].is("that che");
    if let Some(&first) = lengths.iter().rev().find(|&&length| ends_in_link(length)) {
        lengths.retain(|&length| length <= first);
    }
    lengths.into_iter().find(|&length| {
        let rest = &tokens[length..];
        let Some(first) = rest.first() else { return false };
        let lacks_subject = language == Language::EN
            && is_auxiliary(&first.key, language)
            && !first.key.contains("'s")
            && !first.is("they're we're you're they've i'm will");
        let is_object = first.is("about of to him her them me us and or di");
        let has_verb = main_verb(rest, language).is_some();
        // After "I saw" or "I read" a noun phrase is the thing seen, unless a verb follows.
        let needs_verb = tokens[length - 1].is("saw seen see read heard hear know believe");
        // "It seems unlikely that" is no frame.
        let is_complement =
            tokens[length - 1].is("seems") && !(has_verb && first.is("the they we you they're"));
        !lacks_subject
            && !is_complement
            && !is_object
            && could_be_statement(rest, language)
            && (has_verb || !needs_verb || !is_determiner(first, language))
    })
}

fn request(tokens: &[Token], language: Language) -> Option<usize> {
    let openings = Phrasebook::of(language).requests.openings(tokens);
    openings.into_iter().find(|&length| {
        tokens
            .get(length)
            .is_some_and(|next| question::is_question_word(next, language) || tokens[0].is("secondo"))
    })
}

fn greeting(tokens: &[Token], remark: &Remark) -> Option<usize> {
    let (language, book) = (remark.language, Phrasebook::of(remark.language));
    let opens_more = |rest: &[Token]| {
        [&book.interjections, &book.labels, &book.frames, &book.queries, &book.requests, &book.denials]
            .iter()
            .any(|phrases| !phrases.openings(rest).is_empty())
    };
    let is_set_off =
        |length: usize| length == tokens.len() || tokens[length - 1].pauses() || tokens[length - 1].ends_line;
    let interjection = book.interjections.openings(tokens).into_iter().find(|&length| {
        if is_set_off(length) || opens_more(&tokens[length..]) {
            return !tokens[0].is("e") || !tokens[0].after.starts_with('.');
        }
        let next = &tokens[length];
        let is_idiom = (tokens[0].is("so") && next.is("far many much few called"))
            || tokens[length - 1].after.starts_with('.')
            || tokens[0].is("niente");
        let is_name =
            next.is_capitalised() && !tokens[0].is("but and so also ma e ed però quindi") && length == 1;
        let is_subject =
            is_copula(next) && remark.question_marks == 0 && !tokens[0].is("but and ma e ed però quindi");
        !is_idiom
            && (remark.casual || !(is_name || is_subject || is_title(tokens) || tokens[0].is_upper_case()))
    });
    interjection.or_else(|| {
        book.labels.openings(tokens).into_iter().find(|&length| {
            // "Friends, a sitcom, ran for ten years" opens with its subject.
            let is_subject = !remark.casual
                && tokens[0].is("friends people man girl dad mom amici")
                && tokens[0].after.contains(',');
            let stands_apart = || {
                let next = &tokens[length];
                let is_address = tokens[0].is("guys folks breaking urgent ragazzi urgente attenzione")
                    && !is_finite_verb(&next.key, language)
                    && !is_preposition(next, language);
                let asks = is_auxiliary(&next.key, language) && remark.question_marks > 0;
                is_address
                    || asks
                    || next.is_capitalised()
                        && next.text.len() > 1
                        && !tokens[0].is("like people friends man girl")
                    || (is_determiner(next, language) && !tokens[0].is("like è fra"))
            };
            !is_subject
                && (is_set_off(length)
                    || (remark.casual && (opens_more(&tokens[length..]) || stands_apart())))
        })
    })
}

/// Where a closing phrase starts.
fn closer(tokens: &[Token], remark: &mut Remark) -> Option<usize> {
    let (language, book) = (remark.language, Phrasebook::of(remark.language));
    let asks = tokens.last()?.after.contains('?');
    let ends_formally = !remark.casual && tokens.last()?.after.contains('.');
    for start in tokens.len().saturating_sub(LONGEST_CLOSER).max(1)..tokens.len() {
        let (previous, ending) = (&tokens[start - 1], &tokens[start..]);
        let set_off = previous.pauses() || previous.ends_line || ending[0].before.contains('(');
        let dangles = || {
            is_determiner(previous, language)
                || is_preposition(previous, language)
                || is_auxiliary(&previous.key, language)
                || previous.is("not non che that se if")
        };
        if previous.is_tied()
            || (!set_off && (ends_formally || dangles()))
            || (!remark.casual && ending[0].is_capitalised() && ending[0].text != "I")
        {
            continue;
        }
        // Chat often leaves the question mark off "doesn't it" and "you know ... right".
        let is_unmarked_tag = match ending {
            [verb, _] => verb.key.ends_with("n't"),
            [word] => word.is("right") && tokens.iter().take(3).any(|token| token.is("know")),
            _ => false,
        };
        if book.tags.covers(ending)
            && (asks || (remark.casual && is_unmarked_tag && !ending[ending.len() - 1].is("there")))
            && main_verb(&tokens[..start], language).is_some()
            && (set_off || !is_auxiliary(&tokens[0].key, Language::EN))
        {
            remark.framed |= !question::is_question_word(&tokens[0], language);
            return Some(start);
        }
        let is_afterthought =
            || set_off && (!ends_formally || ending.len() > 1) && book.afterthoughts.covers(ending);
        let is_postscript = || {
            (set_off || (ending[0].is("or and but o e ma oppure") && ending.len() > 2))
                && !ends_formally
                && could_be_statement(&tokens[..start], language)
                && talk::is_postscript(ending, language, remark.casual)
        };
        if book.closers.covers(ending) || is_afterthought() || is_postscript() {
            // The question mark was the closing phrase's own.
            if asks
                && !previous.after.contains('?')
                && ending.iter().any(|token| token.is("true real vero vera risulta confirm"))
            {
                remark.framed = true;
            }
            if ending.len() > 2 && !previous.after.contains('?') {
                remark.question_marks = 0;
            }
            return Some(start);
        }
    }
    None
}
