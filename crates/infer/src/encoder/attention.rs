//! Self-attention over sequences that lie end to end in one matrix. No token sees another sequence.

use std::ops::Range;

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use super::{
    config::{Config, Family},
    linear::Linear,
    ops::{product, view},
    relative::{Distances, Relative},
    weights::Weights,
};
use crate::{Flaw, Precision};

pub struct Attention {
    query: Linear,
    key: Linear,
    value: Linear,
    relative: Option<Relative>,
    width: usize,
    heads: usize,
}

/// Where one sequence lies.
#[derive(Clone)]
pub struct Rows {
    /// Its rows among the tokens that need an output.
    pub asking: Range<usize>,
    /// Its rows among all tokens.
    pub tokens: Range<usize>,
}

/// One head's share of one sequence.
pub struct Head<'a> {
    pub number: usize,
    pub queries: Matrix<'a>,
    pub keys: Matrix<'a>,
}

impl Attention {
    pub fn load(
        weights: &Weights,
        name: &str,
        config: &Config,
        distances: Option<&Distances>,
        precision: Precision,
    ) -> Result<Self, Flaw> {
        let width = config.hidden_size;
        let suffix = if config.family == Family::Deberta { "_proj" } else { "" };
        let linear =
            |part| Linear::load(weights, &format!("{name}.{part}{suffix}"), [width, width], precision);
        let (query, key, value) = (linear("query")?, linear("key")?, linear("value")?);
        let relative =
            distances.map(|distances| distances.project(&query, &key, width / config.num_attention_heads));
        Ok(Self { query, key, value, relative, width, heads: config.num_attention_heads })
    }

    /// What each row of `asking` gathers from the `tokens` of its own sequence.
    pub fn apply(&self, asking: &[f32], tokens: &[f32], sequences: &[Rows]) -> Vec<f32> {
        let [queries, keys, values] = if std::ptr::eq(asking, tokens) {
            Linear::project([&self.query, &self.key, &self.value], tokens)
        } else {
            let [keys, values] = Linear::project([&self.key, &self.value], tokens);
            [self.query.apply(asking), keys, values]
        };
        let parts: Vec<Vec<f32>> = (0..sequences.len() * self.heads)
            .into_par_iter()
            .map(|part| {
                self.attend([&queries, &keys, &values], &sequences[part / self.heads], part % self.heads)
            })
            .collect();

        let width = self.width / self.heads;
        let mut gathered = Vec::with_capacity(asking.len());
        for (rows, heads) in sequences.iter().zip(parts.chunks_exact(self.heads)) {
            for row in 0..rows.asking.len() {
                heads.iter().for_each(|head| gathered.extend_from_slice(&head[row * width..][..width]));
            }
        }
        gathered
    }

    fn attend(&self, [queries, keys, values]: [&[f32]; 3], rows: &Rows, head: usize) -> Vec<f32> {
        let width = self.width / self.heads;
        let (asking, tokens, first_feature) = (rows.asking.len(), rows.tokens.len(), head * width);
        let start = |rows: &Range<usize>| rows.start * self.width + first_feature;
        let queries = view(&queries[start(&rows.asking)..], [asking, width], [self.width, 1]);
        let keys = view(&keys[start(&rows.tokens)..], [tokens, width], [self.width, 1]);
        let values = view(&values[start(&rows.tokens)..], [tokens, width], [self.width, 1]);

        let mut scores = product(queries, keys.transposed());
        if let Some(relative) = &self.relative {
            relative.add_to(&mut scores, &Head { number: head, queries, keys });
        }
        let terms = if self.relative.is_some() { 3 } else { 1 };
        let scale = ((width * terms) as f32).sqrt().recip();
        for row in scores.chunks_exact_mut(tokens) {
            row.iter_mut().for_each(|score| *score *= scale);
            Softmax::new_mut(row).dispatch();
        }
        product(view(&scores, [asking, tokens], [tokens, 1]), values)
    }
}
