//! Matrix products in 8 bits.
//!
//! A few features of a transformer are a hundred times the rest, and a scale that fits them would round
//! the rest to nothing. So each row of weights and each token is first rotated in the same way, which
//! spreads a large feature over all of them and leaves their product as it was. Each then gets a scale of
//! its own, so no token's result depends on another's, and no sample of text is needed to choose scales.

use std::ops::Range;

use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedAMatrix, PackedBMatrix, QuantParams,
};
use rten_vecmath::ExtendInit;

use super::{
    ops::{vectorized, view},
    weights::ROWS_A_READ,
};
use crate::Flaw;

type Kernel = GemmExecutor<u8, i8, i32>;

/// The rotation works on this many features at once, as one vector.
const LANES: usize = 8;
/// Only rows whose width is a multiple of this can be rotated.
pub const WIDTH_STEP: usize = 2 * LANES;
/// The kernels take tokens as unsigned bytes, of which this one stands for zero.
const ZERO: u8 = 128;

/// A matrix of weights. Its number of inputs is a multiple of [`WIDTH_STEP`].
pub struct QuantizedWeights {
    packed: PackedBMatrix<i8>,
    scales: Vec<f32>,
}

/// Tokens, ready to be multiplied by any weights of their width.
pub struct QuantizedRows {
    packed: PackedAMatrix<u8>,
    scales: Vec<f32>,
}

impl QuantizedWeights {
    /// `read` gives rows of weights, of which each output has one.
    pub fn new(
        inputs: usize,
        outputs: usize,
        read: impl Fn(Range<usize>) -> Result<Vec<f32>, Flaw>,
    ) -> Result<Self, Flaw> {
        let mut rotation = Rotation::new(inputs);
        let gain = rotation.gain();
        let (mut bytes, mut scales) = (Vec::with_capacity(inputs * outputs), Vec::with_capacity(outputs));
        while scales.len() < outputs {
            let rows = read(scales.len()..outputs.min(scales.len() + ROWS_A_READ))?;
            vectorized(
                #[inline(always)]
                || {
                    for row in rows.chunks_exact(inputs) {
                        let row = rotation.apply(row);
                        // AVX2 adds the products of two neighbours in 16 bits. They cannot overflow
                        // if the sum of the two weights fits a byte as well.
                        let neighbours = row.as_chunks().0.iter().map(|[one, next]| one + next);
                        let scale = step(largest(row.iter().copied()).max(largest(neighbours)));
                        let inverse = scale.recip();
                        bytes.extend(row.iter().map(|value| round(value * inverse).cast_signed()));
                        scales.push(scale / gain);
                    }
                },
            );
        }
        Ok(Self { packed: Kernel::new().prepack_b(view(&bytes, [inputs, outputs], [1, inputs])), scales })
    }

    pub fn apply(&self, rows: &QuantizedRows, bias: &[f32]) -> Vec<f32> {
        let size = rows.scales.len() * self.scales.len();
        let mut sums = Vec::with_capacity(size);
        sums.extend_init(|room| {
            let (left, right) = (GemmInputA::Packed(&rows.packed), GemmInputB::Packed(&self.packed));
            Kernel::new()
                .gemm_uninit(&mut room[..size], left, right, GemmUninitOptions::default())
                .expect("shapes were checked at loading")
        });
        vectorized(
            #[inline(always)]
            || {
                for (sums, row_scale) in sums.chunks_exact_mut(self.scales.len()).zip(&rows.scales) {
                    for ((sum, scale), bias) in sums.iter_mut().zip(&self.scales).zip(bias) {
                        *sum = (*sum as f32 * (row_scale * scale) + bias).to_bits().cast_signed();
                    }
                }
            },
        );
        // Going through the bits lets the results keep the memory of the sums.
        sums.into_iter().map(|bits| f32::from_bits(bits.cast_unsigned())).collect()
    }
}

impl QuantizedRows {
    pub fn new(rows: &[f32], width: usize) -> Self {
        let count = rows.len() / width;
        let mut rotation = Rotation::new(width);
        let (mut bytes, mut scales) = (vec![0; rows.len()], Vec::with_capacity(count));
        vectorized(
            #[inline(always)]
            || {
                for (row, bytes) in rows.chunks_exact(width).zip(bytes.chunks_exact_mut(width)) {
                    let row = rotation.apply(row);
                    let scale = step(largest(row.iter().copied()));
                    let inverse = scale.recip();
                    for (byte, value) in bytes.iter_mut().zip(row) {
                        *byte = round(value * inverse).wrapping_add(ZERO);
                    }
                    scales.push(scale);
                }
            },
        );
        let zeros = QuantParams { zero_point: &vec![ZERO; count] };
        let packed = Kernel::new().prepack_a_quantized(view(&bytes, [count, width], [width, 1]), zeros);
        Self { packed: packed.expect("each row has a zero"), scales }
    }
}

/// A Walsh-Hadamard transform that needs no power of two, after a fixed scatter of signs.
struct Rotation {
    front: Vec<f32>,
    back: Vec<f32>,
}

