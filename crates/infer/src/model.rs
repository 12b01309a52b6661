//! A loaded model, and the three things that it can be asked.

use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Flaw, Precision, TOKENIZER,
    encoder::Encoder,
    tokenizer::{Cut, Sequence, Tokenizer},
};

/// Rerankers and embedders were trained on short passages, and read many of them.
const PASSAGE_TOKENS: usize = 256;

/// How a premise bears on a hypothesis. The three probabilities sum to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Entailment {
    /// The premise shows that the hypothesis is true.
    pub entails: f32,
    /// The premise leaves it open.
    pub neutral: f32,
    /// The premise shows that it is false.
    pub contradicts: f32,
}

pub struct Model {
    tokenizer: Tokenizer,
    encoder: Encoder,
}

impl Model {
    pub fn load(folder: &Path, precision: Precision) -> Result<Self, Flaw> {
        let (tokenizer, encoder) =
            rayon::join(|| Tokenizer::load(&folder.join(TOKENIZER)), || Encoder::load(folder, precision));
        Ok(Self { encoder: encoder?, tokenizer: tokenizer? })
    }

    pub fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>, Flaw> {
        let scores = self.encoder.labels().len();
        if scores != 1 {
            return Err(format!("a reranker gives one score, and this model gives {scores}"));
        }
        let limit = self.encoder.max_tokens().min(PASSAGE_TOKENS);
        let pairs = each(passages, |passage| self.tokenizer.pair(query, passage, Cut::Second, limit))?;
        Ok(self.encoder.classify(&pairs)?.concat())
    }

    pub fn entail(&self, pairs: &[(String, String)]) -> Result<Vec<Entailment>, Flaw> {
        let labels = self.encoder.labels();
        let find = |start| labels.iter().position(|label| label.to_lowercase().starts_with(start));
        let (Some(entails), Some(neutral), Some(contradicts), 3) =
            (find("entail"), find("neutral"), find("contradict"), labels.len())
        else {
            return Err(format!(
                "a reader has the labels entailment, neutral and contradiction, and this model has {labels:?}"
            ));
        };
        let limit = self.encoder.max_tokens();
        let pairs =
            each(pairs, |(premise, hypothesis)| self.tokenizer.pair(premise, hypothesis, Cut::First, limit))?;
        let softmax = |logits: Vec<f32>| {
            let top = logits.iter().copied().fold(f32::MIN, f32::max);
            let odds = [entails, neutral, contradicts].map(|label| (logits[label] - top).exp());
            let [entails, neutral, contradicts] = odds.map(|one| one / odds.iter().sum::<f32>());
            Entailment { entails, neutral, contradicts }
        };
        Ok(self.encoder.classify(&pairs)?.into_iter().map(softmax).collect())
    }

    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Flaw> {
        let limit = self.encoder.max_tokens().min(PASSAGE_TOKENS);
        self.encoder.embed(&each(texts, |text| self.tokenizer.single(text, limit))?)
    }
}

fn each<T: Sync>(
    items: &[T],
    tokenize: impl Fn(&T) -> Result<Sequence, Flaw> + Send + Sync,
) -> Result<Vec<Sequence>, Flaw> {
    items.par_iter().map(tokenize).collect()
}
