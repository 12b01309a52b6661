//! The schema.org data of a page. Microdata is given in the shape of JSON-LD, so that one reader serves both.

use std::collections::HashMap;

use assize_text::one_line;
use dom_query::{Document, NodeRef};
use serde_json::{Map, Value};

use super::tree::named;

/// Bounds on microdata, whose items nest and whose values are the text of whole elements.
const MAX_ITEM_DEPTH: usize = 8;
const MAX_PROPERTIES: usize = 2000;
const MAX_VALUE_NODES: usize = 200;

pub(super) fn data(document: &Document) -> Vec<Value> {
    let scripts = named(document, "script").filter(|script| {
        script.attr("type").is_some_and(|kind| kind.to_ascii_lowercase().contains("ld+json"))
    });
    scripts.flat_map(|script| json_ld(&script.text())).chain(microdata(document)).collect()
}

/// Templates leave line breaks inside strings, wrappers around the data, and commas before a closing bracket.
fn json_ld(script: &str) -> Vec<Value> {
    let script = script.replace("<![CDATA[", "");
    let (mut mended, mut quoted, mut escaped) = (String::new(), false, false);
    for c in script[script.find(['{', '[']).unwrap_or(0)..].chars() {
        if !quoted && matches!(c, '}' | ']') {
            mended.truncate(mended.trim_end_matches([' ', ',']).len());
        }
        if escaped && c == '\'' {
            mended.pop();
        }
        match c {
            '\n' if quoted => mended.push_str("\\n"),
            _ => mended.push(if c.is_control() { ' ' } else { c }),
        }
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    serde_json::Deserializer::from_str(&mended).into_iter().map_while(Result::ok).collect()
}

struct Item {
    fields: Map<String, Value>,
    /// The item that it is a property of, and under which names.
    owner: Option<(usize, String)>,
    depth: usize,
}

fn microdata(document: &Document) -> Vec<Value> {
    let (mut items, mut places) = (Vec::<Item>::new(), HashMap::new());
    let marked = document
        .root()
        .descendants_it()
        .filter(|node| node.has_attr("itemprop") || node.has_attr("itemtype"));
    for node in marked.take(MAX_PROPERTIES) {
        let around = node.ancestors_it(None).find_map(|around| places.get(&around.id).copied());
        let owner = around.zip(node.attr("itemprop").map(|names| names.to_string()));
        if node.has_attr("itemscope") || node.has_attr("itemtype") {
            let owner = owner.filter(|&(at, _): &(usize, _)| items[at].depth < MAX_ITEM_DEPTH);
            let depth = owner.as_ref().map_or(0, |&(at, _)| items[at].depth + 1);
            let kind = Value::from(&*node.attr("itemtype").unwrap_or_default());
            places.insert(node.id, items.len());
            items.push(Item { fields: Map::from_iter([("@type".to_owned(), kind)]), owner, depth });
        } else if let Some((at, names)) = owner {
            for name in names.split_whitespace().take(4) {
                items[at].fields.entry(name).or_insert_with(|| value(&node, name).into());
            }
        }
    }
    let mut outermost = Vec::new();
    while let Some(Item { fields, owner, .. }) = items.pop() {
        match owner.as_ref().and_then(|(at, names)| Some((*at, names.split_whitespace().next()?))) {
            Some((at, name)) => drop(items[at].fields.insert(name.to_owned(), fields.into())),
            None => outermost.push(fields.into()),
        }
    }
    outermost.reverse();
    outermost
}

fn value(node: &NodeRef<'_>, name: &str) -> String {
    let link = || node.attr("href").filter(|_| name == "url");
    match node.attr("content").or_else(|| node.attr("datetime")).or_else(link) {
        Some(value) => value.to_string(),
        // The body is read from the page itself, where its clutter can be told apart.
        None if name == "articleBody" => String::new(),
        None => {
            let texts = node.descendants_it().take(MAX_VALUE_NODES).filter(NodeRef::is_text);
            one_line(
                &texts.map(|text| text.text().chars().take(1000).collect::<String>()).collect::<String>(),
            )
        }
    }
}
