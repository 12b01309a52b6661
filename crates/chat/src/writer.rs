//! A language model that works outside a case, and the way in which outside text is put before any model.

use std::time::Duration;

use assize_text::one_line;

use crate::{Chat, ModelRef};

/// One model, with the user's limits on it.
#[derive(Debug, Clone)]
pub struct Writer {
    /// The way to it.
    pub chat: Chat,
    /// Which one.
    pub model: ModelRef,
    /// Whether local wording stands in when it fails.
    pub fallback: bool,
    /// The most tokens that one job may read and write.
    pub max_tokens: u64,
    /// The longest that one job may take.
    pub max_time: Duration,
}

/// Outside text as data. No word is dropped, but nothing in it can open or close a tag.
pub fn fenced(text: &str) -> String {
    let line = one_line(text);
    let mut safe = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let opens_tag = c == '<'
            && line[at + 1..]
                .trim_start()
                .starts_with(|next: char| next.is_alphabetic() || "/|!?".contains(next));
        safe.push(if opens_tag { '‹' } else { c });
    }
    format!("<data>{safe}</data>")
}
