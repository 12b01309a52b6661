//! An admitted exhibit in its source's own words.

use assize_court::Event;
use assize_record::{Error, ErrorCode, Exhibit, Result, Span};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    Caller, Service,
    events::is_of_type,
    state::{decode, part, text_part},
};

/// The most that is shown on each side, in code points.
const CONTEXT: usize = 600;

/// An exhibit, and its source's text on each side of the quotation.
#[derive(Debug, Serialize, ToSchema)]
pub struct ExhibitInContext {
    exhibit: Exhibit,
    before: String,
    after: String,
}

/// The exhibits of the events of one type.
fn exhibits<'a>(lines: impl Iterator<Item = &'a String>, kind: &str) -> Result<Vec<Exhibit>> {
    let mut all = Vec::new();
    for line in lines.filter(|line| is_of_type(line, kind)) {
        if let Event::Admitted { exhibits, .. } | Event::Filed { exhibits, .. } = decode(line)? {
            all.extend(exhibits);
        }
    }
    Ok(all)
}

/// The whole words before and after a quotation. They stop short of any passage that is `held` back.
fn around(text: &str, quoted: Span, held: &[Span]) -> (String, String) {
    let length = text.chars().count();
    let earlier = held.iter().filter(|span| span.start < quoted.start).map(|span| span.end.min(quoted.start));
    let later = held.iter().filter(|span| span.end > quoted.end).map(|span| span.start.max(quoted.end));
    let start = earlier.fold(quoted.start.saturating_sub(CONTEXT), usize::max);
    let end = later.fold(length.min(quoted.end + CONTEXT), usize::min);
    let cut = |start, end| Span { start, end }.of(text).unwrap_or_default();
    let in_word = |c: char| !c.is_whitespace();
    let (before, after) = (cut(start, quoted.start), cut(quoted.end, end));
    let before = if start == 0 { before } else { before.trim_start_matches(in_word) };
    let after = if end == length { after } else { after.trim_end_matches(in_word) };
    (before.to_owned(), after.to_owned())
}

impl Service {
    /// An exhibit that the owner was shown. One that is held back is no more there than one that never was.
    pub async fn exhibit(&self, caller: &Caller, key: &str, id: &str) -> Result<ExhibitInContext> {
        let (store, case) = (&self.parts.store, self.find(caller, key).await?.id);
        let admitted = exhibits(store.shown(&case, 0).await?.iter().map(|(_, line)| line), "admitted")?;
        let exhibit = admitted.iter().find(|exhibit| id.parse() == Ok(exhibit.id)).cloned();
        let exhibit =
            exhibit.ok_or_else(|| Error::new(ErrorCode::NotFound, "No such exhibit was admitted."))?;

        let source = &exhibit.source.sha256;
        let held: Vec<Span> = exhibits(store.record(&case).await?.iter(), "filed")?
            .iter()
            .filter(|filed| {
                filed.source.sha256 == *source && admitted.iter().all(|shown| shown.id != filed.id)
            })
            .map(|filed| filed.span)
            .collect();
        let text: String = part(store, &case, &text_part(source)).await?.unwrap_or_default();
        let (before, after) = around(&text, exhibit.span, &held);
        Ok(ExhibitInContext { exhibit, before, after })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_context_leaves_out_what_is_held_back() {
        let text = "Però uno. Due. Tre. Quattro. Cinque.";
        let span =
            |words: &str| Span::from_bytes(text, text.find(words).map(|at| at..at + words.len()).unwrap());
        let shown =
            |held: &[&str]| around(text, span("Tre."), &held.iter().map(|it| span(it)).collect::<Vec<_>>());
        assert_eq!(shown(&[]), ("Però uno. Due. ".into(), " Quattro. Cinque.".into()));
        assert_eq!(shown(&["Però uno.", "Cinque."]), (" Due. ".into(), " Quattro. ".into()));
        assert_eq!(shown(&["Due. Tre. Quattro."]), (String::new(), String::new()));
    }
}
