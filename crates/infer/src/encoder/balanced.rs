//! A dense layer that evens out the features of the normalisation before it.
//!
//! That normalisation blows a few features up, and the layer gives them small weights. Moving part of
//! each feature's size from the tokens to the weights changes no product, and loses less in 8 bits.

use rten_simd::SimdOp;
use rten_vecmath::Sum;

use super::{
    linear::Linear,
    ops::{Norm, vectorized},
    weights::{ROWS_A_READ, Weights},
};
use crate::{Flaw, Precision};

/// A feature counts as at least this large, however the normalisation scales it.
const LEAST_FEATURE: f32 = 0.05;
/// Keeps a feature with no weight from being divided by zero.
const LEAST_WEIGHT: f32 = 1e-6;

pub struct Balanced {
    linear: Linear,
    /// What is taken from each feature, and what the rest is multiplied by.
    centres: Vec<f32>,
    factors: Vec<f32>,
}

impl Balanced {
    pub fn load(
        weights: &Weights,
        name: &str,
        before: &Norm,
        outputs: usize,
        precision: Precision,
    ) -> Result<Self, Flaw> {
        let (centres, inputs) = (before.shift.clone(), before.shift.len());
        let table = weights.table(&format!("{name}.weight"), outputs, inputs)?;
        let mut bias = weights.tensor(&format!("{name}.bias"), &[outputs])?;

        let mut squares = vec![0.0; inputs];
        let mut terms = vec![0.0; inputs];
        for (first, bias) in (0..).step_by(ROWS_A_READ).zip(bias.chunks_mut(ROWS_A_READ)) {
            let rows = table.rows(first..first + bias.len())?;
            for (row, bias) in rows.chunks_exact(inputs).zip(bias) {
                vectorized(
                    #[inline(always)]
                    || {
                        for (((square, term), weight), centre) in
                            squares.iter_mut().zip(&mut terms).zip(row).zip(&centres)
                        {
                            *square += weight * weight;
                            *term = weight * centre;
                        }
                    },
                );
                *bias += Sum::new(&terms).dispatch();
            }
        }
        // Each side ends at the geometric mean of the two sizes.
        let size = |(square, scale): (&f32, &f32)| {
            ((scale.abs() + LEAST_FEATURE) / ((square / outputs as f32).sqrt() + LEAST_WEIGHT)).sqrt()
        };
        let sizes: Vec<f32> = squares.iter().zip(&before.scale).map(size).collect();

        let linear = Linear::new(inputs, bias, precision, |rows| {
            let mut rows = table.rows(rows)?;
            for row in rows.chunks_exact_mut(inputs) {
                row.iter_mut().zip(&sizes).for_each(|(weight, size)| *weight *= size);
            }
            Ok(rows)
        })?;
        Ok(Self { linear, centres, factors: sizes.iter().map(|size| size.recip()).collect() })
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let mut balanced = Vec::with_capacity(rows.len());
        for row in rows.chunks_exact(self.centres.len()) {
            let features = row.iter().zip(&self.centres).zip(&self.factors);
            balanced.extend(features.map(|((value, centre), factor)| (value - centre) * factor));
        }
        self.linear.apply(&balanced)
    }
}
