//! Pages of reference works, all of whose body is wanted.

use dom_query::Document;

use super::{
    metadata,
    outline::{Block, Outline},
};
use crate::Text;

/// The headings of sections that list other reading.
const APPENDICES: &str = "references|external links|see also|further reading|bibliography|footnotes|\
                          collegamenti esterni|voci correlate|altri progetti|bibliografia";
/// How the notice at the foot of an archived page opens.
const LICENCE: &str = "This article is issued from";

pub(super) fn read(document: &Document) -> Text {
    let outline = Outline::of_reference(document);
    let heading = outline.blocks.iter().find(|block| block.heading == Some(1));
    let title = heading.map(|block| block.text.clone()).or_else(|| metadata::title_tag(document));
    Text {
        text: whole(&outline, title.as_deref()),
        title,
        language: metadata::declared_language(document),
        medium: assize_record::Medium::WebPage,
        ..Text::default()
    }
}

/// Every block of a reference page but its title, its appendices and the headings of empty sections.
fn whole(outline: &Outline, title: Option<&str>) -> String {
    let mut appendix = None;
    let body = outline.blocks.iter().filter(|block| {
        if let Some(level) = block.heading.filter(|&level| appendix.is_none_or(|open| level <= open)) {
            appendix = APPENDICES
                .split('|')
                .any(|name| name.eq_ignore_ascii_case(&block.text))
                .then_some(level)
                .filter(|&level| level > 1);
        }
        appendix.is_none() && Some(block.text.as_str()) != title && !block.text.starts_with(LICENCE)
    });
    let mut kept: Vec<&Block> = Vec::new();
    for block in body.collect::<Vec<_>>().into_iter().rev() {
        let is_idle = match block.heading {
            Some(level) => kept.last().is_none_or(|next| next.heading.is_some_and(|next| next <= level)),
            None => block.size == 0,
        };
        kept.extend((!is_idle).then_some(block));
    }
    outline.join(kept.into_iter().rev())
}
