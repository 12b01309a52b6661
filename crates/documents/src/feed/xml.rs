//! RSS and Atom. The reader is our own because so many feeds are not well-formed XML: here an `&` or a `<` that
//! opens nothing is an ordinary character, and a tag left open inside a field ends with that field.

use std::sync::LazyLock;

use assize_text::pattern;
use regex::Regex;

use super::{Entry, Feed};
use crate::html::{self, unescape};

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?s)<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|</?[A-Za-z][A-Za-z0-9:._-]*(?:[ \t\n/][^<>]*)?>"#,
    )
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([A-Za-z:]+)[ \n]*=[ \n]*(?:"([^"]*)"|'([^']*)')"#));

/// Whether a feed's root element comes first, or after a few lines that are not those of a document about feeds.
pub(super) fn opens(opening: &str, bytes: &[u8]) -> bool {
    let opening = html::after_prologue(opening);
    let mut tags = MARKUP.find_iter(opening).map(|tag| (tag.start(), name(tag.as_str())));
    let is_root =
        |name: &str| matches!(name, "rss" | "feed") || (name == "rdf:rdf" && opening.contains("<channel"));
    let Some((at, root)) = tags.find(|(_, name)| !matches!(name.as_str(), "" | "b" | "br" | "p" | "font"))
    else {
        return false;
    };
    let end = html::ending(bytes);
    let after = end.rsplit_once(&format!("</{root}>")).map(|(_, after)| html::after_prologue(after));
    is_root(&root) && (at == 0 || opening.starts_with("<!doctype") || after == Some(""))
}

/// A child of the feed or of an entry.
struct Field<'a> {
    name: String,
    tag: &'a str,
    content: String,
}

pub(super) fn read(source: &str) -> Feed {
    let (mut feed, mut own) = (Feed::default(), Vec::new());
    let (mut entry, mut field, mut from) = (None::<Vec<Field<'_>>>, None::<Field<'_>>, 0);
    for found in MARKUP.find_iter(source) {
        let (tag, name) = (found.as_str(), name(found.as_str()));
        let (closes, is_empty) = (tag.starts_with("</"), tag.ends_with("/>"));
        if let Some(field) = &mut field {
            field.content.push_str(&unescape(&source[from..found.start()]));
        }
        from = found.end();
        if matches!(name.as_str(), "item" | "entry") {
            if let Some(mut fields) = entry.take() {
                fields.extend(field.take());
                feed.entries.push(read_entry(&fields));
            }
            (entry, field) = ((!closes && !is_empty).then(Vec::new), None);
            continue;
        }
        let is_whole = match &mut field {
            Some(open) if closes && open.name == name => true,
            Some(open) => {
                let data = tag.strip_prefix("<![CDATA[").map(|data| data.strip_suffix("]]>").unwrap_or(data));
                open.content.push_str(data.unwrap_or(if name.is_empty() { "" } else { tag }));
                false
            }
            None if closes
                || matches!(name.as_str(), "" | "rss" | "rdf:rdf" | "feed" | "channel" | "media:group") =>
            {
                false
            }
            // What a server printed before the feed.
            None if entry.is_none() && matches!(name.as_str(), "b" | "br" | "p" | "font") => false,
            None => {
                field = Some(Field { name, tag, content: String::new() });
                is_empty
            }
        };
        if is_whole {
            entry.as_mut().unwrap_or(&mut own).extend(field.take());
        }
    }
    Feed {
        title: first(&own, &["title"]),
        link: link(&own),
        language: first(&own, &["language", "dc:language"]),
        is_cut: entry.is_some(),
        ..feed
    }
}

/// In lower case, and empty for a comment or a section of data.
fn name(tag: &str) -> String {
    let name =
        tag.trim_start_matches(['<', '/']).split([' ', '\t', '\n', '/', '>']).next().unwrap_or_default();
    if name.starts_with('!') { String::new() } else { name.to_ascii_lowercase() }
}

fn read_entry(fields: &[Field<'_>]) -> Entry {
    let bodies = ["content:encoded", "content", "description", "summary", "media:description"];
    let dates = ["pubdate", "published", "dc:date", "issued", "date", "updated", "atom:updated", "modified"];
    let author = contents(fields, &["dc:creator", "author"]).next().map(|author| {
        let name = author.split_once("<name>").and_then(|(_, rest)| rest.split("</name>").next());
        name.unwrap_or(author)
    });
    Entry {
        id: first(fields, &["guid", "id"]),
        title: first(fields, &["title", "dc:title", "media:title"]),
        text: contents(fields, &bodies).map(html::prose).find(|text| !text.is_empty()),
        link: link(fields),
        author: author.and_then(html::line),
        dates: contents(fields, &dates).filter_map(html::line).collect(),
    }
}

fn contents<'a>(fields: &'a [Field<'_>], names: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let named = |name: &&str| fields.iter().find(|field| field.name == *name);
    names.iter().filter_map(named).map(|field| field.content.as_str())
}

fn first(fields: &[Field<'_>], names: &[&str]) -> Option<String> {
    contents(fields, names).find_map(html::line)
}

/// The page itself, as against its comments, its enclosures or the feed's own address.
fn link(fields: &[Field<'_>]) -> Option<String> {
    fields.iter().filter(|field| matches!(field.name.as_str(), "link" | "atom:link")).find_map(|field| {
        let attribute = |name: &str| {
            let found = ATTRIBUTE.captures_iter(field.tag).find(|found| &found[1] == name)?;
            Some(found.get(2).or(found.get(3))?.as_str())
        };
        let link = html::line(attribute("href").unwrap_or(&field.content));
        link.filter(|_| attribute("rel").is_none_or(|rel| rel == "alternate"))
    })
}
