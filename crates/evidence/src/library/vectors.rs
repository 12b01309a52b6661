//! Vectors packed to a byte a dimension, and their cosines.
//!
//! A packed vector is a four-byte scale and then its signed bytes. Sums of integers are exact, so every
//! machine ranks the same stored vectors alike.

const SCALE_BYTES: usize = 4;

/// Packs a vector of unit length.
pub fn pack(vector: &[f32]) -> Vec<u8> {
    let scale = vector.iter().fold(f32::MIN_POSITIVE, |top, value| top.max(value.abs())) / 127.0;
    let steps = vector.iter().map(|value| ((value / scale).round() as i8).cast_unsigned());
    scale.to_le_bytes().into_iter().chain(steps).collect()
}

/// The place and the cosine of the nearest of several packed vectors, laid end to end.
pub fn nearest(query: &[u8], vectors: &[u8]) -> Option<(usize, f32)> {
    let (query_scale, query_steps) = query.split_first_chunk::<SCALE_BYTES>()?;
    let cosines = vectors.chunks_exact(query.len()).filter_map(|vector| {
        let (scale, steps) = vector.split_first_chunk::<SCALE_BYTES>()?;
        let product = |(a, b): (&u8, &u8)| *a as i8 as i32 * *b as i8 as i32;
        let sum: i32 = steps.iter().zip(query_steps).map(product).sum();
        Some(sum as f32 * f32::from_le_bytes(*scale) * f32::from_le_bytes(*query_scale))
    });
    cosines.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
}
