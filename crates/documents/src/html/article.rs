//! Picks the blocks that make up a page's main text.
//!
//! The element with the most prose close under it is the core. Paragraphs near it join it when they are styled
//! like its own, or are too much to be an aside. What is named as clutter, or is mostly links, is then left out.

use std::{collections::HashMap, ops::Range};

use assize_text::WordList;

use super::{
    clutter::Role,
    outline::{Block, Element, Outline},
    wall,
};

/// A block with fewer letters than this may be a label as well as a sentence.
const LABEL: usize = 25;
/// A page with fewer letters than this has no room for anything but its own text.
const SMALL_PAGE: usize = 400;
/// The share of a paragraph's worth that goes to each of the ever larger elements around it.
const SHARES: [f32; 3] = [1.0, 0.5, 0.25];

/// After this many letters of prose below the headline, a paragraph counts half towards being the core.
const FADING: f32 = 3000.0;

/// Parts of a text, which cannot be the whole of one.
static TEXTUAL: WordList =
    WordList::new("p li ul ol dl dd dt blockquote pre table tbody thead tr span font b i em strong");

/// The blocks of the main text, in order. `headline` is the block that gives the page's title.
pub(super) fn blocks(outline: &Outline, headline: Option<usize>) -> Vec<&Block> {
    let page = Page::new(outline, headline);
    let core = page.core();
    let mut kept = page.shown(0, core);
    if kept.iter().map(|&at| outline.blocks[at].size).sum::<usize>() > SMALL_PAGE {
        kept = page.shown(page.surroundings(core), core);
        let extent = page.extent(core, &kept);
        kept.retain(|at| extent.contains(at));
    }
    // A page that is a headline and no more says just that.
    kept.extend(headline.filter(|_| kept.is_empty() && outline.blocks.len() == 1));
    kept.into_iter().map(|at| &outline.blocks[at]).collect()
}

/// What an element holds, at any depth.
#[derive(Clone, Copy, Default)]
struct Holding {
    size: usize,
    linked: usize,
    /// A quotation, a table or a listing.
    exhibit: bool,
    /// The headline, or an element that is marked as the main one.
    landmark: bool,
}

struct Page<'a> {
    outline: &'a Outline,
    headline: Option<usize>,
    holdings: Vec<Holding>,
    /// For each block, its letters of prose, less where its surroundings are suspect.
    worth: Vec<f32>,
}

impl<'a> Page<'a> {
    fn new(outline: &'a Outline, headline: Option<usize>) -> Self {
        let Outline { elements, blocks } = outline;
        let mut holdings = vec![Holding::default(); elements.len()];
        for (at, block) in blocks.iter().enumerate() {
            let holding = &mut holdings[block.owner];
            holding.size += block.size;
            holding.linked += block.linked;
            holding.landmark |= Some(at) == headline;
        }
        for (at, element) in elements.iter().enumerate().skip(1).rev() {
            holdings[at].exhibit |= matches!(&*element.tag, "blockquote" | "table" | "pre");
            let (inner, outer) = (holdings[at], &mut holdings[element.parent]);
            outer.size += inner.size;
            outer.linked += inner.linked;
            outer.exhibit |= inner.exhibit;
            outer.landmark |= inner.landmark || &*element.tag == "main";
        }
        let mut trust = vec![1.0; elements.len()];
        for (at, element) in elements.iter().enumerate().skip(1) {
            trust[at] = trust[element.parent]
                * match element.role {
                    _ if holdings[at].landmark => 1.0,
                    Role::Consent => 0.0,
                    Role::Foreign => 0.05,
                    Role::Clutter => 0.4,
                    Role::Plain | Role::Story => 1.0,
                };
        }
        let worth = blocks.iter().enumerate().map(|(at, block)| {
            let is_prose =
                block.heading.is_none() && block.linked * 2 <= block.size && !wall::is_notice(&block.text);
            let letters = if is_prose { (block.size - block.linked).saturating_sub(LABEL) } else { 0 };
            letters as f32 * trust[block.owner] * if Some(at) < headline { 0.5 } else { 1.0 }
        });
        Self { outline, headline, worth: worth.collect(), holdings }
    }

