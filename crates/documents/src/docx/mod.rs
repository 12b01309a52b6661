//! Word documents (DOCX): the text as it reads with all tracked changes accepted.

mod body;
mod table;

use std::io::{Cursor, Read};

use assize_record::{Error, Medium, Result};
use quick_xml::{Reader, events::Event};
use zip::{ZipArchive, result::ZipError};

use self::body::Body;
use crate::{Text, decode, guard, html, parse_date, prose};

/// The limit on one XML part. A thousand pages take about 30 MB.
const MAX_PART_BYTES: u64 = 256 << 20;
/// The limit on elements within elements.
const MAX_DEPTH: usize = 256;

/// A step through an XML part. Names have no prefix.
enum Step<'a> {
    /// An element's name, and the value of its `val` or `id`.
    Open(&'a str, Option<&'a str>),
    Close(&'a str),
    Words(&'a str),
}

struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    name: &'a str,
}

pub(crate) fn read(bytes: &[u8], name: &str) -> Result<Text> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let is_main = |part: &str| part.starts_with("word/document") && part.ends_with(".xml");
    let main = archive.file_names().flatten().filter(|part| is_main(part)).min().map(String::from);
    let main = main.ok_or_else(|| damaged(name, "it has no main part"))?;

    let (mut package, mut body) = (Package { archive, name }, Body::default());
    for part in [&main, "word/footnotes.xml", "word/endnotes.xml"] {
        package.walk(part, |step| body.take(step))?;
    }
    if body.blocks.is_empty() {
        return Err(Error::validation(format!(
            "{name} holds no text. If its pages are pictures, save it as PDF and give that."
        )));
    }

    let (mut properties, mut value) = (Vec::new(), String::new());
    // The text is worth having even if its properties are damaged.
    let _ = package.walk("docProps/core.xml", |step| match step {
        Step::Open(..) => value.clear(),
        Step::Words(words) => value.push_str(words),
        Step::Close(key) => properties.push((key.to_owned(), std::mem::take(&mut value))),
    });
    let get = |key: &str| properties.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str());
    Ok(Text {
        medium: Medium::Docx,
        title: get("title").and_then(prose::property).or(body.title),
        author: get("creator").and_then(prose::property),
        // A document inherits the day of its creation from the one that it was copied from.
        date: ["modified", "created"].iter().find_map(|key| parse_date(get(key)?)),
        language: get("language").and_then(|code| code.parse().ok()),
        text: body.blocks.join("\n\n"),
        ..Text::default()
    })
}

impl Package<'_> {
    /// Goes through a part, if the package has it.
    fn walk(&mut self, part: &str, mut visit: impl FnMut(Step<'_>)) -> Result<()> {
        let name = self.name;
        let Some(xml) = self.unpack(part)? else { return Ok(()) };
        let (mut reader, mut depth) = (Reader::from_str(&xml), 0);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(|error| damaged(name, error))? {
                Event::Start(_) if depth == MAX_DEPTH => {
                    return Err(guard::past_limit(name, &format!("is nested more than {MAX_DEPTH} deep")));
                }
                Event::Start(tag) => {
                    depth += 1;
                    let mut attributes = tag.attributes();
                    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
                    let value =
                        attributes.find(|found| matches!(found.key.local_name().as_ref(), "val" | "id"));
                    visit(Step::Open(tag.local_name().as_ref(), value.as_ref().map(|found| &*found.value)));
                }
                Event::End(tag) => {
                    depth -= 1;
                    visit(Step::Close(tag.local_name().as_ref()));
                }
                Event::Text(words) => visit(Step::Words(&words)),
                Event::CData(words) => visit(Step::Words(&words)),
                Event::GeneralRef(entity) => visit(Step::Words(&html::unescape(&format!("&{};", &*entity)))),
                Event::Eof if depth > 0 => return Err(damaged(name, "it is cut short")),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn unpack(&mut self, part: &str) -> Result<Option<String>> {
        let name = self.name;
        let file = match self.archive.by_name(part) {
            Err(ZipError::FileNotFound) => return Ok(None),
            found => found.map_err(|error| damaged(name, error))?,
        };
        let (declared, mut bytes) = (file.size(), Vec::new());
        if declared > MAX_PART_BYTES {
            return Err(guard::past_limit(
                name,
                &format!("unpacks to more than {} MB", MAX_PART_BYTES >> 20),
            ));
        }
        // A part that is longer than it declares is cut short here, and so fails as damaged.
        file.take(declared + 1).read_to_end(&mut bytes).map_err(|error| damaged(name, error))?;
        if bytes.is_empty() {
            return Ok(None);
        }
        decode(&bytes, name).map(Some).map_err(|_| damaged(name, "a part of it is not XML"))
    }
}

fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::validation(format!(
        "{name} cannot be read as a Word document ({cause}). Open it and save it again as DOCX or PDF."
    ))
}
