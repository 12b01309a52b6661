//! Positions in a text, counted in Unicode code points.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, RefOr, Schema},
};

/// A half-open range of code points. In JSON it is `[start, end]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[usize; 2]", from = "[usize; 2]")]
pub struct Span {
    /// The first code point.
    pub start: usize,
    /// One past the last.
    pub end: usize,
}

impl Span {
    /// The span of a range of bytes, which must lie on character boundaries of `text`.
    pub fn from_bytes(text: &str, bytes: Range<usize>) -> Self {
        let start = text[..bytes.start].chars().count();
        Self { start, end: start + text[bytes].chars().count() }
    }

    /// The span of all of `text`.
    pub fn whole(text: &str) -> Self {
        Self::from_bytes(text, 0..text.len())
    }

    /// The part of `text` under this span, or `None` where the span does not fit.
    pub fn of(self, text: &str) -> Option<&str> {
        let boundary = |text: &str, n| text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(n);
        let rest = &text[boundary(text, self.start)?..];
        Some(&rest[..boundary(rest, self.end.checked_sub(self.start)?)?])
    }

    /// Whether the two share a code point.
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl PartialSchema for Span {
    fn schema() -> RefOr<Schema> {
        let pair = ArrayBuilder::new().items(usize::schema()).min_items(Some(2)).max_items(Some(2));
        pair.description(Some("`[start, end]`: a half-open range of Unicode code points.")).into()
    }
}

impl ToSchema for Span {}

impl From<Span> for [usize; 2] {
    fn from(span: Span) -> Self {
        [span.start, span.end]
    }
}

impl From<[usize; 2]> for Span {
    fn from([start, end]: [usize; 2]) -> Self {
        Self { start, end }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_code_points_and_not_bytes() {
        let text = "Però 🌍 è tonda";
        let span = Span::from_bytes(text, text.find('è').unwrap()..text.len());
        assert_eq!(span, Span { start: 7, end: 14 });
        assert_eq!(span.of(text), Some("è tonda"));
        assert_eq!(serde_json::to_string(&span).unwrap(), "[7,14]");
    }

    #[test]
    fn a_span_that_does_not_fit_has_no_text() {
        assert_eq!(Span::from([2, 4]).of("abc"), None);
        assert_eq!(Span::from([2, 1]).of("abc"), None);
        assert_eq!(Span::from([3, 3]).of("abc"), Some(""));
    }
}
