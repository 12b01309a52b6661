//! EXIF data. Only the fields named here are read, so no position or serial number can get out.

use std::io::Cursor;

use assize_record::Exif;
use exif::{In, Reader, Tag, Value};

/// The most characters kept of one field.
const MAX_FIELD: usize = 500;

/// None if the file says nothing that a report would show.
pub(crate) fn read(bytes: &[u8]) -> Option<Exif> {
    let read = Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes));
    let data = read.or_else(|error| error.distill_partial_result(|_| ())).ok()?;
    let value = |tag| Some(&data.get_field(tag, In::PRIMARY)?.value);
    let text = |tag| {
        let Value::Ascii(parts) = value(tag)? else { return None };
        // The standard asks for ASCII. Programs write UTF-8 or Latin-1.
        let raw = parts.first()?;
        let latin = |_| raw.iter().copied().map(char::from).collect();
        tidy(&String::from_utf8(raw.clone()).unwrap_or_else(latin))
    };
    let time = |tag, offset| {
        let time = jiff::civil::DateTime::strptime("%Y:%m:%d %H:%M:%S", text(tag)?).ok()?;
        let is_offset = |offset: &String| jiff::fmt::strtime::parse("%:z", offset).is_ok();
        Some(format!("{time}{}", text(offset).filter(is_offset).unwrap_or_default()))
    };
    // A camera with no fix writes zeros.
    let is_set =
        |tag| matches!(value(tag), Some(Value::Rational(parts)) if parts.iter().any(|part| part.num != 0));
    let exif = Exif {
        camera: camera(text(Tag::Make), text(Tag::Model)),
        software: text(Tag::Software),
        taken: time(Tag::DateTimeOriginal, Tag::OffsetTimeOriginal),
        modified: time(Tag::DateTime, Tag::OffsetTime),
        artist: text(Tag::Artist),
        description: text(Tag::ImageDescription),
        has_position: is_set(Tag::GPSLatitude) || is_set(Tag::GPSLongitude),
    };
    (exif != Exif::default()).then_some(exif)
}

/// Many models repeat the maker's name.
fn camera(make: Option<String>, model: Option<String>) -> Option<String> {
    let (Some(make), Some(model)) = (&make, &model) else { return make.or(model) };
    let brand = make.split(' ').next().unwrap_or_default().to_lowercase();
    Some(if model.to_lowercase().starts_with(&brand) { model.clone() } else { format!("{make} {model}") })
}

/// One short line with no control codes, if anything is left.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(MAX_FIELD) {
        line.replace_range(end.., "…");
    }
    (!line.is_empty()).then_some(line)
}
