//! Takes the negation out of an English clause, with the words that need it.

use assize_record::Language;

use super::{Edit, is};
use crate::{Word, WordList, is_auxiliary, is_finite_verb, is_stop_word};

/// Nouns that take no "a".
static UNCOUNTED: WordList = WordList::new(
    "evidence proof water oxygen air life blood money oil gas ice snow rain rainfall sugar fat salt protein caffeine
     alcohol gluten cholesterol calcium iron mercury gravity light sound electricity access power control experience
     training education knowledge information data research support harm damage pain hair fur skin land territory
     tax debt value teeth children people men women feet sleep food milk meat dna radiation authority immunity
     protection weight mass energy time work nicotine lactose fibre fiber vitamin",
);

pub(super) fn affirm(edit: &mut Edit, at: usize) -> Option<()> {
    let all = edit.all;
    let word = &all[at];
    let previous = at.checked_sub(1).map_or("", |i| all[i].lower.as_str());
    let is_adverb = previous.ends_with("ly") || matches!(previous, "also" | "still" | "just" | "therefore");
    let helper = at.checked_sub(1 + usize::from(is_adverb)).map_or("", |i| all[i].lower.as_str());
    // "No Doubt" and "Nothing Compares" are names, and "No, ..." is an answer.
    let opens = at == 0
        && edit.claim[word.range.end..].starts_with(' ')
        && all.get(1).is_some_and(|next| next.text.starts_with(char::is_lowercase));
    let replacement = match word.lower.as_str() {
        "cannot" | "can't" | "cant" => "can",
        "won't" | "wont" => "will",
        "shan't" => "shall",
        // "May not" and "may" are both true of an open question.
        "not" if matches!(helper, "may" | "might") => return None,
        "not" if is_auxiliary(helper, Language::EN) || (at == 0 && edit.has(1, "all every everyone")) => "",
        "never" if at > 0 && !matches!(helper, "may" | "might" | "to") => "",
        "no" if edit.has(at + 1, "longer") && !edit.has(at + 2, "than") => {
            edit.put(at + 1, "");
            "still"
        }
        "no" if opens && edit.has(1, "one") => {
            edit.put(1, "");
            "someone"
        }
        "no" if opens => "some",
        "no" if edit.has(at + 1, "such") && edit.has(at + 2, "thing") => {
            edit.put(at + 1, "a");
            "such"
        }
        "no" if is_finite_verb(previous, Language::EN) => article(previous, &all[at + 1..])?,
        "nobody" if opens => "somebody",
        "nothing" if opens || is_finite_verb(previous, Language::EN) => "something",
        "ain't" | "aint" => return None,
        lower if at > 0 && (lower.ends_with("n't") || lower.ends_with("nt")) => {
            &word.text[..word.text.rfind(['n', 'N'])?]
        }
        _ => return None,
    };
    edit.put(at, replacement);
    if previous == "still" {
        edit.put(at - 1, "");
    }
    drop_dependants(edit, at);
    Some(())
}

/// "Any", "ever", "yet" and "at all" cannot stand without the negation.
fn drop_dependants(edit: &mut Edit, negation: usize) {
    let all = edit.all;
    for at in negation + 1..all.len() {
        let is_last = at + 1 == all.len();
        match all[at].lower.as_str() {
            _ if all[at].is_capitalised() => {}
            "that" | "than" | "which" | "who" | "if" => return,
            "even" if at == negation + 1 && !edit.has(at + 1, "number numbers") => edit.put(at, ""),
            "ever" if at <= negation + 4 && !is_last => edit.put(at, ""),
            "yet" | "whatsoever" => edit.put(at, ""),
            "either" | "anymore" if is_last => edit.put(at, ""),
            "all" if edit.has(at - 1, "at") && (is_last || at == negation + 2) => {
                edit.put(at - 1, "");
                edit.put(at, "");
            }
            "any" if edit.has(at + 1, "more longer") && at + 2 == all.len() => {
                edit.put(at, "");
                edit.put(at + 1, "");
            }
            "any" if all.get(at + 1).is_some_and(|next| is(next, "better worse safer more less")) => {
                edit.put(at, "")
            }
            "any" => edit.put(at, "some"),
            "anything" => edit.put(at, "something"),
            "anyone" | "anybody" => edit.put(at, "someone"),
            "anywhere" => edit.put(at, "somewhere"),
            _ => {}
        }
    }
}

/// What takes the place of "no" before a noun phrase: "an effect", but "moons" and "evidence".
fn article(verb: &str, phrase: &[Word]) -> Option<&'static str> {
    let first = phrase.first().filter(|first| !is(first, "one longer"))?;
    let mut nouns = phrase.iter().take(3).take_while(|word| !is_stop_word(&word.lower, Language::EN));
    let is_bare = |word: &Word| {
        UNCOUNTED.has(&word.lower)
            || (word.lower.ends_with('s') && !word.lower.ends_with("ss") && !word.lower.ends_with("us"))
    };
    let is_comparison = phrase.iter().take(4).any(|word| word.lower == "than") || is(first, "good different");
    Some(
        if is_comparison
            || verb.starts_with("contain")
            || matches!(verb, "are" | "were")
            || nouns.any(is_bare)
        {
            ""
        } else if first.lower.starts_with(['a', 'e', 'i', 'o']) {
            "an"
        } else {
            "a"
        },
    )
}
