//! JSON Schemas for tools, made from the descriptions that the HTTP API uses.
//!
//! They have no references and no nullable types, which some models' tool formats refuse. So a result leaves out
//! what is null.

use std::collections::HashMap;

use rmcp::model::JsonObject;
use serde_json::{Value, json};
use utoipa::ToSchema;

pub fn of<T: ToSchema>() -> JsonObject {
    let mut named = Vec::new();
    T::schemas(&mut named);
    let named = named.into_iter().map(|(name, schema)| (name, json!(schema))).collect();
    plain(&json!(T::schema()), &named)
}

fn plain(schema: &Value, named: &HashMap<String, Value>) -> JsonObject {
    let mut made = JsonObject::new();
    let is_null = |kind: &Value| kind == "null" || kind["type"] == "null";
    for (key, value) in schema.as_object().into_iter().flatten() {
        let inner = match (key.as_str(), value) {
            ("$ref", Value::String(target)) => target.rsplit('/').next().and_then(|name| named.get(name)),
            ("oneOf" | "anyOf", Value::Array(kinds)) if kinds.len() == 2 && kinds.iter().any(is_null) => {
                kinds.iter().find(|kind| !is_null(kind))
            }
            _ => None,
        };
        if let Some(inner) = inner {
            // A field's own description says more than that of its type.
            for (key, value) in plain(inner, named) {
                made.entry(key).or_insert(value);
            }
            continue;
        }
        let value = match (key.as_str(), value) {
            ("type", Value::Array(kinds)) => json!(kinds.iter().find(|kind| !is_null(kind))),
            ("items", Value::Object(_)) => plain(value, named).into(),
            ("properties", Value::Object(fields)) => {
                fields.iter().map(|(name, field)| (name.clone(), Value::from(plain(field, named)))).collect()
            }
            ("description", Value::String(text)) => text.replace('\n', " ").into(),
            // The widths of numbers are OpenAPI's own formats.
            ("format", format) if format != "date" => continue,
            _ => value.clone(),
        };
        made.insert(key.clone(), value);
    }
    made
}

pub fn leave_out_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(leave_out_nulls),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(leave_out_nulls);
        }
        _ => {}
    }
}
