//! A saved file's bytes as JSON.

use std::{collections::HashSet, fmt};

use assize_record::{Error, Result};
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

pub struct Parsed {
    pub value: Value,
    /// A field that stands twice in one object. Readers differ on which of the two counts.
    pub doubled: Option<String>,
}

pub fn refusal(cause: &str) -> Error {
    Error::validation(format!("{cause}; write one with `assize check … --save FILE`"))
}

/// Reads UTF-8, or the UTF-16 that a Windows shell writes.
pub fn parse(bytes: &[u8]) -> Result<Parsed> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.trim_start().chars().next() {
        None => return Err(refusal("it is empty, and no case file")),
        Some('{') if malformed => {
            return Err(Error::validation("it is not UTF-8; use the file as Assize wrote it"));
        }
        Some('{') => {}
        Some(_) => return Err(refusal("it is not the JSON of a report or a case file")),
    }
    let damaged = |error| Error::validation(format!("its JSON is damaged or cut short ({error})"));
    let mut value = serde_json::from_str(&text).map_err(damaged)?;
    make_whole(&mut value);
    let Doubled(doubled) = serde_json::from_str(&text).map_err(damaged)?;
    Ok(Parsed { value, doubled })
}

/// Some tools write 7 as `7.0`. To JSON and to the signature that is one number, so it must read as a span too.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|number| f64::from(*number as u32) == *number) {
                *value = (number as u32).into();
            }
        }
    }
}

struct Doubled(Option<String>);

impl<'de> Deserialize<'de> for Doubled {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(None))
    }
}

macro_rules! scalars {
    ($($visit:ident($($kind:ty)?)),+) => {
        $(fn $visit<E: de::Error>(self $(, _: $kind)?) -> Result<Self, E> { Ok(self) })+
    };
}

impl<'de> Visitor<'de> for Doubled {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(within)) = items.next_element()? {
            self.0 = self.0.or(within);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some((name, Self(within))) = fields.next_entry::<String, Self>()? {
            self.0 = self.0.or(within).or(seen.replace(name));
        }
        Ok(self)
    }
}
