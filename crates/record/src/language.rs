//! Languages of claims, sources and output.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A two-letter ISO 639-1 code. Assize's own words exist in English and Italian.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(into = "String", try_from = "String")]
#[schema(value_type = String)]
pub struct Language([u8; 2]);

impl Language {
    /// English.
    pub const EN: Self = Self(*b"en");
    /// Italian.
    pub const IT: Self = Self(*b"it");

    /// The code in lower case.
    pub fn code(&self) -> &str {
        std::str::from_utf8(&self.0).expect("a code is built from ASCII letters alone")
    }

    /// The wording for this language: Italian for Italian, and English for all others.
    pub fn pick<T>(self, english: T, italian: T) -> T {
        if self == Self::IT { italian } else { english }
    }

    /// Somebody's words in this language's quotation marks.
    pub fn quoted(self, words: &str) -> String {
        let (open, close) = self.pick(('“', '”'), ('«', '»'));
        format!("{open}{words}{close}")
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::EN
    }
}

impl FromStr for Language {
    type Err = String;

    /// Also reads tags and locales such as `en-GB` and `it_IT.UTF-8`.
    fn from_str(text: &str) -> Result<Self, String> {
        let code = text.trim().split(['-', '_', '.']).next().unwrap_or_default().to_ascii_lowercase();
        match *code.as_bytes() {
            [a, b] if a.is_ascii_lowercase() && b.is_ascii_lowercase() => Ok(Self([a, b])),
            _ => Err(format!("`{text}` is not a two-letter language code such as en or it")),
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.to_string()
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
