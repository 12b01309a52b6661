//! Bytes to upright, opaque pixels, within limits.

use std::{
    fmt::Display,
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
};

use assize_record::{Error, Result};
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba,
    codecs::{gif::GifDecoder, jpeg::JpegEncoder, png::PngDecoder, webp::WebPDecoder},
    metadata::Orientation,
};

use crate::tiff;

/// The largest image file, in bytes.
pub const MAX_BYTES: u64 = 100 << 20;
/// The most pixels on one page.
pub const MAX_PIXELS: u64 = 120_000_000;
/// The most pages in one TIFF.
pub const MAX_PAGES: usize = 500;
/// The longest side, in pixels. It is JPEG's own limit.
const MAX_SIDE: u32 = 65_535;
/// What a decoder may allocate, which binds only images of more than eight bits to a channel.
const MAX_MEMORY: u64 = 600 << 20;

/// Whether the bytes open as an image does, even one that must be converted first.
pub fn is_image(bytes: &[u8]) -> bool {
    format_of(bytes).is_some() || unreadable_kind(bytes).is_some()
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Gif, Jpeg, Png, Tiff, WebP};
    let is_big_tiff = bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+");
    let format = if is_big_tiff { Tiff } else { image::guess_format(bytes).ok()? };
    [Jpeg, Png, WebP, Gif, Tiff].contains(&format).then_some(format)
}

/// HEIC or AVIF, by the brands in the opening box, which they share with video.
fn unreadable_kind(bytes: &[u8]) -> Option<&'static str> {
    let (size, rest) = bytes.split_first_chunk::<4>()?;
    let length = (u32::from_be_bytes(*size) as usize).saturating_sub(8).min(256);
    let brands = || rest.get(4..).unwrap_or_default().chunks_exact(4).take(length / 4);
    let has = |wanted: &[&str]| brands().any(|brand| wanted.iter().any(|one| one.as_bytes() == brand));
    match rest.starts_with(b"ftyp") {
        true if has(&["avif", "avis"]) => Some("an AVIF"),
        true if has(&["heic", "heix", "heim", "heis", "hevc", "mif1", "msf1"]) => Some("a HEIC"),
        _ => None,
    }
}

/// Runs a job on one image, so that a decoder's panic fails that image alone.
pub(crate) fn guarded<T>(name: &str, job: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| Err(damaged(name, "its data do not fit together")))
}

pub(crate) fn damaged(name: &str, cause: impl Display) -> Error {
    let cause = cause.to_string();
    Error::validation(format!(
        "{name} cannot be read as an image ({}). Get the file again, or open it and save it as PNG or JPEG.",
        cause.trim()
    ))
}

pub(crate) fn too_large(name: &str, what: impl Display) -> Error {
    Error::too_large(format!("{name} {what}. Save a smaller copy, or only the part that matters."))
}

pub(crate) fn check_size(name: &str, (width, height): (u32, u32)) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE {
        let limit = format!("{} megapixels and {MAX_SIDE} pixels a side", MAX_PIXELS / 1_000_000);
        return Err(too_large(name, format!("is {width} by {height} pixels, and the limit is {limit}")));
    }
    if pixels == 0 { Err(damaged(name, "it has no pixels")) } else { Ok(()) }
}

/// An image file, whose pages are decoded one at a time.
pub(crate) struct Pages<'a> {
    bytes: &'a [u8],
    name: &'a str,
    pub format: ImageFormat,
    /// Where each page of a TIFF starts.
    directories: Vec<u64>,
}

