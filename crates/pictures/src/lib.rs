//! Images: their words, their metadata and their likeness to others.

#[cfg(feature = "c2pa")]
mod credentials;
mod decode;
mod hash;
mod levels;
mod metadata;
mod ocr;
mod tiff;

use assize_record::{Picture, Result};
use image::DynamicImage;

pub use decode::{MAX_BYTES, MAX_PAGES, MAX_PIXELS, is_image};
pub use levels::error_levels;
pub use ocr::{Ocr, Scan};

use crate::decode::{Pages, guarded};

/// An image's size, hash, EXIF data and Content Credentials. Of several pages, the first is described.
pub fn examine(bytes: &[u8], name: &str) -> Result<Picture> {
    guarded(name, || {
        let pages = Pages::open(bytes, name)?;
        let image = pages.first()?;
        Ok(Picture {
            width: image.width(),
            height: image.height(),
            hash: hash::of(image),
            exif: metadata::read(bytes),
            #[cfg(feature = "c2pa")]
            credentials: credentials::read(bytes, pages.format.to_mime_type()),
            #[cfg(not(feature = "c2pa"))]
            credentials: assize_record::Credentials::NotChecked,
        })
    })
}

/// The image as an upright JPEG with no metadata and no side over `max_side`, fit to send to a service.
pub fn shrunk(bytes: &[u8], name: &str, max_side: u32) -> Result<Vec<u8>> {
    guarded(name, || {
        let image = Pages::open(bytes, name)?.first()?;
        decode::jpeg(&within(image, max_side), 85, name)
    })
}

/// The image, made smaller if a side is longer than `max_side`.
fn within(image: DynamicImage, max_side: u32) -> DynamicImage {
    let side = max_side.max(1);
    if image.width().max(image.height()) <= side { image } else { image.thumbnail(side, side) }
}