impl Rotation {
    fn new(width: usize) -> Self {
        Self { front: vec![0.0; width], back: vec![0.0; width] }
    }

    /// By how much the product of two rotated rows is too large. Each pass doubles it.
    fn gain(&self) -> f32 {
        (1_usize << self.front.len().ilog2()) as f32
    }

    #[inline(always)]
    fn apply(&mut self, row: &[f32]) -> &[f32] {
        let (mut from, mut to) = (self.front.as_mut_slice(), self.back.as_mut_slice());
        // Without the signs, a row's mean would gather in one feature.
        for (place, (signed, value)) in from.iter_mut().zip(row).enumerate() {
            let hash = (place as u32).wrapping_mul(0x9e37_79b9);
            let sign = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) & 1 << 31;
            *signed = f32::from_bits(value.to_bits() ^ sign);
        }
        // The first passes spread a feature over one vector, and the cheaper rest spread that vector.
        for pass in 0..row.len().ilog2() {
            if pass < LANES.ilog2() {
                butterflies::<1>(from, to);
            } else {
                butterflies::<LANES>(from, to);
            }
            (from, to) = (to, from);
        }
        from
    }
}

/// The sums and the differences of the two halves of a row, laid out in turns of `RUN`.
#[inline(always)]
fn butterflies<const RUN: usize>(from: &[f32], to: &mut [f32]) {
    let (low, high) = from.split_at(from.len() / 2);
    let halves = low.as_chunks::<LANES>().0.iter().zip(high.as_chunks::<LANES>().0);
    for (to, (&low, &high)) in to.as_chunks_mut::<WIDTH_STEP>().0.iter_mut().zip(halves) {
        for lane in 0..LANES {
            let place = lane / RUN * 2 * RUN + lane % RUN;
            (to[place], to[place + RUN]) = (low[lane] + high[lane], low[lane] - high[lane]);
        }
    }
}

/// The bits of the largest magnitude. They sort as the numbers do, and put what is no number on top.
#[inline(always)]
fn largest(values: impl Iterator<Item = f32>) -> u32 {
    values.fold(0, |most, value| most.max(value.abs().to_bits()))
}

/// What 1 stands for when 127 stands for the largest magnitude. It is never zero.
#[inline(always)]
fn step(largest: u32) -> f32 {
    f32::from_bits(largest) / 127.0 + f32::MIN_POSITIVE
}

/// The nearest whole number, as a byte in two's complement. Unlike a cast, this compiles to vector code.
#[inline(always)]
fn round(value: f32) -> u8 {
    /// Numbers of this size have no fraction.
    const WHOLE: f32 = (3 << 22) as f32;
    (value + WHOLE).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn multiply(weights: &[f32], rows: &[f32], width: usize) -> Vec<f32> {
        let outputs = weights.len() / width;
        let read = |rows: Range<usize>| Ok(weights[rows.start * width..rows.end * width].to_vec());
        let weights = QuantizedWeights::new(width, outputs, read).expect("no file");
        weights.apply(&QuantizedRows::new(rows, width), &vec![0.0; outputs])
    }

    fn dot(one: &[f32], other: &[f32]) -> f32 {
        one.iter().zip(other).map(|(a, b)| a * b).sum()
    }

    fn noise(count: usize, seed: u64) -> Vec<f32> {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..count).map(|_| random.f32() - 0.5).collect()
    }

    /// A row times itself is the worst case for overflow, since large bytes always meet large bytes.
    #[test]
    fn products_are_close_and_never_saturate() {
        for width in [16, 80, 384, 1104, 3072] {
            let rows = noise(19 * width, 1);
            let found = multiply(&rows, &rows, width);
            for (row, found) in rows.chunks(width).zip(found.chunks(19)) {
                for (weights, found) in rows.chunks(width).zip(found) {
                    let error = (found - dot(row, weights)) / dot(row, row) * (width as f32).sqrt();
                    assert!(error.abs() < 0.06, "{error} at width {width}");
                }
            }
        }
    }

    #[test]
    fn a_huge_feature_does_not_drown_the_others() {
        let (mut row, mut weights) = (noise(768, 2), noise(768, 3));
        // Unrotated, a step would be over 1, and every other feature would round to zero.
        row[5] = 130.0;
        weights[6..].copy_from_slice(&row[6..]);
        weights[5] = 0.0;
        let ratio = multiply(&weights, &row, 768)[0] / dot(&row, &weights);
        assert!((ratio - 1.0).abs() < 0.03, "{ratio}");
    }

    #[test]
    fn zeros_give_zero_and_damage_shows() {
        assert_eq!(multiply(&[0.0; 16], &noise(16, 4), 16), [0.0]);
        assert_eq!(multiply(&noise(16, 4), &[0.0; 16], 16), [0.0]);
        assert!(multiply(&[f32::NAN; 16], &noise(16, 4), 16)[0].is_nan());
        assert!(multiply(&noise(16, 4), &[f32::NAN; 16], 16)[0].is_nan());
    }
}
