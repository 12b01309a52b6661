//! A page as a flat list of blocks of visible text, and of the elements that hold them. Nothing here recurses.

use std::{mem, ops::Range};

use assize_text::WordList;
use dom_query::{Document, LocalName, NodeData, NodeRef};

use super::{
    clutter::{self, Role},
    hidden::{Hidden, is_faint},
    tree::attribute,
};

static BLOCK_TAGS: WordList = WordList::new(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure \
     footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody \
     td tfoot th thead tr ul",
);

/// A paragraph, a heading, an item of a list or a cell.
pub(super) struct Block {
    pub text: String,
    /// Its letters and digits, of which a Chinese, Japanese or Korean one counts as several.
    pub size: usize,
    /// The part of `size` that lies in links.
    pub linked: usize,
    /// The innermost element that holds all of it.
    pub owner: usize,
    /// The innermost such element that starts a new line.
    pub frame: usize,
    pub heading: Option<u8>,
}

/// A visible element. It comes after its parent; the first is the document, which is its own parent.
pub(super) struct Element {
    pub tag: LocalName,
    pub class: String,
    pub role: Role,
    pub parent: usize,
    /// One past its last descendant.
    pub end: usize,
    /// The blocks that lie wholly inside it.
    pub blocks: Range<usize>,
}

pub(super) struct Outline {
    pub elements: Vec<Element>,
    pub blocks: Vec<Block>,
}

impl Outline {
    pub fn of(document: &Document) -> Self {
        let hidden = Hidden::of(document);
        Walk::over(document, |element| hidden.covers(element), clutter::role)
    }

    pub fn of_reference(document: &Document) -> Self {
        let hidden = Hidden::of(document);
        Walk::over(
            document,
            |element| hidden.covers(element) || clutter::is_apparatus(element),
            |_| Role::Plain,
        )
    }

    /// The element and those around it, from the inside out.
    pub fn lineage(&self, element: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(element), |&at| (at > 0).then(|| self.elements[at].parent))
    }

    /// The blocks with a blank line between them. The cells of a row of data share a line.
    pub fn join<'a>(&self, blocks: impl Iterator<Item = &'a Block>) -> String {
        let (mut text, mut last_row) = (String::new(), None);
        for block in blocks {
            let row = self.row_of(block);
            if !text.is_empty() {
                text.push_str(if row.is_some() && row == last_row { " | " } else { "\n\n" });
            }
            text.push_str(&block.text);
            last_row = row;
        }
        text
    }

    /// The row of a table in which the block is a whole cell.
    pub fn row_of(&self, block: &Block) -> Option<usize> {
        let mut alone = self
            .lineage(block.frame)
            .map(|at| &self.elements[at])
            .take_while(|around| around.blocks.len() == 1);
        alone.find(|around| matches!(&*around.tag, "td" | "th")).map(|cell| cell.parent)
    }
}

/// Whether the element is a mark such as `[12]` that is raised, or leads to another place in the page.
fn is_note_mark(element: &dom_query::Element, node: &NodeRef<'_>) -> bool {
    let leads_within = || attribute(element, "href").is_some_and(|target| target.contains('#'));
    if &*element.name.local != "sup" && !leads_within() {
        return false;
    }
    let pieces = node.descendants_it().take(12).filter(NodeRef::is_text);
    let mark: String = pieces.map(|piece| piece.text().trim().chars().take(32).collect::<String>()).collect();
    mark.len() < 32 && mark.starts_with('[') && mark.ends_with(']')
}

/// An element that the walk is inside.
#[derive(Clone, Copy, Default)]
struct Open {
    element: usize,
    frame: usize,
    heading: Option<u8>,
    linked: bool,
    preformatted: bool,
    faint: bool,
}

#[derive(Default)]
struct Walk {
    elements: Vec<Element>,
    blocks: Vec<Block>,
    open: Vec<Open>,
    text: String,
    size: usize,
    linked: usize,
    /// What holds all of `text`, and the least depth since its first word.
    holder: Open,
    lowest: usize,
    spaced: bool,
    breaks: usize,
}

