//! Refuses a PDF that would exhaust the parser's memory or stack, before the parser sees it.

use std::{borrow::Cow, collections::HashSet, io::Read, sync::LazyLock};

use assize_record::Result;
use flate2::read::ZlibDecoder;
use pdf_oxide::{
    PdfDocument,
    decoders::{Ascii85Decoder, StreamDecoder},
    object::Object,
};
use regex::bytes::Regex;

use super::properties::field;
use crate::guard::past_limit;

/// The limits on what streams other than images unpack to: each, and all together.
const MAX_STREAM_BYTES: usize = 64 << 20;
const MAX_UNPACKED_BYTES: usize = 1 << 30;
/// The limit on arrays and dictionaries within each other. The parser recurses, with no limit of its own.
const MAX_DEPTH: usize = 1000;

/// Gives the size of the largest stream, unpacked.
pub(super) fn check(bytes: &[u8], name: &str) -> Result<usize> {
    static MARKS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r">>\s*stream[ \t]*\r?\n?",
            "endstream",
            r"/Subtype\s*/Image|/EmbeddedFile",
            "/FlateDecode|/LZWDecode|/ASCII85Decode",
        ]
        .map(|mark| Regex::new(&format!("(?-u){mark}")).expect("the pattern is a constant"))
    });
    let [start, end, image, filters] = &*MARKS;
    let (mut rest, mut unpacked, mut largest) = (bytes, 0, 0);
    while let Some(found) = start.find(rest) {
        let (objects, after) = rest.split_at(found.end());
        let (stream, after) = after.split_at(end.find(after).map_or(after.len(), |end| end.start()));
        rest = after;
        check_depth(objects, name)?;
        let dictionary = &objects[objects.windows(4).rposition(|word| word == b" obj").unwrap_or(0)..];
        if image.is_match(dictionary) {
            continue;
        }
        let mut stream = Cow::Borrowed(stream);
        for filter in filters.find_iter(dictionary) {
            stream = Cow::Owned(match filter.as_bytes() {
                b"/FlateDecode" => inflate(&stream),
                b"/LZWDecode" => expand(&stream),
                _ => Ascii85Decoder.decode(&stream).unwrap_or_default(),
            });
            count(&mut unpacked, stream.len(), name)?;
        }
        check_depth(&stream, name)?;
        largest = largest.max(stream.len());
    }
    check_depth(rest, name).map(|()| largest)
}

/// A page may list one stream many times, and the parser holds a copy for each.
pub(super) fn check_repeats(document: &PdfDocument, index: usize, largest: usize, name: &str) -> Result<()> {
    let contents = document.get_page(index).ok().and_then(|page| field(document, &page, "Contents"));
    let Some(streams) = contents.as_ref().and_then(Object::as_array) else { return Ok(()) };
    let distinct: HashSet<_> = streams.iter().filter_map(Object::as_reference).collect();
    count(&mut (streams.len() - distinct.len()).saturating_mul(largest), 0, name)
}

/// Adds a stream's size to the sum so far.
pub(super) fn count(unpacked: &mut usize, bytes: usize, name: &str) -> Result<()> {
    *unpacked += bytes;
    if bytes > MAX_STREAM_BYTES {
        Err(past_limit(name, &format!("has a part that unpacks to more than {} MB", MAX_STREAM_BYTES >> 20)))
    } else if *unpacked > MAX_UNPACKED_BYTES {
        Err(past_limit(name, &format!("unpacks to more than {} MB", MAX_UNPACKED_BYTES >> 20)))
    } else {
        Ok(())
    }
}

/// As much as can be unpacked, up to just past the limit. Damage is for the parser to judge.
fn inflate(stream: &[u8]) -> Vec<u8> {
    let mut unpacked = Vec::new();
    let _ = ZlibDecoder::new(stream).take(MAX_STREAM_BYTES as u64 + 1).read_to_end(&mut unpacked);
    unpacked
}

fn expand(stream: &[u8]) -> Vec<u8> {
    let mut unpacked = vec![0; MAX_STREAM_BYTES + 1];
    let mut room = &mut unpacked[..];
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let _ = decoder.into_stream(&mut room).decode_all(stream);
    let length = MAX_STREAM_BYTES + 1 - room.len();
    unpacked.truncate(length);
    unpacked
}

pub(super) fn check_depth(syntax: &[u8], name: &str) -> Result<()> {
    // `parentheses` is the depth inside a string.
    let (mut at, mut depth, mut parentheses) = (0, 0_usize, 0_usize);
    while at < syntax.len() {
        let byte = syntax[at];
        at += 1;
        match byte {
            b'\\' if parentheses > 0 => at += 1,
            b'(' => parentheses += 1,
            b')' => parentheses = parentheses.saturating_sub(1),
            _ if parentheses > 0 => {}
            b'%' => at += syntax[at..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count(),
            b'[' => depth += 1,
            b']' => depth = depth.saturating_sub(1),
            b'<' | b'>' if syntax.get(at) == Some(&byte) => {
                depth = if byte == b'<' { depth + 1 } else { depth.saturating_sub(1) };
                at += 1;
            }
            // Fonts and other binary data are full of brackets that nothing parses.
            1..=8 | 14..=31 => depth = 0,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(past_limit(name, &format!("is nested more than {MAX_DEPTH} deep")));
        }
    }
    Ok(())
}
