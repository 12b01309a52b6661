//! Takes the greetings, hearsay frames and pleas off a remark, and leaves what it asserts or asks.

use assize_record::Language;
use assize_text::{is_auxiliary, is_finite_verb};

use crate::{
    grammar::{self, could_be_statement, is_copula, is_determiner, is_preposition, main_verb},
    phrases::{Phrasebook, Phrases},
    question, spelling,
    token::Token,
};

/// No closing phrase has more words.
const LONGEST_CLOSER: usize = 16;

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
}

pub(crate) fn peel(tokens: &[Token], language: Language, casual: bool) -> Remark {
    let book = Phrasebook::of(language);
    let ending = tokens.last().map_or("", |last| last.after.trim_end_matches(|c: char| !"?!.？".contains(c)));
    let is_quoted = tokens.last().is_some_and(|last| last.after.contains("?\"") || last.after.contains("?”"))
        && tokens[0].before.is_empty();
    let question_marks = if ending.contains(['?', '？']) && !is_quoted {
        ending.matches(['?', '!', '？']).count()
    } else {
        0
    };
    let mut remark = Remark { language, casual, question_marks, ..Remark::default() };
    let (mut rest, mut denied) = (tokens, false);
    while !rest.is_empty() {
        if rest.len() <= LONGEST_CLOSER && (book.afterthoughts.covers(rest) || book.closers.covers(rest)) {
            rest = &[];
        } else if let Some(start) = closer(rest, &mut remark) {
            rest = &rest[..start];
        } else if denied {
            break;
        } else if let Some(length) = frame(rest, &remark) {
            remark.framed = true;
            rest = &rest[length..];
        } else if let Some(length) = before_statement(&book.denials, rest, language) {
            (remark.framed, denied) = (true, true);
            rest = &rest[length..];
        } else if let Some(length) = request(rest, language) {
            remark.requested = true;
            rest = &rest[length..];
        } else if let Some(length) = greeting(rest, &remark) {
            rest = &rest[length..];
        } else {
            break;
        }
    }
    remark.tokens = rest.to_vec();
    if remark.framed && !casual {
        // A phone gives a chat message its first capital, and no other.
        remark.tokens =
            spelling::respell(remark.tokens, language, rest.iter().all(|token| !token.is_capitalised()));
    }
    if remark.framed && language == Language::IT {
        to_indicative(&mut remark.tokens);
    }
    if let Some(first) = remark.tokens.first().filter(|_| denied) {
        let denial = language.pick("it is not true that", "non è vero che").split(' ');
        let at = first.range.start;
        remark.tokens.splice(..0, denial.map(|word| Token::inserted(word, at)));
    }
    remark
}

fn frame(tokens: &[Token], remark: &Remark) -> Option<usize> {
    let book = Phrasebook::of(remark.language);
    let authority = || {
        before_statement(&book.authorities, tokens, remark.language)
            .filter(|_| remark.casual || remark.framed)
    };
    before_statement(&book.queries, tokens, remark.language)
        .or_else(|| before_statement(&book.frames, tokens, remark.language))
        .or_else(authority)
        .filter(|&length| remark.casual || !is_title(&tokens[..length]))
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
        !lacks_subject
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
                is_address || asks || (is_determiner(next, language) && !tokens[0].is("like è fra"))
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
        if book.tags.covers(ending)
            && asks
            && main_verb(&tokens[..start], language).is_some()
            && (set_off || !is_auxiliary(&tokens[0].key, Language::EN))
        {
            remark.framed |= !question::is_question_word(&tokens[0], language);
            return Some(start);
        }
        let is_afterthought =
            || set_off && (!ends_formally || ending.len() > 1) && book.afterthoughts.covers(ending);
        if book.closers.covers(ending) || is_afterthought() {
            // The question mark was the closing phrase's own.
            if asks
                && !previous.after.contains('?')
                && ending.iter().any(|token| token.is("true real vero vera risulta confirm"))
            {
                remark.framed = true;
            }
            return Some(start);
        }
    }
    None
}

/// "Pare che" takes the subjunctive, which cannot stand alone: "sia" becomes "è".
fn to_indicative(tokens: &mut [Token]) {
    const IRREGULAR: [(&str, &str); 20] = [
        ("sia", "è"),
        ("siano", "sono"),
        ("fosse", "era"),
        ("fossero", "erano"),
        ("abbia", "ha"),
        ("abbiano", "hanno"),
        ("avesse", "aveva"),
        ("faccia", "fa"),
        ("facciano", "fanno"),
        ("possa", "può"),
        ("possano", "possono"),
        ("debba", "deve"),
        ("debbano", "devono"),
        ("stia", "sta"),
        ("stiano", "stanno"),
        ("voglia", "vuole"),
        ("vogliano", "vogliono"),
        ("venga", "viene"),
        ("contenga", "contiene"),
        ("prevenga", "previene"),
    ];
    const ENDINGS: [(&str, &str); 6] =
        [("hino", "ano"), ("ino", "ano"), ("ano", "ono"), ("hi", "a"), ("i", "a"), ("a", "e")];
    let italian = Language::IT;
    let mut in_clause = true;
    for at in 0..tokens.len() {
        let key = tokens[at].key.as_str();
        let is_noun =
            at > 0 && (is_determiner(&tokens[at - 1], italian) || is_preposition(&tokens[at - 1], italian));
        if !in_clause || is_noun || tokens[at].is_capitalised() {
            in_clause |= tokens[at].is("e ma");
            continue;
        }
        let irregular =
            IRREGULAR.iter().find(|(subjunctive, _)| *subjunctive == key).map(|(_, form)| (*form).to_owned());
        // A regular subjunctive looks like a noun, so it counts only where no other verb is near.
        let regular = || {
            let forms =
                ENDINGS.iter().filter_map(|(from, to)| Some(format!("{}{to}", key.strip_suffix(from)?)));
            let mut verbs = forms.filter(|form| form.len() > 3 && is_finite_verb(form, italian));
            verbs.next().filter(|_| {
                at > 0 && !(at + 1..tokens.len().min(at + 6)).any(|i| grammar::is_verb_at(tokens, i, italian))
            })
        };
        if let Some(form) = irregular.or_else(regular) {
            tokens[at].respell(&form);
        }
        in_clause = !grammar::is_verb_at(tokens, at, italian);
    }
}
