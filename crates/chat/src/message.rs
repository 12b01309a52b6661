//! What is asked of a model, and what comes back.

use std::{fmt, ops::AddAssign};

use base64::{Engine, engine::general_purpose::STANDARD};

/// One question to a model.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request {
    /// The standing instructions.
    pub system: String,
    /// The question and its material.
    pub user: String,
    /// Pictures that go with the question.
    pub images: Vec<Image>,
    /// Room for the answer; 0 means 1,024. Room for reasoning is added to it.
    pub max_tokens: u32,
}

impl Request {
    pub(crate) fn answer_tokens(&self) -> u32 {
        if self.max_tokens == 0 { 1024 } else { self.max_tokens }
    }
}

/// A picture, as the bytes of its file.
#[derive(Clone, PartialEq)]
pub struct Image {
    /// Such as `image/png`. All three protocols take PNG, JPEG and WebP.
    pub media_type: String,
    /// The file's content.
    pub bytes: Vec<u8>,
}

impl Image {
    pub(crate) fn base64(&self) -> String {
        STANDARD.encode(&self.bytes)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} bytes", self.media_type, self.bytes.len())
    }
}

/// A step of a streamed answer. It is provisional until the call returns its reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delta<'a> {
    /// More of the answer; never reasoning.
    Text(&'a str),
    /// Forget the text so far.
    Restart,
}

/// The receiver of a streamed answer.
pub(crate) type OnDelta<'a> = &'a (dyn Fn(Delta<'_>) + Send + Sync);

/// Token counts, estimated where the server gives none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tokens {
    /// Tokens read.
    pub input: u64,
    /// Tokens written, reasoning included.
    pub output: u64,
}

impl Tokens {
    /// Input and output together.
    pub fn total(self) -> u64 {
        self.input.saturating_add(self.output)
    }
}

impl AddAssign for Tokens {
    fn add_assign(&mut self, other: Self) {
        self.input = self.input.saturating_add(other.input);
        self.output = self.output.saturating_add(other.output);
    }
}

/// A finished answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reply {
    /// The answer, trimmed and without reasoning.
    pub text: String,
    /// The model that the server says answered, or the one asked for if it names none.
    pub model: String,
    /// The tokens of all attempts.
    pub tokens: Tokens,
    /// How often the model was asked to mend its JSON.
    pub repairs: u32,
    /// How often a request was sent again.
    pub retries: u32,
}

/// A text's length in tokens, without a tokenizer. It errs high on English prose, so that prompts fit.
pub fn estimate_tokens(text: &str) -> usize {
    let twelfths = |c: char| match c {
        'a'..='z' | 'A'..='Z' | ' ' => 3,
        // Many tokenizers spend a token on each digit, and on each character of a script without spaces.
        '0'..='9' => 12,
        _ if c.len_utf8() > 2 => 12,
        _ => 8,
    };
    text.chars().map(twelfths).sum::<usize>().div_ceil(12)
}