    /// The document itself if it has no prose.
    fn core(&self) -> usize {
        let elements = &self.outline.elements;
        // For each element, the nearest one that could be a core, and whether it lies in a marked story.
        let (mut holder, mut in_story) = (vec![0; elements.len()], vec![false; elements.len()]);
        let mut larger = vec![0; elements.len()];
        for (at, element) in elements.iter().enumerate().skip(1) {
            let outer = holder[element.parent];
            holder[at] = if element.blocks.len() > 1 && !TEXTUAL.has(&element.tag) { at } else { outer };
            larger[at] = if elements[outer].blocks == element.blocks { larger[outer] } else { outer };
            in_story[at] = in_story[element.parent] || element.role == Role::Story;
        }
        let mut scores = vec![0.0; elements.len()];
        let mut passed = 0.0;
        for (at, (block, worth)) in self.outline.blocks.iter().zip(&self.worth).enumerate() {
            // The story follows its headline. What comes after much other prose is likely the next one.
            passed += if self.headline.is_some_and(|headline| headline < at) { *worth } else { 0.0 };
            let worth = worth / (1.0 + passed / FADING);
            let around = std::iter::successors(Some(holder[block.owner]), |&at| (at > 0).then(|| larger[at]));
            for (at, share) in around.zip(SHARES) {
                scores[at] += worth * share * if in_story[at] { 1.5 } else { 1.0 };
            }
        }
        (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or_default()
    }

    /// The element in which the other parts of a story are looked for.
    fn surroundings(&self, core: usize) -> usize {
        let (mut size, mut steps) = (self.outline.elements[core].blocks.len(), 0);
        let is_far_enough = |&at: &usize| {
            let element = &self.outline.elements[at];
            steps += usize::from(element.blocks.len() > size);
            size = element.blocks.len();
            steps == SHARES.len() || matches!(&*element.tag, "article" | "main")
        };
        self.outline.lineage(core).find(is_far_enough).unwrap_or_default()
    }

    /// The blocks in `top` that are not clutter.
    fn shown(&self, top: usize, core: usize) -> Vec<usize> {
        let Outline { elements, blocks } = self.outline;
        let mut apart = vec![false; elements.len()];
        for at in top + 1..elements[top].end {
            let holds_core = (at..elements[at].end).contains(&core);
            apart[at] = apart[elements[at].parent] || (!holds_core && self.is_apart(at, core));
        }
        let is_link = |block: &Block| {
            block.linked * 10 > block.size * 8
                && !(block.text.ends_with('.') && &*elements[block.frame].tag == "p")
        };
        let is_kept =
            |&at: &usize| !apart[blocks[at].owner] && Some(at) != self.headline && !is_link(&blocks[at]);
        elements[top].blocks.clone().filter(is_kept).collect()
    }

    fn is_apart(&self, at: usize, core: usize) -> bool {
        let (element, holding) = (&self.outline.elements[at], self.holdings[at]);
        let is_inside = (core..self.outline.elements[core].end).contains(&at);
        let is_bulk = is_inside && holding.size * 2 >= self.holdings[core].size;
        // Posts that the article quotes.
        let is_embedded =
            holding.exhibit && ["embed", "tweet", "social"].iter().any(|word| element.class.contains(word));
        let mut opening = self.outline.blocks[element.blocks.clone()].iter().take(2);
        let is_card =
            opening.any(|block| block.heading.is_some() && block.linked == block.size) && !holding.landmark;
        match (element.role, &*element.tag) {
            (Role::Consent, _) => !holding.landmark,
            (Role::Foreign, _) | (_, "nav" | "footer") => !(is_bulk && holding.landmark),
            _ if is_bulk || is_embedded => false,
            (Role::Clutter, _) => true,
            (_, "figure") => !holding.exhibit,
            (_, "article") if !is_inside || is_card => true,
            (_, "p" | "tr" | "tbody") => false,
            // A card for another page: its title is a link, and a line or two follow.
            _ if (2..=4).contains(&element.blocks.len()) && is_card && !is_inside => true,
            _ => element.blocks.len() > 1 && holding.linked * 2 > holding.size && !holding.exhibit,
        }
    }

    /// The core's blocks, widened to the paragraphs among `shown` that carry on its story.
    fn extent(&self, core: usize, shown: &[usize]) -> Range<usize> {
        let Outline { elements, blocks } = self.outline;
        let own = elements[core].blocks.clone();
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            shown.iter().filter(|&&at| self.worth[at] > 0.0).partition(|&at| own.contains(at));
        let mut depths = vec![0_usize; elements.len()];
        (1..elements.len()).for_each(|at| depths[at] = depths[elements[at].parent] + 1);
        let look = |at: usize| {
            let frame = &elements[blocks[at].frame];
            (style(frame), style(&elements[frame.parent]), depths[blocks[at].frame])
        };
        let mut looks = HashMap::new();
        inside.iter().for_each(|&at| *looks.entry(look(at)).or_insert(0) += blocks[at].size);
        let Some((_, usual)) = looks.into_iter().map(|(look, size)| (size, look)).max() else { return own };

        let start = self.headline.filter(|&headline| headline <= inside[0]).unwrap_or_default();
        let outside = outside.into_iter().filter(|&at| at >= start);
        let alike = outside.clone().filter(|&at| {
            let (frame, parent, depth) = look(at);
            let is_named = !frame.1.is_empty() && depth.abs_diff(usual.2) <= 1;
            frame == usual.0 && (is_named || (!parent.1.is_empty() && (parent, depth) == (usual.1, usual.2)))
        });
        let mut around = self.outline.lineage(core).map(|at| &elements[at].blocks);
        let near = around.find(|near| near.len() > own.len()).unwrap_or(&own);
        let beside: Vec<_> =
            outside.filter(|&at| near.contains(&at) && is_sentence(&blocks[at].text)).collect();
        let total = |some: &[usize]| some.iter().map(|&at| self.worth[at]).sum::<f32>();
        let is_much = total(&beside) * 4.0 >= total(&inside);
        alike
            .chain(beside.into_iter().filter(|_| is_much))
            .fold(own, |all, at| all.start.min(at)..all.end.max(at + 1))
    }
}

/// An element's tag and its first class.
fn style(element: &Element) -> (&str, &str) {
    (&element.tag, element.class.split_whitespace().next().unwrap_or_default())
}

fn is_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '’', '»', ')']).ends_with(['.', '!', '?', '。'])
}
