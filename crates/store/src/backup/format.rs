//! The backup's file: a line that names the format, then JSON Lines in one Zstandard frame with a checksum.
//!
//! The lines are a header, each table followed by its rows, and an end. Nothing in them is of one dialect.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write},
};

use assize_record::{Error, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Files;
use crate::{WHEN_FULL, migrate::LATEST};

const MARK: &str = "assize backup ";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    /// The number of the last migration that the tables had.
    pub data_version: i64,
    pub made_at: Timestamp,
    /// In base64.
    files: BTreeMap<String, String>,
}

impl Header {
    pub fn new(data_version: i64, made_at: Timestamp, files: &Files) -> Self {
        let files = files.iter().map(|(name, bytes)| (name.clone(), BASE64_STANDARD.encode(bytes))).collect();
        Self { data_version, made_at, files }
    }

    pub fn files(&self, backup: &str) -> Result<Files> {
        let decode = |text| BASE64_STANDARD.decode(text).map_err(|_| damaged(backup, "a file is not base64"));
        self.files.iter().map(|(name, text)| Ok((name.clone(), decode(text)?))).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    Table {
        name: String,
        columns: Vec<String>,
    },
    /// A null, a whole number or a text for each column. Bytes are in base64.
    Row(Vec<Value>),
    End {
        rows: u64,
    },
}

pub(super) struct Writer<'a, W: Write> {
    lines: BufWriter<zstd::Encoder<'static, W>>,
    name: &'a str,
}

impl<'a, W: Write> Writer<'a, W> {
    pub fn begin(mut output: W, name: &'a str, header: &Header) -> Result<Self> {
        let begin = || {
            writeln!(output, "{MARK}{FORMAT}")?;
            let mut encoder = zstd::Encoder::new(output, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            encoder.include_checksum(true).map(|()| encoder)
        };
        let mut writer =
            Self { lines: BufWriter::new(begin().map_err(|error| unwritten(name, &error))?), name };
        writer.put(header).map(|()| writer)
    }

    pub fn put(&mut self, line: &impl Serialize) -> Result<()> {
        let written = serde_json::to_writer(&mut self.lines, line).map_err(io::Error::from);
        written.and_then(|()| self.lines.write_all(b"\n")).map_err(|error| unwritten(self.name, &error))
    }

    pub fn finish(mut self, rows: u64) -> Result<()> {
        self.put(&Record::End { rows })?;
        let finish = || self.lines.into_inner()?.finish()?.flush();
        finish().map_err(|error| unwritten(self.name, &error))
    }
}

pub(super) struct Reader<'a, R: BufRead> {
    lines: BufReader<zstd::Decoder<'static, R>>,
    name: &'a str,
    /// How many rows it has given.
    pub rows: u64,
}

impl<'a, R: BufRead> Reader<'a, R> {
    pub fn begin(mut input: R, name: &'a str) -> Result<(Self, Header)> {
        let mut first = Vec::new();
        input.by_ref().take(32).read_until(b'\n', &mut first).map_err(|error| unread(name, &error))?;
        let format =
            str::from_utf8(&first).ok().and_then(|line| line.strip_prefix(MARK)?.trim().parse().ok());
        match format {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => {
                return Err(newer(name, "format", format.into(), FORMAT.into()));
            }
            _ => {
                let message = format!("{name} is not a backup; name a file that `assize admin backup` wrote");
                return Err(Error::validation(message));
            }
        }
        let decoder = zstd::Decoder::with_buffer(input).map_err(|error| unread(name, &error))?;
        let mut reader = Self { lines: BufReader::new(decoder), name, rows: 0 };
        let header: Header = reader.line()?;
        match header.data_version {
            1..=LATEST => Ok((reader, header)),
            ..=0 => Err(damaged(name, "it has no data version")),
            version => Err(newer(name, "data version", version, LATEST)),
        }
    }

    /// The next table or row. It gives `None` only once the end and the checksum are found right.
    pub fn next(&mut self) -> Result<Option<Record>> {
        match self.line()? {
            Record::End { rows } => {
                let rest = self.lines.fill_buf().map_err(|error| unread(self.name, &error))?;
                let is_right = rest.is_empty() && rows == self.rows;
                if is_right { Ok(None) } else { Err(damaged(self.name, "its end does not match its rows")) }
            }
            record => {
                self.rows += u64::from(matches!(record, Record::Row(_)));
                Ok(Some(record))
            }
        }
    }

    fn line<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = Vec::new();
        self.lines.read_until(b'\n', &mut line).map_err(|error| unread(self.name, &error))?;
        if !line.ends_with(b"\n") {
            return Err(unread(self.name, &ErrorKind::UnexpectedEof.into()));
        }
        // The parser's own message may quote a secret.
        serde_json::from_slice(&line).map_err(|_| damaged(self.name, "a line cannot be read"))
    }
}

pub(super) fn damaged(name: &str, cause: &str) -> Error {
    Error::validation(format!("{name} is damaged ({cause}), so nothing was changed; use another copy"))
}

fn newer(name: &str, what: &str, found: i64, known: i64) -> Error {
    Error::validation(format!(
        "{name} was written by a newer Assize ({what} {found}; this one reads up to {known}), so nothing was \
         changed; upgrade Assize"
    ))
}

fn unread(name: &str, error: &io::Error) -> Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() => Error::io(format!("cannot read {name}: {error}")),
        ErrorKind::UnexpectedEof => damaged(name, "it is cut short"),
        _ => damaged(name, &error.to_string().to_lowercase()),
    }
}

fn unwritten(name: &str, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::StorageFull => format!("its disk is full; {WHEN_FULL}"),
        _ => error.to_string(),
    };
    Error::io(format!("cannot save to {name}: {cause}"))
}
