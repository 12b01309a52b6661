//! A finding's fields as a person reads them in a sheet.

use assize_documents::sheet::Cell;
use assize_text::{one_line, printable};
use serde_json::Value;

pub fn cell(name: &str, value: &Value) -> Cell {
    let text = match (name, value) {
        (_, Value::Null) => return Cell::Empty,
        (_, Value::Bool(truth)) => return Cell::Bool(*truth),
        (_, Value::Number(number)) => return number.as_f64().map_or(Cell::Empty, |n| Cell::Number(short(n))),
        ("exhibits", Value::Array(exhibits)) => exhibits.iter().map(exhibit).collect::<Vec<_>>().join("\n\n"),
        (_, Value::Array(items)) => items.iter().map(message).collect::<Vec<_>>().join("\n"),
        _ => message(value),
    };
    Cell::Text(printable(&text))
}

/// `E1 (refutes): “Quotation.” Title, address`
fn exhibit(exhibit: &Value) -> String {
    let part = |pointer| exhibit.pointer(pointer)?.as_str().map(one_line).filter(|text| !text.is_empty());
    let Some(quote) = part("/quote") else { return message(exhibit) };
    let label = match (part("/id"), part("/stance")) {
        (Some(id), Some(stance)) => format!("{id} ({stance}): "),
        (Some(either), None) | (None, Some(either)) => format!("{either}: "),
        (None, None) => String::new(),
    };
    let url = part("/source/url");
    let title =
        part("/source/title").or_else(|| part("/source/id")).filter(|title| Some(title) != url.as_ref());
    let source = title.into_iter().chain(url).collect::<Vec<_>>().join(", ");
    format!("{label}“{quote}” {source}").trim_end().to_owned()
}

/// The words of a string, a warning or an error.
fn message(value: &Value) -> String {
    let words = value.get("message").or_else(|| value.get("error_message")).unwrap_or(value);
    words.as_str().map_or_else(|| words.to_string(), str::to_owned)
}

/// A single-precision 0.93 that was widened would show as 0.9300000071525574.
fn short(number: f64) -> f64 {
    let narrow = number as f32;
    let widened = f64::from(narrow) == number && number.fract() != 0.0;
    if widened { narrow.to_string().parse().unwrap_or(number) } else { number }
}
