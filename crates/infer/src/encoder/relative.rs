//! DeBERTa's attention to the distance between two tokens.

use std::{ops::Range, sync::Arc};

use rten_tensor::{Matrix, MatrixLayout};

use super::{
    attention::Head,
    config::Config,
    linear::Linear,
    ops::{Norm, product, view},
    weights::Weights,
};
use crate::{Flaw, MAX_TOKENS};

/// Tokens are taken this many at a time, since a few neighbours stand at far fewer distances from the
/// rest than all tokens do.
const BLOCK: usize = 32;

/// The embeddings of distances, which all layers share.
pub struct Distances {
    embeddings: Vec<f32>,
    count: usize,
    /// The embedding for a query `d` tokens after its key is number `buckets[MAX_TOKENS + d]`.
    buckets: Arc<[usize]>,
}

/// One layer's view of the distances. It does not depend on the text, so it is computed once.
pub struct Relative {
    /// Both hold, for one head after another, a row for each bucket.
    queries: Vec<f32>,
    keys: Vec<f32>,
    count: usize,
    buckets: Arc<[usize]>,
}

impl Distances {
    pub fn load(weights: &Weights, prefix: &str, config: &Config) -> Result<Self, Flaw> {
        let (width, span) = (config.hidden_size, config.position_buckets);
        let count = 2 * span as usize;
        let mut embeddings =
            weights.tensor(&format!("{prefix}encoder.rel_embeddings.weight"), &[count, width])?;
        Norm::load(weights, &format!("{prefix}encoder.LayerNorm"), width, config.layer_norm_eps)?
            .apply(&mut embeddings);
        let farthest = match config.max_relative_positions {
            ..1 => config.max_position_embeddings as f32,
            given => given as f32,
        };
        let reach = MAX_TOKENS as i32;
        let row = |distance| bucket(distance, span / 2, farthest).saturating_add(span).clamp(0, 2 * span - 1);
        Ok(Self { embeddings, count, buckets: (-reach..reach).map(|d| row(d) as usize).collect() })
    }

    pub fn project(&self, query: &Linear, key: &Linear, head_width: usize) -> Relative {
        let [queries, keys] = Linear::project([query, key], &self.embeddings).map(|rows| {
            let width = rows.len() / self.count;
            let mut by_head = Vec::with_capacity(rows.len());
            for first in (0..width).step_by(head_width) {
                rows.chunks_exact(width)
                    .for_each(|row| by_head.extend_from_slice(&row[first..][..head_width]));
            }
            by_head
        });
        Relative { queries, keys, count: self.count, buckets: self.buckets.clone() }
    }
}

/// Distances up to `exact` have a bucket each, and longer ones share buckets on a logarithmic scale.
fn bucket(distance: i32, exact: i32, farthest: f32) -> i32 {
    if distance.abs() <= exact {
        return distance;
    }
    let middle = exact as f32;
    let share = (distance.abs() as f32 / middle).ln() / ((farthest - 1.0) / middle).ln();
    ((share * (middle - 1.0)).ceil() + middle).copysign(distance as f32) as i32
}

impl Relative {
    /// Adds to one head's scores what each query makes of a key's distance, and each key of a query's.
    pub fn add_to(&self, scores: &mut [f32], head: &Head) {
        let (asking, tokens) = (head.queries.rows(), head.keys.rows());
        for block in blocks(asking) {
            let (first, terms) =
                self.terms(&self.keys, head, &block, &(0..tokens), head.queries.slice(block.clone()));
            for (column, i) in block.clone().enumerate() {
                let buckets = self.buckets[..=MAX_TOKENS + i].iter().rev();
                for (score, bucket) in scores[i * tokens..][..tokens].iter_mut().zip(buckets) {
                    *score += terms[(bucket - first) * block.len() + column];
                }
            }
        }
        for block in blocks(tokens) {
            let (first, terms) =
                self.terms(&self.queries, head, &(0..asking), &block, head.keys.slice(block.clone()));
            for (i, row) in scores.chunks_exact_mut(tokens).enumerate() {
                let buckets = self.buckets[..=MAX_TOKENS + i - block.start].iter().rev();
                for (column, (score, bucket)) in row[block.clone()].iter_mut().zip(buckets).enumerate() {
                    *score += terms[(bucket - first) * block.len() + column];
                }
            }
        }
    }

    /// The first bucket that lies between these queries and keys, and from it on a row for each bucket
    /// that does, with its product with each row of `content`.
    fn terms(
        &self,
        distances: &[f32],
        head: &Head,
        queries: &Range<usize>,
        keys: &Range<usize>,
        content: Matrix,
    ) -> (usize, Vec<f32>) {
        let first = self.buckets[MAX_TOKENS + queries.start + 1 - keys.end];
        let last = self.buckets[MAX_TOKENS + queries.end - 1 - keys.start];
        let width = content.cols();
        let rows = &distances[(head.number * self.count + first) * width..];
        (first, product(view(rows, [last + 1 - first, width], [width, 1]), content.transposed()))
    }
}

fn blocks(tokens: usize) -> impl Iterator<Item = Range<usize>> {
    (0..tokens).step_by(BLOCK).map(move |start| start..tokens.min(start + BLOCK))
}
