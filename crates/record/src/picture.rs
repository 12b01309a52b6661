//! What can be told of an image, apart from its words.

use serde::{Deserialize, Serialize};

/// An image's size and marks.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// In pixels, the right way up.
    pub width: u32,
    /// In pixels, the right way up.
    pub height: u32,
    /// A perceptual hash in hexadecimal. Copies of an image differ in few of its bits.
    pub hash: String,
}

/// The largest share of a hash's bits in which two copies of one image differ.
const COPY_DISTANCE: f32 = 0.16;

impl Picture {
    /// From 0 to 1, how alike this image and the one with that hash are, if they are copies.
    pub fn likeness(&self, hash: &str) -> Option<f32> {
        let digits = self.hash.chars().zip(hash.chars());
        let differing: Option<u32> =
            digits.map(|(a, b)| Some((a.to_digit(16)? ^ b.to_digit(16)?).count_ones())).sum();
        let distance = differing? as f32 / (4 * hash.len()) as f32;
        (hash.len() == self.hash.len() && distance <= COPY_DISTANCE).then_some(1.0 - distance)
    }
}
