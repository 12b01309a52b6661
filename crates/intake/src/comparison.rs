//! The things that a comparison sets side by side.

use assize_record::Language;
use assize_text::{WordList, is_auxiliary};

use crate::{
    grammar::{is_copula, is_determiner, is_preposition, main_verb},
    token::{Token, phrase},
};

static COMPARATIVES: WordList = WordList::new(
    "more less better worse best safer healthier cheaper bigger larger smaller faster slower older younger taller higher
     lower longer stronger cleaner greener easier harder heavier hotter colder richer deadlier riskier first
     più meno meglio peggio migliore migliori peggiore conviene",
);

/// A comparison is a short text.
const LONGEST: usize = 40;

/// The subjects compared, or none. `asks` tells whether the words are a question.
pub(crate) fn subjects(tokens: &[Token], language: Language, asks: bool) -> Vec<String> {
    if tokens.len() > LONGEST {
        return Vec::new();
    }
    let parts = named_outright(tokens, language, asks)
        .or_else(|| versus(tokens, language, asks))
        .or_else(|| alternatives(tokens, language, asks))
        .or_else(|| than(tokens, language).filter(|_| asks))
        .unwrap_or_default();
    let last = parts.len().saturating_sub(1);
    let subjects: Vec<String> =
        parts.iter().enumerate().map(|(i, part)| bare(part, language, i == last)).collect();
    if subjects.len() < 2 || subjects.iter().any(|subject| matches!(subject.as_str(), "" | "not" | "no")) {
        return Vec::new();
    }
    subjects
}

fn place(tokens: &[Token], keys: &str) -> Option<usize> {
    tokens.iter().position(|token| token.is(keys))
}

/// The items of "a, b or c".
fn items<'a>(tokens: &'a [Token], links: &str) -> Vec<&'a [Token]> {
    tokens
        .split(|token| token.is(links))
        .flat_map(|part| part.split_inclusive(|token| token.after.contains(',')))
        .collect()
}

/// A subject without its article and, if it is the last, without the setting: "tea for sleep" is "tea".
fn bare(part: &[Token], language: Language, is_last: bool) -> String {
    let part = &part[usize::from(part.len() > 1 && is_determiner(&part[0], language))..];
    let setting = part.iter().skip(1).position(|token| is_last && token.is("for when in per quando"));
    phrase(&part[..setting.map_or(part.len(), |at| at + 1)])
}

/// "the difference between X and Y", "compare X with Y".
fn named_outright(tokens: &[Token], language: Language, asks: bool) -> Option<Vec<&[Token]>> {
    if tokens.first()?.is("compare confronta paragona") {
        return Some(items(&tokens[1..], "and with to vs e ed con"));
    }
    let noun = place(tokens, "difference differences comparison differenza differenze confronto")?;
    let link = noun + place(&tokens[noun..], "between tra fra")?;
    (asks || (noun <= 1 && main_verb(tokens, language).is_none()))
        .then(|| items(&tokens[link + 1..], "and e ed"))
}

/// "X vs Y". With a verb it is a statement about a match or a lawsuit.
fn versus(tokens: &[Token], language: Language, asks: bool) -> Option<Vec<&[Token]>> {
    let link = place(tokens, "vs versus")?;
    let start = tokens[..link].iter().rposition(Token::pauses).map_or(0, |pause| pause + 1);
    let ends = |at: usize| {
        tokens[at].pauses() || tokens.get(at + 1).is_some_and(|next| next.is("which what who quale qual chi"))
    };
    let end = (link..tokens.len()).find(|&at| ends(at)).map_or(tokens.len(), |last| last + 1);
    let is_heading = main_verb(&tokens[start..end], language).is_none() && end - start <= 12;
    let rest_asks = asks
        || tokens.get(end).is_none_or(|next| next.is("which what who quale qual chi"))
            && main_verb(&tokens[..start], language).is_none();
    (is_heading && rest_asks).then(|| items(&tokens[start..end], "vs versus"))
}

/// "Which is safer, X or Y?", "Is X or Y safer?", "meglio X o Y".
fn alternatives(tokens: &[Token], language: Language, asks: bool) -> Option<Vec<&[Token]>> {
    const OR: &str = "or o oppure od";
    let choice = place(tokens, "tra fra between")
        .filter(|&at| tokens[..at].iter().any(|token| COMPARATIVES.has(&token.key)));
    if let Some(link) = choice.filter(|_| asks && tokens[0].is("which who chi quale qual cosa")) {
        return Some(items(&tokens[link + 1..], "and e ed o or"));
    }
    let or = place(tokens, OR)?;
    if !asks && !tokens[0].is("meglio") {
        return None;
    }
    let comparative = tokens.iter().position(|token| COMPARATIVES.has(&token.key));
    let (start, end) = match comparative {
        Some(word) if word < or => {
            let pause = tokens[word..or].iter().position(Token::pauses).map(|pause| word + pause + 1);
            let article = (word + 1..or).find(|&at| is_determiner(&tokens[at], language));
            // Without either, the first subject is taken to be as long as the second.
            let mirrored = or.saturating_sub(tokens.len() - or - 1).clamp(word + 1, or.max(word + 2) - 1);
            (pause.or(article).unwrap_or(mirrored), tokens.len())
        }
        Some(word) => {
            let pause = tokens[or..word].iter().position(Token::pauses).map(|pause| or + pause + 1);
            (usize::from(is_auxiliary(&tokens[0].key, language)), pause.unwrap_or(word))
        }
        None if tokens.len() <= 5
            && main_verb(tokens, language).is_none()
            && !is_auxiliary(&tokens[0].key, language) =>
        {
            (0, tokens.len())
        }
        None => return None,
    };
    (start < or).then(|| items(&tokens[start..end], OR))
}

/// "Is X safer than Y?", "X è più sicuro di Y?".
fn than(tokens: &[Token], language: Language) -> Option<Vec<&[Token]>> {
    if language == Language::IT {
        let word = tokens.iter().position(|token| COMPARATIVES.has(&token.key))?;
        let link = word + place(&tokens[word..], "di del dello della dei degli delle dell'")?;
        let verb = main_verb(&tokens[..word], language)?;
        let is_superlative = tokens[verb..word].iter().any(|token| is_determiner(token, language));
        let is_plain = !is_superlative
            && !tokens.get(link + 1)?.is_number()
            && !crate::question::is_question_word(&tokens[0], language);
        return is_plain.then(|| vec![&tokens[..verb], &tokens[link + 1..]]);
    }
    let link = place(tokens, "than")?;
    let word = tokens[..link].iter().position(|token| COMPARATIVES.has(&token.key)).or(link.checked_sub(1))?;
    let next = tokens.get(link + 1)?;
    let is_plain = is_copula(&tokens[0]) && word > 1 && !next.is_number() && !is_preposition(next, language);
    is_plain.then(|| {
        vec![
            &tokens[1..word - usize::from(tokens[word - 1].is("really much any actually"))],
            &tokens[link + 1..],
        ]
    })
}
