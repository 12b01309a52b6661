//! DeBERTa's attention to the distance between two tokens.

use std::sync::Arc;

use super::{
    attention::Head,
    config::Config,
    ops::{Linear, Norm, product, view},
    weights::Weights,
};
use crate::{Flaw, MAX_TOKENS};

/// The embeddings of distances, which all layers share.
pub struct Distances {
    embeddings: Vec<f32>,
    count: usize,
    /// The embedding for a query `d` tokens after its key is number `buckets[MAX_TOKENS + d]`.
    buckets: Arc<[usize]>,
}

/// One layer's view of the distances. It does not depend on the text, so it is computed once.
pub struct Relative {
    /// Both have one column for each bucket, so that a head's share is a block of whole rows.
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

    pub fn project(&self, query: &Linear, key: &Linear) -> Relative {
        let columns = |linear: &Linear| {
            let rows = linear.apply(&self.embeddings);
            let width = rows.len() / self.count;
            (0..width).flat_map(|feature| rows[feature..].iter().step_by(width).copied()).collect()
        };
        Relative {
            queries: columns(query),
            keys: columns(key),
            count: self.count,
            buckets: self.buckets.clone(),
        }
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
        let (asking, tokens) = (head.asking, head.tokens);
        let first = self.buckets[MAX_TOKENS + 1 - tokens];
        let used = self.buckets[MAX_TOKENS + asking - 1] + 1 - first;
        let start = head.first_feature * self.count + first;
        let (shape, strides) = ([head.width, used], [self.count, 1]);
        let by_query = product(head.queries, view(&self.keys[start..], shape, strides));
        let by_key = product(head.keys, view(&self.queries[start..], shape, strides));
        for (i, (row, by_query)) in
            scores.chunks_exact_mut(tokens).zip(by_query.chunks_exact(used)).enumerate()
        {
            let buckets = self.buckets[..=MAX_TOKENS + i].iter().rev();
            for ((score, by_key), bucket) in row.iter_mut().zip(by_key.chunks_exact(used)).zip(buckets) {
                *score += by_query[bucket - first] + by_key[bucket - first];
            }
        }
    }
}
