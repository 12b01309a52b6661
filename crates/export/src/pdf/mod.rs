//! The outline as a tagged PDF on A4, with bookmarks and links.

mod flow;
mod paint;

use std::{collections::HashMap, num::NonZeroU16};

use assize_record::{Error, Result};
use assize_text::clip;
use flow::{Flow, Mark, Part, Row, SMALL, WIDTH};
use krilla::{
    Document,
    action::LinkAction,
    annotation::{Annotation, LinkAnnotation, Target},
    destination::XyzDestination,
    geom::Point,
    metadata::{DateTime, Metadata},
    outline::{Outline as Bookmarks, OutlineNode},
    page::PageSettings,
    tagging::{Identifier, Tag, TagGroup, TagKind, TagTree},
};
use paint::Painter;

use crate::{
    outline::{Link, Outline},
    palette::{Ink, WOOD},
    typeset::Style,
};

const PAGE: (f32, f32) = (595.28, 841.89);
const LEFT: f32 = (PAGE.0 - WIDTH) / 2.0;
const MASTHEAD: f32 = 72.0;
const TOP: f32 = 60.0;
const BOTTOM: f32 = PAGE.1 - 66.0;

pub fn write(outline: &Outline) -> Result<Vec<u8>> {
    let mut flow = Flow::default();
    outline.blocks.iter().for_each(|block| flow.block(block));
    let rows = std::mem::take(&mut flow.rows);
    let pages = flow::paginate(&rows, MASTHEAD + 32.0, TOP, BOTTOM);
    let (anchors, bookmarks) = destinations(&pages, &flow.parts);

    let mut document = Document::new();
    let (mut fonts, mut drawn) = (Vec::new(), vec![Vec::new(); flow.parts.len()]);
    for (number, rows) in pages.iter().enumerate() {
        let mut page = document.start_page_with(PageSettings::from_wh(PAGE.0, PAGE.1).unwrap_or_default());
        let mut painter =
            Painter { surface: page.surface(), fonts: &mut fonts, drawn: &mut drawn, links: Vec::new() };
        if number == 0 {
            masthead(&mut painter, &mut flow, outline);
        }
        body(&mut painter, rows);
        let footer = [
            (format!("Assize · {}", outline.dateline), 0.0),
            (format!("{} / {}", number + 1, pages.len()), 1.0),
        ];
        for (text, align) in footer {
            let mark = flow.ornament(&text, SMALL, Ink::Muted.on_paper(), (WIDTH * align, 0.0), align);
            painter.mark(&mark, (LEFT, BOTTOM + 22.0));
        }
        let links = std::mem::take(&mut painter.links);
        drop(painter);
        for (place, link, words) in links {
            let target = match link {
                Link::Web(url) => Some(Target::Action(LinkAction::new(url.into()).into())),
                Link::Anchor(id) => anchors.get(&*id).map(|to| Target::Destination(to.clone().into())),
            };
            if let Some(target) = target {
                page.add_annotation(Annotation::new_link(LinkAnnotation::new(place, target), Some(words)));
            }
        }
        page.finish();
    }
    document.set_outline(bookmarks);
    document.set_tag_tree(structure(&flow.parts, drawn));
    document.set_metadata(metadata(outline));
    document.finish().map_err(|error| Error::internal(format!("cannot write the PDF: {error:?}")))
}

fn masthead(painter: &mut Painter, flow: &mut Flow, outline: &Outline) {
    let gold = Ink::Gold.on_wood();
    let marks = [
        Mark::Fill([-LEFT, 0.0, PAGE.0, MASTHEAD], WOOD, 1.0),
        Mark::Fill([-LEFT, MASTHEAD, PAGE.0, 2.5], gold, 1.0),
        flow.ornament("Assize", Style::serif(18.0, MASTHEAD).strong(), gold, (33.0, 4.0), 0.0),
        flow.ornament(&outline.dateline, Style::sans(9.5, MASTHEAD), Ink::Text.on_wood(), (WIDTH, 5.0), 1.0),
    ];
    marks.iter().for_each(|mark| painter.mark(mark, (LEFT, 0.0)));
    painter.emblem((LEFT, MASTHEAD / 2.0 - 9.0), 25.0);
}

fn body(painter: &mut Painter, rows: &[(f32, &Row)]) {
    for group in rows.chunk_by(|a, b| a.1.panel == b.1.panel) {
        let ((top, first), (y, last)) = (group[0], group[group.len() - 1]);
        if let Some((_, ground, edge)) = first.panel {
            for (width, colour) in [(WIDTH, ground), (2.5, edge)] {
                painter.mark(&Mark::Fill([0.0, 0.0, width, y + last.height - top], colour, 1.0), (LEFT, top));
            }
        }
        for (y, row) in group {
            row.marks.iter().for_each(|mark| painter.mark(mark, (LEFT, *y)));
        }
    }
}

/// Where each claim and exhibit stands, and a bookmark for each main heading.
fn destinations<'a>(
    pages: &[Vec<(f32, &'a Row)>],
    parts: &[Part],
) -> (HashMap<&'a str, XyzDestination>, Bookmarks) {
    let (mut anchors, mut bookmarks, mut last) = (HashMap::new(), Bookmarks::new(), None);
    for (page, rows) in pages.iter().enumerate() {
        for (y, row) in rows {
            let here = || XyzDestination::new(page, Point::from_xy(0.0, y - 12.0));
            anchors.extend(row.anchor.as_deref().map(|id| (id, here())));
            if let Some(Mark::Text { part: Some(part), .. }) = row.marks.last()
                && let Part::Heading(..=2, title) = &parts[*part]
                && last.replace(*part) != Some(*part)
            {
                bookmarks.push_child(OutlineNode::new(clip(title, 80), here()));
            }
        }
    }
    (anchors, bookmarks)
}

fn structure(parts: &[Part], drawn: Vec<Vec<Identifier>>) -> TagTree {
    let mut tree = TagTree::new();
    for (part, lines) in parts.iter().zip(drawn) {
        let tag: TagKind = match part {
            Part::Heading(level, title) => {
                Tag::Hn(NonZeroU16::new((*level).into()).unwrap_or(NonZeroU16::MIN), Some(clip(title, 80)))
                    .into()
            }
            Part::Paragraph => Tag::P.into(),
            Part::Quote(language) => Tag::P.with_lang(Some(language.to_string())).into(),
        };
        tree.push(TagGroup::with_children(tag, lines.into_iter().map(Into::into).collect()));
    }
    tree
}

fn metadata(Outline { language, preview, day, .. }: &Outline) -> Metadata {
    let date = DateTime::new(day.year().unsigned_abs())
        .month(day.month().unsigned_abs())
        .day(day.day().unsigned_abs());
    Metadata::new()
        .title(preview.title.clone())
        .description(preview.description.clone())
        .language(language.to_string())
        .creator("Assize".to_owned())
        .creation_date(date)
}
