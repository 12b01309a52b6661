//! From chat spelling and shouting to ordinary writing. Formal writing is left as it is.

use std::{collections::HashMap, sync::LazyLock};

use assize_record::Language;
use assize_text::{WordList, is_finite_verb, is_negation, is_stop_word};

use crate::{cues, grammar, names, phrases::Phrasebook, token::Token};

type Spellings = LazyLock<HashMap<&'static str, &'static str>>;
static ENGLISH: Spellings = LazyLock::new(|| pairs(include_str!("../data/spellings-en.txt")));
static ITALIAN: Spellings = LazyLock::new(|| pairs(include_str!("../data/spellings-it.txt")));

fn pairs(source: &'static str) -> HashMap<&'static str, &'static str> {
    WordList::new(source).iter().filter_map(|pair| pair.split_once('=')).collect()
}

/// Whether the words show any sign of chat: no opening capital, emoji, shouting, "!!" or chat words.
pub(crate) fn is_casual(tokens: &[Token], language: Language) -> bool {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return false };
    let has_capitals = tokens.iter().any(|token| token.text.contains(char::is_uppercase));
    // A formal sentence may open with a term such as "p53" or "siRNA".
    let opens_small = first.text.chars().all(|c| c.is_lowercase() || c == '\'' || c == '’');
    !has_capitals
        || (opens_small && !last.after.contains('.'))
        || is_shouted(tokens, language)
        || tokens.iter().any(|token| {
            token.breaks
                || (token.key.ends_with("ooo") && !token.is_number())
                || (token.is_upper_case() && token.text.len() > 3 && is_common(token, language))
                || token.after.matches(['!', '?']).count() > 1
                || (cues::CHAT_WORDS.has(&token.key) && !token.is_tied() && token.text != "NN")
        })
}

fn is_shouted(tokens: &[Token], language: Language) -> bool {
    let loud = || tokens.iter().filter(|token| token.is_upper_case() && token.text.len() > 1);
    let quiet = tokens.iter().filter(|token| token.text.contains(char::is_lowercase)).count();
    loud().count() > quiet && (quiet == 0 || loud().any(|token| is_common(token, language)))
}

fn is_common(token: &Token, language: Language) -> bool {
    let key = token.key.as_str();
    !token.is("us who it ai")
        && (is_stop_word(key, language)
            || is_negation(key, language)
            || is_finite_verb(key, language)
            || cues::EMPHATIC.has(key))
}

/// The tokens in ordinary spelling.
pub(crate) fn respell(mut tokens: Vec<Token>, language: Language, casual: bool) -> Vec<Token> {
    if language == Language::IT {
        restore_accents(&mut tokens);
    }
    if !casual {
        return tokens;
    }
    lower_voice(&mut tokens, language);
    if language != Language::EN && language != Language::IT {
        return tokens;
    }
    let mut tokens = drop_fillers(expand(tokens, language), language);
    restore_apostrophes(&mut tokens, language);
    names::restore_capitals(&mut tokens, language);
    tokens
}

/// "e'" is "è" and "citta'" is "città", where no quotation is open.
fn restore_accents(tokens: &mut [Token]) {
    let mut quoting = false;
    for token in tokens {
        quoting |= token.before.contains(['\'', '‘']);
        if !token.after.starts_with(['\'', '’', '`'])
            || std::mem::take(&mut quoting)
            || token.is("po mo di fa va da sta be de ca")
        {
            continue;
        }
        let Some(vowel) = token.text.chars().last().and_then(|last| "aeiouAEIOU".find(last)) else {
            continue;
        };
        let accented = if token.key.ends_with("che") || token.is("ne se") {
            Some('é')
        } else {
            "àèìòùÀÈÌÒÙ".chars().nth(vowel)
        };
        let word: String = token.text[..token.text.len() - 1].chars().chain(accented).collect();
        token.respell(&word);
        token.after.remove(0);
    }
}

/// Lowers shouted words. A short word in capitals among quiet ones is taken for an acronym.
fn lower_voice(tokens: &mut [Token], language: Language) {
    let shouted = is_shouted(tokens, language);
    // Someone who gives names their capitals writes acronyms in capitals too.
    let writes_names = tokens.iter().skip(1).any(|token| token.is_capitalised() && !token.is_upper_case());
    for run in tokens.chunk_by_mut(|a, b| a.is_upper_case() && b.is_upper_case()) {
        let is_phrase = shouted
            || (run.len() > 1 && run.iter().any(|token| token.text.len() > 1 && is_common(token, language)));
        for token in
            run.iter_mut().filter(|token| token.is_upper_case() && !token.text.contains(char::is_numeric))
        {
            let vowels = token.key.matches(|c| "aeiouyàèéìòù".contains(c)).count();
            let is_word = token.text.len() > 1
                && (is_common(token, language) || (token.text.len() > 4 && vowels > 1 && !writes_names));
            if is_phrase || is_word {
                token.text = token.text.to_lowercase();
            }
        }
    }
}

