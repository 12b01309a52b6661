//! Whether a sentence can be understood without the one before it.

use assize_record::Language;

use crate::{Word, WordList, is_finite_verb, words};

static CONNECTIVES: WordList = WordList::new(
    "however but and also yet so thus therefore moreover furthermore then later instead nevertheless additionally
     consequently meanwhile although though while when because today now
     tuttavia ma e però inoltre quindi dunque poi infatti invece successivamente oggi anche non",
);
static POINTERS_EN: WordList = WordList::new(
    "he she it they his her its their this these those such that both he's she's it's they're latter former",
);
static POINTERS_IT: WordList = WordList::new(
    "egli ella esso essa essi esse lui lei loro suo sua suoi sue questo questa questi queste quest' ciò tale
     tali entrambi entrambe ne",
);
static ARTICLES: WordList = WordList::new("the il la i le");
static PREPOSITIONS: WordList = WordList::new(
    "in on at after before during since by from for as nel nell' nella dal dall' dopo durante tra fra a",
);
static IMPERSONAL_IT: WordList =
    WordList::new("esiste esistono bisogna serve servono basta bastano piove sembra");

/// Whether the sentence opens with a pronoun or a pointing word or, in Italian, has dropped its subject.
pub fn leans_on_context(sentence: &str, language: Language) -> bool {
    let all: Vec<Word> = words(sentence).take(24).collect();
    let start = all.iter().take_while(|word| CONNECTIVES.has(&word.lower)).count();
    if opens_with_pointer(&all[start..], language) {
        return true;
    }
    if !all.get(start).is_some_and(|word| PREPOSITIONS.has(&word.lower) || word.lower.ends_with("ly")) {
        return false;
    }
    // The subject may follow an opening phrase: "In 1905 he ...", "After the war, they ...".
    let ends_phrase =
        |word: &Word| word.text.parse::<u16>().is_ok() || sentence[word.range.end..].starts_with(',');
    let phrase = all[start..].iter().take(8).position(ends_phrase);
    phrase.is_some_and(|length| opens_with_pointer(&all[start + length + 1..], language))
}

fn opens_with_pointer(clause: &[Word], language: Language) -> bool {
    let word = |i: usize| clause.get(i).map_or("", |word| word.lower.as_str());
    // In "it is known that ..." and "è vero che ..." the subject is the clause that follows.
    let anticipates = |link| (2..=4).any(|i| word(i) == link);
    if language == Language::IT {
        let verb = word(usize::from(matches!(word(0), "si" | "vi")));
        return POINTERS_IT.has(word(usize::from(ARTICLES.has(word(0)))))
            || (is_finite_verb(verb, language) && !IMPERSONAL_IT.has(verb) && !anticipates("che"));
    }
    match word(0) {
        "it" | "it's" => !anticipates("that") && clause[0].text != "IT",
        "those" => word(1) != "who" && word(1) != "with",
        "both" => !clause.iter().take(6).any(|word| word.lower == "and"),
        "former" => false,
        "the" => {
            matches!(word(1), "latter" | "same") || (word(1) == "former" && is_finite_verb(word(2), language))
        }
        first => POINTERS_EN.has(first),
    }
}
