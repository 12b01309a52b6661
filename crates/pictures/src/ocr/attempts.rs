//! Shows a page to Tesseract in one way after another, until it reads well.

use assize_record::Result;
use image::{DynamicImage, GrayImage, imageops::FilterType};

use super::{layout::Reading, program::Tesseract};

/// Larger pages are shrunk. This is A4 at 500 dots to the inch.
const MAX_PIXELS: f64 = 24e6;
/// Tesseract's coordinates have 16 bits.
const MAX_SIDE: f64 = 32_000.0;
/// The least brightness of white lettering over a photograph.
const WHITE: u8 = 232;

/// The best reading of a page, which is empty if nothing in it looks like text.
pub(super) fn best(tesseract: &Tesseract, page: DynamicImage) -> Result<Reading> {
    let deadline = tesseract.deadline();
    let grey = sized(page.into_luma8().into()).into_luma8();
    let page = dark_on_light(&grey);
    let read = |image: &GrayImage, is_sparse| {
        tesseract.words(image, is_sparse, deadline).map(|table| Reading::parse(&table))
    };
    let mut best = read(&page, false)?;
    if best.is_good() {
        return Ok(best);
    }
    let mut others = vec![1, 3, 2];
    match tesseract.turns(&page, deadline) {
        // Upright, and merely hard to read.
        Some(0) if best.is_fair() => others.clear(),
        Some(likely) => others.sort_by_key(|&turns| turns != likely),
        None => {}
    }
    let mut best_turns = 0;
    for turns in others {
        let reading = read(&turned(&page, turns), false)?;
        if reading.score() > best.score() {
            (best, best_turns) = (reading, turns);
            if best.is_good() {
                return Ok(best);
            }
        }
    }
    if best.is_fair() {
        return Ok(best);
    }
    // Captions and signs: white letters on a photograph, or a few words that form no column.
    let mut lettering = grey;
    lettering.iter_mut().for_each(|value| *value = if *value >= WHITE { 0 } else { 255 });
    for (image, is_sparse) in [(&lettering, false), (&lettering, true), (&page, true)] {
        let reading = read(&turned(image, if best.is_text() { best_turns } else { 0 }), is_sparse)?;
        if reading.score() > best.score() {
            best = reading;
            if best.is_good() {
                break;
            }
        }
    }
    Ok(if best.is_text() { best } else { Reading::default() })
}

/// Text as small as a screen shows it is read badly, so small images are enlarged.
fn sized(page: DynamicImage) -> DynamicImage {
    let (width, height) = (f64::from(page.width()), f64::from(page.height()));
    let wanted: f64 = match width * height {
        ..100e3 => 3.0,
        ..2.2e6 => 2.0,
        _ => 1.0,
    };
    let scale = wanted.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    match scale {
        1.0 => page,
        ..1.0 => page.thumbnail_exact(width, height),
        _ => page.resize_exact(width, height, FilterType::CatmullRom),
    }
}

/// The page with dark lettering on a light ground.
fn dark_on_light(page: &GrayImage) -> GrayImage {
    let mut sample: Vec<u8> = page.iter().copied().step_by(page.len() / 20_000 * 2 + 1).collect();
    sample.sort_unstable();
    let ground = sample[sample.len() / 2];
    // Lettering is the minority, so it pulls the mean away from the median towards its own shade.
    let sum: usize = sample.iter().map(|&value| usize::from(value)).sum();
    let is_dark = sum > usize::from(ground) * sample.len();
    // In a screen's dark mode, names and dates are so dim that they would be taken for the ground.
    let is_even = sample.iter().filter(|value| value.abs_diff(ground) <= 4).count() * 2 > sample.len();
    let mut page = page.clone();
    match (is_dark, is_even) {
        (true, true) => {
            page.iter_mut().for_each(|value| *value = !value.saturating_add(value.saturating_sub(ground) / 2))
        }
        (true, false) => page.iter_mut().for_each(|value| *value = !*value),
        (false, _) => {}
    }
    page
}

fn turned(page: &GrayImage, turns: u8) -> GrayImage {
    match turns {
        1 => image::imageops::rotate90(page),
        2 => image::imageops::rotate180(page),
        3 => image::imageops::rotate270(page),
        _ => page.clone(),
    }
}
