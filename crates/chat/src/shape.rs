//! The few shapes of which every reply's schema is built.

use serde_json::{Map, Value, json};

use crate::Schema;

/// Properties are written in the order given, so reasons come before conclusions.
pub fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    let names: Vec<&str> = properties.iter().map(|(name, _)| *name).collect();
    let shapes: Map<String, Value> =
        properties.iter().map(|(name, shape)| ((*name).to_owned(), shape.clone())).collect();
    json!({"type": "object", "properties": shapes, "required": names, "additionalProperties": false})
}

/// A named schema with these properties.
pub fn schema<const N: usize>(name: &'static str, properties: [(&str, Value); N]) -> Schema {
    Schema { name, value: object(properties) }
}

/// A string.
pub fn text(max_chars: usize) -> Value {
    json!({"type": "string", "maxLength": max_chars})
}

/// An array.
pub fn list(item: Value, max_items: usize) -> Value {
    json!({"type": "array", "items": item, "maxItems": max_items})
}

/// A whole number from 0.
pub fn up_to(maximum: usize) -> Value {
    json!({"type": "integer", "minimum": 0, "maximum": maximum})
}

/// One of these names.
pub fn one_of(names: impl IntoIterator<Item = impl ToString>) -> Value {
    json!({"type": "string", "enum": names.into_iter().map(|name| name.to_string()).collect::<Vec<_>>()})
}
