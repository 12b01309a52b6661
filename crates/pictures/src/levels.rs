//! Error-level analysis: how much each part of an image changes when it is saved again as JPEG.

use std::io::Cursor;

use assize_record::Result;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops};

use crate::decode::{Pages, damaged, guarded, jpeg, upright};

const QUALITY: u8 = 90;
/// The longest side of the picture above the caption.
const MAX_SIDE: u32 = 2048;
/// The most that differences are multiplied by, lest rounding look like a finding.
const MAX_GAIN: usize = 30;
/// Drawn into the picture, so that it travels with every copy.
const CAPTION: [&str; 2] = ["error levels: a hint, not proof", "un indizio, non una prova"];
/// The room for one letter, in dots.
const LETTER: (u32, u32) = (6, 11);

/// A PNG in which the parts that change most are brightest. Edges, texture and lettering are always
/// bright, and a pasted part may not be, so it carries the words "a hint, not proof".
pub fn error_levels(bytes: &[u8], name: &str) -> Result<Vec<u8>> {
    guarded(name, || {
        // At full size: shrinking first would wipe out the traces of earlier compression.
        let image = Pages::open(bytes, name)?.first()?;
        let again = upright(&jpeg(&image, QUALITY, name)?, ImageFormat::Jpeg, name)?.into_rgb8();
        let mut levels = image.into_rgb8();
        let mut counts = [0_usize; 256];
        for (value, other) in levels.iter_mut().zip(again.iter()) {
            *value = value.abs_diff(*other);
            counts[usize::from(*value)] += 1;
        }
        // The top half of a hundredth is let burn out.
        let mut rest = levels.len();
        let top = counts.iter().position(|count| {
            rest -= count;
            rest <= levels.len() / 200
        });
        let gain = (255 / top.unwrap_or(255).max(1)).min(MAX_GAIN) as u8;
        levels.iter_mut().for_each(|value| *value = value.saturating_mul(gain));
        let picture = captioned(&crate::within(levels.into(), MAX_SIDE).into_rgb8());
        let mut png = Cursor::new(Vec::new());
        DynamicImage::from(picture)
            .write_to(&mut png, ImageFormat::Png)
            .map_err(|error| damaged(name, error))?;
        Ok(png.into_inner())
    })
}

fn captioned(levels: &RgbImage) -> RgbImage {
    let dots = (CAPTION[0].len() as u32 + 2) * LETTER.0;
    let scale = (levels.width() / dots).clamp(2, 6);
    let width = levels.width().max(dots * scale);
    let band = (CAPTION.len() as u32 * LETTER.1 + 4) * scale;
    let mut picture = RgbImage::from_pixel(width, levels.height() + band, Rgb([255; 3]));
    imageops::replace(&mut picture, levels, i64::from((width - levels.width()) / 2), 0);
    let dot = RgbImage::new(scale, scale);
    for (line, text) in (0..).zip(CAPTION) {
        for (place, letter) in (1..).zip(text.chars()) {
            for (y, row) in (line * LETTER.1 + 3..).zip(glyph(letter)) {
                for x in (0..5).filter(|x| row & (0b10000 >> x) != 0) {
                    let (left, top) = ((place * LETTER.0 + x) * scale, levels.height() + y * scale);
                    imageops::replace(&mut picture, &dot, left.into(), top.into());
                }
            }
        }
    }
    picture
}

/// The caption's letters, as nine rows of five dots.
fn glyph(letter: char) -> [u8; 9] {
    match letter {
        'a' => [0, 0, 14, 1, 15, 17, 15, 0, 0],
        'd' => [1, 1, 15, 17, 17, 17, 15, 0, 0],
        'e' => [0, 0, 14, 17, 31, 16, 14, 0, 0],
        'f' => [7, 8, 30, 8, 8, 8, 8, 0, 0],
        'h' => [16, 16, 30, 17, 17, 17, 17, 0, 0],
        'i' => [4, 0, 12, 4, 4, 4, 14, 0, 0],
        'l' => [12, 4, 4, 4, 4, 4, 14, 0, 0],
        'n' => [0, 0, 30, 17, 17, 17, 17, 0, 0],
        'o' => [0, 0, 14, 17, 17, 17, 14, 0, 0],
        'p' => [0, 0, 30, 17, 17, 17, 30, 16, 16],
        'r' => [0, 0, 22, 25, 16, 16, 16, 0, 0],
        's' => [0, 0, 15, 16, 14, 1, 30, 0, 0],
        't' => [8, 8, 30, 8, 8, 9, 6, 0, 0],
        'u' => [0, 0, 17, 17, 17, 17, 15, 0, 0],
        'v' => [0, 0, 17, 17, 17, 10, 4, 0, 0],
        'z' => [0, 0, 31, 2, 4, 8, 31, 0, 0],
        ':' => [0, 0, 0, 4, 0, 0, 4, 0, 0],
        ',' => [0, 0, 0, 0, 0, 12, 12, 4, 8],
        _ => [0; 9],
    }
}
