//! One transformer encoder for BERT, XLM-RoBERTa and DeBERTa.
//!
//! Sequences are laid end to end and never padded. A sequence's result is the same, bit for bit,
//! whatever lies beside it.

mod attention;
mod balanced;
mod config;
mod layers;
mod linear;
mod ops;
mod quantized;
mod relative;
mod weights;

use std::path::Path;

use rayon::prelude::*;

use self::{
    attention::Rows,
    config::{Config, Family},
    layers::{Classifier, Embeddings, Layer},
    relative::Distances,
    weights::Weights,
};
use crate::{CONFIG, Flaw, MAX_TOKENS, Precision, WEIGHTS, tokenizer::Sequence};

/// Enough rows to pay for reading the weights, and few enough to stay in the processor's cache.
const GROUP_TOKENS: usize = 320;

pub struct Encoder {
    embeddings: Embeddings,
    layers: Vec<Layer>,
    classifier: Option<Classifier>,
    config: Config,
}

impl Encoder {
    pub fn load(folder: &Path, precision: Precision) -> Result<Self, Flaw> {
        let config = Config::read(&folder.join(CONFIG))?;
        let weights = Weights::open(&folder.join(WEIGHTS))?;
        let prefix = ["bert.", "roberta.", "deberta."]
            .into_iter()
            .find(|prefix| weights.has(&format!("{prefix}embeddings.word_embeddings.weight")))
            .unwrap_or_default();
        let embeddings = Embeddings::load(&weights, prefix, &config)?;
        let distances = (config.family == Family::Deberta)
            .then(|| Distances::load(&weights, prefix, &config))
            .transpose()?;
        let layers: Vec<_> = (0..config.num_hidden_layers)
            .into_par_iter()
            .map(|n| {
                Layer::load(
                    &weights,
                    &format!("{prefix}encoder.layer.{n}"),
                    &config,
                    distances.as_ref(),
                    precision,
                )
            })
            .collect();
        let layers = layers.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { embeddings, layers, classifier: Classifier::load(&weights, prefix, &config)?, config })
    }

    pub fn max_tokens(&self) -> usize {
        self.config.max_tokens().min(MAX_TOKENS)
    }

    /// The names of the logits, in their order. There are none without a classifier.
    pub fn labels(&self) -> Vec<&str> {
        self.classifier.iter().flat_map(|_| self.config.id2label.values()).map(String::as_str).collect()
    }

    /// The logits of each sequence.
    pub fn classify(&self, sequences: &[Sequence]) -> Result<Vec<Vec<f32>>, Flaw> {
        let classifier = self.classifier.as_ref().ok_or("it has no classifier")?;
        let (last, earlier) = self.layers.split_last().ok_or("it has no layers")?;
        let width = self.config.hidden_size;
        in_groups(sequences, |group| {
            let (tokens, mut rows) = self.run(earlier, group)?;
            // The classifier reads the first token alone, so the last layer computes no other.
            let mut first = Vec::with_capacity(group.len() * width);
            for (n, rows) in rows.iter_mut().enumerate() {
                first.extend_from_slice(&tokens[rows.tokens.start * width..][..width]);
                rows.asking = n..n + 1;
            }
            let logits = classifier.apply(&last.apply(&first, &tokens, &rows));
            Ok(logits.chunks_exact(self.config.id2label.len()).map(<[f32]>::to_vec).collect())
        })
    }

    /// The mean of each sequence's tokens, at unit length.
    pub fn embed(&self, sequences: &[Sequence]) -> Result<Vec<Vec<f32>>, Flaw> {
        let width = self.config.hidden_size;
        in_groups(sequences, |group| {
            let (tokens, rows) = self.run(&self.layers, group)?;
            let direction = |rows: &Rows| {
                let mut sum = vec![0.0; width];
                rows.tokens.clone().for_each(|row| ops::add(&mut sum, &tokens[row * width..][..width]));
                let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
                sum.into_iter().map(|value| value / length).collect()
            };
            Ok(rows.iter().map(direction).collect())
        })
    }

    fn run(&self, layers: &[Layer], group: &[Sequence]) -> Result<(Vec<f32>, Vec<Rows>), Flaw> {
        let mut end = 0;
        let place = |sequence: &Sequence| {
            let tokens = end..end + sequence.len();
            end = tokens.end;
            Rows { asking: tokens.clone(), tokens }
        };
        let rows: Vec<Rows> = group.iter().map(place).collect();
        let embedded = self.embeddings.apply(group)?;
        Ok((layers.iter().fold(embedded, |tokens, layer| layer.apply(&tokens, &tokens, &rows)), rows))
    }
}

/// Gives each thread groups of its own. A thread that has none left helps with the others' products.
fn in_groups(
    sequences: &[Sequence],
    run: impl Fn(&[Sequence]) -> Result<Vec<Vec<f32>>, Flaw> + Sync,
) -> Result<Vec<Vec<f32>>, Flaw> {
    let tokens: usize = sequences.iter().map(Vec::len).sum();
    let groups = tokens.div_ceil(GROUP_TOKENS).max(1);
    let results: Vec<_> =
        sequences.par_chunks(sequences.len().div_ceil(groups).max(1)).map(&run).collect::<Result<_, _>>()?;
    let results: Vec<Vec<f32>> = results.into_iter().flatten().collect();
    if results.iter().flatten().all(|value| value.is_finite()) {
        Ok(results)
    } else {
        Err("its weights give results that are not numbers".to_owned())
    }
}
