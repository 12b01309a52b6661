//! The stretches of a document that each get a vector.

use std::ops::Range;

use assize_text::{clip, one_line, sentences};

/// With its title, about the 256 tokens that an embedder reads.
const CHUNK_BYTES: usize = 900;
const TITLE_CHARS: usize = 160;

/// Whole sentences where they fit. A fact-check's statement, its first paragraph, stands alone.
pub(super) fn chunks(text: &str, is_review: bool) -> Vec<Range<usize>> {
    let body = if is_review { text.find("\n\n").unwrap_or(text.len()) } else { 0 };
    let mut chunks = Vec::<Range<usize>>::new();
    for sentence in sentences(&text[body..]) {
        let (mut start, end) = (body + sentence.start, body + sentence.end);
        if let Some(last) = chunks.last_mut().filter(|last| end - last.start <= CHUNK_BYTES) {
            last.end = end;
            continue;
        }
        while end - start > CHUNK_BYTES {
            let limit = text.floor_char_boundary(start + CHUNK_BYTES);
            let cut = text[start..limit].rfind(' ').map_or(limit, |space| start + space + 1);
            chunks.push(start..cut);
            start = cut;
        }
        chunks.push(start..end);
    }
    is_review.then_some(0..body).into_iter().chain(chunks).collect()
}

/// What the embedder reads of each chunk: the title, which names what "it" is, and the words.
pub(super) fn readings(title: &str, text: &str, claim: Option<&str>) -> Vec<String> {
    let title = clip(title, TITLE_CHARS);
    let reading = |(n, chunk): (usize, Range<usize>)| match claim {
        Some(claim) if n == 0 => one_line(claim),
        _ => one_line(&format!("{title} {}", &text[chunk])),
    };
    chunks(text, claim.is_some()).into_iter().enumerate().map(reading).collect()
}
