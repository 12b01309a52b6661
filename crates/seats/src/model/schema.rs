//! The few shapes of which every reply's schema is built.

use assize_chat::Schema;
use assize_record::Exhibit;
use serde_json::{Map, Value, json};

/// Properties are written in the order given, so reasons come before conclusions.
pub(super) fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    let names: Vec<&str> = properties.iter().map(|(name, _)| *name).collect();
    let shapes: Map<String, Value> =
        properties.iter().map(|(name, shape)| ((*name).to_owned(), shape.clone())).collect();
    json!({"type": "object", "properties": shapes, "required": names, "additionalProperties": false})
}

pub(super) fn schema<const N: usize>(name: &'static str, properties: [(&str, Value); N]) -> Schema {
    Schema { name, value: object(properties) }
}

pub(super) fn text(max_chars: usize) -> Value {
    json!({"type": "string", "maxLength": max_chars})
}

pub(super) fn list(item: Value, max_items: usize) -> Value {
    json!({"type": "array", "items": item, "maxItems": max_items})
}

pub(super) fn up_to(maximum: usize) -> Value {
    json!({"type": "integer", "minimum": 0, "maximum": maximum})
}

pub(super) fn one_of(names: impl IntoIterator<Item = impl ToString>) -> Value {
    json!({"type": "string", "enum": names.into_iter().map(|name| name.to_string()).collect::<Vec<_>>()})
}

pub(super) fn exhibit_id(exhibits: &[Exhibit]) -> Value {
    one_of(exhibits.iter().map(|exhibit| exhibit.id.to_string()).chain(["none".to_owned()]))
}
