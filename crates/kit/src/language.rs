//! Which language a claim is in, and which its kit.

use assize_record::{Error, ErrorCode, Language, Warning};
use assize_text::{Word, WordList, detect_language, is_finite_verb, is_stop_word, words};

use crate::{
    Request,
    cues::{Cue, Scan},
    particulars::{anonymous, without_addresses},
};

/// In a text of up to this many words, one English word is enough.
const SHORT: usize = 10;
/// English words that are as common in a neighbouring language.
static SHARED: WordList = WordList::new(
    "die was war hat will also has had over but pour cause causes continue change come sale per via \
     mare are care for her",
);

fn is_spoken(language: &Language) -> bool {
    [Language::EN, Language::IT].contains(language)
}

/// English or Italian, or as the error the other language that the claim is in.
pub fn of(request: &Request) -> Result<Language, Language> {
    let text = without_addresses(&request.claim_text, "");
    match detect_language(&text) {
        Some(other) if !is_spoken(&other) && may_be_english(&text) => Ok(Language::EN),
        Some(other) if !is_spoken(&other) => Err(other),
        known => Ok(known.or(request.language.filter(is_spoken)).unwrap_or_default()),
    }
}

/// Whether a text that looks foreign owes that to its names, or has a fair share of common English words.
/// To refuse an English claim is the worse mistake.
fn may_be_english(text: &str) -> bool {
    let is_english = |word: &&Word| {
        let word = word.lower.as_str();
        let is_common = is_stop_word(word, Language::EN) || is_finite_verb(word, Language::EN);
        let has_ending =
            word.len() > 3 && ["'s", "ied", "ked", "hed"].iter().any(|ending| word.ends_with(ending));
        has_ending || (is_common && word.len() > 2 && !SHARED.has(word))
    };
    let mut text = text.to_owned();
    for place in Scan::new(&text, Language::EN).all(Cue::LoanName).into_iter().rev() {
        text.replace_range(place, "Springfield");
    }
    // The first word has a capital in any language, so it is not taken for part of a name.
    let (first, rest) = text.split_once(' ').unwrap_or((&text, ""));
    let nameless = format!("{first} {}", anonymous(rest, Language::EN));

    let all: Vec<Word> = words(&nameless).collect();
    let english = all.iter().filter(is_english).count();
    (english > 0 && (all.len() <= SHORT || english * 5 >= all.len()))
        || detect_language(&nameless).is_none_or(|language| language == Language::EN)
}

/// The language of the kit for a claim in `language`.
pub fn wording(request: &Request, language: Language) -> Language {
    request.language.filter(is_spoken).unwrap_or(language)
}

pub fn refusal(language: Language) -> Error {
    let message = format!(
        "The claim seems to be in another language (`{language}`), and only English and Italian are supported \
         without a language model. Translate the claim, or set up a language model."
    );
    Error::new(ErrorCode::Language, message)
}

pub fn unavailable(request: &Request) -> Option<Warning> {
    let asked = request.language.filter(|asked| !is_spoken(asked))?;
    let message = format!("Kits are written in English or Italian, so this one is not in `{asked}`.");
    Some(Warning::new("LANGUAGE_UNAVAILABLE", message))
}
