//! The perceptual hash, in the form that `Picture::likeness` compares.

use assize_record::{HASH_COLUMNS, HASH_ROWS};
use image::{DynamicImage, imageops::FilterType};

/// A smaller change of brightness, out of 255, is compression noise.
const NOISE: f32 = 1.5;
/// With fewer changes than this, an image would match others by chance.
const MIN_CHANGES: usize = 30;
/// With fewer turns from darkening to brightening or back, it is a gradient or a plain shape.
const MIN_TURNS: usize = 24;

/// Empty for an image with too little in it to know again.
pub(crate) fn of(image: DynamicImage) -> String {
    let small = crate::within(image, 1536).grayscale();
    let grid =
        small.resize_exact(HASH_COLUMNS as u32 + 1, HASH_ROWS as u32, FilterType::Triangle).into_luma8();
    let pairs = grid.chunks(HASH_COLUMNS + 1).flat_map(|row| row.windows(2));
    let changes: Vec<f32> = pairs.map(|pair| f32::from(pair[1]) - f32::from(pair[0])).collect();
    let is_real = |change: &&f32| change.abs() > NOISE;
    let turns = changes.chunks(HASH_COLUMNS).map(|row| {
        let signs: Vec<bool> = row.iter().filter(is_real).map(|change| *change > 0.0).collect();
        signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
    });
    let mut sizes: Vec<f32> = changes.iter().filter(is_real).map(|change| change.abs()).collect();
    if sizes.len() < MIN_CHANGES || turns.sum::<usize>() < MIN_TURNS {
        return String::new();
    }
    sizes.sort_by(f32::total_cmp);
    let usual = sizes[sizes.len() / 2];
    // The root keeps one bold shape from outweighing lines of small print.
    let digit = |change: &f32| {
        let size =
            if is_real(&change) { (3.0 * (change.abs() / usual / 2.0).sqrt()).round().min(3.0) } else { 0.0 };
        char::from(b'0' + (3.0 + size.copysign(*change)) as u8)
    };
    changes.iter().map(digit).collect()
}
