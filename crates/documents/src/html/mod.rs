//! Web pages: the text that a reader came for, and what the page says about itself.

mod article;
mod charset;
mod clutter;
mod forward;
mod hidden;
mod inline;
mod metadata;
mod outline;
mod reference;
mod structured;
mod tree;
mod trim;
mod wall;

use assize_record::{Error, Result};

pub(crate) use self::{
    charset::{decode, ending, opening},
    inline::{line, prose, unescape},
};
pub use self::{
    forward::forwards_to,
    tree::{MAX_BYTES, MAX_DEPTH, MAX_NODES},
};
use self::{metadata::Metadata, outline::Outline};
use crate::Text;

/// A page that shows less than this, in bytes, may hold its whole article in its JSON-LD.
const MAX_TEASER: usize = 600;

/// Whether the bytes open as a whole page does, or both open and end with the tags of a part of one.
pub fn is_page(bytes: &[u8]) -> bool {
    const PARTS: &str = "link base script style noscript div p h1 h2 h3 article main section header nav table \
                         center font ul ol span a b br iframe form figure blockquote";
    let (opening, ending) = (charset::opening(bytes), charset::ending(bytes));
    let rest = after_prologue(&opening);
    let tag = rest.strip_prefix('<').unwrap_or_default();
    match tag.split(|c: char| c.is_whitespace() || matches!(c, '>' | '/')).next().unwrap_or_default() {
        name @ "!doctype" => tag[name.len()..].trim_start().starts_with("html"),
        "html" | "head" | "body" | "title" | "meta" => true,
        name if PARTS.split(' ').any(|part| part == name) => ending.ends_with('>') || rest.contains("<body"),
        // A server's warning may come first. Prose about HTML has such tags too, but does not end as a page.
        _ => rest.contains("<html") && ending.ends_with("</html>") && !rest.starts_with(['{', '[', '#']),
    }
}

/// What follows the XML declaration and the comments with which a file may open.
pub(crate) fn after_prologue(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let end = if text.starts_with("<!--") { "-->" } else { "?>" };
        match text.split_once(end) {
            Some((_, rest)) if text.starts_with("<!--") || text.starts_with("<?") => text = rest,
            _ => return text,
        }
    }
}

/// A page's main text, without its headline and byline, and what the page declares about it.
///
/// `charset` is that of the HTTP header, and `url` is where the page came from. A page that only asks for
/// consent, a password or JavaScript, or that reports an error, is an error that says so.
pub fn read(bytes: &[u8], name: &str, charset: Option<&str>, url: Option<&str>) -> Result<Text> {
    tree::check_size(bytes.len(), name)?;
    let document = tree::parse(&decode(bytes, name, charset)?, name)?;
    let outline = Outline::of(&document);
    let page = Metadata::of(&document, &outline, url);
    let mut blocks = article::blocks(&outline, page.headline);
    let paywall = wall::paywall(&blocks);
    blocks.truncate(paywall.unwrap_or(blocks.len()));
    let mut text = outline.join(trim::trimmed(&blocks).iter().copied());
    if let Some(body) = page.body.filter(|body| text.len() < MAX_TEASER && body.len() > text.len() * 3) {
        text = body;
    }
    // A notice that was trimmed off may have been all that the page had to say.
    let all = outline.join(blocks.into_iter());
    let judged = if text.len() > all.len() || wall::is_apart_from_notice(&text) { &text } else { &all };
    let passed = match paywall {
        Some(_) if text.len() < MAX_TEASER => Err(wall::Wall::SignIn),
        _ => wall::check(&document, &outline, page.text.title.as_deref(), judged),
    };
    if let Err(wall) = passed {
        // The markup of a fact-check says all that matters of it.
        text =
            page.text.reviews.first().map(|review| review.claim.clone()).ok_or_else(|| wall.error(name))?;
    }
    if text.is_empty() {
        return Err(Error::validation(format!("{name} holds markup but no text. Give some text to read.")));
    }
    Ok(Text { text, ..page.text })
}

/// The address that a page gives as its own.
pub fn canonical_address(bytes: &[u8]) -> Option<String> {
    tree::check_size(bytes.len(), "").ok().filter(|()| is_page(bytes))?;
    metadata::canonical(&tree::parse(&decode(bytes, "", None).ok()?, "").ok()?)
}

/// All the visible text of a piece of markup, with a blank line between paragraphs.
pub fn plain(fragment: &str) -> String {
    match tree::parse(fragment, "") {
        Ok(document) => {
            let outline = Outline::of(&document);
            outline.join(outline.blocks.iter())
        }
        Err(_) => inline::without_tags(fragment),
    }
}

/// The whole body of a page of a reference work, without navigation, footnotes and their marks.
///
/// The text is empty if the page has none, or is past a limit.
pub fn reference(html: &str) -> Text {
    tree::parse(html, "").map(|document| reference::read(&document)).unwrap_or_default()
}
