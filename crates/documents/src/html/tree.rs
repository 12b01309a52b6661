//! Parses markup as a browser does, a piece at a time, so that a page past a limit is refused at once.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use assize_record::{Error, Result};
use dom_query::{Document, NodeId};
use html5ever::{ParseOpts, parse_document, tendril::TendrilSink, tree_builder::Tracer};

/// The largest page, in bytes. A page saved with its images inside can reach half of this.
pub const MAX_BYTES: usize = 64 << 20;
/// The most elements that may be open at once. Browsers stop nesting at half of this.
pub const MAX_DEPTH: usize = 1024;
/// The most elements and pieces of text in a page.
pub const MAX_NODES: usize = 1_000_000;
const MAX_TIME: Duration = Duration::from_secs(30);
const PIECE: usize = 2048;

pub(super) fn check_size(bytes: usize, name: &str) -> Result<()> {
    if bytes > MAX_BYTES {
        Err(past(name, &format!("is larger than {} MB", MAX_BYTES >> 20)))
    } else {
        Ok(())
    }
}

pub(super) fn parse(mut source: &str, name: &str) -> Result<Document> {
    let mut parser = parse_document(Document::default(), ParseOpts::default());
    let started = Instant::now();
    while !source.is_empty() {
        let (piece, rest) = source.split_at(source.floor_char_boundary(PIECE));
        source = rest;
        parser.process(piece.into());

        let (builder, open) = (&parser.tokenizer.sink, Count::default());
        builder.trace_handles(&open);
        builder.sink.errors.borrow_mut().clear();
        if open.0.get() > MAX_DEPTH {
            return Err(past(name, &format!("nests its elements more than {MAX_DEPTH} deep")));
        }
        if nodes(&builder.sink) > MAX_NODES {
            return Err(past(name, &format!("has more than {MAX_NODES} elements")));
        }
        if started.elapsed() > MAX_TIME {
            return Err(past(name, &format!("takes more than {} seconds to parse", MAX_TIME.as_secs())));
        }
    }
    Ok(parser.finish())
}

/// Unclosed formatting is copied into every later paragraph, so the size of the source does not bound this.
/// Nodes are numbered in order, and the number shows only in the debug form of an id.
fn nodes(document: &Document) -> usize {
    let newest = format!("{:?}", document.tree.new_text("").id);
    newest.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or_default()
}

fn past(name: &str, limit: &str) -> Error {
    let message =
        format!("{name} {limit}, the limit for a web page. Copy its text into a text file and give that.");
    Error::too_large(message)
}

#[derive(Default)]
struct Count(Cell<usize>);

impl Tracer for Count {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}

/// The elements of one name, in order.
pub(super) fn named<'a>(
    document: &'a Document,
    tag: &'a str,
) -> impl Iterator<Item = dom_query::NodeRef<'a>> {
    document.root().descendants_it().filter(move |node| node.has_name(tag))
}

/// An attribute's value, or nothing.
pub(super) fn attribute<'a>(element: &'a dom_query::Element, name: &str) -> Option<&'a str> {
    element.attrs.iter().find(|found| &*found.name.local == name).map(|found| &*found.value)
}
