//! A row's own evidence. An error completes "The evidence in row 3 ...".

use assize_documents::Text;
use serde_json::Value;

const EXAMPLE: &str = r#"Write it as [{"text": "...", "url": "...", "title": "..."}]"#;

/// A cell holds JSON, or plain text as one document. An empty one is no evidence field at all.
pub fn from_cell(cell: &str) -> Result<Option<Vec<Text>>, String> {
    let cell = cell.trim();
    // Prose may open with a bracket too, as in "[1] Smith found ...".
    let opens = |bracket, next: &[char]| {
        cell.strip_prefix(bracket).is_some_and(|rest| rest.trim_start().starts_with(next))
    };
    if cell.is_empty() {
        Ok(None)
    } else if opens('[', &['{', '"', '\'', '“', ']']) || opens('{', &['"', '\'', '“', '}']) {
        from_json_text(cell)
    } else if (cell.starts_with("http://") || cell.starts_with("https://"))
        && !cell.contains(char::is_whitespace)
    {
        Err("is only an address, and a row's evidence is not fetched. Put the page's text there".into())
    } else {
        Ok(Some(vec![plain(cell)]))
    }
}

/// A list of documents, or one document alone. `null` is no evidence field at all.
pub fn from_json_text(json: &str) -> Result<Option<Vec<Text>>, String> {
    let items = match serde_json::from_str(json) {
        Err(error) => return Err(format!("is not valid JSON ({error}). {EXAMPLE}")),
        Ok(Value::Null) => return Ok(None),
        Ok(Value::String(text)) => return from_cell(&text),
        Ok(Value::Array(items)) => items,
        Ok(object @ Value::Object(_)) => vec![object],
        Ok(_) => return Err(format!("is not a list of documents. {EXAMPLE}")),
    };
    let document = |(item, number): (&Value, usize)| match item {
        Value::String(text) if !text.trim().is_empty() => Ok(plain(text)),
        _ => Text::from_json(item)
            .map_err(|fault| format!("cannot be used: its item {number} {fault}. {EXAMPLE}")),
    };
    items.iter().zip(1..).map(document).collect::<Result<_, _>>().map(Some)
}

fn plain(text: &str) -> Text {
    Text { text: text.to_owned(), ..Text::default() }
}
