//! A model's name, and the family that it reveals.

use std::{fmt, str::FromStr};

use assize_record::Error;

/// A model at a provider, written `provider:model`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelRef {
    /// The provider's name in the settings.
    pub provider: String,
    /// The provider's id for the model; empty for its default.
    pub model: String,
}

/// Starts of names that do not spell their family as their first run of letters.
const FAMILIES: [(&str, &str); 14] = [
    ("gpt-oss", "gpt-oss"),
    ("chatgpt", "gpt"),
    ("o1", "gpt"),
    ("o3", "gpt"),
    ("o4", "gpt"),
    ("meta-llama", "llama"),
    ("codellama", "llama"),
    ("tinyllama", "llama"),
    ("mixtral", "mistral"),
    ("ministral", "mistral"),
    ("magistral", "mistral"),
    ("devstral", "mistral"),
    ("codestral", "mistral"),
    ("qwq", "qwen"),
];

impl ModelRef {
    /// The given model at the given provider.
    pub fn new(provider: impl Into<String>, model: impl Into<String>) -> Self {
        Self { provider: provider.into(), model: model.into() }
    }

    /// The model's family, such as `claude` or `llama`, whoever hosts it. With no model, the provider's name.
    pub fn family(&self) -> String {
        let name = bare_name(&self.model);
        let known = FAMILIES.iter().find(|(start, _)| name.starts_with(start)).map(|(_, family)| *family);
        let first_word = || name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        known.or_else(first_word).unwrap_or(&self.provider).to_owned()
    }
}

/// The id in lower case, without what hosts put before it: `openai/`, `us.anthropic.` and the like.
pub(crate) fn bare_name(model: &str) -> String {
    let mut name = model.rsplit(['/', '\\']).next().unwrap_or(model);
    while let Some((maker, rest)) = name.split_once('.')
        && maker.chars().all(char::is_alphabetic)
        && rest.contains('-')
    {
        name = rest;
    }
    name.to_lowercase()
}

impl fmt::Display for ModelRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.model.is_empty() {
            f.write_str(&self.provider)
        } else {
            write!(f, "{}:{}", self.provider, self.model)
        }
    }
}

impl FromStr for ModelRef {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Ollama's ids hold a colon of their own.
        let (provider, model) = text.split_once(':').unwrap_or((text, ""));
        if !is_provider_name(provider.trim()) {
            let message =
                format!("{text:?} names no provider; write provider:model, such as ollama:qwen3:8b");
            return Err(Error::config(message));
        }
        Ok(Self::new(provider.trim(), model.trim()))
    }
}

pub(crate) fn is_provider_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip_and_show_their_family() {
        for (text, family) in [
            ("gemini", "gemini"),
            ("openrouter:google/gemini-3.8-flash", "gemini"),
            ("bedrock:us.anthropic.claude-sonnet-5-5", "claude"),
            ("openai:gpt-6.2-sol", "gpt"),
            ("openai:o3", "gpt"),
            ("groq:openai/gpt-oss-20b", "gpt-oss"),
            ("together:meta-llama/Meta-Llama-3.1-8B", "llama"),
            ("ollama:llama3.2:3b-instruct", "llama"),
            ("ollama:qwen3:0.6b", "qwen"),
            ("mine:/models/mixtral.gguf", "mistral"),
        ] {
            let model: ModelRef = text.parse().expect("a valid name");
            assert_eq!((model.to_string().as_str(), model.family().as_str()), (text, family));
        }
        assert!(":model".parse::<ModelRef>().is_err() && "openai/gpt".parse::<ModelRef>().is_err());
    }
}
