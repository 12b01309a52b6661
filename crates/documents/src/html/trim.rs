//! Lines that sit among an article's paragraphs and are known by their words to be no part of it.

use std::sync::LazyLock;

use assize_text::pattern;
use regex::Regex;

use super::{
    metadata::{is_dateline, signed},
    outline::Block,
    wall,
};

/// A longer block is a paragraph, whatever its first words.
const MAX_LINE: usize = 250;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^(?:(?:advert(?:isement)?|sponsored|pubblicità|share(?: this.{0,12})?|condividi|(?:[0-9]+ )?comments?|\
         (?:story|article) continues.{0,30}|continue reading.{0,20})[^a-z]*$|\
         (?:read (?:more|also|next)|also read|see also|related(?: [a-z]+)?|more|watch|leggi anche|tags?|\
         (?:photo|image|foto)(?: credit)?) ?[:|])",
    )
});
static SIGN_OFF: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "©|all rights reserved|riproduzione riservata|our newsletter|follow (?:us|him|her|me) (?:on|at|@)|\
         (?:can|may) be reached at|^(?:subscribe to|sign up (?:for|to)|click here|share this|like us|seguici|iscriviti)|\
         ^(?:follow|reach|contact|email) .*(?:twitter|facebook|instagram|@)|^[(]?(?:additional )?reporting by",
    )
});

/// The blocks without labels, the byline above them and the appeals below. A lone block always stays.
pub(super) fn trimmed<'a>(blocks: &[&'a Block]) -> Vec<&'a Block> {
    let says = |block: &Block, words: &Regex| {
        block.text.len() <= MAX_LINE && words.is_match(&block.text.to_lowercase())
    };
    let is_byline = |text: &str| is_dateline(text) || (text.len() <= MAX_LINE / 2 && signed(text).is_some());
    let mut rest = blocks;
    while let [first, after @ ..] = rest
        && !after.is_empty()
        && (is_byline(&first.text) || says(first, &LABEL) || wall::is_notice(&first.text))
    {
        rest = after;
    }
    while let [before @ .., last] = rest
        && !before.is_empty()
        && ((last.heading.is_some() && before.len() > 2)
            || says(last, &SIGN_OFF)
            || says(last, &LABEL)
            || wall::is_notice(&last.text))
    {
        rest = before;
    }
    rest.iter().copied().filter(|block| rest.len() == 1 || !says(block, &LABEL)).collect()
}
