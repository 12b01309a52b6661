//! Well-known names, and the capitals that they are written with.

use std::{collections::HashMap, sync::LazyLock};

use assize_record::Language;
use assize_text::{one_line, words};

use crate::{Setting, cues, entities, sections::section, token::Token};

/// The most words in a listed name.
const LONGEST: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Person,
    Thing,
    /// A word that only English writes with a capital.
    English,
}

/// Each name's words and kind, under those words in lower case.
static NAMES: LazyLock<HashMap<String, (Vec<&'static str>, Kind)>> = LazyLock::new(|| {
    let mut names = HashMap::new();
    for (heading, kind) in [("people", Kind::Person), ("things", Kind::Thing), ("english", Kind::English)] {
        for name in section(include_str!("../data/names.txt"), heading).flat_map(str::split_whitespace) {
            let parts: Vec<&str> = words(name).map(|word| word.text).collect();
            names.insert(parts.join(" ").to_lowercase(), (parts, kind));
        }
    }
    names
});

/// The longest listed name that opens `tokens`.
pub(crate) fn known(tokens: &[Token]) -> Option<(&'static [&'static str], Kind)> {
    (1..=tokens.len().min(LONGEST)).rev().find_map(|length| {
        let key = tokens[..length].iter().map(|token| token.key.as_str()).collect::<Vec<_>>().join(" ");
        let (parts, kind) = NAMES.get(&key).or_else(|| NAMES.get(key.strip_suffix("'s")?))?;
        Some((parts.as_slice(), *kind))
    })
}

/// Gives each listed name its capitals, and the letter of a vitamin too.
pub(crate) fn restore_capitals(tokens: &mut [Token], language: Language) {
    let mut at = 0;
    while at < tokens.len() {
        // In Italian "un" is an article and "nato" is "born", unless an article comes first.
        let after_article = at > 0 && tokens[at - 1].is("la della nella alla dalla gli negli degli dagli");
        let is_common_word = language == Language::IT && tokens[at].is("un nato usa fifa") && !after_article;
        if let Some((parts, kind)) = known(&tokens[at..])
            && !is_common_word
            && (kind != Kind::English || language == Language::EN)
        {
            for (token, part) in tokens[at..].iter_mut().zip(parts) {
                let possessive = if token.key.ends_with("'s") && !part.ends_with("'s") { "'s" } else { "" };
                token.text = format!("{part}{possessive}");
            }
            at += parts.len();
            continue;
        }
        let is_vitamin =
            at > 0 && tokens[at - 1].is("vitamin vitamina") && tokens[at].is("a b c d e k b12 d3");
        let is_country =
            language == Language::EN && at > 0 && tokens[at - 1].is("the") && tokens[at].is("us who");
        if is_vitamin || is_country {
            tokens[at].text = tokens[at].key.to_uppercase();
        }
        at += 1;
    }
}

/// The full names that a text has given, by surname.
#[derive(Debug, Default)]
pub(crate) struct Surnames(HashMap<String, Option<String>>);

impl Surnames {
    /// The names of the speaker and in the title.
    pub fn of(setting: &Setting, language: Language) -> Self {
        let mut all = Self::default();
        // A title may give every word a capital, and then no name stands out.
        let title = setting.title.iter().filter(|title| words(title).any(|word| !word.is_capitalised()));
        let titled = title.flat_map(|title| entities(title, language));
        titled.chain(setting.speaker.as_deref().map(one_line)).for_each(|name| all.learn(&name));
        all
    }

    /// Notes a name. A surname that two people bear stands for neither.
    pub fn learn(&mut self, name: &str) {
        let own = untitled(name);
        let all: Vec<_> = words(own).collect();
        if let [first, .., last] = &all[..]
            && all.len() <= 4
            && first.is_capitalised()
            && last.is_capitalised()
            && !all.iter().any(|word| matches!(&*word.lower, "of" | "the"))
            && !own.contains(',')
        {
            let known = self.0.entry(last.lower.clone()).or_insert_with(|| Some(own.to_owned()));
            known.take_if(|known| !known.ends_with(own) && !own.ends_with(&**known));
        }
    }

    /// The full name for a surname, with or without a title, and any other name as it is.
    pub fn in_full<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(&untitled(name).to_lowercase()).and_then(Option::as_deref).unwrap_or(name)
    }
}

/// What follows the last title in a name.
fn untitled(name: &str) -> &str {
    let title = words(name).filter(|word| cues::TITLES.has(&word.lower)).last();
    name[title.map_or(0, |title| title.range.end)..].trim_start_matches(['.', ' '])
}
