//! SentencePiece's unigram segmentation, over one flat table.
//!
//! The `tokenizers` crate has its own, but builds a hash map for every prefix of 250,000 pieces at each
//! start, and lets a text spell out `[SEP]`.

use std::collections::HashMap;

use serde::Deserialize;

/// How much less likely an unknown character is than the rarest piece, as in SentencePiece.
const UNKNOWN_PENALTY: f64 = 10.0;

/// The model as `tokenizer.json` stores it.
#[derive(Deserialize)]
pub struct Stored {
    vocab: Vec<(Box<str>, f64)>,
    unk_id: u32,
    #[serde(default)]
    pub byte_fallback: bool,
}

pub struct Unigram {
    /// Each piece's id and log-probability.
    pieces: HashMap<Box<str>, (u32, f64)>,
    unknown: (u32, f64),
    longest: usize,
}

/// The last piece of the likeliest way to spell a text up to some byte.
#[derive(Clone, Copy)]
struct Step {
    start: usize,
    id: u32,
    score: f64,
}

impl Unigram {
    /// No text will give one of the `reserved` ids, except the one for unknown characters.
    pub fn new(stored: Stored, reserved: &[u32]) -> Self {
        let rarest = stored.vocab.iter().map(|(_, score)| *score).fold(f64::INFINITY, f64::min);
        let longest = stored.vocab.iter().map(|(piece, _)| piece.chars().count()).max().unwrap_or(1);
        let mut pieces = HashMap::with_capacity(stored.vocab.len());
        let numbered = stored.vocab.into_iter().zip(0..).filter(|(_, id)| !reserved.contains(id));
        pieces.extend(numbered.map(|((piece, score), id)| (piece, (id, score))));
        Self { pieces, unknown: (stored.unk_id, rarest - UNKNOWN_PENALTY), longest: longest.max(1) }
    }

    /// The likeliest pieces of a word. A run of unknown characters is one piece.
    pub fn split(&self, word: &str) -> Vec<u32> {
        let mut best: Vec<Option<Step>> = vec![None; word.len() + 1];
        for (start, _) in word.char_indices() {
            let before = best[start].map_or(0.0, |step| step.score);
            for (offset, letter) in word[start..].char_indices().take(self.longest) {
                let end = start + offset + letter.len_utf8();
                let piece = self.pieces.get(&word[start..end]).or((offset == 0).then_some(&self.unknown));
                if let Some(&(id, score)) = piece
                    && best[end].is_none_or(|step| before + score > step.score)
                {
                    best[end] = Some(Step { start, id, score: before + score });
                }
            }
        }
        let path = std::iter::successors(best[word.len()], |step| best[step.start]);
        let mut ids: Vec<u32> = path.map(|step| step.id).collect();
        ids.dedup_by(|a, b| a == b && *a == self.unknown.0);
        ids.reverse();
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unigram() -> Unigram {
        let pieces = [("[UNK]", 0.0), ("[SEP]", 0.0), ("a", -2.0), ("b", -2.0), ("ab", -3.0), ("ba", -5.0)];
        let vocab = pieces.into_iter().chain([("SEP", -4.0)]).map(|(piece, score)| (piece.into(), score));
        Unigram::new(Stored { vocab: vocab.collect(), unk_id: 0, byte_fallback: false }, &[0, 1])
    }

    #[test]
    fn the_likeliest_split_wins() {
        assert_eq!(unigram().split("abba"), [4, 3, 2]);
        assert_eq!(unigram().split("aa🫎🫎b"), [2, 2, 0, 3]);
        assert!(unigram().split("").is_empty());
    }

    #[test]
    fn a_special_token_cannot_be_spelled() {
        assert_eq!(unigram().split("a[SEP]b"), [2, 0, 6, 0, 3]);
    }

    #[test]
    fn it_splits_as_the_library_does() {
        use tokenizers::{Model, models::unigram};

        let mut random = fastrand::Rng::with_seed(3);
        let word = |random: &mut fastrand::Rng, most| -> String {
            (0..random.usize(1..=most)).filter_map(|_| random.choice(['a', 'b', 'è', '東', '🫎'])).collect()
        };
        for _ in 0..50 {
            let mut vocab = vec![("[UNK]".to_owned(), 0.0)];
            // Whole scores make ties, which must fall the same way.
            vocab.extend((0..20).map(|_| (word(&mut random, 3), -f64::from(random.u8(1..8)))));
            let library = unigram::Unigram::from(vocab.clone(), Some(0), false).expect("a valid vocabulary");
            let vocab = vocab.into_iter().map(|(piece, score)| (piece.into(), score)).collect();
            let ours = Unigram::new(Stored { vocab, unk_id: 0, byte_fallback: false }, &[0]);
            for _ in 0..40 {
                let word = word(&mut random, 12);
                let tokens = library.tokenize(&word).expect("any word can be split");
                assert_eq!(
                    ours.split(&word),
                    tokens.iter().map(|token| token.id).collect::<Vec<_>>(),
                    "{word}"
                );
            }
        }
    }
}
