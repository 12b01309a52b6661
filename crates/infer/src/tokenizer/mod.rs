//! Text to a model's tokens, by its `tokenizer.json`.
//!
//! Only the template adds special tokens: `[SEP]` in a text is spelled out like any other word.

mod unigram;

use std::path::Path;

use serde::{Deserialize, de::DeserializeOwned};
use tokenizers::{
    Encoding, Model, NormalizedString, Normalizer, NormalizerWrapper, OffsetReferential, OffsetType,
    PostProcessor, PostProcessorWrapper, PreTokenizedString, PreTokenizer, PreTokenizerWrapper,
    models::wordpiece::WordPiece,
};

use self::unigram::Unigram;
use crate::Flaw;

/// Bounds the work on a huge text, of which only the first tokens are kept anyway.
const MAX_BYTES: usize = 64 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    pub id: u32,
    /// Which text of a pair it belongs to, for the models that ask.
    pub segment: u32,
}

/// A model's input. It is never empty.
pub type Sequence = Vec<Token>;

/// The text of a pair that is cut first when both do not fit.
#[derive(Clone, Copy)]
pub enum Cut {
    First,
    Second,
}

pub struct Tokenizer {
    normalizer: Option<NormalizerWrapper>,
    pre_tokenizer: PreTokenizerWrapper,
    vocabulary: Vocabulary,
    template: PostProcessorWrapper,
}

enum Vocabulary {
    Unigram(Unigram),
    WordPiece(WordPiece),
}

#[derive(Deserialize)]
struct Stored<M> {
    #[serde(default)]
    added_tokens: Vec<Added>,
    normalizer: Option<NormalizerWrapper>,
    pre_tokenizer: PreTokenizerWrapper,
    post_processor: PostProcessorWrapper,
    model: M,
}

#[derive(Deserialize)]
struct Added {
    id: u32,
    special: bool,
}

impl Tokenizer {
    pub fn load(path: &Path) -> Result<Self, Flaw> {
        let json =
            std::fs::read_to_string(path).map_err(|e| format!("tokenizer.json cannot be read ({e})"))?;
        // Of the two kinds, only WordPiece has this key, and finding it is far quicker than parsing twice.
        if json.contains("\"max_input_chars_per_word\"") {
            return Self::parse(&json, |model, _| Ok(Vocabulary::WordPiece(model)));
        }
        Self::parse(&json, |model: unigram::Stored, special| {
            if model.byte_fallback {
                return Err("tokenizer.json has byte_fallback = true, which is not supported".to_owned());
            }
            Ok(Vocabulary::Unigram(Unigram::new(model, special)))
        })
    }

    fn parse<M: DeserializeOwned>(
        json: &str,
        build: impl FnOnce(M, &[u32]) -> Result<Vocabulary, Flaw>,
    ) -> Result<Self, Flaw> {
        let stored: Stored<M> = serde_json::from_str(json).map_err(|error| {
            format!("tokenizer.json is damaged, or neither WordPiece nor Unigram ({error})")
        })?;
        if stored.post_processor.added_tokens(false) == 0 || stored.post_processor.added_tokens(true) == 0 {
            return Err("tokenizer.json does not mark the start of a text".to_owned());
        }
        let special: Vec<u32> = stored.added_tokens.iter().filter(|t| t.special).map(|t| t.id).collect();
        Ok(Self {
            vocabulary: build(stored.model, &special)?,
            normalizer: stored.normalizer,
            pre_tokenizer: stored.pre_tokenizer,
            template: stored.post_processor,
        })
    }

    /// One text, in at most `limit` tokens.
    pub fn single(&self, text: &str, limit: usize) -> Result<Sequence, Flaw> {
        let room = limit.saturating_sub(self.template.added_tokens(false));
        self.frame(&self.ids(text, room)?, None)
    }

    /// Two texts, in at most `limit` tokens. The one that is `cut` keeps up to half of the room, because
    /// a pair with nothing on one side means nothing.
    pub fn pair(&self, first: &str, second: &str, cut: Cut, limit: usize) -> Result<Sequence, Flaw> {
        let room = limit.saturating_sub(self.template.added_tokens(true));
        let (mut first, mut second) = (self.ids(first, room)?, self.ids(second, room)?);
        let (yielding, other) = match cut {
            Cut::First => (&mut first, &mut second),
            Cut::Second => (&mut second, &mut first),
        };
        yielding.truncate((room - other.len()).max(room / 2));
        other.truncate(room - yielding.len());
        self.frame(&first, Some(&second))
    }

    fn ids(&self, text: &str, limit: usize) -> Result<Vec<u32>, Flaw> {
        let mut text = NormalizedString::from(&text[..text.floor_char_boundary(MAX_BYTES)]);
        if let Some(normalizer) = &self.normalizer {
            normalizer.normalize(&mut text).map_err(failed)?;
        }
        let mut words = PreTokenizedString::from(text);
        self.pre_tokenizer.pre_tokenize(&mut words).map_err(failed)?;
        let mut ids = Vec::new();
        for (word, ..) in words.get_splits(OffsetReferential::Normalized, OffsetType::None) {
            if ids.len() >= limit {
                break;
            }
            match &self.vocabulary {
                Vocabulary::Unigram(unigram) => ids.extend(unigram.split(word)),
                Vocabulary::WordPiece(model) => {
                    ids.extend(model.tokenize(word).map_err(failed)?.iter().map(|token| token.id));
                }
            }
        }
        ids.truncate(limit);
        Ok(ids)
    }

    fn frame(&self, first: &[u32], second: Option<&[u32]>) -> Result<Sequence, Flaw> {
        let encoding = |ids: &[u32]| {
            let tokens = ids.iter().map(|&id| tokenizers::Token::new(id, String::new(), (0, 0)));
            Encoding::from_tokens(tokens.collect(), 0)
        };
        let framed = self.template.process(encoding(first), second.map(encoding), true).map_err(failed)?;
        Ok(framed
            .get_ids()
            .iter()
            .zip(framed.get_type_ids())
            .map(|(&id, &segment)| Token { id, segment })
            .collect())
    }
}

fn failed(error: tokenizers::Error) -> Flaw {
    format!("its tokenizer failed ({error})")
}
