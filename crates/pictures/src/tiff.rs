//! TIFF as scanners and fax machines write it: many pages, and codings that `image` lacks.

use std::io::Cursor;

use assize_record::Result;
use hayro_ccitt::{DecodeSettings, EncodingMode};
use image::{DynamicImage, GrayImage, ImageFormat, RgbImage, imageops::FilterType, metadata::Orientation};
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult, Limits, ifd::Value},
    tags::Tag,
};

use crate::decode::{MAX_PAGES, MAX_PIXELS, check_size, damaged, too_large, upright};

type File<'a> = Decoder<Cursor<&'a [u8]>>;
type Decoded = Result<DynamicImage, Box<dyn std::error::Error>>;

const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);

fn number(file: &mut File, tag: Tag) -> Option<u32> {
    file.find_tag_unsigned(tag).ok().flatten()
}

/// Where each page starts. Thumbnails and masks are left out.
pub(crate) fn directories(bytes: &[u8], name: &str) -> Result<Vec<u64>> {
    let failed = |error: TiffError| damaged(name, error);
    let mut file = Decoder::new(Cursor::new(bytes)).map_err(failed)?;
    let mut pages = Vec::new();
    for _ in 0..MAX_PAGES {
        if number(&mut file, Tag::NewSubfileType).unwrap_or(0) & 0b101 == 0 {
            check_size(name, file.dimensions().map_err(failed)?)?;
            pages.extend(file.ifd_pointer().map(|pointer| pointer.0));
        }
        if !file.more_images() {
            return Ok(pages);
        }
        file.next_image().map_err(failed)?;
    }
    Err(too_large(name, format!("has more than {MAX_PAGES} pages, which is the limit")))
}

/// The page that starts at `directory`, the right way up.
pub(crate) fn page(bytes: &[u8], directory: u64, name: &str) -> Result<DynamicImage> {
    let bytes = starting_at(bytes, directory);
    let mut limits = Limits::default();
    limits.decoding_buffer_size = 3 * MAX_PIXELS as usize;
    let file = Decoder::new(Cursor::new(bytes.as_slice())).map_err(|error| damaged(name, error))?;
    let mut file = file.with_limits(limits);
    let decoded = match (number(&mut file, Tag::Compression), file.colortype()) {
        (Some(coding @ 2..=4), _) => fax(&mut file, &bytes, coding),
        (Some(7), Ok(ColorType::YCbCr(8))) => colour_jpeg(&mut file),
        _ if number(&mut file, Tag::PhotometricInterpretation) == Some(3) => {
            palette(&mut file, &bytes, directory)
        }
        _ => return upright(&bytes, ImageFormat::Tiff, name),
    };
    let mut image = decoded.map_err(|error| damaged(name, error))?;
    let orientation = number(&mut file, Tag::Orientation).and_then(|code| Orientation::from_exif(code as u8));
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}

/// The file with that page as its first, which is the only one that `image` reads.
fn starting_at(bytes: &[u8], directory: u64) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let place = if bytes[2..4].contains(&b'+') { 8..16 } else { 4..8 };
    let mut offset = directory.to_le_bytes()[..place.len()].to_vec();
    if bytes.starts_with(b"MM") {
        offset.reverse();
    }
    bytes[place].copy_from_slice(&offset);
    bytes
}

/// Rows of a fax, one byte to a pixel.
struct Rows {
    pixels: Vec<u8>,
    width: usize,
    paper: u8,
}

impl hayro_ccitt::Decoder for Rows {
    fn push_row(&mut self, changes: &[u32]) {
        let (start, mut shade) = (self.pixels.len(), self.paper);
        for change in changes.iter().map(|&x| (x as usize).min(self.width)).chain([self.width]) {
            self.pixels.resize(self.pixels.len().max(start + change), shade);
            shade = !shade;
        }
    }
}

