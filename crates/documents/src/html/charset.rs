//! The encoding of a page or a feed: its byte-order mark, the HTTP header, the markup, or else a guess.

use std::sync::LazyLock;

use assize_record::Result;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use regex::bytes::Regex;

/// How far into a file its declaration and its first tag are looked for.
const REACH: usize = 1 << 16;

static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?is-u)<!--.*?-->|(?:<meta\s[^>]*?charset|<\?xml\s[^>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)"#,
    )
    .expect("the pattern is valid")
});

/// The text of markup. Empty and binary input are errors that mention `name`.
pub(crate) fn decode(bytes: &[u8], name: &str, header: Option<&str>) -> Result<String> {
    match legacy_encoding(bytes, header) {
        Some(encoding) => crate::decode(encoding.decode_without_bom_handling(bytes).0.as_bytes(), name),
        None => crate::decode(without_torn_letter(bytes), name),
    }
}

/// The start of the bytes in lower case, good for telling their format.
pub(crate) fn opening(bytes: &[u8]) -> String {
    crate::decode(&bytes[..bytes.len().min(REACH)], "").unwrap_or_default().to_ascii_lowercase()
}

/// The end of the bytes, in the same way.
pub(crate) fn ending(bytes: &[u8]) -> String {
    let last = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(512)..]).replace('\0', "");
    last.trim_end_matches(|c: char| c.is_whitespace() || c.is_control()).to_ascii_lowercase()
}

/// None for Unicode, and for what is no text at all.
fn legacy_encoding(bytes: &[u8], header: Option<&str>) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(REACH)];
    if Encoding::for_bom(bytes).is_some() || start.iter().take(64).any(|&byte| byte < 9) {
        return None;
    }
    let legacy = |label: &[u8]| {
        Encoding::for_label_no_replacement(label).filter(|found| ![UTF_8, UTF_16LE, UTF_16BE].contains(found))
    };
    let declared = header
        .and_then(|label| legacy(label.trim_matches(['"', '\'', ' ']).as_bytes()))
        .or_else(|| legacy(DECLARED.captures_iter(start).find_map(|found| found.get(1))?.as_bytes()));
    // Other encodings are hardly ever valid UTF-8 by chance, while saved pages often keep a stale declaration.
    if declared != Some(ISO_2022_JP) && is_mostly_utf8(without_torn_letter(bytes), declared) {
        return None;
    }
    declared.or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let from = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
        detector.feed(&bytes[from..bytes.len().min(from + REACH)], false);
        Some(detector.guess(None, Utf8Detection::Deny))
    })
}

fn is_mostly_utf8(bytes: &[u8], declared: Option<&'static Encoding>) -> bool {
    let (mut wide, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    // Pairs of bytes of East Asian encodings do pass for UTF-8 now and then.
    wide >= stray * if declared == Some(WINDOWS_1252) { 1 } else { 4 }
}

/// The bytes without the start of a UTF-8 letter that a size limit cut in two.
fn without_torn_letter(bytes: &[u8]) -> &[u8] {
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => &bytes[..error.valid_up_to()],
        _ => bytes,
    }
}
