//! The rows of JSON or JSON Lines. Each is parsed again when it is needed, so only the text stays in memory.

use std::{collections::HashMap, fmt};

use assize_documents::json::{self, Record};
use assize_record::{Error, Result};
use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    Field, evidence,
    header::{self, Fit, Wanted},
    trimmed_claim,
};
use crate::Row;

type Fields<'a> = Vec<(String, &'a RawValue)>;

pub struct Records {
    text: String,
    records: Vec<Record>,
    names: Vec<String>,
    places: HashMap<String, usize>,
    /// The names that may hold the claim, best first, and those that may hold the evidence.
    claim: Vec<String>,
    evidence: Vec<String>,
}

impl Records {
    pub fn new(text: String, wanted: &Wanted, file: &str) -> Result<Self> {
        let key = if let Wanted::Named(name) = wanted { name } else { "claim" };
        let records = json::records(&text, &[key]);
        let (mut names, mut places) = (Vec::new(), HashMap::new());
        for (name, _) in records.iter().filter_map(|record| parse(&text, record).ok()).flatten() {
            places.entry(name).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            });
        }
        let fitting = |fit| names.iter().filter(move |name| wanted.fit(name) == Some(fit)).cloned();
        let mut claim: Vec<_> = match wanted {
            Wanted::Place(place) => names.get(*place).cloned().into_iter().collect(),
            _ if fitting(Fit::Exact).next().is_some() => fitting(Fit::Exact).collect(),
            _ => fitting(Fit::Near).collect(),
        };
        claim.sort_by_key(|name| name != key);
        let is_evidence = |name: &&String| header::folded(name) == "evidence" && !claim.contains(name);
        let evidence = names.iter().filter(is_evidence).cloned().collect();
        let records = Self { text, records, names, places, claim, evidence };

        if records.names.is_empty() {
            let first = (!records.records.is_empty()).then(|| records.row(0).err()).flatten();
            let cause = first.map(|error| format!(" {error}")).unwrap_or_default();
            let way_out = r#"Give one object for each claim, such as {"claim": "..."}."#;
            return Err(Error::validation(format!("{file} has no row that can be read.{cause} {way_out}")));
        }
        if records.claim.is_empty() {
            return Err(wanted.unclear(
                file,
                "field",
                &records.names.into_iter().enumerate().collect::<Vec<_>>(),
            ));
        }
        Ok(records)
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn number(&self, index: usize) -> usize {
        if self.records[index].listed { index + 1 } else { self.records[index].line }
    }

    pub fn row(&self, index: usize) -> Result<Row> {
        let number = self.number(index);
        let noun = if self.records[index].listed { "Item" } else { "Line" };
        let bad = |fault: &str| Error::validation(format!("{noun} {number} {fault}."));
        let fields = parse(&self.text, &self.records[index]).map_err(|fault| bad(&fault))?;
        let value = |names: &[String]| {
            names.iter().find_map(|wanted| Some(fields.iter().find(|(name, _)| name == wanted)?.1.get()))
        };
        let name = self.claim.first().map_or("claim", String::as_str);
        let claim = value(&self.claim).ok_or_else(|| bad(&format!("has no `{name}` field. Add one")))?;
        let claim = serde_json::from_str::<Option<String>>(claim)
            .map_err(|_| bad(&format!("has a `{name}` that is not text. Write it as one JSON string")))?
            .and_then(|claim| trimmed_claim(claim.into()))
            .ok_or_else(|| bad("has an empty claim. Fill it in, or remove the row"))?;
        let evidence = value(&self.evidence).map_or(Ok(None), evidence::from_json_text).map_err(|fault| {
            Error::validation(format!("The evidence in {} {number} {fault}.", noun.to_lowercase()))
        })?;
        Ok(Row { number, claim, evidence, link: None })
    }

    pub fn fields(&self, index: usize) -> Vec<(usize, Field<'_>)> {
        let fields = parse(&self.text, &self.records[index]).unwrap_or_default();
        fields.into_iter().map(|(name, value)| (self.places[&name], Field::Json(value))).collect()
    }
}

/// A string alone is a claim. The error completes "Line 3 ...".
fn parse<'a>(text: &'a str, record: &Record) -> Result<Fields<'a>, String> {
    let json = &text[record.range.clone()];
    let fields = match (&record.fault, json.bytes().next()) {
        (Some(fault), _) => return Err(format!("is not valid JSON: {fault}")),
        (_, Some(b'"')) => serde_json::from_str(json).map(|claim| vec![("claim".to_owned(), claim)]),
        (_, Some(b'{')) => serde_json::Deserializer::from_str(json).deserialize_map(InOrder),
        _ => return Err("is not a JSON object".into()),
    };
    fields.map_err(|error| format!("is not valid JSON: {error}"))
}

/// Reads an object's fields in order, leaving their values unparsed. Of two with one name, the last counts.
struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Fields<'a>, M::Error> {
        let mut fields: Fields<'a> = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            match fields.iter_mut().find(|(known, _)| *known == name) {
                Some(field) => field.1 = value,
                None => fields.push((name, value)),
            }
        }
        Ok(fields)
    }
}