/// A page in CCITT's modified Huffman coding (2), Group 3 (3) or Group 4 (4).
fn fax(file: &mut File, bytes: &[u8], coding: u32) -> Decoded {
    let (width, height) = file.dimensions()?;
    let is_reversed = number(file, Tag::FillOrder) == Some(2);
    let paper = if number(file, Tag::PhotometricInterpretation) == Some(1) { 0 } else { 255 };
    let encoding = match coding {
        4 => EncodingMode::Group4,
        3 if number(file, GROUP_3_OPTIONS).unwrap_or(0) & 1 == 1 => EncodingMode::Group3_2D,
        _ => EncodingMode::Group3_1D,
    };
    let strip_height = number(file, Tag::RowsPerStrip).unwrap_or(height).clamp(1, height);
    let strips =
        file.get_tag_u64_vec(Tag::StripOffsets)?.into_iter().zip(file.get_tag_u64_vec(Tag::StripByteCounts)?);
    let mut rows = Rows { pixels: Vec::new(), width: width as usize, paper };
    let mut unread = bytes.len();
    for ((start, length), top) in strips.zip((0..height).step_by(strip_height as usize)) {
        let strip =
            bytes.get(start as usize..start.saturating_add(length) as usize).ok_or("it is cut short")?;
        unread = unread.checked_sub(strip.len()).ok_or("its strips overlap")?;
        let strip: Vec<u8> =
            strip.iter().map(|&byte| if is_reversed { byte.reverse_bits() } else { byte }).collect();
        let count = strip_height.min(height - top);
        let settings = DecodeSettings {
            columns: width,
            rows: count,
            end_of_block: false,
            end_of_line: coding == 3,
            rows_are_byte_aligned: coding == 2,
            encoding,
            strict: false,
            cancel: None,
        };
        hayro_ccitt::decode(&strip, &mut rows, &settings)?;
        rows.pixels.resize((top + count) as usize * rows.width, paper);
    }
    let image: DynamicImage =
        GrayImage::from_raw(width, height, rows.pixels).ok_or("it is cut short")?.into();
    // A fax of standard resolution has pixels twice as tall as they are wide.
    let [across, down] = [Tag::XResolution, Tag::YResolution].map(|tag| match file.find_tag(tag) {
        Ok(Some(Value::Rational(dots, per))) => f64::from(dots) / f64::from(per),
        _ => f64::NAN,
    });
    let is_squashed = (1.8..2.3).contains(&(across / down)) && height < 10_000 && width < 6_000;
    Ok(if is_squashed { image.resize_exact(width, 2 * height, FilterType::Nearest) } else { image })
}

/// A colour scan with JPEG inside, which the decoder leaves as brightness and two colour differences.
fn colour_jpeg(file: &mut File) -> Decoded {
    let (width, height) = file.dimensions()?;
    let DecodingResult::U8(mut values) = file.read_image()? else {
        return Err("its samples are not bytes".into());
    };
    for pixel in values.as_chunks_mut::<3>().0 {
        let (y, blue, red) = (f32::from(pixel[0]), f32::from(pixel[1]) - 128.0, f32::from(pixel[2]) - 128.0);
        *pixel = [y + 1.402 * red, y - 0.344 * blue - 0.714 * red, y + 1.772 * blue].map(|value| value as u8);
    }
    Ok(RgbImage::from_raw(width, height, values).ok_or("it is cut short")?.into())
}

/// A page of up to 256 colours. The decoder refuses a palette, so it is told that the indices are greys.
fn palette(file: &mut File, bytes: &[u8], directory: u64) -> Decoded {
    let (width, height) = file.dimensions()?;
    let colours = file.get_tag_u16_vec(Tag::ColorMap)?;
    let (entry, value): ([u8; 4], _) =
        if bytes.starts_with(b"MM") { ([1, 6, 0, 3], 9) } else { ([6, 1, 3, 0], 8) };
    let mut bytes = bytes.to_vec();
    let mut entries = bytes.get_mut(directory as usize + 2..).unwrap_or_default().chunks_exact_mut(12);
    entries.find(|bytes| bytes.starts_with(&entry)).ok_or("its palette is of a rare kind")?[value] = 1;
    let mut greys = Decoder::new(Cursor::new(bytes))?;
    let (ColorType::Gray(bits @ (1 | 2 | 4 | 8)), DecodingResult::U8(packed)) =
        (greys.colortype()?, greys.read_image()?)
    else {
        return Err("its palette is of a rare kind".into());
    };
    let (bits, count) = (usize::from(bits), 1_usize << bits);
    if colours.len() < 3 * count {
        return Err("its palette is cut short".into());
    }
    let row = (width as usize * bits).div_ceil(8);
    let colour = |x: u32, y: u32| {
        let place = x as usize * bits;
        let byte = packed.get(y as usize * row + place / 8).copied().unwrap_or(0);
        let index = usize::from(byte >> (8 - bits - place % 8)) % count;
        image::Rgb([0, 1, 2].map(|channel| (colours[channel * count + index] >> 8) as u8))
    };
    Ok(RgbImage::from_fn(width, height, colour).into())
}