impl<'a> Pages<'a> {
    pub fn open(bytes: &'a [u8], name: &'a str) -> Result<Self> {
        if let Some(kind) = unreadable_kind(bytes) {
            return Err(Error::validation(format!(
                "{name} is {kind} image, which Assize cannot read. Convert it to JPEG: `sips -s format jpeg IN \
                 --out OUT.jpg` on macOS, `heif-convert IN OUT.jpg` on Linux (package libheif-examples), or \
                 \"Save as\" in Photos on Windows. A screenshot of it will also do."
            )));
        }
        let unknown = || Error::validation(format!("{name} is not a JPEG, PNG, WebP, GIF or TIFF image."));
        let format = format_of(bytes).ok_or_else(unknown)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large(name, format!("is over the limit of {} MB for an image", MAX_BYTES >> 20)));
        }
        let directories =
            if format == ImageFormat::Tiff { tiff::directories(bytes, name)? } else { Vec::new() };
        Ok(Self { bytes, name, format, directories })
    }

    pub fn count(&self) -> usize {
        self.directories.len().max(1)
    }

    pub fn first(&self) -> Result<DynamicImage> {
        self.page(0)
    }

    /// A page in eight-bit grey or colour.
    pub fn page(&self, index: usize) -> Result<DynamicImage> {
        let image = match self.directories.get(index) {
            Some(&directory) => tiff::page(self.bytes, directory, self.name)?,
            None => upright(self.bytes, self.format, self.name)?,
        };
        Ok(match image.color() {
            colour if colour.has_alpha() => flattened(image),
            colour if colour.has_color() => image.into_rgb8().into(),
            _ => image.into_luma8().into(),
        })
    }

    /// Whether there are frames after the first, which is the only one read.
    pub fn is_animated(&self) -> bool {
        let file = Cursor::new(self.bytes);
        let animated = match self.format {
            ImageFormat::Gif => GifDecoder::new(file).and_then(|mut gif| {
                gif.set_limits(limits())?;
                Ok(gif.into_frames().take(2).flatten().count() > 1)
            }),
            ImageFormat::WebP => WebPDecoder::new(file).map(|webp| webp.has_animation()),
            ImageFormat::Png => PngDecoder::with_limits(file, limits()).and_then(|png| png.is_apng()),
            _ => Ok(false),
        };
        animated.unwrap_or(false)
    }
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_MEMORY);
    limits
}

/// The first image in the file, turned as its EXIF data ask.
pub(crate) fn upright(bytes: &[u8], format: ImageFormat, name: &str) -> Result<DynamicImage> {
    let too_deep = || too_large(name, format!("needs over {} MB of memory to decode", MAX_MEMORY >> 20));
    let failed = |error| if let ImageError::Limits(_) = error { too_deep() } else { damaged(name, error) };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits());
    let mut decoder = reader.into_decoder().map_err(failed)?;
    check_size(name, decoder.dimensions())?;
    if decoder.total_bytes() > MAX_MEMORY {
        return Err(too_deep());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// The image on white, or on black if all of it is light, as white lettering on nothing is.
fn flattened(image: DynamicImage) -> DynamicImage {
    let image = image.into_rgba8();
    let (width, height) = image.dimensions();
    let (mut visible, mut dark) = (0_usize, 0_usize);
    for Rgba([red, green, blue, _]) in image.pixels().filter(|pixel| pixel[3] >= 128) {
        visible += 1;
        dark += usize::from(u32::from(*red) + 2 * u32::from(*green) + u32::from(*blue) < 4 * 170);
    }
    let ground = if dark * 500 < visible && visible * 2 < image.len() / 4 { 0 } else { 255 };
    let mut colours = Vec::with_capacity(image.len() / 4 * 3);
    for &[red, green, blue, alpha] in image.as_chunks::<4>().0 {
        let alpha = u32::from(alpha);
        let over = |value: u8| ((u32::from(value) * alpha + ground * (255 - alpha)) / 255) as u8;
        colours.extend_from_slice(&[over(red), over(green), over(blue)]);
    }
    image::RgbImage::from_raw(width, height, colours).expect("there are three values to a pixel").into()
}

pub(crate) fn jpeg(image: &DynamicImage, quality: u8, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, quality);
    image.write_with_encoder(encoder).map_err(|error| damaged(name, error))?;
    Ok(bytes)
}
