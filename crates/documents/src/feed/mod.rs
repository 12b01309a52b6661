//! RSS, Atom and JSON Feed.

mod xml;

use assize_record::{Error, Result, Warning};
use assize_text::clip;
use serde_json::Value;
use url::Url;

use crate::{Text, Texts, html, parse_date};

/// Whether the bytes open as a feed does, after any warning that a server printed first.
pub fn is_feed(bytes: &[u8]) -> bool {
    let opening = html::opening(bytes);
    if opening.trim_start().starts_with('{') {
        let opening: String = opening.chars().filter(|c| !c.is_whitespace() && *c != '\\').collect();
        return ["https", "http"]
            .iter()
            .any(|scheme| opening.contains(&format!("\"version\":\"{scheme}://jsonfeed.org/")));
    }
    xml::opens(&opening, bytes)
}

/// One document for each entry that has a title or a text. Its text is the entry's own, or else its title.
pub fn read(bytes: &[u8], name: &str) -> Result<Texts> {
    let source = html::decode(bytes, name, None)?;
    let feed =
        if source.trim_start().starts_with('{') { from_json(&source, name)? } else { xml::read(&source) };
    let (mut texts, mut warnings, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
    let (entries, base) = (feed.entries.len(), feed.link.as_deref().and_then(|link| Url::parse(link).ok()));
    for entry in feed.entries {
        let Some(text) = entry.text.or_else(|| entry.title.clone()) else { continue };
        let date = entry.dates.iter().find_map(|date| parse_date(date));
        unclear.extend(entry.dates.first().filter(|_| date.is_none()).map(|date| clip(date, 40)));
        let absolute = |link: String| match &base {
            Some(base) if !link.contains("://") => base.join(&link).map_or(link, String::from),
            _ => link,
        };
        texts.push(Text {
            url: entry.link.map(absolute).or_else(|| entry.id.clone().filter(|id| id.starts_with("http"))),
            id: entry.id,
            title: entry.title,
            text,
            date,
            author: entry.author,
            publisher: feed.title.clone(),
            language: feed.language.as_deref().and_then(|code| code.parse().ok()),
            ..Text::default()
        });
    }
    if texts.is_empty() {
        return Err(Error::validation(format!(
            "{name} is a feed with no entry that has a title or a text. Download it again, or give another."
        )));
    }
    if let empty @ 1.. = entries - texts.len() {
        let message =
            format!("{empty} entry(s) of {name} have neither a title nor a text, so they were skipped.");
        warnings.push(Warning::new("RECORD_SKIPPED", message));
    }
    if feed.is_cut {
        let message = format!("{name} ends in the middle of an entry, which was skipped. Download it again.");
        warnings.push(Warning::new("RECORD_SKIPPED", message));
    }
    if let Some(first) = unclear.first() {
        let message = format!(
            "{} entry(s) of {name} have an unclear date such as {first:?}, so they count as undated.",
            unclear.len()
        );
        warnings.push(Warning::new("DATE_UNCLEAR", message));
    }
    Ok(Texts { texts, warnings })
}

#[derive(Default)]
struct Feed {
    title: Option<String>,
    link: Option<String>,
    language: Option<String>,
    entries: Vec<Entry>,
    is_cut: bool,
}

struct Entry {
    id: Option<String>,
    title: Option<String>,
    text: Option<String>,
    link: Option<String>,
    author: Option<String>,
    /// As written: when it was published, then when it was changed.
    dates: Vec<String>,
}

fn from_json(source: &str, name: &str) -> Result<Feed> {
    let feed: Value = serde_json::from_str(source).map_err(|error| {
        Error::validation(format!(
            "{name} is a JSON Feed that is not valid JSON ({error}). Download it again."
        ))
    })?;
    let line =
        |value: &Value| value.as_str().map_or_else(|| value.as_number().map(ToString::to_string), html::line);
    let entry = |item: &Value| Entry {
        id: line(&item["id"]),
        title: line(&item["title"]),
        text: (["content_text", "content_html", "summary"].iter())
            .filter_map(|key| item[key].as_str().map(html::prose))
            .find(|text| !text.is_empty()),
        link: line(&item["url"]).or_else(|| line(&item["external_url"])),
        author: line(&item["authors"][0]["name"]).or_else(|| line(&item["author"]["name"])),
        dates: ["date_published", "date_modified"].iter().filter_map(|key| line(&item[key])).collect(),
    };
    Ok(Feed {
        title: line(&feed["title"]),
        link: line(&feed["home_page_url"]),
        language: line(&feed["language"]),
        entries: feed["items"].as_array().into_iter().flatten().map(entry).collect(),
        is_cut: false,
    })
}
