//! Documents about places that do not exist, so that no model can know the answers, and ways to read a result.

use serde_json::Value;

use crate::harness::Home;

/// The emoji and the accents make spans in bytes, in UTF-16 and in code points all differ.
pub const BRIDGE: &str = "# The Harlow Bridge\n\n\
    🌉 A guide from the Café Méridien.\n\n\
    The Harlow Bridge crosses the river Tane at Westmere. It was designed by Ingrid Solberg. The bridge opened in 1932.\n\n\
    The Harlow Bridge is made of steel. Lorries are not allowed on the bridge.\n";
pub const TUNNEL: &str =
    "# The Orwick Tunnel\n\nThe Orwick Tunnel is 900 metres long. The tunnel opened in 1968.\n";
pub const LIGHTHOUSE: &str = "# Il faro di Capo Lunare\n\n\
    Il faro di Capo Lunare si trova in Sardegna, vicino alla città di Alghero. Fu costruito nel 1887.\n";

pub const STEEL: &str = "The Harlow Bridge is made of steel.";
pub const NOT_STEEL: &str = "The Harlow Bridge is not made of steel.";

/// A home whose folder `docs` holds the three documents.
pub fn furnished() -> Home {
    let home = Home::new();
    home.write("docs/bridge.md", BRIDGE);
    home.write("docs/tunnel.md", TUNNEL);
    home.write("docs/faro.md", LIGHTHOUSE);
    home
}

/// The arguments of a quick check against `docs`.
pub fn quick<'a>(input: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["check", input, "--depth", "quick", "--evidence", "docs"], more].concat()
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// One text field of each item, with `-` for none.
pub fn each<'a>(items: &'a [Value], pointer: &str) -> Vec<&'a str> {
    items.iter().map(|item| item.pointer(pointer).and_then(Value::as_str).unwrap_or("-")).collect()
}

/// The code points of `text` that `span` covers.
pub fn spanned(text: &str, span: &Value) -> String {
    let [start, end]: [usize; 2] = serde_json::from_value(span.clone()).unwrap();
    text.chars().take(end).skip(start).collect()
}

pub fn warns(report: &Value, code: &str) -> bool {
    each(items(&report["warnings"]), "/code").contains(&code)
}
