//! What the user may configure about the seats.

use std::str::FromStr;

use assize_chat::ModelRef;
use serde::Deserialize;

/// What the user wants in a seat: `auto`, `local`, `PROVIDER` or `PROVIDER:MODEL`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Filler {
    /// A language model if any provider is set up, and otherwise a local seat.
    #[default]
    Auto,
    /// Encoders run in process.
    Local,
    /// This provider's default model, or the one named.
    Model(ModelRef),
}

impl FromStr for Filler {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "local" => Ok(Self::Local),
            _ => text.parse().map(Self::Model).map_err(|error| error.to_string()),
        }
    }
}

impl TryFrom<String> for Filler {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Who sits where, and what language models may spend.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Every seat that is not named below.
    pub all: Filler,
    /// Splits statements into atomic claims.
    pub extractor: Filler,
    /// Writes search queries.
    pub strategist: Filler,
    /// Advises in deep trials.
    pub specialist: Filler,
    /// Two advocates who swap sides from case to case.
    pub advocates: Vec<Filler>,
    /// An advocate who always prosecutes.
    pub prosecution: Filler,
    /// An advocate who always defends.
    #[serde(alias = "defense")]
    pub defence: Filler,
    /// Marks arguments in deep trials.
    pub scorer: Filler,
    /// Three to five jurors, of whom a quick trial seats the first and a standard one three.
    pub jurors: Vec<Filler>,
    /// Explains the ruling.
    pub judge: Filler,
    /// Answers questions.
    pub answerer: Filler,
    /// Words the verification kit.
    pub kit: Filler,
    /// Whether a local seat stands in for a language model that fails.
    pub fallback: bool,
    /// The most tokens that language models may read and write in one case.
    pub max_tokens: u64,
    /// The time after which a case calls no more language models. Waiting for the person does not count.
    pub max_seconds: u32,
    /// The most calls for one claim in a deep trial.
    pub deep_calls: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            all: Filler::Auto,
            extractor: Filler::Auto,
            strategist: Filler::Auto,
            specialist: Filler::Auto,
            advocates: Vec::new(),
            prosecution: Filler::Auto,
            defence: Filler::Auto,
            scorer: Filler::Auto,
            jurors: Vec::new(),
            judge: Filler::Auto,
            answerer: Filler::Auto,
            kit: Filler::Auto,
            fallback: true,
            max_tokens: 300_000,
            max_seconds: 1800,
            deep_calls: 120,
        }
    }
}

impl Settings {
    /// No language model in any seat.
    #[cfg(test)]
    pub(crate) fn local() -> Self {
        Self { all: Filler::Local, ..Self::default() }
    }

    /// Every model or provider that the settings name.
    pub fn named(&self) -> impl Iterator<Item = &ModelRef> {
        let Self {
            all,
            extractor,
            strategist,
            specialist,
            prosecution,
            defence,
            scorer,
            judge,
            answerer,
            kit,
            ..
        } = self;
        let single =
            [all, extractor, strategist, specialist, prosecution, defence, scorer, judge, answerer, kit];
        single.into_iter().chain(&self.advocates).chain(&self.jurors).filter_map(|filler| match filler {
            Filler::Model(model) => Some(model),
            Filler::Auto | Filler::Local => None,
        })
    }
}
