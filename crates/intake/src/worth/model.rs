//! The fitted weights: linear models of a sentence's n-grams, whose scores go into small networks.
//!
//! They were fitted on ClaimBuster (Arslan et al., 2020; CC BY 4.0, unverified), SciFact (Wadden et al., 2020;
//! CC BY 4.0), Fool Me Twice (Eisenschlos et al., 2021; Apache-2.0) and model-labelled sentences, by
//! `scripts/fit_checkworthy.py`, which also describes the file.

use std::sync::LazyLock;

use super::features::Features;

/// The linear models tell what is worth checking in a debate, what is factual there, what is worth checking
/// anywhere, and what is no debate.
const HEADS: usize = 4;

pub(super) static MODEL: LazyLock<Model> =
    LazyLock::new(|| Model::read(&mut Bytes(include_bytes!("../../data/worth.bin"))));

pub(super) struct Model {
    /// The known n-grams' hashes, in order.
    hashes: Vec<u32>,
    /// For each of them, its rarity and then a weight for each head.
    rows: &'static [[u8; 1 + HEADS]],
    by_words: Panel,
    with_vector: Panel,
}

impl Model {
    fn read(bytes: &mut Bytes) -> Self {
        let count = bytes.count();
        let hashes = bytes.take(count).iter().copied().map(u32::from_le_bytes).collect();
        Self {
            hashes,
            rows: bytes.take(count),
            by_words: Panel::read(bytes),
            with_vector: Panel::read(bytes),
        }
    }

    /// From 0 to 1. A vector of another model's length is not used.
    pub fn score(&self, features: Features, vector: Option<&[f32]>) -> f32 {
        let mut inputs = features.measures;
        for group in &features.grams {
            let (mut sums, mut length) = ([0.0; HEADS], 0.0);
            for at in group.iter().filter_map(|hash| self.hashes.binary_search(hash).ok()) {
                let [rarity, weights @ ..] = self.rows[at];
                length += f32::from(rarity).powi(2);
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum += f32::from(rarity) * f32::from(weight.cast_signed());
                }
            }
            inputs.extend(sums.map(|sum| sum / f32::max(length, 1.0).sqrt()));
        }
        let fits = |vector: &&[f32]| {
            inputs.len() + vector.len() == self.with_vector.debate.inputs
                && vector.iter().all(|x| x.is_finite())
        };
        match vector.filter(fits) {
            Some(vector) => self.with_vector.score(&[&inputs, vector].concat()),
            None => self.by_words.score(&inputs),
        }
    }
}

/// In a debate "bats are blind" would be small talk, so other kinds of text have a judge of their own.
struct Panel {
    debate: Network,
    general: Network,
    /// How unlike a debate the sentence is.
    share: Network,
}

impl Panel {
    fn read(bytes: &mut Bytes) -> Self {
        Self { debate: Network::read(bytes), general: Network::read(bytes), share: Network::read(bytes) }
    }

    fn score(&self, inputs: &[f32]) -> f32 {
        let share = self.share.score(inputs);
        (1.0 - share) * self.debate.score(inputs) + share * self.general.score(inputs)
    }
}

/// One hidden layer of rectified units.
struct Network {
    inputs: usize,
    /// For each unit, a weight for each input, its bias, and its weight in the output.
    units: Vec<f32>,
    bias: f32,
}

impl Network {
    fn read(bytes: &mut Bytes) -> Self {
        let (inputs, units) = (bytes.count(), bytes.count());
        let units = bytes.take(units * (inputs + 2)).iter().copied().map(f32::from_le_bytes).collect();
        Self { inputs, units, bias: f32::from_le_bytes(bytes.take(1)[0]) }
    }

    fn score(&self, inputs: &[f32]) -> f32 {
        let unit = |weights: &[f32]| {
            let sum: f32 = weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum();
            (sum + weights[self.inputs]).max(0.0) * weights[self.inputs + 1]
        };
        let logit = self.units.chunks_exact(self.inputs + 2).map(unit).sum::<f32>() + self.bias;
        1.0 / (1.0 + (-logit).exp())
    }
}

/// What is left of the built-in file.
struct Bytes(&'static [u8]);

impl Bytes {
    fn take<const SIZE: usize>(&mut self, count: usize) -> &'static [[u8; SIZE]] {
        let taken;
        (taken, self.0) = self.0.split_at(count * SIZE);
        taken.as_chunks().0
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.take(1)[0]) as usize
    }
}
