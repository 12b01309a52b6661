//! What a PDF says about itself, in its information dictionary or else in XMP.

use pdf_oxide::{
    PdfDocument, extractors::XmpExtractor, object::Object, optional_content::decode_pdf_text_string,
};

use crate::{Text, parse_date, prose::property};

pub(super) fn read(document: &PdfDocument) -> Text {
    let string = |dictionary: Option<&Object>, key: &str| {
        let value = field(document, dictionary?, key)?;
        let bytes = value.as_string()?;
        Some(
            str::from_utf8(bytes)
                .map_or_else(|_| decode_pdf_text_string(bytes), |text| text.replace('\u{feff}', "")),
        )
    };
    let information = field(document, document.trailer(), "Info");
    let stated = |key: &str| string(information.as_ref(), key);
    let xmp = XmpExtractor::extract(document).ok().flatten().unwrap_or_default();
    // `D:20240325101500+01'00'`
    let day = |date: String| parse_date(date.trim_start_matches("D:").get(..8)?);
    Text {
        title: [stated("Title"), xmp.dc_title].iter().flatten().find_map(|title| property(title)),
        author: [stated("Author"), Some(xmp.dc_creator.join(", "))]
            .iter()
            .flatten()
            .find_map(|name| property(name)),
        date: stated("CreationDate").and_then(day).or_else(|| parse_date(&xmp.xmp_create_date?)),
        language: string(document.catalog().ok().as_ref(), "Lang").and_then(|tag| tag.parse().ok()),
        ..Text::default()
    }
}

/// A dictionary's entry, wherever in the file its value is kept.
pub(super) fn field(document: &PdfDocument, dictionary: &Object, key: &str) -> Option<Object> {
    let value = dictionary.as_dict()?.get(key)?;
    value.as_reference().map_or_else(|| Some(value.clone()), |target| document.load_object(target).ok())
}
