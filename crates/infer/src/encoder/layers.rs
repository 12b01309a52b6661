//! The three stages of an encoder: embeddings, transformer layers and a classifier.

use rayon::prelude::*;

use super::{
    attention::{Attention, Rows},
    balanced::Balanced,
    config::{Config, Family},
    linear::Linear,
    ops::{Norm, add, gelu, share},
    relative::Distances,
    weights::{Table, Weights},
};
use crate::{Flaw, Precision, tokenizer::Sequence};

pub struct Embeddings {
    words: Table,
    positions: Option<Table>,
    segments: Option<Table>,
    first_position: usize,
    norm: Norm,
}

impl Embeddings {
    pub fn load(weights: &Weights, prefix: &str, config: &Config) -> Result<Self, Flaw> {
        let width = config.hidden_size;
        let table =
            |name, rows| weights.table(&format!("{prefix}embeddings.{name}_embeddings.weight"), rows, width);
        let positioned = config.position_biased_input.unwrap_or(true);
        let segments = config.type_vocab_size;
        Ok(Self {
            words: table("word", config.vocab_size)?,
            positions: positioned.then(|| table("position", config.max_position_embeddings)).transpose()?,
            segments: (segments > 0).then(|| table("token_type", segments)).transpose()?,
            first_position: config.first_position(),
            norm: Norm::load(
                weights,
                &format!("{prefix}embeddings.LayerNorm"),
                width,
                config.layer_norm_eps,
            )?,
        })
    }

    pub fn apply(&self, sequences: &[Sequence]) -> Result<Vec<f32>, Flaw> {
        let mut rows = Vec::new();
        for (position, token) in sequences.iter().flat_map(|sequence| sequence.iter().enumerate()) {
            let mut row = self.words.row(token.id as usize)?;
            if let Some(segments) = &self.segments {
                add(&mut row, &segments.row(token.segment as usize)?);
            }
            if let Some(positions) = &self.positions {
                add(&mut row, &positions.row(self.first_position + position)?);
            }
            rows.extend(row);
        }
        self.norm.apply(&mut rows);
        Ok(rows)
    }
}

pub struct Layer {
    attention: Attention,
    mix: Linear,
    mix_norm: Norm,
    widen: Balanced,
    narrow: Linear,
    narrow_norm: Norm,
    width: usize,
}

impl Layer {
    pub fn load(
        weights: &Weights,
        name: &str,
        config: &Config,
        distances: Option<&Distances>,
        precision: Precision,
    ) -> Result<Self, Flaw> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let linear = |part, inputs, outputs| {
            Linear::load(weights, &format!("{name}.{part}.dense"), [inputs, outputs], precision)
        };
        let norm =
            |part| Norm::load(weights, &format!("{name}.{part}.LayerNorm"), width, config.layer_norm_eps);
        let mix_norm = norm("attention.output")?;
        Ok(Self {
            attention: Attention::load(
                weights,
                &format!("{name}.attention.self"),
                config,
                distances,
                precision,
            )?,
            mix: linear("attention.output", width, width)?,
            widen: Balanced::load(
                weights,
                &format!("{name}.intermediate.dense"),
                &mix_norm,
                inner,
                precision,
            )?,
            mix_norm,
            narrow: linear("output", inner, width)?,
            narrow_norm: norm("output")?,
            width,
        })
    }

    /// The next state of the rows in `asking`, which are all of `tokens` or the first of each sequence.
    pub fn apply(&self, asking: &[f32], tokens: &[f32], sequences: &[Rows]) -> Vec<f32> {
        let mut rows = self.attention.apply(asking, tokens, sequences);
        let size = share(rows.len() / self.width) * self.width;
        let shares = rows.par_chunks_mut(size).zip(asking.par_chunks(size));
        shares.for_each(|(rows, asking)| rows.copy_from_slice(&self.digest(rows, asking)));
        rows
    }

    /// All that follows attention, in which no row sees another.
    fn digest(&self, gathered: &[f32], asking: &[f32]) -> Vec<f32> {
        let mut mixed = self.mix.apply(gathered);
        add(&mut mixed, asking);
        self.mix_norm.apply(&mut mixed);

        let mut wide = self.widen.apply(&mixed);
        gelu(&mut wide);
        let mut next = self.narrow.apply(&wide);
        add(&mut next, &mixed);
        self.narrow_norm.apply(&mut next);
        next
    }
}

pub struct Classifier {
    pool: Linear,
    score: Linear,
    family: Family,
}

impl Classifier {
    /// `None` for a model that was saved without one.
    pub fn load(weights: &Weights, prefix: &str, config: &Config) -> Result<Option<Self>, Flaw> {
        let (pool, score) = match config.family {
            Family::Bert => (format!("{prefix}pooler.dense"), "classifier"),
            Family::Roberta => ("classifier.dense".to_owned(), "classifier.out_proj"),
            Family::Deberta => ("pooler.dense".to_owned(), "classifier"),
        };
        if config.id2label.is_empty() || !weights.has(&format!("{score}.weight")) {
            return Ok(None);
        }
        let width = config.hidden_size;
        Ok(Some(Self {
            pool: Linear::load(weights, &pool, [width, width], Precision::F32)?,
            score: Linear::load(weights, score, [width, config.id2label.len()], Precision::F32)?,
            family: config.family,
        }))
    }

    /// A row of logits for each first token.
    pub fn apply(&self, first_tokens: &[f32]) -> Vec<f32> {
        let mut pooled = self.pool.apply(first_tokens);
        match self.family {
            Family::Deberta => gelu(&mut pooled),
            Family::Bert | Family::Roberta => pooled.iter_mut().for_each(|value| *value = value.tanh()),
        }
        self.score.apply(&pooled)
    }
}
