//! schema.org data as publishers write it: any value may be a list, a string, an object or a reference.

use std::collections::HashMap;

use serde_json::Value;

use super::Entry;
use crate::{
    Text,
    html::{line, prose},
};

/// Every object of some JSON-LD, at any depth.
pub(crate) struct Graph<'a> {
    nodes: Vec<&'a Value>,
    named: HashMap<&'a str, &'a Value>,
}

impl<'a> Graph<'a> {
    pub fn of(values: &'a [Value]) -> Self {
        let (mut nodes, mut named) = (Vec::new(), HashMap::new());
        let mut waiting: Vec<_> = values.iter().rev().collect();
        while let Some(value) = waiting.pop() {
            match value {
                Value::Array(items) => waiting.extend(items.iter().rev()),
                Value::Object(fields) => {
                    nodes.push(value);
                    if let Some(id) = fields
                        .get("@id")
                        .and_then(Value::as_str)
                        .filter(|_| fields.len() > 2 || fields.contains_key("name"))
                    {
                        named.entry(id).or_insert(value);
                    }
                    // The articles under these are other people's.
                    let own = fields.iter().filter(|(key, _)| {
                        !matches!(key.as_str(), "itemReviewed" | "citation" | "isBasedOn")
                    });
                    waiting.extend(own.map(|(_, value)| value).rev());
                }
                _ => {}
            }
        }
        Self { nodes, named }
    }

    /// The objects whose type ends in one of `kinds`, as `NewsArticle` and `https://schema.org/Article` do.
    pub fn of_kind(&self, kinds: &[&str]) -> impl Iterator<Item = &'a Value> {
        self.nodes.iter().copied().filter(move |node| {
            let types = node.get("@type").or_else(|| node.get("type")).map(each).unwrap_or_default();
            types
                .iter()
                .filter_map(Value::as_str)
                .any(|found| kinds.iter().any(|kind| found.trim_end_matches('/').ends_with(kind)))
        })
    }

    /// The object that a value stands for.
    fn resolved(&self, value: &'a Value) -> &'a Value {
        let id = value
            .get("@id")
            .unwrap_or(value)
            .as_str()
            .filter(|_| value.as_object().is_none_or(|fields| fields.len() <= 2));
        id.and_then(|id| self.named.get(id).copied()).unwrap_or(value)
    }

    fn child(&self, node: &'a Value, field: &str) -> Option<&'a Value> {
        each(node.get(field)?).first().map(|child| self.resolved(child))
    }

    /// The words of a value, or the names of the people that it lists.
    pub fn names(&self, value: &'a Value) -> Option<String> {
        let name = |item| {
            let item = self.resolved(item);
            words(item.get("name").unwrap_or(item))
        };
        let mut names: Vec<_> = each(value).iter().filter_map(name).collect();
        names.dedup();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A string or a number, or the first of a list of them, on one line.
pub(super) fn words(value: &Value) -> Option<String> {
    let value = each(value).first()?;
    match value.get("@value").unwrap_or(value) {
        Value::String(text) => line(text),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(if *truth { "True" } else { "False" }.to_owned()),
        _ => None,
    }
}

/// The document that a ClaimReview stands for.
pub(crate) fn fact_check<'a>(node: &'a Value, graph: &Graph<'a>) -> Result<Text, &'static str> {
    entry(node, graph).into_text()
}

pub(super) fn entry<'a>(node: &'a Value, graph: &Graph<'a>) -> Entry {
    let field = |node: &Value, name: &str| words(node.get(name)?);
    let names = |node: &'a Value, name: &str| graph.names(node.get(name)?);
    let item = graph.child(node, "itemReviewed");
    let rating = graph.child(node, "reviewRating");
    let is_person = graph
        .child(node, "author")
        .and_then(|author| field(author, "@type"))
        .is_some_and(|kind| kind.ends_with("Person"));
    let body = ["reviewBody", "text", "description"]
        .iter()
        .find_map(|name| node.get(name)?.as_str().filter(|body| !body.trim().is_empty()));
    let body = body.or_else(|| rating?.get("ratingExplanation")?.as_str());
    Entry {
        claim: field(node, "claimReviewed"),
        rating: rating.and_then(|rating| {
            (field(rating, "alternateName").or_else(|| field(rating, "name")).or_else(|| words(rating)))
                .or_else(|| {
                    scored(
                        field(rating, "ratingValue")?,
                        field(rating, "worstRating"),
                        field(rating, "bestRating"),
                    )
                })
        }),
        claimant: item.and_then(|item| names(item, "author")),
        claimed_on: item.and_then(|item| field(item, "datePublished")),
        id: None,
        url: field(node, "url"),
        title: field(node, "headline").or_else(|| field(node, "name")),
        body: body.map(prose).filter(|body| !body.is_empty()),
        date: field(node, "datePublished").or_else(|| field(node, "dateCreated")),
        author: names(node, "author").filter(|_| is_person),
        publisher: names(node, "author").filter(|_| !is_person).or_else(|| names(node, "publisher")),
        language: field(node, "inLanguage"),
        automated: field(node, "digitalSourceType")
            .is_some_and(|kind| kind.to_lowercase().contains("algorithmicmedia")),
    }
}

/// A rating that has no words. Scales differ, so a number is given with its own and is not put into words.
pub(super) fn scored(value: String, worst: Option<String>, best: Option<String>) -> Option<String> {
    match (value.parse::<f64>(), best) {
        (Err(_), _) => Some(value),
        (Ok(number), Some(best)) if number >= 0.0 => {
            Some(format!("{value} on a scale from {} to {best}", worst.as_deref().unwrap_or("1")))
        }
        _ => None,
    }
}
