//! Dense layers, with their weights laid out for this processor's kernel.

use std::{cell::LazyCell, ops::Range};

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputB, PackedBMatrix};

use super::{
    ops::{multiply, share, view},
    quantized::{QuantizedRows, QuantizedWeights, WIDTH_STEP},
    weights::Weights,
};
use crate::{Flaw, Precision};

pub struct Linear {
    weight: Weight,
    bias: Vec<f32>,
    inputs: usize,
}

enum Weight {
    Exact(PackedBMatrix<f32>),
    Quantized(QuantizedWeights),
}

impl Linear {
    pub fn load(
        weights: &Weights,
        name: &str,
        [inputs, outputs]: [usize; 2],
        precision: Precision,
    ) -> Result<Self, Flaw> {
        let table = weights.table(&format!("{name}.weight"), outputs, inputs)?;
        let bias = weights.tensor(&format!("{name}.bias"), &[outputs])?;
        Self::new(inputs, bias, precision, |rows| table.rows(rows))
    }

    /// `read` gives rows of weights, of which each output has one.
    pub fn new(
        inputs: usize,
        bias: Vec<f32>,
        precision: Precision,
        read: impl Fn(Range<usize>) -> Result<Vec<f32>, Flaw>,
    ) -> Result<Self, Flaw> {
        let outputs = bias.len();
        let weight = if precision == Precision::Int8 && inputs.is_multiple_of(WIDTH_STEP) {
            Weight::Quantized(QuantizedWeights::new(inputs, outputs, read)?)
        } else {
            let rows = read(0..outputs)?;
            Weight::Exact(GemmExecutor::<f32>::new().prepack_b(view(&rows, [inputs, outputs], [1, inputs])))
        };
        Ok(Self { weight, bias, inputs })
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let [result] = Self::apply_each([self], rows);
        result
    }

    /// What several layers of one width make of the same rows, with the rows shared among the threads.
    pub fn project<const N: usize>(layers: [&Self; N], rows: &[f32]) -> [Vec<f32>; N] {
        let width = layers[0].inputs;
        let parts = rows.par_chunks(share(rows.len() / width) * width);
        let parts: Vec<_> = parts.map(|rows| Self::apply_each(layers, rows)).collect();
        std::array::from_fn(|n| parts.iter().map(|part| part[n].as_slice()).collect::<Vec<_>>().concat())
    }

    fn apply_each<const N: usize>(layers: [&Self; N], rows: &[f32]) -> [Vec<f32>; N] {
        let width = layers[0].inputs;
        let quantized = LazyCell::new(|| QuantizedRows::new(rows, width));
        layers.map(|layer| match &layer.weight {
            Weight::Quantized(weight) => weight.apply(&quantized, &layer.bias),
            Weight::Exact(weight) => {
                let rows = view(rows, [rows.len() / width, width], [width, 1]);
                multiply(rows, GemmInputB::Packed(weight), Some(&layer.bias))
            }
        })
    }
}
