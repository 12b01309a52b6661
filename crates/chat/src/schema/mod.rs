//! JSON Schemas: what each server is told of one, and how an answer is held against it.

mod reduce;
mod validate;

pub(crate) use reduce::Dialect;
use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};

use crate::estimate_tokens;

/// How many brackets are tried as the start of the JSON, which bounds the work on a long, broken answer.
const MAX_STARTS: usize = 64;

/// The shape that an answer must have.
#[derive(Debug, Clone, PartialEq)]
pub struct Schema {
    /// Up to 64 letters, digits, `_` and `-`.
    pub name: &'static str,
    /// A JSON Schema with an object at its root, and no recursion.
    pub value: Value,
}

impl Schema {
    /// About how many tokens the schema adds to a prompt.
    pub fn prompt_tokens(&self) -> usize {
        estimate_tokens(&self.description())
    }

    pub(crate) fn description(&self) -> String {
        format!(
            "Answer with one JSON object and nothing else. It must match this JSON Schema:\n{}",
            self.value
        )
    }

    pub(crate) fn reduced(&self, dialect: Dialect) -> Value {
        reduce::reduce(&self.value, dialect)
    }

    /// Finds the answer's JSON, whatever fences or words surround it, or says what is wrong.
    pub(crate) fn read<T: DeserializeOwned>(&self, text: &str) -> Result<T, String> {
        let (mut found, mut problem, mut rest) = (None, None, text);
        for _ in 0..MAX_STARTS {
            let Some(start) = rest.find('{') else { break };
            let mut values = Deserializer::from_str(&rest[start..]).into_iter::<Value>();
            let mut length = 1;
            match values.next() {
                Some(Ok(value)) => {
                    length = values.byte_offset();
                    match validate::check(&value, &self.value) {
                        // One of them may be quoted from a source, and there is no telling which.
                        Ok(()) if found.as_ref().is_some_and(|first| *first != value) => {
                            return Err("it holds several different JSON objects".to_owned());
                        }
                        Ok(()) => found = Some(value),
                        Err(miss) => _ = problem.get_or_insert(miss),
                    }
                }
                Some(Err(error)) => _ = problem.get_or_insert(format!("it is not valid JSON: {error}")),
                None => {}
            }
            rest = &rest[start + length..];
        }
        let value = found.ok_or_else(|| problem.unwrap_or_else(|| "it holds no JSON object".to_owned()))?;
        serde_json::from_value(value).map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn json_is_found_among_fences_and_words_unless_it_is_ambiguous() {
        let schema = Schema { name: "a", value: json!({"type": "object", "required": ["a"]}) };
        for text in
            [r#"{"a":"}"}"#, "```json\n{\"a\": \"}\"}\n```", r#"È {so} [E1] {"b":1}: {"a":"}"}. Done {"#]
        {
            assert_eq!(schema.read::<Value>(text), Ok(json!({"a": "}"})), "{text}");
        }
        for text in ["", "no", r#"{"a": 1"#, r#"{"b": {"a": 1}}"#, r#"The page says {"a":1} but {"a":2}"#] {
            assert!(schema.read::<Value>(text).is_err(), "{text}");
        }
    }
}
