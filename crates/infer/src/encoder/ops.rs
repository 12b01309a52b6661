//! Matrix products and normalisation over row-major `f32` slices.
//!
//! Each output row depends on its input row alone, and is summed in an order that the number of rows
//! does not change. That is what keeps a result the same in any batch.

use rayon::prelude::*;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{ExtendInit, Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub};

use super::weights::Weights;
use crate::Flaw;

/// A dense layer, with its weights laid out for this processor's kernel.
pub struct Linear {
    weight: PackedBMatrix<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    pub fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Flaw> {
        let weight = weights.tensor(&format!("{name}.weight"), &[outputs, inputs])?;
        let bias = weights.tensor(&format!("{name}.bias"), &[outputs])?;
        let weight = GemmExecutor::<f32>::new().prepack_b(view(&weight, [inputs, outputs], [1, inputs]));
        Ok(Self { weight, bias, inputs })
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let rows = view(rows, [rows.len() / self.inputs, self.inputs], [self.inputs, 1]);
        multiply(rows, GemmInputB::Packed(&self.weight), Some(&self.bias))
    }
}

/// Layer normalisation.
pub struct Norm {
    scale: Vec<f32>,
    shift: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub fn load(weights: &Weights, name: &str, width: usize, epsilon: f32) -> Result<Self, Flaw> {
        let scale = weights.tensor(&format!("{name}.weight"), &[width])?;
        let shift = weights.tensor(&format!("{name}.bias"), &[width])?;
        Ok(Self { scale, shift, epsilon })
    }

    pub fn apply(&self, rows: &mut [f32]) {
        let width = self.scale.len();
        for row in rows.chunks_exact_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.shift),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

/// A matrix over `data`, with the distances between its rows and between its columns.
pub fn view(data: &[f32], shape: [usize; 2], strides: [usize; 2]) -> Matrix<'_> {
    Matrix::from_slice_with_strides(shape, data, strides).expect("shapes were checked at loading")
}

pub fn product(left: Matrix, right: Matrix) -> Vec<f32> {
    multiply(left, GemmInputB::Unpacked(right), None)
}

fn multiply(left: Matrix, right: GemmInputB<f32>, bias: Option<&[f32]>) -> Vec<f32> {
    let left = GemmInputA::Unpacked(left);
    let size = left.rows() * right.cols();
    let mut result = Vec::with_capacity(size);
    result.extend_init(|room| {
        let options = GemmUninitOptions { bias: bias.map(BiasVector::Row), ..Default::default() };
        GemmExecutor::<f32>::new()
            .gemm_uninit(&mut room[..size], left, right, options)
            .expect("shapes were checked at loading")
    });
    result
}

pub fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

pub fn gelu(values: &mut [f32]) {
    values.par_chunks_mut(1 << 15).for_each(|chunk| Gelu {}.map_mut(chunk));
}
