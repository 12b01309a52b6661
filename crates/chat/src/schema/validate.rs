//! Checking an answer against its schema, since not every server does.
//!
//! It is more lenient than the standard on purpose: an extra property or an over-long string or list is no miss,
//! because the caller can drop the excess for less than a repair costs.

use serde_json::Value;

/// Stops a schema that refers to itself.
const MAX_DEPTH: usize = 64;

/// The first miss, in words that a model can act on.
pub(super) fn check(value: &Value, schema: &Value) -> Result<(), String> {
    Place { root: schema, path: "$".to_owned(), depth: 0 }.check(value, schema)
}

struct Place<'a> {
    root: &'a Value,
    path: String,
    depth: usize,
}

impl Place<'_> {
    fn below(&self, step: &str) -> Self {
        Self { root: self.root, path: format!("{}{step}", self.path), depth: self.depth + 1 }
    }

    fn check(&self, value: &Value, schema: &Value) -> Result<(), String> {
        if let Some(target) = schema["$ref"].as_str() {
            let inner = self.root.pointer(target.trim_start_matches('#')).filter(|_| self.depth < MAX_DEPTH);
            return self
                .below("")
                .check(value, inner.ok_or_else(|| format!("the schema's {target} leads nowhere"))?);
        }
        if let Some(rule) = broken_rule(value, schema) {
            return Err(format!("{} must {rule}", self.path));
        }
        if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            let misses: Vec<String> =
                choices.iter().filter_map(|choice| self.check(value, choice).err()).collect();
            if misses.len() == choices.len() {
                return Err(misses.join(", or "));
            }
        }
        match value {
            Value::Object(fields) => fields
                .iter()
                .filter_map(|(name, field)| Some((name, field, schema["properties"].get(name)?)))
                .try_for_each(|(name, field, inner)| self.below(&format!(".{name}")).check(field, inner)),
            Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
                self.below(&format!("[{index}]")).check(item, &schema["items"])
            }),
            _ => Ok(()),
        }
    }
}

/// The rule that the value itself breaks, whatever it contains.
fn broken_rule(value: &Value, schema: &Value) -> Option<String> {
    let below = |keyword: &str, number: f64| schema[keyword].as_f64().is_some_and(|least| number < least);
    let rule = |keyword: &str, bound: &Value| {
        let broken = match (keyword, value) {
            ("type", _) => !has_type(value, bound),
            ("enum", _) => !bound.as_array()?.contains(value),
            ("const", _) => value != bound,
            ("minimum", _) => below(keyword, value.as_f64()?),
            ("maximum", _) => value.as_f64()? > bound.as_f64()?,
            ("minLength", Value::String(text)) => below(keyword, text.chars().count() as f64),
            ("minItems", Value::Array(items)) => below(keyword, items.len() as f64),
            ("required", Value::Object(fields)) => {
                let missing = bound
                    .as_array()?
                    .iter()
                    .filter_map(Value::as_str)
                    .find(|name| !fields.contains_key(*name));
                return missing.map(|name| format!("have the property \"{name}\""));
            }
            _ => false,
        };
        broken.then(|| format!("match \"{keyword}\": {bound}"))
    };
    schema.as_object()?.iter().find_map(|(keyword, bound)| rule(keyword, bound))
}

fn has_type(value: &Value, wanted: &Value) -> bool {
    match wanted.as_str() {
        Some("object") => value.is_object(),
        Some("array") => value.is_array(),
        Some("string") => value.is_string(),
        Some("number") => value.is_number(),
        Some("integer") => value.is_i64() || value.is_u64(),
        Some("boolean") => value.is_boolean(),
        Some("null") => value.is_null(),
        _ => wanted.as_array().is_some_and(|types| types.iter().any(|wanted| has_type(value, wanted))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn misses_are_named_and_excess_is_let_through() {
        let schema = json!({
            "$defs": {"id": {"type": "string", "minLength": 2, "maxLength": 3}},
            "required": ["vote"],
            "properties": {
                "vote": {"enum": ["yes", "no"]},
                "sure": {"type": ["integer", "null"], "minimum": 0, "maximum": 100},
                "ids": {"minItems": 1, "maxItems": 1, "items": {"anyOf": [{"$ref": "#/$defs/id"}, {"const": 0}]}},
                "self": {"$ref": "#/properties/self"},
            },
        });
        assert_eq!(
            check(&json!({"vote": "no", "sure": null, "ids": ["E1", "E1000", 0], "more": 1}), &schema),
            Ok(())
        );
        for (value, miss) in [
            (json!({}), r#"$ must have the property "vote""#),
            (json!({"vote": "maybe"}), r#"$.vote must match "enum": ["yes","no"]"#),
            (json!({"vote": "no", "sure": 101}), r#"$.sure must match "maximum": 100"#),
            (json!({"vote": "no", "sure": -1}), r#"$.sure must match "minimum": 0"#),
            (json!({"vote": "no", "sure": "9"}), r#"$.sure must match "type""#),
            (json!({"vote": "no", "ids": []}), r#"$.ids must match "minItems": 1"#),
            (json!({"vote": "no", "ids": ["è"]}), r#"$.ids[0] must match "minLength": 2, or"#),
            (json!({"vote": "no", "self": 1}), "the schema's"),
        ] {
            assert!(check(&value, &schema).is_err_and(|found| found.starts_with(miss)), "{value}");
        }
    }
}
