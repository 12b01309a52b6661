//! A file's documents: one for most kinds of file, one for each record of JSON.

use assize_record::{Error, Language, Medium, Picture, Result, Review, Warning};
use jiff::civil::Date;
use serde_json::Value;

use crate::{json, parse_date};

/// The names under which a record holds its text, best first.
const TEXT_KEYS: &[&str] = &["text", "content", "contents", "body"];

/// Past this many warnings of one kind, a file gets a count of the others.
const MAX_WARNINGS: usize = 20;

/// A document's text, with what its file says about it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text {
    /// The id that its owner gave it.
    pub id: Option<String>,
    /// Its title.
    pub title: Option<String>,
    /// Its words.
    pub text: String,
    /// Where a reader can open it.
    pub url: Option<String>,
    /// When it was published.
    pub date: Option<Date>,
    /// Who wrote it.
    pub author: Option<String>,
    /// Who published it.
    pub publisher: Option<String>,
    /// The language that its file declares.
    pub language: Option<Language>,
    /// What it was read from.
    pub medium: Medium,
    /// The fact-checks that it declares itself to be. Their statements are no part of `text`.
    pub reviews: Vec<Review>,
    /// When and by whom each part of a recording's text was spoken, in order.
    pub cues: Vec<assize_record::Cue>,
    /// The image that it was read from. Only then may `text` be empty.
    pub picture: Option<Picture>,
}

/// The documents of one file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Texts {
    /// In the file's order; never none.
    pub texts: Vec<Text>,
    /// Records that were skipped, and dates that could not be read.
    pub warnings: Vec<Warning>,
}

impl Text {
    /// Reads `{id?, title?, text, url?, date?}`, with keys in any case. The error completes "It ...".
    pub fn from_json(value: &Value) -> Result<Self, String> {
        let object = value.as_object().ok_or("is not an object such as {\"text\": \"...\"}")?;
        let words = |value: &Value| value.as_str().map(|text| text.replace("\r\n", "\n"));
        let text = match TEXT_KEYS.iter().find_map(|key| json::field(object, key)) {
            None if object.is_empty() => return Err("has no `text` field".into()),
            None => {
                let keys: Vec<_> = object.keys().take(12).map(String::as_str).collect();
                return Err(format!("has no `text` field, only {}", keys.join(", ")));
            }
            Some(Value::Null) => Some(String::new()),
            Some(Value::Array(parts)) => {
                parts.iter().map(words).collect::<Option<Vec<_>>>().map(|p| p.join(" "))
            }
            Some(other) => words(other),
        };
        let text = text.ok_or("has a `text` that is not a string")?;
        if text.trim().is_empty() {
            return Err("has an empty `text`".into());
        }
        let label = |names: &[&str]| names.iter().find_map(|name| scalar(json::field(object, name)?));
        Ok(Self {
            id: label(&["id", "_id", "doc_id"]),
            title: label(&["title"]),
            text,
            url: label(&["url"]),
            date: label(&["date"]).and_then(|date| parse_date(&date)),
            ..Self::default()
        })
    }
}

impl From<Text> for Texts {
    fn from(text: Text) -> Self {
        Self { texts: vec![text], warnings: Vec::new() }
    }
}

pub(crate) fn opens_with_record(source: &str) -> bool {
    source.trim_start().starts_with(['{', '['])
        && json::records(source, TEXT_KEYS).iter().take(5).any(|record| {
            serde_json::from_str(&source[record.range.clone()])
                .is_ok_and(|value| Text::from_json(&value).is_ok())
        })
}

pub(crate) fn records(source: &str, name: &str) -> Result<Texts> {
    let (mut texts, mut skipped, mut undated) = (Vec::new(), Vec::new(), Vec::new());
    for (index, record) in json::records(source, TEXT_KEYS).into_iter().enumerate() {
        let place = match record.listed {
            true => format!("Item {} of {name}", index + 1),
            false => format!("Line {} of {name}", record.line),
        };
        let value = match record.fault {
            Some(fault) => Err(fault),
            None => serde_json::from_str::<Value>(&source[record.range]).map_err(|error| error.to_string()),
        };
        let value = value.map_err(|fault| format!("is not valid JSON ({fault})"));
        match value.and_then(|value| Ok((Text::from_json(&value)?, value))) {
            Ok((text, value)) => {
                let written = value.as_object().and_then(|object| scalar(json::field(object, "date")?));
                if let (None, Some(date)) = (text.date, written) {
                    let date: String = date.chars().take(40).collect();
                    undated.push(format!("{place} has the unclear date {date:?}"));
                }
                texts.push(text);
            }
            Err(fault) => skipped.push(format!("{place} {fault}")),
        }
    }
    if texts.is_empty() {
        let cause = skipped.first().map(|first| format!(" {first}.")).unwrap_or_default();
        return Err(Error::validation(format!(
            "{name} holds no document.{cause} Give one object a line, such as {{\"title\": \"...\", \"text\": \"...\"}}."
        )));
    }
    let mut warnings = warn("RECORD_SKIPPED", &skipped, "so it was skipped", name);
    warnings.extend(warn(
        "DATE_UNCLEAR",
        &undated,
        "so it counts as undated; write dates as 2024-03-25",
        name,
    ));
    Ok(Texts { texts, warnings })
}

fn warn(code: &str, causes: &[String], effect: &str, name: &str) -> Vec<Warning> {
    let each = causes.iter().take(MAX_WARNINGS).map(|cause| format!("{cause}, {effect}."));
    let others = causes.len().saturating_sub(MAX_WARNINGS);
    let rest =
        (others > 0).then(|| format!("Each of {others} more records of {name} has such a fault, {effect}."));
    each.chain(rest).map(|message| Warning::new(code, message)).collect()
}

/// A string or a number as text. Spreadsheet exports write the id 7 as `7.0`.
fn scalar(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        _ => return None,
    };
    (!text.is_empty()).then_some(text)
}
