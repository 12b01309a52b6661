//! Matrix products and normalisation over row-major `f32` slices.
//!
//! Each output row depends on its input row alone, and is summed in an order that the number of rows
//! does not change. That is what keeps a result the same in any batch.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{ExtendInit, Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub};

use super::weights::Weights;
use crate::Flaw;

/// Layer normalisation.
pub struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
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
pub fn view<T>(data: &[T], shape: [usize; 2], strides: [usize; 2]) -> Matrix<'_, T> {
    Matrix::from_slice_with_strides(shape, data, strides).expect("shapes were checked at loading")
}

pub fn product(left: Matrix, right: Matrix) -> Vec<f32> {
    multiply(left, GemmInputB::Unpacked(right), None)
}

pub fn multiply(left: Matrix, right: GemmInputB<f32>, bias: Option<&[f32]>) -> Vec<f32> {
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
    Gelu {}.map_mut(values);
}

/// How many of some rows a thread takes at a time: even shares that stay in its cache, in whole tiles
/// of the kernels.
pub fn share(rows: usize) -> usize {
    const MOST: usize = 66;
    let shares = rows.div_ceil(MOST).max(1).next_multiple_of(rayon::current_num_threads());
    rows.div_ceil(shares).max(1).next_multiple_of(6)
}

/// Compiles plain loops for each set of vector instructions, and runs the best that this processor has.
/// `work` and all that it calls must be inlined.
#[inline(always)]
pub fn vectorized(work: impl FnOnce()) {
    struct Work<F>(F);
    impl<F: FnOnce()> SimdOp for Work<F> {
        type Output = ();

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) {
            self.0();
        }
    }
    Work(work).dispatch();
}
