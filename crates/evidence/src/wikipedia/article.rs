//! A page's plain-text extract as a document.

use assize_record::{Channel, Document, Language, SourceKind};
use assize_text::detect_language;
use jiff::Timestamp;

use super::api::{Api, Page};
use crate::Settings;

/// Sections that list other works and say nothing themselves.
const LISTS: &str = "references|notes|footnotes|citations|notes and references|references and notes|sources|\
    works cited|bibliography|further reading|see also|external links|note|bibliografia|voci correlate|\
    altri progetti|collegamenti esterni|referencias|véase también|enlaces externos|notes et références|\
    voir aussi|liens externes|einzelnachweise|literatur|weblinks|siehe auch|referências|ligações externas";
const AMBIGUOUS_TITLES: &[&str] =
    &["(disambiguation)", "(disambigua)", "(desambiguación)", "(homonymie)", "(begriffsklärung)"];
const AMBIGUOUS_OPENINGS: &[&str] = &[
    "may refer to",
    "may also refer to",
    "can refer to:",
    "commonly refers to:",
    "often refers to:",
    "può riferirsi a",
    "pagina di disambiguazione",
];

/// Whether a page only lists the things that share a name.
pub(crate) fn is_disambiguation(title: &str, text: &str) -> bool {
    let opening = text.trim_start().lines().next().unwrap_or_default();
    AMBIGUOUS_TITLES.iter().any(|ending| title.to_lowercase().ends_with(ending))
        || (opening.len() < 200
            && !opening.ends_with('.')
            && AMBIGUOUS_OPENINGS.iter().any(|w| opening.contains(w)))
}

/// `None` for a page that is no article. An article is undated, since it is rewritten all the time.
pub(super) fn document(
    page: Page,
    edition: Language,
    api: &Api<'_>,
    settings: &Settings,
) -> Option<Document> {
    let text = prose(&page.extract);
    if text.is_empty() || is_disambiguation(&page.title, &text) {
        return None;
    }
    let url = api.page_address(edition, &page.title)?;
    let mut document = Document::new(Channel::Wikipedia, &url, page.title, &text);
    let source = &mut document.source;
    source.language = if api.has_editions() { edition } else { detect_language(&text).unwrap_or(edition) };
    // A mirror deserves what Wikipedia does.
    source.tier = settings.tiers.rate(Some(&format!("{edition}.wikipedia.org"))).tier;
    source.kind = SourceKind::Reference;
    (source.url, source.publisher, source.retrieved_at) =
        (Some(url), Some("Wikipedia".into()), Some(Timestamp::now()));
    Some(document)
}

/// The extract without its lists of works. Each of its lines is a paragraph, and is set apart as one.
fn prose(extract: &str) -> String {
    let (mut kept, mut dropped_level) = (Vec::new(), None);
    for line in extract.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let level = line.bytes().take_while(|&byte| byte == b'=').count();
        if level >= 2 && dropped_level.is_none_or(|dropped| level <= dropped) {
            let heading = line.trim_matches(['=', ' ']).to_lowercase();
            dropped_level = LISTS.split('|').any(|list| list == heading).then_some(level);
        }
        if dropped_level.is_none() {
            kept.push(line);
        }
    }
    kept.join("\n\n")
}
