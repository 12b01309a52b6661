//! Pages of reference works, all of whose body is wanted.

use dom_query::Document;

use super::{
    metadata,
    outline::{Block, Outline},
};
use crate::Text;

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

/// Every block of a reference page but its title, its lists of links and the headings of empty sections.
fn whole(outline: &Outline, title: Option<&str>) -> String {
    let mut kept: Vec<&Block> = Vec::new();
    for block in outline.blocks.iter().rev() {
        let is_idle = match block.heading {
            Some(level) => {
                Some(block.text.as_str()) == title
                    || kept.last().is_none_or(|next| next.heading.is_some_and(|next| next <= level))
            }
            None => block.linked == block.size && outline.row_of(block).is_none(),
        };
        kept.extend((!is_idle).then_some(block));
    }
    outline.join(kept.into_iter().rev())
}
