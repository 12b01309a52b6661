//! Tells what a file is when it is not text and, if it has no reader, how to get text out of it.

use assize_record::Error;

/// A format other than text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Pdf,
    Docx,
    Image,
    Zim,
    /// One that has no reader: what it is, and the way out.
    Unread(&'static str, &'static str),
}

impl Format {
    /// The error for a file of this format where it is of no use.
    pub(crate) fn refusal(self, name: &str) -> Error {
        let elsewhere = |what: &str| {
            format!(
                "{name} is {what}, but a text file is needed here. To check what it says, use `assize check`."
            )
        };
        Error::validation(match self {
            Self::Pdf => elsewhere("a PDF document"),
            Self::Docx => elsewhere("a Word document (DOCX)"),
            Self::Image => elsewhere("an image"),
            Self::Zim => format!(
                "{name} is a Kiwix archive (ZIM) of many articles. Add it to the library with \
                 `assize library add`, and its articles will serve as evidence."
            ),
            Self::Unread(what, way_out) => format!("{name} is {what}, which cannot be read. {way_out}"),
        })
    }
}

/// The error for bytes that open like a known format other than text.
pub(crate) fn known(bytes: &[u8], name: &str) -> Option<Error> {
    Some(identify(bytes)?.refusal(name))
}

/// The error for bytes of no known format that are not text either.
pub(crate) fn unknown(name: &str) -> Error {
    Error::validation(format!(
        "{name} holds binary data, not text. Save it as plain text (UTF-8) and give that."
    ))
}

const SAVE_AS_TEXT: &str = "Save it as DOCX, PDF or plain text and give that.";
const UNPACK: &str = "Unpack it and give the files inside.";
const TRANSCRIBE: &str = "Give a transcript of it: plain text, or subtitles (SRT or VTT).";

/// Signatures made of letters alone are checked with more context, since a sentence may open with them.
pub(crate) fn identify(bytes: &[u8]) -> Option<Format> {
    let at = |offset: usize, mark: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    let any = |marks: &[&[u8]]| marks.iter().any(|mark| at(0, mark));
    let opaque = bytes.iter().take(64).any(|&b| b < 9);
    let riff = |kind: &[u8]| at(0, b"RIFF") && at(8, kind);
    let iso = |brands: &[&[u8]]| at(0, b"\0") && at(4, b"ftyp") && brands.iter().any(|brand| at(8, brand));

    let (what, way_out) = if any(&[b"PK\x03\x04", b"PK\x05\x06"]) {
        return Some(zipped(bytes));
    } else if at(0, b"ZIM\x04") {
        return Some(Format::Zim);
    } else if (at(0, b"BM") && at(6, b"\0\0\0\0"))
        || (opaque && any(&[b"8BPS", b"\0\0\0\x0cjP", b"\0\0\0\x0cJXL"]))
    {
        ("an image of a rare kind", "Save it as PNG or JPEG.")
    } else if assize_pictures::is_image(bytes) {
        return Some(Format::Image);
    } else if at(0, b"\xd0\xcf\x11\xe0") {
        (
            "an old or password-protected Office file",
            "Save a document as DOCX or PDF, or a sheet as CSV or XLSX, with no password.",
        )
    } else if at(0, b"{\\rtf") {
        ("a rich text (RTF) document", SAVE_AS_TEXT)
    } else if (opaque
        && any(&[b"ID3", b"OggS", b"fLaC", b"\xff\xfb", b"\xff\xf3", b"\xff\xf1", b"\xff\xf9", b"caff"]))
        || any(&[b"#!AMR\n", b"#!AMR-WB\n"])
        || (at(0, b"FORM") && at(8, b"AIF"))
        || riff(b"WAVE")
        || iso(&[b"M4A", b"M4B"])
    {
        ("an audio recording", TRANSCRIBE)
    } else if any(&[b"\x1a\x45\xdf\xa3", b"FLV\x01", b"\0\0\x01\xba", b"\x30\x26\xb2\x75"])
        || (opaque && [0, 188, 376, 564].iter().all(|&packet| at(packet, b"G")))
        || riff(b"AVI ")
        || iso(&[b""])
    {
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
        return is_pdf(bytes).then_some(Format::Pdf);
    };
    Some(Format::Unread(what, way_out))
}

/// Servers and mail programs put stray bytes before a PDF's signature, and PDF readers allow for them.
fn is_pdf(bytes: &[u8]) -> bool {
    let signs = |part: &[u8]| part.starts_with(b"%PDF-1") || part.starts_with(b"%PDF-2");
    let end = &bytes[bytes.len().saturating_sub(64)..];
    signs(bytes)
        || (bytes[..bytes.len().min(1024)].windows(6).any(signs)
            && end.windows(9).any(|word| word == b"startxref"))
}

/// A ZIP file lists the names of its parts, uncompressed, at its start and its end.
pub(crate) fn zip_holds(bytes: &[u8], part: &[u8]) -> bool {
    const REACH: usize = 1 << 16;
    let ends = [&bytes[..bytes.len().min(REACH)], &bytes[bytes.len().saturating_sub(REACH)..]];
    ends.iter().any(|end| end.windows(part.len()).any(|window| window == part))
}

fn zipped(bytes: &[u8]) -> Format {
    let holds = |part: &[u8]| zip_holds(bytes, part);
    let (what, way_out) = if holds(b"word/document") {
        return Format::Docx;
    } else if holds(b"xl/workbook") {
        ("an Excel workbook", "To check the claims in its rows, give it to `assize batch` as XLSX.")
    } else if holds(b"ppt/presentation") {
        ("a PowerPoint presentation", "Save it as PDF and give that.")
    } else if holds(b"opendocument.spreadsheet") {
        ("an OpenDocument spreadsheet", "Save it as XLSX or CSV.")
    } else if holds(b"opendocument") {
        ("an OpenDocument file", SAVE_AS_TEXT)
    } else if holds(b"application/epub") {
        ("an EPUB book", "Convert it to PDF or plain text and give that.")
    } else {
        ("a ZIP archive", UNPACK)
    };
    Format::Unread(what, way_out)
}
