//! Bytes in any usual encoding to text with `\n` line ends.

use assize_record::{Error, Result};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::binary;

/// How much of a file is looked at to tell its encoding, and whether it is text.
const SAMPLE: usize = 8192;

/// Reads UTF-8, UTF-16, UTF-32 or Windows-1252. Empty and binary input are errors that mention `name`.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    if let Some(error) = binary::known(bytes, name) {
        return Err(error);
    }
    let text = tidy(match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        _ => match utf16(bytes) {
            Some(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            None => eight_bit(bytes),
        },
    });
    if is_noise(&text) || (text.is_empty() && bytes.len() > 4 && bytes.iter().all(|&b| b == 0)) {
        return Err(binary::unknown(name));
    }
    if text.trim().is_empty() {
        return Err(Error::validation(format!("{name} is empty. Give some text to read.")));
    }
    Ok(text)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, _) = bytes.as_chunks();
    units.iter().map(|&bytes| char::from_u32(unit(bytes)).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Without a mark, UTF-16 shows in its spaces, digits and Latin letters, whose high byte is zero.
fn utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match bytes {
        [0xff, 0xfe, ..] => return Some(UTF_16LE),
        [0xfe, 0xff, ..] => return Some(UTF_16BE),
        _ => {}
    }
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let little = pairs.iter().filter(|[low, high]| *low != 0 && *high == 0).count();
    let big = pairs.iter().filter(|[high, low]| *low != 0 && *high == 0).count();
    let (most, least, high) = if little > big { (little, big, 1) } else { (big, little, 0) };
    // Greek, Cyrillic, Hebrew and Arabic letters have a high byte that is a control code in 8-bit text.
    let alphabetic = pairs.iter().filter(|pair| pair[high] < 9).count();
    (most > 1 && most > least * 8 && alphabetic * 2 > pairs.len()).then_some(if high == 1 {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// UTF-8 where it mostly is, so that one pasted Windows character does not garble all the others.
fn eight_bit(bytes: &[u8]) -> String {
    let (marked, bytes) = bytes.strip_prefix(b"\xef\xbb\xbf").map_or((false, bytes), |rest| (true, rest));
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let (mut wide, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    if !marked && wide < stray {
        return WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

/// Unifies line ends, and drops byte-order marks (joined files have several) and end-of-file padding.
fn tidy(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains('\u{feff}') {
        text.retain(|c| c != '\u{feff}');
    }
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    text
}

/// Text may hold a stray control code, or a terminal's colours; binary data is full of them.
fn is_noise(text: &str) -> bool {
    let (mut all, mut odd, mut zeros) = (0, 0, 0);
    for c in text.chars().take(SAMPLE) {
        all += 1;
        zeros += usize::from(c == '\0');
        let ordinary = c.is_whitespace() || matches!(c, '\x1b' | '\x07');
        odd += usize::from((c.is_control() && !ordinary) || c == char::REPLACEMENT_CHARACTER);
    }
    (odd > 2 && odd * 20 > all) || (zeros > 0 && odd * 10 > all) || (zeros > 2 && zeros * 200 > all)
}
