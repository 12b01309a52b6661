//! Outside text made safe and short enough to show.

use unicode_segmentation::UnicodeSegmentation;

/// The text without anything that could drive a terminal: escape sequences, controls and bidi overrides.
///
/// Line breaks stay, and a tab becomes a space.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\n' | '\u{2028}' | '\u{2029}' => shown.push('\n'),
            '\r' if chars.as_str().starts_with('\n') => {}
            '\t' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' => shown.push(' '),
            '\u{1b}' => chars = after_escape(chars.as_str()).chars(),
            '\u{9b}' => chars = after_parameters(chars.as_str()).chars(),
            '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{61c}'
            | '\u{feff}' => {}
            _ if c.is_control() => {}
            _ => shown.push(c),
        }
    }
    shown
}

fn after_escape(rest: &str) -> &str {
    if let Some(parameters) = rest.strip_prefix('[') {
        return after_parameters(parameters);
    }
    if let Some(command) = rest.strip_prefix([']', 'P', 'X', '^', '_']) {
        // The command runs to its terminator, itself a control. One without is kept, as harmless text.
        let end = command.find(char::is_control).filter(|&end| !command[end..].starts_with('\n'));
        return &command[end.unwrap_or(0)..];
    }
    let rest = rest.trim_start_matches(|c| ('!'..='/').contains(&c));
    rest.strip_prefix(|c| ('0'..='~').contains(&c)).unwrap_or(rest)
}

fn after_parameters(rest: &str) -> &str {
    let rest = rest.trim_start_matches(|c| (' '..='?').contains(&c));
    rest.strip_prefix(|c| ('@'..='~').contains(&c)).unwrap_or(rest)
}

/// The printable text, trimmed, with each run of white space as one space.
pub fn one_line(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// At most `max_chars` characters, counting the "…" that marks a cut.
///
/// The cut falls at a word's end where that keeps at least half, and never inside a grapheme.
pub fn clip(text: &str, max_chars: usize) -> String {
    if text.chars().nth(max_chars).is_none() {
        return text.to_owned();
    }
    let Some(room) = max_chars.checked_sub(1) else { return String::new() };
    let limit = text.char_indices().nth(room).map_or(text.len(), |(at, _)| at);
    let (mut end, mut word_end) = (0, 0);
    for (at, grapheme) in text.grapheme_indices(true).take_while(|&(at, _)| at <= limit) {
        end = at;
        if grapheme.starts_with(char::is_whitespace) {
            word_end = at;
        }
    }
    let kept = &text[..if word_end * 2 >= end { word_end } else { end }];
    format!("{}…", kept.trim_end().trim_end_matches([',', ';', ':']))
}
