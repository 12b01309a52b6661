//! Reading the files to add, a few megabytes at a time.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use assize_documents::{MAX_BYTES, Options, Texts, parse, parse_with, read_file, zim};
use assize_record::{Error, Result};

use super::archive;

const PART_BYTES: usize = 4 << 20;

/// A file's documents, some at a time.
pub(super) type Parts = Box<dyn Iterator<Item = Result<Texts>> + Send>;

/// The documents of a file, in one part or, for an archive or large JSON Lines, in many.
pub(super) fn parts(path: &Path, options: &Options) -> Parts {
    let (name, whole) = (path.display().to_string(), |texts| Box::new(std::iter::once(texts)) as Parts);
    if zim::is_archive(path) {
        return archive::parts(path).unwrap_or_else(|error| whole(Err(error)));
    }
    match large_json_lines(path) {
        Some(reader) => Box::new(Lines { reader: Some(reader), name, lines_read: 0 }),
        None => whole(read_file(path, MAX_BYTES).and_then(|bytes| parse_with(&bytes, &name, options))),
    }
}

/// Whether a file's name says that it holds records.
pub(super) fn holds_records(path: &Path) -> bool {
    ["jsonl", "ndjson", "json"]
        .iter()
        .any(|known| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(known)))
}

/// The one spelling of a path, also for a file that is no longer there.
pub(super) fn canonical(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute.ancestors().find_map(|ancestor| {
        let rest = absolute.strip_prefix(ancestor).ok()?;
        Some(ancestor.canonicalize().ok()?.iter().chain(rest).collect::<PathBuf>())
    });
    resolved.unwrap_or(absolute).display().to_string()
}

/// A reader, if the file is worth splitting and its first line is a whole record in an 8-bit encoding.
fn large_json_lines(path: &Path) -> Option<BufReader<File>> {
    if !holds_records(path) || path.metadata().ok()?.len() <= PART_BYTES as u64 {
        return None;
    }
    let mut first = Vec::new();
    BufReader::new(File::open(path).ok()?).take(PART_BYTES as u64).read_until(b'\n', &mut first).ok()?;
    let first = first.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&first);
    let is_record = first.starts_with(b"{") && first.trim_ascii_end().ends_with(b"}") && !first.contains(&0);
    is_record.then(|| File::open(path).ok().map(BufReader::new))?
}

struct Lines {
    /// `None` once reading has failed.
    reader: Option<BufReader<File>>,
    name: String,
    lines_read: usize,
}

impl Lines {
    fn part(&mut self, reader: &mut BufReader<File>) -> std::io::Result<Vec<u8>> {
        // Empty lines stand for those already read, so that a warning gives the true line number.
        let mut bytes = vec![b'\n'; self.lines_read];
        let full = bytes.len() + PART_BYTES;
        while bytes.len() < full {
            match reader.take(MAX_BYTES).read_until(b'\n', &mut bytes)? as u64 {
                0 => break,
                MAX_BYTES => {
                    let cause = format!("a line is longer than {} MB; split it", MAX_BYTES >> 20);
                    return Err(std::io::Error::other(cause));
                }
                _ => self.lines_read += 1,
            }
        }
        Ok(bytes)
    }
}

impl Iterator for Lines {
    type Item = Result<Texts>;

    fn next(&mut self) -> Option<Result<Texts>> {
        let mut reader = self.reader.take()?;
        loop {
            if reader.fill_buf().is_ok_and(<[u8]>::is_empty) {
                return None;
            }
            match self.part(&mut reader) {
                Ok(bytes) if bytes.trim_ascii().is_empty() => {}
                Ok(bytes) => {
                    self.reader = Some(reader);
                    // A part with no good line is only a run of bad lines in a larger file.
                    return Some(parse(&bytes, &self.name).or_else(|error| {
                        let warning =
                            assize_record::Warning::new("RECORD_SKIPPED", format!("A part of {error}"));
                        Ok(Texts { texts: Vec::new(), warnings: vec![warning] })
                    }));
                }
                Err(error) => {
                    return Some(Err(Error::io(format!("Cannot read {}: {error}.", self.name))));
                }
            }
        }
    }
}
