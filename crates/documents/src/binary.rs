//! Names what a file is when it is not text, and says how to get text out of it.

use assize_record::Error;

/// The error for bytes that open like a known format other than text.
pub(crate) fn known(bytes: &[u8], name: &str) -> Option<Error> {
    let (what, way_out) = identify(bytes)?;
    Some(Error::validation(format!("{name} is {what}, which cannot be read as text. {way_out}")))
}

/// The error for bytes of no known format that are not text either.
pub(crate) fn unknown(name: &str) -> Error {
    Error::validation(format!(
        "{name} holds binary data, not text. Save it as plain text (UTF-8) and give that."
    ))
}

const SAVE_AS_TEXT: &str = "Save it as plain text and give that.";
const UNPACK: &str = "Unpack it and give the files inside.";
const TRANSCRIBE: &str = "Give a transcript of it as plain text.";

/// Signatures made of letters alone are checked with more context, since a sentence may open with them.
fn identify(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let at = |offset: usize, mark: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    let any = |marks: &[&[u8]]| marks.iter().any(|mark| at(0, mark));
    let opaque = bytes.iter().take(64).any(|&b| b < 9);
    let riff = |kind: &[u8]| at(0, b"RIFF") && at(8, kind);
    let iso = |brands: &[&[u8]]| at(0, b"\0") && at(4, b"ftyp") && brands.iter().any(|brand| at(8, brand));

    Some(if any(&[b"%PDF-1", b"%PDF-2"]) {
        ("a PDF document", "Copy its text into a text file, or convert it with `pdftotext`.")
    } else if any(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"])
        || (at(0, b"BM") && at(6, b"\0\0\0\0"))
        || riff(b"WEBP")
        || iso(&[b"heic", b"heix", b"mif1", b"avif"])
    {
        ("an image", "Type or paste the words that it shows.")
    } else if any(&[b"PK\x03\x04", b"PK\x05\x06"]) {
        zipped(bytes)
    } else if at(0, b"\xd0\xcf\x11\xe0") {
        (
            "an old or password-protected Office file",
            "Save a document as plain text, or a sheet as CSV or XLSX, with no password.",
        )
    } else if at(0, b"{\\rtf") {
        ("a rich text (RTF) document", SAVE_AS_TEXT)
    } else if (opaque && any(&[b"ID3", b"OggS", b"fLaC", b"\xff\xfb", b"\xff\xf3", b"\xff\xf1"]))
        || riff(b"WAVE")
        || iso(&[b"M4A", b"M4B"])
    {
        ("an audio recording", TRANSCRIBE)
    } else if at(0, b"\x1a\x45\xdf\xa3") || riff(b"AVI ") || iso(&[b""]) {
        ("a video", TRANSCRIBE)
    } else if any(&[b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a"])
        || (at(0, b"BZh") && at(4, b"1AY&SY"))
        || at(257, b"ustar\0")
        || at(257, b"ustar  \0")
    {
        ("a compressed file or an archive", UNPACK)
    } else if at(0, b"SQLite format 3\0") || (opaque && at(0, b"PAR1")) {
        ("a database file", "Export its rows as CSV or JSON Lines.")
    } else if at(0, b"\x7fELF") || (opaque && at(0, b"MZ") && !at(2, b" ")) {
        ("a program", "Give a text file.")
    } else {
        return None;
    })
}

/// A ZIP file lists the names of its parts, uncompressed, at its start and its end.
pub(crate) fn zip_holds(bytes: &[u8], part: &[u8]) -> bool {
    const REACH: usize = 1 << 16;
    let ends = [&bytes[..bytes.len().min(REACH)], &bytes[bytes.len().saturating_sub(REACH)..]];
    ends.iter().any(|end| end.windows(part.len()).any(|window| window == part))
}

fn zipped(bytes: &[u8]) -> (&'static str, &'static str) {
    let holds = |part: &[u8]| zip_holds(bytes, part);
    if holds(b"word/document") {
        ("a Word document (DOCX)", SAVE_AS_TEXT)
    } else if holds(b"xl/workbook") {
        ("an Excel workbook", "To check the claims in its rows, give it to `assize batch` as XLSX.")
    } else if holds(b"ppt/presentation") {
        ("a PowerPoint presentation", "Copy its text into a text file.")
    } else if holds(b"opendocument.spreadsheet") {
        ("an OpenDocument spreadsheet", "Save it as XLSX or CSV.")
    } else if holds(b"opendocument") {
        ("an OpenDocument file", SAVE_AS_TEXT)
    } else if holds(b"application/epub") {
        ("an EPUB book", "Convert it to plain text and give that.")
    } else {
        ("a ZIP archive", UNPACK)
    }
}