impl Walk {
    fn over(
        document: &Document,
        skipped: impl Fn(&dom_query::Element) -> bool,
        role: impl Fn(&dom_query::Element) -> Role,
    ) -> Outline {
        let mut walk = Self { open: vec![Open::default()], ..Self::default() };
        walk.add(LocalName::from("html"), String::new(), Role::Plain);
        let mut path: Vec<NodeRef<'_>> = Vec::new();
        let mut next = document.root().first_child();
        loop {
            let Some(node) = next else {
                walk.leave();
                let Some(left) = path.pop() else { return walk.finish() };
                next = left.next_sibling();
                continue;
            };
            let entered = node.query_or(false, |found| match &found.data {
                NodeData::Element(element) if !skipped(element) && !is_note_mark(element, &node) => {
                    walk.enter(element, role(element), &node);
                    true
                }
                NodeData::Text { contents } => {
                    walk.write(contents);
                    false
                }
                _ => false,
            });
            next = if entered { node.first_child() } else { node.next_sibling() };
            path.extend(entered.then_some(node));
        }
    }

    fn here(&self) -> Open {
        self.open.last().copied().unwrap_or_default()
    }

    fn add(&mut self, tag: LocalName, class: String, role: Role) -> usize {
        self.elements.push(Element { tag, class, role, parent: self.here().element, end: 0, blocks: 0..0 });
        self.elements.len() - 1
    }

    fn enter(&mut self, element: &dom_query::Element, role: Role, node: &NodeRef<'_>) {
        let (tag, around) = (&*element.name.local, self.here());
        let is_block = BLOCK_TAGS.has(tag);
        if is_block {
            self.end_block();
        } else if tag == "br" {
            self.breaks += 1;
        } else if tag == "sup" && !self.spaced && self.text.ends_with(|c: char| c.is_ascii_digit()) {
            // Ten to the sixth is not 106.
            let raised = node.first_child().filter(NodeRef::is_text).map(|raised| raised.text());
            if raised.is_some_and(|raised| raised.trim_start_matches(['-', '−']).parse::<u32>().is_ok()) {
                self.text.push('^');
            }
        }
        let class = attribute(element, "class").unwrap_or_default().to_owned();
        let at = self.add(element.name.local.clone(), class, role);
        self.open.push(Open {
            element: at,
            frame: if is_block { at } else { around.frame },
            heading: tag
                .strip_prefix('h')
                .and_then(|level| level.parse().ok())
                .or(around.heading.filter(|_| tag != "p")),
            linked: around.linked || (tag == "a" && attribute(element, "href").is_some()),
            preformatted: around.preformatted || tag == "pre",
            faint: is_faint(element),
        });
    }

    fn leave(&mut self) {
        let left = self.here();
        if left.frame == left.element {
            self.end_block();
        }
        self.elements[left.element].end = self.elements.len();
        self.open.pop();
        self.lowest = self.lowest.min(self.open.len());
    }

    fn write(&mut self, words: &str) {
        let here = self.here();
        for c in words.chars().filter(|_| !here.faint) {
            match c {
                '\n' if here.preformatted => self.breaks += 1,
                _ if c.is_whitespace() => self.spaced = true,
                '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
                _ if c.is_control() => {}
                _ => self.write_letter(c, here),
            }
        }
    }

    fn write_letter(&mut self, letter: char, here: Open) {
        if self.breaks > 1 {
            self.end_block();
        }
        if self.text.is_empty() {
            self.lowest = self.open.len();
        } else if self.breaks > 0 && here.heading.is_none() {
            self.text.push('\n');
        } else if self.spaced || self.breaks > 0 {
            self.text.push(' ');
        }
        (self.spaced, self.breaks, self.holder) = (false, 0, self.open[self.lowest - 1]);
        self.text.push(letter);
        let size = usize::from(letter.is_alphanumeric()) * if letter >= '\u{2e80}' { 2 } else { 1 };
        self.size += size;
        self.linked += if here.linked { size } else { 0 };
    }

    fn end_block(&mut self) {
        let (size, linked) = (mem::take(&mut self.size), mem::take(&mut self.linked));
        if !self.text.is_empty() {
            let Open { element: owner, frame, heading, .. } = self.holder;
            self.blocks.push(Block { text: mem::take(&mut self.text), size, linked, owner, frame, heading });
        }
    }

    fn finish(mut self) -> Outline {
        let widen = |range: &mut Range<usize>, by: Range<usize>| match (Range::is_empty(range), by.is_empty())
        {
            (_, true) => {}
            (true, _) => *range = by,
            _ => *range = range.start.min(by.start)..range.end.max(by.end),
        };
        for (at, block) in self.blocks.iter().enumerate() {
            widen(&mut self.elements[block.owner].blocks, at..at + 1);
        }
        for at in (1..self.elements.len()).rev() {
            let (parent, blocks) = (self.elements[at].parent, self.elements[at].blocks.clone());
            widen(&mut self.elements[parent].blocks, blocks);
        }
        Outline { elements: self.elements, blocks: self.blocks }
    }
}
