//! Lists of set phrases, matched word by word.
//!
//! In the data files, a line or ` / ` ends a phrase. `a|b` is either word, `a?` may be missing, `@name` is any
//! word of the class defined by `@name = ...`, and `~3` is up to three words, none of them a negation.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use assize_record::Language;
use assize_text::is_negation;

use crate::{grammar::content_words, sections::section, talk::Vocabulary, token::Token};

const SHARED: &str = include_str!("../data/phrases.txt");
static ENGLISH: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("../data/phrases-en.txt"), Language::EN));
static ITALIAN: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("../data/phrases-it.txt"), Language::IT));

/// The phrases of one language. The data files say what each list is for.
pub(crate) struct Phrasebook {
    pub fillers: Phrases,
    pub interjections: Phrases,
    pub labels: Phrases,
    pub frames: Phrases,
    pub authorities: Phrases,
    pub queries: Phrases,
    pub requests: Phrases,
    pub denials: Phrases,
    pub rebuttals: Phrases,
    pub closers: Phrases,
    pub afterthoughts: Phrases,
    pub tags: Phrases,
    /// The people of someone's private life.
    pub relations: HashSet<&'static str>,
    pub vocabulary: Vocabulary,
}

impl Phrasebook {
    pub fn of(language: Language) -> &'static Self {
        language.pick(&ENGLISH, &ITALIAN)
    }

    fn new(source: &'static str, language: Language) -> Self {
        let list = |name| Phrases::new(source, name, language);
        let class = |names: &'static str| names.split(' ').flat_map(|name| expand(source, name)).collect();
        Self {
            fillers: list("filler"),
            interjections: list("interjection"),
            labels: list("label"),
            frames: list("frame"),
            authorities: list("authority"),
            queries: list("query"),
            requests: list("request"),
            denials: list("denial"),
            rebuttals: list("rebuttal"),
            closers: list("closer"),
            afterthoughts: list("afterthought"),
            tags: list("tag"),
            relations: class("@relation"),
            vocabulary: Vocabulary {
                speakers: class("@us"),
                telling: class("@says @telling"),
                messages: class("@message"),
                places: class("@place"),
                reactions: class("@wow @share @plea"),
                verdicts: class("@true"),
                neutral: class("@lately @everyone @neutral"),
            },
        }
    }
}

enum Part {
    Word { any_of: HashSet<&'static str>, optional: bool },
    Gap(usize),
}

pub(crate) struct Phrases {
    all: Vec<Vec<Part>>,
    /// The phrases that each word can open.
    by_first_word: HashMap<&'static str, Vec<usize>>,
    language: Language,
}

impl Phrases {
    fn new(source: &'static str, name: &str, language: Language) -> Self {
        let written = section(source, name).chain(section(SHARED, name)).flat_map(|line| line.split(" / "));
        let all: Vec<Vec<Part>> =
            written.map(|phrase| phrase.split(' ').map(|part| parse(source, part)).collect()).collect();
        let mut by_first_word: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, phrase) in all.iter().enumerate() {
            for part in phrase {
                let Part::Word { any_of, optional } = part else { break };
                any_of.iter().for_each(|word| by_first_word.entry(*word).or_default().push(index));
                if !optional {
                    break;
                }
            }
        }
        Self { all, by_first_word, language }
    }

    /// The lengths of all the phrases that open `tokens`, longest first.
    pub fn openings(&self, tokens: &[Token]) -> Vec<usize> {
        let mut lengths = Vec::new();
        for &index in
            tokens.first().and_then(|first| self.by_first_word.get(first.key.as_str())).into_iter().flatten()
        {
            self.walk(&self.all[index], tokens, 0, &mut lengths);
        }
        lengths.retain(|&length| length > 0 && (length == tokens.len() || !tokens[length - 1].is_tied()));
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        lengths
    }

    /// Whether `tokens` are one whole phrase.
    pub fn covers(&self, tokens: &[Token]) -> bool {
        self.openings(tokens).first() == Some(&tokens.len())
    }

    fn walk(&self, parts: &[Part], tokens: &[Token], at: usize, lengths: &mut Vec<usize>) {
        match parts.split_first() {
            None => lengths.push(at),
            Some((Part::Word { any_of, optional }, rest)) => {
                if tokens.get(at).is_some_and(|token| any_of.contains(token.key.as_str())) {
                    self.walk(rest, tokens, at + 1, lengths);
                }
                if *optional {
                    self.walk(rest, tokens, at, lengths);
                }
            }
            Some((Part::Gap(most), rest)) => {
                let fits = |i: &usize| match rest {
                    // An open end must not run on into a claim.
                    [] => {
                        !tokens[*i].is_number()
                            && (*i == 0 || !tokens[i - 1].pauses())
                            && content_words(&tokens[at..=*i], self.language) <= 4
                    }
                    _ => !is_negation(&tokens[*i].key, self.language),
                };
                for skipped in 0..=(at..tokens.len()).take(*most).take_while(fits).count() {
                    self.walk(rest, tokens, at + skipped, lengths);
                }
            }
        }
    }
}

fn parse(source: &'static str, part: &'static str) -> Part {
    match part.strip_prefix('~') {
        Some(most) => Part::Gap(most.parse().expect("a gap in the built-in phrases has a length")),
        None => Part::Word {
            any_of: part.trim_end_matches('?').split('|').flat_map(|word| expand(source, word)).collect(),
            optional: part.ends_with('?'),
        },
    }
}

fn expand(source: &'static str, word: &'static str) -> Vec<&'static str> {
    if !word.starts_with('@') {
        return vec![word];
    }
    let members: Vec<_> = source
        .lines()
        .filter_map(|line| line.strip_prefix(word)?.strip_prefix(" = "))
        .flat_map(|list| list.split(' '))
        .collect();
    assert!(!members.is_empty(), "the built-in phrases do not define {word}");
    members
}
