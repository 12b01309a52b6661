//! An image as a document: what is known of the picture, and the words that it shows.

use assize_record::{ErrorCode, Medium, Result, Warning};

use crate::{Options, Text, Texts};

/// The picture is worth having even when its words cannot be read, so that is only a warning.
pub(crate) fn read(bytes: &[u8], name: &str, options: &Options) -> Result<Texts> {
    let picture = Some(assize_pictures::examine(bytes, name)?);
    let (mut text, mut warnings) = (String::new(), Vec::new());
    match (!options.skip_ocr).then(|| options.ocr.read(bytes, name)) {
        None => {}
        Some(Ok(scan)) if scan.text.trim().is_empty() => {
            warnings = scan.warnings;
            let message = format!("No text was found in {name}. To check a claim about it, type the claim.");
            warnings.push(Warning::new("NO_TEXT_IN_IMAGE", message));
        }
        Some(Ok(scan)) => (text, warnings) = (scan.text, scan.warnings),
        Some(Err(error)) => {
            let code = if error.code == ErrorCode::Config { "OCR_UNAVAILABLE" } else { "OCR_FAILED" };
            warnings.push(Warning::new(code, format!("The words in {name} were not read. {error}")));
        }
    }
    Ok(Texts { texts: vec![Text { text, medium: Medium::Image, picture, ..Text::default() }], warnings })
}
