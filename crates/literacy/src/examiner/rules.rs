//! The patterns of each language, read from `data/` when first needed.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, LazyLock},
};

use assize_record::Language;

use super::{
    pattern::{Choice, Classes, Step, sequence},
    token::Token,
};

macro_rules! rules_of {
    ($language:literal: $($file:literal)*) => {
        LazyLock::new(|| Rules::parse(&[$(include_str!(concat!("../../data/", $language, "/", $file, ".txt"))),*]))
    };
}

static ENGLISH: LazyLock<Rules> =
    rules_of!("en": "voice" "sources" "tone" "reasoning" "scams" "health" "themes");
static ITALIAN: LazyLock<Rules> =
    rules_of!("it": "voice" "sources" "tone" "reasoning" "scams" "health" "themes");
/// Parties and politicians, in any language.
pub static PARTIES: LazyLock<Rules> =
    LazyLock::new(|| Rules::parse(&[include_str!("../../data/parties.txt")]));

/// Named sections of patterns.
pub struct Rules(HashMap<&'static str, Choice>);

impl Rules {
    pub fn of(language: Language) -> &'static Self {
        language.pick(&ENGLISH, &ITALIAN)
    }

    fn parse(files: &[&'static str]) -> Self {
        let mut classes = Classes::new();
        let mut sections: Vec<(&str, Vec<Vec<Step>>)> = Vec::new();
        let is_entry = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
        let mut lines = files.iter().flat_map(|file| file.lines()).filter(is_entry).peekable();
        while let Some(line) = lines.next() {
            if let Some(name) = line.strip_prefix('[') {
                sections.push((name.trim_end_matches(']'), Vec::new()));
                continue;
            }
            let mut items: Vec<&str> = line.split_whitespace().collect();
            while let Some(more) = lines.next_if(|next| next.starts_with(' ')) {
                items.extend(more.split_whitespace());
            }
            let listed = |items: &[&str]| items.iter().map(|item| sequence(item, &classes)).collect();
            let patterns: Vec<Vec<Step>> = match items[..] {
                [name, "=", ref items @ ..] => {
                    let class = Arc::new(Choice::new(listed(items)));
                    classes.insert(name.trim_start_matches('@'), class);
                    continue;
                }
                ["=", ref items @ ..] => listed(items),
                _ => vec![items.iter().map(|step| Step::parse(step, &classes)).collect()],
            };
            sections.last_mut().expect("a pattern stands in a section").1.extend(patterns);
        }
        Self(sections.into_iter().map(|(name, patterns)| (name, Choice::new(patterns))).collect())
    }

    /// The tokens that the patterns of a section match.
    ///
    /// # Panics
    /// If there is no such section.
    pub fn find(&self, section: &str, tokens: &[Token]) -> Vec<Range<usize>> {
        self.0.get(section).unwrap_or_else(|| panic!("no section [{section}]")).matches(tokens)
    }

    pub fn has_section(&self, section: &str) -> bool {
        self.0.contains_key(section)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examiner::token::tokens;

    #[test]
    fn both_languages_have_the_same_sections() {
        let names = |rules: &Rules| {
            let optional = |name: &&str| name.starts_with("not ") || name.starts_with("weak ");
            rules.0.keys().copied().filter(|name| !optional(name)).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(names(&ENGLISH), names(&ITALIAN));
    }

    #[test]
    fn each_piece_of_syntax_matches_what_it_should() {
        for (rules, text, expected) in [
            (
                "[s]\nred|dark_blue/green ?big car*",
                "A dark green cart, a red big car.",
                "dark green cart|red big car",
            ),
            ("@c = one two\n three\n[s]\n= @c_NUM *ing", "Three 4 sing going", "Three 4|going"),
            ("[s]\ncats ~2 purr", "Cats do not purr, but cats often purr.", "cats often purr"),
            ("[s]\ncats ~~2 purr", "Cats do not purr.", "Cats do not purr"),
            ("[s]\nask ~1 now", "Then ask Ada Mary King now, or ask a friend now.", "ask Ada Mary King now"),
            ("[s]\n^ stop $", "Never stop, stop, stop it.", "stop"),
            ("[s]\n<!no way !out\n<a b >c", "No way, way out, Way in, a b d, a B c", "Way|B"),
            ("[s]\ndon't perché NUM percent", "DONT perche' 5%", "DONT perche' 5%"),
        ] {
            let tokens = tokens(text, 0..text.len(), &[], Language::EN);
            let found = Rules::parse(&[rules]).find("s", &tokens);
            let words =
                |hit: &Range<usize>| &text[tokens[hit.start].range.start..tokens[hit.end - 1].range.end];
            assert_eq!(found.iter().map(words).collect::<Vec<_>>().join("|"), expected, "{rules}");
        }
    }
}