fn expand(tokens: Vec<Token>, language: Language) -> Vec<Token> {
    let spellings = language.pick(&ENGLISH, &ITALIAN);
    let mut expanded: Vec<Token> = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        if let Some(word) = unstretched(&token.text, language) {
            token.respell(&word);
        }
        // After a figure or a noun such as "raggi", a letter is a unit or a symbol.
        let is_symbol = token.is_tied()
            || (token.is_capitalised()
                && (token.text.len() == 1 || token.is_upper_case() || !expanded.is_empty()))
            || expanded.last().is_some_and(|previous| {
                previous.is_tied()
                    || cues::TAKE_A_LETTER.has(&previous.key)
                    || (previous.is_number() && token.is("x k cm bc r u"))
            });
        let is_additive = token.is("msg")
            && language == Language::EN
            && !expanded.last().is_some_and(|previous| previous.is("a this your whatsapp text voice"));
        if token.is("w") && token.after == "/ " {
            token.after = " ".into();
            token.respell("with");
        }
        if let Some(long) = spellings.get(token.key.as_str()).filter(|_| !is_symbol && !is_additive) {
            let mut parts: Vec<&str> = long.split('_').collect();
            token.respell(parts.pop().unwrap_or(long));
            expanded.extend(parts.into_iter().map(|part| Token::inserted(part, token.range.start)));
        }
        expanded.push(token);
    }
    expanded
}

/// "sooo" is "so" and "veroooo" is "vero".
fn unstretched(word: &str, language: Language) -> Option<String> {
    let letters: Vec<char> = word.chars().collect();
    let runs = || letters.chunk_by(|a, b| a == b);
    if !runs().any(|run| run.len() > 2)
        || runs().count() < 2
        || !letters[1..].iter().all(|c| c.is_lowercase())
        || !letters[0].is_alphabetic()
        || word.ends_with("iii")
    {
        return None;
    }
    let cut = |most| {
        runs().flat_map(|run| &run[..if run.len() > 2 { most } else { run.len() }]).collect::<String>()
    };
    Some(if is_stop_word(&cut(2), language) || cut(2) == "good" { cut(2) } else { cut(1) })
}

fn drop_fillers(tokens: Vec<Token>, language: Language) -> Vec<Token> {
    let fillers = &Phrasebook::of(language).fillers;
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let is_laughter = token.key.len() >= 4
            && token.key.contains("hah")
            && token.key.chars().all(|c| c == 'a' || c == 'h');
        if !is_laughter && !fillers.covers(std::slice::from_ref(&token)) {
            kept.push(token);
        } else if let Some(previous) = kept.last_mut() {
            // "lol" ends a thought as an emoji does; an adverb does not.
            previous.breaks |= token.breaks || is_laughter || token.key.len() <= 4;
            previous.ends_line |= token.ends_line;
            if token.after.contains(['?', '.', '!']) || (token.pauses() && !previous.pauses()) {
                previous.after = format!("{}{}", previous.after.trim_end_matches([' ', ',']), token.after);
            }
        }
    }
    kept
}

/// "its a hoax" has lost an apostrophe, "l acqua" too, and "non e vero" an accent.
fn restore_apostrophes(tokens: &mut [Token], language: Language) {
    let has_verb = grammar::main_verb(tokens, language).is_some();
    for at in 0..tokens.len().saturating_sub(1) {
        let (token, next) = (&tokens[at], &tokens[at + 1]);
        if token.after != " " {
            continue;
        }
        if language == Language::EN {
            if token.is("its")
                && (is_stop_word(&next.key, language) || next.is("not true illegal all official been going"))
            {
                tokens[at].respell("it's");
            }
        } else if token.is("l dell all dall nell sull c d") && next.key.starts_with(|c| "aeiouhè".contains(c))
        {
            if at == 0 || !(tokens[at - 1].is_number() || cues::TAKE_A_LETTER.has(&tokens[at - 1].key)) {
                let word = format!("{}'", token.text);
                tokens[at].respell(&word);
                tokens[at].after.clear();
            }
        } else if token.is("e") {
            let after_clitic = at > 0 && tokens[at - 1].is("non c' si qual");
            let before_predicate = cues::AFTER_COPULA.has(&next.key)
                || (at + 2 == tokens.len() && at > 1 && next.key.ends_with(['a', 'o']));
            if after_clitic || next.is("vero") || (!has_verb && before_predicate) {
                tokens[at].respell("è");
            }
        }
    }
}
