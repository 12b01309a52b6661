//! Splits JSON Lines, or a JSON list, into records, so that a broken one spoils no other.

use std::{collections::BTreeMap, ops::Range};

use serde::de::IgnoredAny;
use serde_json::{Map, Value, value::RawValue};

/// One record of a JSON file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Whether it is an item of a list, where many may share a line.
    pub listed: bool,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Why it is not valid JSON, if it is not.
    pub fault: Option<String>,
}

/// The records of JSON Lines, of a list, of objects laid out over several lines, or of the one list of records
/// inside an object such as `{"rows": [...]}`. An object with one of `keys` is a record and never such a wrapper.
pub fn records(text: &str, keys: &[&str]) -> Vec<Record> {
    let within = wrapped_list(text, keys).unwrap_or(0..text.len());
    let text = &text[..within.end];
    let mut at = skip_gap(text, within.start);
    // A list on the first of many lines is one bad record of JSON Lines.
    let (first, others) = text[at..].split_once('\n').unwrap_or((&text[at..], ""));
    let mut listed = first.starts_with('[') && (others.trim().is_empty() || value_len(first).is_err());
    at += usize::from(listed);

    let (mut records, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        at = skip_gap(text, at);
        line += text[counted..at].matches('\n').count();
        counted = at;
        let rest = &text[at..];
        if rest.is_empty() {
            if listed && records.last().is_none_or(|last: &Record| last.fault.is_none()) {
                let fault = Some("the file ends before its list does".to_owned());
                records.push(Record { line, listed, range: at..at, fault });
            }
            return records;
        }
        if listed && rest.starts_with(']') {
            (listed, at) = (false, at + 1);
            continue;
        }
        let (len, fault) = match value_len(rest) {
            Ok(len) if listed || ends_record(&rest[len..]) => (len, None),
            _ => {
                let len = broken_len(text, at, listed);
                (len, Some(fault_in(&rest[..len])))
            }
        };
        records.push(Record { line, listed, range: at..at + len, fault });
        at += len;
    }
}

/// The text with `null` for the `NaN` and `Infinity` that Python writes for a missing or endless number.
pub fn without_nan(text: String) -> String {
    const WORDS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];
    if !WORDS.iter().any(|word| text.contains(word)) {
        return text;
    }
    let (mut mended, mut copied) = (String::with_capacity(text.len()), 0);
    let (mut quoted, mut escaped) = (false, false);
    for (at, c) in text.char_indices() {
        if !quoted
            && at >= copied
            && let Some(word) = WORDS.iter().find(|word| text[at..].starts_with(**word))
        {
            mended.extend([&text[copied..at], "null"]);
            copied = at + word.len();
        }
        quoted = c != '\n' && quoted != (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
    }
    mended + &text[copied..]
}

/// The field of that name, whatever its case or padding. The exact name wins.
pub fn field<'a>(object: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    object.get(name).or_else(|| {
        object.iter().find_map(|(key, value)| key.trim().eq_ignore_ascii_case(name).then_some(value))
    })
}

fn wrapped_list(text: &str, keys: &[&str]) -> Option<Range<usize>> {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    if object.keys().any(|key| keys.iter().any(|wanted| key.trim().eq_ignore_ascii_case(wanted))) {
        return None;
    }
    let alone = object.len() == 1;
    let mut lists = object.iter().filter_map(|(key, raw)| {
        let items = raw.get().strip_prefix('[')?.trim_start();
        let plural = keys.iter().any(|wanted| key.eq_ignore_ascii_case(&format!("{wanted}s")));
        (alone || plural || (items.starts_with('{') && key != "evidence")).then_some(raw.get())
    });
    let list = lists.next().filter(|_| lists.next().is_none())?;
    let start = list.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + list.len())
}

/// Skips white space, commas, comment lines and the fence around text copied from a chat.
fn skip_gap(text: &str, at: usize) -> usize {
    let mut rest = &text[at..];
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '\x1e'));
        if !["//", "#", "```"].iter().any(|mark| rest.starts_with(mark)) {
            return text.len() - rest.len();
        }
        rest = rest.split_once('\n').map_or("", |(_, after)| after);
    }
}

fn value_len(text: &str) -> Result<usize, ()> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().and_then(Result::ok).map(|_| values.byte_offset()).ok_or(())
}

fn ends_record(after: &str) -> bool {
    let after = after.trim_start_matches(|c: char| c == ',' || (c.is_whitespace() && c != '\n'));
    after.is_empty() || after.starts_with(['\n', '{'])
}

/// A broken record ends with its line. In a list, or laid out over several lines, it ends where its brackets
/// close or where the next record opens at the same indentation.
fn broken_len(text: &str, at: usize, listed: bool) -> usize {
    let rest = &text[at..];
    let first_line = rest.split('\n').next().unwrap_or(rest);
    if !listed && first_line.trim_end() != "{" {
        return first_line.len();
    }
    let indent = &text[text[..at].trim_end_matches([' ', '\t']).len()..at];
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    for (i, c) in rest.char_indices() {
        match c {
            '\n' if rest[i + 1..].strip_prefix(indent).is_some_and(|next| next.starts_with('{')) => return i,
            '\n' => (quoted, escaped) = (false, false),
            _ if escaped => escaped = false,
            '\\' => escaped = quoted,
            '"' => quoted = !quoted,
            _ if quoted => {}
            '{' | '[' => depth += 1,
            '}' | ']' if depth == 1 => return i + 1,
            ',' | ']' if depth == 0 && i > 0 => return i,
            '}' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    rest.len()
}

fn fault_in(record: &str) -> String {
    match serde_json::from_str::<IgnoredAny>(record) {
        Err(error) if error.is_eof() => "it is cut short".to_owned(),
        Err(error) if error.line() == 1 => error.to_string().replace(" at line 1 column", " at column"),
        Err(error) => format!("{error} of the record"),
        Ok(_) => "other text follows it".to_owned(),
    }
}
