//! Reducing a schema to the keywords that a server takes. What is left out is told in the description.

use serde_json::{Map, Value, json};

/// llama.cpp's grammars, which Ollama uses too, refuse to repeat an element this often.
const MAX_REPETITIONS: u64 = 2000;

/// What a server does with a schema.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// Takes structure and no bounds: the strict modes of OpenAI and Anthropic.
    Portable,
    /// Takes bounds on numbers and lists too.
    Gemini,
    /// Compiles a grammar, in which bounds keep a small model from running on.
    Grammar,
}

impl Dialect {
    fn takes(self, keyword: &str, value: &Value) -> bool {
        match (self, keyword) {
            (_, "type" | "enum" | "description" | "$ref") => true,
            (Self::Grammar, "maxLength" | "maxItems") => {
                value.as_u64().is_some_and(|most| most < MAX_REPETITIONS)
            }
            (Self::Grammar, "minLength")
            | (Self::Grammar | Self::Gemini, "minItems" | "minimum" | "maximum") => true,
            (Self::Gemini, "maxItems") => true,
            _ => false,
        }
    }
}

pub(super) fn reduce(schema: &Value, dialect: Dialect) -> Value {
    let Some(keywords) = schema.as_object() else { return schema.clone() };
    if let Some(target) = keywords.get("$ref") {
        return json!({"$ref": target});
    }
    let (mut reduced, mut told) = (Map::new(), Vec::new());
    for (keyword, value) in keywords {
        let (keyword, value) = match (keyword.as_str(), value) {
            ("$schema" | "$id" | "title" | "required" | "additionalProperties", _) => continue,
            (keyword @ ("properties" | "$defs"), Value::Object(named)) => {
                (keyword, named.iter().map(|(name, inner)| (name, reduce(inner, dialect))).collect())
            }
            ("anyOf" | "oneOf", Value::Array(choices)) => {
                ("anyOf", choices.iter().map(|inner| reduce(inner, dialect)).collect())
            }
            ("items", _) => ("items", reduce(value, dialect)),
            ("const", _) => ("enum", json!([value])),
            (keyword, _) if dialect.takes(keyword, value) => (keyword, value.clone()),
            _ => {
                told.push(format!("{keyword}: {value}"));
                continue;
            }
        };
        reduced.insert(keyword.to_owned(), value);
    }
    // Strict modes want every property required, and no others allowed.
    if let Some(properties) = schema["properties"].as_object() {
        reduced.insert("required".into(), properties.keys().map(String::as_str).collect());
        reduced.insert("additionalProperties".into(), false.into());
    }
    if !told.is_empty() {
        let description =
            format!("{} ({})", schema["description"].as_str().unwrap_or_default(), told.join(", "));
        reduced.insert("description".into(), description.trim_start().into());
    }
    reduced.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_keeps_what_its_servers_take() {
        let list = json!({"type": "array", "maxItems": 2, "items": {"type": "string", "maxLength": 9}});
        let schema = json!({"properties": {"title": list, "b": {"oneOf": [{"const": 1}, {"$ref": "#/x", "title": "t"}]}}});
        let told = json!({"type": "string", "description": "(maxLength: 9)"});
        for (dialect, expected) in [
            (Dialect::Grammar, list.clone()),
            (Dialect::Gemini, json!({"type": "array", "maxItems": 2, "items": told})),
            (Dialect::Portable, json!({"type": "array", "description": "(maxItems: 2)", "items": told})),
        ] {
            let properties = json!({"title": expected, "b": {"anyOf": [{"enum": [1]}, {"$ref": "#/x"}]}});
            let whole =
                json!({"properties": properties, "required": ["title", "b"], "additionalProperties": false});
            assert_eq!(reduce(&schema, dialect), whole);
        }
    }
}
